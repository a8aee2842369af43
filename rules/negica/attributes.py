"""Attributes, and what matching them allows: leading, helping, tags and costs."""

from collections.abc import Sequence

from rules.kernel import Card

NEUTRAL = "neutral"
ATTRIBUTES = ("magic", "martial", "art", "knowledge", "social", "comedy", NEUTRAL)


def attributes_of(card: Card) -> tuple[str, ...]:
    words = card.face.words
    return words.get("attribute", ()) + words.get("attribute2", ())


def matches(one: str, other: str) -> bool:
    """N2: neutral matches every attribute, both ways."""
    return one == other or NEUTRAL in (one, other)


def has_attribute(card: Card, wanted: str) -> bool:
    own = attributes_of(card)
    return wanted in own or NEUTRAL in own or (wanted == NEUTRAL and bool(own))


def share_attribute(one: Card, other: Card) -> bool:
    return any(has_attribute(other, attribute) for attribute in attributes_of(one))


def have_affinity(one: Card, other: Card) -> bool:
    """N18: each names the other."""
    first, second = one.face.word("affinity"), other.face.word("affinity")
    return bool(first and second) and other.face.is_named(first) and one.face.is_named(second)


def covered(cost: Sequence[str], payers: Sequence[Card], one_pays_two: bool) -> int:
    """N16: the most requirements of a cost that these staff can cover between them."""
    shares = [attributes_of(card) for card in payers]
    if one_pays_two:
        shares = [(attribute,) for share in shares for attribute in share]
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
