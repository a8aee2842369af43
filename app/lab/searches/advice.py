"""`advise`: looks for the smallest changes that bring a measure to its target.

It plays the game as it is, and stops if nothing is wrong. It then tries one large change each way to every
candidate, and drops the hopeless in three rounds. For the few that are left it tries every size of change.
The best are judged on fresh seeds, so the luck that picked them cannot confirm them.
"""

from math import fsum

from msgspec.structs import replace

from app.lab.arms import ArmSetup
from app.lab.experiments import AS_IT_IS, baseline_of
from app.lab.plans import Experiment, Measure, Plan
from app.lab.reporting import measures
from app.lab.reporting.search_reports import is_broken, is_off_target, target_of
from app.lab.searches import candidates
from app.lab.searches.candidates import Direction, Step
from app.lab.searches.rounds import Rounds, check_effort, impatient, round_of
from app.lab.tally import Tally, Totals
from app.words import problem
from rules.kernel.errors import Refusal

_SCREENS = (20, 10, 5)  # each screening round plays one in so many of the deals that confirm
_SIZING = 4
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
    return games + screens + 5 * _DIRECTIONS_SIZED * games // _SIZING + (1 + _FINALISTS) * games


class _Problem:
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

    def _moves(self, totals: Totals, arm: int) -> list[float]:
        before, after = (self._values(totals.tallies[each]) for each in (0, arm))
        return [b - a for a, b in zip(before, after, strict=True)]

    def _distance(self, values: list[float]) -> float:
        return abs((max(values) - min(values) if self._measure == "spread" else values[0]) - self.target)

    def progress(self, totals: Totals, arm: int) -> float:
        """Return how far an arm moved the right way, even if past the target."""
        return -fsum(a * b for a, b in zip(self._offsets, self._moves(totals, arm), strict=True))

    def distance_after(self, totals: Totals, arm: int) -> float:
        """Return how far from the target an arm would leave the baseline."""
        return self._distance([a + b for a, b in zip(self._now, self._moves(totals, arm), strict=True)])


def _screen(experiment: Experiment, wrong: _Problem, directions: list[Direction]) -> Rounds[list[Direction]]:
    """Return the directions whose probes move the measure furthest the right way."""
    scores = dict.fromkeys(range(len(directions)), 0.0)
    for share in _SCREENS:
        if len(scores) <= _DIRECTIONS_SIZED:
            break
        games = max(10, experiment.games // share)
        probes = [directions[at].probe.arm for at in scores]
        totals = yield round_of(experiment, f"screen {share}", [AS_IT_IS, *probes], games)
        scores = {
            at: score + games * wrong.progress(totals, arm)
            for arm, (at, score) in enumerate(scores.items(), start=1)
            if not is_broken(totals.tallies[arm], totals.tallies[0])
        }
        kept = _DIRECTIONS_SIZED if share == _SCREENS[-1] else max(2 * _DIRECTIONS_SIZED, len(scores) // 3)
        scores = {at: scores[at] for at in sorted(scores, key=lambda at: -scores[at])[:kept]}
    return [directions[at] for at, score in scores.items() if score >= 0]


def _size(
    experiment: Experiment, base: ArmSetup, wrong: _Problem, directions: list[Direction]
) -> Rounds[list[Step]]:
    """Return, for the best directions, the smallest step that does nearly as well as any."""
    steps = [
        (at, step)
        for at, direction in enumerate(directions)
        for step in direction.steps
        if candidates.is_playable(base, step.arm)
    ]
    arms = [AS_IT_IS, *(step.arm for _, step in steps)]
    totals = yield round_of(experiment, "size", arms, max(40, experiment.games // _SIZING))
    tried: dict[int, list[tuple[float, Step]]] = {}
    for arm, (at, step) in enumerate(steps, start=1):
        if not is_broken(totals.tallies[arm], totals.tallies[0]):
            tried.setdefault(at, []).append((wrong.distance_after(totals, arm), step))
    chosen, slack = [], _NEARLY_AS_GOOD * wrong.distance
    for each in tried.values():
        if (best := min(left for left, _ in each)) < wrong.distance - slack:
            chosen.append(next(pair for pair in each if pair[0] <= best + slack / 2))
    best_few = sorted(chosen, key=lambda pair: pair[0])[:_FINALISTS]
    return sorted((step for _, step in best_few), key=lambda step: step.size)


def search(experiment: Experiment) -> Rounds[Experiment]:
    """Play the search's rounds, and return the experiment that confirms what it found."""
    [baseline] = (yield replace(experiment, kind="matchups")).tallies
    if not is_off_target(experiment, baseline):
        return experiment
    base, wrong = baseline_of(experiment.plan), _Problem(experiment, baseline)
    even = measures.deck_even(baseline, experiment.arm_names[0].sides)
    directions = [*candidates.of_rules(base), *candidates.of_cards(base, experiment.measure, baseline, even)]
    hasty = impatient(experiment, [baseline])
    finalists = yield from _size(hasty, base, wrong, (yield from _screen(hasty, wrong, directions)))
    last = round_of(experiment, "confirm", [AS_IT_IS, *(step.arm for step in finalists)], experiment.games)
    return replace(last, kind="advise", target=wrong.target, tried=max(1, len(directions)))
