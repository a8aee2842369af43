"""Files that look like something they are not are read right, or get a message with the true cause."""

import io

import pytest
import xlsxwriter

from rules.kernel.cards.markup import pieces, without_markup
from tests.app.workshop.test_lists_of_any_cards import read as read_list
from tests.app.workshop.test_lists_of_any_cards import spelled
from tests.app.workshop.test_sheet_doubts import answered, names
from tests.app.workshop.test_sheet_formats import NEGICA, SAVED, listed, read, xlsx
from tests.app.workshop.test_sheets import workbook

SET = read("name,cost\nImp,1\nElf,2\n灰の狐,3\n").cards


def doubted(found):
    return [each.row for each in found.warnings]


@pytest.mark.parametrize("line", ["Imp（4枚）", "Imp (4 copies)", "Imp [x4]", "Imp (4x)", "Imp 4 copies"])
def test_a_count_after_the_name_is_read_with_or_without_a_set(line):
    assert spelled(read_list(line, SET)) == spelled(read_list(line)) == "4 Imp"


@pytest.mark.parametrize("line", ["Imp (4 Stück)", "Imp (qty 4)"])
def test_a_number_among_unknown_words_may_be_the_count(line):
    for found in (read_list(line, SET), read_list(line)):
        four = next(each for each in found.corrections[1] if each.label.en == "4 × Imp")
        assert spelled(read_list(found.corrected(four.id), SET)) == "4 Imp"


@pytest.mark.parametrize(
    ("text", "cards", "rows"),
    [
        ("【メイン】5枚\n・Imp ×5\n\n【サイド】2枚\n・Elf×2", "5 Imp; 2 Elf @サイド", []),
        ("5 SPELLS and more\n3 Imp\n2 Elf", "3 Imp @SPELLS and more; 2 Elf @SPELLS and more", [1]),
        ("4 Imp\n2 Elf\n2 Orc", "4 Imp; 2 Elf; 2 Orc", []),
        ("4 Imp\n-呪文（4）-\n2 Elf\n-サイドボード（2）-", "4 Imp @呪文; 2 Elf @サイドボード", []),
        ("Lands (4)\n4 Imp\nSideboard (4)\n4 Elf", "4 Imp @Lands; 4 Elf @Sideboard", []),
        ("1 Imp\n3 Elf\n\nBuilt at home\nThanks for reading", "1 Imp; 3 Elf", [4, 5]),
        ("Imp x7, Elf x3、灰の狐×1", "7 Imp; 3 Elf; 1 灰の狐", []),
        ("Sideboard: 2 Bob, the Bold; 3x Elf", "2 Bob, the Bold @Sideboard; 3 Elf @Sideboard", []),
        ("1 Borrowing 10,000 Arrows\n4 Imp # or 2, 3 at most", "1 Borrowing 10,000 Arrows; 4 Imp", []),
        ('{"name": "Mine", "main": {"Imp": 3}, "side": ["Elf", "Elf"]}', "3 Imp; 2 Elf @side", []),
        ("Amount,Name\n3,Imp\n2,Elf", "3 Imp; 2 Elf", []),
        ("Name,Qty,,Name,Qty\nImp,3,,Elf,2\nOrc,1,,Ent,4", "3 Imp; 2 Elf; 1 Orc; 4 Ent", []),
    ],
)
def test_a_list_gives_its_cards_and_nothing_else(text, cards, rows):
    found = read_list(text)
    assert (spelled(found), doubted(found)) == (cards, rows)


def test_correcting_one_card_of_a_line_keeps_the_others():
    found = read_list("2 Imp (ABC) 12, 3 Ellf, 1 灰の狐", SET)
    assert spelled(read_list(found.corrected(found.corrections[1][0].id), SET)) == "2 Imp; 3 Elf; 1 灰の狐"


def test_a_deck_in_json_of_an_unknown_shape_is_not_one_card():
    assert "JSON" in read_list('{"name": "Mine", "slots": {"a": 3}}').errors[0].message.en


def struck_workbook(**options):
    data = io.BytesIO()
    with xlsxwriter.Workbook(data, options) as book:
        sheet, struck = book.add_worksheet(), book.add_format({"font_strikeout": True})
        sheet.write_row(0, 0, ["name", "cost", "text"])
        sheet.write_row(1, 0, ["Imp", 1])
        sheet.write_rich_string(1, 2, "Deal ", struck, "3", "2 damage")
        sheet.write_row(2, 0, ["Orc", 5, "Smash"], struck)
        sheet.write_row(3, 0, ["Elf", 2])
        sheet.write(3, 2, "Hide", struck)
    return data.getvalue()


