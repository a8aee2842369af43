"""The replay page, and what is done from it: notes, answers and forks."""

from collections.abc import Container
from dataclasses import dataclass
from typing import Annotated, Any, Literal
from urllib.parse import urlencode

from fastapi import APIRouter, Depends, Form, Path, Query, Request, Response
from fastapi.responses import HTMLResponse, RedirectResponse

from app.replays.files import MAX_TEXT
from app.replays.library import must_have_ended
from app.replays.replay import Eyes, Replay
from app.replays.summary import version_of
from app.rooms.forking import ForkOrder, Sitter
from app.rooms.lobby import MAX_NAME, one_line
from app.rooms.room import Room
from app.store.notes import ANSWERS, Note
from app.store.remarks import OF_BOTS
from app.web.board import Board
from app.web.chart import chart_of
from app.web.home import remember_name, remembered_name
from app.web.rendering import page, render
from app.web.replay_board import on_some_board
from app.web.room import pile_fragment
from app.web.site import TheBrowser, TheLanguage, TheRoom, TheSite
from app.words import problem
from rules.catalog import game_ids
from rules.kernel.errors import NotAllowed, Refusal

router = APIRouter(prefix="/r/{code}/replay", include_in_schema=False)

Typed = Annotated[str, Form()]
Switch = Annotated[bool, Form()]
Tab = Literal["choice", "log", "notes"]

_MAX_HITS = 300


@dataclass(frozen=True)
class Look:
    """One moment of a replay, as somebody may see it. `held` are their seats."""

    room: Room
    replay: Replay
    step: int
    eyes: Eyes
    held: list[int]

    @property
    def piles(self) -> str:
        return f"/r/{self.room.code}/replay/pile?step={self.step}&eyes={self.eyes}&"

    def may_read(self, note: Note) -> bool:
        """Until the end, another's flag or note may give a hidden card away."""
        return self.replay.ended or note.kind in ("chat", *OF_BOTS) or note.seat == self.eyes


async def _look(
    room: TheRoom,
    site: TheSite,
    visitor: TheBrowser,
    step: int = 0,
    eyes: Annotated[Eyes | None, Query()] = None,
) -> Look:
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
    return Look(room, replay, step, eyes, held)


TheLook = Annotated[Look, Depends(_look)]


def _back(path: str) -> Response:
    """To a page of this server, whatever a form says."""
    return RedirectResponse(path if path.startswith(("/r/", "/replays")) else "/replays", 303)


@router.get("")
async def replay_page(
    request: Request,
    look: TheLook,
    site: TheSite,
    language: TheLanguage,
    tab: Tab = "choice",
    q: Annotated[str, Query(max_length=200)] = "",
) -> Response:
    replay, lobby, step, eyes = look.replay, look.room.lobby, look.step, look.eyes
    notes = list(filter(look.may_read, await site.library.notes(lobby)))
    decision, hits = replay.decision(step, eyes), replay.search(q, eyes, language) if q.strip() else None

    def link(**changes: object) -> str:
        query = {"step": step, "eyes": eyes, "tab": tab, "q": q} | changes
        return "?" + urlencode({name: value for name, value in query.items() if value != ""})

    def draw(board: Board) -> Response:
        options = (board.view.question.options if board.view.question else None) or []
        if decision is not None and decision.taken is not None:
            board.about = [*board.about, *options[decision.taken].cards]
        # Only an installed game has a rulebook and cards for the masthead to lead to.
        installed: dict[str, Any] = {"game": lobby.game} if lobby.game in game_ids() else {}
        return page(
            request, "replays/replay.html", language,
            **installed, code=lobby.code, marks=lobby.marks, room=None,
            b=board, view=board.view, w=board.w, replay=replay, chart=chart_of(replay),
            eyes=eyes, held=look.held, tab=tab, link=link, decision=decision, options=options, notes=notes,
            q=q, hits=hits and hits[:_MAX_HITS], hit_count=len(hits or ()),
            name=remembered_name(request.cookies),
        )  # fmt: skip

    return on_some_board(replay.view(step, eyes, language), replay.record.props, language, look.piles, draw)


