"""A designer's private columns reach no guest and no seat, by any route."""

import gzip
import io
import json
import re
import zipfile
from itertools import product
from urllib.parse import quote

import pytest

from tests.app.lab.test_lab_pages import Host
from tests.app.replays.matches import import_file, seated, texts
from tests.app.web.guest import Guest
from tests.app.web.test_routes import CALLS
from tests.app.workshop import test_own_game, test_sets
from tests.serving import HOST_KEY
from tests.test_stored_data import kept

SECRET = "hush"
"""Every private cell, and every private header, has this in it."""

RULED = "name,type,attribute,sabotage,hp,qty,art,{header}\n" + "".join(
    f"{name},character,art,{{sabotage}},2,25,hush-{name}.png,{{cell}}\n" for name in ("Juggler", "Clown")
)
FREE = "Name,Qty,Cost,Text,{header}\nJuggler,6,1,Bites.,{cell}\nClown,6,{sabotage},Sings.,{cell}\n"


def all_text(response):
    """Every byte of a response, with a workbook or a zip unpacked."""
    parts = [str(response.headers.multi_items()).encode(), response.content]
    if response.content.startswith(b"PK\x03\x04"):
        archive = zipfile.ZipFile(io.BytesIO(response.content))
        parts += [archive.read(name) for name in archive.namelist()]
    return b"\n".join(parts).decode(errors="replace").lower()


def ended(server, game, card_set, seed=1):
    room = server.deal(game, [{"deck": "sheet"}] * 2, seed, card_set=card_set)
    assert room.act(1, "end", "concede").status_code == 200
    return room


def file_for_host(room):
    path = f"/api/rooms/{room.code}/replay"
    return room.server.http.get(path, headers={"X-Host-Key": HOST_KEY}).json()


class Planted:
    """A set whose first private column is deleted in its second version, and rooms of every kind."""

    def __init__(self, server, game):
        self.server, self.game, self.host = server, game, test_sets.Designer(server)
        self.host.url = f"/workshop/{game}/0"
        sheet = FREE if game == "freeform" else RULED
        self.host.import_file(sheet.format(header="Old notes hush", cell="hushed once", sabotage=1))
        self.url, self.set = self.host.url, int(self.host.url.rpartition("/")[2])
        self.ended = ended(server, game, self.set)
        self.host.import_file(
            sheet.format(header="New notes hush", cell="hushed still", sabotage=2), loss="on"
        )
        assert self.host.version() == 2
        self.playing = server.deal(game, [{"deck": "sheet"}] * 2, card_set=self.set)
        self.guest, self.seat = Guest(server), seated(self.playing, 0)
        self.seat.http.get(self.ended.link(0))

    def rooms(self):
        """The codes of those that are ended, and of the others."""
        file, post = file_for_host(self.ended), self.seat.http.post
        file["billing"]["notes"] = "From another machine"
        fork = {"step": 0, "sitter": ["me", "me"], "cards": f"{self.set}:2"}
        forked = post(f"/r/{self.ended.code}/replay/fork", data=fork).url.path[3:]
        self.seat.code = forked
        assert self.seat.send(stop="Enough").status_code == 204
        lobby = post("/rooms", data={"game": self.game, "card_set": self.set}).url.path[3:]
        return [self.ended.code, forked, import_file(self.server, file).json()["code"]], [
            lobby,
            self.playing.code,
        ]


@pytest.fixture(scope="module", params=["negica", "freeform"])
def planted(server, request):
    return Planted(server, request.param)


def run_experiment(planted):
    """Return its id, and the code under which one of its games is watched."""
    host = Host(planted.server)
    order = {"cards": f"{planted.set}:1", "b_cards": f"{planted.set}:2", "games": "2", "bots": "random"}
    url = host.http.post("/lab/new/negica/compare", data=order).url.path
    watched = host.press(host.finished(url).select_one("button.watch"))
    return url.rpartition("/")[2], watched.url.path.split("/")[2]


def addresses(planted):
    """Each GET route that the server has, for the planted set and each room of it."""
    over, under_way = planted.rooms()
    fields = {"game": planted.game, "set_id": planted.set, "key": "Juggler", "kind": "compare", "token": "x"}
    fields |= {"id": 1, "last_step": 0, "seat": 0}
    if planted.game == "negica":
        fields["id"], watched = run_experiment(planted)
        over.append(watched)
    queries = {
        "/compare": [{"a": 1, "b": 2}, {"a": 2, "b": 1}],
        "/export": [{"format": "csv"}, {"format": "xlsx"}],
        "/print": [{}, {"what": "sheet"}],
        "/deck": [{"deck": "sheet"}],
        "/{kind}": [{"cards": f"{planted.set}:1", "b_cards": f"{planted.set}:2", "card": "Juggler"}],
        "/rules": [{"set": planted.set}, {"room": over[0]}],
        "/morning": [{}],
    }
    for route, call in CALLS.items():
        method, path = route.split()
        if method != "GET" or path == "/host":
            continue
        codes = (over if call.room == "ended" else over[:1] + under_way) if "{code}" in path else [over[0]]
        names = ["tools", "flag"] if "{name}" in path else [""]
        for code, name in product(codes, names):
            values = (call.path or {}) | fields | {"code": code, "name": name}
            usual = {id: value.format(**values) for id, value in (call.query or {}).items()}
            url = re.sub(r"{(\w+)}", lambda found, values=values: quote(str(values.get(found[1], 0))), path)
            for query in [usual, *queries.get(path[path.rindex("/") :], [])]:
                yield url, query


