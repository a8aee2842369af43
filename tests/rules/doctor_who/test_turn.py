import pytest

from tests.rules.doctor_who.cast import (
    barred,
    creature,
    doctor_who,
    episode,
    flash,
    give_episode,
    next_turn,
    resource,
    stack,
)


def test_d5_a_hit_discards_the_top_time_card_and_the_last_one_loses():
    game = doctor_who("combat", foe_time=["future"])
    game.me.past(creature("Knight"))
    game.me.choose("Knight")
    assert game.foe.discard == ["future"]
    assert (game.result.winners, game.result.rule) == ((0,), "D5")


def test_d5_a_player_may_concede_on_the_others_turn():
    game = doctor_who("combat")
    game.foe.concede()
    assert (game.result.winners, game.result.rule) == ((0,), "D5")


def test_d5_emptying_both_stacks_at_once_is_a_draw():
    game = doctor_who("combat", my_time=["past"], foe_time=["past"])
    game.me.hand(flash("Doomsday", "when played: each player takes 1 hit"))
    game.me.choose("Doomsday")
    assert game.result.winners == ()


def test_d6_your_creatures_and_resources_stand_in_all_three_zones():
    game = doctor_who("preparation")
    mine = [
        game.me.past(creature("Knight"), rested=True),
        game.me.present(resource("Mill"), rested=True),
        game.me.future(creature("Robot", era="future"), rested=True),
    ]
    theirs = game.foe.past(creature("Ogre"), rested=True)
    game.start()
    assert [each.rested for each in [*mine, theirs]] == [False, False, False, True]


@pytest.mark.parametrize(("zone", "bonus"), [("future", True), ("past", False)])
def test_d7_the_era_of_your_own_top_time_card_is_a_bonus_zone(zone, bonus):
    game = doctor_who("preparation", foe_time=["past"])
    assert [option.label for option in game.me.view().question.options] == [
        "Past",
        "Present",
        "Future (bonus)",
    ]
    game.me.choose(zone)
    panels = game.foe.view().panels
    assert (panels["zone"], panels["bonus"]) == (zone, bonus)


@pytest.mark.parametrize(("zone", "bonus"), [("future", True), ("present", False)])
def test_d7_the_bonus_holds_whatever_then_happens_to_the_stack(zone, bonus):
    game = doctor_who("preparation", deck=0)
    game.me.choose(zone)
    assert stack(game.me)[0] == "present"
    assert game.me.view().panels["plays"]["extra"] == bonus


def test_d8_you_draw_after_choosing_the_zone_on_the_first_turn_too():
    game = doctor_who("preparation", turn=1).start()
    assert game.me.hand == []
    game.me.choose("past")
    assert game.me.hand == ["Extra"]


def test_d8_an_empty_deck_can_cost_the_last_time_card():
    game = doctor_who("preparation", deck=0, my_time=["past"])
    game.me.choose("past")
    assert game.result.winners == (1,)


def test_d8_an_effects_draw_from_an_empty_deck_costs_nothing():
    game = doctor_who("combat", deck=0)
    game.me.hand(flash("Idea"))
    game.me.choose("Idea")
    assert (len(game.me.time), game.me.discard) == (6, ["Idea"])


def test_d9_one_creature_and_one_resource_arrive_standing():
    game = doctor_who("preparation")
    knight, *_ = game.me.hand(creature("Knight"), creature("Squire"), resource("Mill"), resource("Well"))
    game.me.choose("past", "Knight", "Mill")
    assert game.me.past == ["Knight", "Mill"] and not knight.rested
    assert game.me.options == ["pass"]
    assert barred(game.me, "Squire") == barred(game.me, "Well") == "D9"


def test_d9_a_bonus_zone_allows_one_more_of_either_but_not_of_both():
    game = doctor_who("preparation", my_time=["past"])
    game.me.hand(creature("Knight"), creature("Squire"), resource("Mill"), resource("Well"))
    game.me.choose("past", "Mill", "Well", "Knight")
    assert game.me.options == ["pass"]


def test_d10_a_creature_goes_only_to_its_era_and_other_cards_anywhere():
    game = doctor_who("preparation")
    game.me.hand(
        creature("Knight"), creature("Clerk", era="present"), creature("Ghost", era="any"), resource("Mill")
    )
    game.me.choose("present")
    assert game.me.options == ["play Clerk", "play Ghost", "play Mill", "pass"]
    assert barred(game.me, "Knight") == "D10"


