"""Answers, concessions and undo."""

import msgspec
import pytest

from rules.kernel import Option
from rules.kernel.errors import NotAllowed, OutOfDate, Refusal
from rules.kernel.flow.inputs import Answer, Concede, Stop, Tool, Undo
from rules.kernel.match.match import Match
from rules.kernel.match.record import Playback, Record
from tests.rules.kernel.looks import as_bytes
from tests.rules.negica.cast import character, command, negica, project, run_event, use


@pytest.fixture
def game():
    game = negica("strategy")
    game.clerk = game.me.hand(character("Clerk"))
    return game


def test_an_answer_is_stored_by_its_meaning(game):
    game.me.choose("Clerk")
    assert game.match.steps[1].input == Answer(0, "character", (game.clerk.id,))


@pytest.mark.parametrize(
    ("input", "error"),
    [
        (Answer(1, "pass"), NotAllowed),
        (Answer(0, "character", (0,)), Refusal),
        (Answer(0, "pass", value=1), Refusal),
        (Concede(0, "the moon"), Refusal),
        (Concede(2), Refusal),
        (Concede(-1), Refusal),
        (Tool(7, "draw", holder=0), Refusal),
        (Undo(7, 0), Refusal),
        (Stop(7, "late"), Refusal),
        (Undo(0, 5), OutOfDate),
    ],
)
def test_a_bad_input_is_refused_and_changes_nothing(game, input, error):
    before = as_bytes(game.me.view())
    with pytest.raises(error):
        game.match.submit(input)
    assert (as_bytes(game.me.view()), len(game.match.steps)) == (before, 1)
    game.me.choose("Clerk")
    assert game.me.staff == ["Clerk"]


def test_an_option_is_found_by_its_id_in_the_askeds_view_only(game):
    shown = game.me.view().question.options[0]
    assert game.match.option(0, shown.id) is game.match.options[0]
    with pytest.raises(NotAllowed):
        game.match.option(1, shown.id)
    with pytest.raises(Refusal, match="no such option"):
        game.match.option(0, "character:c0")
    with pytest.raises(Refusal, match="no such option"):
        game.match.answer(Option("pass"))


def test_a_handle_serves_only_a_seat_that_sees_the_card(game):
    [handle] = game.me.view().question.options[0].cards
    assert game.match.card_id(0, handle) == game.clerk.id
    with pytest.raises(OutOfDate):
        game.match.card_id(1, handle)


@pytest.mark.parametrize("input", [Answer(0, "pass"), Concede(1), Tool(0, "draw"), Undo(0, 0)])
def test_an_ended_match_takes_no_input(game, input):
    game.me.concede()
    with pytest.raises(OutOfDate, match="has ended"):
        game.match.submit(input)


@pytest.mark.parametrize("seat", [1, None])
def test_a_stopped_match_has_no_winner_and_stays_stopped_in_storage_and_in_its_record(game, seat):
    game.match.submit(Stop(seat, "out of time"))
    assert as_bytes(game.result) == b'{"winners":[],"rule":null,"stopped":"out of time"}'
    assert (game.log, game.match.question) == (["None The match is stopped: out of time"], None)
    record = msgspec.json.decode(as_bytes(game.match.record()), type=Record)
    assert (
        Match.resume(game.terms, record.steps).result == Playback(record).view(1, None).result == game.result
    )


def test_any_other_result_says_nothing_of_stopping(game):
    game.me.concede()
    assert as_bytes(game.result) == b'{"winners":[1],"rule":"N4"}'


def test_a_lone_option_is_forced_unless_it_asks_to_be_confirmed():
    game = negica("sabotage")
    game.me.staff(character("Boxer"), character("Fencer"))
    run_event(game.foe, project("Stall"))
    assert game.match.automatic_answer() is None
    game.me.choose("Boxer")
    assert game.match.automatic_answer().verb == "partner"
    game.me.choose("Fencer")
    assert (game.me.options, game.match.automatic_answer()) == (["sabotage Stall"], None)


def undo(game, seat=0):
    game.match.submit(game.match.free_undo(seat))


def test_an_undo_restores_the_table_while_the_step_rises(game):
    before = game.terms.encode(game.start().game.state)
    game.me.choose("Clerk")
    assert (game.me.view().undo, game.foe.view().undo) == ("undo", None)
    undo(game)
    assert (game.terms.encode(game.game.state), game.match.step) == (before, 2)
    assert game.log[-1] == "None Seat 0 takes back their move. Seat 1 had seen something new."
    assert game.me.view().undo is None


