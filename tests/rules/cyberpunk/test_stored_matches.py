"""What release 0.1.0 stored of Cyberpunk still opens."""

import gzip

import msgspec
import pytest

from rules.catalog import read_set
from rules.games.cyberpunk.ruleset import RULESET
from rules.games.cyberpunk.state import MatchState, TurnState
from rules.kernel.match.config import MatchConfig
from rules.kernel.match.driver import Driver
from rules.kernel.match.forking import position_at
from rules.kernel.match.match import Match
from rules.kernel.match.record import Record
from tests.rules.cyberpunk.cast import cyberpunk, event, location
from tests.serving import ROOT


@pytest.fixture(scope="module")
def record():
    file = gzip.decompress((ROOT / "tests/fixtures/0.1.0/cyberpunk.json.gz").read_bytes())
    return msgspec.json.decode(file, type=Record)


@pytest.fixture(scope="module")
def terms(record):
    return MatchConfig(RULESET, read_set(record.game, record.contents), record.setup)


def test_an_old_replay_forks_at_the_recorded_question(record, terms):
    for step in record.steps[:-1]:
        driver = Driver(terms, position_at(record.steps, step.number), logging=False, strict=True)
        recorded = step.changes.moment.question
        assert (driver.question.seat, driver.question.rule) == (recorded.seat, recorded.rule)
        assert {each.verb for each in driver.options} >= {each.verb for each in recorded.options}


def test_an_unfinished_match_goes_on_with_its_house_rules_and_has_legwork_from_the_next_turn(record, terms):
    match, phases = Match.resume(terms, record.steps[:40], strict=True), set()
    turn = match.game.state.turn
    while match.game.state.turn < turn + 2:
        phases.add((match.game.state.turn - turn, match.game.state.phase))
        match.answer(match.options[-1])
    assert (1, "legwork") in phases and (0, "legwork") not in phases
    assert (match.game.options["draws_per_turn"], match.game.options["attacks_per_turn"]) == (2, 1)


@pytest.mark.parametrize(
    ("phase", "stage", "prompt", "ops"),
    [
        ("ready", "", "ask.draw", 1),
        ("draw", "", "ask.draw", 0),
        ("cleanup", "", "ask.shopping", 0),
        ("legwork", "", "ask.shopping", 0),
        ("legwork", "equip", "ask.equip", 0),
        ("action", "", "ask.action", 0),
    ],
)
def test_an_old_checkpoint_goes_on_from_its_phase_and_starts_its_turn_only_once(phase, stage, prompt, ops):
    game = cyberpunk(phase, stage=stage)
    game.me.locations(location("Shop", effect="at the start of your turn: gain 1 ops point"))
    game.game.state.format = 1
    assert (game.match.question.prompt.key, game.me.ops) == (prompt, ops)


def test_the_notes_in_an_old_checkpoint_become_typed_state(terms):
    old = terms.empty_state(b"")
    old.format, old.turn, old.memo = 1, 5, {"hand/1": 1, "picks": 4}
    old.turn_memo = {"attacks": 1, "breached/1": 1, "raided/0": 1, "moved/12": 1, "wielded/7/2": 1}
    state = terms.decode(terms.encode(old))
    assert state.match_state == MatchState(have_hands=[1], weapon_picks=4, old_turn=5)
    assert state.turn_state == TurnState(1, breached=[1], raiders=[0], moved_gear=[12], picked_weapons=[7])


@pytest.mark.parametrize(
    "line", ["in a cleanup phase, when played: gain 2 ops points", "【整理フェイズ】プレイ時：戦果を2得る"]
)
def test_a_line_that_names_the_cleanup_phase_now_means_damage_control(line):
    game = cyberpunk("action")
    tap = game.me.hand(event("Tap", line))
    assert tap.face.abilities[0].text.en.startswith(
        "Play only in a damage control phase"
    ) and not game.me.can("Tap")
    game.me.choose("pass", "Tap")
    assert (game.phase, game.me.ops) == ("damage_control", 2)
