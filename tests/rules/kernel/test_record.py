"""Resuming a stored match, and showing its record."""

import subprocess
import sys
from dataclasses import replace
from pathlib import Path

import msgspec
import pytest

import rules
from rules.games.negica.ruleset import RULESET
from rules.games.negica.turn import Negica
from rules.kernel import Counter, Layout, Zone, chance
from rules.kernel.flow.inputs import Resumed, Tool
from rules.kernel.match.config import MatchConfig
from rules.kernel.match.match import Match
from rules.kernel.match.record import Playback, Step
from rules.testing import bundled_terms, dealt
from tests.rules.doctor_who.cast import creature, doctor_who, flash, shown
from tests.rules.kernel.looks import as_bytes, cards_in_view, play_at_random
from tests.rules.negica.cast import character, negica, project, run_event


def stored(match):
    return msgspec.msgpack.decode(msgspec.msgpack.encode(match.steps), type=list[Step])


def resumed_under(game, /, **changes):
    terms = MatchConfig(replace(RULESET, **changes), game.terms.cards, game.terms.setup)
    return Match.resume(terms, stored(game.match))


@pytest.fixture
def mid_sabotage():
    game = negica("strategy")
    game.me.staff(character("Boxer"), character("Fencer"))
    run_event(game.foe, project("Stall"), customers=5)
    game.me.choose("pass", "Boxer", "Fencer", "Stall")
    return game


def test_a_match_resumes_in_mid_action_with_the_same_views(mid_sabotage):
    match = resumed_under(mid_sabotage)
    assert (match.steps, match.question.rule) == ([], "N21")
    assert all(as_bytes(match.view(seat)) == as_bytes(mid_sabotage.match.view(seat)) for seat in (0, 1, None))


def test_a_resumed_match_can_still_undo(mid_sabotage):
    match = resumed_under(mid_sabotage)
    match.submit(match.free_undo(0))
    assert match.question.rule == "N20"


class Stronger(Negica):
    def value(self, card, key):
        return super().value(card, key) + (key == "sabotage")


class NoAttacks(Negica):
    def has(self, card, flag):
        return flag == "no_attack" or super().has(card, flag)


def test_changed_rules_that_accept_the_inputs_play_on_and_say_so(mid_sabotage):
    match = resumed_under(mid_sabotage, game=Stronger)
    assert ([step.input for step in match.steps], match.question.rule) == ([Resumed(False)], "N21")
    assert cards_in_view(match.view(1), "staff", 0)[0].values["sabotage"] == 2
    assert "rules have been updated" in match.view(None).log[-1].text


def test_changed_rules_that_refuse_the_inputs_go_back_to_the_checkpoint_and_say_so(mid_sabotage):
    match = resumed_under(mid_sabotage, game=NoAttacks)
    assert ([step.input for step in match.steps], match.step) == (
        [Resumed(True)],
        mid_sabotage.match.step + 1,
    )
    assert (match.question.rule, [option.verb for option in match.options]) == ("N18", ["pass"])
    assert "no longer accept" in match.view(None).log[-1].text


@pytest.mark.parametrize("game_class", [Stronger, NoAttacks])
def test_a_match_resumed_under_new_rules_resumes_again_without_a_word(mid_sabotage, game_class):
    match = resumed_under(mid_sabotage, game=game_class)
    again = Match.resume(match.terms, stored(mid_sabotage.match) + stored(match))
    assert (again.steps, as_bytes(again.view(0))) == ([], as_bytes(match.view(0)))


def test_a_zone_and_a_counter_that_the_game_has_gained_start_empty(mid_sabotage):
    old = RULESET.layout
    layout = Layout((*old.zones, Zone("attic", "all")), old.phases, (*old.counters, Counter("coins")))
    view = resumed_under(mid_sabotage, layout=layout).view(0)
    assert (cards_in_view(view, "attic", 1), view.seats[1].counters) == ([], {"coins": 0})


def test_an_ended_match_stays_ended_whatever_the_new_rules_say():
    class Harder(Negica):
        def levels(self, seat):
            return 0

    game = negica("end")
    run_event(game.me, project("Finale", level=10, difficulty=0))
    game.pass_until(turn=9)
    match = resumed_under(game, game=Harder)
    assert (match.result.winners, match.question, match.steps) == ((0,), None, [])


SHOW = """
import sys, msgspec
from rules.kernel.match.record import Playback, Record
playback = Playback(msgspec.json.decode(sys.stdin.buffer.read(), type=Record))
views = [playback.view(step, seat, "ja") for step in range(playback.last + 1) for seat in (0, 1, None)]
loaded = [name for name in sys.modules if name.startswith("rules.")]
assert all(name.startswith(("rules.kernel", "rules.deck_lists")) for name in loaded), loaded
sys.stdout.buffer.write(msgspec.json.encode(views))
"""


def test_a_process_that_never_imports_the_game_shows_every_view_of_the_record():
    match, views = Match.start(bundled_terms(RULESET), chance.seed_from(3)), []
    for step in range(80):
        if step == 40:
            match.submit(Tool(0, "draw"))
        elif step:
            play_at_random(match, step, 1)
        views += [match.view(seat, "ja") for seat in (0, 1, None)]
    root = Path(rules.__file__).parent.parent
    shown = subprocess.run(
        [sys.executable, "-c", SHOW],
        input=as_bytes(match.record()),
        capture_output=True,
        cwd=root,
        timeout=60,
    )
    assert shown.stdout == as_bytes(views), shown.stderr


def test_a_playback_can_open_every_hand_and_has_only_the_steps_played():
    playback = Playback(dealt("negica").match.record())
    assert len(cards_in_view(playback.view(0, None, all_open=True), "hand", 1)) >= 7
    assert cards_in_view(playback.view(0, None), "hand", 1) == []
    for step in (-1, playback.last + 1):
        with pytest.raises(IndexError):
            playback.view(step, None)


def test_a_records_sparse_checkpoints_are_enough_to_play_on_from_any_step():
    match = play_at_random(dealt("negica").match, 2, 90)
    steps = match.record().steps
    assert sum(bool(step.checkpoint) for step in steps) < sum(bool(step.checkpoint) for step in match.steps)
    for end in range(1, len(steps), 7):
        assert Match.resume(match.terms, steps[:end], strict=True).steps == []


def test_an_unrecorded_match_plays_the_same_game_and_keeps_no_steps():
    terms, seed = bundled_terms(RULESET), chance.seed_from(5)
    matches = [Match.start(terms, seed), Match.start(terms, seed, record=False, restorable=False)]
    recorded, bare = (play_at_random(match, 5, 150) for match in matches)
    assert (terms.encode(recorded.game.state), bare.steps) == (terms.encode(bare.game.state), [])


def test_a_value_that_rests_on_a_rules_own_note_is_shown_as_it_stands():
    game = doctor_who("preparation")
    game.me.past(creature("Keen", effect="after a card is played, always: this gets +1 energy"))
    game.me.hand(creature("Newcomer"))
    game.foe.hand(flash("Idle"))
    game.me.choose("past", "Newcomer")
    game.foe.choose("pass")
    energies = [shown(game.me, "Keen").values["energy"]]
    game.me.choose("pass")
    assert [*energies, shown(game.me, "Keen").values["energy"]] == [2, 1]
