"""Every route, as a guest, as a seat and as the host. A new route fails here until it is given an entry."""

import json
import re
from hashlib import sha256
from itertools import count
from typing import NamedTuple
from urllib.parse import quote

import pytest
from fastapi.routing import iter_route_contexts
from websockets.exceptions import InvalidStatus
from websockets.sync.client import connect

from app.store.database import FILE, open_to_read
from app.web.application import create_app
from app.web.middleware.quotas import MAKES_A_ROOM
from app.web.site import Site
from tests.app.replays.matches import conceded, file_of
from tests.app.web.guest import Guest
from tests.app.workshop.test_sets import SHEET, Designer, picture
from tests.serving import HOST_KEY, Server, tefuda_with

ANYONE, SEAT, HOST, SEAT_OR_HOST = {"guest", "seat", "host"}, {"seat"}, {"host"}, {"seat", "host"}
SET = "/workshop/{game}/{set_id}"
ODD_VALUES = ("", "9" * 30, "\0²</b>")


class Call(NamedTuple):
    """Those `allowed` get `status`, or by default success, and the others 403.

    The seat has made the room and sits at seat 0. `{name}` in a value is that field of the `World`.
    `path` sets fields for this call, and `fresh` names those that it uses up.
    """

    allowed: set[str] = ANYONE
    room: str = "playing"
    query: dict | None = None
    form: dict | None = None
    json: dict | None = None
    file: tuple[str, str, str] | None = None
    path: dict | None = None
    fresh: str = ""
    status: int | None = None


def in_lobby(allowed, /, room="lobby", seat=0, status=None, file=None, **form):
    return Call(allowed, room, form=form, file=file, path={"seat": seat}, fresh="code", status=status)


def afterwards(allowed=ANYONE, **fields):
    return Call(allowed, "ended", **fields)


