"""Loads a stored match, so that play can go on."""

import asyncio

import msgspec
from sqlmodel import Session

from app.rooms.moves import answer_automatically
from app.store import rooms as store
from app.store.database import Database
from app.store.seating import Lobby
from app.words import Unavailable, problem
from app.workshop.parsed_sets import parsed
from rules.catalog import find_game, has_game
from rules.kernel.cards.faces import CardSet
from rules.kernel.errors import Refusal, RuleError
from rules.kernel.match.config import MatchConfig
from rules.kernel.match.describing import match_info_of
from rules.kernel.match.match import Match


class GameMissing(Unavailable):
    """The room's ruleset is not loaded. An open page keeps trying, and so goes on when it is back."""


def must_have_game(lobby: Lobby) -> None:
    """Raise `GameMissing` unless the room's ruleset is loaded."""
    if not has_game(lobby.game):
        raise GameMissing(problem("game_missing", game=lobby.game))


def pinned_of(match: Match) -> store.Pinned:
    """Return what a match fixes at its deal, for storing."""
    config = match.terms
    rows = [dict(row) for row in config.cards.rows]
    info = match_info_of(config)
    return store.Pinned(config.setup, info, rows, match.display_data, config.ruleset.table_setup)


def _resume(lobby: Lobby, cards: CardSet, stored: store.StoredMatch) -> Match:
    match = Match.resume(MatchConfig(find_game(lobby.game), cards, stored.pinned.setup), stored.steps)
    if match.steps:
        answer_automatically(match, lobby)
    match.display_data  # noqa: B018 (it is cached, and too slow for the event loop if the set is large)
    return match


async def resume_match(database: Database, lobby: Lobby) -> tuple[Match, set[str]]:
    """Return the match, and the requests that it has already carried out."""
    must_have_game(lobby)
    stored = await database.read(lambda session: store.load_match(session, lobby.code))
    try:
        cards = await parsed(lobby.game, stored.pinned.contents)
        match = await asyncio.to_thread(_resume, lobby, cards, stored)
    except (Refusal, RuleError) as error:
        raise Unavailable(problem("cannot_resume", cause=str(error))) from error
    # Newer rules may say things that the stored words lack, and the record must be able to show both.
    words = stored.pinned.display_data.words | match.display_data.words
    display_data = msgspec.structs.replace(match.display_data, words=words)
    steps, match.steps = match.steps, []

    def catch_up(session: Session) -> None:
        store.pin(session, lobby.code, msgspec.structs.replace(stored.pinned, display_data=display_data))
        if steps:
            store.add_steps(session, lobby.code, steps)

    if lobby.status == "playing" and (steps or display_data != stored.pinned.display_data):
        await database.write(catch_up)
    return match, stored.requests
