"""`advise`: looks for the smallest changes that bring a measure to its target.

It plays the game as it is, and stops if nothing is wrong. It then tries one large change each way to every
candidate, and drops the hopeless in three rounds. For the few that are left it tries every size of change.
The best are judged on fresh seeds, so the luck that picked them cannot confirm them.
"""

from math import fsum
from typing import NamedTuple

from msgspec.structs import replace

from app.lab.arms import ArmSetup
from app.lab.experiments import AS_IT_IS, baseline_of
from app.lab.plans import Experiment, Measure, Plan
from app.lab.reporting import measures
from app.lab.reporting.search_reports import is_broken, is_off_target, target_of
from app.lab.searches import candidates
from app.lab.searches.candidates import Direction, Step
from app.lab.searches.rounds import Rounds, check_effort, round_of, with_early_stalls
from app.lab.tally import Tally, Totals
from app.words import problem
from rules.kernel.errors import Refusal

_SCREENS = (20, 10, 5)  # each screening round plays one in so many of the deals that confirm
_SIZINGS = (5, 2)  # and so does each round that sizes the changes
_SIZES_TRIED_AGAIN = 3
_DIRECTIONS_SIZED = 5
_FINALISTS = 4
_NEARLY_AS_GOOD = 0.2  # of the distance to the target
_USUAL_ARMS = 90


def advise(plan: Plan, measure: Measure, games: int, seed: int, target: float | None = None) -> Experiment:
    """Make the search. `target` is in percent, or in turns. Raises `Refusal` if nothing can be varied."""
    check_effort(games)
    base = baseline_of(plan, measure)
    if measure == "deck" and base.ruleset.has_own_decks and len(base.decks) < 2:
        raise Refusal(problem("lab_no_rival_deck"))
    if target is not None and not (target > 0 if measure == "turns" else 0 <= target <= 100):
        raise Refusal(problem("lab_bad_target"))
    if not any(candidates.numbers_on_cards(base).values()) and not any(candidates.of_rules(base)):
        raise Refusal(problem("lab_nothing_to_vary"))
    target = target if target is None or measure == "turns" else target / 100
    names = (base.report_names(),)
    return Experiment("advise", plan, (AS_IT_IS,), names, games, seed, measure=measure, target=target)


