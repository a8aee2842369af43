"""Every example in docs/effects.md is a line of the language."""

import re
from pathlib import Path

import pytest

from rules.catalog import find_game
from rules.effects.runtime.chain import MAX_EFFECTS_IN_AN_ACTION
from rules.effects.vocabulary import MAX_LINE
from rules.games.negica.ruleset import RULESET
from rules.kernel.cards.faces import EXTRA_RULE
from rules.kernel.errors import Refusal
from rules.kernel.match.config import MAX_EXTRA_RULES
from rules.testing import card
from tests.rules.negica.cast import character

MANUAL = (Path(__file__).parents[3] / "docs" / "effects.md").read_text(encoding="utf-8")


def fenced(kind):
    blocks = re.findall(rf"^```{kind}\n(.*?)^```", MANUAL, re.MULTILINE | re.DOTALL)
    return [line for block in blocks for line in block.splitlines() if line]


def read(line, column="effect"):
    return RULESET.vocabulary.read_ability(line, column, {})


def test_every_example_line_and_step_is_read():
    spans = re.findall(r"`([^`\n]+)`", MANUAL)
    steps = [f"when played:{span[1:]}" for span in spans if span.startswith("… ")]
    abilities = [
        read(line)
        for line in [
            *fenced("effect"),
            *(span for span in spans if ": " in span and "+N" not in span and span[0] != "…"),
            *steps,
        ]
    ]
    abilities += [read(line, EXTRA_RULE) for line in fenced("effect-rule")]
    assert len(abilities) > 70


def test_the_examples_of_keywords_and_costs_are_read():
    rows = re.findall(r"^\| (Guard|Tough N|Elite|Foresee N) \| `?([^|`]*?)`? ?\|", MANUAL, re.MULTILINE)
    keywords = [card("keyword", name, effect=text) for name, text in rows]
    cards = RULESET.read_cards([*keywords, character("All", effect="\n".join(fenced("effect-keywords")))])
    assert len(keywords) == 4 and len(cards["All"].printed_lines()) == 6
    assert (
        len(
            [
                find_game("cyberpunk").vocabulary.read_ability(each, "effect", {})
                for each in fenced("effect-costs")
            ]
        )
        == 5
    )


def test_the_lines_of_each_pair_are_the_same_ability():
    lines = [read(line).line for line in fenced("effect-pairs")]
    assert lines and lines[::2] == lines[1::2]


def test_the_error_and_the_bounds_are_the_real_ones():
    with pytest.raises(Refusal) as refused:
        RULESET.read_cards([character("Good"), character("Bad", effect="when played: drow 1")])
    assert fenced("text") == [str(refused.value)]
    bounds = [
        int(each) for each in re.findall(r"\| (\d+) \|$", MANUAL.partition("| Bound |")[2], re.MULTILINE)
    ]
    assert bounds == [MAX_LINE, MAX_EXTRA_RULES, MAX_EFFECTS_IN_AN_ACTION]
