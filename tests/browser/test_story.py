"""What just happened, as a phone shows it, and a page that is kept up to date by its changed parts."""

from random import Random

import pytest
from playwright.sync_api import expect

from tests.browser.player import PHONE

# Each part of each cue that comes on screen, with its words and whether it lies within the screen.
_WATCH = """() => {
    window.played = [];
    new MutationObserver(() => {
        for (const each of document.querySelectorAll("#overlay :is(p, .cue-card, .cue-arrow, .cue-mark)")) {
            const box = each.getBoundingClientRect();
            const fits = box.left > -25 && box.right < innerWidth + 25
                && box.top > -25 && box.bottom < innerHeight;
            played.push({kind: each.className || "words", text: each.textContent, fits});
        }
    }).observe(document.getElementById("overlay"), {childList: true});
}"""
# The table's markup and a fresh copy of it, less what scripts add.
_BOTH = """async () => {
    const html = await (await fetch(location.pathname + "/poll")).text();
    const fresh = new DOMParser().parseFromString(html, "text/html");
    const told = (each) => [each.tagName, each.id, each.dataset.option, each.classList.contains("lit"),
        each.children.length || each.textContent.trim()].join(" ");
    return [document, fresh].map((page) => [...page.querySelectorAll("#table *")].map(told));
}"""


def before_an_attack(server, visit, motion):
    """Return a NEGICA room in which a tag is about to be given its target, and the defender's page."""
    room = server.deal(seed=2)
    view = room.play(Random(1), lambda view: view["question"]["rule"] == "N20" and sabotages(view))
    player = visit(room.link(1 - view["seat"]), size=PHONE, touch=True).connected()
    player.page.emulate_media(reduced_motion=motion)
    player.page.evaluate(_WATCH)
    return room, view, player


def sabotages(view):
    return [each["id"] for each in view["question"]["options"] if each["id"].startswith("sabotage")]


@pytest.mark.parametrize("motion", ["no-preference", "reduce"])
def test_an_attack_is_shown_and_told_and_a_tap_skips_it(server, visit, motion):
    room, view, player = before_an_attack(server, visit, motion)
    page = player.page
    page.clock.install()
    page.clock.pause_at(page.evaluate("() => Date.now() / 1000") + 60)
    player.connected().reach(room.choose(view, sabotages(view)[0]).json()["step"])
    page.clock.run_for(100)

    played = page.evaluate("() => played")
    assert " attack " in played[0]["text"] and all(each["fits"] for each in played)
    arrows = ["cue-arrow attacked"] * 2 if motion == "no-preference" else []
    assert [each["kind"] for each in played] == ["words", *arrows]
    expect(page.locator("[data-recap] summary")).to_contain_text(played[0]["text"])

    page.locator("[data-recap] summary").tap()
    expect(page.locator("#overlay > *")).to_have_count(0)
    expect(page.locator("#recap-lines")).to_be_in_viewport(ratio=1)


def test_a_page_kept_up_to_date_is_the_page_that_would_be_loaded(server, visit):
    room, rng = server.deal("doctor-who"), Random(3)
    player = visit(room.link(0), size=PHONE).connected()
    sockets = []
    player.page.on("websocket", sockets.append)
    for turn in (2, 4):
        player.reach(room.play(rng, lambda view, turn=turn: view["turn"] >= turn)["step"])
        kept, fresh = player.page.evaluate(_BOTH)
        assert kept == fresh and not sockets

    player.page.evaluate("() => document.getElementById('status').remove()")
    player.reach(room.play(rng, lambda view: view["turn"] >= 5)["step"])
    expect(player.page.locator("#status .whose-turn")).to_contain_text("5")


def test_a_replay_on_a_phone_shows_both_hands_of_cards_with_their_own_pictures(server, visit):
    room = server.deal("duel")
    room.act(0, "once", "concede")
    page = visit(room.link(0), size=PHONE, touch=True).connected().page
    page.goto(f"{server.url}/r/{room.code}/replay?step=0")
    for seat in (0, 1):
        expect(page.locator(f"#hand-{seat} .card").first).to_be_visible()
