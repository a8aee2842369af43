from random import Random

import pytest

from rules.kernel.errors import Refusal
from tests.rules.amaterasu.cast import (
    DESTROYS,
    NEGATES,
    barred,
    chain,
    cited,
    dice,
    duel,
    put_out,
    yokai,
)

GROWS = "activate: this gets +1 attack this turn"
FROM_HAND = f"from hand, {NEGATES}"
CHEERS = "when a yokai activates an effect: may get technique +1 this turn"


def unwound(game):
    return [(link["name"], link["outcome"]) for link in game.me.view().panels["unwound"]]


def test_a23_you_activate_your_own_from_the_field_before_battle():
    game = duel("prebattle", teams="2v1")
    game.me.field(yokai("Mine", 1, GROWS))
    game.me.hand(yokai("Held", 1, "activate: get technique +1 this turn"))
    game.me.graveyard(yokai("Dead", 1, "activate: get technique +1 this turn"))
    game.seats[1].field(yokai("Ally", 1, GROWS))

    assert game.me.options == ["activate Mine 0", "pass"] and barred(game.me)["Ally"] == "A23"
    game.me.choose("pass")
    assert not game.me.can("activate")


def test_a23_once_a_turn_even_if_the_card_leaves_and_returns():
    game = duel("prebattle")
    game.me.field(
        yokai("Blink", 1, "activate: return this to hand; summon this\nalways: this stays on the field")
    )
    game.me.choose("Blink")
    assert game.me.field == ["Blink"] and barred(game.me) == {"Blink": "A23"}
    game.pass_until("prebattle", turn=5)
    assert game.me.can("activate")


@pytest.mark.parametrize(("held", "offered"), [("Old Fox", True), ("Oni", False)])
def test_a23_an_effect_is_offered_only_if_the_hand_can_pay(held, offered):
    game = duel("prebattle")
    game.me.field(
        yokai("Priest", 1, "activate (discard a Fox yokai in your hand): get technique +1 this turn")
    )
    game.me.hand(yokai(held))
    assert game.me.can("activate") == offered


def test_a23_a_card_can_allow_any_number_of_uses():
    game = duel("prebattle")
    oni = game.me.field(yokai("Oni", 1, f"any number of times, {GROWS}"))
    game.me.choose("Oni", "Oni", "Oni")
    assert oni.attack == 4


@pytest.mark.parametrize("zone", ["hand", "graveyard"])
def test_a23_a_card_can_name_another_zone(zone):
    game = duel("prebattle")
    getattr(game.me, zone)(yokai("Ghost", 1, f"from {zone}, activate: summon this"))
    game.me.choose("Ghost")
    assert game.me.field == ["Ghost"]


def test_a23_a_card_can_name_the_battle_phase():
    game = duel("prebattle")
    oni = game.me.field(yokai("Oni", 1, f"in the battle phase, {GROWS}"))
    assert not game.me.can("activate")
    game.me.choose("pass", "activate")
    assert oni.attack == 2


@pytest.mark.parametrize("ally_is_out", [False, True])
def test_a23_a_card_can_serve_team_mates_while_its_player_is_in(ally_is_out):
    game = duel("prebattle", teams="2v1")
    for seat in game.seats[1:]:
        seat.field(yokai(f"Well {seat.number}", 1, "team-mates too, activate: roll 1 more summoning die"))
    if ally_is_out:
        put_out(game.seats[1])
    assert game.me.options == (["pass"] if ally_is_out else ["activate Well 1 0", "pass"])


def test_a24_a_forced_trigger_fires_and_a_may_is_asked():
    game = duel("battle")
    must, may, _ = game.me.field(
        yokai("Must", 1, "when a friendly yokai attacks: this gets +1 attack this turn"),
        yokai("May", 1, "when a friendly yokai attacks: may destroy this"),
        yokai("Oni", 9),
    )
    game.foe.field(yokai("Imp"))

    game.me.choose("Oni", "Imp")
    assert chain(game) == ["Must"] and game.me.options == ["use May 0", "pass"]
    assert game.me.view().question.prompt == "Oni is attacking. Will you use an effect?"
    game.me.choose("pass")

    assert must.attack == 2 and may.zone == "field"


def test_a24_triggers_met_at_once_go_on_the_chain_in_turn_order():
    game = duel("battle", teams="2v2")
    game.game.state.order = [1, 2, 0, 3]
    for seat in game.seats:
        seat.field(
            yokai(f"Eye {seat.number}", 1, "at the end of any player's turn: this gets +1 attack for good")
        )

    game.me.choose("pass")

    assert [name for name, _ in unwound(game)] == ["Eye 2", "Eye 1", "Eye 3", "Eye 0"]


