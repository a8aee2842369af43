"""From what a lobby holds to the terms of a match: picked decks, typed lists, swaps and loans."""

import asyncio
from collections.abc import Callable
from typing import NamedTuple

from msgspec.structs import replace

from app.store.seating import Chair, Lobby
from app.words import problem
from app.workshop.readers.decks import Listed, read_deck_list
from app.workshop.stock import Stock
from rules.kernel.cards.decks import Deck
from rules.kernel.errors import Problem, Refusal
from rules.kernel.match.config import MatchConfig, deck_problems
from rules.kernel.table.config import Player, Setup


class Verdict(NamedTuple):
    """`unread` always stops the deal. `broken` does unless the room allows illegal decks."""

    unread: list[Problem]
    broken: list[Problem]

    def in_the_way(self, lobby: Lobby) -> list[Problem]:
        return self.unread + ([] if lobby.any_deck else self.broken)


def typed_list(stock: Stock, chair: Chair) -> Listed | None:
    """How a seat's own list was read, if it plays one."""
    return None if chair.deck else read_deck_list(stock.ruleset, stock.cards, chair.deck_list)


async def read_typed_lists(stock: Stock, lobby: Lobby) -> None:
    """Read the seats' lists on another thread, so that a long one holds up no other room."""
    for chair in lobby.chairs:
        if not chair.deck:
            await asyncio.to_thread(typed_list, stock, chair)


def set_is_deleted(stock: Stock, lobby: Lobby) -> bool:
    """Such a lobby is drawn with the starter set, and does not start until a set is picked."""
    return stock.id != lobby.card_set


def _listed(stock: Stock, chair: Chair) -> tuple[Deck, Verdict]:
    """As much of a seat's deck as can be had, before swaps and loans."""
    if listed := typed_list(stock, chair):
        return listed.deck, Verdict(listed.errors, [])
    try:
        offer = stock.offer(chair.deck)
    except Refusal as refusal:
        return Deck(stock.ruleset.words["own_deck"], ()), Verdict(list(refusal.problems), [])
    return offer.deck, Verdict([], offer.problems())


def listed_deck(stock: Stock, chair: Chair) -> Deck:
    return _listed(stock, chair)[0]


def brought_deck(stock: Stock, lobby: Lobby, seat: int) -> Deck:
    """The deck with this room's swaps and loans."""
    chair = lobby.chairs[seat]
    deck = listed_deck(stock, chair)
    if lending := stock.ruleset.lending_rules:
        borrowed = [key for other in lobby.chairs for key, to in other.loans.items() if to == seat]
        deck = lending.arranged(deck, chair.picks, chair.loans, borrowed)
    known = (each for each in deck.entries if stock.takes_any_name or each.key in stock.cards.faces)
    return replace(deck, entries=tuple(known))


def judge_decks(stock: Stock, lobby: Lobby) -> Verdict:
    """Every reason at once."""
    if set_is_deleted(stock, lobby):
        return Verdict([problem("set_deleted")], [])
    verdict = Verdict([], [])
    for seat, chair in enumerate(lobby.chairs if stock.ruleset.has_own_decks else lobby.chairs[:1]):
        for all_seats, own in zip(verdict, _listed(stock, chair)[1], strict=True):
            all_seats += [replace(each, seat=seat) for each in own]
    decks = [brought_deck(stock, lobby, seat) for seat in range(len(lobby.chairs))]
    verdict.broken.extend(deck_problems(stock.ruleset, stock.cards, decks, lobby.options))
    return verdict


def terms_of(stock: Stock, lobby: Lobby, may_read: Callable[[int], bool]) -> MatchConfig:
    """Raises `Refusal` while the room is not ready, with the faults of the decks that one `may_read`."""

    def as_told(found: Problem) -> Problem:
        if found.seat is None or not stock.ruleset.has_own_decks:
            return found
        name = lobby.chairs[found.seat].name
        if not may_read(found.seat):
            return problem("deck_not_legal", name=name)
        return replace(problem("of_seat", name=name, message=found.located()), rule=found.rule)

    if not all(chair.taken for chair in lobby.chairs):
        raise Refusal(problem("seats_free"))
    if problems := judge_decks(stock, lobby).in_the_way(lobby):
        raise Refusal(*map(as_told, problems))
    players = tuple(
        Player(chair.name, brought_deck(stock, lobby, seat)) for seat, chair in enumerate(lobby.chairs)
    )
    setup = Setup(players, lobby.options, tuple(lobby.rules.splitlines()), lobby.notes)
    return MatchConfig(stock.ruleset, stock.cards, setup)
