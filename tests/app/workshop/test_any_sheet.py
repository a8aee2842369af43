"""Sheets and deck lists for a game that takes any cards."""

import io
import json

import pytest
import xlsxwriter

from app.workshop.exports import FORMATS
from app.workshop.playable_sets import offers_for
from app.workshop.readers.deck_files import deck_text
from app.workshop.readers.decks import read_deck_list
from app.workshop.readers.files import read_grids
from app.workshop.readers.sheets import read_sheet
from app.workshop.table_setups import imported
from rules.catalog import find_game, read_set
from tests.app.cli.test_commands import tefuda

FREE = find_game("freeform")


def read(data):
    return read_sheet(FREE, read_grids(data.encode() if isinstance(data, str) else data))


def listed(text, cards=FREE.starter_set):
    found = read_deck_list(FREE.for_cards(cards), cards, text)
    assert found.errors == []
    return [(each.key, each.count, each.section) for each in found.deck.entries]


@pytest.mark.parametrize(
    "cell", ["X", "*", "-", "+4", "(20)", "2～", "=1+1", "51%", "<br/>", "{{ name }}", "3,000"]
)
def test_a_cell_is_kept_as_typed_and_comes_back_from_an_export(cell):
    reading = read(f"name\tHP\nImp\t{cell}\nElf\t3\n")
    assert reading.rows == [{"name": "Imp", "hp": cell}, {"name": "Elf", "hp": "3"}]
    contents = imported(FREE, reading.rows, None, reading.headings.values())
    for write in FORMATS.values():
        again = read(write(FREE.for_cards(read_set("freeform", contents)), contents.rows))
        assert again.rows == reading.rows and again.headings["hp"].header == "HP"


@pytest.mark.parametrize(
    "text",
    [
        "名前;ＨＰ;枚数\nImp;３;2\n",
        " hp ;Card Name;@count\r\n3,0; Imp ;2.0\r\n",
        "Cards\n\nTitle,Hp,Qty\nMonsters,,\nImp,3.0,1\nImp,3,1\nTotal,,2\n",
    ],
)
def test_an_ordinary_sheet_gives_the_clean_ones_cards(text):
    assert read(text).rows == [{"name": "Imp", "hp": "3", "count": "2"}]


def test_rows_that_differ_are_separate_cards_which_a_list_can_tell_apart():
    reading = read("id,name,hp\n,Imp,1\n,Imp,2\n,Imp,2\n7,Elf,1\n7,Orc,1\n")
    cards = reading.cards
    assert [face.name.en for face in cards.faces.values()] == ["Imp", "Imp", "Elf", "Orc"]
    assert [each.row for each in reading.findings] == [3, 4, 6] and not reading.errors
    ruleset = FREE.for_cards(cards)
    deck = offers_for(ruleset, cards)["sheet"].deck
    text = ruleset.write_deck(deck, cards, "en")
    assert (
        text == "1 Imp\n2 Imp #2\n1 Elf\n1 Orc\n" and ruleset.read_deck(text, cards).entries == deck.entries
    )


def test_a_count_of_none_leaves_a_card_out_of_the_deck_and_no_count_is_one():
    cards = read("name,qty,cost\nImp,0,1\nElf,,1\nOrc,3,1\n").cards
    entries = offers_for(FREE.for_cards(cards), cards)["sheet"].deck.entries
    assert [(each.key, each.count) for each in entries] == [("Elf", 1), ("Orc", 3)]


def test_two_headers_for_one_column_both_keep_their_cells():
    [row] = read("Title,Name,Description,Text,Effect\nSir,Imp,Small,Flies,Bites\n").rows
    assert row == {"title": "Sir", "name": "Imp", "description": "Small", "text": "Flies", "effect": "Bites"}


def test_a_workbooks_sheets_give_types():
    data = io.BytesIO()
    with xlsxwriter.Workbook(data, {"in_memory": True}) as book:
        for name, rows in {
            "Units": [["Name", "HP"], ["Imp", 3]],
            "Spells": [["Name"], ["Zap"]],
            "Sums": [[1]],
        }.items():
            sheet = book.add_worksheet(name)
            for at, row in enumerate(rows):
                sheet.write_row(at, 0, row)
    assert read(data.getvalue()).rows == [
        {"type": "Units", "name": "Imp", "hp": "3"},
        {"type": "Spells", "name": "Zap"},
    ]


