"""Whole games of NEGICA, by clicking."""

from random import Random

from playwright.sync_api import expect

from tests.browser.player import PHONE, play, preferring
from tests.serving import Server

RACE = ("open", "lead", "project", "character", "to_staff", "guard", "pass")


def test_two_friends_play_from_the_home_page_to_a_victory_and_step_through_the_replay(server, visit):
    # Loopback counts as a secure context and a LAN does not, so this goes by a made-up name.
    url = f"http://tefuda.test:{server.port}"
    aki = visit(url)
    aki.page.get_by_label("Your name").fill("Aki")
    aki.page.locator("button[value=negica]").click()
    code = aki.page.locator(".room-invite .code").inner_text()
    ben = visit(url, size=PHONE, language="ja")
    ben.page.get_by_label("ルームコード").fill(code.lower())
    ben.page.get_by_label("ルームコード").press("Enter")
    ben.page.get_by_label("あなたの名前").fill("べん")
    ben.page.get_by_role("button", name="この席に座る").click()
    ben.page.locator("#seat-1-deck").select_option("duets")
    expect(aki.page.locator("#seat-1")).to_contain_text("Double Acts")
    aki.page.locator("#house-rules summary").click()
    aki.page.locator("#option-win_levels").fill("3")
    aki.page.locator("#option-win_levels").blur()
    expect(ben.page.locator("#option-win_levels")).to_have_text("3")
    spectator = visit(f"{url}/r/{code}").connected()
    loads = [each.loads for each in (aki, ben, spectator)]
    aki.page.get_by_role("button", name="Start the match").click()
    for each in (aki, ben, spectator):
        expect(each.page.locator("#table")).to_be_visible()

    play([aki, ben], preferring(Random(1), *RACE))

    result = server.http.get(f"/api/rooms/{code}/view").json()["result"]
    assert result["rule"] in ("N3", "N4")
    for each in (aki, ben, spectator):
        expect(each.page.locator("[data-result]")).to_have_attribute("data-result", str(result["winners"][0]))
    assert [each.loads for each in (aki, ben, spectator)] == loads
    assert spectator.offered() == [] and not spectator.page.locator(".hand").count()
    assert not ben.scrolls_sideways()

    last = aki.step
    aki.page.get_by_role("link", name="Watch the replay").click()
    table = aki.page.locator("#table")
    expect(table).to_have_attribute("data-step", "0")
    expect(aki.page.locator(".hand")).to_have_count(2)
    aki.page.get_by_role("link", name="Next", exact=True).click()
    second = aki.reach(1)
    aki.page.keyboard.press("ArrowRight")
    aki.reach(second + 1)
    aki.page.get_by_role("link", name="Back", exact=True).click()
    expect(table).to_have_attribute("data-step", str(second))
    aki.page.get_by_role("link", name="To the end").click()
    expect(table).to_have_attribute("data-step", str(last))
    expect(aki.page.locator("[data-result]")).to_be_visible()


def test_a_kill_in_mid_sabotage_loses_no_move_and_both_pages_come_back(tmp_path, visit):
    with Server(tmp_path / "data") as server:
        room = server.deal(
            seats=[{"name": "Aki", "deck": "wreckers"}, {"name": "Ben", "deck": "rush"}], seed=3
        )
        players = [visit(room.link(seat)) for seat in (0, 1)]
        pick = preferring(Random(3), "attack", *RACE)
        play(players, pick, until=lambda: room.asked()["question"]["rule"] == "N21")
        before = [room.view(seat) for seat in (0, 1)]
        offered = [player.offered() for player in players]
        assert "attack" in before[0]["panels"]

        server.kill()
        for player in players:
            expect(player.page.locator(".offline")).to_be_visible()
        server.start()

        assert [player.connected().offered() for player in players] == offered
        assert [room.view(seat) for seat in (0, 1)] == before
        play(players, pick, until=lambda: room.view()["turn"] > before[0]["turn"])
        assert players[0].step > before[0]["step"]
        assert [player.loads for player in players] == [1, 1]
