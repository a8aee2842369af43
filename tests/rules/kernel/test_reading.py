"""Sheets, deck lists and house rules, as people type them."""

from dataclasses import replace

import pytest

from rules.catalog import find_game
from rules.deck_lists.reader import read_list
from rules.games.negica.ruleset import RULESET
from rules.kernel import Column, Entry, Wording
from rules.kernel.cards.deck_glossary import DeckGlossary
from rules.kernel.cards.house_rules import read_options
from rules.kernel.errors import Refusal
from rules.kernel.match.config import MatchConfig
from rules.testing import bundled_terms
from tests.rules.negica.cast import character, command, project

CARDS = RULESET.read_cards(
    [
        character("Samurai", name_ja="侍"),
        character("7 Samurai"),
        character("Agent 47"),
        character("Salt & Pépper", name_ja="塩！胡椒", id="salt"),
    ]
)
SECTIONS = {"main": Wording("Main", "メイン"), "side": Wording("Side", "サイド")}
NUMBERS = {"skill": Wording("Skill", "技量")}
GLOSSARY = DeckGlossary(CARDS, SECTIONS, NUMBERS, {})


def deck(text):
    read, errors = GLOSSARY.deck_of(read_list(text, GLOSSARY).lines, Wording("", ""))
    if errors:
        raise Refusal(*errors)
    return read


def problems(reading, *args):
    with pytest.raises(Refusal) as refused:
        reading(*args)
    return refused.value.problems


@pytest.mark.parametrize(
    ("line", "key", "count"),
    [
        ("3 Samurai", "Samurai", 3),
        ("\ufeff  3x   samurai ", "Samurai", 3),
        ("Samurai x3", "Samurai", 3),
        ("Samurai,3", "Samurai", 3),
        ("《侍》×３", "Samurai", 3),
        ("侍3枚", "Samurai", 3),
        ("7 Samurai", "7 Samurai", 1),
        ("2 7 Samurai", "7 Samurai", 2),
        ("Agent 47", "Agent 47", 1),
        ("Agent 47 2", "Agent 47", 2),
        ("2 Salt & Pe\u0301pper", "salt", 2),
        ("2 塩!胡椒", "salt", 2),
        ("2 Samurai\r\n# a note\r\n\r\n侍\r\n0 Agent 47", "Samurai", 3),
    ],
)
def test_a_deck_line_is_read_in_its_usual_forms(line, key, count):
    assert deck(line).entries == (Entry(key, count, "main"),)


@pytest.mark.parametrize("language", ["en", "ja"])
def test_a_written_deck_reads_back_the_same(language):
    original = deck("技量：3\n7x Samurai\n2 7 Samurai\nside:\nAgent 47\n塩！胡椒")
    assert (original.numbers, len(original.faces(CARDS, "main")), len(original.faces(CARDS))) == (
        {"skill": 3},
        9,
        11,
    )
    assert deck(GLOSSARY.write(original, language)) == original


def test_every_bad_line_of_a_deck_is_named_at_once():
    found = problems(deck, "2 Samuria\nSamurai\nSkill: many\n-1 Samurai")
    assert [problem.row for problem in found] == [1, 3, 4]
    assert found[0].read("en") == "Line 1: No card is named “Samuria”. Did you mean: Samurai, 7 Samurai?"
    assert found[0].read("ja").startswith("1行目：「Samuria」という名前のカードはありません。")


@pytest.mark.parametrize(
    ("text", "message"),
    [("999999 Samurai", "limit of 1000"), ("9" * 9_000, "No card")],
    ids=["count", "digits"],
)
def test_a_deck_list_is_bounded(text, message):
    with pytest.raises(Refusal, match=message):
        deck(text)


def test_cells_are_read_whatever_their_width_case_and_spacing():
    rows = [
        character(" Café ", sabotage="３", attribute="ＡＲＴ", attribute2="-", name_ja=" 喫茶 ", id="cafe"),
        command("Trick", cost="Art、magic / art"),
    ]
    cafe, trick = RULESET.read_cards(rows).faces.values()
    assert (cafe.key, cafe.name, cafe.numbers["sabotage"]) == ("cafe", Wording("Café", "喫茶"), 3)
    assert (cafe.words, trick.words) == ({"attribute": ("art",)}, {"cost": ("art", "magic", "art")})


def test_flags_named_numbers_and_empty_numbers():
    columns = (Column("rare", "flag"), Column("range", "number", named={"far": 99}))
    rows = [
        {"type": "command", "name": "A", "rare": "Yes", "range": "FAR"},
        {"type": "command", "name": "B", "rare": "no"},
    ]
    faces = replace(RULESET, columns=columns).read_cards(rows).faces.values()
    assert [(face.word("rare"), face.numbers["range"]) for face in faces] == [("yes", 99), ("", 0)]


@pytest.mark.parametrize(
    ("row", "column", "message"),
    [
        (character(""), "name", "may not be empty"),
        (character("First"), "name", "already in the set"),
        (character("FIRST", id="second"), "name", "already in the set"),
        (character("Second", id="First"), "id", "already in the set"),
        (character("Second", name_ja="一番"), "name_ja", "already in the set"),
        (project("Second") | {"type": "porject"}, "type", "Did you mean: project"),
        (character("Second", hp="0"), "hp", "from 1 to 999999"),
        (character("Second", hp="2.5"), "hp", "not a whole number"),
        (character("Second", hp="9" * 5_000), "hp", "not a whole number"),
        (character("Second", hp=""), "hp", "may not be empty"),
        (character("Second", level=2), "level", "has no such value"),
        (character("Second", attribute="magik"), "attribute", "Did you mean: magic"),
        (command("Second", cost=" , "), "cost", "may not be empty"),
    ],
)
def test_a_bad_cell_is_named_by_row_and_column(row, column, message):
    [problem] = problems(RULESET.read_cards, [character("First", name_ja="一番"), row])
    assert (problem.row, problem.column) == (3, column)
    assert message in problem.read("en")


def test_house_rules_are_read_from_values_or_their_spellings():
    options = read_options(
        RULESET.house_rules, {"deck_size": "４０", "guard_rests": "on", "success": "AT_LEAST"}
    )
    assert [options[id] for id in ("deck_size", "guard_rests", "success", "hand_limit")] == [
        40,
        True,
        "at_least",
        7,
    ]


def test_every_bad_house_rule_is_named_at_once():
    given = {
        "dek_size": 4,
        "deck_size": 0,
        "hand_limit": True,
        "guard_rests": 2,
        "success": None,
        "win_levels": [1],
    }
    found = problems(read_options, RULESET.house_rules, given)
    assert "Did you mean: deck_size" in found[0].read("en")
    assert [problem.column for problem in found[1:]] == list(given)[1:]


def test_terms_refuse_a_wrong_number_of_seats_and_too_many_extra_rules():
    setup = bundled_terms(RULESET).setup
    with pytest.raises(Refusal, match="has 2 seats, not 1"):
        MatchConfig(RULESET, RULESET.starter_set, type(setup)(setup.players[:1]))
    with pytest.raises(Refusal, match="30 extra rules at most"):
        bundled_terms(RULESET, rules=["for you: hand limit +1"] * 31)


def test_an_unknown_game_or_deck_is_refused_with_the_nearest():
    with pytest.raises(Refusal, match="Did you mean: negica"):
        find_game("negika")
    with pytest.raises(Refusal, match="Did you mean: rush"):
        RULESET.deck("../rush")