@router.get("/pile")
async def pile(zone: str, holder: int, look: TheLook, language: TheLanguage) -> Response:
    view, props = look.replay.view(look.step, look.eyes, language), look.replay.record.props
    return on_some_board(
        view, props, language, look.piles, lambda b: pile_fragment(b, zone, holder, language)
    )


@router.post("/notes")
async def add_note(
    look: TheLook, site: TheSite, text: Typed = "", name: Typed = "", card: Typed = ""
) -> Response:
    lobby, text, name = look.room.lobby, one_line(text, MAX_TEXT), one_line(name, MAX_NAME)
    if not text:
        raise Refusal(problem("empty_note"))
    props = look.replay.record.props
    known: Container[str] = props.faces
    if not (props.enforced or look.replay.ended):  # some faces are there only for being in a player's list
        shots = look.replay.playback.scene(look.step).cards.values()
        known = {shot.face for shot in shots if isinstance(look.eyes, int) and shot.seen >> look.eyes & 1}
    if card and card not in known:
        raise Refusal.because("unknown_card", name=card[:100], hint="")
    seat = look.eyes if isinstance(look.eyes, int) and look.eyes in look.held else next(iter(look.held), None)
    signed = name if seat is None else lobby.chairs[seat].name
    await site.library.add_note(lobby, Note("note", look.step, seat, signed, text, card or None))
    return remember_name(_back(f"/r/{lobby.code}/replay?step={look.step}&eyes={look.eyes}&tab=notes"), name)


@router.post("/notes/{id}")
async def tick(
    id: Annotated[int, Path(ge=1, lt=2**63)], room: TheRoom, site: TheSite, handled: Switch, back: Typed = ""
) -> Response:
    await site.library.tick(room.lobby, id, handled)
    return _back(back)


@router.post("/teaching")
async def mark_teaching(
    room: TheRoom, site: TheSite, visitor: TheBrowser, teaching: Switch, back: Typed = ""
) -> Response:
    if not visitor.is_host:
        raise NotAllowed(problem("hosts_only"))
    await site.library.mark_teaching(room.lobby, teaching)
    return _back(back)


@router.get("/questions")
async def questions(room: TheRoom, site: TheSite, visitor: TheBrowser, language: TheLanguage) -> Response:
    must_have_ended(room.lobby)
    given = {(n.seat, n.kind): n.text for n in await site.library.notes(room.lobby) if n.kind in ANSWERS}
    seats = {seat: room.lobby.chairs[seat].name for seat in visitor.seats(room.lobby)}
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
    if seat not in visitor.seats(room.lobby):
        raise NotAllowed(problem("not_your_seat"))
    answers = {"fun": fun, "balance": one_line(balance, MAX_TEXT), "unclear": one_line(unclear, MAX_TEXT)}
    await site.library.answer(room.lobby, seat, answers)
    return HTMLResponse(render("replays/thanks.html", language, seat=seat))


@router.get("/fork")
async def fork_form(look: TheLook, language: TheLanguage) -> Response:
    lobby, record = look.room.lobby, look.replay.record
    must_have_ended(lobby)
    stock = await look.room.stock()
    moment = record.steps[min(look.step, max(0, look.replay.last - 1))].changes.moment
    return HTMLResponse(
        render(
            "replays/fork.html",
            language,
            code=lobby.code,
            step=look.step,
            chairs=lobby.chairs,
            held=look.held,
            asked=moment.question.seat if moment.question else moment.turn_seat,
            bots=record.props.enforced,
            version=f"v{lobby.set_version}" if stock.id else version_of(record.cards),
            newest=f"{stock.name[language]} v{stock.version}" if stock.id else stock.name[language],
        )
    )


@router.post("/fork")
async def fork(
    room: TheRoom,
    site: TheSite,
    visitor: TheBrowser,
    step: Annotated[int, Form()],
    sitter: Annotated[list[Sitter], Form()],
    reshuffle: Switch = False,
    newest: Switch = False,
) -> Response:
    new = await site.hall.fork(room, visitor, ForkOrder(step, sitter, reshuffle, newest))
    return RedirectResponse(f"/r/{new.code}", 303)
