"""However the server ends, a copy of the database file alone holds everything, for its owner only."""

import shutil
import signal
import sqlite3
import sys
import time
from contextlib import closing
from random import Random

import pytest

from app.store.database import FILE, Database
from app.store.rooms import host_key
from tests.serving import Server


def in_a_copy(folder, query):
    copy = shutil.copy(folder / FILE, folder.with_name("copy.sqlite3"))
    with closing(sqlite3.connect(copy)) as connection:
        return connection.execute(query).fetchone()[0]


def last_step_in_a_copy(server):
    return in_a_copy(server.data, "SELECT max(number) FROM step")


def soon(condition):
    for _ in range(300):
        if condition():
            return True
        time.sleep(0.1)
    return False


def play_a_little(room):
    start = room.view()["step"]
    return room.play(Random(1), lambda view: view["step"] > start + 2)["step"]


@pytest.mark.parametrize("ending", [name for name in ("SIGHUP", "SIGTERM") if hasattr(signal, name)])
def test_the_file_keeps_up_with_play_and_a_closed_terminal_leaves_no_log(tmp_path, ending):
    with Server(tmp_path / "data") as server:
        room = server.deal()
        assert last_step_in_a_copy(server) == room.view()["step"]
        step = play_a_little(room)
        assert soon(lambda: last_step_in_a_copy(server) == step)
        step = play_a_little(room)
        server.process.send_signal(getattr(signal, ending))
        assert server.process.wait(30) == 0
        assert last_step_in_a_copy(server) == step
        assert not list(server.data.glob("*-wal"))


def test_the_file_catches_up_once_a_long_read_has_ended(tmp_path):
    folder = tmp_path / "data"
    with closing(Database(folder)) as database:
        with closing(sqlite3.connect(folder / FILE, isolation_level=None)) as reader:
            reader.execute("BEGIN")
            reader.execute("SELECT count(*) FROM step").fetchone()
            key = database.write_now(host_key).encode()
            assert key not in (folder / FILE).read_bytes()
        assert soon(lambda: key in (folder / FILE).read_bytes())


@pytest.mark.skipif(sys.platform == "win32", reason="there the user's own folder keeps others out")
def test_no_other_user_can_read_the_database(tmp_path):
    Database(tmp_path).close()
    (tmp_path / FILE).chmod(0o644)
    with closing(Database(tmp_path)) as database:
        database.write_now(host_key)
        assert {each.stat().st_mode & 0o077 for each in tmp_path.glob(f"{FILE}*")} == {0}
