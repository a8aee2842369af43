"""Sockets that die, never open, or pile up; and one device for several seats."""

import pytest
from playwright.sync_api import expect

from tests.browser.player import PHONE


def test_a_socket_that_dies_in_silence_is_noticed_and_mended(server, visit):
    room, sockets = server.deal(), []

    def relay(socket):
        sockets.append(socket)
        real = socket.connect_to_server()
        real.on_message(lambda message: None if asleep and socket is sockets[0] else socket.send(message))

    asleep = False
    player = visit(room.link(0), prepare=lambda page: page.route_web_socket("**/ws*", relay)).connected()
    asleep = True
    step = room.act(1, "while it sleeps", "roll").json()["step"]

    assert player.reach(step) == step
    player.connected()
    assert (len(sockets), player.loads) == (2, 1)


def test_where_no_websocket_opens_the_page_polls(server, visit):
    room = server.deal()
    seat = room.asked()["seat"]

    def block(page):
        page.add_init_script("window.WebSocket = class extends EventTarget { static OPEN = 1; close() {} }")

    player = visit(room.link(seat), prepare=block)
    expect(player.page.locator("#connection")).to_have_attribute("data-state", "polling")
    assert player.click(player.offered()[0]) == room.view()["step"]
    player.reach(room.act(1 - seat, "roll", "roll").json()["step"])
    expect(player.page.locator("#log")).to_contain_text("rolls")


def test_everyone_sees_who_is_here_and_leaving_a_page_closes_its_socket(hasty_server, visit):
    room = hasty_server.deal()
    aki = visit(room.link(0)).connected()
    assert aki.page.url == room.link(), "the token has left the address bar"
    away = aki.page.locator("#side-1").get_by_text("away")
    expect(away).to_be_visible()
    ben = visit(room.link(1)).connected()
    expect(away).to_be_hidden()
    for _ in range(3):
        ben.page.get_by_role("link", name="Tefuda").click()
        expect(away).to_be_visible()
        ben.page.go_back()
        expect(away).to_be_hidden()
    visit(room.link()).connected()
    expect(aki.page.locator("#menu")).to_contain_text("1 watching")


def test_a_lost_seat_is_two_taps_and_anothers_agreement_away(hasty_server, visit):
    room = hasty_server.deal()
    ben, phone = visit(room.link(1)).connected(), visit(room.link(), size=PHONE, touch=True).connected()
    phone.page.locator("#find-seat").tap()
    phone.page.get_by_role("button", name="I am Player 0").tap()
    ben.page.get_by_role("button", name="Agree").click()
    expect(phone.page.locator("#hand-0 .card").first).to_be_visible()


def test_a_curtain_hides_the_hand_between_players_on_one_device(server, visit):
    player = visit(server.url)
    page, curtain = player.page, player.page.locator("#curtain")
    page.locator("button[value=negica]").click()
    player.connected()
    page.get_by_role("button", name="Play this seat too").click()
    page.get_by_role("button", name="Start the match").click()
    expect(curtain).to_be_visible()
    first = curtain.get_attribute("data-for")
    page.locator("[data-lift]").click()
    expect(curtain).to_be_hidden()
    for _ in range(20):
        if curtain.get_attribute("data-for") != first:
            break
        player.click(player.offered()[-1])

    expect(curtain).to_be_visible()
    assert curtain.bounding_box() == {"x": 0, "y": 0, "width": 1366, "height": 768}
    for _ in range(5):
        page.keyboard.press("Tab")
        assert page.evaluate("() => !document.activeElement.closest('#hands, #prompt, #board')")
    page.get_by_role("button", name="I am testing alone").click()
    page.reload()
    expect(page.locator(".hand")).to_be_visible()
    expect(curtain).to_be_hidden()


@pytest.mark.parametrize("script", ["hx-ws.min.js", "connection.js"])
def test_a_script_that_arrives_late_does_not_leave_the_page_without_its_socket(server, visit, script):
    def delay(page):
        page.route(f"**/{script}", lambda route: (page.wait_for_timeout(400), route.continue_()))

    room = server.deal()
    player = visit(room.link(room.asked()["seat"]), prepare=delay).connected()
    assert player.click(player.offered()[0]) == room.view()["step"]


def test_a_phone_shows_a_chat_line_that_lies_below_the_table(server, visit):
    room = server.deal()
    phone, laptop = visit(room.link(0), size=PHONE).connected(), visit(room.link(1)).connected()
    laptop.page.locator("#chat-text").fill("Your move!")
    laptop.page.keyboard.press("Enter")
    expect(phone.page.locator(".toast")).to_contain_text("Your move!")
    expect(laptop.page.locator(".toast")).to_have_count(0)
