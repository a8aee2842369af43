"""A match of Amaterasu between two teams of two, as its pages show it."""

from random import Random

from playwright.sync_api import expect

from tests.browser.player import PHONE, preferring, skip_ahead

SEATS = [
    {"name": "Aki", "deck": "miko"},
    {"name": "Ben", "deck": "wrestler"},
    {"name": "Chika", "deck": "ascetic"},
    {"name": "Dev", "deck": "ferrywoman"},
]
SEED = 2
EAGER = ("summon", "activate", "use", "strike", "attack")


def test_four_players_roll_chain_and_fight_to_a_victory(server, visit):
    room = server.deal("amaterasu", SEATS, seed=SEED, options={"teams": "2v2", "opening_truce": True})
    pick = preferring(Random(SEED), *EAGER)
    view = skip_ahead(room, pick, lambda view: view["question"]["rule"] == "A17")
    seat = view["seat"]
    mate, player = visit(room.link(seat ^ 1)).connected(), visit(room.link(seat), size=PHONE).connected()
    page = mate.page

    # The dice are on every page, and light the cards that they allow. Only a team sees its hands.
    rolled = [die["face"] for die in view["panels"]["dice"]]
    for each in (mate, player):
        assert [
            int(die.get_attribute("aria-label")[0]) for die in each.page.locator("#dice .die").all()
        ] == rolled
    assert [hand.get_attribute("id") for hand in page.locator(".hand").all()] == [
        f"hand-{seat ^ 1}",
        f"hand-{seat}",
    ]
    lit = player.page.locator(".hand.own .card.lit [class*=badge-die]")
    assert sorted(map(int, lit.all_inner_texts())) == sorted(set(rolled))
    expect(page.locator(".hand.other .is-summonable")).to_have_count(len(set(rolled)))
    player.click(pick(player.offered()))
    expect(page.locator("#near-camp .summoner")).to_have_text(SEATS[seat]["name"])
    player.page.close()

    # The chain is on show while it waits for an answer, and again once it has unwound.
    [waiting, *_] = skip_ahead(room, pick, lambda view: view["chain"])["chain"]
    expect(page.locator("#chain")).to_contain_text(waiting["name"])
    skip_ahead(room, pick, lambda view: not view["chain"])
    expect(page.locator("#unwound")).to_contain_text(waiting["name"])

    # The score follows each game.
    skip_ahead(room, pick, lambda view: view["panels"]["game"] == 2)
    expect(page.locator(".last-game")).to_contain_text("took the last game")
    assert sorted(page.locator(".tally b").all_inner_texts()) == ["0", "1"]

    result = skip_ahead(room, pick)["result"]
    assert result["rule"] == "A9" and result["winners"] in ([0, 1], [2, 3])
    expect(page.locator("[data-result]")).to_have_attribute("data-result", "{},{}".format(*result["winners"]))
    expect(page.locator(f"#team-{result['winners'][0] // 2} .tally b")).to_have_text("2")
    assert mate.loads == 1