FREEFORM = {"game": "freeform", "set_id": 0}
TABLE = {"version": "1", "players": "2", "team_size": "1", "opening_hand": "5"}
CARD = {"name": "Mime", "type": "character", "attribute": "art", "sabotage": "1", "hp": "1", "version": "1"}
CALLS = {
    "GET /": Call(),
    "GET /healthz": Call(),
    "GET /openapi.json": Call(),
    "GET /static/{path}": Call(path={"path": "logo.svg"}),
    "GET /connect": Call(query={"address": ""}),
    "GET /host": Call(set(), query={"key": "not the key"}),
    "GET /backup": Call(HOST),
    "GET /join": Call(query={"code": "{code}"}),
    "POST /rooms": Call(form={"game": "negica", "name": "Aki", "card_set": "0"}),
    "GET /art/{motif}/{seed}.svg": Call(path={"motif": "beast", "seed": "a"}),
    "GET /pictures/{digest}/ground": Call(path={"digest": "a"}, query={"motif": "beast"}),
    "GET /pictures/{digest}": Call(path={"digest": "a"}),
    # The API
    "POST /api/rooms": Call(HOST, json={"game": "negica", "seats": [{}, {}], "seed": 1}),
    "GET /api/rooms/{code}/view": Call(),
    "POST /api/rooms/{code}/choices": Call(SEAT, json={"step": -1, "option": "0"}, status=409),
    "POST /api/rooms/{code}/actions": Call(SEAT, json={"request": "a", "action": "concede"}, fresh="code"),
    "GET /api/rooms/{code}/replay": afterwards(),
    "POST /api/replays": Call(json="{replay}"),
    # Games
    "GET /games/{game}/rules": Call(query={"set": "0"}),
    "GET /games/{game}/rules/{rule}": Call(path={"rule": "N1"}),
    "GET /games/{game}/how-to-play": Call(),
    "GET /games/{game}/cards": Call(query={"deck": "rush"}),
    "GET /games/{game}/style.css": Call(),
    "GET /games/{game}/{name}.js": Call(path={"game": "freeform", "name": "drag"}),
    # The lobby
    "POST /r/{code}/seats/{seat}/sit": in_lobby(ANYONE, seat=1, name="Ben"),
    "POST /r/{code}/seats/{seat}/bot": in_lobby(SEAT_OR_HOST, seat=1),
    "POST /r/{code}/seats/{seat}/plays-as": in_lobby(SEAT_OR_HOST, "full lobby", 1, bot="random"),
    "POST /r/{code}/seats/{seat}/vacate": in_lobby(SEAT_OR_HOST),
    "POST /r/{code}/seats/{seat}/move/{to}": in_lobby(SEAT),
    "POST /r/{code}/seats/{seat}/name": in_lobby(SEAT, name="Aki"),
    "POST /r/{code}/seats/{seat}/deck": in_lobby(SEAT, deck="rush"),
    "POST /r/{code}/seats/{seat}/list": in_lobby(SEAT, text="1 Juggler"),
    "POST /r/{code}/seats/{seat}/typing": in_lobby(SEAT),
    "POST /r/{code}/seats/{seat}/name/typing": in_lobby(SEAT)._replace(query={"done": "true"}),
    "POST /r/{code}/seats/{seat}/correct": in_lobby(SEAT, status=409)._replace(query={"id": "a"}),
    "POST /r/{code}/seats/{seat}/file": in_lobby(SEAT, file=("file", "deck.txt", "1 Juggler")),
    "POST /r/{code}/seats/{seat}/swap": in_lobby(SEAT, status=422, place="0", card="a"),
    "POST /r/{code}/seats/{seat}/lend": in_lobby(SEAT, status=422, card="a", to="1"),
    "POST /r/{code}/options": in_lobby(SEAT_OR_HOST, success="over"),
    "POST /r/{code}/rules": in_lobby(SEAT_OR_HOST, rules="", notes="No table talk"),
    "POST /r/{code}/rules/typing": in_lobby(SEAT_OR_HOST),
    "POST /r/{code}/options/{option}/typing": Call(
        SEAT_OR_HOST, "lobby", query={"done": "true"}, path={"option": "hand_limit"}, fresh="code"
    ),
    "POST /r/{code}/tools": in_lobby(SEAT_OR_HOST, tools="false"),
    "POST /r/{code}/hints": in_lobby(SEAT_OR_HOST, allowed="true"),
    "POST /r/{code}/any-deck": in_lobby(SEAT_OR_HOST, allowed="true"),
    "POST /r/{code}/set": in_lobby(SEAT_OR_HOST, card_set="{set_id}"),
    "POST /r/{code}/start": in_lobby(SEAT_OR_HOST, "full lobby"),
    "POST /r/{code}/delete": in_lobby(HOST),
    # The table
    "GET /r/{code}": Call(),
    "SOCKET /r/{code}/ws": Call(),
    "GET /r/{code}/poll": Call(),
    "POST /r/{code}/poll": Call(SEAT, json={"concede": "match"}, fresh="code"),
    "GET /r/{code}/pile": Call(query={"zone": "hand", "holder": "0"}),
    "GET /r/{code}/sheet/{name}": Call(path={"name": "flag"}, query={"card": ""}),
    "GET /r/{code}/card-names": Call(),
    "GET /r/{code}/previews": Call(query={"step": "0"}),
    "GET /r/{code}/seat": Call(),
    "POST /r/{code}/seat": Call(form={"seat": "0"}, fresh="code"),
    "POST /r/{code}/allow-hints": Call(SEAT_OR_HOST, fresh="code"),
    "POST /r/{code}/hint": Call(SEAT, query={"step": "-1"}, status=409),
    "POST /r/{code}/seats/{seat}/stand-in": Call(SEAT, form={"wanted": "false"}, fresh="code"),
    "POST /r/{code}/rematch": afterwards(SEAT_OR_HOST, form={"swap": "true"}, fresh="code"),
    # Replays
    "GET /r/{code}/replay": afterwards(query={"step": "1", "eyes": "0", "tab": "log", "q": "a"}),
    "GET /r/{code}/replay/pile": afterwards(query={"zone": "hand", "holder": "0", "step": "1"}),
    "GET /r/{code}/replay/advice": afterwards(query={"step": "{last_step}"}, status=422),
    "POST /r/{code}/replay/notes": afterwards(form={"text": "Odd", "name": "Aki", "card": ""}),
    "POST /r/{code}/replay/notes/{id}": afterwards(form={"handled": "true", "back": "/"}),
    "POST /r/{code}/replay/notes/{id}/edit": afterwards(SEAT, form={"text": "Odder", "back": "/"}),
    "POST /r/{code}/replay/notes/{id}/delete": afterwards(SEAT, form={"back": "/"}, fresh="id"),
    "POST /r/{code}/replay/teaching": afterwards(HOST, form={"teaching": "true"}),
    "GET /r/{code}/replay/questions": afterwards(),
    "POST /r/{code}/replay/questions": afterwards(SEAT, form={"seat": "0", "fun": "3", "balance": "Fair"}),
    "GET /r/{code}/replay/fork": afterwards(query={"step": "1"}),
    "POST /r/{code}/replay/fork": afterwards(form={"step": "1", "sitter": ["me", "guest"]}),
    "GET /replays": Call(query={"player": "a", "page": "1", "game": "negica"}),
    "GET /replays/morning": Call(query={"evening": "2026-01-01", "version": ""}),
    "GET /replays/morning.md": Call(),
    "GET /replays/morning.csv": Call(query={"sheet": "cards"}),
    "GET /replays/cards/{game}": Call(query={"key": "{key}"}),
    "POST /replays/import": Call(file=("file", "match.json", "{replay}")),
    # The workshop
    "GET /workshop": Call(),
    "GET /workshop/{game}/reference": Call(),
    "GET /workshop/{game}/complete": Call(query={"line": "when"}),
    f"GET {SET}": Call(query={"q": "a", "page": "1"}),
    f"GET {SET}/compare": Call(query={"a": "1", "b": "1", "page": "1"}),
    f"GET {SET}/export": Call(query={"format": "csv"}),
    f"GET {SET}/print": Call(query={"what": "since-1", "copies": "sheet", "width": "50", "page": "1"}),
    f"POST {SET}/copy": Call(HOST, form={"name": "Copy"}),
    f"POST {SET}/public": Call(HOST, form={"column": "notes"}),
    f"POST {SET}/restore": Call(HOST, form={"number": "1"}),
    f"POST {SET}/delete": Call(HOST, fresh="set_id"),
    f"POST {SET}/watch": Call(HOST, form={"path": ""}),
    f"GET {SET}/watch": Call(HOST),
    f"POST {SET}/ignore": Call(HOST),
    "GET /held-saves": Call(HOST),
    f"GET {SET}/art": Call(),
    f"POST {SET}/art": Call(HOST, file=("files", "Clown.png", picture())),
    f"POST {SET}/upload": Call(HOST, form={"pasted": SHEET.format(1)}),
    f"GET {SET}/import/{{token}}": Call(HOST, fresh="token"),
    f"POST {SET}/import/{{token}}": Call(HOST, form={"name": "Circus", "cell:0:2:3": "1"}, fresh="token"),
    f"GET {SET}/card": Call(query={"key": "{key}"}),
    f"POST {SET}/card": Call(HOST, form=CARD, fresh="set_id"),
    f"POST {SET}/proof": Call(form=CARD),
    f"POST {SET}/try": Call(form={"name": "Juggler"}),
    f"GET {SET}/table": Call(path=FREEFORM),
    f"POST {SET}/table": Call(HOST, path=FREEFORM, form=TABLE, status=422),
    f"POST {SET}/table/proof": Call(path=FREEFORM, form=TABLE),
    f"POST {SET}/table/check": Call(HOST, path=FREEFORM, form=TABLE),
    f"POST {SET}/table/complete": Call(HOST, path=FREEFORM, form=TABLE | {"before": "Set"}, status=422),
    f"POST {SET}/table/help": Call(HOST, path=FREEFORM, form=TABLE | {"text_names": "{{}}"}, status=422),
    f"POST {SET}/template": Call(HOST, path=FREEFORM, form={"template": "chess"}, status=422),
    f"GET {SET}/game": Call(path=FREEFORM),
    f"GET {SET}/rules.txt": Call(path=FREEFORM),
    f"POST {SET}/try-game": Call(HOST, status=404),
    f"POST {SET}/watch-rules": Call(HOST, form={"path": ""}, status=404),
    f"GET {SET}/checks": Call(HOST, path=FREEFORM),
    f"POST {SET}/checks": Call(HOST, path=FREEFORM, form={"number": "0"}, status=422),
    "GET /make": Call(),
    "POST /make": Call(HOST, form={"template": "chess"}, status=422),
    "POST /make/file": Call(HOST, file=("file", "game.tefuda", "not a zip"), status=422),
    f"GET {SET}/deck": Call(query={"deck": "", "q": "a", "page": "1"}),
    f"POST {SET}/deck": Call(form={"text": "1 Juggler", "add": "{key}", "section": "", "deal": ""}),
    f"POST {SET}/deck/save": Call(form={"text": "1 Juggler", "name": "Mine", "own": ""}, fresh="set_id"),
    f"POST {SET}/deck/delete": Call(SEAT_OR_HOST, form={"own": "{deck}"}, fresh="deck"),
    # The lab
    "GET /lab": Call(query={"game": "negica", "page": "1"}),
    "GET /lab/new/{game}/{kind}": Call(query={"cards": "", "card": ""}),
    "POST /lab/new/{game}/{kind}": Call(HOST, form={"games": "none", "seed": "1"}, status=422),
    "GET /lab/{id}": Call(),
    "GET /lab/{id}/export": Call(query={"sheet": ""}),
    "POST /lab/{id}/watch/{arm}/{number}": Call(path={"arm": 0, "number": 9}, status=404),
    "POST /lab/{id}/adopt/{arm}": Call(HOST, path={"arm": 1}, status=404),
    "POST /lab/{id}/save-deck": Call(HOST, status=404),
    "POST /lab/{id}/cancel": Call(HOST),
    "POST /lab/{id}/go-on": Call(HOST, path={"id": 99}, form={"games": "0"}, status=404),
    "POST /lab/{id}/delete": Call(HOST, path={"id": 99}),
    "GET /lab/moment/{code}": afterwards(query={"card": "{key}"}),
    "GET /lab/people/{game}": Call(query={"version": "", "before": ""}),
    "GET /lab/people/{game}/export": Call(query={"sheet": ""}),
}


