"""Studying a replay in a browser."""

import re
from random import Random

import pytest
from playwright.sync_api import expect

from tests.app.replays.matches import conceded, played_to, seated
from tests.app.workshop.test_sets import Designer
from tests.browser.player import DESKTOP, PHONE, play, preferring
from tests.browser.test_fit import SMALL_TARGETS, serious_faults
from tests.browser.test_negica import RACE


def test_from_a_flag_made_in_play_to_a_note_a_fork_and_the_end_of_the_new_game(server, visit):
    room = played_to(server, 4, options={"win_levels": 2}, seed=3)
    seat = room.asked()["seat"]
    player = visit(room.link(seat)).connected()
    page, flagged = player.page, player.step
    page.locator("#open-flag").click()
    page.locator("#sheet textarea").fill("Was this the right move?")
    page.locator("#sheet .primary").click()
    expect(page.locator("#remarks")).to_contain_text("Was this the right move?")
    room.play(Random(1), lambda view: view["step"] > flagged + 3)
    room.act(seat, "end", "concede")

    page.get_by_role("button", name="How was it?").click()
    page.get_by_label("How much fun").select_option("4")
    page.get_by_label("What was unclear?").fill("When a booth opens")
    page.get_by_role("button", name="Send to the designer").click()
    expect(page.locator("#sheet")).to_contain_text("Thank you")

    page.goto(f"{server.url}/replays/morning")
    expect(page.locator("#answers")).to_contain_text("When a booth opens")
    page.locator(".note", has_text="Was this the right move?").get_by_role("link", name=room.code).click()
    expect(page.locator("#table")).to_have_attribute("data-step", str(flagged))
    expect(page.locator(".roads .taken")).to_have_count(1)
    page.locator("#tab-notes").click()
    page.locator("#note-text").fill("Try the other way.")
    page.get_by_role("button", name="Add the note").click()
    expect(page.locator(".note-note.current")).to_contain_text("Try the other way.")

    page.get_by_role("button", name="Play from here").click()
    page.get_by_label("Hidden cards").select_option("true")
    page.get_by_role("button", name="Start the new room").click()
    expect(page.locator("#status")).to_contain_text("Forked from a replay")
    assert room.code not in page.url
    assert play([player], preferring(Random(3), *RACE)) > 0
    expect(page.locator("[data-result]")).to_be_visible()


def test_the_keys_the_chart_the_search_and_playing_all_move_through_a_replay(server, visit):
    room = played_to(server, 5)
    room.act(0, "end", "concede")
    last = room.view()["step"]
    player = visit(f"{room.link()}/replay")
    page, table = player.page, player.page.locator("#table")

    for key, link in (("ArrowDown", "next_turn"), ("PageDown", "next_phase"), ("ArrowUp", "previous_turn")):
        step = page.locator(f"#go-{link}").get_attribute("href").split("&")[0].removeprefix("?step=")
        assert step != str(player.step)
        page.keyboard.press(key)
        expect(table).to_have_attribute("data-step", step)
    chart = page.locator("#chart").bounding_box()
    page.mouse.click(chart["x"] + chart["width"] * 10 / last, chart["y"] + 40)
    expect(table).to_have_attribute("data-step", "10")
    page.locator("#eyes").select_option("1")
    expect(page.locator(".hand")).to_have_count(1)
    assert "step=10&eyes=1" in page.url

    page.locator("#tab-log").click()
    page.locator("#wanted").fill("concedes")
    page.keyboard.press("Enter")
    page.locator(".hit-line").click()
    expect(table).to_have_attribute("data-step", str(last))

    page.locator("#scrubber").fill(str(last - 8))
    expect(table).to_have_attribute("data-step", str(last - 8))
    page.locator("#speed").select_option("8")
    page.get_by_role("button", name="Play", exact=True).click()
    expect(table).to_have_attribute("data-step", str(last))
    expect(page.get_by_role("button", name="Play", exact=True)).to_be_visible()
    assert player.loads == 1


