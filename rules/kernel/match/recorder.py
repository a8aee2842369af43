"""Turns each input of a match into a step of its record, and keeps what views and undos need."""

from collections import Counter
from collections.abc import Sequence

import msgspec
from msgspec.structs import replace

from rules.kernel.flow.game import Game
from rules.kernel.flow.inputs import Answer, Input
from rules.kernel.layout import audience_of
from rules.kernel.match.capture import capture
from rules.kernel.match.driver import Driver
from rules.kernel.match.record import Counts, Step, narrated, recent_events
from rules.kernel.match.undo_history import UndoHistory
from rules.kernel.table.events import events_seen_by
from rules.kernel.table.log import Line
from rules.kernel.views.narration import NarratedLine, Narrator
from rules.kernel.views.snapshots import Snapshot
from rules.kernel.views.viewer import EVENT_STEPS, LOG_LINES, StepEvents


def counts_since(game: Game, rules: Counter[str | None], draws: Counter[tuple[int, str]]) -> Counts:
    """Return what a game has counted since its totals were `rules` and `draws`."""
    used = {rule: count for rule, count in (game.rule_counts - rules).items() if rule}
    drawn = () if draws == game.draw_counts else (Counter(game.draw_counts) - draws).elements()
    return Counts(used, sorted(drawn))


class Recorder:
    """The latest `snapshot` of a match, the end of its `log`, its recent `events` and its undo `history`."""

    def __init__(self) -> None:
        self.snapshot = Snapshot()
        self.log: list[NarratedLine] = []
        self.events: list[StepEvents] = []
        self.history = UndoHistory(sparse_checkpoints=True)
        self._game_notes: object = None
        self._redacted: dict[int, tuple[list[NarratedLine], list[StepEvents]]] = {}  # by seat, for this step

    @classmethod
    def after(cls, steps: Sequence[Step], narrator: Narrator) -> "Recorder":
        """Return the recorder as it stood after these stored steps."""
        recorder = cls()
        history = recorder.history
        history.sparse_checkpoints = False  # the steps may have been made under other rules
        for step in steps:
            before, recorder.snapshot = recorder.snapshot, recorder.snapshot.after(step.changes)
            recorder.log += narrated(narrator, step, before, recorder.snapshot)
            turn, saw = step.changes.moment.turn, step.surprised & ~step.unshown
            history.add(step.number, turn, step.input, step.checkpoint, step.surprised, saw, step.quiet)
        history.sparse_checkpoints = True
        del recorder.log[:-LOG_LINES]
        recorder.events = recent_events(steps, len(steps) - 1)
        return recorder

    def record(
        self,
        driver: Driver,
        narrator: Narrator,
        number: int,
        input: Input | None,
        checkpoint: bytes | None,
        counts: Counts | None,
    ) -> Step:
        """Return the step for what the driver's game has just done. If this raises, nothing has changed."""
        trace, state, before = driver.game.trace, driver.game.state, self.snapshot
        quiet = trace.changes == 0
        # What rules note down for themselves counts as no change, but a card's values may rest on it.
        own = msgspec.msgpack.encode((state.memo, state.turn_memo, state.match_state, state.turn_state))
        notes = own, len(state.modifiers), len(state.chain)
        same_cards = quiet and isinstance(input, Answer) and notes == self._game_notes
        snapshot = capture(driver, number, before, trace.lost, None, same_cards)
        rules = driver.terms.ruleset.rules
        events = trace.events.finish(before.handle_of, snapshot.handle_of, rules) if trace.events else []
        self.history.add(number, state.turn, input, checkpoint, trace.surprised, trace.saw, quiet)
        if state.result is None:
            snapshot = replace(snapshot, moment=replace(snapshot.moment, undo=self.history.snapshot()))
        lines = [Line(number, rule, text) for rule, text in trace.lines or ()]
        self.snapshot, self._game_notes, self._redacted = snapshot, notes, {}
        self.events = [*self.events[1 - EVENT_STEPS :], (number, events)]
        step = Step(
            number,
            input,
            before.changes_to(snapshot),
            lines,
            checkpoint,
            trace.surprised,
            quiet,
            played=[event.card.face for event in events if event.kind == "played" and event.card],
            unshown=trace.surprised & ~trace.saw,
            counts=counts,
            events=events,
        )
        self.log += narrated(narrator, step, before, snapshot)
        del self.log[:-LOG_LINES]
        return step

    def for_sample(self, sample: Driver, number: int, seat: int) -> "Recorder":
        """Return a recorder for a seat's sample, which holds only what that seat knows."""
        viewer, copy = audience_of(seat), Recorder()
        if seat not in self._redacted:
            self._redacted[seat] = (
                [line.as_seen_by(viewer) for line in self.log],
                [(step, events_seen_by(events, viewer)) for step, events in self.events],
            )
        copy.log, copy.events = self._redacted[seat]
        in_sight = {id: card for id, card in self.snapshot.cards.items() if card.listed & viewer}
        copy.snapshot = capture(sample, number, Snapshot(cards=in_sight), set(), self.snapshot.moment.undo)
        return copy
