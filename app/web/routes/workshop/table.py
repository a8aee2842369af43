"""The page on which a designer writes their game's rules and sets up its table."""

import asyncio
from collections.abc import Sequence
from urllib.parse import urlencode

from fastapi import APIRouter, Request, Response
from fastapi.responses import HTMLResponse
from markupsafe import Markup
from msgspec.structs import replace

from app.own_games.drafts import decided_by_text
from app.own_games.files import table_setup_of
from app.rooms.lobbies.editing import one_line
from app.web.rendering.faces import face_renderer
from app.web.rendering.pages import render
from app.web.routes.workshop.importing import MAX_NOTE
from app.web.routes.workshop.parts import (
    HOST_ONLY,
    SET,
    Pages,
    ThePages,
    TheSetToRewrite,
    back_to,
    url_of,
)
from app.web.routes.workshop.rules_editor import Draft, TheDraft, located
from app.web.site import TheBrowser, TheSite, remembered_name
from app.workshop.renames import names_in
from app.workshop.table_setups import save_table_setup
from app.workshop.versions import key_of
from rules.catalog import find_templates, read_set
from rules.kernel.cards.faces import Row, read_number
from rules.kernel.cards.table_setup import USUAL_ZONES, SetContents
from rules.kernel.errors import Refusal
from rules.kernel.words import Language

router = APIRouter()

_FACES_PREVIEWED = 3


def _fullest(rows: Sequence[Row]) -> list[Row]:
    """A few cards that between them show the most columns."""
    chosen: list[Row] = []
    for _ in range(min(_FACES_PREVIEWED, len(rows))):
        shown = {id for row in chosen for id in row}
        rest = (row for row in rows[:500] if row not in chosen)
        chosen.append(max(rest, key=lambda row: (sum(bool(row[id]) for id in row.keys() - shown), len(row))))
    return chosen


def _face_previews(draft: Draft, language: Language) -> list[Markup]:
    """Only its columns need be fit, so the faces show even while the rest of the form is not."""
    playable_set, rows = draft.playable_set, _fullest(draft.playable_set.cards.rows)
    try:
        cards = draft.cards() if draft.typed.rules_text else None
    except Refusal:
        cards = None
    placed = replace(table_setup_of(playable_set), columns=draft.typed.columns, rules_text="")
    cards = cards or read_set(playable_set.ruleset.id, SetContents(rows, placed))
    return [face_renderer(playable_set.ruleset, cards, language)(key_of(row)) for row in rows]


@router.get(SET + "/table")
async def table_form(stored: TheSetToRewrite, pages: ThePages, room: str = "") -> Response:
    """Show the form for a game's rules and set-up. `room` is a trial that can go on under new rules."""
    playable_set, mistake = stored
    return await _show(pages, Draft(playable_set, table_setup_of(playable_set), {"room": room}), mistake)


async def _show(pages: Pages, draft: Draft, refusal: Refusal | None, status: int = 200) -> Response:
    playable_set, table_setup, fields = draft
    return pages.show(
        "table",
        status,
        playable_set=playable_set,
        url=url_of(playable_set),
        table_setup=table_setup,
        text_names=fields.get("text_names") or names_in(table_setup_of(playable_set)),
        usual_zones=USUAL_ZONES,
        decided=decided_by_text(playable_set.ruleset),
        faces=await asyncio.to_thread(_face_previews, draft, pages.language),
        problems=(),
        note=fields.get("note", ""),
        room=fields.get("room", "")[:20],
        refused=[located(p, playable_set.cards.rows, pages.language) for p in refusal.problems]
        if refusal
        else [],
        templates=[] if table_setup.rules_text else await asyncio.to_thread(find_templates),
    )


@router.post(SET + "/table", dependencies=HOST_ONLY)
async def save(
    request: Request, draft: TheDraft, site: TheSite, visitor: TheBrowser, pages: ThePages
) -> Response:
    """Save a game's rules and set-up as a new version, and go where the button that was pressed leads.

    After a refusal the form is set against the newest version, so that saving again goes through.
    """
    playable_set, fields = draft.playable_set, draft.fields
    game, id = playable_set.ruleset.id, playable_set.id
    note, seen = one_line(fields.get("note", ""), MAX_NOTE), read_number(fields.get("version", ""), 1, 10**8)
    then, name = fields.get("then"), remembered_name(request.cookies)
    try:
        table_setup = await asyncio.to_thread(draft.table_setup)
        await save_table_setup(site.sets, game, id, table_setup, seen, note)
        site.rule_checks.start(await site.sets.playable_set(game, id))
        site.rooms.redraw_lobbies(id)
        if then == "friends":
            return back_to(f"/r/{(await site.rooms.make_room(visitor, game, name, id)).code}")
        if then in ("try", "go_on"):
            old = await site.rooms.room(fields.get("room", "")) if then == "go_on" else None
            room = await (
                site.rooms.go_on_with_newest(old, visitor)
                if old
                else site.rooms.try_game(visitor, game, id, name)
            )
            return back_to(f"/r/{room.code}")
    except Refusal as refusal:
        playable_set, _ = await site.sets.to_rewrite(game, id)
        return await _show(pages, draft._replace(playable_set=playable_set), refusal, 422)
    if then == "lab":
        newest = site.sets.find(game, id).newest
        question = "compare?b_cards" if newest > 1 else "matchups?cards"
        return back_to(f"/lab/new/{game}/{question}={id}:{newest}")
    if then == "cards" or not table_setup.rules_text:
        return back_to(url_of(playable_set))
    query = f"?{urlencode({'room': fields['room']})}" if fields.get("room") else ""
    return back_to(f"{url_of(playable_set)}/table{query}")


@router.post(SET + "/table/proof")
async def proof(draft: TheDraft, pages: ThePages) -> Response:
    """Preview a few faces under the set-up that is being typed."""
    faces = await asyncio.to_thread(_face_previews, draft, pages.language)
    return HTMLResponse(
        render("workshop/proof.html", pages.language, faces=faces, problems=(), table_setup=draft.typed)
    )
