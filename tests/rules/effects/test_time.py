"""Delayed effects, what has happened this turn, the order of turns, and the events of every game."""

import pytest

from rules.testing import dealt
from tests.rules.effects.arena import arena, cast, spell, unit


@pytest.fixture
def game():
    return arena()


def turns(game, count):
    seats = []
    for _ in range(count):
        game.pass_until("main", game.turn + 1)
        seats.append(game.game.state.turn_seat)
    return seats


def test_a_delayed_step_fires_once_and_knows_its_card_and_its_x(game):
    game.me.discard(unit("Ghost"))
    steps = (
        "put a unit in your discard pile into play; at the end of this turn, (destroy that card; gain X life)"
    )
    cast(game, f"{steps}, where X is the number of friendly units", "Ghost")
    assert (game.me.field, game.me.life) == (["Ghost"], 10)
    turns(game, 3)
    assert (game.me.field, game.me.life) == ([], 11)


@pytest.mark.parametrize(("turn", "after"), [("the", 1), ("your opponent's", 1), ("your", 2)])
def test_a_delayed_step_waits_for_its_turn(game, turn, after):
    cast(game, f"gain 1 life at the start of {turn} next turn")
    turns(game, after - 1)
    assert game.me.life == 10
    turns(game, 1)
    assert game.me.life == 11


def test_a_delayed_step_does_not_follow_a_card_that_has_moved(game):
    game.foe.field(unit("Lost"))
    cast(
        game,
        "rest target unit; at the end of this turn, discard that card; return that card to the deck",
        "Lost",
    )
    turns(game, 1)
    assert game.foe.discard == []


def test_extra_and_skipped_turns_leave_the_order_as_it_was(game):
    cast(game, "take an extra turn; your opponent takes an extra turn; skip your next turn")
    assert turns(game, 5) == [1, 0, 1, 1, 0]


def test_another_card_played_this_turn(game):
    game.me.hand(
        *(spell(name, "if you played an other spell this turn, gain 1 life; gain 1 mana") for name in "ABC")
    )
    game.me.choose("A", "B")
    turns(game, 2)
    game.me.choose("C")
    assert (game.me.life, game.me.mana) == (11, 8)


@pytest.mark.parametrize(
    ("measure", "count"),
    [
        ("the number of enemy units that were destroyed this turn", 2),
        ("the number of times you drew a card this turn", 3),
        ("the number of times your opponent lost life this turn", 0),
        ("the number of spells you played this turn", 1),
    ],
)
def test_this_turn_s_events_are_counted(game, measure, count):
    game.foe.field(unit("A"), unit("B"))
    game.me.field(unit("C"))
    cast(game, f"destroy all units; draw 3; gain X mana, where X is {measure}")
    assert game.me.mana == 5 + count


def test_a_card_or_a_player_did_something_this_turn(game):
    line = "while this took damage this turn and you gained life this turn, always: this gets +2 power"
    hurt, whole = game.me.field(unit("Hurt", line), unit("Whole", line))
    cast(game, "deal 1 damage to target unit; gain 1 life; if a unit took damage this turn, draw 1", "Hurt")
    assert (hurt.power, whole.power, len(game.me.hand)) == (3, 1, 1)
    turns(game, 1)
    assert hurt.power == 1


def test_the_start_of_the_game_and_who_went_first():
    rules = [
        "at the start of the game: if you went second, gain 10 counters",
        "at the start of your turn: if it is your first turn and you went first, gain 100 counters",
        "at the start of your turn: if it is the first turn, the second player gains 1000 counters",
        "at the end of your turn: if the turn number is 1 or less, the first player gains 2000 counters",
    ]
    plain, game = dealt("trino"), dealt("trino", rules=rules)
    for each in (plain, game):
        while each.turn < 4:
            each.match.answer(each.match.options[-1])
    first = game.game.state.first_seat
    gained = [game.seats[seat].counters - plain.seats[seat].counters for seat in (first, 1 - first)]
    assert gained == [2100, 1010]


@pytest.mark.parametrize(
    ("trigger", "steps", "times"),
    [
        ("you draw a card", "draw 2; your opponent draws 1; search for 1 card", 2),
        ("you discard a card", "draw 1; discard 1 at random; discard the top 1 card of your deck", 1),
        ("your opponent loses life", "deal 2 damage to your opponent; lose 1 life", 1),
        ("you gain life", "gain 3 life; gain 0 life", 1),
        ("this gets a charge", "put 2 charges on all units", 1),
        ("this loses charges", "put 2 charges on all units; remove 1 charge from all units", 1),
        ("a unit enters play", 'create 2 "Extra" tokens', 2),
        ("this leaves play", "return all units to hand", 1),
        ("this takes damage", "deal 1 damage to all units", 1),
        ("your opponent takes damage", "deal 1 damage to all players", 1),
        ("a spell deals damage", "deal 1 damage to all players", 2),
        ("a spell deals damage to a player", "deal 1 damage to all units; deal 1 damage to you", 1),
        ("a spell destroys a card", "destroy all enemy units", 1),
    ],
)
def test_an_event_sets_off_its_trigger(game, trigger, steps, times):
    game.me.field(unit("Watcher", f"when {trigger}: gain 1 mana"))
    game.foe.field(unit("Other"))
    cast(game, steps, *["Extra"] * ("search" in steps))
    assert game.me.mana == 5 + times


def test_a_discarded_card_s_own_trigger_fires_but_not_for_a_table_tool(game):
    first, _ = game.me.hand(*[unit("Ember", "when this is discarded: gain 1 life")] * 2)
    game.me.tool("move", first, zone="discard")
    assert game.me.life == 10
    game = arena()
    game.me.hand(unit("Ember", "when this is discarded: gain 1 life"))
    cast(game, "discard 1", "Ember")
    assert game.me.life == 11


def test_a_ban_on_playing_lasts_for_its_time(game):
    game.foe.hand(spell("Trick"), unit("Body"))
    cast(game, "your opponent cannot play spells until your next turn")
    turns(game, 1)
    assert (game.foe.can("Trick"), game.foe.can("Body")) == (False, True)
    turns(game, 2)
    assert game.foe.can("Trick")


def test_a_change_lasts_until_its_card_leaves_play(game):
    victim = game.foe.field(unit("Victim"))
    game.me.hand(unit("Witch", "when played: take control of target enemy unit until this leaves play"))
    game.me.hand(spell("Recall", 'return all units named "Witch" to hand'))
    game.me.choose("Witch", "Victim")
    turns(game, 2)
    assert victim.seat == 0
    game.me.choose("Recall")
    assert victim.seat == 1
