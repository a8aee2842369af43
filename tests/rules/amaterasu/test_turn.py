import pytest

from rules.testing import dealt
from tests.rules.amaterasu.cast import (
    BURNS,
    barred,
    character,
    cited,
    dice,
    duel,
    out,
    rolling,
    six,
    yokai,
)


def opening(*cards, **options):
    """The first turn of a new game. Seat 0 has it, and the right to summon its `cards`."""
    for seed in range(50):
        game = duel("prebattle", seed=seed, **options)
        character(game, game.me, *cards, technique=24)
        for seat in game.seats[1:]:
            seat.hand(yokai(f"Guard {seat.number}"))
        game.foe.concede("game")
        if game.me.asked and game.me.can("summon"):
            return game
    raise AssertionError("seat 0 never goes first")


def test_a14_your_own_yokai_return_from_the_field_and_the_graveyard():
    game = duel("start", teams="2v1")
    me, ally, foe = game.seats
    me.field(yokai("Standing"))
    me.graveyard(yokai("Fallen"))
    ally.field(yokai("Ally"))
    ally.graveyard(yokai("Late Ally"))
    foe.field(yokai("Enemy"))

    game.start()

    assert me.hand == ["Standing", "Fallen"]
    assert (me.field, me.graveyard, foe.field) == (["Ally"], ["Late Ally"], ["Enemy"])


def test_a14_effects_at_the_start_of_the_turn_come_before_the_return():
    game = duel("start")
    game.me.field(yokai("Early", 1, "at the start of your turn: get technique +3 this turn"))
    assert len(dice(game)) == 3 and game.me.hand == ["Early"]


def test_a15_a_card_put_back_in_the_deck_is_gone_for_this_game():
    game = rolling(1, cards=[yokai("Comet", 1, "when summoned: return this to the deck")])
    game.me.choose("Comet")
    assert cited(game, "A15") == ["Seat 0's deck takes back Comet, which is gone for this game."]

    game.pass_until("prebattle", turn=5)
    assert (game.me.deck, game.me.hand) == (["Comet"], [])

    game.me.concede("game")
    assert game.me.hand == ["Comet"]


@pytest.mark.parametrize(("cards", "named"), [("this", "Comet"), ("an other card in your hand", "a card")])
def test_a15_a_card_from_the_hand_is_named_only_if_its_own_effect_has_shown_it(cards, named):
    game = duel("prebattle")
    game.me.hand(yokai("Comet", 1, f"from hand, activate: return {cards} to the deck"), yokai("Secret"))
    game.me.choose("Comet", *([] if cards == "this" else ["Secret"]))
    assert cited(game, "A15") == [f"Seat 0's deck takes back {named}, which is gone for this game."]


def test_a15_its_waiting_trigger_lapses():
    game = duel("prebattle")
    game.me.field(yokai("Priest", 1, "activate: destroy target enemy yokai; return that card to the deck"))
    game.foe.field(yokai("Curse", 1, "when this is destroyed: deal damage to all opponents"))
    game.me.choose("Priest", "Curse")
    assert game.foe.deck == ["Curse"] and game.foe.games_won == 0


def test_a15_an_effect_that_draws_takes_the_card_put_back_last():
    game = duel("prebattle")
    game.me.deck(yokai("Earlier"))
    game.me.field(yokai("Later", 1, "activate (return this to the deck): draw 1"))
    game.me.choose("Later")
    assert (game.me.hand, game.me.deck) == (["Later"], ["Earlier"])


@pytest.mark.parametrize("technique", [1, 2, 6])
def test_a16_you_roll_as_many_dice_as_your_technique(technique):
    game = duel("start")
    character(game, game.me, *six(), technique=technique)
    rolled = dice(game)
    assert len(rolled) == technique
    assert game.me.options == [*(f"summon {six()[die - 1]['name']}" for die in sorted(set(rolled))), "pass"]
    assert game.foe.view().panels["dice"] == game.me.view().panels["dice"]


def test_case_1_technique_3_rolls_2_2_and_5():
    cards = six()
    cards[1] = yokai("Two", 1, "when summoned: return this to hand")
    game = rolling(2, 2, 5, cards=cards)
    assert game.me.options == ["summon Two", "summon Five", "pass"]

    game.me.choose("Two", "Five")

    assert "Two" in game.me.hand and game.me.options == ["pass"]
    assert barred(game.me) == {"One": "A16", "Two": "A17", "Three": "A16", "Four": "A16", "Six": "A16"}


def test_a16_rights_lapse_with_the_turn():
    game = rolling(3)
    game.me.tool("counter", name="technique", amount=-1)
    assert game.me.can("summon", "Three")
    game.pass_until("prebattle", turn=5)
    assert game.me.options == ["pass"]


