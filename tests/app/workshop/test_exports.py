"""An export or a copy of a set loses nothing."""

import re

import pytest

from tests.app.replays.test_pictures import digests_in, upload
from tests.app.web.guest import Guest
from tests.app.workshop.test_own_game import MARKET, Designer

SHEET = (
    "Name,Qty,Cost,Text,Text_ja,Power,Notes\n"
    'Imp,6,1,"Bites, and ""burns"".",かむ。,+4,Too strong\n'
    "Elf,0,X,=1+1,,007,\n"
    "Gold,3,,,,,\n"
)
RULES = 'Be kind; 親切に 🙂 | "always",\ttwice. ' * 700


def add_card(designer, name):
    version = designer.page(f"{designer.url}/card").select_one("[name=version]")["value"]
    assert (
        designer.http.post(f"{designer.url}/card", data={"name": name, "version": version}).status_code == 200
    )


@pytest.fixture(scope="module")
def designer(server):
    made = Designer(server, "Goblin Market")
    made.upload(SHEET)
    form = made.form()
    form["column_place"][form["column_id"].index("power")] = "corner"
    assert made.set_up(form, MARKET, opening_hand="3", rules=RULES, dice="3d8").status_code == 200
    add_card(made, "Blank")
    add_card(made, "Total")
    return made


def imported(server, data, name):
    """Return a new set made from a file, by pressing Import in its preview and changing nothing."""
    other = Designer(server, "Replaced")
    preview = other.http.post("/workshop/freeform/0/upload", files={"file": (name, data)}).url.path
    typed = other.page(preview).select_one("[name=name]")["value"]
    other.url = other.http.post(preview, data={"import": "", "name": typed}).url.path
    return other


def cards_of(designer):
    return designer.http.get(f"{designer.url}/export?format=csv").text.split("\r\n")[1:]


@pytest.mark.parametrize("format", ["csv", "xlsx"])
def test_a_free_tables_export_keeps_its_set_up_and_every_card(server, designer, format):
    data = designer.http.get(f"{designer.url}/export?format={format}").content
    other = imported(server, data, f"freeform-9-v5.{format}")
    assert other.form() | {"version": ""} == designer.form() | {"version": ""}
    assert cards_of(other) == cards_of(designer) and len(cards_of(other)) == 5 + 1

    assert other.set_up(opening_hand="7").status_code == 200
    other.upload(data)
    assert other.form()["opening_hand"] == ["7"], "a set keeps its own set-up"


def test_a_guests_export_has_the_set_up_and_no_private_column(server, designer):
    data = Guest(server).http.get(f"{designer.url}/export?format=csv").content
    form = imported(server, data, "cards.csv").form()
    assert "Market" in form["zone_name"] and form["column_id"] == ["cost", "text", "power"]


def test_a_damaged_set_up_is_named_and_nothing_is_imported(designer):
    data = designer.http.get(f"{designer.url}/export?format=csv").content.replace(b"_table 2", b"_table 0")
    preview = designer.http.post("/workshop/freeform/0/upload", files={"file": ("cards.csv", data)})
    assert "The table set-up cannot be read" in preview.text
    assert "/import/" in designer.http.post(preview.url, data={"import": ""}).url.path


def test_the_pictures_export_as_a_zip_that_puts_each_back_to_its_use(server):
    designer = Designer(server, "Pictured")
    designer.upload("Name,Text\nImp,Pay {gem}.\nElf,Sings.\n.Fire // Ice?,Melts.\n")
    for use, names in {
        "picture": ["Imp", "Fire Ice"],
        "whole": ["Elf"],
        "icon": ["gem"],
        "back": ["b"],
    }.items():
        upload(designer, use, *names)
    guest = Guest(server)
    link = guest.page(designer.url).select_one("a[href$='/art']")["href"]
    other = imported(server, guest.http.get(f"{designer.url}/export").content, "cards.xlsx")
    other.http.post(f"{other.url}/art", files={"files": ("art.zip", guest.http.get(link).content)})

    def faces(of):
        page = of.page(f"{of.url}/print?backs=1").select_one("main")
        assert len(digests_in(str(page))) == 5
        return [re.sub("[0-9a-f]{32}", "", str(each)) for each in page.select(".face")]

    assert faces(other) == faces(designer)


def test_a_copy_keeps_the_decks_and_the_public_columns(server, designer):
    guest = Guest(server)
    guest.http.post(f"{designer.url}/deck/save", data={"text": "4 Imp", "name": "Imps only"})
    designer.http.post(f"{designer.url}/public", data={"column": "notes"})
    copy = designer.http.post(f"{designer.url}/copy", data={"name": "Second thoughts"}).url.path
    designer.http.post(f"{designer.url}/public")
    assert copy != designer.url and "Too strong" in guest.http.get(copy).text
    deck = guest.page(guest.page(copy).find("a", string="Imps only")["href"])
    assert "4 Imp" in deck.select_one("textarea").text and deck.select_one("[name=own]")["value"]