def test_columns_are_placed_by_what_they_hold():
    cards = read(
        "name,Mana,ATK,Tribe,Rules,Flavor,Face\nImp,1,X,Demon,Deal two damage to any one target.,Hi,a.png\n"
    ).cards
    places = [each.place for each in FREE.for_cards(cards).table_setup.columns]
    assert places == ["corner", "stat", "kind", "text", "flavour", "hidden"]


@pytest.mark.parametrize(
    "line",
    [
        *(
            "4 Imp",
            "4x Imp",
            "Imp x4",
            "Imp×４",
            "4 《Imp》",
            "Imp 4枚",
            "Imp\t4",
            "4\tImp",
            "Imp,4",
            '"Imp",4',
        ),
        *("4 Imp (SET) 12", "4 Imp [SET:251]", "4 Imp #tag", "4x Imp •••", "1 Imp\n3 imp", "Imp 4"),
        "My deck\n# note\n// note\n4 Imp\n\n49 cards (min 45)\nTotal: 60",
    ],
)
def test_with_no_set_a_list_makes_its_own_cards(line):
    assert [each[:2] for each in listed(line)] == [("Imp", 4)]


def test_with_no_set_names_stay_whole_and_headings_are_sections():
    text = "Creatures (9)\nUnit 2.0\n2 Scout (V)\n4x 7 Samurai\n"
    text += "EVENTS\n1 ＺＡＰ\nモンスター[38]\nR&D\nSideboard\n2 Zap"
    assert listed(text) == [
        ("Unit 2.0", 1, "Creatures"),
        ("Scout (V)", 2, "Creatures"),
        ("7 Samurai", 4, "Creatures"),
        ("ＺＡＰ", 1, "EVENTS"),
        ("R&D", 1, "モンスター"),
        ("ＺＡＰ", 2, "Sideboard"),
    ]
    assert listed("Imp\nELF\nRoom 1\nRoom 2\nOrc") == [
        (name, 1, "") for name in ("Imp", "ELF", "Room 1", "Room 2", "Orc")
    ]


def test_a_line_full_of_what_may_be_a_tail_is_read_to_its_end():
    name = "a" + "•" * 150 + "z"
    assert listed(name) == [(name, 1, "")]


def test_with_a_set_an_unknown_name_is_an_error():
    cards = read("name\nGoblin\n").cards
    [error] = read_deck_list(FREE.for_cards(cards), cards, "2 Goblin\n2 Gobiln").errors
    assert error.row == 2 and "Goblin" in error.message.en


def test_the_commands_take_any_sheet_and_any_list(tmp_path):
    (tmp_path / "cards.csv").write_text("Name,Cost,Qty\nImp,+4,2\nElf,-3,1\n")
    found = json.loads(tefuda("cards", "check", "freeform", tmp_path / "cards.csv", "--json").stdout)
    assert found["cards"] == [
        {"name": "Imp", "cost": "+4", "count": 2},
        {"name": "Elf", "cost": -3, "count": 1},
    ]
    deck = '<deck><section name="Boss"><card qty="1">Ann "A" Lee</card></section>'
    deck += '<section name="Deck"><card qty="3">7 Seas</card></section></deck>'
    (tmp_path / "deck.o8d").write_text(deck)
    found = json.loads(tefuda("deck", "check", "freeform", tmp_path / "deck.o8d", "--json").stdout)
    assert found["ok"] and found["total"] == 4 and found["cards"][0]["section"] == "Boss"
    assert listed(deck_text(deck.encode())) == [('Ann "A" Lee', 1, "Boss"), ("7 Seas", 3, "")]


@pytest.mark.parametrize("cell", ["3x", "x3", "×３", "3 X", "3枚"])
def test_copies_may_be_written_as_in_a_deck_list(cell):
    assert read(f"name,qty\nImp,{cell}\n").rows == [{"name": "Imp", "count": "3"}]


@pytest.mark.parametrize(
    ("header", "printed"),
    [("Notes (private)", False), ("designer_notes", False), ("TODO", False), ("開発メモ", False),
     ("Footnote", True), ("メモリー", True)],
)  # fmt: skip
def test_the_designers_own_notes_stay_off_the_face_though_they_are_numbers(header, printed):
    reading = read(f"name,{header}\nImp,2\n")
    face = read_set("freeform", imported(FREE, reading.rows, None, reading.headings.values())).faces["Imp"]
    assert bool(face.words or face.abilities) == printed
