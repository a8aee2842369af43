"""What a seat may do in a match, and what the room does for it. Nothing here is stored or told."""

from collections.abc import Container

from msgspec import Struct

from app.words import problem
from rules.kernel.errors import NotAllowed, OutOfDate, Refusal, nearest
from rules.kernel.inputs import Concede, Tool
from rules.kernel.match import Match
from rules.kernel.questions import Option
from rules.kernel.state import NO_CARD
from rules.kernel.tools import TOOLS, needs_consent

MAX_STEPS = 50_000
MAX_PASSES_IN_A_ROW = 200  # when nobody can ever do anything again, the players get to see that


class Action(Struct, frozen=True):
    """Conceding, undoing, or a table tool. `card` and `host` are handles from the seat's view."""

    action: str
    what: str = "match"
    card: str | None = None
    source: str | None = None
    host: str | None = None
    zone: str = ""
    seat: int | None = None
    name: str = ""
    amount: int = 1
    bottom: bool = False
    face_down: bool = False


def _check_length(match: Match) -> None:
    if match.step >= MAX_STEPS:
        raise OutOfDate(problem("match_too_long", limit=MAX_STEPS))


def check_step(match: Match, step: int) -> None:
    """An answer names the step that it saw, so that a double click or a resend does nothing."""
    if step != match.step:
        raise OutOfDate(problem("old_step", step=step, now=match.step))


def choose(match: Match, seat: int, step: int, option: str) -> None:
    check_step(match, step)
    _check_length(match)
    match.answer(match.option(seat, option))


def take_action(match: Match, seat: int, action: Action) -> None:
    if action.action == "concede":
        match.submit(Concede(seat, action.what))
        return
    _check_length(match)
    match.submit(match.free_undo(seat) if action.action == "undo" else _tool(match, seat, action))


def _tool(match: Match, seat: int, action: Action) -> Tool:
    if action.action not in TOOLS:
        known = ["concede", "undo", *TOOLS]
        raise Refusal(
            problem("unknown_action", name=action.action, known=known, hint=nearest(action.action, known))
        )
    card, host = (
        NO_CARD if each is None else match.card_id(seat, each) for each in (action.card, action.host)
    )
    if card != NO_CARD and action.source not in (None, match.game.by_id[card].zone):
        raise OutOfDate.because("card_gone")
    tool = Tool(
        seat, action.action, card, host, action.zone, action.seat,
        action.name, action.amount, action.bottom, action.face_down,
    )  # fmt: skip
    if needs_consent(match.game, tool):
        raise NotAllowed(problem("needs_consent"))
    return tool


def pass_for_the_idle(match: Match, dozing: Container[tuple[int, int]]) -> None:
    """Answer for whoever has no choice. `dozing` holds each seat and turn for which it asked to pass."""
    for _ in range(MAX_PASSES_IN_A_ROW):
        option = match.forced or _dozing_pass(match, dozing)
        if option is None or match.step >= MAX_STEPS:
            return
        match.answer(option, auto=True)


def _dozing_pass(match: Match, dozing: Container[tuple[int, int]]) -> Option | None:
    question = match.question
    if (
        question
        and question.window
        and not question.urgent
        and (question.seat, match.game.state.turn) in dozing
    ):
        return next((option for option in match.options if option.verb == "pass"), None)
    return None
