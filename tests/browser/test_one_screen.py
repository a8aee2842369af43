"""The whole table is on a phone's screen, in letters and targets of a usable size. See also bench/fit.py."""

from functools import cache

import pytest
from playwright.sync_api import expect

from rules.catalog import find_game
from tests.browser.player import DESKTOP, PHONE
from tests.browser.tables import LANDSCAPE, LINE_UPS, SMALL_PHONE, bots_tables, room_for

NO_FAULTS = {"fit": [], "text": [], "targets": []}

# The cards in sight, smallest first, each with its middle and whether a tap there or near a corner finds it.
_CARDS = """() => [...document.querySelectorAll("#table [data-handle]")]
    .filter(card => card.checkVisibility({ visibilityProperty: true }) && !card.closest(".tray, .chain"))
    .map(card => {
        const { left, top, width, height } = card.getBoundingClientRect();
        const at = (x, y) => document.elementFromPoint(left + x * width, top + y * height);
        const points = [[.5, .5], [.2, .2], [.8, .2], [.2, .8], [.8, .8]];
        const found = points.every(point => at(...point).closest("[data-handle]") === card);
        const name = card.querySelector(".face-name")?.textContent;
        const [x, y, lit] = [left + width / 2, top + height / 2, card.matches(".lit")];
        return { id: card.id, name, x, y, area: width * height, found, lit };
    }).sort((one, other) => one.area - other.area)"""

_DIMMED = """() => [...document.querySelectorAll("#table .card.lit, #table .card.lit > .face")]
    .filter(each => getComputedStyle(each).filter !== "none" || getComputedStyle(each).opacity < 1)
    .map(each => each.id)"""


@cache
def crowded(line_up, language="en"):
    """Tables from one game, the most crowded first."""
    game, options = LINE_UPS[line_up]
    tables = bots_tables(find_game(game), 1, language, options, share=0.06)
    return sorted(tables, key=lambda table: -len(table.in_play))


def phone(server, visit, line_up, language="en"):
    link = room_for(server, LINE_UPS[line_up][0])
    return visit(link, size=PHONE, touch=True, language=language).connected().page


def tap(page, locator):
    box = locator.bounding_box()
    page.touchscreen.tap(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)


@pytest.mark.parametrize("line_up", LINE_UPS)
def test_crowded_tables_fit_and_each_small_card_takes_its_own_tap(server, visit, line_up):
    language = ("en", "ja")[list(LINE_UPS).index(line_up) % 2]
    page, tables = phone(server, visit, line_up, language), crowded(line_up, language)
    for table in tables[2::-1]:
        assert table.faults(page) == NO_FAULTS
        assert page.evaluate(_DIMMED) == []

    cards = page.evaluate(_CARDS)
    assert cards and [card["id"] for card in cards if not card["found"]] == []
    for card in [each for each in cards if each["name"] and not each["lit"]][:1]:
        page.touchscreen.tap(card["x"], card["y"])
        expect(page.locator("#sheet .look > .card .face-name")).to_have_text(card["name"])
        page.keyboard.press("Escape")

    for width, height in (SMALL_PHONE, LANDSCAPE):
        page.set_viewport_size({"width": width, "height": height})
        assert tables[len(tables) // 2].faults(page) == NO_FAULTS
    page.set_viewport_size({"width": DESKTOP[0], "height": DESKTOP[1]})
    faults = tables[len(tables) // 2].faults(page)
    assert faults["fit"] == faults["text"] == []


def test_a_sheet_opens_at_its_top_and_lists_folded_gear_as_cards_that_open(server, visit):
    page = phone(server, visit, "cyberpunk")
    next(table for table in crowded("cyberpunk") if " folds" in table.html).show(page)
    host = page.locator(".folds > .card:not(.lit)").first
    gear = page.locator(f"#{host.get_attribute('data-attached').split()[-1]}")
    expect(gear).to_be_hidden()

    tap(page, host)
    listed = page.locator("#sheet .relatives .attached").last
    listed.scroll_into_view_if_needed()
    tap(page, listed)

    title = page.locator("#sheet .look > .card .face-name")
    expect(title).to_have_text(gear.locator(".face-name").text_content())
    expect(title).to_be_in_viewport(ratio=1)
    assert page.locator("#sheet").evaluate("sheet => sheet.scrollTop") == 0


def test_a_sheet_has_its_moves_above_what_is_attached(server, visit):
    page = phone(server, visit, "cyberpunk")
    hosts = page.locator(".card.lit[data-attached]")
    next(table for table in crowded("cyberpunk") if table.show(page) or hosts.count())
    hosts.first.dispatch_event("contextmenu")
    move, attached = (page.locator(f"#sheet {each}").first for each in ("[data-option]", ".relatives"))
    assert move.bounding_box()["y"] < attached.bounding_box()["y"]


def test_other_opponents_fold_to_their_standing_and_open_on_a_tap(server, visit):
    page = phone(server, visit, "cyberpunk-4")
    tables = crowded("cyberpunk-4")
    next(table for table in tables if " folding" in table.html and "far concerned" not in table.html).show(
        page
    )
    fields = page.locator("#others .cards-field:visible")
    expect(fields).to_have_count(1)
    expect(page.locator("#others [data-race=ops]:visible")).to_have_count(3)
    seat = page.locator("#others > :not(.in-focus):has(.card)").first.get_attribute("data-seat")

    tap(page, page.locator(f"#plate-{seat}"))
    expect(fields).to_have_id(f"field-{seat}")
    tap(page, page.locator(f"#plate-{seat}"))
    expect(page.locator("#sheet .pile-gear_deck")).to_be_visible()


def test_copies_stack_until_something_tells_them_apart(server, visit):
    room = server.deal()
    for copy in range(4):
        room.act(0, f"add {copy}", "add", name="Boxer", zone="staff")
    page = visit(room.link(1), size=PHONE, touch=True).connected().page
    cards = page.locator("#zone-staff-0 .card:visible")
    expect(cards.locator(".tally-mark")).to_have_text(["×4"])

    room.act(0, "rest", "rest", card=cards.get_attribute("id"))
    expect(cards).to_have_count(2)
    expect(cards.locator(".tally-mark")).to_have_text(["×3"])


def test_the_drawer_holds_the_header_the_menu_the_log_and_the_chat(server, visit):
    page = visit(server.deal().link(0), size=PHONE, touch=True).connected().page
    parts = [page.locator(each) for each in (".masthead", "#open-flag", "#log", "#chat-text")]
    assert not any(part.is_visible() for part in parts)
    tap(page, page.locator("#open-drawer"))
    for part in parts:
        expect(part).to_be_in_viewport(ratio=0.99)
    page.touchscreen.tap(10, 300)
    expect(parts[-1]).to_be_hidden()


def test_a_long_hand_can_be_reached_from_its_first_card_to_its_last(server, visit):
    room = server.deal("doctor-who")
    room.act(0, "draw", "draw", amount=30, zone="deck")
    page = visit(room.link(0), size=PHONE, touch=True).connected().page
    cards = page.locator(".hand.own .card:visible")
    assert cards.count() > 12
    for card in (cards.last, cards.first):
        card.scroll_into_view_if_needed()
        expect(card).to_be_in_viewport(ratio=0.95)
    assert page.evaluate("() => document.scrollingElement.scrollTop") == 0
