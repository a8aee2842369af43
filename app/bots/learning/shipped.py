"""The policies that come with Tefuda, one for each template. `python -m bench.learning --ship` makes them.

A template as it comes always plays with its file, even if it has been changed since the file was learnt.
So nobody waits for a file that is a little out of date, and every machine has the same bot.
"""

from functools import cache, lru_cache
from pathlib import Path

from app.bots.learning.coach import unpack
from app.bots.learning.subjects import Origin, subject_of
from rules.catalog import TEMPLATES, find_template
from rules.kernel.match.config import MatchConfig
from rules.kernel.table.config import Player, Setup

FOLDER = Path(__file__).parent / "files"
SUFFIX = ".policy"

_LEAST_LIKENESS = 0.6


@cache
def shipped(template: str | None) -> bytes:
    """Return a template's policy, or b"" if there is none."""
    path = FOLDER / f"{template}{SUFFIX}"
    return path.read_bytes() if path.exists() else b""


@lru_cache(maxsize=32)
def nearest_template(names: tuple[str, ...]) -> str | None:
    """Return the template that has most of these moves, zones and counters, if any is much alike."""
    best, found = _LEAST_LIKENESS, None
    for template in TEMPLATES:
        known = set(unpack(shipped(template)).origin.names)
        if (likeness := len(known.intersection(names)) / len(known.union(names))) > best:
            best, found = likeness, template
    return found


@cache
def origin_of(template: str) -> Origin:
    """Return the digests of a template as it is now."""
    ruleset = find_template(template)
    options = {each.id: each.default for each in ruleset.house_rules}
    players = (Player("Bot", ruleset.deck(ruleset.deck_ids[0])),) * len(ruleset.teams(options))
    return subject_of([MatchConfig(ruleset, ruleset.starter_set, Setup(players, options))]).origin
