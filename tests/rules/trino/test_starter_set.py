"""The starter set and its decks."""

from collections import Counter
from random import Random

import pytest

from rules.catalog import find_game
from rules.games.trino.citations import rule_behind
from rules.kernel.match.match import Match
from rules.testing import bundled_terms, check_game

TRINO = find_game("trino")
WAYS_TO_WIN = {"famine": "T11", "toll": "T12", "hunt": "T15"}


def rules_on(faces):
    return {rule_behind(ability) for face in faces for ability in face.abilities}


def test_the_set_has_forty_cards_and_all_nine_examples():
    faces = TRINO.starter_set.faces.values()
    assert len(faces) >= 40
    assert rules_on(faces) >= {f"T{number}" for number in range(11, 20)}


def test_t1_rarity_does_not_follow_red_text():
    rarities = {True: set(), False: set()}
    for face in TRINO.starter_set.faces.values():
        rarities[any(ability.column == "rule" for ability in face.abilities)].add(face.word("rarity"))
    assert rarities[True] == rarities[False] == {"common", "uncommon", "rare"}


@pytest.mark.parametrize("deck", TRINO.deck_ids)
def test_each_deck_is_legal_and_has_its_own_way_to_win(deck):
    faces = bundled_terms(TRINO, [deck]).setup.players[0].deck.faces(TRINO.starter_set)
    assert rules_on(faces) & set(WAYS_TO_WIN.values()) == {WAYS_TO_WIN[deck]}


def test_every_search_that_a_card_gives_is_limited_to_once_a_turn_for_all_copies():
    abilities = [ability for face in TRINO.starter_set.faces.values() for ability in face.abilities]
    searches = [ability for ability in abilities if rule_behind(ability) == "T16"]
    assert searches and all([once.id for once in ability.once] == ["name"] for ability in searches)


def test_random_games_end_by_each_decks_rule_and_every_rule_takes_effect():
    endings, counts = Counter(), Counter()
    for seed in range(27):
        terms = bundled_terms(TRINO, [TRINO.deck_ids[seed % 3], TRINO.deck_ids[seed // 3 % 3]])
        match, rng = Match.start(terms, bytes([seed] * 16), record=False, restorable=False), Random(seed)
        while match.result is None and match.step < 3_000:
            match.answer(rng.choice(match.options))
        assert match.game.state.turn > 2
        endings[match.result and match.result.rule] += 1
        counts += match.game.rule_counts
    assert set(endings) >= set(WAYS_TO_WIN.values()) and endings[None] < 9
    assert set(TRINO.rules) - set(counts) == set()


def test_a_game_under_other_house_rules_and_extra_rules_conforms():
    options = {
        "opening_hand": 6,
        "reveal_searches": True,
        "attack_on_arrival": False,
        "rested_may_block": True,
    }
    rules = [
        "for all players: draw 2 instead of 1",
        "for all players: playing a red card costs its bottom left in counters",
    ]
    terms = bundled_terms(TRINO, ["hunt", "toll"], options, rules)
    assert check_game(terms, 1, meddle=True, max_steps=200).step > 50
