"""The library, the morning after, its exports, and each card's page."""

import csv
import io
import sqlite3
from contextlib import closing
from datetime import UTC, date, datetime, timedelta
from random import Random

import pytest
from markdown_it import MarkdownIt

from app.replays.playtest_report import evening_of, hours_of
from app.store.database import FILE
from tests.app.replays.matches import (
    conceded,
    file_of,
    from_elsewhere,
    host,
    import_file,
    listed,
    played_to,
    seated,
    texts,
)
from tests.app.web.guest import Guest
from tests.serving import HOST_KEY, Server

FORMULA = "=HYPERLINK(1) | <b>bold</b> [a](b)"


def plays_from_hand(view):
    hand = {card["id"] for zone in view["zones"] if zone["id"] == "hand" for card in zone["cards"]}
    options = view["question"]["options"] if view["phase"] == "strategy" else ()
    return [option for option in options if hand.intersection(option["cards"][:1])]


class Evening:
    """A match with an undo, a correction and notes; a teaching game; a stopped one; one of another game."""

    def __init__(self, server):
        self.server, self.noted = server, played_to(server, 2)
        room = self.noted
        view = room.play(Random(1), plays_from_hand)
        seat, option = view["seat"], plays_from_hand(view)[0]
        self.card = next(c for zone in view["zones"] for c in zone["cards"] if c["id"] == option["cards"][0])
        room.choose(view, option["id"])
        room.act(seat, "roll", "roll")
        room.act(seat, "undo", "undo", to="turn")
        room.act(1 - seat, "yes", "agree", proposal=room.view()["proposals"][0]["id"])
        hand = [c for zone in room.view(seat)["zones"] if zone["id"] == "hand" for c in zone["cards"]]
        handle = next(card["id"] for card in hand if card["name"] == self.card["name"])
        seated(room, seat).send(flag=FORMULA, card=handle)
        room.act(seat, "mend", "move", card=handle, zone="infirmary")
        room.act(1, "end", "concede")
        for fun in ("1", "5"):
            seated(room, 0).post("replay/questions", seat=0, fun=fun, unclear=f"guarding {fun}")
        self.taught, self.stopped = conceded(server, 6, names=("Chie", "Ｄａｎ")), played_to(server, 1)
        stop = {"request": 1, "action": "stop", "reason": "late"}
        server.http.post(
            f"/api/rooms/{self.stopped.code}/actions", json=stop, headers={"X-Host-Key": HOST_KEY}
        )
        host(server).http.post(f"/r/{self.taught.code}/replay/teaching", data={"teaching": True})
        self.other, self.unfinished = conceded(server, 2, game="trino"), server.deal()


@pytest.fixture(scope="module")
def evening(tmp_path_factory):
    with Server(tmp_path_factory.mktemp("evening") / "data") as server:
        yield Evening(server)


def test_the_library_lists_ended_matches_newest_first_and_by_each_filter(evening):
    server = evening.server
    noted, taught, stopped, other = (
        r.code for r in (evening.noted, evening.taught, evening.stopped, evening.other)
    )
    page = Guest(server).page("/replays?game=trino")

    def offered(kind):
        return page.select_one(f"[name={kind}] optgroup option")["value"]

    assert listed(server) == [other, stopped, taught, noted]
    assert listed(server, game="negica") == [stopped, taught, noted]
    assert listed(server, version=offered("version")) == listed(server, deck=offered("deck")) == [other]
    assert listed(server, player="dan") == [taught]
    assert listed(server, ending="negica/stopped") == [stopped]
    assert listed(server, noted=True) == [noted]
    key = [key for step in file_of(evening.taught)["steps"] for key in step.get("played", ())][-1]
    assert listed(server, card=f"negica/{key}", player="chie") == [taught]
    assert stopped not in listed(server, card=f"negica/{key}") and listed(server, player="%") == []


