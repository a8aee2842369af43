"""`cards` and `deck`, and `sim` with a designer's own files."""

import json

import pytest

from rules.catalog import find_game, ruled_game_ids
from tests.app.cli.test_commands import sim, tefuda


def check(*arguments):
    done = tefuda(*arguments, "--json")
    report = json.loads(done.stdout)
    assert done.returncode == (not report["ok"])
    return report


def test_a_changed_set_and_a_deck_file_go_from_export_to_sim(tmp_path):
    sheet, deck = tmp_path / "cards.csv", tmp_path / "Rooftop Wreckers.txt"  # a deck is named for its file
    tefuda("cards", "export", "negica", sheet)
    tefuda("deck", "export", "negica", "wreckers", deck)
    assert sim("negica", "--games", 3, "--deck", deck, "--set", sheet) == sim(
        "negica", "--games", 3, "--deck", "wreckers"
    )

    sheet.write_text(sheet.read_text("utf-8").replace(",Boxer,", ",Brawler,"), "utf-8")

    assert {"name": "Brawler", "sabotage": 3}.items() <= check("cards", "check", "negica", sheet)["cards"][
        11
    ].items()
    plays = {
        card["name"]: card["played"]
        for card in sim("negica", "--games", 20, "--jobs", 2, "--set", sheet)["cards"]
    }
    assert plays["Brawler"] > 0
    report = check("deck", "check", "negica", deck, "--set", sheet)
    assert report["total"] == 46 and [(each["line"], each["rule"]) for each in report["problems"]] == [
        (1, None),
        (None, "N1"),
    ]


def test_cards_check_names_each_problem_at_its_cell(tmp_path):
    (tmp_path / "cards.txt").write_text("name;type;attribute;sabotage;hp\nBoxer;character;art;X;2\n")
    [problem] = check("cards", "check", "negica", tmp_path / "cards.txt")["problems"]
    assert (problem["row"], problem["column"], problem["level"]) == (2, "sabotage", "error")
    assert tefuda("sim", "negica", "--set", tmp_path / "cards.txt").returncode == 1
    assert tefuda("cards", "check", "negica", tmp_path / "absent.csv").returncode == 2
    assert tefuda("cards", "export", "negica", tmp_path / "cards.pdf").returncode == 2


@pytest.mark.parametrize("game", ruled_game_ids())
def test_an_exported_deck_is_legal(tmp_path, game):
    tefuda("deck", "export", game, find_game(game).deck_ids[0], tmp_path / "deck.txt")
    report = check("deck", "check", game, tmp_path / "deck.txt")
    assert report["problems"] == [] and report["total"] == sum(card["count"] for card in report["cards"])
