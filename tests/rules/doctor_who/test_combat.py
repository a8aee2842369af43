import pytest

from rules.testing import dealt
from tests.rules.doctor_who.cast import (
    barred,
    creature,
    doctor_who,
    episode,
    flash,
    next_turn,
    resource,
    stack,
)


def fight(mine, theirs, **settings):
    """A Knight that may attack an Ogre, in the past."""
    game = doctor_who("combat", **settings)
    return game, game.me.past(creature("Knight", *mine)), game.foe.past(creature("Ogre", *theirs))


def test_d20_the_attacker_stands_in_this_turns_zone_and_was_there_before():
    game = doctor_who("combat", turn=3)
    game.me.past(creature("Knight"), arrived=2)
    game.me.past(creature("Recruit"), arrived=3)
    game.me.past(creature("Sleeper"), rested=True)
    game.me.past(resource("Mill"))
    game.me.future(creature("Robot"))
    assert game.me.options == ["attack Knight", "pass"]
    assert {barred(game.me, name) for name in ("Recruit", "Sleeper", "Robot")} == {"D20"}


def test_d20_there_is_one_combat_a_turn():
    game = doctor_who("combat")
    game.me.past(creature("Knight"), creature("Squire"))
    game.me.choose("Knight")
    assert (game.turn, len(game.foe.time)) == (4, 5)


@pytest.mark.parametrize("at_once", [False, True])
def test_d20_watchers_attack_from_the_second_turn_or_by_house_rule_the_first(at_once):
    game = dealt("doctor-who", options={"first_turn_attack": at_once})
    game.seats[game.game.state.turn_seat].choose("past")
    may_attack = []
    for _ in range(3):
        game.pass_until("combat")
        may_attack.append(game.seats[game.game.state.turn_seat].can("attack"))
        next_turn(game)
    assert may_attack == [at_once, True, True]


def test_d21_the_attacker_may_name_a_standing_creature_in_the_zone():
    game, _, _ = fight((2, 2), (1, 1))
    game.foe.past(creature("Sleeper"), rested=True)
    game.foe.past(resource("Mill"))
    game.foe.future(creature("Robot"))
    game.me.choose("Knight")
    assert game.me.options == ["name Ogre", "pass"]
    game.me.choose("Ogre")
    assert (game.foe.discard, len(game.foe.time)) == (["Ogre"], 6)


@pytest.mark.parametrize(("answer", "lost"), [("Ogre", "Ogre"), ("pass", "future")])
def test_d21_or_the_defender_chooses_one_or_none(answer, lost):
    game, _, _ = fight((2, 2), (1, 1))
    game.me.choose("Knight", "pass")
    game.foe.choose(answer)
    assert game.foe.discard == [lost]


def test_d21_a_creature_that_cannot_block_can_still_be_named():
    game = doctor_who("combat")
    game.me.past(creature("Knight"))
    game.foe.past(creature("Giant", effect="always: this cannot block"))
    game.me.choose("Knight")
    assert game.me.can("Giant")
    game.me.choose("pass")
    assert len(game.foe.time) == 5


def test_case_5_a_sideways_creature_neither_blocks_nor_is_named():
    game = doctor_who("combat")
    game.me.past(creature("Knight", 5, 5))
    game.foe.past(creature("Sleeper"), rested=True)
    game.me.choose("Knight")
    assert (game.foe.past, game.foe.discard) == (["Sleeper"], ["future"])


@pytest.mark.parametrize("zone", ["past", "present", "future"])
def test_d22_case_2_a_direct_attack_in_any_zone_removes_the_run_of_one_era(zone):
    game = doctor_who("combat", zone, foe_time=["past", "past", "future", "past"])
    getattr(game.me, zone)(creature("Ghost", era="any"))
    game.me.choose("Ghost")
    assert stack(game.foe) == ["future", "past"]


def test_case_2_an_empty_deck_removes_one():
    game = doctor_who("preparation", deck=0, my_time=["past", "past", "future", "past"])
    game.me.choose("past")
    assert stack(game.me) == ["past", "future", "past"]


@pytest.mark.parametrize(("value", "left"), [("run", 0), ("single", 2)])
def test_d22_house_rule_direct_attack(value, left):
    game = doctor_who("combat", foe_time=["past"] * 3, options={"direct_attack": value})
    game.me.past(creature("Knight"))
    game.me.choose("Knight")
    assert len(game.foe.time) == left


