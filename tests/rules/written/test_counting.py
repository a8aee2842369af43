"""Rules that count or compare cards across zones and players."""

from tests.rules.written.sketches import at_table, written


def after_main(steps):
    rest = "Moves\n Go: gain 1 mana\nEnd\n the game ends after 9 rounds"
    return at_table(written(f"Turn\n Main: make any number of moves\n Count: {steps}\n{rest}"))


def test_each_player_counts_the_cards_in_all_their_own_zones():
    game = after_main(
        "each player gains mana equal to the total cost of all cards they own; "
        "each player gains 1 life for every 2 minions they own"
    )
    game.me.hand("Imp")
    game.foe.hand("Ox", "Spark")
    game.foe.play("Ox")
    game.foe.deck("Imp")
    game.me.choose("pass")
    assert (game.me.mana, game.foe.mana) == (1, 8)
    assert (game.me.life, game.foe.life) == (20, 21)


def test_cards_that_tie_all_go_and_the_odd_one_stays():
    game = after_main("discard all minions with the same cost as another minion")
    game.me.play("Imp", "Ox")
    game.foe.play("Imp")
    game.me.choose("pass")
    assert (game.me.play, game.foe.play) == (["Ox"], [])


def test_another_player_can_speak_of_the_turn_players_hand():
    game = after_main("your opponent gains mana equal to the number of cards in the turn player's hand")
    game.me.hand("Imp", "Ox")
    game.me.choose("pass")
    assert game.foe.mana == 2


def test_a_land_may_say_only_that_it_taps():
    rules = "Turn\n Main: make any number of moves\nMoves\n Go: draw 1\nEnd\n the game ends after 9 rounds"
    game = at_table(written(rules, "name,type,effect\nWood,land,タップ：manaを1得る\n"))
    wood = game.me.play("Wood")
    game.me.choose("Wood")
    assert (game.me.mana, wood.rested) == (1, True)
