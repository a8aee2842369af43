from collections import Counter
from itertools import product
from random import Random

import pytest

from rules.games.doctor_who.ruleset import RULESET
from rules.kernel.match.match import Match
from rules.testing import bundled_terms, check_game


def test_random_games_end_by_the_rules_and_reach_every_rule_of_play():
    reached, endings = Counter(), Counter()
    for seed, decks in enumerate([*product(RULESET.deck_ids, repeat=2)] * 2):
        rng = Random(seed)
        match = Match.start(bundled_terms(RULESET, decks), rng.randbytes(16), record=False, restorable=False)
        while match.result is None and match.step < 10_000:
            match.answer(rng.choice(match.options))
        reached += match.game.rule_counts
        endings[match.result and match.result.rule] += 1
    assert endings == {"D5": 18}
    assert [rule for rule in RULESET.rules if not reached[rule]] == ["D1", "D3"]  # checked before the deal


@pytest.mark.parametrize("meddle", [False, True])
def test_a_game_under_other_house_rules_conforms(meddle):
    options = {"time_cards": 3, "support": "both_stats", "first_turn_attack": True, "zone_limit": 3}
    terms = bundled_terms(RULESET, ["meddlers", "travellers"], options)
    assert check_game(terms, 1, meddle=meddle, max_steps=200).step > 5
