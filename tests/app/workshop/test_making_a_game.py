"""A game with written rules, from its template to its file, through a running server."""

import csv
import io
import json
import sqlite3
import time
import zipfile
import zlib
from contextlib import closing
from random import Random

import pytest
from bs4 import BeautifulSoup
from msgspec.structs import replace

from app.own_games import checks
from app.own_games.files import template_as_free_table, template_in
from app.workshop.readers.files import read_grids
from app.workshop.readers.sheets import read_sheet
from rules.kernel.cards.table_setup import SetContents
from tests.app.cli.test_commands import tefuda
from tests.app.web.guest import Guest
from tests.app.workshop.test_own_game import Designer
from tests.app.workshop.test_sets import picture
from tests.serving import HOST_KEY, ForkedServer


class Maker(Designer):
    def __init__(self, server, template="duel", language="en"):
        Guest.__init__(self, server)
        self.server = server
        self.http.get(f"/host?key={HOST_KEY}")
        self.http.headers["Accept-Language"] = language
        self.arrive(self.http.post("/make", data={"template": template}))

    def arrive(self, response):
        assert response.status_code == 200, response.text
        self.url = response.url.path.removesuffix("/table")
        self.set = int(self.url.rpartition("/")[2])

    @property
    def rules(self):
        return self.http.get(f"{self.url}/rules.txt").text

    def rewrite(self, old, new, **fields):
        assert old in self.rules
        return self.set_up(rules_text=self.rules.replace(old, new), **fields)

    def findings(self):
        for _ in range(20):
            if not (report := self.page(f"{self.url}/checks")).select(".busy"):
                return {each["data-finding"]: each for each in report.select("[data-finding]")}
        raise AssertionError("the bots never reported")

    def texts(self):
        """Each card's effect and its text."""
        sheet = self.http.get(f"{self.url}/export?format=csv").text.splitlines()
        return [(each["effect"], each["text"]) for each in csv.DictReader([sheet[0].lower(), *sheet[1:]])]

    def view(self):
        return self.http.get(f"/api/rooms/{self.code}/view").json()


def soup(response):
    return BeautifulSoup(response.text, "html.parser")


def said(elements):
    return [" ".join(each.text.split()) for each in elements]


def test_a_copy_of_a_template_is_a_game_of_its_own_that_plays_to_its_end(server):
    maker = Maker(server)
    assert maker.set_up(name="Pond Wars").status_code == 200
    tile = maker.page("/").select_one(f"#game-{maker.set}")
    assert tile.h3.text.strip() == "Pond Wars" and tile.select("[name=solo]")

    room = server.deal("freeform", 2, card_set=maker.set)
    rule = room.asked()["question"]["rule"]
    cited = server.http.get(f"/games/freeform/rules/{rule}", headers={"Referer": room.link()})
    assert "make any number of moves" in cited.text
    assert "Summon (main)" in maker.page(f"{maker.url}/print").select_one("#printed-rules").text
    assert maker.findings() == {}
    assert room.play(Random(1))["result"]["winners"]


def test_a_copy_made_in_japanese_has_its_rules_and_effects_in_japanese(server):
    maker = Maker(server, language="ja")
    assert "召喚（メイン）" in maker.rules and "choose" not in maker.rules
    assert "when played" not in maker.http.get(f"{maker.url}/export?format=csv").text


def test_a_mistake_is_named_at_its_line_and_word_and_changes_nothing(server):
    maker = Maker(server)
    before, typed = maker.rules, maker.rules.replace("second player draws", "second player drwas")
    [problem] = maker.http.post(f"{maker.url}/table/check", data=maker.form() | {"rules_text": typed}).json()[
        "problems"
    ]
    assert problem["word"] == "drwas" and "drwas" in typed.splitlines()[problem["line"] - 1]

    refused = maker.set_up(rules_text=typed)
    assert refused.status_code == 422 and "drwas" in soup(refused).select_one("#rules-text").text
    assert maker.rules == before


def test_stored_rules_that_no_longer_read_are_shown_with_their_mistake_and_can_be_mended(tmp_path):
    with ForkedServer(tmp_path / "data") as server:
        maker = Maker(server)
        rules, texts = maker.rules, maker.texts()
        server.kill()
        with closing(sqlite3.connect(next(server.data.glob("*.sqlite3")))) as database, database:
            [stored] = database.execute("SELECT table_setup FROM set_version").fetchone()
            spoilt = zlib.compress(zlib.decompress(stored).replace(b"player draws", b"player drwas"))
            database.execute("UPDATE set_version SET table_setup = ?", [spoilt])
        server.start()
        mend(maker, rules, texts)


