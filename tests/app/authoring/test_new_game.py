"""`tefuda new-game`, and the tutorial that starts from it."""

import ast
import json
import re
import subprocess
import sys
from types import SimpleNamespace

import pytest

from app.authoring.parade.ruleset import RULESET
from app.cli import own_games
from rules import effects, kernel, testing
from tests.app.cli.test_commands import tefuda
from tests.own_games import OwnGame
from tests.serving import ROOT


def test_the_game_is_under_200_lines_and_uses_only_the_interface(tmp_path):
    sources = [file.read_text("utf-8") for file in OwnGame(tmp_path).folder.rglob("*.py")]
    assert sum(len(source.splitlines()) for source in sources) < 200
    exported = {package.__name__: set(package.__all__) for package in (kernel, effects, testing)}
    nodes = [node for source in sources for node in ast.walk(ast.parse(source))]
    ours = [
        node
        for node in nodes
        if isinstance(node, ast.ImportFrom) and node.module.startswith(("rules", "app"))
    ]
    assert ours and all({each.name for each in node.names} <= exported[node.module] for node in ours)


@pytest.mark.parametrize(
    ("id", "folder", "complaint"),
    [
        ("My Game", "new", "cannot be a game's id"),
        ("negica", "new", "bundled game"),
        ("fine", ".", "already holds files"),
        ("fine", "mine.txt", "could not be written"),
    ],
)
def test_a_wrong_call_writes_nothing(tmp_path, id, folder, complaint):
    (tmp_path / "mine.txt").write_text("mine")
    done = tefuda("new-game", id, tmp_path / folder)
    assert done.returncode == 2 and complaint in done.stderr
    assert [(each.name, each.read_text()) for each in tmp_path.iterdir()] == [("mine.txt", "mine")]


def test_on_windows_the_next_commands_are_quoted_for_its_prompt(tmp_path, monkeypatch, capsys):
    monkeypatch.setattr(own_games, "sys", SimpleNamespace(platform="win32"))
    own_games.new_game("fine", tmp_path / "山田 太郎")
    assert f'tefuda check-game "{tmp_path / "山田 太郎"}"' in capsys.readouterr().out


def apply_diff(diff, folder):
    """A change with no line to go by is added at the end of its file."""
    for name, changes in re.findall(r"^--- (.*)\n((?:(?!--- ).*\n)*)", diff, re.MULTILINE):
        text = (folder / name).read_text("utf-8")
        for change in changes.split("@@\n"):
            lines = change.splitlines(keepends=True)
            old, new = ("".join(line[1:] for line in lines if line[0] != other) for other in "+-")
            assert not old or text.count(old) == 1, old
            text = text.replace(old, new) if old else text + new
        (folder / name).write_text(text, "utf-8")


def test_the_tutorial_runs(tmp_path, monkeypatch):
    monkeypatch.setenv("PYTHONPATH", str(ROOT))
    blocks = re.findall(r"```(\w+)\n(.*?)```", (ROOT / "docs" / "rulesets.md").read_text("utf-8"), re.DOTALL)
    programs, output = {"tefuda": "app.cli", "pytest": "pytest"}, ""
    for language, code in blocks:
        if language == "diff":
            apply_diff(code, tmp_path / "my-game")
        elif language == "sh":
            for program, *words in map(str.split, code.splitlines()):
                call = [sys.executable, "-m", programs[program], *words]
                done = subprocess.run(call, cwd=tmp_path, capture_output=True, text=True, timeout=300)
                assert done.returncode == 0, done.stdout + done.stderr
                output += done.stdout
        else:
            (tmp_path / "my-game" / code.split()[1]).write_text(code, "utf-8")
    assert "5 passed" in output and "my-game passes" in output


def test_the_coach_says_who_leads_so_that_search_need_not_play_to_the_end():
    game = testing.table(RULESET, phase="parade")
    game.me.lanterns = 1
    leads = [RULESET.coach.lead(game.match.game, seat) for seat in (0, 1)]
    assert leads[0] == -leads[1] > 1


def test_a_test_cannot_hide_a_zone_by_assigning_to_it():
    with pytest.raises(AttributeError, match="call it"):
        testing.table(RULESET, phase="parade").me.hand = []


def test_bots_in_other_processes_find_the_game_and_its_coach_helps(tmp_path):
    flags = ("--bots", "quick,random", "--games", 60, "--jobs", 2, "--json")
    report = json.loads(tefuda("--rules", OwnGame(tmp_path).folder, "sim", "my-game", *flags).stdout)
    assert report["errors"] == report["stalled"] == 0 and report["wins"][0] > 45
