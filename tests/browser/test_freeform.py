"""The free table, played by pointer, keys and finger."""

import pytest
from playwright.sync_api import expect

from tests.browser.player import PHONE
from tests.browser.tables import Table
from tests.browser.test_fit import SMALL_TARGETS, serious_faults
from tests.serving import HOST_KEY


def button(player, name):
    return player.page.locator("#table").get_by_role("button", name=name, exact=True)


def count(player, selector, wanted):
    expect(player.page.locator(selector)).to_have_count(wanted)


def test_a_sheet_is_dealt_in_five_clicks_and_one_device_plays_both_seats(server, visit):
    host = visit(f"{server.url}/host?key={HOST_KEY}")
    page, text = host.page, "Draw two cards, then discard one. " * 7
    sheet = f"Title;Qty;Cost;ATK;Rules\nThe Longest Name of All Imps;12;X;+4;{text}\n"
    page.locator(".bring input").set_input_files(
        {"name": "Imps.csv", "mimeType": "text/csv", "buffer": sheet.encode()}
    )
    for name in ("Import", "Make a room with these cards", "Play this seat too", "Start the match"):
        page.get_by_role("button", name=name, exact=True).click()
        if name.startswith("Make"):
            host.connected()
    count(host, "#hands .card", 5)
    page.get_by_role("button", name="testing alone").click()
    face = page.locator("#hands .face").first
    expect(face).to_contain_text(text.strip())
    face.hover()
    assert page.locator("#zoom .face-text").evaluate("text => text.scrollHeight <= text.clientHeight + 1")
    page.locator("#hands .card").first.dblclick()
    count(host, "#hands .card", 4)
    page.locator(".act-as").click()
    count(host, "#hands .card", 5)
    count(host, ".far .spread .card", 1)


def test_a_game_on_a_desktop_against_a_phone(server, visit):
    room = server.deal("freeform", [{"name": "Aki"}, {"name": "Bo"}])
    aki, bo = visit(room.link(0)).connected(), visit(room.link(1), size=PHONE, touch=True).connected()
    desk, phone = aki.page, bo.page

    # One or two taps for each of the usual moves.
    button(bo, "Draw").tap()
    count(bo, "#hands .card", 6)
    for name, left in (("Play", 5), ("Face down", 4), ("Discard", 3)):
        phone.locator("#hands .card").first.tap()
        button(bo, name).tap()
        count(bo, "#hands .card", left)
    count(aki, "#zone-play-1 .back", 1)
    phone.locator("#zone-play-1 .card").first.tap()
    button(bo, "Counter +1").tap()
    button(bo, "Rest").tap()
    expect(desk.locator("#zone-play-1 .rested")).to_contain_text("Counter 1")
    button(bo, "Aki's Life −1").tap()
    expect(desk.locator("#counter-life-0 b")).to_have_text("19")
    button(bo, "Ready all").tap()
    count(aki, ".rested", 0)

    # Several cards are one step and one undo, and a pick outlives the other player's move.
    for at in range(3):
        desk.locator("#hands .card").nth(at).click(modifiers=["Shift"])
    button(bo, "Draw").tap()
    expect(desk.locator("#zone-hand-1 b")).to_have_text("4")
    desk.keyboard.press("p")
    count(aki, "#zone-play-0 .card", 3)
    desk.keyboard.press("u")
    count(aki, "#hands .card", 5)

    # Dragging, keys on the card under the pointer, and a double click that must not draw as well.
    desk.locator("#hands .card").first.drag_to(desk.locator("#zone-play-0"))
    desk.locator("#zone-play-0 .card").hover()
    desk.keyboard.press("r")
    count(bo, "#zone-play-0 .rested", 1)
    desk.locator("#hands .card").first.click()
    desk.get_by_role("button", name="Top of deck").dblclick()
    count(aki, "#hands .card", 3)

    # The top of the deck is reordered by taps, out of the other's sight.
    phone.locator("#zone-deck-1").tap()
    button(bo, "Top 3").tap()
    count(bo, "#tray-deck-1 .card", 3)
    count(aki, "#tray-deck-1", 0)
    second = phone.locator("#tray-deck-1 .card").nth(1)
    handle = second.get_attribute("id")
    second.tap()
    button(bo, "Move left").tap()
    expect(phone.locator("#tray-deck-1 .card").first).to_have_id(handle)
    name = phone.locator(f"#{handle} .face-name").inner_text()
    button(bo, "Close").tap()
    button(bo, "Draw").tap()
    count(bo, "#hands .card", 5)
    expect(phone.locator("#hands .face-name").last).to_have_text(name)

    # A search.
    desk.mouse.move(0, 0)
    desk.keyboard.press("s")
    desk.locator("#tray-deck-0 input").fill("boar")
    desk.locator("#tray-deck-0 .card:visible").first.dblclick()
    expect(desk.locator("#hands .face-name").last).to_have_text("Ember Boar")
    button(aki, "Shuffle and close").click()
    count(aki, "#tray-deck-0", 0)
    count(aki, "#hands .card", 4)

    button(bo, "End turn").tap()
    expect(desk.locator("#status")).to_contain_text("Turn 2")
    button(bo, "Rules").tap()
    expect(phone.locator("#sheet")).to_contain_text("A turn, in short")
    phone.keyboard.press("Escape")
    assert not bo.scrolls_sideways()

    phone.once("dialog", lambda dialog: dialog.accept())
    button(bo, "More").tap()
    phone.locator("[data-tool=win]").last.tap()
    button(aki, "Agree").click()
    expect(phone.locator("[data-result]")).to_have_attribute("data-result", "1")
    desk.get_by_role("link", name="Watch the replay").click()
    desk.locator("#go-last").click()
    count(aki, "#zone-play-1 .face:not(.back)", 2)


