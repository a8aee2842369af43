"""Each limit refuses whoever passes it, and nobody else. Guests come from different loopback addresses."""

import json
import socket
import sys
import time
from contextlib import ExitStack
from itertools import count

import httpx2
import pytest
from websockets.exceptions import ConnectionClosed
from websockets.sync.client import connect

from app.rate_limit import RateLimit
from app.web.middleware.origin_checks import MAX_BODY_BYTES
from app.web.middleware.throttle import GUESSES_A_MINUTE
from app.web.routes.messages import MAX_MESSAGE_BYTES
from tests.app.web.test_socket import pushes_until
from tests.serving import HOST_KEY, Server, tefuda_with

pytestmark = pytest.mark.skipif(sys.platform == "darwin", reason="macOS has only one loopback address")

AS_HOST = {"X-Host-Key": HOST_KEY}
ROOM = {"game": "negica", "seats": [{}, {}]}
_ADDRESSES = (f"127.0.1.{number}" for number in count(1))


@pytest.fixture(scope="module")
def small(tmp_path_factory):
    command = tefuda_with(
        "app.web.middleware.quotas.MAX_SOCKETS = 10",
        "app.web.middleware.quotas.MAX_PLAYING = 4",
        "app.web.middleware.quotas.MAX_WATCHING = 3",
        "app.web.middleware.quotas.MAX_WATCHING_A_ROOM = 2",
        "app.web.middleware.quotas.MAX_SENDING_BYTES = 3_500_000",
        "app.web.middleware.quotas.MAX_SENDING_BYTES_AN_ADDRESS = 2_000_000",
        "app.web.middleware.quotas.ROOMS_A_DAY = 2",
        "app.web.middleware.throttle._NEW = app.web.middleware.throttle.timedelta()",
        "app.web.server.MAX_CONNECTIONS = 60",
        "app.web.middleware.quotas.STALL_SECONDS = 3",
        "app.rooms.presence.MAX_SPECTATORS = 4",
        "app.rooms.talk.MAX_REMARKS_EACH = 23",
    )
    with Server(tmp_path_factory.mktemp("small") / "data", command=command) as server:
        yield server


class Device:
    def __init__(self, server, stack):
        self.server, self.address, self._stack = server, next(_ADDRESSES), stack
        transport = httpx2.HTTPTransport(local_address=self.address, verify=False)
        self.http = stack.enter_context(
            httpx2.Client(base_url=server.url, transport=transport, timeout=30, trust_env=False)
        )

    def line(self):
        return self._stack.enter_context(
            socket.create_connection(("127.0.0.1", self.server.port), 30, (self.address, 0))
        )

    def page(self, room, seat=None, **fields):
        """The socket, and the first thing that it is sent."""
        query = "" if seat is None else f"?seat={room.tokens[seat]}"
        url = f"ws://127.0.0.1:{self.server.port}/r/{room.code}/ws{query}"
        page = self._stack.enter_context(connect(url, sock=self.line(), proxy=None, max_queue=None, **fields))
        return page, page.recv(30)

    def start_sending(self, size):
        """Once the server has asked for the body, it has made room for it."""
        line = self.line()
        head = (
            f"POST /api/rooms HTTP/1.1\r\nHost: localhost\r\nExpect: 100-continue\r\nContent-Length: {size}"
        )
        line.sendall(f"{head}\r\n\r\n".encode())
        return line, line.recv(10_000).split()[1]


@pytest.fixture
def device(small):
    with ExitStack() as stack:
        yield lambda: Device(small, stack)


def statuses(attempt):
    """Those of wrong guesses, up to the first that is refused for being one too many."""
    seen = []
    while 429 not in seen and len(seen) < 3 * GUESSES_A_MINUTE:
        seen.append(attempt(f"wrong{len(seen)}").status_code)
    assert len(seen) > GUESSES_A_MINUTE
    return set(seen)


def test_an_allowance_comes_back_bit_by_bit(monkeypatch):
    allowance, now = RateLimit(3, 30), [0]
    monkeypatch.setattr("time.monotonic", lambda: now[0])
    allowance.use("Aki", 3)
    assert allowance.is_exhausted("Aki") and not allowance.is_exhausted("Ben")
    now[0] = 10
    assert not allowance.is_exhausted("Aki")
    allowance.use("Aki")
    assert allowance.is_exhausted("Aki")


@pytest.mark.parametrize("path", ["/r/{}", "/join?code={}", "/api/rooms/{}/view"])
def test_guessing_codes_shuts_only_the_guesser_out_and_not_from_their_own_seat(small, device, path):
    room, guesser = small.deal(), device()
    assert statuses(lambda guess: guesser.http.get(path.format(guess))) == {404, 429}
    view = f"/api/rooms/{room.code}/view"
    assert guesser.http.get(view).status_code == 429
    assert guesser.http.get(view, headers={"Authorization": f"Bearer {room.tokens[0]}"}).status_code == 200
    assert guesser.http.get(view, headers=AS_HOST).status_code == 200
    assert device().http.get(view).status_code == 200


