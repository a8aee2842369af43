"""The markup that a card's text may have: bold, italic, line breaks and icons."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from rules.kernel.cards.set_art import MAX_ICON_NAME

_TOKEN = re.compile(
    rf"(</?[bi]>|\*\*|<br ?/?>|\\n|\r?\n|(?<!\{{)[{{｛][^{{}}｛｝\n]{{1,{MAX_ICON_NAME}}}[}}｝])",
    re.IGNORECASE,
)
_BREAKS = ("<br>", "<br/>", "<br />", "\\n", "\n", "\r\n")


class Piece(NamedTuple):
    """Some text, or a line break. `tags` are its styles, and `icon` is the name in its braces."""

    text: str
    tags: tuple[str, ...] = ()
    icon: str = ""


def _styles(parts: list[str]) -> dict[int, tuple[str, int]]:
    """Return, for each part that has a partner, its tag and 1 if it opens or -1 if it closes."""
    paired: dict[int, tuple[str, int]] = {}
    opened: dict[str, int] = {}
    for at in range(1, len(parts), 2):
        token = parts[at].lower()
        opener = token.replace("/", "")
        if opener in opened and token in ("**", "</b>", "</i>"):
            tag = "i" if opener == "<i>" else "b"
            paired |= {opened.pop(opener): (tag, 1), at: (tag, -1)}
        elif token in ("<b>", "<i>") or (token == "**" and not parts[at + 1][:1].isspace()):
            opened[token] = at
    return paired


def pieces(text: str) -> Iterator[Piece]:
    """Other markup and a tag with no partner stay text."""
    parts = _TOKEN.split(text)
    styles, depth = _styles(parts), {"b": 0, "i": 0}
    for at, part in enumerate(parts):
        if at in styles:
            tag, step = styles[at]
            depth[tag] += step
        elif part.lower() in _BREAKS:
            yield Piece("\n")
        elif part:
            yield Piece(
                part, tuple(filter(depth.get, depth)), part[1:-1] if at % 2 and part[0] in "{｛" else ""
            )


def without_markup(text: str) -> str:
    """Return a card's text for a sentence of the log or a prompt. An icon stays as its name in braces."""
    return "".join(piece.text for piece in pieces(text))
