"""From what a seat sends to the kernel's inputs, and the answers that the room gives for it."""

from collections.abc import Container

from msgspec import Struct

from app.store.seating import Lobby
from app.words import problem
from rules.kernel.errors import OutOfDate, Refusal, nearest
from rules.kernel.inputs import Tool, Undo
from rules.kernel.match import Match
from rules.kernel.questions import Option
from rules.kernel.state import NO_CARD
from rules.kernel.tools import TOOLS

MAX_STEPS = 20_000
MAX_PASSES_IN_A_ROW = 200  # when nobody can ever do anything again, the players get to see that


class Action(Struct, frozen=True):
    """Conceding, undoing, stopping, or a table tool. `card` and `host` are handles from the seat's view."""

    action: str
    what: str = "match"
    to: str | None = None
    reason: str = ""
    card: str | None = None
    source: str | None = None
    host: str | None = None
    zone: str = ""
    seat: int | None = None
    name: str = ""
    amount: int = 1
    bottom: bool = False
    face_down: bool = False


def acting_seat(match: Match, held: list[int]) -> int | None:
    """Of the seats that one visitor holds, the one that is asked, or else the one whose turn it is."""
    wanted = [match.question.seat] if match.question else []
    return next((seat for seat in [*wanted, match.game.state.turn_seat, *held] if seat in held), None)


def check_length(match: Match) -> None:
    if match.step >= MAX_STEPS:
        raise OutOfDate(problem("match_too_long", limit=MAX_STEPS))


def check_step(match: Match, step: int) -> None:
    """An answer names the step that it saw, so that a double click or a resend does nothing."""
    if step != match.step:
        raise OutOfDate(problem("old_step", step=step, now=match.step))


def choose(match: Match, seat: int, step: int, option: str) -> None:
    check_step(match, step)
    check_length(match)
    match.answer(match.option(seat, option))


def undo(match: Match, seat: int, to: str) -> Undo:
    targets = match.undo_targets(seat)
    if to not in targets:
        raise OutOfDate.because("cannot_go_back")
    return Undo(seat, targets[to])


def tool(match: Match, seat: int, action: Action) -> Tool:
    if action.action not in TOOLS:
        known = ["concede", "undo", "stop", *TOOLS]
        hint = nearest(action.action, known)
        raise Refusal(problem("unknown_action", name=action.action, known=known, hint=hint))
    card, host = (NO_CARD if not each else match.card_id(seat, each) for each in (action.card, action.host))
    if card != NO_CARD and action.source not in (None, match.game.by_id[card].zone):
        raise OutOfDate.because("card_gone")
    if action.seat is not None and action.seat not in match.game.seats:
        raise Refusal(problem("no_such_seat"))
    return Tool(
        seat, action.action, card, host, action.zone, action.seat,
        action.name, action.amount, action.bottom, action.face_down,
    )  # fmt: skip


def pass_for_the_idle(match: Match, lobby: Lobby, dozing: Container[tuple[int, int]]) -> None:
    """Answer for whoever has no choice, or has asked to pass for this turn."""
    for _ in range(MAX_PASSES_IN_A_ROW):
        option = _idle_answer(match, lobby, dozing)
        if option is None or match.step >= MAX_STEPS:
            return
        match.answer(option, auto=True)


def _idle_answer(match: Match, lobby: Lobby, dozing: Container[tuple[int, int]]) -> Option | None:
    question = match.question
    if question is None:
        return None
    if question.window and not question.urgent and (question.seat, match.game.state.turn) in dozing:
        return next((option for option in match.options if option.verb == "pass"), None)
    forced = match.forced
    bluffs = forced is not None and forced.verb == "pass" and lobby.chairs[question.seat].ask_always
    return None if bluffs else forced
