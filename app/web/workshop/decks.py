"""The deck builder. Its whole state is the list in its form."""

from random import Random
from typing import Annotated, Any

import msgspec
from fastapi import APIRouter, Form, Request, Response
from fastapi.responses import HTMLResponse
from starlette.datastructures import UploadFile

from app.rooms.lobby import one_line
from app.web.board import drawer
from app.web.rendering import render
from app.web.site import TheBrowser, TheSite
from app.web.workshop.parts import SET, Pages, ThePages, TheStock, matching_cards, paged, texts, url_of
from app.web.workshop.sets import MAX_SET_NAME
from app.words import problem
from app.workshop.building import changed_list, draft_of
from app.workshop.deck_files import deck_text
from app.workshop.stock import Stock
from rules.kernel.errors import Refusal
from rules.kernel.words import Wording

router = APIRouter()

_POOL_SIZE = 60


def _sheet(pages: Pages, stock: Stock, text: str, curve: str = "", deal: bool = False) -> dict[str, Any]:
    draft = draft_of(stock, text)
    return {
        "stock": stock,
        "url": url_of(stock),
        "text": text,
        "draft": draft,
        "curve_of": curve if curve in draft.number_columns else draft.usual_curve(),
        "hand": draft.opening_hand(Random()) if deal else [],
        "draw": drawer(stock.ruleset, draft.cards, pages.language),
    }


@router.get(SET + "/deck")
async def builder(
    stock: TheStock, site: TheSite, visitor: TheBrowser, pages: ThePages,
    deck: str = "", q: str = "", type: str = "", page: int = 1,
) -> Response:  # fmt: skip
    offer = stock.offer(deck) if deck else None
    text = stock.ruleset.write_deck(offer.deck, stock.cards, pages.language) if offer else ""
    pool = [key for key, _ in matching_cards(stock.cards, q) if type in ("", stock.cards[key].type)]
    return pages.show(
        "deck",
        offer=offer,
        own=deck if site.sets.may_change_deck(deck, visitor.device, visitor.is_host) else "",
        q=q,
        type=type,
        listing=paged(pool, page, _POOL_SIZE),
        **_sheet(pages, stock, text),
    )


@router.post(SET + "/deck")
async def change(request: Request, stock: TheStock, pages: ThePages) -> Response:
    form = await request.form()
    fields, file = texts(form), form.get("file")
    text = (
        deck_text(await file.read())
        if isinstance(file, UploadFile) and file.filename
        else fields.get("text", "")
    )
    if key := fields.get("add"):
        text = changed_list(stock, text, key, 1, fields.get("section") or None, pages.language)
    elif key := fields.get("take"):
        text = changed_list(stock, text, key, -1, fields.get("from"), pages.language)
    sheet = _sheet(pages, stock, text, fields.get("curve", ""), "deal" in fields)
    return HTMLResponse(
        render("workshop/deck_sheet.html", pages.language, pushed=True, **pages.context(stock), **sheet)
    )


@router.post(SET + "/deck/save")
async def save(request: Request, stock: TheStock, site: TheSite, visitor: TheBrowser) -> Response:
    """An illegal deck can be saved, since a room may allow it. A line that cannot be read would be lost."""
    fields = texts(await request.form())
    listed, name = (
        draft_of(stock, fields.get("text", "")).listed,
        one_line(fields.get("name", ""), MAX_SET_NAME),
    )
    if listed.errors or not (listed.deck.entries and name):
        raise Refusal(*listed.errors or [problem("deck_needs_name")])
    own = fields.get("own", "")
    replacing = own if site.sets.may_change_deck(own, visitor.device, visitor.is_host) else None
    deck = msgspec.structs.replace(listed.deck, name=Wording(name, name))
    await site.sets.save_deck(stock, deck, visitor.device or "", replacing)
    return Response(headers={"HX-Redirect": url_of(stock)})


@router.post(SET + "/deck/delete")
async def delete(
    stock: TheStock, site: TheSite, visitor: TheBrowser, own: Annotated[str, Form()]
) -> Response:
    await site.sets.delete_deck(own, visitor.device, visitor.is_host)
    return Response(headers={"HX-Redirect": url_of(stock)})
