"""Attributes, and what matching them allows: leading, helping, tags and costs."""

from collections.abc import Sequence
from functools import lru_cache
from operator import attrgetter

from rules.kernel import Card, Face

NEUTRAL = "neutral"
ATTRIBUTES = ("magic", "martial", "art", "knowledge", "social", "comedy", NEUTRAL)

Shares = tuple[tuple[str, ...], ...]  # the attributes of each of some staff

_FACE = attrgetter("face")


def attributes_of(card: Card) -> tuple[str, ...]:
    return _printed(card.face)


@lru_cache(maxsize=4096)
def _printed(face: Face) -> tuple[str, ...]:
    return face.words.get("attribute", ()) + face.words.get("attribute2", ())


def matches(one: str, other: str) -> bool:
    """N2: neutral matches every attribute, both ways."""
    return one == other or NEUTRAL in (one, other)


def has_attribute(card: Card, wanted: str) -> bool:
    own = _printed(card.face)
    return wanted in own or NEUTRAL in own or (wanted == NEUTRAL and bool(own))


@lru_cache(maxsize=16_384)
def go_together(one: Face, other: Face) -> bool:
    """N18: whether they share an attribute, or have affinity."""
    shared = any(matches(mine, theirs) for mine in _printed(one) for theirs in _printed(other))
    return shared or _name_each_other(one, other)


def have_affinity(one: Card, other: Card) -> bool:
    """N18: each names the other."""
    return _name_each_other(one.face, other.face)


@lru_cache(maxsize=4096)
def _name_each_other(one: Face, other: Face) -> bool:
    first, second = one.word("affinity"), other.word("affinity")
    return bool(first and second) and other.is_named(first) and one.is_named(second)


def covered(cost: tuple[str, ...], payers: Sequence[Card], one_pays_two: bool) -> int:
    """N16: the most requirements of a cost that these staff can cover between them."""
    return _covered(cost, shares_of(payers), one_pays_two)


def shares_of(payers: Sequence[Card]) -> Shares:
    return tuple(map(_printed, map(_FACE, payers)))


@lru_cache(maxsize=16_384)
def can_pay(command: Face, shares: Shares, one_pays_two: bool) -> bool:
    cost = command.words["cost"]
    return _covered(cost, shares, one_pays_two) == len(cost)


@lru_cache(maxsize=4096)
def _covered(cost: tuple[str, ...], shares: Shares, one_pays_two: bool) -> int:
    if one_pays_two:
        shares = tuple((attribute,) for share in shares for attribute in share)
    covers: dict[int, str] = {}

    def place(wanted: str, tried: set[int]) -> bool:
        for at, share in enumerate(shares):
            if at not in tried and any(matches(wanted, attribute) for attribute in share):
                tried.add(at)
                if at not in covers or place(covers[at], tried):
                    covers[at] = wanted
                    return True
        return False

    return sum(place(wanted, set()) for wanted in cost)
