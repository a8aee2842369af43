"""How a bot expects events and attacks to turn out. It reads only cards that lie face up."""

from collections.abc import Callable, Sequence

from rules.games.negica.attributes import has_attribute, have_affinity
from rules.games.negica.game import Attack, Negica
from rules.kernel import Card

LEVEL = 1.6  # cards
_SHARE_AT_OPENING = 0.5  # the share of its level that an event is worth with no customers
_HELPERS_WEIGHED = 3

Tag = tuple[Card, Card]


class Forecast:
    """Predicts events and attacks on the table as it now stands. Gains and losses are in cards."""

    def __init__(self, game: Negica, worth: Callable[[Negica, Card], float]) -> None:
        self.game, self._worth = game, worth
        self._characters: dict[Card, tuple[int, int, float]] = {}
        self._needed: dict[Card, int] = {}
        self._successes: dict[Card, float] = {}
        self._taking: dict[Card, list[Card]] = {}
        self._losses: dict[tuple[Card, int], float] = {}
        self._paces: dict[Card, tuple[int, int]] = {}
        self._leaders: dict[int, list[tuple[str, list[Card]]]] = {}
        self._outcome: float | None = None

    def character(self, card: Card) -> tuple[int, int, float]:
        """Return a character's sabotage, the HP that it has left, and its worth."""
        found = self._characters.get(card)
        if found is None:
            game = self.game
            found = game.value(card, "sabotage"), game.hp_left(card), self._worth(game, card)
            self._characters[card] = found
        return found

    def supposing(self, card: Card, sabotage: int, hp: int) -> "Forecast":
        """Return a forecast in which a character has other numbers. The table does not change."""
        old_sabotage, old_hp, worth = self.character(card)
        other = Forecast(self.game, self._worth)
        changed = max(0, old_sabotage + sabotage), max(0, old_hp + hp), worth
        other._characters = self._characters | {card: changed}
        other._needed, other._successes, other._taking = self._needed, self._successes, self._taking
        return other

    # Events

    def needed(self, event: Card) -> int:
        """N7: return the customers with which an event succeeds."""
        if event not in self._needed:
            self._needed[event] = max(1, self.game.customers_needed(event))
        return self._needed[event]

    def missing(self, event: Card) -> int:
        """Return how many more customers an event needs."""
        return self.needed(event) - event.counters.get("customers", 0)

    def pace(self, event: Card) -> tuple[int, int]:
        """N6: return the customers that an event gains in a turn, and will lack after the next report."""
        if event not in self._paces:
            game, wanted = self.game, event.face.word("attribute")
            able = [
                each for each in game.helpers(event) if not each.face_down and has_attribute(each, wanted)
            ]
            ready = [each for each in able if not each.rested]
            self._paces[event] = 1 + len(able), self.missing(event) - 1 - len(ready)
        return self._paces[event]

    def is_only_leader(self, card: Card) -> bool:
        """Return whether a character could lead a planned event of its seat that no other staff could."""
        game, seat = self.game, card.seat
        if seat not in self._leaders:
            staff = [each for each in game.cards("staff", seat) if not each.face_down]
            plans = [each for each in game.cards("events", seat) if each.face_down and not each.slot]
            attributes = [plan.face.word("attribute") for plan in plans if plan.known >> seat & 1]
            self._leaders[seat] = [(one, [c for c in staff if has_attribute(c, one)]) for one in attributes]
        return any([able in ([], [card]) and has_attribute(card, one) for one, able in self._leaders[seat]])

    def success_worth(self, event: Card) -> float:
        """Return what an event's success is worth, which is more if that ends the game."""
        if event not in self._successes:
            game, level = self.game, event.face.numbers.get("level", 0)
            wins = game.levels(event.seat) + level >= game.options["win_levels"]
            self._successes[event] = LEVEL * level + (4 if wins else 0)
        return self._successes[event]

    def customers_worth(self, event: Card, change: int) -> float:
        """Return what so many more customers are worth. The next report brings one in any case."""
        needed, held = self.needed(event), event.counters.get("customers", 0)
        gained = min(needed - 1, max(0, held + change)) - min(needed - 1, held)
        return gained * self.success_worth(event) * (1 - _SHARE_AT_OPENING) / max(1, needed - 1)

    def event_worth(self, event: Card) -> float:
        """Return what an open event is worth, with the customers that it has."""
        held = event.counters.get("customers", 0)
        return self.success_worth(event) * _SHARE_AT_OPENING - self.customers_worth(event, -held)

    # Attacks

    def absorbing(self, event: Card, damage: int, taker: Card) -> float:
        """N23: return the defender's least loss, if this card is the next to take the damage."""
        return self._absorbing(event, damage, taker, self._takers(event))

    def _takers(self, event: Card) -> list[Card]:
        if event not in self._taking:
            people = [card for card in self.game.attached(event) if not card.face_down]
            helpers = [card for card in people if card.slot == "helper"][:_HELPERS_WEIGHED]
            customers = [event] if event.counters.get("customers") else []
            self._taking[event] = helpers + customers + [card for card in people if card.slot == "leader"]
        return self._taking[event]

    def _absorbing(self, event: Card, damage: int, taker: Card, takers: list[Card]) -> float:
        if taker is event:
            room = event.counters.get("customers", 0)
            loss = -self.customers_worth(event, -damage) + 0.1
        else:
            _, room, loss = self.character(taker)
            if damage < room:
                return 0.01 * damage / room
            if taker.slot == "leader":
                held = event.counters.get("customers", 0)
                gone = 0 if event in takers else self.customers_worth(event, -held)
                return loss + self.event_worth(event) + gone
        if damage <= room:
            return loss
        rest = [card for card in takers if card is not taker]
        return loss + min([self._absorbing(event, damage - room, card, rest) for card in rest], default=0)

    def _loss(self, event: Card, damage: int) -> float:
        if damage <= 0:
            return 0
        if (event, damage) not in self._losses:
            takers = self._takers(event)
            losses = [self._absorbing(event, damage, card, takers) for card in takers]
            self._losses[event, damage] = min(losses, default=0)
        return self._losses[event, damage]

    def guards(self, seat: int) -> list[Card]:
        """N21: return the staff who could guard."""
        game = self.game
        return [card for card in game.ready_staff(seat) if not game.value(card, "no_guard")]

    def against(self, tag: Tag, event: Card, guard: Card | None) -> float:
        """N22: return what the attacker gains if this is the guard."""
        return min(self._gains(tag, event, [guard]))

    def attacking(self, tag: Tag, event: Card, guards: Sequence[Card]) -> float:
        """Return what the attacker gains against the best defence."""
        return min(self._gains(tag, event, [None, *guards]))

    def _gains(self, tag: Tag, event: Card, guards: Sequence[Card | None]) -> list[float]:
        (first, first_hp, first_worth), (second, second_hp, second_worth) = map(self.character, tag)
        damage, gains = first + second + have_affinity(*tag), []
        fells_one = max(first_hp, second_hp) + (self.game.options["tag_member_falls"] == "over")
        for guard in guards:
            if guard is None:
                gains.append(self._loss(event, damage))
                continue
            struck, hp, worth = self._characters.get(guard) or self.character(guard)
            gain = worth if damage >= hp else 0.02 * damage / hp
            if struck and struck >= first_hp + second_hp:
                gains.append(gain - first_worth - second_worth)
                continue
            if struck >= fells_one:
                gain -= min(first_worth, second_worth)
            gains.append(gain + self._loss(event, damage - hp) if damage > hp else gain)
        return gains

    def outcome(self, attack: Attack) -> float:
        """Return what the attacker gains by the attack under way."""
        if self._outcome is None:
            self._outcome = self._find_outcome(attack)
        return self._outcome

    def _find_outcome(self, attack: Attack) -> float:
        if not self.game.is_on(attack):
            return 0
        if any(card.face_down or not self.character(card)[1] for card in attack.tag):
            return 0
        guard = attack.guard
        if guard is None:
            guards = () if attack.unguarded else self.guards(attack.event.seat)
            return self.attacking(attack.tag, attack.event, guards)
        stands = attack.guarding() and not guard.face_down and self.character(guard)[1]
        return self.against(attack.tag, attack.event, guard if stands else None)
