"""The card editor."""

import asyncio
from collections.abc import Sequence
from typing import Annotated, NamedTuple
from urllib.parse import urlencode

from fastapi import APIRouter, Form, Request, Response
from fastapi.responses import HTMLResponse
from markupsafe import Markup

from app.rooms.lobby import one_line
from app.web.board import drawer
from app.web.games import TheGame
from app.web.home import remembered_name
from app.web.rendering import render
from app.web.site import TheBrowser, TheSite
from app.web.workshop.importing import MAX_NOTE
from app.web.workshop.parts import (
    HOST_ONLY,
    SET,
    Pages,
    ThePages,
    TheStock,
    TheVersions,
    Versions,
    back_to,
    form_of,
    texts,
    url_of,
)
from app.words import NotFound, problem
from app.workshop.editing import UnknownNames, save_card, translations, typed_row, with_new_card
from app.workshop.identity import new_key
from app.workshop.readers.columns import effect_columns
from app.workshop.stock import Stock
from app.workshop.versions import key_of, overlaid
from rules.effects.vocabulary import Vocabulary
from rules.kernel.cards.faces import Row, card_cells
from rules.kernel.cards.set_art import set_art_in, with_set_art
from rules.kernel.cards.table_setup import with_design, without_design
from rules.kernel.errors import OutOfDate, Problem, Refusal
from rules.kernel.match.ruleset import Ruleset
from rules.kernel.words import LANGUAGES

router = APIRouter()

_READ_WHOLE_UP_TO = 300


class _Proof(NamedTuple):
    """The face in both languages, or what is wrong."""

    faces: Sequence[Markup] = ()
    problems: Sequence[Problem] = ()


def _vocabulary(ruleset: Ruleset) -> Vocabulary:
    if not isinstance(ruleset.vocabulary, Vocabulary):
        raise NotFound(problem("no_such_page"))
    return ruleset.vocabulary


async def _original(versions: Versions, stock: Stock, version: str, key: str) -> Row:
    """The card as it was when its editor opened, or nothing for a new one."""
    if not key:
        return {}
    number = int(version) if version.isdecimal() and len(version) < 9 else stock.version
    row = next(
        (each for each in await versions(number) if key_of(each) == key),
        None,
    )
    if row is None:
        raise NotFound(problem("no_such_card"))
    return without_design(row)


def _other_printings(stock: Stock, row: Row, key: str) -> list[str]:
    """Return the keys of the set's other printings of a card."""
    namesakes = (each for each in stock.cards.rows if each["name"] == row.get("name") and key_of(each) != key)
    return [key_of(each) for each in namesakes if card_cells(each) == card_cells(row)]


def _proof(stock: Stock, row: Row, key: str) -> _Proof:
    """Cards that it names are read too."""
    cells = " ".join(row.values())
    whole = len(stock.cards.rows) <= _READ_WHOLE_UP_TO
    # The card's other printings change with it, so they are left out.
    own = stock.cards[key].name.en if key in stock.cards.faces else None
    others = [each for each in stock.cards.rows if each["name"] != own and (whole or each["name"] in cells)]
    if not key:
        row = {**row, "id": new_key(row["name"], stock.cards.faces)}
    rows = with_design(with_new_card(stock.ruleset, others, row), stock.ruleset.design)
    rows = with_set_art(rows, set_art_in(stock.cards.rows))
    try:
        cards = stock.ruleset.read_cards(rows)
    except Refusal as refusal:
        return _Proof(problems=refusal.problems)
    return _Proof([drawer(stock.ruleset, cards, language)(key_of(row)) for language in LANGUAGES])


def _proof_of_fields(stock: Stock, fields: Row, original: Row, key: str) -> _Proof:
    """The number of copies is not on the face, so a wrong one leaves the face in sight."""
    try:
        return _proof(stock, {"name": "?", **typed_row(stock.ruleset, fields, original)}, key)
    except Refusal as refusal:
        if refusal.problems[0].column != "count":
            return _Proof(problems=refusal.problems)
        rest = _proof_of_fields(stock, {**fields, "count": "", "cell:count": ""}, original, key)
        return _Proof(rest.faces, [*refusal.problems, *rest.problems])