class World:
    """`make` gives a new one of each thing that a call can use up."""

    def __init__(self, server):
        self.server, self.designer, self.numbers = server, Designer(server), count()
        self.people = {"guest": Guest(server), "seat": Guest(server), "host": self.designer}
        self.fields = {"game": "negica", "seat": 0, "to": 1, "id": 1, "kind": "matchups", "key": "Juggler"}
        self.fields["set_id"] = self.make("set_id")
        self.rooms = {kind: self.room(kind) for kind in ("ended", "playing")}
        self.fields["replay"] = json.dumps(file := file_of(conceded(server, 1)))
        self.fields["last_step"] = len(file["steps"]) - 1
        self.people["seat"].http.post(f"/r/{self.rooms['ended']}/replay/notes", data={"text": "First"})
        order = {"games": "100", "bots": "random"}
        assert self.designer.http.post("/lab/new/negica/matchups", data=order).url.path == "/lab/1"
        self.designer.http.post("/lab/1/cancel")

    def sql(self, statement):
        with open_to_read(self.server.data / FILE) as connection:
            return connection.execute(statement).fetchall()

    def room(self, kind):
        seat = self.people["seat"].make_room()
        if kind == "full lobby":
            seat.do("seats/1/bot")
        elif kind != "lobby":
            Guest(self.server, seat.code).do("seats/1/sit")
            seat.do("hints", allowed="true")
            seat.do("start")
        if kind == "ended":
            seat.send(concede="match")
        return seat.code

    def make(self, field, room=""):
        if field == "code":
            return self.room(room)
        if field == "id":
            self.people["seat"].http.post(f"/r/{self.rooms['ended']}/replay/notes", data={"text": "Next"})
            return self.sql("SELECT max(id) FROM remark")[0][0]
        if field == "deck":
            path = f"/workshop/negica/{self.fields['set_id']}/deck/save"
            self.people["seat"].http.post(
                path, data={"text": "1 Clown", "name": f"Mine {next(self.numbers)}"}
            )
            return f"saved-{self.sql('SELECT max(id) FROM saved_deck')[0][0]}"
        self.designer.url = "/workshop/negica/0"
        made = (self.designer.upload if field == "token" else self.designer.import_file)(SHEET.format(2))
        return made.url.path.rpartition("/")[2]

    def request(self, route, call):
        """What to send, with any fresh thing made."""
        fields = self.fields | {"code": self.rooms.get(call.room)} | (call.path or {})
        if call.fresh:
            fields[call.fresh] = self.make(call.fresh, call.room)

        def filled(value):
            if isinstance(value, dict):
                return {name: filled(each) for name, each in value.items()}
            return value.format(**fields) if isinstance(value, str) else value

        method, path = route.split()
        body = filled(call.json)
        return {
            "method": method,
            "path": {name: fields[name] for name in re.findall(r"{(\w+)}", path)},
            "params": filled(call.query),
            "data": filled(call.form),
            "json": json.loads(body) if isinstance(body, str) else body,
            "files": call.file and {call.file[0]: (call.file[1], filled(call.file[2]))},
        }

    def send(self, role, route, request, **headers):
        http, path = self.people[role].http, request["path"]
        url = route.split()[1].format(**{name: quote(str(value), safe="") for name, value in path.items()})
        if url.startswith("/api/") and role == "host":
            headers["X-Host-Key"] = HOST_KEY
        elif url.startswith("/api/") and role == "seat" and "code" in path:
            [(token,)] = self.sql(f"SELECT token FROM seat WHERE room = '{path['code']}' AND number = 0")
            headers["Authorization"] = f"Bearer {token}"
        fields = {name: value for name, value in request.items() if name != "path"}
        return http.request(url=url, headers=headers, follow_redirects=False, **fields)

    def stored(self):
        tables = ("seat", "step", "remark", "card_set", "set_version", "saved_deck", "picture", "experiment")
        return [self.sql(f"SELECT count(*) FROM {table}") for table in tables], self.sql("SELECT * FROM seat")

    def secrets_from(self, role):
        """The host key, and the token of each seat that this browser does not hold."""
        device = sha256(self.people[role].http.cookies.get("device", "").encode()).hexdigest()[:32]
        others = self.sql(f"SELECT token FROM seat WHERE token NOT NULL AND devices NOT LIKE '%{device}%'")
        return [HOST_KEY, *(token for (token,) in others)]


