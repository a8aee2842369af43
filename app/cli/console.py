"""Output that never waits. A Windows console stops taking it as soon as somebody clicks in the window."""

import io
import os
import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager, redirect_stderr, redirect_stdout, suppress
from typing import TYPE_CHECKING, TextIO

if TYPE_CHECKING:
    from _typeshed import ReadableBuffer

_MAX_WAITING_BYTES = 1_000_000
_DRAIN_SECONDS = 1


class _Relay(io.RawIOBase):
    """A thread passes on what is written. What is written while it is far behind is dropped."""

    def __init__(self, stream: TextIO) -> None:
        # Beneath the buffer, whose lock Python would wait for when it exits.
        self._target = getattr(stream.buffer, "raw", stream.buffer)
        self._waiting, self._changed = bytearray(), threading.Condition()
        self.name = stream.name
        threading.Thread(target=self._pass_on, name="console", daemon=True).start()

    def writable(self) -> bool:
        return True

    def fileno(self) -> int:
        return self._target.fileno()

    def isatty(self) -> bool:
        return os.isatty(self.fileno())

    def write(self, data: "ReadableBuffer", /) -> int:
        with self._changed:
            if len(self._waiting) < _MAX_WAITING_BYTES:
                self._waiting += bytes(data)
                self._changed.notify_all()
        return len(bytes(data))

    def _pass_on(self) -> None:
        while True:
            with self._changed:
                self._changed.wait_for(lambda: self._waiting)
                data = bytes(self._waiting)
            written = len(data)
            with suppress(OSError, ValueError):  # nobody is reading any more
                written = self._target.write(data) or written
            with self._changed:
                del self._waiting[:written]
                self._changed.notify_all()

    def drain(self) -> None:
        with self._changed:
            self._changed.wait_for(lambda: not self._waiting, _DRAIN_SECONDS)


@contextmanager
def _relayed(stream: TextIO) -> Iterator[TextIO]:
    relay = _Relay(stream)
    try:
        yield io.TextIOWrapper(relay, stream.encoding, errors="replace", write_through=True)
    finally:
        relay.drain()


@contextmanager
def output_that_never_waits() -> Iterator[None]:
    """Send standard output and error through threads, so that printing never blocks."""
    with _relayed(sys.stdout) as out, _relayed(sys.stderr) as err, redirect_stdout(out), redirect_stderr(err):
        yield
