"""What a card is, by its printed type and traits."""

from functools import lru_cache

from rules.kernel import Face

FACTIONS = ("corporate", "street", "government")
ROLES = (
    "cop",
    "corp",
    "fixer",
    "media",
    "rocker",
    "netrunner",
    "medtech",
    "techie",
    "solo",
    "nomad",
    "martial_artist",
)

GEAR = ("cyber", "equipment")
DECKS = {"runs": ("location", "operation", "runner"), "gear": (*GEAR, "event")}
ZONE_OF = {"sponsor": "sponsor", "location": "locations", "operation": "operations", "runner": "runners"}

WEAPONS = frozenset(("weapon", "melee", "heavy_weapon"))
WHEELED = frozenset(("car", "bike"))
ARMORED = frozenset(("truck", "land_vehicle"))
AIRBORNE = frozenset(("hover", "helicopter", "air_vehicle"))
VEHICLES = WHEELED | ARMORED | AIRBORNE | {"vehicle"}

VICTORY = "victory"
"""The column that holds a sponsor's way to win."""

WHOLE_TEAM = 999
"""The `carry` that a sheet writes as "team"."""


def section_of(face: Face) -> str:
    """C1: return the part of a deck list in which a card belongs."""
    return "sponsor" if face.type == "sponsor" else "runs" if face.type in DECKS["runs"] else "gear"


def faction_of(face: Face) -> str:
    """Return a card's faction, or "" if it has none."""
    faction = face.word("faction")
    return "" if faction == "none" else faction


def has_any(face: Face, traits: frozenset[str]) -> bool:
    """Return whether a card is equipment with one of these traits."""
    return face.type == "equipment" and not traits.isdisjoint(face.words.get("traits", ()))


@lru_cache(maxsize=4096)
def is_weapon(face: Face) -> bool:
    """Return whether a card is a weapon of any kind."""
    return has_any(face, WEAPONS)


@lru_cache(maxsize=4096)
def is_chassis(face: Face) -> bool:
    """Return whether a card is the chassis of a Punknaught."""
    return face.type == "equipment" and "chassis" in face.words.get("traits", ())
