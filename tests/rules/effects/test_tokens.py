"""Tokens, copies, attachments, cards set aside, changed costs and prevented damage."""

import pytest

from tests.rules.effects.arena import arena, cast, spell, unit


@pytest.fixture
def game():
    return arena(known=[unit("Wisp", "when this is destroyed: gain 1 life")])


def shown(seat, name):
    return next(card for zone in seat.view().zones for card in zone.cards if card.name == name)


def test_a_token_ceases_to_exist_wherever_it_goes(game):
    game.me.field(unit("Real"))
    steps = "destroy a token unit; return a token unit to hand; rest all nontoken units"
    cast(game, f'create 3 "Wisp" tokens; {steps}')
    for _ in range(2):
        game.match.answer(game.match.options[0])
    assert (game.me.field, game.me.hand, game.me.discard, game.me.life) == (
        ["Real", "Wisp"],
        [],
        ["Spell"],
        11,
    )
    assert [each.text for each in shown(game.foe, "Wisp").badges] == ["Token"]
    assert (shown(game.foe, "Real").rested, shown(game.foe, "Wisp").rested) == (True, False)


def test_cards_made_in_a_hand_or_a_deck_stay(game):
    game.foe.field(unit("Giant", power=5))
    steps = "put a copy of target unit into your hand; create a token copy of all enemy units"
    cast(game, f'create 2 "Wisp" in your opponent\'s deck; {steps}; create a "Nothing" token', "Giant")
    assert ([*game.foe.deck].count("Wisp"), game.me.hand, game.me.field) == (2, ["Giant"], ["Giant"])
    assert not any(card.known for card in game.game.cards("deck", 1))


@pytest.mark.parametrize("ending", ["time", "leaving"])
def test_a_copy_has_the_other_s_numbers_and_lines_for_a_while(game, ending):
    game.foe.field(unit("Lord", "always: your units get +1 power", power=4))
    mimic, friend = game.me.field(
        unit("Mimic", "activate: this becomes a copy of target enemy unit this turn"), unit("Friend")
    )
    game.me.hand(spell("Recall", "return your units to hand"))
    game.me.choose("Mimic", "Lord")
    assert (game.me.field, mimic.power, friend.power) == (["Lord", "Friend"], 5, 2)
    game.me.choose("Recall") if ending == "leaving" else game.pass_until("main", 4)
    assert (mimic.face.key, friend.power) == ("Mimic", 1)


def test_an_attached_card_works_on_its_host_and_goes_with_it(game):
    host = game.foe.field(
        unit("Host", "activate: draw X, where X is the power of all cards attached to this", power=3)
    )
    game.me.hand(
        unit(
            "Curse", "when played: attach this to target enemy unit\nalways: the attached card gets -2 power"
        )
    )
    game.me.hand(spell("Bounce", "return all enemy units to hand"))
    game.me.choose("Curse", "Host")
    assert (host.power, [each.text for each in shown(game.foe, "Curse").badges]) == (1, ["On Host"])
    game.pass_until("main", 4)
    game.foe.choose("Host", "pass")
    game.me.choose("Bounce")
    assert (game.me.discard, game.foe.hand) == (["Curse", "Bounce"], ["Extra", "Host"])


def test_a_card_set_aside_comes_back_to_its_owner(game):
    game.foe.field(unit("Prisoner"))
    lines = "when played: set target enemy unit aside\n"
    lines += "when this leaves play: return the cards set aside with this to play"
    game.me.hand(unit("Jailer", lines), spell("Quit", "destroy your units"))
    game.me.choose("Jailer", "Prisoner")
    assert (game.foe.field, game.foe.discard) == ([], [])
    assert [each.text for each in shown(game.foe, "Jailer").badges] == ["Holds Prisoner"]
    game.me.choose("Quit")
    assert game.foe.field == ["Prisoner"]


def test_lines_change_costs_in_the_hand_and_only_its_holder_sees_that(game):
    game.me.field(unit("Apprentice", "always: your spells cost 1 less"))
    game.foe.field(unit("Tax", "always: all enemy units cost 2 more"))
    giant = game.me.hand(unit("Giant", "always: this costs 2 less for each unit", cost=7))
    bolt, theirs = game.me.hand(spell("Bolt", cost=0)), game.foe.hand(spell("Theirs", cost=3))
    game.start()
    assert (giant.cost, theirs.cost, shown(game.me, "Giant").values["cost"]) == (5, 3, 5)
    assert all(
        not card.values
        for zone in game.foe.view().zones
        if zone.id == "hand" and zone.seat == 0
        for card in zone.cards
    )
    game.me.choose(bolt, "Giant")
    assert (game.me.mana, giant.cost) == (0, 7)


def test_discounts_add_up_and_one_for_the_next_card_is_used_up(game):
    first, second, body = game.me.hand(spell("First", cost=4), spell("Second", cost=4), unit("Body", cost=1))
    cast(game, "your spells cost 1 less this turn; the next spell you play this turn costs 2 less")
    game.me.choose("Body")
    assert (first.cost, body.cost) == (1, 1)
    game.me.choose("First")
    assert (game.me.mana, second.cost) == (3, 3)
    game.pass_until("main", 4)
    assert second.cost == 4


def test_one_card_s_discount_is_secret_and_ends_when_it_moves(game):
    secret = game.me.hand(unit("Secret", cost=6))
    cast(game, "a unit in your hand costs 3 less for good", "Secret")
    assert secret.cost == 3 and "Secret" not in " ".join(game.log)
    game.me.choose("Secret")
    assert (game.me.mana, secret.cost) == (2, 6)


def test_a_shield_is_used_up_after_what_always_prevents(game):
    knight = game.me.field(unit("Knight", "always: this takes 1 less damage", health=9))
    hits = "; ".join(["deal 3 damage to your units"] * 3)
    cast(game, f"prevent the next 3 damage to your units this turn; {hits}; heal 1 damage from your units")
    assert knight.damage == 2 and "D3 3 damage to Knight is prevented." in game.log


def test_damage_to_players_is_prevented_lessened_or_replaced(game):
    game.foe.field(unit("Ward", "for you: take 1 less damage"))
    game.me.field(unit("Pact", "once a turn, if you would take damage, instead: draw 1"))
    hit = "deal 3 damage to all players"
    cast(
        game,
        f"prevent the next 1 damage to your opponent this turn; {hit}; {hit}; "
        f"prevent all damage to all players this turn; {hit}",
    )
    assert (game.me.life, len(game.me.hand), game.foe.life) == (7, 1, 7)


def test_a_card_is_immune_or_has_damage_replaced():
    game = arena(
        known=[
            {
                "type": "keyword",
                "name": "Shield",
                "effect": "if this would take damage, instead: this loses Shield for good",
            }
        ]
    )
    cards = game.me.field(
        unit("Paladin", "Shield"), unit("Rock", "always: this cannot be damaged"), unit("Plain")
    )
    hit = "deal 1 damage to all units"
    cast(game, f"{hit}; heal all units; {hit}; prevent all damage to all units this turn; {hit}")
    assert [each.damage for each in cards] == [1, 0, 1] and "D3 Plain is healed of 1 damage." in game.log
    assert not any("Paladin is healed" in line for line in game.log)
