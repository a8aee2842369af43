"""From a file's bytes to text or to cells, whatever saved it and whatever it is called."""

import io
import re
import zipfile
from collections import Counter
from collections.abc import Iterator
from pathlib import Path

from app.words import problem
from app.workshop.readers.formats.delimited import read_delimited
from app.workshop.readers.formats.grid import Grid, check_size, check_total
from app.workshop.readers.formats.markdown import read_markdown
from app.workshop.readers.formats.ods import read_ods
from app.workshop.readers.formats.records import read_records
from rules.catalog.text_files import ENCODINGS, detect_encoding
from rules.kernel.errors import Refusal

__all__ = [
    "MAX_BYTES",
    "Grid",
    "decode",
    "is_workbook",
    "opened_zip",
    "read_file",
    "read_grids",
    "within_limit",
]

MAX_BYTES = 30_000_000
MAX_UNPACKED_BYTES = 300_000_000

_ZIP, _OLD_OFFICE = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"

# Formats that people bring and we do not read: by their first bytes, their text, or a member of their zip.
_UNREAD_FILES = {
    "PDF": rb"%PDF-",
    "RTF": rb"\{\\rtf",
    "PNG": rb"\x89PNG",
    "JPEG": rb"\xff\xd8\xff",
    "GIF": rb"GIF8[79]a",
    "WebP": rb"RIFF....WEBP",
    "Photoshop": rb"8BPS\0",
    "SQLite": rb"SQLite format 3\0",
    "gzip": rb"\x1f\x8b",
    "7z": rb"7z\xbc\xaf",
    "RAR": rb"Rar!\x1a",
}
_UNREAD_TEXT = {
    "HTML": r"\s*<(!doctype html|html|head|meta|body|table)\b",
    "XML": r"\s*<(\?xml|\w+[^>\n]*>\s*<\w+[^>\n]*>\s*[<\n])",
    "TOML": r"(#.*\n|\n)*+\[\[?[^\]\n]+\]\]?\n+\w+ = ",
}
_UNREAD_ZIPS = {
    "Word": r"word/document\.xml",
    "PowerPoint": r"ppt/presentation\.xml",
    "Numbers": r"Index/Document\.iwa",
    "xlsb": r"xl/workbook\.bin",
    "Magic Set Editor": r"set",
    "OpenDocument": r"content\.xml",
    "zip": r".*",
}


def read_file(path: Path) -> bytes:
    """Return a file's bytes. Raises `Refusal` if it is too large or cannot be read."""
    try:
        with path.open("rb") as file:
            return within_limit(file.read(MAX_BYTES + 1))
    except OSError as error:
        raise Refusal(problem("cannot_read", path=str(path), cause=error.strerror)) from None


def within_limit(data: bytes) -> bytes:
    """Return the bytes as they are. Raises `Refusal` if there are too many."""
    if len(data) > MAX_BYTES:
        raise Refusal(problem("file_too_large", limit=MAX_BYTES // 1_000_000))
    return data


def decode(data: bytes) -> str:
    """Return a text file's contents, with "\\n" for every line ending. Raises `Refusal` for anything else."""
    return _decoded(data)[0]


def _decoded(data: bytes) -> tuple[str, str]:
    """Return the text, and the name of its encoding unless that is UTF-8."""
    if name := next(
        (name for name, start in _UNREAD_FILES.items() if re.match(start, data, re.DOTALL)), None
    ):
        raise _unread(name)
    if (match := detect_encoding(data)) is None:
        raise Refusal(problem("unknown_encoding"))
    text = str(match).replace("\r\n", "\n").replace("\r", "\n").rstrip("\x1a")
    if control := re.search(r"[\x00-\x08\x0e-\x1f]", text):
        raise Refusal(problem("not_text", line=text.count("\n", 0, control.start()) + 1))
    return text, "" if "utf_8" in match.could_be_from_charset else ENCODINGS[match.encoding]


def _unread(format: str) -> Refusal:
    return Refusal(problem("unread_format", format=format))


def opened_zip(data: bytes, max_unpacked: int = MAX_UNPACKED_BYTES) -> zipfile.ZipFile:
    """Open a zip, unless it says that it unpacks to something huge. `zipfile` holds it to what it says."""
    try:
        archive = zipfile.ZipFile(io.BytesIO(data))
        # Japanese Windows and macOS write names in their own encodings, and do not say which.
        names = "\n".join(each.orig_filename for each in archive.infolist() if not each.flag_bits & 0x800)
        if not names.isascii() and (match := detect_encoding(names.encode("cp437"))):
            archive = zipfile.ZipFile(io.BytesIO(data), metadata_encoding=match.encoding)
    except (zipfile.BadZipFile, ValueError, NotImplementedError) as error:
        raise Refusal(problem("bad_workbook", cause=str(error))) from None
    if sum(member.file_size for member in archive.infolist()) > max_unpacked:
        raise Refusal(problem("unpacks_too_large", limit=max_unpacked // 1_000_000))
    return archive


def is_workbook(data: bytes) -> bool:
    """Return whether a file starts as a workbook does: as a zip, or an old Office file."""
    return data.startswith((_ZIP, _OLD_OFFICE))


def read_grids(data: bytes, pasted: bool = False, max_unpacked: int = MAX_UNPACKED_BYTES) -> list[Grid]:
    """Return a file's tables, each under a name of its own. Raises `Refusal` with what is wrong."""
    within_limit(data)
    grids = _read_workbook(data, max_unpacked) if is_workbook(data) else _read_text(*_decoded(data), pasted)
    check_total(grids)
    seen = Counter[str]()
    for grid in grids:
        seen[name := grid.name] += 1
        if len(grids) > 1 and (seen[name] > 1 or not name):
            grid.name = f"{name} ({seen[name]})".lstrip()
    return grids


def _read_text(text: str, encoding: str, pasted: bool) -> list[Grid]:
    if name := next(
        (name for name, start in _UNREAD_TEXT.items() if re.match(start, text[:2_000], re.I)), None
    ):
        raise _unread(name)
    grids = read_markdown(text) or read_records(text) or [read_delimited(text, pasted)]
    for grid in grids:
        grid.encoding = encoding
    return grids


def _read_workbook(data: bytes, max_unpacked: int) -> list[Grid]:
    grids: list[Grid] = []
    rows = 0
    try:
        for grid in _tabs(data, max_unpacked):
            grids.append(grid)
            check_size(rows := rows + len(grid.rows), 0, 0)
    except Refusal:
        raise
    except Exception as error:  # each format's reader has errors of its own
        raise Refusal(problem("bad_workbook", cause=str(error)[:200])) from None
    return grids


def _tabs(data: bytes, max_unpacked: int) -> Iterator[Grid]:
    from app.workshop.readers.formats.excel import read_xls, read_xlsx  # several MB, which play does not need

    if data.startswith(_OLD_OFFICE):
        if "EncryptedPackage".encode("utf-16-le") in data:
            raise Refusal(problem("has_password"))
        if "WordDocument".encode("utf-16-le") in data and "Workbook".encode("utf-16-le") not in data:
            raise _unread("Word")
        return read_xls(data)
    archive = opened_zip(data, max_unpacked)
    members = archive.namelist() or [""]
    if "xl/workbook.xml" in members:
        return read_xlsx(data)
    if "mimetype" in members and b"opendocument.spreadsheet" in archive.read("mimetype"):
        return read_ods(archive)
    raise _unread(
        next(
            name
            for name, member in _UNREAD_ZIPS.items()
            if any(re.fullmatch(member, each) for each in members)
        )
    )
