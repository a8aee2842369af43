"""Draws the faces of a game's cards with its templates, and caches them."""

from collections.abc import Callable, Mapping
from functools import lru_cache

import msgspec
from jinja2 import Template
from markupsafe import Markup

from app.web.rendering.art import picture_url
from app.web.rendering.card_text import CardText
from app.web.rendering.pages import environment, wording
from app.web.rendering.playing_cards import playing_card
from rules.kernel.cards.faces import KEYWORD, CardSet
from rules.kernel.match.describing import display_data_of
from rules.kernel.match.ruleset import Ruleset
from rules.kernel.views.display_data import DisplayData
from rules.kernel.views.view import FaceView
from rules.kernel.views.viewer import face_view
from rules.kernel.words import Language

_WHOLE_FACE = Markup(
    '<img class="whole-ground" src="{0}/ground" alt=""><img class="whole-face" src="{0}" alt=""></div>'
)
_FREE_TABLE = "freeform"
_FACE = msgspec.msgpack.Decoder(tuple[FaceView, dict[str, int]])


class _TemplateFace(FaceView, frozen=True, kw_only=True):
    """A face as its template gets it."""

    card_text: CardText


class Faces:
    """One game's templates, its own or else the plain ones, and its cards' faces drawn."""

    def __init__(self, display_data: DisplayData, language: Language) -> None:
        self.w = wording(display_data.words, language)
        self.card_text = CardText(display_data, language)
        jinja = environment(language)
        # A designer's game has the free table's looks only while no rules are enforced, whatever its id.
        own = [display_data.game] if display_data.game != _FREE_TABLE else []
        folders = own if display_data.enforced else [*own, _FREE_TABLE]

        def first(name: str, plain: str) -> Template:
            return jinja.select_template(
                [*(f"games/{each}/{name}.html" for each in folders), f"table/{plain}.html"]
            )

        self._template = first("face", "face")
        self.board, self.dock = first("board", "board"), first("dock", "hands")
        has_own_face = display_data.enforced and self._template.name != "table/face.html"
        self._playing_card = None if has_own_face else jinja.get_template("table/playing_card.html")
        self._keyword = jinja.get_template("table/keyword_face.html") if display_data.enforced else None
        self._drawn = lru_cache(maxsize=2_000)(self._draw)

    def _draw(self, packed: bytes) -> Markup:
        face, values = _FACE.decode(packed)
        face = _TemplateFace(*msgspec.structs.astuple(face), card_text=self.card_text)
        if self._keyword and face.type == KEYWORD and not face.numbers:
            return Markup(self._keyword.render(face=face, w=self.w))
        if self._playing_card and (index := playing_card(face)):
            return Markup(self._playing_card.render(face=face, values=values, w=self.w, index=index))
        drawn = Markup(self._template.render(face=face, values=values, w=self.w))
        digest, _, whole = face.picture.partition(" ")
        if whole:  # laid over the usual face, which screen readers and filters still read
            drawn = drawn[: drawn.rindex("</div>")] + _WHOLE_FACE.format(picture_url(digest))
        return drawn

    def draw(self, face: FaceView, values: Mapping[str, int] | None = None) -> Markup:
        """Return a face as HTML, with `values` in place of its printed numbers. The result is cached."""
        return self._drawn(msgspec.msgpack.encode((face, values or face.numbers)))


_faces: dict[tuple[int, Language], tuple[DisplayData, Faces]] = {}


def faces_of(display_data: DisplayData, language: Language) -> Faces:
    """Return the `Faces` for a game's display data and a language.

    The latest are cached. Holding the display data keeps its `id` from being used again.
    """
    if (id(display_data), language) not in _faces:
        if len(_faces) >= 64:
            del _faces[next(iter(_faces))]
        _faces[id(display_data), language] = (display_data, Faces(display_data, language))
    return _faces[id(display_data), language][1]


_display_data_of = lru_cache(maxsize=16)(display_data_of)


def face_renderer(ruleset: Ruleset, cards: CardSet, language: Language) -> Callable[[str], Markup]:
    """Return a function from the key of a card in a set to its face."""

    def draw(key: str) -> Markup:
        display_data = _display_data_of(ruleset, cards)
        return faces_of(display_data, language).draw(face_view(display_data, key, language))

    return draw
