"""Playing by finger: how many taps a turn takes, and that none of them does harm."""

from random import Random

import pytest
from playwright.sync_api import expect

from tests.browser.player import DESKTOP, PHONE
from tests.browser.presses import play_as_bot

BOXERS = [{"deck_list": "50 Boxer"}] * 2


def test_a_phones_turns_take_at_most_one_and_a_half_times_a_desktops_clicks(server, visit):
    """`python -m bench.taps` plays whole games, and the templates too."""
    desktop, phone = visit(server.url, size=DESKTOP), visit(server.url, size=PHONE, touch=True)
    for game in ("negica", "trino", "amaterasu", "doctor-who", "cyberpunk"):
        clicked = play_as_bot(server, desktop, game, touch=False, most=4)
        tapped = play_as_bot(server, phone, game, touch=True, most=4)
        assert clicked.options == tapped.options and len(tapped.options) == 4
        assert tapped.presses <= 1.5 * clicked.presses, game


@pytest.fixture
def hiring(server, visit):
    """A phone whose player may play characters from a hand of Boxers."""
    room = server.deal(seats=BOXERS)
    view = room.play(Random(0), lambda view: view["phase"] == "strategy")
    return room, visit(room.link(view["seat"]), size=PHONE, touch=True).connected()


def touch(player, card, kind):
    box = card.bounding_box()
    points = [{"x": box["x"] + box["width"] / 2, "y": box["y"] + box["height"] / 2}] * (kind == "touchStart")
    player.screen.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})


def test_a_long_press_reads_a_card_and_a_tap_plays_it_and_can_be_undone(hiring):
    room, player = hiring
    page, step, card = player.page, player.step, player.page.locator(".hand .card.lit:visible").first
    player.screen = page.context.new_cdp_session(page)
    touch(player, card, "touchStart")
    expect(page.locator("#sheet .foreseen")).to_contain_text("Boxer")
    touch(player, card, "touchEnd")
    expect(page.locator("#sheet .legend")).to_contain_text("3 sabotage")
    assert room.view()["step"] == step
    page.locator("#sheet").get_by_role("button", name="Close").tap()
    expect(page.locator("#prompt [data-option=pass]")).to_have_class("button declines")
    card.tap()
    player.reach(step + 1)
    page.locator("#undo").tap()
    player.reach(step + 2)
    assert not any(zone["count"] for zone in room.view()["zones"] if zone["id"] == "staff")


def test_a_move_that_cannot_be_undone_is_shown_before_it_is_made(server, visit):
    room = server.deal("trino", options={"searches_per_turn": 1})  # after which the deck is shuffled
    view = room.asked()
    player = visit(room.link(view["seat"]), size=PHONE, touch=True).connected()
    step = player.step
    player.page.locator(".card.lit:visible").first.tap()
    expect(player.page.locator("#sheet")).to_contain_text("cannot be undone")
    assert room.view()["step"] == step
    player.page.locator("#sheet [data-option]").tap()
    player.reach(step + 1)


def test_a_button_that_has_just_taken_anothers_place_ignores_a_finger(server, visit):
    room = server.deal("amaterasu", options={"first_turn_battle": True})
    view = room.play(Random(0), lambda view: view["phase"] == "prebattle")
    player = visit(room.link(view["seat"]), size=PHONE, touch=True).connected()
    page, step = player.page, player.step
    page.clock.install()
    page.clock.pause_at(page.evaluate("Date.now()") / 1000 + 1)
    page.locator("#prompt [data-option=pass]").tap()
    step = player.reach(step + 1)
    changed = page.locator("#prompt [data-option]").last
    expect(changed).to_have_text("End the turn")
    changed.tap(force=True, position={"x": 8, "y": 8})
    assert room.view()["step"] == step
    page.clock.resume()
    changed.tap()
    player.reach(step + 1)


def test_a_first_game_points_once_at_the_race_the_question_and_the_hand(server, visit):
    player = visit(server.url, size=PHONE, touch=True)
    page, tour = player.page, player.page.locator("#tour")
    page.get_by_role("button", name="Play a bot").first.tap()
    expect(tour.get_by_role("button", name="How to play")).to_be_visible()
    for pointed_at in ("#hands", "#prompt", "[data-race]"):
        expect(page.locator(pointed_at).first).to_have_css("outline-style", "solid")
        page.locator("#tour-next").tap()
    page.reload()
    player.connected()
    expect(tour).to_be_hidden()
