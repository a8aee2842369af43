"""Experiments on Toss, played in this process."""

from pathlib import Path

from app.lab import stages
from app.lab.execution.running import run
from app.lab.execution.workers import Workers
from app.lab.plans import Plan
from app.lab.reporting.exports import as_json
from app.lab.results import Results
from app.lab.tally import Totals
from rules.catalog import find_game

TOSS = Path(__file__).parent / "toss"


def rows(**powers):
    """The set, with these cards' power changed."""
    starter = find_game("toss").starter_set.rows
    return tuple({**row, "power": str(powers.get(row["id"], row["power"]))} for row in starter)


def deck(text):
    """A bundled deck by its id, or a list."""
    toss = find_game("toss")
    return toss.deck(text) if text in toss.deck_ids else toss.read_deck(text, toss.starter_set)


def plan(*decks, seating="given", **fields):
    return Plan("toss", rows(), tuple(map(deck, decks)), seating, **fields)


def outcomes(experiment, record=False):
    batches = run(experiment, Totals.before(experiment), Workers(), record)
    return [outcome for batch in batches for outcome in batch.values()]


def results_of(experiment, known=None):
    results = Results.before(experiment)
    for stage in (stages.play, stages.check_bots):
        for _ in stage(experiment, results, Workers(), known):
            pass
    return results


def played(experiment, known=None):
    return results_of(experiment, known).report(experiment)


def said(report, trust=None):
    return " ".join(as_json(report, trust)["findings"])


def odds(lead):
    """The chance that a die and `lead` beats another die."""
    return sum(mine + lead > theirs for mine in range(6) for theirs in range(6)) / 36