def mend(maker, rules, texts):
    assert [maker.http.get(each).status_code for each in ("/", "/workshop")] == [200, 200]
    page = maker.http.get(maker.url)
    assert (page.status_code, page.url.path) == (200, f"{maker.url}/table")
    assert "drwas" in soup(page).select_one(".problem").text
    assert "drwas" in soup(page).select_one("#rules-text").text
    assert maker.set_up(rules_text=rules.replace("Always", "Allways")).status_code == 422
    assert maker.set_up(rules_text=rules).status_code == 200
    assert (maker.rules.strip(), maker.texts()) == (rules.strip(), texts)


def test_a_new_name_goes_through_the_rules_and_the_cards(server):
    maker = Maker(server)
    form = maker.form()
    form["counter_name"][0], form["zone_name"][2] = "Hope", "arena"
    form["column_label"][form["column_label"].index("Health")] = "Vigour"
    assert maker.set_up(form).status_code == 200

    assert (
        "0 hope or less" in maker.rules and "onto your arena" in maker.rules and "its vigour" in maker.rules
    )
    sheet = maker.http.get(f"{maker.url}/export?format=csv").text
    assert "gain 3 hope" in sheet and "+2 vigour" in sheet
    changes = said(maker.page(f"{maker.url}/compare?a=1&b=2").select("#rule-changes ins"))
    assert "a player with 0 hope or less loses" in changes


def test_a_sheet_with_other_columns_and_types_is_mapped_in_the_preview(server):
    maker = Maker(server)
    creatures = "".join(f"Beast {n},Creature,{n % 4 + 1},{n % 3 + 1},2,\n" for n in range(8))
    sheet = f"Card name,Kind,Mana,Bite,HP,Effect\n{creatures}Zap,Spell,1,,,when played: draw 1\n"
    preview = maker.http.post(f"{maker.url}/upload", files={"file": ("cards.csv", sheet)})
    for label in ("“Creature”", "“Bite”"):
        button = soup(preview).find("button", string=label)
        preview = maker.http.post(preview.url.path, data={"answer": button["value"]})
    assert not soup(preview).select("#errors, #doubts, #questions")
    assert maker.http.post(preview.url.path, data={"import": ""}).url.path == maker.url

    assert "choose a creature in your hand" in maker.rules and "minion" not in maker.rules
    assert "Attack (main)" in maker.rules and "its bite" in maker.rules and "its HP" in maker.rules
    view = server.deal("freeform", 2, card_set=maker.set).view(0)
    beast = next(c for zone in view["zones"] for c in zone["cards"] if c["name"].startswith("Beast"))
    assert beast["values"].keys() == {"cost", "attack", "health"}


def test_a_sheet_may_lack_a_type_break_a_deck_rule_and_have_text_that_later_rules_define(server):
    maker = Maker(server)
    texts = ["when played: draw 1", "Everyone sings a song.", "Bold"]
    beasts = "".join(f"Beast {n},Minion,1,2,2,3,{text}\n" for n, text in enumerate(texts))
    sheet = f"Name,Type,Cost,Attack,Health,Qty,Text\n{beasts}"
    preview = maker.http.post(f"{maker.url}/upload", files={"file": ("cards.csv", sheet)})
    for label in ("I have none: drop those rules", "Drop that rule"):
        button = soup(preview).find("button", string=label)
        preview = maker.http.post(preview.url.path, data={"answer": button["value"]})
    assert "cannot read: Beast 1, Beast 2." in soup(preview).select_one("#doubts").text
    assert maker.http.post(preview.url.path, data={"import": ""}).url.path == maker.url

    assert "Summon" in maker.rules and "3 copies" in maker.rules
    assert "spell" not in maker.rules and "24 cards" not in maker.rules
    assert maker.texts() == [(texts[0], ""), ("", texts[1]), ("", "Bold")]
    maker.rewrite("Keywords\n", "Keywords\n  Bold: when played: gain 1 life\n")
    assert maker.texts() == [(texts[0], ""), ("", texts[1]), ("Bold", "")]


