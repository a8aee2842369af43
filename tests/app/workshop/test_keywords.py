"""Keywords are made in the editor and travel with the sheet, and a line that can do nothing is warned of."""

from tests.app.workshop.test_sets import Designer

SHEET = """name,type,attribute,sabotage,hp,qty,effect
Wall,character,art,1,2,25,Guard
Clown,character,art,1,3,25,always: your commands get +1 HP
Guard,キーワード,,,,,
"""


def test_a_keyword_is_made_listed_exported_and_kept_out_of_decks(server):
    designer = Designer(server)
    designer.import_file(SHEET)
    page = designer.page(designer.page(designer.url).select_one('a[href$="type=keyword"]')["href"])
    form = {each["name"]: each.get("value", "") for each in page.select(".editor input")}
    assert form["type"] == "keyword" and "hp" not in form
    typed = {"name": "Tough N", "name_ja": "頑丈N", "effect": "always: this gets +N HP"}
    assert "+N HP" in designer.http.post(f"{designer.url}/proof", data=form | typed).text
    designer.edit(form, **typed)
    designer.edit(designer.form("Wall"), effect="Guard, Tough 2")

    assert "Guard, Tough 2 (" in designer.page(designer.url).select_one("#grid").text
    assert len(designer.page(f"{designer.url}/deck").select("#pool .card")) == 2
    assert len(designer.page(f"{designer.url}/print").select(".paper .card")) == 2
    designer.import_file(designer.exported())
    assert designer.version() == 3

    refused = designer.edit(designer.form("Guard"), type="keyword", name="Shield")
    assert refused.status_code == 409 and "Wall could no longer be read" in refused.text


def test_a_line_that_can_do_nothing_is_told_in_the_preview_on_the_set_s_page_and_in_the_editor(server):
    designer, told = Designer(server), "Command is never in play."
    assert told in designer.upload(SHEET).text
    designer.import_file(SHEET)
    assert told in designer.page(designer.url).select_one("#idle-lines").text
    assert told in designer.page(f"{designer.url}/card?key=Clown").select_one("#proof").text
    assert told not in designer.page(f"{designer.url}/card?key=Wall").text
