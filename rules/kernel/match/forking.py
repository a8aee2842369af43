"""Finding the position from which a recorded match can be played on."""

from collections.abc import Sequence

from rules.kernel.errors import RuleError
from rules.kernel.flow.inputs import Resumed, Undo
from rules.kernel.match.driver import Position, TableInput
from rules.kernel.match.record import Step


def position_at(steps: Sequence[Step], number: int) -> Position:
    """The checkpoint at or before a step, and the moves from there to it that were not undone."""
    moves: list[TableInput] = []
    while number >= 0:
        step = steps[number]
        if isinstance(step.input, Undo):
            number = min(step.input.to, number - 1)
            continue
        if step.checkpoint is not None:
            return Position(step.checkpoint, tuple(reversed(moves)))
        if step.input is not None and not isinstance(step.input, Resumed):
            moves.append(step.input)
        number -= 1
    raise RuleError("the record has no checkpoint before that step")
