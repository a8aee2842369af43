import pytest

from tests.serving import Server, tefuda_with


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
