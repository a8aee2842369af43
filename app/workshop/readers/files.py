"""From a file's bytes to text or to cells, whatever saved it and whatever it is called."""

import csv
import io
import re
import zipfile
from collections import Counter
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from app.words import problem
from rules.kernel.errors import Refusal

if TYPE_CHECKING:
    from charset_normalizer import CharsetMatch

MAX_BYTES = 30_000_000
MAX_UNPACKED_BYTES = 300_000_000
MAX_ROWS = 50_000
MAX_COLUMNS = 200
MAX_CELLS = 3_000_000

_OLD_WORKBOOK = b"\xd0\xcf\x11\xe0"
_FILLED_CELL = re.compile(rb'<(?:\w+:)?c\b[^>]*?\br="([A-Z]{1,3})(\d{1,7})"[^>]*(?<!/)>')
_ODS_REPEAT = re.compile(rb'<table:table-(row|cell)\b[^>]*?number-(?:rows|columns)-repeated="(\d+)"')

csv.field_size_limit(MAX_BYTES)


class Grid(NamedTuple):
    """One sheet. `rows[0]` is the row that a spreadsheet calls 1."""

    name: str
    rows: list[list[str]]


def read_file(path: Path) -> bytes:
    try:
        with path.open("rb") as file:
            return within_limit(file.read(MAX_BYTES + 1))
    except OSError as error:
        raise Refusal(problem("cannot_read", path=str(path), cause=error.strerror)) from None


