"""A room's page, and the parts of it that are fetched when wanted."""

import asyncio
import secrets
from typing import Annotated, Literal

from fastapi import APIRouter, Form, Request, Response
from fastapi.responses import HTMLResponse, JSONResponse, RedirectResponse

from app.rooms.consent import reclaim
from app.rooms.lobbies.seats import take_up_seat
from app.rooms.previews import previews
from app.rooms.resuming import GameMissing, must_have_game
from app.rooms.room import Room
from app.rooms.room_view import view_room
from app.web.rendering.board import Board
from app.web.rendering.pages import page, render, wording
from app.web.rendering.room_page import board_of, room_fragments, whole_room
from app.web.routes.messages import MAX_MESSAGE_BYTES, carry_out
from app.web.site import TheBrowser, TheLanguage, TheRoom, TheSite
from app.words import NotFound, WrongKey, problem
from rules.catalog import find_game
from rules.kernel.errors import OutOfDate, Refusal
from rules.kernel.flow.placing import usual_zone, zones_for
from rules.kernel.words import Language

router = APIRouter(prefix="/r/{code}", include_in_schema=False)


@router.get("")
async def room_page(
    request: Request,
    room: TheRoom,
    site: TheSite,
    visitor: TheBrowser,
    language: TheLanguage,
    seat: str | None = None,
) -> Response:
    """Show a room's lobby or table. With a token as `seat`, the device first takes up that seat."""
    if seat is not None:
        try:
            await take_up_seat(room, request.state.device, seat)
        except WrongKey:
            if not visitor.seats(room.lobby):
                return _seats_page(request, room, language, is_dead_link=True)
    try:
        must_have_game(room.lobby)
    except GameMissing as missing:
        if room.lobby.status == "ended":
            return RedirectResponse(f"/r/{room.code}/replay", 303)
        has_replay = room.lobby.status == "playing" and bool(visitor.seats(room.lobby))
        return page(
            request, "replays/game_missing.html", language, status=409,
            text=missing.read(language), room_code=room.code, has_replay=has_replay, is_host=visitor.is_host,
        )  # fmt: skip
    room_view = await view_room(room, visitor, language)
    step = room_view.view.step if room_view.view else None  # a page that is loaded has nothing to animate
    fragments = room_fragments(request, site, room_view, language, step)
    ruleset = room_view.lobby.playable_set.ruleset if room_view.lobby else find_game(room_view.game)
    w = wording((room_view.display_data or ruleset).words, language)
    return page(request, "room.html", language, game=room_view.game, code=room.code, w=w, fragments=fragments)


def _seats_page(request: Request, room: Room, language: Language, is_dead_link: bool) -> Response:
    people = {seat: each.name for seat, each in enumerate(room.lobby.seats) if each.token}
    return page(
        request, "find_seat.html", language, status=403 if is_dead_link else 200,
        room_code=room.code, people=people, has_ended=room.lobby.status == "ended", is_dead_link=is_dead_link,
    )  # fmt: skip


@router.get("/seat")
async def find_seat(request: Request, room: TheRoom, language: TheLanguage) -> Response:
    """List a room's players, for somebody who has lost their seat."""
    return _seats_page(request, room, language, is_dead_link=False)


@router.post("/seat")
async def ask_for_seat(seat: Annotated[int, Form()], room: TheRoom, visitor: TheBrowser) -> Response:
    """Ask for a seat, and go to the room to wait for the answer."""
    await reclaim(room, visitor, seat)
    return RedirectResponse(f"/r/{room.code}", 303)


@router.get("/poll")
async def poll(
    request: Request, room: TheRoom, site: TheSite, visitor: TheBrowser, language: TheLanguage
) -> Response:
    """Send the whole room to a page whose websocket will not open."""
    room.presence.polled(visitor)
    fragments = room_fragments(request, site, await view_room(room, visitor, language), language)
    return HTMLResponse(whole_room(fragments, language))


@router.post("/poll")
async def send(request: Request, room: TheRoom, visitor: TheBrowser) -> Response:
    """Carry out a message from a page whose websocket will not open."""
    message = await request.body()
    if len(message) > MAX_MESSAGE_BYTES:
        raise Refusal(problem("body_too_large", limit=MAX_MESSAGE_BYTES))
    await asyncio.shield(carry_out(request, room, visitor, message))
    return Response(status_code=204)


def pile_fragment(board: Board | None, zone: str, seat: int, language: Language) -> Response:
    """Render the cards of one pile. Raises `NotFound` for an unknown zone or seat."""
    zones = {each.id for each in board.layout.zones} if board else ()
    if board is None or zone not in zones or seat not in range(len(board.view.seats)):
        raise NotFound(problem("no_such_page"))
    return HTMLResponse(
        render("table/pile.html", language, b=board, w=board.w, zone=board.zone(zone, seat), seat=seat)
    )


@router.get("/pile")
async def pile(zone: str, holder: int, room: TheRoom, visitor: TheBrowser, language: TheLanguage) -> Response:
    """Show the cards of one pile at a live table."""
    return pile_fragment(board_of(await view_room(room, visitor, language), language), zone, holder, language)


@router.get("/sheet/{name}")
async def sheet(
    name: Literal["tools", "flag"], room: TheRoom, visitor: TheBrowser, language: TheLanguage, card: str = ""
) -> Response:
    """The table tools or the form for a flag, for one card or for the whole table."""
    room_view = await view_room(room, visitor, language)
    board = board_of(room_view, language)
    if board is None:
        raise OutOfDate(problem("not_dealt"))
    if card and board.card(card) is None:
        raise OutOfDate.because("card_gone")
    tools = "table/card_tools.html" if card else "table/tools.html"
    template = "table/flag.html" if name == "flag" else tools
    context = {"b": board, "view": board.view, "w": board.w, "room": room_view, "card": board.card(card)}
    context |= {"zones_for": zones_for, "usual_zone": usual_zone}
    return HTMLResponse(render(template, language, request_id=secrets.token_hex(8), **context))


@router.get("/previews")
async def option_previews(step: int, room: TheRoom, visitor: TheBrowser, language: TheLanguage) -> Response:
    """Tell the asked seat's page which of its moves are final, and in HTML what each would do."""
    found = await previews(room, visitor, step, language)
    return JSONResponse(
        {
            id: {"final": each.is_final, "html": render("table/preview.html", language, preview=each)}
            for id, each in found.items()
        },
        headers={"Cache-Control": "no-store"},
    )


@router.post("/rematch")
async def rematch(
    room: TheRoom, site: TheSite, visitor: TheBrowser, swap: Annotated[bool, Form()] = False
) -> Response:
    """Go to the room for a rematch."""
    return RedirectResponse(f"/r/{await site.rooms.rematch(room, visitor, swap)}", 303)
