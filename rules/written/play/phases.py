"""Makes a declared phase of a line of the section Turn: its steps, and its open choices."""

from collections.abc import Callable, Iterator, Sequence
from functools import lru_cache
from itertools import groupby
from typing import Any

from rules.effects.phrases.players import Players
from rules.effects.phrases.steps import Effect, If, May, Others, OthersMay, Sentence, Step
from rules.effects.runtime.common import ACTIVATE
from rules.effects.runtime.context import Context
from rules.effects.syntax.phrase import in_words
from rules.kernel.flow.questions import Flow, Option
from rules.kernel.flow.turn import Automatic, Queued
from rules.kernel.table.state import NO_SEAT
from rules.kernel.words import Text, Wording, say
from rules.written.phrases.choices import ManyCards, OneCard
from rules.written.phrases.turns import Make, MakeAny, Opening, TakeTurns
from rules.written.play.clauses import flattened
from rules.written.play.facts import WHOLE_TURN
from rules.written.play.game import RuleAbility, WrittenGame
from rules.written.play.moves import WrittenMove, make_in_secret
from rules.written.text import problems
from rules.written.text.inflection import is_noun
from rules.written.text.problems import mistake

Part = Automatic[Any] | Queued[Any]


def unwrapped(step: Step) -> tuple[Players | None, bool, Step]:
    """Return who takes a step, if not its own player, whether they may decline, and the step itself."""
    if isinstance(step, Others):
        return step.players, isinstance(step, OthersMay), step.action
    return (None, True, step.action) if isinstance(step, May) else (None, False, step)


def opens(sentence: Sentence) -> bool:
    """Return whether a sentence opens its phase to moves."""
    return isinstance(unwrapped(sentence.step)[2], Opening)


def goes_on(phase: str) -> Callable[[WrittenGame, int], bool]:
    """Return the test of whether no rule has ended this phase or the turn."""
    ended = (phase, WHOLE_TURN)
    return lambda game, seat: game.state.turn_state.skipped not in ended


def _use(rule: RuleAbility, game: WrittenGame, seat: int) -> Context:
    """ "If you do" and "otherwise" reach from one part of a phase to the next."""
    ctx, facts = rule.use(game, seat), game.state.turn_state
    ctx.did, ctx.missed = facts.did, facts.missed
    return ctx


def steps_part(rule: RuleAbility, phase: str, sentences: Sequence[Sentence]) -> Automatic[Any]:
    """Return the part of a phase that carries out some of its steps."""
    effect, is_not_ended = Effect(tuple(sentences)), goes_on(phase)

    def run(game: WrittenGame, seat: int) -> Flow[None]:
        yield from game.settle()
        ctx, facts = _use(rule, game, seat), game.state.turn_state
        if is_not_ended(game, seat):
            yield from rule.run_part(ctx, effect)
            facts.did, facts.missed = ctx.did, ctx.missed
            yield from game.settle()

    return Automatic(run, when=is_not_ended)