def within_limit(data: bytes) -> bytes:
    if len(data) > MAX_BYTES:
        raise Refusal(problem("file_too_large", limit=MAX_BYTES // 1_000_000))
    return data


def _detected(data: bytes) -> "CharsetMatch | None":
    from charset_normalizer import from_bytes  # 3 MB, which play does not need

    return from_bytes(data, cp_isolation=["utf_8", "utf_16", "cp932", "cp1252"]).best()


def decode(data: bytes) -> str:
    """Return a text file's contents, with "\\n" for every line ending. Raises `Refusal` for anything else."""
    if (match := _detected(data)) is None:
        raise Refusal(problem("unknown_encoding"))
    text = str(match).replace("\r\n", "\n").replace("\r", "\n").rstrip("\x1a")
    if control := re.search(r"[\x00-\x08\x0e-\x1f]", text):
        raise Refusal(problem("not_text", line=text.count("\n", 0, control.start()) + 1))
    return text


def read_grids(data: bytes) -> list[Grid]:
    """Raises `Refusal` for what is no table, or is past a limit."""
    within_limit(data)
    is_workbook = data.startswith((b"PK\x03\x04", _OLD_WORKBOOK))
    grids = _workbook(data) if is_workbook else [Grid("", _delimited(decode(data)))]
    if sum(len(grid.rows) for grid in grids) > MAX_ROWS:
        raise _too_many_cells()
    return grids


def _too_many_cells() -> Refusal:
    return Refusal(problem("too_many_cells", rows=MAX_ROWS, columns=MAX_COLUMNS, cells=MAX_CELLS))


def _delimited(text: str) -> list[list[str]]:
    """The separator is the one that cuts the most rows into the same number of cells."""
    stated = re.match(r"sep=(.)\n", text, re.IGNORECASE)
    text = text[stated.end() :] if stated else text

    def cut(source: str, separator: str, strict: bool = False) -> "csv._reader":  # type: ignore[name-defined]
        return csv.reader(io.StringIO(source), delimiter=separator, skipinitialspace=True, strict=strict)

    def regularity(separator: str) -> tuple[int, int]:
        widths = Counter(len(row) for row in cut(text[:30_000], separator) if len(row) > 1)
        return max(((count, width) for width, count in widths.items()), default=(0, 0))

    separator = stated[1] if stated else max("\t,;|", key=lambda each: regularity(each))
    if regularity(separator) == (0, 0):
        separator = "\t"
    rows: list[list[str]] = []
    for row in cut(text, separator):
        while row and not row[-1].strip():
            row.pop()
        rows.append(row)
        if len(rows) > MAX_ROWS or len(row) > MAX_COLUMNS:
            raise _too_many_cells()
    try:
        for _ in cut(text, separator, strict=True):
            pass
    except csv.Error as error:
        # A quote that never closes swallows all the rows after it.
        if "unexpected end" in str(error):
            raise Refusal(problem("open_quote", row=len(rows))) from None
    return rows


def opened_zip(data: bytes) -> zipfile.ZipFile:
    """Open a zip, unless it says that it unpacks to something huge. `zipfile` holds it to what it says."""
    try:
        archive = zipfile.ZipFile(io.BytesIO(data))
        # Japanese Windows and macOS write names in their own encodings, and do not say which.
        names = "\n".join(each.orig_filename for each in archive.infolist() if not each.flag_bits & 0x800)
        if not names.isascii() and (match := _detected(names.encode("cp437"))):
            archive = zipfile.ZipFile(io.BytesIO(data), metadata_encoding=match.encoding)
    except (zipfile.BadZipFile, ValueError, NotImplementedError) as error:
        raise Refusal(problem("bad_workbook", cause=str(error))) from None
    if sum(member.file_size for member in archive.infolist()) > MAX_UNPACKED_BYTES:
        raise Refusal(problem("unpacks_too_large", limit=MAX_UNPACKED_BYTES // 1_000_000))
    return archive


def _check_extent(archive: zipfile.ZipFile) -> None:
    """The reader makes room for every cell up to the farthest one, however few are filled."""
    for name in archive.namelist():
        xml = archive.read(name) if name.endswith((".xml", ".bin")) else b""
        rows = columns = 0
        for letters, digits in (found.groups() for found in _FILLED_CELL.finditer(xml)):
            rows, columns = max(rows, int(digits)), max(columns, _column_number(letters))
        if rows > MAX_ROWS or columns > MAX_COLUMNS or rows * columns > MAX_CELLS:
            raise _too_many_cells()
        # An ods sheet ends in a million repeats of an empty row, which is harmless with nothing after it.
        for sheet in xml.split(b"</table:table>") if name == "content.xml" else ():
            filled = sheet[: sheet.rfind(b"office:value-type") + 1]
            repeats = [(kind, int(count[:9])) for kind, count in _ODS_REPEAT.findall(filled)]
            if sum(count for kind, count in repeats if kind == b"row") > MAX_ROWS:
                raise _too_many_cells()
            for row in filled.split(b"</table:table-row>"):
                start = row.rfind(b"office:value-type")
                cells = _ODS_REPEAT.findall(
                    row[: row.find(b">", start) % (len(row) + 1)] if start >= 0 else b""
                )
                if sum(int(count[:9]) for kind, count in cells if kind == b"cell") > MAX_COLUMNS:
                    raise _too_many_cells()


def _column_number(letters: bytes) -> int:
    number = 0
    for letter in letters:
        number = number * 26 + letter - ord("A") + 1
    return number


def _workbook(data: bytes) -> list[Grid]:
    from python_calamine import CalamineWorkbook  # over 1 MB, which play does not need

    try:
        if not data.startswith(_OLD_WORKBOOK):
            _check_extent(opened_zip(data))
        book = CalamineWorkbook.from_filelike(io.BytesIO(data))
        sheets = {
            name: book.get_sheet_by_name(name).to_python(skip_empty_area=False) for name in book.sheet_names
        }
    except Refusal:
        raise
    except Exception as error:  # each format's reader has errors of its own
        raise Refusal(problem("bad_workbook", cause=str(error)[:200])) from None
    return [Grid(name, [[_typed(cell) for cell in row] for row in rows]) for name, rows in sheets.items()]


def _typed(cell: object) -> str:
    """A stored value as a person would have typed it."""
    if isinstance(cell, float) and cell.is_integer():
        return str(int(cell))
    return str(cell).lower() if isinstance(cell, bool) else str(cell).replace("\r\n", "\n")
