"""The game's own verbs and events, and extra rules."""

import pytest

from rules.games.amaterasu.ruleset import RULESET
from rules.kernel.errors import Refusal
from rules.testing import bundled_terms, dealt
from tests.rules.amaterasu.cast import NEGATES, cited, dice, duel, out, put_out, rolling, six, yokai


def test_a3_an_effect_summons_without_a_right_and_spends_none():
    caller = yokai("Caller", 1, "when summoned: summon a yokai in your hand; return that card to hand")
    game = rolling(1, 2, cards=[caller, yokai("Two"), yokai("Three")])
    game.me.choose("Caller")
    assert game.me.options == ["choose Two", "choose Three", "pass"]
    game.me.choose("Two")
    assert cited(game, "A3") == ["The effect summons Seat 0's Two."] and game.me.can("summon", "Two")


def test_a3_an_effect_keeps_a_yokai_on_the_field():
    game = duel("start")
    game.me.field(yokai("Rock", 1, "always: this stays on the field"), yokai("Leaf"))
    game.start()
    assert (game.me.field, game.me.hand) == (["Rock"], ["Leaf"])


def test_a3_to_win_the_game_takes_one_game():
    game = duel("prebattle")
    game.me.field(yokai("Sun", 1, "activate: win the game"))
    game.me.choose("Sun")
    assert (game.me.games_won, game.result) == (1, None)


def test_a3_to_lose_the_game_puts_one_player_out():
    game = duel("prebattle", teams="1v2")
    game.me.field(yokai("Moon", 1, "activate: an opponent loses the game"))
    game.me.choose("Moon", ("player", "2"))
    assert out(game) == [2] and game.me.games_won == 0


def test_an_ally_summoned_from_the_graveyard_is_still_an_ally():
    game = duel("prebattle", teams="2v1")
    game.me.field(yokai("Medium", 1, "activate: summon target ally yokai in your graveyard"))
    game.me.graveyard(yokai("Mine"))
    game.seats[1].graveyard(yokai("Theirs"))
    game.me.choose("Medium")
    assert game.me.options == ["choose Theirs"]
    game.me.choose("Theirs", "pass")
    assert "Theirs" in game.me.field and game.me.options == ["attack Medium", "pass"]


def test_an_effect_does_not_destroy_what_effects_cannot():
    game = duel("prebattle")
    game.me.field(yokai("Storm", 9, "activate: destroy all enemy yokai"))
    game.foe.field(yokai("Rock", 1, "always: this cannot be destroyed by effects"), yokai("Leaf"))
    game.me.choose("Storm")
    assert game.foe.field == ["Rock"]
    game.me.choose("pass", "Storm", "Rock")
    assert game.foe.field == []


def test_more_dice_give_more_rights_but_none_twice():
    cards = [yokai("Leaf", 1, "activate: roll 23 more summoning dice"), *six()[1:]]
    game = rolling(1, cards=cards)
    game.me.choose("Leaf", "Leaf")
    assert set(dice(game)[1:]) == {1, 2, 3, 4, 5, 6}
    assert game.me.options == [*(f"summon {card['name']}" for card in cards[1:]), "pass"]


@pytest.mark.parametrize(("faces", "offered"), [((2, 2), True), ((2, 3), False)])
def test_rolling_doubles_is_an_event(faces, offered):
    game = rolling(*faces, cards=[yokai("Lucky", 1, "from hand, when you roll doubles: may summon this")])
    assert game.me.can("use", "Lucky") == offered


def test_winning_a_battle_is_an_event_and_a_tie_is_not():
    game = duel("battle", teams="1v2")
    game.me.field(yokai("Oni", 5, "when this wins a battle: this gets +1 attack this turn; roll a die"))
    game.foe.field(yokai("Weak", 4), yokai("Equal", 6))
    game.me.choose("Oni", "Weak", "Oni", "Equal")
    assert game.me.graveyard == ["Oni"] and sum("rolls a" in line for line in game.log) == 1


def test_going_out_is_an_event_for_the_whole_team():
    game = duel("battle", teams="1v2")
    game.me.field(yokai("Oni"))
    game.foe.graveyard(yokai("Grudge", 1, "from graveyard, when your team goes out: summon this"))
    game.me.choose("Oni", ("strike", "1"))
    assert game.foe.field == ["Grudge"]


