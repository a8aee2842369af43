"""Deck lists at the free table, where there may be no set to go by."""

import io
import json
from pathlib import Path

import pytest
import xlsxwriter
from hypothesis import given, settings
from hypothesis import strategies as st

from app.workshop.readers.deck_files import deck_text
from app.workshop.readers.decks import read_deck_list
from rules.catalog import find_game
from rules.kernel import Deck, Entry
from tests.app.cli.test_commands import tefuda

FREE = find_game("freeform")
LISTS = Path(__file__).parent / "lists"
NO_SET = FREE.starter_set


def read(text, cards=NO_SET):
    return read_deck_list(FREE.for_cards(cards), cards, text)


def spelled(listed):
    assert listed.errors == []
    return "; ".join(f"{e.count} {e.key}" + f" @{e.section}" * bool(e.section) for e in listed.deck.entries)


@pytest.mark.parametrize(
    ("file", "cards", "doubted"),
    [
        ("01", "2 Rise // Fall; 1 Rise // Shine; 3 Moss Golem", []),
        ("02", "2 Moss Golem; 3 Ash Fox", []),
        ("03", "2 Moss Golem; 1 Ash Fox", []),
        ("04", "4 Moss Golem; 2 Ash Fox", []),
        ("05", "4 苔の番人; 2 灰の狐", []),
        ("06", "1 Ash Fox; 4 Moss Golem; 2 Tide Caller", []),
        ("07", "4 Moss Golem; 1 Tide Caller @Maybeboard; 2 Reed Witch @Sideboard", []),
        ("08", "4 Moss Golem; 2 Ash Fox", []),
        ("09", "2 1001; 1 1002; 1 2001 @extra; 1 3001 @side", []),
        ("10", "4 Moss Golem; 2 Ash Fox", []),
        ("11", "2 Moss Golem; 1 Ash Fox", []),
        ("12", "4 Moss Golem; 4 Ash Fox; 2 Tide Caller", [4]),
        ("13", "1 AB01-001; 4 AB01-016; 2 Tide Caller", []),
        ("15", "1 Moss Golem; 3 Ash Fox; 2 Tide Caller", [1]),
        ("19", "4 Moss Golem; 2 Ash Fox @Sideboard", []),
        (
            "24",
            "1 Old Marsh @STARTING; 3 Moss Golem @BEASTS; 1 Ash Fox @BEASTS; 1 Reed Bank @PLACES; "
            "1 Tide Pool @PLACES",
            [1],
        ),
    ],
)
def test_a_file_gives_the_same_cards_with_a_set_and_without(file, cards, doubted):
    [path] = LISTS.glob(f"{file}-*")
    text = deck_text(path.read_bytes())
    listed = read(text)
    assert (spelled(listed), [each.row for each in listed.warnings]) == (cards, doubted)
    names = dict.fromkeys(each.key for each in listed.deck.entries)
    assert spelled(read(text, FREE.read_cards([{"name": name} for name in names]))) == cards


