"""Turns what a seat sends into the kernel's inputs, and gives the answers that need no player."""

from msgspec import Struct

from app.bots.service import answer_at_once
from app.store.seating import Lobby
from app.words import problem
from rules.kernel.errors import OutOfDate, Refusal, nearest
from rules.kernel.flow.inputs import Tool, Undo
from rules.kernel.flow.placing import check_place
from rules.kernel.flow.tools import toolbox_of
from rules.kernel.match.match import Match
from rules.kernel.table.state import NO_CARD

MAX_STEPS = 20_000
MAX_AUTOMATIC_ANSWERS = 200  # when nobody can ever do anything again, the players get to see that


class Action(Struct, frozen=True):
    """Conceding, undoing, stopping, or a table tool. `card`, `cards` and `host` are handles.

    A tool is refused unless its cards are still in a zone that `source` lists, and it is still `turn`.
    """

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
    cards: list[str] = []
    origin: str = ""
    to_seat: int | None = None
    turn: int | None = None


def acting_seat(match: Match, held: list[int]) -> int | None:
    """Return the seat that a visitor acts as: of those held, the one asked, or else the one on turn.

    Where nobody is ever asked, a visitor may say which they act as.
    """
    if len(held) < 2:
        return held[0] if held else None
    memo = match.game.state.turn_memo
    named = sorted(
        (seat for seat in held if f"acting/{seat}" in memo), key=lambda seat: -memo[f"acting/{seat}"]
    )
    wanted = [match.question.seat] if match.question else named
    return next((seat for seat in [*wanted, match.game.state.turn_seat, *held] if seat in held), None)


def check_length(match: Match) -> None:
    """Raise `OutOfDate` if the match has reached its limit of steps."""
    if match.step >= MAX_STEPS:
        raise OutOfDate(problem("match_too_long", limit=MAX_STEPS))


def check_step(match: Match, step: int) -> None:
    """Raise `OutOfDate` unless the match is at this step.

    An answer names the step that it saw, so that a double click or a resend does nothing.
    """
    if step != match.step:
        raise OutOfDate(problem("old_step", step=step, now=match.step))


def choose(match: Match, seat: int, step: int, option: str) -> None:
    """Answer the open question for a seat that saw this step."""
    check_step(match, step)
    check_length(match)
    match.answer(match.option(seat, option))


def undo(match: Match, seat: int, to: str) -> Undo:
    """Make the undo that goes back to a named target, such as `turn`."""
    targets = match.undo_targets(seat)
    if to not in targets:
        raise OutOfDate.because("cannot_go_back")
    return Undo(seat, targets[to])


def tool(match: Match, seat: int, action: Action) -> Tool:
    """Make the kernel's input for a table tool. Raises `Refusal` if the action does not fit the table."""
    tools = toolbox_of(match.game).tools
    if action.action not in tools:
        known = ["concede", "undo", "stop", *tools]
        hint = nearest(action.action, known)
        raise Refusal(problem("unknown_action", name=action.action, known=known, hint=hint))
    card, host = (NO_CARD if not each else match.card_id(seat, each) for each in (action.card, action.host))
    cards = tuple(match.card_id(seat, each) for each in dict.fromkeys(action.cards))
    zones = {match.game.by_id[id].zone for id in (card, *cards) if id != NO_CARD}
    if action.source is not None and not zones <= set(action.source.split()):
        raise OutOfDate.because("card_gone")
    if action.turn not in (None, match.game.state.turn):
        raise OutOfDate(problem("turn_over"))
    if any(each is not None and each not in match.game.seats for each in (action.seat, action.to_seat)):
        raise Refusal(problem("no_such_seat"))
    if match.terms.ruleset.enforced and cards:
        raise Refusal(problem("one_card_only"))
    if match.terms.ruleset.enforced:
        _check_places(match, seat, action, card)
    elif card != NO_CARD:
        card, cards = NO_CARD, (card, *cards)
    return Tool(
        seat, action.action, card, host, action.zone, action.seat,
        action.name, action.amount, action.bottom, action.face_down, cards, action.origin, action.to_seat,
    )  # fmt: skip


def _check_places(match: Match, seat: int, action: Action, card: int) -> None:
    """Refuse a place where a card cannot work. Tools that are already in a match's journal are not judged.

    A card that the seat does not see may go anywhere, since a refusal would tell its type.
    """
    ruleset, game = match.terms.ruleset, match.game
    faces = []
    if action.action == "move" and card != NO_CARD:
        faces = [game.by_id[card].face if game.by_id[card].seen >> seat & 1 else None]
    elif action.action == "add":
        faces = [match.terms.cards.named(action.name)]
    elif action.action == "shuffle" and action.origin in match.terms.zones and action.amount > 0:
        taken = game.cards(action.origin, seat if action.seat is None else action.seat)[-action.amount :]
        faces = [each.face for each in taken if each.seen >> seat & 1]
    for face in faces:
        check_place(ruleset.layout, ruleset.words, face.type if face else None, action.zone)


def answer_automatically(match: Match, lobby: Lobby, policy: bytes = b"") -> None:
    """Answer for one seat after another, until the table has to wait for somebody. Bots go by `policy`."""
    for _ in range(MAX_AUTOMATIC_ANSWERS):
        if match.question is None or match.step >= MAX_STEPS:
            return
        lobby_seat = lobby.seats[match.question.seat]
        automatic = match.automatic_answer(lobby_seat.holds)
        if automatic is None:
            return
        # A bot takes its chances to respond at once, since a pause would show that it had a choice.
        answer = (
            answer_at_once(lobby_seat.bot, match, policy)
            if lobby_seat.bot and len(match.options) > 1
            else automatic
        )
        match.answer(answer, auto=answer is automatic)
