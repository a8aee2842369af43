"""Which matches the morning after and the lab's report on people count, and what they call things."""

import json
import re
import sqlite3
from contextlib import closing
from random import Random

import pytest

from app.lab.people import report_on_files
from app.store.database import FILE
from tests.app.replays.matches import file_of, from_elsewhere, import_file, seated, texts
from tests.app.web.guest import Guest
from tests.app.workshop.test_sets import SHEET, Designer
from tests.serving import Server

JUGGLERS, CLOWNS = "30 Juggler\n20 Clown", "20 Juggler\n30 Clown"


def concede_and_rate(guest, fun):
    guest.send(concede="match")
    guest.do("replay/questions", seat=0, fun=fun)


class Evening:
    """Two fair matches of typed lists, and a fork, a card trial and a match with a bot."""

    def __init__(self, server):
        self.server, self.designer = server, Designer(server)
        for strength in (2, 3):
            self.designer.import_file(SHEET.format(strength))
        self.fair = [self.typed(JUGGLERS, CLOWNS), self.typed("20 Clown\n25 Juggler\n5 Juggler", CLOWNS)]

        fork = seated(self.fair[0], 0)
        self.fork = fork.code = fork.post("replay/fork", step=0, sitter=["me", "guest"]).url.path[3:]
        concede_and_rate(fork, "1")
        trial = self.designer.http.post(f"{self.designer.url}/try", data={"name": "Juggler"})
        self.trial = self.designer.code = trial.url.path[3:]
        concede_and_rate(self.designer, "1")
        against_bot = server.deal(seats=[{"name": "Aki"}, {"bot": "quick"}])
        concede_and_rate(seated(against_bot, 0), "1")

    def typed(self, *lists):
        room = self.server.deal(seats=[{"deck_list": each} for each in lists], card_set=1)
        room.play(Random(1), lambda view: view["turn"] >= 3)
        concede_and_rate(seated(room, 0), "4")
        return room

    def move_to(self, day, *codes):
        with closing(sqlite3.connect(self.server.data / FILE)) as database, database:
            for code in codes:
                database.execute(
                    "update shelf set ended = ? where room = ?", [f"{day} 12:00:00.000000", code]
                )


@pytest.fixture(scope="module")
def evening(tmp_path_factory):
    with Server(tmp_path_factory.mktemp("counting") / "data") as server:
        yield Evening(server)


def rates(page):
    rows = [texts(row, "td") for row in page.select("#rates tr")[1:]]
    return {name.removesuffix(" NEGICA"): (int(games), int(wins)) for name, games, wins, _ in rows}


@pytest.mark.parametrize(("query", "counted", "fun"), [("", 2, "4"), ("?bots=1", 3, "3")])
def test_both_reports_count_the_same_matches_in_the_same_way(evening, query, counted, fun):
    guest = Guest(evening.server)
    page, lab = (
        guest.page(f"/replays/morning{query}"),
        guest.http.get(f"/lab/people/negica/export{query}").json(),
    )
    assert texts(page, ".tallies dd")[:3] == ["5", str(counted), fun] and lab["games"] == counted
    of_lab = {deck["name"]: deck["rate"] for deck in lab["decks"]} | {"Going first": lab["first_player"]}
    assert rates(page) == {name: (rate["games"], rate["wins"]) for name, rate in of_lab.items()}
    played = {row.td.text: int(row.select("td")[-1].text) for row in page.select("#cards tr:has(td)")}
    assert played and played == {card["name"]: card["played"] for card in lab["cards"] if card["played"]}
    assert len(page.select("#answers .said")) == 5
    assert "Trial" in page.select_one(f"#match-{evening.trial}").text


def test_typed_lists_are_told_apart_by_their_cards(evening):
    found = rates(Guest(evening.server).page("/replays/morning"))
    assert {re.sub("#.{4}", "#", name): rate for name, rate in found.items() if "Own" in name} == {
        "Own deck #: Juggler": (2, 0),
        "Own deck #: Clown": (2, 2),
    }


