"""A page that is kept up to date by pushes is the page that would be drawn afresh."""

import json
import re
from random import Random

import pytest
from bs4 import BeautifulSoup
from websockets.sync.client import connect

from app.rooms.room_view import RoomView
from app.web.rendering.fragment_cache import FragmentCache
from app.web.rendering.room_page import board_of, fragment_of
from rules.catalog import find_game, ruled_game_ids
from rules.kernel.match.match import Match
from rules.kernel.views.viewer import LOG_LINES
from rules.testing import bundled_terms
from tests.app.replays.matches import seated
from tests.app.web.guest import Guest
from tests.app.web.test_socket import pushes_until, socket_of


def snapshot(match, seat):
    return RoomView(
        code="ROOM", game=match.props.game, marks=[], held=[seat], away=[], spectators=0, is_host=False,
        tools=True, rematch=None, bots=[], view=match.view(seat), props=match.props,
        undo_targets=list(match.undo_targets(seat)),
    )  # fmt: skip


@pytest.mark.parametrize("game", ruled_game_ids())
def test_what_is_kept_is_what_would_be_drawn(game):
    match, rng = Match.start(bundled_terms(find_game(game)), bytes(16)), Random(1)
    kept = [FragmentCache(), FragmentCache()]
    steps = 400 if game == "negica" else 80  # only its board keeps more than cards
    while match.question and match.step < steps:
        match.answer(match.automatic_answer() or rng.choice(match.options))
        if match.automatic_answer() is None:
            room = snapshot(match, match.step // 50 % 2)
            boards = board_of(room, "en", kept[room.view.seat]), board_of(room, "en")
            again, afresh = (fragment_of("table", board, room, None) for board in boards)
            assert again == afresh and "<?" not in again


def log_of(pushes):
    """The log's lines once a page has taken these pushes."""
    lines = []
    for push in pushes:
        if entries := BeautifulSoup(push, "html.parser").select_one("#log-entries"):
            lines = lines if entries.get("hx-swap-oob") == "beforeend" else []
            lines += [each.text for each in entries.select("span")]
    return lines


def test_new_lines_are_added_to_the_log(server):
    room = server.deal()
    with socket_of(room, 0, max_queue=None) as socket:
        pushes = [socket.recv(30)]
        view = room.play(Random(1), lambda view: view["turn"] >= 3)
        pushes += pushes_until(socket, f'data-step="{view["step"]}"')
    assert log_of(pushes) == [line["text"] for line in room.view(0)["log"]]
    assert not any('id="log"' in push for push in pushes[1:])


def test_a_device_that_is_handed_on_keeps_no_line_as_the_last_seat_read_it(server):
    both = Guest(server).make_room("trino")
    both.do("seats/1/sit", name="Ben")
    both.do("start")
    cookies = {"Cookie": "; ".join(f"{name}={value}" for name, value in both.http.cookies.items())}
    address, seats = f"ws://127.0.0.1:{server.port}/r/{both.code}/ws", set()
    with connect(address, proxy=None, additional_headers=cookies) as socket:
        pushes = [socket.recv(30)]
        while len(seats) < 2 or len(pushes) < 7:
            assert len(pushes) < 100
            table = BeautifulSoup(pushes[-1], "html.parser").select_one("#table")
            seats.add(table["data-seat"])
            option = table.select("[data-option]")[-1]["data-option"]
            socket.send(json.dumps({"step": table["data-step"], "option": option}))
            pushes.append(socket.recv(30))
            assert log_of(pushes) == log_of([str(both.page())])


def test_the_menu_offers_the_undos_of_the_moment(server):
    room = server.deal()
    with socket_of(room, 0, max_queue=None) as socket:
        pushes = [socket.recv(30)]
        view = room.play(Random(1), lambda view: view["turn"] >= 3 and view["undo"] and view["seat"] == 0)
        pushes += pushes_until(socket, f'data-step="{view["step"]}"')
    menus = [BeautifulSoup(push, "html.parser").select_one("#menu-undo") for push in pushes]
    offered = [[button["value"] for button in menu.select("button")] for menu in menus if menu]
    assert (offered[0], offered[-1]) == ([], ["move", "turn", "previous_turn"])


def test_a_log_that_has_lost_its_start_leads_to_the_whole_and_a_long_undo_says_how_far(server):
    room = server.deal()
    player = seated(room, 0)
    assert not player.page().select("#log .earlier")
    view = room.play(Random(1), lambda view: len(view["log"]) == LOG_LINES)
    assert view["log"][0]["text"] in player.page(player.page().select_one("#log .earlier")["href"]).text
    [proposal] = room.act(0, "back", "undo", to="previous_turn").json()["proposals"]
    said = room.act(1, "yes", "agree", proposal=proposal["id"]).json()["log"]
    far = rf"takes back \d+ moves, to turn {view['turn'] - 1}\."
    assert any(re.search(far, line["text"]) for line in said)
