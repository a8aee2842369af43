"""The table of Doctor Who: three zones a side, the time stacks, and how far each card reaches."""

from functools import lru_cache
from typing import Any, TypeVar

from rules.effects import Ability, Always, ChainGame, Context, Signed, Term
from rules.games.doctor_who.eras import ERAS, WHITE
from rules.kernel import Card, Event

R = TypeVar("R")

STATS = ("energy", "substance")

_RULE_OF_TYPE = {"resource": "D13", "episode": "D19", "flash": "D29"}
BOUND_TO_A_ZONE = ("resource", "episode")
_ANY_AMOUNT = 10**9


def is_a(card: Card, type: str) -> bool:
    """A card that a table tool has turned face down is of no type, so that its face decides nothing."""
    return card.face.type == type and not card.face_down


def is_white(card: Card) -> bool:
    return is_a(card, "creature") and card.face.word("era") == WHITE


@lru_cache(maxsize=1024)
def _drain(ability: Ability) -> int:
    """The most that a continuous effect can take from a value."""
    losses = (each.amount.value for each in ability.line.walk() if isinstance(each, Signed) and each.sign < 0)
    return sum(_ANY_AMOUNT if loss is None else loss for loss in losses)


@lru_cache(maxsize=1024)
def _scope(ability: Ability) -> tuple[bool, bool, bool]:
    """Whether a continuous effect is about a group of cards, one that lies "here", and one of "yours"."""
    group = getattr(ability.body.cards, "group", None) if isinstance(ability.body, Always) else None
    if group is None:
        return False, False, False
    is_here = any(isinstance(each, Term) and each.id == "here" for each in group.details)
    return True, is_here, group.side is not None and group.side.id == "you"


def _may_reach(source: Card | None, ability: Ability, zone: str) -> bool:
    """False if a continuous effect plainly misses a zone, as most do: they keep to their own."""
    if source is None or source.zone == zone or source.zone not in ERAS or zone not in ERAS:
        return True
    is_group, is_here, _ = _scope(ability)
    return not (ability.is_about_itself or is_here or (is_group and source.face.type in BOUND_TO_A_ZONE))


def _may_touch(source: Card | None, ability: Ability, card: Card) -> bool:
    if ability.is_about_itself:
        return source is card
    if source is not None and source.seat != card.seat and source.zone in ERAS and _scope(ability)[2]:
        return False
    return _may_reach(source, ability, card.zone)


