"""The form in which a designer sets up their table."""

import asyncio
from collections.abc import Sequence

from fastapi import APIRouter, Request, Response
from fastapi.responses import HTMLResponse
from markupsafe import Markup
from msgspec.structs import replace
from starlette.datastructures import FormData

from app.rooms.lobby import one_line
from app.web.board import drawer
from app.web.rendering import render
from app.web.site import TheSite
from app.web.workshop.importing import MAX_NOTE
from app.web.workshop.parts import HOST_ONLY, SET, Pages, ThePages, TheStock, back_to, form_of, texts, url_of
from app.words import NotFound, problem
from app.workshop.designs import save_design, typed_design
from app.workshop.stock import Stock
from app.workshop.versions import key_of
from rules.kernel.cards.faces import Row, read_number
from rules.kernel.cards.table_setup import USUAL_ZONES, TableSetup, with_design
from rules.kernel.errors import Refusal
from rules.kernel.words import Language

router = APIRouter()

_PROOFS = 3


def _design_of(stock: Stock) -> TableSetup:
    if stock.ruleset.design is None:
        raise NotFound(problem("no_such_page"))
    return stock.ruleset.design


def _typed(form: FormData, stock: Stock, language: Language) -> TableSetup:
    def fields(name: str) -> list[str]:
        return [each for each in form.getlist(name) if isinstance(each, str)]

    return typed_design(fields, _design_of(stock), language)


def _fullest(rows: Sequence[Row]) -> list[Row]:
    """A few cards that between them show the most columns."""
    chosen: list[Row] = []
    for _ in range(min(_PROOFS, len(rows))):
        shown = {id for row in chosen for id in row}
        rest = (row for row in rows[:500] if row not in chosen)
        chosen.append(max(rest, key=lambda row: (sum(bool(row[id]) for id in row.keys() - shown), len(row))))
    return chosen


def _proofs(stock: Stock, design: TableSetup, language: Language) -> list[Markup]:
    """Only its columns count here, so the faces show even while the rest of the form is unfit."""
    rows = _fullest(stock.cards.rows)
    cards = stock.ruleset.read_cards(with_design(rows, replace(_design_of(stock), columns=design.columns)))
    return [drawer(stock.ruleset, cards, language)(key_of(row)) for row in rows]


async def _show(
    pages: Pages, stock: Stock, design: TableSetup, note: str = "", refusal: Refusal | None = None
) -> Response:
    faces = await asyncio.to_thread(_proofs, stock, design, pages.language)
    return pages.show(
        "table", 422 if refusal else 200,
        stock=stock, url=url_of(stock), design=design, usual_zones=USUAL_ZONES,
        faces=faces, problems=(), note=note, refusal=refusal,
    )  # fmt: skip


@router.get(SET + "/table")
async def table_form(stock: TheStock, pages: ThePages) -> Response:
    return await _show(pages, stock, _design_of(stock))


@router.post(SET + "/table", dependencies=HOST_ONLY)
async def save(request: Request, stock: TheStock, site: TheSite, pages: ThePages) -> Response:
    """After a refusal the form is set against the newest version, so that saving again goes through."""
    form = await form_of(request)
    design, fields = _typed(form, stock, pages.language), texts(form)
    note, seen = one_line(fields.get("note", ""), MAX_NOTE), read_number(fields.get("version", ""), 1, 10**8)
    try:
        await save_design(site.sets, stock.ruleset.id, stock.id, design, seen, note)
    except Refusal as refusal:
        return await _show(pages, await site.sets.stock(stock.ruleset.id, stock.id), design, note, refusal)
    return back_to(url_of(stock))


@router.post(SET + "/table/proof")
async def proof(request: Request, stock: TheStock, pages: ThePages) -> Response:
    design = _typed(await form_of(request), stock, pages.language)
    faces = await asyncio.to_thread(_proofs, stock, design, pages.language)
    return HTMLResponse(
        render("workshop/proof.html", pages.language, faces=faces, problems=(), design=design)
    )
