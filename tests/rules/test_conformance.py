"""Every bundled ruleset passes the conformance suite. Other table sizes are in each game's own tests."""

import re
from pathlib import Path

import pytest

import rules
from rules.catalog import find_game, ruled_game_ids
from rules.catalog.vetting import missing_words
from rules.testing import bundled_terms, check_game
from rules.testing.conformance import check_shuffles_apart
from rules.testing.lint import check_round_trips, dropped_flows


@pytest.fixture(params=ruled_game_ids())
def ruleset(request):
    return find_game(request.param)


def terms_for(ruleset, seed):
    decks = ruleset.deck_ids
    return bundled_terms(ruleset, [decks[(seed + seat) % len(decks)] for seat in range(2)])


@pytest.mark.parametrize("seed", range(2))
def test_a_random_game_conforms(ruleset, seed):
    assert check_game(terms_for(ruleset, seed), seed).step > 5


@pytest.mark.parametrize("seed", range(4, 7))
def test_a_random_game_with_tools_and_undos_conforms(ruleset, seed):
    assert check_game(terms_for(ruleset, seed), seed, meddle=True, max_steps=300).step > 0


@pytest.mark.parametrize("seed", range(3))
def test_changing_one_deck_leaves_the_other_seats_shuffle_alone(ruleset, seed):
    check_shuffles_apart(terms_for(ruleset, 0), ruleset.deck(ruleset.deck_ids[-1]), seed)


def test_card_text_reads_back_in_both_languages(ruleset):
    check_round_trips(ruleset, seed=1, count=150)


def test_every_word_that_pages_need_exists(ruleset):
    assert missing_words(ruleset) == []


def test_every_zone_phase_counter_number_and_type_is_explained(ruleset):
    layout = ruleset.layout
    terms = [f"zone.{zone.id}" for zone in layout.zones if zone.id != "playing"]
    terms += [f"phase.{phase}" for phase in layout.phases] + [
        f"counter.{each.id}" for each in layout.counters
    ]
    terms += [f"column.{each.id}" for each in ruleset.columns if each.kind == "number"]
    terms += [f"type.{type}" for type in ruleset.types]
    assert [term for term in terms if f"help.{term}" not in ruleset.words] == []


def test_both_rulebooks_have_the_same_rules_and_rulings(ruleset):
    def outline(language, mark):
        items = re.findall(r"^- \*\*([A-Z]+\d+)\*\*(.*)", ruleset.rulebook(language), re.MULTILINE)
        return [(rule, mark in text) for rule, text in items]

    assert outline("en", "*Ruling:*") == outline("ja", "*裁定：*")
    assert [int(rule[1:]) for rule in ruleset.rules] == list(range(1, len(ruleset.rules) + 1))
    assert {house_rule.rule for house_rule in ruleset.house_rules} <= set(ruleset.rules)


def test_every_starter_card_is_automated_named_in_japanese_and_in_a_deck(ruleset):
    cards = ruleset.starter_set
    in_decks = {entry.key for id in ruleset.deck_ids for entry in ruleset.deck(id).entries}
    assert set(cards.faces) - set(cards.spellings) - in_decks == set()  # but for later printings
    assert [face.key for face in cards.faces.values() if face.text] == []
    assert [row["name"] for row in cards.rows if not row["name_ja"]] == []


def test_no_flow_is_called_without_yield_from(ruleset):
    shared = Path(rules.__file__).parent
    assert dropped_flows([ruleset.folder, shared / "effects", shared / "kernel"]) == []