def test_a24_a_trigger_met_while_a_chain_resolves_forms_the_next():
    game = duel("prebattle")
    oni = game.me.field(yokai("Oni", 1, GROWS))
    game.me.field(yokai("Imp", 1, "when this is destroyed: may deal damage to an opponent"))
    game.foe.field(
        yokai("Trap", 1, "once a turn, when an enemy yokai activates an effect: destroy target enemy yokai")
    )

    game.me.choose("Oni")
    game.foe.choose("Imp")

    assert oni.attack == 2 and chain(game) == [] and game.me.options == ["use Imp 0", "pass"]


def test_a24_a_trigger_fires_once_for_each_time_that_it_is_met():
    game = duel("prebattle")
    game.me.field(yokai("Storm", 1, "activate: destroy all enemy yokai"))
    game.me.field(yokai("Ghoul", 1, "when an enemy yokai is destroyed: may roll 1 more summoning die"))
    game.foe.field(yokai("First"), yokai("Second"))
    game.me.choose("Storm", "Ghoul", "Ghoul")
    assert len(dice(game)) == 2


def test_a25_a_continuous_effect_cannot_be_answered():
    game = duel("battle")
    game.me.field(yokai("Oni", 1, "always: this gets +5 attack"))
    game.foe.field(yokai("Crow", 5, NEGATES))
    game.me.choose("Oni", "Crow")
    assert game.foe.graveyard == ["Crow"] and unwound(game) == []


def test_a25_an_instead_cannot_be_answered_either():
    game = duel("battle")
    game.me.field(yokai("Cat", 1, "if this would be destroyed, instead: return this to hand"))
    game.foe.field(yokai("Crow", 5, NEGATES))
    game.me.choose("Cat", "Crow")
    assert game.me.hand == ["Cat"] and game.me.asked and len(cited(game, "A25")) == 2


def test_case_3_b_negates_the_effect_that_would_destroy_it():
    game = duel("prebattle")
    game.me.field(yokai("A", 1, DESTROYS))
    game.foe.field(yokai("B", 1, "when this is targeted: may negate that effect"))

    game.me.choose("A", "B")
    assert chain(game) == ["A"]
    game.foe.choose("B")

    assert game.foe.field == ["B"]
    assert unwound(game) == [("B", "resolved"), ("A", "negated")]


def test_a26_enemies_answer_first_then_allies_then_the_player():
    game = duel("prebattle", teams="3v2")
    game.game.state.order = [4, 2, 0, 1, 3]
    game.me.field(yokai("Oni", 1, GROWS))
    for seat in game.seats:
        seat.field(yokai(f"Fan {seat.number}", 1, CHEERS))

    game.me.choose("Oni")
    asked = []
    while chain(game):
        asked.append(game.match.question.seat)
        game.seats[asked[-1]].choose("pass")

    assert asked == [3, 4, 1, 2, 0]


def test_a26_an_answer_can_be_answered_and_the_last_resolves_first():
    game = duel("prebattle")
    game.me.field(yokai("Axe", 1, DESTROYS), yokai("My Crow", 1, NEGATES))
    game.foe.field(yokai("Crow", 1, NEGATES))

    game.me.choose("Axe", "Crow")
    game.foe.choose("Crow")
    assert chain(game) == ["Axe", "Crow"]
    game.me.choose("My Crow")

    assert unwound(game) == [("My Crow", "resolved"), ("Crow", "negated"), ("Axe", "resolved")]
    assert game.foe.graveyard == ["Crow"]


def test_a26_the_chain_is_shown_as_it_unwinds_and_until_the_next_turn_ends():
    game = duel("prebattle")
    game.me.field(yokai("Axe", 1, "activate: destroy an enemy yokai"))
    game.foe.field(yokai("Fan", 1, CHEERS), yokai("Imp"))

    game.me.choose("Axe")
    game.foe.choose("Fan")
    assert (chain(game), unwound(game)) == (["Axe"], [("Fan", "resolved")])
    game.me.choose("Imp")

    game.pass_until(turn=4)
    assert (chain(game), unwound(game)) == ([], [("Fan", "resolved"), ("Axe", "resolved")])
    game.pass_until(turn=5)
    assert unwound(game) == []


def test_a26_each_effect_answers_once_a_chain():
    game = duel("prebattle")
    echo = "when a yokai activates an effect: this gets +1 attack this turn"
    _, mine = game.me.field(yokai("Oni", 1, f"any number of times, {GROWS}"), yokai("Echo", 1, echo))
    theirs = game.foe.field(yokai("Far Echo", 1, echo))
    game.me.choose("Oni", "Oni")
    assert (mine.attack, theirs.attack) == (3, 3)


