"""The room's websocket, with real sockets."""

import json
import re
from random import Random

import pytest
from bs4 import BeautifulSoup
from websockets.exceptions import ConnectionClosed, InvalidStatus
from websockets.sync.client import connect

from rules.catalog import find_game


def socket_of(room, seat=None, query="", **fields):
    token = "" if seat is None else f"seat={room.tokens[seat]}"
    url = f"ws://127.0.0.1:{room.server.port}/r/{room.code}/ws?{token}{query}"
    return connect(url, proxy=None, max_size=None, **fields)


def pushes_until(socket, wanted):
    pushes = [socket.recv(30)]
    while wanted not in pushes[-1]:
        pushes.append(socket.recv(30))
    return pushes


def test_an_answer_sent_by_one_page_is_pushed_to_all(server):
    room = server.deal()
    view = room.asked()
    with socket_of(room, view["seat"]) as player, socket_of(room) as spectator:
        table = BeautifulSoup(player.recv(30), "html.parser")
        assert [each["data-step"] for each in table.select("[data-step]")] == [str(view["step"])]
        offered = [each["data-option"] for each in table.select("[data-option]")]
        assert offered == [option["id"] for option in view["question"]["options"]]
        assert "data-option" not in spectator.recv(30)

        player.send(json.dumps({"step": str(view["step"]), "option": offered[0], "headers": {}}))

        push = pushes_until(spectator, "discards")[-1]
        assert f'data-step="{room.view()["step"]}"' in push
        assert 'id="menu"' not in push, "a fragment that has not changed is not sent again"


@pytest.mark.parametrize(
    "message", ["", "{", "[]", '{"step": 0}', '{"step": "x", "option": "pass"}', b"\xff\x00", "[" * 9000]
)
def test_a_malformed_message_is_refused_and_the_socket_lives(server, message):
    room = server.deal()
    view = room.asked()
    with socket_of(room, view["seat"]) as socket:
        socket.send(message)
        assert "could not be read" in pushes_until(socket, "toast")[-1]
        socket.send(json.dumps({"step": 999, "option": "pass"}))
        assert "for step 999" in pushes_until(socket, "toast")[-1]
    assert room.asked() == view


def test_a_spectator_cannot_answer_or_concede(server):
    room = server.deal()
    view = room.asked()
    with socket_of(room) as socket:
        for move in ({"option": view["question"]["options"][0]["id"]}, {"concede": "match"}):
            socket.send(json.dumps({"step": view["step"], **move}))
            assert "spectator cannot act" in pushes_until(socket, "toast")[-1]
    assert room.asked() == view


def test_a_wrong_token_is_told_so_and_closed_for_good(server):
    with socket_of(server.deal(), query="seat=wrong") as socket:
        assert "for no seat" in socket.recv(30)
        with pytest.raises(ConnectionClosed) as closed:
            socket.recv(30)
    assert closed.value.rcvd.code == 1008


def test_another_sites_page_cannot_open_the_socket(server):
    with pytest.raises(InvalidStatus), socket_of(server.deal(), origin="http://elsewhere.test"):
        pass


def test_no_byte_sent_to_others_names_a_hidden_card(server):
    """Seat 0 holds cards that seat 1 has none of, and keeps them in hand or face down."""
    secret_deck, names = "25 Planetarium\n25 Permit Denied", ("Planetarium", "Permit Denied")
    room = server.deal(
        seats=[{"deck_list": secret_deck}, {"deck_list": "50 Boxer"}], options={"hand_limit": 99}
    )
    cards = find_game("negica").starter_set
    faces = [cards.named(name) for name in names]
    secrets = [word for face in faces for word in (face.key, face.name.en, face.name.ja)] + [room.tokens[0]]
    secrets += re.findall(r"/art/\w+/(\w+)", server.http.get(room.link(0), follow_redirects=True).text)
    server.http.cookies.clear()

    class Secretive(Random):
        def choice(self, options):
            return next(each for each in options if each["verb"] in ("project", "pass", "character"))

    with socket_of(room, 1) as foe, socket_of(room, query="lang=ja") as spectator:
        seen = [foe.recv(30), spectator.recv(30)]
        room.play(Secretive(), lambda view: view["turn"] == 6)
        last = f'data-step="{room.view()["step"]}"'
        seen += pushes_until(foe, last) + pushes_until(spectator, last)
    own = room.view(0)
    hand, events = (
        next(z for z in own["zones"] if (z["id"], z["seat"]) == (id, 0)) for id in ("hand", "events")
    )
    assert [card["name"] for card in events["cards"]][:2] == ["Planetarium"] * 2
    secrets += [card["id"] for card in hand["cards"]]
    seen += [json.dumps(room.view(seat)) for seat in (1, None)]
    for path in ("", "/pile?zone=hand&holder=0", "/pile?zone=deck&holder=0", "/pile?zone=events&holder=0"):
        seen.append(server.http.get(f"/r/{room.code}{path}").text)
    assert [secret for secret in secrets if secret in "".join(seen)] == []


def test_a_ping_is_answered(server):
    with socket_of(server.deal()) as socket:
        socket.send("ping")
        assert "{}" in (socket.recv(30), socket.recv(30))
