import pytest

from tests.rules.doctor_who.cast import (
    barred,
    creature,
    doctor_who,
    episode,
    give_episode,
    next_turn,
    shown,
)

WEAKEN = "always: the solver's creatures get -1 energy"


def test_d14_one_episode_goes_to_the_opponents_side_of_this_turns_zone():
    game = doctor_who("episodes", zone="present")
    fog, _ = game.me.hand(episode("Fog"), episode("Flood"))
    game.me.choose("Fog")
    assert (game.foe.present, fog.owner) == (["Fog"], 0)
    assert not game.me.can("Flood")


@pytest.mark.parametrize(
    ("holder", "zone", "allowed"), [(1, "past", False), (1, "future", True), (0, "past", True)]
)
def test_d14_only_an_episode_in_that_very_place_is_in_the_way(holder, zone, allowed):
    game = doctor_who("episodes")
    give_episode(game.seats[holder], zone, episode("Flood"))
    game.me.hand(episode("Fog"))
    assert game.me.can("Fog") == allowed


def test_d15_each_episode_can_be_solved_in_any_zone_with_creatures_from_any_zone():
    game = doctor_who("episodes", zone="past")
    give_episode(game.me, "present", episode("Fog", 2))
    give_episode(game.me, "future", episode("Flood", 1))
    give_episode(game.foe, "past", episode("Famine", 1))
    game.me.past(creature("Monk", support=1), creature("Nun", support=1))
    game.me.future(creature("Robot", support=1))
    assert game.me.options == ["solve Fog", "solve Flood", "pass"]
    game.me.choose("Fog", "Monk", "Robot", "Flood", "Nun")
    assert game.foe.discard == ["Fog", "Flood"]


def test_d15_solving_comes_after_playing_an_episode():
    game = doctor_who("episodes")
    give_episode(game.me, "past", episode("Fog", 0))
    game.me.hand(episode("Flood"))
    assert game.me.options == ["episode Flood", "pass"]
    game.me.choose("pass")
    assert game.me.options == ["solve Fog", "pass"]


def test_d16_support_is_gathered_against_the_number_and_nothing_turns_until_it_is_reached():
    game = doctor_who("episodes")
    give_episode(game.me, "past", episode("Fog", 3))
    monk, nun, abbot, _ = game.me.past(
        creature("Monk", support=2),
        creature("Nun", support=2),
        creature("Abbot", support=1),
        creature("Mule"),
    )
    game.me.choose("Fog", "Monk")
    assert "2 of 3 support" in game.me.view().question.prompt
    assert game.me.options == ["gather Nun", "gather Abbot"] and not monk.rested
    game.me.choose("Nun")
    assert (monk.rested, nun.rested, abbot.rested) == (True, True, False)


def test_d16_nothing_carries_over_to_another_episode():
    game = doctor_who("episodes")
    give_episode(game.me, "past", episode("Fog", 1))
    give_episode(game.me, "future", episode("Flood", 1))
    game.me.past(creature("Sage", support=5))
    game.me.choose("Fog", "Sage")
    assert game.me.options == ["pass"]


def test_d16_a_try_that_cannot_succeed_is_not_offered():
    game = doctor_who("episodes")
    give_episode(game.me, "past", episode("Fog", 3))
    game.me.past(
        creature("Monk", support=2), creature("Mute", support=2, effect="always: this cannot support")
    )
    game.me.past(creature("Nun", support=2), rested=True)
    assert barred(game.me, "Fog") == "D16"


def test_d16_a_creature_taken_away_by_hand_no_longer_counts():
    game = doctor_who("episodes")
    give_episode(game.me, "past", episode("Fog", 2))
    monk, *_ = game.me.past(*(creature(name, support=1) for name in ("Monk", "Nun", "Abbot")))
    game.me.choose("Fog", "Monk")
    game.me.tool("move", monk, zone="hand")
    game.me.choose("Nun")
    assert game.me.options == ["gather Abbot"]


def test_d17_a_doctor_and_two_assistants_solve_any_number():
    game = doctor_who("episodes")
    give_episode(game.me, "past", episode("Fog", 25))
    doctor = game.me.future(creature("Doc", traits="doctor"))
    ann, bob, cy = game.me.past(*(creature(name, traits="assistant") for name in ("Ann", "Bob", "Cy")))
    game.me.choose("Fog", "Doc", "Ann", "Cy")
    assert game.foe.discard == ["Fog"]
    assert [each.rested for each in (doctor, ann, bob, cy)] == [True, True, False, True]


