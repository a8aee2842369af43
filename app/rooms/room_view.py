"""All that one visitor may know of a room."""

from msgspec import Struct
from msgspec.structs import replace

from app.rooms.bots import may_switch_hints
from app.rooms.consent import deciders, is_present, is_put_to
from app.rooms.lobbies.decks import read_typed_lists
from app.rooms.lobbies.loans import Loan, loans_to
from app.rooms.lobbies.view import LobbyView, lobby_view
from app.rooms.moves import acting_seat
from app.rooms.proposal import Proposal, Reclaim
from app.rooms.room import Room
from app.rooms.trials import is_own_trial
from app.rooms.visitor import Visitor
from app.store.remarks import Remark
from app.store.seating import Lobby
from rules.kernel.flow.inputs import Stop, Undo
from rules.kernel.flow.waiting import has_use_for_hold, may_hold
from rules.kernel.match.match import Match
from rules.kernel.views.display_data import DisplayData
from rules.kernel.views.view import View
from rules.kernel.words import Language

_REMARKS_SHOWN = 100


class ProposalView(Struct, frozen=True):
    """A proposal, as one visitor sees it.

    `kind` is `undo`, `stop`, `reclaim` or a tool. `seat` asks, or for a reclaim is asked for. An undo goes
    back `to` a step, since which the seats `surprised` have seen something new.
    """

    id: str
    kind: str
    seat: int | None
    mine: bool
    decides: bool
    waiting: list[int]
    reason: str = ""
    to: int | None = None
    surprised: list[int] = []
    holder: int | None = None
    zone: str = ""
    amount: int = 1
    claimant: str = ""
    holder_is_here: bool = False
    stops_bots: bool = False


class RoomView(Struct, frozen=True, kw_only=True):
    """A room, as one visitor sees it. It has `lobby`, or after the deal `view` and `display_data`.

    `people` are the seats that belong to a person. Of those, a bot plays for the `stand_ins`, and the
    `invited` have yet to come over for a rematch.
    """

    code: str
    game: str
    marks: list[str]
    held: list[int]
    away: list[int]
    spectators: int
    is_host: bool
    tools: bool
    rematch: str | None
    bots: list[int]
    learning: int | None = None  # the percentage of the game that its bots have learnt, while they learn
    names: list[str]
    people: list[int]
    stand_ins: list[int]
    invited: list[int]
    lost_seat: Remark | None  # how this device's seat passed to another
    loans: list[Loan] = []  # to the visitor's seats, before the deal
    ended_loans: list[Loan] = []
    rematch_by: str = ""
    may_swap_decks: bool = False  # for a rematch
    may_switch_hints: bool = False
    offers_hold: bool = False
    tried_set: int | None = None  # the game whose rules the visitor is trying out, and may change
    lobby: LobbyView | None = None
    view: View | None = None
    display_data: DisplayData | None = None
    token: str | None = None
    holds: bool = False
    has_use_for_hold: bool = False
    undo_targets: list[str] = []
    proposals: list[ProposalView] = []
    remarks: list[Remark] = []
    remark_count: int = 0
    news: tuple[int, int, int] | None = None  # a set, the version last played, and the one now


async def view_room(room: Room, visitor: Visitor, language: Language) -> RoomView:
    """Lock the room, and return what a visitor sees of it."""
    async with room.locked():
        return await build_room_view(room, visitor, language)


async def build_room_view(room: Room, visitor: Visitor, language: Language) -> RoomView:
    """Return what a visitor sees of a room. Call it with the room locked."""
    lobby, held = room.lobby, visitor.seats(room.lobby)
    room.presence.heard_from(visitor)
    await room.load_proposals()
    people = [seat for seat, lobby_seat in enumerate(lobby.seats) if lobby_seat.token]
    away = [] if lobby.status == "ended" else room.presence.away(lobby)
    common = RoomView(
        code=room.code,
        game=lobby.game,
        marks=list(lobby.marks),
        held=held,
        away=[seat for seat in away if seat not in held],
        spectators=room.presence.spectators(lobby),
        is_host=visitor.is_host,
        tools=lobby.tools,
        rematch=lobby.rematch,
        bots=[seat for seat, lobby_seat in enumerate(lobby.seats) if lobby_seat.bot],
        names=[lobby_seat.name for lobby_seat in lobby.seats],
        people=people,
        stand_ins=[seat for seat in people if lobby.seats[seat].bot],
        invited=[seat for seat in room.presence.invited(lobby) if seat not in away],
        lost_seat=_lost_seat(room, visitor),
    )
    if lobby.status == "lobby":
        playable_set = await room.playable_set()
        await read_typed_lists(playable_set, lobby)
        sets = {id: row.name for id, row in room.sets.all(lobby.game).items()}
        view = lobby_view(playable_set, sets, lobby, visitor, language)
        loans = [loan for seat in held for loan in loans_to(lobby, seat)]
        ended = (loan for seat in held for loan in room.ended_loans.get(lobby.seats[seat].token or "", ()))
        return replace(
            common,
            lobby=view,
            news=_news(room, visitor, playable_set.id, playable_set.version),
            loans=loans,
            ended_loans=[loan for loan in ended if loan not in loans],
            proposals=[_proposal(room, None, each, visitor) for each in room.proposals],
        )
    match = await room.match()
    seat = acting_seat(match, held)
    return replace(
        common,
        view=match.view(seat, language),
        display_data=match.display_data,
        learning=room.bot_service.learning.percent(match.terms),
        news=_news(room, visitor, lobby.card_set, lobby.set_version),
        token=None if seat is None else lobby.seats[seat].token,
        holds=seat is not None and lobby.seats[seat].holds,
        has_use_for_hold=seat is not None and has_use_for_hold(match.game, seat),
        offers_hold=seat is not None and may_hold(match.game, seat),
        may_switch_hints=match.result is None
        and match.terms.ruleset.enforced
        and may_switch_hints(room, visitor),
        tried_set=lobby.card_set if _may_change_rules(lobby, match, visitor) else None,
        rematch_by=_rematch_by(room) if lobby.rematch else "",
        may_swap_decks=match.result is not None and _decks_differ(lobby),
        undo_targets=[] if seat is None or match.result else list(match.undo_targets(seat)),
        proposals=[_proposal(room, match, each, visitor) for each in room.proposals],
        remark_count=len(room.remarks),
        remarks=[_as_seen(each, seat, match) for each in room.remarks[-_REMARKS_SHOWN:]],
    )


