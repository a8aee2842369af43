"""What the phrases of `phrases.advanced` are worth to a bot. `EffectCoach` asks these functions first."""

from collections.abc import Sequence
from functools import cache
from typing import Any

from rules.effects.phrases.advanced.amounts import DrawUpTo, MoveCounters, RemoveAll, RemoveUpTo
from rules.effects.phrases.advanced.bases import Decides
from rules.effects.phrases.advanced.choices import ChooseCards, Modes, TargetPlayer, answer_of
from rules.effects.phrases.advanced.chosen_x import PaidX
from rules.effects.phrases.advanced.creating import BecomeCopy, CreateCopy, CreateIn, CreateToken
from rules.effects.phrases.advanced.damage import (
    DamageAnyTarget,
    DamageCards,
    DamagePlayers,
    Heal,
    ProtectCards,
    ProtectPlayers,
    damage_of,
)
from rules.effects.phrases.advanced.keywords import Perform
from rules.effects.phrases.advanced.logic import Unless
from rules.effects.phrases.advanced.moments import EndFight
from rules.effects.phrases.advanced.placing import Attach, DrawFrom, PutOnTop, ReturnToPlay, SetAside
from rules.effects.phrases.advanced.prices import Reprice, RepriceNext
from rules.effects.phrases.advanced.protection import Bar
from rules.effects.phrases.advanced.qualities import ActionPer, Double, Halve
from rules.effects.phrases.advanced.timing import Delay, ExtraTurn, Forbid, SkipTurn
from rules.effects.phrases.card_verbs import CardAction
from rules.effects.phrases.cards import Choice
from rules.effects.phrases.lines import Always
from rules.effects.phrases.players import Players
from rules.effects.phrases.steps import Others, Step, Steps
from rules.effects.runtime.context import Context
from rules.effects.runtime.damage import Victim
from rules.effects.runtime.use import Topic
from rules.kernel.flow.questions import Option
from rules.kernel.table.state import NO_CARD, Card

_A_TURN = 3.0
_DECISIVE = 100.0


def side(ctx: Context, me: int, seat: int) -> int:
    """Return 1 if a seat is of the team of `me`, and -1 if not."""
    return 1 if ctx.game.teams[me] == ctx.game.teams[seat] else -1


def supposing(ctx: Context, choice: Decides, answer: Any) -> Context:
    """Return a use of the same ability, in which a choice has been made."""
    own = ctx.outer or ctx
    trial = own.as_seat(own.seat)
    trial.chosen = dict(own.chosen or {})
    choice.suppose(trial, answer)
    return trial


def whole_gain(coach: Any, ctx: Context, me: int) -> float:
    """Return what `me` would gain by a use of an ability, less its costs."""
    ability = ctx.ability
    total: float = coach.effect_gain(ctx.game, ctx, ability.effect, me) if ability.effect else 0
    for cost in ability.costs:
        total += coach.step_gain(ctx.game, ctx, cost, me)
    return total


def best_announcement(coach: Any, ctx: Context) -> Context:
    """Return a use with the X that would gain its player most, if they choose one."""
    paid = ctx.ability.announced[0]
    if not isinstance(paid, PaidX):
        return ctx
    trials = [supposing(ctx, paid, x) for x in range(min(paid.most(ctx), 20) + 1)]
    return max(trials, key=lambda trial: whole_gain(coach, trial, ctx.seat))


def rate_choice(coach: Any, topic: Topic, option: Option) -> float | None:
    """Rate an answer by what the whole effect would then gain. Return None for any other question."""
    ctx, step = topic
    if isinstance(step, Modes) and isinstance(option.value, int):
        return 0.01 + float(coach.effect_gain(ctx.game, ctx, step.effects[option.value], ctx.seat))
    if isinstance(step, DrawUpTo | RemoveUpTo) and isinstance(option.value, int) and not option.cards:
        return option.value if coach.step_gain(ctx.game, ctx, step, ctx.seat) > 0 else -option.value
    if isinstance(step, Decides) and option.verb not in ("pass", "yes"):
        return 0.01 + whole_gain(coach, supposing(ctx, step, answer_of(option)), ctx.seat)
    return None


@cache
def is_advanced(kind: type) -> bool:
    """Return whether `step_gain` or `card_boon` could know a class. Bots rate the other steps very often."""
    return issubclass(kind, Steps | Others) or any(".advanced." in each.__module__ for each in kind.__mro__)


