import pytest

from tests.serving import Server


@pytest.fixture(scope="session")
def server(tmp_path_factory):
    flags = ("--bot-pause", "0", "--allow-host", "tefuda.test")
    with Server(tmp_path_factory.mktemp("server") / "data", *flags) as running:
        yield running
