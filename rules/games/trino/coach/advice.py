"""Rates a bot's options: it finds the red text that its deck is built on, and plays to meet it."""

from collections.abc import Sequence

from rules.effects import (
    CardAction,
    Context,
    Destroy,
    Discard,
    EffectCoach,
    Either,
    Grant,
    Rest,
    ReturnToDeck,
    ReturnToHand,
    Topic,
    ability_at,
)
from rules.games.trino.battle import able_attackers
from rules.games.trino.battle_state import Battle, Manner
from rules.games.trino.coach.battles import MANNERS, BattleForecast
from rules.games.trino.coach.evaluation import Evaluation
from rules.games.trino.coach.summaries import changes_of, step_changes, summary_of
from rules.games.trino.field import stands
from rules.games.trino.game import Trino
from rules.games.trino.phrases import Stack
from rules.kernel import Card, Option, Question

_ROUNDING = 0.5  # cards that differ by less are equally good to search for, so that games differ


class TrinoCoach(EffectCoach[Trino]):
    """The coach of TriNo. Ratings are in cards."""

    foresight = 1

    def stakes(self, question: Question) -> float:
        return 0.25

    def rate(self, game: Trino, question: Question, options: list[Option]) -> Sequence[float]:
        seat = question.seat
        for option in options:
            if option.cards and not option.cards[0].known >> seat & 1:
                return [0] * len(options)
        evaluation, verb = Evaluation(game, seat), options[0].verb
        if isinstance(question.topic, Topic):
            return [self._for_effect(evaluation, question.topic, option) for option in options]
        if verb == "take":
            return _searches(evaluation, question.about, options)
        if verb in ("play", "activate", "discard"):
            return _plays(evaluation, options)
        if verb == "attack":
            return _attackers(BattleForecast(evaluation), question.about, options)
        if verb in ("attribute", "number", "target", "block", "corner"):
            return _in_battle(BattleForecast(evaluation), question, options)
        return [0] * len(options)

    def _for_effect(self, evaluation: Evaluation, topic: Topic, option: Option) -> float:
        """Rate an answer to a question that an effect asks."""
        ctx, step = topic
        seat = evaluation.seat
        if option.verb == "pass":
            return 0
        if (gain := self.choice_gain(topic, option)) is not None:
            return gain
        if isinstance(step, Either):
            return evaluation.total(
                seat, step_changes(step.second if option.value == 1 else step.first), None, ctx
            )
        if step is None:
            return 0.01 + evaluation.total(seat, changes_of(ctx.ability), None, ctx)
        if not option.cards:
            return (
                0.01
                + evaluation.total(seat, step_changes(step), None, ctx)
                + self.sequel_gain(evaluation.game, ctx, step)
            )
        card = option.cards[0]
        if isinstance(step, CardAction):
            return self._on_card(evaluation, ctx, step, card)
        return evaluation.playing(card) * (-1 if isinstance(step, Discard) else 1)

    def _on_card(self, evaluation: Evaluation, ctx: Context, action: CardAction, card: Card) -> float:
        """Rate a card as the object of an effect's verb."""
        game, side = evaluation.game, 1 if card.seat == evaluation.seat else -1
        if not stands(card):
            worth = evaluation.playing(card) if side > 0 else 1
            if isinstance(action, ReturnToDeck | ReturnToHand) and card.zone != "hand":
                return side * (1 + worth / 4)
            boon = self.card_boon(game, ctx, action, card, max(0.2, worth))
            return side * boon + evaluation.total(evaluation.seat, step_changes(action))
        worth = max(0.2, evaluation.lasting(card))
        if isinstance(action, Stack | Grant) and side > 0:
            qualities = summary_of(card.face).qualities
            ready = card in able_attackers(game, card.seat)
            return (
                0.1 * worth
                + 0.3 * ready
                + 0.6 * ("unblockable" in qualities)
                + 0.5 * ("no_attack" not in qualities)
            )
        if isinstance(action, Rest) and game.state.turn_seat == card.seat:
            return -side * (0.1 + evaluation.hit(card))
        if isinstance(action, Destroy) and game.has(card, "effect_proof"):
            return 0
        return side * self.card_boon(game, ctx, action, card, worth)

    def lead(self, game: Trino, seat: int) -> float:
        return _score(Evaluation(game, seat)) - _score(Evaluation(game, 1 - seat))


