"""The table of Doctor Who: three zones a side, the time stacks, and which zones each card affects."""

from functools import cache
from operator import attrgetter
from typing import Any, TypeVar, cast

from rules.effects import Ability, CannotPlay, ChainGame, Context, replaceable_damage
from rules.games.doctor_who.eras import ERAS, WHITE
from rules.games.doctor_who.state import TurnState
from rules.kernel import NO_CARD, Card, Event, Flow, Text, record_damage, say

R = TypeVar("R")

STATS = ("energy", "substance")
PLACED_TYPES = ("creature", "resource")
BOUND_TO_A_ZONE = ("resource", "episode")

_RULE_OF_TYPE = {"resource": "D13", "episode": "D19", "flash": "D29"}
_FLAGS = ("no_attack", "no_block", "no_support", "no_stand")


def is_a(card: Card, type: str) -> bool:
    """Return whether a card is of a type. One that a table tool has turned face down is of none."""
    return card.face.type == type and not card.face_down


def is_white(card: Card) -> bool:
    """D10: return whether a card is a creature of no era."""
    return is_a(card, "creature") and card.face.word("era") == WHITE


@cache
def about_zone(key: str, zone: str) -> Text:
    """Return a sentence whose only blank is a zone."""
    return say(key, zone=say(f"zone.{zone}"))


