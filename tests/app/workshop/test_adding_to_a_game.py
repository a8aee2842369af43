"""Adding a few cards, or a new name, to a game that has its own already."""

import pytest

from tests.app.workshop.test_making_a_game import Maker, said, soup


def press(maker, preview, label):
    button = soup(preview).find("button", string=label)
    return maker.http.post(preview.url.path, data={"answer": button["value"]})


def test_a_small_sheet_can_join_the_cards_of_a_set(server):
    maker = Maker(server)
    before = maker.texts()
    sheet = "id,Card,Kind,Cost,ATK,HP,Ability\nCinder Fox,Monk,Minion,1,1,1,Guard\n"
    preview = maker.http.post(f"{maker.url}/upload", files={"file": ("new.csv", sheet)})
    assert "would replace 18 cards of the set: Cinder Fox," in soup(preview).select_one("#others").text

    preview = press(maker, preview, "Keep them, and add mine")
    assert not soup(preview).select("#errors, #questions")
    assert said(soup(preview).select("#changes .change > b")) == ["Monk"]
    assert maker.http.post(preview.url.path, data={"import": ""}).url.path == maker.url
    assert maker.texts() == [("Guard", ""), *before] and "a spell in your hand" in maker.rules

    # The choice is remembered, and can be taken back.
    preview = maker.http.post(f"{maker.url}/upload", files={"file": ("new.csv", sheet.replace("1,G", "5,G"))})
    assert said(soup(preview).select("#changes .change > b")) == ["Monk"]
    assert "keeps 18 cards" not in press(maker, preview, "Take them out").text


@pytest.mark.parametrize(
    ("keyword", "ending", "offered"),
    [
        ("when this dies, gain 2 faith", "", ["counter"]),
        ("when this dies, gain 2 faith loudly", "  a player with 9 or more faith wins\n", ["counter"]),
        ("when this dies, loses gain 2 life", "", []),
    ],
)
def test_a_counter_that_a_keyword_is_first_to_name_is_offered(server, keyword, ending, offered):
    maker = Maker(server)
    typed = maker.rules.replace("Keywords\n", f"Keywords\n  Devout: {keyword}\n")
    form = maker.form() | {"rules_text": typed.replace("End\n", f"End\n{ending}")}
    fixes = maker.http.post(f"{maker.url}/table/check", data=form).json()["fixes"]
    assert [kind for kind, *_ in fixes] == offered


def test_a_new_ending_brings_a_reminder_until_the_summary_changes(server):
    maker = Maker(server)
    form = maker.form() | {
        "rules_text": maker.rules.replace("End\n", "End\n  a player with 30 or more life wins\n")
    }
    forms = (maker.form(), form, form | {"summary": "Reach 30 life."})
    reminders = [maker.http.post(f"{maker.url}/table/check", data=each).json()["reminder"] for each in forms]
    assert reminders == ["", "Update “A turn, in short”", ""]
