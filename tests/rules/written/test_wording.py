"""A rule reads the same however a rulebook would put it."""

import re
from pathlib import Path

import pytest

from rules.kernel.errors import Refusal
from rules.written.text.outline import Outline
from tests.rules.written.sketches import read_rule
from tests.serving import ROOT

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


def test_the_manuals_rules_read():
    page = (ROOT / "docs" / "written-rules.md").read_text(encoding="utf-8")
    entries = Outline("".join(re.findall(r"```text\n(.*?)```", page, re.DOTALL))).entries
    rules = [each for each in entries if each.section != "keywords"]
    assert len([read_rule(each.section, each.body) for each in rules]) > 40


def test_a_standing_rule_must_say_when_it_happens():
    with pytest.raises(Refusal):
        read_rule("always", "draw a card")
