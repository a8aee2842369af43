"""The page on which a designer writes their game's rules and sets up its table."""

import asyncio
from collections.abc import Mapping, Sequence
from contextlib import suppress
from urllib.parse import urlencode

from fastapi import APIRouter, Request, Response
from fastapi.responses import HTMLResponse
from markupsafe import Markup
from msgspec.structs import replace
from starlette.datastructures import FormData

from app.own_games.files import table_setup_of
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
from app.web.site import TheBrowser, TheLanguage, TheSite, remembered_name
from app.words import WORDS
from app.workshop.playable_sets import PlayableSet
from app.workshop.table_setups import save_table_setup, typed_table_setup, with_renames
from app.workshop.versions import key_of
from rules.catalog import find_templates, read_set
from rules.kernel.cards.faces import Row, read_number
from rules.kernel.cards.table_setup import USUAL_ZONES, SetContents, TableSetup
from rules.kernel.errors import Problem, Refusal
from rules.kernel.match.ruleset import Ruleset
from rules.kernel.words import Language
from rules.written.freeform.faces import in_both

router = APIRouter()

_FACES_PREVIEWED, _PROBLEMS_SHOWN = 3, 20


def _typed(form: FormData, playable_set: PlayableSet, language: Language) -> TableSetup:
    def fields(name: str) -> list[str]:
        return [each for each in form.getlist(name) if isinstance(each, str)]

    return typed_table_setup(fields, table_setup_of(playable_set), language)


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
    placed = replace(table_setup_of(playable_set), columns=table_setup.columns, rules_text="")
    if table_setup_of(playable_set).rules_text:
        with suppress(Refusal):  # its effects need its rules, and those may name any card
            whole, all_rows = with_renames(table_setup_of(playable_set), table_setup, playable_set.cards.rows)
            cards = read_set(playable_set.ruleset.id, SetContents(all_rows, whole), playable_set.cards)
            return [drawer(playable_set.ruleset, cards, language)(key_of(row)) for row in rows]
    cards = read_set(playable_set.ruleset.id, SetContents(rows, placed))
    return [drawer(playable_set.ruleset, cards, language)(key_of(row)) for row in rows]


@router.get(SET + "/table")
async def table_form(playable_set: ThePlayableSet, pages: ThePages, room: str = "") -> Response:
    """Show the form for a game's rules and set-up. `room` is a trial that can go on under new rules."""
    return await _show(pages, playable_set, table_setup_of(playable_set), {"room": room})


async def _show(
    pages: Pages,
    playable_set: PlayableSet,
    table_setup: TableSetup,
    fields: Mapping[str, str],
    refusal: Refusal | None = None,
) -> Response:
    faces = await asyncio.to_thread(_face_previews, playable_set, table_setup, pages.language)
    templates = [] if table_setup.rules_text else await asyncio.to_thread(find_templates)
    return pages.show(
        "table", 422 if refusal else 200,
        playable_set=playable_set, url=url_of(playable_set), table_setup=table_setup, usual_zones=USUAL_ZONES,
        faces=faces, problems=(), note=fields.get("note", ""), room=fields.get("room", "")[:20],
        refusal=refusal, templates=templates,
    )  # fmt: skip


@router.post(SET + "/table", dependencies=HOST_ONLY)
async def save(
    request: Request, playable_set: ThePlayableSet, site: TheSite, visitor: TheBrowser, pages: ThePages
) -> Response:
    """Save a game's rules and set-up as a new version, and go where the button that was pressed leads.

    After a refusal the form is set against the newest version, so that saving again goes through.
    """
    form, game, id = await form_of(request), playable_set.ruleset.id, playable_set.id
    table_setup, fields = _typed(form, playable_set, pages.language), texts(form)
    note, seen = one_line(fields.get("note", ""), MAX_NOTE), read_number(fields.get("version", ""), 1, 10**8)
    then, name = fields.get("then"), remembered_name(request.cookies)
    try:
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
            return back_to(f"/r/{room.code}?trial={id}")
    except Refusal as refusal:
        return await _show(pages, await site.sets.playable_set(game, id), table_setup, fields, refusal)
    if then == "cards" or not table_setup.rules_text:
        return back_to(url_of(playable_set))
    query = f"?{urlencode({'room': fields['room']})}" if fields.get("room") else ""
    return back_to(f"{url_of(playable_set)}/table{query}")


@router.post(SET + "/table/check", dependencies=HOST_ONLY)
async def check(request: Request, playable_set: ThePlayableSet, language: TheLanguage) -> dict[str, object]:
    """Say what is wrong with the rules and the set-up that are being typed, and save nothing."""
    form, game = await form_of(request), playable_set.ruleset.id

    def read() -> Ruleset:
        typed = _typed(form, playable_set, language).check()
        table_setup, rows = with_renames(table_setup_of(playable_set), typed, playable_set.cards.rows)
        return playable_set.ruleset.for_cards(
            read_set(game, SetContents(rows, table_setup), playable_set.cards)
        )

    try:
        ruleset = await asyncio.to_thread(read)
    except Refusal as refusal:
        rows = playable_set.cards.rows
        return {"problems": [_located(each, rows, language) for each in refusal.problems[:_PROBLEMS_SHOWN]]}
    state = (
        "is_read"
        if ruleset.enforced
        else "is_partial"
        if texts(form).get("rules_text", "").strip()
        else "empty"
    )
    return {"problems": [], "state": WORDS[f"rules_text.{state}"][language]}


def _located(problem: Problem, rows: Sequence[Row], language: Language) -> dict[str, object]:
    """A mistake in the rules is at its line and word, and one in a card goes by the card's name."""
    if problem.row is None or not 2 <= problem.row < len(rows) + 2:
        return {"line": problem.line, "word": problem.word, "message": problem.read(language)}
    return {"message": f"{in_both(rows[problem.row - 2], 'name')[language]}: {problem.message[language]}"}


@router.post(SET + "/table/proof")
async def proof(request: Request, playable_set: ThePlayableSet, pages: ThePages) -> Response:
    """Preview a few faces under the set-up that is being typed."""
    table_setup = _typed(await form_of(request), playable_set, pages.language)
    faces = await asyncio.to_thread(_face_previews, playable_set, table_setup, pages.language)
    return HTMLResponse(
        render("workshop/proof.html", pages.language, faces=faces, problems=(), table_setup=table_setup)
    )
