"""The JSON API."""

from typing import Annotated, Any, Literal

import msgspec
from fastapi import APIRouter, Depends, Header, Response
from pydantic import BaseModel, ConfigDict, Field, StrictBool, StrictInt

from app.rooms import consent, play
from app.rooms.moves import Action
from app.rooms.registry import SeatRequest
from app.rooms.room_view import RoomView, view_room
from app.rooms.visitor import Visitor, same_secret
from app.web.rendering.attachment import attachment
from app.web.site import TheLanguage, TheRoom, TheSite
from app.words import WrongKey, problem
from rules.kernel.cards.decks import MAX_CARDS, MAX_CHARACTERS
from rules.kernel.errors import OutOfDate
from rules.kernel.match.private_columns import without_private_columns
from rules.kernel.match.record import Record
from rules.kernel.views.view import View

router = APIRouter(prefix="/api")

(_VIEW,), VIEW_SCHEMAS = msgspec.json.schema_components([View], ref_template="#/components/schemas/{name}")
_GIVES_VIEW: dict[int | str, dict[str, Any]] = {
    200: {"description": "The caller's view", "content": {"application/json": {"schema": _VIEW}}}
}

Short = Annotated[str, Field(max_length=200)]


class _Body(BaseModel):
    """The base of request bodies, which refuses unknown fields."""

    model_config = ConfigDict(extra="forbid")


class NewSeat(_Body):
    """One seat of a new room: its name, its deck, and the bot that plays it, if any."""

    name: Short | None = None
    deck: Short | None = Field(None, description="A bundled deck's id")
    deck_list: str | None = Field(
        None, max_length=MAX_CHARACTERS, description="A typed list, in place of `deck`"
    )
    bot: Short | None = None


class NewRoom(_Body):
    """The game, seats and rules of a room to make."""

    game: Short
    seats: list[NewSeat] = Field(max_length=20)
    options: dict[Short, StrictBool | StrictInt | Short] | None = Field(None, max_length=100)
    rules: list[Annotated[str, Field(max_length=2_000)]] = Field(
        [], max_length=100, description="Extra rules"
    )
    tools: bool = Field(True, description="Whether table tools may be used")
    card_set: StrictInt = Field(0, description="A set's number in the workshop; 0 is the starter set")
    seed: StrictInt | Short | None = Field(None, description="Needs the host key")


class SeatToken(BaseModel):
    """The token with which a program plays a seat. A bot's is null."""

    token: str | None


class MadeRoom(BaseModel):
    """A new room's code, and its seats' tokens in order."""

    code: str
    seats: list[SeatToken]


class Choice(_Body):
    """An answer to the open question: the step of the view that was read, and an option's id."""

    step: StrictInt
    option: Short


class SeatAction(_Body):
    """Something that a seat does other than answering: conceding, undoing, voting or a table tool."""

    request: Annotated[str, Field(min_length=1, max_length=200)] | StrictInt
    action: Short = Field(description="`concede`, `undo`, `stop`, `agree`, `decline`, or a table tool")
    to: Literal["move", "turn", "previous_turn"] | None = Field(None, description="How far to ask to undo")
    reason: str = Field("", description="Why the match is stopped")
    proposal: Short = Field("", description="The id of what is agreed to or declined")
    what: Short = Field("match", description="What to concede")
    card: Short | None = None
    source: Short | None = Field(None, description="Refuse the tool unless the card is still in this zone")
    host: Short | None = None
    zone: Short = ""
    seat: StrictInt | None = Field(None, description="Whose zone or counter, if not the caller's")
    name: Short = ""
    amount: StrictInt = 1
    bottom: bool = False
    face_down: bool = False
    cards: list[Short] = Field([], max_length=MAX_CARDS, description="At a free table, several at once")
    origin: Short = Field("", description="At a free table, the zone that `take` takes from")
    to_seat: StrictInt | None = Field(None, description="Whose zone `take` brings the cards to")
    turn: StrictInt | None = Field(None, description="Refuse the tool unless it is still this turn")


async def _caller(
    site: TheSite,
    authorization: Annotated[str | None, Header(description="`Bearer TOKEN`, for a seat")] = None,
    x_host_key: Annotated[str | None, Header()] = None,
) -> Visitor:
    if x_host_key is not None and not same_secret(site.host_key, x_host_key):
        raise WrongKey(problem("wrong_host_key"))
    scheme, _, token = (authorization or "").partition(" ")
    if authorization is not None and scheme.lower() != "bearer":
        raise WrongKey(problem("wrong_token"))
    return Visitor(None, None if authorization is None else token.strip(), x_host_key is not None)


TheCaller = Annotated[Visitor, Depends(_caller)]


def _view(room_view: RoomView | None) -> Response:
    if room_view is None or room_view.view is None:
        raise OutOfDate(problem("not_dealt"))
    body = {
        **msgspec.structs.asdict(room_view.view),
        "marks": room_view.marks,
        "proposals": room_view.proposals,
    }
    return Response(msgspec.json.encode(body), media_type="application/json")


@router.post("/rooms", status_code=201)
async def make_room(body: NewRoom, site: TheSite, caller: TheCaller) -> MadeRoom:
    """Make a room and deal at once. A bot's token is null."""
    seats = [SeatRequest(seat.name or "", seat.deck, seat.deck_list, seat.bot) for seat in body.seats]
    room = await site.rooms.deal_at_once(
        caller, body.game, seats, body.options or {}, body.rules, body.seed, body.tools, body.card_set
    )
    return MadeRoom(
        code=room.code, seats=[SeatToken(token=lobby_seat.token) for lobby_seat in room.lobby.seats]
    )


@router.get("/rooms/{code}/view", responses=_GIVES_VIEW)
async def view(room: TheRoom, caller: TheCaller, language: TheLanguage) -> Response:
    """Get what the caller's seat sees, or with no token a spectator. `?lang=ja` words it in Japanese."""
    room_view = await view_room(room, caller, language)
    if caller.token is not None:
        room.presence.polled(caller)
    return _view(room_view)


@router.post("/rooms/{code}/choices", responses=_GIVES_VIEW)
async def choose(body: Choice, room: TheRoom, caller: TheCaller, language: TheLanguage) -> Response:
    """Answer the open question: 409 for an old step, 403 for another seat's, 422 for no such option."""
    return _view(await play.choose(room, caller, body.step, body.option, language))


@router.post("/rooms/{code}/actions", responses=_GIVES_VIEW)
async def perform(body: SeatAction, room: TheRoom, caller: TheCaller, language: TheLanguage) -> Response:
    """Concede, undo, or use a table tool. The same `request` twice acts once.

    What needs the others' consent waits in the view's `proposals` until they `agree`.
    """
    if body.action in ("agree", "decline"):
        await consent.vote(room, caller, body.proposal, body.action == "agree")
    else:
        action = Action(**body.model_dump(exclude={"request", "proposal"}))
        await play.perform(room, caller, action, request=str(body.request))
    return _view(await view_room(room, caller, language))


@router.get("/rooms/{code}/replay")
async def replay_file(room: TheRoom, site: TheSite, caller: TheCaller) -> Response:
    """Download the replay file: 409 until the match has ended. Private columns need the host key."""
    record: Record = await site.library.file(room.lobby)
    if not caller.is_host:
        record = without_private_columns(record, await site.guest_sets.made_public(room.lobby.card_set))
    return attachment(msgspec.json.encode(record), f"{record.game}-{room.code}.json", "application/json")
