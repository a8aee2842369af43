"""What users stored with any release opens whole in this one. `tests/fixtures/make.py` made the files."""

import gzip
import json
import tomllib
import zipfile
from random import Random

import pytest
from sqlalchemy import NullPool
from sqlmodel import Session, create_engine, select

from app.replays.files import read_file
from app.store.backup import restore
from app.store.card_sets import VersionRow, contents_at
from app.store.database import FILE
from app.store.rooms import digest_of_contents, load_match
from app.store.tables import RoomRow
from rules.catalog import game_ids, ruled_game_ids
from tests.app.cli.test_commands import tefuda
from tests.app.lab.test_lab_pages import Host
from tests.app.replays.matches import import_file, listed, texts
from tests.app.replays.test_files import pages_of
from tests.app.store.test_database import query
from tests.app.web.guest import Guest
from tests.serving import ROOT, ApiRoom, Server

FIXTURES = ROOT / "tests" / "fixtures"


def kept(pattern):
    paths = sorted(FIXTURES.glob(f"*/{pattern}"))
    assert paths
    return pytest.mark.parametrize("path", paths, ids=lambda path: f"{path.parent.name}/{path.name}")


def test_every_game_has_kept_files():
    names = {path.name for path in FIXTURES.glob("*/*.gz")}
    assert names >= {f"{game}.json.gz" for game in game_ids()} | {
        f"{game}.csv.gz" for game in ruled_game_ids()
    }


@kept("*.json.gz")
def test_a_replay_file_opens(server, path):
    data = gzip.decompress(path.read_bytes())
    code, last = import_file(server, data).json()["code"], len(json.loads(data)["steps"]) - 1
    assert {page.status_code for page in pages_of(server, code, (0, last // 2, last))} == {200}
    assert texts(Guest(server).page(f"/r/{code}/replay?tab=notes"), ".said") == ["Look here", "Too strong?"]


@kept("*.csv.gz")
def test_a_sheet_and_a_deck_list_still_make_a_legal_deck(tmp_path, path):
    game, sheet, deck = path.name.partition(".")[0], tmp_path / "cards.csv", tmp_path / "deck.txt"
    sheet.write_bytes(gzip.decompress(path.read_bytes()))
    deck.write_bytes(gzip.decompress(path.with_name(f"{game}.txt.gz").read_bytes()))
    report = json.loads(tefuda("deck", "check", game, deck, "--set", sheet, "--json").stdout)
    assert report["ok"] and report["total"] and not report["problems"]


@kept("*.tefuda.gz")
def test_a_packed_game_still_plays(tmp_path, path):
    (file := tmp_path / "game.tefuda").write_bytes(gzip.decompress(path.read_bytes()))
    id = tomllib.loads(zipfile.ZipFile(file).read("game.toml").decode())["id"]
    report = json.loads(tefuda("sim", id, "--rules", file, "--games", 2, "--jobs", 1, "--json").stdout)
    assert (report["games"], report["errors"], report["stalled"]) == (2, 0, 0)


@kept("backup.zip")
def test_a_backup_restores_and_every_match_in_it_goes_on(tmp_path, path):
    restore(path, tmp_path / "data")
    seats = "select code, token from room join seat on room = code where status = 'playing' order by number"
    tokens = {}
    for code, token in query(tmp_path / "data" / FILE, seats):
        tokens.setdefault(code, []).append({"token": token})
    assert len(tokens) >= 6
    with Server(tmp_path / "data") as server:
        for code, seats in tokens.items():
            room = ApiRoom(server, {"code": code, "seats": seats})
            view = room.asked()
            if view["question"]:
                assert room.play(Random(1), lambda now, step=view["step"]: now["step"] > step)["step"]
            assert room.act(0, "later", "roll").json()["step"] > view["step"]


@kept("backup.zip")
def test_a_data_folder_opens_with_its_replays_sets_and_experiments(tmp_path, path):
    zipfile.ZipFile(path).extract(FILE, tmp_path / "data")
    with Server(tmp_path / "data") as server:
        host, [code] = Host(server), listed(server, noted=True)
        assert {page.status_code for page in pages_of(server, code, (0, 5))} == {200}
        assert "Too strong?" in server.http.get("/replays/morning").text

        circus = "/workshop/negica/1"
        assert texts(host.page(f"{circus}/compare?a=1&b=2"), ".difference") == ["sabotage 2 → 5"]
        deck = host.page(circus).find("a", string="Mine")["href"]
        assert "30 Juggler" in host.page(deck).select_one("textarea").text
        [art] = {
            each["src"] for each in host.page(f"{circus}/print").select("img[src^='/pictures/']:last-of-type")
        }
        assert host.http.get(art).headers["content-type"].startswith("image/")
        assert "Imps" in host.page("/").text

        assert host.status("/lab/1") == "done"
        assert host.figures("/lab/1")["b"]["games"] == 6


@kept("backup.zip")
def test_a_free_table_keeps_its_set_up_beside_its_cards(tmp_path, path):
    restore(path, tmp_path / "data")
    with Session(create_engine(f"sqlite:///{tmp_path / 'data' / FILE}", poolclass=NullPool)) as session:
        versions = session.exec(select(VersionRow)).all()
        stored = {each.digest: contents_at(session, each.card_set, each.number) for each in versions}
        rooms = session.exec(select(RoomRow.code).where(RoomRow.game == "freeform")).all()
        pinned = [load_match(session, code).pinned.contents for code in rooms]
    replay = read_file(gzip.decompress(path.with_name("freeform.json.gz").read_bytes()))

    assert list(stored) == list(map(digest_of_contents, stored.values()))
    assert "Imps" in [each.table_setup.name.en for each in stored.values() if each.table_setup]
    assert pinned and all(each.table_setup.zones for each in (*pinned, replay))
    assert not any("_table" in each.rows[0] for each in (*stored.values(), *pinned, replay.contents))
