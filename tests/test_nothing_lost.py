"""Short, seeded runs of what bench/ does at length. Each raises at the first thing lost."""

import asyncio
import sys

import pytest

from bench import fuzz, soak
from rules.catalog import game_ids

if sys.platform != "linux":
    pytest.skip("it forks, and limits other processes as only Linux can", allow_module_level=True)

from bench import crowds, full_disk, kills


def test_kills_in_play_imports_backups_restores_and_migrations_lose_nothing(tmp_path):
    found = kills.measure(tmp_path, kills=3, rooms=4, others=1)
    assert found["play"]["confirmed moves found"] > 0
    assert [tally["kills"] for tally in found.values()] == [3, 1, 1, 1, 1]


def test_a_disk_that_takes_no_more_refuses_the_move_until_it_does(tmp_path):
    assert full_disk.measure(tmp_path, 1, full_disk.size_limit).total() == 1


def test_spectators_and_racing_tabs_harm_nobody(server):
    assert asyncio.run(crowds.crowd(server, spectators=8, moves=6))["races with one answer taken"] == 6


@pytest.mark.parametrize("game", game_ids())
def test_random_games_over_random_house_rules_have_no_error_or_leak(game, monkeypatch):
    monkeypatch.setattr(soak, "MAX_STEPS", 120)
    tally = soak.soak(game, 2)
    assert tally["errors"] == 0 and tally["leak checks"] > 0


@pytest.mark.parametrize("reader", fuzz.READERS)
def test_damaged_input_is_read_or_refused(reader):
    tally = fuzz.fuzz(reader, 48)
    assert tally["failed"] == 0 and tally["read"] > 0 and tally["refused"] > 0


def test_the_apis_description_gives_a_refusal_its_real_shape(server):
    described = server.http.get("/openapi.json").json()
    refusal = described["paths"]["/api/rooms"]["post"]["responses"]["422"]["content"]["application/json"]
    shape = described["components"]["schemas"][refusal["schema"]["$ref"].rpartition("/")[2]]
    assert shape["properties"] == {"detail": {"type": "string"}}
    assert isinstance(server.http.post("/api/rooms", json={}).json()["detail"], str)
