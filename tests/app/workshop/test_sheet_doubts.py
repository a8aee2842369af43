"""What a sheet leaves in doubt is a warning, and each of its answers settles it."""

import pytest
from msgspec.structs import replace

from app.workshop.exports import FORMATS
from app.workshop.readers.files import read_grids
from app.workshop.readers.sheets import read_sheet
from rules.kernel.cards.table_setup import ColumnSetup
from tests.app.workshop.test_sheet_formats import FREE, NEGICA, SAVED, TWO, listed, read, xlsx
from tests.app.workshop.test_sheets import workbook


def answered(reading, label):
    """The choices after pressing the first button with this label."""
    answer = next(answer for each in reading.findings for answer in each.answers if answer.label.en == label)
    return {answer.key: answer.value}


def names(reading):
    return [row["name"] for row in reading.rows]


@pytest.mark.parametrize("header", ["Duplication", "Anzahl", "# of copies", "Qty (deck)", "投入枚数"])
def test_a_known_word_counts_copies(header):
    reading = read(f"Titel,{header}\nImp,10\n")
    assert (reading.rows, reading.findings) == ([{"name": "Imp", "count": "10"}], [])


def test_an_unknown_column_of_small_numbers_may_be_the_count():
    text = "name,cost,Kpl\nImp,1,4\nElf,2,3\n"
    asked = read(text)
    assert listed(asked, "warning") == [("", 1, None)] and "Kpl" in asked.findings[0].message.en
    counted, not_counted = (
        read(text, answered(asked, each)) for each in ("“Kpl” counts copies", "No column does")
    )
    assert [row["count"] for row in counted.rows] == ["4", "3"] and not_counted.rows == asked.rows
    assert counted.findings == not_counted.findings == []


def test_an_old_tab_can_be_left_out_and_each_tab_has_its_own_columns():
    data = workbook(
        v2=[["Name", "Cost"], ["Moss Golem", 2], ["Ash Fox", 1]],
        v1=[["Name", "Cost"], ["Moss Golem", 3], ["Ash Fox", 1]],
        Orte=[["Ort", "Cost"], ["Moor", 1]],
    )
    asked = read(data)
    assert listed(asked, "warning") == [("v1", 2, None), ("Orte", 1, None)]
    choices = answered(asked, "Leave out “v1”") | answered(asked, "Read this tab")
    unmatched = read(data, choices)
    assert listed(unmatched, "error") == [("Orte", 1, None)]
    assert "(tab “Orte”)" in unmatched.errors[0].as_problem().read("en")
    place, cost = unmatched.tabs[2].headings
    settled = read(data, choices | {place.key: "name", cost.key: "count"})
    assert settled.rows == [
        *({"type": "v2", **row} for row in TWO),
        {"type": "Orte", "name": "Moor", "count": "1"},
    ]
    assert [each.level for each in settled.findings] == ["notice"]


def test_what_is_hidden_can_be_taken_in():
    data = (SAVED / "as-shown.ods").read_bytes()
    choices = {}
    for label in ("Skip this row", "Take all hidden rows", "Read this tab", "Take it in"):
        choices |= answered(read(data), label)
    reading = read(data, choices)
    assert names(reading) == ["Moss Golem", "Cut Idea", "Reed Witch", "Old Golem"] and not reading.errors
    assert reading.rows[0]["notes"] == "too strong?"


def test_a_hidden_column_is_read_if_a_rule_or_the_sets_face_reads_it():
    def hide(sheet, book):
        sheet.set_column("C:Z", options={"hidden": True})

    data = xlsx([["name", "attribute", "sabotage", "hp"], ["Imp", "art", 1, 2]], hide)
    assert read(data, game=NEGICA).cards["Imp"].numbers == {"sabotage": 1, "hp": 2}
    table_setup = replace(FREE.table_setup, columns=(ColumnSetup("hp", "HP", "stat"),))
    assert read_sheet(FREE, read_grids(data), {}, table_setup).rows == [
        {"name": "Imp", "attribute": "art", "hp": "2"}
    ]


def test_a_skipped_row_is_remembered_through_a_move_and_an_edit():
    skip = {read("name,cost\nImp,1\nElf,2\n").sources[0].key: "no"}
    assert names(read("name,cost\nOrc,1\nElf,2\nImp,9\n", skip)) == ["Orc", "Elf"]


def test_one_of_two_rows_with_one_name_can_be_skipped():
    text = "name,attribute,sabotage,hp\nImp,art,1,1\nImp,art,1,2\n"
    assert (
        read(text, answered(read(text, game=NEGICA), "Skip this row"), NEGICA).cards["Imp"].numbers["hp"] == 1
    )


def test_a_row_with_only_a_name_can_be_a_card_or_a_section_until_it_is_filled_in():
    text = "name,cost,hp\nImp,1,1\nToken"
    asked = read(text)
    assert names(asked) == ["Imp"] and listed(asked, "warning") == [("", 3, None)]
    assert names(read(text, answered(asked, "Take it as a card"))) == ["Imp", "Token"]
    agreed = answered(asked, "That is right")
    assert listed(read(text, agreed), "warning") == [] and names(read(text + ",0,1", agreed)) == [
        "Imp",
        "Token",
    ]


@pytest.mark.parametrize("format", FORMATS)
def test_a_row_with_only_a_name_is_a_card_in_an_export(format):
    rows = [{"name": "Imp", "cost": "1", "kpl": "2"}, {"name": "Token"}]
    reading = read(FORMATS[format](FREE.for_cards(FREE.read_cards(rows)), rows))
    assert (reading.rows, reading.findings) == (rows, [])


