"""Fills the disk under a running server, frees it again, and checks that play goes on with nothing lost.

    python -m bench.full_disk [TIMES [FOLDER]]

FOLDER is an empty one on a small disk of its own, such as a tmpfs of 32 MB. Without it, the server is
forbidden to write beyond the start of any file (RLIMIT_FSIZE, on Linux), which SQLite calls an I/O error.
"""

import json
import os
import resource
import shutil
import sys
import tempfile
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager, suppress
from pathlib import Path
from random import Random

from bench.kills import check_clean
from tests.app.web.test_socket import pushes_until, socket_of
from tests.serving import ApiRoom, ForkedServer, Server

_MAX_DISK_BYTES = 256 * 2**20
Filling = Callable[[Server], AbstractContextManager[None]]


@contextmanager
def ballast(server: Server) -> Iterator[None]:
    assert shutil.disk_usage(server.data).total <= _MAX_DISK_BYTES, "that disk is too large to fill"
    path = server.data.with_name("ballast")
    with path.open("wb", buffering=0) as file, suppress(OSError):
        while file.write(os.urandom(4096)):
            pass
    try:
        yield
    finally:
        path.unlink()


@contextmanager
def size_limit(server: Server) -> Iterator[None]:
    before = resource.prlimit(server.process.pid, resource.RLIMIT_FSIZE)
    resource.prlimit(server.process.pid, resource.RLIMIT_FSIZE, (20_000, before[1]))
    try:
        yield
    finally:
        resource.prlimit(server.process.pid, resource.RLIMIT_FSIZE, before)


def _until_refused(room: ApiRoom, rng: Random) -> tuple[dict, str, str] | None:
    """SQLite goes on for a while in the room that its files already have."""
    while not (view := room.asked())["result"]:
        option = rng.choice(view["question"]["options"])["id"]
        if (response := room.choose(view, option)).status_code != 200:
            assert response.status_code == 503, response.text
            return view, option, response.json()["detail"]
    return None


def measure(folder: Path, times: int, fill: Filling) -> Counter[str]:
    rng, told = Random(1), Counter[str]()
    with ForkedServer(folder / "data") as server:
        for _ in range(times):
            rooms = [server.deal(seed=rng.randrange(10**9)) for _ in range(1 if fill is size_limit else 8)]
            with fill(server):
                room, (view, option, words) = next((r, no) for r in rooms if (no := _until_refused(r, rng)))
                told[words] += 1
                assert "has not happened" in words and room.asked() == view
                assert server.http.get("/").status_code == 200
                with socket_of(room, view["seat"]) as page:
                    page.send(json.dumps({"step": view["step"], "option": option}))
                    pushes_until(page, "has not happened")
            assert room.choose(view, option).json()["step"] > view["step"]
            after = room.asked()
            server.kill()
            server.start()
            assert room.asked() == after
            check_clean(server.data)
    return told


if __name__ == "__main__":
    small = sys.argv[2] if sys.argv[2:] else None
    with tempfile.TemporaryDirectory(dir=small) as scratch:
        print(dict(measure(Path(scratch), int([*sys.argv, 10][1]), ballast if small else size_limit)))
