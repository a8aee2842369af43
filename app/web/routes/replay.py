"""The replay page, and what is done from it: notes, answers and forks."""

from collections.abc import Container
from dataclasses import dataclass
from typing import Annotated, Any, Literal
from urllib.parse import urlencode
from weakref import WeakKeyDictionary

from fastapi import APIRouter, Depends, Form, Path, Query, Request, Response
from fastapi.responses import HTMLResponse, RedirectResponse

from app.lab.forms import Version
from app.replays.files import MAX_TEXT
from app.replays.library import must_have_ended
from app.replays.replay import Replay, Viewpoint
from app.rooms.forking import ChosenCards, ForkRequest, SeatHolder, starting_step
from app.rooms.lobbies.editing import MAX_NAME, one_line
from app.rooms.room import Room
from app.rooms.visitor import Visitor
from app.store.notes import ANSWERS, Note
from app.store.remarks import OF_SEATS
from app.store.seating import Lobby
from app.web.rendering.board import Board
from app.web.rendering.chart import chart_of
from app.web.rendering.pages import page, render
from app.web.rendering.replay_board import on_some_board
from app.web.routes.home import remember_name
from app.web.routes.room import pile_fragment
from app.web.site import Site, TheBrowser, TheLanguage, TheRoom, TheSite, remembered_name
from app.words import problem
from app.workshop.parsed_sets import name_warnings
from rules.catalog import has_game
from rules.kernel.errors import NotAllowed, Problem, Refusal

router = APIRouter(prefix="/r/{code}/replay", include_in_schema=False)

Typed = Annotated[str, Form()]
Switch = Annotated[bool, Form()]
NoteId = Annotated[int, Path(ge=1, lt=2**63)]
Tab = Literal["choice", "log", "notes"]

_MAX_HITS = 300

_name_warnings: WeakKeyDictionary[Replay, list[Problem]] = WeakKeyDictionary()


@dataclass(frozen=True)
class ReplayMoment:
    """One moment of a replay, as somebody may see it. `held` are their seats."""

    room: Room
    replay: Replay
    step: int
    eyes: Viewpoint
    held: list[int]

    @property
    def piles(self) -> str:
        """The start of the URL from which this moment's piles are fetched."""
        return f"/r/{self.room.code}/replay/pile?step={self.step}&eyes={self.eyes}&"

    def may_read(self, note: Note) -> bool:
        """Return whether the viewer may read a note.

        Until the end, another's flag or note may give a hidden card away.
        """
        return self.replay.ended or note.kind in ("chat", *OF_SEATS) or note.seat == self.eyes


async def _moment(
    room: TheRoom,
    site: TheSite,
    visitor: TheBrowser,
    step: int = 0,
    eyes: Annotated[Viewpoint | None, Query()] = None,
) -> ReplayMoment:
    lobby = room.lobby
    held = visitor.seats(lobby)
    if lobby.status == "lobby" or not held:
        must_have_ended(lobby)
    replay = await site.library.so_far(lobby)
    if eyes is None:
        eyes = "all" if replay.ended else held[0]
    if not replay.ended and eyes not in held:
        raise NotAllowed(problem("own_seat_only"))
    replay.check(step, eyes)
    return ReplayMoment(room, replay, step, eyes, held)


TheMoment = Annotated[ReplayMoment, Depends(_moment)]


def _back(path: str) -> Response:
    """To a page of this server, whatever a form says."""
    return RedirectResponse(path if path.startswith(("/r/", "/replays")) else "/replays", 303)


