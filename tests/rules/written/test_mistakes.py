"""A mistake in a rules text is named at its line and word."""

import pytest
from msgspec.structs import replace

from rules.catalog import find_template
from rules.kernel.errors import Refusal
from rules.written import read_game
from tests.rules.written.sketches import canonical

DUEL = find_template("duel")
TEXT = DUEL.set_up.rules_text


def changed(old, new):
    assert TEXT.count(old) == 1
    return read_game(replace(DUEL.set_up, rules_text=TEXT.replace(old, new)), DUEL.starter_set.rows).ruleset


def line_of(words):
    return TEXT[: TEXT.index(words)].count("\n") + 1


@pytest.mark.parametrize(
    ("old", "new", "word", "says"),
    [
        ("ready your minions", "ready your minoins", "minoins", "your minions"),
        ("ready your minions", "rest the target", "the target", "chooses nothing"),
        ("ready your minions", "ready all enemy", ";", "After “ready all enemy”"),
        ("Cast (main):", "Cast (main): only if the number of spells you own is 2 or more;", "", "give away"),
        ("Always", "Allways", "Allways", "Always"),
        ("Cast (main)", "Cast (mian)", "mian", "Main"),
        ("Cast (main)", "Cast (start)", "Cast", "Nobody makes moves"),
        ("in mana; resolve it", "in mana; resolve it; pay 1 life", "pay 1 life", "too late"),
        (
            "in mana; resolve it",
            "in mana; resolve it; only if you have 1 or more life",
            "only if",
            "too late",
        ),
        ("the second player draws", "make 1 move; the second player draws", "make 1 move", "under Turn"),
        (
            "Cast (main):",
            "Cast (main): only if there is a spell in your opponent's hand;",
            "",
            "give away",
        ),
        (
            "your board holds at most 6 cards",
            "as soon as there is a spell in your hand: draw 1",
            "",
            "give away",
        ),
        ("10 [most crystals]", "10 [opening hand]", "opening hand", "one value"),
    ],
)
def test_it_names_the_line_the_word_and_the_cause(old, new, word, says):
    with pytest.raises(Refusal) as refused:
        changed(old, new)
    problem = refused.value.problems[0]
    assert problem.line == line_of(old)
    assert word in problem.word
    assert says in problem.message.en
    assert not problem.message.ja.isascii()


@pytest.mark.parametrize(
    ("old", "new", "limit"),
    [
        ("Always\n", "Always\n" + "  life can go below 0\n" * 300, "300"),
        ("Moves\n", "Moves\n" + "".join(f"  Move {n}: draw 1\n" for n in range(41)), "40"),
        ("Turn\n", "Turn\n" + "".join(f"  Step {n}: draw 1\n" for n in range(17)), "16"),
        ("ready your minions", "draw 1; " * 100 + "ready your minions", "500"),
    ],
    ids=["rules", "moves", "phases", "one rule"],
)
def test_a_text_past_a_limit_is_refused_with_the_limit(old, new, limit):
    with pytest.raises(Refusal) as refused:
        changed(old, new)
    assert limit in refused.value.problems[0].message.en


def test_a_rule_keeps_its_id_when_its_numbers_and_its_neighbours_change():
    other = changed("  your board holds at most 6", "  life can go below 0\n  your board holds at most 7")
    assert set(DUEL.rule_lines) < set(other.rule_lines)


def test_bullets_wide_letters_and_comments_change_nothing():
    messy = changed(
        "  your board holds at most 6 cards", "  # a remark\n  - Your board holds at most ６ cards."
    )
    assert canonical(messy) == canonical(DUEL)


def messages(*edits):
    text = TEXT
    for old, new in edits:
        assert text.count(old) == 1
        text = text.replace(old, new)
    with pytest.raises(Refusal) as refused:
        read_game(replace(DUEL.set_up, rules_text=text), DUEL.starter_set.rows)
    return [each.message.en for each in refused.value.problems]


def test_a_card_name_without_quotes_is_known_for_one():
    name = DUEL.starter_set.rows[0]["name"]
    (message,) = messages(("ready your minions", f"draw 1 for each {name}"))
    assert f'named "{name}"' in message


def test_a_wrong_keyword_hides_no_other_mistake():
    first, second = messages(
        ("Keywords\n", "Keywords\n  Odd: drow 1\n"), ("your minions; draw", "your minoins; draw")
    )
    assert "drow" in first
    assert "minoins" in second
