"""Random games over random house rules, with undo and table tools, checked for errors and leaks.

    python -m bench.soak GAMES [--game ID]... [--first-seed N]

A game runs strictly, so that any failing rule raises, and one move in eight is a table tool. Recording
costs much more than playing does, so a game is recorded in stretches: one early on, and then about one in
400 steps. A stretch has an undo, and at its end each card must lie in one place, and a seat's view must
be the same in a sample. One game in 1,000 has the whole conformance suite at every step instead.
"""

import argparse
import sys
import time
import traceback
from collections import Counter
from contextlib import suppress
from functools import cache
from random import Random

from rules.catalog import TEMPLATES, find_game, game_ids
from rules.kernel import chance
from rules.kernel.cards.decks import Deck
from rules.kernel.cards.house_rules import HouseRule, Setting
from rules.kernel.errors import Refusal
from rules.kernel.flow.inputs import Undo
from rules.kernel.match.config import MatchConfig
from rules.kernel.match.driver import Driver
from rules.kernel.match.match import Match
from rules.kernel.match.ruleset import Ruleset
from rules.testing import bundled_terms, check_game
from rules.testing.conformance import _check_question, _check_table, _move
from rules.testing.secrecy import check_sample

MAX_STEPS = 1_500
_MAX_STEPS_BY_HAND = 200  # where no rule ends a game
_FIRST_STRETCH_WITHIN, _STEPS_BETWEEN_STRETCHES, _STEPS_A_STRETCH = 60, 400, 8
_GAMES_A_SUITE = 1_000


def _any_value(rule: HouseRule, rng: Random) -> Setting:
    if rule.choices or isinstance(rule.default, bool | str):
        return rng.choice(rule.choices or (True, False))
    near = rng.randint(max(rule.low, rule.default - 4), min(rule.high, rule.default + 4))
    return near if rng.random() < 0.9 else rng.choice([rule.low, rule.high])


@cache
def _decks(ruleset: Ruleset) -> list[Deck]:
    return [ruleset.deck(id) for id in ruleset.deck_ids]


def random_terms(ruleset: Ruleset, rng: Random) -> MatchConfig:
    """Decks and house rules are drawn again until they suit each other."""
    for tries in range(100):
        share = 0.6 * 0.9**tries
        options = {rule.id: _any_value(rule, rng) for rule in ruleset.house_rules if rng.random() < share}
        with suppress(Refusal):
            return bundled_terms(ruleset, rng.choices(_decks(ruleset), k=6), options)
    return bundled_terms(ruleset)


def _stretch(unrecorded: Match, rng: Random, tally: Counter[str]) -> Match:
    terms, seats = unrecorded.terms, len(unrecorded.terms.teams)
    match, whole = Match.branch(terms, unrecorded.position, strict=True)
    assert whole, "a restored match refused one of its own moves"
    undo_at = rng.randrange(1, _STEPS_A_STRETCH)
    for step in range(_STEPS_A_STRETCH):
        if match.result is None and step == undo_at and match.undo_steps():
            match.submit(Undo(rng.randrange(seats), rng.choice(match.undo_steps())))
        elif match.result is None:
            _move(match, rng, with_tools=True)
    _check_table(match, {})
    _check_question(match)
    check_sample(match, rng.randrange(seats), rng)
    tally.update(["leak checks", *("undos" for step in match.steps if isinstance(step.input, Undo))])
    if match.result is not None:
        return match
    return Match(
        Driver(terms, match.position, logging=False, strict=True), unrecorded.step + _STEPS_A_STRETCH
    )


def play(ruleset: Ruleset, seed: int, tally: Counter[str]) -> None:
    rng = Random(seed)
    terms = random_terms(ruleset, rng)
    if seed % _GAMES_A_SUITE == _GAMES_A_SUITE // 10:
        match = check_game(terms, seed, meddle=True, max_steps=200)
        tally["leak checks"] += match.step + 1
    else:
        match = Match.start(terms, chance.seed_from("soak", seed), record=False, strict=True)
        due = rng.randrange(_FIRST_STRETCH_WITHIN)
        while match.result is None and match.step < (MAX_STEPS if ruleset.enforced else _MAX_STEPS_BY_HAND):
            if match.step >= due:
                match = _stretch(match, rng, tally)
                due = match.step + rng.randrange(2 * _STEPS_BETWEEN_STRETCHES)
            else:
                _move(match, rng, with_tools=True)
    tally["steps"] += match.step
    tally["ended"] += match.result is not None


def soak(game: str, games: int, first_seed: int = 0) -> Counter[str]:
    ruleset, tally, start = find_game(game), Counter(errors=0), time.process_time()
    for seed in range(first_seed, first_seed + games):
        tally["games"] += 1
        try:
            play(ruleset, seed, tally)
        except Exception:
            tally["errors"] += 1
            print(f"{game}, seed {seed}: {traceback.format_exc(limit=-3)}", file=sys.stderr)
        if tally["games"] % 2_000 == 0:
            print(game, dict(tally), file=sys.stderr, flush=True)
    tally["cpu ms a game"] = round(1000 * (time.process_time() - start) / tally["games"])
    return tally


def main() -> bool:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("games", type=int)
    parser.add_argument("--game", action="append", choices=[*game_ids(), *TEMPLATES])
    parser.add_argument("--first-seed", type=int, default=0)
    given, errors = parser.parse_args(), 0
    for game in given.game or [*game_ids(), *TEMPLATES]:
        tally = soak(game, given.games, given.first_seed)
        print(game, dict(tally), flush=True)
        errors += tally["errors"]
    return not errors


if __name__ == "__main__":
    sys.exit(not main())
