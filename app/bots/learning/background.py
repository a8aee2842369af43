"""Learning for live tables, which meanwhile play with the best policy at hand."""

import asyncio
import logging
import threading
from collections.abc import Callable
from contextlib import closing
from dataclasses import dataclass, field
from weakref import WeakKeyDictionary

from app.bots.learning.coach import has_coach
from app.bots.learning.policies import Policies
from app.bots.processes import cores
from rules.kernel.match.config import MatchConfig

MAX_WAITING = 4

_STEP = 10  # percent, by which the progress that a table shows goes up
_log = logging.getLogger(__name__)


@dataclass(eq=False)
class _Table:
    """The policy that a table plays with. `percent` is None unless a better one is being learnt."""

    policy: bytes = b""
    percent: int | None = None
    stop: threading.Event = field(default_factory=threading.Event)


class BackgroundLearning:
    """Learns for one table at a time, on processor time that nothing else wants.

    A designer who edits a game deals one version after another, so a new table stops the learning for an
    earlier version of its game.
    """

    def __init__(self, policies: Policies) -> None:
        self._policies = policies
        self._tables = WeakKeyDictionary[MatchConfig, _Table]()
        self._jobs: dict[asyncio.Task[None], tuple[MatchConfig, _Table]] = {}
        self._lock = threading.Lock()

    def start(self, config: MatchConfig, on_progress: Callable[[], None]) -> None:
        """Look for a table's policy, and learn it if need be, unless that has been begun."""
        if config in self._tables or has_coach(config.ruleset) or not config.ruleset.enforced:
            return
        waiting = [(other, table) for other, table in self._jobs.values() if not table.stop.is_set()]
        for place, (other, table) in enumerate(reversed(waiting), start=1):
            if place >= MAX_WAITING or _is_another_version(config, other):
                table.stop.set()
        table = self._tables[config] = _Table()
        loop = asyncio.get_running_loop()
        job = loop.create_task(
            asyncio.to_thread(self._learn, config, table, lambda: loop.call_soon_threadsafe(on_progress))
        )
        self._jobs[job] = config, table
        job.add_done_callback(self._jobs.pop)

    def policy(self, config: MatchConfig) -> bytes:
        """Return the best policy that there is for a table just now."""
        return self._tables[config].policy if config in self._tables else b""

    def percent(self, config: MatchConfig) -> int | None:
        """Return how much of a table's game has been learnt, or None if no learning is under way."""
        return self._tables[config].percent if config in self._tables else None

    async def close(self) -> None:
        """Stop all learning."""
        for _, table in self._jobs.values():
            table.stop.set()
        await asyncio.gather(*self._jobs)

    def _learn(self, config: MatchConfig, table: _Table, tell: Callable[[], object]) -> None:
        has_lock = False
        try:
            with closing(self._policies.learn([config], cores(), "idle")) as learning:
                next(learning)  # which ends here, and waits for no lock, if the policy is known
                table.policy, table.percent = self._policies.latest(config), 0
                tell()
                while not (table.stop.is_set() or (has_lock := self._lock.acquire(timeout=0.25))):
                    pass
                while not table.stop.is_set():
                    if (percent := int(100 * next(learning)) // _STEP * _STEP) != table.percent:
                        table.percent = percent
                        tell()
        except StopIteration as end:
            table.policy = end.value
        except Exception:
            _log.exception("A bot could not learn %s, and plays without.", config.ruleset.id)
        finally:
            if has_lock:
                self._lock.release()
            if table.percent is not None:
                table.percent = None
                tell()


def _is_another_version(one: MatchConfig, other: MatchConfig) -> bool:
    setup, others = one.ruleset.table_setup, other.ruleset.table_setup
    is_same_game = one.ruleset.id == other.ruleset.id and (setup and setup.id) == (others and others.id)
    return is_same_game and (setup != others or one.cards.rows != other.cards.rows)
