"""Compiles a page's templates in a thread when it is first asked for.

Jinja compiles a template as it is first rendered. On the event loop that holds up every table for a
tenth of a second or more.
"""

import asyncio
from collections.abc import Awaitable, Callable
from contextlib import suppress

from jinja2 import TemplateNotFound

from app.resources import TEMPLATES
from app.web.rendering.game_assets import template_names
from app.web.rendering.pages import environment
from app.web.site import TheLanguage, TheRoom
from rules.kernel.words import Language

_compiled: set[tuple[str, Language]] = set()


def _compile(pattern: str, language: Language) -> None:
    if pattern.startswith("games/"):
        names = template_names(pattern.split("/")[1])
    else:
        names = [file.relative_to(TEMPLATES).as_posix() for file in TEMPLATES.glob(f"{pattern}.html")]
    for name in names:
        with suppress(TemplateNotFound):  # the game's own are unfit, and it is drawn plain
            environment(language).get_template(name)


async def _precompile(language: Language, *patterns: str) -> None:
    for pattern in ("base", "table/face*", *patterns):
        if (pattern, language) not in _compiled:
            await asyncio.to_thread(_compile, pattern, language)
            _compiled.add((pattern, language))


def templates(*patterns: str) -> Callable[[Language], Awaitable[None]]:
    """Return a dependency for routes that render these templates, such as `lab/*`."""

    async def dependency(language: TheLanguage) -> None:
        await _precompile(language, *patterns)

    return dependency


async def room_templates(room: TheRoom, language: TheLanguage) -> None:
    """The dependency for a room's pages. A lobby's page turns into a table's."""
    lobby = ["lobby/*"] if room.lobby.status == "lobby" else []
    await _precompile(language, "room*", "table/*", f"games/{room.lobby.game}/*", *lobby)
