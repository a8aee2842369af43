"""Doctor Who by clicking, and what its board shows."""

from random import Random

from playwright.sync_api import expect

from tests.browser.player import PHONE, play, preferring, skip_ahead

ERAS = ("past", "present", "future")


def deal(server, first, second, seed, **options):
    seats = [{"name": "Aki", "deck": first}, {"name": "Ben", "deck": second}]
    return server.deal("doctor-who", seats, seed, options=options)


def cards_of(view, zone, seat):
    return next(each for each in view["zones"] if (each["id"], each["seat"]) == (zone, seat))


def verbs(view):
    return {option["verb"] for option in view["question"]["options"]}


def option_for(view, verb):
    return next(option for option in view["question"]["options"] if option["verb"] == verb)


def card_in(view, id):
    return next(card for zone in view["zones"] for card in zone["cards"] if card["id"] == id)


def test_two_players_click_their_way_to_a_victory(server, visit):
    room = deal(server, "invaders", "meddlers", seed=2, time_cards=3)
    aki, ben = visit(room.link(0)), visit(room.link(1), size=PHONE, language="ja")

    play([aki, ben], preferring(Random(1), "attack", "play", "episode", "solve", "support", "pass"))

    result = room.view()["result"]
    [winner] = result["winners"]
    assert result["rule"] == "D5" and "conceded" not in [line["kind"] for line in room.view()["log"]]
    for each in (aki, ben):
        expect(each.page.locator("[data-result]")).to_have_attribute("data-result", str(winner))
        expect(each.page.locator(f"#time-{1 - winner} .time-left b")).to_have_text("0")
    assert not ben.scrolls_sideways()


def test_the_board_shows_three_eras_both_stacks_and_this_turns_bonus_zone(server, visit):
    room = deal(server, "invaders", "travellers", seed=1, zone_limit=4)
    view = room.asked()
    player = visit(room.link(view["seat"])).connected()
    page = player.page

    boxes = [page.locator(f"#front-{era}").bounding_box() for era in ERAS]
    assert boxes[0]["x"] < boxes[1]["x"] < boxes[2]["x"] and len({box["y"] for box in boxes}) == 1
    tops = [cards_of(view, "time", seat)["cards"][0]["face"]["words"]["era"][0] for seat in (0, 1)]
    for seat, top in enumerate(tops):
        expect(page.locator(f"#time-{seat} .tag")).to_have_text(top.title())
        expect(page.locator(f"#time-{seat} .time-left b")).to_have_text("6")
        for era in ERAS:
            expect(page.locator(f"#{era}-{seat} .places")).to_have_text("1/4")
            expect(page.locator(f"#{era}-{seat} .tag")).to_have_text(era.title())

    bonus = tops[view["seat"]]
    page.locator(f"#front-{bonus} .era-name").click()
    expect(page.locator(".front .flag")).to_have_text(["This turn", "Bonus"])
    expect(page.locator(f"#front-{bonus} .era-name")).to_have_text(f"{bonus.title()} This turn Bonus")


def test_an_episode_lies_with_its_solver_and_support_is_gathered_against_its_number(server, visit):
    room = deal(server, "meddlers", "meddlers", seed=4)

    def is_waiting(view):
        cards = (card for era in ERAS for card in cards_of(view, era, view["seat"])["cards"])
        return any(badge["id"] == "waiting" for card in cards for badge in card["badges"])

    def needs_several(view):
        question = view["question"]
        # With fewer to pick from, the room would take the last creature without asking.
        if question["rule"] != "D16" or len(question["about"]) > 1 or len(question["options"]) < 3:
            return False
        needed = card_in(view, question["about"][0])["values"]["solve"]
        return card_in(view, option_for(view, "gather")["cards"][0])["values"]["support"] < needed

    rng = Random(4)
    view = room.play(rng, lambda view: view["question"]["rule"] == "D15" and is_waiting(view))
    seat, turn = view["seat"], view["turn"]
    player = visit(room.link(1 - seat)).connected()
    waiting = player.page.locator(f".ranks[id$='-{seat}'] .card.is-waiting").first
    expect(waiting).to_contain_text("Not yet working")
    episode = player.page.locator(f"#{waiting.get_attribute('id')}")
    skip_ahead(room, preferring(rng, "pass"), lambda view: view["turn"] > turn)
    expect(episode.locator(".mark")).to_have_text("Working")

    room = deal(server, "meddlers", "meddlers", seed=5)
    view = room.play(Random(5), needs_several)
    option = option_for(view, "gather")
    player.page.goto(room.link(view["seat"]))
    player.connected().reach(view["step"])
    needed = card_in(view, view["question"]["about"][0])["values"]["solve"]
    expect(player.page.locator("#bulletin .meter b")).to_have_text(f"0/{needed}")
    player.click(option["id"])
    support = card_in(view, option["cards"][0])["values"]["support"]
    expect(player.page.locator("#bulletin .meter b")).to_have_text(f"{support}/{needed}")


def test_both_pages_follow_a_fight_as_support_comes_in(server, visit):
    room = deal(server, "travellers", "invaders", seed=1)

    def corners(view):
        mine, theirs = (
            ("attacker", "defender") if view["seat"] == view["turn_seat"] else ("defender", "attacker")
        )
        return mine, view["panels"]["combat"][mine], view["panels"]["combat"][theirs]

    def can_save_the_day(view):
        if "support" not in verbs(view):
            return False
        _, mine, theirs = corners(view)
        support = card_in(view, option_for(view, "support")["cards"][0])["values"]["support"]
        others = [option for option in view["question"]["options"] if option["verb"] == "support"]
        return mine["loses"] and mine["energy"] + support >= theirs["energy"] and len(others) > 1

    view = room.play(Random(1), can_save_the_day)
    (role, mine, _), option = corners(view), option_for(view, "support")
    support = card_in(view, option["cards"][0])["values"]["support"]
    player, other = (visit(room.link(seat)).connected() for seat in (view["seat"], 1 - view["seat"]))
    for each in (player, other):
        expect(each.page.locator("#outlook")).to_contain_text(f"{mine['card']['name']} would lose")

    player.click(option["id"])
    player.click("add:energy")

    for each in (player, other):
        expect(each.page.locator(f"#{role} b")).to_have_text(
            [str(mine["energy"] + support), str(mine["substance"])]
        )
        expect(each.page.locator("#outlook")).to_have_text("A draw as things stand")
