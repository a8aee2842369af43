"""Sheets as designers really keep them."""

import io
import zipfile

import pytest
import xlsxwriter

from app.workshop.exports import FORMATS
from app.workshop.readers.files import MAX_BYTES, read_grids
from app.workshop.readers.sheets import read_sheet
from app.workshop.versions import filled
from rules.catalog import find_game, ruled_game_ids
from rules.kernel.errors import Refusal

NEGICA = find_game("negica")
HEADER = "name,type,attribute,sabotage,hp"
CLEAN = f"{HEADER}\nCafé Owner,character,art,3,2\nFencer,character,martial,2,4\n"
CARDS = [
    {"name": "Café Owner", "type": "character", "attribute": "art", "sabotage": "3", "hp": "2"},
    {"name": "Fencer", "type": "character", "attribute": "martial", "sabotage": "2", "hp": "4"},
]


def read(data, **matching):
    return read_sheet(NEGICA, read_grids(data.encode() if isinstance(data, str) else data), matching)


def findings(reading, level):
    return [(each.row, each.column) for each in reading.findings if each.level == level]


def workbook(**sheets):
    data = io.BytesIO()
    with xlsxwriter.Workbook(data, {"in_memory": True}) as book:
        for name, rows in sheets.items():
            sheet = book.add_worksheet(name)
            for (at, column), cell in rows.items() if isinstance(rows, dict) else ():
                sheet.write(at, column, cell)
            for at, row in enumerate(() if isinstance(rows, dict) else rows):
                for column, cell in enumerate(row):
                    sheet.write_formula(at, column, cell[0], None, cell[1]) if isinstance(
                        cell, tuple
                    ) else sheet.write(at, column, cell)
    return data.getvalue()


def ods(rows, tail=""):
    cell = '<table:table-cell office:value-type="string"><text:p>{}</text:p></table:table-cell>'
    body = "".join(f"<table:table-row>{''.join(map(cell.format, row))}</table:table-row>" for row in rows)
    blank = '<table:table-row table:number-rows-repeated="1048000"><table:table-cell/></table:table-row>'
    tail = tail and f"<table:table-row>{cell.format(tail)}</table:table-row>"
    names = " ".join(
        f'xmlns:{n}="urn:oasis:names:tc:opendocument:xmlns:{n}:1.0"' for n in ("office", "table", "text")
    )
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w") as archive:
        archive.writestr("mimetype", "application/vnd.oasis.opendocument.spreadsheet")
        archive.writestr("META-INF/manifest.xml", "<manifest/>")
        table = f'<table:table table:name="Cards">{body}{blank}{tail}</table:table>'
        sheet = f"<office:body><office:spreadsheet>{table}</office:spreadsheet></office:body>"
        archive.writestr("content.xml", f"<office:document-content {names}>{sheet}</office:document-content>")
    return data.getvalue()


@pytest.mark.parametrize(
    "data",
    [
        CLEAN.replace(",", "\t"),
        CLEAN.replace(",", ";").replace("\n", "\r\n"),
        "sep=;\n" + CLEAN.replace(",", ";"),
        CLEAN.replace(",", " , "),
        *(CLEAN.encode(encoding) for encoding in ("utf-8-sig", "utf-16", "cp1252")),
        CLEAN.replace("name,", "Card Name,").replace("hp", "ＨＰ").replace("character", "Character"),
        CLEAN.replace(",3,2", ',３,"2,0"').replace(",2,4", ",+2,4.0"),
        "Festival cards, v3\n,,Stats\n" + CLEAN + "\n\n",
        ods([line.split(",") for line in CLEAN.splitlines()]),
    ],
    ids=range(11),
)
def test_an_ordinary_file_reads_like_the_clean_one(data):
    reading = read(data)
    assert reading.rows == CARDS and reading.cards is not None


@pytest.mark.parametrize("encoding", ["cp932", "utf-8"])
def test_a_japanese_sheet_goes_by_the_games_own_terms(encoding):
    text = "カード名,種類,属性,妨害力,ＨＰ,必要属性,枚数,効果\n番長,キャラクター,武,３,２,-,４枚,\n"
    text += '停電,コマンド,,,,魔武,0,"プレイ時：カードを１枚引く"\n'
    reading = read(text.encode(encoding))
    assert reading.rows[0] == {
        "name": "番長",
        "type": "character",
        "attribute": "martial",
        "sabotage": "3",
        "hp": "2",
        "count": "4",
    }
    assert (reading.rows[1]["cost"], reading.rows[1]["count"]) == ("magic martial", "0")
    assert reading.cards["停電"].abilities[0].text.en == "Draw a card."


@pytest.mark.parametrize(
    "header", ["Qty", "QUANTITY", "@count", "Card Quantity", "card-count", "copies", "枚数"]
)
def test_a_count_goes_by_many_headers(header):
    assert read(f"{header},{HEADER}\n3,Boxer,character,art,1,1").rows[0]["count"] == "3"


def test_rows_that_are_no_cards_are_skipped_and_listed():
    lines = [
        "My set",
        f"id,{HEADER},qty",
        ",Characters",
        "1,Boxer,character,art,1,1,2",
        "",
        "2",
        ",Total,,,1,1,2",
    ]
    reading = read("\n".join(lines))
    assert [row["name"] for row in reading.rows] == ["Boxer"] and reading.cards is not None
    assert [row for row, _ in findings(reading, "notice")] == [1, 3, 5, 6, 7]


