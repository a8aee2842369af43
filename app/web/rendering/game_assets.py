"""Loads the templates, the stylesheet and the scripts that a game's folder may bring."""

from collections.abc import Callable
from functools import cache
from pathlib import Path

from fastapi import APIRouter, Response
from fastapi.responses import FileResponse
from jinja2 import Environment, TemplateSyntaxError

from app.words import NotFound, problem
from rules.catalog import added_games, find_game, has_game, load_failures
from rules.catalog.failures import LoadFailure, failure_in
from rules.kernel.match.ruleset import Ruleset

router = APIRouter(include_in_schema=False)


def _templates(ruleset: Ruleset) -> dict[str, Path]:
    return {file.name: file for file in sorted(ruleset.folder.glob("*.html")) if file.is_file()}


@cache
def template_failures(ruleset: Ruleset) -> list[LoadFailure]:
    """Return what is wrong with a game's own templates."""
    failures = []
    for file in _templates(ruleset).values():
        try:
            Environment().compile(file.read_text("utf-8-sig"))
        except TemplateSyntaxError as error:
            failures.append(failure_in(file, "raised", error.lineno, cause=error.message))
        except (OSError, UnicodeError) as error:
            failures.append(failure_in(file, "no_file" if isinstance(error, OSError) else "not_utf8"))
    return failures


def all_failures() -> list[LoadFailure]:
    """Return every failure to load a game or its templates, for the host to read."""
    return load_failures() + [each for game in added_games().values() for each in template_failures(game)]


def game_file(game: str, name: str) -> Path | None:
    """Return the file of that name in a game's folder, if the game is loaded and has one."""
    files = find_game(game).folder.iterdir() if has_game(game) else ()
    return next((file for file in files if file.name == name and file.is_file()), None)


def template_names(game: str) -> list[str]:
    """Return the names by which a game's own templates are loaded."""
    return [f"games/{game}/{name}" for name in _templates(find_game(game))] if has_game(game) else []


def own_template(name: str) -> tuple[str, str, Callable[[], bool]] | None:
    """Load `games/ID/NAME.html` from the game's folder. If one is unfit, the game is drawn plain."""
    id, _, file_name = name.removeprefix("games/").partition("/")
    file = game_file(id, file_name) if name.startswith("games/") and name.endswith(".html") else None
    if file is None or (id in added_games() and template_failures(find_game(id))):
        return None
    return file.read_text("utf-8-sig"), str(file), lambda: True


def _served(game: str, name: str, media_type: str) -> Response:
    if (file := game_file(game, name)) is None:
        raise NotFound(problem("no_such_page"))
    return FileResponse(file, media_type=media_type, headers={"Cache-Control": "no-cache"})


@router.get("/games/{game}/style.css")
async def stylesheet(game: str) -> Response:
    """Serve a game's stylesheet."""
    return _served(game, "style.css", "text/css")


@router.get("/games/{game}/{name}.js")
async def script(game: str, name: str) -> Response:
    """Serve a script that a game's `scripts.html` asks for."""
    return _served(game, f"{name}.js", "text/javascript")
