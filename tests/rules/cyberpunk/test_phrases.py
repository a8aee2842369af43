"""Cyberpunk's own phrases in the effect language."""

import pytest

from tests.rules.cyberpunk.cast import (
    attack,
    cyber,
    cyberpunk,
    equipment,
    event,
    hire,
    location,
    operation,
    runner,
    sponsor,
    vehicle,
    weapon,
)


def casting(effect, phase="shopping"):
    game = cyberpunk(phase)
    game.me.hand(event("Trick", effect))
    return game


def test_an_effect_draws_from_decks_of_your_choice_with_no_penalty():
    game = cyberpunk("shopping", deck=1)
    game.me.hand(event("Trick", "when played: draw 3"))
    game.me.choose("Trick", "gear", "runs")
    assert game.me.hand == ["Spare", "Extra"] and game.foe.ops == 0


@pytest.mark.parametrize(
    ("wanted", "decks"), [("runner", ["runs"]), ("equipment card", ["gear"]), ("card", ["runs", "gear"])]
)
def test_a_search_offers_the_decks_that_could_hold_the_card(wanted, decks):
    game = casting(f"when played: search for 1 {wanted}")
    game.me.choose("Trick")
    assert game.me.options == [f"search {deck}" for deck in decks]
    game.me.choose(decks[0], "take")
    assert game.me.hand == ["Extra" if decks[0] == "runs" else "Spare"]


def test_a_card_returns_to_its_own_deck_and_its_gear_is_trashed():
    game = casting("when played: return all weapons to the deck; return all runners to the deck")
    hire(game.me, runner("Thug"), weapon("Gun"), cyber("Arm"))
    game.me.choose("Trick")
    assert "Gun" in game.me.gear_deck and "Thug" in game.me.runs_deck
    assert game.me.gear_trash == ["Arm", "Trick"]


def test_an_ability_costs_money_that_its_own_card_cannot_raise():
    game = cyberpunk("shopping")
    vault = game.me.locations(location("Vault", 9, effect="activate (pay 3 EB): gain 1 ops point"))
    shop = game.me.locations(location("Shop", 3))
    game.me.choose("activate", "pay")
    assert (game.me.ops, shop.rested, vault.rested) == (1, True, False) and not game.me.can("activate")


def test_paying_can_be_a_step_of_an_effect():
    game = casting("when played: may pay 2 EB; if you do, gain 5 ops points")
    shop = game.me.locations(location("Shop", 2))
    game.me.choose("Trick", "yes", "pay")
    assert game.me.ops == 5 and shop.rested


def test_a_discount_is_for_one_kind_of_card_and_one_player():
    game = cyberpunk("shopping")
    game.me.sponsor(sponsor(income=9, effect="for you: pay 2 less for weapons"))
    game.foe.sponsor(sponsor("Rival", effect="for you: pay 1 less for gear"))
    game.me.hand(weapon("Gun", cost=5), weapon("Shiv", cost=1), cyber("Arm", cost=5))
    assert game.me.options == ["play Gun 3", "play Shiv 0", "play Arm 5", "pass"]


@pytest.mark.parametrize(("roles", "arrests"), [("cop", 1), ("solo", 0)])
def test_an_effect_arrests_only_with_a_cop_in_play(roles, arrests):
    game = casting("when played: arrest all runners; gain 1 ops point")
    hire(game.me, runner("Officer", roles=roles, effect="when this makes an arrest: gain 2 ops points"))
    hire(game.foe, runner("Punk"))
    game.me.choose("Trick")
    assert (game.me.arrests, len(game.foe.hand), game.me.ops) == (arrests, arrests, 1 + 2 * arrests)


def test_shifting_a_runs_security_protects_even_an_empty_stash():
    game = cyberpunk("action")
    hire(game.me, runner("Thug", short=2))
    game.foe.sponsor(sponsor(effect="when you are attacked: shift this run's M-Sec by +3"))
    attack(game, "raid", "Thug")
    assert "C29 Offense 2 falls short of the M-Sec 3 of Seat 1's stash." in game.log


