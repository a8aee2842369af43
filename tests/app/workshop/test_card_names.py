"""A name that fits no card is told at its cell, and a new save waits for an answer."""

import json

from bs4 import BeautifulSoup

from tests.app.cli.test_commands import tefuda
from tests.app.workshop.test_sets import Designer

SHEET = """name,type,attribute,sabotage,hp,qty,effect

Barker,character,art,1,2,25,
Clown,character,art,1,3,25,"when played: search for 1 card named ""{}\"\"\"
"""
TOLD = "Clown names “Barkr”, and the set has no such card. Did you mean: Barker?"


def test_an_import_waits_and_once_stored_the_set_and_its_replays_warn(server, tmp_path):
    designer = Designer(server)
    held = designer.import_file(SHEET.format("Barkr"))
    question = BeautifulSoup(held.text, "html.parser").select_one("#questions li").text
    assert held.status_code == 409 and TOLD in question and "4" in question

    designer.import_file(SHEET.format("Barkr"), any_names="on")
    designer.import_file(SHEET.format("Barkr").replace(",1,2,", ",2,2,"))

    assert designer.version() == 2 and TOLD in designer.page(designer.url).select_one("#unknown-names").text
    designer.room()
    designer.do("start")
    designer.send(concede="match")
    assert TOLD in designer.page(f"/r/{designer.code}/replay").select_one("#unknown-names").text
    (tmp_path / "match.json").write_bytes(designer.http.get(f"/api/rooms/{designer.code}/replay").content)
    checked = tefuda("replay", "check", str(tmp_path / "match.json"))
    assert checked.returncode == 0 and TOLD in checked.stderr


def test_the_editor_asks_before_a_rename_leaves_an_effect_with_no_card(server):
    designer = Designer(server)
    designer.import_file(SHEET.format("barker"))
    held = designer.edit(designer.form("barker"), name="Caller")
    assert held.status_code == 409 and "Clown names “barker”" in held.text and designer.version() == 1
    designer.edit(designer.form("barker"), name="Caller", any_names="on")
    assert designer.version() == 2


def test_an_extra_rule_that_names_no_card_is_told_in_the_lobby(server):
    designer = Designer(server)
    designer.room()
    designer.do("rules", rules='always: all characters named "Barkr" get +1 HP', notes="")
    assert "no card named “Barkr”. Did you mean: Barker" in designer.page().text


def test_commands_load_the_sheet_and_warn(tmp_path):
    sheet, deck = tmp_path / "cards.csv", tmp_path / "deck.txt"
    sheet.write_text(SHEET.format("Barkr"))
    deck.write_text("4 Clown")
    report = json.loads(tefuda("cards", "check", "negica", str(sheet), "--json").stdout)
    [warning] = [each for each in report["problems"] if each["level"] == "warning"]
    assert report["ok"] and (warning["row"], warning["column"], warning["message"]) == (4, "effect", TOLD)
    checked = tefuda("deck", "check", "negica", str(deck), "--set", str(sheet), "--json")
    assert json.loads(checked.stdout)["total"] == 4 and TOLD in checked.stderr
