"""Choosing a file to watch, and dealing with a save of it that is held back."""

import asyncio
from pathlib import Path

from fastapi import APIRouter, Request, Response
from fastapi.responses import HTMLResponse

from app.rooms.lobbies.editing import one_line
from app.web.rendering.pages import render
from app.web.routes.workshop.parts import HOST_ONLY, SET, ThePages, ThePlayableSet, back_to, url_of
from app.web.routes.workshop.sets import Typed, show_set
from app.web.site import TheLanguage, TheSite
from app.workshop import watching
from rules.kernel.errors import Refusal

router = APIRouter(dependencies=HOST_ONLY)

MAX_PATH = 1_000


@router.post(SET + "/watch")
async def watch(playable_set: ThePlayableSet, site: TheSite, pages: ThePages, path: Typed = "") -> Response:
    """Watch the file at a path for saves, or with no path stop watching."""
    game, typed = playable_set.ruleset.id, one_line(path, MAX_PATH).strip('"')  # Windows copies it in quotes
    try:
        id = await watching.watch(site.sets, game, playable_set.id, typed)
    except Refusal as refusal:
        return await show_set(playable_set, site, pages, refused=(typed, refusal))
    return back_to(f"/workshop/{game}/{id}")


@router.get(SET + "/watch")
async def open_save(playable_set: ThePlayableSet, site: TheSite, held: bool = False) -> Response:
    """With `held`, open the watched file in the preview. Without, this is a refused form's page reloaded."""
    if not held or not (target := site.sets.find(playable_set.ruleset.id, playable_set.id)).watched:
        return back_to(url_of(playable_set))
    staged = await watching.stage(target, await asyncio.to_thread(watching.read_save, Path(target.watched)))
    return back_to(f"{url_of(playable_set)}/import/{site.staging.add(staged)}")


@router.post(SET + "/ignore")
async def ignore_save(playable_set: ThePlayableSet, site: TheSite) -> Response:
    """Ignore the save that is held back."""
    await watching.ignore_save(site.sets, playable_set.ruleset.id, playable_set.id)
    return back_to(url_of(playable_set))


@router.get("/held-saves")
async def held_saves(request: Request, site: TheSite, language: TheLanguage) -> Response:
    """The strip at the top of the host's pages, which they poll for."""
    new_tab = "new_tab" in request.query_params
    return HTMLResponse(
        render("workshop/held_saves.html", language, held_saves=site.sets.held_saves(), new_tab=new_tab)
    )
