"""C8: a player leaves, and the rest play on."""

from rules.testing import dealt
from tests.rules.cyberpunk.cast import (
    attack,
    cyberpunk,
    end_turn,
    event,
    hire,
    location,
    outcome,
    runner,
    weapon,
)


def three_in_a_run():
    """Seat 0 attacks seat 2, and seat 1 is asked in the support step."""
    game = cyberpunk("action", players=3, long_range_cost=0)
    game.me.hand(runner("Secret", cost=9))
    hire(game.me, runner("Thug", short=5), weapon("Gun"))
    hire(game.seats[1], runner("Sniper", long=2))
    game.foe.locations(location("Bank", m_sec=5, ops=4))
    hire(game.foe, runner("Guard"))
    attack(game, "Bank", "Thug")
    assert game.seats[1].asked
    return game


def cards_of(game, seat):
    return {card.zone for card in game.game.by_id.values() if card.owner == seat}


def test_c8_a_run_goes_on_when_a_third_player_concedes_at_their_own_question():
    game = three_in_a_run()
    game.seats[1].concede()
    assert game.me.ops == 4 and cards_of(game, 1) == {"gone"}
    end_turn(game)
    assert game.foe.asked


def test_c8_a_run_is_called_off_when_its_target_concedes():
    game = three_in_a_run()
    game.foe.concede()
    assert game.me.ops == 0 and game.phase == "action" and game.me.view().panels["run"] is None
    assert cards_of(game, 2) == {"gone"} and game.game.cards("runners", 0)[0].rested


def test_c8_the_turn_ends_when_the_sender_concedes_and_their_hand_stays_hidden():
    game = three_in_a_run()
    game.me.concede()
    view = game.seats[1].view()
    assert (view.turn_seat, view.phase, view.panels["run"]) == (1, "draw", None)
    assert cards_of(game, 0) == {"gone"} and game.foe.locations == ["Bank"]
    assert "Secret" not in repr(view)


def test_c8_the_last_player_left_wins():
    game = three_in_a_run()
    game.foe.concede()
    game.me.concede()
    assert outcome(game) == ((1,), "C8")


def test_c8_a_player_can_concede_during_the_set_up():
    game = dealt("cyberpunk", options={"players": 3})
    game.me.concede()
    game.seats[1].choose("2")
    game.foe.choose("2")
    assert game.turn == 1 and sorted(game.game.in_turn_order()) == [1, 2]


def test_c8_a_leavers_waiting_event_does_nothing():
    game = cyberpunk("shopping", players=3)
    hire(game.me, runner("Thug"))
    game.seats[1].hand(event("Hit", "when played: trash target enemy runner"))
    game.foe.hand(event("Rumor"))
    game.me.choose("pass")
    game.seats[1].choose("Hit", "Thug")
    game.seats[1].concede()
    game.pass_until("action")
    assert game.me.runners == ["Thug"]


def test_c8_a_player_who_loses_by_an_effect_leaves_too():
    game = cyberpunk("shopping", players=3)
    game.me.hand(event("Ruin", "when played: an opponent loses the game"))
    game.me.choose("Ruin", "1")
    assert game.game.state.out == [1] and game.result is None and game.me.gear_trash == ["Ruin"]
