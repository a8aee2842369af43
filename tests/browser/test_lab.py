"""From a changed card to the answer, and on to a game that shows it."""

import re

import pytest
from playwright.sync_api import expect

from tests.app.lab.toy import TOSS
from tests.browser.player import PHONE
from tests.browser.test_fit import serious_faults
from tests.serving import HOST_KEY, Server

PATIENCE = 120_000  # the lab's workers give way to everything else on the machine


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    with Server(tmp_path_factory.mktemp("lab") / "data", "--rules", TOSS) as running:
        yield running


def test_a_designer_changes_a_card_and_learns_whether_it_helped(server, visit):
    player = visit(f"{server.url}/host?key={HOST_KEY}")
    page = player.page
    own = page.request.post(f"{server.url}/workshop/toss/0/copy", form={"name": "Mine"}).url
    page.goto(f"{own}/card?key=page")
    page.locator("[name=power]").fill("6")
    page.get_by_role("button", name="Save", exact=True).click()
    page.get_by_role("button", name="Did it help?").click()
    expect(page.locator("#report")).to_have_attribute("data-status", "done", timeout=PATIENCE)
    expect(page.locator("#poll")).to_have_count(0, timeout=PATIENCE)
    expect(page.locator(".changes span")).to_have_text("Page, power: 1 → 6")
    expect(page.locator("#answer p").first).to_contain_text("The change helps Pages")
    report = page.url
    page.locator(".changes").get_by_role("button", name="Watch it").click(timeout=PATIENCE)
    expect(page.locator("#table")).to_contain_text("Page", timeout=PATIENCE)
    page.goto(report)

    page.locator("#arm-1 > summary").click()
    page.locator("#cards-1 > summary").click()
    page.locator("#cards-1").get_by_role("button", name="Wins when drawn").click()
    expect(page.locator("#cards-1 tbody th").first).to_have_text("Giant")
    assert serious_faults(page) == []
    page.locator("#cards-1").get_by_label("Watch a game in which Giant").click(timeout=PATIENCE)
    expect(page).to_have_url(re.compile(r"/replay\?step=[1-9]"))
    expect(page.locator("#table")).to_contain_text("Giant")

    page.goto(f"{server.url}/lab")
    page.get_by_role("link", name="What should this number be?").click()
    page.locator("#games").fill("10000000")
    page.locator("#card").select_option(label="Bard")
    page.locator("#number").select_option("effect")
    expect(page.locator("#values")).to_have_attribute("placeholder", "1, 2, 3, 4")
    assert serious_faults(page) == []
    page.get_by_role("button", name="Run").click()
    expect(page.locator("#run-progress")).to_contain_text("of 10,000,000 games, each played 4 ways")
    expect(page.locator("svg.sweep circle")).to_have_count(4, timeout=PATIENCE)
    page.get_by_role("button", name="Cancel").click()
    expect(page.locator("#report")).to_have_attribute("data-status", "cancelled")

    for url, language in ((report, "en"), (page.url, "ja"), (f"{server.url}/lab", "ja")):
        phone = visit(url, size=PHONE, language=language, touch=True, dark=language == "ja")
        phone.page.evaluate("() => document.querySelectorAll('details').forEach(each => each.open = true)")
        assert not phone.scrolls_sideways() and serious_faults(phone.page) == []


def test_a_designer_changes_a_written_rule_and_learns_whether_it_helped(server, visit):
    page = visit(f"{server.url}/host?key={HOST_KEY}", size=PHONE, touch=True).page
    page.goto(page.request.post(f"{server.url}/make", form={"template": "deduction"}).url)
    rules = page.locator("#rules-text")
    rules.fill(rules.input_value().replace("has 3 [points", "has 1 [points"))
    page.get_by_role("button", name="Save", exact=True).click()
    page.get_by_role("button", name="Did it help?").click()
    page.locator("#bots").select_option("random")
    answer = answered(page, "30")
    expect(page.locator(".changes")).to_contain_text("has 1 [points to win]")
    expect(answer.locator("p").first).to_contain_text("Games get shorter")

    # The earlier version's numbers must not follow the designer to the next question.
    page.get_by_role("link", name="Change and run again").click()
    page.get_by_role("link", name="Sweep").click()
    page.locator("#number").select_option("points_to_win")
    expect(page.get_by_text("(now 1)")).to_be_visible()


def ask(page, server, question):
    page.goto(f"{server.url}/lab?game=toss")
    page.get_by_role("link", name=question).click()
    page.locator("#cards").select_option(label="Starter set")


def answered(page, games):
    page.locator("#games").fill(games)
    page.get_by_role("button", name="Run").click()
    expect(page.locator("#report")).to_have_attribute("data-status", "done", timeout=PATIENCE)
    assert serious_faults(page) == []
    return page.locator("#answer")


def test_a_designer_goes_from_a_question_to_a_new_version_and_to_a_saved_deck(server, visit):
    phone = visit(f"{server.url}/host?key={HOST_KEY}", size=PHONE, touch=True)
    page = phone.page
    ask(page, server, "What would fix it?")
    page.get_by_label("One deck is too strong or weak").check()
    page.locator("#deck").select_option(label="Pages")
    answered(page, "200")
    assert not phone.scrolls_sideways()
    fix = page.locator("#fixes li", has_text="Page, power: 1 →")
    power = re.search(r"→ (\d+)", fix.locator("h3").inner_text())[1]
    fix.get_by_role("button", name="Make this a new version").click()
    expect(page.locator("h1")).to_contain_text("My Toss")
    page.goto(f"{page.url}/card?key=page")
    expect(page.locator("[name=power]")).to_have_value(power)

    ask(page, server, "Break my game")
    answer = answered(page, "30")
    expect(page.locator("#found-deck")).to_contain_text("Giant")
    assert not phone.scrolls_sideways()
    answer.get_by_role("button", name="Save this deck").click()
    expect(page).to_have_url(re.compile(r"/deck\?deck=saved-"))
    expect(page.locator("textarea[name=text]")).to_have_value(re.compile("Giant"))
