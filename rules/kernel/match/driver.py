"""Drives a game's generators from one question to the next."""

from math import inf
from typing import NamedTuple

from rules.kernel.errors import NotAllowed, OutOfDate, Refusal, RuleError
from rules.kernel.flow.game import Game
from rules.kernel.flow.inputs import Answer, Concede, Failed, Redeal, Stop, Tool
from rules.kernel.flow.questions import ActionOver, Flow, MatchOver, Option, Question
from rules.kernel.flow.tools import use_tool
from rules.kernel.layout import EVERYONE
from rules.kernel.match.config import MatchConfig
from rules.kernel.table.table import MAX_WORK
from rules.kernel.table.trace import Trace
from rules.kernel.words import say

MAX_SILENT_ACTIONS = 2_000
_TRIES = range(MAX_SILENT_ACTIONS)
_TOOLS_BETWEEN_CHECKPOINTS = 16
_WORK_OF_A_STEP = 500
_MAX_WORK_AGAIN = 10 * MAX_WORK  # a move that was accepted may cost more when a game's caches are empty

TableInput = Answer | Concede | Stop | Tool | Failed | Redeal


class Position(NamedTuple):
    """A point in a match, from which it can be restored.

    A generator cannot be saved, so a moment of a match is a checkpoint and the moves since.
    """

    checkpoint: bytes
    moves: tuple[TableInput, ...] = ()


def _failure(error: Exception) -> RuleError:
    return RuleError(f"{type(error).__name__}: {error}")


