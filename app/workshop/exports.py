"""A card set as a sheet that imports unchanged, and in which no cell runs as a formula."""

import csv
import io
from collections.abc import Sequence

from app.workshop.readers.columns import column_ids
from app.workshop.readers.set_up import set_up_headers
from rules.catalog.text_files import PLAIN_NUMBER, quoted
from rules.kernel.cards.faces import Row, plain
from rules.kernel.match.ruleset import Ruleset


def as_table(ruleset: Ruleset, rows: Sequence[Row]) -> list[list[str]]:
    """Return a set as rows of cells, the header first."""
    used = dict.fromkeys(id for row in rows for id in row)
    usual = [id for id in column_ids(ruleset) if id != "count" or id in used]
    header = [*usual, *(id for id in used if id not in usual and not id.startswith("_"))]
    # A designer's own header is spelled as they had it, where it would be read back as the same column.
    spelled = {each.id: each.label for each in ruleset.table_setup.columns} if ruleset.table_setup else {}
    labels = [spelled[id] if plain(spelled.get(id, "")) == id else id for id in header]
    return [labels, *([row.get(id, "") for id in header] for row in rows)]


def _set_up(ruleset: Ruleset) -> list[str]:
    """The headers that carry a designer's own table. The sample table has no id, and is not carried."""
    return set_up_headers(ruleset.table_setup) if ruleset.table_setup and ruleset.table_setup.id else []


def as_csv(ruleset: Ruleset, rows: Sequence[Row]) -> bytes:
    """Return a set as a CSV file."""
    text = io.StringIO()
    (header, *cards), set_up = as_table(ruleset, rows), _set_up(ruleset)
    table = [header + set_up, *(row + [""] * len(set_up) for row in cards)]
    csv.writer(text).writerows([quoted(cell) for cell in row] for row in table)
    return text.getvalue().encode("utf-8-sig")  # without the mark, Excel garbles Japanese


def as_xlsx(ruleset: Ruleset, rows: Sequence[Row]) -> bytes:
    """Return a set as an Excel workbook."""
    import xlsxwriter  # 2 MB, which play does not need

    data, table = io.BytesIO(), as_table(ruleset, rows)
    with xlsxwriter.Workbook(data, {"in_memory": True}) as book:
        sheet = book.add_worksheet("cards")
        wrapped = book.add_format({"text_wrap": True, "valign": "top"})
        for at, id in enumerate(table[0]):
            longest = max(len(row[at]) for row in table[:500])
            sheet.set_column(at, at, min(60, 3 + longest * (1 + (id == "name_ja"))), wrapped)
        for number, row in enumerate(table):
            for at, cell in enumerate(row):
                if PLAIN_NUMBER.fullmatch(cell):
                    sheet.write_number(number, at, int(cell))
                elif cell:  # a string is never a formula here, so only a quote of its own needs another
                    sheet.write_string(number, at, quoted(cell) if cell.startswith("'") else cell)
        sheet.write_row(0, len(table[0]), _set_up(ruleset), book.add_format({"font_color": "#999999"}))
        sheet.freeze_panes(1, 2)
    return data.getvalue()


FORMATS = {"csv": as_csv, "xlsx": as_xlsx}
