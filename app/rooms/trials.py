"""A designer's trial of their own game against bots, in which they may change the rules and go on."""

import asyncio
import copy
from datetime import UTC, datetime

from msgspec.structs import replace

from app.bots.players import USUAL_BOT
from app.replays.counting import TRIAL
from app.rooms.fork_cards import replace_cards
from app.rooms.lobbies.editing import LobbyEdit, new_lobby
from app.rooms.room import Room
from app.rooms.visitor import Visitor
from app.store.seating import Lobby
from app.words import problem
from app.workshop.playable_sets import PlayableSet
from rules.catalog import read_set
from rules.kernel.errors import NotAllowed, Refusal
from rules.kernel.match.config import MatchConfig, contents_of
from rules.kernel.match.driver import Position
from rules.kernel.match.match import Match


def lobby_for_trial(playable_set: PlayableSet, visitor: Visitor, name: str) -> Lobby:
    """Seat the visitor against bots, or alone if no rule is enforced. The decks need not be legal."""
    edit = LobbyEdit(playable_set, new_lobby(playable_set, visitor.device or "", {}), visitor)
    edit.lobby.marks = [TRIAL]
    edit.allow_any_deck(True)
    edit.sit(0, name)
    if not playable_set.ruleset.enforced and "players" in edit.lobby.options:
        edit.set_options({"players": 1})
    for seat in range(1, len(edit.lobby.seats)):
        if playable_set.ruleset.enforced:
            edit.seat_bot(seat, USUAL_BOT)
        else:
            edit.sit(seat, "")
    return edit.lobby


def is_own_trial(lobby: Lobby, visitor: Visitor) -> bool:
    """Return whether the visitor is the host, in a trial at which nobody else plays."""
    others = set(range(len(lobby.seats))) - set(visitor.seats(lobby))
    return visitor.is_host and TRIAL in lobby.marks and all(lobby.seats[seat].bot for seat in others)


async def under_newest_rules(room: Room, visitor: Visitor) -> tuple[Lobby, Match, bool]:
    """Return a trial as it stands, played by its game's newest version, and if that took all its last moves.

    Raises `Refusal` if the table does not fit the new set-up.
    """
    if not is_own_trial(room.lobby, visitor):
        raise NotAllowed(problem("not_your_trial"))
    async with room.locked():
        match, newest = await room.match(), await room.playable_set()
        if match.result is not None:
            raise Refusal.because("match_over")
        new, exact = await asyncio.to_thread(_branch, match.terms, match.position, newest)
        lobby = copy.deepcopy(room.lobby)
    lobby.created, lobby.set_version = datetime.now(UTC), newest.version
    lobby.options = dict(new.terms.options)
    return lobby, new, exact


def _branch(old: MatchConfig, position: Position, newest: PlayableSet) -> tuple[Match, bool]:
    contents, _ = replace_cards(contents_of(old.ruleset, old.cards), newest.contents, same_set=True)
    assert contents.table_setup is not None
    # A trial has no house rules of its own, so every number is as the rules now give it.
    seating = {id: value for id, value in old.options.items() if id in ("players", "team_size")}
    options = {each.id: seating[each.id] for each in newest.ruleset.house_rules if each.id in seating}
    config = MatchConfig(old.ruleset, read_set(old.ruleset.id, contents), replace(old.setup, options=options))
    before = old.decode(position.checkpoint)
    for id, piles in before.zones.items():
        zone = config.zones.get(id)
        if id in old.zones and (zone.per != old.zones[id].per if zone else any(piles)):
            raise Refusal(problem("zone_changed", name=old.ruleset.words.get(f"zone.{id}", id)))
    try:
        state = config.decode(position.checkpoint)
        for counter in contents.table_setup.counters:
            if counter.per == "card":
                continue
            holders = config.holders(counter.per)
            if len(before.counters.get(counter.id, ())) != holders:
                state.counters[counter.id] = [counter.start] * holders
        return Match.branch(config, Position(config.encode(state), position.moves))
    except Exception as error:  # the position may rest on any rule that has gone
        raise Refusal(problem("cannot_go_on", cause=str(error)[:300] or type(error).__name__)) from error
