"""The files of a game with no Python: what is read, what is refused, and where the mistake is said to be."""

import io
import zipfile
from pathlib import Path

import pytest

from rules.catalog import TEMPLATES, game_archives, template_folder
from rules.catalog.failures import InvalidRuleset
from rules.catalog.game_archives import files_at, pack, unpack
from rules.catalog.game_files import read_game_files, write_game_files
from rules.kernel.cards.set_art import set_art_in

HERE = Path("game")
SMALL = {"game.toml": b'id = "imps"\n', "cards.csv": b"name,cost\nImp,1\n"}


def read(**changed):
    files = SMALL | {name.replace("__", "/").replace("_", "."): data for name, data in changed.items()}
    return read_game_files(files, HERE)


def failure(call, *arguments, **named):
    with pytest.raises(InvalidRuleset) as unfit:
        call(*arguments, **named)
    return unfit.value.failures[0].read("en").replace("\\", "/")


def zipped(files, method=zipfile.ZIP_DEFLATED):
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w", method) as archive:
        for name, contents in files.items():
            archive.writestr(name, contents)
    return data.getvalue()


@pytest.mark.parametrize("template", TEMPLATES)
def test_a_template_is_the_same_game_once_packed(template):
    game, ruleset = read_game_files(files_at(template_folder(template)), HERE)
    assert ruleset.enforced
    assert read_game_files(unpack(pack(write_game_files(game)), HERE), HERE)[0] == game


def test_an_id_and_a_card_are_a_free_table():
    game, ruleset = read()
    assert (ruleset.id, ruleset.name.en, ruleset.enforced) == ("imps", "imps", False)
    assert game.rows == [{"name": "Imp", "cost": "1"}]


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp932"])
def test_cards_that_a_spreadsheet_saved_read_like_clean_ones(encoding):
    text = "\r\nName;Count;Text\r\n 小鬼 ;３;カードを1枚引く。\r\n;;\r\n"
    assert read(cards_csv=text.encode(encoding))[0].rows == [
        {"name": "小鬼", "count": "3", "text": "カードを1枚引く。"}
    ]


@pytest.mark.parametrize("above", ["", "sep=;\n", "My cards, second draft;;\n\n"])
def test_a_title_a_spaced_header_and_a_decimal_point_change_no_card(above):
    game, _ = read(cards_csv=f"{above}Name;Name JA;Count;Cost\n1.0;小鬼;2.0;3.00\n".encode())
    assert game.rows == [{"name": "1.0", "name_ja": "小鬼", "count": "2", "cost": "3"}]


def test_a_cell_that_looks_like_a_formula_is_written_as_text_and_read_back():
    game, _ = read(cards_csv=b"name,text,cost\nImp,=1+1,-2\n")
    files = write_game_files(game)
    assert b"Imp,'=1+1,-2" in files["cards.csv"]
    assert read_game_files(files, HERE)[0].rows == [{"name": "Imp", "text": "=1+1", "cost": "-2"}]


def test_pictures_go_to_their_cards_and_no_cell_can_name_one():
    cards = b"name,art,_picture\nImp,,\nElf,tree.png,\nOrc,,abc\n"
    game, _ = read(
        cards_csv=cards, art__IMP_jpg=b"1", art__tree_png=b"2", art__icon__fire_png=b"3", art__x_png=b"4"
    )
    assert [game.pictures.get(row.get("_picture")) for row in game.rows] == [b"1", b"2", None]
    assert game.pictures[set_art_in(game.rows).icons["fire"]] == b"3" and len(game.pictures) == 3


@pytest.mark.parametrize(
    ("changed", "told"),
    [
        (
            {"game_toml": b'id = "imps"\nplayrs = 3'},
            "game/game.toml:2: There is no setting “playrs”. Did you mean",
        ),
        ({"game_toml": b'id = "imps"\n\nplayers = "many"'}, "game/game.toml:3: "),
        ({"game_toml": b'id = "imps"\nplayers = 9'}, "from 1 to 6, not 9"),
        ({"game_toml": b'id = "../x"'}, "game/game.toml:1: “../x” cannot be an id"),
        ({"game_toml": b'format = 2\nid = "imps"'}, "has format 2"),
        ({"game_toml": b"a = " + b"[" * 5000}, "game/game.toml"),
        ({"game_toml": b'id = "imps"\n[decks.red]'}, "game/decks/red.txt: This file is missing"),
        ({"decks__red_txt": b"2 Imp\n1 Ogre"}, "game/decks/red.txt:2: "),
        ({"cards_csv": b'name,text,count\nImp,"a\nb",1\nElf,,many'}, "game/cards.csv:4: Column count"),
        ({"cards_csv": b"name,cost\n\nImp,1\nImp,2"}, "game/cards.csv:4: "),
        ({"cards_csv": b"name\nImp,1"}, "game/cards.csv:2: This line has more cells"),
        ({"cards_csv": b"name\n" + b"x" * 5001}, "5000 characters in a cell"),
        ({"rules_txt": b"x" * 30_001}, "to 30000"),
        ({"rules_txt": b"Set-up\n  each player drows 3"}, "game/rules.txt:2: "),
    ],
)
def test_a_mistake_is_told_at_its_file_and_line(changed, told):
    assert told in failure(read, **changed)


def test_only_a_games_own_files_are_taken_from_a_zip():
    others = [
        "../../evil.txt",
        "/etc/passwd",
        "my/ruleset.py",
        "my/board.html",
        "my/art/../../x",
        "my/decks/.x.txt",
    ]
    data = zipped({f"my/{name}": data for name, data in SMALL.items()} | dict.fromkeys(others, b"x"))
    assert unpack(data, HERE) == SMALL


def test_a_link_out_of_the_folder_is_not_packed(tmp_path):
    (tmp_path / "secret.txt").write_text("secret")
    (tmp_path / "game").mkdir()
    (tmp_path / "game" / "rules.txt").symlink_to(tmp_path / "secret.txt")
    (tmp_path / "game" / "game.toml").write_bytes(SMALL["game.toml"])
    assert list(files_at(tmp_path / "game")) == ["game.toml"]


def test_a_zip_that_is_damaged_or_unpacks_to_too_much_is_refused(monkeypatch):
    assert "damaged" in failure(unpack, zipped(SMALL)[:-9], HERE)
    assert "only deflate" in failure(unpack, zipped(SMALL, zipfile.ZIP_BZIP2), HERE)
    monkeypatch.setattr(game_archives, "MAX_BYTES", 1_000_000)
    assert "1 MB at most" in failure(unpack, zipped(SMALL | {"art/a.png": bytes(2_000_000)}), HERE)