class Driver:
    """A game in motion.

    A checkpoint is taken the first time that an action ends after a move. A run that is not
    `restorable` takes none, and so cannot be sampled or rolled back. In a `strict` run a rule
    that fails raises `RuleError`.

    A game that is not enforced asks nothing: its action ends, and it waits for a tool.
    """

    game: Game
    question: Question | None
    options: list[Option]
    failed: Failed | None

    def __init__(
        self, terms: MatchConfig, position: Position, *, logging: bool, strict: bool, restorable: bool = True
    ) -> None:
        self.terms, self.logging = terms, logging
        self.strict, self.restorable = strict or not restorable, restorable
        self._load(position)

    def _load(self, position: Position) -> None:
        self.game = self.terms.ruleset.game(self.terms, self.terms.decode(position.checkpoint))
        self.game.trace = Trace(self.logging)
        self.position = Position(position.checkpoint)
        self.question, self.options, self.failed = None, [], None
        self.half_made = 0  # the last answers, of the seat still asked, that have changed nothing yet
        self.held: set[int] = set()  # cards named by such answers, when a tool has come after them
        self._flow: Flow[None] | None = None
        self._fresh = False  # whether the open action has done nothing but ask
        self._checkpoint_due = False
        self._work_left: float = MAX_WORK
        try:
            self.game._limit_work(_MAX_WORK_AGAIN)
            self._advance(None)
            for move in position.moves:
                self.game._limit_work(_MAX_WORK_AGAIN)
                self._carry_out(move)
        except (Refusal, RuleError):
            raise
        except Exception as error:
            raise _failure(error) from error
        self.game._limit_work(inf)

    def feed(self, move: TableInput, option: Option | None = None) -> TableInput:
        """Carry out a move and return it as the journal keeps it. `option` saves looking an answer up."""
        before, game = self.position, self.game
        game.trace = Trace(self.logging)
        game._limit_work(self._work_allowed(move))
        try:
            self._carry_out(move, option)
        except Refusal:
            self.position = before
            raise
        except Exception as error:
            return self.roll_back(before, move, error)
        finally:
            self._work_left = game._limit_work(inf) if game is self.game else MAX_WORK
        return move

    def _work_allowed(self, move: TableInput) -> float:
        """An automatic answer in the middle of an effect is part of the move before it."""
        if isinstance(move, Answer) and move.auto and self.game.resolving:
            return self._work_left - _WORK_OF_A_STEP
        return _MAX_WORK_AGAIN if isinstance(move, Failed | Redeal) else MAX_WORK

    def take(self, option: Option) -> None:
        """Answer in a run that is not `restorable`, and so has no journal to keep."""
        game = self.game
        game._limit_work(MAX_WORK)
        try:
            self._advance(option)
        except Exception as error:
            raise _failure(error) from error
        game._work_left = inf

    def roll_back(self, before: Position, move: TableInput, error: Exception) -> TableInput:
        """A rule failed under a move. Return to where it was made, and give the journal's entry for that."""
        if self.strict or not isinstance(move, Answer | Concede | Tool):
            raise _failure(error) from error
        game = self.game
        effects = [game.resolving] if game.resolving else game._observer.effects_at_fault(error)
        self._load(before)
        # Of several copies, name one that is still in everybody's sight now that the move is taken back.
        cards = self.game.by_id
        public = (each for each in effects if each[0] in cards and cards[each[0]].seen == EVERYONE)
        return self.feed(Failed(move, next(public, effects[0] if effects else None)))

    def find(self, answer: Answer) -> Option:
        """Return the open option that an answer means. Raises `Refusal` if there is none."""
        if self.question is None or self.question.seat != answer.seat:
            raise NotAllowed.because("not_your_question")
        for option in self.options:
            same = option.verb == answer.verb and option.value == answer.value
            if same and tuple(card.id for card in option.cards) == answer.cards:
                return option
        raise Refusal.because("unknown_option_id")

    def _carry_out(self, move: TableInput, option: Option | None = None) -> None:
        game, question = self.game, self.question
        if game.state.result is not None and not isinstance(move, Redeal):
            raise OutOfDate.because("match_over")
        if self.restorable:
            self.position = Position(self.position.checkpoint, (*self.position.moves, move))
            self._checkpoint_due = (
                self.terms.ruleset.enforced or len(self.position.moves) >= _TOOLS_BETWEEN_CHECKPOINTS
            )
        if not isinstance(move, Answer):
            earlier = self.position.moves[-1 - self.half_made : -1]
            self._interrupt(move)
            self.held.update(id for each in earlier if isinstance(each, Answer) for id in each.cards)
            self.half_made = 0
            return
        option = option or self.find(move)
        failed, self.failed = self.failed, None
        if not move.auto:
            game.stop_looking(move.seat)
        changes = game.trace.changes
        if option.verb == "skip_effect" and failed is not None and failed.effect is not None:
            # The failure may lie just past the end of this turn.
            (id, line), until = failed.effect, game.state.turn + 1
            game.state.skipped[f"{id}/{line}"] = until
            if id in game.by_id:
                game._observer.effect_skipped(game.by_id[id], line, until)
            game.note(None, "skipped", seat=move.seat, card=self._failed_card(failed))
            self._ask_again()
        else:
            self._fresh = False
            self._advance(option)
        same_seat = self.question is not None and question is not None and self.question.seat == question.seat
        unchanged = same_seat and game.trace.changes == changes and self.position.moves
        self.half_made = self.half_made + 1 if unchanged else 0
        if not unchanged:
            self.held.clear()

    def _interrupt(self, move: Concede | Stop | Tool | Failed | Redeal) -> None:
        game = self.game
        try:
            if isinstance(move, Failed):
                game.note(None, "failed" if move.effect else "rule_failed", card=self._failed_card(move))
            elif isinstance(move, Redeal):
                for id, key in move.faces.items():
                    game.by_id[id].face = self.terms.cards.faces[key]
                game.state.seed = move.seed
                game._observer.faces_changed(map(game.by_id.__getitem__, move.faces))
            elif isinstance(move, Stop):
                game.stop(move.reason)
            elif isinstance(move, Concede):
                if move.seat in game.state.out:
                    raise OutOfDate.because("already_out")
                game.concede(move.seat, move.what)
            else:
                use_tool(game, move)
                if self._fresh:
                    self._flow = None  # starting the action again lets the rules see the new table
        except MatchOver:
            self.stop()
            return
        except ActionOver:
            self._flow = None
            game.tidy()
        if not isinstance(move, Redeal):
            self.failed = move if isinstance(move, Failed) else None
        self._ask_again()

    def _failed_card(self, failed: Failed) -> object:
        card = self.game.by_id.get(failed.effect[0]) if failed.effect else None
        return card or say("extra_rule")

    def _ask_again(self) -> None:
        if self._flow is not None and self.question is not None and (options := self.question.options()):
            self.options = list(options)
        else:
            self._advance(None)
        if self.failed is not None and self.failed.effect is not None:
            label = say("option.skip_effect", card=self._failed_card(self.failed))
            self.options = [*self.options, Option("skip_effect", label=label)]

    def _advance(self, answer: Option | None) -> None:
        """Go on with the open action, and then with new ones, until a question has options."""
        game, flow = self.game, self._flow
        state = game.state
        if state.result is not None:
            return
        for _ in _TRIES:
            try:
                if flow is not None:
                    self._fresh = False
                    try:
                        question = flow.send(answer)
                    except StopIteration:
                        question = None
                else:
                    if self._checkpoint_due:
                        self.position, self._checkpoint_due = Position(self.terms.encode(state)), False
                    changes, idle, game.resolving = game.trace.changes, not state.pending, None
                    flow = self._flow = game.act()
                    question = next(flow, None)
                    if question is not None:
                        self._fresh = idle and game.trace.changes == changes
                if question is None:
                    flow = self._flow = None
                    if not self.terms.ruleset.enforced:
                        self.stop()
                        return
                elif options := question.options():
                    self.question, self.options = question, options
                    return
                answer = None
            except ActionOver:
                flow = self._flow = None
                game.tidy()
            except MatchOver:
                self.stop()
                return
            except Refusal as refusal:  # the flow is dead, so this cannot pass for "nothing has changed"
                raise RuleError(str(refusal)) from refusal
        raise RuleError("the rules went round without asking anything")

    def stop(self) -> None:
        """Drop the open action and its question."""
        self._flow, self.question, self.options = None, None, []
