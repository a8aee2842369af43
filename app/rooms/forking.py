"""Playing on from a step of an ended match, in a new room."""

import asyncio
import copy
import secrets
from collections.abc import Container, Sequence
from datetime import UTC, datetime
from itertools import pairwise
from typing import Literal, NamedTuple

from msgspec import Struct
from msgspec.structs import replace

from app.bots.players import USUAL_BOT
from app.replays.counting import FORKED
from app.replays.pictures import rows_as_shown
from app.replays.replay import undone_steps
from app.replays.set_names import find_version, version_of
from app.rooms.fork_cards import replace_cards
from app.rooms.importing import IMPORTED
from app.rooms.lobbies.editing import MAX_NAME, distinct_name, must_take_bots, one_line
from app.rooms.visitor import Visitor
from app.store import rooms as store
from app.store.database import Database
from app.store.remarks import Remark
from app.store.rooms import StoredMatch
from app.store.seating import Lobby, LobbySeat
from app.words import NotFound, problem
from rules.catalog import find_game, read_set
from rules.kernel.cards.decks import Deck
from rules.kernel.cards.table_setup import SetContents
from rules.kernel.errors import Refusal
from rules.kernel.flow.inputs import Answer
from rules.kernel.match.config import MatchConfig
from rules.kernel.match.forking import position_at
from rules.kernel.match.match import Match
from rules.kernel.match.private_columns import only_columns, recorded_columns
from rules.kernel.match.record import Step
from rules.kernel.match.ruleset import Ruleset

SeatHolder = Literal["me", "same", "guest", "bot"]
"""Whoever asks; whoever sat there before, on their own device; somebody who will claim the seat; a bot."""

_NO_SET = -1  # an imported match's cards may be in no set here, which is as if theirs had been deleted
_NAMES_TOLD = 10


class ChosenCards(NamedTuple):
    """A version of a set, with as much of its rows as whoever chose it may read."""

    card_set: int
    version: int
    contents: SetContents


class ForkRequest(Struct, frozen=True):
    """What somebody asks of a fork: where it starts, who sits where, and with which cards.

    Without `cards`, the match keeps its own. `name` is that of whoever asks, and `guests` has, by seat, the
    name of anybody who will join.
    """

    step: int
    holders: Sequence[SeatHolder]
    reshuffle: bool = False
    cards: ChosenCards | None = None
    name: str = ""
    guests: Sequence[str] = ()

    @property
    def people(self) -> list[int]:
        """The seats that no bot plays."""
        return [seat for seat, holder in enumerate(self.holders) if holder != "bot"]


class Fork(NamedTuple):
    """A fork that is ready to be dealt in a new room. `notices` tell the new room where it comes from."""

    lobby: Lobby
    match: Match
    notices: list[Remark]


def starting_step(steps: Sequence[Step], asked: int, people: Container[int]) -> int:
    """The step at which a fork starts: the one asked for, unless no choice was left by then.

    It is then the last real choice of one of the seats in `people`, or failing that of any seat.
    """
    last = len(steps) - 1
    if not 0 <= asked <= last:
        raise NotFound(problem("no_such_step", step=asked, last=last))
    if not isinstance(steps[last].input, Answer):  # it was conceded, stopped or ended by hand
        return min(asked, max(0, last - 1))
    undone = undone_steps(steps)
    choices: list[tuple[int, int]] = []
    for step, following in pairwise(steps):
        question, made = step.changes.moment.question, following.input
        by_itself = isinstance(made, Answer) and made.auto
        if question and len(question.options) > 1 and not by_itself and step.number not in undone:
            choices.append((step.number, question.seat))
    if choices and asked <= choices[-1][0]:
        return asked
    own = [number for number, seat in choices if seat in people]
    return max(own or [number for number, _ in choices], default=0)


def _names(stored: StoredMatch, request: ForkRequest) -> list[str]:
    """Only the same player keeps a seat's name, since flags, notes and answers are signed with it."""
    names = {
        seat: one_line(player.name[:MAX_NAME], MAX_NAME)
        for seat, player in enumerate(stored.pinned.setup.players)
        if request.holders[seat] == "same"
    }
    guests = dict(enumerate(request.guests))
    for seat, holder in enumerate(request.holders):
        if holder != "same":
            typed = {"me": request.name, "guest": guests.get(seat, ""), "bot": "Bot"}[holder]
            names[seat] = distinct_name(typed, f"P{seat + 1}", names.values())
    return [names[seat] for seat in sorted(names)]


