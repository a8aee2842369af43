"""The rules of deck building that many games share."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field

from rules.kernel.cards.faces import Face
from rules.kernel.cards.house_rules import Setting
from rules.kernel.words import Text, say


@dataclass(frozen=True)
class Breach:
    """A rule of deck building that is broken. `fix` holds house rules that would mend it."""

    rule: str
    text: Text
    fix: dict[str, Setting] = field(default_factory=dict)


def check_size(
    rule: str, size: int, wanted: int, *, at_least: bool = False, line: str = "size", **blanks: object
) -> Iterator[Breach]:
    """Give a breach unless a deck, or a part of one, has exactly the cards `wanted`, or `at_least` them.

    Its sentence is `breach.<line>`, with the blanks `size` and `wanted`.
    """
    if size < wanted or (size > wanted and not at_least):
        yield Breach(rule, say(f"breach.{line}", size=size, wanted=wanted, **blanks))


def check_copies(
    rule: str, faces: Iterable[Face], limit: int | Callable[[Face], int], *, line: str = "copies"
) -> Iterator[Breach]:
    """Give a breach for each card with more copies than its `limit`. A limit of 0 is none.

    Its sentence is `breach.<line>`, with the blanks `name`, `count` and `limit`.
    """
    for face, count in Counter(faces).items():
        most = limit if isinstance(limit, int) else limit(face)
        if most and count > most:
            yield Breach(rule, say(f"breach.{line}", name=face.name, count=count, limit=most))
