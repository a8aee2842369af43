"""The replay page: what each seat saw, the road not taken, the chart, and an unfinished match."""

import csv
import shutil
import time
from datetime import UTC, datetime
from random import Random

import msgspec
import pytest

from app.replays.files import read_file
from app.replays.replay import Replay
from rules.catalog import ruled_game_ids
from tests.app.replays.matches import conceded, file_of, played_to, seated, texts
from tests.app.web.guest import Guest
from tests.serving import ROOT, Server


@pytest.mark.parametrize("game", ruled_game_ids())
def test_each_step_of_a_replay_is_what_that_seat_saw_live(server, game):
    room, live, rng = server.deal(game, seed=4), [], Random(4)

    def look(view):
        live.extend(room.view(seat) for seat in (0, 1, None))
        return len(live) >= 150

    room.play(rng, lambda view: look(view) or len(live) == 30)
    room.act(0, "tool", "roll")
    look(None)
    room.act(0, "undo", "undo", to="move")
    for proposal in room.view(1)["proposals"]:
        room.act(1, "yes", "agree", proposal=proposal["id"])
    room.play(rng, look)
    room.act(0, "end", "concede")
    look(None)
    file = read_file(room.request("GET", "replay").content)
    replay = Replay(file, file.step_times())
    assert [kind for _, kind in replay.corrections] == ["tool", "undo"]
    for seen in live:
        shown = replay.view(seen["step"], "spectator" if seen["seat"] is None else seen["seat"], "en")
        shown = msgspec.json.decode(msgspec.json.encode(shown))
        assert shown == {name: seen[name] for name in shown}
    page = Guest(server).page(f"/r/{room.code}/replay?step={replay.last // 2}")
    assert len(page.select("[data-step]")) == 1 and not page.select(".plain-news")
    assert replay.races and len(page.select("#chart path")) == 2 * len(replay.races)


def test_an_old_replay_shows_the_same_game_after_a_rule_and_a_card_have_changed(tmp_path):
    def boards(server):
        pages = (
            Guest(server).page(f"/r/{room.code}/replay?step={step}&tab=log") for step in range(0, last, 4)
        )
        return [str(page.select_one("#room")) for page in pages]

    def new_deal(server):
        view = server.deal().view(0)
        return next(zone for zone in view["zones"] if zone["id"] == "hand")["cards"]

    with Server(tmp_path / "data") as server:
        room = conceded(server, 5)
        last, hand = room.view()["step"], new_deal(server)
        before = boards(server)
    for folder in ("app", "rules", "templates", "static", "migrations"):
        shutil.copytree(ROOT / folder, tmp_path / "new" / folder)
    negica = tmp_path / "new" / "rules" / "games" / "negica"
    with (negica / "ruleset.py").open("a", encoding="utf-8") as code:
        code.write("\n_draw = RULESET.game.take_top\n")
        code.write("RULESET.game.take_top = lambda g, seat, n, *a, **k: _draw(g, seat, n + 1, *a, **k)\n")
    with (negica / "cards.csv").open(encoding="utf-8-sig", newline="") as sheet:
        rows = list(csv.DictReader(sheet))
    with (negica / "cards.csv").open("w", encoding="utf-8", newline="") as sheet:
        writer = csv.DictWriter(sheet, rows[0])
        writer.writeheader()
        writer.writerows(row | {"hp": "77"} if row["type"] == "character" else row for row in rows)
    with Server(tmp_path / "data", cwd=tmp_path / "new") as server:
        changed = new_deal(server)
        assert len(changed) > len(hand) and any(card["values"].get("hp") == 77 for card in changed)
        assert boards(server) == before


def test_a_question_shows_its_options_the_one_taken_the_time_and_an_undo(server):
    room = played_to(server, 2)
    view = room.play(Random(1), lambda view: len(view["question"]["options"]) > 2)
    options, seat = view["question"]["options"], view["seat"]
    time.sleep(0.5)
    room.choose(view, options[1]["id"])
    room.act(seat, "undo", "undo", to="move")
    for proposal in room.view(seat)["proposals"]:
        room.act(1 - seat, "yes", "agree", proposal=proposal["id"])
    undo = room.view()["step"]
    room.act(seat, "roll", "roll")
    room.act(0, "end", "concede")
    address = f"/r/{room.code}/replay?step="
    page = Guest(server).page(f"{address}{view['step']}")
    assert texts(page, ".taken") == [f"{options[1]['label']} taken"]
    assert len(page.select(".roads li")) == len(options)
    assert float(page.select_one("#choice").text.split("Thought for ")[1].split()[0]) >= 0.5
    assert texts(page, "a.mend") == [f"↶ Undone at step {undo}"]
    assert page.select(".sign-tool")
    assert "used a table tool" in Guest(server).page(f"{address}{undo}").text
    assert not Guest(server).page(f"{address}{view['step']}&eyes={1 - seat}").select(".roads")


def test_the_log_is_searched_by_rule_and_by_card(server):
    room = conceded(server, 5)
    file = file_of(room)
    lines = [line for step in file["steps"] for line in step.get("lines", ())]
    rule, key = lines[3][1], next(key for step in file["steps"] for key in step.get("played", ()))
    name = file["props"]["faces"][key]["name"]["en"]
    by_rule = Guest(server).page(f"/r/{room.code}/replay?tab=log&q={rule.lower()}")
    assert texts(by_rule, ".hit-line b") == [str(line[0]) for line in lines if line[1] == rule]
    by_card = texts(Guest(server).page(f"/r/{room.code}/replay?tab=log&q={name.upper()}"), ".hit-line span")
    assert by_card and all(name in each for each in by_card)


def test_a_game_that_names_no_race_is_charted_by_what_changes(server):
    file = file_of(conceded(server, game="cyberpunk"))
    words = {key: each for key, each in file["props"]["words"].items() if not key.startswith("race.")}
    record = read_file(msgspec.json.encode(file | {"props": file["props"] | {"words": words}}))
    races = Replay(record, [datetime.now(UTC)] * len(record.steps)).races
    assert races and all(any(len(line) > 1 for line in race.lines) for race in races)


def test_an_unfinished_match_is_reviewed_only_as_ones_own_seat_saw_it(server):
    room = played_to(server, 3)
    aki, ben, address = seated(room, 0), seated(room, 1), f"/r/{room.code}/replay"
    ben.send(flag="bens-flag")
    ben.post("replay/notes", text="bens-note")
    aki.send(flag="akis-flag")
    aki.post("replay/notes", text="akis-note")
    last = room.view()["step"]
    for step in range(last + 1):
        page = aki.page(f"{address}?step={step}")
        assert [hand["id"] for hand in page.select(".hand")] == ["hand-0"]
        assert "Ben had" not in page.text and "bens-" not in str(page)
    assert texts(aki.page(f"{address}?tab=notes"), ".said") == ["akis-note", "akis-flag"]
    assert "bens-" not in str(aki.page()) + Guest(server).page("/replays/morning").text
    for query in ("?eyes=1", "?eyes=all", "?eyes=spectator", "/pile?zone=hand&holder=1&eyes=1"):
        assert aki.http.get(address + query).status_code == 403
    assert aki.post("replay/fork", step=1, sitter=["me", "me"]).status_code == 409
    assert aki.post("replay/notes/1", handled=True).status_code == 409
    assert room.request("GET", "replay", 0).status_code == Guest(server).http.get(address).status_code == 409
    room.act(0, "end", "concede")
    assert len(aki.page(f"{address}?step={last + 1}&tab=notes").select(".said")) == 4
