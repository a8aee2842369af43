"""Priority: seats get a go one after another, until all of them have passed."""

from collections.abc import Callable, Sequence

from msgspec import Struct

from rules.kernel.flow.questions import Flow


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
    offer: Callable[[int], Flow[bool] | None],
    *,
    passed: int = 0,
    keeps: bool = False,
) -> Flow[bool]:
    """Give the seats a go each, round and round until all pass in a row. Return whether any acted.

    `offer` is one seat's go, and returns whether it acted; in place of a flow, None is a pass. The last
    `passed` seats count as having just passed. If a seat that acts `keeps` priority, it goes again until
    it passes, and priority goes round only once.
    """
    priority, any_acted = Priority(0, passed), False
    while priority.passes < len(seats):
        go = offer(priority.holder(seats))
        acted = go is not None and (yield from go)
        any_acted |= acted
        if not (acted and keeps):
            priority.hand_on(acted)
    return any_acted