def step_gain(coach: Any, ctx: Context, step: Step, me: int) -> float | None:
    """Return what `me` would gain by a step, or None if it is not one of these, or goes card by card."""
    game, own = ctx.game, side(ctx, me, ctx.seat)

    def gain(inner: Step, use: Context = ctx) -> float:
        return float(coach.step_gain(game, use, inner, me))

    def best(gains: Sequence[float], count: int = 1) -> float:
        """Return the sum of the `count` gains that the effect's player would pick."""
        total = 0.0
        for each in sorted(gains, reverse=own > 0)[:count]:
            total += each
        return total

    def to_players(players: Players, gains: Sequence[float]) -> float:
        is_one = isinstance(players, TargetPlayer) or type(players).pick is not Players.pick
        return best(gains, 1 if is_one else len(gains))

    match step:
        case Steps() | Perform():
            return float(coach.effect_gain(game, ctx, step.effect, me))
        case Modes():
            chosen = step.chosen(ctx)
            modes = [each for each in step.effects if each.possible(ctx)] if chosen is None else chosen
            gains = [coach.effect_gain(game, ctx, each, me) for each in modes]
            wanted = max(step.how_many.least, sum(each * own > 0 for each in gains))
            return best(gains, min(wanted, step.how_many.most) if chosen is None else len(gains))
        case ActionPer():
            return gain(step.action)
        case Delay():
            return 0.8 * gain(step.action)
        case Unless():
            seats = step.players.seats(ctx)[:1]
            paid = [
                gain(step.payment, use) for use in map(ctx.handed_to, seats) if step.payment.affordable(use)
            ]
            outcomes = [gain(step.action), *paid]
            return max(outcomes) if paid and side(ctx, me, seats[0]) > 0 else min(outcomes)
        case Others(players=TargetPlayer()):
            return best([gain(step.action, ctx.handed_to(seat)) for seat in step.players.seats(ctx)])
        case ChooseCards():
            if ctx.that is not None or not isinstance(step.cards, Choice) or step.cards.group.hidden:
                return 0
            return best([whole_gain(coach, supposing(ctx, step, card), me) for card in step.cards.every(ctx)])
        case DamageAnyTarget():
            return best([_damage(coach, ctx, each, step.count.of(ctx), me) for each in step.victims(ctx)])
        case DamagePlayers():
            count = step.count.of(ctx)
            return to_players(
                step.players, [_damage(coach, ctx, seat, count, me) for seat in step.players.seats(ctx)]
            )
        case ProtectPlayers() | Forbid() | Bar() | RepriceNext():
            boon = -0.25 * step.price.amount(ctx) if isinstance(step, RepriceNext) else 0.3
            boon = -0.5 if isinstance(step, Forbid | Bar) else boon
            return to_players(step.players, [boon * side(ctx, me, seat) for seat in step.players.seats(ctx)])
        case Reprice(kind=kind) if kind is not None:
            seats = [seat for seat in game.seats if kind.side is None or kind.side.has(ctx, seat)]
            return -0.4 * step.price.amount(ctx) * sum(side(ctx, me, seat) for seat in seats)
        case ExtraTurn() | SkipTurn():
            return own * (_A_TURN if isinstance(step, ExtraTurn) else -_A_TURN)
        case EndFight():
            return -1.2 * side(ctx, me, game.state.turn_seat)
        case DrawFrom():
            return own * 0.8 * step.count.of(ctx)
        case CreateToken() | CreateIn():
            face = step.face(ctx)
            if face is None:
                return 0
            if isinstance(step, CreateIn):
                return 0.5 * step.number_made(ctx) * own
            token = Card(NO_CARD, face, ctx.seat, ctx.seat, "deck", "hand")
            return float(own * coach.worth(game, token) * step.number_made(ctx))
    return None


def card_boon(coach: Any, ctx: Context, action: CardAction, card: Card, worth: float) -> float:
    """Return the good that one of these verbs does to a card's controller."""
    game, to_user = ctx.game, side(ctx, card.seat, ctx.seat)
    match action:
        case DamageCards():
            return _damage(coach, ctx, card, action.count.of(ctx), card.seat)
        case Heal():
            return 0.2 * action.amount(ctx, card)
        case ProtectCards():
            return 0.15 * worth
        case SetAside():
            return -worth if game.in_play(card) or card.zone == "hand" else -0.1
        case PutOnTop():
            if game.in_play(card) or card.zone == "hand":
                return -worth * (1 if action.is_bottom else 0.7)
            return 0.2 * (1.2 - worth) if action.is_bottom else 0.2 * worth
        case ReturnToPlay():
            return worth
        case CreateCopy():
            return worth * to_user
        case BecomeCopy():
            copiers = action.changing(ctx, card)
            return float(sum((worth - coach.worth(game, c)) * side(ctx, card.seat, c.seat) for c in copiers))
        case Reprice():
            return -0.25 * action.price.amount(ctx) * (1 + worth / 100)
        case Double() | Halve():
            share = 0.5 if isinstance(action, Double) else -0.25
            return float(share * game.value(card, action.stat.id) * coach.price(action.stat.id))
        case RemoveUpTo() | MoveCounters() | RemoveAll():
            held = card.counters.get(action.counter.id, 0)
            taken = held if isinstance(action, RemoveAll) else min(held, action.count.of(ctx))
            return float(-taken * coach.price(action.counter.id))
        case Attach():
            return _attached(coach, ctx) * (1 + worth / 100)
    return 0


def _attached(coach: Any, ctx: Context) -> float:
    """Return what the source's continuous lines would do for the card that it is attached to."""
    total = 0.01
    for line, ability in enumerate(ctx.source.face.abilities if ctx.source else ()):
        if isinstance(ability.body, Always) and getattr(ability.body.cards, "id", "") == "host":
            use = Context(ctx.game, ctx.seat, ctx.source, ability, line)
            for key, _ in ability.alters:
                total += ability.amount(use, key) * coach.price(key)
    return total


def _damage(coach: Any, ctx: Context, victim: Victim, count: int, me: int) -> float:
    game, damage = ctx.game, damage_of(ctx)
    if isinstance(victim, Card):
        left = game.value(victim, damage.health) - victim.counters.get("damage", 0)
        share = 1 if count >= left else 0.4 * count / left
        return float(-share * coach.seen_worth(game, me, victim) * side(ctx, me, victim.seat))
    is_lethal = count >= game.counter(victim, damage.life) > 0
    return float(-(_DECISIVE if is_lethal else count * coach.price(damage.life)) * side(ctx, me, victim))
