"""Cyberpunk for three, by clicking."""

from random import Random

from playwright.sync_api import expect

from tests.browser.player import PHONE, play, preferring

SEATS = [
    {"name": "Aki", "deck": "gang"},
    {"name": "Ben", "deck": "mob"},
    {"name": "Chika", "deck": "militech"},
]
SPENDING = ("pay", "play", "give", "leave")
RUNNING = ("solve", "attack", "send", "defend", "go", "support", "hit_all", "hit")
SEED = 96


def cards_in(view, zone, seat):
    return next(each["cards"] for each in view["zones"] if (each["id"], each["seat"]) == (zone, seat))


def lay_out(room, zone, *names):
    """With table tools, give seat 0 these cards, each attached to the one before."""
    host = None
    for name in names:
        assert room.act(0, f"add {name}", "add", name=name, zone=zone).status_code == 200
        card = cards_in(room.view(), zone, 0)[-1]["id"]
        assert (
            host is None or room.act(0, f"attach {name}", "attach", card=card, host=host).status_code == 200
        )
        host = card


def width(locator):
    return locator.first.bounding_box()["width"]


def test_three_players_click_their_way_to_a_victory(server, visit):
    room = server.deal("cyberpunk", SEATS, seed=SEED, options={"players": 3, "ops_to_win": 10})
    aki, ben, chika = players = [
        visit(room.link(0)),
        visit(room.link(1), size=PHONE, language="ja"),
        visit(room.link(2)),
    ]
    eager, page = preferring(Random(SEED), *SPENDING, *RUNNING, "take", "pass"), aki.page

    def pick(offered):
        """In the rules' own order, so that the layout of the page does not change the game."""
        options = [option["id"] for option in room.asked()["question"]["options"]]
        assert set(offered) == set(options)
        return eager(options)

    for seat in range(3):
        races = page.locator(f"#side-{seat} .races .meter")
        expect(races).to_have_text(["Ops 0/10 10 to go", "Style 0/100 100 to go"])
    expect(page.locator("#side-1 .victory .meter")).to_contain_text("50 to go")
    expect(page.locator("#side-1 .checklist .missing")).to_have_count(7)
    expect(ben.page.locator("#side-0 .checklist .missing")).to_contain_text("パンクノート")
    assert width(page.locator("#side-0")) > width(page.locator("#side-1"))
    assert width(page.locator("#side-0 .card")) > width(page.locator("#side-1 .card"))

    play(players, pick, until=lambda: room.asked()["question"]["rule"] == "C9")
    payer = players[room.view()["question"]["seat"]]
    expect(payer.page.locator("#prompt [data-option]").first).to_have_attribute("data-option", "pay")
    assert payer.page.locator("#board .card.lit").count() > 1

    play(players, pick, until=lambda: (run := room.view()["panels"]["run"]) and run["defence"]["team"])
    run = room.view()["panels"]["run"]
    expect(page.locator("#run .party-team")).to_contain_text(run["sender"]["team"][0]["card"]["name"])
    expect(page.locator("#run .party-defenders")).to_contain_text(run["defence"]["team"][0]["card"]["name"])
    expect(page.locator("#run .security b")).to_have_text(
        [str(run[key]["now"]) for key in ("m_sec", "e_sec")]
    )
    expect(page.locator("#run .forecast")).to_have_text(run["forecast"])

    play(players, pick)

    result = room.view()["result"]
    assert result["rule"] == "C5"
    for player in players:
        expect(player.page.locator("[data-result]")).to_have_attribute(
            "data-result", str(result["winners"][0])
        )
    assert not ben.scrolls_sideways() and not chika.scrolls_sideways()


def test_the_board_sums_a_runners_gear_and_lists_what_a_punknaught_needs(server, visit):
    room = server.deal("cyberpunk", SEATS, options={"players": 3})
    room.play(Random(1), until=lambda view: view["turn"] == 1)
    lay_out(room, "runners", "Hired Gun", "Piston Arms")
    lay_out(room, "locations", "Pawn Shop", "Punknaught Chassis", "Dirt Bike")
    [runner] = cards_in(room.view(), "runners", 0)
    bonus = runner["attached"][0]["values"]["short"]
    page = visit(room.link(0)).connected().page

    kit = page.locator("#side-0 .runners > .kit").first
    expect(kit.locator("> .card .stat-short > span")).to_have_text(
        str(runner["face"]["numbers"]["short"] + bonus)
    )
    expect(kit.locator(".tucked .face-name")).to_have_text("Piston Arms")
    kit.locator("> .card").hover()
    expect(page.locator("#zoom")).to_contain_text(f"short offense +{bonus} Piston Arms")
    expect(page.locator("#zoom")).to_contain_text("Solo Shares its power between short offense and defense")
    expect(page.locator("#side-0 .building")).to_contain_text("6 wheels of cars or bikes")
    expect(page.locator("#side-0 .building span")).to_have_count(4)


def test_four_crowded_sides_fit_a_laptop(server, visit):
    room = server.deal("cyberpunk", [*SEATS, {"name": "Dev", "deck": "ncpd"}], options={"players": 4})
    room.play(Random(1), until=lambda view: view["turn"] == 1)
    crowds = {
        0: {"runners": ("Hired Gun", 13), "locations": ("Pawn Shop", 6), "stash": ("Piston Arms", 7)},
        2: {"runners": ("Hired Gun", 11), "locations": ("Pawn Shop", 10)},
        3: {"runners": ("Hired Gun", 7), "locations": ("Pawn Shop", 7)},
    }
    for seat, zones in crowds.items():
        for zone, (name, count) in zones.items():
            for copy in range(count):
                assert room.act(seat, f"{seat} {zone} {copy}", "add", name=name, zone=zone).status_code == 200
    page = visit(room.link(0)).connected().page

    expect(page.locator("#side-2 .streets .card")).to_have_count(22)
    hidden = "all => all.map(each => each.scrollHeight - each.clientHeight)"
    assert max(page.locator("#board, .streets, .stash").evaluate_all(hidden)) <= 1
