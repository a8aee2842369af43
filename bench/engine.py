"""The rules alone, on one core, measured as `peers/engines.py` measures others."""

from functools import partial
from itertools import count
from random import Random

from bench.peers.engines import CLONE_STATES, time_clone, time_play
from rules.catalog import find_game
from rules.kernel.chance import seed_from
from rules.kernel.match.match import Match
from rules.testing import bundled_terms

GAMES = ("negica", "trino", "amaterasu", "doctor-who", "cyberpunk")
_MAX_MOVES = 10_000


def _play(match: Match, rng: Random, moves: int = _MAX_MOVES) -> int:
    """Return the decisions made. A question with one option is timed, and is no decision."""
    decisions = 0
    while match.question and match.step < moves:
        options = match.options
        decisions += len(options) > 1
        match.answer(rng.choice(options))
    return decisions


def _starter(game: str):
    """Deals game after game, with the bundled decks in turn."""
    ruleset = find_game(game)
    decks = ruleset.deck_ids
    terms = [bundled_terms(ruleset, [deck, decks[at - 1]]) for at, deck in enumerate(decks)]
    return lambda number, restorable: Match.start(
        terms[number % len(terms)], seed_from(number), record=False, strict=True, restorable=restorable
    )


def decisions_per_second(game: str, seconds: float) -> float:
    start, numbers, rng = _starter(game), count(), Random(1)
    return time_play(lambda: _play(start(next(numbers), False), rng), seconds)["decisions_per_s"]


def sample_microseconds(game: str, seconds: float) -> float:
    """Of matches as a bot is given them, halfway through their games."""
    start, samples = _starter(game), []
    for number in range(CLONE_STATES):
        whole, half = start(number, False), start(number, True)
        _play(whole, Random(number))
        _play(half, Random(number), whole.step // 2)
        samples.append(partial(half.sample, half.question.seat, Random(number)))
    return time_clone(samples, seconds)["clone_us"]
