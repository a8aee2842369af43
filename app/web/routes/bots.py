"""Asking things of a bot, at a table or in a replay."""

from typing import Annotated

from fastapi import APIRouter, Form, Response
from fastapi.responses import HTMLResponse

from app.replays.advice import advise
from app.replays.library import must_have_ended
from app.rooms import bots
from app.web.rendering.pages import render
from app.web.rendering.room_page import notice
from app.web.routes.replay import TheMoment
from app.web.site import TheBrowser, TheLanguage, TheRoom

router = APIRouter(prefix="/r/{code}", include_in_schema=False)


@router.post("/hint")
async def hint(step: int, room: TheRoom, visitor: TheBrowser, language: TheLanguage) -> Response:
    """Show how a bot ranks the visitor's options."""
    options, ranking, previews = await bots.hint(room, visitor, step, language)
    return HTMLResponse(
        render(
            "advice.html", language, options=options, ranking=ranking, previews=previews, step=step, live=True
        )
    )


@router.post("/allow-hints")
async def allow_hints(room: TheRoom, visitor: TheBrowser, language: TheLanguage) -> Response:
    """Allow hints in a match that has begun."""
    await bots.allow_hints(room, visitor)
    return HTMLResponse(notice("", language))


@router.post("/seats/{seat}/stand-in")
async def stand_in(
    seat: int, wanted: Annotated[bool, Form()], room: TheRoom, visitor: TheBrowser, language: TheLanguage
) -> Response:
    """Have a bot stand in for a seat, or stand down."""
    await bots.stand_in(room, visitor, seat, wanted)
    return HTMLResponse(notice("", language))


@router.get("/replay/advice")
async def advice(replay_moment: TheMoment, language: TheLanguage) -> Response:
    """Show how a bot ranks the options at one step of a replay."""
    must_have_ended(replay_moment.room.lobby)
    replay, step, eyes = replay_moment.replay, replay_moment.step, replay_moment.eyes
    ranking = await advise(replay_moment.room.bot_service, replay, step, eyes)
    question, decision = replay.view(step, eyes, language).question, replay.decision(step, eyes)
    options, taken = question and question.options, decision and decision.taken
    return HTMLResponse(
        render("advice.html", language, options=options, ranking=ranking, live=False, taken=taken)
    )