@pytest.mark.parametrize(
    "make",
    [
        struck_workbook,
        lambda: struck_workbook(constant_memory=True),
        lambda: (SAVED / "struck.ods").read_bytes(),
        lambda: (SAVED / "struck.xls").read_bytes(),
    ],
)
def test_what_is_struck_out_is_left_out(make):
    reading = read(make())
    assert reading.rows == [
        {"name": "Imp", "cost": "1", "text": "Deal 2 damage"},
        {"name": "Elf", "cost": "2"},
    ]
    assert listed(reading, "warning") == [("", 3, None), ("", 4, "text")]
    taken = read(make(), answered(reading, "Take it as a card"))
    assert taken.rows[1] == {"name": "Orc", "cost": "5", "text": "Smash"}


def test_markdowns_links_and_strikethrough():
    reading = read("|name|text|art|\n|-|-|-|\n|[Imp](imp.md)|Deal ~~3~~2|![](imp.png)|\n|~~Orc~~|Smash||\n")
    assert reading.rows == [{"name": "Imp", "text": "Deal 2", "art": "imp.png"}]


def test_amount_counts_copies_only_if_the_designer_says_so():
    text = "Name,Amount\nBribe,100\n"
    assert read(text).rows == [{"name": "Bribe", "amount": "100"}]
    assert read(text, answered(read(text), "“Amount” counts copies")).rows[0]["count"] == "100"


def test_a_tab_unlike_the_cards_is_left_out_until_it_is_chosen():
    data = workbook(Cards=[["Name", "Cost"], ["Imp", 1]], Team=[["Name", "Job"], ["The artist", "Covers"]])
    reading = read(data)
    assert (names(reading), listed(reading, "warning")) == (["Imp"], [("Team", 1, None)])
    assert names(read(data, answered(reading, "Read this tab"))) == ["Imp", "The artist"]


def test_a_merged_name_is_one_card_unless_its_numbers_differ():
    def merged(cost):
        rows = [["name", "cost", "text", "qty"], ["", 7, "Flying", ""], ["", cost, "Breath", ""]]

        def arrange(sheet, book):
            sheet.merge_range("A2:A3", "Wyrm")
            sheet.merge_range("D2:D3", 2)

        return read(xlsx(rows, arrange)).rows

    assert merged("") == [{"name": "Wyrm", "cost": "7", "text": "Flying\nBreath", "count": "2"}]
    assert [row["cost"] for row in merged(8)] == ["7", "8"]


def test_cards_in_columns_are_refused_as_that():
    text = "Name,Imp,Elf\nCost,1,2\nText,Bite,Hide\n"
    assert "transposed" in read(text).errors[0].message.en
    assert names(read(text, answered(read(text), "Each row is a card"))) == ["Cost", "Text"]


def test_statistics_and_data_types_are_no_cards():
    reading = read("Name,Cost,Qty\nstring,int,int\nImp,1,4\nAverage,1.5,3\n")
    assert (names(reading), listed(reading, "warning")) == (["Imp"], [("", 2, None), ("", 4, None)])


@pytest.mark.parametrize("gap", ["", ","])
def test_tables_side_by_side(gap):
    text = f"Name,Cost,{gap}Name,Cost\nImp,1,{gap}Elf,2\nOrc,3\n"
    assert [(row["name"], row["cost"]) for row in read(text).rows] == [
        ("Imp", "1"),
        ("Orc", "3"),
        ("Elf", "2"),
    ]
    assert names(read(text, answered(read(text), "It is one table"))) == ["Imp", "Orc"]


def test_a_missing_column_is_one_error_and_a_shortened_term_is_matched():
    text = "name,type,attribute,hp,{}\nA,character,art,1,2\nB,character,art,2,3\n"
    [error] = read(text.format("other"), game=NEGICA).errors
    assert error.row == 1 and "no column for sabotage" in error.message.en
    assert read(text.format("妨害"), game=NEGICA).rows[0]["sabotage"] == "2"


def test_an_encoding_other_than_utf_8_is_named():
    text = "名前,効果\n灰の狐,カードを一枚引く\n"
    assert read(text).findings == read("name\nZoë £3 °±§\n").findings == []
    assert "Shift-JIS, which gives “名前" in read(text.encode("cp932")).findings[0].message.en
    assert "save the file as UTF-8" in read(text.encode("euc_jp")).errors[0].message.en


def test_markup_is_dropped_for_the_log_and_an_icon_may_have_wide_braces():
    assert without_markup("<b>Fly.</b> **Draw** {hp} <u>") == "Fly. Draw {hp} <u>"
    assert [each.icon for each in pieces("｛coin｝を得る")] == ["coin", ""]
