import gc
import os
from pathlib import Path

import pytest

from rules.catalog import FOLDERS_VARIABLE
from tests.serving import Server, tefuda_with

Server.forks = True


def pytest_collection_modifyitems(items):
    """Start the folders of long tests first, so that no worker is left with one at the end."""
    folders = ("", "browser", "app", "rules")
    tests = Path(__file__).parent

    def place(item):
        folder = "".join(item.path.relative_to(tests).parent.parts[:1])
        return folders.index(folder) if folder in folders else 0

    items.sort(key=place)


def pytest_collection_finish():
    """Spare the garbage collector all that has been imported, and run it less often."""
    gc.freeze()
    gc.set_threshold(20_000)


@pytest.fixture(scope="session", autouse=True)
def _own_cache_and_brief_learning(tmp_path_factory):
    os.environ["TEFUDA_CACHE"] = str(tmp_path_factory.mktemp("cache"))
    os.environ["TEFUDA_LEARNING"] = "1"


@pytest.fixture(scope="session")
def server(tmp_path_factory):
    flags = ("--bot-pause", "0", "--allow-host", "tefuda.test")
    with Server(tmp_path_factory.mktemp("server") / "data", *flags) as running:
        yield running


@pytest.fixture(scope="session")
def hasty_server(tmp_path_factory):
    """A server at which a seat is away after a moment, and not after a minute."""
    command = tefuda_with("app.rooms.presence.AWAY_SECONDS = 0.3")
    with Server(tmp_path_factory.mktemp("hasty") / "data", "--bot-pause", "0", command=command) as running:
        yield running


@pytest.fixture(autouse=True)
def _same_games_afterwards():
    """Loading a game's folder names it in the environment, which the next test's processes would inherit."""
    before = os.environ.get(FOLDERS_VARIABLE, "")
    yield
    os.environ[FOLDERS_VARIABLE] = before
