import pytest
from playwright.sync_api import sync_playwright

from tests.browser.player import Player, launch


@pytest.fixture(scope="session")
def browser():
    with sync_playwright() as playwright:
        yield launch(playwright)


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
