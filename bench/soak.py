"""Random games over random house rules, with undo and table tools, checked for errors and leaks.

    python -m bench.soak GAMES [CPU_SECONDS [FIRST_SEED]]

Each ruleset plays GAMES, or as many as fit in its CPU_SECONDS. A game runs strictly, so that any failing
rule raises. At one step in 40, and at its end, each card must lie in one place, and a seat's view must
be the same in a sample. One game in 100 has the whole conformance suite at every step instead.
"""

import math
import sys
import time
import traceback
from collections import Counter
from contextlib import suppress
from random import Random

from rules.catalog import find_game, game_ids
from rules.kernel import chance
from rules.kernel.errors import Refusal
from rules.kernel.house_rules import HouseRule, Setting
from rules.kernel.match import Match
from rules.kernel.ruleset import Ruleset
from rules.kernel.terms import Terms
from rules.testing import bundled_terms, check_game
from rules.testing.conformance import _check_question, _check_table, _move
from rules.testing.secrecy import check_sample

MAX_STEPS = 1_500
_MAX_STEPS_BY_HAND = 200  # where no rule ends a game
_STEPS_A_CHECK, _GAMES_A_SUITE = 40, 100


def _any_value(rule: HouseRule, rng: Random) -> Setting:
    if rule.choices or isinstance(rule.default, bool | str):
        return rng.choice(rule.choices or (True, False))
    near = rng.randint(max(rule.low, rule.default - 4), min(rule.high, rule.default + 4))
    return near if rng.random() < 0.9 else rng.choice([rule.low, rule.high])


def random_terms(ruleset: Ruleset, rng: Random) -> Terms:
    """Decks and house rules are drawn again until they suit each other."""
    for tries in range(100):
        share = 0.6 * 0.9**tries
        options = {rule.id: _any_value(rule, rng) for rule in ruleset.house_rules if rng.random() < share}
        with suppress(Refusal):
            return bundled_terms(ruleset, [rng.choice(ruleset.deck_ids) for _ in range(6)], options)
    return bundled_terms(ruleset)


def play(ruleset: Ruleset, seed: int, tally: Counter[str]) -> None:
    rng = Random(seed)
    terms = random_terms(ruleset, rng)
    if seed % _GAMES_A_SUITE == _GAMES_A_SUITE // 10:
        match = check_game(terms, seed, meddle=True, max_steps=200)
        tally["leak checks"] += match.step + 1
    else:
        match = Match.start(terms, chance.seed_from("soak", seed), strict=True)
        while match.result is None and match.step < (MAX_STEPS if ruleset.enforced else _MAX_STEPS_BY_HAND):
            _move(match, rng, meddle=True)
            if match.result is not None or rng.randrange(_STEPS_A_CHECK) == 0:
                _check_table(match, {})
                _check_question(match)
                check_sample(match, rng.randrange(len(terms.teams)), rng)
                tally["leak checks"] += 1
    tally.update(type(step.input).__name__.lower() + "s" for step in match.steps[1:])
    tally["ended"] += match.result is not None


def soak(game: str, games: int, seconds: float = math.inf, first_seed: int = 0) -> Counter[str]:
    ruleset, tally, start = find_game(game), Counter(errors=0), time.process_time()
    for seed in range(first_seed, first_seed + games):
        if time.process_time() - start > seconds:
            break
        tally["games"] += 1
        try:
            play(ruleset, seed, tally)
        except Exception:
            tally["errors"] += 1
            print(f"{game}, seed {seed}: {traceback.format_exc(limit=-3)}", file=sys.stderr)
    tally["cpu ms a game"] = round(1000 * (time.process_time() - start) / tally["games"])
    return tally


if __name__ == "__main__":
    failed = False
    for game in game_ids():
        tally = soak(game, *map(int, sys.argv[1:]))
        print(game, dict(tally), flush=True)
        failed |= tally["errors"] > 0
    sys.exit(failed)
