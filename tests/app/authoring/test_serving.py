"""A game of one's own on every command and page, and a server that has lost one."""

import json
from random import Random

from app.cli.main import _app
from app.cli.rules_flag import with_rules_flag
from tests.app.cli.test_commands import tefuda
from tests.own_games import OwnGame
from tests.serving import HOST_KEY, Server


def test_every_command_takes_the_flag():
    def commands(command):
        return [
            command,
            *(each for inner in getattr(command, "commands", {}).values() for each in commands(inner)),
        ]

    found = commands(with_rules_flag(_app))
    assert len(found) > 10
    assert [each.name for each in found if sum("--rules" in one.opts for one in each.params) != 1] == []


def test_the_flag_and_the_variable_add_up_and_a_failure_is_told_once(tmp_path):
    a, b, c, broken = (OwnGame(tmp_path / id, id) for id in ("a", "b", "c", "broken"))
    a.edit("coach.py", "from typing", 'print("loading")\nfrom typing')
    place = broken.edit("game.py", "class Parade(", "class Parade((")
    after = ("--rules", c.folder, "--json", "--rules", broken.folder)
    done = tefuda("--rules", b.folder, "games", *after, TEFUDA_RULES=str(a.folder))
    assert [game["id"] for game in json.loads(done.stdout)][:3] == ["a", "b", "c"]
    assert done.returncode == 0 and done.stderr.count(place) == 1


def test_every_page_serves_it_and_its_folder_may_bring_a_look(tmp_path):
    game, unfit = OwnGame(tmp_path / "game"), OwnGame(tmp_path / "unfit", "unfit")
    (game.package / "board.html").write_text('<p id="mine">{{ view.seats[b.me].name }}</p>')
    (game.package / "style.css").write_text(":root { --felt: navy; }")
    (unfit.package / "board.html").write_text("<p>\n{% if %}")
    with Server(tmp_path / "data", "--rules", game.folder, "--rules", unfit.folder) as server:
        room = server.deal("my-game", seats=[{"name": "<Aki>"}, {"bot": "quick"}])
        page = server.http.get(room.link(0)).text
        assert '<p id="mine">&lt;Aki&gt;</p>' in page and "/games/my-game/style.css" in page
        assert "navy" in server.http.get("/games/my-game/style.css").text
        assert server.http.get("/games/unfit/style.css").status_code == 404
        assert "plain-news" in server.http.get(server.deal("unfit").link(0)).text
        assert f"{unfit.package / 'board.html'}:2" in server.output

        server.http.get(f"/host?key={HOST_KEY}")
        pages = [
            "/",
            "/workshop",
            "/workshop/my-game/0",
            "/workshop/my-game/0/print",
            "/replays/cards/my-game?key=Tengu",
        ]
        pages += ["/workshop/my-game/reference", "/lab"]
        pages += [f"/games/my-game/{each}" for each in ("rules", "rules/R2", "how-to-play", "cards")]
        for path in pages:
            assert server.http.get(path, headers={"Accept-Language": "ja"}).status_code == 200, path


def test_matches_outlast_their_ruleset(tmp_path):
    game = OwnGame(tmp_path / "game")
    with Server(tmp_path / "data", "--rules", game.folder) as server:
        ended, playing = server.deal("my-game"), server.deal("my-game")
        ended.play(Random(1))
        before = playing.play(Random(1), lambda view: view["step"] > 5)
        lobby = server.http.post("/rooms", data={"game": "my-game", "name": "Aki"}).headers["location"]
        server.kill()

        place = game.edit("game.py", "class Parade(", "klass Parade(")
        server.start()
        assert place in server.output and place not in server.http.get("/").text
        assert server.deal("negica").view()["step"] >= 0
        refused = playing.request("GET", "view", 0)
        assert refused.status_code == 409 and "is not loaded" in refused.json()["detail"]
        for link in (playing.link(0), lobby):
            page = server.http.get(link).text
            assert "is not loaded" in page and place not in page
        assert "plain-news" in server.http.get(f"/r/{playing.code}/replay?step=3").text
        assert "Lanterns" in server.http.get(ended.link(), follow_redirects=True).text.title()
        assert ended.request("GET", "replay").json()["game"] == "my-game"
        assert ended.code in server.http.get("/replays").text
        server.http.get(f"/host?key={HOST_KEY}")
        for path in ("/replays/morning", "/workshop"):
            assert server.http.get(path).status_code == 200, path
        assert place in server.http.get("/").text and place in server.http.get(playing.link()).text
        server.kill()

        game.edit("game.py", "klass Parade(", "class Parade(")
        server.start()
        assert playing.asked() == before and playing.play(Random(2))["result"]
        assert server.http.get(lobby).status_code == 200
