"""What readers and writers of users' text files share: the encoding, and cells that look like formulas."""

import re
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from charset_normalizer import CharsetMatch

ENCODINGS = {"utf_8": "", "utf_16": "UTF-16", "cp932": "Shift-JIS", "cp1252": "Windows-1252"}
PLAIN_NUMBER = re.compile(r"-?[1-9][0-9]{0,8}|0")
_FORMULA = re.compile(r"'*\s*[-=+@＝＋－＠]")


def detect_encoding(data: bytes) -> "CharsetMatch | None":
    """Return the text that these bytes most likely are, or None if they fit none of `ENCODINGS`."""
    from charset_normalizer import from_bytes  # 3 MB, which play does not need

    # `best()` alone garbles valid UTF-8 such as "Zoë,£3". The arguments that stop that (a tiny `chunk_size`,
    # or `threshold=0`) leave it unable to tell Windows-1252 from Shift-JIS.
    matches = from_bytes(data, cp_isolation=list(ENCODINGS), threshold=99, language_threshold=1)
    return min(matches, key=lambda match: "utf_8" not in match.could_be_from_charset, default=None)


def quoted(cell: str) -> str:
    """Put a quote before a cell that a spreadsheet would run as a formula."""
    return f"'{cell}" if _FORMULA.match(cell) and not PLAIN_NUMBER.fullmatch(cell) else cell


def unquoted(cell: str) -> str:
    """Take off the quote that `quoted` adds."""
    return cell[1:] if cell.startswith("'") and _FORMULA.match(cell, 1) else cell
