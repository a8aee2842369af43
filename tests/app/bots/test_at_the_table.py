"""Bots in a running server: searching, hints, standing in, and advice in a replay."""

import time
from random import Random

import psutil
from bs4 import BeautifulSoup

from tests.app.web.guest import Guest
from tests.serving import Server


def until(condition):
    for _ in range(1200):
        if found := condition():
            return found
        time.sleep(0.05)
    raise AssertionError("it never came about")


def two_people(server, hints=False):
    aki = Guest(server).make_room("trino")
    ben = Guest(server, aki.code)
    ben.do("seats/1/sit", name="Ben")
    if hints:
        assert ben.post("hints", allowed=True).status_code == 403
        aki.do("hints", allowed=True)
    aki.do("start")
    return sorted([aki, ben], key=lambda each: not each.page().select("[data-option]"))


def step_of(guest):
    return int(guest.page().select_one("#table")["data-step"])


def seat_of(guest):
    return int(guest.page().select_one("#table")["data-seat"])


def test_search_thinks_in_processes_that_end_with_the_server(tmp_path):
    with Server(tmp_path / "data") as server:
        room = server.deal("amaterasu", [{"bot": "search"}, {"bot": "quick"}], options={"games_to_win": 1})
        until(lambda: room.view()["result"])
        children = psutil.Process(server.process.pid).children()
        assert any("--multiprocessing-fork" in each.cmdline() for each in children)
        assert "did without" not in server.output
    _, alive = psutil.wait_procs(children, timeout=30)
    assert all(each.status() == psutil.STATUS_ZOMBIE for each in alive)


def test_bots_play_a_changed_game_while_the_table_shows_that_they_learn_it(tmp_path, monkeypatch):
    monkeypatch.setenv("TEFUDA_LEARNING", "10000")  # which would take hours
    with Server(tmp_path / "data", "--bot-pause", "0") as server:
        room = server.deal("shedding", [{"name": "Aki"}, {"bot": "quick"}], options={"players": 2})
        watcher = Guest(server, room.code)
        assert "Bot learning" in until(lambda: watcher.page().select_one("#bot-learning")).text
        for _ in range(3):
            view = until(lambda: (view := room.view(0))["question"]["seat"] == 0 and view)
            assert room.choose(view, view["question"]["options"][0]["id"]).status_code == 200
        assert watcher.page().select("#bot-learning")


def test_the_lobby_picks_a_bot(server):
    aki = Guest(server).make_room()
    aki.do("seats/1/bot")
    assert aki.page().select_one("#seat-1-bot [selected]")["value"] == "quick"
    aki.do("seats/1/plays-as", bot="search")
    assert aki.page().select_one("#seat-1-bot [selected]")["value"] == "search"
    assert "search" in aki.post("seats/1/plays-as", bot="serch").text
    assert aki.post("seats/0/plays-as", bot="quick").status_code == 409
    assert Guest(server, aki.code).post("seats/1/plays-as", bot="quick").status_code == 403


def test_no_hint_unless_the_room_allows_them(server):
    asked, _ = two_people(server)
    assert not asked.page().select("#hint")
    assert asked.post(f"hint?step={step_of(asked)}").status_code == 403
    assert asked.http.get(f"/r/{asked.code}/replay/advice?step={step_of(asked)}").status_code == 409


def test_a_hint_is_for_the_seat_that_is_asked_and_is_marked_for_good(server):
    asked, other = two_people(server, hints=True)
    step = step_of(asked)
    assert other.post(f"hint?step={step}").status_code == 403
    assert Guest(server, asked.code).post(f"hint?step={step}").status_code == 403
    assert asked.post(f"hint?step={step + 1}").status_code == 409

    hint = asked.post(f"hint?step={step}").text
    assert asked.post(f"hint?step={step}").text == hint
    ranked = [each["data-option"] for each in BeautifulSoup(hint, "html.parser").select("[data-option]")]
    assert ranked and set(ranked) <= {each["data-option"] for each in asked.page().select("[data-option]")}
    assert len(other.page().select(".remark-hint")) == 1

    other.send(concede="match")
    file = other.http.get(f"/api/rooms/{asked.code}/replay")
    assert [(note["kind"], note["step"]) for note in file.json()["notes"]] == [("hint", step)]
    assert "hint" in other.page(f"/r/{asked.code}/replay?step={step}").select_one(".here").text


def test_a_bot_stands_in_and_the_seat_stays_its_owners(hasty_server):
    asked, other = two_people(hasty_server)
    seat, step = seat_of(asked), step_of(asked)
    path = f"seats/{seat}/stand-in"
    until(lambda: other.page().select("#stand-in"))
    assert Guest(hasty_server, asked.code).post(path, wanted=True).status_code == 403

    other.do(path, wanted=True)
    until(lambda: other.page().select("[data-option]"))
    assert step_of(other) > step and asked.page().select(f"#stand-in-{seat}")
    other.send(reclaim=seat)
    other.send(tool="look", zone="hand", seat=seat, request="peek")
    assert other.hands() == [f"hand-{1 - seat}"] and asked.requests()

    asked.do(path, wanted=False)
    assert not asked.page().select(f"#stand-in-{seat}")


def test_nobody_seats_or_unseats_a_bot_for_a_player_who_has_no_page_open_for_a_moment(server):
    asked, other = two_people(server)
    path = f"seats/{seat_of(asked)}/stand-in"
    assert not other.page().select("#stand-in") and other.post(path, wanted=True).status_code == 403
    asked.do(path, wanted=True)
    assert other.post(path, wanted=False).status_code == 403


def test_a_rematch_has_no_stand_in(server):
    asked, other = two_people(server)
    asked.do(f"seats/{seat_of(asked)}/stand-in", wanted=True)
    other.send(concede="match")
    file = other.http.get(f"/api/rooms/{asked.code}/replay").json()
    assert file["marks"] == ["with_bot"] and [note["kind"] for note in file["notes"]] == ["stands_in"]
    assert "A bot plays" in other.page(f"/r/{asked.code}/replay?step={file['notes'][0]['step']}").text
    asked.code = asked.post("rematch").url.path.split("/")[-1]
    assert asked.page().select("#play-for-me")


def test_a_replay_shows_the_bots_ranking_to_eyes_that_saw_the_question(server):
    room = server.deal("amaterasu")
    view = room.play(Random(1), lambda view: view["step"] > 3 and len(view["question"]["options"]) > 2)
    taken = view["question"]["options"][-1]
    room.choose(view, taken["id"])
    room.act(0, "end", "concede")
    guest, path = Guest(server), f"/r/{room.code}/replay/advice?step={view['step']}"

    rows = guest.page(path).select(".advice li")

    assert rows[0]["class"] == ["verdict-best"] and 1 < len(rows) <= len(view["question"]["options"])
    assert [taken["label"] in row.text for row in rows if row.select(".chip")] == [True]
    assert guest.page(f"{path}&eyes={view['seat']}").select(".advice li") == rows
    assert guest.http.get(f"{path}&eyes={1 - view['seat']}").status_code == 422