def test_no_form_of_a_replay_loses_what_was_typed_or_acts_twice(server, visit):
    room = played_to(server, 2)
    seated(room, 0).send(flag="Look here")
    room.act(0, "end", "concede")
    page = visit(f"{room.link()}/replay?step=5&tab=notes").page
    text, card = page.locator("#note-text"), page.locator("#note-card")
    text.fill("  ")
    [picked] = card.select_option(index=1)
    page.get_by_role("button", name="Add the note").click()
    expect(page.locator("#notes .problem")).to_have_text("A note needs some text.")

    text.fill("Half writen")
    page.locator(".tick").click()
    expect(page.locator(".note.handled")).to_have_count(1)
    page.locator("#tab-log").click()
    expect(text).to_have_count(0)
    page.locator("#tab-notes").click()
    expect(text).to_have_value("Half writen")
    expect(card).to_have_value(picked)
    page.get_by_role("button", name="Add the note").dblclick()
    expect(page.locator(".note-note .said")).to_have_text(["Half writen"])
    expect(text).to_have_value("")

    page.get_by_text("Edit", exact=True).click()
    page.locator(".edit-note textarea").fill("Whole")
    page.get_by_role("button", name="Save", exact=True).click()
    expect(page.locator(".note-note .said")).to_have_text(["Whole"])
    page.get_by_text("Edit", exact=True).click()
    page.get_by_role("button", name="Delete").click()
    expect(page.locator(".note-note")).to_have_count(0)

    page.goto(f"{server.url}/replays")
    page.locator("[type=file]").set_input_files({"name": "a.json", "mimeType": "text/plain", "buffer": b"{"})
    page.get_by_role("button", name="Import").click()
    expect(page.locator("main .problem")).to_contain_text("cut off")
    expect(page.locator("[type=file]")).to_have_value(re.compile("a.json"))


def test_a_refused_fork_and_closed_questions_keep_their_forms(server, visit):
    room, designer = conceded(server, 1), Designer(server)
    designer.import_file("name,type,attribute,sabotage,hp\nStranger,character,art,1,1\n")
    page = visit(room.link(0)).connected().page
    page.get_by_role("button", name="How was it?").click()
    page.get_by_label("What was unclear?").fill("Guards")
    page.keyboard.press("Escape")
    page.goto(f"{room.link()}/replay")
    page.get_by_role("button", name="How was it?").click()
    expect(page.get_by_label("What was unclear?")).to_have_value("Guards")
    page.keyboard.press("Escape")

    page.get_by_role("button", name="Play from here").click()
    page.get_by_label("Your name").fill("Chie")
    page.get_by_label("Card set").select_option(f"{designer.url.split('/')[-1]}:1")
    page.get_by_role("button", name="Start the new room").click()
    expect(page.locator("#sheet .problem")).to_contain_text("none of this match's cards")
    expect(page.get_by_label("Your name")).to_have_value("Chie")


@pytest.mark.parametrize(("size", "language"), [(DESKTOP, "en"), (PHONE, "ja")])
def test_the_pages_fit_and_have_no_serious_fault(server, visit, size, language):
    room, phone = played_to(server, 4), size == PHONE
    card = next(zone for zone in room.view(0)["zones"] if zone["id"] == "hand")["cards"][0]
    seated(room, 0).send(flag="Too strong", card=card["id"])
    room.act(0, "end", "concede")
    player = visit(room.link(0), size=size, language=language, touch=phone, dark=phone)
    replay = f"/r/{room.code}/replay?step=12"
    for path in (replay, f"{replay}&tab=notes", f"{replay}&tab=log&q=a", "/replays", "/replays/morning"):
        player.page.goto(server.url + path)
        assert serious_faults(player.page) == [] and not player.scrolls_sideways(), path
        if phone:
            assert player.page.evaluate(SMALL_TARGETS) == [], path
        elif path.startswith(replay):
            assert player.page.evaluate("() => document.documentElement.scrollHeight") <= size[1], path
    player.page.locator("#notes a[href*=cards]").first.click()
    expect(player.page.locator(".card-story .face")).to_be_visible()
    assert serious_faults(player.page) == [] and not player.scrolls_sideways()
