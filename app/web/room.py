"""A room's page, its piles, and the lobby's forms."""

from typing import Annotated

from fastapi import APIRouter, Form, Request, Response
from fastapi.responses import HTMLResponse, RedirectResponse

from app.web.board import Board
from app.web.home import remember_name
from app.web.rendering import page, render, wording
from app.web.room_page import board_of, notice, room_fragments
from app.web.site import TheBrowser, TheLanguage, TheRoom, TheSite
from app.words import NotFound, problem
from rules.catalog import find_game
from rules.kernel.words import Language

router = APIRouter(prefix="/r/{code}", include_in_schema=False)

Typed = Annotated[str, Form()]
Number = Annotated[int, Form()]


@router.get("")
async def room_page(
    request: Request,
    room: TheRoom,
    site: TheSite,
    visitor: TheBrowser,
    language: TheLanguage,
    seat: str | None = None,
) -> Response:
    if seat is not None:
        await room.take_up_seat(request.state.device, seat)
        return RedirectResponse(f"/r/{room.code}", 303)  # takes the token out of the address bar
    snapshot = await room.look(visitor, language)
    fragments = room_fragments(request, site, snapshot, language)
    w = wording(find_game(snapshot.game).words, language)
    return page(request, "room.html", language, game=snapshot.game, code=room.code, w=w, fragments=fragments)


def pile_fragment(board: Board | None, zone: str, seat: int, language: Language) -> Response:
    if (
        board is None
        or zone not in {each.id for each in board.layout.zones}
        or seat not in range(len(board.view.seats))
    ):
        raise NotFound(problem("no_such_page"))
    return HTMLResponse(
        render("table/pile.html", language, b=board, w=board.w, zone=board.zone(zone, seat), seat=seat)
    )


@router.get("/pile")
async def pile(zone: str, holder: int, room: TheRoom, visitor: TheBrowser, language: TheLanguage) -> Response:
    return pile_fragment(board_of(await room.look(visitor, language), language), zone, holder, language)


def _done(language: Language) -> Response:
    """The change itself comes over the websocket, to everyone. This only clears an earlier refusal."""
    return HTMLResponse(notice("", language))


@router.post("/seats/{seat}/sit")
async def sit(
    seat: int, room: TheRoom, visitor: TheBrowser, language: TheLanguage, name: Typed = ""
) -> Response:
    first_seat = not visitor.seats(room.lobby)
    await room.edit(visitor, lambda edit: edit.sit(seat, name))
    return remember_name(_done(language), name if first_seat else "")


@router.post("/seats/{seat}/bot")
async def seat_bot(seat: int, room: TheRoom, visitor: TheBrowser, language: TheLanguage) -> Response:
    await room.edit(visitor, lambda edit: edit.seat_bot(seat, "random"))
    return _done(language)


@router.post("/seats/{seat}/vacate")
async def vacate(seat: int, room: TheRoom, visitor: TheBrowser, language: TheLanguage) -> Response:
    await room.edit(visitor, lambda edit: edit.vacate(seat))
    return _done(language)


@router.post("/seats/{seat}/move/{to}")
async def move(seat: int, to: int, room: TheRoom, visitor: TheBrowser, language: TheLanguage) -> Response:
    await room.edit(visitor, lambda edit: edit.move(seat, to))
    return _done(language)


@router.post("/seats/{seat}/name")
async def rename(
    seat: int, room: TheRoom, visitor: TheBrowser, language: TheLanguage, name: Typed = ""
) -> Response:
    await room.edit(visitor, lambda edit: edit.rename(seat, name))
    return remember_name(_done(language), name if visitor.seats(room.lobby) == [seat] else "")


@router.post("/seats/{seat}/deck")
async def pick_deck(
    seat: int, room: TheRoom, visitor: TheBrowser, language: TheLanguage, deck: Typed = ""
) -> Response:
    await room.edit(visitor, lambda edit: edit.pick_deck(seat, deck))
    return _done(language)


@router.post("/seats/{seat}/list")
async def type_deck(
    seat: int, room: TheRoom, visitor: TheBrowser, language: TheLanguage, text: Typed = ""
) -> Response:
    await room.edit(visitor, lambda edit: edit.type_deck(seat, text))
    return _done(language)


@router.post("/seats/{seat}/swap")
async def swap(
    seat: int, place: Number, card: Typed, room: TheRoom, visitor: TheBrowser, language: TheLanguage
) -> Response:
    await room.edit(visitor, lambda edit: edit.swap(seat, place, card))
    return _done(language)


@router.post("/seats/{seat}/lend")
async def lend(
    seat: int,
    card: Typed,
    room: TheRoom,
    visitor: TheBrowser,
    language: TheLanguage,
    to: Annotated[int | None, Form()] = None,
) -> Response:
    await room.edit(visitor, lambda edit: edit.lend(seat, card, to))
    return _done(language)


@router.post("/options")
async def set_options(
    request: Request, room: TheRoom, visitor: TheBrowser, language: TheLanguage
) -> Response:
    options = dict(await request.form())
    await room.edit(visitor, lambda edit: edit.set_options(options))
    return _done(language)


@router.post("/rules")
async def set_rules(
    room: TheRoom, visitor: TheBrowser, language: TheLanguage, rules: Typed = "", notes: Typed = ""
) -> Response:
    await room.edit(visitor, lambda edit: edit.set_rules(rules, notes))
    return _done(language)


@router.post("/start")
async def start(room: TheRoom, visitor: TheBrowser, language: TheLanguage) -> Response:
    await room.start(visitor)
    return _done(language)