def test_a_finger_drags_and_a_list_alone_is_played_on_pages_that_fit(server, visit):
    host = visit(f"{server.url}/host?key={HOST_KEY}", size=PHONE, touch=True, language="ja", dark=True)
    page = host.page
    page.locator("button[value=freeform]").tap()
    host.connected()
    page.select_option("#option-players", "1")
    count(host, ".chair", 1)
    page.locator("#seat-0-list summary").tap()
    deck = b'<deck><section name="Leader"><card qty="1">Big Boss</card></section>'
    deck += b'<section name="Deck"><card qty="9">Hired Hand</card></section></deck>'
    page.locator("#seat-0-file").set_input_files({"name": "a.o8d", "mimeType": "text/xml", "buffer": deck})
    expect(page.locator("#seat-0-starts")).to_contain_text("山札 9 · 場 1")
    page.locator("#start").tap()
    expect(page.locator("#zone-play-0")).to_contain_text("Big Boss")

    start, end = (page.locator(each).first.bounding_box() for each in ("#hands .card", "#zone-play-0"))
    x, ys = start["x"] + 20, (start["y"] + 40, start["y"], start["y"] - 80, end["y"] + 60)
    screen = page.context.new_cdp_session(page)
    for kind, y in zip(("touchStart", "touchMove", "touchMove", "touchMove"), ys, strict=True):
        screen.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": [{"x": x, "y": y}]})
    screen.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
    count(host, "#zone-play-0 .card", 2)

    assert page.evaluate(SMALL_TARGETS) == []
    page.locator("#zone-play-0 .card").first.tap()
    button(host, "その他").tap()
    assert serious_faults(page) == [] and not host.scrolls_sideways()
    page.goto(f"{server.url}/workshop/freeform/0/table")
    assert serious_faults(page) == [] and not host.scrolls_sideways()


def test_a_small_phone_shows_a_played_card_and_a_long_name_is_whole(server, visit):
    deck = "20 Galleon of the Extremely Long Northern Trade Company"
    room = server.deal("freeform", [{"deck_list": deck}] * 2)
    player = visit(room.link(0), size=(360, 640), touch=True).connected()
    player.page.locator("#hands .card").first.tap()
    button(player, "Play").tap()
    played = player.page.locator("#zone-play-0 .card")
    above_the_bar = "card => card.getBoundingClientRect().bottom <= bar.getBoundingClientRect().top"
    assert played.evaluate(above_the_bar)
    played.tap()
    button(player, "Read the card").tap()
    name = player.page.locator("dialog[open] .face-name")
    assert name.evaluate("name => name.scrollHeight <= name.clientHeight + 4")


@pytest.mark.parametrize("players", [2, 4])
def test_a_crowded_table_fits_a_phone_and_a_tap_picks_the_card_under_it(server, visit, players):
    room = server.deal("freeform", players, options={"players": players})
    for seat in range(players):
        room.act(seat, "fill", "take", origin="deck", zone="play", amount=12)
    page = visit(room.link(0), size=PHONE, touch=True).connected().page
    in_play = [card["id"] for zone in room.view(0)["zones"] if zone["id"] == "play" for card in zone["cards"]]
    assert len(in_play) == 12 * players
    table = Table(page.locator("#table").evaluate("table => table.outerHTML"), in_play)
    assert table.faults(page) == {"fit": [], "text": [], "targets": []}
    for id in (in_play[11], in_play[12]):
        box = page.locator(f"#{id}").bounding_box()
        page.touchscreen.tap(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
        expect(page.locator(".card.picked")).to_have_id(id)


@pytest.mark.parametrize("between", ["#bar [data-does=more]", "#board"])
def test_two_taps_with_another_between_them_are_no_double_tap(server, visit, between):
    player = visit(server.deal("freeform").link(0)).connected()
    tap_at_once = """targets => targets.map(each => document.querySelector(each)).forEach(
        each => each.dispatchEvent(new MouseEvent("click", { bubbles: true, detail: 1 })))"""
    player.page.evaluate(tap_at_once, ["#hands .card", between, "#hands .card"])
    player.page.keyboard.press("Escape")
    player.page.keyboard.press("d")
    count(player, "#hands .card", 6)
    count(player, "#zone-play-0 .card", 0)