def _score(evaluation: Evaluation) -> float:
    """Return how well a seat stands. The weights are fitted to bots' games."""
    seat = evaluation.seat
    done, cards = 1 - evaluation.left[seat], len(evaluation.fields[seat]) + 0.5 * len(evaluation.hand)
    to_move = seat == evaluation.game.state.turn_seat
    return 0.8 * done + 0.2 * cards + to_move * (0.3 + 0.3 * done) - 0.025 * max(0, evaluation.shortfall)


def _counters_for(card: Card) -> int:
    """T7: return the counters that discarding a card gives."""
    return sum(card.face.numbers.values())


def _replaces_itself(card: Card, worth: float) -> bool:
    """Return whether playing a card brings other cards to discard."""
    played = summary_of(card.face).played
    return worth > 0 and any(
        each[:2] == ("hand", True) and each.amount > 0 for _, ys in played for each in ys
    )


def _searches(evaluation: Evaluation, taken: Sequence[Card], options: list[Option]) -> list[float]:
    """T5: rate the cards that a search could take."""
    held = [*evaluation.hand, *(card for card in taken if card.known >> evaluation.seat & 1)]
    has_ending = any(summary_of(card.face).goals for card in held)
    short = evaluation.shortfall - sum(_counters_for(card) for card in held)

    def rating(card: Card) -> float:
        summary = summary_of(card.face)
        worth = evaluation.playing(card)
        if summary.goals and has_ending:
            worth = min(worth, 0)
        elif summary.played and any(ability.once for ability in card.face.abilities):
            worth -= 1.5 * sum(each.face.name == card.face.name for each in held)
        if short > 0:
            as_discard = 1 + 0.25 * min(short, _counters_for(card))
            worth = worth + 2 if _replaces_itself(card, worth) else max(worth, as_discard)
        return worth // _ROUNDING * _ROUNDING

    return [rating(option.cards[0]) if option.cards else -1 for option in options]


def _plays(evaluation: Evaluation, options: list[Option]) -> list[float]:
    """T6, T7: rate playing, activating and discarding. The least useful cards are kept to discard."""
    game, seat = evaluation.game, evaluation.seat
    worths = {card: evaluation.playing(card) for card in evaluation.hand}
    short, to_discard = evaluation.shortfall if game.state.turn_seat == seat else 0, []
    for card in sorted(worths, key=lambda card: worths[card] / (1 + _counters_for(card))):
        if (
            short > 0
            and _counters_for(card)
            and worths[card] < 10
            and not _replaces_itself(card, worths[card])
        ):
            to_discard.append(card)
            short -= _counters_for(card)

    def rating(option: Option) -> float:
        card = option.cards[0]
        if option.verb == "activate":
            return _activating(evaluation, card, option.value if isinstance(option.value, int) else 0)
        worth = worths.get(card, 0)
        if option.verb == "discard":
            return 2 - worth / 10 if card in to_discard else -0.1 - max(0, worth)
        return -1 if card in to_discard else worth

    return [rating(option) if option.cards else 0 for option in options]


def _activating(evaluation: Evaluation, card: Card, line: int) -> float:
    game, ability = evaluation.game, ability_at(evaluation.game, card.face, line)
    changes = changes_of(ability)
    paid = -sum(int(each.amount) for each in changes if each[:2] == ("counters", True))
    if evaluation.shortfall and evaluation.shortfall + paid > 0 < paid:
        return -1
    attacks = game.state.turn_seat == card.seat and able_attackers(game, card.seat)
    if not attacks and any(isinstance(each, Grant) for _, each in ability.targets):
        return -0.5
    gain = evaluation.total(card.seat, changes, card, Context(game, card.seat, card, ability, line))
    goes: int = game.state.turn_state.goes  # T6 lets an ability without a cost be used without end
    return gain - 0.05 - 0.02 * max(0, goes - 20)


