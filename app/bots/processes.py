"""Worker processes for bots, which cannot outlive the one that started them."""

import multiprocessing
import os
import signal
import sys
import threading
from collections.abc import Callable
from concurrent.futures import Future, ProcessPoolExecutor
from contextlib import suppress
from multiprocessing.connection import Connection
from typing import Literal, TypeVar

import psutil

T = TypeVar("T")
Priority = Literal["usual", "low", "idle"]

_MAX_ON_WINDOWS = 61
_NICENESS = {
    "low": getattr(psutil, "BELOW_NORMAL_PRIORITY_CLASS", 2),
    "idle": getattr(psutil, "IDLE_PRIORITY_CLASS", 19),
}
_between_tasks = threading.Lock()


def cores() -> int:
    """Count the processor cores that this process may use."""
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


class Processes:
    """A pool of worker processes.

    Each starts when it is first needed. Once one has died, everything raises `BrokenExecutor`.
    """

    def __init__(self, count: int, priority: Priority = "usual") -> None:
        context = multiprocessing.get_context("spawn")
        self.count = min(count, _MAX_ON_WINDOWS) if sys.platform == "win32" else count
        # Only this process holds the writing end, so it closes however this process ends.
        self._watched, self._parent_pipe = context.Pipe(duplex=False)
        self._pool = ProcessPoolExecutor(self.count, context, _start_worker, (self._watched, priority))

    def submit(self, work: Callable[..., T], *arguments: object) -> Future[T]:
        """Run a function in one of the processes."""
        return self._pool.submit(_do, work, *arguments)

    def close(self) -> None:
        """Stop at once, whatever is under way."""
        self._parent_pipe.close()
        self._pool.shutdown()
        self._watched.close()


def _start_worker(parent_pipe: Connection, priority: Priority) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl+C is for the parent to handle
    if sys.platform != "win32":
        signal.signal(signal.SIGHUP, signal.SIG_IGN)  # and so is a closed terminal
    if priority in _NICENESS:
        with suppress(psutil.Error):
            psutil.Process().nice(_NICENESS[priority])
    if priority != "usual" and sys.platform == "linux":
        with suppress(OSError):  # niceness alone lets a search keep a core for its whole time slice
            os.sched_setscheduler(
                0, os.SCHED_IDLE if priority == "idle" else os.SCHED_BATCH, os.sched_param(0)
            )
    _between_tasks.acquire()
    threading.Thread(target=_end_with, args=[parent_pipe], daemon=True).start()


def _end_with(parent_pipe: Connection) -> None:
    with suppress(EOFError, OSError):
        parent_pipe.recv()
    _between_tasks.acquire(timeout=1)  # a result that is half sent would hang the pool that reads it
    os._exit(0)


def _do(work: Callable[..., T], *arguments: object) -> T:
    _between_tasks.release()
    try:
        return work(*arguments)
    finally:
        _between_tasks.acquire()