def test_a16_the_dice_light_the_cards_that_they_allow():
    def lit():
        [hand] = [zone for zone in game.me.view().zones if zone.id == "hand" and zone.seat == 0]
        return [card.name for card in hand.cards if any(badge.id == "summonable" for badge in card.badges)]

    def states():
        return [die["state"] for die in game.foe.view().panels["dice"]]

    game = rolling(4, 4, 1)
    assert (lit(), states()) == (["One", "Four"], ["open", "repeat", "open"])
    game.me.choose("Four")
    assert (lit(), states()) == (["One"], ["spent", "repeat", "open"])
    game.me.choose("pass")
    assert (lit(), states()) == ([], ["spent", "repeat", "lapsed"])


def test_a16_effects_cannot_ask_for_endless_dice():
    game = duel("start", rules=["for all players: technique is 9999"])
    assert len(dice(game)) == 24


def test_a17_a_yokai_is_summoned_to_the_teams_field_and_only_before_battle():
    game = rolling(1, 2, teams="2v1")
    game.me.choose("One", "pass")
    assert game.seats[1].field == ["One"]
    assert not game.me.can("summon") and barred(game.me)["Two"] == "A17"


def test_a17_the_card_must_be_in_your_hand():
    game = rolling(1, 2, cards=[yokai("Glutton", 1, "when summoned: discard 1"), yokai("Snack")])
    game.me.choose("Glutton", "Snack")
    assert game.me.graveyard == ["Snack"] and game.me.options == ["pass"]


def test_a18_the_first_turn_of_each_game_has_no_battle_phase():
    game = dealt("amaterasu", ["wrestler"])
    for _ in range(2):
        turn = game.turn
        game.seats[game.me.view().turn_seat].choose("pass")
        assert (game.turn, game.phase) == (turn + 1, "prebattle")
        game.seats[game.me.view().turn_seat].choose("pass")
        assert (game.turn, game.phase) == (turn + 1, "battle")
        game.me.concede("game")


def test_house_rule_first_turn_battle_still_keeps_the_truce():
    game = opening(yokai("Oni"), first_turn_battle=True, opening_truce=True)
    game.me.choose("Oni", "pass")
    assert game.phase == "battle" and barred(game.me) == {"Oni": "A18"}


def test_house_rule_opening_truce_spares_a_team_until_one_of_it_has_finished_a_turn():
    game = opening(yokai("Pebbles", 1, BURNS), games_to_win=3, opening_truce=True)
    game.me.choose("Pebbles", "Pebbles", "player")
    assert out(game) == [] and "takes no damage" in cited(game, "A18")[-1]

    game.pass_until("prebattle", turn=game.turn + 2)
    game.me.choose("Pebbles", "Pebbles", "player")
    assert game.me.games_won == 2


def test_a18_the_truce_covers_each_team_until_its_own_first_turn_ends():
    game = dealt("amaterasu", ["wrestler"], options={"teams": "1v1v1", "technique": 6, "opening_truce": True})
    first, second, _ = (game.seats[seat] for seat in game.game.state.order)
    first.choose("pass")
    game.match.answer(game.match.options[0])
    second.choose("pass", "attack")
    assert second.options == [f"strike {first.number}"]


def test_a18_there_is_no_truce_unless_the_room_asks_for_one():
    game = opening(yokai("Oni"), first_turn_battle=True)
    game.me.choose("Oni", "pass", "Oni", "strike")
    assert game.result.winners == (0,)


def test_a19_the_turn_player_declares_the_end_of_each_phase_but_the_start():
    game = duel("start")
    for phase in ("prebattle", "battle"):
        assert (game.phase, game.me.options, game.match.automatic_answer()) == (phase, ["pass"], None)
        game.me.choose("pass")
    assert game.foe.asked and game.turn == 4


def test_a19_the_prompt_says_when_a_phase_holds_nothing_more_to_do():
    game = duel("prebattle")
    game.me.field(yokai("Weary", 5, "activate: this cannot attack this turn"))
    prompts = []
    for choice in ("Weary", "pass", "pass"):
        prompts.append(game.me.view().question.prompt)
        game.me.choose(choice)
    assert prompts[0].startswith("Summon the yokai")
    assert prompts[1:] == [
        "You have nothing more to summon or activate.",
        "None of your yokai can attack now.",
    ]


def test_a19_the_start_phase_waits_while_it_holds_a_choice():
    game = duel("start")
    game.me.field(yokai("Early", 1, "at the start of your turn: may get technique +1 this turn"))
    assert game.phase == "start"
    game.me.choose("Early")
    assert game.phase == "prebattle" and len(dice(game)) == 1
