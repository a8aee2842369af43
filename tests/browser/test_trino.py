"""TriNo., by clicking."""

from random import Random

from playwright.sync_api import expect

from tests.browser.player import PHONE, play, preferring, skip_ahead

SEATS = [{"name": "Aki", "deck": "toll"}, {"name": "Ben", "deck": "hunt"}]
EAGER = ("play", "attack_all", "attack", "number", "block", "pass")


def search_for(player, name):
    player.page.locator("#tray-filter").fill(name)
    [option] = player.page.locator("#tray [data-option]:visible").all()
    player.click(option.get_attribute("data-option"))


def test_two_players_add_a_red_rule_and_play_to_a_victory_by_it(server, visit):
    room = server.deal("trino", [SEATS[0], {**SEATS[1], "deck": "toll"}], seed=2)
    seat = room.view()["question"]["seat"]
    first = visit(room.link(seat)).connected()
    second = visit(room.link(1 - seat), size=PHONE, language="ja").connected()
    panel = first.page.locator(f"#red-rule-{seat}")
    expect(panel).to_contain_text("No red text in play")

    # Sixty cards are offered as one of each, and only to the seat that searches.
    copies = first.page.locator("#tray [data-filterable]")
    assert 10 < copies.count() < 25
    expect(copies.filter(has_text="Tax Collector").locator(".copies")).to_have_text("×6")
    assert not second.page.locator("#tray").count() and "徴税人" not in second.page.content()
    search_for(first, "toll gate")
    search_for(first, "tax coll")
    pick = preferring(Random(1), *EAGER)
    play([first, second], pick, until=lambda: panel.locator(".holds").count() > 0)

    expect(panel).to_contain_text(f"{SEATS[seat]['name']}'s rule")
    expect(panel.locator(".holds")).to_contain_text("T12")
    expect(second.page.locator(f"#red-rule-{seat}")).to_contain_text("関所")
    play([first, second], pick, until=lambda: room.view()["turn"] == 2)
    expect(panel.locator(".waits")).to_be_in_viewport()

    skip_ahead(room, preferring(Random(1), "play", "attack_all", "attack", "number", "pass"))

    result = room.view()["result"]
    assert result["rule"] == "T12"
    for player in (first, second):
        expect(player.page.locator("[data-result]")).to_have_attribute(
            "data-result", str(result["winners"][0])
        )
    assert not second.scrolls_sideways()


def test_a_number_battle_shows_the_wheel_the_corners_and_the_one_that_attacks(server, visit):
    room = server.deal("trino", SEATS, seed=3)

    def defence_is_asked(view):
        battle = view["panels"]["battle"]
        return view["question"]["rule"] == "T23" and battle["seat"] != view["seat"]

    view = room.play(Random(3), defence_is_asked)
    page = visit(room.link(view["seat"])).connected().page
    fights = view["panels"]["battle"]["fights"]

    expect(page.locator("#wheel")).to_be_in_viewport(ratio=1)
    expect(page.locator("#battle .fight")).to_have_count(len(fights))
    shown, attacker = page.locator("#battle .fighter").first, fights[0]["attacker"]
    for corner, value in attacker["numbers"].items():
        expect(shown.locator(f".{corner}")).to_have_text(str(value))
    expect(shown.locator(f".used.{attacker['corner']}")).to_be_in_viewport()
    expect(page.locator("#prompt [data-option]")).to_have_count(2)
    assert page.locator("#board").evaluate("board => board.scrollHeight <= board.clientHeight")


def test_no_starter_cards_text_is_cut_off_in_either_language(server, visit):
    cut_off = """faces => faces.filter(face => {
        const parts = [".face-name", ".face-text", ".bottom_left"];
        const [name, text, corner] = parts.map(part => face.querySelector(part));
        const overlap = text.getBoundingClientRect().bottom - corner.getBoundingClientRect().top;
        return name.scrollWidth > name.clientWidth || overlap > 2;
    }).map(face => face.querySelector(".face-name").textContent)"""
    for language in ("en", "ja"):
        faces = visit(f"{server.url}/games/trino/cards", language=language).page.locator(".face")
        assert faces.count() >= 40 and faces.evaluate_all(cut_off) == []
