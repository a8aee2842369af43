"""The starter set, and whole games at every table size."""

from collections import Counter
from random import Random

import pytest

from rules.games.cyberpunk.card_types import ROLES, VEHICLES, has_any, is_chassis
from rules.games.cyberpunk.punknaught_parts import still_needed
from rules.games.cyberpunk.ruleset import RULESET
from rules.kernel import chance
from rules.kernel.match.match import Match
from rules.testing import bundled_terms, check_game

CARDS = RULESET.starter_set


def terms(players, seed, **options):
    ids = RULESET.deck_ids
    decks = [ids[(seed + 2 * seat) % len(ids)] for seat in range(players)]
    return bundled_terms(RULESET, decks, {"players": players, **options})


def faces(deck, type=None):
    return [face for face in RULESET.deck(deck).faces(CARDS) if type in (None, face.type)]


def total(deck, type, column):
    return sum(face.numbers[column] for face in faces(deck, type))


@pytest.mark.parametrize("meddle", [False, True])
@pytest.mark.parametrize("players", [2, 3, 4])
def test_the_game_conforms_at_every_table_size(players, meddle):
    # A large opening hand and cheap cards bring runs within the first steps.
    brisk = terms(players, players + meddle, opening_hand=8, faction_discount=6)
    match = check_game(brisk, players, meddle=meddle, max_steps=150)
    assert match.game.state.turn > 1


def test_random_games_end_by_a_victory_rule():
    endings, cited = Counter(), Counter()
    for seed, players in enumerate((2, 2, 2, 2, 2, 3, 4)):
        match, rng = (
            Match.start(terms(players, seed), chance.seed_from(seed), record=False, restorable=False),
            Random(seed),
        )
        while match.result is None and match.step < 20_000:
            match.answer(rng.choice(match.options))
        endings[match.result.rule] += 1
        cited += match.game.rule_counts
    assert set(endings) <= {"C5", "C6", "C7"}
    assert {f"C{number}" for number in range(22, 31)} <= set(cited)


def test_the_starter_set_has_a_hundred_cards_every_role_and_a_deck_for_each_sponsor():
    sponsors = [face for face in CARDS.faces.values() if face.type == "sponsor"]
    assert len(CARDS.faces) >= 100 and len(sponsors) == 7
    assert [face for deck in RULESET.deck_ids for face in faces(deck, "sponsor")] == sponsors
    assert all({ability.column for ability in face.abilities} == {"victory", "effect"} for face in sponsors)
    assert {role for face in CARDS.faces.values() for role in face.words.get("roles", ())} == set(ROLES)


def test_each_deck_holds_what_its_sponsors_victory_needs():
    assert total("arasaka", "runner", "defense") >= 120
    assert total("biotechnica", "cyber", "empathy") <= -50
    assert total("militech", "runner", "short") >= 120
    assert total("mob", "location", "income") >= 50
    assert len({trait for face in faces("mob", "location") for trait in face.words["traits"]}) == 7
    assert CARDS.named("Open Road") in faces("nomads")
    assert any(has_any(face, VEHICLES) for face in faces("nomads"))
    assert not any(still_needed(faces("gang"))) and any(map(is_chassis, faces("gang")))
    assert CARDS.named("Trashin' the Corp Zone") in faces("gang")
    assert any(face.has("roles", "techie") for face in faces("gang"))
    assert any(face.has("roles", "cop") for face in faces("ncpd"))


def test_the_open_road_is_the_dearest_card_and_the_easiest_location_to_wreck():
    road, others = CARDS.named("Open Road"), CARDS.faces.values()
    assert road is max(others, key=lambda face: face.numbers.get("cost", 0))
    assert road is min(others, key=lambda face: face.numbers.get("m_sec", 999))


@pytest.mark.parametrize(
    ("language", "words"), [("en", ("nofficial", "naffiliated")), ("ja", ("非公式", "無関係"))]
)
def test_the_game_is_marked_unofficial_and_its_reconstruction_is_owned_up_to(language, words):
    top = RULESET.rulebook(language).split("##")[0]
    assert all(word in top and word in RULESET.words["game.about"][language] for word in words)
    assert {"en": "our reconstruction", "ja": "再構成"}[language] in top
