"""Uploaded pictures that belong to a whole set: the icons in its text, and its cards' back.

They are named in the `_set_art` cell of the set's first row, so whatever pins the rows pins them too.
Each is a digest in the same store as a card's own picture (`faces.PICTURE`). `DisplayData.icons` has the
icons of a match, and `DisplayData.pictures()` every digest that its faces can show.
"""

from collections.abc import Sequence

import msgspec
from msgspec import Struct

from rules.kernel.cards.faces import Row

SET_ART = "_set_art"
MAX_ICON_NAME = 40


class SetArt(Struct, frozen=True, omit_defaults=True):
    """`icons` has a digest for each name that text may put in braces. `back` is used only on paper."""

    icons: dict[str, str] = {}
    back: str = ""


def set_art_in(rows: Sequence[Row]) -> SetArt:
    """Return the set's icons and back. A damaged cell, which only a replay file can hold, gives none."""
    try:
        return msgspec.json.decode(rows[0].get(SET_ART, "{}") if rows else "{}", type=SetArt)
    except msgspec.DecodeError:
        return SetArt()


def without_set_art(row: Row) -> dict[str, str]:
    """Return a card's own cells."""
    return {id: text for id, text in row.items() if id != SET_ART}


def with_set_art(rows: Sequence[Row], art: SetArt) -> list[Row]:
    """Return the rows with these icons and this back in the first, and none in any other."""
    first, *rest = (without_set_art(row) if SET_ART in row else row for row in rows)
    return [{**first, SET_ART: msgspec.json.encode(art).decode()}, *rest]


def with_set_art_first(rows: Sequence[Row]) -> list[Row]:
    """Return rows that have been reordered, with the icons and the back in the first again."""
    holder = [row for row in rows if SET_ART in row][:1]
    return with_set_art(rows, set_art_in(holder)) if holder else list(rows)
