"""A table of a report, as CSV and as Markdown. What people typed stays text in both."""

import csv
import io
import re
import unicodedata
from collections.abc import Callable, Mapping, Sequence
from typing import NamedTuple

Cell = str | int | float


class Sheet(NamedTuple):
    """One table of a report."""

    title: str
    heads: list[str]
    rows: list[list[Cell]]


def _inert(cell: Cell) -> Cell:
    """A spreadsheet takes a cell that starts with one of these, full-width too, for a formula."""
    if isinstance(cell, int | float):
        return cell
    is_formula = unicodedata.normalize("NFKC", cell).lstrip().startswith(("=", "+", "-", "@"))
    return f"'{cell}" if is_formula or cell.startswith(("\t", "\r", "\n")) else cell


def as_csv(sheet: Sheet) -> bytes:
    """Return a table as CSV. It has a BOM, without which Excel misreads Japanese."""
    file = io.StringIO()
    table: list[Sequence[Cell]] = [sheet.heads, *sheet.rows]
    csv.writer(file, quoting=csv.QUOTE_NONNUMERIC).writerows([map(_inert, row) for row in table])
    return file.getvalue().encode("utf-8-sig")


def _escaped(cell: Cell) -> str:
    return re.sub(r"[\\`*_\[\]<>|&~!#$]", r"\\\g<0>", " ".join(str(cell).split()))


def as_markdown(
    title: str, totals: Mapping[str, Cell], remarks: Sequence[str], sheets: Sequence[Sheet]
) -> str:
    """Return a report as Markdown: its totals, its remarks, and each table that has rows."""

    def row(cells: Sequence[Cell], write: Callable[[Cell], str] = _escaped) -> str:
        return "| " + " | ".join(map(write, cells)) + " |"

    lines = [f"# {_escaped(title)}", "", *(f"- {label}: {value}" for label, value in totals.items())]
    lines += ["", " ".join(remarks)]
    for sheet in sheets:
        if sheet.rows:
            lines += ["", f"## {sheet.title}", "", row(sheet.heads), row(["---"] * len(sheet.heads), str)]
            lines += map(row, sheet.rows)
    return "\n".join(lines) + "\n"
