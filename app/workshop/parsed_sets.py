"""Reading a set's rows off the event loop, once for all the rooms and pages that use the same rows."""

import asyncio
from weakref import WeakKeyDictionary, WeakValueDictionary

from app.store.rooms import digest_of_contents
from rules.catalog import find_game, read_set
from rules.kernel.cards.faces import CardSet
from rules.kernel.cards.table_setup import SetContents
from rules.kernel.errors import Problem, Refusal
from rules.kernel.match.card_names import name_problems, unknown_names
from rules.kernel.match.config import contents_of
from rules.kernel.match.ruleset import Ruleset

_NAMES_TOLD = 10

_Key = tuple[str, str]  # a game, and the digest of the contents

_in_use: WeakValueDictionary[_Key, CardSet] = WeakValueDictionary()
_digests: WeakKeyDictionary[CardSet, str] = WeakKeyDictionary()
_being_read: dict[_Key, asyncio.Task[CardSet]] = {}


async def parsed(game: str, contents: SetContents, earlier: CardSet | None = None) -> CardSet:
    """Return the set that these contents make. Raises `Refusal` if a card is unfit.

    Only cards that differ from `earlier`, or else from the game's set that is nearest in size, are read.
    Callers that want the same rows wait for one reading, and hold no thread meanwhile.
    """
    key = game, digest_of_contents(contents)
    if (cards := _in_use.get(key)) is not None:
        return cards
    if key not in _being_read:
        others = [cards for (id, _), cards in _in_use.items() if id == game]
        earlier = earlier or max(
            reversed(others), key=lambda each: -abs(len(each.rows) - len(contents.rows)), default=None
        )
        _being_read[key] = asyncio.create_task(asyncio.to_thread(read_set, game, contents, earlier))
        _being_read[key].add_done_callback(lambda _: _being_read.pop(key))
    cards = _in_use.setdefault(key, await asyncio.shield(_being_read[key]))
    if contents_of(find_game(game), cards) == contents:  # reading may have placed more columns
        _digests[cards] = key[1]
    return cards


def digest_of_set(ruleset: Ruleset, cards: CardSet) -> str:
    """Return the digest of a set's contents, which is worked out once."""
    if cards not in _digests:
        _digests[cards] = digest_of_contents(contents_of(ruleset, cards))
    return _digests[cards]


async def name_warnings(game: str, contents: SetContents) -> list[Problem]:
    """Return the first names in a recorded match's cards that fit no card, if its game can read them."""
    try:
        cards = await parsed(game, contents)
    except Refusal:
        return []
    ruleset = find_game(game).for_cards(cards)
    if not ruleset.enforced or cards is find_game(game).starter_set:
        return []
    return await asyncio.to_thread(name_problems, ruleset, cards, unknown_names(ruleset, cards)[:_NAMES_TOLD])
