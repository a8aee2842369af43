"""Breaks into a rule whose loop never ends."""

import _thread
import signal
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager

TIMEOUT_SECONDS = 5  # of the processor's time, so that a busy machine fails no game


class Stuck(BaseException):
    """A rule has run for too long. It is no `Exception`, so that the rule itself cannot swallow it."""


@contextmanager
def watchdog(progress: Callable[[], object]) -> Iterator[None]:
    """Raise `Stuck` wherever the main thread is, if `progress` stays the same for too long."""
    done = threading.Event()

    def watch() -> None:
        last, since = progress(), time.process_time()
        while not done.wait(0.2):
            if (now := progress()) != last:
                last, since = now, time.process_time()
            elif time.process_time() - since > TIMEOUT_SECONDS:
                _thread.interrupt_main(signal.SIGABRT)
                return

    def interrupt(*_: object) -> None:
        raise Stuck

    usual, watcher = signal.signal(signal.SIGABRT, interrupt), threading.Thread(target=watch, daemon=True)
    watcher.start()
    try:
        yield
    finally:
        done.set()
        watcher.join()
        signal.signal(signal.SIGABRT, usual or signal.SIG_DFL)