@pytest.mark.parametrize(
    ("text", "cards"),
    [
        (
            "NAME:Bog\n4 [FL1:12] Imp\nSB: 2 [FL1:3] Elf\nLAYOUT MAIN:(1,1)(NONE)|([FL1:12])",
            "4 Imp; 2 Elf @Sideboard",
        ),
        ("// COMMANDER\n1 Ann, the Red\n\n4 Imp\n2 Elf", "1 Ann, the Red @COMMANDER; 4 Imp; 2 Elf"),
        ("Leader: Ann\nFormat: Open\n4 Imp", "1 Ann @Leader; 4 Imp"),
        (
            "1 Ann #!Commander\n4 Imp #ramp\n2 Elf [Cuts{noDeck}]",
            "1 Ann @Commander; 4 Imp; 2 Elf @Maybeboard",
        ),
        (
            "6 Creatures\n4 Imp\n2 Elf\n\n2 Sideboard\n2 Orc",
            "4 Imp @Creatures; 2 Elf @Creatures; 2 Orc @Sideboard",
        ),
        ("== Beasts ==\n(4) Imp\n**Plants**\n(2) Elf", "4 Imp @Beasts; 2 Elf @Plants"),
        ("Imp (4)\nElf (2)\nOrc (1)", "4 Imp; 2 Elf; 1 Orc"),
        ("Beasts - 4 cards\n4 Traps\nSideboard - 2\n2 Elf", "4 Traps @Beasts; 2 Elf @Sideboard"),
        ("Imp: 4\nElf: 2", "4 Imp; 2 Elf"),
        ("7 Samurai x2\nImp x4 (Core Set)", "2 7 Samurai; 4 Imp"),
        ("1. Imp\n2. Elf x3\n3. Orc", "1 Imp; 3 Elf; 1 Orc"),
        ("【モンスター】\n・竜ｘ３\n《狐》×２\n合計5枚", "3 竜 @モンスター; 2 狐 @モンスター"),
        (
            "2 Total War\n4 Cards of Fate\n1 Borrowing 100,000 Arrows",
            "2 Total War; 4 Cards of Fate; 1 Borrowing 100,000 Arrows",
        ),
        (
            "Event (3)\n3x Imp ••\n\n20 agenda points (between 20 and 21)\nPublished on https://example.com",
            "3 Imp @Event",
        ),
        ("Titel;Anzahl\n《Imp》;4\nElf;2", "4 Imp; 2 Elf"),
        ("AB-001\tImp\t4\nAB-002\tElf\t2\nSideboard\nAB-003\tOrc\t1", "4 Imp; 2 Elf; 1 Orc @Sideboard"),
        (
            'Qty,Name,Board\n4,"Ann, the Red",main\n1,7 Seas,sideboard\n5,Total,',
            "4 Ann, the Red; 1 7 Seas @sideboard",
        ),
        ("## Main\n|Card|Qty|\n|-|-|\n|Imp|4|\n\n## Sideboard\n- 2 Elf", "4 Imp; 2 Elf @Sideboard"),
        ('[{"name": "Imp", "count": 4}, {"name": "Elf", "count": 2}]', "4 Imp; 2 Elf"),
    ],
)
def test_a_plain_list_raises_no_doubt(text, cards):
    listed = read(text)
    assert (spelled(listed), listed.warnings) == (cards, [])


@pytest.mark.parametrize(
    ("text", "readings"),
    [
        ("Imp\n7 Samurai\nElf\nOrc", ["1 Imp; 7 Samurai; 1 Elf; 1 Orc", "1 Imp; 1 7 Samurai; 1 Elf; 1 Orc"]),
        ("Bog\n4 Imp", ["1 Bog; 4 Imp", "4 Imp @Bog", "4 Imp"]),
        ("Bog\n\n4 Imp", ["4 Imp", "1 Bog; 4 Imp"]),
        ("4 Imp\n4 Elf\n\n2 Orc", ["4 Imp; 4 Elf; 2 Orc", "4 Imp; 4 Elf; 2 Orc @Sideboard"]),
        ("4 Imp SVI 57\n2 Elf PAL 3", ["4 Imp; 2 Elf", "4 Imp SVI 57; 2 Elf PAL 3"]),
        ("4 Imp (Core Set)\n2 Elf (Dawn)", ["4 Imp (Core Set); 2 Elf (Dawn)", "4 Imp; 2 Elf"]),
        ("Energy: 4\n4 Imp SVE 7\nTotal: 4", ["4 Imp @Energy", "4 Imp SVE 7 @Energy"]),
        (
            "4 Imp (Core)\n2 Elf (Dawn)\n1 Orc (Core)",
            ["4 Imp; 2 Elf; 1 Orc", "4 Imp (Core); 2 Elf (Dawn); 1 Orc (Core)"],
        ),
        ("4 Imp\n4 cards (min 4)\nCards up to Dawn", ["4 Imp", "4 Imp; 1 Cards up to Dawn"]),
        ("Imp,3,2\nElf,1,4", ["3 Imp; 1 Elf", "2 Imp; 4 Elf"]),
        ("Name,Stack\nImp,3\nElf,2", ["1 Imp; 1 Elf", "3 Imp; 2 Elf"]),
    ],
)
def test_a_doubt_offers_each_reading_and_any_answer_ends_it(text, readings):
    listed = read(text)
    [warning] = listed.warnings
    answered = [read(listed.corrected(each.id)) for each in listed.corrections[warning.row]]
    assert spelled(listed) == readings[0] and list(map(spelled, answered)) == readings
    assert not any(each.warnings for each in answered)


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ('{"ObjectStates": 3}', "JSON"),
        ("<!DOCTYPE html><p>4 Imp", "HTML"),
        ('<?xml version="1.0"?><plist/>', "XML"),
        ("https://example.com/decks/1", "link"),
        ("AAECAQcAAAA=", "deck code"),
        ("name,qty\nImp,4\nElf,many", "Line 3: “many”"),
    ],
)
def test_what_cannot_be_read_is_named(text, said):
    [error] = read(text).errors
    assert said in error.read("en")


