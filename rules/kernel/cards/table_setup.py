"""A table set-up that a designer fills in, for a game with no enforced rules.

It travels in a cell of its set's first row. So whatever stores, pins or exports a version of the
cards, in a match or a replay file too, holds the table that they were meant for.
"""

import re
from collections.abc import Iterator, Sequence
from typing import Annotated, Literal

import msgspec
from msgspec import Meta, Struct

from rules.kernel.cards.faces import Row, plain
from rules.kernel.cards.set_art import SET_ART
from rules.kernel.errors import Problem, Refusal
from rules.kernel.layout import MAX_SEATS
from rules.kernel.words import Text, Wording, say, worded

DESIGN = "_table"
SET_CELLS = (DESIGN, SET_ART)
"""The cells of a set's first row that are about the whole set, and not about that card."""

MAX_NAME = 80
MAX_PAGE = 30_000
MAX_ZONES = 24
MAX_COUNTERS = 24
MAX_PHASES = 16
MAX_DICE = 8
MAX_OPENING_HAND = 60
MAX_START = 999_999

USUAL_ZONES = ("deck", "hand", "play", "discard")
"""Every table has these, under any name, since drawing, playing and discarding lead to them."""

DIE = re.compile(r"([1-9]|1[0-9]|20)?d([2-9]|[1-9][0-9]{1,2}|1000)")

Id = Annotated[str, Meta(pattern=r"^[a-z][a-z0-9_]{0,19}\Z")]
Place = Literal["corner", "kind", "stat", "text", "flavour", "hidden"]
Sight = Literal["all", "top", "owner", "team", "nobody"]


class ZoneSetup(Struct, frozen=True):
    """One zone of a set-up. `sections` are the headings of a deck list whose cards start here."""

    id: Id
    name: Wording
    per: Literal["seat", "team", "table"] = "seat"
    sight: Sight = "all"
    pile: bool = False
    sections: tuple[str, ...] = ()


class CounterSetup(Struct, frozen=True):
    """One counter of a set-up, and the number at which it starts."""

    id: Id
    name: Wording
    per: Literal["seat", "team", "table", "card"] = "seat"
    start: int = 0


class ColumnSetup(Struct, frozen=True):
    """Where a sheet's column shows on the face. `label` is its header as the designer spelled it."""

    id: str
    label: str
    place: Place


class TableSetup(Struct, frozen=True):
    """A designer's table: its zones, counters, phases, dice and players.

    `id` tells one designer's game from another through any renaming.

    `section_column` is the column that says in which section of the sheet's deck a card is. With
    `open_lists`, a name that the set lacks is a card with only that name.
    """

    name: Wording
    about: Wording
    rules: Wording
    summary: Wording
    zones: tuple[ZoneSetup, ...]
    counters: tuple[CounterSetup, ...]
    phases: tuple[Wording, ...]
    dice: tuple[str, ...]
    players: int
    team_size: int
    opening_hand: int
    id: Annotated[str, Meta(pattern=r"^[0-9a-f]{0,16}\Z")] = ""
    columns: tuple[ColumnSetup, ...] = ()
    section_column: str = ""
    open_lists: bool = False

    def zone_for(self, section: str) -> ZoneSetup:
        """Where a section starts: in the zone that names it or has its name, or else in the deck."""
        wanted = plain(section)
        naming = (zone for zone in self.zones if wanted in map(plain, zone.sections))
        named = (zone for zone in self.zones if wanted in (plain(zone.name.en), plain(zone.name.ja)))
        deck = next(zone for zone in self.zones if zone.id == "deck")
        return next(naming, None) or next(named, deck)

    def check(self) -> "TableSetup":
        """Check that the set-up can be played. Raises `Refusal` with every reason at once."""
        if faults := [Problem(worded(text)) for text in _faults(self)]:
            raise Refusal(*faults)
        return self


def _fault(key: str, /, **args: object) -> Text:
    return say(f"design.{key}", **args)


