"""The lab of a running server."""

import json
import os
import re
import sqlite3
import time
from contextlib import closing
from random import Random

import psutil
import pytest
from bs4 import BeautifulSoup
from msgspec.structs import replace

from app.lab import experiments
from app.lab.reporting.exports import as_json
from app.store.database import FILE
from tests.app.lab.toy import TOSS, plan, played
from tests.app.web.guest import Guest
from tests.app.workshop.test_making_a_game import Maker
from tests.serving import HOST_KEY, Server

FOREVER = 10_000_000


class Host(Guest):
    def __init__(self, server):
        super().__init__(server)
        self.http.get(f"/host?key={HOST_KEY}")

    def run(self, kind, **fields):
        response = self.http.post(f"/lab/new/toss/{kind}", data=fields)
        assert response.status_code == 200, response.text
        return response.url.path

    def figures(self, url):
        return json.loads(re.sub(r'"seconds": [\d.]+', '"seconds": 0', self.http.get(f"{url}/export").text))

    def status(self, url):
        return self.page(url).select_one("#report")["data-status"]

    def finished(self, url):
        until(lambda: self.status(url) not in ("running", "waiting"))
        return self.page(url)

    def press(self, button):
        return self.http.post(button["formaction"], data={"card": button["value"]})


def until(condition):
    for _ in range(600):
        if condition():
            return
        time.sleep(0.2)
    raise AssertionError("it never came about")


def as_in_the_browser(experiment):
    return json.loads(json.dumps(as_json(played(replace(experiment, anytime=True))) | {"seconds": 0}))


def workers_of(server):
    children = psutil.Process(server.process.pid).children()
    return [each for each in children if "--multiprocessing-fork" in each.cmdline()]


def have_ended(processes):
    try:
        return all(not each.is_running() or each.status() == psutil.STATUS_ZOMBIE for each in processes)
    except psutil.NoSuchProcess:
        return False


@pytest.fixture(scope="module")
def lab(tmp_path_factory):
    with Server(tmp_path_factory.mktemp("lab") / "data", "--rules", TOSS, "--bot-pause", "0") as running:
        yield running


def test_a_report_links_to_replays_that_stay_out_of_peoples_figures(lab):
    host = Host(lab)
    before = host.figures("/lab/people/toss")["games"]
    url = host.run("matchups", games=90, **{"option.fault": "six"})
    page = host.finished(url)
    assert "Mixed is strong" in page.select_one("#answer").text and page.select("svg.span")

    assert "R4 A player may concede." in page.select_one(".idle").text

    spent = psutil.Process(lab.process.pid).cpu_times().children_user
    giant = host.press(page.select_one("button[value=giant]"))
    assert psutil.Process(lab.process.pid).cpu_times().children_user == spent  # no process was started for it
    assert giant.url.path.endswith("/replay") and "Bots&#39; game" in giant.text
    steps = host.http.get(giant.url.path.replace("/r/", "/api/rooms/")).json()["steps"]
    assert steps[int(giant.url.params["step"])]["played"] == ["giant"]
    assert (
        Guest(lab).http.post(page.select_one("button[value=giant]")["formaction"]).url.path == giant.url.path
    )
    assert "a six" in host.press(page.select_one("#failures button")).text
    assert host.http.post(f"{url}/watch/0/9999").status_code == 404
    assert host.figures("/lab/people/toss")["games"] == before

    sheet = host.http.get(f"{url}/export?sheet=cards")
    assert '"\'=Rock()"' in sheet.text and "attachment" in sheet.headers["content-disposition"]
    host.http.post(f"{url}/go-on", data={"games": 99})
    host.finished(url)
    whole = plan("mixed", "pages", "knights", seating="all", options={"fault": "six"})
    assert host.figures(url) == as_in_the_browser(experiments.matchups(whole, 99, 1))
    host.http.post(f"{url}/delete")
    assert host.http.get(url).status_code == 404


