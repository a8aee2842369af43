"""Running the bots' checks of designers' games in another process, and keeping their reports."""

import asyncio
import logging
from collections.abc import Callable
from concurrent.futures import BrokenExecutor
from typing import TypeVar

from app.bots.processes import Processes
from app.own_games.checks import Finding, Report, check_rules, replay_of_check
from app.replays.files import ReplayFile, read_file
from app.store.rooms import digest_of
from app.words import Unavailable, problem
from app.workshop.parsed_sets import digest_of_set
from app.workshop.playable_sets import PlayableSet
from rules.kernel.cards.decks import Deck

T = TypeVar("T")

_TIMEOUT = 120  # seconds, after which the process is ended
_IDLE = 120  # seconds without work, after which its memory is given back
_MAX_DECKS = 8

_log = logging.getLogger(__name__)


def decks_to_check(playable_set: PlayableSet) -> list[Deck]:
    """Return the decks that seats get unless they pick."""
    ids = dict.fromkeys(map(playable_set.usual_deck, range(_MAX_DECKS)))
    return [playable_set.decks[id].deck for id in ids]


class RuleChecks:
    """The report on the newest version of each game. They are only in memory, since each takes seconds."""

    def __init__(self) -> None:
        self._tasks: dict[tuple[str, int], tuple[str, asyncio.Task[Report]]] = {}
        self._processes: Processes | None = None
        self._lock = asyncio.Lock()
        self._closing: asyncio.Task[None] | None = None

    def start(self, playable_set: PlayableSet) -> None:
        """Have bots check a game whose rules are enforced, unless they have. Any older check is dropped."""
        if playable_set.ruleset.enforced and playable_set.ruleset.table_setup:
            self._task(playable_set)

    async def report(self, playable_set: PlayableSet, wait: float) -> Report | None:
        """Return the report on a game, or None if the bots are still playing after `wait` seconds."""
        done, _ = await asyncio.wait([self._task(playable_set)], timeout=wait)
        return next((task.result() for task in done if not task.cancelled()), None)

    async def replay(self, playable_set: PlayableSet, number: int) -> ReplayFile:
        """Play one of a check's games again, this time with a record."""
        game, decks = playable_set.ruleset.id, decks_to_check(playable_set)
        data = await self._run(replay_of_check, game, playable_set.contents, decks, number)
        return await asyncio.to_thread(read_file, data)

    async def close(self) -> None:
        """Stop whatever is under way."""
        for task in [self._closing, *(task for _, task in self._tasks.values())]:
            if task is not None:
                task.cancel()
        await self._end_process()

    def _task(self, playable_set: PlayableSet) -> asyncio.Task[Report]:
        key, decks = (playable_set.ruleset.id, playable_set.id), decks_to_check(playable_set)
        digest = digest_of([digest_of_set(playable_set.ruleset, playable_set.cards), decks])
        if key not in self._tasks or self._tasks[key][0] != digest:
            if key in self._tasks:
                self._tasks[key][1].cancel()
            self._tasks[key] = digest, asyncio.create_task(self._check(playable_set, decks))
        return self._tasks[key][1]

    async def _check(self, playable_set: PlayableSet, decks: list[Deck]) -> Report:
        try:
            return await self._run(check_rules, playable_set.ruleset.id, playable_set.contents, decks)
        except Unavailable as refusal:
            return Report(findings=[Finding("error", refusal.problems[0].message)])

    async def _run(self, work: Callable[..., T], *arguments: object) -> T:
        async with self._lock:
            if self._closing is not None:
                self._closing.cancel()
            self._processes = self._processes or Processes(1, "low")
            try:
                future = asyncio.wrap_future(self._processes.submit(work, *arguments))
                return await asyncio.wait_for(future, _TIMEOUT)
            except Exception as error:
                if not isinstance(error, TimeoutError | BrokenExecutor):
                    _log.exception("The bots' check of a game failed.")
                await self._end_process()
                raise Unavailable(problem("checks_failed", cause=type(error).__name__)) from error
            finally:
                self._closing = asyncio.create_task(self._end_process(after=_IDLE))

    async def _end_process(self, after: float = 0) -> None:
        await asyncio.sleep(after)
        processes, self._processes = self._processes, None
        if processes is not None:
            await asyncio.to_thread(processes.close)
