"""Backing up and restoring."""

import gzip
import io
import json
import os
import shutil
import sqlite3
import zipfile
from contextlib import closing
from random import Random

import pytest

from app.store.backup import FORMAT, back_up, restore
from app.store.database import FILE, LOCK, Database, revision_of
from rules.kernel.errors import Refusal
from tests.app.cli.test_commands import tefuda
from tests.app.store.test_database import query
from tests.app.web.guest import Guest
from tests.app.workshop.test_sets import SHEET, Designer, picture
from tests.serving import ROOT, ApiRoom, Server


def files_in(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file() and path.name != LOCK}


def folder_with(path, secret):
    Database(path).close()
    query(path / FILE, f"insert into secret values ('mark', '{secret}')")
    return path


def mark_of(folder):
    return query(folder / FILE, "select value from secret where name = 'mark'")[0][0]


def packed(file, database, format=FORMAT):
    with zipfile.ZipFile(file, "w") as archive:
        archive.writestr("backup.json", json.dumps({"format": format}))
        archive.write(database, FILE)
    return file


def crashed_after(folder, statement):
    """A copy of the folder as a killed server leaves it, with the statement in the log alone."""
    with closing(sqlite3.connect(folder / FILE, isolation_level=None)) as connection:
        connection.execute(statement)
        return shutil.copytree(folder, folder.with_name("crashed"))


def test_a_backup_of_a_running_server_brings_back_its_matches_and_pictures(server, tmp_path):
    designer, room = Designer(server), server.deal()
    designer.import_file(SHEET.format(2))
    designer.http.post(f"{designer.url}/art", files={"files": ("Juggler.png", picture())})
    art = designer.page(f"{designer.url}/print").select_one("img[src^='/pictures/']")["src"]
    view = room.play(Random(1), lambda view: view["turn"] >= 2)
    file, folder = tmp_path / "控え #1?.zip", tmp_path / "新しい 100%" / "data"

    assert tefuda("backup", file, TEFUDA_DATA=str(server.data)).returncode == 0
    refused = tefuda("restore", file, "--data", server.data)
    assert refused.returncode == 1 and "another Tefuda is using it" in refused.stderr
    assert room.choose(view, view["question"]["options"][0]["id"]).status_code == 200
    done = json.loads(tefuda("restore", file, "--data", folder, "--json").stdout)

    assert done["contents"]["pictures"] >= 1 and done["kept"] is None
    with Server(folder) as other:
        again = ApiRoom(other, {"code": room.code, "seats": [{"token": each} for each in room.tokens]})
        assert again.asked() == view
        assert other.http.get(art).content == server.http.get(art).content
        assert again.choose(view, view["question"]["options"][0]["id"]).status_code == 200


def test_the_hosts_button_gives_a_backup(server, tmp_path):
    room, host = server.deal(), Designer(server)
    link = host.page("/").find("a", string="Download a backup")["href"]
    (tmp_path / "file.zip").write_bytes(host.http.get(link).content)
    restore(tmp_path / "file.zip", tmp_path / "data")
    assert (room.code,) in query(tmp_path / "data" / FILE, "select code from room")
    assert not Guest(server).page("/").select(f"a[href='{link}']")


def test_what_is_replaced_is_kept_with_the_moves_that_a_crash_left_in_the_log(tmp_path):
    back_up(folder_with(tmp_path / "a", "backed up"), tmp_path / "file")
    folder = crashed_after(folder_with(tmp_path / "b", "old"), "update secret set value = 'latest'")
    first, second = (restore(tmp_path / "file", folder).kept for _ in range(2))
    assert [mark_of(each) for each in (folder, first, second)] == ["backed up", "latest", "backed up"]


def test_a_damaged_database_is_not_backed_up_but_can_be_replaced(tmp_path):
    folder, file = folder_with(tmp_path / "data", "sound"), tmp_path / "file"
    back_up(folder, file)
    good, sound = file.read_bytes(), (folder / FILE).read_bytes()
    for damaged in (sound[:-4096] + bytes(4096), b"no database" * 100):
        (folder / FILE).write_bytes(damaged)
        with pytest.raises(Refusal, match="No backup was written"):
            back_up(folder, file)
        assert file.read_bytes() == good
        assert (restore(file, folder).kept / FILE).read_bytes() == damaged
        assert mark_of(folder) == "sound"


