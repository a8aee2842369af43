"""The log: what happened, under which rule, and who may know which card it was."""

from collections.abc import Iterator
from typing import Any

from msgspec import Struct

from rules.kernel.table.state import Card
from rules.kernel.words import Named, Panel, Text


class Line(Struct, frozen=True, gc=False, array_like=True):
    """One line of the log. Everyone reads every line; only the names of cards in it are kept from some."""

    step: int
    rule: str | None
    text: Text


def name_cards(arg: Any, also: int = 0) -> Any:
    """Replace each card in a sentence or a panel by its name, for those who see it now and `also`."""
    if isinstance(arg, Card):
        return Named(arg.id, arg.face.key, arg.seen | also)
    if isinstance(arg, Text):
        return (
            Text(arg.key, {name: name_cards(each, also) for name, each in arg.args.items()})
            if arg.args
            else arg
        )
    if isinstance(arg, dict):
        return Panel({name: name_cards(each, also) for name, each in arg.items()})
    if isinstance(arg, (list, tuple)):
        return [name_cards(each, also) for each in arg]
    return arg


def named_in(arg: object) -> Iterator[Named]:
    """Give the cards that a sentence names."""
    if isinstance(arg, Named):
        yield arg
    elif isinstance(arg, (Text, list)):
        for each in arg.args.values() if isinstance(arg, Text) else arg:
            if isinstance(each, (Named, Text, list)):
                yield from named_in(each)


def redacted(arg: object, viewer: int) -> Any:
    """Return a recorded sentence with no trace of the cards that this viewer did not see."""
    if isinstance(arg, Named):
        return arg if arg.audience & viewer else Named(-1, "", 0)
    if isinstance(arg, Text):
        return Text(arg.key, {name: redacted(each, viewer) for name, each in arg.args.items()})
    if isinstance(arg, list):
        return [redacted(each, viewer) for each in arg]
    return arg
