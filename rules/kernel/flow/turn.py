"""A declared turn: a game lists its set-up, phases, moves and endings, and one loop runs them."""

from __future__ import annotations  # or those of inner functions are worked out at every question

from collections.abc import Callable, Iterable, Sequence
from dataclasses import KW_ONLY, dataclass
from functools import lru_cache
from itertools import pairwise
from typing import Any, Generic, TypeVar

from rules.kernel.flow.checks import Check
from rules.kernel.flow.game import Game
from rules.kernel.flow.moves import Move, Moves
from rules.kernel.flow.priority import Priority
from rules.kernel.flow.questions import DONE, PASS, Flow, Option, pass_as
from rules.kernel.words import Text, say

G = TypeVar("G", bound=Game)


@dataclass(frozen=True, eq=False)
class _Part(Generic[G]):
    """One part of a phase. It is left out unless `when` holds for the turn player.

    A part that names a `stage` starts a new action, so that waiting triggers resolve before it, and the
    table can be saved there. Any other follows the part before it at once.
    """

    _: KW_ONLY
    stage: str = ""
    when: Callable[[G, int], object] | None = None


@dataclass(frozen=True, eq=False)
class Automatic(_Part[G]):
    """A part of a phase that happens by itself. `does` is given the turn player, and may be a flow.

    It may go elsewhere with `game.enter` or `game.begin_turn`. If it `repeats`, its stage starts again.
    """

    does: Callable[[G, int], Flow[None] | None]
    _: KW_ONLY
    repeats: bool = False


@dataclass(frozen=True, eq=False)
class OpenChoice(_Part[G]):
    """A part of a phase in which the turn player makes any number of `moves`, and then passes.

    Each move is one action. Unless given, the `prompt` is the words `ask.<phase>`, and the label of the
    pass, `end`, is `option.end_<phase>`. `no_moves` is a prompt for when passing is all that is left.
    `auto_pass` and `confirm` are as in `Game.ask`. With `once`, the player makes one move or passes, and
    the phase goes on. `on_pass` is what a pass does, and may be a flow.
    """

    rule: str
    moves: Sequence[Move[G]]
    _: KW_ONLY
    prompt: Callable[[G, int], Text] | None = None
    end: Callable[[G, int], Text] | None = None
    no_moves: Text | None = None
    auto_pass: bool = False
    confirm: bool = False
    once: bool = False
    on_pass: Callable[[G, int], Flow[None] | None] | None = None


@dataclass(frozen=True, eq=False, kw_only=True)
class Alternating(OpenChoice[G]):
    """An open choice in which the seats make one move each, the turn player first, until all pass in a row.

    `priority` returns the game's `Priority`, from its turn's state. A seat passes without being asked
    unless `asks` holds for it. Any other pass is the log's line `passed`.
    """

    priority: Callable[[G], Priority]
    asks: Callable[[G, int], object] | None = None


@dataclass(frozen=True, eq=False, kw_only=True)
class Queued(OpenChoice[G]):
    """An open choice in which the game says who moves next, as for a trick, blocks or an auction.

    `asks` is given the turn player, and returns the seat to ask, or None once the choice is over. `after`
    is told of that seat's option, or of None for a pass. While `must` holds, the seat can pass only if it
    has no move. `public` is as in `Game.ask`. Where there is `no_moves`, `prompt_for` gives the prompt for
    the verbs that the seat can use.
    """

    asks: Callable[[G, int], int | None]
    after: Callable[[G, int, Option | None], None]
    must: Callable[[G, int], object] | None = None
    public: bool = False
    prompt_for: Callable[[frozenset[str]], Text] | None = None


@dataclass(frozen=True, eq=False)
class Responses(_Part[G]):
    """A part of a phase in which everybody may respond before it ends. Its prompt is `ask.phase_ends`.

    Right after an `OpenChoice`, the turn player has already passed.
    """


class Phase(Generic[G]):
    """A phase: its id, and its parts in order. After the last, the next phase or turn begins."""

    def __init__(self, id: str, *parts: Automatic[G] | OpenChoice[G] | Responses[G]) -> None:
        self.id, self.parts = id, parts


class _Stage:
    """The parts that make one action, and the phase and stage that follow. None is the next turn."""

    def __init__(self) -> None:
        self.parts: list[Any] = []
        self.following: tuple[str, str] | None = None


