"""One card with several pictures and rarities, from the sheet to the export."""

import csv
import io

import pytest

from rules.catalog import find_game
from rules.kernel.errors import Refusal
from tests.app.workshop.test_sets import Designer

SHEET = """name,attribute,top_right,bottom_right,bottom_left,rarity,art,notes,qty
Imp,red,1,2,3,common,👹,cheap,50
Owl,white,2,2,2,common,,,6
Imp,red,1,2,3,rare,😈,cheap,4
"""


@pytest.fixture
def designer(server):
    designer = Designer(server)
    designer.url = "/workshop/trino/0"
    designer.import_file(SHEET)
    return designer


def exported(designer, *columns):
    rows = csv.DictReader(io.StringIO(designer.exported().lstrip("\ufeff")))
    return [tuple(row[id] for id in columns) for row in rows]


def form(designer, query):
    page = designer.page(f"{designer.url}/card?{query}")
    fields = {each["name"]: each.get("value", "") for each in page.select(".editor input")}
    return fields | {"type": "card", "attribute": "red"}


def test_t1_every_printing_is_shown_printed_and_exported(designer):
    assert exported(designer, "name", "rarity", "art", "count") == [
        ("Imp", "common", "👹", "50"),
        ("Owl", "common", "", "6"),
        ("Imp", "rare", "😈", "4"),
    ]
    assert designer.page(f"{designer.url}/card?key=Imp").find("a", string="Imp #2")
    assert len(designer.page(f"{designer.url}/print?what=sheet").select('.face[data-rarity="rare"]')) == 4


def test_t1_an_edit_changes_all_printings_but_for_their_art_and_rarity(designer):
    fields = form(designer, "key=Imp%20%232") | {"name": "Devil", "top_right": "9", "rarity": "uncommon"}
    assert "already in the set" not in designer.http.post(f"{designer.url}/proof", data=fields).text
    designer.edit(fields)
    assert exported(designer, "id", "name", "top_right", "rarity", "art") == [
        ("Imp", "Devil", "9", "common", "👹"),
        ("", "Owl", "2", "common", ""),
        ("Imp #2", "Devil", "9", "uncommon", "😈"),
    ]


def test_t1_a_printing_that_is_added_in_the_editor_survives_export_and_import(designer):
    fields = form(designer, "printing_of=Imp")
    assert "already in the set" not in designer.http.post(f"{designer.url}/proof", data=fields).text
    assert designer.edit(fields, top_right="7").status_code == 409
    designer.edit(fields, rarity="common", art="👹")  # as if only an uploaded picture set it apart
    before, version = designer.exported(), designer.version()
    assert exported(designer, "name", "notes").count(("Imp", "cheap")) == 3
    designer.import_file(before)
    assert (designer.exported(), designer.version()) == (before, version)


def test_a_game_that_does_not_play_printings_counts_them_as_one_card():
    negica, imp = find_game("negica"), {"name": "Imp", "type": "character", "attribute": "art"}
    imp |= {"sabotage": "1", "hp": "1"}
    cards = negica.read_cards([imp, imp | {"id": "foil", "art": "😈"}])
    deck = negica.read_deck("3 Imp\n1 Imp #2", cards)
    assert deck.printings() == ["Imp", "Imp", "Imp", "foil"] and deck.faces(cards) == [cards["Imp"]] * 4
    with pytest.raises(Refusal):
        negica.read_cards([imp, imp | {"id": "foil", "hp": "2"}], cards)
