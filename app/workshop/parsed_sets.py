"""Reading a set's rows off the event loop, once for all the rooms and pages that use the same rows."""

import asyncio
from weakref import WeakKeyDictionary, WeakValueDictionary

from app.store.card_sets import Rows
from app.store.rooms import digest_of
from rules.catalog import find_game
from rules.kernel.cards.faces import CardSet
from rules.kernel.errors import Problem, Refusal
from rules.kernel.match.card_names import name_problems, unknown_names

_NAMES_TOLD = 10

_Key = tuple[str, str]  # a game, and the digest of the rows

_in_use: WeakValueDictionary[_Key, CardSet] = WeakValueDictionary()
_digests: WeakKeyDictionary[CardSet, str] = WeakKeyDictionary()
_being_read: dict[_Key, asyncio.Task[CardSet]] = {}


async def parsed(game: str, rows: Rows, earlier: CardSet | None = None) -> CardSet:
    """Return the set that these rows make. Raises `Refusal` if a card is unfit.

    Only cards that differ from `earlier`, or else from the game's set that is nearest in size, are read.
    Callers that want the same rows wait for one reading, and hold no thread meanwhile.
    """
    ruleset = find_game(game)
    key = game, digest_of(rows)
    if (cards := _in_use.get(key)) is not None:
        return cards
    if key not in _being_read:
        others = [cards for (id, _), cards in _in_use.items() if id == game]
        earlier = earlier or max(
            reversed(others), key=lambda each: -abs(len(each.rows) - len(rows)), default=None
        )
        _being_read[key] = asyncio.create_task(asyncio.to_thread(ruleset.read_cards, rows, earlier))
        _being_read[key].add_done_callback(lambda _: _being_read.pop(key))
    cards = _in_use.setdefault(key, await asyncio.shield(_being_read[key]))
    _digests[cards] = key[1]
    return cards


def digest_of_set(cards: CardSet) -> str:
    """Return the digest of a set's rows, which is worked out once."""
    if cards not in _digests:
        _digests[cards] = digest_of(cards.rows)
    return _digests[cards]


async def name_warnings(game: str, rows: Rows) -> list[Problem]:
    """Return the first names in a recorded match's cards that fit no card, if its game can read them."""
    try:
        ruleset = find_game(game)
        if not ruleset.enforced or rows == ruleset.starter_set.rows:
            return []
        cards = await parsed(game, rows)
    except Refusal:
        return []
    return await asyncio.to_thread(name_problems, ruleset, cards, unknown_names(ruleset, cards)[:_NAMES_TOLD])
