"""What the `quick` bot makes of plain positions."""

from tests.rules.doctor_who.cast import creature, doctor_who, episode, flash, give_episode


def best(game):
    match = game.match
    ratings = match.terms.ruleset.coach.rate(match.game, match.question, match.options)
    return game.seats[match.question.seat].options[ratings.index(max(ratings))]


def test_it_goes_to_the_zone_where_it_can_take_the_last_time_card():
    game = doctor_who("preparation", foe_time=("past",))
    game.me.present(creature("Scout", era="present"))
    game.me.hand(creature("Giant", 5, 5, era="future"))

    assert best(game) == "zone present"
    game.me.choose("present")
    game.pass_until("combat")
    assert best(game) == "attack Scout"


def test_it_does_not_attack_into_support_that_would_beat_it():
    game = doctor_who("combat")
    game.me.past(creature("Scout", 2, 2))
    game.foe.past(creature("Guard", 2, 2, 2), creature("Friend", 2, 2, 2), creature("Pal", 2, 2, 2))

    assert best(game) == "pass"


def test_it_names_the_defender_that_it_can_beat():
    game = doctor_who("combat")
    game.me.past(creature("Knight", 3, 3))
    game.foe.past(creature("Wall", 1, 5), creature("Page", 2, 2))
    game.me.choose("Knight")

    assert best(game) == "name Page"


def test_it_supports_the_stat_that_saves_its_defender():
    game = doctor_who("combat")
    game.me.past(creature("Knight", 5, 3))
    game.foe.past(creature("Page", 2, 2), creature("Friend", support=1))
    game.me.choose("Knight", "Page")

    assert best(game) == "support Friend"
    game.foe.choose("Friend")
    assert best(game) == "add substance"


def test_it_uses_a_flash_card_only_if_that_turns_the_fight():
    def choice(substance):
        game = doctor_who("combat")
        game.me.past(creature("Knight", 3, 3))
        game.me.hand(
            flash("Surge", "in a fight, when played: your main combatant gets +1 substance this turn")
        )
        game.foe.past(creature("Page", 2, substance))
        game.me.choose("Knight", "Page")
        return best(game)

    assert [choice(substance) for substance in (2, 3, 4)] == ["pass", "flash Surge 0", "pass"]


def test_it_solves_an_episode_that_would_cost_it_time():
    game = doctor_who("episodes")
    game.me.past(creature("Sage", support=3))
    give_episode(
        game.me, "future", episode("Leak", 3, "at the start of the solver's turn: the solver takes 1 hit")
    )

    assert best(game) == "solve Leak"


def test_the_lead_goes_to_the_seat_with_more_time():
    game = doctor_who("preparation", foe_time=("past", "future")).start()
    lead = game.terms.ruleset.coach.lead

    assert lead(game.game, 0) == -lead(game.game, 1) > 1
