"""Processes that start at once, being forked from one that has already imported Tefuda. Unix only."""

import multiprocessing
import os
import sys
from collections.abc import Callable, Sequence
from pathlib import Path

import app.web.server  # noqa: F401
from app.cli.main import main
from app.resources import TEMPLATES
from app.web.rendering.game_assets import template_names
from app.web.rendering.pages import environment
from rules.catalog import find_game
from tests.serving import HOST_KEY, Server

_FORKS = multiprocessing.get_context("forkserver")
_FORKS.set_forkserver_preload([__name__])

find_game("negica").starter_set  # noqa: B018
for _name in [*template_names("negica"), *(f"table/{each.name}" for each in TEMPLATES.glob("table/*.html"))]:
    environment("en").get_template(_name)


def _run(ready: Callable[[bytes], None], work: Callable[..., object], *arguments: object) -> None:
    ready(b"")
    work(*arguments)


class Fork:
    """What `Server` needs of a `Popen`. The work is just beginning when this returns."""

    def __init__(self, work: Callable[..., object], *arguments: object) -> None:
        hearing, telling = _FORKS.Pipe(duplex=False)
        self._process = _FORKS.Process(target=_run, args=(telling.send_bytes, work, *arguments))
        self._process.start()
        telling.close()
        hearing.recv_bytes()
        self.pid, self.kill = self._process.pid, self._process.kill

    def poll(self) -> int | None:
        return self._process.exitcode

    def wait(self) -> int | None:
        self._process.join(120)
        return self.poll()


def _command(output: Path, arguments: Sequence[object]) -> None:
    with output.open("a") as file:
        os.dup2(file.fileno(), 1)
        os.dup2(file.fileno(), 2)
    os.environ["TEFUDA_HOST_KEY"] = HOST_KEY
    sys.argv = ["tefuda", *map(str, arguments)]
    main()


class ForkedServer(Server):
    def launch(self, call: Sequence[object]) -> Fork:
        return Fork(_command, self.output_file, call[call.index("serve") :])
