import pytest

from rules.kernel.errors import Refusal
from tests.rules.amaterasu.cast import barred, cited, duel, out, yokai

WALL = "always: this cannot be destroyed in battle"


def test_a1_attack_never_drops_below_1():
    game = duel("battle")
    imp = game.me.field(yokai("Imp", 3, "always: this gets -9 attack"))
    [field] = [zone for zone in game.foe.view().zones if zone.id == "field" and zone.team == 0]
    assert imp.attack == 1 and field.cards[0].values == {"attack": 1}


def test_a1_no_card_is_printed_with_less():
    with pytest.raises(Refusal, match="column attack"):
        duel("battle").me.field(yokai("Nothing", 0))


def test_case_4_attack_3_under_minus_5_ties_with_1():
    game = duel("battle")
    game.me.field(yokai("Imp", 3))
    game.foe.field(yokai("Fog", 1, "always: all enemy yokai get -5 attack"))

    game.me.choose("Imp", "Fog")

    assert (game.me.graveyard, game.foe.graveyard) == (["Imp"], ["Fog"])
    assert cited(game, "A1") == ["The attack of Imp drops no lower than 1."]


@pytest.mark.parametrize(
    ("attack", "mine", "theirs"), [(6, [], ["Foe"]), (5, ["Oni"], ["Foe"]), (4, ["Oni"], [])]
)
def test_a20_the_higher_attack_destroys_the_lower_and_equals_both(attack, mine, theirs):
    game = duel("battle")
    game.me.field(yokai("Oni", attack))
    game.foe.field(yokai("Foe", 5))
    game.me.choose("Oni", "Foe")
    assert (game.me.graveyard, game.foe.graveyard) == (mine, theirs)


def test_a20_two_that_fall_together_see_each_other_go():
    game = duel("battle", teams="2v2")
    avenges = "when an enemy yokai is destroyed: deal damage to you"
    game.me.field(yokai("Oni", 5, avenges))
    game.foe.field(yokai("Foe", 5, avenges))
    game.me.choose("Oni", "Foe")
    assert out(game) == [0, 3]


@pytest.mark.parametrize(
    "effect", ["return this to hand", "return that card to hand", "that card cannot attack this turn"]
)
def test_a20_an_attack_that_could_no_longer_be_declared_ends(effect):
    game = duel("battle")
    game.me.field(yokai("Oni", 9))
    game.foe.field(yokai("Fox", 1, f"when this is attacked: {effect}"))
    game.me.choose("Oni", "Fox")
    assert game.foe.graveyard == [] and cited(game, "A20")[-1] == "The attack by Oni is stopped."


def test_a20_effects_of_the_declaration_count_in_the_battle():
    game = duel("battle")
    game.me.field(yokai("Oni", 5))
    game.foe.field(yokai("Fox", 1, "when this is attacked: this gets +5 attack this turn"))
    game.me.choose("Oni", "Fox")
    assert (game.me.graveyard, game.foe.field) == (["Oni"], ["Fox"])


def test_case_5_an_allys_yokai_shields_you_but_is_not_yours():
    game = duel("battle", teams="2v2")
    me, ally, foe, _ = game.seats
    ally.field(yokai("Shield", 5))
    assert me.options == ["pass"] and barred(me) == {"Shield": "A20"}

    me.choose("pass")
    assert ally.asked and ally.field == [] and ally.hand == ["Shield"]

    game = duel("battle", teams="2v2")
    me, _, foe, _ = game.seats
    me.field(yokai("Oni"))
    foe.field(yokai("Shield", 5))
    me.choose("Oni")
    assert me.options == ["fight Shield"]


def test_a21_only_a_team_with_an_empty_field_can_be_attacked():
    game = duel("battle", teams="1v1v2")
    game.me.field(yokai("Oni"))
    game.seats[1].field(yokai("Shield"))

    game.me.choose("Oni")
    assert game.me.options == ["fight Shield", "strike 2", "strike 3"]

    game.me.choose(("strike", "3"), "Oni")
    assert out(game) == [3] and game.me.options == ["fight Shield", "strike 2"]


def test_a21_a_yokai_that_arrives_in_time_stops_the_attack():
    game = duel("battle")
    game.me.field(yokai("Oni", 9))
    game.foe.hand(yokai("Guard", 1, "from hand, when you are attacked: may summon this"))

    game.me.choose("Oni", "strike")
    game.foe.choose("Guard")

    assert game.me.games_won == 0 and game.foe.field == ["Guard"]


def test_case_2_attack_6_destroys_4_and_5_and_puts_the_player_out():
    game = duel("battle", teams="1v2")
    game.me.field(yokai("Oni", 6))
    game.foe.field(yokai("Four", 4), yokai("Five", 5))

    game.me.choose("Oni", "Four", "Oni", "Five", "Oni", ("strike", "2"))

    assert (game.foe.graveyard, out(game), game.turn) == (["Four", "Five"], [2], 3)


