"""Who plays the games: this process, or a pool of processes that cannot outlive it."""

import multiprocessing
import os
import signal
import sys
import threading
from collections.abc import Callable
from concurrent.futures import BrokenExecutor, ProcessPoolExecutor, wait
from contextlib import suppress
from multiprocessing.connection import Connection

import psutil

from app.lab.playing import play_batch
from app.words import Unavailable, problem

Task = tuple[bytes, int, int, bool]
"""The arguments of `play_batch`."""

Pending = Callable[[float], bytes | None]
"""Waits so many seconds for a batch, and gives None if it is not ready."""

_MAX_ON_WINDOWS = 61
_NICENESS = 10
_between_tasks = threading.Lock()


class Workers:
    """Plays each batch in this process, when it is waited for."""

    def count(self) -> int:
        return 1

    def submit(self, task: Task) -> Pending:
        return lambda _: play_batch(*task)

    def close(self) -> None:
        """Stop at once, whatever is being played."""


def cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


class Pool(Workers):
    """`gentle` workers run at a low priority, so that a live table is served first."""

    def __init__(self, count: int, gentle: bool = False) -> None:
        context = multiprocessing.get_context("spawn")
        self._count = min(count, _MAX_ON_WINDOWS) if sys.platform == "win32" else count
        # Only this process holds the writing end, so it closes however this process ends.
        self._watched, self._lifeline = context.Pipe(duplex=False)
        self._pool = ProcessPoolExecutor(self._count, context, _enlist, (self._watched, gentle))

    def count(self) -> int:
        return self._count

    def submit(self, task: Task) -> Pending:
        lost = Unavailable(problem("lab_worker_lost"))
        try:
            future = self._pool.submit(_work, task)
        except BrokenExecutor:
            raise lost from None

        def result(seconds: float) -> bytes | None:
            try:
                return future.result() if wait([future], seconds).done else None
            except BrokenExecutor:
                raise lost from None

        return result

    def close(self) -> None:
        self._lifeline.close()
        self._pool.shutdown()
        self._watched.close()


def _enlist(lifeline: Connection, gentle: bool) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl+C is for the parent to handle
    if gentle:
        with suppress(psutil.Error):
            psutil.Process().nice(getattr(psutil, "BELOW_NORMAL_PRIORITY_CLASS", _NICENESS))
    _between_tasks.acquire()
    threading.Thread(target=_end_with, args=[lifeline], daemon=True).start()


def _end_with(lifeline: Connection) -> None:
    with suppress(EOFError, OSError):
        lifeline.recv()
    _between_tasks.acquire(timeout=1)  # a result that is half sent would hang the pool that reads it
    os._exit(0)


def _work(task: Task) -> bytes:
    _between_tasks.release()
    try:
        return play_batch(*task)
    finally:
        _between_tasks.acquire()
