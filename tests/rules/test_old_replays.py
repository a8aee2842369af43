"""Matches of NEGICA and TriNo. that release 0.1.0 stored go on under today's rules."""

import gzip

import msgspec
import pytest

from rules.catalog import find_game, read_set
from rules.kernel.match.config import MatchConfig
from rules.kernel.match.driver import Driver
from rules.kernel.match.forking import position_at
from rules.kernel.match.record import Record
from rules.testing.secrecy import meaning
from tests.serving import ROOT


@pytest.mark.parametrize("game", ["negica", "trino"])
def test_an_old_replay_forks_at_the_recorded_question_from_every_step(game):
    file = gzip.decompress((ROOT / f"tests/fixtures/0.1.0/{game}.json.gz").read_bytes())
    record, ruleset = msgspec.json.decode(file, type=Record), find_game(game)
    terms = MatchConfig(ruleset, read_set(record.game, record.contents), record.setup)
    asked = [step for step in record.steps if step.changes.moment.question]
    assert len(asked) > 10
    for step in asked:
        driver = Driver(terms, position_at(record.steps, step.number), logging=False, strict=True)
        recorded = step.changes.moment.question
        assert (driver.question.seat, driver.question.prompt.key) == (recorded.seat, recorded.prompt.key)
        options = [(each.verb, tuple(each.cards), each.value) for each in recorded.options]
        assert [meaning(each) for each in driver.options] == options