def test_a_planned_row_with_no_name_yet_is_skipped_with_a_warning():
    reading = read(CLEAN + ",character,art,1,1")
    assert reading.rows == CARDS and reading.cards is not None
    assert findings(reading, "warning") == [(4, None)]


def test_empty_and_repeated_headers_are_kept_with_a_warning():
    reading = read(f"{HEADER},,hp,Idea\nBoxer,character,art,1,1,too weak?,9,maybe")
    assert (
        reading.rows[0].items()
        >= {"hp": "1", "column 6": "too weak?", "column 7": "9", "Idea": "maybe"}.items()
    )
    assert findings(reading, "warning") == [(1, "column 6"), (1, "column 7")]


def test_with_no_header_the_columns_can_be_named():
    text = CLEAN.partition("\n")[2]
    assert "no header row" in read(text).errors[0].message.en
    assert read(text, **{f"#{at}": id for at, id in enumerate(HEADER.split(","), 1)}).rows == CARDS


def test_a_workbook_gives_stored_values_from_every_sheet_that_has_names():
    reading = read(
        workbook(
            Notes=[["Remember to buy sleeves"]],
            Characters=[["Name", "Attribute", "Sabotage", "HP"], ["Boxer", "art", ("=1+2", 3), 2]],
            Projects=[["Name", "Attribute", "Level", "Difficulty"], ["Stall", "art", 1, "X"]],
        )
    )
    assert [(row["type"], row.get("sabotage")) for row in reading.rows] == [
        ("character", "3"),
        ("project", None),
    ]
    assert [(each.sheet, each.row, each.column) for each in reading.errors] == [("Projects", 2, "difficulty")]


@pytest.mark.parametrize("cell", ["X", "*", "(20)", "2～", "1.5", "1.000"])
def test_what_is_no_number_is_an_error_at_its_cell(cell):
    [error] = read(f"Title\n{HEADER}\nBoxer,character,art,{cell},1").errors
    assert (error.row, error.column, error.cell, error.typed) == (3, "sabotage", (0, 3, 3), cell)


def test_one_name_on_several_rows_is_copies_or_an_error():
    assert read(CLEAN + "Fencer,character,martial,2,4").rows[1]["count"] == "2"
    [error] = read(CLEAN + "FENCER,character,martial,2,5").errors
    assert error.row == 4 and "row 3" in error.message.en


def test_a_column_of_prose_becomes_text_with_one_notice_but_a_typo_is_an_error():
    row = "{},character,art,1,1,{}\n"
    prose = read(
        f"{HEADER},effect\n" + row.format("A", "Gain 2 gold.") + row.format("B", '"When it enters, bow."')
    )
    assert [each["text"] for each in prose.rows] == ["Gain 2 gold.", "When it enters, bow."]
    assert [each.level for each in prose.findings] == ["notice"]
    [error] = read(f"{HEADER},effect\n" + row.format("A", "when played: drwa 1")).errors
    assert (error.row, error.column) == (2, "effect") and "“drwa”" in error.message.en


@pytest.mark.parametrize("format", FORMATS)
@pytest.mark.parametrize("game", ruled_game_ids())
def test_an_exported_set_imports_unchanged(game, format):
    ruleset = find_game(game)
    rows = [filled(row) for row in ruleset.starter_set.rows]
    reading = read_sheet(ruleset, read_grids(FORMATS[format](ruleset, rows)))
    assert (reading.rows, reading.findings) == (rows, [])


@pytest.mark.parametrize("format", FORMATS)
def test_text_stays_text_and_never_runs_as_a_formula(format):
    texts = [
        "=1+1",
        "+4 gold",
        "-2 HP",
        "@home",
        "＝SUM(A1)",
        "'=quoted",
        "<br/> {{ name }} & 51%\nsecond line",
    ]
    rows = [{**CARDS[0], "name": f"={at}", "text": text} for at, text in enumerate(texts)]
    data = FORMATS[format](NEGICA, rows)
    assert read(data).rows == rows
    if format == "xlsx":
        assert b"<f>" not in zipfile.ZipFile(io.BytesIO(data)).read("xl/worksheets/sheet1.xml")
    else:
        assert not [
            cell for row in read_grids(data)[0].rows for cell in row if cell.startswith(tuple("=+-@＝"))
        ]


def bomb():
    data = io.BytesIO()
    with (
        zipfile.ZipFile(data, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive,
        archive.open("a.xml", "w") as member,
    ):
        for _ in range(301):
            member.write(bytes(1_000_000))
    return data.getvalue()


@pytest.mark.parametrize(
    ("make", "cause"),
    [
        (lambda: bytes(MAX_BYTES + 1), "30 MB"),
        (lambda: b"name\n" * 50_001, "50000 rows"),
        (lambda: workbook(Cards={(0, 0): "name", (1_000_000, 16_000): "x"}), "50000 rows"),
        (lambda: ods([["name"]], tail="far away"), "50000 rows"),
        (bomb, "unpacks to more"),
        (lambda: workbook(Cards=[["name"]])[:-200], "cannot be opened"),
        (lambda: b"\x89PNG\r\n\x1a\n\x00\x00\x00\rIHDR", "does not read PNG"),
        (lambda: (CLEAN + '"Open,character\nNext,character').encode(), "row 4 is never closed"),
    ],
)
def test_a_file_past_a_limit_or_broken_is_refused_with_the_cause(make, cause):
    with pytest.raises(Refusal, match=cause):
        read_grids(make())
