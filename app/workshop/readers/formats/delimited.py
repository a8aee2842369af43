"""Text whose cells are parted by commas, tabs, semicolons or bars."""

import csv
import io
import re
from collections import Counter
from collections.abc import Iterator

from app.words import problem
from app.workshop.readers.formats.grid import Grid, check_size
from rules.kernel.errors import Refusal

csv.field_size_limit(2**31 - 1)  # the limit on a file's size comes first

_QUOTED = r'"(?P<inside>(?:[^"]|"")*+)" *'


def read_delimited(text: str, pasted: bool = False) -> Grid:
    """Read delimited text as a grid, working out its separator.

    `pasted` says that the text was copied from a spreadsheet, which then quotes fewer cells.
    """
    stated = re.match(r"sep=([^\w\s\"]|\t)\n", text, re.IGNORECASE)
    text = text[stated.end() :] if stated else text
    separator = stated[1] if stated else max("\t,;|", key=lambda each: _regularity(text, each))
    if not stated and separator == "," and _is_one_column(text):
        separator = "\t"
    rows: list[list[str]] = []
    try:
        for row in _split(_escape_typed_quotes(text, separator, pasted), separator, strict=True):
            while row and not row[-1].strip():
                row.pop()
            rows.append(row)
            check_size(len(rows), len(row), 0)
    except csv.Error:
        raise Refusal(problem("open_quote", row=len(rows) + 1)) from None
    return Grid("", rows)


def _split(text: str, separator: str, strict: bool = False) -> Iterator[list[str]]:
    return csv.reader(io.StringIO(text), delimiter=separator, skipinitialspace=True, strict=strict)


def _regularity(text: str, separator: str) -> tuple[int, int]:
    """Return how many rows a separator cuts into the same number of cells, and that number."""
    sample = _escape_typed_quotes(text[:30_000], separator, pasted=False)
    widths = Counter(len(row) for row in _split(sample, separator) if len(row) > 1)
    return max(((count, width) for width, count in widths.items()), default=(0, 0))


def _is_one_column(text: str) -> bool:
    """Whether the commas are only those of a few names, such as "Bob, the Bold"."""
    commas = ["," in line for line in text[:30_000].splitlines() if line]
    return not any(commas[:1]) and 2 * sum(commas) < len(commas) and not re.search(r",(?! )", text)


def _escape_typed_quotes(text: str, separator: str, pasted: bool) -> str:
    """Quote each cell that starts with a quotation mark of the author's own, such as `"Run!" she said`.

    Between tabs, a program quotes either all text or only the cells that need it. Any other mark was typed.
    """
    end = re.escape(separator) + r"\n"
    only_if_needed = separator == "\t" and not text.lstrip().startswith('"')
    needs_quotes = re.compile(r'[\n\t"]' if pasted else r'[\n\t",;]')
    typed = r'"[^\t\n]*' if separator == "\t" else rf'"[^"\n]*"[^{end}]*'
    # A typed mark may seem to be closed by another, some rows and cells further on.
    not_rows = r'(?!"(?=[^"\t]*+\t)(?=[^"\n]*+\n))' if only_if_needed else ""

    def escaped(cell: re.Match[str]) -> str:
        if cell["typed"] is None and (not only_if_needed or needs_quotes.search(cell["inside"])):
            return cell[0].rstrip(" ")
        return '"' + cell[0].strip(" ").replace('"', '""') + '"'

    return re.sub(rf"(?<![^{end}]) *+(?:{not_rows}{_QUOTED}(?![^{end}])|(?P<typed>{typed}))", escaped, text)