class OpenMoves:
    """An open choice: who is asked for a move, how often, and when that is over."""

    def __init__(
        self, rule: RuleAbility, phase: str, key: str, sentence: Sentence, moves: Sequence[WrittenMove]
    ) -> None:
        self.rule, self.phase, self.key, self.sentence, self.moves = rule, phase, key, sentence, moves
        self.players, self.is_optional, self.opening = unwrapped(sentence.step)
        self._ended = (phase, WHOLE_TURN)

    def _seats(self, game: WrittenGame, seat: int) -> list[int]:
        ctx, facts, opening = _use(self.rule, game, seat), game.state.turn_state, self.opening
        applies = self.sentence.applies(ctx)
        facts.did, facts.missed = False, not (applies and isinstance(self.sentence, If))
        if not applies:
            return []
        game.note(self.rule.id)
        if isinstance(opening, TakeTurns):
            first = opening.starting.players.seats(ctx) if opening.starting else []
            return game.in_turn_order(first[0] if first else seat)
        return [seat] if self.players is None else list(self.players.seats(ctx))

    def _bounds(self, game: WrittenGame, seat: int) -> tuple[int, int]:
        if not isinstance(self.opening, MakeAny):
            return 0, 1
        least, most = self.opening.bounds(self.rule.use(game, seat))
        return 0 if self.is_optional else least, most

    def asks(self, game: WrittenGame, seat: int) -> int | None:
        """Return the next seat to ask."""
        facts = game.state.turn_state
        if facts.skipped in self._ended:
            return None
        if facts.open != self.key:
            facts.open, facts.made, facts.moves = self.key, 0, 0
            facts.waiting = self._seats(game, seat)
            facts.last_to_move = facts.first_to_pass = NO_SEAT
        waiting = facts.waiting
        while waiting:
            if waiting[0] not in game.state.out and facts.made < self._bounds(game, waiting[0])[1]:
                return waiting[0]
            facts.made = 0
            del waiting[0]
        return None

    def after(self, game: WrittenGame, seat: int, option: Option | None) -> None:
        """Count a move or a pass. Using a card's ability is neither."""
        facts, opening = game.state.turn_state, self.opening
        if option is None:
            facts.made, facts.waiting = 0, facts.waiting[1:]
            facts.first_to_pass = seat if facts.first_to_pass == NO_SEAT else facts.first_to_pass
            is_told = isinstance(opening, TakeTurns | Make) and seat not in game.state.out
            game.note(self.rule.id, "passed" if is_told else None, seat=seat)
        elif option.verb != ACTIVATE.verb:
            facts.moves, facts.last_to_move, facts.did, facts.missed = facts.moves + 1, seat, True, False
            if not isinstance(opening, TakeTurns):
                facts.made += 1
            else:
                facts.waiting = (
                    [*facts.waiting[1:], seat] if opening.until.drops_out else game.others_first(seat)
                )
        if (
            isinstance(opening, TakeTurns)
            and opening.until.spares_last
            and facts.waiting == [facts.last_to_move]
        ):
            facts.waiting = []

    def declared(self, stage: str, is_last: bool, has_activations: bool) -> Queued[Any]:
        """Return it as a part of a phase. After the one that `is_last`, the turn has no other."""
        moves, names = self.moves, list(dict.fromkeys(move.line.name for move in self.moves))

        @lru_cache(maxsize=64)
        def prompt_for(verbs: frozenset[str]) -> Text:
            return _prompt([move for move in moves if move.verb in verbs] or moves)

        is_open = isinstance(self.opening, MakeAny) and not isinstance(self.opening, Make)
        at_first = later = say("option.pass")
        if is_open and is_last and self.players is None:
            at_first = later = say("option.end_turn")
        elif is_open and len(names) == 1:
            at_first = say("option.do_not", move=Wording(_as_verb(names[0]), names[0].ja))
            later = say("option.done")
        elif is_open:
            at_first = later = say("option.end_phase" if self.players is None else "option.done")
        return Queued(
            self.rule.id,
            [*(move.declared for move in moves), *([ACTIVATE] if has_activations else [])],
            stage=stage,
            prompt_for=prompt_for,
            end=lambda game, seat: later if game.state.turn_state.made else at_first,
            no_moves=say("ask.no_moves"),
            asks=self.asks,
            after=self.after,
            must=lambda game, seat: game.state.turn_state.made < self._bounds(game, seat)[0],
            public=not has_activations and all(move.is_public for move in moves),
        )

    def in_secret(self, count: Make) -> Automatic[Any]:
        """Return it as a part in which all choose before any move is carried out.

        Only cards in a hand can be chosen so, since a bot's sample of the table would know any other answer.
        """
        picks = [stage.pick for move in self.moves for stage in move.clauses.stages]
        is_hidden = all(type(pick) in (OneCard, ManyCards) and pick.groups()[0].hidden for pick in picks)
        if (
            len(self.moves) != 1
            or not picks
            or not is_hidden
            or self.moves[0].ability.announced
            or self.is_optional
        ):
            raise mistake("secret_move", word=self.rule.title.en)

        def run(game: WrittenGame, seat: int) -> Flow[None]:
            yield from game.settle()
            facts, seats = game.state.turn_state, self._seats(game, seat)
            for _ in range(count.count.of(self.rule.use(game, seat))) if seats else ():
                game._count_work(100)
                facts.moves = yield from make_in_secret(game, self.moves[0], seats, self.rule.id)
                facts.did, facts.missed = bool(facts.moves), not facts.moves
                yield from game.settle()

        return Automatic(run, when=goes_on(self.phase))


def _prompt(moves: Sequence[WrittenMove]) -> Text:
    names = list(dict.fromkeys(move.line.name for move in moves))
    return (len(moves) == 1 and moves[0].prompt) or say("ask.moves", moves=_alternatives(names))


def _as_verb(name: Wording) -> str:
    """Return a move's English name as it follows "do not": "attack", or "use Offering"."""
    return problems.sentence("option.use", name=name).en if is_noun(name.en.lower()) else name.en.lower()


def _alternatives(names: Sequence[Wording]) -> Wording:
    *others, last = map(_as_verb, names)
    listed = f"{', '.join(others)} or {last}" if others else last
    return Wording(listed[0].upper() + listed[1:], "・".join(name.ja for name in names))


def parts_of(
    rule: RuleAbility, phase: str, moves: Sequence[WrittenMove], is_last: bool, has_activations: bool
) -> Iterator[Part]:
    """Give the parts of a phase. Raises `Refusal` if it has no moves.

    If it `is_last`, no later phase has an open choice.
    """
    sentences = list(flattened(rule.steps.sentences))
    for is_open, run in groupby(enumerate(sentences), lambda each: opens(each[1])):
        if not is_open:
            yield steps_part(rule, phase, [sentence for _, sentence in run])
            continue
        for at, sentence in run:
            if not moves:
                raise mistake("no_moves", phase=rule.title, clause=in_words(sentence))
            choice = OpenMoves(rule, phase, f"{phase}/{at}", sentence, moves)
            if isinstance(choice.opening, Make) and choice.opening.secretly:
                yield choice.in_secret(choice.opening)
            else:
                ends_turn = is_last and not any(map(opens, sentences[at + 1 :]))
                yield choice.declared(str(at + 1), ends_turn, has_activations)
