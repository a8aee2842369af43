"""Rating the choices within a run."""

from rules.games.cyberpunk.coach.fight import FightSide
from rules.games.cyberpunk.coach.forecast import RunForecast
from rules.games.cyberpunk.coach.planning import Planner
from rules.games.cyberpunk.runs.run import DEFENCE, SENDER, Run
from rules.kernel import Card, Option, Question


def rate_team(planner: Planner, run: Run, options: list[Option]) -> list[float]:
    """C24: rate the runners to send, by the best plan."""
    team = planner.plan(run.holder, run.target, planner.prize(run.holder, run.target))[1]
    return _toward([each.card for each in team], options)


def rate_defence(forecast: RunForecast, options: list[Option]) -> list[float]:
    """C25: rate the runners to defend with, by the team that loses least."""
    runners, best, least = forecast.runners[DEFENCE], FightSide(()), 0.0
    forecast.sides[SENDER].backing += forecast.reserve
    forecast.reserve = 0
    forecast.security["m_sec"] += runners.media_power
    sturdy = sorted(runners.ranked, key=lambda each: each.hit_cost / (1 + each.short + each.defense))
    others = [
        runners.side(team)
        for team in (runners.team(sturdy), sturdy[:1], runners.team(runners.ranked)[:2])
        if team
    ]
    for at, side in enumerate([best, *runners.defences, *others]):
        forecast.sides[DEFENCE] = side
        loss = forecast.gain() + 0.03 * len(side.team)
        if not at or loss < least:
            best, least = side, loss
    return _toward([each.card for each in best.team], options)


def _toward(team: list[Card], options: list[Option]) -> list[float]:
    """Rate options so that these runners are picked in order, and no others."""
    return [
        0 if not each.cards else 1 - 0.01 * team.index(each.cards[0]) if each.cards[0] in team else -0.3
        for each in options
    ]


def rate_assignment(forecast: RunForecast, question: Question, options: list[Option]) -> list[float]:
    """C39: rate the ways to share a solo's power."""
    run, solo = forecast.run, question.about[0]
    power, sign = run.game.value(solo, "power"), 1 if question.seat == run.sender else -1
    forecast.security["m_sec"] += forecast.runners[DEFENCE].media_power * run.is_attack
    shares = [int(option.value or 0) for option in options]
    return [sign * forecast.if_changed(solo, short, power - short) + 0.01 * short for short in shares]


def rate_arrest(forecast: RunForecast, question: Question, options: list[Option]) -> list[float]:
    """C31: rate the runners to arrest."""
    side = SENDER if question.seat == forecast.run.sender else DEFENCE
    before, ratings = forecast.gain(), []
    for cop in filter(None, map(forecast.find, question.about)):
        cop.short = 0
    for option in options:
        if suspect := option.cards and forecast.find(option.cards[0]):
            change = forecast.gain() + forecast.if_gone(suspect.card) - before
            ratings.append(
                suspect.arrest_cost
                + forecast.sides[side].arrest_worth
                + (change if side == SENDER else -change)
            )
        else:
            ratings.append(0)
    return ratings


def rate_hits(planner: Planner, options: list[Option]) -> list[float]:
    """C27: rate the runners to deal damage to."""
    cards = [each.cards[0] for each in options if each.cards]
    hit_costs = {}
    for each in [planner.runners(card.seat).fighter(card) for card in cards]:
        lost = each.offense if each.unshielded else each.offense_lost
        hit_costs[each.card] = each.hit_cost + 0.05 * lost - 0.02 * each.defense
    most = max(hit_costs.values(), default=0)
    return [
        max(0.05, hit_costs[each.cards[0]]) if each.cards else most + 1 if each.verb == "hit_all" else 0
        for each in options
    ]


def rate_support(forecast: RunForecast, seat: int, option: Option) -> float:
    """C26: rate a runner's support. A third player steps in only against a sender about to win."""
    side, amount = forecast.run.side_of(seat), int(option.value or 0)
    if side is None and forecast.runners[SENDER].values.ops < 0.75:
        return -0.2
    sign = 1 if side == SENDER else -1
    if option.verb == "support":
        gain = sign * forecast.if_backed(side or DEFENCE, amount)
        if side == SENDER:  # one shot of several that are needed
            gain = max(gain, forecast.gain() - forecast.gain(hoping=False))
        return gain + 0.01 * min(amount, 10) - 0.15
    return 0.02 - forecast.if_shifted("m_sec", amount)
