"""The lab's commands: their flags in this process, and pools and clusters as users run them."""

import json
import re
import subprocess
import sys
import time
from contextlib import ExitStack
from pathlib import Path

import pytest
import typer
from typer.testing import CliRunner

from app.cli.main import _app
from app.lab.execution import cluster
from app.replays.files import read_file
from tests.app.lab.toy import TOSS
from tests.serving import ROOT, TEFUDA


def call(*arguments):
    return CliRunner().invoke(_app, list(map(str, arguments)), catch_exceptions=False)


def timeless(output):
    return json.loads(re.sub(r'"seconds": [\d.]+', '"seconds": 0', output))


def lab(command, *flags, jobs=1):
    done = call(command, "toss", "--check", 0, *flags, "--jobs", jobs, "--json")
    assert done.exit_code == 0, done.stderr
    return timeless(done.stdout)


def test_compare_gives_two_sims_and_their_difference():
    flags = ("--deck", "pages", "--deck", "knights", "--games", 80, "--bots", "random")
    found = lab("compare", *flags, "--b-option", "bonus=3")
    for arm, more in (("a", ()), ("b", ("--option", "bonus=3"))):
        assert found[arm].items() <= lab("sim", *flags, *more).items()
    gap = found["difference"]
    assert (
        0 < gap["low"] < gap["estimate"] == (found["b"]["wins"][0] - found["a"]["wins"][0]) / 80 < gap["high"]
    )


def test_a_sheet_that_is_only_saved_another_way_differs_by_exactly_0(tmp_path):
    lines = (TOSS / "cards.csv").read_text("utf-8").splitlines()
    (tmp_path / "no-ids.csv").write_text("\n".join(line.partition(",")[2] for line in lines), "utf-8")
    found = lab("compare", "--games", 20, "--b-set", tmp_path / "no-ids.csv")
    assert found["difference"] == {"estimate": 0, "low": 0, "high": 0} and found["changes"] == []


def test_b_deck_replaces_the_first_sides_deck_alone():
    found = lab("compare", "--deck", "pages", "--b-deck", "knights", "--games", 60)
    assert [deck["name"] for deck in found["b"]["decks"]] == ["Knights", "Pages"]
    assert found["difference"]["low"] > 0


@pytest.mark.parametrize(
    ("flags", "words"),
    [
        (("sim",), "bots' games (random)"),
        (("matchups",), "Deck against deck"),
        (("matchups",), "R3 The highest power plus a die wins."),
        (("card-stats",), "correlation"),
        (
            (
                "compare",
                "--all-decks",
                "--b-rule",
                "for all players: you lose if there are 2 or fewer cards in your deck",
            ),
            "B: Extra rule",
        ),
        (("sweep", "--card", "knight", "--column", "power"), "the win rate of Knights"),
        (("compare", "--measure", "turns", "--b-option", "players=3"), "Games get longer"),
        (("advise", "--measure", "spread"), "Changes"),
        (("best-deck",), "The deck"),
        (("sweep", "--house-rule", "bonus", "--values", "0..2"), "Win rate by value"),
        (("impact", "--card", "Giant"), "Giant matters most"),
    ],
)
def test_each_command_prints_its_report_and_writes_its_tables(flags, words, tmp_path):
    done = call(flags[0], "toss", *flags[1:], "--games", 60, "--jobs", 1, "--csv", tmp_path)
    assert done.exit_code == 0 and words in done.stdout, done.output
    assert "These are bots' games" in (tmp_path / "findings.csv").read_text("utf-8-sig")
    assert not re.search(r"lab\.\w|\{\w+", done.stdout)
    assert f"Example: tefuda {flags[0]}" in call(flags[0], "--help").stdout


def test_sim_names_each_sides_bot_beside_its_rate():
    flags = ("--bots", "quick,random", "--games", 20)
    printed = call("sim", "toss", *flags, "--jobs", 1).stdout
    for side, (bot, wins) in enumerate(zip(("quick", "random"), lab("sim", *flags)["wins"], strict=True)):
        assert re.search(rf"{side} +{bot} +{wins} +{5 * wins}\.0 +[\d.]+ +[\d.]+", printed)


def test_a_card_to_blank_brings_its_own_deck():
    assert lab("impact", "--card", "Knight", "--games", 4)["baseline"]["decks"][0]["name"] == "Knights"


@pytest.mark.parametrize(
    ("arguments", "status", "cause"),
    [
        (("sim", "freeform"), 2, "Bots cannot play"),
        (("compare", "toss", "--b-option", "luck=1"), 2, "“luck”"),
        (("compare", "toss", "--b-deck", "nope"), 2, "“nope”"),
        (("compare", "toss", "--b-option", "min_deck=40"), 1, "too small"),
        (("sweep", "toss", "--card", "Giant"), 2, "Name one number"),
        (("impact", "toss", "--card", "Dragon"), 2, "Dragon"),
        (("sim", "toss", "--cluster", ""), 2, "not a scheduler's address"),
        (("compare", "toss", "--measure", "frist_player"), 2, "Did you mean: first_player"),
        (("advise", "toss", "--measure", "fun"), 2, "“fun”"),
        (("advise", "toss", "--measure", "spread", "--deck", "pages"), 1, "at least two decks"),
        (("advise", "toss", "--measure", "deck", "--target", "120"), 1, "from 0 to 100"),
        (("best-deck", "toss", "--option", "min_deck=40"), 1, "too small"),
        (("people", TOSS / "cards.csv"), 1, "cards.csv"),
    ],
)
def test_a_mistake_is_named(arguments, status, cause):
    done = call(*arguments)
    assert (done.exit_code, done.stdout) == (status, "") and cause in done.stderr


