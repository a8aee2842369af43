"""A match of Amaterasu between two teams of two, by clicking."""

from random import Random

from playwright.sync_api import expect

from tests.browser.player import PHONE, play, preferring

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
    players = [visit(room.link(seat)) for seat in range(3)]
    players.append(visit(room.link(3), size=PHONE, language="ja"))
    pick = preferring(Random(SEED), *EAGER)

    # The dice are on every page, and light the cards that they allow. Only a team sees its hands.
    play(players, pick, until=lambda: room.asked()["question"]["rule"] == "A17")
    view = room.asked()
    rolled = [die["face"] for die in view["panels"]["dice"]]
    for seat, player in enumerate(players):
        dice = player.connected().page.locator("#dice .die")
        assert [int(die.get_attribute("aria-label")[0]) for die in dice.all()] == rolled
        hands = [hand.get_attribute("id") for hand in player.page.locator(".hand").all()]
        assert hands == [f"hand-{seat}", f"hand-{seat ^ 1}"]
    lit = players[view["seat"]].page.locator(".hand.own .card.lit [class*=badge-die]")
    assert sorted(map(int, lit.all_inner_texts())) == sorted(set(rolled))
    expect(players[view["seat"] ^ 1].page.locator(".hand.other .is-summonable")).to_have_count(
        len(set(rolled))
    )

    play(players, pick, until=lambda: any(seat["out"] for seat in room.view()["seats"]))
    expect(players[0].page.locator(".plate.out")).to_have_count(1)

    # The chain is on show while it waits for an answer, and again once it has unwound.
    play(players, pick, until=lambda: room.asked()["question"]["rule"] == "A26")
    [waiting] = room.view()["chain"]
    for player in players[:3]:
        expect(player.page.locator("#chain")).to_contain_text(waiting["name"])
    play(players, pick, until=lambda: not room.view()["chain"])
    for player in players:
        expect(player.page.locator("#unwound li")).to_have_count(2)
    expect(players[0].page.locator("#unwound li.negated:last-child")).to_contain_text(waiting["name"])

    # The score follows each game.
    play(players, pick, until=lambda: room.view()["panels"]["game"] == 2)
    assert sorted(players[0].page.locator("#score .tally b").all_inner_texts()) == ["0", "1"]
    expect(players[0].page.locator(".last-game")).to_contain_text("took the last game")

    play(players, pick)

    result = room.view()["result"]
    assert result["rule"] == "A9" and result["winners"] in ([0, 1], [2, 3])
    for player in players:
        page = player.page
        expect(page.locator("[data-result]")).to_have_attribute(
            "data-result", "{},{}".format(*result["winners"])
        )
        expect(page.locator(f"#score .team-{result['winners'][0] // 2} b")).to_have_text("2")
        assert player.loads == 1 and not player.scrolls_sideways()
