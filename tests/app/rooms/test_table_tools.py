"""Table tools at a running table: where a card goes, and what the rules make of a change by hand."""

from random import Random

import pytest

from tests.app.web.guest import Guest


def zone(view, id, seat):
    return next(each for each in view["zones"] if each["id"] == id and each.get("seat") == seat)


@pytest.mark.parametrize(
    ("game", "name", "usual", "useless"),
    [
        ("cyberpunk", "Beat Cop", "runners", "sponsor"),
        ("cyberpunk", "Pocket Pistol", "stash", "runners"),
        ("negica", "Lemonade Stand", "events", "staff"),
        ("doctor-who", "Future Watcher", "future", "time"),
    ],
)
def test_a_card_is_offered_the_zone_where_it_belongs_and_refused_a_useless_one(
    server, game, name, usual, useless
):
    room = server.deal(game)
    room.act(0, "1", "add", name=name)
    card = zone(room.view(0), "hand", 0)["cards"][-1]["id"]
    player = Guest(server, room.code)
    player.http.get(room.link(0))
    zones = player.page(f"/r/{room.code}/sheet/tools?card={card}").select_one("select[name=zone]")
    assert zones.select_one("[selected]")["value"] == usual and not zones.select(f"[value={useless}]")
    assert room.act(0, "2", "move", card=card, zone=useless).status_code == 422
    assert "can do nothing" in room.act(0, "3", "add", name=name, zone=useless).json()["detail"]
    assert room.act(0, "4", "move", card=card, zone=usual).status_code == 200


def test_a_whole_hand_is_shown_only_if_its_player_agrees(server):
    room = server.deal()
    [proposal] = room.act(0, "1", "reveal", zone="hand", seat=1).json()["proposals"]
    assert zone(room.view(0), "hand", 1)["cards"] == []
    room.act(1, "2", "agree", proposal=proposal["id"])
    shown, own = (zone(room.view(seat), "hand", 1)["cards"] for seat in (0, 1))
    assert [card["name"] for card in shown] == [card["name"] for card in own] != []


def test_cards_go_to_the_bottom_in_an_order_that_nobody_knows(server):
    room = server.deal()

    def look(request):
        view = room.act(0, request, "look", amount=1000).json()
        return [card["name"] for card in zone(view, "deck", 0)["cards"]]

    before = look("1")
    view = room.act(0, "2", "shuffle", origin="deck", zone="deck", amount=8).json()
    assert zone(view, "deck", 0)["cards"] == []
    after = look("3")
    assert after[8:] == before[:-8]
    assert sorted(after[:8]) == sorted(before[-8:]) and after[:8] != before[-8:]


def test_a_yokai_added_by_hand_is_summoned_and_games_set_by_hand_end_the_match(server):
    room = server.deal("amaterasu")
    seat = room.play(Random(0), lambda view: view["phase"] == "prebattle")["seat"]
    view = room.act(seat, "1", "add", name="Kappa Chief").json()
    [summon] = [each for each in view["question"]["options"] if each["label"] == "Summon Kappa Chief"]
    assert "Kappa Chief" in room.choose(view, summon["id"]).json()["log"][-1]["text"]
    room.play(Random(0), lambda view: view["question"]["rule"] in ("A17", "A20"))
    result = room.act(seat, "2", "counter", name="games_won", amount=2).json()["result"]
    assert result == {"winners": [seat], "rule": "A9"}