def test_a_game_that_raises_is_kept_though_no_folder_was_named(tmp_path, monkeypatch):
    monkeypatch.setattr("tempfile.tempdir", str(tmp_path))
    done = call("sim", "toss", "--option", "fault=six", "--games", 20, "--jobs", 1, "--json")
    folder = Path(done.stderr.split(" are in ")[1].strip())
    assert 0 < json.loads(done.stdout)["errors"] == len([*folder.iterdir()]) < 20
    assert all("a six" in read_file(each.read_bytes()).result.stopped for each in folder.iterdir())


def test_people_reports_on_replay_files_and_leaves_bots_games_out(tmp_path):
    found = lab("matchups", "--games", 20, "--examples", tmp_path)
    [drawn] = tmp_path.glob(f"toss-1-{found['examples']['draw']}-draw.json")
    assert call("people", *tmp_path.iterdir()).exit_code == 1
    drawn.write_text(json.dumps(json.loads(drawn.read_bytes()) | {"marks": []}))
    (tmp_path / "copy.json").write_bytes(drawn.read_bytes())
    done = call("people", *tmp_path.iterdir(), "--json")
    assert [json.loads(done.stdout)[name] for name in ("games", "draws", "bots")] == [1, 1, []]
    assert "People played 1 match" in call("people", drawn).stdout


def test_a_pool_gives_what_one_core_gives():
    assert lab("impact", "--games", 40, jobs=2) == lab("impact", "--games", 40, "--fresh")


def test_a_run_until_it_is_settled_has_wider_intervals_than_a_fixed_one():
    flags = ("--measure", "first_player", "--b-option", "head_start=2")
    settled, fixed = lab("compare", *flags, "--until-settled"), lab("compare", *flags, "--games", 200)
    assert settled["b"]["wins"] == fixed["b"]["wins"]
    assert 0 < settled["measure"]["low"] < fixed["measure"]["low"]
    assert lab("compare", *flags, "--until-settled", "--games", 7)["b"]["games"] == 7
    assert fixed["measure"].keys() >= {"id", "a", "b", "estimate", "low", "high"}


def test_sim_calls_no_deck_strong_from_four_games():
    found = lab("sim", "--deck", "knights", "--deck", "pages", "--games", 4, "--option", "bonus=9")
    assert found["wins"] == [4, 0] and found["findings"][0] == "4 games are too few to judge by."
    assert not re.search("is strong|is weak|Going first", " ".join(found["findings"]))


def test_a_worker_with_other_code_is_refused():
    with pytest.raises(Exception, match="another version"):
        cluster._work("toss", "another", (b"", 0, 1, False, None))


def _until(condition):
    for _ in range(2400):
        if found := condition():
            return found
        time.sleep(0.05)
    raise AssertionError("it never came about")


def test_a_cluster_that_loses_a_worker_gives_what_one_core_gives(tmp_path):
    loopback = ("--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0")
    flags, replays = ("--games", "120", "--b-option", "bonus=1"), tmp_path / "replays"

    def start(name, *command):
        log = stack.enter_context((tmp_path / name).open("w"))
        process = stack.enter_context(subprocess.Popen(command, stdout=log, stderr=log, cwd=ROOT))
        stack.callback(process.kill)
        return process

    def log(name):
        return (tmp_path / name).read_text()

    with ExitStack() as stack:
        dask = (sys.executable, "-m", "dask")
        start("scheduler", *dask, "scheduler", *loopback, "--port", "0")
        address = _until(lambda: re.search(r"Scheduler at: +(tcp://127\.0\.0\.1:\d+)", log("scheduler")))[1]
        alone = ("--nthreads", "1", "--no-nanny", "--local-directory", tmp_path)
        workers = [start(name, *dask, "worker", address, *loopback, *alone) for name in ("one", "two")]
        _until(lambda: all("Registered to" in log(name) for name in ("one", "two")))
        client = start(
            "client",
            *TEFUDA,
            "compare",
            "toss",
            "--check",
            "0",
            *flags,
            "--cluster",
            address,
            "--replays",
            replays,
            "--json",
        )
        _until(lambda: len([*replays.glob("*")]) >= 20 or client.poll() is not None)
        workers[0].kill()
        assert len([*replays.glob("*")]) < 200 and client.poll() is None, log("client")
        assert client.wait(200) == 0, log("client")
        assert "Remove worker" in log("scheduler") and len([*replays.glob("*")]) == 240
        for search in (("advise", "--measure", "turns", "--games", 20), ("best-deck", "--games", 5)):
            assert lab(*search, "--fresh", "--cluster", address) == lab(*search, "--fresh")
    assert timeless(log("client")) == lab("compare", *flags)


def test_the_manual_has_every_flag():
    manual, commands = (ROOT / "docs" / "lab.md").read_text("utf-8"), typer.main.get_command(_app).commands
    names = ("sim", "matchups", "card-stats", "compare", "sweep", "impact", "advise", "best-deck", "people")
    flags = {flag for name in names for each in commands[name].params for flag in each.opts}
    assert [flag for flag in flags if flag.startswith("--") and f"`{flag}" not in manual] == []