@pytest.mark.parametrize(
    "standing",
    [("doctor", "assistant"), ("doctor assistant", "assistant"), ("assistant",) * 3, ("doctor",) * 3],
)
def test_d17_needs_three_different_standing_creatures(standing):
    game = doctor_who("episodes")
    give_episode(game.me, "past", episode("Fog"))
    game.me.past(*(creature(f"No. {place}", traits=traits) for place, traits in enumerate(standing)))
    game.me.past(creature("Sleeper", traits="doctor assistant"), rested=True)
    assert game.me.options == ["pass"]


def test_d17_the_solver_picks_the_way_when_both_are_open():
    game = doctor_who("episodes")
    give_episode(game.me, "past", episode("Fog", 2))
    game.me.past(creature("Doc", support=2, traits="doctor"), *[creature("Ann", traits="assistant")] * 2)
    game.me.choose("Fog")
    assert game.me.options == ["by_support", "by_doctor"]


def test_d18_a_solved_episode_goes_to_its_owners_discard_pile():
    game = doctor_who("episodes")
    give_episode(game.me, "past", episode("Fog", 1), working=True)
    game.me.past(creature("Monk", support=1))
    game.me.choose("Fog", "Monk")
    assert (game.me.past, game.me.discard, game.foe.discard) == (["Monk"], [], ["Fog"])


def test_case_3_an_episode_works_once_its_solver_has_let_an_episodes_phase_pass():
    game = doctor_who("episodes", turn=3)
    game.me.hand(episode("Fog", effect=WEAKEN))
    ogre = game.foe.past(creature("Ogre", 3, 3))

    def state():
        return ogre.energy, [badge.id for badge in shown(game.me, "Fog").badges]

    game.me.choose("Fog")
    next_turn(game)
    assert (game.turn, state()) == (4, (3, ["waiting"]))
    game.pass_until("episodes")
    assert state() == (3, ["waiting"])
    game.pass_until("combat")
    assert state() == (2, ["working"])
    next_turn(game)
    assert state() == (2, ["working"])


@pytest.mark.parametrize(
    ("effect", "energies"),
    [
        (WEAKEN, [2, 3, 3, 3]),
        ("always: all creatures get -1 energy", [2, 3, 3, 3]),
        ("always: all the opponent's creatures get +1 energy", [3, 3, 4, 3]),
        ("always: all creatures on the opponent's side get +1 energy", [3, 3, 4, 3]),
    ],
)
def test_d19_an_episode_works_on_the_solvers_side_of_its_zone_unless_it_names_the_other(effect, energies):
    game = doctor_who("combat")
    give_episode(game.me, "past", episode("Fog", effect=effect), working=True)
    cards = [
        getattr(seat, zone)(creature("Ogre", 3, 3)) for seat in game.seats for zone in ("past", "future")
    ]
    assert [each.energy for each in cards] == energies


@pytest.mark.parametrize(
    "effect",
    [
        "when this starts to work: discard this; the solver takes 1 hit; the opponent draws 2",
        "このカードが発動したとき：このカードを捨てる。解決者はヒットを1回受ける。相手はカードを2枚引く",
    ],
)
def test_d19_solver_and_opponent_keep_their_meaning_after_the_episode_has_left(effect):
    game = doctor_who("episodes")
    give_episode(game.me, "past", episode("Blast", effect=effect))
    game.pass_until("combat")
    assert (len(game.me.time), len(game.me.hand)) == (5, 0)
    assert (len(game.foe.time), len(game.foe.hand)) == (6, 2)


def test_d19_solver_keeps_its_meaning_in_what_the_opponent_does():
    game = doctor_who("episodes")
    effect = "when this starts to work: the opponent destroys a solver's creature"
    give_episode(game.me, "past", episode("Purge", effect=effect))
    game.me.past(creature("Monk"), creature("Nun"))
    game.foe.past(creature("Ogre"))
    game.me.choose("pass")
    assert game.foe.options == ["choose Monk", "choose Nun"]


def test_d19_an_episode_solved_at_the_first_chance_never_does_anything():
    game = doctor_who("episodes")
    give_episode(game.me, "past", episode("Trap", 0, "when this is solved: the solver takes 1 hit"))
    game.me.choose("Trap")
    assert (len(game.me.time), game.foe.discard) == (6, ["Trap"])


def test_d19_an_episode_played_again_waits_again():
    game = doctor_who("episodes")
    fog = give_episode(game.foe, "past", episode("Fog", effect=WEAKEN), working=True)
    ogre = game.foe.past(creature("Ogre", 3, 3))
    game.me.tool("move", fog, zone="hand")
    game.me.tool("move", fog, zone="past", holder=1)
    assert ogre.energy == 3