class Fronts(ChainGame):
    concede_rule = "D5"
    response_rule = "D29"
    discard_pile = "discard"

    _zone_in_question = ""

    def rule_of(self, source: Card | None, ability: Ability) -> str:
        return _RULE_OF_TYPE.get(source.face.type, "D9") if source else "D4"

    def value(self, card: Card, key: str) -> int:
        """Energy and substance may fall below 0 (D26). No other number does."""
        total = card.face.numbers.get(key, 0)
        if key in self.abilities.altered:
            total += self.continuous.change(card, key)
        return total if total > 0 or key in STATS else 0

    def may_change(self, key: str, zone: str) -> bool:
        """False if every card in the zone has that value as printed."""
        for source, ability, _ in self.abilities.boosts.get(key, ()):
            if _may_reach(source, ability, zone):
                return True
        return key in self.abilities.amounts

    def support_of(self, card: Card) -> int:
        """What a creature can give, in a fight or to solve an episode."""
        support = self.value(card, "support")
        return 0 if support and self.value(card, "no_support") else support

    # This turn

    @property
    def turn_zone(self) -> str:
        """D7: this turn's zone, or "" until it is chosen."""
        at = self.state.turn_memo.get("zone")
        return "" if at is None else ERAS[at]

    @property
    def is_bonus_turn(self) -> bool:
        return "bonus" in self.state.turn_memo

    def noted(self, role: str) -> Card | None:
        """The card that `turn_memo` holds under a name, while it lies face up in this turn's zone."""
        id = self.state.turn_memo.get(role)
        card = None if id is None else self.by_id[id]
        return card if card and card.zone == self.turn_zone and not card.face_down else None

    def combatant(self, seat: int) -> Card | None:
        """A seat's main combatant, from when it is named until the outcome, unless it has left."""
        card = self.noted("attacker" if seat == self.state.turn_seat else "defender")
        return card if card and card.seat == seat else None

    # The zones

    def standing(self, seat: int, *zones: str) -> list[Card]:
        """A seat's standing creatures."""
        return [
            card
            for zone in zones
            for card in self.cards(zone, seat)
            if not card.rested and card.face.type == "creature" and not card.face_down
        ]

    def episodes(self, seat: int, *zones: str) -> list[Card]:
        """The episodes that a seat has to solve."""
        return [
            card
            for zone in zones
            for card in self.cards(zone, seat)
            if card.face.type == "episode" and not card.face_down
        ]

    def places_taken(self, seat: int, zone: str) -> int:
        """D11."""
        return len(self.cards(zone, seat)) - len(self.episodes(seat, zone))

    def has_room(self, seat: int, zone: str) -> bool:
        return self.places_taken(seat, zone) < self.limit(seat, "zone_limit", zone)

    def whites(self, seat: int) -> int:
        """D10."""
        return sum([is_white(card) for zone in ERAS for card in self.cards(zone, seat)])

    def belongs_in(self, card: Card, zone: str) -> bool:
        """D10."""
        return card.face.type != "creature" or card.face.word("era") in (zone, WHITE)

    # The time stack

    def top_era(self, seat: int) -> str:
        stack = self.cards("time", seat)
        return stack[-1].face.word("era") if stack else ""

    def hit(self, seat: int) -> bool:
        """D5. Whether that was the last card is for `check` to see, so that both can lose at once."""
        stack = self.cards("time", seat)
        if not stack:
            return False
        self.move(stack[-1], "discard", "D5", "hit", hit_seat=seat, count=len(stack) - 1)
        self.emit(Event("hit", seat))
        return True

    # How far a card reaches

    def is_working(self, episode: Card) -> bool:
        """D19."""
        return "working" in episode.marks

    def works(self, card: Card, ability: Ability) -> bool:
        if card.zone not in ERAS or card.face_down:
            return False
        return card.face.type != "episode" or self.is_working(card)

    def zone_of(self, source: Card | None) -> str:
        """What "here" means: where a card lies, or lay until it left this turn, or else this turn's zone."""
        if source is not None and source.zone in ERAS:
            return source.zone
        at = self.state.turn_memo.get(f"left/{source.id}") if source else None
        return self.turn_zone if at is None else ERAS[at]

    def reaches(self, source: Card | None, zone: str) -> bool:
        """D13, D19: a resource or an episode works on its own zone alone."""
        return source is None or source.face.type not in BOUND_TO_A_ZONE or self.zone_of(source) == zone

    def limit(self, seat: int, key: str, zone: str, usual: int | None = None) -> int:
        """A `setting` as it stands in one zone."""
        self._zone_in_question = zone
        value = self.setting(seat, key, usual)
        self._zone_in_question = ""
        return value

    def forbids(self, seat: int, card: Card) -> bool:
        """D13, D19: a resource's or an episode's ban holds only in a turn that is played in its zone."""
        if "rule:CannotPlay" not in self.abilities.active:
            return False
        self._zone_in_question = self.turn_zone or "none yet"
        forbidden = super().forbids(seat, card)
        self._zone_in_question = ""
        return forbidden

    def rules_for(self, seat: int, kind: type[R]) -> list[tuple[R, Context]]:
        found, zone = super().rules_for(seat, kind), self._zone_in_question
        return [each for each in found if self.reaches(each[1].source, zone)] if zone and found else found

    # What effects may do

    def can_move(self, card: Card) -> bool:
        """D5: a spent time card returns only by an effect that restores it."""
        return not (card.zone == "discard" and card.face.type == "time") and super().can_move(card)

    def can_rest(self, card: Card) -> bool:
        """D24."""
        stands = is_a(card, "creature") or is_a(card, "resource")
        return stands and self.in_play(card) and card is not self.combatant(card.seat)

    def send(
        self, card: Card, zone: str, rule: str, line: str | None, to_seat: int | None = None, **args: Any
    ) -> None:
        if card.zone in ERAS:
            self.state.turn_memo[f"left/{card.id}"] = ERAS.index(card.zone)
        super().send(card, zone, rule, line, to_seat, **args)

    # What happens by itself

    def check(self) -> None:
        if not all(self.state.zones["time"]):
            losers = [seat for seat in self.in_turn_order() if not self.cards("time", seat)]
            self.note("D5", "out_of_time", seats=losers)
            self.defeat(losers, "D5")
        while faded := self._faded():
            for card in faded:
                self.emit(Event("destroyed", card.seat, card.id))
            for card in faded:
                if self.in_play(card):
                    self.send(card, "discard", "D26", "faded")
        super().check()

    def _faded(self) -> list[Card]:
        """D26. This runs after every change, so values are worked out only where substance could be gone."""
        return [
            card
            for card in self._find_frail()
            if self.value(card, "substance") <= 0 and self.value(card, "energy") <= 0
        ]

    def _find_frail(self) -> list[Card]:
        """The creatures that would have no substance if every effect that may take some did."""
        amounts, found = self.abilities.amounts.get("substance", {}), []
        drains = [each for each in self.abilities.boosts.get("substance", ()) if _drain(each[1])]
        for card in self.cards_in(*ERAS):
            left = card.face.numbers.get("substance")
            if left is not None:
                if card.id in amounts:
                    left += amounts[card.id]
                for source, ability, _ in drains:
                    if _may_touch(source, ability, card):
                        left -= _drain(ability)
                if left <= 0 and is_a(card, "creature"):
                    found.append(card)
        return found
