"""The lobby's forms."""

import asyncio
from typing import Annotated

from fastapi import APIRouter, Form, Request, Response, UploadFile
from fastapi.responses import HTMLResponse

from app.bots.players import USUAL_BOT
from app.rooms.lobbies import seats
from app.rooms.lobbies.editing import LobbyEdit
from app.rooms.lobbies.typists import Box
from app.rooms.room import Room
from app.rooms.visitor import Visitor
from app.web.rendering.room_page import notice
from app.web.routes.home import remember_name
from app.web.site import TheBrowser, TheLanguage, TheRoom, TheSite
from app.words import NotFound, problem
from app.workshop.readers.deck_files import deck_text
from app.workshop.readers.decks import read_deck_list
from rules.kernel.errors import NotAllowed
from rules.kernel.words import Language

router = APIRouter(prefix="/r/{code}", include_in_schema=False)

Typed = Annotated[str, Form()]
Number = Annotated[int, Form()]


def _done(language: Language) -> Response:
    """The change itself comes over the websocket, to everyone. This only clears an earlier refusal."""
    return HTMLResponse(notice("", language))


@router.post("/seats/{seat}/sit")
async def sit(
    seat: int, room: TheRoom, visitor: TheBrowser, language: TheLanguage, name: Typed = ""
) -> Response:
    """Take a free seat."""
    first_seat = not visitor.seats(room.lobby)
    await seats.edit_lobby(room, visitor, lambda edit: edit.sit(seat, name))
    return remember_name(_done(language), name if first_seat else "")


@router.post("/seats/{seat}/bot")
async def seat_bot(seat: int, room: TheRoom, visitor: TheBrowser, language: TheLanguage) -> Response:
    """Put a bot in a seat."""
    await seats.edit_lobby(room, visitor, lambda edit: edit.seat_bot(seat, USUAL_BOT))
    return _done(language)


@router.post("/seats/{seat}/plays-as")
async def change_bot(
    seat: int, bot: Typed, room: TheRoom, visitor: TheBrowser, language: TheLanguage
) -> Response:
    """Choose which bot plays a seat."""
    await seats.edit_lobby(room, visitor, lambda edit: edit.change_bot(seat, bot))
    return _done(language)


@router.post("/seats/{seat}/vacate")
async def vacate(seat: int, room: TheRoom, visitor: TheBrowser, language: TheLanguage) -> Response:
    """Empty a seat."""
    await seats.edit_lobby(room, visitor, lambda edit: edit.vacate(seat))
    return _done(language)


@router.post("/seats/{seat}/move/{to}")
async def move(seat: int, to: int, room: TheRoom, visitor: TheBrowser, language: TheLanguage) -> Response:
    """Move a player to another seat."""
    await seats.edit_lobby(room, visitor, lambda edit: edit.move(seat, to))
    return _done(language)


@router.post("/seats/{seat}/name")
async def rename(
    seat: int, room: TheRoom, visitor: TheBrowser, language: TheLanguage, name: Typed = ""
) -> Response:
    """Change the name at a seat."""
    await seats.edit_lobby(room, visitor, lambda edit: edit.rename(seat, name))
    return remember_name(_done(language), name if visitor.seats(room.lobby) == [seat] else "")


@router.post("/seats/{seat}/deck")
async def pick_deck(
    seat: int, room: TheRoom, visitor: TheBrowser, language: TheLanguage, deck: Typed = ""
) -> Response:
    """Choose one of the set's decks for a seat."""
    await seats.edit_lobby(room, visitor, lambda edit: edit.pick_deck(seat, deck))
    return _done(language)


@router.post("/seats/{seat}/list")
async def type_deck(
    seat: int, room: TheRoom, site: TheSite, visitor: TheBrowser, language: TheLanguage, text: Typed = ""
) -> Response:
    """Give a seat a typed deck list."""
    await seats.edit_lobby(room, visitor, lambda edit: edit.type_deck(seat, text))
    site.rooms.typists.end(room.code, Box("list", seat))
    return _done(language)


async def _must_edit(room: Room, visitor: Visitor, seat: int) -> None:
    edit = LobbyEdit(await room.playable_set(), room.lobby, visitor)
    if not (0 <= seat < len(room.lobby.seats) and edit.may_pick_deck(seat)):
        raise NotAllowed(problem("not_your_seat"))


@router.post("/seats/{seat}/typing", status_code=204)
async def typing_list(seat: int, room: TheRoom, site: TheSite, visitor: TheBrowser) -> None:
    """Note that a seat's list is being typed, so that the match does not start without it."""
    await _must_edit(room, visitor, seat)
    site.rooms.typists.begin(room.code, Box("list", seat))


@router.post("/seats/{seat}/name/typing", status_code=204)
async def typing_name(
    seat: int, room: TheRoom, site: TheSite, visitor: TheBrowser, done: bool = False
) -> None:
    """Note that a seat's name is being typed, or is `done`."""
    await _must_edit(room, visitor, seat)
    if done:
        site.rooms.typists.end(room.code, Box("name", seat))
    else:
        site.rooms.typists.begin(room.code, Box("name", seat))


