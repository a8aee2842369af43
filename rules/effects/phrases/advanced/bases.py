"""What a phrase can ask of the runtime, by having one of these as a second base class."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any, NamedTuple, TypeVar

from msgspec.structs import replace

from rules.effects.runtime.context import Context
from rules.effects.syntax.phrase import Phrase
from rules.kernel.flow.questions import Flow
from rules.kernel.table.state import Event
from rules.kernel.words import Wording

P = TypeVar("P", bound=Phrase)


class Tracked:
    """A phrase that works only in a game with a `TrackingIndex`. A set that has one is played with that."""

    __slots__ = ()


class Carried(NamedTuple):
    """Lines that work while a card or a player has `id`. `label` stands before their text."""

    id: str
    lines: Sequence[Any]
    label: Wording | None = None


class Carrier(Tracked):
    """A phrase that holds lines of its own, which work at another time or on another card."""

    __slots__ = ()

    def carried(self, japanese: Mapping[str, str]) -> Carried:
        """Return the lines. `japanese` has the set's names."""
        raise NotImplementedError


class Remembers(Tracked):
    """A phrase that asks what has happened this turn."""

    __slots__ = ()

    def event_name(self) -> str:
        """Return the name of the events that it counts."""
        raise NotImplementedError

    def counts(self, ctx: Context, event: Event) -> bool:
        """Return whether an event that is just happening is one to count. `ctx` has no source."""
        raise NotImplementedError

    def span(self, ctx: Context) -> str:
        """Return the name of the present part of the turn, if it counts for less than a whole one."""
        return ""


class Decides:
    """A phrase whose choice bears on the rest of the effect, so that a bot must try each answer."""

    __slots__ = ()

    def suppose(self, ctx: Context, answer: Any) -> None:
        """Have `ctx` go on as if this card, seat, number or word had been chosen."""


class Announced(Decides):
    """A phrase with a choice that is made as the effect is announced, before anyone answers it."""

    __slots__ = ()

    def is_announced(self) -> bool:
        """Return False if this one's choice can wait until it resolves."""
        return True

    def announce(self, ctx: Context) -> Flow[bool]:
        """Ask, and have `ctx` remember the answer. Return False if there is nothing to choose."""
        raise NotImplementedError

    def left_out(self, ctx: Context) -> set[int]:
        """Return the `id()` of each phrase that will not be carried out, given the answer."""
        return set()

    def declare(self, ctx: Context) -> None:
        """Tell everyone the answer."""


class NamesACard:
    """A phrase whose field `name` must be that of a card of the set."""

    __slots__ = ()


def rewritten(phrase: P, change: Callable[[Phrase], Phrase | None]) -> P:
    """Return a copy of a tree. Where `change` gives a phrase for a part, that takes the part's place."""

    def part(value: object) -> object:
        if isinstance(value, tuple):
            return tuple(map(part, value))
        if not isinstance(value, Phrase):
            return value
        if (changed := change(value)) is not None:
            return changed
        return rewritten(value, change) if any(value.parts()) else value

    return replace(phrase, **{name: part(getattr(phrase, name)) for name in phrase.__struct_fields__})