def test_a_sheet_is_asked_for_its_sections_and_for_a_card_that_a_rule_names():
    game = template_as_free_table("deckbuilder", "ja")
    grids = read_grids(
        "名前,種類,コスト,収入,名声,置き場\n銅貨,お金,0,1,0,山札\n職人,人,3,0,1,在庫\n".encode()
    )
    choices = {}
    for label in ("「お金」", "「人」", "「置き場」", "そのルールを消す"):
        found = read_sheet(game, grids, choices).findings
        answer = next(each for finding in found for each in finding.answers if each.label.ja == label)
        choices[answer.key] = answer.value
    reading = read_sheet(game, grids, choices)
    assert reading.findings == [] and reading.rows[1]["section"] == "在庫"
    assert "お金すべて" in reading.fitted.rules_text and "「絹」" not in reading.fitted.rules_text


def test_a_free_table_that_gains_moves_and_an_ending_plays_what_it_can_read(server):
    maker = Maker(server, "")
    maker.upload("Name,Effect,Text\nImp,Everyone sings.,\nElf,,when played: gain 1 life\n", loss="on")
    rules = "Turn\n  Main: make 1 move\n"
    rules += (
        "Moves\n  Play: choose a card in your hand; resolve it\nEnd\n  a player with 22 life or more wins"
    )
    assert maker.set_up(rules_text=rules).status_code == 200
    assert maker.texts() == [("", "Everyone sings."), ("when played: gain 1 life", "")]


def test_a_free_table_takes_a_templates_rules_and_keeps_its_cards(server):
    designer = Designer(server, "Imps and elves")
    designer.upload("Name,Type,Cost,Attack,Health\nImp,Minion,1,2,1\nElf,Spell,1,,\n", loss="on")
    preview = designer.http.post(f"{designer.url}/template", data={"template": "duel"})
    designer.http.post(preview.url.path, data={"import": ""})
    page = designer.page(designer.url)
    assert page.select("#checks") and said(page.select("#grid td a")) == ["Imp", "Elf"]
    assert page.h1.text.startswith("Imps and elves")


@pytest.mark.parametrize(
    ("old", "new", "kind", "told"),
    [
        ("with 0 life or less", "with 99 crystals or more", "endless", "never ended"),
        ("End\n", "End\n  a player with 99 life or more wins\n", "rule", "99 life"),
        ("Always\n", "Always\n  when you gain mana: gain 1 mana\n", "error", "stopped it: “when you gain"),
        ("up to 10 [", "up to 5 [", "cards", "Ash Dragon"),
        ("exactly 24", "exactly 30", "decks", "must have exactly 30"),
    ],
)
def test_bots_say_what_is_wrong(monkeypatch, old, new, kind, told):
    monkeypatch.setattr(checks, "MAX_GAMES", 4)
    monkeypatch.setattr(checks, "MAX_DECISIONS", 150)
    game, duel = template_in("duel", "en")
    changed = replace(game.table_setup, rules_text=game.table_setup.rules_text.replace(old, new))
    report = checks.check_rules(
        "freeform", SetContents(game.rows, changed), list(map(duel.deck, duel.deck_ids))
    )
    assert any(each.kind == kind and told in each.message.en for each in report.findings), report


def test_the_page_tells_when_nobody_can_move_and_shows_it(server):
    maker = Maker(server, "tricks")
    maker.rewrite("choose a card in your hand;", "choose a card in your pile;")
    finding = maker.findings()["stuck"]
    assert "nobody can move" in finding.text
    watch = finding.select_one("button")
    replay = maker.http.post(watch["hx-post"], data=json.loads(watch["hx-vals"]))
    assert replay.url.path.endswith("/replay") and soup(replay).select("#table")


def test_a_trial_goes_on_from_the_same_position_under_a_changed_rule(server):
    maker = Maker(server)
    maker.code = old = maker.http.post(f"{maker.url}/try-game").url.path.removeprefix("/r/")
    assert maker.page().select_one("#change-a-rule")["href"] == f"{maker.url}/table?room={old}#rules"
    assert not Guest(server, old).page().select("#change-a-rule")
    while maker.view()["question"]["seat"] != 0:
        time.sleep(0.05)
    hand, before = said(maker.page().select(".hand.own .face-name")), maker.view()

    form = maker.form()
    for part, value in (("id", ""), ("name", "Favour"), ("per", "seat"), ("start", "2")):
        form[f"counter_{part}"].append(value)
    form["rules_text"] = maker.rules.replace("Moves\n", "Moves\n  Pray (main): pay 1 favour; draw 1\n")
    assert (
        Guest(server).http.post(f"{maker.url}/table", data=form | {"then": "go_on", "room": old}).status_code
        == 403
    )
    maker.code = maker.set_up(form, then="go_on", room=old).url.path.removeprefix("/r/")

    page, after = maker.page(), maker.view()
    assert hand and said(page.select(".hand.own .face-name")) == hand
    assert after["turn"] == before["turn"] and after["seats"][0]["counters"]["counter1"] == 2
    assert "Pray (pay 1 favour)" in said(page.select("[data-option]"))


