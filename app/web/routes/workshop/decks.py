"""The deck builder. Its whole state is the list in its form."""

import asyncio
import hashlib
from collections.abc import Collection, Iterable
from random import Random
from typing import Annotated, Any

import msgspec
from fastapi import APIRouter, Form, Request, Response
from fastapi.responses import HTMLResponse
from starlette.datastructures import UploadFile

from app.rooms.lobbies.editing import one_line
from app.web.rendering.faces import face_renderer
from app.web.rendering.pages import render
from app.web.routes.workshop.parts import (
    SET,
    Pages,
    ThePages,
    ThePlayableSet,
    matching_cards,
    paged,
    texts,
    url_of,
)
from app.web.routes.workshop.sets import MAX_SET_NAME
from app.web.site import TheBrowser, TheSite
from app.words import problem
from app.workshop.building import changed_list, draft_of
from app.workshop.playable_sets import Offer, PlayableSet
from app.workshop.readers.deck_files import deck_text
from app.workshop.readers.decks import read_deck_list
from app.workshop.versions import key_of
from rules.kernel.cards.decks import Deck
from rules.kernel.cards.faces import plain
from rules.kernel.errors import Refusal
from rules.kernel.words import Wording

router = APIRouter()

_POOL_SIZE = 60


def _sheet(
    pages: Pages, playable_set: PlayableSet, text: str, curve: str = "", deal: bool = False
) -> dict[str, Any]:
    draft = draft_of(playable_set, text)
    return {
        "playable_set": playable_set,
        "url": url_of(playable_set),
        "text": text,
        "draft": draft,
        "curve_of": curve if curve in draft.number_columns else draft.usual_curve(),
        "hand": draft.opening_hand(Random()) if deal else [],
        "draw": face_renderer(playable_set.ruleset, draft.cards, pages.language),
    }


def _digest(deck: Deck) -> str:
    return hashlib.sha256(msgspec.json.encode(deck)).hexdigest()[:16]


def _names(offers: Iterable[Offer]) -> set[str]:
    return {plain(name) for each in offers for name in (each.deck.name.en, each.deck.name.ja)}


def _free_name(name: str, taken: Collection[str]) -> str:
    """Return the name, with a number after it if a deck has it already."""
    names = (name, *(f"{name[: MAX_SET_NAME - 5]} {n}" for n in range(2, len(taken) + 2)))
    return next(each for each in names if plain(each) not in taken)


@router.get(SET + "/deck")
async def builder(
    playable_set: ThePlayableSet, site: TheSite, visitor: TheBrowser, pages: ThePages,
    deck: str = "", q: str = "", type: str = "", page: int = 1,
) -> Response:  # fmt: skip
    """Show the deck builder, empty or with one of the set's decks."""
    offer = playable_set.offer(deck) if deck else None
    text = playable_set.ruleset.write_deck(offer.deck, playable_set.cards, pages.language) if offer else ""
    pool = [
        key
        for key in map(key_of, matching_cards(playable_set.cards, q))
        if key in playable_set.cards.playable and type in ("", playable_set.cards[key].type)
    ]
    own = deck if site.sets.may_change_deck(deck, visitor.device, visitor.is_host) else ""
    name = offer.deck.name[pages.language] if offer else ""
    return pages.show(
        "deck",
        offer=offer,
        own=own,
        deck_name=_free_name(name, _names(playable_set.decks.values())) if offer and not own else name,
        opened=_digest(offer.deck) if offer else "",
        q=q,
        type=type,
        listing=paged(pool, page, _POOL_SIZE),
        **_sheet(pages, playable_set, text),
    )


@router.post(SET + "/deck")
async def change(request: Request, playable_set: ThePlayableSet, pages: ThePages) -> Response:
    """Apply one change to the builder's list, and show the deck again."""
    form = await request.form()
    fields, file = texts(form), form.get("file")
    text = (
        await asyncio.to_thread(deck_text, await file.read())
        if isinstance(file, UploadFile) and file.filename
        else fields.get("text", "")
    )
    listed = await asyncio.to_thread(read_deck_list, playable_set.ruleset, playable_set.cards, text)
    if id := fields.get("correct"):
        text = listed.corrected(id)
    elif key := fields.get("add"):
        text = changed_list(playable_set, text, key, 1, fields.get("section") or None, pages.language)
    elif key := fields.get("take"):
        text = changed_list(playable_set, text, key, -1, fields.get("from"), pages.language)
    sheet = await asyncio.to_thread(
        _sheet, pages, playable_set, text, fields.get("curve", ""), "deal" in fields
    )
    return HTMLResponse(
        render(
            "workshop/deck_sheet.html", pages.language, pushed=True, **pages.context(playable_set), **sheet
        )
    )


@router.post(SET + "/deck/save")
async def save(
    request: Request, playable_set: ThePlayableSet, site: TheSite, visitor: TheBrowser, pages: ThePages
) -> Response:
    """Save the deck, or ask what to do if another page has saved it since this one `opened` it.

    An illegal deck can be saved, since a room may allow it. A line that cannot be read would be lost.
    """
    fields = texts(await request.form())
    listed = await asyncio.to_thread(
        read_deck_list, playable_set.ruleset, playable_set.cards, fields.get("text", "")
    )
    name, own = one_line(fields.get("name", ""), MAX_SET_NAME), fields.get("own", "")
    if listed.errors or not (listed.deck.entries and name):
        raise Refusal(*listed.errors or [problem("deck_needs_name")])
    async with site.sets.lock:
        offers = (await site.sets.playable_set(playable_set.ruleset.id, playable_set.id)).decks
        is_own = own in offers and site.sets.may_change_deck(own, visitor.device, visitor.is_host)
        free = _free_name(name, _names(offers.values()))
        if "copy" in fields:
            name = free
        elif free != name and not (is_own and plain(name) in _names([offers[own]])):
            raise Refusal(problem("deck_name_taken", name=name, free=free))
        deck = msgspec.structs.replace(listed.deck, name=Wording(name, name))
        if is_own and (stored := _digest(offers[own].deck)) not in (fields.get("opened"), _digest(deck)):
            context = {"url": url_of(playable_set), "own": own, "stored": stored}
            return HTMLResponse(render("workshop/deck_conflict.html", pages.language, **context), 409)
        await site.sets.save_deck(playable_set, deck, visitor.device or "", own if is_own else None)
    return Response(headers={"HX-Redirect": url_of(playable_set)})


@router.post(SET + "/deck/delete")
async def delete(
    playable_set: ThePlayableSet, site: TheSite, visitor: TheBrowser, own: Annotated[str, Form()]
) -> Response:
    """Delete a saved deck."""
    await site.sets.delete_deck(own, visitor.device, visitor.is_host)
    return Response(headers={"HX-Redirect": url_of(playable_set)})
