"""Rating what fixers, rockers and netrunners could do in legwork."""

from rules.games.cyberpunk.coach.planning import Planner
from rules.games.cyberpunk.runs.legwork import JOBS
from rules.kernel import Card, Option

_STAYING_UNUSED = 0.1  # a runner that rests can no longer go out, give support or defend


def rate_changes(planner: Planner, runner: Card, role: str, options: list[Option]) -> list[float]:
    """C33, C35, C36: rate each change by what it adds to a run on its card in this turn."""
    seat, key = runner.seat, JOBS[role].key
    cuts: dict[tuple[Card | None, str], int] = {
        (each.card, key): int(each.value or 0) for each in options if each.verb != "raise_e_sec"
    }
    later, ratings = planner.after_legwork(runner, cuts), []
    for option in options:
        target, amount = option.card, int(option.value or 0)
        if option.verb == "raise_e_sec":
            gain = 0.04 * amount if target.face.type == "location" else -0.1
        elif target.seat == seat and target.face.type == "location":
            gain = -0.5
        else:
            before = _gain(planner, target)
            lasting = 0.025 * amount if role == "netrunner" and not before else 0  # it helps in a later turn
            gain = _gain(later, target) - before + lasting
        ratings.append(gain - _STAYING_UNUSED)
    return ratings


def _gain(planner: Planner, target: Card) -> float:
    runners, holder = planner.runners(planner.sender), target.seat
    if planner.number(holder, target, "dispatch") > runners.money:
        return 0
    return max(0, *planner.rate([(holder, target)]))