def test_a_run_sets_off_triggers_and_what_lasts_for_it_ends_with_it():
    game = cyberpunk("action")
    thug = hire(game.me, runner("Thug", effect="when this is sent: this gets +5 short offense for this run"))
    game.me.sponsor(sponsor(effect="when you win an attack: gain X ops points, where X is that amount"))
    game.foe.locations(location("Bank", m_sec=5, ops=3, effect="when this is attacked: gain 1 ops point"))
    hire(game.foe, runner("Guard", defense=5, effect="when this defends: gain 10 ops points"))
    attack(game, "Bank", "Thug", defenders=["Guard"])
    assert (game.me.ops, game.foe.ops, thug.short) == (6, 11, 0)


def test_an_operation_is_solved_by_its_owner_and_trashed_by_an_attack():
    game = cyberpunk("action")
    job = operation(
        "Job", effect="when this is solved: gain 1 ops point\nwhen this is trashed: gain 10 ops points"
    )
    game.me.runners(runner("A"), runner("B"))
    mine, theirs = game.me.operations(job), game.foe.operations(job)
    game.me.choose(mine, "A", "go")
    attack(game, theirs, "B")
    assert (game.me.ops, game.foe.ops) == (1, 10)


@pytest.mark.parametrize(
    ("timing", "asked"),
    [("during a run", [0, 1]), ("during your run", [0]), ("during an attack on you", [1])],
)
def test_an_ability_can_be_tied_to_a_side_of_a_run(timing, asked):
    game = cyberpunk("action")
    hire(game.me, runner("Thug"))
    for seat in game.seats:
        seat.sponsor(sponsor(effect=f"{timing}, activate (rest this): gain 1 ops point"))
    assert not game.me.can("activate")
    attack(game, "raid", "Thug")
    for seat in asked:
        game.seats[seat].choose("activate")
    assert game.me.view().panels["run"] is None


@pytest.mark.parametrize(
    ("group", "names"),
    [
        ("cop", ["Cop"]),
        ("cyberpsycho", ["Mad Cop"]),
        ("government runner", ["Cop"]),
        ("legendary card", ["Blade"]),
        ("runner carrying a vehicle", ["Cop"]),
        ("vehicle", ["Car"]),
        ("melee weapon", ["Blade"]),
        ("equipment card", ["Car", "Blade", "Drone"]),
        ("gear card", ["Car", "Blade", "Drone", "Arm"]),
        ('card with the trait "robot"', ["Drone"]),
        ('card with the trait "arms"', ["Arm"]),
        ("bar", ["Club"]),
    ],
)
def test_cards_are_described_by_role_faction_trait_and_gear(group, names):
    game = casting(f"when played: rest target {group}")
    hire(game.foe, runner("Cop", roles="cop", faction="government"), vehicle("Car"))
    blade = weapon("Blade", "melee", legendary="yes")
    hire(game.foe, runner("Mad Cop", 1, roles="cop"), blade, equipment("Drone", "robot"), cyber("Arm"))
    game.foe.locations(location("Club", traits="bar"))
    game.me.choose("Trick")
    assert game.me.options == [f"choose {name}" for name in names]


def test_gear_can_fall_in_its_runners_place():
    game = casting("when played: deal 9 damage to all enemy runners")
    heart = cyber("Heart", effect="if this card's runner would be trashed, instead: trash this")
    hire(game.foe, runner("Guard"), heart)
    game.me.choose("Trick")
    assert game.foe.runners == ["Guard"] and game.foe.gear_trash == ["Heart"]


def test_an_extra_rule_changes_a_house_rule_for_everyone():
    game = cyberpunk("draw", rules=["for all players: draws a turn -1"])
    game.me.choose(("draw", "runs"), ("draw", "runs"))
    assert game.phase == "shopping"