def test_d23_players_support_in_turn_until_both_pass_and_the_board_follows():
    game, _, _ = fight((2, 2), (2, 2))
    squire, _ = game.me.past(creature("Squire", support=2), creature("Page", support=1), arrived=3)
    game.foe.past(creature("Imp", support=1), creature("Goblin", support=3))

    def board():
        corners = game.foe.view().panels["combat"].values()
        return [(each["energy"], each["substance"], each["loses"]) for each in corners]

    game.me.choose("Knight", "Ogre", "Squire", "energy")
    assert board() == [(4, 2, False), (2, 2, False)] and squire.rested
    game.foe.choose("pass")
    game.me.choose("Page", "substance")
    assert board() == [(4, 3, False), (2, 2, True)]
    game.foe.choose("Imp", "substance")
    assert board() == [(4, 3, False), (2, 3, False)]
    game.foe.choose("pass")
    assert (game.turn, game.foe.discard) == (4, [])


def test_d23_a_supporter_stands_in_that_zone_and_has_support():
    game, _, _ = fight((1, 1), (1, 1))
    game.me.past(creature("Squire", support=1), creature("Mule"))
    game.me.past(creature("Sleeper", support=1), rested=True)
    game.me.future(creature("Robot", support=1))
    game.me.choose("Knight", "Ogre")
    assert game.me.options == ["support Squire", "pass"]


def test_d23_a_flash_card_takes_a_go_and_can_turn_the_fight():
    game, _, _ = fight((2, 2), (1, 1))
    game.foe.hand(
        flash(
            "Rage", "in a fight, when played: your main combatant gets +2 energy and +2 substance this turn"
        )
    )
    game.me.choose("Knight", "Ogre")
    game.foe.choose("Rage")
    assert game.me.discard == ["Knight"]


def test_d23_a_player_who_passed_is_waited_for_again_only_once_the_outcome_would_change():
    game, _, _ = fight((2, 2), (2, 2))
    game.me.past(*(creature(name, support=1) for name in ("Ann", "Bob", "Cat")))
    game.foe.hand(flash("Rage", "in a fight, when played: your main combatant gets +2 energy this turn"))
    game.me.choose(("attack", "Knight"), "Ogre")
    waited = []
    for name, stat in (("Ann", "energy"), ("Bob", "energy"), ("Cat", "substance")):
        game.me.choose(name, stat)
        waited.append(game.match.automatic_answer() is None)
        game.foe.choose("pass")
    assert waited == [True, False, True]


def test_d23_house_rule_support_both_stats():
    game, _, _ = fight((1, 1), (2, 2), options={"support": "both_stats"})
    game.me.past(creature("Squire", support=2))
    game.me.choose("Knight", "Ogre", "Squire")
    assert "D25 Knight (3/3) beats Ogre (2/2)." in game.log


def test_d23_in_a_fight_each_card_in_hand_cites_the_rule_for_when_it_is_played():
    game = doctor_who("combat")
    game.me.past(creature("Knight"), creature("Squire", support=1))
    game.me.hand(creature("Recruit"), episode("Fog"), flash("Idea", "in a bonus phase, when played: draw 1"))
    game.foe.past(creature("Ogre"))
    game.me.choose(("attack", "Knight"), "Ogre")
    assert [barred(game.me, name) for name in ("Recruit", "Fog", "Idea")] == ["D9", "D14", "D29"]


def test_d24_a_main_combatant_cannot_support_pay_or_be_turned_sideways():
    game = doctor_who("combat")
    knight, squire = game.me.past(
        creature("Knight", support=3, effect="activate (turn this sideways): draw 1"),
        creature("Squire", support=1),
    )
    game.foe.past(creature("Ogre", support=1), creature("Imp", support=1))
    game.foe.hand(flash("Lullaby", "in a fight, when played: turn all enemy creatures sideways"))
    game.me.choose(("attack", "Knight"), "Ogre")
    assert game.me.options == ["support Squire", "pass"] and barred(game.me, "Knight") == "D24"
    game.me.choose("pass")
    game.foe.choose("Lullaby")
    assert (knight.rested, squire.rested) == (False, True)


@pytest.mark.parametrize(("theirs", "lost"), [((2, 4), []), ((2, 2), []), ((2, 1), ["Ogre"])])
def test_case_1_three_two_fights(theirs, lost):
    game, knight, ogre = fight((3, 2), theirs)
    game.foe.hand(flash("Wait", "in a bonus phase, when played: draw 1"))  # holds the turn open
    game.me.choose("Knight", "Ogre")
    assert (game.me.discard, game.foe.discard) == ([], lost)
    assert (knight.rested, ogre.rested) == (True, not lost)


def test_d25_the_attacker_can_lose_and_counts_as_destroyed():
    game = doctor_who("combat")
    game.me.past(creature("Knight", effect="when this is destroyed: draw 1"))
    game.foe.past(creature("Ogre", 2, 2))
    game.me.choose("Knight", "Ogre")
    assert (game.me.discard, game.me.hand, len(game.me.time)) == (["Knight"], ["Extra"], 6)