def test_the_morning_after_leaves_stopped_and_teaching_games_out_of_win_rates(evening):
    guest = Guest(evening.server)
    page = guest.page("/replays/morning")
    assert texts(page, ".tallies dd") == ["4", "2", "5", "2"]
    assert set(texts(page, "#rates td:nth-child(2)")) == {"1"}
    assert texts(page, "#answers .said") == ["5", "guarding 5"]
    assert texts(page, "#cards > table td")[:4] == [evening.card["name"], "1", "1", "1"]
    of_version = guest.page(page.select(".version")[-1]["href"])
    assert texts(of_version, ".tallies dd")[:2] == ["3", "1"]
    assert texts(guest.page("/replays/morning?evening=2001-01-01"), ".tallies dd")[0] == "0"
    assert (
        guest.http.post(f"/r/{evening.other.code}/replay/teaching", data={"teaching": 1}).status_code == 403
    )
    assert Guest(evening.server, evening.noted.code).post("replay/questions", seat=0).status_code == 403


def test_a_cards_page_has_its_notes_and_plays_and_a_note_is_ticked_off(evening):
    guest = Guest(evening.server)
    address = guest.page("/replays/morning").select_one("#cards a")["href"]
    page = guest.page(address)
    assert texts(page, ".said") == [FORMULA]
    assert {"Undone", "By"} <= {each.split()[0] for each in texts(page, ".steps")}
    for handled in (True, False):
        form = {"handled": handled, "back": "//elsewhere"}
        assert guest.http.post(page.select_one(".note form")["action"], data=form).url.path == "/replays"
        assert bool(guest.page(address).select(".handled")) == handled
    assert guest.http.get("/replays/cards/negica?key=nothing").status_code == 404


def test_exports_hold_what_was_typed_as_text(evening):
    http = Guest(evening.server).http
    rows = list(csv.DictReader(io.StringIO(http.get("/replays/morning.csv").content.decode("utf-8-sig"))))
    assert [(row["Card"], row["Text"]) for row in rows] == [(evening.card["name"], f"'{FORMULA}")]
    for sheet in ("results", "rates", "answers", "cards"):
        assert len(http.get(f"/replays/morning.csv?sheet={sheet}&lang=ja").text.splitlines()) > 1
    html = MarkdownIt("commonmark").enable("table").render(http.get("/replays/morning.md").text)
    assert "<td>=HYPERLINK(1) | &lt;b&gt;bold&lt;/b&gt; [a](b)</td>" in html and html.count("<table>") == 5


def test_a_mirror_match_gives_only_the_first_player_a_rate(server):
    room = server.deal(seats=[{"deck": "rush"}] * 2)
    room.play(Random(1), lambda view: view["turn"] >= 1)
    room.act(1, "end", "concede")
    import_file(server, from_elsewhere(room) | {"started": "2019-05-05T12:00:00Z"})
    page = Guest(server).page(f"/replays/morning?evening={evening_of(datetime(2019, 5, 5, 12, tzinfo=UTC))}")
    assert texts(page, "#rates td:nth-child(2)") == ["1"] and "first" in texts(page, "#rates td")[0].lower()


def test_an_evening_runs_past_midnight():
    start, end = hours_of(date(2026, 3, 4))
    assert evening_of(start) == evening_of(start + timedelta(hours=20)) == date(2026, 3, 4) != evening_of(end)


def test_the_library_is_paged_and_a_deleted_match_leaves_it(server):
    file = file_of(conceded(server, 1, names=("Paged", "Ben")))
    for number in range(21):
        file["billing"]["notes"] = f"Match {number}"
        import_file(server, file)
    first, second = listed(server, player="paged"), listed(server, player="paged", page=2)
    assert (len(first), len({*first, *second})) == (20, 22)
    host(server).http.post(f"/r/{first[0]}/delete")
    assert first[0] not in listed(server, player="paged")


def test_one_damaged_match_does_not_shut_the_library(evening):
    server, before = evening.server, listed(evening.server)
    room = server.deal()
    with closing(sqlite3.connect(server.data / FILE)) as database, database:
        database.execute("update step set data = x'00' where room = ?", [room.code])
    room.act(0, "end", "concede")
    assert listed(server) == before and f"{room.code} cannot be read" in server.output
