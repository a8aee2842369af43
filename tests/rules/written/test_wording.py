"""A rule reads the same however a rulebook would put it."""

from pathlib import Path

import pytest

from rules.kernel.errors import Refusal
from tests.rules.written.sketches import read_rule

# Under each heading: the usual wording, and indented below it the others that mean the same.
WORDINGS = Path(__file__).with_name("wordings.txt").read_text(encoding="utf-8")


def wordings():
    section = usual = ""
    for line in WORDINGS.strip().splitlines():
        if line.startswith("["):
            section = line.strip("[]")
        elif line.startswith(" "):
            yield pytest.param(section, usual, line.strip(), id=line.strip())
        else:
            usual = line


@pytest.mark.parametrize(("section", "usual", "other"), [*wordings()])
def test_another_wording_means_the_same(section, usual, other):
    assert read_rule(section, other) == read_rule(section, usual)


def test_a_standing_rule_must_say_when_it_happens():
    with pytest.raises(Refusal):
        read_rule("always", "draw a card")