def _faults(table_setup: TableSetup) -> Iterator[Text]:
    for what, value, low, high in (
        ("players", table_setup.players, 1, MAX_SEATS),
        ("team_size", table_setup.team_size, 1, MAX_SEATS),
        ("opening_hand", table_setup.opening_hand, 0, MAX_OPENING_HAND),
        ("zones", len(table_setup.zones), len(USUAL_ZONES), MAX_ZONES),
        ("counters", len(table_setup.counters), 0, MAX_COUNTERS),
        ("phases", len(table_setup.phases), 0, MAX_PHASES),
        ("dice", len(table_setup.dice), 0, MAX_DICE),
        *(("start", each.start, -MAX_START, MAX_START) for each in table_setup.counters),
    ):
        if not low <= value <= high:
            yield _fault("out_of_range", what=_fault(f"of_{what}"), value=value, low=low, high=high)
    groups = (
        [each.name for each in table_setup.zones],
        [each.name for each in table_setup.counters],
        table_setup.phases,
    )
    for name in (table_setup.name, *(name for group in groups for name in group)):
        if not (0 < len(name.en) <= MAX_NAME and 0 < len(name.ja) <= MAX_NAME):
            yield _fault("name_length", name=name.en[:MAX_NAME], limit=MAX_NAME)
    for group in groups[:2]:
        yield from (_fault("repeated", name=name) for at, name in enumerate(group) if name in group[:at])
    if any(len(page.en) > MAX_PAGE for page in (table_setup.about, table_setup.rules, table_setup.summary)):
        yield _fault("page_length", limit=MAX_PAGE)
    yield from (_fault("bad_die", die=die[:20]) for die in table_setup.dice if not DIE.fullmatch(die))
    ids = [zone.id for zone in table_setup.zones]
    counters = {counter.id for counter in table_setup.counters}
    if len(set(ids)) < len(ids) or set(USUAL_ZONES) - set(ids) or len(counters) < len(table_setup.counters):
        yield _fault("usual_zones")
    for zone in table_setup.zones:
        yield from (_fault(key, name=zone.name) for key in _zone_faults(zone))


def _zone_faults(zone: ZoneSetup) -> Iterator[str]:
    if zone.per == "table" and zone.sight in ("owner", "team"):
        yield "shared_sight"
    if zone.sight == "top" and not zone.pile:
        yield "top_of_spread"
    if zone.id == "hand" and (zone.per != "seat" or zone.pile or zone.sight == "nobody"):
        yield "hand"
    if zone.id == "deck" and not zone.pile:
        yield "deck"
    if zone.id == "play" and (zone.pile or zone.sight == "nobody"):
        yield "play"


def table_setup_in(rows: Sequence[Row]) -> TableSetup | None:
    """Return the set-up that is stored in a set's rows, if any.

    Raises `Refusal` for an unfit one, which can come only in a replay file.
    """
    if not rows or DESIGN not in rows[0]:
        return None
    try:
        return msgspec.json.decode(rows[0][DESIGN], type=TableSetup).check()
    except msgspec.DecodeError as error:
        raise Refusal(Problem(worded(_fault("unreadable", cause=str(error))))) from None


def without_table_setup(row: Row) -> dict[str, str]:
    """Return the card's own cells."""
    return {id: text for id, text in row.items() if id not in SET_CELLS}


def with_table_setup(rows: Sequence[Row], table_setup: TableSetup | None) -> list[Row]:
    """Return the rows with this set-up in the first, and their icons and back there too.

    Rows that do not change are not copied.
    """
    bare = [without_table_setup(row) if DESIGN in row or SET_ART in row else row for row in rows]
    if art := next((row[SET_ART] for row in rows if SET_ART in row), None):
        bare[0] = {**bare[0], SET_ART: art}
    if table_setup is not None and bare:
        bare[0] = {**bare[0], DESIGN: msgspec.json.encode(table_setup).decode()}
    return bare
