"""The game's own phrases in the effect language."""

import pytest

from rules.kernel.errors import Refusal
from tests.rules.doctor_who.cast import (
    creature,
    doctor_who,
    episode,
    flash,
    give_episode,
    next_turn,
    resource,
    stack,
)


def casting(effect, phase="combat", **settings):
    game = doctor_who(phase, **settings)
    game.me.hand(flash("Trick", f"when played: {effect}"))
    return game


def test_hits_from_an_effect_are_counted_and_do_not_run():
    game = casting("the opponent takes 2 hits", foe_time=["past"] * 4)
    game.foe.past(creature("Mourner", effect="when you take a hit: draw 1"))
    game.me.choose("Trick")
    assert (len(game.foe.time), len(game.foe.hand)) == (2, 2)


def test_restoring_puts_the_time_card_lost_last_under_the_stack():
    game = casting("take 2 hits; restore 1 time card", my_time=["past", "present", "future"])
    game.me.choose("Trick")
    assert (stack(game.me), game.me.discard) == (["future", "present"], ["past", "Trick"])


def test_no_other_effect_moves_a_lost_time_card():
    game = casting("take 1 hit; return all cards in your discard pile to hand")
    game.me.discard(creature("Monk"))
    game.me.choose("Trick")
    assert game.me.hand == ["Monk"]


def test_turning_the_time_stack_shows_the_next_card_alone():
    game = casting("put the top time card on the bottom", my_time=["past", "present", "future"])
    game.me.choose("Trick")
    [zone] = [zone for zone in game.foe.view().zones if (zone.id, zone.seat) == ("time", 0)]
    assert stack(game.me) == ["present", "future", "past"]
    assert [each.name for each in zone.cards] == ["present"]


def test_a_card_moves_only_to_a_zone_of_its_era_with_room():
    game = casting("move target friendly creature to another zone", options={"zone_limit": 2})
    game.me.past(creature("Knight"), creature("Ghost", era="any"))
    game.me.present(resource("Mill"), resource("Well"))
    game.me.choose("Trick")
    assert game.me.options == ["choose Ghost"]
    game.me.choose("Ghost")
    assert game.me.options == ["zone future"]
    game.me.choose("future")
    assert game.me.future == ["Ghost"]


@pytest.mark.parametrize(
    ("group", "names"),
    [
        ("Doctor", ["Doc"]),
        ("Assistant", ["Ann"]),
        ("Watcher", ["Eye"]),
        ("unique creature", ["Doc"]),
        ("monster creature", ["Ogre"]),
        ("machine creature", ["Ann"]),
        ("white creature", ["Doc"]),
        ("future creature", ["Ann"]),
        ("creature in the future", ["Doc", "Ann"]),
        ("creature here", ["Eye", "Ogre"]),
        ("sideways creature", ["Ogre"]),
        ('creature with the trait "Alien"', ["Doc"]),
        ("episode on your side", ["Fog"]),
        ("working episode", ["Flood"]),
    ],
)
def test_words_that_describe_cards(group, names):
    game = casting(f"destroy target {group}")
    game.me.past(creature("Eye", traits="watcher"))
    game.foe.past(creature("Ogre", traits="monster"), rested=True)
    game.me.future(creature("Doc", era="any", traits="doctor, unique, alien"))
    game.me.future(creature("Ann", era="future", traits="assistant machine"))
    give_episode(game.me, "past", episode("Fog"))
    give_episode(game.foe, "past", episode("Flood"), working=True)
    game.me.choose("Trick")
    assert game.me.options == [f"choose {name}" for name in names]


@pytest.mark.parametrize(
    ("happening", "drawn"),
    [
        ("attacks", "Knight"),
        ("defends", "Ogre"),
        ("supports in a fight", "Squire"),
        ("wins a fight", "Knight"),
    ],
)
def test_what_happens_in_a_fight_sets_off_abilities(happening, drawn):
    game = doctor_who("combat")
    effect = f"when this {happening}: draw 1"
    game.me.past(creature("Knight", 2, 2, effect=effect), creature("Squire", support=1, effect=effect))
    game.foe.past(creature("Ogre", effect=effect))
    game.me.choose("Knight", "Ogre", "Squire", "energy")
    assert [line for line in game.log if "When this" in line] == [
        f"D9 {drawn}: When this card {happening}, draw a card."
    ]


def test_a_direct_attack_sets_off_abilities():
    game = doctor_who("combat")
    game.me.past(creature("Knight", effect="when this makes a direct attack: draw 1"))
    game.me.choose("Knight")
    assert game.me.hand == ["Extra"]


def test_solving_sets_off_the_solvers_and_a_working_episode():
    game = doctor_who("episodes")
    give_episode(
        game.me, "past", episode("Trap", 1, "when this is solved: the solver takes 1 hit"), working=True
    )
    game.me.future(creature("Monk", support=1, effect="when this helps to solve an episode: draw 1"))
    game.foe.future(creature("Spy", effect="when the opponent solves an episode: draw 2"))
    game.me.choose("Trap", "Monk")
    assert (len(game.me.time), len(game.me.hand), len(game.foe.hand)) == (5, 1, 2)


@pytest.mark.parametrize(("zone", "time"), [("past", 5), ("present", 6)])
def test_choosing_a_zone_sets_off_only_the_cards_in_it(zone, time):
    game = doctor_who("preparation")
    toll = episode("Toll", effect="when the solver chooses this zone: the solver takes 1 hit")
    give_episode(game.me, "past", toll, working=True)
    game.me.choose(zone)
    assert len(game.me.time) == time


def test_an_episode_can_keep_creatures_sideways_or_from_attacking():
    game = doctor_who("preparation")
    give_episode(
        game.me, "past", episode("Clock", effect="always: all creatures cannot attack"), working=True
    )
    sleep = episode("Sleep", effect="always: all creatures cannot stand in preparation")
    give_episode(game.me, "future", sleep, working=True)
    knight, robot = (
        game.me.past(creature("Knight"), rested=True),
        game.me.future(creature("Robot"), rested=True),
    )
    game.me.choose("past")
    game.pass_until("combat")
    assert (knight.rested, robot.rested, game.me.options) == (False, True, ["pass"])


def test_an_episode_lowers_the_limit_of_its_zone_and_the_cards_there_stay():
    game = doctor_who("combat")
    give_episode(game.foe, "past", episode("Squeeze", effect="for the solver: zone limit -5"), working=True)
    game.foe.past(creature("Ogre"), creature("Imp"))
    next_turn(game)
    mine, theirs = game.me.view().panels["sides"]
    assert (theirs["past"], theirs["future"]["limit"], mine["past"]["limit"]) == (
        {"count": 2, "limit": 1},
        6,
        6,
    )
    assert game.foe.options == ["pass"]


def test_time_left_and_the_bonus_zone_can_be_read():
    effect = "if this turn's zone is a bonus zone, draw X, where X is the opponent's time left"
    game = casting(effect, "preparation", foe_time=["past"] * 3)
    game.me.choose("future", "Trick")
    assert len(game.me.hand) == 4


@pytest.mark.parametrize("duration", ["for good", "until your next turn"])
def test_d28_no_change_can_be_written_to_outlast_the_turn(duration):
    with pytest.raises(Refusal, match=r"does not fit|has nothing like"):
        casting(f"your creatures get +1 energy {duration}")
