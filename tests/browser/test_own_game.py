"""The game that `tefuda new-game` writes, by clicking, on the plain board."""

import shutil
from pathlib import Path
from random import Random

import pytest
from playwright.sync_api import expect

from tests.browser.player import PHONE, play, preferring
from tests.own_games import OwnGame
from tests.serving import Server


@pytest.fixture(scope="module")
def own_server(tmp_path_factory):
    folder = tmp_path_factory.mktemp("own")
    with Server(folder / "data", "--rules", OwnGame(folder / "game").folder, "--bot-pause", "0") as server:
        yield server


def test_two_friends_play_it_from_the_home_page_to_its_end(own_server, visit):
    aki = visit(own_server.url)
    aki.page.get_by_label("Your name").fill("Aki")
    aki.page.locator("button[value=my-game]").click()
    code = aki.page.locator(".room-invite .code").inner_text()
    ben = visit(f"{own_server.url}/r/{code}", size=PHONE, language="ja").connected()
    ben.page.get_by_label("あなたの名前").fill("べん")
    ben.page.get_by_role("button", name="この席に座る").click()
    expect(aki.page.locator("#seat-1")).to_contain_text("べん")
    aki.page.get_by_role("button", name="Start the match").click()
    for each in (aki, ben):
        expect(each.page.locator(".player-side")).to_have_count(2)

    play([aki, ben], preferring(Random(1)))

    view = own_server.http.get(f"/api/rooms/{code}/view").json()
    assert view["result"]["rule"] == "R6" and max(seat["counters"]["lanterns"] for seat in view["seats"]) == 3
    for seat, shown in enumerate(view["seats"]):
        expect(ben.page.locator(f"#side-{seat}")).to_contain_text(f"提灯{shown['counters']['lanterns']}")
    assert not ben.scrolls_sideways()


@pytest.mark.parametrize("device", [{}, {"size": PHONE}], ids=["desktop", "phone"])
def test_four_seats_are_all_in_sight_above_the_hand(own_server, visit, device):
    room = own_server.deal("my-game", seats=4, options={"players": 4})
    view = room.play(Random(1), lambda view: view["step"] > 8)
    player = visit(room.link(view["seat"]), **device).connected()
    boxes = [player.page.locator(f"#plate-{seat}").bounding_box() for seat in range(4)]
    dock = player.page.locator("#dock").bounding_box()
    assert all(box["y"] + box["height"] <= dock["y"] for box in boxes) and not player.scrolls_sideways()


def test_a_copy_of_the_first_releases_plain_board_and_face_still_plays(tmp_path, visit):
    game = OwnGame(tmp_path / "game")
    shutil.copytree(Path(__file__).with_name("released"), game.package, dirs_exist_ok=True)
    with Server(tmp_path / "data", "--rules", game.folder) as server:
        room = server.deal("my-game")
        view = room.play(Random(1), lambda view: view["step"] > 12)
        player = visit(room.link(view["seat"]), size=PHONE).connected()
        in_play = [card["id"] for zone in view["zones"] if zone["id"] == "parade" for card in zone["cards"]]
        expect(player.page.locator(".plain-side")).to_have_count(2)
        assert in_play and not player.scrolls_sideways()
        for id in in_play:
            player.page.locator(f"#{id}").scroll_into_view_if_needed()
            expect(player.page.locator(f"#{id}")).to_be_in_viewport(ratio=0.95)
        expect(player.page.locator("#prompt")).to_be_in_viewport(ratio=1)
        assert player.click(player.offered()[0]) > view["step"]
