"""One match as it is studied: where to stop, what each player could have done, and searching its log."""

from bisect import bisect_left, bisect_right
from collections.abc import Callable, Sequence
from datetime import datetime
from functools import cached_property
from typing import Literal

from msgspec import Struct

from app.replays.race import Race, races_of
from app.words import NotFound, problem
from rules.kernel.cards.faces import plain
from rules.kernel.flow.inputs import Answer, Concede, Failed, Stop, Tool, Undo
from rules.kernel.match.record import Playback, Record, Step
from rules.kernel.views.view import LineView, View
from rules.kernel.views.viewer import Viewer
from rules.kernel.words import Language

Viewpoint = Literal["all", "spectator"] | int
Stride = Literal["step", "phase", "turn"]


class Decision(Struct, frozen=True):
    """What came of the question at one step.

    `taken` is the place of the option taken. Otherwise `instead` says what `seat` did: `undo`,
    `tool`, `concede`, `stop` or `failed`. `undone_at` is the step that took it back.
    """

    seat: int | None
    seconds: float
    taken: int | None = None
    auto: bool = False
    instead: str = ""
    undone_at: int | None = None


def undone_steps(steps: Sequence[Step]) -> dict[int, int]:
    """Each step that was taken back, with the step of the undo."""
    standing: list[int] = []
    undone = {}
    for step in steps:
        if isinstance(step.input, Undo):
            while standing and standing[-1] > step.input.to:
                undone[standing.pop()] = step.number
        else:
            standing.append(step.number)
    return undone


def _seat(eyes: Viewpoint) -> int | None:
    return eyes if isinstance(eyes, int) else None


class Replay:
    """A recorded match, to be shown step by step from any viewpoint.

    All that it gives for one seat's eyes follows from what that seat saw live.
    """

    def __init__(self, record: Record, times: Sequence[datetime]) -> None:
        self.record, self.times, self.playback = record, times, Playback(record)
        self.last, self.ended = self.playback.last, record.result is not None
        self.undone = undone_steps(record.steps)
        self.turns = self._starts(lambda step: step.changes.moment.turn)
        self._phases = self._starts(lambda step: (step.changes.moment.turn, step.changes.moment.phase))
        self._stops: dict[Viewpoint, list[int]] = {}
        self._logs: dict[tuple[Viewpoint, Language], list[tuple[LineView, str]]] = {}

    def _starts(self, part: Callable[[Step], object]) -> list[int]:
        parts = [part(step) for step in self.record.steps]
        return [number for number, each in enumerate(parts) if number == 0 or each != parts[number - 1]]

    @cached_property
    def races(self) -> list[Race]:
        """The numbers that the chart shows."""
        return races_of(self.record)

    @cached_property
    def corrections(self) -> list[tuple[int, str]]:
        """The steps that everyone saw to be an `undo`, a `tool`, or a rule that `failed`."""
        kinds = (Undo, Tool, Failed) if self.record.display_data.enforced else (Undo, Failed)
        mending = (step for step in self.record.steps if isinstance(step.input, kinds))
        return [(step.number, type(step.input).__name__.lower()) for step in mending if step.lines]

    def check(self, step: int, eyes: Viewpoint = "all") -> None:
        """Raise `NotFound` unless the match has this step and this seat."""
        if not 0 <= step <= self.last:
            raise NotFound(problem("no_such_step", step=step, last=self.last))
        if isinstance(eyes, int) and not 0 <= eyes < len(self.record.info.seats):
            raise NotFound(problem("no_such_seat"))

    def view(self, step: int, eyes: Viewpoint, language: Language) -> View:
        """Return the view at a step, from one viewpoint."""
        self.check(step, eyes)
        return self.playback.view(step, _seat(eyes), language, eyes == "all")

    def _strides(self, stride: Stride, eyes: Viewpoint) -> list[int]:
        """Most steps are passes that change nothing. Those worth a stop have a line or a real choice."""
        if stride != "step":
            return self.turns if stride == "turn" else self._phases
        if eyes not in self._stops:
            self._stops[eyes] = [
                step.number
                for step in self.record.steps
                if step.lines
                or ((q := step.changes.moment.question) and eyes in ("all", q.seat) and len(q.options) > 1)
            ]
        return self._stops[eyes]

    def before(self, step: int, stride: Stride, eyes: Viewpoint) -> int:
        """Return the nearest earlier step, phase or turn to stop at."""
        stops = self._strides(stride, eyes)
        at = bisect_left(stops, step)
        return stops[at - 1] if at else 0

    def after(self, step: int, stride: Stride, eyes: Viewpoint) -> int:
        """Return the nearest later step, phase or turn to stop at."""
        stops = self._strides(stride, eyes)
        at = bisect_right(stops, step)
        return stops[at] if at < len(stops) else self.last

    def decision(self, step: int, eyes: Viewpoint) -> Decision | None:
        """Return what came of the question at a step, or None if this viewpoint may not know."""
        question = self.record.steps[step].changes.moment.question
        if question is None or step == self.last or eyes not in ("all", question.seat):
            return None
        following = self.record.steps[step + 1]
        made, undone_at = following.input, self.undone.get(step + 1)
        seconds = max(0.0, (self.times[step + 1] - self.times[step]).total_seconds())
        if isinstance(made, Answer):
            meanings = [(each.verb, tuple(each.cards), each.value) for each in question.options]
            meant = (made.verb, made.cards, made.value)
            taken = meanings.index(meant) if meant in meanings else None
            return Decision(made.seat, seconds, taken, made.auto, undone_at=undone_at)
        if not isinstance(made, Undo | Tool | Concede | Stop | Failed):
            return None
        seat = made.tried.seat if isinstance(made, Failed) else made.seat
        if not following.lines and eyes not in ("all", seat):
            return None
        return Decision(seat, seconds, instead=type(made).__name__.lower(), undone_at=undone_at)

    def search(self, wanted: str, eyes: Viewpoint, language: Language) -> list[LineView]:
        """The lines under a rule, or with these words in them as those eyes read them."""
        if (eyes, language) not in self._logs:
            viewer = Viewer(self.record.display_data, self.record.info, _seat(eyes), language, eyes == "all")
            lines = map(viewer.line, self.playback.log)
            self._logs[eyes, language] = [(line, plain(line.text)) for line in lines]
        wanted = plain(wanted)
        return [
            line
            for line, text in self._logs[eyes, language]
            if wanted in text or wanted == (line.rule or "").casefold()
        ]