def test_only_the_player_who_moved_may_take_it_back(game):
    game.me.choose("Clerk")
    with pytest.raises(OutOfDate):
        undo(game, seat=1)


def test_backing_out_of_a_half_made_choice_costs_and_shows_nothing():
    game = negica("strategy")
    painter, _ = game.me.staff(character("Painter"), character("Sculptor"))
    game.me.hand(command("Trick", cost="art art"))
    game.me.choose("Trick", "Painter")
    assert (game.me.view().undo, painter.rested) == ("back", False)
    undo(game)
    undo(game)
    assert (game.me.can("command", "Trick"), game.log) == (True, [])


def test_an_undo_gives_back_a_cost_that_was_paid():
    game = negica("strategy")
    stall = run_event(game.me, project("Stall"))
    use(game, "put 2 customers on all your events")
    undo(game)
    assert (stall.customers, game.me.hand, game.game.ready_staff(0) != []) == (0, ["Order"], True)


@pytest.mark.parametrize(
    "effect",
    [
        "draw 1",
        "roll a die",
        "look at the top 1 card of your deck",
        "look at all cards in your opponent's hand",
        "discard the top 1 card of your opponent's deck",
        "search for 1 card",
        "discard all commands in your opponent's hand",
        "return a card in your opponent's hand to the deck",
        "your opponent discards 1 at random",
        "send all enemy face-down events to the infirmary",
    ],
)
def test_a_move_that_showed_its_player_something_stands(effect):
    game = negica("strategy")
    game.foe.hand(character("Held"))
    game.foe.events(project("Plan"), face_down=True)
    use(game, effect)
    assert game.me.view().undo is None
    with pytest.raises(OutOfDate):
        undo(game)


@pytest.mark.parametrize("action", ["draw", "look", "roll", "shuffle"])
def test_a_tool_that_showed_its_player_something_stands(game, action):
    game.me.tool(action)
    assert game.me.view().undo is None


@pytest.mark.parametrize(("auto", "can_undo"), [(True, "undo"), (False, None)])
def test_the_rooms_pass_looks_like_a_players_own_but_does_not_block_an_undo(game, auto, can_undo):
    game.foe.staff(character("Watcher"))
    game.foe.hand(character("Bluff"))
    game.match.answer(game.match.options[0])
    game.match.answer(game.match.automatic_answer(), auto=auto)
    assert (game.me.view().undo, game.match.step, len(game.log)) == (can_undo, 2, 1)


def test_an_agreed_undo_goes_back_past_a_draw_which_then_brings_the_same_card(game):
    game.foe.deck(character("Top"))
    game.pass_until("strategy", turn=4)
    assert 0 in game.match.undo_steps()
    game.match.submit(Undo(1, 0))
    assert (game.turn, game.foe.hand, game.match.undo_steps()) == (3, [], [])
    game.pass_until("strategy", turn=4)
    assert game.foe.hand == ["Top"]


def test_undo_targets_are_a_seats_last_move_and_the_starts_of_two_turns(game):
    match = game.match
    assert match.undo_targets(0) == {}
    game.me.choose("pass", "pass")
    assert match.undo_targets(0) == {"move": 1, "previous_turn": 0}
    game.foe.tool("roll")
    assert match.undo_targets(1) == {"move": 2, "turn": 2, "previous_turn": 0}
    game.foe.choose("pass", "pass")
    assert match.undo_targets(0) == {"move": 1, "previous_turn": 2}
    game.me.concede()
    assert match.undo_targets(0) == {}


def test_an_undo_says_who_had_seen_something_new(game):
    game.me.choose("pass")
    assert game.match.who_saw_since(0) == []
    game.me.tool("roll")
    assert (game.match.who_saw_since(0), game.match.who_saw_since(2)) == ([0, 1], [])
    game.match.submit(Undo(1, 0))
    assert game.log[-1].endswith("Seat 0 and Seat 1 had seen something new.")


def test_a_draw_is_seen_by_whoever_drew_and_a_shuffle_by_nobody(game):
    game.me.tool("shuffle")
    assert game.match.who_saw_since(0) == []
    game.me.tool("draw")
    assert Match.resume(game.terms, game.match.steps).who_saw_since(0) == [0]
    game.match.submit(Undo(1, 0))
    assert game.log[-1].endswith(" Seat 0 had seen something new.")


def test_an_undo_reaches_no_further_back_than_the_previous_turn(game):
    game.pass_until("strategy", turn=6)
    with pytest.raises(OutOfDate, match="no longer return"):
        game.match.submit(Undo(0, 0))
