"""What a table is set with: its game's shape, its cards, seats, decks and house rules."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from operator import attrgetter
from typing import Any, Literal

import msgspec
from msgspec import Struct

from rules.kernel.cards.decks import Deck
from rules.kernel.cards.faces import CardSet, Column
from rules.kernel.cards.house_rules import Setting
from rules.kernel.layout import EVERYONE, REMOVED, Layout, Zone
from rules.kernel.table.state import FORMAT, NoState, State
from rules.kernel.table.values import Values

_ENCODER = msgspec.msgpack.Encoder(enc_hook=attrgetter("key"))


class Player(Struct, frozen=True):
    """Who takes one seat, and with which deck."""

    name: str
    deck: Deck


class Setup(Struct, frozen=True):
    """What was chosen for a match: its players, decks and house rules.

    `rules` are extra rules in the effect language, and `notes` those that players carry out by hand.
    """

    players: tuple[Player, ...]
    options: dict[str, Setting] = {}
    rules: tuple[str, ...] = ()
    notes: str = ""


@dataclass(frozen=True, eq=False, kw_only=True)
class TableRules:
    """The part of a `Ruleset` that a table and its game read. `Ruleset` describes the fields."""

    layout: Layout
    columns: tuple[Column, ...] = ()
    deck_lists: Literal["each_seat", "shared", "none"] = "each_seat"
    values: Values = field(default_factory=Values)
    turn: Any = None
    chain: Any = None
    coach: Any = None
    damage: Any = None
    never_in_play: tuple[str, ...] = ()
    own_lines: tuple[Any, ...] = ()
    standing_rules: tuple[Any, ...] = ()  # abilities of the game itself, which work as extra rules do
    match_state: type[Struct] = NoState
    turn_state: type[Struct] = NoState
    upgrade: Callable[[State], None] | None = None

    @property
    def toolbox(self) -> Any:
        """The table tools, if they are not the usual ones."""
        return None


class TableConfig:
    """What stays the same throughout a match. A game has it as `game.terms`.

    Rules may read `cards`, the set; `setup`, with each seat's deck; `extra_rules`; `zones`, by id; and
    `in_play`, the ids of the zones that are.
    """

    def __init__(
        self,
        ruleset: TableRules,
        cards: CardSet,
        setup: Setup,
        teams: tuple[int, ...],
        extra_rules: Sequence[Any],
    ) -> None:
        self.ruleset, self.cards, self.setup = ruleset, cards, setup
        self.options, self.teams, self.room_rules = setup.options, teams, extra_rules
        self.extra_rules = (*extra_rules, *ruleset.standing_rules)
        self.signed_counters = frozenset(each.id for each in ruleset.layout.counters if each.signed)
        self.zones = {zone.id: zone for zone in ruleset.layout.zones}
        self.in_play = frozenset(zone.id for zone in ruleset.layout.zones if zone.in_play)
        self.topmost = frozenset(zone.id for zone in ruleset.layout.zones if zone.sight == "top")
        self.zone_holders = {id: self._holders_by_seat(zone.per) for id, zone in self.zones.items()}
        self.counter_holders = {each.id: self._holders_by_seat(each.per) for each in ruleset.layout.counters}
        self.audience = {id: self._audiences(zone) for id, zone in self.zones.items()}
        self.audience[REMOVED] = [0] * len(teams)
        self.shared_zones = frozenset(
            [REMOVED, *(id for id, zone in self.zones.items() if zone.per != "seat")]
        )
        self._empty = self.empty_state(b"")
        typed = State[ruleset.match_state, ruleset.turn_state]  # type: ignore[name-defined]
        self._decoder = msgspec.msgpack.Decoder(typed, dec_hook=lambda _, key: self.cards.faces[key])

    def _audiences(self, zone: Zone) -> list[int]:
        if zone.sight in ("all", "top") or self.options.get(zone.open_if):
            return [EVERYONE] * len(self.teams)
        if zone.sight == "nobody":
            return [0] * len(self.teams)
        if zone.per == "table":
            return [(1 << len(self.teams)) - 1] * len(self.teams)
        if zone.sight == "team" or zone.per == "team":
            return [sum(1 << s for s, other in enumerate(self.teams) if other == team) for team in self.teams]
        return [1 << seat for seat in range(len(self.teams))]

    def holders(self, per: str) -> int:
        """Return how many there are of a zone or counter that is `per` seat, team or table."""
        if per == "table":
            return 1
        return max(self.teams) + 1 if per == "team" else len(self.teams)

    def holder(self, per: str, seat: int) -> int:
        """Which of the zones or counters of this kind is a seat's."""
        if per == "table":
            return 0
        return self.teams[seat] if per == "team" else seat

    def _holders_by_seat(self, per: str) -> list[int]:
        return [self.holder(per, seat) for seat in range(len(self.teams))]

    def empty_state(self, seed: bytes) -> State:
        """Return a table with no cards on it."""
        layout = self.ruleset.layout
        return State(
            seed,
            {zone.id: [[] for _ in range(self.holders(zone.per))] for zone in layout.zones},
            {each.id: [0] * self.holders(each.per) for each in layout.counters if each.per != "card"},
            order=list(range(len(self.teams))),
            match_state=self.ruleset.match_state(),
            turn_state=self.ruleset.turn_state(),
            format=FORMAT,
        )

    def encode(self, state: State) -> bytes:
        """Return a state as a checkpoint."""
        return _ENCODER.encode(state)

    def decode(self, checkpoint: bytes) -> State:
        """Read a checkpoint, wherever it was stored, and upgrade one of an earlier format.

        A zone or counter that the game has gained since then starts empty.
        """
        state: State = self._decoder.decode(checkpoint)
        if not (
            self._empty.zones.keys() <= state.zones.keys()
            and self._empty.counters.keys() <= state.counters.keys()
        ):
            empty = self.empty_state(b"")
            state.zones, state.counters = empty.zones | state.zones, empty.counters | state.counters
        if state.format < FORMAT:
            state.match_state, state.turn_state = self.ruleset.match_state(), self.ruleset.turn_state()
            if self.ruleset.upgrade is not None:
                self.ruleset.upgrade(state)
            state.format = FORMAT
        return state
