"""Processes that start at once, being forked from one that has already imported Tefuda. Linux only."""

import multiprocessing
import os
import sys
import time
from contextlib import suppress
from pathlib import Path

TEFUDA = (sys.executable, "-m", "app.cli")
ROOT = Path(__file__).parent.parent


def _read_at_start(environment):
    """Return the variables that only a new interpreter would obey."""
    found = {name: value for name, value in environment.items() if name.startswith("PYTHON")}
    return found | ({"PYTHONUTF8": "1"} if sys.getfilesystemencoding() == "utf-8" else {})


_AT_START = _read_at_start(os.environ)


def can_fork(call, cwd, environment):
    """Return whether a fork would do all that a new process does with this command."""
    is_tefuda = tuple(call[: len(TEFUDA)]) == TEFUDA and cwd == ROOT
    return sys.platform == "linux" and is_tefuda and _read_at_start(environment) == _AT_START


def _run(ready, work, *arguments):
    ready(b"")
    work(*arguments)


class Fork:
    """Runs a function in a process, and acts as its `Popen`. The work is just beginning when this returns."""

    def __init__(self, work, *arguments):
        forks = multiprocessing.get_context("forkserver")
        forks.set_forkserver_preload(["tests.preloaded"])
        hearing, telling = forks.Pipe(duplex=False)
        self._process = forks.Process(target=_run, args=(telling.send_bytes, work, *arguments))
        self._process.start()
        telling.close()
        hearing.recv_bytes()
        self.pid, self.kill = self._process.pid, self._process.kill

    def send_signal(self, number):
        with suppress(ProcessLookupError):
            os.kill(self.pid, number)

    def poll(self):
        return self._process.exitcode

    def wait(self, timeout=120):
        self._process.join(timeout)
        if self.poll() is None:
            self.kill()
            raise TimeoutError(f"the process had not ended after {timeout} s")
        return self.poll()


def _command(arguments, environment, outputs):
    from app.cli.main import main
    from app.rooms import presence

    presence._STARTED = time.monotonic()  # as in a new process
    for descriptor, output in enumerate(outputs, start=1):
        with output.open("a") as file:
            os.dup2(file.fileno(), descriptor)
    os.chdir(ROOT)
    os.environ.clear()
    os.environ.update(environment)
    sys.argv = ["tefuda", *arguments]
    main()


def fork_tefuda(call, environment, stdout, stderr):
    """Start a command that `can_fork`, which adds its output to those files."""
    return Fork(_command, [*map(str, call[len(TEFUDA) :])], environment, (stdout, stderr))
