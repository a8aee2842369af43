"""Runs a game's declared checks, each only when what it watches may have changed."""

from collections.abc import Sequence
from typing import Any

from rules.effects.runtime.index import AbilityIndex
from rules.kernel.flow.checks import Check


class Checker:
    """Keeps track of which of a game's checks are due."""

    def __init__(self, game: Any, index: AbilityIndex, checks: Sequence[Check[Any]]) -> None:
        self._game, self._index = game, index
        self._checks = [
            (check, frozenset(check.watches), frozenset(f"setting:{name}" for name in check.watches))
            for check in checks
        ]
        self._due = set(checks)
        self._watched = frozenset().union(*(watched for _, watched, _ in self._checks))

    def run(self) -> None:
        """Apply each check that is due."""
        index, due = self._index, self._due
        zones, has_settings = index.changed_zones, "rule:SettingRule" in index.active
        if (
            not (due or has_settings)
            and self._watched.isdisjoint(zones)
            and self._watched.isdisjoint(index.altered)
        ):
            return
        due.update([check for check, watched, _ in self._checks if not watched.isdisjoint(zones)])
        zones.clear()
        for check, watched, settings in self._checks:
            # An effect's number can change with no card moving, and once more as the effect ends.
            stays_due = not (watched and watched.isdisjoint(index.altered))
            stays_due = stays_due or (has_settings and not index.active.keys().isdisjoint(settings))
            if stays_due or check in due:
                (due.add if stays_due else due.discard)(check)
                check.apply(self._game)