@pytest.fixture(scope="module")
def world(tmp_path_factory):
    command = tefuda_with("app.web.middleware.throttle.GUESSES_A_MINUTE = 10**6")
    with Server(tmp_path_factory.mktemp("routes") / "data", "--bot-pause", "60", command=command) as server:
        yield World(server)


def test_every_route_has_an_entry():
    app = create_app(Site(*[None] * len(Site.__dataclass_fields__))).app
    found = {
        f"{method} {each.path_format}"
        for each in iter_route_contexts(app.routes)
        for method in (each.methods or ["SOCKET" if each.endpoint else "GET"])
        if method != "HEAD"
    }
    assert found == CALLS.keys()


HTTP_ROUTES = [route for route in CALLS if not route.startswith("SOCKET")]


def check_roles(world, route, call):
    request = world.request(route, call)
    assert world.send("host", route, request, Host="other.example").status_code == 403
    if request["method"] == "POST":
        assert world.send("host", route, request, Origin="http://other.example").status_code == 403
    for role in sorted(ANYONE, key=call.allowed.__contains__):
        before, rooms = world.stored(), world.sql("SELECT count(*) FROM room")
        response = world.send(role, route, request)
        policy = response.headers["Content-Security-Policy"]
        assert "default-src 'self';" in policy and "script-src" not in policy and "unsafe-eval" not in policy
        if role not in call.allowed:
            assert response.status_code == 403 and world.stored() == before, role
            continue
        status = response.status_code
        assert status == call.status if call.status else status < 400, (
            f"{role}: {status} {re.findall('problem.>(.*)<', response.text)}"
        )
        if role != "host" and world.sql("SELECT count(*) FROM room") > rooms:
            assert MAKES_A_ROOM.fullmatch(response.url.path), "it is not counted against a guest's share"
        if is_html(response):
            assert not re.search(
                r"<script(?![^>]* (src=|type=.application/json))|<\w[^>]* on\w+=", response.text
            )
        if route not in ("GET /backup", "POST /api/rooms"):
            assert not [secret for secret in world.secrets_from(role) if secret in response.text], role
        request = world.request(route, call)


