"""How far to trust a report's bots: some games against `random` and `search`, and of `search` alone."""

from msgspec.structs import replace

from app.lab.experiments import AS_IT_IS
from app.lab.plans import Arm, Experiment
from app.lab.reporting import intervals, measures
from app.lab.reporting.intervals import Interval, Rate, wilson
from app.lab.reporting.measures import FAIR, Change
from app.lab.reporting.trust import Disagreement, Trust
from app.lab.searches.rounds import Rounds, round_of
from app.lab.tally import Pairs, Score, Totals
from rules.kernel.words import Wording

MAX_CHECK_GAMES = 1_000
AMPLE_WORK = 400_000  # for a check that nobody waits for
USUAL_WORK = 150_000

_DECISIONS_A_SEARCH = 120  # what one decision of `search` costs, in decisions of `quick`
_USUAL_GAMES = 40
_LEAST_DEALS = 100  # a shorter run is too rough for its bots to be worth checking
_LEAST_OPINION = 8


def is_due(experiment: Experiment, totals: Totals) -> bool:
    """Return whether a run that has ended is followed by a check of its bots."""
    is_long_enough = totals.tallies[0].games >= _LEAST_DEALS
    wanted = is_long_enough if experiment.check_games is None else experiment.check_games
    return bool(wanted) and set(experiment.plan.bots) == {"quick"}


def _sizes(experiment: Experiment, totals: Totals, arms: int) -> tuple[int, int, int]:
    """Return the games against `random`, those against `search`, and the deals of `search` alone.

    They follow from the run's own decisions and not from the clock, so every machine plays the same.
    """
    if (asked := experiment.check_games) is not None:
        return asked, asked, asked
    first, sides = totals.tallies[0], experiment.arm_names[0].sides
    played = sum(each.decisions for each in totals.tallies)
    work = min(experiment.check_work, 10 * played) or played // 10
    # How many games `search` can play on one side.
    affordable = work * sides * first.games // max(1, first.decisions * _DECISIONS_A_SEARCH)
    opinion = min(_USUAL_GAMES, 3 * affordable // (4 * sides * arms))
    opinion = opinion if opinion >= _LEAST_OPINION else 0
    return _USUAL_GAMES // 2, max(sides, min(_USUAL_GAMES, affordable - opinion * sides * arms)), opinion


def _arms_compared(experiment: Experiment) -> int:
    return min(2, len(experiment.arms))


def work_done(experiment: Experiment, totals: Totals, rounds: list[Totals]) -> tuple[int, int]:
    """Return how many sides `search` has played in these rounds, and will in all. The rest takes no time."""
    sides, arms = experiment.arm_names[0].sides, _arms_compared(experiment)
    _, with_search, opinion = _sizes(experiment, totals, arms)
    weights, alone = ((0, 1, sides), with_search) if sides > 1 else ((1,), 0)
    done = sum(weight * each.done for weight, each in zip(weights, rounds, strict=False))
    return done, max(1, done, alone + opinion * arms * sides)


def _alone(experiment: Experiment, bot: str, others: str, games: int) -> Rounds[Rate]:
    """Return one bot's win rate against others. Each deal is played with it on every side in turn."""
    sides = range(experiment.arm_names[0].sides)
    arms = [
        Arm(AS_IT_IS.label, bots=tuple(bot if each == side else others for each in sides)) for side in sides
    ]
    totals = yield replace(round_of(experiment, "check", arms, games // len(sides)), arm_names=())
    return wilson(Score(totals.done, sum(totals.tallies[side].wins.get(side, 0) for side in sides)))


def _changes(experiment: Experiment, totals: Totals, arm: int) -> list[Change]:
    """Return the changes that a verdict on an arm rests on."""
    if experiment.kind != "compare" or experiment.measure != "deck" or experiment.plan.seating != "all":
        return [measures.change(experiment, totals, experiment.measure, arm)]
    decks, pairs = experiment.arm_names[0].decks, totals.pairs[arm]
    return [measures.deck_change(pairs.get(at, Pairs()), name, len(decks)) for at, name in enumerate(decks)]


def _differ(quick: Interval, search: Interval, middle: float, margin: float) -> bool:
    """Return whether two figures differ by more than luck, and do not lie well to the same side."""
    gap = intervals.difference(quick, search)
    sides = {
        (each.estimate > middle + margin) - (each.estimate < middle - margin) for each in (quick, search)
    }
    return len(sides) > 1 and abs(gap.estimate) > margin and not gap.low <= 0 <= gap.high


def _on_changes(quick: list[Change], search: list[Change]) -> list[Disagreement]:
    found = []
    for one, other in zip(quick, search, strict=True):
        a, b = (Interval(each.estimate, each.low, each.high) for each in (one, other))
        if _differ(a, b, 0, measures.margin_of(one.id, one.a)):
            found.append(Disagreement(one.id, one.deck, a, b, of_change=True))
    return found


def _on_rates(experiment: Experiment, quick: Totals, search: Totals) -> list[Disagreement]:
    names, (one, other) = experiment.arm_names[0], (quick.tallies[0], search.tallies[0])
    rates: list[tuple[Wording | None, Score, Score]] = [
        (name, one.decks.get(at, Score()), other.decks.get(at, Score()))
        for at, name in enumerate(names.decks)
    ]
    rates = [*(rates if len(rates) > 2 else rates[: len(rates) - 1]), (None, one.first, other.first)]
    found = []
    for name, *scores in rates:
        a, b = (wilson(each, len(rates)) for each in scores)
        even = (measures.deck_even if name else measures.first_player_even)(one, names.sides)
        if _differ(a, b, even, FAIR):
            found.append(Disagreement("deck" if name else "first_player", name, a, b, of_change=False))
    return found


def check(experiment: Experiment, totals: Totals) -> Rounds[Trust]:
    """Play the sample. `search` plays the first arm again, with the arm that differed most from it."""
    fixed, later = replace(experiment, anytime=False), range(1, len(experiment.arms))
    if experiment.kind == "best-deck":
        later = later[:1]
    most = sorted(later, key=lambda arm: -max(abs(c.estimate) for c in _changes(fixed, totals, arm)))[:1]
    arms = [experiment.arms[at] for at in (0, *most)]
    with_random, with_search, opinion = _sizes(experiment, totals, _arms_compared(experiment))
    sides, over_random, under_search, disagreements = experiment.arm_names[0].sides, None, None, []
    if sides > 1:
        over_random = yield from _alone(experiment, "quick", "random", with_random)
        under_search = yield from _alone(experiment, "search", "quick", with_search)
    if opinion:
        again = round_of(experiment, "opinion", arms, opinion)
        found = yield replace(again, plan=replace(again.plan, bots=("search",)), arm_names=())
        if most:
            disagreements = _on_changes(_changes(fixed, totals, most[0]), _changes(fixed, found, 1))
        else:
            disagreements = _on_rates(fixed, totals, found)
    return Trust(
        measures.first_player_even(totals.tallies[0], sides),
        over_random,
        under_search,
        opinion,
        disagreements,
    )
