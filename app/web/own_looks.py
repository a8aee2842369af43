"""The board, the face and the stylesheet that a game's folder may bring."""

from collections.abc import Callable
from functools import cache
from pathlib import Path

from fastapi import APIRouter, Response
from fastapi.responses import FileResponse
from jinja2 import Environment, TemplateSyntaxError

from app.words import NotFound, problem
from rules.catalog import added_games, load_failures
from rules.catalog.failures import LoadFailure, failure_in
from rules.kernel.match.ruleset import Ruleset

router = APIRouter(include_in_schema=False)


def _templates(ruleset: Ruleset) -> dict[str, Path]:
    return {file.name: file for file in sorted(ruleset.folder.glob("*.html")) if file.is_file()}


@cache
def template_failures(ruleset: Ruleset) -> list[LoadFailure]:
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
    return load_failures() + [each for game in added_games().values() for each in template_failures(game)]


def own_template(name: str) -> tuple[str, str, Callable[[], bool]] | None:
    """`games/ID/NAME.html` is that file in the game's folder. If one is unfit, the game is drawn plain."""
    id, _, file_name = name.removeprefix("games/").partition("/")
    ruleset = added_games().get(id) if name.startswith("games/") else None
    if ruleset is None or template_failures(ruleset) or file_name not in _templates(ruleset):
        return None
    file = ruleset.folder / file_name
    return file.read_text("utf-8-sig"), str(file), lambda: True


def own_stylesheet(game: str) -> Path | None:
    ruleset = added_games().get(game)
    return ruleset.folder / "style.css" if ruleset and (ruleset.folder / "style.css").is_file() else None


@router.get("/games/{game}/style.css")
async def stylesheet(game: str) -> Response:
    if (file := own_stylesheet(game)) is None:
        raise NotFound(problem("no_such_page"))
    return FileResponse(file, media_type="text/css", headers={"Cache-Control": "no-cache"})