@pytest.mark.parametrize(("column", "level"), [("effect", "error"), ("hp", "error"), ("Notes", "warning")])
@pytest.mark.parametrize("game", [FREE, NEGICA], ids=["free", "ruled"])
def test_an_error_value_stops_the_import_if_a_rule_or_the_face_reads_it(game, column, level):
    cells = {"name": "Imp", "attribute": "art", "sabotage": "1", "hp": "1", "qty": "1", column: "#REF!"}
    [finding] = read(f"{','.join(cells)}\n{','.join(cells.values())}", game=game).findings
    assert (finding.level, finding.row, finding.column.lower()) == (level, 2, column.lower())
    assert "error #REF!" in finding.message.en


@pytest.mark.parametrize("game", [FREE, NEGICA], ids=["free", "ruled"])
def test_rows_that_differ_only_in_art_or_rarity_are_printings_of_one_card(game):
    text = "name,attribute,sabotage,hp,art,Rarity,qty\nImp,art,1,1,a.png,C,3\nImp,art,1,1,b.png,R,1\n"
    reading = read(text + "Imp,art,1,1,b.png,R,1\n", game=game)
    assert [(row["art"], row["count"]) for row in reading.rows] == [("a.png", "3"), ("b.png", "2")]
    assert reading.cards.named("Imp #2") is not reading.cards.named("Imp") is reading.cards["Imp"]
    assert listed(reading, "notice") == [("", 3, None), ("", 4, None)]


@pytest.mark.parametrize(
    "text",
    [
        "キャラクター名,第一属性,第二属性,妨害力,ＨＰ\n図書委員,知,交,1,2\n\n企画名,レベル,難易度,指定属性\n屋台,1,3,芸\n",
        "キャラクター名,企画名,第一属性,第二属性,妨害力,ＨＰ,レベル,難易度,指定属性\n図書委員,,知,交,1,2\n,屋台,,,,,1,3,芸\n",
    ],
)
def test_the_authors_own_headers_are_known_and_the_columns_give_the_type(text):
    librarian, stall = read(text, game=NEGICA).cards.faces.values()
    assert (librarian.type, librarian.word("attribute"), librarian.word("attribute2")) == (
        "character", "knowledge", "social",
    )  # fmt: skip
    assert (stall.type, stall.word("attribute"), stall.numbers["difficulty"]) == ("project", "art", 3)


def test_an_unknown_name_header_is_guessed_aloud_or_asked_for():
    guessed = read("Unit name,cost\nMoss Golem,2\nAsh Fox,1\n")
    assert guessed.rows == TWO and listed(guessed, "warning") == [("", 1, None)]
    text = "Einheit,cost\nMoss Golem,2\nAsh Fox,1\n"
    assert listed(read(text), "error") == [("", 1, None)] and read(text, {"einheit": "name"}).rows == TWO


def test_the_header_row_can_be_chosen():
    text = "Imp,Flies\nElf,Runs\n"
    for choices in ({"#": "none", "#1": "name"}, {"#1": "name"}):
        assert names(read(text, choices)) == ["Imp", "Elf"]
    assert names(read(text, {"#": "1", "imp": "name"})) == ["Elf"]


@pytest.mark.parametrize(
    ("text", "rows"),
    [
        ("Name,Cost,Effect,Qty\nWEAPONS,,,5\nImp,1,Hit,3\nElf,4,Run,2\nTotal creatures,,,9", [2, 5]),
        ("カード名,種類,枚数\nImp,キャラ,3\nElf,キャラ,3\nキャラの数,,6", [4]),
        ("Name,Qty\nImp,3\nElf,2\nTotal Workers,5", [4]),
    ],
)
def test_a_row_that_counts_other_rows_is_no_card(text, rows):
    asked = read(text)
    assert names(asked) == ["Imp", "Elf"] and [row for _, row, _ in listed(asked, "warning")] == rows
    assert len(read(text, answered(asked, "Take it as a card")).rows) == 3


@pytest.mark.parametrize(
    "text", ["Name,Qty\nImp,2\nElf,2\nOrc,4", "Name,Cost,Text\nImp,1,Hit\nElf,2,Run\nOrc,3,"]
)
def test_a_card_whose_number_is_a_sum_by_chance_is_kept(text):
    assert names(read(text)) == ["Imp", "Elf", "Orc"]


def test_a_glossary_is_left_out_and_a_spare_number_is_no_total():
    data = workbook(
        Units=[["No", "Name", "Effect", "Qty"], [1, "Imp", "Flying", 3], [2]],
        Terms=[["Name", "Effect"], ["Flying", "Cannot be blocked"]],
    )
    asked = read(data)
    assert names(asked) == ["Imp"] and listed(asked, "warning") == [("Terms", 1, None)]
    assert asked.findings[0].message.en == "Skipped a row with no name: 2"
    assert names(read(data, answered(asked, "Read this tab"))) == ["Imp", "Flying"]


def test_one_of_several_count_columns_is_chosen():
    text = "Card,Qty (2p),Qty (4p)\nImp,4,8\n"
    asked = read(text)
    assert asked.rows[0]["count"] == "4" and listed(asked, "warning") == [("", 1, None)]
    for header, count in (("Qty (2p)", "4"), ("Qty (4p)", "8")):
        chosen = read(text, answered(asked, f"“{header}” counts copies"))
        assert (chosen.rows[0]["count"], chosen.findings) == (count, [])


def test_a_missing_name_column_is_not_blamed_on_the_encoding():
    text = "{},コスト,能力,枚数\n見習い魔女,1,カードを引く,4\n"
    for header in ("カード名称", "ユニット名称"):
        assert names(read_sheet(FREE, read_grids(text.format(header).encode("cp932")))) == ["見習い魔女"]
    (error,) = read_sheet(FREE, read_grids(text.format("呼び方").encode("cp932"))).errors
    assert "headed Name" in error.message.en and "UTF-8" not in error.message.en
