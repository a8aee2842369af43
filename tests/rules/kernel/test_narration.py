"""What each line of the log says of scores, causes and whose its cards are."""

import gzip
from functools import cache
from itertools import pairwise

import msgspec
import pytest

from app.bots.players import BOTS
from rules.catalog import find_game
from rules.games.negica.ruleset import RULESET
from rules.kernel.chance import seed_from
from rules.kernel.match.match import Match
from rules.kernel.match.record import Playback, Record
from rules.kernel.views.score_changes import named_races
from rules.testing import bundled_terms
from tests.rules.cyberpunk.cast import cyber, cyberpunk, hire, runner
from tests.rules.doctor_who.cast import doctor_who, flash
from tests.rules.kernel.looks import variant
from tests.rules.negica.cast import character, negica, project
from tests.serving import ROOT

# The lines that may be given as the reason for a change of score, and the lines of a fight's result.
GAMES = {
    "negica": ({"succeeds"}, {"pierces", "stopped", "tag_falls"}),
    "doctor-who": ({"hit", "restored"}, {"beats", "stand_off"}),
    "cyberpunk": (
        {"scored", "played", "played_onto", "moved_onto", "moved_to_stash", "falls", "shields", "destroyed"}
        | {"replaced", "gear_lost", "arrested", "wrecked", "seat_counter"},
        {"breaks_through", "falls_short"},
    ),
    "trino": ({"gained", "cashed", "paid", "seat_counter"}, {"attacker_wins", "attacker_loses", "stand_off"}),
    "amaterasu": ({"hurt", "takes_game"}, {"clash"}),
}


@cache
def playback_of(game):
    """A game between quick bots, played to its end."""
    seed = seed_from("narration", 1)
    ruleset = find_game(game)
    match, bot = Match.start(bundled_terms(ruleset, ruleset.deck_ids[1:3]), seed), BOTS["quick"](seed)
    while not match.result and match.step < 2000:
        automatic = match.automatic_answer()
        match.answer(automatic or bot.choose(match), auto=automatic is not None)
    return Playback(match.record())


def kind(line):
    return line.text.key.removeprefix("log.")


@pytest.mark.parametrize("game", GAMES)
def test_every_change_of_score_is_put_down_to_a_line_that_explains_it(game):
    playback = playback_of(game)
    record = playback.record
    first = next(step.number for step in record.steps if step.changes.moment.turn)
    start, end = playback.snapshot(first), playback.snapshot(playback.last)
    for id in named_races(record.display_data.words):
        for seat, (old, new) in enumerate(zip(start.seats, end.seats, strict=True)):
            told = [c for line in playback.log for c in line.changes if c.id == id and seat in c.seats]
            totals = [(old.counters | old.scores)[id], *(change.total for change in told)]
            assert [b - a for a, b in pairwise(totals)] == [change.by for change in told]
            assert totals[-1] == (new.counters | new.scores)[id]
    reasons = {kind(line) for line in playback.log if any(change.decides for change in line.changes)}
    assert reasons and reasons <= GAMES[game][0]


@pytest.mark.parametrize("game", GAMES)
def test_each_attack_names_its_card_and_each_result_of_a_fight_is_an_event(game):
    steps = playback_of(game).record.steps
    events = [(step, event) for step in steps for event in step.events]
    attacks = [event for _, event in events if event.kind == "attacked"]
    assert attacks and all(each.card and each.target_seat is not None for each in attacks)
    results = [line for step in steps for line in step.lines if kind(line) in GAMES[game][1]]
    assert results and [step.lines[each.line] for step, each in events if each.kind == "fought"] == results


def test_a_hit_in_doctor_who_is_damage_and_names_the_attacker():
    playback = playback_of("doctor-who")
    hits = [line for line in playback.log if kind(line) == "hit"]
    damage = [each for step in playback.record.steps for each in step.events if each.kind == "damaged"]
    assert hits and [(each.seat, each.amount) for each in damage] == [
        (h.text.args["hit_seat"], 1) for h in hits
    ]
    assert all(line.source or kind(line.cause) == "direct" for line in hits)


def test_a_replay_without_events_still_tells_each_change_of_score():
    file = gzip.decompress((ROOT / "tests/fixtures/0.1.0/trino.json.gz").read_bytes())
    playback = Playback(msgspec.json.decode(file, type=Record))
    scoring = [line for line in playback.log if line.changes]
    assert scoring and {kind(line) for line in scoring} == {"gained", "cashed"}
    assert any(line.narration.changes for line in playback.view(scoring[0].step, 0).log)


def test_a_score_that_changes_in_silence_gets_a_line():
    class Clears(RULESET.game):
        def rest(self, card, *args, **more):
            self.move(self.cards("hand", 0)[-1], "cleared", "N7", None)

    game = variant(Clears)
    game.me.hand(project("Stall", level=2))
    game.me.tool("rest", game.me.staff(character("Boxer")))
    line = game.foe.view().log[-1]
    assert line.text == f"{game.foe.view().seats[0].name} gains 2 levels cleared, and has 2."


@pytest.mark.parametrize(("theirs", "in_the_log"), [("Boxer", True), ("Fencer", False)])
def test_a_name_that_both_players_have_says_whose_it_is(theirs, in_the_log):
    class Rests(RULESET.game):
        def rest(self, card, *args, **more):
            super().rest(card, "N10")

    game = variant(Rests)
    game.foe.staff(character(theirs))
    game.me.tool("rest", game.me.staff(character("Boxer")))
    view = game.foe.view()
    line, whose = view.log[-1], f"{view.seats[0].name}'s Boxer is rested."
    assert line.text == (whose if in_the_log else "Boxer is rested.")
    assert (line.narration.text or line.text) == whose


def test_a_copy_in_a_hand_changes_no_line():
    def told(in_hand):
        game = negica("strategy")
        game.foe.hand(character(in_hand))
        game.me.hand(character("Boxer"))
        game.me.choose("Boxer")
        return game.me.view().log

    assert told("Boxer") == told("Fencer") != []


def test_two_hits_in_one_step_take_one_time_card_each():
    game = doctor_who("combat", foe_time=["past"] * 4)
    game.me.hand(flash("Twice", "when played: the opponent takes 2 hits"))
    game.me.choose("Twice")
    hits = [line for line in game.me.view().log if line.kind == "hit"]
    assert len({line.step for line in hits}) == 1
    assert [(each.by, each.total) for line in hits for each in line.narration.changes] == [(-1, 3), (-1, 2)]


def test_a_score_that_a_rule_takes_from_a_card_names_that_rule():
    game = cyberpunk("shopping")
    hire(game.me, runner("Suit", empathy=2, style=3))
    game.me.hand(cyber("Eye", "eyes", empathy=-1))
    game.me.choose("Eye", "Suit")
    [told] = [line.narration for line in game.foe.view().log if line.narration.changes]
    assert told.changes[0].by == -3 and "a cyberpsycho has no style" in told.text
