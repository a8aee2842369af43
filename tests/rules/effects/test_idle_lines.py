"""A line that can never do anything is named at its cell, and no other is."""

import pytest

from rules.catalog import BUNDLED, find_game
from rules.effects.idle_lines import idle_lines
from rules.testing import card
from tests.rules.amaterasu.cast import yokai
from tests.rules.cyberpunk.cast import event, runner
from tests.rules.doctor_who.cast import creature
from tests.rules.negica.cast import character, command, project

NEGATES = "negate the effect that this answers"


def warnings(game, *rows):
    ruleset = find_game(game)
    return idle_lines(ruleset, ruleset.read_cards(rows))


@pytest.mark.parametrize(
    ("game", "row", "reason"),
    [
        ("negica", character("A", effect=f"when played: {NEGATES}"), "nothing to negate"),
        ("negica", character("A", effect=f"when an enemy command is played: {NEGATES}"), "nothing to negate"),
        ("doctor-who", creature("A", effect=f"activate: {NEGATES}"), "nothing to negate"),
        ("amaterasu", yokai("A", effect="when this attacks: negate that effect"), "nothing to negate"),
        ("negica", character("A", effect="always: your commands get +1 HP"), "never in play"),
        ("negica", command("A", "always: your characters get +1 HP"), "never in play"),
        ("negica", command("A", "when played: this gets +1 HP this turn"), "never in play"),
        (
            "cyberpunk",
            runner("A", effect="when played: put an event in your hand into play"),
            "never in play",
        ),
        ("negica", character("A", effect="always: your projects get +1 HP"), "has no HP"),
        ("negica", project("A", effect="when played: draw 1"), "never happens"),
        ("negica", character("A", effect="when this succeeds: draw 1"), "never happens"),
        ("negica", command("A", "when played: put a character into play"), "in play already"),
        ("negica", character("A", effect="when played: put this into play"), "in play already"),
        ("negica", command("A", "when played: rest all helpers with Guard"), "has or gives Guard"),
        ("negica", character("A", effect="when played: end the attack"), "none to end"),
        ("negica", character("A", effect="in answer to a command, activate: draw 1"), "never used in answer"),
        ("negica", command("A", "when played: return the discarded card to hand"), "“the discarded card”"),
        ("negica", command("A", "when played: rest that card"), "“that card”"),
        ("negica", command("A", "when played: draw X, where X is the roll"), "“the roll”"),
        ("negica", command("A", "when played: rest all helpers of the chosen attribute"), "chosen attribute"),
    ],
)
def test_it_is_named_with_its_reason(game, row, reason):
    [(key, problem)] = warnings(game, card("keyword", "Guard"), row)
    assert (key, problem.row, problem.column) == ("A", 3, "effect")
    assert reason in problem.message.en and "idle." not in problem.message.ja


@pytest.mark.parametrize(
    ("game", "row"),
    [
        ("negica", command("A", f"when played: {NEGATES}")),
        ("negica", character("A", effect="when this falls: put this into play")),
        (
            "negica",
            command("A", "right after a character attacks, when played: rest that card; end the attack"),
        ),
        ("negica", command("A", "when this is discarded: draw 1")),
        ("negica", command("A", "from your infirmary, activate: return this to hand")),
        ("negica", command("A", "when played: a helper gains Guard this turn; rest all helpers with Guard")),
        ("cyberpunk", event("A", "always: this costs 1 less\nwhen played: draw 1")),
        ("cyberpunk", runner("A", effect="always: all events in your hand get -1 cost")),
    ],
)
def test_a_line_that_works_is_not(game, row):
    assert warnings(game, card("keyword", "Guard"), row) == []


@pytest.mark.parametrize("game", [*BUNDLED, "duel", "blockers", "deckbuilder"])
def test_no_starter_card_is_named(game):
    ruleset = find_game(game)
    assert [each.problem.message.en for each in idle_lines(ruleset, ruleset.starter_set)] == []


def test_a_game_whose_rules_are_text_knows_what_its_moves_never_put_into_play():
    game = find_game("duel")
    rows = [
        *game.starter_set.rows,
        card("spell", "Aura", cost=1, effect="always: your minions get +1 attack"),
    ]
    [(key, problem)] = idle_lines(game, game.read_cards(rows))
    assert key == "Aura" and "never in play" in problem.message.en
