"""What takes another player's word: seats after the deal, far undos, prying tools, and stopping."""

import time
from random import Random

import pytest

from tests.app.web.guest import Guest
from tests.serving import HOST_KEY, Server


def seated(room, seat=None):
    guest = Guest(room.server, room.code)
    guest.http.get(room.link(seat))
    return guest


def host_of(room):
    guest = Guest(room.server, room.code)
    guest.http.get(f"/host?key={HOST_KEY}")
    return guest


def hand(view, seat):
    return next(zone for zone in view["zones"] if (zone["id"], zone["seat"]) == ("hand", seat))


def a_minute_passes():
    """As the hasty server counts it."""
    time.sleep(0.4)


def told(guest, selector=".proposal"):
    return " ".join(guest.page().select_one(selector).text.split())


@pytest.fixture
def room(server):
    return server.deal()


def test_only_its_holder_can_give_away_a_seat_that_is_in_use(room):
    aki, ben, bens_other_browser = seated(room, 0), seated(room, 1), seated(room)
    bens_other_browser.send(reclaim=0)
    [request] = aki.requests()
    assert ben.requests() == [] and "only they can give it" in told(ben)
    assert ben.send(agree=request).status_code == host_of(room).send(agree=request).status_code == 403
    assert bens_other_browser.hands() == []
    aki.send(agree=request)
    assert bens_other_browser.hands() == ["hand-0"]


def test_a_lost_seat_comes_back_once_another_player_agrees_and_the_old_link_dies(hasty_server):
    room = hasty_server.deal()
    old, ben, new = seated(room, 0), seated(room, 1), seated(room)
    new.send(reclaim=0)
    a_minute_passes()
    [request] = ben.requests()
    assert new.hands() == [] and new.send(agree=request).status_code == 403
    assert (
        seated(room).send(agree=request).status_code == host_of(room).send(agree=request).status_code == 403
    )

    ben.send(agree=request)

    assert (new.hands(), old.hands()) == (["hand-0"], [])
    assert room.request("GET", "view", 0).status_code == 403
    assert "Player 0's seat has passed to a new device" in ben.page().select_one("#remarks").text
    assert "Player 1 agreed to that" in told(old, "#lost-seat") and not ben.page().select("#lost-seat")
    ben.send(concede="match")
    assert old.page(f"/r/{room.code}/replay").select(".sign-seat_moved")


def test_a_declined_claim_gives_nothing(room):
    ben, stranger = seated(room, 1), seated(room)
    stranger.send(reclaim=1)
    ben.send(decline=ben.requests()[0])
    assert stranger.hands() == [] and "Player 1 declined" in stranger.page().text


def test_rejoining_never_gives_one_player_both_seats_on_their_own_word(room):
    aki, ben = seated(room, 0), seated(room, 1)
    ben.http.get(f"/host?key={HOST_KEY}")
    ben.send(reclaim=0)
    [request] = aki.requests()
    assert ben.requests() == [] and ben.send(agree=request).status_code == 403
    assert "Player 1, who already has a seat" in aki.page().select_one(".proposal").text
    assert room.view(0)["seat"] == 0


def test_against_a_bot_the_host_hands_a_lost_seat_back(hasty_server):
    room = hasty_server.deal(seats=[{"name": "Aki"}, {"bot": "random"}])
    new, host = seated(room), host_of(room)
    new.send(reclaim=0)
    a_minute_passes()
    assert new.hands() == []
    host.send(agree=host.requests()[0])
    assert new.hands() == ["hand-0"]


def test_a_second_device_on_a_seat_is_announced(room):
    seated(room, 0)
    assert "another device" not in seated(room, 1).page().select_one("#talk").text
    assert "Player 0's seat was opened on another device" in seated(room, 0).page().select_one("#talk").text


def test_looking_at_a_card_and_taking_it_back_needs_consent_and_tells_what_was_seen(room):
    before = room.play(Random(1), lambda view: view["turn"] == 3)
    seat = before["seat"]
    drawn = room.act(seat, "peek", "draw").json()
    assert drawn["undo"] is None and room.act(seat, "back", "undo").status_code == 409

    [proposal] = room.act(seat, "please", "undo", to="move").json()["proposals"]

    assert room.view(seat)["step"] == drawn["step"]
    request = told(seated(room, 1 - seat))
    assert f". Player {seat} has seen new cards" in request and f"Player {seat} draws 1" in request
    assert room.act(seat, "self", "agree", proposal=proposal["id"]).status_code == 403
    assert room.act(1 - seat, "fine", "agree", proposal=proposal["id"]).status_code == 200
    assert hand(room.view(seat), seat)["count"] == hand(before, seat)["count"]
    assert room.act(seat, "please", "undo", to="move").json()["proposals"] == [], (
        "that request has had its effect"
    )


