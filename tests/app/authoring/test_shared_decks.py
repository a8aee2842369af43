"""Games with one shared deck, or with no deck lists, through the lobby, the API, the lab and replays."""

import json
from random import Random

import httpx2
import pytest

from app.authoring.checking import check_folder
from tests.app.cli.test_commands import sim, tefuda
from tests.serving import HOST_KEY, ROOT, Server

FOLDER = ROOT / "tests" / "rules" / "small_games"


@pytest.fixture(scope="module")
def served(tmp_path_factory):
    with Server(tmp_path_factory.mktemp("shared") / "data", "--rules", FOLDER, "--bot-pause", "0") as server:
        server.http.get(f"/host?key={HOST_KEY}")
        yield server


def lobby(server, game):
    return server.http.post("/rooms", data={"game": game, "name": "Aki"}, follow_redirects=True).url.path


def test_check_game_passes_them(tmp_path):
    verdict = check_folder(FOLDER, range(2, 3), tmp_path)
    assert verdict.problems == [] and verdict.finished == 3


def test_whoever_runs_the_room_picks_one_deck_for_all_seats_old_and_new(served):
    room, post = lobby(served, "shedding"), served.http.post
    assert served.http.get(room).text.count('name="deck"') == 1
    post(f"{room}/seats/0/deck", data={"deck": "gentle"}).raise_for_status()
    post(f"{room}/options", data={"players": "4"}).raise_for_status()
    with httpx2.Client(base_url=served.url, follow_redirects=True) as guest:
        assert "Gentle" in guest.get(room).text
        guest.post(f"{room}/seats/1/sit", data={"name": "Ben"}).raise_for_status()
        assert guest.post(f"{room}/seats/1/deck", data={"deck": "full"}).status_code == 403
    post(f"{room}/seats/1/vacate").raise_for_status()
    for seat in (1, 2, 3):
        post(f"{room}/seats/{seat}/bot").raise_for_status()
    post(f"{room}/start").raise_for_status()
    view = served.http.get(f"/api/rooms/{room.rpartition('/')[2]}/view").json()
    assert [seat["deck"] for seat in view["seats"]] == ["Gentle"] * 4


def test_a_fault_in_the_shared_list_is_told_once(served):
    room = lobby(served, "shedding")
    served.http.post(f"{room}/seats/0/list", data={"text": "3 One"}).raise_for_status()
    assert served.http.get(room).text.count("The deck has 3 cards") == 1


def test_a_game_with_no_deck_lists_asks_for_none(served):
    room = lobby(served, "builder")
    for path in (room, "/lab/new/builder/matchups", "/lab/new/builder/compare"):
        assert 'name="deck"' not in served.http.get(path).raise_for_status().text
    for path in (
        "/workshop/builder/0",
        "/workshop/builder/0/print",
        "/games/builder/cards",
        "/lab?game=builder",
    ):
        served.http.get(path).raise_for_status()


@pytest.mark.parametrize(
    ("game", "seats", "complaint"),
    [
        ("shedding", [{"deck": "full"}, {"deck": "gentle"}, {}], "share one deck"),
        ("builder", [{"deck_list": "9 Crown"}, {}], "no deck lists"),
    ],
)
def test_the_api_refuses_a_deck_that_cannot_be_played(served, game, seats, complaint):
    response = served.http.post("/api/rooms", json={"game": game, "seats": seats})
    assert response.status_code == 422 and complaint in response.text


@pytest.mark.parametrize(("game", "seats"), [("shedding", 3), ("builder", 2), ("duel", 2)])
def test_a_match_is_played_replayed_imported_forked_and_counted(served, game, seats):
    room = served.deal(game, seats)
    last = room.play(Random(1))["step"]
    file = room.request("GET", "replay").content
    code = served.http.post("/api/replays", content=file).raise_for_status().json()["code"]
    served.http.get(f"/r/{code}/replay?step={last}").raise_for_status()
    order = {"step": last // 2, "sitter": ["me", *["bot"] * (seats - 1)], "name": "Aki", "reshuffle": "on"}
    served.http.post(f"/r/{code}/replay/fork", data=order, follow_redirects=True).raise_for_status()
    served.http.get(f"/lab/people/{game}").raise_for_status()


def test_sim_credits_each_card_to_the_seat_that_drew_it():
    report = sim("shedding", "--rules", FOLDER, "--games", 30, "--jobs", 1, "--deck", "gentle")
    assert report["errors"] == report["stalled"] == 0 and min(report["wins"]) > 0
    [measured] = report["decks"]
    assert measured["rate"]["wins"] == report["first_player_wins"]
    one = next(card for card in report["cards"] if card["name"] == "One")
    assert one["games"] == 90 and one["played"] > 0


def test_the_lab_compares_by_the_first_player_and_has_no_deck_to_search_for():
    flags = ("--rules", FOLDER, "--games", 6, "--jobs", 1)
    done = tefuda("compare", "shedding", *flags, "--b-deck", "gentle", "--json")
    assert json.loads(done.stdout)["b"]["games"] == 6
    done = tefuda("best-deck", "builder", *flags)
    assert done.returncode == 1 and "share their cards" in done.stdout + done.stderr
