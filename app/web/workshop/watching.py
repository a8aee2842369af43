"""Choosing a file to watch, and dealing with a save of it that is held back."""

import asyncio
from pathlib import Path

from fastapi import APIRouter, Request, Response
from fastapi.responses import HTMLResponse

from app.rooms.lobby import one_line
from app.web.rendering import render
from app.web.site import TheLanguage, TheSite
from app.web.workshop.parts import HOST_ONLY, SET, ThePages, TheStock, back_to, url_of
from app.web.workshop.sets import Typed, show_set
from app.workshop import watching
from rules.kernel.errors import Refusal

router = APIRouter(dependencies=HOST_ONLY)

_MAX_PATH = 1_000


@router.post(SET + "/watch")
async def watch(stock: TheStock, site: TheSite, pages: ThePages, path: Typed = "") -> Response:
    game, typed = stock.ruleset.id, one_line(path, _MAX_PATH).strip('"')  # Windows copies it in quotes
    try:
        id = await watching.watch(site.sets, game, stock.id, typed)
    except Refusal as refusal:
        return await show_set(stock, site, pages, refused=(typed, refusal))
    return back_to(f"/workshop/{game}/{id}")


@router.get(SET + "/watch")
async def open_save(stock: TheStock, site: TheSite, held: bool = False) -> Response:
    """With `held`, open the watched file in the preview. Without, this is a refused form's page reloaded."""
    if not held or not (target := site.sets.find(stock.ruleset.id, stock.id)).watched:
        return back_to(url_of(stock))
    staged = await watching.stage(target, await asyncio.to_thread(watching.read_save, Path(target.watched)))
    return back_to(f"{url_of(stock)}/import/{site.staging.add(staged)}")


@router.post(SET + "/ignore")
async def ignore_save(stock: TheStock, site: TheSite) -> Response:
    await watching.ignore_save(site.sets, stock.ruleset.id, stock.id)
    return back_to(url_of(stock))


@router.get("/held-saves")
async def held_saves(request: Request, site: TheSite, language: TheLanguage) -> Response:
    """The strip at the top of the host's pages, which they poll for."""
    new_tab = "new_tab" in request.query_params
    return HTMLResponse(
        render("workshop/held_saves.html", language, held_saves=site.sets.held_saves(), new_tab=new_tab)
    )
