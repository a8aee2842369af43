"""The form in which a designer sets up their table."""

import asyncio
from collections.abc import Sequence

from fastapi import APIRouter, Request, Response
from fastapi.responses import HTMLResponse
from markupsafe import Markup
from msgspec.structs import replace
from starlette.datastructures import FormData

from app.rooms.lobbies.editing import one_line
from app.web.rendering.board import drawer
from app.web.rendering.pages import render
from app.web.routes.workshop.importing import MAX_NOTE
from app.web.routes.workshop.parts import (
    HOST_ONLY,
    SET,
    Pages,
    ThePages,
    ThePlayableSet,
    back_to,
    form_of,
    texts,
    url_of,
)
from app.web.site import TheSite
from app.words import NotFound, problem
from app.workshop.playable_sets import PlayableSet
from app.workshop.table_setups import save_table_setup, typed_table_setup
from app.workshop.versions import key_of
from rules.catalog import read_set
from rules.kernel.cards.faces import Row, read_number
from rules.kernel.cards.table_setup import USUAL_ZONES, SetContents, TableSetup
from rules.kernel.errors import Refusal
from rules.kernel.words import Language

router = APIRouter()

_FACES_PREVIEWED = 3


def _table_setup_of(playable_set: PlayableSet) -> TableSetup:
    if playable_set.ruleset.table_setup is None:
        raise NotFound(problem("no_such_page"))
    return playable_set.ruleset.table_setup


def _typed(form: FormData, playable_set: PlayableSet, language: Language) -> TableSetup:
    def fields(name: str) -> list[str]:
        return [each for each in form.getlist(name) if isinstance(each, str)]

    return typed_table_setup(fields, _table_setup_of(playable_set), language)


def _fullest(rows: Sequence[Row]) -> list[Row]:
    """A few cards that between them show the most columns."""
    chosen: list[Row] = []
    for _ in range(min(_FACES_PREVIEWED, len(rows))):
        shown = {id for row in chosen for id in row}
        rest = (row for row in rows[:500] if row not in chosen)
        chosen.append(max(rest, key=lambda row: (sum(bool(row[id]) for id in row.keys() - shown), len(row))))
    return chosen


def _face_previews(playable_set: PlayableSet, table_setup: TableSetup, language: Language) -> list[Markup]:
    """Only its columns count here, so the faces show even while the rest of the form is unfit."""
    rows = _fullest(playable_set.cards.rows)
    placed = replace(_table_setup_of(playable_set), columns=table_setup.columns)
    cards = read_set(playable_set.ruleset.id, SetContents(rows, placed))
    return [drawer(playable_set.ruleset, cards, language)(key_of(row)) for row in rows]


async def _show(
    pages: Pages,
    playable_set: PlayableSet,
    table_setup: TableSetup,
    note: str = "",
    refusal: Refusal | None = None,
) -> Response:
    faces = await asyncio.to_thread(_face_previews, playable_set, table_setup, pages.language)
    return pages.show(
        "table", 422 if refusal else 200,
        playable_set=playable_set, url=url_of(playable_set), table_setup=table_setup, usual_zones=USUAL_ZONES,
        faces=faces, problems=(), note=note, refusal=refusal,
    )  # fmt: skip


@router.get(SET + "/table")
async def table_form(playable_set: ThePlayableSet, pages: ThePages) -> Response:
    """Show the form for a free table's set-up."""
    return await _show(pages, playable_set, _table_setup_of(playable_set))


@router.post(SET + "/table", dependencies=HOST_ONLY)
async def save(request: Request, playable_set: ThePlayableSet, site: TheSite, pages: ThePages) -> Response:
    """Save a free table's set-up, as a new version of its set.

    After a refusal the form is set against the newest version, so that saving again goes through.
    """
    form = await form_of(request)
    table_setup, fields = _typed(form, playable_set, pages.language), texts(form)
    note, seen = one_line(fields.get("note", ""), MAX_NOTE), read_number(fields.get("version", ""), 1, 10**8)
    try:
        await save_table_setup(site.sets, playable_set.ruleset.id, playable_set.id, table_setup, seen, note)
    except Refusal as refusal:
        return await _show(
            pages,
            await site.sets.playable_set(playable_set.ruleset.id, playable_set.id),
            table_setup,
            note,
            refusal,
        )
    return back_to(url_of(playable_set))


@router.post(SET + "/table/proof")
async def proof(request: Request, playable_set: ThePlayableSet, pages: ThePages) -> Response:
    """Preview a few faces under the set-up that is being typed."""
    table_setup = _typed(await form_of(request), playable_set, pages.language)
    faces = await asyncio.to_thread(_face_previews, playable_set, table_setup, pages.language)
    return HTMLResponse(
        render("workshop/proof.html", pages.language, faces=faces, problems=(), table_setup=table_setup)
    )