@pytest.mark.parametrize(
    ("options", "in_play", "allowed"), [({}, 4, True), ({}, 5, False), ({"white_limit": 2}, 2, False)]
)
def test_d10_house_rule_white_limit_counts_across_your_own_zones(options, in_play, allowed):
    game = doctor_who("preparation", options=options)
    ghost = creature("Ghost", era="any")
    game.me.future(ghost)
    game.me.present(*[ghost] * (in_play - 1))
    game.foe.past(ghost, ghost)
    game.me.hand(creature("Wisp", era="any"))
    game.me.choose("past")
    assert game.me.can("Wisp") == allowed and game.me.can("Extra")


@pytest.mark.parametrize(("options", "limit"), [({}, 6), ({"zone_limit": 3}, 3)])
def test_d11_house_rule_zone_limit_counts_creatures_and_resources_but_no_episode(options, limit):
    game = doctor_who("preparation", options=options)
    game.me.past(resource("Mill"), *[creature("Knight")] * (limit - 2))
    give_episode(game.me, "past", episode("Fog"))
    game.me.hand(resource("Well"))
    game.me.choose("past", "Extra")
    assert barred(game.me, "Well") == "D11"
    assert game.me.view().panels["sides"][0]["past"] == {"count": limit, "limit": limit}


@pytest.mark.parametrize("holder", [0, 1])
def test_d12_a_unique_card_in_play_on_either_side_bars_its_copy_but_no_other_doctor(holder):
    game = doctor_who("preparation")
    first, second = (creature(name, era="any", traits="doctor unique") for name in ("First", "Second"))
    door = resource("Door", traits="unique")
    game.seats[holder].future(first, door, creature("Extra"))
    game.me.hand(first, second, door)
    game.me.choose("past")
    assert game.me.options == ["play Second", "play Extra", "pass"]
    assert barred(game.me, "First") == barred(game.me, "Door") == "D12"


def test_d13_a_resource_works_on_its_own_zone_even_sideways():
    game = doctor_who("combat", zone="future")
    game.me.past(resource("Forge", "always: all creatures get +1 energy"), rested=True)
    cards = [
        game.me.past(creature("Knight")),
        game.foe.past(creature("Ogre")),
        game.me.future(creature("Robot")),
    ]
    assert [each.energy for each in cards] == [2, 2, 1]


@pytest.mark.parametrize(("zone", "plays"), [("past", 2), ("present", 1)])
def test_d13_a_resource_changes_a_limit_only_in_its_zone(zone, plays):
    game = doctor_who("preparation")
    game.me.past(resource("Beacon", "for you: creatures a turn +1"))
    game.me.choose(zone)
    assert game.me.view().panels["plays"]["creature"] == plays


def test_d13_a_resource_that_pays_with_itself_still_works_on_the_zone_it_left():
    game = doctor_who("combat", zone="future")
    game.me.past(resource("Mine", "activate (discard this): destroy all enemy creatures"))
    game.foe.past(creature("Ogre"))
    game.foe.future(creature("Robot"))
    game.me.choose("Mine")
    assert (game.foe.past, game.foe.future) == ([], ["Robot"])


def test_d13_a_resource_takes_no_part_in_another_zones_fight():
    game = doctor_who("combat")
    boost = "activate (turn this sideways): your main combatant gets +1 energy this turn"
    game.me.future(resource("Far", boost))
    game.me.past(resource("Near", boost), creature("Knight"))
    game.foe.past(creature("Ogre"))
    game.me.choose("Knight", "Ogre")
    assert game.me.options == ["activate Near 0", "pass"]


@pytest.mark.parametrize(("answer", "hand"), [("draw", 2), ("pass", 1)])
def test_d27_an_unused_bonus_zone_offers_a_card(answer, hand):
    game = doctor_who("preparation")
    game.me.choose("future")
    game.pass_until("bonus")
    game.me.choose(answer)
    assert (len(game.me.hand), game.turn) == (hand, 4)


@pytest.mark.parametrize(("zone", "deck"), [("past", 10), ("future", 1)])
def test_d27_no_card_is_offered_in_a_plain_zone_or_from_an_empty_deck(zone, deck):
    game = doctor_who("preparation", deck=deck)
    game.me.choose(zone, "pass", "pass", "pass", "pass")
    assert (game.turn, len(game.me.time)) == (4, 6)


