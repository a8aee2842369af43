"""Playing on from a step of an ended match, in a new room."""

import copy
import secrets
from collections.abc import Sequence
from datetime import UTC, datetime
from typing import Literal

import msgspec
from msgspec import Struct

from app.bots.players import USUAL_BOT
from app.rooms.lobby import MAX_NAME, must_take_bots, one_line
from app.rooms.visitor import Visitor
from app.store.rooms import StoredMatch
from app.store.seating import Chair, Lobby
from app.words import NotFound, problem
from app.workshop.stock import Stock
from app.workshop.versions import key_of
from rules.kernel.design import design_in, with_design
from rules.kernel.errors import Refusal
from rules.kernel.forking import position_at
from rules.kernel.match import Match
from rules.kernel.terms import Terms

FORKED = "forked"

Sitter = Literal["me", "same", "guest", "bot"]
"""Whoever asks; whoever sat there before, on their own device; somebody who will claim the seat; a bot."""


class ForkOrder(Struct, frozen=True):
    step: int
    sitters: Sequence[Sitter]
    reshuffle: bool = False
    newest: bool = False


def fork_match(newest: Stock, stored: StoredMatch, order: ForkOrder) -> tuple[Match, bool]:
    """Return the new match, and whether it stands at the very step asked for."""
    pinned, last = stored.pinned, len(stored.steps) - 1
    if not 0 <= order.step <= last:
        raise NotFound(problem("no_such_step", step=order.step, last=last))
    if len(order.sitters) != len(pinned.setup.players):
        raise Refusal.because("seat_count", wanted=len(pinned.setup.players), given=len(order.sitters))
    ruleset = newest.ruleset
    rows = pinned.cards
    if "bot" in order.sitters:
        must_take_bots(ruleset)
    if order.newest:  # a card that has left the set since is played as it was
        gone = [
            row
            for row in rows
            if key_of(row) not in newest.cards.faces and not newest.cards.named(row.get("name", ""))
        ]
        design = design_in(rows)
        if design and ruleset.design:  # the cards lie in the zones that they were dealt to
            design = msgspec.structs.replace(design, columns=ruleset.design.columns)
        rows = with_design([*newest.cards.rows, *gone], design)
    cards = newest.cards if rows == newest.cards.rows else ruleset.read_cards(rows)
    decks = [player.deck for player in pinned.setup.players]
    dealt = {entry.key for deck in decks for entry in deck.entries}
    if missing := sorted(dealt - ruleset.cards_for(cards, decks).faces.keys()):
        raise Refusal(problem("cards_gone", names=missing[:10]))
    players = tuple(
        msgspec.structs.replace(player, name=one_line(player.name[:MAX_NAME], MAX_NAME))
        for player in pinned.setup.players
    )
    terms = Terms(ruleset, cards, msgspec.structs.replace(pinned.setup, players=players))
    try:
        # Nothing can be played on from the result itself.
        position = position_at(stored.steps, min(order.step, max(0, last - 1)))
        return Match.branch(terms, position, secrets.SystemRandom() if order.reshuffle else None)
    except Exception as error:  # the checkpoint may be from any version of the rules, or from a file
        raise Refusal(problem("cannot_fork", cause=f"{type(error).__name__}: {error}"[:300])) from error


def lobby_for_fork(old: Lobby, match: Match, order: ForkOrder, visitor: Visitor) -> Lobby:
    setup, decks = match.terms.setup, match.terms.ruleset.deck_ids
    chairs = []
    for before, player, sitter in zip(old.chairs, setup.players, order.sitters, strict=True):
        # The deck is for a rematch. A file says which cards were dealt, but not how they were picked.
        chair = copy.deepcopy(before) if before.deck or before.deck_list else Chair(decks[0])
        chair.name, chair.ask_always = player.name, False
        chair.bot, chair.token = (USUAL_BOT, None) if sitter == "bot" else (None, secrets.token_urlsafe(18))
        chair.devices = {"me": [visitor.device or ""], "same": chair.devices}.get(sitter, [])
        chairs.append(chair)
    rules = "\n".join(setup.rules)
    return Lobby(
        "", old.game, datetime.now(UTC), visitor.device or "", chairs, dict(setup.options),
        rules, setup.notes, [FORKED], tools=old.tools,
    )  # fmt: skip
