"""Every line of release 0.1.0's starter cards and manual means what it meant there.

`released_lines.tsv` has each line as typed, and as that release wrote it in English and in Japanese.
"""

from pathlib import Path

import pytest

from rules.catalog import find_game
from rules.effects import write

ROWS = [
    row.split("\t") for row in Path(__file__).with_name("released_lines.tsv").read_text("utf-8").splitlines()
]


@pytest.mark.parametrize("game", dict.fromkeys(row[0] for row in ROWS))
def test_a_released_line_and_its_card_text_read_as_the_same_tree_as_before(game):
    ruleset = find_game(game)
    names = ruleset.starter_set.japanese
    for _, typed, english, japanese in (row for row in ROWS if row[0] == game):
        line = ruleset.vocabulary.parse(typed, names)
        assert write(line, "en", names) == english
        assert ruleset.vocabulary.parse(english, names) == ruleset.vocabulary.parse(japanese, names) == line
