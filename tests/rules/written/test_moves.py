"""What a line under Moves offers, refuses and does."""

import pytest

from rules.catalog import find_template
from rules.catalog.failures import InvalidRuleset
from tests.rules.written.sketches import MINIONS, SUITS, at_table, written

DRAFT = """
Keywords
  Guard: enemies must attack a minion with Guard if they can
  Foresee N: look at the top N cards of your deck; put any number of them on the bottom
Set-up
  each player shuffles their deck and draws 3
  the second player draws 1
Turn
  Start: gain 1 crystal, up to 10; set your mana to your crystals; ready your minions; draw 1
  Main: make any number of moves
Moves
  Summon (main): choose a minion in your hand; pay its cost in mana; put it onto your board
  Cast (main): choose a spell in your hand; pay its cost in mana; resolve it; discard it
  Attack (main): choose a ready minion of yours, and an enemy minion or your opponent;
    rest the attacker; each deals damage equal to its attack to the other
Always
  a minion whose damage is at least its health is destroyed
End
  a player with 0 life or less loses
"""
CARDS = """name,type,cost,attack,health,effect
Imp,minion,1,2,1,
Ox,minion,3,3,4,Guard
Spark,spell,1,,,when played: deal 2 damage to your opponent
Clerk,minion,1,1,1,always: your spells cost 1 less
Net,minion,1,1,1,always: all enemy minions cannot attack
"""
DUEL = written(DRAFT, CARDS, counters={"life": 20, "mana": 0, "crystals": 0})


def with_moves(*moves, cards=MINIONS, **setup):
    lines = "".join(f"  {each}\n" for each in moves)
    text = f"Turn\n  Main: make any number of moves\nMoves\n{lines}End\n  the game ends after 9 rounds"
    return at_table(written(text, cards, **setup))


def reasons(seat, ruleset):
    return [ruleset.words[f"rule.{rule}"].en for rule in seat.view().question.barred.values()]


def test_a_card_is_offered_if_its_cost_can_be_paid_and_the_other_says_why_not():
    game = at_table(DUEL)
    game.me.hand("Imp", "Ox")
    game.me.set(mana=2)
    assert game.me.options == ["summon Imp", "pass"]
    assert reasons(game.me, DUEL) == ["Summon: pay its cost in mana."]
    game.me.choose("Imp")
    assert (game.me.play, game.me.mana) == (["Imp"], 1)


def test_a_spell_is_resolved_and_discarded_and_can_end_the_game():
    game = at_table(DUEL)
    game.me.hand("Spark")
    game.me.set(mana=1)
    game.foe.set(life=2)
    game.me.choose("Spark")
    assert list(game.result.winners) == [0]


def test_a_fight_deals_both_blows_at_once_and_damage_stays():
    game = at_table(DUEL)
    game.me.play("Imp")
    ox = game.foe.play("Ox")
    game.me.choose("Imp")
    if game.me.can("Ox"):
        game.me.choose("Ox")
    assert (game.me.discard, ox.damage) == (["Imp"], 2)


def test_a_keyword_that_is_a_rule_narrows_the_targets():
    game = at_table(DUEL)
    game.me.play("Imp")
    game.foe.play("Ox", "Ox", "Clerk")
    game.me.choose("Imp")
    assert game.me.options == ["choose Ox", "choose Ox"]


def test_a_card_changes_what_a_rule_charges_and_allows():
    game = at_table(DUEL)
    game.me.play("Clerk")
    game.foe.play("Net")
    game.me.hand("Spark")
    assert game.me.options == ["cast Spark", "pass"]


def test_a_move_that_begins_with_its_step_still_has_to_be_paid_for():
    game = with_moves("Summon: put a minion from your hand onto your board; pay its cost in mana")
    game.me.hand("Imp", "Ox")
    game.me.set(mana=1)
    assert game.me.options == ["summon Imp", "pass"]
    game.me.choose("Imp")
    assert (game.me.play, game.me.mana) == (["Imp"], 0)


def test_losing_a_counter_before_the_first_step_is_a_cost():
    game = with_moves(
        "Hire: choose a minion in your hand; lose mana equal to its cost; put it onto your board"
    )
    game.me.hand("Imp", "Ox")
    game.me.set(mana=1)
    assert game.me.options == ["hire Imp", "pass"]


