"""Replay files: taking them away, and refusing bad ones."""

import copy
import json
import subprocess
from concurrent.futures import ThreadPoolExecutor
from random import Random

import pytest

from app.replays.files import MAX_FILE_BYTES
from rules.catalog import ruled_game_ids
from tests.app.replays.matches import conceded, file_of, from_elsewhere, import_file, listed, seated, texts
from tests.app.web.guest import Guest
from tests.serving import ROOT, TEFUDA

MARKUP = '"><img id=evil src=x>{{ 7*7 }}'


@pytest.fixture(scope="module")
def sound(server):
    room = conceded(server)
    seated(room, 0).post("replay/notes?step=2", text="a note")
    return from_elsewhere(room)


def pages_of(server, code, steps):
    replay = f"/r/{code}/replay?step="
    paths = [f"{replay}{step}&tab={tab}" for step in steps for tab in ("choice", "log&q=a", "notes&eyes=0")]
    browser = Guest(server).http
    return [browser.get(path) for path in [*paths, f"/r/{code}/replay/pile?zone=hand&holder=1&lang=ja"]]


def test_a_file_comes_back_as_it_went_and_its_room_leads_to_its_replay(server, sound):
    guest = Guest(server)
    opened = guest.http.post("/replays/import", files={"file": json.dumps(sound).encode("utf-8-sig")})
    code = opened.url.path.split("/")[2]
    assert sound["notes"] and server.http.get(f"/api/rooms/{code}/replay").json() == sound
    assert guest.http.get(f"/r/{code}").url.path == f"/r/{code}/replay"
    assert server.http.get(f"/api/rooms/{code}/view").status_code == 409


def test_a_match_is_stored_once_however_it_comes_back_and_gains_what_was_written_since(server):
    room = conceded(server, 1, names=("Twice", "Ben"))
    seated(room, 0).post("replay/questions", seat=0, fun="4")
    file = file_of(room)
    [answer] = file["notes"]
    file["notes"] = [answer | {"text": "1"}, answer | {"kind": "note", "text": "At home"}]
    file["props"]["faces"]["new"] = next(iter(file["props"]["faces"].values()))
    file["notes"].append(answer | {"kind": "note", "card": "new"})
    for _ in range(2):
        again = import_file(server, file)
        assert (again.status_code, again.json()) == (200, {"code": room.code})
    assert [note["text"] for note in file_of(room)["notes"]] == ["4", "At home"]

    other = from_elsewhere(room)
    with ThreadPoolExecutor(2) as clicks:
        first, second = clicks.map(import_file, [server] * 2, [other] * 2)
    assert {first.status_code, second.status_code} == {200, 201} and first.json() == second.json()
    assert len(listed(server, player="twice")) == 2


def test_a_match_of_an_unknown_game_and_card_set_shows_and_its_names_stay_text(server, sound):
    file = copy.deepcopy(sound)
    file["game"] = file["props"]["game"] = "elsewhere"
    file["cards"], file["started"] = [], "2020-02-02T12:00:00Z"
    for wording in [*file["props"]["words"].values(), *(f["name"] for f in file["props"]["faces"].values())]:
        wording["en"] += MARKUP
    file["billing"]["seats"][0]["name"] = file["billing"]["notes"] = MARKUP
    file["notes"][0] |= {"name": MARKUP, "text": MARKUP, "card": next(iter(file["props"]["faces"]))}
    code = import_file(server, file).json()["code"]
    morning = Guest(server).page("/replays/morning?evening=2020-02-02")
    others = [
        "/",
        "/replays?game=elsewhere",
        "/replays/morning?evening=2020-02-02",
        morning.select_one("#cards a")["href"],
    ]
    for page in [*pages_of(server, code, (0, 2, 9)), *map(server.http.get, others)]:
        assert page.status_code == 200 and "<img id=evil" not in page.text, page.url
    assert texts(morning, ".said") == [MARKUP]
    assert Guest(server, code).post("replay/fork", step=1, sitter=["me", "me"]).status_code == 422


