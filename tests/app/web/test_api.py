"""The JSON API, on a running server."""

import json
import time
from concurrent.futures import ThreadPoolExecutor
from random import Random

import pytest

from rules.catalog import find_game, ruled_game_ids
from tests.serving import HOST_KEY

TWO = [{"name": "Aki"}, {"name": "Ben"}]


def zone(view, id, seat):
    return next(each for each in view["zones"] if each["id"] == id and each.get("seat") == seat)


def first_option(view, verb):
    return next(option for option in view["question"]["options"] if option["verb"] == verb)


def at_strategy(room):
    return room.play(
        Random(0), lambda view: any(o["verb"] == "character" for o in view["question"]["options"])
    )


def test_a_view_has_the_fields_that_scripts_rely_on(server):
    room = server.deal(seats=TWO)
    view = room.asked()
    assert {"game", "step", "seat", "turn", "turn_seat", "phase", "log", "result"} <= view.keys()
    assert [(seat["name"], seat["team"], seat["counters"]) for seat in view["seats"]] == [
        ("Aki", 0, {}),
        ("Ben", 1, {}),
    ]
    card = zone(view, "hand", view["seat"])["cards"][0]
    assert {"id", "name", "type", "rested", "face_down", "values", "counters", "attached"} <= card.keys()
    assert (view["question"]["rule"], view["question"]["options"][0]["cards"]) == ("N5", [card["id"]])
    assert view["marks"] == ["scripted", "seeded"]


def test_others_see_only_who_is_asked_and_how_many_cards_they_hold(server):
    room = server.deal()
    asked = room.asked()
    for seat in (1 - asked["seat"], None):
        view = room.view(seat)
        assert view["seat"] == seat and view["question"] == {"seat": asked["seat"]}
        assert zone(view, "hand", asked["seat"]) == {
            "id": "hand",
            "seat": asked["seat"],
            "count": 8,
            "cards": [],
        }


def test_the_same_seed_deals_the_same_match_and_no_seed_another(server):
    first, again, unseeded = (server.deal(seed=seed).view(0) for seed in (7, 7, None))
    assert first == again and first["zones"] != unseeded["zones"]
    assert unseeded["marks"] == ["scripted"]


def test_unfit_answers_are_refused_and_change_nothing(server):
    room = server.deal()
    view = room.asked()
    option, seat = view["question"]["options"][0]["id"], view["seat"]
    refusals = [
        (409, "step", room.choose({**view, "step": view["step"] - 1}, option)),
        (409, "step", room.choose({**view, "step": view["step"] + 1}, option)),
        (403, "another seat", room.choose({**view, "seat": 1 - seat}, option)),
        (403, "spectator", room.choose({**view, "seat": None}, option)),
        (422, "no such option", room.choose(view, "fly")),
        (422, "option", room.request("POST", "choices", seat, json={"step": view["step"]})),
        (422, "could not be read", room.request("POST", "choices", seat, content=b"{")),
        (422, "step", room.request("POST", "choices", seat, json={"step": "one", "option": option})),
        (422, "no action", room.act(seat, "a", "fly")),
        (413, "bytes at most", room.request("POST", "choices", seat, json={"option": "x" * 2_000_000})),
    ]
    for status, cause, response in refusals:
        assert (response.status_code, cause in response.json()["detail"]) == (status, True), response.text
    assert room.asked() == view


@pytest.mark.parametrize("header", ["Bearer nonsense", "Bearer", "Basic abc", "Bearer é".encode()])
def test_a_wrong_token_is_refused_and_not_taken_for_a_spectator(server, header):
    response = server.http.get(f"/api/rooms/{server.deal().code}/view", headers={"Authorization": header})
    assert response.status_code == 403 and "token" in response.json()["detail"]


def test_a_token_opens_only_its_own_room(server):
    ours, theirs = server.deal(), server.deal()
    theirs.tokens = ours.tokens
    assert theirs.request("GET", "view", 0).status_code == 403


@pytest.mark.parametrize(
    ("fields", "status", "cause"),
    [
        ({"game": "negika"}, 422, "Did you mean: negica"),
        ({"seats": [{"deck": "rash"}, {}]}, 422, "Did you mean: rush"),
        ({"seats": [{"bot": "genius"}, {}]}, 422, "no bot “genius”"),
        ({"seats": [{}]}, 422, "2 seats, not 1"),
        ({"seats": [{"name": "x" * 41}, {}]}, 422, "40 characters"),
        ({"seats": [{"deck_list": "49 Boxer"}, {}]}, 422, "49 cards, and must have 50. (N1)"),
        ({"seats": [{"deck_list": "50 Boxr"}, {}]}, 422, "Line 1: No card is named “Boxr”"),
        ({"options": {"win_level": 3}}, 422, "Did you mean: win_levels"),
        ({"options": {"win_levels": "many"}}, 422, "win_levels: “many” is not a whole number"),
        ({"options": {"success": "under"}}, 422, "over, at_least"),
        ({"options": {"deck_size": 40}}, 422, "(N1)"),
        ({"rules": ["for all players: drwa 2 instead of 1"]}, 422, "“drwa”"),
        ({"seed": 1}, 403, "host key"),
        ({"colour": "red"}, 422, "colour"),
    ],
)
def test_an_unfit_room_is_refused_with_its_cause(server, fields, status, cause):
    response = server.http.post("/api/rooms", json={"game": "negica", "seats": TWO, **fields})
    assert response.status_code == status and cause in response.json()["detail"], response.text


