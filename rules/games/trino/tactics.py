"""How a bot expects a battle to go: whom to send, of which kind, at what, and whom to block with."""

from collections.abc import Sequence

from rules.games.trino.corners import ATTRIBUTES, CORNERS, attribute_of, beats
from rules.games.trino.field import Battle, Fight, Manner
from rules.games.trino.outlook import Outlook
from rules.games.trino.phrases import PICKS_BATTLE, hunting
from rules.kernel import Card

MANNERS = (Manner("attribute"), *(Manner("number", corner) for corner in CORNERS))


class Tactics:
    """Every figure is the gain of `seat`, the turn player, in cards."""

    def __init__(self, outlook: Outlook) -> None:
        self.outlook, self.game = outlook, outlook.game
        self.seat = self.game.state.turn_seat
        self._damage, self._trophy = outlook.damage(self.seat), outlook.trophy(self.seat)
        self._pickers = self._having(PICKS_BATTLE.id, outlook.fields[0] + outlook.fields[1])
        self._worths: dict[Card, float] = {}

    def _having(self, flag: str, cards: Sequence[Card]) -> list[Card]:
        game = self.game
        awake = game.abilities.active.get("value:" + flag, ())
        granted = any(each.key == flag for each in game.state.modifiers)
        if not granted and all(ability.is_about_itself for _, ability, _ in awake):
            cards = [card for card, _, _ in awake if card is not None and card in cards]
        return [card for card in cards if game.value(card, flag)]

    def _worth(self, card: Card) -> float:
        if card not in self._worths:
            self._worths[card] = max(0.2, self.outlook.lasting(card))
        return self._worths[card]

    def fight(self, attacker: Card, opponent: Card | None, manner: Manner) -> float:
        """With no opponent, it hits the player. A corner that is not yet picked will be picked well."""
        if opponent is None:
            numbers = self.outlook.numbers(attacker)
            by_number = numbers[manner.attack] if manner.attack else max(numbers.values())
            return self.outlook.hit(attacker) + self._damage * (by_number if manner.kind == "number" else 1)
        gain = self.clash(attacker, opponent, manner)
        if attacker in self._pickers or opponent in self._pickers:  # T18
            other = self.clash(
                attacker, opponent, Manner("attribute" if manner.kind == "number" else "number")
            )
            return max(gain, other) if attacker in self._pickers else min(gain, other)
        return gain

    def clash(self, attacker: Card, opponent: Card, manner: Manner) -> float:
        if manner.kind == "attribute":
            if beats(opponent, attacker):
                return -self._worth(attacker)
            return self._worth(opponent) + self._trophy if beats(attacker, opponent) else 0
        mine, theirs = self.outlook.numbers(attacker), self.outlook.numbers(opponent)
        for corner in (manner.attack,) if manner.attack else CORNERS:
            one, other = (manner.defence, manner.defence) if manner.defence else _OTHERS[corner]
            if theirs[one] < mine[corner] > theirs[other]:
                return self._worth(opponent) + self._trophy
        return 0

    def _prey(self, attackers: Sequence[Card]) -> dict[Card, list[Card]]:
        """T17."""
        prey: dict[Card, list[Card]] = {card: [] for card in attackers}
        for colour in ATTRIBUTES:
            if hunters := self._having(hunting(colour), attackers):
                cards = [card for card in self.outlook.fields[1 - self.seat] if attribute_of(card) == colour]
                for hunter in hunters:
                    prey[hunter] += cards
        return prey

    def _blockers(self) -> list[Card]:
        rested_too, field = self.game.options["rested_may_block"], self.outlook.fields[1 - self.seat]
        barred = self._having("no_block", field)
        return [card for card in field if (rested_too or not card.rested) and card not in barred]

    def battles(self, attackers: Sequence[Card]) -> list[dict[Card, float]]:
        """For each of `MANNERS`, what each attacker would gain if all of them went."""
        prey, blockers = self._prey(attackers), self._blockers()
        elusive = self._having("unblockable", attackers)
        blockable = [card for card in attackers if card not in elusive]
        return [self._battle(manner, prey, blockable, blockers) for manner in MANNERS]

    def _battle(
        self, manner: Manner, prey: dict[Card, list[Card]], blockable: list[Card], blockers: list[Card]
    ) -> dict[Card, float]:
        gains: dict[Card, float] = {}
        targets: list[Card] = []
        for attacker, cards in prey.items():
            gains[attacker], best = self.fight(attacker, None, manner), None
            for card in cards:
                if card not in targets and (gain := self.fight(attacker, card, manner)) > gains[attacker]:
                    gains[attacker], best = gain, card
            targets += [best] if best else []
        free = [card for card in blockers if card not in targets]
        for attacker in sorted(blockable, key=lambda card: -gains[card]) if free else ():
            best = None
            for card in free:
                if (gain := self.fight(attacker, card, manner)) < gains[attacker]:
                    gains[attacker], best = gain, card
                    if gain < 0 or (not gain and manner.kind == "number"):
                        break
            if best is not None:
                free.remove(best)
        return gains

    def is_last_stand(self, battle: Battle) -> bool:
        """T12: whether the hits that are not yet blocked would take the defender's last counter."""
        hitting = [fight.attacker for fight in battle.fights if fight.opponent is None]
        drain = self.outlook.drain(self.seat, hitting)
        return self.outlook.plans[self.seat].enacted and drain >= max(
            1, self.game.counter(battle.defender, "counters")
        )

    def outcome(self, battle: Battle, fights: Sequence[Fight], manner: Manner) -> float:
        """Of fights whose blockers are named. While the defence is open, the defender picks it well."""
        if manner.kind == "number" and not manner.defence:
            closed = (Manner("number", manner.attack, corner) for corner in _OTHERS[manner.attack])
            return min(self.outcome(battle, fights, each) for each in closed)
        total = 0.0
        for fight in fights:
            if battle.is_on(fight):
                total += self.fight(fight.attacker, fight.opponent, manner)
        return total


_OTHERS = {corner: tuple(each for each in CORNERS if each != corner) for corner in CORNERS}
