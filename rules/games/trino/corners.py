"""The four corners of a card: its attribute, and its three numbers."""

from rules.kernel import Card

CORNERS = ("top_right", "bottom_right", "bottom_left")

# T22: the attributes that each one beats.
_BEATS = {
    "red": ("blue", "black"),
    "blue": ("green", "black"),
    "green": ("red", "black"),
    "white": ("red", "blue", "green"),
    "black": ("white",),
}
ATTRIBUTES = tuple(_BEATS)


def attribute_of(card: Card) -> str:
    """Return a card's attribute."""
    return card.face.words["attribute"][0]


def beats(card: Card, other: Card) -> bool:
    """T22: return whether a card beats another in an attribute battle."""
    return other.face.words["attribute"][0] in _BEATS[card.face.words["attribute"][0]]