def test_an_open_room_follows_the_numbers_of_the_newest_rules(server):
    maker = Maker(server)
    maker.code = maker.set_up(then="friends").url.path.removeprefix("/r/")
    maker.rewrite("draws 3 [opening hand]\n  the second player draws 2", "draws 7 [opening hand]")
    maker.rewrite("up to 10 [most crystals]", "up to 10")
    Guest(server, maker.code).do("seats/1/sit")
    maker.do("start")
    assert sorted(zone["count"] for zone in maker.view()["zones"] if zone["id"] == "hand") == [7, 8]


def test_each_good_save_of_a_watched_rules_file_is_a_version(server, tmp_path):
    maker, file = Maker(server), tmp_path / "rules.txt"
    file.write_text(maker.rules, "utf-8")
    maker.http.post(f"{maker.url}/watch-rules", data={"path": str(file)})

    def after_saving(text, done):
        file.write_text(text, "utf-8")
        for _ in range(200):
            if done():
                return True
            time.sleep(0.1)
        return False

    good = maker.rules.replace("lose 2 life", "lose 3 life")
    assert after_saving(good, lambda: "lose 3 life" in maker.rules)
    assert after_saving(
        good.replace("lose 3", "loose 4 of"), lambda: maker.page(maker.url).select("#held-rules")
    )
    assert "lose 3 life" in maker.rules
    maker.http.post(f"{maker.url}/watch-rules", data={"path": ""})


def test_a_game_is_one_file_with_its_art_and_decks_and_without_what_is_private(server, tmp_path):
    maker = Maker(server)
    maker.http.post(f"{maker.url}/art", files={"files": ("Cinder Fox.png", picture())})
    sheet = maker.http.get(f"{maker.url}/export?format=csv").text.splitlines()
    maker.upload(
        "\n".join([f"Notes,{sheet[0]}".replace("\ufeff", ""), *(f"too good,{line}" for line in sheet[1:])])
    )
    assert b"too good" in zipfile.ZipFile(io.BytesIO(maker.http.get(f"{maker.url}/game").content)).read(
        "cards.csv"
    )
    data, rules = server.http.get(f"{maker.url}/game").content, maker.rules
    assert b"too good" not in zipfile.ZipFile(io.BytesIO(data)).read("cards.csv")

    first = maker.set
    maker.arrive(maker.http.post("/make/file", files={"file": ("my.tefuda", data)}))
    assert maker.set != first and maker.rules == rules
    assert {"Embers", "Riverbank"} <= set(said(maker.page(maker.url).select("a[href*='deck=']")))
    [art] = {
        each["src"] for each in maker.page(f"{maker.url}/print").select("img[src^='/pictures/']:last-of-type")
    }
    assert maker.http.get(art).headers["content-type"] == "image/webp"


def test_a_template_becomes_a_folder_and_a_file_that_plays_and_imports(server, tmp_path):
    folder, file = tmp_path / "tricks", tmp_path / "game.tefuda"
    assert tefuda("new-game", "duel", folder, "--from", "shedding").returncode == 0
    assert not list(folder.rglob("*.py"))
    assert tefuda("pack", folder, file).returncode == 0
    played = json.loads(
        tefuda("sim", "duel", "--rules", file, "--bots", "random", "--games", 2, "--jobs", 1, "--json").stdout
    )
    assert (played["games"], played["errors"]) == (2, 0)
    assert "Cinder Fox" not in [
        card["name"] for card in played["cards"]
    ]  # it wins over the template of its id

    maker = Maker(server, "")
    sent = [("file", (f"tricks/{each.name}", each.read_bytes())) for each in folder.iterdir()]
    maker.arrive(maker.http.post("/make/file", files=sent))
    assert maker.rules == (folder / "rules.txt").read_text("utf-8")
