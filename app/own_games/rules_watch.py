"""Making a new version of a game at each good save of the text file that holds its rules."""

import asyncio
import logging
import os
from pathlib import Path

from msgspec.structs import replace

from app.store.card_sets import CardSetRow
from app.store.rooms import digest_of
from app.words import problem
from app.workshop.readers.files import decode, read_file
from app.workshop.sets import Sets
from app.workshop.watching import EVERY_SECONDS, stamp_of
from rules.kernel.errors import Refusal

_log = logging.getLogger(__name__)


async def _take(sets: Sets, target: CardSetRow) -> None:
    """Save the file's text unless it is as last taken in, so that a restart undoes no edit in the browser."""
    path = Path(target.watched_rules or "")
    text = await asyncio.to_thread(lambda: decode(read_file(path)).strip("\n"))
    if not text.strip():  # an editor may empty the file before it writes
        raise Refusal(problem("empty_rules_file", path=str(path)))
    if target.watched_rules_digest != digest_of(text):
        rows, table_setup = await sets.contents(target.game, target.id or 0, target.newest)
        assert table_setup is not None
        target.watched_rules_digest = digest_of(text)
        if text == table_setup.rules_text.strip("\n"):
            await sets.update(target)
        else:
            await sets.save(
                target, rows, "rules", "", table_setup=replace(table_setup, rules_text=text).check()
            )


class RulesWatch:
    """Polls each game's watched rules file. `refusals` has, by set, why its last save was not taken in."""

    def __init__(self, sets: Sets) -> None:
        self._sets = sets
        self.refusals: dict[int, Refusal] = {}
        self._seen: dict[int, object] = {}
        self._handled: dict[int, object] = {}

    async def watch(self, game: str, id: int, path: str) -> None:
        """Take in a file and watch it, or with no path stop. Raises `Refusal` if its rules are unfit."""
        async with self._sets.lock:
            target = self._sets.find(game, id)
            file = Path(os.path.expanduser(path)).resolve()  # noqa: PTH111 (Path raises for an unknown user)
            target.watched_rules, target.watched_rules_digest = str(file) if path else None, None
            await (_take(self._sets, target) if path else self._sets.update(target))
            self.refusals.pop(id, None)

    async def keep_watching(self) -> None:
        """Poll the watched files until cancelled."""
        while True:
            await asyncio.sleep(EVERY_SECONDS)
            await self.look()

    async def look(self) -> None:
        """Check each watched file once, and take in any save that has finished."""
        for id, row in self._sets.all().items():
            if row.watched_rules is None:
                continue
            # Rules that were refused may fit a later version of the cards.
            stamp = row.watched_rules, row.newest, await asyncio.to_thread(stamp_of, Path(row.watched_rules))
            settled, self._seen[id] = self._seen.get(id) == stamp, stamp
            if settled and self._handled.get(id) != stamp:
                self._handled[id] = stamp
                await self._look_at(row)

    async def _look_at(self, row: CardSetRow) -> None:
        try:
            async with self._sets.lock:
                if (target := self._sets.find(row.game, row.id or 0)).watched_rules:
                    await _take(self._sets, target)
            self.refusals.pop(row.id or 0, None)
        except Refusal as refusal:
            self.refusals[row.id or 0] = refusal
            _log.warning("%s was not taken in:\n%s", row.watched_rules, refusal)
        except Exception:
            _log.exception("%s could not be taken in.", row.watched_rules)
