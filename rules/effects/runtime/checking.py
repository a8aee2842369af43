"""Runs a game's declared checks, each only when what it watches may have changed."""

from collections.abc import Sequence
from typing import Any

from rules.effects.runtime.index import AbilityIndex
from rules.kernel.flow.checks import Check


class Checker:
    """Runs the checks that are `due`. The index adds one to those when something that it watches changes."""

    def __init__(self, game: Any, index: AbilityIndex, checks: Sequence[Check[Any]]) -> None:
        self._game, self._index = game, index
        self.due = index.due
        self.due.update(checks)
        self.has_last = any(check.last for check in checks)
        self._checks = []
        for check in checks:
            settings = [f"setting:{name}" for name in check.watches]
            self._checks.append((check, frozenset(check.watches), settings))
            for name in (*check.watches, *settings):
                index.watchers.setdefault(name, []).append(check)

    def run(self, last: bool = False) -> None:
        """Apply each check that is due, of those that come `last` or of the others."""
        altered, keys, due = self._index.altered, self._index.active.keys(), self.due
        for check, watched, settings in self._checks:
            if check in due and check.last == last:
                # An effect's number can change with no card moving, and once more as the effect ends.
                if watched and watched.isdisjoint(altered) and keys.isdisjoint(settings):
                    due.remove(check)
                check.apply(self._game)
