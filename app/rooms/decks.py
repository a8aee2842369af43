"""From what a lobby holds to the terms of a match: typed lists, swaps and loans."""

from collections import Counter
from collections.abc import Callable

import msgspec

from app.store.seating import Chair, Lobby
from app.words import problem
from rules.catalog import find_game
from rules.kernel.decks import Deck, Entry
from rules.kernel.errors import Problem, Refusal
from rules.kernel.ruleset import Ruleset
from rules.kernel.terms import Player, Setup, Terms, deck_problems


def listed_deck(ruleset: Ruleset, chair: Chair) -> Deck:
    """The deck as its list has it. Raises `Refusal` if a typed list cannot be read."""
    return ruleset.deck(chair.deck) if chair.deck else ruleset.read_deck(chair.deck_list, ruleset.starter_set)


def keys_in(deck: Deck, *sections: str) -> list[str]:
    return [entry.key for entry in deck.entries if entry.section in sections for _ in range(entry.count)]


def in_use(deck: Deck) -> list[str]:
    """In a game with lending, the cards that a character plays, in order."""
    return keys_in(deck, "deck") or keys_in(deck, "starting")


def brought_deck(lobby: Lobby, seat: int) -> Deck:
    """The deck with this room's swaps and loans."""
    chair = lobby.chairs[seat]
    deck = listed_deck(find_game(lobby.game), chair)
    entries = [entry for entry in deck.entries if not (chair.picks and entry.section == "deck")]
    entries += [Entry(key, count, "deck") for key, count in Counter(chair.picks).items()]
    entries += [Entry(key, 1, "lent") for key in chair.loans]
    borrowed = Counter(key for other in lobby.chairs for key, to in other.loans.items() if to == seat)
    entries += [Entry(key, count, "borrowed") for key, count in borrowed.items()]
    return msgspec.structs.replace(deck, entries=tuple(entries))


def problems_with_decks(lobby: Lobby) -> list[Problem]:
    """Every reason at once: lines that cannot be read, and the rules that the other decks break."""
    ruleset = find_game(lobby.game)
    decks, unread = [], []
    for seat in range(len(lobby.chairs)):
        try:
            decks.append(brought_deck(lobby, seat))
        except Refusal as refusal:
            decks.append(ruleset.deck(ruleset.deck_ids[0]))
            unread += [msgspec.structs.replace(each, seat=seat) for each in refusal.problems]
    unknown = {None, *(each.seat for each in unread)} if unread else set()
    broken = deck_problems(ruleset, ruleset.starter_set, decks, lobby.options)
    return unread + [each for each in broken if each.seat not in unknown]


def terms_of(lobby: Lobby, may_read: Callable[[int], bool]) -> Terms:
    """Raises `Refusal` while the room is not ready, with the faults of the decks that one `may_read`."""
    ruleset = find_game(lobby.game)
    if not all(chair.taken for chair in lobby.chairs):
        raise Refusal(problem("seats_free"))
    if problems := problems_with_decks(lobby):
        raise Refusal(
            *(
                each
                if each.seat is None or may_read(each.seat)
                else problem("deck_not_legal", name=lobby.chairs[each.seat].name)
                for each in problems
            )
        )
    players = tuple(Player(chair.name, brought_deck(lobby, seat)) for seat, chair in enumerate(lobby.chairs))
    setup = Setup(players, lobby.options, tuple(lobby.rules.splitlines()), lobby.notes)
    return Terms(ruleset, ruleset.starter_set, setup)