def test_a_card_cannot_pay_for_itself():
    game = with_moves(
        "Summon: choose a minion in your hand; pay its cost by discarding cards in your hand; "
        "put it onto your board"
    )
    game.me.hand("Imp", "Ox", "Spark")
    assert game.me.options == ["summon Imp", "pass"]
    game.me.choose("Imp", "Spark")
    assert (game.me.play, game.me.hand, game.me.discard) == (["Imp"], ["Ox"], ["Spark"])


def test_a_chosen_number_is_x():
    game = with_moves("Pray: choose a number from 1 to your mana; pay X mana; gain X life")
    game.me.set(mana=3, life=1)
    assert game.me.options == ["pray 1", "pray 2", "pray 3", "pass"]
    game.me.choose("2")
    assert (game.me.mana, game.me.life) == (1, 3)


def test_a_move_can_be_limited_to_once_a_turn():
    game = with_moves("Pray (once a turn): gain 1 life")
    game.me.choose("pray")
    assert not game.me.can("pray")
    game.pass_until(turn=5)
    assert game.me.can("pray")


def test_their_is_the_player_who_was_chosen():
    game = with_moves("Rob: choose an opponent; take a random card from their hand", players=3)
    game.me.hand("Imp")
    game.foe.hand("Ox")
    game.me.choose("rob", "2")
    assert (game.me.hand, game.foe.hand) == (["Imp", "Ox"], [])


@pytest.mark.parametrize(
    ("steps", "zone"),
    [
        ("return an enemy minion to hand", "hand"),
        ("return an enemy minion to its owner's hand", "hand"),
        ("choose an enemy minion; return it to hand", "hand"),
        ("choose an enemy minion; shuffle it into the deck", "deck"),
        ("put an enemy minion on top of the deck", "deck"),
        ("put an enemy minion into the discards", "discard"),
    ],
)
def test_a_card_that_leaves_play_goes_to_its_owners_zone(steps, zone):
    game = with_moves(f"Push: {steps}")
    game.foe.play("Ox")
    game.me.choose("Ox")
    assert getattr(game.foe, zone) == ["Ox"]


def test_a_card_of_the_table_goes_to_the_discards_of_whoever_discards_it():
    game = with_moves("Scrap: choose a card in the market; discard it", zones={"market": {"per": "table"}})
    game.me.market("Ox", owner=1, home="market")
    game.me.choose("Ox")
    assert (game.me.discard, game.foe.discard) == (["Ox"], [])


def test_a_suit_must_be_followed_if_able():
    rule = "Lay: choose a card in your hand; it must match the suit of the first card in the trick if able"
    rule += "; put it into the trick"
    game = with_moves(rule, cards=SUITS, zones={"trick": {"per": "table"}})
    game.me.trick("5 of Hearts")
    game.me.hand("1 of Hearts", "2 of Spades")
    assert game.me.options == ["lay 1 of Hearts", "pass"]
    game.me.choose("1 of Hearts")
    assert game.me.options == ["lay 2 of Spades", "pass"]


def test_a_run_is_picked_only_from_cards_that_can_complete_it():
    game = with_moves(
        "Meld: choose 3 or more cards in your hand of one suit in a run of rank; put them onto your board",
        cards=SUITS,
    )
    game.me.hand("1 of Hearts", "2 of Hearts", "3 of Hearts", "4 of Spades", "6 of Hearts")
    assert game.me.options == ["meld 1 of Hearts", "meld 2 of Hearts", "meld 3 of Hearts", "pass"]
    game.me.choose("2 of Hearts", "1 of Hearts")
    if game.me.can("3 of Hearts"):
        game.me.choose("3 of Hearts")
    assert game.me.hand == ["4 of Spades", "6 of Hearts"]


def test_a_bought_card_becomes_the_buyers_and_the_market_is_refilled():
    game = at_table(find_template("deckbuilder"))
    game.me.supply("Pearl")
    bought, *_ = game.me.market("Boathouse", *["Lighthouse"] * 4, owner=1)
    game.me.set(coins=3)
    game.me.choose(("buy", "Boathouse"))
    assert (game.me.discard, bought.owner) == (["Boathouse"], 0)
    assert "Pearl" in game.me.market


def test_a_response_resolves_before_what_it_answers():
    game = at_table(find_template("blockers"))
    game.me.row(*["Homestead"] * 4)
    game.foe.row(*["Homestead"] * 2)
    game.me.hand("Landslide")
    game.foe.hand("Refusal")
    game.foe.deck("Page")
    game.foe.play("Griffin")
    game.me.choose("Landslide")
    if game.me.can("Griffin"):
        game.me.choose("Griffin")
    game.foe.choose("Refusal")
    assert (game.foe.play, game.me.discard, game.foe.hand) == (["Griffin"], ["Landslide"], ["Page"])


