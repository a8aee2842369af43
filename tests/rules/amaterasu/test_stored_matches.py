"""What release 0.1.0 stored of Amaterasu still opens."""

import gzip

import msgspec
import pytest

from rules.catalog import read_set
from rules.games.amaterasu.ruleset import RULESET
from rules.games.amaterasu.state import MatchState, PastLink, TurnState
from rules.kernel.match.config import MatchConfig
from rules.kernel.match.match import Match
from rules.kernel.match.record import Record
from tests.serving import ROOT


@pytest.fixture(scope="module")
def record():
    file = gzip.decompress((ROOT / "tests/fixtures/0.1.0/amaterasu.json.gz").read_bytes())
    return msgspec.json.decode(file, type=Record)


@pytest.fixture(scope="module")
def terms(record):
    return MatchConfig(RULESET, read_set(record.game, record.contents), record.setup)


def test_an_old_match_goes_on_from_any_step_with_the_same_question_and_board(record, terms):
    for step in record.steps[:-1]:
        match = Match.resume(terms, record.steps[: step.number + 1], strict=True)
        stored = step.changes.moment.question.options
        assert [(each.verb, each.value) for each in match.options] == [(e.verb, e.value) for e in stored]
        for added in match.steps:  # there is one if a card's text is now worded otherwise
            assert (added.changes.cards, added.changes.zones, added.changes.seats) == ({}, {}, None)


def test_a18_an_old_match_keeps_the_truce_that_it_was_dealt_with(terms):
    assert terms.options["opening_truce"] is True


def test_the_notes_in_an_old_checkpoint_become_typed_state(terms):
    old = terms.empty_state(b"")
    old.format = 1
    old.memo = {"game": 2, "conceded/0": 1, "conceded/1": 2, "order/1": 7, "truce/1": 1, "last_taken": -1}
    old.memo |= {"draws": 1, "chains": 3, "chain/turn": 4}
    old.memo |= {"chain/1/seat": 1, "chain/1/face": 5, "chain/1/line": 0, "chain/1/outcome": 1}
    old.turn_memo = {"opening": 1, "dice": 2, "die/0": 6, "die/1": 2, "right/6": 0, "right/2": 1}
    old.turn_memo |= {"attacks/3": 2, "in_vain/3/card/8": 1, "in_vain/3/seat/1": 1, "activated/4/1": 1}

    state = terms.decode(terms.encode(old))

    last_chain = [PastLink(1, 1, 5, 0, negated=True)]
    assert state.match_state == MatchState({0: "game", 1: "match"}, {1: 7}, [1], -1, 1, 3, 4, last_chain)
    assert state.turn_state == TurnState(True, [6, 2], [2], {3: 2}, [(3, 8), (3, ~1)], None, [(4, 1)])
    assert (state.memo, state.turn_memo) == ({"game": 2}, {})