@pytest.mark.parametrize(
    ("plays", "offered"), [(("Knight", "Squire", "Mill"), False), (("Knight", "Mill"), True)]
)
def test_case_4_the_extra_play_or_the_bonus_card(plays, offered):
    game = doctor_who("preparation", my_time=["past"])
    game.me.hand(creature("Knight"), creature("Squire"), resource("Mill"))
    game.me.choose("past", *plays)
    game.pass_until("combat")
    game.me.choose("pass")
    assert game.me.past == list(plays)
    assert game.me.can("draw") == offered


@pytest.mark.parametrize(
    ("bonus", "plays", "asked"),
    [
        ("future", ["Knight"], "You may still play a resource"),
        ("future", ["Mill"], "You may still play a creature"),
        ("past", ["Knight"], "A second creature or resource costs you the bonus card"),
        ("past", ["Knight", "Squire"], "You may still play a resource"),
    ],
)
def test_d9_the_question_names_the_plays_that_are_left(bonus, plays, asked):
    game = doctor_who("preparation", my_time=[bonus])
    game.me.hand(creature("Knight"), creature("Squire"), resource("Mill"))
    game.me.choose("past", *plays)
    assert asked in game.me.view().question.prompt


def test_d28_this_turns_effects_end_and_continuous_ones_go_on():
    game = doctor_who("combat")
    knight, _ = game.me.past(creature("Knight"), resource("Forge", "always: your creatures get +1 energy"))
    game.me.hand(flash("Surge", "when played: your creatures get +3 energy this turn"))
    game.me.choose("Surge")
    assert knight.energy == 5
    next_turn(game)
    assert knight.energy == 2
    assert "D28 All values return to normal." in game.log


def test_d28_an_effect_begun_in_the_normalise_phase_ends_too():
    game = doctor_who("normalise")
    ogre = game.foe.past(creature("Ogre"))
    game.foe.hand(flash("Surge", "when played: your creatures get +3 energy this turn"))
    game.foe.choose("Surge")
    assert (game.turn, ogre.energy) == (4, 1)


def test_d29_a_flash_card_waits_for_the_time_it_names_and_is_then_discarded():
    game = doctor_who("preparation")
    game.me.hand(flash("Idea", "in a combat phase, when played: draw 2"))
    game.me.choose("past")
    assert barred(game.me, "Idea") == "D29"
    game.pass_until("combat")
    game.me.choose("Idea")
    assert (len(game.me.hand), game.me.discard) == (3, ["Idea"])


def test_d29_the_other_player_has_each_chance_and_no_more():
    game = doctor_who("preparation")
    game.me.past(creature("Knight"))
    game.me.hand(episode("Fog"))
    game.foe.past(creature("Ogre"))
    game.foe.hand(flash("Idea"))
    moves, chances = ["past", "Extra", "pass", "Fog", "pass", "Knight", "Ogre"], []
    while game.turn == 3:
        if game.foe.asked:
            chances.append((game.phase, game.match.question.prompt.key.removeprefix("ask.")))
            assert game.foe.can("Idea")
            game.foe.choose("pass")
        else:
            game.me.choose(moves.pop(0))
    assert chances == [
        ("preparation", "card_played"),
        ("preparation", "phase_ends"),
        ("episodes", "card_played"),
        ("episodes", "phase_ends"),
        ("combat", "combat_declared"),
        ("combat", "fight_even"),
        ("combat", "phase_ends"),
        ("bonus", "phase_ends"),
        ("normalise", "phase_ends"),
    ]


@pytest.mark.parametrize("user", [0, 1])
def test_d29_either_player_may_answer_a_card_just_played(user):
    game = doctor_who("preparation")
    game.seats[user].hand(
        flash("Recall", "after a card is played, when played: return the card just played to hand")
    )
    game.me.choose("past")
    assert not game.seats[user].can("Recall")
    game.me.choose("Extra")
    game.seats[user].choose("Recall")
    assert (game.me.past, game.me.hand) == ([], ["Extra"])


def test_d29_cards_that_answer_each_other_resolve_last_first():
    game = doctor_who("combat")
    veto = "in answer to the opponent, when played: negate the effect that this answers"
    game.me.hand(flash("Idea"), flash("Overrule", veto))
    game.foe.hand(flash("Veto", veto))
    game.me.choose("Idea")
    game.foe.choose("Veto")
    game.me.choose("Overrule")
    assert game.me.hand == ["Extra"]
    assert (game.me.discard, game.foe.discard) == (["Idea", "Overrule"], ["Veto"])