@pytest.mark.parametrize(
    ("step", "gained"),
    [
        ("gain 1 mana for each minion in the board", (2, 0)),
        ("gain 1 mana for every 5 life you have; shuffle the deck", (4, 0)),
        ("each player gains 1 mana for each of their minions", (2, 3)),
        ("each player gains 1 mana for each minion they control", (2, 3)),
        ("each player gains 2 mana for each card in their hand", (0, 2)),
        ("each player gains 1 mana for every 5 life they have", (4, 1)),
    ],
)
def test_for_each_counts_once_and_their_is_each_players_own(step, gained):
    game = with_moves(f"Count: {step}")
    game.me.play("Imp", "Imp")
    game.foe.play("Imp", "Ox", "Ox")
    game.foe.hand("Imp")
    game.foe.set(life=7)
    game.me.choose("count")
    assert (game.me.mana, game.foe.mana) == gained


def test_a_card_is_attached_from_the_hand_and_stays_with_the_card_that_replaces_its_host():
    cards = "name,type,health,grows\nCub,beast,2,\nOx,beast,2,\nBear,adult,5,Cub\nBerry,food,,\n"
    game = with_moves(
        "Feed: choose a food in your hand, and a beast of yours; attach the chosen card to the target",
        "Grow: choose an adult in your hand, and a beast of yours whose name is the grows of the chosen card;"
        " replace the target with the chosen card",
        cards=cards,
    )
    cub = game.me.play("Cub")
    game.me.play("Ox")
    game.game.add_counters(cub.card, "damage", 1, "G1", None)
    berry, bear = game.me.hand("Berry"), game.me.hand("Bear")
    game.me.choose("Berry")
    if game.me.can("Cub"):
        game.me.choose("Cub")
    assert berry.host == cub.id
    game.me.choose("Bear")
    assert not game.me.can("Ox")
    if game.me.can("Cub"):
        game.me.choose("Cub")
    assert (game.me.discard, berry.host, bear.damage) == (["Cub"], bear.id, 1)


def test_damage_to_cards_that_are_never_in_play_is_refused():
    with pytest.raises(InvalidRuleset, match="Only cards in play take damage"):
        with_moves("Hit: deal 1 damage to a minion in the row", zones={"row": {"per": "table"}})


@pytest.mark.parametrize(("top", "mana"), [("Spark", 1), ("Ox", 0)])
def test_a_condition_right_after_a_draw_asks_about_the_drawn_card(top, mana):
    game = with_moves("Dig: choose a card in your hand; draw 1; if it is a spell, gain 1 mana")
    game.me.hand("Imp")
    game.me.deck(top)
    game.me.choose("Imp")
    assert game.me.mana == mana


def test_a_zone_keeps_its_japanese_name_though_another_usually_has_it():
    game = with_moves("出す：手札のカード1枚を場に置く", zones={"row": {"per": "table", "name": "場"}})
    game.me.hand("Imp")
    game.me.choose("Imp")
    assert game.me.row == ["Imp"]


def test_a_zone_called_graveyard_is_not_taken_for_the_discards():
    game = with_moves(
        "Bury: select a card in your hand; put it into the graveyard", zones={"graveyard": {"pile": True}}
    )
    game.me.hand("Imp")
    game.me.choose("Imp")
    assert game.me.graveyard == ["Imp"]


@pytest.mark.parametrize("line", ["Pray: once per turn, gain 1 mana", "Pray：1ターンに1回、manaを1得る"])
def test_a_limit_may_open_a_move(line):
    game = with_moves(line, "Wait: gain 1 life")
    game.me.choose("pray")
    assert (game.me.mana, game.me.options) == (1, ["wait", "pass"])


@pytest.mark.parametrize(
    ("name", "told"), [("Offering", "uses Offering."), ("Hero Power", "uses Hero Power."), ("Sing", "sings.")]
)
def test_a_move_named_by_a_noun_is_not_told_as_a_verb(name, told):
    game = with_moves(f"{name}: gain 1 life")
    game.seats[0].choose(name.lower().replace(" ", "_"))
    assert any(line.endswith(told) for line in game.log)
