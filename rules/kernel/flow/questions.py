"""Questions and their options: the only way in which rules hear from whoever plays."""

from collections.abc import Callable, Generator, Iterable, Sequence
from typing import TypeVar

from msgspec import Struct

from rules.kernel.table.state import Card
from rules.kernel.words import Text

T = TypeVar("T")


class Option(Struct, eq=False):
    """One legal answer. Its meaning is `verb`, `cards` and `value`, which no two options share.

    A page puts it on its first card. Unless given, its label is the words `option.<verb>`, with
    the blanks `card`, `cards` and `value`.
    """

    verb: str
    cards: tuple[Card, ...] = ()
    value: int | str | None = None
    label: Text | None = None

    @property
    def card(self) -> Card:
        """Its first card."""
        return self.cards[0]


PASS = Option("pass")


def pass_as(label: Text) -> Option:
    """The answer that does nothing, under another label such as "End the turn"."""
    return Option("pass", label=label)


class Question(Struct, eq=False):
    """What one seat is asked. See `Game.ask`."""

    seat: int
    rule: str
    prompt: Text
    options: Callable[[], list[Option]]
    barred: Callable[[], Iterable[tuple[Card, str]]] | None = None
    about: Sequence[Card] = ()
    window: bool = False
    urgent: bool = False
    confirm: bool = False
    topic: object = None
    public: bool = False
    auto_pass: bool = False


Flow = Generator[Question, Option | None, T]
"""A rule that may ask questions. Call it only with `yield from`."""


def _nothing() -> Generator[Question, Option | None, None]:
    yield from ()


DONE: Flow[None] = _nothing()
"""What a plain function returns in place of a flow, when it has done all there is and need ask nothing."""
DONE.close()


class ActionOver(Exception):
    """Raise it to drop the rest of the current action. The match goes on from the table as it stands."""


class MatchOver(Exception):
    """Unwinds the rules once there is a result."""
