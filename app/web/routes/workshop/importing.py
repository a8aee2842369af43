"""Uploading a sheet, mending it in a preview, and taking it in."""

import asyncio
import re
from pathlib import Path

from fastapi import APIRouter, Request, Response
from markupsafe import Markup
from starlette.datastructures import UploadFile

from app.own_games.files import table_setup_of, template_as_free_table
from app.rooms.lobbies.editing import one_line
from app.store.card_sets import CardSetRow
from app.web.middleware.origin_checks import MAX_UPLOAD_BYTES
from app.web.rendering.faces import face_renderer
from app.web.routes.workshop.own_games import import_packed
from app.web.routes.workshop.parts import (
    HOST_ONLY,
    SET,
    Pages,
    ThePages,
    ThePlayableSet,
    back_to,
    column_label,
    form_of,
    texts,
    url_of,
)
from app.web.routes.workshop.sets import MAX_SET_NAME, Typed
from app.web.site import Site, TheLanguage, TheSite
from app.words import problem
from app.workshop.exports import as_table
from app.workshop.importing import Preview, Staged
from app.workshop.playable_sets import STARTER
from app.workshop.readers.columns import sheet_ids
from app.workshop.readers.decks import grids_for
from app.workshop.readers.files import Grid
from app.workshop.readers.game_fit import RULES_TEXT
from rules.catalog import FREE_TABLE, TEMPLATES, added_games, find_game, read_set
from rules.catalog.game_archives import SUFFIX
from rules.kernel.cards.table_setup import MAX_RULES_TEXT
from rules.kernel.errors import OutOfDate, Refusal

router = APIRouter(dependencies=HOST_ONLY, max_body_size=MAX_UPLOAD_BYTES)

MAX_NOTE = 500
_FACES_SHOWN = 24


@router.post(SET + "/upload")
async def upload(
    request: Request, playable_set: ThePlayableSet, site: TheSite, language: TheLanguage
) -> Response:
    """Open a file or pasted cells in the preview. From the starter set's page it makes a new set.

    From a template's page it makes a new game with those rules, and so does a game's own file anywhere.
    """
    form, game, template = await form_of(request), playable_set.ruleset.id, None
    if playable_set.id == STARTER and game in TEMPLATES and game not in added_games():
        game, template = FREE_TABLE, await asyncio.to_thread(template_as_free_table, game, language)
    target = (
        CardSetRow(game=game, name="")
        if playable_set.id == STARTER
        else site.sets.find(game, playable_set.id)
    )
    file = form.get("file")
    pasted = False
    if isinstance(file, UploadFile) and file.filename:
        data, target.name = await file.read(), target.name or Path(file.filename).stem[:MAX_SET_NAME]
        if file.filename.lower().endswith(SUFFIX):
            return await import_packed(site, data, file.filename)
    else:
        data, pasted = texts(form).get("pasted", "").encode(), True
    staged = Staged(
        target, await asyncio.to_thread(grids_for, find_game(game), data, pasted), template=template
    )
    return back_to(f"/workshop/{game}/{playable_set.id}/import/{site.staging.add(staged)}")


@router.post(SET + "/template")
async def take_template(
    playable_set: ThePlayableSet, site: TheSite, language: TheLanguage, template: Typed
) -> Response:
    """Open a game's own cards in the preview, under the rules and the set-up of a template."""
    table_setup_of(playable_set)
    rules = await asyncio.to_thread(template_as_free_table, template, language)
    grids = await asyncio.to_thread(
        lambda: [Grid("", as_table(playable_set.ruleset, playable_set.cards.rows))]
    )
    target = site.sets.find(playable_set.ruleset.id, playable_set.id)
    target.matching = {}
    return back_to(f"{url_of(playable_set)}/import/{site.staging.add(Staged(target, grids, template=rules))}")


def _first_faces(pages: Pages, found: Preview) -> list[Markup]:
    if not (cards := found.reading.cards):
        return []
    if pages.ruleset.table_setup:
        cards = read_set(pages.ruleset.id, found.contents, cards)
    return list(map(face_renderer(pages.ruleset, cards, pages.language), list(cards.faces)[:_FACES_SHOWN]))


async def _show(
    pages: Pages,
    site: Site,
    staged: Staged,
    found: Preview,
    refusal: Refusal | None = None,
    errors_shown: str = "",
) -> Response:
    """A choice that brings new errors gets an error status, at which the page scrolls to them."""
    shown = errors_shown[:9]
    has_new_errors = shown.isdecimal() and len(found.reading.errors) > int(shown)
    ruleset, _ = await staged.game(site.sets)
    return pages.show(
        "preview",
        409 if refusal or has_new_errors else 200,
        staged=staged,
        found=found,
        refusal=refusal,
        ids=sheet_ids(ruleset),
        label=column_label(ruleset, pages.language),
        rules_are_unfit=any(each.column == RULES_TEXT for each in found.reading.errors),
        faces=await asyncio.to_thread(_first_faces, pages, found),
    )


@router.get(SET + "/import/{token}")
async def show_preview(token: str, site: TheSite, pages: ThePages) -> Response:
    """Show what an uploaded sheet would change."""
    staged = site.staging.find(token, pages.ruleset.id)
    return await _show(pages, site, staged, await staged.preview(site.sets))


@router.post(SET + "/import/{token}")
async def change_or_import(token: str, request: Request, site: TheSite, pages: ThePages) -> Response:
    """Apply the preview's form, and then import the sheet or show the preview again."""
    fields, staged = texts(await form_of(request)), site.staging.find(token, pages.ruleset.id)
    _apply(fields, staged)
    async with site.sets.lock:
        moved_on = staged.catch_up(site.sets)
        found = await staged.preview(site.sets)
        if "import" not in fields or found.reading.cards is None:
            return await _show(pages, site, staged, found, errors_shown=fields.get("errors_shown", ""))
        try:
            if moved_on:
                raise OutOfDate(problem("set_moved_on"))
            staged.target.name = staged.target.name or pages.ruleset.name.en
            saved = await staged.import_file(site.sets, found)
        except OutOfDate as refusal:
            return await _show(pages, site, staged, found, refusal)
    site.staging.drop(token)
    return back_to(f"/workshop/{saved.game}/{saved.id}")


def _apply(fields: dict[str, str], staged: Staged) -> None:
    staged.target.name = one_line(fields.get("name", ""), MAX_SET_NAME) or staged.target.name
    staged.note = one_line(fields.get("note", ""), MAX_NOTE)
    staged.answers = fields
    if RULES_TEXT in fields:
        staged.rules_text = fields[RULES_TEXT].replace("\r\n", "\n")[: MAX_RULES_TEXT + 1]
    chosen, pressed = {}, {}
    for name, value in fields.items():
        if name.startswith("column:") and value != fields.get(f"was:{name[7:]}"):
            chosen[name[7:]] = value
        elif cell := re.fullmatch(r"cell:(\d{1,5}):(\d{1,6}):(\d{1,3})", name):
            staged.retype(int(cell[1]), int(cell[2]), int(cell[3]), value.replace("\r\n", "\n"))
        elif name in ("answer", "skip"):
            answer, _, key = value.partition(":")
            pressed[key] = answer
    staged.choose(chosen | pressed)
