"""The policies that come with Tefuda. `python -m bench.learning --ship` learns them again.

Each is found by the digests of its game's text and cards, and by none of any code. So a change to the
engine leaves them in use, and a change to a template makes its policy the start of a short learning.
"""

from functools import cache, lru_cache
from pathlib import Path

from app.bots.learning.coach import Policy, unpack

FOLDER = Path(__file__).parent / "files"
SUFFIX = ".policy"

_LEAST_LIKENESS = 0.6


@cache
def shipped() -> list[tuple[Policy, bytes]]:
    """Return every shipped policy, with its packed form."""
    files = [path.read_bytes() for path in sorted(FOLDER.glob(f"*{SUFFIX}"), key=lambda path: path.name)]
    return [(unpack(packed), packed) for packed in files]


@lru_cache(maxsize=32)
def nearest_shipped(names: tuple[str, ...]) -> bytes:
    """Return the policy of the game that has most of these moves, zones and counters, or else b""."""
    best, found = _LEAST_LIKENESS, b""
    for policy, packed in shipped():
        known = set(policy.origin.names)
        if (likeness := len(known.intersection(names)) / len(known.union(names))) > best:
            best, found = likeness, packed
    return found
