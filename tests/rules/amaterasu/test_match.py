import re

import pytest

from rules.games.amaterasu.ruleset import RULESET
from rules.kernel.errors import Refusal
from rules.testing import bundled_terms, dealt
from tests.rules.amaterasu.cast import BURNS, DESTROYS, NEGATES, chain, cited, duel, out, put_out, yokai

REVIVES = "activate: bring back a player of your team"


def names_in(view, zone, **holder):
    [(per, number)] = holder.items()
    [found] = [each for each in view.zones if each.id == zone and getattr(each, per) == number]
    return [card.name for card in found.cards]


def test_a7_a_team_shares_its_field_and_graveyard():
    game = duel("battle", teams="2v2")
    me, ally, foe, other_foe = game.seats
    me.field(yokai("Mine", 9))
    ally.field(yokai("Ours"))
    foe.field(yokai("First"))
    other_foe.field(yokai("Second"))

    me.choose("Mine", "First", "Mine", "Second")

    assert names_in(me.view(), "field", team=0) == ["Mine", "Ours"]
    assert names_in(me.view(), "graveyard", team=1) == ["First", "Second"]


def test_a7_only_team_mates_see_a_hand():
    game = duel("battle", teams="2v2")
    game.me.hand(yokai("Secret"))
    seen = [names_in(game.match.view(seat), "hand", seat=0) for seat in (0, 1, 2, 3, None)]
    assert seen == [["Secret"], ["Secret"], [], [], []]


def test_house_rule_open_hands_shows_them_to_all():
    game = duel("battle", open_hands=True)
    game.me.hand(yokai("Secret"))
    assert names_in(game.foe.view(), "hand", seat=0) == ["Secret"]


def test_a8_the_match_opens_by_stating_the_winning_condition():
    game = dealt("amaterasu", options={"games_to_win": 4})
    assert cited(game, "A8") == ["The match begins. The first team to take 4 games wins."]
    assert game.log.index("A8 " + cited(game, "A8")[0]) < game.log.index("A10 " + cited(game, "A10")[0])


def test_a8_the_stated_condition_follows_the_scenario():
    game = dealt("amaterasu", rules=["for all players: games to win is 1"])
    assert cited(game, "A8") == ["The match begins. The first team to take 1 game wins."]


@pytest.mark.parametrize(
    ("layout", "teams"),
    [
        ("1v1", (0, 1)),
        ("1v2", (0, 1, 1)),
        ("2v1", (0, 0, 1)),
        ("2v2", (0, 0, 1, 1)),
        ("1v3v2", (0, 1, 1, 1, 2, 2)),
    ],
)
def test_house_rule_teams_seats_them_in_blocks(layout, teams):
    assert bundled_terms(RULESET, options={"teams": layout}).teams == teams


def test_a9_every_layout_of_two_or_three_teams_up_to_six_players_is_offered():
    [rule] = [each for each in RULESET.house_rules if each.id == "teams"]
    assert len(set(rule.choices)) == 15 + 20
    for unfit in ("4v3", "1v1v1v1", "2", "0v2", "two"):
        with pytest.raises(Refusal):
            rule.read(unfit)


def test_a9_the_second_game_wins_the_match_for_those_who_are_out_too():
    game = duel("battle", teams="2v1")
    game.me.set(games_won=1)
    put_out(game.seats[1])
    game.me.field(yokai("Oni"))

    game.me.choose("Oni", "strike")

    assert (game.result.winners, game.result.rule) == ((0, 1), "A9")


@pytest.mark.parametrize(
    ("needed", "won", "ends"), [(1, 0, True), (2, 0, False), (3, 1, False), (3, 2, True)]
)
def test_house_rule_games_to_win(needed, won, ends):
    game = duel("battle", games_to_win=needed)
    game.me.set(games_won=won)
    game.me.field(yokai("Oni"))
    game.me.choose("Oni", "strike")
    assert (game.result is not None) == ends


