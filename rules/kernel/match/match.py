"""A match: it takes inputs, and gives each viewer's view, its record and samples."""

from collections import Counter
from collections.abc import Sequence
from functools import cached_property, lru_cache
from math import inf
from random import Random

from rules.kernel.errors import NotAllowed, OutOfDate, Refusal, RuleError
from rules.kernel.flow.game import Game
from rules.kernel.flow.inputs import Answer, Concede, Input, Resumed, Stop, Tool, Undo
from rules.kernel.flow.questions import Option, Question
from rules.kernel.flow.waiting import automatic_answer
from rules.kernel.layout import audience_of
from rules.kernel.match.capture import capture
from rules.kernel.match.config import MatchConfig, contents_of
from rules.kernel.match.describing import display_data_of, match_info_of
from rules.kernel.match.driver import Driver, Position, TableInput
from rules.kernel.match.record import Counts, Record, Step, record_of
from rules.kernel.match.recorder import Recorder, counts_since
from rules.kernel.match.sample import redeal
from rules.kernel.table.state import Result, State
from rules.kernel.table.table import MAX_WORK
from rules.kernel.table.trace import Trace
from rules.kernel.views.display_data import DisplayData
from rules.kernel.views.narration import Narrator
from rules.kernel.views.snapshots import Snapshot
from rules.kernel.views.view import FaceView, View
from rules.kernel.views.viewer import ReadLines, Viewer
from rules.kernel.words import Language

_shared_display_data = lru_cache(maxsize=32)(display_data_of)


@lru_cache(maxsize=32)
def _shared_faces(*cards_and_language: object) -> dict[str, FaceView]:
    return {}


