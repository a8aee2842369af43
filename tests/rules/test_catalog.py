"""Finding games that are not bundled, and saying why one does not load."""

import os
import shutil

import pytest

from app.authoring.checking import check_folder
from rules.catalog import add_folders, added_games, find_game, game_ids, load_failures
from rules.kernel.errors import Refusal
from tests.own_games import OwnGame


@pytest.fixture
def game(tmp_path, monkeypatch):
    monkeypatch.setenv("TEFUDA_RULES", "")
    game = OwnGame(tmp_path / "game")
    add_folders([game.folder])
    return game


@pytest.mark.parametrize(
    ("file", "old", "new", "cause"),
    [
        ("game.py", "def set_up(self) -> None:", "def set_up(self)", "SyntaxError"),
        ("game.py", "from rules.effects import", "from rules.efects import", "No module named"),
        ("ruleset.py", "from .game import", "from game import", "from .game import"),
        ("game.py", 'discard_pile = "backstage"', "raise SystemExit(3)", "exit()"),
        ("game.py", 'discard_pile = "backstage"', "raise BaseException('odd')", "odd"),
        ("game.py", "def set_up(self) -> None:", "def tidy(self): yield\n    def set_up(self):", "“yield”"),
        ("__init__.py", '"""A game for Tefuda."""', "1 / 0", "ZeroDivisionError"),
        ("ruleset.py", 'id="my-game"', 'id="negica"', "bundled game"),
        ("ruleset.py", 'id="my-game"', 'id="../up"', "cannot be an id"),
        ("ruleset.py", "phases=TURN.phase_ids", 'phases=("parade")', "tuple[str, ...]"),
        ("ruleset.py", "game=Parade", "game=None", "type[Game]"),
        ("ruleset.py", "coach=ParadeCoach()", "coach=ParadeCoach", "Coach()"),
        ("ruleset.py", 'Zone("playing"', 'Zone("In Play"', "cannot be an id"),
        ("ruleset.py", 'tuple(range(options["players"]))', "(1, 2)", "numbered from 0"),
        ("ruleset.py", 'options["players"]', 'options["seats"]', "KeyError"),
        ("words.toml", 'name = "My Game"', "name = My Game", "Invalid value"),
        ("words.toml", 'end_parade = ["Bow out", "引き上げる"]', "end_parade = 3", "option.end_parade"),
        ("words.toml", '[type]\nperformer = ["Performer", "演者"]', "[type]", "type.performer"),
        ("cards.csv", "name,name_ja", "name;name_ja", "parted by commas"),
        ("cards.csv", "cheer,effect", "cheer,efect", "Did you mean: effect"),
        ("cards.csv", "performer,10", "performer,ten", "Column cheer"),
        ("cards.csv", "played: discard 1", "played: dsicard 1", "Did you mean"),
        ("cards.csv", "played: discard 1", "played: may discard 1; if you do, draw 2", "quotes"),
        ("cards.csv", "Tengu,", ",,,\nTengu,", "only empty cells"),
        ("decks/masks.txt", "3 Tengu", "3 Tenugu", "Did you mean: Tengu"),
    ],
)
def test_a_mistake_is_reported_at_its_line_and_other_games_still_load(game, tmp_path, file, old, new, cause):
    place = game.edit(file, old, new)
    add_folders([OwnGame(tmp_path / "other", "other").folder])
    [failure] = load_failures()
    assert failure.place == place and cause in failure.cause.en
    assert list(added_games()) == ["other"] and find_game("negica").name.en == "NEGICA"


@pytest.mark.parametrize("file", ["words.toml", "cards.csv", "rulebook.en.md", "decks/drums.txt"])
def test_a_missing_file_is_named(game, file):
    (game.package / file).unlink()
    assert [each.place for each in load_failures()] == [str(game.package / file)]


def test_a_sheet_that_excel_saved_as_shift_jis_is_refused_at_its_first_such_line(game):
    file = game.package / "cards.csv"
    file.write_bytes(file.read_text("utf-8").encode("cp932"))
    [failure] = load_failures()
    assert failure.place == f"{file}:2" and "UTF-8" in failure.cause.ja


def test_files_that_windows_saved_load(game):
    for file in game.package.rglob("*.*"):
        file.write_text(file.read_text("utf-8"), "utf-8-sig", newline="\r\n")
    assert load_failures() == [] and find_game("my-game").deck("drums").entries[0].count == 4


def test_a_bad_cell_is_placed_by_its_line_and_not_its_row(game):
    game.edit(
        "cards.csv", "performer,1,when played: draw 1", 'performer,1,"when played: draw 1\nactivate: draw 1"'
    )
    place = game.edit("cards.csv", "performer,4", "performer,four")
    assert [each.place for each in load_failures()] == [place]