async def _show(
    pages: Pages, stock: Stock, row: Row, key: str, note: str = "", refusal: Refusal | None = None
) -> Response:
    """Show the editor. A problem with a cell is shown at its field, and any other above the form."""
    if refusal and refusal.problems[0].column == "count":
        proof = await asyncio.to_thread(_proof_of_fields, stock, row, {}, key)
    elif refusal and any(each.column for each in refusal.problems):
        proof = _Proof(problems=refusal.problems)
    else:
        proof = await asyncio.to_thread(_proof, stock, row, key) if row.get("name") else _Proof()
    return pages.show(
        "card",
        409 if refusal else 200,
        stock=stock,
        url=url_of(stock),
        key=key,
        row=row,
        printings=_other_printings(stock, row, key),
        note=note,
        refusal=None if proof.problems else refusal,
        doubts_names=isinstance(refusal, UnknownNames),
        translations=translations(stock.ruleset, row),
        effect_columns=effect_columns(stock.ruleset),
        reference=[]
        if stock.ruleset.design
        else await asyncio.to_thread(_vocabulary(stock.ruleset).reference),
        **proof._asdict(),
    )


@router.get(SET + "/card")
async def edit_card(
    stock: TheStock, versions: TheVersions, pages: ThePages, key: str = "", printing_of: str = ""
) -> Response:
    """With `printing_of`, start a new printing of the card that has this key."""
    row = await _original(versions, stock, "", key or printing_of)
    return await _show(pages, stock, row if key else card_cells(row), key)


@router.post(SET + "/card", dependencies=HOST_ONLY)
async def save(
    request: Request,
    stock: TheStock,
    versions: TheVersions,
    site: TheSite,
    visitor: TheBrowser,
    pages: ThePages,
) -> Response:
    """After a refusal the form is set against the newest version, so that saving again goes through."""
    fields, ruleset = texts(await form_of(request)), stock.ruleset
    key, note = fields.get("key", ""), one_line(fields.get("note", ""), MAX_NOTE)
    original = await _original(versions, stock, fields.get("version", ""), key)
    row: Row = {name.removeprefix("cell:"): text for name, text in fields.items()}
    try:
        row = typed_row(ruleset, fields, original)
        saved = None if "remove" in fields else row
        await save_card(site.sets, ruleset, stock.id, original, saved, note, "any_names" in fields)
    except Refusal as refusal:
        stock = await site.sets.stock(ruleset.id, stock.id)
        newest = next((each for each in stock.cards.rows if key_of(each) == key), None)
        if isinstance(refusal, OutOfDate) and newest:
            row = overlaid(original, row, newest)
        return await _show(pages, stock, row, key if newest else "", note, refusal)
    if "try" in fields:
        stock = await site.sets.stock(ruleset.id, stock.id)
        return await try_card(request, stock, site, visitor, stock.cards.spellings.get(key, row["name"]))
    return back_to(url_of(stock))


@router.post(SET + "/try")
async def try_card(
    request: Request, stock: TheStock, site: TheSite, visitor: TheBrowser, name: Annotated[str, Form()]
) -> Response:
    """Deal a table with the card in hand. Its address names the card, for a link back to the editor."""
    room = await site.hall.try_card(
        visitor, stock.ruleset.id, stock.id, name, remembered_name(request.cookies)
    )
    face = stock.cards.named(name)
    query = urlencode({"set": stock.id, "tried": face.key if face else ""})
    return back_to(f"/r/{room.code}?{query}")


@router.post(SET + "/proof")
async def proof(request: Request, stock: TheStock, versions: TheVersions, pages: ThePages) -> Response:
    fields = texts(await request.form())
    key = fields.get("key", "")
    try:
        original = await _original(versions, stock, fields.get("version", ""), key)
        found = await asyncio.to_thread(_proof_of_fields, stock, fields, original, key)
    except Refusal as refusal:
        found = _Proof(problems=refusal.problems)
    return HTMLResponse(
        render("workshop/proof.html", pages.language, **pages.context(stock), **found._asdict())
    )


@router.get("/workshop/{game}/complete")
async def complete(ruleset: TheGame, line: str = "") -> dict[str, object]:
    start, words = _vocabulary(ruleset).completions(line)
    return {"start": start, "words": words[:40]}