def test_an_undo_to_the_start_of_the_turn_lapses_if_play_goes_on(room):
    start = room.play(Random(1), lambda view: view["turn"] == 3)
    later = room.play(Random(1), lambda view: view["step"] > start["step"] + 1)
    [proposal] = room.act(0, "a", "undo", to="turn").json()["proposals"]
    room.choose(later, later["question"]["options"][0]["id"])
    assert room.act(1, "b", "agree", proposal=proposal["id"]).status_code == 409
    assert "Player 0's request has lapsed" in told(seated(room, 0), "#remarks")


def test_a_request_to_go_back_leaves_out_what_is_already_undone(room):
    seat = room.play(Random(1), lambda view: view["turn"] == 3)["seat"]
    room.act(seat, "first", "add", name="Boxer")
    [back] = room.act(seat, "back", "undo", to="move").json()["proposals"]
    room.act(1 - seat, "fine", "agree", proposal=back["id"])
    room.act(seat, "second", "add", name="Pop Quiz")
    room.act(seat, "please", "undo", to="turn")
    listed = told(seated(room, 1 - seat), ".undone")
    assert "Pop Quiz" in listed and "Boxer" not in listed and "takes back" not in listed


def test_a_restart_keeps_requests_and_makes_nobody_away(tmp_path):
    with Server(tmp_path / "data") as server:
        room = server.deal()
        aki, ben = seated(room, 0), seated(room, 1)
        ben.send(tool="look", zone="hand", seat=0, request="pry")
        server.kill()
        server.start()
        aki.send(stop="Bored")
        refused = aki.post("seats/1/stand-in", wanted=True)
        assert refused.status_code == 403, refused.text
        assert room.view()["result"] is None and len(aki.requests()) == len(ben.requests()) == 1


def test_a_stand_in_agrees_to_go_back_and_never_to_lose_or_show_cards(hasty_server):
    room = hasty_server.deal("trino")
    aki = seated(room, 0)
    room.play(Random(1), lambda view: view["turn"] == 2 and view["seat"] == 0)
    a_minute_passes()
    aki.do("seats/1/stand-in", wanted=True)
    aki.send(tool="win", request="mine")
    assert room.view()["result"] is None
    assert "Player 1 is away" in told(aki) and "The bots wait" in told(aki)
    aki.send(tool="look", zone="hand", seat=1, request="pry")
    assert aki.hands() == ["hand-0"]
    assert room.act(0, "back", "undo", to="previous_turn").json()["turn"] == 1


def test_anothers_hand_is_shown_only_once_they_agree(room):
    [proposal] = room.act(0, "pry", "look", zone="hand", seat=1, amount=20).json()["proposals"]
    assert hand(room.view(0), 1)["cards"] == []
    room.act(1, "go on", "agree", proposal=proposal["id"])
    assert hand(room.view(0), 1)["cards"] == hand(room.view(1), 1)["cards"]
    assert hand(room.view(), 1)["cards"] == []


def test_a_winner_is_declared_only_with_consent(room):
    [proposal] = room.act(0, "mine", "win").json()["proposals"]
    assert room.view()["result"] is None
    assert room.act(1, "ok", "agree", proposal=proposal["id"]).json()["result"] == {
        "winners": [0],
        "rule": None,
    }


def test_players_stop_a_match_together_unless_the_other_has_gone(hasty_server, room):
    stopped = {"winners": [], "rule": None, "stopped": "Out of time"}
    left = hasty_server.deal()
    a_minute_passes()
    assert left.act(0, "s", "stop", reason="Out of time").json()["result"] == stopped
    [proposal] = room.act(0, "s", "stop", reason="Out of time").json()["proposals"]
    assert room.act(1, "ok", "agree", proposal=proposal["id"]).json()["result"] == stopped
    assert room.request("GET", "replay").json()["result"] == stopped


def test_the_host_stops_a_match_alone_and_a_spectator_cannot(room):
    room.view(0)
    assert seated(room).send(stop="Bored").status_code == 403
    host_of(room).send(stop="A <b>broken</b> card")
    assert "A <b>broken</b> card" in seated(room).page().select_one("[data-result=stopped]").text
