"""Checks a coach, which rates the options of the real match and so must know no more than its seat."""

from collections.abc import Callable
from math import isclose, isfinite
from random import Random
from typing import TypeVar

from rules.kernel.match.match import Match
from rules.testing.faults import Fault, need
from rules.testing.secrecy import meaning

T = TypeVar("T")


def check_coach(match: Match, rng: Random, turn_begins: bool) -> None:
    """Raise `Fault` if the coach reads a hidden card, changes the table or gives no number."""
    if match.question is None:
        return
    seat, ratings = match.question.seat, _ratings(match)
    if len(ratings) == 1 and not turn_begins:  # a lone option is taken whatever its rating
        return
    sample = match.sample(seat, rng)
    sampled = _ratings(sample) if sample.question is not None else {}
    need(sampled.keys() == ratings.keys(), "leak", f"seat {seat}'s options rest on a hidden card")
    for option, rating in ratings.items():
        # Unseen cards lie in another order in a sample, and so may be summed in another order.
        if not isclose(rating, sampled[option], rel_tol=1e-9, abs_tol=1e-9):
            what = f"the coach's rating of {option[0]} for seat {seat} rests on a hidden card"
            raise Fault("coach_peeks", what, (rating, sampled[option]))
    if turn_begins:
        lead = _call_read_only(sample, "lead", lambda: match.terms.ruleset.coach.lead(sample.game, seat))
        need(lead is None or _is_finite(lead), "coach", f"the coach's lead is {lead!r}, not a finite number")


def _ratings(match: Match) -> dict[tuple[object, ...], float]:
    question, options, coach = match.question, list(match.options), match.terms.ruleset.coach
    assert question is not None
    rated = _call_read_only(match, "rate", lambda: coach.rate(match.game, question, options))
    need(options == match.options, "coach", "the coach's rate changed its list of options")
    need(
        hasattr(rated, "__len__") and len(rated) == len(options),
        "coach",
        f"the coach's rate gave {rated!r} for {len(options)} options, not a list with a number for each",
    )
    need(all(map(_is_finite, rated)), "coach", f"the coach's rate gave {rated!r}, not finite numbers")
    return dict(zip(map(meaning, options), rated, strict=True))


def _is_finite(number: object) -> bool:
    return isinstance(number, int | float) and isfinite(number)


def _call_read_only(match: Match, method: str, call: Callable[[], T]) -> T:
    def table() -> tuple[bytes, int]:
        return match.terms.encode(match.game.state), match.game.trace.changes

    before, answer = table(), call()
    need(table() == before, "coach", f"the coach's {method} changed the table")
    return answer