def _attackers(forecast: BattleForecast, picked: Sequence[Card], options: list[Option]) -> list[float]:
    """T20: rate each attacker, in the kind of battle that would gain most."""
    evaluation = forecast.evaluation
    able = able_attackers(evaluation.game, forecast.seat)
    as_blocker = 0 if evaluation.game.options["rested_may_block"] else 0.7 * evaluation.blocking
    guards = len(evaluation.fields[evaluation.foe])
    best: dict[Card, float] = {}
    most = 0.0
    for gains in forecast.battles(able):
        # One that is blocked to no harm still lets another through.
        as_distraction = 0.5 * max(gains.values())
        order = sorted(able, key=gains.__getitem__)
        nets, total = {}, 0.0
        for place, card in enumerate(order):
            stays = place < guards and "no_block" not in summary_of(card.face).qualities
            nets[card] = (gains[card] or as_distraction) - (as_blocker if stays else 0) - 0.001
            total += gains[card] - (as_blocker if stays else 0) if nets[card] > 0 else 0
        if not best or total > most:
            best, most = nets, total
    left = [best[card] for card in able if card not in picked]
    everyone = max(left) + 0.01 if min(left) > 0 else min(left)
    return [
        best[option.cards[0]] if option.cards else everyone if option.verb == "attack_all" else 0
        for option in options
    ]


def _in_battle(forecast: BattleForecast, question: Question, options: list[Option]) -> list[float]:
    """Rate a kind of battle, a target, a blocker or a corner."""
    battle, about = forecast.game.battle, question.about
    side = 1 if question.seat == forecast.seat else -1
    if not all(stands(card) for card in about):
        return [0] * len(options)
    if isinstance(question.topic, Battle):
        return _targets(forecast, question.topic, about[0], options)
    if battle is None:
        totals = dict.fromkeys(("attribute", "number"), -1e9)
        for manner, gains in zip(MANNERS, forecast.battles(about), strict=True):
            total = 0.0
            for gain in gains.values():
                total += gain
            totals[manner.kind] = max(totals[manner.kind], total)
        return [totals[option.verb] for option in options]
    if options[0].verb == "block":
        return _blocks(forecast, battle, about[0], options)
    if options[0].verb != "corner":
        return [side * forecast.card_fight(about[0], about[1], Manner(option.verb)) for option in options]
    own = battle.fights[0].manner
    fights, attack = battle.fights[:1] if own else battle.fights, (own or battle.manner).attack
    corners = [str(option.value) for option in options]
    manners = [Manner("number", attack, each) if attack else Manner("number", each) for each in corners]
    return [side * forecast.outcome(battle, fights, manner) for manner in manners]


def _targets(forecast: BattleForecast, battle: Battle, attacker: Card, options: list[Option]) -> list[float]:
    taken = [fight.target for fight in battle.fights]
    targets = [option.cards[0] if option.cards else None for option in options]
    return [
        -0.1 if card and card in taken else forecast.fight(attacker, card, battle.manner) for card in targets
    ]


def _blocks(forecast: BattleForecast, battle: Battle, attacker: Card, options: list[Option]) -> list[float]:
    """T21: rate the blockers. One is saved for a later attacker that would do more harm."""
    game, manner = forecast.game, battle.manner
    at = next(at for at, fight in enumerate(battle.fights) if fight.attacker is attacker)
    harm = forecast.fight(attacker, battle.fights[at].target, manner)
    later = [
        forecast.fight(fight.attacker, fight.target, manner)
        for fight in battle.fights[at + 1 :]
        if battle.is_on(fight) and not game.value(fight.attacker, "unblockable")
    ]
    blockers = sum(option.verb == "block" for option in options)
    saved = 0.8 * max(0, sorted(later)[-blockers]) if len(later) >= blockers else 0
    if forecast.is_lethal(battle):
        harm, saved = harm + 10, saved * 1.25 + 10 * bool(saved) - 0.01

    def rating(option: Option) -> float:
        if option.cards:
            return harm - forecast.fight(attacker, option.card, manner) - saved
        return 0 if option.verb == "pass" else -0.01 - max([0, *later])

    return [rating(option) for option in options]
