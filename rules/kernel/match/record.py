"""The record of a match, and showing it without running any rule."""

from bisect import bisect_right
from collections.abc import Sequence

import msgspec
from msgspec import Struct, field

from rules.kernel.cards.table_setup import SetContents, TableSetup
from rules.kernel.flow.inputs import Answer, Input, Resumed, Tool
from rules.kernel.table.config import Setup
from rules.kernel.table.events import TableEvent
from rules.kernel.table.log import Line
from rules.kernel.table.state import Result
from rules.kernel.views.display_data import DisplayData, MatchInfo
from rules.kernel.views.narration import NarratedLine, Narrator
from rules.kernel.views.snapshots import Changes, Snapshot
from rules.kernel.views.view import View
from rules.kernel.views.viewer import EVENT_STEPS, ReadLines, StepEvents, Viewer
from rules.kernel.words import Language

FORMAT = 1
_KEYFRAME_EVERY = 32


class Counts(Struct, frozen=True, omit_defaults=True):
    """For statistics: how often each rule took effect in a step, and each drawn card's owner and key."""

    rules: dict[str, int] = {}
    drawn: list[tuple[int, str]] = []


class Step(Struct, frozen=True, omit_defaults=True):
    """One input and what it did. Step 0 is the deal, and has no input.

    `checkpoint` is the one taken while the input was carried out. `surprised` are the viewers
    who could not foresee some card or roll that came up, and `unshown` those of them who still have
    not seen it. `quiet` says that the table did not change at all. `played` are the keys of the cards
    that were played. Steps that release 0.1.0 recorded have no `counts` and no `events`.
    """

    number: int
    input: Input | None
    changes: Changes
    lines: list[Line] = []
    checkpoint: bytes | None = None
    surprised: int = 0
    quiet: bool = False
    played: list[str] = []
    unshown: int = 0
    counts: Counts | None = None
    events: list[TableEvent] = []


def recent_events(steps: Sequence[Step], number: int) -> list[StepEvents]:
    """Return the events that a view of one step holds, by step."""
    return [(step.number, step.events) for step in steps[max(0, number + 1 - EVENT_STEPS) : number + 1]]


def narrated(narrator: Narrator, step: Step, before: Snapshot, after: Snapshot) -> list[NarratedLine]:
    """Return the lines of the step between two snapshots, with what a recap needs to know of them."""
    made = step.input
    is_own = isinstance(made, Tool) or (isinstance(made, Answer) and not made.auto)
    seat = made.seat if isinstance(made, Answer | Tool) and is_own else None
    return narrator.narrate(step.number, step.lines, step.events, before, after, seat)


class Record(Struct, frozen=True):
    """A replay file: complete in itself, and holding every secret of the match."""

    format: int
    game: str
    result: Result | None
    info: MatchInfo = field(name="billing")
    setup: Setup
    cards: list[dict[str, str]]
    display_data: DisplayData = field(name="props")
    steps: list[Step]
    table_setup: TableSetup | None = None

    @property
    def contents(self) -> SetContents:
        """The version of the set that the match was dealt."""
        return SetContents(self.cards, self.table_setup)


def record_of(
    display_data: DisplayData, info: MatchInfo, setup: Setup, contents: SetContents, steps: Sequence[Step]
) -> Record:
    """Return the replay of these steps.

    Only the first checkpoint of each turn is kept; the inputs lead from there to any step.
    """
    kept, turn = [], None
    for step in steps:
        breaks_off = isinstance(step.input, Resumed)  # no input leads past a change of the rules
        if step.checkpoint is not None and (step.changes.moment.turn != turn or breaks_off):
            turn = step.changes.moment.turn
            kept.append(step)
        else:
            kept.append(msgspec.structs.replace(step, checkpoint=None))
    game, result, rows = display_data.game, steps[-1].changes.moment.result, list(map(dict, contents.rows))
    return Record(FORMAT, game, result, info, setup, rows, display_data, kept, contents.table_setup)


class Playback:
    """Any step of a record, as any seat saw it."""

    def __init__(self, record: Record) -> None:
        self.record = record
        self.last = len(record.steps) - 1
        self.log: list[NarratedLine] = []
        self._keyframes = []
        self._read_lines: dict[tuple[int | None, Language, bool], ReadLines] = {}
        snapshot = Snapshot()
        narrator = Narrator(record.display_data, [seat.team for seat in record.info.seats])
        for step in record.steps:
            before, snapshot = snapshot, snapshot.after(step.changes)
            self.log += narrated(narrator, step, before, snapshot)
            if step.number % _KEYFRAME_EVERY == 0:
                self._keyframes.append(snapshot)

    def snapshot(self, step: int) -> Snapshot:
        """Return the table as it stood after a step.

        Raises `IndexError` for a step that the match does not have.
        """
        if not 0 <= step <= self.last:
            raise IndexError(step)
        snapshot = self._keyframes[step // _KEYFRAME_EVERY]
        for later in self.record.steps[step - step % _KEYFRAME_EVERY + 1 : step + 1]:
            snapshot = snapshot.after(later.changes)
        return snapshot

    def view(self, step: int, seat: int | None, language: Language = "en", all_open: bool = False) -> View:
        """Return a step as a seat saw it, or with `all_open` with every hand open."""
        log = self.log[: bisect_right(self.log, step, key=lambda line: line.step)]
        lines = self._read_lines.setdefault((seat, language, all_open), {})
        viewer = Viewer(self.record.display_data, self.record.info, seat, language, all_open, lines=lines)
        return viewer.view(step, self.snapshot(step), log, recent_events(self.record.steps, step))