class Match:
    """One game between players, from the deal to its result.

    Make one with `start` or `resume`. A method that raises `Refusal` has changed nothing.

    `steps` holds the record. A caller that stores the steps elsewhere may empty it.
    """

    def __init__(self, driver: Driver, step: int) -> None:
        self._run, self.terms, self.step = driver, driver.terms, step
        self.steps: list[Step] = []
        self._recorder = Recorder()
        self._viewers: dict[tuple[int | None, Language], Viewer] = {}
        # A seat's samples have all but the same log, so they share what is read of it, by viewer.
        self._samples_lines: dict[int, dict[tuple[int | None, Language], ReadLines]] = {}
        self._read_lines: dict[tuple[int | None, Language], ReadLines] | None = None

    @classmethod
    def start(
        cls,
        terms: MatchConfig,
        seed: bytes | State,
        *,
        record: bool = True,
        strict: bool = False,
        restorable: bool = True,
    ) -> "Match":
        """Deal from a 16-byte seed, or go on from a table that is already set.

        Without `record` there is no log, undo or replay. A `strict` match raises `RuleError` where
        a table would roll back. One that is neither recorded nor `restorable` cannot be sampled.
        """
        checkpoint = terms.encode(seed if isinstance(seed, State) else terms.empty_state(seed))
        driver = Driver(
            terms, Position(checkpoint), logging=record, strict=strict, restorable=record or restorable
        )
        match = cls(driver, 0)
        if record:
            match._record(None, checkpoint, counts=counts_since(driver.game, Counter(), Counter()))
        return match

    @classmethod
    def resume(cls, terms: MatchConfig, steps: Sequence[Step], *, strict: bool = False) -> "Match":
        """Go on from stored steps.

        If the rules have changed so that the table differs, `steps` starts with one that says so.
        If they no longer accept the last inputs, that step goes back to the last checkpoint.
        A match that has ended stays as it ended.
        """
        narrator = Narrator(_shared_display_data(terms.ruleset, terms.cards), terms.teams)
        recorder = Recorder.after(steps, narrator)
        snapshot, history = recorder.snapshot, recorder.history
        rewound = False
        try:
            driver = Driver(terms, history.position, logging=True, strict=strict)
        except (Refusal, RuleError):
            rewound = True
            driver = Driver(terms, Position(history.position.checkpoint), logging=True, strict=strict)
        match = cls(driver, steps[-1].number)
        match._recorder, match._narrator = recorder, narrator
        if snapshot.moment.result is not None:
            driver.game.state.result = snapshot.moment.result
            driver.stop()
        elif rewound or match._capture() != snapshot:
            driver.game.trace = Trace(logging=True)
            driver.game.note(None, "rewound" if rewound else "resumed")
            match.step += 1
            match._record(Resumed(rewound), driver.position.checkpoint if rewound else None)
        return match

    @classmethod
    def branch(
        cls, terms: MatchConfig, position: Position, rng: Random | None = None, *, strict: bool = False
    ) -> tuple["Match", bool]:
        """A new match from a position of another, and whether these terms accepted all of its moves.

        With `rng`, the cards that the asked seat does not know are dealt again, and all chance is new.
        Where nobody is asked, that is the seat whose turn it is.
        """
        match, whole = cls.start(terms, terms.decode(position.checkpoint), strict=strict), True
        for move in position.moves:
            try:
                match._feed(move, None)
            except Refusal:
                whole = False
                break
        if match.result is not None:
            raise OutOfDate.because("match_over")
        if rng is not None:
            seat = match.question.seat if match.question else match.game.state.turn_seat
            match._feed(redeal(match.game, seat, rng, set()), None)
        match.game.trace = Trace(logging=True)
        match.step += 1
        match._record(Resumed(False), None)  # which no undo goes back past
        return match, whole

    @property
    def game(self) -> Game:
        """The whole table, secrets and all. Players and bots get a `view` or a `sample`."""
        return self._run.game

    @property
    def question(self) -> Question | None:
        """The open question, or None after the end and at a free table."""
        return self._run.question

    @property
    def options(self) -> list[Option]:
        """The legal answers to the open question."""
        return self._run.options

    @property
    def result(self) -> Result | None:
        """How the match ended, or None while it goes on."""
        return self._run.game.state.result

    @property
    def position(self) -> Position:
        """The checkpoint and moves from which the match can be restored as it stands."""
        return self._run.position

    @cached_property
    def display_data(self) -> DisplayData:
        """The layout, faces and words with which the match is shown."""
        return _shared_display_data(self.terms.ruleset, self.terms.cards)

    @cached_property
    def _narrator(self) -> Narrator:
        return Narrator(self.display_data, self.terms.teams)

    def automatic_answer(self, holds: bool = False) -> Option | None:
        """The answer that a room gives for the asked seat, or None if the table waits for it."""
        driver = self._run
        if driver.question is None or driver.failed is not None:
            return None
        return automatic_answer(driver.game, driver.question, driver.options, holds)

    # Inputs

    def answer(self, option: Option, *, auto: bool = False) -> None:
        """Take one of `options`. An `auto` answer does not stand in the way of an undo."""
        driver = self._run
        if driver.question is None or option not in driver.options:
            raise Refusal.because("unknown_option_id")
        if not driver.restorable:
            driver.take(option)
            self.step += 1
            return
        cards = tuple([card.id for card in option.cards])
        self._feed(Answer(driver.question.seat, option.verb, cards, option.value, auto), option)

    def submit(self, input: Answer | Concede | Stop | Tool | Undo) -> None:
        """Carry out any input. Whether a tool or an undo needs others' consent is the caller's affair."""
        if input.seat not in self.game.seats and not (isinstance(input, Stop) and input.seat is None):
            raise Refusal.because("not_a_number", value=input.seat, low=0, high=len(self.game.seats) - 1)
        if isinstance(input, Undo):
            self._undo(input)
            return
        concessions = self.terms.ruleset.concessions
        if isinstance(input, Concede) and input.what not in concessions:
            raise Refusal.because("not_a_choice", value=input.what, choices=list(concessions), hint="")
        self._feed(input, None)

    def option(self, seat: int, id: str) -> Option:
        """The option that has this id in a seat's view."""
        question = self._recorder.snapshot.moment.question
        if self.result is not None:
            raise OutOfDate.because("match_over")
        if question is None or question.seat != seat:
            raise NotAllowed.because("not_your_question")
        for shown, option in zip(question.options, self.options, strict=True):
            if shown.id == id:
                return option
        raise Refusal.because("unknown_option_id")

    def card_id(self, seat: int, handle: str) -> int:
        """The private id of a card in a seat's view."""
        for id, shown in self._recorder.snapshot.cards.items():
            if shown.handle == handle and shown.listed & audience_of(seat):
                return id
        raise OutOfDate.because("card_gone")

    def free_undo(self, seat: int) -> Undo:
        """The undo that a seat may make with nobody's consent: of its last move, if that revealed nothing."""
        undo = self._recorder.history.free_undo()
        if self.result is not None or undo is None or undo.seat != seat:
            raise OutOfDate.because("nothing_to_undo")
        return undo

    def undo_steps(self) -> list[int]:
        """The earlier steps to which an `Undo` can return."""
        return self._recorder.history.steps()[:-1]

    def undo_targets(self, seat: int) -> dict[str, int]:
        """Where an undo with consent can go, of "move", "turn" and "previous_turn".

        These are just before the seat's last own move, and the first question of each turn.
        """
        return {} if self.result is not None else self._recorder.history.targets(seat)

    def who_saw_since(self, to: int) -> list[int]:
        """The seats that have seen a new card or a roll since that step."""
        saw = self._recorder.history.saw_since(to)
        return [seat for seat in self.game.seats if saw >> seat & 1]

    def _feed(self, move: TableInput, option: Option | None) -> None:
        driver, before = self._run, self._run.position
        if not driver.logging:
            driver.feed(move, option)
            self.step += 1
            return
        game = driver.game
        rules, draws = game.rule_counts, Counter(game.draw_counts)
        accepted = driver.feed(move, option)
        self.step += 1
        checkpoint = None if driver.position.moves else driver.position.checkpoint
        counts = counts_since(game, rules, draws)
        try:
            if accepted is move:
                game._limit_work(MAX_WORK // 2)  # for the values that the snapshot shows
                self._record(move, checkpoint, counts if counts.rules or counts.drawn else None)
            else:
                self._record(accepted, checkpoint)
        except Exception as error:  # in what the game shows: a badge, a panel, a barred card
            self._record(driver.roll_back(before, move, error), None)
        game._limit_work(inf)

    def _undo(self, undo: Undo) -> None:
        if self.result is not None:
            raise OutOfDate.because("match_over")
        history = self._recorder.history
        position, quiet = history.position_at(undo.to), history.quiet_since(undo.to)
        saw, moves = self.who_saw_since(undo.to), history.moves_since(undo.to)
        self._run = Driver(self.terms, position, logging=True, strict=self._run.strict)
        self.game.trace = Trace(logging=True)
        if not quiet:
            line = "undone" + "_far" * (moves > 1) + "_after_news" * bool(saw)
            turn = max(1, self.game.state.turn)
            self.game.note(None, line, seat=undo.seat, seats=saw, count=moves, turn=turn, back_to=undo.to)
        self.step += 1
        self._record(undo, None)

    def _record(self, input: Input | None, checkpoint: bytes | None, counts: Counts | None = None) -> None:
        self.steps.append(
            self._recorder.record(self._run, self._narrator, self.step, input, checkpoint, counts)
        )

    def _capture(self) -> Snapshot:
        last = self._recorder.snapshot
        return capture(self._run, self.step, last, set(), last.moment.undo)

    # Outputs

    def view(self, seat: int | None, language: Language = "en") -> View:
        """What a seat sees, or with None a spectator."""
        if (seat, language) not in self._viewers:
            faces = _shared_faces(self.terms.ruleset, self.terms.cards, language)
            lines = None if self._read_lines is None else self._read_lines.setdefault((seat, language), {})
            self._viewers[seat, language] = Viewer(
                self.display_data, match_info_of(self.terms), seat, language, False, faces, lines
            )
        recorder = self._recorder
        snapshot = recorder.snapshot if self._run.logging else self._capture()
        return self._viewers[seat, language].view(self.step, snapshot, recorder.log, recorder.events)

    def record(self) -> Record:
        """Return the replay of the match so far, with every secret in it."""
        terms = self.terms
        contents = contents_of(terms.ruleset, terms.cards)
        return record_of(self.display_data, match_info_of(terms), terms.setup, contents, self.steps)

    def sample(self, seat: int, rng: Random) -> "Match":
        """A strict, unrecorded match that the seat cannot tell from this one.

        The cards that it does not know are dealt again, and all chance to come is new. A choice
        that another seat has half made is taken back, since it may rest on those cards; if a
        table tool has come in between, the cards already chosen keep their faces instead.
        """
        real = self._run
        if not real.restorable:
            raise RuleError("this match keeps no checkpoints, so it cannot be sampled")
        checkpoint, moves = real.position
        asks_another = real.question is not None and real.question.seat != seat
        if real.half_made and asks_another:
            moves = moves[: -real.half_made]
        driver = Driver(self.terms, Position(checkpoint, moves), logging=False, strict=True)
        driver.feed(redeal(driver.game, seat, rng, real.held if asks_another else set()))
        sample = Match(driver, self.step)
        if real.logging:
            sample._recorder = self._recorder.for_sample(driver, self.step, seat)
            sample._read_lines = self._samples_lines.setdefault(seat, {})
        return sample
