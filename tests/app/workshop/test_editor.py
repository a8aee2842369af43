"""The card editor's names, errors and way back from a trial."""

import pytest
from bs4 import BeautifulSoup

from tests.app.workshop.test_sets import SHEET, Designer


@pytest.fixture(scope="module")
def designer(server):
    made = Designer(server)
    made.import_file(SHEET.format(2))
    return made


@pytest.mark.parametrize(
    "mistake",
    [{"hp": "many"}, {"name": ""}, {"name": "Juggler"}, {"count": "lots"}, {"text": "a" * 50_000}],
    ids=lambda mistake: str(mistake)[:20],
)
def test_an_error_marks_its_field_and_names_no_row(designer, mistake):
    page = BeautifulSoup(designer.edit(designer.form("Clown"), **mistake).text, "html.parser")
    assert [field["name"] for field in page.select("[aria-invalid]")] == list(mistake)
    assert page.select(".problem") and not any("Row" in each.text for each in page.select(".problem"))


def test_a_card_with_only_a_japanese_name_saves_and_its_trial_leads_back_to_it(designer):
    form = designer.form("") | {"name_ja": "手品師", "sabotage": "1", "hp": "4", "try": ""}
    table = BeautifulSoup(designer.edit(form).text, "html.parser")
    assert "手品師" in table.select_one("#hand-0").text

    editor = designer.page(table.select_one("#back-to-card")["href"])
    assert [editor.select_one(f".editor [name={id}]")["value"] for id in ("name", "hp")] == ["手品師", "4"]


@pytest.mark.parametrize("mistake", [{}, {"hp": "many"}], ids=["at once", "after a mistake"])
def test_saving_a_starter_card_makes_one_copy_of_the_set_with_the_change(server, mistake):
    host = Designer(server)
    starter, form = host.exported(), host.form("boxer") | {"name": "Kickboxer"}
    response = host.edit(form, **mistake)
    if mistake:
        editor = BeautifulSoup(response.text, "html.parser").select_one(".editor")
        assert editor.select_one("[name=name]")["value"] == "Kickboxer"
        assert not editor.select("[name=copy_as]")
        version = editor.select_one("[name=version]")["value"]
        response = host.http.post(editor["action"], data=form | {"version": version})
    assert host.exported() == starter

    host.url = response.url.path
    assert "My cards" in host.page(host.url).h1.text
    assert "Kickboxer" in host.exported()
    assert len(host.exported().splitlines()) == len(starter.splitlines())