def test_a10_turns_go_from_the_highest_total_down_and_only_ties_roll_again():
    ties = 0
    for seed in range(12):
        game = dealt("amaterasu", options={"teams": "3v3"}, seed=seed)
        rolls = {seat: [] for seat in range(6)}
        for line in cited(game, "A10"):
            if found := re.match(r"Seat (\d).* (\d) \+ (\d) = (\d+)", line):
                seat, first, second, total = map(int, found.groups())
                assert first + second == total
                rolls[seat].append(total)
        order = game.game.state.order
        assert order == sorted(rolls, key=rolls.get, reverse=True)
        assert game.me.view().turn_seat == order[0]
        for seat, own in rolls.items():
            for count in range(1, len(own) + 1):
                tied = any(other != seat and rolls[other][:count] == own[:count] for other in rolls)
                assert tied == (count < len(own))
                ties += tied
    assert ties


def test_a10_the_order_is_rolled_again_for_each_game():
    game = dealt("amaterasu")
    game.me.concede("game")
    assert sum(line.startswith("The order of turns") for line in cited(game, "A10")) == 2


def test_a11_a_game_starts_with_whole_decks_in_hand_and_everyone_in():
    game = duel("prebattle", teams="2v1")
    me, ally, foe = game.seats
    put_out(ally)
    me.field(yokai("Oni", 1, "activate: get technique +3 for good; deal damage to an opponent"))
    ally.deck(yokai("Gone"))
    foe.graveyard(yokai("Dead"))

    me.choose("Oni", "player")

    assert (me.hand, ally.hand, foe.hand) == (["Oni"], ["Gone"], ["Dead"])
    assert out(game) == [] and (ally.damage, foe.damage) == (0, 0)
    assert me.view().seats[0].scores["dice"] == 0
    assert (me.games_won, ally.games_won, foe.games_won) == (1, 1, 0)


def test_a11_a_hand_that_an_effect_was_showing_is_hidden_again():
    game = duel("prebattle")
    game.me.field(yokai("Spy", 1, "activate: discard a card in an opponent's hand"))
    game.foe.hand(yokai("Secret"))
    game.me.choose("Spy")
    assert names_in(game.me.view(), "hand", seat=1) == ["Secret"]
    game.me.concede("game")
    assert names_in(game.me.view(), "hand", seat=1) == []


def test_a12_effect_damage_puts_a_player_out_and_their_turns_are_skipped():
    game = duel("prebattle", teams="1v2")
    game.me.field(yokai("Pebbles", 1, BURNS))

    game.me.choose("Pebbles", ("player", "1"), "pass", "pass")

    assert out(game) == [1]
    assert game.seats[2].asked


def test_a12_a_player_who_is_brought_back_keeps_their_place():
    game = duel("prebattle", teams="2v1")
    me, ally, _ = game.seats
    put_out(ally)
    me.field(yokai("Healer", 1, REVIVES))

    me.choose("Healer", "player", "pass", "pass")

    assert out(game) == [] and ally.asked and ally.damage == 0


def test_a12_their_yokai_stay_and_only_continuous_and_forced_effects_work():
    game = duel("prebattle", teams="1v2")
    me, gone, mate = game.seats
    put_out(gone)
    axe = me.field(yokai("Axe", 9, DESTROYS))
    gone.field(yokai("Fog", 1, "always: all enemy yokai get -2 attack"), yokai("Crow", 1, NEGATES))
    gone.field(yokai("Curse", 1, "when this is destroyed: target enemy yokai gets -3 attack this turn"))

    me.choose("Axe", "Curse")

    assert not gone.asked
    assert mate.view().question.prompt.startswith("For Seat 1, who is out:")
    mate.choose("Axe")
    assert axe.attack == 4
    game.pass_until("prebattle", turn=5)
    assert gone.field == ["Fog", "Crow"]


def test_a12_an_out_players_instead_effect_is_offered_to_their_team_mate():
    game = duel("battle", teams="1v2")
    me, gone, mate = game.seats
    put_out(gone)
    me.field(yokai("Axe", 9))
    gone.field(yokai("Blue Oni", 5, "if a team yokai would be destroyed, instead: may discard this"))
    mate.field(yokai("Red Oni", 6))

    me.choose("Axe", "Red Oni")
    assert mate.view().question.prompt.startswith("For Seat 1, who is out:")
    mate.choose("yes")

    assert mate.field == ["Red Oni"] and mate.graveyard == ["Blue Oni"]


def test_a12_with_no_team_mate_in_the_player_still_chooses():
    game = duel("battle", teams="1v1v1")
    me, gone, _ = game.seats
    put_out(gone)
    me.field(yokai("Oni", 9))
    gone.field(yokai("Curse", 1, "when this is destroyed: deal damage to an opponent"))

    me.choose("Oni", "Curse")

    assert gone.options == ["player 2", "player 0"]


