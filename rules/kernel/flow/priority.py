"""Priority: seats get a go one after another, until all of them have passed."""

from collections.abc import Callable, Sequence
from typing import TypeVar

from msgspec import Struct

from rules.kernel.flow.questions import Flow

T = TypeVar("T")


class Priority(Struct):
    """Whose go it is. Keep one in the turn's state if each go is an action of its own."""

    goes: int = 0
    passes: int = 0

    def holder(self, seats: Sequence[int]) -> int:
        """Return the seat whose go it is."""
        return seats[self.goes % len(seats)]

    def hand_on(self, acted: bool) -> None:
        """End a go. After one in which the seat acted, everybody has to pass again."""
        self.goes += 1
        self.passes = 0 if acted else self.passes + 1


def offer_in_turn(
    seats: Sequence[int],
    offer: Callable[[int], Flow[T | None] | None],
    *,
    passed: int = 0,
    keeps: bool = False,
    then: Callable[[int, T], Flow[None]] | None = None,
) -> Flow[bool]:
    """Give the seats a go each, round and round until all pass in a row. Return whether any acted.

    `offer` is one seat's go, and returns whether it acted; in place of a flow, None is a pass. It may
    instead return what the seat chose to do, for `then` to carry out. The last `passed` seats count as
    having just passed. If a seat that acts `keeps` priority, it goes again until it passes, and priority
    goes round only once.
    """
    goes, count, any_acted = 0, len(seats), False
    while passed < count:
        seat = seats[goes % count]
        go = offer(seat)
        if go is None or not (chosen := (yield from go)):
            goes, passed = goes + 1, passed + 1
            continue
        if then is not None:
            yield from then(seat, chosen)
        if not keeps:
            goes, passed = goes + 1, 0
        any_acted = True
    return any_acted
