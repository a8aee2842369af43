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

WHOLE_TEAM = 999
"""The `carry` that a sheet writes as "team"."""


def section_of(face: Face) -> str:
    """C1: the part of a list in which a card belongs."""
    return "sponsor" if face.type == "sponsor" else "runs" if face.type in DECKS["runs"] else "gear"


def faction_of(face: Face) -> str:
    faction = face.word("faction")
    return "" if faction == "none" else faction


def has_any(face: Face, traits: frozenset[str]) -> bool:
    return face.type == "equipment" and not traits.isdisjoint(face.words.get("traits", ()))


@lru_cache(maxsize=4096)
def is_weapon(face: Face) -> bool:
    return has_any(face, WEAPONS)


@lru_cache(maxsize=4096)
def is_chassis(face: Face) -> bool:
    return face.type == "equipment" and "chassis" in face.words.get("traits", ())