def test_every_page_has_its_words_in_both_languages(lab):
    host = Host(lab)
    urls = [
        host.run("compare", games=20, deck="pages", b_deck="knights"),
        host.run("sweep", games=20, card="bard", number="effect", values="2..3"),
        host.run("impact", games=20, deck="mixed", against="knights"),
        host.run("compare", games=40, measure="turns", b_option="players", **{"b_value.players": 3}),
        host.run("sweep", games=20, measure="spread", card="page", number="power"),
        host.run("advise", games=40, measure="first_player", **{"option.head_start": 5}),
        host.run("best-deck", games=8),
    ]
    assert [host.finished(url).select_one("#report")["data-status"] for url in urls] == ["done"] * 7
    assert [each.text for each in host.page("/lab").select("#entries .about")[3:5]] == [
        host.page(url).select_one("p.changes, .changes span").text for url in (urls[1], urls[0])
    ]
    again = [host.page(url).select_one("#leave a:last-of-type")["href"] for url in urls]
    for url in (
        *urls,
        *again,
        "/lab",
        "/lab?game=freeform",
        "/lab/new/toss/matchups",
        "/lab/people/freeform",
    ):
        for language in ("en", "ja"):
            response = host.http.get(url, headers={"Accept-Language": language})
            text = BeautifulSoup(response.text, "html.parser").main.text
            assert response.status_code == 200 and not re.search(r"(lab|problem|refusal)\.\w|\{\w", text), url


def test_a_run_with_no_number_of_games_stops_once_it_is_sure_and_then_checks_its_bots(lab):
    host = Host(lab)
    url = host.run("compare", measure="first_player", b_option="head_start", **{"b_value.head_start": 3})
    assert host.finished(url).select_one("#answer p").text.startswith("The first player wins more")
    until(lambda: not host.page(url).select("[data-checking]"))
    found = host.figures(url)
    assert found["b"]["games"] == 200 and found["trust"]["search_against_quick"]["games"] > 2
    assert "games against random" in host.page(url).select_one("#cautions").text
    host.http.post(f"{url}/go-on", data={"games": 250})
    assert host.finished(url) and host.figures(url)["b"]["games"] == 250


def test_a_card_is_swept_in_a_deck_that_has_it(lab):
    host = Host(lab)
    form = host.page("/lab/new/toss/sweep")
    assert form.select_one("#deck option")["value"] == ""
    form = host.page("/lab/new/toss/sweep?card=giant&deck=pages")
    assert [each["value"] for each in form.select("#deck option")] == ["", "mixed"]
    url = host.run("sweep", games=2, card="giant", number="power", deck="pages")
    assert host.figures(url)["baseline"]["decks"][0]["name"] == "Mixed"


def test_advice_on_a_house_rule_makes_a_room_with_it(lab):
    host = Host(lab)
    url = host.run("advise", games=99, measure="first_player", deck="pages", **{"option.head_start": 4})
    fix = next(each for each in host.finished(url).select("#fixes li") if "Head start: 4 →" in each.text)
    assert Guest(lab).http.post(fix.form["action"]).status_code == 403
    room = host.http.post(fix.form["action"])
    value = BeautifulSoup(room.text, "html.parser").select_one("[name=head_start]")["value"]
    assert f"4 → {value}" in fix.text
    assert (
        host.http.post(f"{url}/adopt/99").status_code == host.http.post(f"{url}/save-deck").status_code == 404
    )


def test_advice_on_a_written_rule_becomes_a_version_and_keeps_a_later_edit(lab):
    maker, host = Maker(lab, "deduction"), Host(lab)
    rules = """Set-up\n  each player draws 2\n  the second player gains 6 points\n
Turn\n  Main: make 1 move\n
Moves\n  Play: choose a card in your hand; gain points equal to its rank; put it onto your seat\n
End\n  the game ends after 1 round\n  the player with the most points wins\n"""
    maker.upload("name,count,rank\nAce,4,1\nThree,4,3\nSix,4,6\n")
    assert maker.set_up(rules_text=rules).status_code == 200
    fields = {"cards": f"{maker.set}:3", "bots": "random", "games": 80}
    page = host.finished(host.http.post("/lab/new/freeform/advise", data=fields).url.path)
    [fix] = (each for each in page.select("#fixes li") if "gains [6] points" in each.text)
    points = int(re.search(r"→ (\d+)", fix.h3.text)[1])
    maker.rewrite("draws 2", "draws 3")
    assert host.http.post(fix.form["action"]).status_code == 200
    assert points < 3 and f"gains {points} points" in maker.rules and "draws 3" in maker.rules


def test_progress_counts_games_as_they_were_asked_for(lab):
    host = Host(lab)
    url = host.run("compare", games=FOREVER, b_option="bonus", **{"b_value.bonus": 1})
    host.http.post(f"{url}/cancel")
    assert f"of {FOREVER:,} games, each played 2 ways" in host.page(url).select_one("#run-progress").text


