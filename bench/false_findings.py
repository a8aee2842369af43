"""How often the lab finds what is not there: `python -m bench.false_findings [runs] [name...]`.

The whole lab runs, but no game is played: each outcome is drawn at random, whatever the cards and rules. So
every finding is false. It exits with 1 if a rate is surely above 5%.
"""

import sys
from collections.abc import Callable
from functools import lru_cache
from random import Random

import msgspec
from msgspec.structs import replace

from app.lab import experiments, stages
from app.lab.execution.playing import Batch
from app.lab.execution.workers import Pending, Task, Workers
from app.lab.outcomes import CardOutcome, Outcome
from app.lab.plans import UNSETTLED_CAPS, Arm, Experiment, Measure, Plan
from app.lab.reporting.intervals import wilson
from app.lab.reporting.reports import Comparison, Report
from app.lab.reporting.search_reports import Advice, BestDeck
from app.lab.results import Results
from app.lab.searches.advice import advise
from app.lab.searches.best_deck import best_deck
from app.lab.tally import Score
from rules.catalog import find_game
from rules.kernel.words import Wording

RUNS = 200
REDEALT = 0.3  # the share of deals that go another way in a later arm


@lru_cache(maxsize=1)
def unpacked(packed: bytes) -> Experiment:
    return msgspec.msgpack.decode(packed, type=Experiment)


class Dice(Workers):
    """Makes up outcomes. Whoever goes first wins with the chance `first_wins`, and nothing else matters."""

    def __init__(self, first_wins: float) -> None:
        self._first_wins = first_wins

    def _outcome(self, experiment: Experiment, place: int) -> Outcome:
        deal, arm = experiment.deal_and_arm(place)
        rng = Random(hash((experiment.seed, deal, arm)))
        if not arm or rng.random() > REDEALT:
            rng.seed(hash((experiment.seed, deal)))
        count = len(experiment.plan.decks)
        round, own = divmod(deal, count) if experiment.plan.seating == "all" else (deal, 0)
        decks, first = (own, (own + 1 + round % (count - 1)) % count), rng.randrange(2)
        winner, turns = first ^ (rng.random() > self._first_wins), rng.randint(8, 20)
        entries = (experiment.arms[arm].deck or experiment.plan.decks[0]).entries if experiment.logged else ()
        cards = [CardOutcome(0, each.key, 1, 1, False, False) for each in entries if rng.random() < 0.4]
        return Outcome("won", decks, (0, 1), (winner,), "N3", first, turns, turns, cards=cards)

    def submit(self, task: Task) -> Pending:
        outcomes = [self._outcome(unpacked(task[0]), place) for place in range(task[1], task[2])]
        return lambda _: msgspec.msgpack.encode(Batch(outcomes, 1e-6))


def has_finding(report: Report) -> bool:
    if isinstance(report, Advice):
        return bool(report.changes)
    if isinstance(report, BestDeck):
        carried = any(each.clear and each.cost.estimate > 0 for each in report.cards)
        is_stronger = report.lead is not None and report.lead.verdict == "higher"
        return is_stronger or carried or any(each.clear for each in report.pairs)
    assert isinstance(report, Comparison)
    decks = [each.verdict for each in report.decks if report.measure.id == "deck"]
    return report.measure.moved or bool(report.side_effects) or "higher" in decks or "lower" in decks


def cases() -> dict[str, tuple[Callable[[], Experiment], float]]:
    """Return how to make each experiment, and how often the first player wins in it."""
    negica = find_game("negica")
    plan = Plan(
        "negica", tuple(map(dict, negica.starter_set.rows)), tuple(map(negica.deck, negica.deck_ids)), "all"
    )

    def compare(measure: Measure) -> Callable[[], Experiment]:
        b = Arm(Wording("B", "B"), options={"opening_hand": 6})
        # As the browser starts it. With no measure chosen, it judges the decks and stops at any finding.
        return lambda: replace(
            experiments.compare(plan, b, UNSETTLED_CAPS["compare"], 1, measure=measure),
            anytime=True,
            stops_early=True,
            any_measure=measure == "deck",
        )

    return {
        **{each: (compare(each), 0.5) for each in ("deck", "spread", "first_player", "turns")},
        "advise-fair": (lambda: advise(plan, "spread", 300, 1), 0.5),
        "advise-unfixable": (lambda: advise(plan, "first_player", 200, 1), 0.7),
        "best-deck": (lambda: best_deck(plan, 40, 1), 0.5),
    }


def main(runs: int, names: list[str]) -> bool:
    fine = True
    for name in names or cases():
        make, first_wins = cases()[name]
        made, score = make(), Score()
        for seed in range(runs):
            experiment = replace(made, seed=seed)
            results = Results.before(experiment)
            for _ in stages.play(experiment, results, Dice(first_wins)):
                pass
            score.add(has_finding(results.report(experiment)))
        rate = wilson(score)
        print(
            f"{name}: {rate.wins} of {runs}, {rate.estimate:.1%} ({rate.low:.1%} to {rate.high:.1%})",
            flush=True,
        )
        fine &= rate.low <= 0.05
    return fine


if __name__ == "__main__":
    sys.exit(not main(int(sys.argv[1]) if sys.argv[1:] else RUNS, sys.argv[2:]))
