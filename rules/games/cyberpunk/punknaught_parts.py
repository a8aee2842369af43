"""C44: the parts that make a Punknaught."""

from collections.abc import Iterable, Iterator
from functools import lru_cache
from typing import NamedTuple

from rules.games.cyberpunk.card_types import AIRBORNE, ARMORED, WHEELED, has_any, is_chassis
from rules.kernel import Face

CONSTRUCTION = 3


class Needs(NamedTuple):
    """What a Punknaught lacks. The defaults are all that it takes."""

    wheels: int = 8
    armor: int = 2
    lift: int = 2
    gun: int = 1


def _uses(face: Face) -> Iterator[tuple[str, int]]:
    """Each need that a card could fill, and by how much."""
    if has_any(face, WHEELED):
        yield "wheels", face.numbers["wheels"] or (4 if face.has("traits", "car") else 2)
    if has_any(face, ARMORED):
        yield "armor", 1
    if has_any(face, AIRBORNE):
        yield "lift", 1
    if face.type == "equipment" and face.has("traits", "heavy_weapon"):
        yield "gun", 1


def is_material(face: Face) -> bool:
    """Return whether a card could be a part."""
    return not is_chassis(face) and any(_uses(face))


def still_needed(parts: Iterable[Face]) -> Needs:
    """Return what these parts leave lacking.

    A card fills one need, so those that could fill several are shared out in the best way.
    """
    return _least(tuple(uses for face in parts if (uses := tuple(_uses(face)))))


@lru_cache(maxsize=256)
def _least(parts: tuple[tuple[tuple[str, int], ...], ...]) -> Needs:
    ways = {Needs()}
    for uses in parts:
        ways = {
            left._replace(**{need: max(0, getattr(left, need) - amount)})
            for left in ways
            for need, amount in uses
        }
    return min(ways, key=lambda left: (left.wheels / 4 + left.armor + left.lift + left.gun, left))
