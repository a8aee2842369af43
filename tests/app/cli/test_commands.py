"""The command line, run as users run it."""

import json
import os
import re
import subprocess
import tempfile
from pathlib import Path

import msgspec
import pytest
import typer
from typer.testing import CliRunner

from app.cli.main import _app
from rules.catalog import game_ids
from rules.kernel.match.record import Playback, Record
from tests.forking import can_fork, fork_tefuda
from tests.serving import ROOT, TEFUDA


def _forked(call, environment):
    with tempfile.TemporaryDirectory() as folder:
        outputs = Path(folder, "out"), Path(folder, "err")
        status = fork_tefuda(call, environment, *outputs).wait(300)
        return subprocess.CompletedProcess(call, status, *map(Path.read_bytes, outputs))


def tefuda(*arguments, cold=False, **environment):
    """Run a command. Only a `cold` one is sure to start with nothing imported."""
    call, environment = [*TEFUDA, *map(str, arguments)], os.environ | environment
    if not cold and can_fork(call, ROOT, environment):
        done = _forked(call, environment)
    else:
        done = subprocess.run(call, capture_output=True, cwd=ROOT, timeout=300, env=environment)
    done.stdout, done.stderr = done.stdout.decode(errors="replace"), done.stderr.decode(errors="replace")
    assert "Traceback" not in done.stderr, done.stderr
    return done


def sim(*arguments):
    done = tefuda("sim", *arguments, "--json")
    assert done.returncode == 0, done.stderr
    report = json.loads(done.stdout)
    assert report.pop("seconds") >= 0
    return report


def commands_within(command, *words):
    yield words
    for name, inner in getattr(command, "commands", {}).items():
        yield from commands_within(inner, *words, name)


def test_every_command_has_help_with_an_example_and_no_noise():
    for words in commands_within(typer.main.get_command(_app)):
        text = CliRunner().invoke(_app, [*words, "--help"]).stdout
        assert "Example: tefuda" in text and not re.search(r"<bool>| range>|\d{11}", text), words


def test_the_list_of_commands_has_whole_sentences():
    listed = tefuda("--help").stdout.partition("Commands:")[2]
    assert "best-deck" in listed and "..." not in listed


@pytest.mark.parametrize("command", ["sim", "check-game"])
def test_a_seed_past_its_bounds_is_a_wrong_call(command):
    done = tefuda(command, "negica", "--seed", 2**63)
    assert done.returncode == 2 and "is not between" in done.stderr


def test_games_lists_decks_house_rules_and_rules():
    games = json.loads(tefuda("games", "--json").stdout)
    assert [game["id"] for game in games] == game_ids()
    assert games[0]["decks"] == ["rush", "wreckers", "duets"]
    assert games[0]["options"]["success"] == "over" and games[0]["rules"] == [f"N{n}" for n in range(1, 28)]
    assert "win_levels=10" in tefuda("games", PYTHONIOENCODING="ascii").stdout


def test_sim_plays_clean_games_and_reports_the_same_at_any_number_of_jobs():
    report = sim("negica", "--games", 40, "--jobs", 1)
    assert report == sim("negica", "--games", 40, "--jobs", 2)
    assert (sum(report["wins"]), report["errors"], report["stalled"]) == (40, 0, 0)
    assert sum(report["endings"].values()) == 40 and list(report["rules"]) == [f"N{n}" for n in range(1, 28)]
    assert 0 < report["first_player_wins"] < 40 and all(card["played"] for card in report["cards"])


def test_each_game_of_a_run_has_its_own_seed_and_its_replay(tmp_path):
    report = sim(
        "negica", "--games", 3, "--deck", "rush", "--option", "win_levels=2", "--replays", tmp_path / "r"
    )
    records = [msgspec.json.decode(path.read_bytes(), type=Record) for path in (tmp_path / "r").iterdir()]
    hands = {tuple(card.name for card in Playback(each).view(0, 0).zones[2].cards) for each in records}
    assert len(hands) == 3
    assert report["wins"] == [sum(each.result.winners == (seat,) for each in records) for seat in (0, 1)]
    assert report == sim("negica", "--games", 3, "--deck", "rush", "--option", "win_levels=2")


def test_a_game_at_the_limit_on_decisions_is_stalled():
    report = sim("negica", "--games", 2, "--max-decisions", 5)
    assert (report["stalled"], report["decisions"], report["wins"]) == (2, 10, [0, 0])


def test_an_extra_rule_holds_in_sim():
    rule = "for all players: you lose if there are 42 or fewer cards in your deck"
    report = sim("negica", "--games", 4, "--rule", rule)
    assert (sum(report["wins"]), report["first_player_wins"]) == (4, 0)


@pytest.mark.parametrize(
    ("arguments", "status", "cause"),
    [
        (("negika",), 2, "Did you mean: negica"),
        (("negica", "--deck", "nope"), 2, "no deck “nope”"),
        (("negica", "--bots", "random,genius"), 2, "no bot “genius”"),
        (("negica", "--option", "luck=1"), 2, "no house rule “luck”"),
        (("negica", "--option", "win_levels"), 2, "name=value"),
        (("negica", "--games", "0"), 2, "--games"),
        (("negica", "--option", "deck_size=40"), 1, "(N1)"),
        (("negica", "--bots", "random,random,random"), 1, "3 bots do not fit 2 seats"),
        (("negica", "--rule", "when played: draw 1"), 1, "belongs to no card"),
        (("negica", "--replays", ROOT / "LICENSE" / "x"), 1, "Cannot write to"),
    ],
)
def test_a_mistake_in_sim_is_named(arguments, status, cause):
    done = tefuda("sim", *arguments, PYTHONUTF8="1", NO_COLOR="1")
    assert (done.returncode, done.stdout) == (status, "") and cause in done.stderr


def test_serve_prints_a_qr_code_and_the_hosts_link(server):
    assert "▀" in server.output and f"{server.url}/host?key=test-host-key" in server.output


def test_what_keeps_the_server_from_starting_gets_one_plain_line(server, tmp_path):
    (tmp_path / "file").write_text("")
    (tmp_path / "spoiled").mkdir()
    (tmp_path / "spoiled" / "tefuda.sqlite3").write_text("not a database, " * 100)
    for port, data, cause in [
        (server.port, tmp_path / "data", f"Port {server.port} is in use"),
        (0, server.data, "another Tefuda is using it"),
        (0, tmp_path / "file" / "data", "Cannot use the data folder"),
        (0, tmp_path / "spoiled", "not a database"),
    ]:
        done = tefuda("serve", "--host", "127.0.0.1", "--port", port, TEFUDA_DATA=str(data))
        assert (done.returncode, done.stdout, done.stderr.count("\n")) == (1, "", 1) and cause in done.stderr
