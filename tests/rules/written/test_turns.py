"""Who is asked, in what order, and how a written game ends."""

from rules.testing import dealt
from tests.rules.written.sketches import SUITS, at_table, written

ROW = {"row": {"per": "table"}}


def game_of(text, **setup):
    return written(text, SUITS, shared=True, counters={"points": 0, "life": 5}, **setup)


def asked(game):
    return game.match.question.seat


def test_the_set_up_deals_and_a_named_number_is_a_house_rule():
    text = """
    Set-up
      each player draws 3 [opening hand]
      the second player draws 1
    Turn
      Main: make any number of moves
    Moves
      Drop: discard 1
    End
      a player with no cards in their hand wins
    """
    game = dealt(game_of(text), options={"opening_hand": 5})
    first = asked(game)
    assert (len(game.seats[first].hand), len(game.seats[1 - first].hand)) == (5, 6)


def test_secret_moves_are_carried_out_only_when_all_have_chosen():
    text = """
    Turn
      Main: each player makes 1 move in secret;
        the player who played the card in the row with the highest rank gains 1 point
    Moves
      Bid: choose a card in your hand; put it into the row
    End
      a player with 1 or more points wins
    """
    game = at_table(game_of(text, zones=ROW))
    game.me.hand("1 of Hearts", "2 of Hearts")
    game.foe.hand("3 of Hearts", "4 of Hearts")
    game.me.choose("2 of Hearts")
    assert game.me.row == []
    assert "2 of Hearts" not in repr(game.foe.view())
    game.foe.choose("3 of Hearts")
    assert list(game.result.winners) == [1]


def test_an_auction_goes_on_until_all_the_others_have_dropped_out():
    text = """
    Turn
      Main: players take turns to move or pass until all the others have dropped out;
        the last player to move gains 1 point
    Moves
      Raise: pay 1 life
    End
      a player with 1 or more points wins
    """
    game = at_table(game_of(text, players=3))
    for seat, answer in [(0, "raise"), (1, "pass"), (2, "raise"), (0, "raise"), (2, "pass")]:
        game.seats[seat].choose(answer)
    assert list(game.result.winners) == [0]


def test_turns_can_be_skipped_and_reversed():
    text = """
    Turn
      Main: make 1 move
    Moves
      Skip: the next player skips their next turn
      Reverse: reverse the turn order
      Wait: gain 1 point
    End
      the game ends after 20 turns
    """
    game, order = at_table(game_of(text, players=4)), []
    for move in ("skip", "wait", "reverse", "wait"):
        game.seats[asked(game)].choose(move)
        order.append(asked(game))
    assert order == [2, 3, 2, 1]


def test_a_player_who_is_out_leaves_the_others_to_play_on():
    text = """
    Turn
      Main: make 1 move
    Moves
      Hit: choose an opponent; that player loses 5 life
    End
      a player with 0 life or less loses
    """
    game = at_table(game_of(text, players=3))
    game.me.choose("hit", "1")
    assert (game.result, asked(game)) == (None, 2)
    game.foe.choose("hit")
    if game.result is None:
        game.foe.choose("0")
    assert list(game.result.winners) == [2]


def test_the_last_round_is_scored_and_a_tie_is_broken_by_the_next_line():
    text = """
    Turn
      Main: make 1 move
    Moves
      Score: gain 1 point
      Heal: gain 1 life
    End
      the game ends after 1 round
      at the end of the game: each player gains points equal to the number of cards in their hand
      the player with the most points wins
      ties go to the player with the most life
    """
    game = at_table(game_of(text))
    game.foe.hand("1 of Hearts")
    game.me.choose("score")
    game.foe.choose("heal")
    assert (game.me.points, game.foe.points, list(game.result.winners)) == (1, 1, [1])


def test_an_ending_that_is_put_as_a_step_is_checked_at_once():
    text = """
    Turn
      Main: make any number of moves
    Moves
      Score: gain 1 point
    End
      if you have 2 or more points, you win the game
    """
    game = at_table(game_of(text))
    game.me.choose("score", "score")
    assert list(game.result.winners) == [0]


def test_the_discards_become_the_deck_in_the_middle_of_a_draw():
    text = """
    Turn
      Main: make any number of moves
    Moves
      Dig: draw 9000
    Always
      when you must draw from an empty deck: shuffle your discards into the deck
    End
      the game ends after 9 rounds
    """
    game = at_table(game_of(text))
    game.me.deck("1 of Hearts")
    game.me.discard("2 of Hearts")
    game.me.choose("dig")
    assert game.me.hand == ["1 of Hearts", "2 of Hearts"]


def test_rules_that_set_each_other_off_are_stopped_and_the_game_goes_on():
    text = """
    Turn
      Main: make any number of moves
    Moves
      Score: gain 1 point
    Always
      as soon as you have 1 or more points: lose 1 point; gain 1 life
      as soon as you have 1 or more life: lose 1 life; gain 1 point
    End
      the game ends after 9 rounds
    """
    game = at_table(game_of(text), strict=False)
    for seat in game.seats:
        seat.set(life=0)
    game.me.choose("score")
    assert game.me.can("pass")
    assert "went round without end" in game.log[-1]


def test_a_trick_goes_on_without_its_leader_who_can_still_win_the_game():
    text = """
    Turn
      Trick: each player makes 1 move
    Moves
      Leave: only if you are the first player; gain 3 points; you are out of the round
      Score: gain 1 point
    End
      the game ends after 1 turn
      the player with the most points wins
    """
    game = dealt(game_of(text, players=3))
    leader = asked(game)
    game.seats[leader].choose("leave")
    while game.result is None:
        game.seats[asked(game)].choose("score")
    assert sorted(seat.points for seat in game.seats) == [1, 1, 3]
    assert list(game.result.winners) == [leader]
