"""Dealing again the cards that one seat does not know."""

from collections import defaultdict
from random import Random

from rules.kernel.flow.inputs import Redeal
from rules.kernel.layout import REMOVED
from rules.kernel.table.state import NO_SEAT, Card
from rules.kernel.table.table import Table


def redeal(table: Table, seat: int, rng: Random, held: set[int]) -> Redeal:
    """Permute faces within each deck, keeping each publicly known type and the cards `held`.

    The outcome depends on `rng` and on what the seat knows, and not on where the cards really lie,
    except that a card stays itself, even out of sight, for as long as an effect of it waits.
    """
    held = held | {link.card for link in table.state.chain + table.state.pending}
    groups: dict[tuple[int, str], list[Card]] = defaultdict(list)
    for card in table.cards_in(*table.terms.zones, *{REMOVED} & table.state.zones.keys()):
        if not card.known >> seat & 1 and card.id not in held:
            groups[_deck_of(table, card)].append(card)
    faces: dict[int, str] = {}
    printed = table.terms.cards.faces
    random = rng.random  # the one method that is promised to give the same numbers in every Python
    for cards in groups.values():
        pool = sorted([card.face.key for card in cards])
        pool.sort(key=lambda _: random())
        for card in cards:
            if card.known_type:
                fitting = [at for at, key in enumerate(pool) if printed[key].type == card.known_type]
                faces[card.id] = pool.pop(fitting[int(random() * len(fitting))])
        faces.update(zip([card.id for card in cards if not card.known_type], pool, strict=True))
    return Redeal(faces, b"".join([int(random() * 2**32).to_bytes(4) for _ in range(4)]))


def _deck_of(table: Table, card: Card) -> tuple[int, str]:
    """Return the holder and the zone of the deck among whose cards this one is hidden."""
    owner = card.owner if card.first_owner == NO_SEAT else card.first_owner
    holders = table.terms.zone_holders.get(card.home)
    return owner if holders is None else holders[owner], card.home
