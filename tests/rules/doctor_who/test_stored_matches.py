"""Matches that release 0.1.0 stored go on under today's rules."""

import gzip

import msgspec
import pytest

from rules.games.doctor_who.ruleset import RULESET
from rules.kernel.match.config import MatchConfig
from rules.kernel.match.forking import position_at
from rules.kernel.match.match import Match
from rules.kernel.match.record import Record
from rules.testing.secrecy import meaning
from tests.rules.doctor_who.cast import creature, doctor_who
from tests.serving import ROOT


def test_an_old_replay_forks_to_the_recorded_question():
    data = gzip.decompress((ROOT / "tests/fixtures/0.1.0/doctor-who.json.gz").read_bytes())
    record = msgspec.json.decode(data, type=Record)
    terms = MatchConfig(RULESET, RULESET.read_cards(record.cards), record.setup)
    questions = [(number, step.changes.moment.question) for number, step in enumerate(record.steps)]
    asked = [(number, question) for number, question in questions if question]
    assert len(asked) > 20
    for number, question in asked:
        match, is_whole = Match.branch(terms, position_at(record.steps, number), strict=True)
        assert is_whole and (match.question.seat, match.question.rule) == (question.seat, question.rule)
        recorded = [(each.verb, tuple(each.cards), each.value) for each in question.options]
        # The release had no option that ends preparation and asks for the episode question at once.
        assert [meaning(each) for each in match.options if each.verb != "to_episode"] == recorded


def as_saved_by_the_release(game, stage, **memo):
    state, terms = game.game.state, game.game.terms
    state.stage, state.turn_memo, state.format = stage, memo, 1
    return Match.start(terms, terms.decode(terms.encode(state)), strict=True)


@pytest.mark.parametrize("go", [0, 1])
def test_a_fight_goes_on_with_the_player_whose_go_it_was(go):
    game = doctor_who("combat")
    attacker, defender = game.me.past(creature("Knight", 3, 3)), game.foe.past(creature("Squire"))
    fight = {"attacker": attacker.card.id, "defender": defender.card.id, "go": go, "passes": 1}
    match = as_saved_by_the_release(game, "fight", zone=0, **fight)
    assert (match.question.seat, match.question.rule) == (go, "D23")
    match.answer(match.options[-1])
    assert [card.face.name.en for card in match.game.cards("discard", 1)] == ["Squire"]


def test_a_combat_phase_that_had_ended_leads_to_the_bonus_card():
    match = as_saved_by_the_release(doctor_who("combat"), "ended", zone=2, bonus=1)
    assert match.question.rule == "D27"
