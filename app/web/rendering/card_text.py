"""A card's text as HTML, with bold, italic, line breaks and icons, and the size at which it fits."""

import re
import unicodedata
from collections.abc import Callable, Iterable, Mapping
from math import ceil

from markupsafe import Markup, escape

from app.web.rendering.art import picture_url
from rules.kernel.cards.faces import plain
from rules.kernel.cards.markup import pieces
from rules.kernel.views.display_data import DisplayData
from rules.kernel.words import Language

Signs = Mapping[str, str]
"""By a column's or a word's id, its icon: an id in `static/icons.svg`, or else `Markup`."""

_USUAL_SIGNS = {
    **dict.fromkeys(("attack", "power", "strength", "damage"), "sword"),
    **dict.fromkeys(("hp", "health", "life"), "heart"),
    **dict.fromkeys(("defence", "defense", "toughness", "armor", "armour"), "shield"),
    **dict.fromkeys(("cost", "price", "income", "coins", "gold"), "coin"),
    "speed": "bolt",
}
_OTHER_SIGNS = ("star", "flag", "target", "people", "clock", "plus")

_ICON = Markup('<svg class="icon" role="img" aria-label="{}"><use href="/static/icons.svg#{}"/></svg>')
_UPLOADED_ICON = Markup('<img class="text-icon" src="{}" alt="{{{}}}">')


def marked_up(text: str, icon: Callable[[str], Markup | None]) -> Markup:
    """Return text as HTML. Other markup, a tag with no partner and an unknown icon all stay text."""
    html = []
    for part in pieces(text):
        piece = "<br>" if part.text == "\n" else str((part.icon and icon(part.icon)) or escape(part.text))
        for tag in part.tags:  # each piece by itself, since styles may overlap
            piece = f"<{tag}>{piece}</{tag}>"
        html.append(piece)
    return Markup("".join(html))


class CardText:
    """Marks up the text of one set's cards. `signs` are the icons of a face that names none of its own."""

    def __init__(self, display_data: DisplayData, language: Language) -> None:
        self._uploaded = display_data.icons
        numbers = dict.fromkeys(id for face in display_data.faces.values() for id in face.numbers)
        others = [id for id in numbers if display_data.enforced and id not in _USUAL_SIGNS]
        self.signs = _USUAL_SIGNS | {id: _OTHER_SIGNS[at % len(_OTHER_SIGNS)] for at, id in enumerate(others)}
        terms = {
            key.partition(".")[2]: term
            for key, term in display_data.words.items()
            if key.startswith(("column.", "word."))
        }
        self._labels = {id: term[language] for id, term in terms.items()}
        self._ids = {plain(name): id for id, term in terms.items() for name in (term.en, term.ja, id)}

    def html(self, text: str, signs: Signs | None = None) -> Markup:
        """Return a card's text as HTML.

        An icon goes by its id, or its term in either language. An uploaded one comes first.
        """
        return marked_up(text, lambda name: self._icon(plain(name), signs or self.signs))

    def _icon(self, name: str, signs: Signs) -> Markup | None:
        if name in self._uploaded:
            return _UPLOADED_ICON.format(picture_url(self._uploaded[name]), name)
        id = name if name in signs else self._ids.get(name, "")
        sign = signs.get(id)
        if sign is None or isinstance(sign, Markup):
            return sign
        return _ICON.format(self._labels.get(id, id), sign)


# Lengths on a face, which is 10 wide and 14 high. `static/print.js` keeps the same order on paper.
_TEXT_WIDTH = 9.3
_SMALLEST_SIZE = 0.2


def text_width(html: str) -> float:
    """Estimate how wide marked-up text is on one line, in units of its own size."""
    letters = Markup(re.sub(r"<(svg|img)\b", r"あ<\1", html)).striptags()
    return sum(1 if unicodedata.east_asian_width(each) in "WF" else 0.56 for each in letters)


def text_size(
    paragraphs: Iterable[str], room: float, own_picture: bool, largest: float, tags: float
) -> float:
    """Estimate the size for marked-up text that shares the height `room` with a picture.

    Text is larger than is easy to read only while the picture has enough. Beyond that the picture
    gives up all but the height of the `tags` on it before the text gets any smaller. A designer's own
    picture counts for more.
    """
    picture, easy = (3.5, 0.46) if own_picture else (2.6, 0.54)  # 8.2 and 9.6 pt on a poker card
    widths = [text_width(line) for each in paragraphs for line in str(each).split("<br>")]

    def height(size: float) -> float:
        across = _TEXT_WIDTH / size - 2.4  # less the padding, and what a word that wraps leaves empty
        return size * (0.7 + sum(1.22 * max(1, ceil(width / across)) + 0.2 for width in widths))

    size = largest
    while size > _SMALLEST_SIZE and height(size) > room - (picture if size > easy else tags):
        size = round(size - 0.02, 2)
    return size
