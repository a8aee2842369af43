"""Uploaded pictures that belong to a whole set: the icons in its text, and its cards' back.

They are named in the `_set_art` cell of the set's first row, so whatever pins the rows pins them too.
Each is a digest in the same store as a card's own picture (`faces.PICTURE`). `Props.icons` has the
icons of a match, and `Props.pictures()` every digest that its faces can show.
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


def with_set_art(rows: Sequence[Row], art: SetArt) -> list[Row]:
    """Return the rows with these icons and this back stored in them."""
    return [{**rows[0], SET_ART: msgspec.json.encode(art).decode()}, *rows[1:]]
