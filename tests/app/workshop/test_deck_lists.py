"""Deck lists as players really keep them."""

import pytest

from app.workshop.readers.deck_files import deck_text
from app.workshop.readers.decks import read_deck_list
from rules.catalog import find_game
from rules.kernel.errors import Refusal
from rules.testing import card

NEGICA = find_game("negica")
NAMES = ("Boxer", "Unit 2.0", "7 Samurai", "Samurai", "Scout (V)", "Salt & Pepper", "Nurse's Aide")
CARDS = NEGICA.read_cards([card("character", name, attribute="art", sabotage=1, hp=1) for name in NAMES])


def scan(text):
    return read_deck_list(NEGICA, CARDS, deck_text(text.encode() if isinstance(text, str) else text))


def counts(text):
    listed = scan(text)
    assert listed.errors == []
    return {entry.key: entry.count for entry in listed.deck.entries}


@pytest.mark.parametrize(
    "text",
    [
        *(
            "4 Boxer",
            "4x Boxer",
            "Boxer x4",
            "Boxer×４",
            "4 《Boxer》",
            "Boxer 4枚",
            "Boxer\t4",
            '"4","Boxer"',
            "Boxer;4",
        ),
        *(
            "4 Boxer (SET) 12",
            "4 Boxer [SET:251]",
            "4 Boxer #tag",
            "4x Boxer •••",
            "- 4 boxer",
            "Boxer (SET) x4",
        ),
        "Boxer\n1 Boxer\n2 Boxer",
        "Boxer (4)",
        "name,count\nBoxer,4",
        "My Best Deck 2\n# a comment\n// another\nCreatures (4)\n4 Boxer\n\n4 cards (min 45)\nTotal: 4",
        "EVENTS\n2 Boxer\nモンスター[38]\n2 Boxer\nSideboard\n3 Samurai",
        "4 Boxer".encode("utf-16"),
        '<cockatrice_deck><zone name="main"><card number="4" name="Boxer"/></zone></cockatrice_deck>',
        '<deck><superzone name="Deck">'
        + '<card><name id="1">Boxer</name><set>A</set></card>' * 4
        + "</superzone></deck>",
        '\ufeff<?xml version="1.0"?><deck><section name="Deck"><card qty="4">Boxer</card></section></deck>',
    ],
)
def test_four_boxers_however_written(text):
    assert counts(text) == {"Boxer": 4}


def test_a_whole_name_that_the_set_knows_wins():
    text = (
        "Unit 2.0\n2 Unit 2.0\n7 Samurai\n3 Samurai\nScout (V)\n2 Scout (V) [X]\nSalt & Pepper\nNurse’s Aide"
    )
    assert counts(text) == {
        "Unit 2.0": 3,
        "7 Samurai": 1,
        "Samurai": 3,
        "Scout (V)": 3,
        "Salt & Pepper": 1,
        "Nurse's Aide": 1,
    }


def test_a_long_text_that_is_no_list_is_given_up_on():
    listed = scan("Samurai\n" + "9 nonsense\n" * 400)
    assert len(listed.errors) == 61 and "read no further" in listed.errors[-1].message.en


def test_a_heading_gives_the_section_and_a_sideboard_is_told_of():
    listed = scan("Characters (2)\n2 Boxer\nSideboard\n1 Boxer")
    assert [(entry.section, entry.count) for entry in listed.shown] == [("Characters", 2), ("Sideboard", 1)]
    assert [each.row for each in listed.notices] == [4]


@pytest.mark.parametrize(
    ("text", "row"),
    [("Boxr\n2 Samurai", 1), ("2 Samurai\n4 Boxr", 2), ("2 Samurai\nBoxr", 2), ("Samurai\nBoxr x2", 2)],
)
def test_a_misspelt_name_is_an_error_and_never_a_heading(text, row):
    [error] = scan(text).errors
    assert error.row == row and "Did you mean: Boxer" in error.message.en


@pytest.mark.parametrize(
    "text", ["<deck><section>", '<?xml version="1.0"?><!DOCTYPE d [<!ENTITY a "b">]><deck>&a;</deck>']
)
def test_a_broken_deck_file_is_refused(text):
    with pytest.raises(Refusal, match="cannot be read"):
        scan(text)


def test_a_list_past_the_limit_is_an_error():
    assert "50000 characters" in scan("x" * 50_001).errors[0].message.en
    assert "4000 lines" in scan("x\n" * 4_001).errors[0].message.en


def test_a_misspelt_name_is_corrected_with_its_count_and_section():
    listed = scan("2 Samurai\n3x Boxr (SET) 1 [Ramp]\n1 Nobody [Sideboard]")
    [boxer] = listed.corrections[2]
    assert boxer.label.en == "Boxer" and counts(listed.corrected(boxer.id)) == {"Samurai": 2, "Boxer": 3}
    with pytest.raises(Refusal, match="has changed"):
        scan("2 Samurai\n4x Boxr").corrected(boxer.id)


def test_a_sideboard_may_hold_unknown_names():
    text = '<cockatrice_deck><zone name="main"><card number="4" name="Boxer"/></zone>'
    assert counts(text + '<zone name="side"><card number="2" name="Who"/></zone></cockatrice_deck>') == {
        "Boxer": 4
    }


@pytest.mark.parametrize("text", ["My Deck 2\n# note\nBoxer×４\nSideboard\n2 Samurai", "name,count\nBoxer,4"])
def test_a_bundled_deck_may_be_as_loose_as_a_typed_one(text):
    assert NEGICA.read_deck(text, CARDS).entries == scan("4 Boxer").deck.entries
