"""Matches for the tests of replays, and reading their pages."""

from random import Random

from tests.app.web.guest import Guest
from tests.serving import HOST_KEY


def seated(room, seat):
    guest = Guest(room.server, room.code)
    guest.http.get(room.link(seat))
    return guest


def host(server):
    guest = Guest(server)
    guest.http.get(f"/host?key={HOST_KEY}")
    return guest


def played_to(server, turn, game="negica", seed=1, names=("Aki", "Ben"), **fields):
    room = server.deal(game, [{"name": name} for name in names], seed, **fields)
    room.play(Random(seed), lambda view: view["turn"] >= turn)
    return room


def conceded(server, turn=3, **fields):
    room = played_to(server, turn, **fields)
    room.act(1, "end", "concede")
    return room


def file_of(room):
    return room.request("GET", "replay").json()


def from_elsewhere(room):
    """The file of a match that this server does not have."""
    file = file_of(room)
    file["billing"]["notes"] = f"Once {room.code}"
    return file


def import_file(server, file):
    body = {"content": file} if isinstance(file, bytes) else {"json": file}
    return server.http.post("/api/replays", **body)


def texts(page, selector):
    return [" ".join(each.text.split()) for each in page.select(selector)]


def listed(server, **query):
    page = Guest(server).page(server.http.build_request("GET", "/replays", params=query).url)
    return texts(page, ".matches .code")