@router.post("/seats/{seat}/correct")
async def correct_list(
    seat: int, id: str, room: TheRoom, visitor: TheBrowser, language: TheLanguage
) -> Response:
    """Apply one offered correction to a seat's deck list."""

    def correct(edit: LobbyEdit) -> None:
        listed = read_deck_list(
            edit.playable_set.ruleset, edit.playable_set.cards, edit.lobby.seats[seat].deck_list
        )
        edit.type_deck(seat, listed.corrected(id))

    await _must_edit(room, visitor, seat)
    await seats.edit_lobby(room, visitor, correct)
    return _done(language)


@router.post("/seats/{seat}/file")
async def upload_deck(
    seat: int, file: UploadFile, room: TheRoom, visitor: TheBrowser, language: TheLanguage
) -> Response:
    """Give a seat the deck list in an uploaded file."""
    text = await asyncio.to_thread(deck_text, await file.read())
    await seats.edit_lobby(room, visitor, lambda edit: edit.type_deck(seat, text))
    return _done(language)


@router.post("/seats/{seat}/swap")
async def swap(
    seat: int, place: Number, card: Typed, room: TheRoom, visitor: TheBrowser, language: TheLanguage
) -> Response:
    """Put a card from a seat's list at one place in its deck."""
    await seats.edit_lobby(room, visitor, lambda edit: edit.swap(seat, place, card))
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
    """Lend a card to another seat, or with no `to` take it back."""
    await seats.edit_lobby(room, visitor, lambda edit: edit.lend(seat, card, to))
    return _done(language)


@router.post("/options")
async def set_options(
    request: Request, room: TheRoom, visitor: TheBrowser, language: TheLanguage
) -> Response:
    """Set the room's house rules."""
    options = dict(await request.form())
    await seats.edit_lobby(room, visitor, lambda edit: edit.set_options(options))
    return _done(language)


@router.post("/rules")
async def set_rules(
    room: TheRoom,
    site: TheSite,
    visitor: TheBrowser,
    language: TheLanguage,
    rules: Typed = "",
    notes: Typed = "",
) -> Response:
    """Set the room's extra rules and notes."""
    await seats.edit_lobby(room, visitor, lambda edit: edit.set_rules(rules, notes))
    site.rooms.typists.end(room.code, Box("rules"))
    return _done(language)


@router.post("/rules/typing", status_code=204)
async def typing_rules(room: TheRoom, site: TheSite, visitor: TheBrowser) -> None:
    """Note that the extra rules are being typed."""
    if not visitor.runs(room.lobby):
        raise NotAllowed(problem("makers_only"))
    site.rooms.typists.begin(room.code, Box("rules"))


@router.post("/options/{option}/typing", status_code=204)
async def typing_option(
    option: str, room: TheRoom, site: TheSite, visitor: TheBrowser, done: bool = False
) -> None:
    """Note that a house rule's value is being typed, or is `done`."""
    if not visitor.runs(room.lobby):
        raise NotAllowed(problem("makers_only"))
    if option not in room.lobby.options:
        raise NotFound(problem("no_such_page"))
    if done:
        site.rooms.typists.end(room.code, Box("option", option))
    else:
        site.rooms.typists.begin(room.code, Box("option", option))


@router.post("/tools")
async def allow_tools(
    room: TheRoom, visitor: TheBrowser, language: TheLanguage, tools: Annotated[bool, Form()]
) -> Response:
    """Allow or forbid table tools."""
    await seats.edit_lobby(room, visitor, lambda edit: edit.allow_tools(tools))
    return _done(language)


@router.post("/hints")
async def allow_hints(
    room: TheRoom, visitor: TheBrowser, language: TheLanguage, allowed: Annotated[bool, Form()]
) -> Response:
    """Allow or forbid hints from a bot."""
    await seats.edit_lobby(room, visitor, lambda edit: edit.allow_hints(allowed))
    return _done(language)


@router.post("/any-deck")
async def allow_any_deck(
    room: TheRoom, visitor: TheBrowser, language: TheLanguage, allowed: Annotated[bool, Form()]
) -> Response:
    """Allow or forbid decks that break the rules of deck building."""
    await seats.edit_lobby(room, visitor, lambda edit: edit.allow_any_deck(allowed))
    return _done(language)


@router.post("/set")
async def use_set(
    card_set: Number, room: TheRoom, site: TheSite, visitor: TheBrowser, language: TheLanguage
) -> Response:
    """Choose the room's card set."""
    playable_set = await site.sets.playable_set(room.lobby.game, card_set)
    await seats.edit_lobby(room, visitor, lambda edit: edit.use_set(playable_set))
    return _done(language)


@router.post("/start")
async def start(room: TheRoom, site: TheSite, visitor: TheBrowser, language: TheLanguage) -> Response:
    """Deal the match, once nobody is still typing."""
    await site.rooms.typists.must_have_finished(room.lobby)
    await seats.start(room, visitor)
    return _done(language)
