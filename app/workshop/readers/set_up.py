"""A free table's set-up in an exported sheet.

It is JSON in the headers of extra, empty columns, where sorting or deleting cards cannot disturb it.
"""

import re
from collections.abc import Sequence
from dataclasses import replace

import msgspec

from app.workshop.readers.files import Grid
from rules.kernel.cards.table_setup import TableSetup, decode_table_setup

SET_UP_HEADER = "_table"
_PART_LENGTH = 15_000  # a cell in Excel holds 32,767, and counts an emoji as two
_SHORTEST = 200  # no first part is shorter
# A header whose case or spacing was changed still matches, so that the damage is reported.
_PART = re.compile(
    rf"\s*(?:{SET_UP_HEADER}|table(?=.1:.\{{)).(\d{{1,3}}):.(.*)\.\s*", re.DOTALL | re.IGNORECASE
)


def set_up_headers(table_setup: TableSetup) -> list[str]:
    """Return the headers that carry a set-up.

    Each part is numbered, and ends in a full stop so that no program trims a space from it.
    """
    # Many of these in the header, as in a Markdown table, would be taken for the file's separator.
    text = msgspec.json.encode(table_setup).decode().replace("|", r"\u007c").replace(";", r"\u003b")
    starts = range(0, len(text), _PART_LENGTH)
    return [
        f"{SET_UP_HEADER} {number}: {text[at : at + _PART_LENGTH]}." for number, at in enumerate(starts, 1)
    ]


def without_set_up(grids: Sequence[Grid]) -> tuple[list[Grid], str]:
    """Return the sheets with those headers emptied, and the JSON that the first sheet with any held."""
    bare, found = [], ""
    for grid in grids:
        rows, parts = list(grid.rows), dict[int, str]()
        for at, cells in enumerate(rows):
            if max(map(len, cells), default=0) > _SHORTEST:
                parts |= {int(part[1]): part[2] for cell in cells if (part := _PART.fullmatch(cell))}
                rows[at] = ["" if _PART.fullmatch(cell) else cell for cell in cells]
        bare.append(replace(grid, rows=rows))
        found = found or "".join(text for _, text in sorted(parts.items()))
    return bare, found


def read_set_up(text: str) -> TableSetup | None:
    """Return the set-up that exported JSON holds, or None for "". Raises `Refusal` if it is damaged."""
    return decode_table_setup(text) if text else None
