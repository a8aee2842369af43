"""Tools, hand-played text, undo and the rest of the table, through the page."""

import sys
from random import Random

from playwright.sync_api import expect

from tests.browser.test_input import BOXERS
from tests.serving import Server

WITH_A_HAND_PLAYED_BOXER = """
from app.cli.main import main
from rules.catalog import find_game
negica = find_game("negica")
texts = {"Boxer": "Roll a die, and bow."}
rows = [{**row, "text": texts.get(row["name"], "")} for row in negica.starter_set.rows]
vars(negica)["starter_set"] = negica.read_cards(rows)
main()
"""


def at_strategy(server, visit, **device):
    room = server.deal(seats=BOXERS)
    seat = room.play(Random(0), lambda view: view["phase"] == "strategy")["seat"]
    return [visit(room.link(each), **device).connected() for each in (seat, 1 - seat)]


def use(player, tool, **fields):
    step, form = player.step, player.page.locator(f"#sheet form:has([name=tool][value={tool}])")
    for name, value in fields.items():
        field = form.locator(f"[name={name}]")
        field.select_option(value) if field.evaluate("each => each.tagName") == "SELECT" else field.fill(
            value
        )
    form.get_by_role("button").click()
    player.reach(step + 1)
    expect(player.page.locator("#sheet")).to_be_hidden()


def test_table_tools_change_the_table_in_sight_of_all_and_the_rules_go_on(server, visit):
    me, foe = at_strategy(server, visit)
    me.page.locator("#open-tools").click()
    use(me, "add", name="Sumo Captain", zone="staff")
    sumo = me.page.locator(".near [id^=zone-staff] .card")
    printed = int(sumo.locator(".stat-hp").inner_text())
    for tool, fields in [
        ("value", {"name": "hp", "amount": "2"}),
        ("counter", {"name": "damage"}),
        ("rest", {}),
    ]:
        sumo.click(button="right")
        me.page.locator("#sheet").get_by_role("button", name="Tools").click()
        use(me, tool, **fields)

    seen = foe.page.locator(".far [id^=zone-staff] .card.rested")
    expect(seen.locator(".stat-hp")).to_have_text(str(printed + 2 - 1))
    expect(seen.locator(".closer")).to_contain_text(f"{printed + 1} left of {printed + 2}")
    expect(foe.page.locator("#log p", has_text="By hand")).to_have_count(4)
    me.click(next(each for each in me.offered() if each.startswith("character")))
    expect(me.page.locator(".near [id^=zone-staff] .card")).to_have_count(2)


def test_a_card_with_hand_played_text_is_badged_shown_to_all_and_waited_for(tmp_path, visit):
    with Server(tmp_path / "data", command=(sys.executable, "-c", WITH_A_HAND_PLAYED_BOXER)) as server:
        me, foe = at_strategy(server, visit)
        expect(me.page.locator(".hand .card").first).to_contain_text("By hand")
        me.click(me.offered()[-1])
        for player in (me, foe):
            expect(player.page.locator("#prompt")).to_contain_text("Roll a die, and bow.")
        me.page.locator("#prompt").get_by_role("button", name="Table tools").click()
        use(me, "roll")
        assert me.offered() == ["done"]
        me.click("done")
        expect(foe.page.locator("#prompt")).not_to_contain_text("Carrying out by hand")


def test_undo_the_title_and_the_marks_on_what_changed(server, visit):
    me, foe = at_strategy(server, visit)
    expect(me.page).to_have_title(f"● Your move · {foe.page.title()}")
    staff = me.page.locator(".near [id^=zone-staff] .card")
    me.click(me.offered()[-1])
    expect(me.page.locator(".card.changed")).to_have_count(1)
    expect(staff).to_contain_class("changed")
    me.page.get_by_role("button", name="Undo").click()
    expect(staff).to_have_count(0)
    expect(me.page.locator("#log [data-undone]")).to_contain_text("plays Boxer")

    me.click("pass")
    me.page.locator("#menu-more > summary").click()
    me.page.get_by_text("Ask to go further back").click()
    me.page.get_by_role("button", name="To before my last move").click()
    expect(foe.page.locator(".proposal")).to_contain_text("seen new cards or dice")
    foe.page.get_by_role("button", name="Agree").click()
    expect(me.page.locator("#prompt")).to_contain_text("Play characters")


def test_conceding_browsing_a_pile_and_a_rematch(server, visit):
    me, foe = at_strategy(server, visit)
    foe.page.locator(".far .pile-infirmary").click()
    expect(foe.page.locator("#sheet .face-name")).to_have_text("Boxer")
    foe.page.keyboard.press("Escape")
    me.page.locator("#menu-more > summary").click()
    me.page.locator("#concede-match summary").click()
    me.page.get_by_role("button", name="Yes, give up").click()
    expect(foe.page.locator("[data-result]")).to_contain_text("You win!")
    me.page.get_by_role("button", name="Rematch", exact=True).click()
    foe.page.get_by_role("link", name="Join the rematch").click()
    for player in (me, foe):
        expect(player.page.locator("#status")).to_contain_text("Turn 1")
    assert me.page.url == foe.page.url


def test_the_theme_follows_the_device_until_it_is_switched(server, visit):
    page = visit(server.url, dark=True).page
    expect(page.locator("body")).to_have_css("background-color", "rgb(27, 24, 32)")
    page.get_by_role("switch", name="Dark theme").click()
    page.reload()
    expect(page.locator("body")).to_have_css("background-color", "rgb(246, 241, 231)")
