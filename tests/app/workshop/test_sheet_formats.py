"""Each format that holds a table gives the cells that its author sees."""

import io
import zipfile
from datetime import date
from pathlib import Path

import pytest
import xlsxwriter

from app.workshop.readers.deck_files import deck_text
from app.workshop.readers.files import decode, opened_zip, read_grids
from app.workshop.readers.sheets import read_sheet
from rules.catalog import find_game
from rules.kernel.errors import Refusal

FREE, NEGICA = find_game("freeform"), find_game("negica")
SAVED = Path(__file__).parent / "sheets"
TWO = [{"name": "Moss Golem", "cost": "2"}, {"name": "Ash Fox", "cost": "1"}]


def read(data, choices=None, game=FREE, **options):
    return read_sheet(game, read_grids(data.encode() if isinstance(data, str) else data, **options), choices)


def listed(reading, level):
    return [(each.sheet, each.row, each.column) for each in reading.findings if each.level == level]


def xlsx(rows, arrange=lambda sheet, book: None):
    """A cell may be a value with its number format."""
    data = io.BytesIO()
    with xlsxwriter.Workbook(data, {"in_memory": True}) as book:
        sheet = book.add_worksheet("Cards")
        for at, row in enumerate(rows):
            for column, cell in enumerate(row):
                value, format = cell if isinstance(cell, tuple) else (cell, 0)
                sheet.write(at, column, value, book.add_format({"num_format": format}))
        arrange(sheet, book)
    return data.getvalue()


def zipped(*names):
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w") as archive:
        for name in names:
            archive.writestr(name, "x")
    return data.getvalue()


@pytest.mark.parametrize("format", ["xlsx", "ods", "xls"])
def test_a_workbook_that_libreoffice_saved_reads_as_it_shows(format):
    reading = read((SAVED / f"as-shown.{format}").read_bytes())
    golem, fox, witch = reading.rows
    assert golem == {
        "id": "007", "name": "Moss Golem", "type": "Beast", "size": "2/3", "chance": "25%", "bonus": "+2",
        "weight": "0.3", "text": "Guard.\nDraw  1.",
    }  # fmt: skip
    assert (fox["type"], fox["chance"], fox["text"]) == ("Beast", "33%", "#N/A")
    assert witch["name"] == "Reed Witch" and "text" not in witch
    assert listed(reading, "error") == [("Cards", 3, "text")] and "H3" in reading.errors[0].message.en
    assert listed(reading, "warning") == [("Cards", 4, None), ("Old", 1, None)]
    assert ["Notes" in each.message.en for each in reading.findings if each.level == "notice"] == [True]


@pytest.mark.parametrize("format", ["xlsx", "ods"])
def test_rows_that_a_filter_hides_are_read(format):
    assert read((SAVED / f"filtered.{format}").read_bytes()).rows == TWO


def test_rows_that_a_tables_filter_hides_are_read():
    def arrange(sheet, book):
        sheet.add_table("A1:B3", {"columns": [{"header": "name"}, {"header": "cost"}]})
        sheet.set_row(2, options={"hidden": True})

    data = xlsx([["name", "cost"], ["Moss Golem", 2], ["Ash Fox", 1]], arrange)
    assert read(data).rows == TWO[:1]
    source, filtered = zipfile.ZipFile(io.BytesIO(data)), io.BytesIO()
    in_use = b'<autoFilter ref="A1:B3"><filterColumn colId="1"><filters><filter val="2"/></filters>'
    with zipfile.ZipFile(filtered, "w") as archive:
        for name in source.namelist():
            xml = source.read(name)
            archive.writestr(
                name, xml.replace(b'<autoFilter ref="A1:B3"/>', in_use + b"</filterColumn></autoFilter>")
            )
    assert read(filtered.getvalue()).rows == TWO


def test_a_formula_with_no_stored_value_is_an_error_until_it_is_typed_again():
    grids = read_grids(
        xlsx([["name", "text"], ["Imp"]], lambda sheet, _: sheet.write_formula("B2", "=A2", None, ""))
    )
    [error] = read_sheet(FREE, grids).errors
    assert (error.row, error.column) == (2, "text") and "no stored value" in error.message.en
    grids[0].put(1, 1, "Flies.")
    assert read_sheet(FREE, grids).cards["Imp"].abilities[0].text.en == "Flies."