def check_odd_values(world, route, call):
    role, request = (
        max(call.allowed or ANYONE, key=["guest", "host", "seat"].index),
        world.request(route, call),
    )
    for part in ("path", "params", "data"):
        for name in (request[part] or {}).keys() - {"code", "game"}:
            for value in ODD_VALUES:
                response = world.send(role, route, request | {part: request[part] | {name: value}})
                assert response.status_code < 500, (name, value)
                assert not (is_html(response) and "²</b>" in response.text), name


def is_html(response):
    return "text/html" in response.headers.get("Content-Type", "")


def check_the_socket(world):
    url = f"ws://127.0.0.1:{world.server.port}/r/{world.rooms['playing']}/ws"
    for role, person in world.people.items():
        cookies = {"Cookie": "; ".join(f"{name}={value}" for name, value in person.http.cookies.items())}
        with connect(url, proxy=None, additional_headers=cookies) as socket:
            shown = socket.recv(30)
        assert "data-step" in shown and bool(re.search(r'class="hand[ "]', shown)) == (role == "seat")
        with pytest.raises(InvalidStatus, match="403"):
            connect(url, proxy=None, additional_headers=cookies, origin="http://other.example")


def test_each_route(world, subtests):
    """One test for all, so that they share a server however the tests are spread over processes."""
    for route in HTTP_ROUTES:
        with subtests.test(route):
            check_roles(world, route, CALLS[route])
    with subtests.test("the socket"):
        check_the_socket(world)
    for route in HTTP_ROUTES:
        with subtests.test(f"odd values for {route}"):
            check_odd_values(world, route, CALLS[route])
