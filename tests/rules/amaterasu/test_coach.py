"""How bots play."""

from tests.rules.advice import advised, follow_advice, lead
from tests.rules.amaterasu.cast import DESTROYS, duel, out, yokai


def taken(game):
    return game.game.counter(0, "games_won")


def test_it_trades_equals_to_clear_the_way_for_a_weaker_yokai():
    game = duel("battle")
    game.me.field(yokai("Ogre", 50), yokai("Imp", 20))
    game.foe.field(yokai("Rival", 50), yokai("Sprite", 10))

    follow_advice(game)

    assert taken(game) == 1


def test_it_does_not_attack_a_stronger_yokai_or_into_a_trap():
    game = duel("battle")
    game.me.field(yokai("Ogre", 50))
    game.foe.field(yokai("Giant", 60), yokai("Trap", 10, "when this is attacked: destroy the attacker"))

    assert advised(game) == ("pass",)


def test_it_aims_an_effect_at_the_yokai_that_stands_in_its_way():
    game = duel("prebattle")
    game.me.field(yokai("Hag", 40, DESTROYS))
    game.foe.field(yokai("Sprite", 10), yokai("Giant", 90), yokai("Imp", 20))

    follow_advice(game)

    assert taken(game) == 1


def test_it_saves_itself_with_a_card_in_hand():
    game = duel("battle")
    game.me.field(yokai("Ogre", 50))
    ward = "from hand, when you are attacked: may return this to the deck; if you do, destroy the attacker"
    game.foe.hand(yokai("Ward", 10, ward))

    follow_advice(game)

    assert (taken(game), game.me.graveyard) == (0, ["Ogre"])


def test_it_brings_back_a_team_mate_rather_than_draw():
    game = duel("prebattle", teams="2v2")
    game.seats[1].set(damage=1)
    game.me.deck(yokai("Lost"))
    game.me.field(yokai("Cat", 10, "activate: either draw 1 or bring back a player of your team"))
    game.foe.field(yokai("Giant", 90))

    follow_advice(game)

    assert out(game) == []


def test_a_game_in_hand_and_a_way_through_make_a_lead():
    game = duel("prebattle")
    game.me.set(games_won=1)
    game.me.field(yokai("Ogre", 50))

    assert lead(game, game.me) > 1 > -1 > lead(game, game.foe)
