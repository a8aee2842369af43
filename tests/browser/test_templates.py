"""The templates at the table, and a designer who makes a game of one on a phone."""

from random import Random

import pytest
from playwright.sync_api import expect

from rules.catalog import TEMPLATES
from tests.browser.player import DESKTOP, PHONE, play
from tests.serving import HOST_KEY

SHORT = {
    "deckbuilder": {"fame_to_win": 3},
    "deduction": {"points_to_win": 1},
    "draft": {"number_of_rounds": 1},
    "shedding": {"opening_hand": 3},
    "tricks": {"score_that_ends_the_game": 1},
}
LIFE = 4
SEATS = {"deduction": 3, "draft": 3, "shedding": 3, "tricks": 4}


@pytest.mark.parametrize("template", TEMPLATES)
def test_one_seat_clicks_through_a_template_to_its_end(server, visit, template):
    seats = [{"name": "Aki"}, *[{"bot": "random"}] * (SEATS.get(template, 2) - 1)]
    room = server.deal(template, seats, options=SHORT.get(template, {}))
    if template in ("duel", "blockers"):  # which have no house rule for it
        for seat, each in enumerate(room.view()["seats"]):
            wound = {"name": "life", "amount": LIFE - each["counters"]["life"], "seat": seat}
            assert room.act(0, f"wound {seat}", "counter", **wound).status_code == 200
    is_on_phone = TEMPLATES.index(template) % 2 == 0
    player = visit(
        room.link(0), size=PHONE if is_on_phone else DESKTOP, language="ja" if is_on_phone else "en"
    )
    rng = Random(1)

    def eager(options):
        return rng.choice([each for each in options if not each.startswith(("end", "pass"))] or options)

    assert play([player], eager) > 0

    assert room.view()["result"]["winners"] and not player.scrolls_sideways()
    expect(player.page.locator("[data-result]")).to_be_in_viewport()


def test_a_designer_adds_a_counter_a_move_and_a_way_to_win_and_changes_a_rule_in_play(server, visit):
    designer = visit(f"{server.url}/host?key={HOST_KEY}", size=PHONE)
    page, text, state = designer.page, *map(designer.page.locator, ("#rules-text", "#rules-state"))
    page.locator("#make a").click()
    page.locator("#duel [name=template]").click()

    def rewrite(old, new):
        text.fill(text.input_value().replace(old, new))

    rewrite("Moves\n", "Moves\n  Pray (main): pay 1 mana; set your mana to 0; gain 1 favour\n")
    expect(page.locator(".rules-lines .wrong mark")).to_have_text("favour")
    page.get_by_role("button", name="Add a counter “favour”").click()
    expect(state).to_have_text("Every line is understood.")

    text.fill(text.input_value().partition("Translations")[0] + "  a player with 9 favour or more ")
    page.keyboard.type("wi")
    page.locator(".rules-tip").get_by_role("button", name="wins", exact=True).click()
    page.locator("#common-rules").select_option("A hand limit")
    expect(page.locator(".rules-lines")).to_contain_text("discard down to")
    page.locator("#counters [name=counter_name]").last.fill("Faith")
    page.keyboard.press("Tab")
    expect(page.locator(".rules-lines")).to_contain_text("a player with 9 faith or more wins")

    page.get_by_role("button", name="Try it").click()
    pray = page.locator("[data-option]", has_text="Pray")
    pray.click()
    expect(pray).to_have_count(0)
    page.locator("#change-a-rule").click()
    rewrite("pay 1 mana; set your mana to 0; gain 1 faith", "gain 8 faith")
    page.get_by_role("button", name="Save and go on").click()
    designer.connected()
    pray.click()
    expect(page.locator("[data-result]")).to_contain_text("You win")
