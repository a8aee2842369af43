"""Makes a match's configuration from a lobby's picked decks, typed lists, swaps and loans."""

import asyncio
from collections.abc import Callable
from typing import NamedTuple

from msgspec.structs import replace

from app.store.seating import Lobby, LobbySeat
from app.words import problem
from app.workshop.playable_sets import PlayableSet
from app.workshop.readers.decks import Listed, read_deck_list
from rules.kernel.cards.decks import Deck
from rules.kernel.errors import Problem, Refusal
from rules.kernel.match.config import MatchConfig, deck_problems
from rules.kernel.table.config import Player, Setup


class Verdict(NamedTuple):
    """What is wrong with a lobby's decks.

    `unread` always stops the deal. `broken` does unless the room allows illegal decks.
    """

    unread: list[Problem]
    broken: list[Problem]

    def in_the_way(self, lobby: Lobby) -> list[Problem]:
        """Return the problems that stop this lobby's deal."""
        return self.unread + ([] if lobby.any_deck else self.broken)


def typed_list(playable_set: PlayableSet, lobby_seat: LobbySeat) -> Listed | None:
    """How a seat's own list was read, if it plays one."""
    return (
        None
        if lobby_seat.deck
        else read_deck_list(playable_set.ruleset, playable_set.cards, lobby_seat.deck_list)
    )


async def read_typed_lists(playable_set: PlayableSet, lobby: Lobby) -> None:
    """Read the seats' lists on another thread, so that a long one holds up no other room."""
    for lobby_seat in lobby.seats:
        if not lobby_seat.deck:
            await asyncio.to_thread(typed_list, playable_set, lobby_seat)


def set_is_deleted(playable_set: PlayableSet, lobby: Lobby) -> bool:
    """Whether the lobby's card set has been deleted.

    Such a lobby is drawn with the starter set, and does not start until a set is picked.
    """
    return playable_set.id != lobby.card_set


def _listed(playable_set: PlayableSet, lobby_seat: LobbySeat) -> tuple[Deck, Verdict]:
    """As much of a seat's deck as can be had, before swaps and loans."""
    if listed := typed_list(playable_set, lobby_seat):
        return listed.deck, Verdict(listed.errors, [])
    try:
        offer = playable_set.offer(lobby_seat.deck)
    except Refusal as refusal:
        return Deck(playable_set.ruleset.words["own_deck"], ()), Verdict(list(refusal.problems), [])
    return offer.deck, Verdict([], offer.problems())


def listed_deck(playable_set: PlayableSet, lobby_seat: LobbySeat) -> Deck:
    """Return a seat's deck as it was picked or typed, before swaps and loans."""
    return _listed(playable_set, lobby_seat)[0]


def brought_deck(playable_set: PlayableSet, lobby: Lobby, seat: int) -> Deck:
    """The deck with this room's swaps and loans."""
    lobby_seat = lobby.seats[seat]
    deck = listed_deck(playable_set, lobby_seat)
    if lending := playable_set.ruleset.lending_rules:
        borrowed = [key for other in lobby.seats for key, to in other.loans.items() if to == seat]
        deck = lending.arranged(deck, lobby_seat.picks, lobby_seat.loans, borrowed)
    known = (
        each for each in deck.entries if playable_set.takes_any_name or each.key in playable_set.cards.faces
    )
    return replace(deck, entries=tuple(known))


def judge_decks(playable_set: PlayableSet, lobby: Lobby) -> Verdict:
    """Check every seat's deck, and return all the problems at once."""
    if set_is_deleted(playable_set, lobby):
        return Verdict([problem("set_deleted")], [])
    verdict = Verdict([], [])
    for seat, lobby_seat in enumerate(lobby.seats if playable_set.ruleset.has_own_decks else lobby.seats[:1]):
        for all_seats, own in zip(verdict, _listed(playable_set, lobby_seat)[1], strict=True):
            all_seats += [replace(each, seat=seat) for each in own]
    decks = [brought_deck(playable_set, lobby, seat) for seat in range(len(lobby.seats))]
    verdict.broken.extend(deck_problems(playable_set.ruleset, playable_set.cards, decks, lobby.options))
    return verdict


def match_config_of(playable_set: PlayableSet, lobby: Lobby, may_read: Callable[[int], bool]) -> MatchConfig:
    """Make the configuration of the match that a lobby would deal.

    Raises `Refusal` while the room is not ready, with the faults of the decks that one `may_read`.
    """

    def as_told(found: Problem) -> Problem:
        if found.seat is None or not playable_set.ruleset.has_own_decks:
            return found
        name = lobby.seats[found.seat].name
        if not may_read(found.seat):
            return problem("deck_not_legal", name=name)
        return replace(problem("of_seat", name=name, message=found.located()), rule=found.rule)

    if not all(lobby_seat.taken for lobby_seat in lobby.seats):
        raise Refusal(problem("seats_free"))
    if problems := judge_decks(playable_set, lobby).in_the_way(lobby):
        raise Refusal(*map(as_told, problems))
    players = tuple(
        Player(lobby_seat.name, brought_deck(playable_set, lobby, seat))
        for seat, lobby_seat in enumerate(lobby.seats)
    )
    setup = Setup(players, lobby.options, tuple(lobby.rules.splitlines()), lobby.notes)
    return MatchConfig(playable_set.ruleset, playable_set.cards, setup)