def test_a_copy_clashes_until_it_has_an_id_of_its_own(game, tmp_path):
    copy, renamed = OwnGame(tmp_path / "copy"), OwnGame(tmp_path / "renamed")
    renamed.edit("ruleset.py", 'id="my-game"', 'id="renamed"')
    renamed.edit("game.py", 'concede_rule = "R6"', 'concede_rule = "R1"')
    add_folders([copy.folder, renamed.folder, game.folder, game.package])
    [failure] = load_failures()
    assert failure.file.startswith(str(copy.folder)) and str(game.package) in failure.cause.en
    assert {id: each.game.concede_rule for id, each in added_games().items()} == {
        "my-game": "R6",
        "renamed": "R1",
    }


@pytest.mark.parametrize("name", ["random", "my game 1.0"])
def test_a_folder_may_have_any_name(game, tmp_path, name):
    os.environ["TEFUDA_RULES"] = str(shutil.move(game.package, tmp_path / name))
    assert "my-game" in game_ids() and hasattr(__import__("random"), "Random")


def test_an_entry_point_adds_a_game_and_a_broken_one_is_reported(tmp_path, monkeypatch):
    good, bad = OwnGame(tmp_path / "a", "installed"), OwnGame(tmp_path / "b", "installed-badly")
    place = bad.edit("coach.py", "from .game import Parade", "from .game import Pardae")
    (info := good.folder / "games-1.dist-info").mkdir()
    (info / "METADATA").write_text("Name: games\nVersion: 1\n")
    points = [f"{each.id} = {each.package.name}.ruleset:RULESET" for each in (good, bad)]
    (info / "entry_points.txt").write_text(
        "\n".join(["[tefuda.rulesets]", *points, "gone = no_such:RULESET"])
    )
    for each in (good, bad):
        monkeypatch.syspath_prepend(each.folder)
    monkeypatch.setenv("TEFUDA_RULES", str(tmp_path / "nowhere"))
    assert list(added_games()) == ["installed"]
    assert [each.place for each in load_failures()] == [str(tmp_path / "nowhere"), "no_such:RULESET", place]


def test_an_id_never_says_what_to_import(game, monkeypatch):
    monkeypatch.setenv("TEFUDA_RULES", "")
    monkeypatch.syspath_prepend(game.folder)
    game.edit("__init__.py", '"""A game for Tefuda."""', "raise AssertionError('imported')")
    for id in ("my-game", game.package.name, str(game.folder), "kernel"):
        with pytest.raises(Refusal, match="There is no game"):
            find_game(id)


SMALLEST = {
    "ruleset.py": """
from pathlib import Path
from rules.effects import ChainGame, Instant, Vocabulary
from rules.kernel import Layout, Ruleset, Zone, say

class Cheer(Instant, frozen=True):
    en = "[cheers|cheer]"

    def apply(self, ctx):
        return True

class Race(ChainGame):
    discard_pile, effect_rule, concede_rule = "pile", "R1", "R1"

    def play(self):
        seat = self.state.turn_seat
        if not self.state.phase:
            self.deal_decks("R1", "hand")
        elif card := (yield from self.choose(seat, "R1", say("ask.play"), lambda: self.cards("hand", seat))):
            self.move(card, "pile", "R1")
        else:
            self.finish([seat], "R1")
        self.begin_turn(self.next_seat(seat), "R1")

LAYOUT = Layout((Zone("hand", "owner"), Zone("pile", "top", per="table")), ("main",))
RULESET = Ruleset(
    id="race", folder=Path(__file__).resolve().parent, game=Race, layout=LAYOUT, vocabulary=Vocabulary(Cheer)
)
""",
    "words.toml": 'game = {name = "Race", about = "Run out."}\ndeck.one = {name = "One", about = "All."}\n'
    'zone.pile = "pile"\nphase.main = "Main"\nask.play = "Play a card."',
    "cards.csv": "name,effect\nAce,when played: cheer\nTwo,",
    "decks/one.txt": "2 Ace\n1 Two",
    "rulebook.en.md": "- **R1** Play a card. Whoever cannot, wins.",
}


def test_a_game_needs_no_japanese_house_rules_deck_rules_or_annotations(tmp_path, monkeypatch):
    monkeypatch.setenv("TEFUDA_RULES", "")
    (tmp_path / "decks").mkdir()
    for name, text in SMALLEST.items():
        (tmp_path / name).write_text(text)
    verdict = check_folder(tmp_path, range(2), tmp_path)
    assert verdict.problems == [] and verdict.games == ["race"] and verdict.finished == 2
