"""The recent positions of a match, to which an undo can return."""

from bisect import bisect_left
from functools import reduce
from operator import attrgetter, or_
from typing import NamedTuple

from rules.kernel.errors import OutOfDate
from rules.kernel.inputs import Answer, Input, Resumed, Tool, Undo
from rules.kernel.run import Position
from rules.kernel.scene import UndoShot

MAX_UNDO_STEPS = 400
_MOVES_BETWEEN_CHECKPOINTS = 24


class _Footprint(NamedTuple):
    step: int
    turn: int
    input: Input | None
    surprised: int
    saw: int
    quiet: bool
    position: Position


def _is_own(input: Input | None) -> bool:
    return isinstance(input, Tool) or (isinstance(input, Answer) and not input.auto)


class Trail:
    """Steps that were undone drop out of it, and so do those from before the previous turn.

    Once it is `thrifty` it passes over most checkpoints, since the moves lead to the same positions.
    That holds only under the rules that they were made by.
    """

    def __init__(self, thrifty: bool) -> None:
        self.thrifty = thrifty
        self._prints: list[_Footprint] = []

    @property
    def position(self) -> Position:
        return self._prints[-1].position

    def add(
        self,
        step: int,
        turn: int,
        input: Input | None,
        checkpoint: bytes | None,
        surprised: int,
        saw: int,
        quiet: bool,
    ) -> None:
        prints = self._prints
        if isinstance(input, Undo):
            del prints[self._index(input.to) + 1 :]
            return
        if input is None or isinstance(input, Resumed):
            position = self.position if checkpoint is None else Position(checkpoint)
        elif checkpoint is not None and self._wants_a_checkpoint():
            position = Position(checkpoint)
        else:
            position = Position(self.position.checkpoint, (*self.position.moves, input))
        if isinstance(input, Resumed):
            prints.clear()
        prints.append(_Footprint(step, turn, input, surprised, saw, quiet, position))
        while len(prints) > MAX_UNDO_STEPS or (len(prints) > 1 and prints[1].turn < turn - 1):
            del prints[0]

    def _wants_a_checkpoint(self) -> bool:
        return not self.thrifty or len(self.position.moves) >= _MOVES_BETWEEN_CHECKPOINTS

    def _index(self, step: int) -> int:
        for index, each in enumerate(self._prints):
            if each.step == step:
                return index
        raise OutOfDate.because("cannot_go_back")

    def position_at(self, step: int) -> Position:
        return self._prints[self._index(step)].position

    def quiet_since(self, step: int) -> bool:
        return all(each.quiet for each in self._prints[self._index(step) + 1 :])

    def moves_since(self, step: int) -> int:
        """Those that players made themselves, and that changed the table."""
        return sum(_is_own(each.input) and not each.quiet for each in self._prints[self._index(step) + 1 :])

    def saw_since(self, step: int) -> int:
        return reduce(or_, (each.saw for each in self._prints[self._index(step) + 1 :]), 0)

    def targets(self, seat: int) -> dict[str, int]:
        prints = self._prints
        if not prints:
            return {}
        found, now = {}, prints[-1].turn
        for at in range(len(prints) - 1, 0, -1):
            made = prints[at].input
            if isinstance(made, Answer | Tool) and made.seat == seat and _is_own(made):
                found["move"] = prints[at - 1].step
                break
        for name, turn in (("turn", now), ("previous_turn", now - 1)):
            at = bisect_left(prints, turn, key=attrgetter("turn"))
            if prints[at].turn == turn and (at or prints[at].input is None):
                found[name] = prints[at].step
        return {name: step for name, step in found.items() if step != prints[-1].step}

    def steps(self) -> list[int]:
        return [each.step for each in self._prints]

    def free_undo(self) -> Undo | None:
        """Taking back the last move that a player made, if it showed them nothing new."""
        surprised = 0
        for index in range(len(self._prints) - 1, 0, -1):
            input = self._prints[index].input
            surprised |= self._prints[index].surprised
            if not isinstance(input, Answer | Tool):
                return None
            if _is_own(input):
                return None if surprised >> input.seat & 1 else Undo(input.seat, self._prints[index - 1].step)
        return None

    def shot(self) -> UndoShot | None:
        undo = self.free_undo()
        return None if undo is None else UndoShot(undo.seat, self.quiet_since(undo.to))
