"""The four corners of a card: its attribute, and its three numbers."""

from rules.kernel import Card, Game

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
CHANGED = "attribute/"  # a mark that holds an attribute's place, and the start of its modifier's key


def attribute_of(card: Card) -> str:
    """Return a card's attribute, as effects have changed it."""
    if card.marks and CHANGED in card.marks:
        return ATTRIBUTES[card.marks[CHANGED]]
    return card.face.words["attribute"][0]


def mark_attributes(game: Game) -> None:
    """Mark each card on the field with the last change to its attribute that still lasts."""
    changes = {each.card: each.key for each in game.state.modifiers if each.key.startswith(CHANGED)}
    for card in game.cards_in("field"):
        if card.id in changes:
            card.marks[CHANGED] = ATTRIBUTES.index(changes[card.id].removeprefix(CHANGED))
        elif card.marks:
            card.marks.pop(CHANGED, None)


def beats(card: Card, other: Card) -> bool:
    """T22: return whether a card beats another in an attribute battle."""
    return attribute_of(other) in _BEATS[attribute_of(card)]