def test_a_ruled_games_number_is_the_stored_one_and_a_date_is_none():
    header = ["name", "type", "attribute", "sabotage", "hp", "qty", "text"]
    row = ["Imp", "character", "art", (0, "0;-0;;@"), (2, '0" HP"'), (3, '"×"00'), (date(2026, 2, 3), 56)]
    [card] = read(xlsx([header, row]), game=NEGICA).rows
    assert [card[id] for id in ("sabotage", "hp", "count", "text")] == ["0", "2", "3", "2月3日"]
    row[4] = row[6]
    assert listed(read(xlsx([header, row]), game=NEGICA), "error") == [("", 2, "hp")]


def test_a_header_merged_over_two_rows_takes_the_lower_labels():
    def arrange(sheet, book):
        sheet.merge_range("A1:A2", "Name")
        sheet.merge_range("B1:C1", "Stats")

    assert read(xlsx([[], ["", "ATK", "HP"], ["Imp", 1, 2]], arrange)).rows == [
        {"name": "Imp", "atk": "1", "hp": "2"}
    ]


def test_formatting_far_from_the_cards_is_harmless():
    def arrange(sheet, book):
        sheet.write_blank(60_000, 16_000, None, book.add_format({"bold": True}))

    assert read(xlsx([["name", "cost"], ["Moss Golem", 2], ["Ash Fox", 1]], arrange)).rows == TWO


@pytest.mark.parametrize(
    "text",
    [
        '[{"name": "Moss Golem", "cost": 2}, {"cost": 1.0, "name": "Ash Fox", "text": null}]',
        '{"v": 3, "d": {"cards": [{"name": "Moss Golem", "cost": 2}, {"name": "Ash Fox", "cost": 1}]}}',
        '{"Moss Golem": {"cost": 2}, "Ash Fox": {"cost": 1}}',
        '```json\n[{"name": "Moss Golem", "cost": 2}, {"name": "Ash Fox", "cost": 1}]\n```\n',
        '{"name": "Moss Golem", "cost": 2}\n{"name": "Ash Fox", "cost": 1}\n',
        '[["name", "cost"], ["Moss Golem", 2], ["Ash Fox", 1]]',
        "- name: Moss Golem\n  cost: 2\n- name: Ash Fox\n  cost: 1\n",
        "# my set\n---\ncards:\n  - {name: Moss Golem, cost: 2}\n  - {name: Ash Fox, cost: 1}\n",
        "name: Moss Golem\ncost: 2\n---\nname: Ash Fox\ncost: 1\n",
        "- &golem\n  name: Moss Golem\n  cost: 2\n- <<: *golem\n  name: Ash Fox\n  cost: 1\n",
        "Moss Golem:\n  cost: 2\nAsh Fox:\n  cost: 1\n",
        "# Cards\n\nProse, here.\n\n| Name | Cost |\n|:--|--:|\n| Moss Golem | 2 |\n| Ash Fox | 1 |\n",
        "Name | Cost\n--- | ---\n**Moss Golem** | 2\nAsh Fox | 1\n",
        "Version: 3\nname,cost\nMoss Golem,2\nAsh Fox,1\n",
        '"name"\t"cost"\n"Moss Golem"\t"2"\n"Ash Fox"\t"1"\n',
    ],
)
def test_other_text_formats_give_the_same_cards(text):
    assert read(text).rows == TWO


@pytest.mark.parametrize(
    ("text", "names"),
    [
        ("name\nBob, the Bold\nAl\nCy\n", ["Bob, the Bold", "Al", "Cy"]),
        ('name\tsize\n"Imp\t1\nElf\t5"\n', ['"Imp', "Elf"]),
        ("name,text\nImp,Hi\nCard,Type\n", ["Imp", "Card"]),
        ("- name: Imp\n  text: >\n" + "    More.\n" * 30, ["Imp"]),
        ('{"name": "Imp", "cost": 2}', ["Imp"]),
        ('["Imp", "Elf"]', ["Imp", "Elf"]),
    ],
    ids=range(6),
)
def test_what_only_looks_like_structure_loses_no_card(text, names):
    assert [row["name"] for row in read(text).rows] == names


def test_yaml_values_stay_as_written():
    text = "- id: 007\n  name: No\n  time: 1:30\n  tags: [a, b]\n"
    text += "  stats: {hp: +2}\n  text: |\n    One.\n    Two.\n"
    assert read(text).rows == [
        {"id": "007", "name": "No", "time": "1:30", "tags": "a, b", "stats.hp": "+2", "text": "One.\nTwo."}
    ]


