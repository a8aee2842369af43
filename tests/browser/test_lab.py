"""From a changed card to the answer, and on to a game that shows it."""

import re

from playwright.sync_api import expect

from tests.app.lab.toy import TOSS
from tests.browser.player import PHONE
from tests.browser.test_fit import serious_faults
from tests.serving import HOST_KEY, Server

PATIENCE = 120_000  # the lab's workers give way to everything else on the machine


def test_a_designer_changes_a_card_and_learns_whether_it_helped(tmp_path, visit):
    with Server(tmp_path / "data", "--rules", TOSS) as server:
        player = visit(f"{server.url}/host?key={HOST_KEY}")
        page = player.page
        own = page.request.post(f"{server.url}/workshop/toss/0/copy", form={"name": "Mine"}).url
        page.goto(f"{own}/card?key=page")
        page.locator("[name=power]").fill("6")
        page.get_by_role("button", name="Save", exact=True).click()
        page.get_by_role("button", name="Did it help?").click()
        expect(page.locator("#report")).to_have_attribute("data-status", "done", timeout=PATIENCE)
        expect(page.locator("#poll")).to_have_count(0)
        expect(page.locator(".changes")).to_have_text("Page, power: 1 → 6")
        expect(page.locator("#answer p").first).to_contain_text("The change helps Pages")
        report = page.url

        page.locator("#arm-1 > summary").click()
        page.locator("#cards-1 > summary").click()
        page.locator("#cards-1").get_by_role("button", name="Wins when drawn").click()
        expect(page.locator("#cards-1 tbody th").first).to_have_text("Giant")
        assert serious_faults(page) == []
        page.locator("#cards-1").get_by_label("Watch a game in which Giant").click(timeout=PATIENCE)
        expect(page).to_have_url(re.compile(r"/replay\?step=[1-9]"))
        expect(page.locator("#table")).to_contain_text("Giant")

        page.goto(f"{server.url}/lab")
        page.get_by_role("link", name="What should this number be?").click()
        page.locator("#games").fill("10000000")
        page.locator("#card").select_option(label="Bard")
        page.locator("#number").select_option("effect")
        expect(page.locator("#values")).to_have_attribute("placeholder", "1, 2, 3, 4")
        assert serious_faults(page) == []
        page.get_by_role("button", name="Run").click()
        expect(page.locator("#headway")).to_contain_text("of 10,000,000 games, each played 4 ways")
        expect(page.locator("svg.sweep circle")).to_have_count(4, timeout=PATIENCE)
        page.get_by_role("button", name="Cancel").click()
        expect(page.locator("#report")).to_have_attribute("data-status", "cancelled")

        for url, language in ((report, "en"), (page.url, "ja"), (f"{server.url}/lab", "ja")):
            phone = visit(url, size=PHONE, language=language, touch=True, dark=language == "ja")
            phone.page.evaluate(
                "() => document.querySelectorAll('details').forEach(each => each.open = true)"
            )
            assert not phone.scrolls_sideways() and serious_faults(phone.page) == []