def test_a_first_row_with_no_count_is_not_dropped_in_silence():
    listed = read("Karte;Wie oft\nImp;4\nElf;2")
    assert spelled(listed) == "4 Imp; 2 Elf" and [each.row for each in listed.warnings] == [1]


def test_a_workbooks_tabs_are_sections_and_an_old_version_is_left_out():
    data = io.BytesIO()
    with xlsxwriter.Workbook(data, {"in_memory": True}) as book:
        for name, count in {"Main": 4, "Sideboard": 1, "Last week": 3}.items():
            sheet = book.add_worksheet(name)
            sheet.write_row(0, 0, ["Qty", "Card"])
            sheet.write_row(1, 0, [count, "Imp"])
    listed = read(deck_text(data.getvalue()))
    assert spelled(listed) == "4 Imp; 1 Imp @Sideboard" and "Last week" in listed.notices[0].message.en


PIECES = [
    *[
        "Imp",
        "x2",
        "7",
        "(SET)",
        "[A]",
        "#",
        "//",
        "|",
        ",",
        ";",
        "*",
        '"',
        "•",
        ":",
        "Total",
        "cards",
        "Sideboard",
        "-",
        "×３",
        "《",
        "》",
        "http://a",
        "=",
    ],
    " ",
    " ",
]


@settings(max_examples=150, deadline=None, derandomize=True)
@given(st.lists(st.lists(st.sampled_from(PIECES), min_size=1, max_size=5), min_size=1, max_size=3))
def test_any_name_that_the_builder_writes_reads_back(parts):
    names = dict.fromkeys(filter(None, (" ".join("".join(each).split()) for each in parts)))
    deck = Deck(FREE.words["own_deck"], tuple(Entry(name, 2) for name in names))
    listed = read(FREE.write_deck(deck, NO_SET, "en"))
    assert (listed.deck, listed.warnings) == (deck, [])


def test_the_command_line_warns_with_the_line_and_leaves_the_sideboard_out_of_the_total():
    def check(file, *flags):
        return json.loads(tefuda("deck", "check", "freeform", LISTS / file, *flags, "--json").stdout)

    found = check("12-blank-line-sideboard.txt")
    assert found["ok"] and [(each["line"], each["level"]) for each in found["problems"]] == [(4, "warning")]
    assert check("07-category-tags.txt", "--set", LISTS / "set.csv")["total"] == 4


def test_comments_that_count_their_cards_are_headings_and_a_set_may_be_a_word():
    listed = read(
        "##Odd Cards - 6\n\n* 4 Imp ASR 60\n* 2 Elf SVI 86\n\n"
        "##Energy - 9\n\n* 9 Red Energy Energy 5\n\nTotal Cards - 15"
    )
    assert spelled(listed) == "4 Imp @Odd Cards; 2 Elf @Odd Cards; 9 Red Energy @Energy"
    assert [each.row for each in listed.warnings] == [3, 8]


def test_a_subtitle_tells_cards_apart_and_can_be_dropped():
    listed = read("1 | Imp | The Bold\n3 | Elf\n2 | Imp | The Meek")
    assert spelled(listed) == "1 Imp | The Bold; 3 Elf; 2 Imp | The Meek"
    kept, dropped = (read(listed.corrected(each.id)) for each in listed.corrections[1])
    assert (spelled(kept), spelled(dropped)) == (spelled(listed), "3 Imp; 3 Elf")
    assert kept.warnings == dropped.warnings == []


def test_a_table_with_several_count_columns_asks_which():
    listed = read("Card,Qty (2p),Qty (4p)\nImp,4,8\nElf,1,2")
    readings = [spelled(read(listed.corrected(each.id))) for each in listed.corrections[2]]
    assert readings == [spelled(listed), "8 Imp; 2 Elf"]
