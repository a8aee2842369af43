"""Cyberpunk for three, by clicking."""

import re
from random import Random

from playwright.sync_api import expect

from tests.browser.player import PHONE, play, preferring, skip_ahead

SEATS = [
    {"name": "Aki", "deck": "gang"},
    {"name": "Ben", "deck": "mob"},
    {"name": "Chika", "deck": "militech"},
]
SPENDING = ("pay", "play", "give", "leave")
RUNNING = ("solve", "attack", "send", "defend", "go", "support", "hit_all", "hit")
SEED = 5


def cards_in(view, zone, seat):
    return next(each["cards"] for each in view["zones"] if (each["id"], each["seat"]) == (zone, seat))


def lay_out(room, zone, *names):
    """With table tools, give seat 0 these cards, each attached to the one before."""
    host = None
    for name in names:
        assert room.act(0, f"add {name}", "add", name=name, zone="hand" if host else zone).status_code == 200
        card = cards_in(room.view(0), "hand" if host else zone, 0)[-1]["id"]
        assert (
            host is None or room.act(0, f"attach {name}", "attach", card=card, host=host).status_code == 200
        )
        host = card


def test_three_players_pay_run_and_come_to_a_victory(server, visit):
    room = server.deal("cyberpunk", SEATS, seed=SEED, options={"players": 3, "ops_to_win": 10})
    eager = preferring(Random(SEED), *SPENDING, *RUNNING, "take", "pass")
    view = skip_ahead(room, eager, lambda view: view["question"]["rule"] == "C9")
    payer = visit(room.link(view["seat"])).connected()
    page = payer.page
    for seat in range(3):
        expect(page.locator(f"#plate-{seat} [data-race=ops] b")).to_have_text("0/10")
    expect(page.locator("#plate-1 .victory .meter small")).to_have_text("/50")
    expect(page.locator("#plate-1 .checklist span:not(.moment)")).to_have_count(7)
    for plate in page.locator(".far .plate").all():
        assert not re.search(r"\byour?\b", plate.inner_html(), re.IGNORECASE)
    expect(page.locator("#table [data-option=pay]")).to_be_visible()
    assert page.locator("#board .card.lit").count() > 1
    page.goto("about:blank")

    view = skip_ahead(room, eager, lambda view: (run := view["panels"]["run"]) and run["defence"]["team"])
    run = view["panels"]["run"]
    players = [visit(room.link(seat), size=PHONE) for seat in range(3)]
    page = players[0].connected().page
    expect(page.locator("#run .security b")).to_have_text(
        [str(run[key]["now"]) for key in ("m_sec", "e_sec")]
    )
    expect(page.locator("#run .forecast")).to_have_text(run["forecast"])
    page.locator("#run .expand").click()
    expect(page.locator("#sheet .party-team")).to_contain_text(run["sender"]["team"][0]["card"]["name"])
    expect(page.locator("#sheet .party-defenders")).to_contain_text(run["defence"]["team"][0]["card"]["name"])
    page.keyboard.press("Escape")

    def pick(offered):
        """In the rules' own order, so that the layout of the page does not change the game."""
        options = [option["id"] for option in room.asked()["question"]["options"]]
        assert set(offered) == set(options)
        return eager(options)

    play(players, pick, until=lambda: room.view()["turn"] > view["turn"])
    for player in players:
        player.page.goto("about:blank")
    result = skip_ahead(room, eager)["result"]
    page.goto(room.link(0))
    assert result["rule"] == "C5"
    expect(page.locator("[data-result]")).to_have_attribute("data-result", str(result["winners"][0]))


def test_the_board_sums_a_runners_gear_and_lists_what_a_punknaught_needs(server, visit):
    room = server.deal("cyberpunk", SEATS, options={"players": 3})
    room.play(Random(1), until=lambda view: view["turn"] == 1)
    lay_out(room, "runners", "Hired Gun", "Piston Arms")
    lay_out(room, "locations", "Pawn Shop", "Punknaught Chassis", "Dirt Bike")
    [runner] = cards_in(room.view(), "runners", 0)
    bonus = runner["attached"][0]["values"]["short"]
    page = visit(room.link(0)).connected().page

    card = page.locator(f"#{runner['id']}")
    expect(card.locator(".stat-short > span")).to_have_text(str(runner["face"]["numbers"]["short"] + bonus))
    expect(page.locator(f"#cell-{runner['id']} .attachments .face-name")).to_have_text("Piston Arms")
    card.hover()
    expect(page.locator("#zoom")).to_contain_text(f"short offense +{bonus} Piston Arms")
    expect(page.locator("#zoom")).to_contain_text("Solo Shares its power between short offense and defense")
    expect(page.locator("#side-0 .building")).to_contain_text("6 wheels of cars or bikes")
    expect(page.locator("#side-0 .building span")).to_have_count(4)