@router.get("")
async def replay_page(
    request: Request,
    replay_moment: TheMoment,
    site: TheSite,
    visitor: TheBrowser,
    language: TheLanguage,
    tab: Tab = "choice",
    q: Annotated[str, Query(max_length=200)] = "",
) -> Response:
    """Show one step of a replay."""
    replay, lobby = replay_moment.replay, replay_moment.room.lobby
    step, eyes = replay_moment.step, replay_moment.eyes
    notes = list(filter(replay_moment.may_read, await site.library.notes(lobby)))
    decision = replay.decision(step, eyes)
    hits = replay.search(q, eyes, language) if q.strip() else None

    if replay not in _name_warnings:
        _name_warnings[replay] = await name_warnings(lobby.game, replay.record.contents)

    def link(**changes: object) -> str:
        query = {"step": step, "eyes": eyes, "tab": tab, "q": q} | changes
        return "?" + urlencode({name: value for name, value in query.items() if value != ""})

    def draw(board: Board) -> Response:
        options = (board.view.question.options if board.view.question else None) or []
        if decision is not None and decision.taken is not None:
            board.about = [*board.about, *options[decision.taken].cards]
        # Only an installed game has a rulebook and cards for the masthead to lead to.
        installed: dict[str, Any] = {"game": lobby.game} if has_game(lobby.game) else {}
        return page(
            request, "replays/replay.html", language,
            **installed, code=lobby.code, marks=lobby.marks, room=None,
            b=board, view=board.view, w=board.w, replay=replay, chart=chart_of(replay),
            eyes=eyes, held=replay_moment.held, tab=tab, link=link, decision=decision, options=options,
            notes=notes, q=q, hits=hits and hits[:_MAX_HITS], hit_count=len(hits or ()),
            name=remembered_name(request.cookies), device=visitor.device,
            name_warnings=_name_warnings[replay],
        )  # fmt: skip

    return on_some_board(
        replay.view(step, eyes, language), replay.record.display_data, language, replay_moment.piles, draw
    )


@router.get("/pile")
async def pile(zone: str, holder: int, replay_moment: TheMoment, language: TheLanguage) -> Response:
    """Show the cards of one pile at a step of a replay."""
    view = replay_moment.replay.view(replay_moment.step, replay_moment.eyes, language)
    display_data = replay_moment.replay.record.display_data
    return on_some_board(
        view, display_data, language, replay_moment.piles, lambda b: pile_fragment(b, zone, holder, language)
    )


def _note_text(typed: str) -> str:
    if not (text := one_line(typed, MAX_TEXT)):
        raise Refusal(problem("empty_note"))
    return text


def _cards_to_note(replay_moment: ReplayMoment) -> Container[str]:
    """Return the keys of the cards that a note may be about.

    At a free table some faces exist only because a player's list has them. Until the match ends, only
    those that the viewer sees may be named.
    """
    replay, eyes = replay_moment.replay, replay_moment.eyes
    if replay.record.display_data.enforced or replay.ended:
        return replay.record.display_data.faces
    cards = replay.playback.snapshot(replay_moment.step).cards.values()
    return {card.face for card in cards if isinstance(eyes, int) and card.seen >> eyes & 1}


@router.post("/notes")
async def add_note(
    replay_moment: TheMoment,
    site: TheSite,
    visitor: TheBrowser,
    text: Typed = "",
    name: Typed = "",
    card: Typed = "",
) -> Response:
    """Add a note to a step, perhaps about one card."""
    lobby, text, name = replay_moment.room.lobby, _note_text(text), one_line(name, MAX_NAME)
    if card and card not in _cards_to_note(replay_moment):
        raise Refusal.because("unknown_card", name=card[:100], hint="")
    eyes, held = replay_moment.eyes, replay_moment.held
    seat = eyes if isinstance(eyes, int) and eyes in held else next(iter(held), None)
    signed = name if seat is None else lobby.seats[seat].name
    note = Note("note", replay_moment.step, seat, signed, text, card or None, writer=visitor.device)
    await site.library.add_note(lobby, note)
    back = f"/r/{lobby.code}/replay?step={replay_moment.step}&eyes={replay_moment.eyes}&tab=notes#write"
    return remember_name(_back(back), name)


@router.post("/notes/{id}/edit")
async def edit_note(
    id: NoteId, room: TheRoom, site: TheSite, visitor: TheBrowser, text: Typed = "", back: Typed = ""
) -> Response:
    """Change the text of one's own note."""
    await site.library.edit_note(room.lobby, id, visitor.device, _note_text(text))
    return _back(back)


@router.post("/notes/{id}/delete")
async def delete_note(
    id: NoteId, room: TheRoom, site: TheSite, visitor: TheBrowser, back: Typed = ""
) -> Response:
    """Delete one's own note."""
    await site.library.delete_note(room.lobby, id, visitor.device)
    return _back(back.partition("#")[0] + "#notes")


