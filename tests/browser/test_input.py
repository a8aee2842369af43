"""Mice, fingers, keyboards and Japanese input."""

import time
from random import Random

import pytest
from playwright.sync_api import expect

BOXERS = [{"name": name, "deck_list": "50 Boxer"} for name in ("Aki", "Ben")]


def count(view, zone):
    return next(each["count"] for each in view["zones"] if (each["id"], each["seat"]) == (zone, view["seat"]))


@pytest.fixture
def hiring(server):
    """A room whose asked seat can play three Boxers, and that seat."""
    room = server.deal(seats=BOXERS)
    return room, room.play(Random(0), lambda view: view["phase"] == "strategy")["seat"]


def test_a_double_click_does_not_answer_the_next_question_too(server, visit):
    room = server.deal(seats=BOXERS, options={"hand_limit": 5})
    seat = room.asked()["seat"]
    player = visit(room.link(seat)).connected()
    mouse, start = player.page.context.new_cdp_session(player.page), time.time()
    for clicks in (1, 2):
        box = player.page.locator(".hand .card").first.bounding_box()
        # The clicks are stamped 0.2 s apart, however long the next question takes to come.
        click = {
            "x": box["x"] + 20,
            "y": box["y"] + 20,
            "clickCount": clicks,
            "timestamp": start + clicks / 5,
        }
        for half in ("mousePressed", "mouseReleased"):
            mouse.send("Input.dispatchMouseEvent", {"type": half, "button": "left", **click})
        player.reach(1)
    player.page.locator("#chat-text").fill("done")
    player.page.keyboard.press("Enter")
    expect(player.page.locator("#remarks")).to_contain_text("done")
    assert count(room.view(seat), "hand") == 7


def test_hover_shows_a_card_large_with_its_modifiers_and_why_it_cannot_be_played(server, visit):
    rules = ["always: all staff get +2 sabotage"]
    room = server.deal(seats=BOXERS, rules=rules, options={"characters_per_turn": 1})
    view = room.play(Random(0), lambda view: view["phase"] == "strategy")
    room.act(view["seat"], "1", "add", name="Lemonade Stand")
    player = visit(room.link(view["seat"])).connected()
    player.click(next(each for each in player.offered() if each.startswith("character")))
    player.page.locator("[id^=zone-staff] .card").hover()
    expect(player.page.locator("#zoom")).to_contain_text("sabotage +2")
    player.page.locator(".hand .card.barred").first.click()
    expect(player.page.locator("#sheet .rule")).to_contain_text("Play up to 3 characters")


def test_a_whole_game_is_played_by_keyboard(server, visit):
    seats = [{"deck_list": "8 Boxer\n8 Lemonade Stand"}] * 2
    room = server.deal(seats=seats, options={"deck_size": 16, "win_levels": 1})
    players = [visit(room.link(seat)).connected() for seat in (0, 1)]
    for _ in range(80):
        view = room.asked()
        if view["result"]:
            break
        player = players[view["seat"]]
        player.reach(view["step"])
        verbs = [option["verb"] for option in view["question"]["options"]]
        wanted = next(verb for verb in ("open", "project", "character", "pass", *verbs) if verb in verbs)
        for _ in verbs:
            player.page.keyboard.press("ArrowRight")
            if player.page.evaluate("() => document.activeElement.dataset.option").split(":")[0] == wanted:
                break
        player.page.keyboard.press("Enter")
        player.reach(view["step"] + 1)
    assert room.view()["result"]["rule"] == "N3"


def test_the_enter_that_confirms_japanese_input_does_not_send_the_line(hiring, visit):
    room, seat = hiring
    player = visit(room.link(seat), language="ja").connected()
    chat = player.page.locator("#chat-text")
    chat.focus()
    keyboard = player.page.context.new_cdp_session(player.page)
    keyboard.send("Input.imeSetComposition", {"text": "よろしく", "selectionStart": 4, "selectionEnd": 4})
    room.act(1 - seat, "a push in mid-word", "roll")
    player.reach(room.view()["step"])
    enter = {"type": "keyDown", "key": "Enter", "code": "Enter", "text": "\r", "windowsVirtualKeyCode": 229}
    keyboard.send("Input.dispatchKeyEvent", enter)
    keyboard.send("Input.insertText", {"text": "宜しく"})
    keyboard.send("Input.dispatchKeyEvent", enter)  # as Safari sends it, after the composition has ended
    expect(chat).to_have_value("宜しく")

    player.page.keyboard.press("Enter")

    expect(player.page.locator("#remarks p")).to_have_count(1)
    expect(player.page.locator("#remarks")).to_contain_text("宜しく")
    expect(chat).to_have_value("")