def fork_match(
    ruleset: Ruleset, contents: SetContents, stored: StoredMatch, request: ForkRequest
) -> tuple[Match, bool]:
    """Return the new match, played with `contents`, and whether they accepted every move on the way there."""
    setup = stored.pinned.setup
    if len(request.holders) != len(setup.players):
        raise Refusal.because("seat_count", wanted=len(setup.players), given=len(request.holders))
    cards = read_set(ruleset.id, contents)
    if "bot" in request.holders:
        must_take_bots(ruleset.for_cards(cards))
    step = starting_step(stored.steps, request.step, request.people)
    named = zip(setup.players, _names(stored, request), strict=True)
    players = tuple(replace(player, name=name) for player, name in named)
    config = MatchConfig(ruleset, cards, replace(setup, players=players))
    if missing := sorted(_dealt(stored) - config.cards.faces.keys()):
        raise Refusal(problem("cards_gone", names=missing[:_NAMES_TOLD]))
    try:
        position = position_at(stored.steps, step)
        return Match.branch(config, position, secrets.SystemRandom() if request.reshuffle else None)
    except Exception as error:  # the checkpoint may be from any version of the rules, or from a file
        raise Refusal(problem("cannot_fork", cause=f"{type(error).__name__}: {error}"[:300])) from error


def _dealt(stored: StoredMatch) -> set[str]:
    return {entry.key for player in stored.pinned.setup.players for entry in player.deck.entries}


def _seat_with(deck: Deck, config: MatchConfig) -> LobbySeat:
    """A seat that would bring this deck to a rematch: as a bundled one, or else as a typed list."""
    ruleset = config.ruleset
    for id in ruleset.deck_ids:
        if ruleset.words[f"deck.{id}.name"] == deck.name:
            return LobbySeat(id)
    return LobbySeat("", deck_list=ruleset.write_deck(deck, config.cards, "en"))


def _lobby(old: Lobby, match: Match, request: ForkRequest, visitor: Visitor, cards: tuple[int, int]) -> Lobby:
    setup, seats = match.terms.setup, []
    same_decks = cards[0] == old.card_set and IMPORTED not in old.marks
    for before, player, holder in zip(old.seats, setup.players, request.holders, strict=True):
        lobby_seat = copy.deepcopy(before) if same_decks else _seat_with(player.deck, match.terms)
        lobby_seat.name, lobby_seat.ask_always = player.name, False
        lobby_seat.bot, lobby_seat.token = (
            (USUAL_BOT, None) if holder == "bot" else (None, secrets.token_urlsafe(18))
        )
        lobby_seat.devices = {"me": [visitor.device or ""], "same": [*before.devices]}.get(holder, [])
        seats.append(lobby_seat)
    return Lobby(
        "", old.game, datetime.now(UTC), visitor.device or "", seats, dict(setup.options),
        "\n".join(setup.rules), setup.notes, [FORKED], tools=old.tools,
        card_set=cards[0], set_version=cards[1], any_deck=old.any_deck,
    )  # fmt: skip


async def _own_version(database: Database, old: Lobby, contents: SetContents) -> tuple[int, int]:
    if IMPORTED not in old.marks:
        return old.card_set, old.set_version
    found = await database.read(lambda session: find_version(session, old.game, version_of(contents)))
    return (_NO_SET, 1) if found is None else (found.card_set, found.number)


async def prepare_fork(database: Database, old: Lobby, visitor: Visitor, request: ForkRequest) -> Fork:
    """Make a fork of an ended match, ready to be dealt in a new room. Raises `Refusal`."""
    ruleset = find_game(old.game)
    stored = await database.read(lambda session: store.load_match(session, old.code))
    pinned = stored.pinned
    version, unchanged = await _own_version(database, old, pinned.contents), []
    contents = SetContents(rows_as_shown(pinned.cards, pinned.display_data), pinned.table_setup)
    if chosen := request.cards:
        # Another version may show or publish a column that is private in this one.
        public = only_columns(contents, recorded_columns(pinned.table_setup, pinned.display_data))
        contents, kept = await asyncio.to_thread(
            replace_cards, public, chosen.contents, chosen.card_set == version[0]
        )
        version, dealt = (chosen.card_set, chosen.version), _dealt(stored)
        if dealt and dealt <= kept.keys():
            raise Refusal(problem("no_cards_shared"))
        unchanged = [name for key, name in kept.items() if key in dealt]
    match, exact = await asyncio.to_thread(fork_match, ruleset, contents, stored, request)
    origin = f"{old.code} #{starting_step(stored.steps, request.step, request.people)}"
    notices = [Remark("notice", match.step, None, origin, "forked" if exact else "forked_earlier")]
    if unchanged:
        names = ", ".join(unchanged[:_NAMES_TOLD]) + "…" * (len(unchanged) > _NAMES_TOLD)
        notices.append(Remark("notice", match.step, None, names, "cards_kept"))
    return Fork(_lobby(old, match, request, visitor, version), match, notices)
