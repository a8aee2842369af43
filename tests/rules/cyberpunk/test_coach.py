"""What the `quick` bot makes of plain positions."""

import pytest

from tests.rules.cyberpunk.cast import (
    CHASSIS,
    PARTS,
    cyber,
    cyberpunk,
    event,
    hire,
    location,
    operation,
    outcome,
    runner,
    sponsor,
    vehicle,
)


def best_place(game):
    match = game.match
    ratings = match.terms.ruleset.coach.rate(match.game, match.question, match.options)
    return ratings.index(max(ratings))


def best(game):
    return game.seats[game.match.question.seat].options[best_place(game)]


def play_out(game, turns=1):
    end = game.start().turn + turns
    for _ in range(300):
        if game.result or game.turn >= end:
            return
        game.match.answer(game.match.options[best_place(game)])
    pytest.fail("the bots dither")


@pytest.mark.parametrize("players", [2, 4])
def test_it_takes_the_points_that_win_even_at_the_cost_of_a_runner(players):
    game = cyberpunk("action", players=players)
    game.me.set(ops=95)
    game.me.runners(runner("Ace", short=5, defense=3), runner("Deuce", short=5, defense=3))
    game.foe.locations(location("Kiosk", 9, m_sec=1, ops=2), location("Bank", m_sec=5, e_sec=4, ops=5))
    play_out(game)

    assert outcome(game) == ((0,), "C5")


def test_it_sends_nobody_to_die_for_nothing():
    game = cyberpunk("action")
    game.me.runners(runner("Ace", short=9, defense=3))
    game.me.operations(operation("Trap", m_sec=5, e_sec=4, ops=10))

    assert best(game) == "pass"


def test_it_holds_an_operation_that_it_cannot_solve():
    game = cyberpunk("shopping")
    game.me.runners(runner("Ace", short=6, defense=3))
    game.me.hand(operation("Heist", m_sec=20, ops=20), operation("Errand", m_sec=5, ops=8))
    play_out(game)

    assert game.me.hand == ["Heist"] and game.me.ops == 8


def test_it_defends_when_that_stops_the_attack():
    game = cyberpunk("action")
    game.me.runners(runner("Ace", short=6, defense=2))
    game.foe.locations(location("Bank", 5, m_sec=5, ops=5))
    game.foe.runners(runner("Guard", short=4, defense=8))
    game.me.choose("Bank", "Ace", "go")
    play_out(game)

    assert game.foe.locations == ["Bank"] and game.me.runs_trash == ["Ace"]


@pytest.mark.parametrize(
    ("role", "key"), [("rocker", "m_sec"), ("netrunner", "e_sec"), ("fixer", "dispatch")]
)
def test_it_uses_a_role_in_legwork_to_open_a_target(role, key):
    game = cyberpunk("legwork")
    game.me.runners(runner("Ace", short=3, defense=3), runner("Pro", roles=role, power=5))
    game.foe.operations(operation("Heist", ops=20, **{"m_sec": 1, key: 5}))
    play_out(game)

    assert game.me.ops == 20


def test_it_sends_a_team_that_rode_home_out_again():
    game = cyberpunk("action")
    hire(game.me, runner("Ace", short=3), vehicle("Car", carry=2))
    hire(game.me, runner("Deuce", short=3))
    game.me.operations(*[operation("Job", m_sec=6, ops=10)] * 2)
    play_out(game)

    assert game.me.ops == 20


def test_it_makes_no_needless_cyberpsycho():
    game = cyberpunk("shopping")
    game.me.runners(runner("Brittle", empathy=4, short=6), runner("Steady", empathy=9, short=2))
    game.me.hand(cyber("Claws", short=4, empathy=-3))
    game.me.choose("Claws")

    assert best(game) == "give Steady"


def test_it_reads_a_victory_that_it_has_never_seen():
    game = cyberpunk("shopping")
    game.me.sponsor(sponsor(income=5, victory="at the end of your turn: if you have a clinic, win the game"))
    game.me.hand(runner("Star", cost=5, short=12, defense=12), location("Ward", cost=5, traits="clinic"))
    play_out(game)

    assert outcome(game) == ((0,), "C7")


def test_it_builds_a_punknaught_and_keeps_the_card_that_wins_with_it():
    game = cyberpunk("shopping", deck=20)
    moment = 'when a friendly event named "Riot" is played'
    victory = f"{moment}: if you have a runner carrying a Punknaught, win the game"
    game.me.sponsor(sponsor(victory=victory))
    game.me.locations(*PARTS, host=game.me.locations(location("Yard", m_sec=30)))
    hire(game.me, runner("Wrench", roles="techie"))
    game.me.hand(CHASSIS, event("Riot", "when played: draw 1"))
    play_out(game, turns=5)

    assert outcome(game) == ((0,), "C7")


def test_it_stops_using_an_ability_that_is_free_and_endless():
    game = cyberpunk("shopping")
    game.me.runners(runner("Ace", effect="activate: this gets +1 long offense this turn"))
    match = game.match

    assert max(match.terms.ruleset.coach.rate(match.game, match.question, match.options)) == 0


def test_the_lead_goes_to_the_seat_that_is_nearest_to_winning():
    game = cyberpunk("shopping", players=3)
    game.foe.set(ops=90)
    lead = game.start().terms.ruleset.coach.lead

    assert lead(game.game, 2) > 1 and max(lead(game.game, 0), lead(game.game, 1)) < -1