def test_a_backup_never_overwrites_the_data_and_needs_some(tmp_path):
    folder = folder_with(tmp_path / "data", "sound")
    for source, file, cause in [
        (folder, folder / FILE, "part of the data"),
        (folder, tmp_path / "nowhere" / "file", "No such file"),
        (tmp_path / "typo", tmp_path / "file", "holds no Tefuda data"),
    ]:
        with pytest.raises(Refusal, match=cause):
            back_up(source, file)
    assert mark_of(folder) == "sound" and list(tmp_path.iterdir()) == [folder]


@pytest.mark.parametrize(
    ("change", "format", "cause"),
    [
        ("select 1", FORMAT + 1, "newer Tefuda"),
        ("update alembic_version set version_num = 'future'", FORMAT, "newer Tefuda"),
        ("drop table alembic_version", FORMAT, "another program's"),
        ("alter table seat drop column token", FORMAT, "lacks seat.token"),
        ("insert into facet values ('a', 'GONE', 'a', 'a')", FORMAT, "has lost its room"),
    ],
)
def test_an_unfit_backup_changes_nothing(tmp_path, change, format, cause):
    source, folder = folder_with(tmp_path / "source", "new"), folder_with(tmp_path / "data", "old")
    query(source / FILE, change)
    file = packed(tmp_path / "file", source / FILE, format)
    before = files_in(tmp_path)
    for target in (folder, tmp_path / "fresh"):
        with pytest.raises(Refusal, match=cause):
            restore(file, target)
    assert files_in(tmp_path) == before and not (tmp_path / "fresh").exists()


def test_a_cut_or_garbled_backup_is_refused(tmp_path):
    folder, file, rng = folder_with(tmp_path / "data", "old"), tmp_path / "file", Random(1)
    back_up(folder, file)
    whole, before = file.read_bytes(), files_in(folder)
    start = zipfile.ZipFile(io.BytesIO(whole)).getinfo(FILE).header_offset + 100
    for at in (rng.randrange(start, len(whole) - 200) for _ in range(20)):
        for damaged in (whole[:at], whole[:at] + rng.randbytes(8) + whole[at + 8 :]):
            file.write_bytes(damaged)
            with pytest.raises(Refusal, match="nothing was changed"):
                restore(file, folder)
    assert files_in(folder) == before


def test_an_older_versions_backup_is_upgraded(tmp_path):
    old = tmp_path / "old.sqlite3"
    old.write_bytes(gzip.decompress((ROOT / "tests/fixtures/revision-0002.sqlite3.gz").read_bytes()))
    assert restore(packed(tmp_path / "file", old), tmp_path / "data").contents.rooms > 0
    assert revision_of(tmp_path / "data" / FILE) == revision_of(folder_with(tmp_path / "new", "") / FILE)


@pytest.mark.parametrize("state", ["closed", "crashed", "another journal"])
def test_no_command_changes_a_byte_of_a_newer_versions_folder(tmp_path, state):
    folder, upgrade = folder_with(tmp_path / "data", ""), "update alembic_version set version_num = 'future'"
    back_up(folder, tmp_path / "file")
    if state == "crashed":
        folder = crashed_after(folder, upgrade)
    else:
        query(folder / FILE, upgrade)
        query(folder / FILE, f"pragma journal_mode = {'wal' if state == 'closed' else 'delete'}")
    before = files_in(tmp_path)
    for attempt in (
        Database,
        lambda f: restore(tmp_path / "file", f),
        lambda f: back_up(f, tmp_path / "file"),
    ):
        with pytest.raises(Refusal, match="newer Tefuda"):
            attempt(folder)
        assert files_in(tmp_path) == before


def test_a_folder_opens_after_a_kill_that_left_only_the_head_of_the_log(tmp_path):
    folder = crashed_after(folder_with(tmp_path / "data", "old"), "update secret set value = 'unconfirmed'")
    os.truncate(folder / f"{FILE}-wal", 32)
    Database(folder).close()
    assert mark_of(folder) == "old"