def test_d25_a_direct_attacker_turns_sideways():
    game = doctor_who("combat")
    knight = game.me.past(creature("Knight"))
    game.me.choose("Knight")
    assert knight.rested


def test_d25_if_the_defender_leaves_there_is_no_hit():
    game, knight, _ = fight((5, 5), (1, 1))
    game.foe.hand(flash("Flee", "in a fight, when played: return your main combatant to hand"))
    game.me.choose("Knight", "Ogre")
    game.foe.choose("Flee")
    assert (len(game.foe.time), game.foe.hand, knight.rested) == (6, ["Ogre"], True)


@pytest.mark.parametrize("taker", [0, 1])
def test_d25_a_main_combatant_that_changes_sides_fights_no_more(taker):
    game, knight, ogre = fight((5, 5), (1, 1))
    seat = game.seats[taker]
    seat.hand(flash("Charm", "in a fight, when played: take control of the enemy main combatant this turn"))
    game.me.choose("Knight", "Ogre")
    seat.choose("Charm")
    assert any("A main combatant has left" in line for line in game.log)
    assert (knight.zone, ogre.zone, len(game.foe.time)) == ("past", "past", 6)


def test_d25_a_main_combatant_that_leaves_and_returns_fights_no_more():
    game, _, ogre = fight((5, 5), (1, 1))
    steps = "destroy your main combatant; put a creature in your discard pile into play"
    game.foe.hand(flash("Regenerate", f"in a fight, when played: {steps}"))
    game.me.choose("Knight", "Ogre")
    game.foe.choose("Regenerate", "Ogre", "past")
    assert any("A main combatant has left" in line for line in game.log)
    assert (ogre.zone, len(game.foe.time)) == ("past", 6)


def test_d25_a_loser_that_an_effect_saves_survives_and_turns_sideways():
    game = doctor_who("combat")
    knight = game.me.past(creature("Knight", effect="if this would be destroyed, instead: draw 1"))
    game.me.past(creature("Mourner", effect="when a friendly creature is destroyed: draw 2"), rested=True)
    game.foe.past(creature("Ogre", 2, 2))
    game.me.choose("Knight", "Ogre")
    assert (knight.zone, knight.rested, game.me.hand) == ("past", True, ["Extra"])


def test_d25_if_the_attacker_leaves_the_zone_there_is_no_hit():
    game = doctor_who("combat")
    ghost = game.me.past(creature("Ghost", era="any"))
    game.foe.hand(
        flash("Rift", "after combat is declared, when played: move the enemy main combatant to another zone")
    )
    game.me.choose("Ghost")
    game.foe.choose("Rift", "future")
    assert (len(game.foe.time), ghost.zone, game.turn) == (6, "future", 4)


@pytest.mark.parametrize(
    ("stats", "survives"), [((2, 2), False), ((1, 1), False), ((3, 1), True), ((1, 3), True)]
)
def test_d26_a_creature_is_destroyed_when_both_values_are_0_or_less(stats, survives):
    game, _, ogre = fight((1, 1), stats)
    game.me.hand(flash("Wither", "when played: all enemy creatures get -2 energy and -2 substance this turn"))
    game.me.choose("Wither")
    assert (ogre.zone == "past") == survives


@pytest.mark.parametrize("by", ["resource", "creature", "extra rule"])
def test_d26_continuous_effects_destroy_too_and_one_loss_can_bring_another(by):
    drain = "always: all creatures with support 0 or less get -1 energy and -1 substance"
    game = doctor_who("combat", rules=[drain] if by == "extra rule" else [])
    if by == "resource":
        game.me.past(resource("Pit", drain))
    elif by == "creature":
        game.me.future(creature("Leech", support=1, effect=drain))
    game.foe.past(creature("Chief", effect="always: your other creatures get +1 substance"), creature("Imp"))
    assert game.start().foe.discard == ["Chief", "Imp"]


def test_d26_nothing_saves_a_creature_printed_with_no_values_once_its_prop_is_gone():
    game = doctor_who("combat")
    game.me.past(creature("Shade", 0, 0, effect="if this would be destroyed, instead: draw 1"))
    forge = game.me.past(resource("Forge", "always: your creatures get +1 energy"))
    assert game.me.can("Shade")
    game.me.tool("move", forge, zone="hand")
    assert (game.me.discard, game.me.hand) == (["Shade"], ["Forge"])


def test_d26_a_creature_that_moves_into_a_draining_zone_is_destroyed():
    game = doctor_who("combat")
    ghost = game.me.past(creature("Ghost", era="any"))
    game.foe.future(resource("Bog", "always: all enemy creatures get -1 energy and -1 substance"))
    game.me.hand(flash("Rift", "when played: move target friendly creature to another zone"))
    assert game.start().game.value(ghost.card, "energy") == 1
    game.me.choose("Rift", "Ghost", "future")
    assert ghost.zone == "discard"
