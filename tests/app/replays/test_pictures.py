"""Uploaded pictures in replay files, and at a table where some cards are hidden."""

import base64
import io
import json
import re
from random import Random

import msgspec
import pytest
from PIL import Image

from app.replays import pictures
from app.replays.files import read_file
from tests.app.replays.matches import file_of, import_file, seated
from tests.app.web.guest import Guest
from tests.app.workshop.test_sets import Designer
from tests.serving import Server

SHEET = "Name,Qty,Text\nImp,6,Pay {gem}.\nElf,6,Sings.\nUnused,0,Sleeps.\n"


def noise(seed, side=200, format="PNG", **extra):
    data = io.BytesIO()
    Image.frombytes("RGB", (side, side), Random(seed).randbytes(3 * side * side)).save(data, format, **extra)
    return data.getvalue()


def upload(designer, use, *names):
    files = [("files", (f"{name}.png", noise(name))) for name in names]
    assert designer.http.post(f"{designer.url}/art", data={"as": use}, files=files).status_code == 200


def digests_in(text):
    return set(re.findall(r"/pictures/([0-9a-f]{32})", text))


def shown(server, path):
    """The uploaded pictures on a page, by digest."""
    responses = {id: server.http.get(f"/pictures/{id}") for id in digests_in(server.http.get(path).text)}
    return {
        id: each.content for id, each in responses.items() if each.headers["content-type"] == "image/webp"
    }


@pytest.fixture(scope="module")
def designer(server):
    made = Designer(server)
    made.url = "/workshop/freeform/0"
    made.import_file(SHEET)
    upload(made, "picture", "Imp", "Unused")
    upload(made, "whole", "Elf")
    upload(made, "icon", "gem")
    made.set = int(made.url.rpartition("/")[2])
    return made


@pytest.fixture(scope="module")
def room(server, designer):
    room = server.deal("freeform", [{"deck": "sheet"}] * 2, card_set=designer.set)
    room.act(1, "end", "concede")
    return room


def reduced(file, by):
    """The file as it would be written under a limit that is `by` bytes too small for it."""
    whole = read_file(json.dumps(file).encode())
    limit, bare = len(msgspec.json.encode(whole)) - by, msgspec.structs.replace(whole, pictures=[])
    display_data, smaller = pictures.fitted(
        bare, {pictures.digest_of(each): each for each in whole.pictures}, limit
    )
    data = msgspec.json.encode(msgspec.structs.replace(bare, display_data=display_data, pictures=smaller))
    assert len(data) <= limit and len(smaller) == len(whole.pictures)
    return json.loads(data)


def test_another_tefuda_shows_the_pictures_of_the_cards_dealt(server, room, tmp_path):
    file, here = file_of(room), shown(server, f"/r/{room.code}/replay")
    assert len(here) == len(file["pictures"]) == 3
    with Server(tmp_path / "data") as other:
        small = reduced(file, 40_000)
        small["billing"]["notes"] = "Another match"
        code = import_file(other, small).json()["code"]
        there = shown(other, f"/r/{code}/replay")
        assert len(there) == 3 and len(there.keys() & here.keys()) == 1, "only the icon is as it was"
        fork = Guest(other).http.post(f"/r/{code}/replay/fork", data={"step": 0, "sitter": ["me", "me"]})
        assert digests_in(fork.text) == there.keys()

        code = import_file(other, file | {"pictures": []}).json()["code"]
        assert len(shown(other, f"/r/{code}/replay")) == 1
        assert import_file(other, file).json()["code"] == code
        assert shown(other, f"/r/{code}/replay") == here
        assert other.http.get(f"/api/rooms/{code}/replay").json()["pictures"] == file["pictures"]


def with_picture(room, picture):
    file = file_of(room)
    file["billing"]["notes"] = f"With {pictures.digest_of(picture)}"
    return file | {"pictures": [base64.b64encode(picture).decode()] * 3}


def test_a_files_picture_replaces_none_and_is_kept_only_if_a_face_shows_it(server, room):
    before, stranger = shown(server, f"/r/{room.code}/replay"), noise("stranger", format="WEBP")
    assert import_file(server, with_picture(room, stranger)).status_code == 201
    assert shown(server, f"/r/{room.code}/replay") == before
    assert server.http.get(f"/pictures/{pictures.digest_of(stranger)}").content != stranger


def blank(size, **extra):
    data = io.BytesIO()
    Image.new("RGB", size).save(data, "WEBP", **extra)
    return data.getvalue()


@pytest.mark.parametrize(
    ("picture", "reason"),
    [
        (b"<svg onload='alert(1)'/>", "cannot be read"),
        (noise(1), "cannot be read"),
        (noise(1, format="WEBP")[:-2_000], "cannot be read"),
        (blank((pictures.MAX_SIDE + 1, 1)), "pixels a side"),
        (blank((8, 8), save_all=True, append_images=[Image.new("RGB", (8, 8), "red")]), "still"),
    ],
    ids=["svg", "png", "cut off", "too wide", "animated"],
)
def test_a_file_with_an_unfit_picture_is_refused(server, room, picture, reason):
    response = import_file(server, with_picture(room, picture))
    assert response.status_code == 422 and reason in response.json()["detail"]


def test_no_page_names_the_picture_of_a_hidden_card(server, designer):
    room = server.deal("freeform", [{"deck_list": "9 Imp"}, {"deck_list": "9 Elf"}], card_set=designer.set)
    [hand] = [zone["cards"] for zone in room.view(1)["zones"] if zone["id"] == "hand" and zone["cards"]]
    [elf] = {card["face"]["picture"].partition(" ")[0] for card in hand}
    assert room.act(1, "hide", "play", cards=[hand[0]["id"]], face_down=True).status_code == 200
    [hidden] = [card["id"] for zone in room.view()["zones"] for card in zone["cards"]]
    paths = ["", "/poll", "/replay?step=1", "/card-names", "/sheet/tools"]
    paths += [f"/sheet/{name}?card={hidden}" for name in ("tools", "flag")]
    paths += [
        f"{at}/pile?zone={zone}&holder=1" for at in ("", "/replay") for zone in ("deck", "hand", "play")
    ]

    def everything(person, seat):
        pages = [person.http.get(f"/r/{room.code}{path}").text for path in paths]
        return "".join([*pages, json.dumps(room.view(seat))])

    generated = re.compile(r"/art/[\w.]+/\w+\.svg")
    owner = everything(seated(room, 1), 1)
    assert elf in owner and generated.search(owner)
    for person, seat in ((seated(room, 0), 0), (Guest(server), None)):
        seen = everything(person, seat)
        assert elf not in seen and not set(generated.findall(owner)) & set(generated.findall(seen))
