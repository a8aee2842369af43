"""Lets the server close its database when its terminal is closed or the system asks it to stop."""

import ctypes
import signal
import sys
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager

_SIGNALS = [getattr(signal, name) for name in ("SIGHUP", "SIGTERM", "SIGBREAK") if hasattr(signal, name)]
_CONSOLE_CLOSED = 2  # Windows' CTRL_CLOSE_EVENT. Logging off and shutting down have higher numbers.


@contextmanager
def on_termination(stop: Callable[[], None], close_at_once: Callable[[], None]) -> Iterator[None]:
    """Call `stop` at a signal that would end the process, unless it is ignored, as under `nohup`.

    Windows ends the process as soon as a closed console's handler returns, so that calls `close_at_once`.
    """
    with ExitStack() as restoring:
        for number in _SIGNALS:
            if signal.getsignal(number) == signal.SIG_DFL:
                signal.signal(number, lambda *_: stop())
                restoring.callback(signal.signal, number, signal.SIG_DFL)
        if sys.platform == "win32":

            def on_console_event(event: int) -> bool:
                if event >= _CONSOLE_CLOSED:
                    close_at_once()
                return False  # so that the usual handler runs too

            handler = ctypes.WINFUNCTYPE(ctypes.c_int, ctypes.c_ulong)(on_console_event)
            ctypes.windll.kernel32.SetConsoleCtrlHandler(handler, True)
            restoring.callback(ctypes.windll.kernel32.SetConsoleCtrlHandler, handler, False)
        yield
