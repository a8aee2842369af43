"""A snapshot is all that anybody can see at one step, each part with its audience.

It needs no rule to be read. Live views and replays are both made from snapshots, so they cannot differ.
Like views and sentences, they hold no cycles, and so are kept from the garbage collector.
"""

from msgspec import Struct

from rules.kernel.table.state import NO_CARD, Result
from rules.kernel.words import Panel, Text, Wording


class CardSnapshot(Struct, frozen=True, gc=False, omit_defaults=True):
    """One card that somebody can see.

    `listed` see the card lie there, and `seen` see its face and all that follows from it.
    """

    handle: str
    face: str
    owner: int
    listed: int
    seen: int
    rested: bool = False
    face_down: bool = False
    known_type: str = ""
    host: int = NO_CARD
    slot: str = ""
    counters: dict[str, int] = {}
    values: dict[str, int] = {}  # only those that are not as printed
    bonuses: list[tuple[str, int, str]] = []
    badges: list[Text] = []


class ZoneSnapshot(Struct, frozen=True, gc=False, array_like=True):
    """One pile: its number of cards, and the private ids of those that somebody can see."""

    count: int
    cards: list[int]


class SeatSnapshot(Struct, frozen=True, gc=False, omit_defaults=True):
    """One seat's public numbers, and whether it is out of the match."""

    counters: dict[str, int] = {}
    scores: dict[str, int] = {}
    out: bool = False


class OptionSnapshot(Struct, frozen=True, gc=False, omit_defaults=True):
    """One option of the open question."""

    id: str
    verb: str
    label: Text
    cards: list[int] = []
    value: int | str | None = None


class QuestionSnapshot(Struct, frozen=True, gc=False, omit_defaults=True):
    """The open question. All but `seat` is for that seat alone."""

    seat: int
    rule: str
    prompt: Text
    options: list[OptionSnapshot]
    about: list[int] = []
    barred: dict[int, str] = {}
    window: bool = False


class LinkSnapshot(Struct, frozen=True, gc=False):
    """One effect on the chain."""

    seat: int
    card: int
    face: str
    text: Wording
    targets: list[int]
    negated: bool


class UndoSnapshot(Struct, frozen=True, gc=False):
    """One seat may take its last answer back; `quiet` if that answer has changed nothing yet."""

    seat: int
    quiet: bool


class StatusSnapshot(Struct, frozen=True, gc=False, omit_defaults=True):
    """The small parts of a snapshot, which each step records whole."""

    turn: int = 0
    turn_seat: int = 0
    phase: str = ""
    question: QuestionSnapshot | None = None
    chain: list[LinkSnapshot] = []
    undo: UndoSnapshot | None = None
    result: Result | None = None
    by_hand: str = ""


class Changes(Struct, frozen=True, gc=False, omit_defaults=True):
    """What one step did to the snapshot. A card of None has gone from everybody's sight."""

    moment: StatusSnapshot
    cards: dict[int, CardSnapshot | None] = {}
    zones: dict[str, ZoneSnapshot] = {}
    seats: list[SeatSnapshot] | None = None
    panels: Panel | None = None


class Snapshot(Struct, frozen=True, gc=False):
    """The whole table at one step, with cards by private id."""

    moment: StatusSnapshot = StatusSnapshot()
    cards: dict[int, CardSnapshot] = {}
    zones: dict[str, ZoneSnapshot] = {}  # by "zone/holder"
    seats: list[SeatSnapshot] = []
    panels: Panel = Panel({})

    def handle_of(self, id: int) -> tuple[str, int]:
        """Return a card's handle and who sees it lie there, or ("", 0) if nobody does."""
        card = self.cards.get(id)
        return ("", 0) if card is None else (card.handle, card.listed)

    def changes_to(self, later: "Snapshot") -> Changes:
        """Return how a later snapshot differs from this one."""
        cards: dict[int, CardSnapshot | None] = {}
        zones: dict[str, ZoneSnapshot] = {}
        if later.cards != self.cards:
            cards = {id: None for id in self.cards if id not in later.cards}
            cards |= {id: part for id, part in later.cards.items() if self.cards.get(id) != part}
        if later.zones != self.zones:
            zones = {key: part for key, part in later.zones.items() if self.zones.get(key) != part}
        return Changes(
            later.moment,
            cards,
            zones,
            None if later.seats == self.seats else later.seats,
            None if later.panels == self.panels else later.panels,
        )

    def after(self, changes: Changes) -> "Snapshot":
        """Return the snapshot that these changes lead to."""
        cards = self.cards.copy() if changes.cards else self.cards
        for id, part in changes.cards.items():
            if part is None:
                cards.pop(id, None)
            else:
                cards[id] = part
        return Snapshot(
            changes.moment,
            cards,
            self.zones | changes.zones,
            self.seats if changes.seats is None else changes.seats,
            self.panels if changes.panels is None else changes.panels,
        )
