"""Starting a game of one's own, its file, and what bots and trials show of its rules."""

import asyncio
from pathlib import Path
from typing import Annotated

from fastapi import APIRouter, Form, Request, Response
from fastapi.responses import HTMLResponse
from starlette.datastructures import UploadFile

from app.own_games import files
from app.own_games.checks import MAX_GAMES
from app.rooms.lobbies.editing import must_take_bots, one_line
from app.web.middleware.origin_checks import MAX_GAME_UPLOAD_BYTES
from app.web.rendering.art import cover_url
from app.web.rendering.attachment import attachment
from app.web.rendering.pages import page, render
from app.web.routes.workshop.parts import HOST_ONLY, SET, ThePlayableSet, back_to, url_of
from app.web.routes.workshop.sets import Typed
from app.web.routes.workshop.watching import MAX_PATH
from app.web.site import Site, TheBrowser, TheLanguage, TheSite, remembered_name
from app.words import problem
from rules.catalog import find_templates
from rules.catalog.failures import InvalidRuleset
from rules.catalog.game_archives import GAME_FILE, MAX_FILES, SUFFIX, unpack, within_folder
from rules.kernel.errors import Refusal

router = APIRouter()

_WAIT_FOR_BOTS = 10  # seconds, after which the page asks again


@router.get("/make")
async def choose_start(request: Request, visitor: TheBrowser, language: TheLanguage) -> Response:
    """Show the ways to start a game of one's own."""
    templates = await asyncio.to_thread(find_templates)
    return page(
        request, "workshop/make.html", language, templates=templates, cover=cover_url, is_host=visitor.is_host
    )


@router.post("/make", dependencies=HOST_ONLY)
async def start(site: TheSite, language: TheLanguage, template: Typed = "") -> Response:
    """Copy a template, or with none make a free table, and go to its rules."""
    made = await files.start_game(site.sets, template, language)
    return back_to(f"/workshop/{made.game}/{made.id}/table")


@router.post("/make/file", dependencies=HOST_ONLY, max_body_size=MAX_GAME_UPLOAD_BYTES)
async def import_game(request: Request, site: TheSite) -> Response:
    """Make a game of a `.tefuda` file, or of the files of a game's folder."""
    form = await request.form(max_files=MAX_FILES)
    sent = {
        each.filename: each for each in form.getlist("file") if isinstance(each, UploadFile) and each.filename
    }
    if GAME_FILE in (own := within_folder(sent)):
        folder = {path: await sent[name].read() for path, name in own.items()}
        made = await files.import_game(site.sets, folder, "")
        return back_to(f"/workshop/{made.game}/{made.id}")
    if len(sent) != 1:
        raise Refusal(problem("pick_game_file"))
    [(name, file)] = sent.items()
    return await import_packed(site, await file.read(), name)


async def import_packed(site: Site, data: bytes, name: str) -> Response:
    """Make a game of a `.tefuda` file, and go to it."""
    name = Path(name.replace("\0", "")).name[:100]
    try:
        unpacked = await asyncio.to_thread(unpack, data, Path(name))
    except InvalidRuleset as unfit:
        raise unfit.as_refusal() from None
    made = await files.import_game(site.sets, unpacked, name)
    return back_to(f"/workshop/{made.game}/{made.id}")


@router.get(SET + "/game")
async def export_game(playable_set: ThePlayableSet, site: TheSite) -> Response:
    """Download a game as one file."""
    data = await files.export_game(site.sets, playable_set)
    return attachment(data, files.game_id(playable_set) + SUFFIX, "application/octet-stream")


@router.post(SET + "/try-game", dependencies=HOST_ONLY)
async def try_game(
    request: Request, playable_set: ThePlayableSet, site: TheSite, visitor: TheBrowser
) -> Response:
    """Deal a trial of a game's newest version."""
    files.table_setup_of(playable_set)
    name = remembered_name(request.cookies)
    return back_to(
        f"/r/{(await site.rooms.try_game(visitor, playable_set.ruleset.id, playable_set.id, name)).code}"
    )


@router.get(SET + "/rules.txt")
async def export_rules(playable_set: ThePlayableSet) -> Response:
    """Download a game's rules text."""
    return attachment(files.table_setup_of(playable_set).rules_text.encode(), "rules.txt", "text/plain")


@router.post(SET + "/watch-rules", dependencies=HOST_ONLY)
async def watch_rules(playable_set: ThePlayableSet, site: TheSite, path: Typed = "") -> Response:
    """Watch the rules file at a path for saves, or with no path stop watching."""
    files.table_setup_of(playable_set)
    await site.rules_watch.watch(
        playable_set.ruleset.id, playable_set.id, one_line(path, MAX_PATH).strip('"')
    )
    return back_to(url_of(playable_set))


@router.get(SET + "/checks", dependencies=HOST_ONLY)
async def checks(playable_set: ThePlayableSet, site: TheSite, language: TheLanguage) -> Response:
    """A fragment: what the bots found in the newest version, or that they are still playing."""
    files.table_setup_of(playable_set)
    is_enforced = playable_set.ruleset.enforced
    report = await site.rule_checks.report(playable_set, _WAIT_FOR_BOTS) if is_enforced else None
    context = {"playable_set": playable_set, "url": url_of(playable_set), "report": report}
    return HTMLResponse(render("workshop/checks.html", language, **context))


@router.post(SET + "/checks", dependencies=HOST_ONLY)
async def watch_check(
    playable_set: ThePlayableSet,
    site: TheSite,
    number: Annotated[int, Form(ge=0, lt=MAX_GAMES)],
    end: bool = False,
) -> Response:
    """Go to the replay of one of the bots' games, and with `end` to its last step."""
    files.table_setup_of(playable_set)
    must_take_bots(playable_set.ruleset)
    file = await site.rule_checks.replay(playable_set, number)
    room = await site.rooms.import_file(file)
    return back_to(f"/r/{room.code}/replay?step={(len(file.steps) - 1) * end}")