def _endless_sentence(file):
    text = {"type": "t", "key": "nothing"}
    for _ in range(12):
        text = {"type": "t", "key": "echo", "args": {"a": text}}
    file["props"]["words"]["echo"] = {"type": "w", "en": "{a}" * 20, "ja": ""}
    file["steps"][0]["lines"][0][2] = text


@pytest.mark.parametrize(
    ("damage", "reason"),
    [
        (lambda file: json.dumps(file).encode()[:-500], "cut off"),
        (lambda file: b"name,count\n", "not a replay file"),
        (lambda file: b"[" * 100_000, "not a replay file"),
        (lambda file: b" " * (MAX_FILE_BYTES + 1), "at most"),
        (lambda file: file.update(format=2, steps="anything"), "newer Tefuda"),
        (lambda file: file["steps"].__delitem__(4), "step 4 do not apply"),
        (lambda file: file["steps"][3]["changes"].update(zones={"hand/0": [1, [9999]]}), "step 3 do not"),
        (lambda file: file["steps"].__delitem__(-1), "“result”"),
        (lambda file: file.update(game="../base", props=file["props"] | {"game": "../base"}), "“game”"),
        (lambda file: file["steps"][0]["lines"][0].__setitem__(1, "../../x"), "“rule”"),
        (lambda file: file["notes"][0].update(step=9999), "“notes”"),
        (lambda file: file.update(steps=file["steps"][:-1], result=None, times=[]), "no result"),
        (_endless_sentence, "“text”"),
    ],
)
def test_a_bad_file_is_refused_with_the_reason_and_nothing_is_imported(server, sound, damage, reason):
    file, before = copy.deepcopy(sound), server.http.get("/").text.count("/replay")
    newest = listed(server)
    response = import_file(server, damage(file) or file)
    assert response.status_code in (413, 422) and reason in response.json()["detail"]
    assert listed(server) == newest and server.http.get("/").text.count("/replay") == before


def places_in(value):
    if isinstance(value, dict | list):
        for key in value if isinstance(value, dict) else range(len(value)):
            yield value, key
            yield from places_in(value[key])


@pytest.mark.parametrize("game", ruled_game_ids())
def test_a_file_with_any_one_value_changed_is_refused_or_else_shows(server, game):
    file, rng, accepted = file_of(conceded(server, 2, game=game)), Random(game), 0
    file["started"] = "2021-01-01T12:00:00Z"
    steps = [(at, place) for at, step in enumerate(file["steps"]) for place in places_in(step)]
    shared = [(1, place) for place in places_in([file["billing"]["seats"], file["props"]["layout"]])]
    for step, (holder, key) in rng.sample(steps, 12) + rng.sample(shared, 3):
        old, file["billing"]["notes"] = holder[key], str(accepted)  # each is a new match
        holder[key] = rng.choice([-1, 7, 10**15] if isinstance(old, int) else [MARKUP, "", "x", [], {}, None])
        response, holder[key] = import_file(server, file), old
        assert response.status_code in (201, 422), response.text
        if response.status_code == 201:
            accepted += 1
            for page in pages_of(server, response.json()["code"], [step]):
                assert page.status_code == 200 and "<img id=evil" not in page.text, (key, old)
    assert accepted


def test_replay_check_says_what_a_file_is_or_why_it_is_none(sound, tmp_path):
    def check(content):
        if content is not None:
            (tmp_path / "file").write_text(content)
        call = [*TEFUDA, "replay", "check", tmp_path / "file", "--json"]
        done = subprocess.run(call, cwd=ROOT, capture_output=True, text=True, check=False)
        return done.returncode, json.loads(done.stdout)

    assert check(None)[0] == 2
    steps = len(sound["steps"]) - 1
    assert check(json.dumps(sound)) == (
        0,
        {"ok": True, "game": "negica", "steps": steps, "result": sound["result"]},
    )
    status, report = check(json.dumps(sound)[:900])
    assert (status, report["ok"]) == (1, False) and "cut off" in report["detail"]
