"""The table of TriNo.: cards on the field, piles of them, and the battle under way."""

from collections.abc import Callable
from dataclasses import dataclass, field
from functools import lru_cache
from typing import Any

from rules.effects import Ability, ChainGame
from rules.games.trino.citations import rule_behind
from rules.games.trino.corners import CORNERS
from rules.kernel import NO_CARD, Bonus, Card, Event, Face, Flow

RED_TEXT = "rule"


def has_red_text(card: Card) -> bool:
    return _is_red(card.face)


@lru_cache(maxsize=4096)
def _is_red(face: Face) -> bool:
    return any(ability.column == RED_TEXT for ability in face.abilities)


def stands(card: Card) -> bool:
    """Whether a card is on the field in its own right: not stacked (T19), nor turned over by hand."""
    return card.zone == "field" and card.host == NO_CARD and not card.face_down


@dataclass
class Manner:
    """How cards fight: by `attribute` or by `number`, and then with which corners, once picked."""

    kind: str
    attack: str = ""
    defence: str = ""


@dataclass
class Fight:
    """One attacker's part in a battle. It has a `manner` of its own only through T18."""

    attacker: Card
    target: Card | None = None
    blocker: Card | None = None
    manner: Manner | None = None

    @property
    def opponent(self) -> Card | None:
        """T21: None means the player."""
        return self.blocker or self.target


@dataclass
class Battle:
    """`fights` holds those that are still to come."""

    seat: int
    manner: Manner
    fights: list[Fight] = field(default_factory=list)

    @property
    def defender(self) -> int:
        return 1 - self.seat

    def is_on(self, fight: Fight) -> bool:
        """T21: a fight is off once either of its cards has gone."""
        attacker, opponent = fight.attacker, fight.blocker or fight.target
        if not stands(attacker) or attacker.seat != self.seat:
            return False
        return opponent is None or (stands(opponent) and opponent.seat != self.seat)


class Field(ChainGame):
    concede_rule = "T3"
    response_rule = "T6"
    discard_pile = "discard"

    battle: Battle | None = None

    def tidy(self) -> None:
        super().tidy()
        self.battle = None

    def rule_of(self, source: Card | None, ability: Ability) -> str:
        return rule_behind(ability)

    def may_respond(self, seat: int) -> bool:
        """T6: the right to play changes hands only once an effect is over."""
        return False

    def standing(self, seat: int) -> list[Card]:
        return [card for card in self.cards("field", seat) if card.host == NO_CARD and not card.face_down]

    # T19: piles

    def stands_alone(self, card: Card) -> bool:
        return card.host == NO_CARD

    def works(self, card: Card, ability: Ability) -> bool:
        return stands(card)

    def _adding(self, card: Card, corner: str) -> list[Card]:
        if card.zone != "field":
            return []
        pile = self.attached(card)
        return pile and [each for each in pile if not each.face_down and not each.marks.get(corner)]

    def value(self, card: Card, key: str) -> int:
        total = card.face.numbers.get(key, 0)
        if key in self.abilities.altered:
            total += self.continuous.change(card, key)
        if key in CORNERS:
            for upper in self._adding(card, key):
                total += self.value(upper, key)
        return total if total > 0 else 0

    def bonuses(self, card: Card) -> list[Bonus]:
        return super().bonuses(card) + [
            Bonus(corner, amount, upper.face.key)
            for corner in CORNERS
            for upper in self._adding(card, corner)
            if (amount := self.value(upper, corner))
        ]

    def _pile_on(self, card: Card) -> list[Card]:
        return [each for upper in self.attached(card) for each in (*self._pile_on(upper), upper)]

    def send(
        self, card: Card, zone: str, rule: str, line: str | None, to_seat: int | None = None, **args: Any
    ) -> None:
        """A pile leaves as one, even for the other player's side (T15)."""
        open_to_all = self.terms.zones[zone].sight == "all"
        for upper in self._pile_on(card) if card.zone == "field" else ():
            self.move(upper, zone, rule, None, to_seat=to_seat if open_to_all else None)
        line = "set_aside" if zone == "aside" and line else line
        super().send(card, zone, rule, line, to_seat, **args)

    # T5

    def fetch(
        self, seat: int, count: int, rule: str, fits: Callable[[Card], bool] | None = None, deck: str = "deck"
    ) -> Flow[list[Card]]:
        cards = yield from super().fetch(seat, count, rule, fits, deck)
        if cards and fits is None and self.options["reveal_searches"]:
            self.reveal(cards, "T5")
        self.emit(Event("searches", seat, amount=len(cards)))
        return cards
