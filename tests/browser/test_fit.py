"""Every game's pages fit a laptop and a phone, and axe-core finds nothing serious on them."""

from pathlib import Path
from random import Random

import pytest
from playwright.sync_api import expect

from rules.catalog import ruled_game_ids
from tests.browser.player import PHONE

AXE = (Path(__file__).parent / "vendor" / "axe.min.js").read_text(encoding="utf-8")

# Links inside a line of text are left out, as they are in WCAG's own rule on target size.
SMALL_TARGETS = """() => [...document.querySelectorAll("button, select, summary, input, a.button")]
    .filter(each => each.type !== "checkbox")
    .map(each => [each, each.getBoundingClientRect()])
    .filter(([each, box]) => each.checkVisibility({ visibilityProperty: true })
        && Math.min(box.width, box.height) < 31.5)
    .map(([each, box]) => `${each.className} ${each.textContent} ${box.width}x${box.height}`)"""


# These rules of axe-core are slow, and none of them can find a serious fault.
_MODERATE = ("region", "heading-order", "page-has-heading-one", "landmark-one-main", "landmark-unique")


def serious_faults(page, **options):
    if not page.evaluate("'axe' in window"):
        page.evaluate(AXE + ";null")
    options = options or {"rules": {rule: {"enabled": False} for rule in _MODERATE}}
    options |= {"resultTypes": ["violations"], "preload": False}
    found = page.evaluate("async options => (await axe.run(options)).violations", options)
    return [
        f"{fault['id']}: {node['target']} {node['failureSummary'][:250]}"
        for fault in found
        if fault["impact"] in ("serious", "critical")
        for node in fault["nodes"][:4]
    ]


@pytest.mark.parametrize("game", ruled_game_ids())
def test_a_game_in_full_swing_fits_both_screens(server, visit, game):
    room = server.deal(game, seed=2)
    view = room.play(Random(2), lambda view: view["turn"] >= 5)
    laptop = visit(room.link(view["seat"])).connected()
    for part in ("html", "#board"):
        assert laptop.page.locator(part).evaluate("each => each.scrollHeight - each.clientHeight") <= 1, part
    assert serious_faults(laptop.page) == []
    laptop.page.get_by_role("button", name="How to play").click()
    expect(laptop.page.locator("#sheet")).to_contain_text("What the terms mean")
    assert laptop.page.locator("#sheet").evaluate("each => each.scrollHeight <= each.clientHeight")

    phone = visit(room.link(view["seat"]), size=PHONE, language="ja", touch=True, dark=True).connected()
    assert phone.page.evaluate(SMALL_TARGETS) == []
    assert serious_faults(phone.page) == []


def test_the_other_pages_fit_a_phone_and_have_no_serious_fault_in_either_theme(server, visit):
    live, ended = server.deal(), server.deal()
    ended.act(0, "r", "concede")
    player = visit(live.link(0), size=PHONE, touch=True).connected()
    page = player.page

    def check():
        assert serious_faults(page) == [] and not player.scrolls_sideways(), page.url
        assert page.evaluate(SMALL_TARGETS) == [], page.url
        switch = page.locator("[data-preference=dark]")
        switch.dispatch_event("click")
        expect(page.locator("html")).to_have_attribute("data-dark", "true")
        assert serious_faults(page, runOnly=["color-contrast", "link-in-text-block"]) == [], page.url
        switch.dispatch_event("click")

    page.locator("#open-drawer").click()
    page.locator("#open-tools").click()
    expect(page.locator("#sheet .tool").first).to_be_visible()
    check()
    for path in (
        f"/r/{ended.code}",
        f"/r/{ended.code}/replay",
        "/connect",
        "/games/negica/rules",
        "/games/negica/cards?deck=rush",
        "/nope",
        "/",
    ):
        page.goto(server.url + path)
        check()
    page.locator("button[value=amaterasu]").click()
    player.connected()
    page.evaluate("() => document.querySelectorAll('details').forEach(each => each.open = true)")
    check()
