"""What release 0.1.0 stored of Cyberpunk still opens."""

import gzip

import msgspec
import pytest

from rules.games.cyberpunk.ruleset import RULESET
from rules.kernel.match.config import MatchConfig, pinned_cards
from rules.kernel.match.driver import Driver
from rules.kernel.match.forking import position_at
from rules.kernel.match.record import Record
from tests.serving import ROOT


@pytest.fixture(scope="module")
def record():
    file = gzip.decompress((ROOT / "tests/fixtures/0.1.0/cyberpunk.json.gz").read_bytes())
    return msgspec.json.decode(file, type=Record)


@pytest.fixture(scope="module")
def terms(record):
    return MatchConfig(RULESET, pinned_cards(RULESET, record.cards), record.setup)


def test_an_old_replay_forks_at_the_recorded_question(record, terms):
    for step in record.steps[:-1:3]:
        driver = Driver(terms, position_at(record.steps, step.number), logging=False, strict=True)
        recorded = step.changes.moment.question
        assert (driver.question.seat, driver.question.prompt.key) == (recorded.seat, recorded.prompt.key)
        assert len(driver.options) == len(recorded.options)


def test_the_notes_in_an_old_checkpoint_become_typed_state(terms):
    old = terms.empty_state(b"")
    old.format, old.memo = 1, {"hand/1": 1, "picks": 4}
    old.turn_memo = {"runs": 2, "attacks": 1, "breached/1": 1, "raided/0": 1, "moved/12": 1, "wielded/7/2": 1}
    state = terms.decode(terms.encode(old))
    assert msgspec.structs.astuple(state.match_state) == ([1], 4)
    assert msgspec.structs.astuple(state.turn_state) == (2, 1, [1], [0], [12], [(7, 2)])