def test_no_route_gives_a_private_column_to_a_guest_or_a_seat(planted):
    told_host, refused = set(), set()
    for url, query in list(addresses(planted)):
        for person in (planted.guest, planted.seat):
            response = person.http.get(url, params=query)
            assert SECRET not in all_text(response), (url, query)
        if response.status_code >= 400:
            refused.add(url)
        elif url.startswith(planted.url) and SECRET in all_text(planted.host.http.get(url, params=query)):
            told_host.add(url.removeprefix(planted.url))
    assert told_host >= {"", "/compare", "/export", "/card"}
    assert not [url for url in refused if url.startswith("/api/") and url.endswith("/replay")]
    for seat in (0, None):
        assert SECRET not in all_text(planted.playing.request("GET", "view", seat))
    assert "hushed once" in json.dumps(file_for_host(planted.ended))

    its_matches = "a[href^='/replays/morning']"
    assert planted.guest.page(planted.url).select(its_matches) == planted.host.page(planted.url).select(
        its_matches
    )
    for person, found in ((planted.guest, 0), (planted.host, 2)):
        assert len(person.page(f"{planted.url}?q=hushed").select(".grid td:first-child")) == found
        assert len(person.page(f"{planted.url}/deck?q=hushed").select("[name=add]")) == found


@pytest.mark.parametrize("planted", ["freeform"], indirect=True)
def test_a_guest_cannot_have_a_private_column_drawn_on_a_face(planted):
    form = {
        "players": "2",
        "team_size": "1",
        "opening_hand": "5",
        "column_label": "A",
        "column_place": "text",
    }
    form["column_id"] = "new notes hush"
    host, guest = (
        each.http.post(f"{planted.url}/table/proof", data=form) for each in (planted.host, planted.guest)
    )
    assert "hushed still" in host.text and guest.status_code == 200 and "hushed" not in guest.text


def test_a_column_taken_off_the_faces_is_private_in_every_version_and_stays_off(server):
    designer, guest = test_own_game.Designer(server, "Thoughts"), Guest(server)
    with_thoughts = "Name,Qty,Cost,Text,Thoughts\nImp,6,1,Bites.,{}\nElf,6,X,Sings.,\n"
    designer.upload(with_thoughts.format("hushed, and far too strong"), **{"face:thoughts": "yes"})
    assert SECRET in guest.http.get(f"{designer.url}/compare?a=1&b=2").text
    form = designer.form()
    form["column_place"][form["column_id"].index("thoughts")] = "hidden"
    designer.set_up(form)
    designer.upload(with_thoughts.format(""))
    designer.upload(with_thoughts.format("hushed again, and at some length"))
    for a, b in ((1, 2), (3, 4), (4, 5)):
        path = f"{designer.url}/compare?a={a}&b={b}"
        assert SECRET in designer.http.get(path).text
        assert guest.http.get(path).status_code == 200 and SECRET not in guest.http.get(path).text


def test_the_host_makes_a_column_public_and_private_again(server, planted):
    room, box = ended(server, planted.game, planted.set, seed=2), "#private-columns [name=column]"
    column = planted.host.page(planted.url).select(box)[-1]["value"]
    assert column.lower() == "new notes hush" and not planted.guest.page(planted.url).select(box)
    paths = [planted.url, f"{planted.url}/export?format=csv", f"/api/rooms/{room.code}/replay"]
    for ticked in ([column], []):
        planted.host.http.post(f"{planted.url}/public", data={"column": ticked})
        assert [each["value"] for each in planted.host.page(planted.url).select(f"{box}[checked]")] == ticked
        for path in paths:
            text = planted.guest.http.get(path).text
            assert ("hushed still" in text) == bool(ticked) and ".png" not in text
        assert "hushed once" not in planted.guest.http.get(f"{planted.url}/compare?a=1&b=2").text
        assert "hushed" not in planted.guest.http.get(f"{planted.url}/print").text


def test_a_guests_replay_file_is_the_same_match_and_forks_elsewhere(server, planted):
    room = planted.ended
    file = room.request("GET", "replay").json()
    again = import_file(server, file)
    assert (again.status_code, again.json()["code"]) == (200, room.code)
    file["billing"]["notes"] = "From a guest"
    guest = Guest(server, import_file(server, file).json()["code"])
    assert "Juggler" in texts(guest.page(f"/r/{guest.code}/replay"), ".face-name")
    fork = guest.http.post(f"/r/{guest.code}/replay/fork", data={"step": 0, "sitter": ["me", "guest"]})
    assert fork.status_code == 200 and fork.url.path != f"/r/{guest.code}" and "Juggler" in fork.text


@kept("*.json.gz")
def test_a_match_of_an_earlier_release_loses_only_its_private_columns(server, path):
    file = json.loads(gzip.decompress(path.read_bytes()))
    cards = [dict(row) for row in file["cards"]]
    file["billing"]["notes"] = "With a private column"
    for row in file["cards"]:
        row["notes"] = SECRET
    code = import_file(server, file).json()["code"]
    cards[0].pop("_table", None)  # a free table's set-up now stands beside its cards
    assert server.http.get(f"/api/rooms/{code}/replay").json()["cards"] == cards
