"""What the awkward cards' phrases do in the games that word or limit them in their own way."""

from tests.rules.amaterasu.cast import duel, yokai
from tests.rules.cyberpunk.cast import cyberpunk, event, location, next_turn_of, runner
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
from tests.rules.trino.cast import FOG, law, trino, unit


def test_trino_steals_no_more_counters_than_there_are():
    game = trino("play")
    game.foe.set(counters=2)
    game.me.hand(unit("Thief", effect="when played: take 3 counters from your opponent"))
    game.me.choose("Thief")
    assert (game.me.counters, game.foe.counters) == (2, 0)


def test_trino_brings_nobody_a_second_red_text():
    game = trino("play")
    game.me.field(law(FOG, "Mine"))
    game.foe.field(law(FOG, "Theirs"), unit("Pawn"))
    game.me.discard(law(FOG, "Old"), unit("Ghost"))
    steps = "take control of all enemy cards for good; put all cards in your discard pile into play"
    game.me.hand(unit("Usurper", effect=f"when played: {steps}"))
    game.me.choose("Usurper")
    assert game.me.field == ["Mine", "Usurper", "Pawn", "Ghost"]


def test_trino_bans_a_colour():
    game = trino("play")
    game.foe.field(law("for your opponent: cannot play blue cards"))
    game.me.hand(unit("Sea", attribute="blue"), unit("Fire"))
    assert game.me.options == ["play Fire", "pass"]


def test_amaterasu_shelters_a_yokai_from_attack():
    game = duel("battle")
    game.me.field(yokai("Ogre", 50))
    game.foe.field(yokai("Guardian", 60, "always: all team other yokai cannot be attacked"), yokai("Ward"))
    game.me.choose("Ogre")
    assert game.me.options == ["fight Guardian"]


def test_amaterasu_lends_a_yokai_that_attacks_and_goes_home():
    game = duel("prebattle")
    game.me.field(yokai("Spirit", 1, "activate: take control of all enemy yokai this turn"))
    game.foe.field(yokai("Ogre", 50, "always: this stays on the field"))
    game.me.choose("activate")
    game.pass_until("battle")
    assert game.me.can("attack", "Ogre")
    game.pass_until(turn=4)
    assert game.foe.field == ["Ogre"]


def test_amaterasu_knows_which_yokai_attacked():
    game = duel("battle")
    line = "at the end of your turn: if this did not attack this turn, this gets +30 attack for good"
    eager, idle = game.me.field(yokai("Eager", 10, line), yokai("Idle", 10, line))
    game.foe.field(yokai("Prey"))
    game.me.choose("Eager", "Prey")
    game.pass_until(turn=4)
    assert (eager.attack, idle.attack) == (10, 40)


def test_amaterasu_allows_once_a_game_again_in_the_next_game():
    game = duel("prebattle")
    game.me.field(yokai("Ferry", 1, "any number of times, once a game, activate: roll a die"))
    game.me.choose("activate")
    assert not game.me.can("activate")
    game.game.state.memo["game"] = 2
    assert game.game.activations(0)


def test_doctor_who_bans_a_card_in_the_episodes_zone_alone():
    for zone, allowed in (("past", False), ("present", True)):
        game = doctor_who("preparation")
        give_episode(
            game.me, "past", episode("Ban", 9, "for the solver: cannot play creatures"), working=True
        )
        game.me.hand(creature("Drifter", era="any"), resource("Crate"))
        game.me.choose(zone)
        assert game.me.can("Drifter") == allowed and game.me.can("Crate")


def test_doctor_who_keeps_a_creature_sideways_for_one_preparation():
    game = doctor_who("combat")
    frozen = game.foe.past(creature("Frozen"), rested=True)
    game.me.hand(
        flash("Stasis", "when played: keep all enemy creatures from standing in the next preparation")
    )
    game.me.choose("Stasis")
    for rested in (True, True, False):
        next_turn(game)
        assert frozen.rested == rested


def test_doctor_who_brings_creatures_only_where_there_is_room():
    game = doctor_who("combat", options={"zone_limit": 1})
    game.me.past(creature("Resident"))
    game.foe.past(creature("Crowded"))
    game.foe.present(creature("Turned", era="present"))
    game.me.discard(creature("Drifter", era="any"))
    steps = "take control of all enemy creatures this turn; put all creatures in your discard pile into play"
    game.me.hand(flash("Coup", f"when played: {steps}"))
    game.me.choose("Coup")
    assert (game.me.past, game.me.present, game.me.options) == (["Resident"], ["Turned"], ["zone future"])
    game.me.choose("future")
    assert game.me.future == ["Drifter"]


def test_doctor_who_shuffles_one_time_stack():
    game = doctor_who("combat")
    before = stack(game.foe)
    game.me.hand(flash("Loop", "when played: the opponent shuffles the time stack"))
    game.me.choose("Loop")
    assert stack(game.me) == before != stack(game.foe) and sorted(before) == sorted(stack(game.foe))


def test_cyberpunk_looks_into_the_hand_of_the_chosen_opponent_alone():
    game = cyberpunk("shopping", players=3)
    game.seats[1].hand(runner("Safe"))
    game.foe.hand(runner("Caught"))
    game.me.hand(
        runner("Spy", effect="when played: choose an opponent; discard a card in that player's hand")
    )
    game.me.choose("Spy", "2")
    assert game.me.options == ["choose Caught", "pass"]


def test_cyberpunk_tells_each_winning_runner_whom_it_beat_and_reads_the_runs_security():
    game = cyberpunk("action")
    lines = (
        "when this wins an attack: take 5 ops points from that player\n"
        "when this is sent: gain X ops points, where X is this run's M-Sec"
    )
    game.me.runners(runner("Thief", short=9, effect=lines), runner("Idler", effect=lines))
    game.foe.locations(location("Bank", m_sec=2))
    game.foe.set(ops=7)
    game.me.choose("Bank", "Thief", "go")
    game.pass_until(turn=4)
    assert (game.me.ops, game.foe.ops) == (7, 2)


def test_cyberpunk_bans_cards_and_keeps_others_used():
    game = cyberpunk("shopping", rules=["for all players: cannot play events or locations"])
    bar = game.foe.locations(location("Bar"), rested=True)
    pulse = "when played: all locations stay used in the ready phase through its player's next turn"
    game.me.hand(event("Party"), location("Den"), runner("Pulse", effect=pulse))
    assert not game.me.can("Party") and not game.me.can("Den")
    game.me.choose("Pulse")
    next_turn_of(game, game.foe)
    assert bar.rested