def test_only_the_host_runs_the_lab_and_a_mistake_keeps_the_form(lab):
    host, guest = Host(lab), Guest(lab)
    count = len(host.page("/lab").select("#entries .panel"))
    for path in ("new/toss/matchups", "1/cancel", "1/go-on", "1/delete"):
        assert guest.http.post(f"/lab/{path}").status_code == 403
    for fields, cause in [
        ({"bots": "genius"}, "genius"),
        ({"deck": "nope"}, "nope"),
        ({"option.min_deck": "40"}, "too small"),
        ({"b_option": "bonus", "b_value.bonus": "x"}, "bonus"),
        ({"games": "0"}, "0"),
        ({"measure": "fun"}, "“fun”"),
    ]:
        response = host.http.post("/lab/new/toss/compare", data={"seed": "77"} | fields)
        page = BeautifulSoup(response.text, "html.parser")
        assert response.status_code == 422 and cause in page.select_one(".problem").text
        assert page.select_one("#seed")["value"] == "77"
    assert "Bots cannot play" in host.http.post("/lab/new/freeform/matchups", data={"cards": "0:1"}).text
    assert host.http.post("/lab/new/toss/compare", data={"b_cards": "9:9"}).status_code == 404
    assert len(host.page("/lab").select("#entries .panel")) == count


def test_peoples_matches_are_reported_apart_from_those_with_bots(lab):
    host, people = Host(lab), [{"name": "Aki", "deck": "mixed"}, {"name": "Ben", "deck": "knights"}]
    results = [lab.deal("toss", people, seed).play(Random(seed))["result"]["winners"] for seed in range(4)]
    room = lab.deal("toss", [people[0], {"bot": "quick"}])

    def has_ended():
        view = room.view(0)
        if not view["result"] and view["question"]["seat"] == 0:
            room.choose(view, view["question"]["options"][0]["id"])
        return view["result"]

    until(has_ended)
    found = host.figures("/lab/people/toss")
    assert (found["games"], found["wins"]) == (4, [results.count([0]), results.count([1])])
    assert sum(card["played"] for card in found["cards"]) == 8
    assert host.http.get("/lab/people/toss/export?bots=1").json()["games"] == 5
    page = host.page("/lab/people/toss")
    assert host.http.get(page.select_one("a.watch")["href"]).url.path.endswith("/replay")
    version = page.select("[name=version] option")[1]["value"]
    assert "too early to tell" in host.page(f"/lab/people/toss?version={version}&before={version}").text


def test_an_experiment_outlasts_a_killed_server_and_its_workers_do_not(tmp_path):
    with Server(tmp_path / "data", "--rules", TOSS) as server:
        host = Host(server)
        url, queued = host.run("matchups", games=FOREVER), host.run("matchups", games=6)
        until(lambda: host.figures(url)["games"])
        assert host.status(queued) == "waiting" and "left" in host.page(url).select_one("#run-progress").text
        assert not host.page(queued).select("#answer, #downloads")
        workers, so_far = workers_of(server), host.figures(url)["games"]
        assert workers and any(each.nice() != psutil.Process(os.getpid()).nice() for each in workers)
        server.kill()
        until(lambda: have_ended(workers))

        server.start()
        host = Host(server)
        resumed = host.figures(url)["games"]
        assert resumed >= so_far
        until(lambda: host.figures(url)["games"] > resumed)
        workers = workers_of(server)
        host.http.post(f"{url}/cancel")
        assert host.status(url) == "cancelled" and have_ended(workers)
        found = host.figures(url)
        whole = plan("mixed", "pages", "knights", seating="all")
        assert found == as_in_the_browser(experiments.matchups(whole, found["games"], 1))
        assert host.finished(queued).select_one("#report")["data-status"] == "done"

        with closing(sqlite3.connect(server.data / FILE)) as database, database:
            database.execute(
                "update experiment set edition = 'older', totals = (select totals from experiment where id=1)"
            )
        host.http.post(f"{queued}/go-on", data={"games": 12})
        host.finished(queued)
        assert host.figures(queued)["games"] == 12


def test_a_deck_that_meets_only_itself_is_not_asked_about_its_wins(lab):
    host, alone = Host(lab), {"deck": "pages", "against": "pages", "b_deck": "pages", "games": 2}
    for fields, measure in ((alone, "first_player"), (alone | {"measure": "deck"}, "deck")):
        host.finished(url := host.run("compare", **fields))
        assert host.figures(url)["measure"]["id"] == measure
