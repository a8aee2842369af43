"""Everything on a table, as plain data. A checkpoint is this, encoded.

Checkpoints are stored, and the array-like records are stored by position: add a field only at
the end, with a default.
"""

from typing import Any, Generic

from msgspec import Struct
from typing_extensions import TypeVar

from rules.kernel.cards.faces import Face

NO_CARD = -1
NO_SEAT = -1
FORMAT = 2

M = TypeVar("M", default=Any)
T = TypeVar("T", default=Any)


class Card(Struct, eq=False, array_like=True, omit_defaults=True):
    """One physical card. Rules read these fields, and change them only through the table.

    `id` is private to the match. `seat` controls the card, and it belongs to `owner`'s deck
    `home`. `seen` is the audience of its face now, and `known` those who could still name it.
    `marks` are a rule's own notes, which no view shows; they go when the card leaves play.
    """

    id: int
    face: Face
    owner: int
    seat: int
    home: str
    zone: str
    seen: int = 0
    known: int = 0
    arrived: int = 0
    rested: bool = False
    host: int = NO_CARD
    slot: str = ""
    counters: dict[str, int] = {}
    marks: dict[str, int] = {}
    face_down: bool = False
    known_type: str = ""
    shown: int = 0
    looked: int = 0  # those of `shown` who look by hand, and not under a rule
    first_owner: int = NO_SEAT  # set if it changed owner while somebody did not know it


class Modifier(Struct, array_like=True):
    """A lasting change to a value of one card, or with `NO_CARD` of one seat."""

    card: int
    seat: int
    key: str
    amount: int
    until: str
    source: str = ""


class Event(Struct, frozen=True, array_like=True):
    """Something that happened, or is about to: to or by `seat`, to `card`, involving `other`."""

    name: str
    seat: int
    card: int = NO_CARD
    other: int = NO_CARD
    amount: int = 0


class Link(Struct, eq=False, array_like=True):
    """An effect that waits: ability `line` of a card, or with `NO_CARD` one of the extra rules.

    `face` is the card's key, for when the card is lost from sight before its effect resolves.
    """

    seat: int
    card: int
    line: int
    event: Event | None = None
    targets: list[list[int]] = []
    agreed: bool = False
    negated: bool = False
    face: str = ""
    chosen: dict[str, int] = {}  # what was settled beforehand other than cards, such as X


class Lasting(Struct, omit_defaults=True):
    """What effects have left behind, other than modifiers. Cards are given by their ids.

    `history` has the cards of this turn's events that some line asks about. The `event` of a `delayed`
    effect is the one that it waits for, from the turn `amount` on. `copies` has each copy's own face,
    `attached` each card's host, and `set_aside` the card that set each aside. Some change lasts while
    each of `sources` is in play. The last of `extra_turns` is taken first, and then the turn is `resume`'s.
    """

    history: dict[str, list[int]] = {}
    delayed: list[Link] = []
    tokens: list[int] = []
    copies: dict[int, str] = {}
    attached: dict[int, int] = {}
    set_aside: dict[int, int] = {}
    sources: list[int] = []
    extra_turns: list[int] = []
    skipped_turns: list[int] = []
    resume: int = NO_SEAT
    first_turns: dict[int, int] = {}  # the number of each seat's first turn in this game of the match
    starts_over: bool = False  # whether the next turn begins another game


class Result(Struct, frozen=True, omit_defaults=True):
    """How a match ended. No winners is a draw, unless the match was `stopped` for some reason.

    `rule` is None when the players declared the result themselves.
    """

    winners: tuple[int, ...]
    rule: str | None
    stopped: str | None = None


class NoState(Struct):
    """The `match_state` or `turn_state` of a game that declares none."""


class State(Struct, Generic[M, T]):
    """The whole table. `memo` and `turn_memo` hold numbers by name, for the match and for this turn."""

    seed: bytes
    zones: dict[str, list[list[Card]]]
    counters: dict[str, list[int]]
    turn: int = 0
    turn_seat: int = 0
    first_seat: int = 0
    phase: str = ""
    stage: str = ""
    order: list[int] = []
    out: list[int] = []
    modifiers: list[Modifier] = []
    pending: list[Link] = []
    chain: list[Link] = []
    memo: dict[str, int] = {}
    turn_memo: dict[str, int] = {}
    skipped: dict[str, int] = {}
    streams: dict[str, int] = {}
    result: Result | None = None
    by_hand: list[tuple[int, str]] = []  # cards whose text waits to be carried out, each with its rule
    moves_made: dict[str, int] = {}  # in this turn, by verb, of the moves that have a limit
    match_state: M = None  # type: ignore[assignment]
    turn_state: T = None  # type: ignore[assignment]
    format: int = 1
    lasting: Lasting | None = None
