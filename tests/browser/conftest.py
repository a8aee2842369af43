import os
import shutil

import pytest
from playwright.sync_api import sync_playwright

from tests.browser.player import Player


@pytest.fixture(scope="session")
def browser():
    """TEFUDA_BROWSER, else a Chromium on the PATH, else Playwright's own."""
    found = map(shutil.which, ("chromium", "chromium-browser", "google-chrome"))
    path = os.environ.get("TEFUDA_BROWSER") or next(filter(None, found), None)
    flags = [
        "--host-resolver-rules=MAP tefuda.test 127.0.0.1, MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
        "--disable-gpu",
    ]
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path, args=flags)


@pytest.fixture
def visit(browser):
    """Opens a URL as a new person, on a device of their own. No page may raise or log an error."""
    players = []

    def open_page(url, **device):
        players.append(Player(browser, url, **device))
        return players[-1]

    yield open_page
    for player in players:
        player.page.context.close()
    assert [error for player in players for error in player.errors] == []
