"""The preview settles what a sheet leaves in doubt."""

from playwright.sync_api import expect

from tests.app.workshop.test_sheets import workbook
from tests.browser.player import PHONE
from tests.browser.test_fit import serious_faults
from tests.serving import HOST_KEY

TABS = workbook(
    v2=[["Name", "Cost", "Kpl"], ["Moss Golem", 3, 4], ["Ash Fox", 1, 2], ["Rename me", 0, 0]],
    v1=[["Name", "Cost"], ["Moss Golem", 2], ["Ash Fox", 1]],
    Orte=[["Ort", "Cost"], ["Moor", 1]],
)


def test_a_refused_paste_is_kept_and_a_workbooks_doubts_are_settled(server, visit):
    page = visit(f"{server.url}/host?key={HOST_KEY}", size=PHONE).page
    page.goto(f"{server.url}/workshop")
    form = page.locator("#freeform form.upload")
    form.locator("summary").click()
    form.locator("textarea").fill('name,text\nImp,"Never closed')
    form.locator("button").click()
    expect(page.locator("#freeform .problem")).to_contain_text("row 2 is never closed")
    expect(form.locator("textarea")).to_have_value('name,text\nImp,"Never closed')

    form.locator("[type=file]").set_input_files(
        {"name": "Bog.xlsx", "mimeType": "text/plain", "buffer": TABS}
    )
    title = page.locator("h1")
    expect(title).to_contain_text("5 cards")
    assert serious_faults(page) == []
    page.get_by_role("button", name="Leave out “v1”").click()
    expect(title).to_contain_text("3 cards")
    page.get_by_role("button", name="“Kpl” counts copies").click()
    expect(page.locator("#doubts .finding")).to_have_count(1)
    page.get_by_role("checkbox", name="Orte").click()
    page.locator("[name='column:Tab:Orte:ort']").select_option("name")
    expect(title).to_contain_text("4 cards")
    page.locator("#rows summary").click()
    page.get_by_role("button", name="Skip Rename me").click()
    expect(title).to_contain_text("3 cards")
    page.get_by_role("button", name="Import", exact=True).click()
    expect(page.locator("#grid td a")).to_have_text(["Moss Golem", "Ash Fox", "Moor"])
