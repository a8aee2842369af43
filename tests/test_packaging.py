"""An installed Tefuda serves a game from any folder."""

import shutil
import subprocess
import sys
from random import Random

from rules.catalog import ruled_game_ids
from tests.serving import ROOT, Server

PIP = (sys.executable, "-m", "pip")
OFFLINE = ("--quiet", "--no-deps", "--no-index", "--no-build-isolation")


def run(*command, cwd):
    subprocess.run(list(map(str, command)), cwd=cwd, check=True, timeout=300)


def git_url(source):
    run("git", "init", "--quiet", cwd=source)
    run("git", "add", ".", cwd=source)
    identity = ("-c", "user.name=test", "-c", "user.email=test@example.invalid", "-c", "commit.gpgsign=false")
    run("git", *identity, "commit", "--quiet", "-m", "Copy", cwd=source)
    return f"git+{source.as_uri()}"


def test_it_serves_every_game_once_installed(tmp_path, monkeypatch):
    """The wheel is built from a git URL, which is how pip installs from one too."""
    source = shutil.copytree(ROOT, tmp_path / "source", ignore=shutil.ignore_patterns(".?*", "__pycache__"))
    installed = tmp_path / "installed"
    run(*PIP, "wheel", *OFFLINE, git_url(source), cwd=tmp_path)
    run(*PIP, "install", *OFFLINE, "--target", installed, *tmp_path.glob("*.whl"), cwd=tmp_path)
    monkeypatch.setenv("PYTHONPATH", str(installed))
    (installed / "app" / "_data" / "static" / "proof.txt").write_text("served from the installed copy")

    tefuda = shutil.which("tefuda", path=installed / "bin")
    run(tefuda, "new-game", "my-game", "my-game", cwd=tmp_path)
    run(tefuda, "check-game", "my-game", "--games", 4, cwd=tmp_path)
    run(*PIP, "install", *OFFLINE, "--target", installed, "./my-game", cwd=tmp_path)
    shutil.rmtree(tmp_path / "my-game")

    with Server(tmp_path / "data", command=[tefuda], cwd=tmp_path) as server:
        assert server.deal("my-game").play(Random(1))["result"]  # found by its entry point
        assert server.http.get("/static/proof.txt").status_code == 200
        for game in ruled_game_ids():
            room = server.deal(game)
            view = room.play(Random(1), lambda view: view["step"] > 10)
            assert "data-option" in server.http.get(room.link(view["seat"]), follow_redirects=True).text
            assert server.http.get(f"/games/{game}/style.css").status_code == 200