def test_a12_a_turn_player_who_goes_out_ends_the_turn():
    game = duel("prebattle", teams="2v1")
    game.me.field(yokai("Bomb", 1, "activate: deal damage to you"))
    game.me.choose("Bomb")
    assert out(game) == [0] and game.seats[1].asked and game.turn == 4


def test_a12_what_lasts_until_a_skipped_turn_ends_at_its_place():
    game = duel("prebattle", teams="2v1")
    bomb = game.me.field(
        yokai("Bomb", 1, "activate: this gets +5 attack until your next turn; deal damage to you")
    )
    game.me.choose("Bomb")
    game.pass_until(turn=5)
    assert bomb.attack == 6
    game.pass_until(turn=6)
    assert bomb.attack == 1


def test_a12_the_damage_counter_puts_a_player_out_and_back_by_hand():
    game = duel("prebattle", teams="1v2")
    game.me.tool("counter", name="damage", holder=1, amount=1)
    assert out(game) == [1]
    game.me.tool("counter", name="damage", holder=1, amount=-1)
    assert out(game) == []


def test_a13_of_three_teams_the_last_one_in_takes_the_game():
    game = duel("battle", teams="1v1v1")
    game.me.field(yokai("Oni"))
    game.me.choose("Oni", ("strike", "1"))
    assert game.me.games_won == 0
    game.me.choose("Oni", "strike")
    assert game.me.games_won == 1


def test_a13_if_all_go_out_at_once_nobody_takes_the_game():
    game = duel("prebattle")
    game.me.field(yokai("Quake", 1, "activate: deal damage to all players"))
    game.me.choose("Quake")
    assert cited(game, "A13") == ["Nobody takes the game."]
    assert (game.me.games_won, game.foe.games_won, game.result, out(game)) == (0, 0, None, [])


def test_a13_games_that_nobody_can_take_draw_the_match():
    game = dealt("amaterasu", rules=["for all players: lose if there is no friendly yokai"])
    assert (game.result.winners, game.result.rule) == ((), "A13")
    assert cited(game, "A13").count("Nobody takes the game.") == 5


def test_a13_the_game_ends_at_once_and_drops_the_chain():
    game = duel("prebattle")
    game.me.field(yokai("Pebbles", 1, BURNS))
    game.foe.field(
        yokai("Mirror", 1, "when an enemy yokai activates an effect: deal damage to all opponents")
    )
    game.me.choose("Pebbles")
    assert (game.me.games_won, game.foe.games_won, chain(game)) == (0, 1, [])


def test_a13_conceding_a_game_gives_up_only_that_game():
    game = duel("battle")
    game.me.concede("game")
    assert (game.foe.games_won, game.result, out(game)) == (1, None, [])
    game.me.concede("game")
    assert (game.result.winners, game.result.rule) == ((1,), "A9")


def test_a13_conceding_the_match_ends_it():
    game = duel("battle")
    game.foe.concede("match")
    assert (game.result.winners, game.result.rule) == ((0,), "A13")


def test_a13_a_team_plays_on_without_one_who_conceded_the_match():
    game = duel("prebattle", teams="2v1")
    me, ally, foe = game.seats
    me.field(yokai("Healer", 1, REVIVES))
    ally.concede("match")
    assert me.options == ["pass"]
    foe.concede("game")
    assert out(game) == [1] and game.result is None
    me.concede("match")
    assert game.result.winners == (2,)


def test_a13_conceding_does_not_stop_the_chain():
    game = duel("prebattle", teams="1v2")
    me, foe, _ = game.seats
    me.field(yokai("Axe", 1, DESTROYS))
    foe.field(yokai("Crow", 1, NEGATES))
    me.choose("Axe", "Crow")

    foe.concede("game")

    assert foe.graveyard == ["Crow"] and me.asked


def test_a13_a_forced_choice_passes_to_a_team_mate_when_its_player_concedes():
    game = duel("battle", teams="1v2")
    me, foe, mate = game.seats
    me.field(yokai("Oni", 9), yokai("Imp"))
    foe.field(yokai("Curse", 1, "when this is destroyed: destroy target enemy yokai"))
    me.choose("Oni", "Curse")

    foe.concede("game")
    mate.choose("Oni")

    assert me.graveyard == ["Oni"]