def test_a22_after_an_attack_that_changed_nothing_not_that_target_again():
    game = duel("battle")
    game.me.field(yokai("Oni", 9, "always: this stays on the field"), yokai("Other", 9))
    game.foe.field(yokai("Wall", 1, WALL + "\nalways: this stays on the field"), yokai("Imp"))

    game.me.choose("Oni", "Wall", "Oni")
    assert game.me.options == ["fight Imp"] and barred(game.me) == {"Wall": "A22"}

    game.me.choose("Imp", "Oni", "Wall")
    assert game.me.options == ["attack Other", "pass"] and barred(game.me) == {"Oni": "A22"}

    game.me.choose("Other", "Wall")
    assert game.me.options == ["pass"]

    game.pass_until("battle", turn=5)
    assert game.me.can("attack", "Oni")


def test_a22_a_protected_yokai_may_be_attacked_again_once_its_protector_is_destroyed():
    game = duel("battle")
    game.me.field(yokai("Oni", 9))
    game.foe.field(
        yokai("Ward"), yokai("Priest", 1, "always: your other yokai cannot be destroyed in battle")
    )

    game.me.choose("Oni", "Ward", "Oni", "Priest", "Oni", "Ward")

    assert game.foe.graveyard == ["Ward", "Priest"]


def test_a22_an_activated_effect_changes_the_table_too():
    game = duel("battle")
    game.me.field(yokai("Oni", 9, "in the battle phase, activate: this gets +1 attack this turn"))
    game.foe.field(yokai("Wall", 1, WALL))
    game.me.choose("attack", "Wall")
    assert not game.me.can("attack")

    game.me.choose("activate")
    assert game.me.can("attack")


def test_a22_an_attack_that_used_up_a_protection_may_be_repeated():
    game = duel("battle")
    game.me.field(yokai("Oni", 9))
    game.foe.field(yokai("Cat", 1, "once a turn, if this would be destroyed, instead: roll a die"))
    game.me.choose("Oni", "Cat", "Oni", "Cat")
    assert game.foe.graveyard == ["Cat"]


def test_a20_an_attacker_that_changes_sides_stops_attacking():
    game = duel("battle", teams="1v1v1")
    game.me.field(yokai("Oni", 9))
    game.seats[1].field(yokai("Imp"))
    game.seats[2].field(
        yokai("Siren", 1, "when an enemy yokai attacks: take control of the attacker this turn")
    )

    game.me.choose("Oni", "Imp")

    assert game.seats[2].field == ["Siren", "Oni"] and game.seats[1].field == ["Imp"]


FLEES = "if this would be destroyed, instead: return this to hand"


def test_a20_no_battle_is_won_against_a_yokai_that_an_effect_saves():
    game = duel("battle")
    oni = game.me.field(yokai("Oni", 9, "when this wins a battle: this gets +5 attack this turn"))
    game.foe.field(yokai("Cat", 1, FLEES))
    game.me.choose("Oni", "Cat")
    assert game.foe.hand == ["Cat"] and oni.attack == 9


def test_a25_a_yokai_that_an_effect_saves_does_not_count_as_destroyed():
    game = duel("prebattle")
    effect = "activate: destroy target enemy yokai; if you do, this gets +5 attack this turn"
    oni = game.me.field(yokai("Oni", 9, effect))
    game.foe.field(yokai("Cat", 1, FLEES))
    game.me.choose("Oni", "Cat")
    assert game.foe.hand == ["Cat"] and oni.attack == 9


def test_a22_an_attack_that_changed_a_value_may_be_repeated():
    game = duel("battle")
    game.me.field(yokai("Oni", 9, "once a turn, when this attacks: this gets +1 attack this turn"))
    game.foe.field(yokai("Wall", 1, WALL))
    game.me.choose("Oni", "Wall", "Oni", "Wall")
    assert game.me.options == ["pass"]


@pytest.mark.parametrize(
    "limit", [{"attacks_per_yokai": 2}, {"rules": ["for all players: attacks a yokai is 2"]}]
)
def test_house_rule_attacks_per_yokai(limit):
    game = duel("battle", **limit)
    game.me.field(yokai("Oni", 9), yokai("Other", 9))
    game.foe.field(yokai("First"), yokai("Second"))
    game.me.choose("Oni", "First", "Oni", "Second")
    assert game.me.options == ["attack Other", "pass"] and barred(game.me) == {"Oni": "A22"}


def test_a3_an_effect_lets_a_yokai_attack_past_the_field():
    game = duel("battle")
    game.me.field(yokai("Ghost", 1, "always: this can attack players past their yokai"))
    game.foe.field(yokai("Wall", 9))
    game.me.choose("Ghost", "strike")
    assert game.me.games_won == 1 and cited(game, "A3") == ["Ghost slips past the yokai."]


def test_a_card_turned_over_by_hand_neither_attacks_nor_shields():
    game = duel("battle")
    game.me.field(yokai("Oni"))
    game.me.field(yokai("Asleep"), face_down=True)
    game.foe.field(yokai("Hidden", 9), face_down=True)
    assert game.me.options == ["attack Oni", "pass"]
    game.me.choose("Oni")
    assert game.me.options == ["strike 1"]


def test_an_attacker_moved_by_hand_in_mid_question_does_not_attack():
    game = duel("battle")
    oni = game.me.field(yokai("Oni"))
    game.me.choose("Oni")
    game.foe.tool("move", oni, zone="graveyard")
    assert game.me.options == ["pass"] and out(game) == []