@router.post("/notes/{id}")
async def tick(id: NoteId, room: TheRoom, site: TheSite, handled: Switch, back: Typed = "") -> Response:
    """Mark a note as handled, or as open again."""
    await site.library.tick(room.lobby, id, handled)
    return _back(back)


@router.post("/teaching")
async def mark_teaching(
    room: TheRoom, site: TheSite, visitor: TheBrowser, teaching: Switch, back: Typed = ""
) -> Response:
    """Mark a match as a teaching game, which counts in no figure, or unmark it."""
    if not visitor.is_host:
        raise NotAllowed(problem("hosts_only"))
    await site.library.mark_teaching(room.lobby, teaching)
    return _back(back)


@router.get("/questions")
async def questions(room: TheRoom, site: TheSite, visitor: TheBrowser, language: TheLanguage) -> Response:
    """Show the questions that players are asked after a match."""
    must_have_ended(room.lobby)
    given = {(n.seat, n.kind): n.text for n in await site.library.notes(room.lobby) if n.kind in ANSWERS}
    seats = {seat: room.lobby.seats[seat].name for seat in visitor.seats(room.lobby)}
    return HTMLResponse(render("replays/questions.html", language, code=room.code, seats=seats, given=given))


@router.post("/questions")
async def answer(
    room: TheRoom,
    site: TheSite,
    visitor: TheBrowser,
    language: TheLanguage,
    seat: Annotated[int, Form()],
    fun: Annotated[Literal["", "1", "2", "3", "4", "5"], Form()] = "",
    balance: Typed = "",
    unclear: Typed = "",
) -> Response:
    """Store a player's answers to the questions after a match."""
    if seat not in visitor.seats(room.lobby):
        raise NotAllowed(problem("not_your_seat"))
    answers = {"fun": fun, "balance": one_line(balance, MAX_TEXT), "unclear": one_line(unclear, MAX_TEXT)}
    await site.library.answer(room.lobby, seat, answers)
    return HTMLResponse(render("replays/thanks.html", language, seat=seat))


@router.get("/fork")
async def fork_form(
    request: Request, replay_moment: TheMoment, site: TheSite, language: TheLanguage
) -> Response:
    """Show the form for playing on from a step."""
    lobby, replay = replay_moment.room.lobby, replay_moment.replay
    must_have_ended(lobby)
    start = starting_step(replay.record.steps, replay_moment.step, ())
    moment = replay.record.steps[start].changes.moment
    form = render(
        "replays/fork.html", language,
        code=lobby.code, step=replay_moment.step, start=start, is_decided=start < replay_moment.step,
        seats=lobby.seats, held=replay_moment.held,
        asked=moment.question.seat if moment.question else moment.turn_seat,
        bots=replay.record.display_data.enforced, name=_own_name(request, lobby, replay_moment.held),
        set_name=await site.library.set_name(lobby), sets=site.sets.all(lobby.game),
    )  # fmt: skip
    return HTMLResponse(form)


def _own_name(request: Request, lobby: Lobby, held: list[int]) -> str:
    return lobby.seats[held[0]].name if held else remembered_name(request.cookies)


async def _chosen_cards(site: Site, visitor: Visitor, game: str, version: Version) -> ChosenCards:
    if visitor.is_host:
        return ChosenCards(*version, await site.sets.contents(game, *version))
    playable_set = await site.sets.playable_set(game, version.card_set)
    return ChosenCards(*version, await site.guest_sets.contents(playable_set, version.number))


@router.post("/fork")
async def fork(
    request: Request,
    room: TheRoom,
    site: TheSite,
    visitor: TheBrowser,
    step: Annotated[int, Form()],
    sitter: Annotated[list[SeatHolder], Form()],
    guest: Annotated[list[str] | None, Form()] = None,
    name: Typed = "",
    cards: Typed = "",
    reshuffle: Switch = False,
) -> Response:
    """Make a room that plays on from a step, and go to it."""
    own_name = name.strip() or _own_name(request, room.lobby, visitor.seats(room.lobby))
    chosen = await _chosen_cards(site, visitor, room.lobby.game, Version.read(cards)) if cards else None
    order = ForkRequest(step, sitter, reshuffle, chosen, own_name, guest or ())
    new = await site.rooms.fork(room, visitor, order)
    return remember_name(RedirectResponse(f"/r/{new.code}", 303), name if "me" in sitter else "")