class Turn(Generic[G]):
    """How a game is played. Give it to the `Ruleset`, and the game needs no `play` of its own.

    `set_up` deals and begins the first turn. Later turns go to the next seat under `rule`, unless the game
    has its own `next_turn`. `when_out` takes the place of any action of a turn player who is out.
    `responses` are the moves that can be made at a chance to respond. `checks` are what happens by itself
    whenever the table has changed, endings included.
    """

    def __init__(
        self,
        set_up: Callable[[G], Flow[None] | None],
        *phases: Phase[G],
        rule: str,
        next_turn: Callable[[G, int], None] | None = None,
        when_out: Callable[[G, int], None] | None = None,
        responses: Sequence[Move[G]] = (),
        checks: Sequence[Check[G]] = (),
    ) -> None:
        self.set_up, self.phases, self.rule = set_up, phases, rule
        self.next_turn, self.when_out = next_turn, when_out
        self.responses, self.checks = Moves(responses), tuple(checks)
        self.phase_ids = tuple(phase.id for phase in phases)
        self._stages = _stages_of(phases)
        choices = (part for phase in phases for part in phase.parts if isinstance(part, OpenChoice))
        self._moves = {choice: Moves(choice.moves) for choice in choices}
        self._prompts = {id: say(f"ask.{id}") for id in self.phase_ids}
        self._ends = {id: pass_as(say(f"option.end_{id}")) for id in self.phase_ids}

    def has_stage(self, phase: str, stage: str) -> bool:
        """Return whether a table can go on from this point."""
        return (phase, stage) in self._stages

    def play(self, game: G) -> Flow[None]:
        """Carry out one action from the table as it stands."""
        state = game.state
        if not state.phase:
            return self.set_up(game) or DONE
        if self.when_out is not None and state.turn_seat in state.out:
            self.when_out(game, state.turn_seat)
            return DONE
        return self._play_stage(game, state.turn_seat, self._stages[state.phase, state.stage])

    def _play_stage(self, game: G, seat: int, stage: _Stage) -> Flow[None]:
        state, has_passed = game.state, False
        turn, phase, place = state.turn, state.phase, state.stage
        for part in stage.parts:
            if part.when is not None and not part.when(game, seat):
                continue
            kind = type(part)
            if kind is OpenChoice:
                moves = self._moves[part]
                option = yield from _ask(game, seat, part, moves, self._prompts[phase], self._ends[phase])
                if option is not None:
                    move = moves.by_verb[option.verb]
                    yield from move.make(game, seat, option)
                    if not (move.ends_phase or part.once):
                        return
                elif part.on_pass is not None:
                    yield from part.on_pass(game, seat) or ()
                has_passed = True
            elif kind is Automatic:
                if (flow := part.does(game, seat)) is not None:
                    yield from flow
                if part.repeats or state.stage != place or state.phase != phase or state.turn != turn:
                    return
            elif kind is Queued:
                if (asked := part.asks(game, seat)) is not None:
                    moves = self._moves[part]
                    option = yield from _ask(game, asked, part, moves, self._prompts[phase], PASS)
                    if option is not None:
                        yield from moves.by_verb[option.verb].make(game, asked, option)
                    part.after(game, asked, option)
                    if state.pending or part.asks(game, seat) is not None:
                        return
            elif kind is Alternating:
                priority, seats, moves = part.priority(game), game.in_turn_order(), self._moves[part]
                holder, option = priority.holder(seats), None
                if part.asks is None or part.asks(game, holder):
                    option = yield from _ask(game, holder, part, moves, self._prompts[phase], PASS)
                    if option is None:
                        game.note(part.rule, "passed", seat=holder)
                    else:
                        yield from moves.by_verb[option.verb].make(game, holder, option)
                priority.hand_on(option is not None)
                if priority.passes < len(seats):
                    game.enter(phase, place)
                    return
                priority.goes = priority.passes = 0
            elif has_passed:
                yield from game.window(game.others_first(seat), _phase_ends(seat, phase), passed=1)
            else:
                yield from game.settle()
                yield from game.window(game.in_turn_order(), _phase_ends(seat, phase))
        if stage.following is not None:
            phase, place = stage.following
            game.enter(phase, place)
        elif self.next_turn is not None:
            self.next_turn(game, seat)
        else:
            game.begin_turn(game.next_seat(seat), self.rule)


def _ask(
    game: G, seat: int, choice: OpenChoice[G], moves: Moves[G], prompt: Text, end: Option
) -> Flow[Option | None]:
    """Ask a seat for one move. `prompt` and `end` apply unless the choice has its own."""
    if choice.end is not None:
        end = pass_as(choice.end(game, seat))
    if choice.prompt is not None:
        prompt = choice.prompt(game, seat)
    ready: list[list[Option]] = []  # options that were worked out for the prompt hold until it is asked
    if choice.no_moves is not None:
        ready.append(moves.options(game, seat))
        if not ready[0]:
            prompt = choice.no_moves
        elif isinstance(choice, Queued) and choice.prompt_for is not None:
            prompt = choice.prompt_for(frozenset(each.verb for each in ready[0]))
    must = isinstance(choice, Queued) and choice.must is not None and choice.must(game, seat)

    def options() -> list[Option]:
        if seat in game.state.out:
            return []
        found = ready.pop() if ready else moves.options(game, seat)
        return found if must and any(each.verb != "activate" for each in found) else [*found, end]

    return game.ask(
        seat,
        choice.rule,
        prompt,
        options,
        public=isinstance(choice, Queued) and choice.public,
        barred=lambda: moves.barred(game, seat),
        confirm=choice.confirm,
        auto_pass=choice.auto_pass,
    )


@lru_cache(maxsize=256)
def _phase_ends(seat: int, phase: str) -> Text:
    return say("ask.phase_ends", seat=seat, phase=say(f"phase.{phase}"))


def _stages_of(phases: Iterable[Phase[G]]) -> dict[tuple[str, str], _Stage]:
    """Group the parts of each phase into actions, by phase and stage."""
    stages: dict[tuple[str, str], _Stage] = {}
    for phase in phases:
        current = stages[phase.id, ""] = _Stage()
        for part in phase.parts:
            if part.stage:
                current = stages[phase.id, part.stage] = _Stage()
            current.parts.append(part)
    for place, following in pairwise(stages):
        stages[place].following = following
    return stages