def test_text_that_is_not_unicode_is_refused(server):
    body = '{"game": "negica", "seats": [{"name": "\\ud800"}, {}], "options": {"\\udfff": 1}}'
    response = server.http.post("/api/rooms", content=body, headers={"Content-Type": "application/json"})
    assert response.status_code == 422


def test_a_wrong_host_key_and_an_unknown_room_are_refused(server):
    body = {"game": "negica", "seats": TWO}
    assert (
        server.http.post("/api/rooms", json=body, headers={"X-Host-Key": HOST_KEY + "!"}).status_code == 403
    )
    response = server.http.get("/api/rooms/NOPE/view?lang=ja")
    assert (response.status_code, response.json()) == (
        404,
        {"detail": "コードが「NOPE」のルームはありません。"},
    )


def test_of_many_copies_of_one_answer_one_is_taken(server):
    room = server.deal()
    view = at_strategy(room)
    with ThreadPoolExecutor(6) as pool:
        statuses = pool.map(
            lambda _: room.choose(view, first_option(view, "character")["id"]).status_code, range(6)
        )
    assert sorted(statuses) == [200] + [409] * 5


def test_undo_takes_back_a_play_and_the_step_still_rises(server):
    room = server.deal(seats=[{"deck_list": "50 Boxer"}] * 2)
    before = at_strategy(room)
    seat = before["seat"]
    played = room.choose(before, first_option(before, "character")["id"]).json()
    assert zone(played, "staff", seat)["count"] == 1 and played["undo"] == "undo"
    assert room.act(1 - seat, "theirs", "undo").status_code == 409

    undone = room.act(seat, "mine", "undo").json()

    assert undone["step"] > played["step"]
    assert (zone(undone, "staff", seat)["count"], zone(undone, "hand", seat)["count"]) == (0, 7)


def test_the_same_request_twice_acts_once(server):
    room = server.deal()
    seat = 1 - room.asked()["seat"]
    views = [room.act(seat, "once", "draw", amount=2).json() for _ in range(2)]
    assert views[0] == views[1] and zone(views[1], "hand", seat)["count"] == 9
    assert "By hand" in room.view()["log"][-1]["text"]


def test_a_tool_is_refused_for_a_card_out_of_sight_or_moved_and_where_tools_are_off(server):
    room = server.deal()
    before = room.view(0)
    theirs, mine = (zone(room.view(seat), "hand", seat)["cards"][0]["id"] for seat in (1, 0))
    assert room.act(0, "c", "reveal", card=theirs).status_code == 409
    assert room.act(0, "d", "move", card=mine, source="staff", zone="infirmary").status_code == 409
    assert room.view(0) == before
    assert "switched off" in server.deal(tools=False).act(0, "e", "draw").json()["detail"]


def test_conceding_ends_the_match_and_opens_its_replay(server):
    room = server.deal()
    assert room.request("GET", "replay", 0).status_code == 409
    assert server.http.get(f"/r/{room.code}/replay").status_code == 409

    view = room.act(0, "give up", "concede").json()

    assert (view["question"], view["result"]) == (None, {"winners": [1], "rule": "N4"})
    replay = room.request("GET", "replay").json()
    assert (replay["format"], replay["result"], len(replay["steps"])) == (1, view["result"], view["step"] + 1)
    assert not any(token in json.dumps(replay) for token in room.tokens)
    assert room.act(1, "too", "concede").status_code == 409


def test_a_bot_takes_its_own_moves_and_has_no_token(server):
    room = server.deal(seats=[{"bot": "random"}, {"bot": "random"}], options={"win_levels": 2})
    assert room.tokens == [None, None]
    for _ in range(600):
        if result := room.view()["result"]:
            break
        time.sleep(0.1)
    assert result["rule"] in ("N3", "N4")


def test_an_extra_rule_is_shown_and_holds(server):
    view = server.deal(rules=["for all players: draw 2 instead of 1"]).asked()
    assert view["extra_rules"] == ["All players draw 2 cards instead of 1."]
    assert zone(view, "hand", view["seat"])["count"] == 9


@pytest.mark.parametrize("game", ruled_game_ids())
def test_every_game_deals_and_shows_its_pages_in_both_languages(server, game):
    room = server.deal(game)
    view = room.play(Random(2), lambda view: view["step"] > 60)
    room.act(0, "enough", "concede")
    paths = [
        f"/r/{room.code}",
        f"/r/{room.code}/replay?step={view['step']}",
        f"/games/{game}/rules",
        f"/games/{game}/cards",
    ]
    for language in ("en", "ja"):
        for path in paths:
            response = server.http.get(path, headers={"Accept-Language": language})
            assert response.status_code == 200 and find_game(game).name[language] in response.text


def test_the_api_describes_itself(server):
    schema = server.http.get("/openapi.json").json()
    routes = ("", "/{code}/view", "/{code}/choices", "/{code}/actions", "/{code}/replay")
    assert set(schema["paths"]) == {"/healthz", "/api/replays", *(f"/api/rooms{route}" for route in routes)}
    assert "question" in schema["components"]["schemas"]["View"]["properties"]