class DoctorWho(ChainGame):
    """A match of Doctor Who, with the facts that its phases, effects and coach ask for."""

    concede_rule = "D5"
    response_rule = "D29"
    discard_pile = "discard"

    _zone_in_question = ""  # while a limit is worked out, the zone that it is for
    helper: Card | None = None  # while what a creature can give is worked out, that creature

    def rule_of(self, source: Card | None, ability: Ability) -> str:
        return _RULE_OF_TYPE.get(source.face.type, "D9") if source else "D4"

    def may_respond(self, seat: int) -> bool:
        return bool(self.cards("hand", seat))

    # This turn

    this_turn = cast(TurnState, property(attrgetter("state.turn_state")))
    """What the rules remember of this turn."""

    def in_turn_zone(self, id: int) -> Card | None:
        """Return the card with this id, if it lies face up in this turn's zone."""
        card = self.by_id.get(id)
        return card if card and card.zone == self.this_turn.zone and not card.face_down else None

    def combatant(self, seat: int) -> Card | None:
        """Return a seat's main combatant, from when it is named until the outcome, unless it has left."""
        turn = self.this_turn
        id = turn.attacker if seat == self.state.turn_seat else turn.defender
        card = None if id == NO_CARD else self.in_turn_zone(id)
        return card if card and card.seat == seat else None

    def part_combatants(self) -> None:
        """D25: end the combat. Each main combatant that is still there turns sideways."""
        for card in filter(None, map(self.combatant, self.seats)):
            if not (self.has(card, "tireless") and card.seat == self.state.turn_seat):
                self.rest(card, "D25", None)
        self.this_turn.attacker = self.this_turn.defender = NO_CARD

    def plays_left(self, seat: int, type: str) -> int:
        """D9: return how many more cards of a type the seat may play, not counting the extra play."""
        turn = self.this_turn
        return max(0, self.limit(seat, f"{type}s_per_turn", turn.zone, 1) - turn.plays.get(type, 0))

    def has_extra_play(self) -> bool:
        """D9: return whether a bonus zone's extra play is still to be made."""
        return self.this_turn.is_bonus_zone and "extra" not in self.this_turn.plays

    # Creatures

    def creatures(self, seat: int, *zones: str) -> list[Card]:
        """Return a seat's creatures in these zones."""
        return [card for zone in zones for card in self.cards(zone, seat) if is_a(card, "creature")]

    def standing(self, seat: int, *zones: str) -> list[Card]:
        """Return a seat's standing creatures in these zones."""
        return [
            card
            for zone in zones
            for card in self.cards(zone, seat)
            if not card.rested and card.face.type == "creature" and not card.face_down
        ]

    def support_of(self, card: Card) -> int:
        """Return what a creature can give, in a fight or to solve an episode."""
        self.helper = card
        support = self.value(card, "support")
        self.helper = None
        return 0 if support and self.has(card, "no_support") else support

    def is_new(self, card: Card) -> bool:
        """D20: return whether a creature has arrived too lately to attack."""
        return card.arrived >= self.state.turn and not self.has(card, "swift")

    def loser_of(self, one: Card, other: Card) -> Card | None:
        """D25: return the creature that is lower in both energy and substance, if either is."""
        energy = self.value(one, "energy") - self.value(other, "energy")
        if energy == 0:
            return None
        substance = self.value(one, "substance") - self.value(other, "substance")
        return None if energy * substance <= 0 else one if energy < 0 else other

    # The zones

    def episodes(self, seat: int, *zones: str) -> list[Card]:
        """Return the episodes that a seat has to solve in these zones."""
        return [
            card
            for zone in zones
            for card in self.cards(zone, seat)
            if card.face.type == "episode" and not card.face_down
        ]

    def places_taken(self, seat: int, zone: str) -> int:
        """D11: count the cards that take a place on a seat's side of a zone."""
        taken = 0
        for card in self.cards(zone, seat):
            if card.face.type != "episode" or card.face_down:
                taken += 1
        return taken

    def has_room(self, seat: int, zone: str) -> bool:
        """D11: return whether a seat's side of a zone has a free place."""
        return self.places_taken(seat, zone) < self.limit(seat, "zone_limit", zone)

    def whites(self, seat: int) -> int:
        """D10: count a seat's white creatures in play."""
        return sum(map(is_white, self.creatures(seat, *ERAS)))

    def exceeds_white_limit(self, seat: int, card: Card, zone: str) -> bool:
        """D10: return whether the card would be one white creature too many for the seat."""
        return is_white(card) and self.whites(seat) >= self.limit(seat, "white_limit", zone)

    def belongs_in(self, card: Card, zone: str) -> bool:
        """D10: return whether a card's era lets it lie in a zone."""
        return card.face.type != "creature" or card.face.word("era") in (zone, WHITE)

    def is_in_play_already(self, card: Card) -> bool:
        """D12: return whether a card is unique, and a copy of it is in play."""
        return card.face.has("traits", "unique") and any(
            other.face is card.face and not other.face_down for other in self.cards_in(*ERAS)
        )

    # The time stack

    def top_era(self, seat: int) -> str:
        """Return the era of a seat's top time card, or "" if it has none."""
        stack = self.cards("time", seat)
        return stack[-1].face.word("era") if stack else ""

    def hit(self, seat: int, by: Card | None = None) -> Flow[bool]:
        """D5: discard a seat's top time card, and return whether it had one and nothing prevented that.

        The loss is left to the next check, so that both players can lose at once.
        """
        stack = self.cards("time", seat)
        if not stack or not (yield from replaceable_damage(self, seat, 1, "D5", by)) or not stack:
            return False
        self.move(stack[-1], "discard", "D5", "hit", hit_seat=seat, count=len(stack) - 1)
        record_damage(self, seat, 1, "D5")
        self.emit(Event("hit", seat))
        return True

    # Which zones a card affects

    def is_working(self, episode: Card) -> bool:
        """D19: return whether an episode has started to work."""
        return "working" in episode.marks

    def works(self, card: Card, ability: Ability) -> bool:
        is_face_up = card.zone in ERAS and not card.face_down
        return is_face_up and (card.face.type != "episode" or self.is_working(card))

    def zone_of(self, source: Card | None) -> str:
        """Return what "here" means: where a card lies, or lay earlier this turn, or else this turn's zone."""
        if source is not None and source.zone in ERAS:
            return source.zone
        turn = self.this_turn
        return turn.last_zones.get(source.id, turn.zone) if source else turn.zone

    def reaches(self, source: Card | None, zone: str) -> bool:
        """D13, D19: return whether a card affects a zone. A resource or an episode affects only its own."""
        return source is None or source.face.type not in BOUND_TO_A_ZONE or self.zone_of(source) == zone

    def limit(self, seat: int, key: str, zone: str, usual: int | None = None) -> int:
        """Return a `setting` as it stands in one zone."""
        self._zone_in_question = zone
        value = self.setting(seat, key, usual)
        self._zone_in_question = ""
        return value

    def rules_for(self, seat: int, kind: type[R]) -> list[tuple[R, Context]]:
        """D13, D19: a resource or an episode changes limits in its zone, and bans cards in turns there."""
        zone = (self.this_turn.zone or "none yet") if kind is CannotPlay else self._zone_in_question
        found = super().rules_for(seat, kind)
        return [(rule, ctx) for rule, ctx in found if not zone or self.reaches(ctx.source, zone)]

    # What effects may do

    def can_move(self, card: Card) -> bool:
        """D5: a spent time card returns only by an effect that restores it."""
        return not (card.zone == "discard" and card.face.type == "time") and super().can_move(card)

    def can_rest(self, card: Card) -> bool:
        """D24: creatures and resources can be turned sideways, but not a main combatant."""
        stands = is_a(card, "creature") or is_a(card, "resource")
        return stands and self.in_play(card) and card is not self.combatant(card.seat)

    def send(
        self, card: Card, zone: str, rule: str, line: str | None, to_seat: int | None = None, **args: Any
    ) -> None:
        if card.zone in ERAS:
            turn = self.this_turn
            turn.last_zones[card.id] = card.zone
            # D25: it has left the combat, even if an effect brings it straight back.
            turn.attacker, turn.defender = (
                NO_CARD if id == card.id else id for id in (turn.attacker, turn.defender)
            )
        super().send(card, zone, rule, line, to_seat, **args)

    # What the board shows

    def scores(self, seat: int) -> dict[str, int]:
        return {"time": len(self.cards("time", seat))}

    def badges(self, card: Card) -> list[Text]:
        if is_a(card, "episode"):
            return [say("badge.working" if self.is_working(card) else "badge.waiting")]
        if not is_a(card, "creature"):
            return []
        ids, on_turn = [], card.seat == self.state.turn_seat
        if card is self.combatant(card.seat):
            ids.append("attacker" if on_turn else "defender")
        elif on_turn and self.is_new(card):
            ids.append("new")
        return [say(f"badge.{id}") for id in ids + [flag for flag in _FLAGS if self.has(card, flag)]]

    def panels(self) -> dict[str, Any]:
        """Return the facts for the board. `plays` and `combat` are None outside their part of the turn."""
        seat = self.state.turn_seat
        plays = {type: self.plays_left(seat, type) for type in PLACED_TYPES}
        return {
            "zone": self.this_turn.zone,
            "bonus": self.this_turn.is_bonus_zone,
            "sides": [self._side_panel(each) for each in self.seats],
            "plays": plays | {"extra": int(self.has_extra_play())} if self.state.stage == "play" else None,
            "combat": self._combat_panel(seat),
        }

    def _side_panel(self, seat: int) -> dict[str, Any]:
        zones = {
            zone: {"count": self.places_taken(seat, zone), "limit": self.limit(seat, "zone_limit", zone)}
            for zone in ERAS
        }
        white = {"count": self.whites(seat), "limit": self.limit(seat, "white_limit", self.this_turn.zone)}
        return {**zones, "white": white}

    def _combat_panel(self, seat: int) -> dict[str, Any] | None:
        attacker, defender = self.combatant(seat), self.combatant(1 - seat)
        if attacker is None:
            return None
        loser = self.loser_of(attacker, defender) if defender else None

        def facts(card: Card) -> dict[str, Any]:
            return {"card": card, "loses": card is loser, **{stat: self.value(card, stat) for stat in STATS}}

        return {"attacker": facts(attacker), "defender": facts(defender) if defender else None}
