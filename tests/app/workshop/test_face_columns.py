"""At a free table, no column reaches the players unless it is plainly part of a card or the host ticks it."""

import pytest

from rules.catalog import find_game
from tests.app.web.guest import Guest
from tests.app.workshop.test_sets import Designer
from tests.app.workshop.test_watching import eventually

NOTES = ["memo", "コメント", "Remarks", "Feedback", "Changelog", "Design intent", "Balance", "Status", "Zork"]


def sheet(**columns):
    lines = [["Name", *columns], *([name, *columns.values()] for name in ("Imp", "Elf"))]
    return "\n".join(map(",".join, lines))


def place_of(heading, cell):
    game = find_game("freeform")
    return (
        game.for_cards(game.read_cards([{"name": "Imp", heading.lower(): cell}])).table_setup.columns[0].place
    )


@pytest.fixture
def host(server):
    designer = Designer(server)
    designer.url = "/workshop/freeform/0"
    return designer


def public(server, host):
    return Guest(server).http.get(f"{host.url}/export?format=csv").text


def ticks(host, preview):
    boxes = host.page(preview.url.path).select("#face-columns [type=checkbox]")
    return {each["name"].removeprefix("face:"): each.has_attr("checked") for each in boxes}


@pytest.mark.parametrize("cell", ["OK", "v2?", "Too strong", "Too strong beside the Elf, so try it at 3."])
def test_words_under_an_unknown_heading_stay_off_the_face(cell):
    assert {place_of(heading, cell) for heading in [*NOTES, "Text ideas", "Old effect"]} == {"hidden"}


@pytest.mark.parametrize(
    ("heading", "cell", "place"),
    [
        ("Mana cost", "2GG", "corner"),
        ("Wood", "+2", "stat"),
        ("Balance", "2", "hidden"),
        ("Faction", "Forest", "kind"),
        ("Rules text 2", "Draw a card, and then discard one.", "text"),
        ("効果", "カードを2枚引いて、1枚捨てる。", "text"),
        ("Flavour text", "Ouch.", "flavour"),
    ],
)
def test_the_parts_of_a_card_are_on_its_face(heading, cell, place):
    assert place_of(heading, cell) == place


def test_the_preview_says_what_players_will_see_and_the_host_ticks_it(server, host):
    text = sheet(Cost="1", Luck="777", Motto="Onward", Remarks="hush")
    assert ticks(host, host.upload(text)) == {"cost": True, "luck": True, "motto": False, "remarks": False}
    host.import_file(text, **{"face:motto": "yes", "face:luck": "no"})
    seen = public(server, host)
    assert "Onward" in seen and "777" not in seen and "hush" not in seen

    assert ticks(host, host.upload(text)) == {"cost": True, "luck": False, "motto": True, "remarks": False}
    host.import_file(text, **{"face:luck": "yes"})
    assert "777" in public(server, host) and host.version() == 2


def test_no_guess_makes_a_watched_saves_new_column_public(server, host, tmp_path):
    (file := tmp_path / "cards.csv").write_text(sheet(Cost="555", Luck="777"))
    host.url = host.http.post(f"{host.url}/watch", data={"path": str(file)}).url.path
    file.write_text(sheet(Cost="555", Luck="777", Power="888", Text="hush"))
    eventually(lambda: host.version() == 2)
    seen = public(server, host)
    assert "555" in seen and not any(cell in seen for cell in ("777", "888", "hush"))
    assert "off the faces, and private: Power" in host.page(host.url).text
    host.http.post(f"{host.url}/delete")
