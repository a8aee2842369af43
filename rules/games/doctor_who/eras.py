"""The three eras, which are also the ids of the three zones in play."""

from rules.kernel import Face

ERAS = ("past", "present", "future")
WHITE = "any"


def is_watcher_of(face: Face, era: str) -> bool:
    """Return whether a card is that era's Watcher."""
    return face.type == "creature" and face.has("traits", "watcher") and face.word("era") == era


def is_time_of(face: Face, era: str) -> bool:
    """Return whether a card is a time card of that era."""
    return face.type == "time" and face.word("era") == era