def test_effects_can_read_the_score_the_technique_and_who_is_out():
    game = duel("battle", teams="2v1")
    game.me.set(games_won=1, technique=3)
    put_out(game.seats[1])
    pieces = game.me.field(
        yokai("Proud", 1, "always: this gets +X attack, where X is the number of games your team has taken"),
        yokai("Deft", 1, "always: this gets +X attack, where X is your technique"),
        yokai("Loyal", 1, "while a player of your team is out, always: this gets +9 attack"),
    )
    game.start()
    assert [piece.attack for piece in pieces] == [2, 4, 10]


def test_the_attacking_yokai_can_be_named_during_an_attack():
    game = duel("battle")
    oni = game.me.field(yokai("Oni", 5))
    game.foe.field(yokai("Mud", 3, "during an attack, always: all enemy attacking yokai get -3 attack"))
    assert oni.attack == 5
    game.me.choose("Oni", "Mud")
    assert game.me.graveyard == ["Oni"]


def test_an_effect_can_name_the_attacker():
    game = duel("battle")
    game.me.field(yokai("Oni", 9), yokai("Imp"))
    game.foe.field(yokai("Pit", 1, "when this is attacked: destroy the attacker"))
    game.me.choose("Oni", "Pit")
    assert (game.me.graveyard, game.foe.field) == (["Oni"], ["Pit"])


@pytest.mark.parametrize("moves", [["activate", "Kappa"], ["pass", "Oni", "Kappa"]])
def test_an_effect_can_name_what_destroyed_its_card(moves):
    game = duel("prebattle")
    game.me.field(yokai("Oni", 9, "activate: destroy target enemy yokai"), yokai("Imp"))
    game.foe.field(yokai("Kappa", 1, "when this is destroyed: return its destroyer to the deck"))
    game.me.choose(*moves)
    assert game.me.deck == ["Oni"]


def test_a_card_can_take_dice_from_the_enemy():
    game = duel("start")
    game.me.set(technique=3)
    game.foe.field(yokai("Laugh", 1, "for all opponents: technique -1"))
    assert len(dice(game)) == 2


def test_the_rulebooks_japanese_words_for_sides_are_accepted():
    parse = RULESET.vocabulary.parse
    for japanese, english in (("自分", "friendly"), ("仲間", "ally"), ("相手", "enemy")):
        assert parse(f"起動：対象の{japanese}妖怪1枚を破壊する") == parse(
            f"activate: destroy target {english} yokai"
        )


def test_a28_an_extra_rule_changes_the_dice():
    game = dealt("amaterasu", ["miko"], rules=["for all players: technique +2"])
    assert len(dice(game)) == 4 and cited(game, "A28")


def test_a28_draw_2_instead_of_1():
    game = duel("prebattle", rules=["for all players: draw 2 instead of 1"])
    game.me.deck(yokai("First"), yokai("Second"))
    game.me.field(yokai("Cat", 1, "activate: draw 1"))
    game.me.choose("Cat")
    assert game.me.hand == ["First", "Second"]


def test_a28_an_extra_rule_strengthens_a_tribe_on_every_side():
    game = duel("battle", rules=["always: all Fox yokai get +10 attack"])
    pieces = [*game.me.field(yokai("Old Fox"), yokai("Oni")), game.foe.field(yokai("Fox Cub"))]
    assert [piece.attack for piece in pieces] == [11, 1, 11]


def test_a28_an_extra_rule_overrides_a_rule_and_cannot_be_answered():
    game = duel("battle", rules=["when an enemy yokai is destroyed: return that card to the deck"])
    game.me.field(yokai("Oni", 9))
    game.foe.field(yokai("Imp"), yokai("Crow", 1, NEGATES))
    game.me.choose("Oni", "Imp")
    assert game.foe.deck == ["Imp"] and game.me.asked and len(cited(game, "A28")) == 1


def test_a28_an_extra_rule_can_offer_a_choice():
    game = duel("start", rules=["at the start of your turn: may get technique +1 this turn"])
    game.me.choose("use")
    assert len(dice(game)) == 1


def test_a28_a_line_that_is_no_rule_is_refused():
    with pytest.raises(Refusal, match="technique"):
        bundled_terms(RULESET, rules=["for all players: techniqe +1"])
