import pytest

from tests.app.lab.toy import TOSS


@pytest.fixture(autouse=True)
def toss_is_installed(monkeypatch):
    monkeypatch.setenv("TEFUDA_RULES", str(TOSS))
