"""Works out, from a move's first clauses, which values each of its choices can take."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from typing import Any

from msgspec.structs import replace

from rules.effects.phrases.card_verbs import CardAction, Destroy, PutInDiscard, RemoveCounters, Rest
from rules.effects.phrases.cards import One, Target, That
from rules.effects.phrases.groups import Group
from rules.effects.phrases.player_verbs import Discard, Lose
from rules.effects.phrases.players import PlayerTerm, Side, Whose
from rules.effects.phrases.selectors import Owner, SameName
from rules.effects.phrases.steps import Sentence, Step, Unconditional
from rules.effects.phrases.tokens import Amount
from rules.effects.runtime.context import Context
from rules.effects.syntax.phrase import Phrase, in_words
from rules.kernel.table.state import Card
from rules.written.phrases.cards import CHOSEN, TARGET, Chosen, TheOne
from rules.written.phrases.choices import (
    CardOrPlayer,
    Choose,
    ManyCards,
    OneCard,
    Pick,
    Pool,
    bind,
    is_in_sight,
)
from rules.written.phrases.counting import LoseEqual, PayCount, Payment
from rules.written.phrases.moving import Put, Resolve
from rules.written.phrases.requirements import OfCards, OnlyIf, Requirement, Test
from rules.written.phrases.turns import Both
from rules.written.play.game import EFFECTS, MoveKeys
from rules.written.text.problems import mistake
from rules.written.text.secrecy import check_offer

Holds = Callable[[Context], object]
Narrow = Callable[[Context, list[Any]], list[Any]]

_COSTS = (Payment, Lose, LoseEqual, Discard, Rest, RemoveCounters, PutInDiscard, Destroy)


@dataclass
class Stage:
    """One choice, and the rules that narrow it. A `soft` one is passed over if it would leave nothing."""

    pick: Pick
    role: int
    hard: list[tuple[str, Narrow]] = field(default_factory=list)
    soft: list[tuple[str, Narrow]] = field(default_factory=list)


def reads_a_choice(phrase: Phrase) -> bool:
    """Return whether a phrase could mean something else for each value of a choice."""
    return any(
        isinstance(each, That | Chosen | SameName | Owner)
        or (isinstance(each, PlayerTerm | Whose | Side) and each.id == "that")
        or each == Amount(None)
        for each in phrase.walk()
    )


def flattened(sentences: Sequence[Sentence]) -> Iterator[Sentence]:
    """Give the sentences, with each "A and B" that has no condition as two."""
    for sentence in sentences:
        if type(sentence) is Unconditional and isinstance(sentence.step, Both):
            yield from flattened([Unconditional(sentence.step.first), Unconditional(sentence.step.second)])
        else:
            yield sentence


def _with_choice_first(sentences: list[Sentence]) -> list[Sentence]:
    """Return a move's sentences with its choice of a card, and then its costs, before the first step.

    An example is "put a card in your hand onto your board; pay its cost".
    """
    first, *rest = sentences
    step = first.step
    if type(first) is not Unconditional or not isinstance(step, CardAction) or isinstance(step, _COSTS):
        return sentences
    if not isinstance(step.cards, One | Target) or not is_in_sight(step.cards.group):
        return sentences
    count = next((at for at, each in enumerate(rest) if not _limits(each)), len(rest))
    choice, acting = Choose((OneCard(step.cards.group),)), replace(step, cards=That())
    return [Unconditional(choice), *rest[:count], Unconditional(acting), *rest[count:]]


def _limits(sentence: Sentence) -> bool:
    return _leads(sentence) and isinstance(sentence.step, Requirement | Payment | PayCount)


def _leads(sentence: Sentence) -> bool:
    step = sentence.step
    if type(sentence) is not Unconditional:
        return isinstance(step, Requirement) and not sentence.hangs
    if isinstance(step, Choose):
        return all(is_in_sight(group) for pick in step.picks for group in pick.groups())
    return isinstance(step, (Requirement, *_COSTS))


class Clauses:
    """A move's `leading` clauses, as `guards` on the whole move and `stages`, and the `steps` to carry out.

    `cited` has the id of each clause that can bar a card. Raises `Refusal` for a clause that is out of place.
    """

    def __init__(
        self,
        id: str,
        sentences: Sequence[Sentence],
        keys: MoveKeys,
        must_aim: Sequence[tuple[str, Group]],
        has_capacities: bool,
    ) -> None:
        sentences = _with_choice_first(list(flattened(sentences)))
        count = next((at for at, each in enumerate(sentences) if not _leads(each)), len(sentences))
        self.leading, rest = sentences[:count], sentences[count:]
        self.steps = (*(each for each in self.leading if isinstance(each.step, _COSTS)), *rest)
        self.next_step = rest[0].step if rest and type(rest[0]) is Unconditional else None
        self.guards: list[tuple[str, Holds]] = []
        self.stages: list[Stage] = []
        self.cited: dict[str, Phrase] = {}
        for late in (part for each in self.steps for part in each.walk() if isinstance(part, Requirement)):
            raise mistake("late_requirement", clause=in_words(late))
        for payment in (each.step for each in rest if _limits(each)):
            raise mistake("late_requirement", clause=in_words(payment))
        for at, sentence in enumerate(sentences):
            rule = f"{id}.{at + 1}"
            if at < count:
                check_offer(sentence)
                is_cited = self._add_clause(rule, sentence)
            else:
                is_cited = self._add_step(rule, sentence, at == count, has_capacities)
            if is_cited:
                self.cited[rule] = sentence
        self._add_effects(keys, must_aim)
        self.rules = (*self.cited, *(rule for rule, _ in must_aim))

    def values(self, ctx: Context, at: int, reasons: dict[Any, str] | None = None) -> list[Any]:
        """Return the values of one choice, given those before it. `reasons` gets what bars the rest."""
        stage = self.stages[at]
        values = stage.pick.values(ctx)
        if at and stage.role == TARGET and (chosen := ctx.picks.get(CHOSEN)):
            values = _of_cards(values, lambda card: card not in chosen)
        elif not at and type(stage.pick) is ManyCards:
            values = [pool._replace(least=max(1, pool.least)) for pool in values if pool.cards and pool.most]
        for is_soft, tests in enumerate((stage.hard, stage.soft)):
            for rule, narrow in tests:
                if len(values) <= is_soft and not (values and type(values[0]) is Pool):
                    break
                kept = narrow(ctx, values)
                if kept or not is_soft:
                    if reasons is not None:
                        reasons.update((each, rule) for each in values if each not in kept)
                    values = kept
        return values

    def _add_clause(self, rule: str, sentence: Sentence) -> bool:
        step = sentence.step
        if isinstance(step, Choose):
            for pick in step.picks:
                self._add_stage(rule, pick)
            return len(self.stages) > 1
        if isinstance(step, OfCards):
            if not (self.stages and self.stages[-1].pick.is_of_cards):
                raise mistake("nothing_chosen", clause=in_words(step))
            stage = self.stages[-1]
            (stage.soft if step.if_able else stage.hard).append((rule, _requirement(stage, sentence, step)))
        elif isinstance(step, OnlyIf):
            self._require(
                rule, sentence, lambda ctx: not sentence.applies(ctx) or step.conditions.hold(ctx), True
            )
        else:
            self._require(
                rule, sentence, _affordable(step), isinstance(step, Payment | Lose | LoseEqual | Discard)
            )
        return True

    def _add_stage(self, rule: str, pick: Pick) -> None:
        has_cards = any(stage.pick.is_of_cards for stage in self.stages)
        if self.stages:
            at = len(self.stages)
            exact = reads_a_choice(pick)
            self.stages[-1].hard.append(
                (rule, _bound(self.stages[-1], lambda ctx: self.values(ctx, at), exact))
            )
        self.stages.append(Stage(pick, TARGET if has_cards or isinstance(pick, CardOrPlayer) else CHOSEN))

    def _add_step(self, rule: str, sentence: Sentence, is_first: bool, has_capacities: bool) -> bool:
        """Bar the move if its first step could do nothing or its card not be played. Say whether it may."""
        step = sentence.step
        if type(sentence) is not Unconditional or type(step).possible is Step.possible:
            return False
        if isinstance(step, CardAction) and isinstance(step.cards, That | Chosen | TheOne):
            needs = isinstance(step, Resolve) or (isinstance(step, Put) and has_capacities)
            if not (needs and self.stages) and not (is_first and not isinstance(step, Put)):
                return False
        elif not is_first:
            return False
        check_offer(step)
        self._require(rule, sentence, step.possible, False)
        return True

    def _require(self, rule: str, sentence: Sentence, holds: Holds, exact: bool) -> None:
        if not self.stages:
            self.guards.append((rule, holds))
        elif reads_a_choice(sentence) or isinstance(sentence.step, Discard | Payment):
            self.stages[-1].hard.append((rule, _bound(self.stages[-1], holds, exact)))
        else:
            self.stages[-1].hard.append((rule, lambda ctx, values: values if holds(ctx) else []))

    def _add_effects(self, keys: MoveKeys, must_aim: Sequence[tuple[str, Group]]) -> None:
        """Add what cards' effects and other rules say of this move."""
        of_cards = [stage for stage in self.stages if stage.pick.is_of_cards]
        if not of_cards:
            return
        chosen, aimed = of_cards[0], of_cards[-1]

        def not_barred(ctx: Context, values: list[Any]) -> list[Any]:
            game = ctx.game
            if keys.barred in game._altered:
                values = _of_cards(values, lambda card: game.value(card, keys.barred) <= 0)
            if "rule:CannotPlay" in game._active:
                values = _of_cards(
                    values, lambda card: card.zone != "hand" or not game.forbids(ctx.seat, card)
                )
            if keys.spared in game._altered and aimed is chosen:
                values = not_spared(ctx, values)
            return values

        def not_spared(ctx: Context, values: list[Any]) -> list[Any]:
            if keys.spared not in ctx.game._altered:
                return values
            return _of_cards(values, lambda card: ctx.game.value(card, keys.spared) <= 0)

        def first(ctx: Context, values: list[Any]) -> list[Any]:
            if keys.first not in ctx.game._altered:
                return values
            return [each for each in values if type(each) is Card and ctx.game.has(each, keys.first)]

        chosen.hard.insert(0, (EFFECTS, not_barred))
        if aimed is not chosen:
            aimed.hard.insert(0, (EFFECTS, not_spared))
        aimed.soft[:0] = [(EFFECTS, first), *((rule, _among(group)) for rule, group in must_aim)]


