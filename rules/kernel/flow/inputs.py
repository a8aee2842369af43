"""The journal's inputs. A match is its seed and these. Cards are named by private id."""

from msgspec import Struct

from rules.kernel.table.state import NO_CARD


class _Input(Struct, frozen=True, tag_field="input", tag=str.lower, omit_defaults=True):
    pass


class Answer(_Input, frozen=True):
    """An option, by its meaning. `auto` marks one that the room took for a player with no choice."""

    seat: int
    verb: str
    cards: tuple[int, ...] = ()
    value: int | str | None = None
    auto: bool = False


class Concede(_Input, frozen=True):
    """A seat gives up. `what` is one of the ruleset's `concessions`."""

    seat: int
    what: str = "match"


class Stop(_Input, frozen=True):
    """End the match with no winner and no draw. A `seat` of None is the host."""

    seat: int | None
    reason: str


class Undo(_Input, frozen=True):
    """Go back to the table as it stood at step `to`."""

    seat: int
    to: int


class Tool(_Input, frozen=True):
    """A change by hand. `rules.kernel.flow.tools` says which fields each `action` reads.

    In a game that is played by hand, a tool names all its `cards`, and no one `card`. One that
    takes cards unseen from `holder`'s zone `origin` brings them to `to_seat`'s `zone`.
    """

    seat: int
    action: str
    card: int = NO_CARD
    host: int = NO_CARD
    zone: str = ""
    holder: int | None = None
    name: str = ""
    amount: int = 1
    bottom: bool = False
    face_down: bool = False
    cards: tuple[int, ...] = ()
    origin: str = ""
    to_seat: int | None = None


class Failed(_Input, frozen=True):
    """An input under which a rule failed, and which so changed nothing. `effect` is the card and line."""

    tried: Answer | Concede | Tool
    effect: tuple[int, int] | None


class Redeal(_Input, frozen=True):
    """New faces for cards that a seat does not know, and a new seed: what makes a sample."""

    faces: dict[int, str]
    seed: bytes


class Resumed(_Input, frozen=True):
    """The rules changed while the match was stored. If `rewound`, it went back to its last checkpoint."""

    rewound: bool


Input = Answer | Concede | Stop | Undo | Tool | Failed | Redeal | Resumed