def planned_games(games: int) -> int:
    """Return about how many games a search plays in all."""
    screens = sum(_USUAL_ARMS // 3**at * games // share for at, share in enumerate(_SCREENS))
    sized = zip((5 * _DIRECTIONS_SIZED, _SIZES_TRIED_AGAIN * _FINALISTS), _SIZINGS, strict=True)
    return games + screens + sum(arms * games // share for arms, share in sized) + (1 + _FINALISTS) * games


class _Trial(NamedTuple):
    """How far a change moved each of an imbalance's numbers, in so many deals."""

    games: int
    moves: list[float]


class _Imbalance:
    """How far the baseline is from the target: in one number, or for the spread in one for each deck."""

    def __init__(self, experiment: Experiment, baseline: Tally) -> None:
        self._measure, self.target = experiment.measure, target_of(experiment, baseline)
        self._decks = sorted(baseline.decks)
        self._now = self._values(baseline)
        middle = fsum(self._now) / len(self._now) if self._measure == "spread" else self.target
        self._offsets = [each - middle for each in self._now]
        self.distance = self._distance(self._now)

    def _values(self, tally: Tally) -> list[float]:
        if self._measure != "spread":
            return [measures.level(self._measure, tally).estimate]
        return [each.wins / each.games if (each := tally.decks.get(deck)) else 0.0 for deck in self._decks]

    def moves(self, totals: Totals, arm: int) -> list[float]:
        """Return how far an arm moved each number."""
        before, after = (self._values(totals.tallies[each]) for each in (0, arm))
        return [b - a for a, b in zip(before, after, strict=True)]

    def _distance(self, values: list[float]) -> float:
        return abs((max(values) - min(values) if self._measure == "spread" else values[0]) - self.target)

    def progress(self, totals: Totals, arm: int) -> float:
        """Return how far an arm moved the right way, even if past the target."""
        return -fsum(a * b for a, b in zip(self._offsets, self.moves(totals, arm), strict=True))

    def distance_after(self, trials: list[_Trial]) -> float:
        """Return how far from the target a change would leave the baseline, by all its trials."""
        games = sum(each.games for each in trials)
        moved = (fsum(t.games * t.moves[at] for t in trials) / games for at in range(len(self._now)))
        return self._distance([a + b for a, b in zip(self._now, moved, strict=True)])


def _screen(
    experiment: Experiment, imbalance: _Imbalance, directions: list[Direction]
) -> Rounds[list[Direction]]:
    """Return the directions whose probes move the measure furthest the right way."""
    scores = dict.fromkeys(range(len(directions)), 0.0)
    for share in _SCREENS:
        if len(scores) <= _DIRECTIONS_SIZED:
            break
        games = max(10, experiment.games // share)
        probes = [directions[at].probe.arm for at in scores]
        totals = yield round_of(experiment, f"screen {share}", [AS_IT_IS, *probes], games)
        scores = {
            at: score + games * imbalance.progress(totals, arm)
            for arm, (at, score) in enumerate(scores.items(), start=1)
            if not is_broken(totals.tallies[arm], totals.tallies[0])
        }
        kept = _DIRECTIONS_SIZED if share == _SCREENS[-1] else max(2 * _DIRECTIONS_SIZED, len(scores) // 3)
        scores = {at: scores[at] for at in sorted(scores, key=lambda at: -scores[at])[:kept]}
    return [directions[at] for at, score in scores.items() if score >= 0]


def _size(
    experiment: Experiment, base: ArmSetup, imbalance: _Imbalance, directions: list[Direction]
) -> Rounds[list[Step]]:
    """Return, for the best directions, the smallest step that does nearly as well as any."""
    playable = (
        [step for step in each.steps if candidates.is_playable(base, step.arm)] for each in directions
    )
    ways = [[(step, list[_Trial]()) for step in steps] for steps in playable]
    slack = _NEARLY_AS_GOOD * imbalance.distance

    def left(tried: tuple[Step, list[_Trial]]) -> float:
        return imbalance.distance_after(tried[1])

    for share in _SIZINGS:
        if not (every := [tried for way in ways for tried in way]):
            return []
        games = max(40, experiment.games // share)
        totals = yield round_of(experiment, f"size {share}", [AS_IT_IS, *(s.arm for s, _ in every)], games)
        for arm, (_, trials) in enumerate(every, start=1):
            trials.append(_Trial(games, imbalance.moves(totals, arm)))
            if is_broken(totals.tallies[arm], totals.tallies[0]):
                trials.clear()
        ways = [sorted((each for each in way if each[1]), key=left)[:_SIZES_TRIED_AGAIN] for way in ways]
        ways = [way for way in ways if way and left(way[0]) < imbalance.distance - slack]
        ways = sorted(ways, key=lambda way: left(way[0]))[:_FINALISTS]
    good = ([each[0] for each in way if left(each) <= left(way[0]) + slack / 2] for way in ways)
    return sorted((min(steps, key=lambda step: step.size) for steps in good), key=lambda step: step.size)


def search(experiment: Experiment) -> Rounds[Experiment]:
    """Play the search's rounds, and return the experiment that confirms what it found."""
    [baseline] = (yield replace(experiment, kind="matchups")).tallies
    if not is_off_target(experiment, baseline):
        return experiment
    base, imbalance = baseline_of(experiment.plan), _Imbalance(experiment, baseline)
    even = measures.deck_even(baseline, experiment.arm_names[0].sides)
    directions = [*candidates.of_rules(base), *candidates.of_cards(base, experiment.measure, baseline, even)]
    limited = with_early_stalls(experiment, [baseline])
    promising = yield from _screen(limited, imbalance, directions)
    finalists = yield from _size(limited, base, imbalance, promising)
    last = round_of(experiment, "confirm", [AS_IT_IS, *(step.arm for step in finalists)], experiment.games)
    return replace(last, kind="advise", target=imbalance.target, tried=max(1, len(directions)))