def test_markdown_tables_are_tabs_and_their_rows_are_lines():
    text = "## Units\n\n| name | qty |\n|-|-|\n| A \\| B | 2 |\n\n"
    text += "## Spells\n\n| name | qty |\n|-|-|\n| Zap | many |\n"
    reading = read(text)
    assert [(row["type"], row["name"]) for row in reading.rows] == [("Units", "A | B"), ("Spells", "Zap")]
    assert listed(reading, "error") == [("Spells", 11, "count")]


@pytest.mark.parametrize("cell", ['"Run!" she said', '"Run, you fools"', '"Never closed', '"A" or "B"'])
def test_a_pasted_cell_that_starts_with_a_quotation_mark_stays_as_typed(cell):
    rows = read(f'name\ttext\nImp\t{cell}\nElf\t"Two\n""lines"""\n', pasted=True).rows
    assert [row["text"] for row in rows] == [cell, 'Two\n"lines"']


def test_a_file_loses_only_the_quotes_that_its_writer_added():
    rows = (
        read('name\ttext\nImp\t"One, two"\nElf\t"Hi."\n').rows
        + read('name,text\nOrc,"Run, now" he said\n').rows
    )
    assert [row["text"] for row in rows] == ["One, two", '"Hi."', '"Run, now" he said']


@pytest.mark.parametrize(
    ("name", "encoding"),
    [
        *((name, "utf-8") for name in ("Maë Lôdô-Muçgétö", "●●○○", "相撲河童")),
        *((name, "cp932") for name in ("番長", "灰の狐")),
        ("Größe Käfer", "cp1252"),
    ],
)
def test_one_odd_name_in_an_english_sheet_is_not_garbled(name, encoding):
    text = f'name,type,cost,text\n{name},Beast,3,"Guard, then draw."\nAsh Fox,Spell,1,Quick.\n'
    assert decode(text.encode(encoding)) == text


def test_half_width_katakana_and_a_zips_names_are_not_garbled():
    assert decode("name,text\r\nﾄﾞﾗｺﾞﾝ,HPｱｯﾌﾟ".encode("cp932")) == "name,text\nﾄﾞﾗｺﾞﾝ,HPｱｯﾌﾟ"
    for encoding in ("cp932", "utf-8"):
        name = "番長.png".encode(encoding)
        data = zipped("x" * len(name)).replace(b"x" * len(name), name)
        assert opened_zip(data).namelist() == ["番長.png"]


def test_a_deck_lists_workbook_may_unpack_to_less_than_a_sheets():
    data = io.BytesIO(xlsx([["name", "qty"], ["Imp", 2]]))
    with zipfile.ZipFile(data, "a", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("padding.bin", bytes(10_000_000))
    assert read(data.getvalue()).rows == [{"name": "Imp", "count": "2"}]
    with pytest.raises(Refusal, match="10 MB"):
        deck_text(data.getvalue())


LAUGHS = "a0: &a0 [x, x, x, x, x, x, x, x]\n" + "".join(
    f"a{n + 1}: &a{n + 1} [{', '.join([f'*a{n}'] * 99)}]\n" for n in range(9)
)


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"%PDF-1.7\n1 0 obj", "PDF"),
        (b"<!DOCTYPE html><table><tr><td>name", "HTML"),
        (b'<?xml version="1.0"?><cards/>', "XML"),
        (b'[[card]]\nname = "Imp"\n', "TOML"),
        (zipped("word/document.xml"), "Word"),
        (zipped("Index/Document.iwa"), "Numbers"),
        (zipped("Imp.png"), "read zip"),
        (b'[{"name": "Imp"},\n{"name": }]', "JSON.*line 2"),
        (b'// my cards\n[{"name": "Imp"}]', "JSON.*line 1"),
        (b"- name: Imp\n  text: a: b\n", "YAML.*line 2"),
        (b'{"a":' * 100_000, "JSON"),
        (LAUGHS.encode(), "cells at most"),
    ],
    ids=lambda each: each if isinstance(each, str) else "",
)
def test_a_format_that_is_not_read_or_is_broken_is_named(data, cause):
    with pytest.raises(Refusal, match=cause):
        read_grids(data)
