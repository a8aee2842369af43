"""The replay page."""

from typing import Annotated, Literal

from fastapi import APIRouter, Depends, Query, Request, Response

from app.replays.library import Replay
from app.web.board import Board
from app.web.rendering import page
from app.web.room import pile_fragment
from app.web.site import TheLanguage, TheRoom, TheSite

router = APIRouter(prefix="/r/{code}/replay", include_in_schema=False)

Eyes = Annotated[Literal["all", "spectator"] | int, Query()]


async def _replay(room: TheRoom, site: TheSite) -> Replay:
    return await site.library.replay(room.lobby)


TheReplay = Annotated[Replay, Depends(_replay)]


async def _board(
    room: TheRoom, replay: TheReplay, language: TheLanguage, step: int = 0, eyes: Eyes = "all"
) -> Board:
    view = replay.view(step, eyes if isinstance(eyes, int) else None, language, all_open=eyes == "all")
    piles = f"/r/{room.code}/replay/pile?step={step}&eyes={eyes}&"
    return Board(view, replay.record.props, language, piles, live=False)


TheBoard = Annotated[Board, Depends(_board)]


@router.get("")
async def replay_page(
    request: Request,
    room: TheRoom,
    replay: TheReplay,
    board: TheBoard,
    language: TheLanguage,
    eyes: Eyes = "all",
) -> Response:
    return page(
        request,
        "replay.html",
        language,
        game=board.view.game,
        code=room.code,
        replay=replay,
        eyes=eyes,
        b=board,
        view=board.view,
        w=board.w,
        room=None,
    )


@router.get("/pile")
async def pile(zone: str, holder: int, board: TheBoard, language: TheLanguage) -> Response:
    return pile_fragment(board, zone, holder, language)
