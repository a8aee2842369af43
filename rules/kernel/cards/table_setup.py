"""A designer's own game: the set-up of its table, and its rules text.

A set-up belongs to one version of a card set. Whatever stores, pins or sends such a version holds both,
as a `SetContents`.
"""

import re
from collections.abc import Iterator, Sequence
from typing import Annotated, Literal, NamedTuple

import msgspec
from msgspec import Meta, Struct

from rules.kernel.cards.faces import Row, plain
from rules.kernel.errors import Problem, Refusal
from rules.kernel.layout import MAX_SEATS
from rules.kernel.words import Text, Wording, say, worded

MAX_NAME = 80
MAX_PAGE = 30_000
MAX_RULES_TEXT = 30_000
MAX_DECKS = 64
MAX_COLUMNS = 300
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


class ColumnSetup(Struct, frozen=True, omit_defaults=True):
    """Where a sheet's column shows on the face. `label` is its header as the designer spelled it."""

    id: str
    label: str
    place: Place
    label_ja: str = ""


class DeckSetup(Struct, frozen=True):
    """A deck that comes with a game's files. `cards` is its list, as typed."""

    id: Annotated[str, Meta(pattern=r"^[a-z0-9][a-z0-9_-]{0,39}\Z")]
    name: Wording
    about: Wording
    cards: str


class TableSetup(Struct, frozen=True, omit_defaults=True):
    """A designer's table: its zones, counters, phases, dice and players.

    `id` tells one designer's game from another through any renaming.

    `section_column` is the column that says in which section of the sheet's deck a card is. With
    `open_lists`, a name that the set lacks is a card with only that name. With `shared_deck`, nobody
    brings a deck list, and the sheet's `count` column makes the cards.

    `rules` and `summary` are prose for players, while `rules_text` is what the table carries out.

    A field is only ever added with a default, so that stored set-ups keep their digests.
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
    rules_text: str = ""
    shared_deck: bool = False
    decks: tuple[DeckSetup, ...] = ()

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


class SetContents(NamedTuple):
    """All that one version of a set holds. Only a designer's own game has a `table_setup`."""

    rows: Sequence[Row]
    table_setup: TableSetup | None = None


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
        ("decks", len(table_setup.decks), 0, MAX_DECKS),
        ("columns", len(table_setup.columns), 0, MAX_COLUMNS),
        ("rules_text", len(table_setup.rules_text), 0, MAX_RULES_TEXT),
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
    pages = (table_setup.about, table_setup.rules, table_setup.summary)
    if any(max(len(page.en), len(page.ja)) > MAX_PAGE for page in pages):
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


def decode_table_setup(text: str | bytes) -> TableSetup:
    """Read a set-up from JSON that came in a file. Raises `Refusal` for an unfit one."""
    try:
        return msgspec.json.decode(text, type=TableSetup).check()
    except (msgspec.DecodeError, RecursionError) as error:
        raise Refusal(Problem(worded(_fault("unreadable", cause=str(error))))) from None
