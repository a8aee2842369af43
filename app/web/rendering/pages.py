"""Jinja, set up once for each language."""

from collections.abc import Callable, MutableMapping
from functools import cache, lru_cache
from typing import Any

import segno
from jinja2 import ChoiceLoader, Environment, FileSystemLoader, FunctionLoader, StrictUndefined
from markupsafe import Markup
from starlette.requests import Request
from starlette.responses import HTMLResponse

from app.resources import TEMPLATES
from app.web.rendering.art import art_url, emoji_count, motif_of, picture_url
from app.web.rendering.card_text import text_size, text_width
from app.web.rendering.game_assets import all_failures, game_file, own_template
from app.web.rendering.incremental.macro_cache import CachingContext
from app.web.site import is_host
from app.words import WORDS
from rules.kernel.cards.set_art import set_art_in
from rules.kernel.words import Language, Reader, Text, Words


def wording(words: Words, language: Language) -> Callable[..., str]:
    """A function from a key and its blanks to the sentence."""
    reader = Reader(words, language)

    def sentence(key: str, /, **args: Any) -> str:
        if args or (found := words.get(key)) is None:
            return reader.read(Text(key, args))
        return found.ja if language == "ja" else found.en

    return sentence


@lru_cache(maxsize=1_000)
def _qr_code(url: str) -> Markup:
    svg = segno.make(url).svg_inline(border=2, omitsize=True, svgclass="qr", light="#fff")
    return Markup(svg.replace("<svg ", '<svg role="img" aria-label="QR" ', 1))


@cache
def _stylesheet(game: str) -> str | None:
    return f"/games/{game}/style.css" if game_file(game, "style.css") else None


class _Environment(Environment):
    """Jinja, with macros that a page can cache."""

    context_class = CachingContext

    def make_globals(self, d: MutableMapping[str, Any] | None) -> MutableMapping[str, Any]:
        """Return a plain dict. Every `include` copies it, which is far slower with Jinja's `ChainMap`."""
        return {**self.globals, **(d or {})}


@cache
def environment(language: Language) -> Environment:
    """Return the Jinja environment for a language, with the globals that templates use."""
    jinja = _Environment(
        loader=ChoiceLoader([FileSystemLoader(TEMPLATES), FunctionLoader(own_template)]),
        auto_reload=False,
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    jinja.globals.update(
        lang=language,
        t=wording(WORDS, language),
        min=min,
        max=max,
        art=art_url,
        motif_of=motif_of,
        picture_url=picture_url,
        emoji_count=emoji_count,
        text_size=text_size,
        text_width=text_width,
        set_art_in=set_art_in,
        qr_code=_qr_code,
        stylesheet=_stylesheet,
        load_failures=all_failures,
    )
    return jinja


def render(template: str, language: Language, /, **context: Any) -> Markup:
    """Render a template to HTML in a language."""
    return Markup(environment(language).get_template(template).render(context))


def page(
    request: Request, template: str, language: Language, /, status: int = 200, **context: Any
) -> HTMLResponse:
    """A whole page, with its link to the other language. `address` has the query of its URL."""
    other = request.url.remove_query_params("seat").include_query_params(
        lang="en" if language == "ja" else "ja"
    )
    link = f"?{other.query}" if request.method == "GET" else f"/?{other.query}"
    sets = request.app.state.site.sets
    if is_host(request) and any(row.watched for row in sets.all().values()):
        context["held_saves"] = sets.held_saves()
    return HTMLResponse(
        render(template, language, other_language=link, address=request.query_params, **context), status
    )
