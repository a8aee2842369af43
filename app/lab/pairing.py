"""Keeps two arms' deals alike. A shuffle goes by place in the list, so what is shared must keep its place."""

from collections import Counter
from collections.abc import Sequence
from itertools import groupby

from msgspec.structs import replace

from rules.kernel.cards.decks import Deck, Entry
from rules.kernel.cards.faces import CardSet

_Copy = tuple[str, str]  # a key and a section


def _copies(deck: Deck) -> list[_Copy]:
    return [(entry.key, entry.section) for entry in deck.entries for _ in range(entry.count)]


def lined_up(deck: Deck, cards: CardSet, model: Deck, models_cards: CardSet) -> Deck:
    """The same cards, in the places that they have in `model`.

    A new card takes the place of one that has gone, of its own type if it can. A place that stays
    empty goes to the last card of its section, so that one card moves and not all that follow.
    """
    wanted, spare = _copies(model), Counter(_copies(deck))
    places: list[_Copy | None] = []
    for copy in wanted:
        places.append(copy if spare[copy] > 0 else None)
        spare[copy] -= 1
    new = list(spare.elements())
    for by_type in (True, False):
        for at, (key, section) in enumerate(wanted):
            if places[at] is None:
                kind = models_cards[key].type
                fitting = (c for c in new if c[1] == section and (not by_type or cards[c[0]].type == kind))
                if found := next(fitting, None):
                    places[at] = found
                    new.remove(found)
    _close_gaps(places, wanted)
    entries = groupby([*filter(None, places), *new])
    return replace(
        deck, entries=tuple(Entry(key, len(list(run)), section) for (key, section), run in entries)
    )


def _close_gaps(places: list[_Copy | None], wanted: Sequence[_Copy]) -> None:
    for at, (_, section) in enumerate(wanted):
        if places[at] is None:
            later = (to for to in range(len(places) - 1, at, -1) if places[to] and wanted[to][1] == section)
            if last := next(later, None):
                places[at], places[last] = places[last], None
