"""What one viewer is given. Templates and the API receive these and nothing else."""

from __future__ import annotations

from typing import Any

from msgspec import UNSET, Struct, UnsetType

from rules.kernel.cards.house_rules import Setting
from rules.kernel.table.events import EventKind, Place
from rules.kernel.table.state import Result


class AbilityView(Struct, frozen=True, gc=False):
    """One line of a card's effects, and the column that it is in."""

    column: str
    text: str


class FaceView(Struct, frozen=True, gc=False):
    """A card as printed. `words` holds the columns that are not numbers, and `text` is played by hand."""

    key: str
    name: str
    type: str
    numbers: dict[str, int]
    words: dict[str, tuple[str, ...]]
    abilities: list[AbilityView]
    text: str
    picture: str
    emoji: str = ""


class BonusView(Struct, frozen=True, gc=False):
    """One reason why a card's number is not as printed."""

    column: str
    amount: int
    source: str | None


class BadgeView(Struct, frozen=True, gc=False):
    """A short label that the game puts on a card."""

    id: str
    text: str


class CardView(Struct, frozen=True, gc=False):
    """One card on the table. `name` and `face` are None for a card whose face the viewer does not see."""

    id: str
    name: str | None
    type: str | None
    rested: bool
    face_down: bool
    values: dict[str, int]
    counters: dict[str, int]
    attached: list[CardView]
    slot: str
    owner: int
    face: FaceView | None
    bonuses: list[BonusView]
    badges: list[BadgeView]


class ZoneView(Struct, frozen=True, gc=False):
    """One pile, with the cards of it that the viewer sees.

    The last card is the top one. `count` leaves out attached cards.

    A team's zone has `team` in place of `seat`, and that is None where the whole table shares it.
    """

    id: str
    count: int
    cards: list[CardView]
    seat: int | UnsetType = UNSET
    team: int | UnsetType | None = UNSET


class SeatView(Struct, frozen=True, gc=False):
    """One seat and its public numbers."""

    name: str
    team: int
    counters: dict[str, int]
    scores: dict[str, int]
    deck: str
    out: bool


class OptionView(Struct, frozen=True, gc=False):
    """One legal answer. `cards` are the ids of the cards that it is about."""

    id: str
    label: str
    cards: list[str]
    verb: str


class QuestionView(Struct, frozen=True, gc=False):
    """The open question.

    Others see only `seat`. `barred` gives the rule that keeps each card from being an option.
    """

    seat: int
    prompt: str | UnsetType = UNSET
    rule: str | UnsetType = UNSET
    options: list[OptionView] | UnsetType = UNSET
    about: list[str] | UnsetType = UNSET
    barred: dict[str, str] | UnsetType = UNSET
    window: bool | UnsetType = UNSET


class LinkView(Struct, frozen=True, gc=False):
    """One effect that waits on the chain."""

    seat: int
    card: str | None
    name: str | None
    text: str
    targets: list[str]
    negated: bool


class ScoreChangeView(Struct, frozen=True, gc=False):
    """A change to a score or a counter of one seat, or of the seats that share it."""

    seats: tuple[int, ...]
    id: str
    name: str
    by: int
    total: int


class NarrationView(Struct, frozen=True, gc=False, omit_defaults=True):
    """What a recap needs to know of a line. Its `weight` is from 0 to 100.

    `text` is the line made to stand alone, with whose its cards are and the card that caused it, if that
    differs. `cause` is an earlier line that explains it, and `rule_text` is its rule, for a score or a result
    that nothing else explains. `answered` marks the first since an answer of the viewer's.
    """

    weight: int = 0
    text: str = ""
    cause: str = ""
    changes: tuple[ScoreChangeView, ...] = ()
    answered: bool = False
    rule_text: str = ""


class LineView(Struct, frozen=True, gc=False):
    """One line of the log."""

    step: int
    rule: str | None
    text: str
    kind: str
    undoes: int | None = None  # the step to which an undo went back
    narration: NarrationView = NarrationView()


class EventCardView(Struct, frozen=True, gc=False):
    """A card in an event: its `id` after that step, the id that it `was` before it, its name and face.

    Each is None where the viewer could not tell.
    """

    id: str | None
    was: str | None
    name: str | None
    key: str | None = None


class EventView(Struct, frozen=True, gc=False, omit_defaults=True):
    """One change to the table. Its cause is `rule`, and the effect of the card `source` if that is public."""

    step: int
    kind: EventKind
    rule: str | None
    source: EventCardView | None = None
    card: EventCardView | None = None
    target: EventCardView | None = None
    seat: int | None = None
    target_seat: int | None = None
    origin: Place | None = None
    place: Place | None = None
    key: str = ""
    amount: int = 0
    rolls: tuple[int, ...] = ()
    line: int | None = None


class View(Struct, frozen=True, gc=False):
    """All that one viewer may know of a match at one step.

    `seat` is None for a spectator. `undo` is "back" or "undo" while an answer can be taken back.
    """

    game: str
    step: int
    seat: int | None
    turn: int
    turn_seat: int
    phase: str
    seats: list[SeatView]
    zones: list[ZoneView]
    question: QuestionView | None
    log: list[LineView]
    result: Result | None
    chain: list[LinkView]
    panels: dict[str, Any]
    undo: str | None
    options: dict[str, Setting]
    extra_rules: list[str]
    notes: str
    concessions: tuple[str, ...]
    by_hand: str | None = None  # a card's text, while its player carries it out with the table tools
    events: list[EventView] = []  # of the last steps, in order
