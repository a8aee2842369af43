"""Who plays the games: this process, or a pool of processes that cannot outlive it."""

from collections.abc import Callable
from concurrent.futures import BrokenExecutor, wait

from app.bots.processes import Priority, Processes
from app.lab.execution.playing import play_batch
from app.words import Unavailable, problem

Task = tuple[bytes, int, int, bool, bytes | None]
"""The arguments of `play_batch`."""

Pending = Callable[[float], bytes | None]
"""Waits so many seconds for a batch, and gives None if it is not ready."""


class Workers:
    """Plays each batch in this process, when it is waited for."""

    def count(self) -> int:
        """Return how many batches can be played at once."""
        return 1

    def submit(self, task: Task) -> Pending:
        """Hand out a batch, and return a way to wait for it."""
        return lambda _: play_batch(*task)

    def close(self) -> None:
        """Stop at once, whatever is being played."""


class Pool(Workers):
    """Plays batches in worker processes."""

    def __init__(self, count: int, priority: Priority = "usual") -> None:
        self._processes = Processes(count, priority)

    def count(self) -> int:
        return self._processes.count

    def submit(self, task: Task) -> Pending:
        lost = Unavailable(problem("lab_worker_lost"))
        try:
            future = self._processes.submit(play_batch, *task)
        except BrokenExecutor:
            raise lost from None

        def result(seconds: float) -> bytes | None:
            try:
                return future.result() if wait([future], seconds).done else None
            except BrokenExecutor:
                raise lost from None

        return result

    def close(self) -> None:
        self._processes.close()