def test_a26_only_triggered_effects_answer_and_from_the_field():
    game = duel("prebattle")
    game.me.field(yokai("Axe", 1, DESTROYS))
    game.foe.field(yokai("Other Axe", 1, DESTROYS))
    game.foe.hand(yokai("Held Crow", 1, NEGATES))
    game.foe.graveyard(yokai("Dead Crow", 1, NEGATES))
    game.me.choose("Axe", "Other Axe")
    assert game.foe.field == []


def test_a26_each_of_two_triggers_met_at_once_can_be_answered():
    game = duel("battle")
    swells = "at the end of your turn: this gets +1 attack for good"
    first, second = (
        game.me.field(yokai("First", 1, swells)),
        game.me.field(yokai("Second", 1, swells), arrived=1),
    )
    game.foe.field(yokai("Crow", 1, NEGATES))

    game.me.choose("pass")
    game.foe.choose("pass", "Crow")

    assert (first.attack, second.attack) == (1, 2)


def test_a26_a_card_that_says_so_answers_from_the_hand():
    game = duel("prebattle")
    game.me.field(yokai("Axe", 1, DESTROYS))
    game.foe.field(yokai("Imp"))
    game.foe.hand(yokai("River", 1, FROM_HAND))

    game.me.choose("Axe", "Imp")
    game.foe.choose("River")

    assert game.foe.field == ["Imp"] and any("River" in line for line in cited(game, "A24"))


@pytest.mark.parametrize(
    ("effect", "phase", "moves"),
    [
        (FROM_HAND, "prebattle", ["activate"]),
        ("from hand, when you are attacked: may summon this", "battle", ["attack", "strike"]),
    ],
)
def test_a26_the_offer_to_use_the_hand_rests_on_public_facts_alone(effect, phase, moves):
    def offered(held, gone):
        game = duel(phase)
        game.me.field(yokai("Oni", 1, GROWS))
        game.foe.hand(*held)
        game.foe.deck(*gone)
        for verb in moves:
            game.match.answer(next(option for option in game.match.options if option.verb == verb))
        return game

    trap, blank = yokai("Trap", 1, effect), yokai("Blank")
    armed, unarmed = offered([trap], [blank]), offered([blank], [trap])

    assert armed.foe.options == ["use Trap 0", "pass"] and unarmed.foe.options == ["pass"]
    assert armed.me.view() == unarmed.me.view()
    assert {len(armed.match.sample(0, Random(seed)).options) for seed in range(12)} == {1, 2}
    assert offered([], [trap, blank]).game.state.chain == []
    assert "use an effect" not in str(offered([blank], []).foe.view().question)


def test_a26_a_forced_trigger_cannot_work_from_the_hand():
    with pytest.raises(Refusal, match="hidden place"):
        duel("battle").me.hand(yokai("Tell", 1, "from hand, when you are attacked: summon this"))


def test_a26_an_effect_whose_target_has_gone_does_nothing_to_it():
    game = duel("prebattle")
    game.me.field(yokai("Axe", 1, DESTROYS))
    game.foe.field(yokai("Fox", 1, "when this is targeted: return this to hand"))
    game.me.choose("Axe", "Fox")
    assert game.foe.hand == ["Fox"]


def test_a27_a_negated_effect_does_nothing_but_its_cost_and_use_are_spent():
    game = duel("prebattle")
    oni = game.me.field(
        yokai("Oni", 1, "activate (discard 1): this gets +5 attack this turn; deal damage to you")
    )
    game.me.hand(yokai("Snack"), yokai("Spare"))
    game.foe.field(yokai("Crow", 1, NEGATES))

    game.me.choose("Oni", "Snack")
    game.foe.choose("Crow")

    assert (oni.attack, game.foe.games_won, game.me.graveyard, game.me.options) == (1, 0, ["Snack"], ["pass"])
    assert cited(game, "A27") == ["The activation of Oni is negated.", "The effect of Oni does nothing."]


def test_triggers_that_feed_each_other_are_rolled_back_and_can_be_skipped():
    game = duel("prebattle", strict=False)
    game.me.field(yokai("Axe", 1, DESTROYS))
    game.foe.field(yokai("Phoenix", 1, "when this is destroyed: summon this\nwhen summoned: destroy this"))

    game.me.choose("Axe", "Phoenix")
    assert "went round without end" in game.log[-1]
    game.me.choose("skip_effect", "Phoenix")

    assert chain(game) == [] and game.me.options == ["pass"]
