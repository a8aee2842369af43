"""The lab on games whose rules are text, and on those whose seats share their cards."""

import json
import shutil

import pytest

from rules.catalog import template_folder
from tests.app.lab.test_lab_commands import call


def lab(command, game, *flags):
    done = call(command, game, "--bots", "random", "--jobs", 1, *flags, "--json")
    assert done.exit_code == 0, done.stdout + done.stderr
    return json.loads(done.stdout)


def rewritten(template, folder, old, new):
    shutil.copytree(template_folder(template), folder)
    text = (folder / "rules.txt").read_text("utf-8")
    assert old in text
    (folder / "rules.txt").write_text(text.replace(old, new), "utf-8")
    return folder


def test_two_versions_of_the_rules_are_compared(tmp_path):
    b = rewritten("deduction", tmp_path / "b", "has 3 [points", "has 1 [points")
    found = lab("compare", "deduction", "--b-set", b, "--measure", "turns", "--games", 30)
    [change] = found["changes"]
    assert "has 3 [points to win]" in change and "has 1 [points to win]" in change
    assert found["measure"]["high"] < 0 and found["findings"][0].startswith("Games get shorter")


def test_a_number_with_no_name_is_swept_by_its_rule():
    listed = call("sweep", "shedding", "--house-rule", "?").stderr
    [id] = (line.split()[0] for line in listed.splitlines() if "draw [1]" in line)
    found = lab("sweep", "shedding", "--house-rule", id, "--values", 3, "--measure", "turns", "--games", 4)
    one, three = found["points"]
    assert (one["value"], three["value"]) == (1, 3) and one["turns"] != three["turns"]


def test_a_shared_deck_is_reported_by_seat_and_by_card_gained():
    found = lab("matchups", "draft", "--option", "players=3", "--option", "number_of_rounds=1", "--games", 20)
    gained = {card["name"]: card["when_gained"]["games"] for card in found["cards"]}
    assert [seat["games"] for seat in found["seats"]] == [20] * 3
    assert 10 < gained["Goldfish"] <= 40 and all(gained.values())


def test_a_later_seat_with_an_edge_is_named_first(tmp_path):
    edge = "Set-up\n  the second player gains 30 points\n\nRound start"
    game = rewritten("draft", tmp_path / "game", "Round start", edge)
    options = ("--option", "players=3", "--option", "number_of_rounds=1", "--option", "hand_size=2")
    found = lab("matchups", "draft", "--set", game, *options, "--games", 20)
    assert found["findings"][0].startswith("Player 2 has an edge, and wins 100%")
    assert "Every game lasted 2 turns." in found["findings"]


def test_a_sweep_that_names_no_values_leaves_out_those_that_make_a_deck_illegal():
    listed = call("sweep", "duel", "--house-rule", "?").stderr
    [id] = (line.split()[0] for line in listed.splitlines() if "[3] copies" in line)
    found = lab("sweep", "duel", "--house-rule", id, "--games", 1, "--max-decisions", 1)
    assert [point["value"] for point in found["points"]] == [3, 4, 5, 6]
    assert "With 1:" in call("sweep", "duel", "--house-rule", id, "--values", "1,4").stderr


def test_a_seat_that_is_forbidden_the_only_cards_that_score_never_wins(tmp_path):
    game = rewritten("deckbuilder", tmp_path / "game", "ends after 20 rounds", "ends after 4 rounds")
    (game / "cards.csv").write_text(
        "name,type,count,section,cost,income,fame\nPenny,Treasure,10,deck,0,1,\nSilk,Treasure,0,supply,3,2,\n"
        "Runner,Worker,10,supply,1,,\nStatue,Building,20,supply,1,,1\n"
    )
    found = lab("impact", "deckbuilder", "--set", game, "--card", "Statue", "--games", 20)
    assert found["cards"][0]["rate"]["wins"] < found["baseline"]["decks"][0]["rate"]["wins"] / 2
    assert "a player who may not pick it" in found["findings"][0]


@pytest.mark.parametrize(
    ("game", "card", "column"), [("deckbuilder", "Lighthouse", "cost"), ("draft", "Grilled Squid", "value")]
)
def test_skipping_deals_changes_no_figure(game, card, column):
    flags = ("--card", card, "--column", column, "--values", "0", "--games", 3, "--max-decisions", 50)
    skipped, every = (lab("sweep", game, *flags, *more) for more in ((), ("--fresh",)))
    assert skipped["points"] == every["points"]
