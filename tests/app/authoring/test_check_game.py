"""`tefuda check-game` on games that are broken in the ways that their authors break them."""

import json
from pathlib import Path

import pytest

from app.authoring import trials, watchdog
from app.authoring.checking import check_folder
from app.replays.files import read_file
from tests.app.cli.test_commands import tefuda
from tests.own_games import OwnGame

SCORES = 'return {"cheer": self.cheer(seat)}'
JOIN = "self.count_play(card)"
RIVALS = "rivals = game.enemies(question.seat)"


@pytest.fixture
def game(tmp_path, monkeypatch):
    monkeypatch.setenv("TEFUDA_RULES", "")
    return OwnGame(tmp_path / "game")


def problems(game, seeds=1):
    verdict = check_folder(game.folder, range(seeds), game.folder / "failures")
    assert not verdict.ok
    return {each.check: each for each in verdict.problems}


@pytest.mark.parametrize(
    ("check", "file", "old", "new"),
    [
        ("leak", "game.py", SCORES, 'return {"cheer": len(self.cards("deck", seat)[0].face.key)}'),
        ("leak", "game.py", JOIN, 'self.note("R3", "revealed", cards=self.cards("deck", 0)[0].face.name)'),
        ("cards", "game.py", JOIN, 'self.cards("parade", seat).remove(card)'),
        ("restoring", "game.py", "self.draw(seat, 3,", 'self.draw(seat, __import__("random").randrange(9),'),
        ("restoring", "game.py", JOIN, 'self.n = getattr(self, "n", 0) + 1; self.take_top(0, self.n, "R1")'),
        ("words", "game.py", '"R3", "joined"', '"R3", "jioned"'),
        ("words", "game.py", '"R4", "won_night"', '"R44", "won_night"'),
        ("words", "game.py", SCORES, 'return {"noise": 1}'),
        ("coach_peeks", "coach.py", RIVALS, 'return [len(game.cards("deck", 0)[0].face.key)] * len(options)'),
        ("coach", "coach.py", RIVALS, "return [1]"),
        ("silent", "game.py", "Automatic(Parade.end_night)", "Automatic(lambda *_: None, repeats=True)"),
    ],
)
def test_a_failure_in_play_has_a_seed_and_a_replay(game, check, file, old, new):
    game.edit(file, old, new)
    found = problems(game)[check]
    record = read_file(Path(found.replay).read_bytes())
    assert found.seed == 0 and len(record.steps) == found.step + 2 and record.result.stopped


@pytest.mark.parametrize(
    ("check", "old", "new"),
    [
        ("yield_from", "yield from self.draw(", "self.draw("),
        ("yield_from", "yield from self.settle(", "yield self.settle("),
        ("crash", JOIN, "self.count_play(crad)"),
        ("crash", JOIN, "raise SystemExit"),
        ("crash", 'self.options["opening_hand"]', 'self.options["hand"]'),
        ("stuck", JOIN, "while card: card.rested = False"),
    ],
)
def test_a_mistake_is_found_at_its_line(game, monkeypatch, check, old, new):
    if check == "stuck":
        monkeypatch.setattr(watchdog, "TIMEOUT_SECONDS", 2)
    place = game.edit("game.py", old, new)
    found = problems(game)[check]
    assert f"{found.file}:{found.line}" == place and new in found.code


def test_a_game_that_never_ends_fails(game, monkeypatch):
    monkeypatch.setattr(trials, "CHECKED_STEPS", 5)
    monkeypatch.setattr(trials, "MAX_STEPS", 200)
    game.edit("game.py", 'self.victory(done, "R6")', "pass")
    assert problems(game)["endless"].replay


def test_a_rule_that_fails_only_with_more_seats_is_found(game):
    game.edit("game.py", JOIN, "assert len(self.seats) == 2")
    assert problems(game, seeds=4).popitem()[1].options["players"] > 2


def test_decks_rulebooks_and_boards_are_checked(game):
    game.edit("rulebook.en.md", "**R6**", "R6")
    (game.package / "face.html").write_text("<div>\n{{ face.nmae }}</div>")
    game.edit("decks/masks.txt", "4 Fox Mask", "3 Fox Mask")
    found = problems(game)
    assert "23 cards" in found["decks"].message and found["decks"].file.endswith("masks.txt")
    assert "R6" in found["rulebook"].message
    assert (Path(found["board"].file).name, found["board"].line) == ("face.html", 2)


def test_the_command_explains_a_crash_once_and_its_replay_opens_without_the_game(game, server):
    place = game.edit("game.py", JOIN, 'print("here"); 1 / 0')
    done = tefuda("check-game", game.folder, "--games", 3, "--json")
    [found] = json.loads(done.stdout)["problems"]
    assert done.returncode == 1 and found["message"] == "ZeroDivisionError: division by zero"

    again = tefuda("check-game", game.folder, "--seed", found["seed"], "--games", 1)
    assert place in again.stdout and f"Seed {found['seed']}, step {found['step']}" in again.stdout

    code = server.http.post("/api/replays", content=Path(found["replay"]).read_bytes()).json()["code"]
    assert "ZeroDivisionError" in server.http.get(f"/r/{code}/replay?step={found['step'] + 1}").text


def test_a_folder_with_no_game_fails_and_no_folder_is_a_wrong_call(tmp_path):
    assert tefuda("check-game", tmp_path / "nothing").returncode == 2
    done = tefuda("check-game", tmp_path)
    assert done.returncode == 1 and "no ruleset.py" in done.stdout


@pytest.mark.parametrize(
    ("old", "new", "hint"),
    [
        ('move(card, "parade"', 'move(card, "parde"', "the zone is “parade”"),
        ('add_counters(seat, "lanterns"', 'add_counters(seat, "lantern"', "the counter is “lanterns”"),
        ('move(card, "parade"', 'move(card, "stage door"', "list it in ruleset.py"),
    ],
)
def test_a_name_that_the_ruleset_lacks_is_explained(game, old, new, hint):
    game.edit("game.py", old, new)
    assert hint in problems(game)["crash"].message


def test_a_game_written_only_in_japanese_passes_and_so_its_replay_files_open(tmp_path, monkeypatch):
    monkeypatch.setenv("TEFUDA_RULES", "")
    files = {
        "game.toml": 'id = "ike"\nname = "池"\ncounters = [{ id = "life", name = "ライフ", start = 6 }]',
        "cards.csv": "name,type,count\nカエル,生き物,10\nハス,草,10",
        "rules.txt": "ターン\n  補充：カードを1［補充枚数］枚引く\n  本番：好きなだけ行動する\n行動\n"
        "  突撃（本番）：自分の手札にある生き物1枚を選ぶ。ライフを1払う。"
        "そのカードを捨てる。相手はライフを2失う\n"
        "終了\n  ライフが0以下のプレイヤーは敗北する",
    }
    for name, text in files.items():
        (tmp_path / name).write_text(text, "utf-8")
    verdict = check_folder(tmp_path, range(1), tmp_path / "failures")
    assert verdict.problems == [] and verdict.finished == 1
