"""The table of NEGICA: staff, events with their leaders and helpers, and damage."""

from dataclasses import dataclass
from functools import lru_cache
from typing import Any

from rules.effects import COST_WORDS, Ability, ChainGame
from rules.games.negica.attributes import has_attribute, have_affinity
from rules.kernel import NO_CARD, Card, CardSet, Text, say


@dataclass
class Attack:
    """The sabotage under way: who attacks which event, and how far it has got."""

    seat: int
    tag: tuple[Card, Card]
    event: Card
    guard: Card | None = None
    unguarded: bool = False  # the defender has declined
    is_called_off: bool = False  # by an effect
    damage: int | None = None  # what is left to assign, once the guard is past

    def members(self) -> list[Card]:
        """N20: return those of the tag who have neither left the staff room nor changed sides."""
        return [card for card in self.tag if card.zone == "staff" and card.seat == self.seat]

    def guarding(self) -> list[Card]:
        """N20: return the guard, unless there is none, or it has left or changed sides."""
        guard = self.guard
        return [guard] if guard and guard.zone == "staff" and guard.seat != self.seat else []


@lru_cache(maxsize=32)
def _changes_costs(cards: CardSet) -> bool:
    """Return whether any line of the set, which is public, raises or lowers a cost."""
    lines = (ability.line for face in cards.faces.values() for ability in face.abilities)
    return any(isinstance(each, COST_WORDS) for line in lines for each in line.walk())


class Negica(ChainGame):
    """A match of NEGICA."""

    concede_rule = "N4"
    response_rule = "N15"
    discard_pile = "infirmary"

    attack: Attack | None = None

    def rule_of(self, source: Card | None, ability: Ability) -> str:
        return {"project": "N11", "command": "N15"}.get(source.face.type, "N10") if source else "N1"

    def may_respond(self, seat: int) -> bool:
        if not self.cards("hand", seat):
            return False
        return bool(self.payers(seat)) or (self.abilities.tracks and _changes_costs(self.terms.cards))

    def payers(self, seat: int) -> list[Card]:
        """N16: return who can pay for a command: ready staff, but not a tag or a guard in their attack."""
        staff, attack = self.ready_staff(seat), self.attack
        if attack is None:
            return staff
        fighting = attack.members() if seat == attack.seat else attack.guarding()
        return [card for card in staff if card not in fighting]

    def is_on(self, attack: Attack) -> bool:
        """N20: return whether an attack goes on. It ends if its event or a member leaves or changes sides."""
        has_event = self.is_open(attack.event) and attack.event.seat != attack.seat
        return has_event and len(attack.members()) == 2 and not attack.is_called_off

    def ready_staff(self, seat: int) -> list[Card]:
        """Return the ready characters in the staff room."""
        ready = []
        for card in self.cards("staff", seat):
            if not card.rested and not card.face_down:
                ready.append(card)
        return ready

    def open_events(self, seat: int) -> list[Card]:
        """Return a seat's events that have been turned face up."""
        return [card for card in self.cards("events", seat) if card.host == NO_CARD and not card.face_down]

    def is_open(self, card: Card) -> bool:
        """Return whether a card is an event that has been turned face up."""
        return card.zone == "events" and not card.face_down and card.host == NO_CARD

    def helpers(self, event: Card) -> list[Card]:
        """Return the characters who help at an event."""
        return self.attached(event, "helper")

    def workers(self, event: Card) -> list[Card]:
        """N6: return the helpers who bring customers to an event: the ready ones with its attribute."""
        wanted = event.face.word("attribute")
        ready = (card for card in self.helpers(event) if not card.rested and not card.face_down)
        return [card for card in ready if has_attribute(card, wanted)]

    def customers_needed(self, event: Card) -> int:
        """N7: return the customers with which an event succeeds."""
        return self.value(event, "difficulty") + int(self.options["success"] == "over")

    def leader(self, event: Card) -> Card | None:
        """Return an event's leader, if it has one."""
        return next(iter(self.attached(event, "leader")), None)

    def events_with_room(self, seat: int) -> list[Card]:
        """N10, N12: return the open events that can take another helper."""
        events, helped = [], []
        for card in self.cards("events", seat):
            if card.slot == "helper":
                helped.append(card.host)
            if card.host == NO_CARD and not card.face_down:
                events.append(card)
        if not events:
            return events
        places = self.setting(seat, "helpers_per_event")
        return events if len(helped) < places else [card for card in events if helped.count(card.id) < places]

    def levels(self, seat: int) -> int:
        """N3: return the sum of the levels of a seat's cleared events."""
        return sum([self.value(card, "level") for card in self.cards("cleared", seat)])

    def hp_left(self, card: Card) -> int:
        """N19: return a character's HP, less this turn's damage."""
        left = self.value(card, "hp") - card.counters.get("damage", 0)
        return left if left > 0 else 0

    def tag_sabotage(self, tag: tuple[Card, Card]) -> int:
        """N19: return the sum of a tag's sabotage, with 1 more for affinity."""
        first, second = tag
        return self.value(first, "sabotage") + self.value(second, "sabotage") + have_affinity(first, second)

    def can_move(self, card: Card) -> bool:
        """N12: a leader never moves."""
        return card.slot != "leader" and super().can_move(card)

    def can_discard(self, card: Card) -> bool:
        return card.slot == "leader" or self.can_move(card)

    def can_rest(self, card: Card) -> bool:
        return self.in_play(card) and not card.face_down and card.face.type == "character"

    def send(
        self, card: Card, zone: str, rule: str, line: str | None, to_seat: int | None = None, **args: Any
    ) -> None:
        """N13: an event goes down with its leader, but its people outlive it."""
        for member in self.attached(card) if self.is_open(card) else ():
            self.move(member, "staff", "N13", "returned")
        super().send(card, zone, rule, line, to_seat, **args)
        self.close_leaderless_events()

    def close_leaderless_events(self) -> None:
        """N13: an open event that has no leader fails."""
        lying = self.cards_in("events")
        led = [card.host for card in lying if card.slot == "leader"]
        for card in lying:
            if card.host == NO_CARD and card.id not in led and self.is_open(card):
                self.move(card, "infirmary", "N13", "closed")

    def scores(self, seat: int) -> dict[str, int]:
        return {"levels": self.levels(seat), "goal": self.setting(seat, "win_levels")}

    def badges(self, card: Card) -> list[Text]:
        badges = [say(f"badge.{flag}") for flag in ("no_attack", "no_guard") if self.has(card, flag)]
        if attack := self.attack:
            roles = {"attacker": attack.members(), "guard": attack.guarding(), "attacked": (attack.event,)}
            badges += [say(f"badge.{role}") for role, cards in roles.items() if card in cards]
        return badges

    def panels(self) -> dict[str, Any]:
        if not (attack := self.attack):
            return {}
        if not all(card.seen == attack.event.seen for card in attack.tag) or not self.is_on(attack):
            return {}
        return {
            "attack": {
                "tag": attack.tag,
                "sabotage": self.tag_sabotage(attack.tag),
                "hp": sum(map(self.hp_left, attack.tag)),
                "event": attack.event,
                "guard": next((card for card in attack.guarding() if not card.face_down), None),
                "damage": attack.damage,
            }
        }