def _among(group: Group) -> Narrow:
    return lambda ctx, values: [each for each in values if type(each) is Card and group.describes(ctx, each)]


def _of_cards(values: list[Any], test: Test) -> list[Any]:
    """Keep the cards that pass a test, the pools that have enough that do, and any other value."""
    if values and type(values[0]) is Pool:
        pools = (pool._replace(cards=tuple(filter(test, pool.cards))) for pool in values)
        return [pool for pool in pools if len(pool.cards) >= pool.least]
    return [each for each in values if type(each) is not Card or test(each)]


def _bound(stage: Stage, holds: Holds, exact: bool) -> Narrow:
    """Try each value in turn. If the test is `exact`, it matters which cards of a pool are taken."""
    role, expands = stage.role, exact and isinstance(stage.pick, ManyCards)

    def narrow(ctx: Context, values: list[Any]) -> list[Any]:
        before, kept = (ctx.that, ctx.picks.copy(), ctx.player), []
        for value in [each for pool in values for each in pool.sets(ctx)] if expands else values:
            bind(ctx, role, value)
            if holds(ctx):
                kept.append(value)
        ctx.that, ctx.picks, ctx.player = before
        return kept

    return narrow


def _requirement(stage: Stage, sentence: Sentence, step: OfCards) -> Narrow:
    conditions = [part for part in sentence.parts() if part is not step]
    if not any(map(reads_a_choice, conditions)):
        return lambda ctx, values: _of_cards(values, step.test(ctx)) if sentence.applies(ctx) else values
    return _bound(
        stage, lambda ctx: not sentence.applies(ctx) or all(map(step.test(ctx), ctx.that or ())), True
    )


def _affordable(cost: Step) -> Holds:
    """Return the test of whether a cost can be paid. A chosen card cannot also be discarded for it."""
    if not isinstance(cost, Discard):
        return cost.affordable

    def has_enough(ctx: Context) -> bool:
        chosen = sum(card.zone == "hand" for cards in ctx.picks.values() for card in cards)
        return len(ctx.game.cards("hand", ctx.seat)) - chosen >= cost.count.of(ctx)

    return has_enough
