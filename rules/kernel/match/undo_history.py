"""The recent positions of a match, to which an undo can return."""

from bisect import bisect_left
from functools import reduce
from operator import attrgetter, or_
from typing import NamedTuple

from rules.kernel.errors import OutOfDate
from rules.kernel.flow.inputs import Answer, Input, Resumed, Tool, Undo
from rules.kernel.match.driver import Position
from rules.kernel.views.snapshots import UndoSnapshot

MAX_UNDO_STEPS = 400
_MOVES_BETWEEN_CHECKPOINTS = 24


class _Entry(NamedTuple):
    step: int
    turn: int
    input: Input | None
    surprised: int
    saw: int
    quiet: bool
    position: Position


def _is_own(input: Input | None) -> bool:
    return isinstance(input, Tool) or (isinstance(input, Answer) and not input.auto)


class UndoHistory:
    """The steps to which an undo can return, each with its position.

    Steps that were undone drop out of it, and so do those from before the previous turn.

    With `sparse_checkpoints` it passes over most checkpoints, since the moves lead to the same positions.
    That holds only under the rules that they were made by.
    """

    def __init__(self, sparse_checkpoints: bool) -> None:
        self.sparse_checkpoints = sparse_checkpoints
        self._entries: list[_Entry] = []

    @property
    def position(self) -> Position:
        """The position after the last step."""
        return self._entries[-1].position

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
        """Note one step. An undo drops the steps that it takes back."""
        entries = self._entries
        if isinstance(input, Undo):
            del entries[self._index(input.to) + 1 :]
            return
        if input is None or isinstance(input, Resumed):
            position = self.position if checkpoint is None else Position(checkpoint)
        elif checkpoint is not None and self._wants_a_checkpoint():
            position = Position(checkpoint)
        else:
            position = Position(self.position.checkpoint, (*self.position.moves, input))
        if isinstance(input, Resumed):
            entries.clear()
        entries.append(_Entry(step, turn, input, surprised, saw, quiet, position))
        while len(entries) > MAX_UNDO_STEPS or (len(entries) > 1 and entries[1].turn < turn - 1):
            del entries[0]

    def _wants_a_checkpoint(self) -> bool:
        return not self.sparse_checkpoints or len(self.position.moves) >= _MOVES_BETWEEN_CHECKPOINTS

    def _index(self, step: int) -> int:
        for index, each in enumerate(self._entries):
            if each.step == step:
                return index
        raise OutOfDate.because("cannot_go_back")

    def position_at(self, step: int) -> Position:
        """Return the position after a step. Raises `OutOfDate` if it is no longer kept."""
        return self._entries[self._index(step)].position

    def quiet_since(self, step: int) -> bool:
        """Return whether the table has not changed since a step."""
        return all(each.quiet for each in self._entries[self._index(step) + 1 :])

    def moves_since(self, step: int) -> int:
        """Count the moves since a step that players made themselves, and that changed the table."""
        return sum(_is_own(each.input) and not each.quiet for each in self._entries[self._index(step) + 1 :])

    def saw_since(self, step: int) -> int:
        """Return the audience that has been shown a new card or a roll since a step."""
        return reduce(or_, (each.saw for each in self._entries[self._index(step) + 1 :]), 0)

    def targets(self, seat: int) -> dict[str, int]:
        """Return the step for each undo that a seat may ask for: "move", "turn", "previous_turn"."""
        entries = self._entries
        if not entries:
            return {}
        found, now = {}, entries[-1].turn
        for at in range(len(entries) - 1, 0, -1):
            made = entries[at].input
            if isinstance(made, Answer | Tool) and made.seat == seat and _is_own(made):
                found["move"] = entries[at - 1].step
                break
        for name, turn in (("turn", now), ("previous_turn", now - 1)):
            at = bisect_left(entries, turn, key=attrgetter("turn"))
            if entries[at].turn == turn and (at or entries[at].input is None):
                found[name] = entries[at].step
        return {name: step for name, step in found.items() if step != entries[-1].step}

    def steps(self) -> list[int]:
        """Return the number of each step that is kept."""
        return [each.step for each in self._entries]

    def free_undo(self) -> Undo | None:
        """Return the undo of the last move that a player made, if it showed them nothing new."""
        surprised = 0
        for index in range(len(self._entries) - 1, 0, -1):
            input = self._entries[index].input
            surprised |= self._entries[index].surprised
            if not isinstance(input, Answer | Tool):
                return None
            if _is_own(input):
                return (
                    None if surprised >> input.seat & 1 else Undo(input.seat, self._entries[index - 1].step)
                )
        return None

    def snapshot(self) -> UndoSnapshot | None:
        """Return who has a free undo, as a snapshot holds it."""
        undo = self.free_undo()
        return None if undo is None else UndoSnapshot(undo.seat, self.quiet_since(undo.to))
