"""Attributes, and what matching them allows: leading, helping, tags and costs."""

from collections.abc import Sequence
from functools import lru_cache

from rules.kernel import Card, Face

NEUTRAL = "neutral"
ATTRIBUTES = ("magic", "martial", "art", "knowledge", "social", "comedy", NEUTRAL)

AttributeLists = tuple[tuple[str, ...], ...]  # the attributes of each of some staff


def attributes_of(card: Card) -> tuple[str, ...]:
    """Return a card's one or two attributes."""
    return _printed(card.face)


@lru_cache(maxsize=4096)
def _printed(face: Face) -> tuple[str, ...]:
    return face.words.get("attribute", ()) + face.words.get("attribute2", ())


def matches(one: str, other: str) -> bool:
    """N2: return whether two attributes match. Neutral matches every attribute, both ways."""
    return one == other or NEUTRAL in (one, other)


def has_attribute(card: Card, wanted: str) -> bool:
    """N2: return whether one of a card's attributes matches the wanted one."""
    own = _printed(card.face)
    return wanted in own or NEUTRAL in own or (wanted == NEUTRAL and bool(own))


@lru_cache(maxsize=16_384)
def go_together(one: Face, other: Face) -> bool:
    """N18: return whether two characters share an attribute, or have affinity."""
    shared = any(matches(mine, theirs) for mine in _printed(one) for theirs in _printed(other))
    return shared or _name_each_other(one, other)


def have_affinity(one: Card, other: Card) -> bool:
    """N18: return whether each of two characters names the other."""
    return _name_each_other(one.face, other.face)


@lru_cache(maxsize=4096)
def _name_each_other(one: Face, other: Face) -> bool:
    first, second = one.word("affinity"), other.word("affinity")
    return bool(first and second) and other.is_named(first) and one.is_named(second)


def covered(cost: tuple[str, ...], payers: Sequence[Card], one_pays_two: bool) -> int:
    """N16: return the most requirements of a cost that these staff can cover between them."""
    return _covered(cost, attributes_of_each(payers), one_pays_two)


def attributes_of_each(payers: Sequence[Card]) -> AttributeLists:
    """Return the attributes of each of some staff, in a form that can be cached."""
    return tuple([_printed(card.face) for card in payers])


@lru_cache(maxsize=16_384)
def can_pay(command: Face, staff: AttributeLists, one_pays_two: bool) -> bool:
    """N16: return whether staff with these attributes cover a command's whole cost."""
    cost = command.words["cost"]
    return _covered(cost, staff, one_pays_two) == len(cost)


@lru_cache(maxsize=4096)
def _covered(cost: tuple[str, ...], staff: AttributeLists, one_pays_two: bool) -> int:
    """Match requirements to staff, moving an earlier match aside where that makes room."""
    if one_pays_two:
        staff = tuple((attribute,) for member in staff for attribute in member)
    covers: dict[int, str] = {}

    def place(wanted: str, tried: set[int]) -> bool:
        for at, member in enumerate(staff):
            if at not in tried and any(matches(wanted, attribute) for attribute in member):
                tried.add(at)
                if at not in covers or place(covers[at], tried):
                    covers[at] = wanted
                    return True
        return False

    return sum(place(wanted, set()) for wanted in cost)
