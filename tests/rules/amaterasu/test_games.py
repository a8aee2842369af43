"""Whole games with the starter set, at every size of table."""

from collections import Counter
from random import Random

import pytest
from msgspec.structs import replace

from rules.games.amaterasu.characters import played_faces
from rules.games.amaterasu.ruleset import RULESET
from rules.kernel import Entry
from rules.kernel.chance import seed_from
from rules.kernel.match.match import Match
from rules.testing import bundled_terms, check_game
from rules.testing.conformance import check_shuffles_apart

LAYOUTS = ("2v1", "2v2", "3v3", "1v1v1")
SCENARIO = ("for all players: technique +1", "when a yokai is destroyed: may draw 1")


def with_found_cards(id):
    """The character, with its found cards in place of its first starting ones."""
    deck = RULESET.deck(id)
    played = [Entry(entry.key, 1, "deck") for entry in deck.entries[-6:]]
    return replace(deck, entries=(*deck.entries, *played))


def terms_for(teams, seed, rules=()):
    ids = RULESET.deck_ids[seed % 4 : 4] + RULESET.deck_ids[: seed % 4]
    decks = [with_found_cards(id) if seed % 3 == 2 else id for id in ids]
    return bundled_terms(RULESET, decks, {"teams": teams}, rules)


@pytest.mark.parametrize("teams", LAYOUTS)
@pytest.mark.parametrize("seed", [0, 5])
def test_a_random_game_conforms(teams, seed):
    assert check_game(terms_for(teams, seed), seed, max_steps=100).step > 5


@pytest.mark.parametrize("teams", LAYOUTS)
@pytest.mark.parametrize("seed", [2, 3])
def test_a_random_game_with_tools_undos_and_extra_rules_conforms(teams, seed):
    assert check_game(terms_for(teams, seed, SCENARIO), seed, meddle=True, max_steps=80).step > 0


@pytest.mark.parametrize("teams", LAYOUTS)
def test_changing_one_deck_leaves_the_other_seats_alone(teams):
    check_shuffles_apart(terms_for(teams, 0), RULESET.deck(RULESET.deck_ids[-1]), 0)


def test_random_matches_end_by_the_rules_and_reach_every_rule_of_play():
    reached, endings = Counter(), Counter()
    for seed in range(120):
        terms, rng = terms_for(("1v1", *LAYOUTS)[seed % 5], seed), Random(seed)
        match = Match.start(terms, seed_from(seed), record=False, restorable=False)
        while match.result is None and match.step < 10_000:
            match.answer(rng.choice(match.options))
        reached += match.game.rule_counts
        endings[match.result and match.result.rule] += 1
    assert endings == {"A9": 120}
    assert [rule for rule in RULESET.rules if rule not in reached] == ["A6", "A28"]  # loans, extra rules


def test_the_starter_set_has_five_tribes_and_four_characters_with_cards_of_their_own():
    cards = RULESET.starter_set
    words = Counter(
        word for face in cards.faces.values() for word in face.name.en.split() if word[0].isupper()
    )
    tribes = {word: count for word, count in words.items() if count > 1}
    assert tribes.keys() == {"Fox", "Tengu", "Oni", "Kappa", "Cat"} and sum(tribes.values()) == len(
        cards.faces
    )
    decks = [RULESET.deck(id) for id in RULESET.deck_ids]
    assert len({entry.key for deck in decks for entry in deck.entries}) == 36
    assert [len(deck.faces(cards, "found")) for deck in decks] == [3] * 8
    assert {face for deck in decks for face in played_faces(deck, cards)} == set(cards.faces.values())


def test_no_starter_card_shows_an_english_word_in_japanese():
    texts = [ability.text.ja for face in RULESET.starter_set.faces.values() for ability in face.abilities]
    assert [text for text in texts if any("a" <= letter <= "z" for letter in text)] == []
