"""Rating the choices within a run."""

from rules.games.cyberpunk.coach.clash import Side
from rules.games.cyberpunk.coach.planning import Planner
from rules.games.cyberpunk.coach.standoff import Standoff
from rules.games.cyberpunk.reconstruction.run import DEFENCE, SENDER, Run
from rules.kernel import Card, Option, Question


def rate_team(planner: Planner, run: Run, options: list[Option]) -> list[float]:
    """C24."""
    team = planner.plan(run.holder, run.target, planner.prize(run.holder, run.target))[1]
    return _toward([each.card for each in team], options)


def rate_defence(standoff: Standoff, options: list[Option]) -> list[float]:
    """C25."""
    crew, best, least = standoff.crews[DEFENCE], Side(()), 0.0
    standoff.sides[SENDER].backing += standoff.reserve
    standoff.reserve = 0
    standoff.security["m_sec"] += crew.coverage
    standoff.security["e_sec"] += crew.hacking - standoff.crews[SENDER].hacking
    sturdy = sorted(crew.ranked, key=lambda each: each.sting / (1 + each.short + each.guard))
    others = [crew.side(team) for team in (crew.team(sturdy), sturdy[:1], crew.team(crew.ranked)[:2]) if team]
    for at, side in enumerate([best, *crew.defences, *others]):
        standoff.sides[DEFENCE] = side
        loss = standoff.gain() + 0.03 * len(side.team)
        if not at or loss < least:
            best, least = side, loss
    return _toward([each.card for each in best.team], options)


def _toward(team: list[Card], options: list[Option]) -> list[float]:
    """Pick these in order, and then stop."""
    return [
        0 if not each.cards else 1 - 0.01 * team.index(each.cards[0]) if each.cards[0] in team else -0.3
        for each in options
    ]


def rate_assignment(standoff: Standoff, question: Question, options: list[Option]) -> list[float]:
    """C39."""
    run, solo = standoff.run, question.about[0]
    power, sign = run.game.value(solo, "power"), 1 if question.seat == run.sender else -1
    standoff.security["m_sec"] += standoff.crews[DEFENCE].coverage * run.is_attack
    shares = [int(option.value or 0) for option in options]
    return [sign * standoff.if_changed(solo, short, power - short) + 0.01 * short for short in shares]


def rate_arrest(standoff: Standoff, question: Question, options: list[Option]) -> list[float]:
    """C31."""
    side = SENDER if question.seat == standoff.run.sender else DEFENCE
    before, cop, ratings = standoff.gain(), standoff.find(question.about[0]), []
    if cop is not None:
        cop.short = 0
    for option in options:
        if suspect := option.cards and standoff.find(option.cards[0]):
            change = standoff.gain() + standoff.if_gone(suspect.card) - before
            ratings.append(
                suspect.jailed + standoff.sides[side].bounty + (change if side == SENDER else -change)
            )
        else:
            ratings.append(0)
    return ratings


def rate_hits(planner: Planner, options: list[Option]) -> list[float]:
    """C27."""
    cards = [each.cards[0] for each in options if each.cards]
    stings = {}
    for each in [planner.crew(card.seat).fighter(card) for card in cards]:
        lost = each.punch if each.bare else each.maimed
        stings[each.card] = each.sting + 0.05 * lost - 0.02 * each.guard
    most = max(stings.values(), default=0)
    return [
        max(0.05, stings[each.cards[0]]) if each.cards else most + 1 if each.verb == "hit_all" else 0
        for each in options
    ]


def rate_support(standoff: Standoff, seat: int, option: Option) -> float:
    """C26, C34, C36. A third player steps in only against a sender who is about to win."""
    side, amount = standoff.run.side_of(seat), int(option.value or 0)
    if side is None and standoff.crews[SENDER].market.ops < 0.75:
        return -0.2
    sign = 1 if side == SENDER else -1
    if option.verb == "support":
        gain = sign * standoff.if_backed(side or DEFENCE, amount)
        if side == SENDER:  # one shot of several that are needed
            gain = max(gain, standoff.gain() - standoff.gain(hoping=False))
        return gain + 0.01 * min(amount, 10) - 0.15
    if option.verb == "broadcast":
        return 0.02 - standoff.if_shifted("m_sec", amount)
    gain = sign * standoff.if_shifted("e_sec", -sign * amount)
    if side == SENDER:
        return max(gain, 0.5 * standoff.if_shifted("e_sec", -standoff.crews[SENDER].hacking)) - 0.02
    return gain + 0.02