def test_a_trial_is_still_one_in_its_file(evening, tmp_path):
    paths, left_out = [tmp_path / "fair.json", tmp_path / "trial.json"], []
    trial = evening.server.http.get(f"/api/rooms/{evening.trial}/replay").json() | {"marks": []}
    for path, file in zip(paths, (file_of(evening.fair[0]), trial), strict=True):
        path.write_text(json.dumps(file))
    assert report_on_files(paths, left_out.append).games == 1 and left_out == paths[1:]


def test_the_markdown_has_the_totals(evening):
    text = evening.server.http.get("/replays/morning.md").text
    assert "- Matches: 5\n- Counted: 2\n- Fun, out of 5: 4\n- Notes to handle: 0\n" in text


def test_a_set_has_its_name_and_version_on_every_page_and_in_another_tefuda(evening, server):
    guest, name = Guest(evening.server), "Circus, version 2"
    library = guest.page("/replays")
    assert sorted(texts(library, "[name=version] optgroup option")) == [name, "Starter set"]
    link = library.select_one(f"#match-{evening.fair[0].code} .version")["href"]
    assert texts(guest.page(link), "h1") == [name]
    assert guest.http.get(link.replace("morning", "morning.md")).text.startswith(f"# {name}\n")
    assert name in guest.page("/replays/cards/negica?key=Juggler").select_one("#plays").text
    assert name in texts(guest.page("/lab/people/negica"), "[name=version] option")
    assert f"As it was ({name})" in guest.page(f"/r/{evening.fair[0].code}/replay/fork").text

    code = import_file(server, file_of(evening.fair[0])).json()["code"]
    assert texts(Guest(server).page("/replays"), f"#match-{code} .version") == [name]


def test_a_watched_lab_game_is_named_by_its_set_and_makes_no_evening(evening):
    guest = Guest(evening.server)
    file = from_elsewhere(evening.fair[0]) | {"marks": ["bots"], "set_name": None, "notes": []}
    code = import_file(evening.server, file | {"started": "2199-01-01T12:00:00Z"}).json()["code"]
    page = guest.page("/replays/morning")
    assert texts(page, ".tallies dd")[0] == "5" and "Evening after" not in page.text
    assert texts(guest.page("/replays"), f"#match-{code} .version") == ["Circus, version 2"]


def test_a_date_narrows_a_version_and_the_mornings_own_forks_do_not_hide_last_night(evening):
    guest = Guest(evening.server)
    link = guest.page("/replays").select_one(f"#match-{evening.fair[0].code} .version")["href"]
    evening.move_to("2020-02-02", evening.fair[0].code)
    evening.move_to("2198-02-02", evening.fork, evening.trial)
    whole = guest.page(f"{link}&evening=")
    assert texts(whole, ".tallies dd")[:2] == ["4", "2"] and not whole.select_one("[name=evening]")["value"]
    latest = guest.page("/replays/morning")
    assert texts(latest, ".tallies dd")[:2] == ["2", "1"]

    date = latest.find("a", string=re.compile("Evening before"))["href"].removeprefix("?")
    narrowed = guest.page(f"{link}&{date}")
    assert texts(narrowed, ".matches .code") == [evening.fair[0].code]
    assert "- Matches: 1\n" in guest.http.get(narrowed.select_one(".span [download]")["href"]).text


def test_a_renewed_entry_keeps_its_teaching_mark_and_the_name_of_a_deleted_set(evening):
    designer, code = evening.designer, evening.fair[1].code
    designer.http.post(f"/r/{code}/replay/teaching", data={"teaching": True})
    designer.http.post(f"{designer.url}/delete")
    with closing(sqlite3.connect(evening.server.data / FILE)) as database, database:
        database.execute("update room set shelved = 0")
        database.execute("delete from facet")
    page = Guest(evening.server).page("/replays?game=negica")
    assert texts(page, f"#match-{code} :is(.version, .chip)") == ["Circus, version 2", "Teaching game"]