def test_a_tab_that_asks_again_and_again_for_a_deleted_room_makes_one_guess(device):
    tab = device()
    assert {tab.http.get("/r/GONE/poll").status_code for _ in range(2 * GUESSES_A_MINUTE)} == {404}


def test_guessing_tokens_is_refused_and_the_right_one_is_not(small, device):
    room, guesser = small.deal(), device()
    assert statuses(lambda guess: guesser.http.get(f"/r/{room.code}?seat={guess}")) == {403, 429}
    assert "data-step" in guesser.page(room, 0)[1]
    room.tokens[1] = "another"
    assert "too many wrong" in guesser.page(room, 1)[1]


@pytest.mark.parametrize("way", ["link", "header", "cookie"])
def test_guessing_the_host_key_tells_nothing_and_never_shuts_the_host_out(small, device, way):
    def attempt(who, key):
        who.http.cookies.clear()
        headers = {"header": {"X-Host-Key": key}, "cookie": {"Cookie": f"host_key={key}"}}.get(way)
        return who.http.get(f"/host?key={key}" if way == "link" else "/healthz", headers=headers)

    guesser, hosts_phone = device(), device()
    assert attempt(hosts_phone, HOST_KEY).status_code < 400
    for each in (guesser, hosts_phone):
        assert 429 in statuses(lambda guess, each=each: attempt(each, guess))
    assert attempt(guesser, HOST_KEY).status_code == 429
    assert attempt(hosts_phone, HOST_KEY).status_code < 400
    assert guesser.http.get("/").status_code == 200


def test_a_guest_makes_only_so_many_rooms_and_a_refused_one_does_not_count(device):
    guest = device()
    made = [guest.http.post("/api/rooms", json=body) for body in ({}, ROOM, {}, ROOM, ROOM)]
    assert [each.status_code for each in made] == [422, 201, 422, 201, 429]
    assert "2 rooms and saved decks a day" in guest.http.post("/rooms", data={"game": "negica"}).text
    assert guest.http.post("/api/rooms", json=ROOM, headers=AS_HOST).status_code == 201
    assert device().http.post("/api/rooms", json=ROOM).status_code == 201


def test_spectators_keep_no_player_out_and_no_guest_keeps_out_the_others(small, device):
    def told(who, room, times, seat=None):
        return [text if "data-step" not in (text := who.page(room, seat)[1]) else "" for _ in range(times)]

    room, other_room, greedy, second = small.deal(), small.deal(), device(), device()
    assert [bool(each) for each in told(greedy, room, 3) + told(greedy, other_room, 2)] == [0, 0, 1, 0, 1]
    assert told(second, room, 2) == ["", ""]
    assert "room already has 4 pages" in told(device(), room, 1)[0]
    *taken, refused = told(greedy, room, 5, seat=0)
    assert taken == [""] * 4 and "device already has 4 pages" in refused
    taken, refused = told(second, room, 2, seat=1)
    assert not taken and "server already has 10 pages" in refused
    assert "data-step" in device().page(room, 1, additional_headers=AS_HOST)[1]


def test_a_body_that_stalls_is_given_up(small, device):
    half_sent, status = device().start_sending(100)
    assert status == b"100" and b" 400 " in half_sent.recv(1_000)


def test_the_server_takes_only_so_many_connections(small, device):
    lines = [device().line() for _ in range(61)]
    lines[-1].sendall(b"GET /healthz HTTP/1.1\r\nHost: localhost\r\n\r\n")
    assert b" 503 " in lines[-1].recv(1_000)


def test_bodies_are_limited_one_by_one_and_together(small, device):
    greedy, second = device(), device()
    assert greedy.start_sending(MAX_BODY_BYTES + 1)[1] == b"413"
    endless = (b" " * 100_000 for _ in range(11))
    assert device().http.post("/api/rooms", content=endless).status_code == 413
    assert [greedy.start_sending(900_000)[1] for _ in range(3)] == [b"100", b"100", b"429"]
    assert [second.start_sending(900_000)[1] for _ in range(2)] == [b"100", b"503"]
    assert small.deal().asked()


def test_a_socket_that_sends_too_long_a_message_is_closed(small, device):
    page, _ = device().page(small.deal())
    page.send(" " * (MAX_MESSAGE_BYTES + 1))
    with pytest.raises(ConnectionClosed):
        for _ in range(10):
            page.recv(10)


def test_spectators_chat_is_limited_apart_from_each_seats(small, device):
    room, guest = small.deal(), device()

    def say():
        guest.http.cookies.clear()
        return guest.http.post(f"/r/{room.code}/poll", json={"chat": "hello"})

    said = [say()]
    while said[-1].status_code != 422 and len(said) < 200:
        time.sleep(0.1 if said[-1].status_code == 429 else 0)
        said.append(say())
    assert {each.status_code for each in said[:20]} == {204}
    assert any("20 lines in 10 seconds" in each.text for each in said if each.status_code == 429)
    assert sum(each.status_code == 204 for each in said) == 23 and "23 chat lines" in said[-1].text
    page, _ = guest.page(room, 0)
    page.send(json.dumps({"chat": "my move"}))
    assert pushes_until(page, "my move")
