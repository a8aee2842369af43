"""Hints, stand-ins and a replay's advice, by clicking."""

from playwright.sync_api import expect

from tests.app.web.guest import Guest
from tests.browser.player import PHONE


def test_a_learner_takes_a_hint_and_a_bot_stands_in_for_whoever_left(hasty_server, visit):
    server = hasty_server
    maker = Guest(server).make_room("trino")
    maker.do("hints", allowed=True)
    learner = visit(f"{server.url}/r/{maker.code}", size=PHONE).connected()
    page = learner.page
    page.locator("#seat-1-sit button").click()
    expect(page.locator("#seat-1.mine")).to_be_visible()
    maker.do("start")
    expect(page.locator("#table")).to_be_visible()
    if not learner.offered():
        page.locator("#stand-in").click()

    page.locator("#hint").click()
    step = learner.step
    page.locator("#sheet .verdict-best button").click()
    assert learner.reach(step + 1) > step
    expect(page.locator("#sheet")).to_be_hidden()

    maker.do("seats/0/stand-in", wanted=False)  # or two bots might end the match before the next click
    page.locator("#open-drawer").click()
    page.locator("#menu-more > summary").click()
    page.locator("#play-for-me").click()
    page.locator("#stand-in-1 button").click()
    expect(page.locator("#stand-in-1")).to_be_hidden()
    maker.send(concede="match")

    page.goto(f"{server.url}/r/{maker.code}/replay?step={step}")
    expect(page.locator(".here")).to_contain_text("hint")
    page.locator("#open-drawer").click()
    page.locator("#advise").click()
    expect(page.locator("#sheet .verdict-best .chip")).to_be_visible()