def _may_change_rules(lobby: Lobby, match: Match, visitor: Visitor) -> bool:
    return bool(lobby.card_set and match.terms.ruleset.table_setup) and is_own_trial(lobby, visitor)


def _news(room: Room, visitor: Visitor, card_set: int, version: int) -> tuple[int, int, int] | None:
    before = room.sets.last_played(visitor.device, card_set, version, room.code)
    return None if before is None else (card_set, before, version)


def _decks_differ(lobby: Lobby) -> bool:
    return len({(each.deck, each.deck_list, *each.picks) for each in lobby.seats}) > 1


def _rematch_by(room: Room) -> str:
    return next((each.name for each in room.remarks if (each.kind, each.text) == ("notice", "rematch")), "")


def _lost_seat(room: Room, visitor: Visitor) -> Remark | None:
    seats = enumerate(room.lobby.seats)
    lost = [
        seat
        for seat, lobby_seat in seats
        if visitor.device in set(lobby_seat.former_devices) - {*lobby_seat.devices}
    ]
    moves = (each for each in reversed(room.remarks) if each.kind == "seat_moved" and each.seat in lost)
    return next(moves, None) if lost else None


def _as_seen(remark: Remark, seat: int | None, match: Match) -> Remark:
    """A flag may well be about a card in hand, so until the end others see only that it was raised."""
    private = remark.kind == "flag" and match.result is None and (seat is None or remark.seat != seat)
    return replace(remark, text="", card=None) if private else remark


def _proposal(room: Room, match: Match | None, proposal: Proposal, visitor: Visitor) -> ProposalView:
    proposed, lobby = proposal.proposed, room.lobby
    decides, waiting = is_put_to(room, proposal, visitor), sorted(deciders(room, proposal))
    view = ProposalView(proposal.id, "", proposed.seat, proposal.is_from(visitor), decides, waiting)
    view = replace(
        view, stops_bots=not proposal.outlasts_a_move and any(lobby_seat.bot for lobby_seat in lobby.seats)
    )
    if isinstance(proposed, Reclaim):
        here = is_present(room, proposed.seat)
        already = [lobby_seat.name for lobby_seat in lobby.seats if proposed.device in lobby_seat.devices]
        return replace(view, kind="reclaim", claimant=", ".join(already), holder_is_here=here)
    assert match is not None  # before the deal only a seat can be asked for
    if isinstance(proposed, Stop):
        return replace(view, kind="stop", reason=proposed.reason)
    if isinstance(proposed, Undo):
        return replace(view, kind="undo", to=proposed.to, surprised=match.who_saw_since(proposed.to))
    card = match.game.by_id.get(proposed.cards[0] if proposed.cards else proposed.card)
    named_holder = proposed.seat if proposed.holder is None else proposed.holder
    holder = card.seat if card else named_holder
    zone = card.zone if card else proposed.origin or proposed.zone or "deck"
    amount = len(proposed.cards) or proposed.amount
    if not match.terms.ruleset.enforced and not card and zone in match.terms.zones:
        amount = min(amount, len(match.game.cards(zone, holder)))
    kind = proposed.action
    if match.terms.ruleset.enforced and not card and kind == "reveal":
        kind, amount = "reveal_hand", len(match.game.cards("hand", holder))
    elif match.terms.ruleset.enforced and kind == "shuffle" and proposed.origin:
        kind = "put_under"
    return replace(view, kind=kind, holder=holder, zone=zone, amount=amount)
