"""Tokens, damage, modes and the like fit into the rules of each bundled game."""

import pytest

from rules.catalog import find_game
from rules.kernel.match.config import MatchConfig
from rules.testing import bundled_terms, card, check_game, table
from tests.rules.amaterasu.cast import duel, yokai
from tests.rules.cyberpunk.cast import cyberpunk, event, hire, operation, runner
from tests.rules.doctor_who.cast import doctor_who
from tests.rules.negica.cast import character, negica, use
from tests.rules.trino.cast import attack, trino, unit

# For each game: the noun of its usual card in play, the type of that card, and lines that only it can have.
GAMES = {
    "negica": (
        "character",
        "character",
        ["when played: prevent the next 2 damage to your characters for good"],
    ),
    "trino": ("card", "card", ["when played: prevent the next 2 damage to you for good"]),
    "amaterasu": ("yokai", "yokai", ["when you take damage: draw 1"]),
    "doctor-who": ("creature", "creature", ["when played: prevent the next 1 hit on you this turn"]),
    "cyberpunk": (
        "runner",
        "runner",
        ["always: your runners cost 1 less", "always: this takes 1 less damage"],
    ),
}
LINES = (
    'when played: if there is no token card, create a "{name}" token',
    "when played: choose one — • set target enemy {noun} aside • target player draws 1 • skip your next turn",
    "when this leaves play: return the cards set aside with this to play",
    "once a turn, activate: this becomes a copy of target other {noun} this turn",
    "when played: attach this to a friendly other {noun}",
    "always: your other {noun} have Keen 1",
    "when played: at the end of this turn, (this gains Keen 1 this turn; put this on the bottom)",
    "once a turn, when you draw a card: if you played a card this turn, may take an extra turn",
    "when played: choose a card type; may discard a card of the chosen card type in your hand",
    "Keen 2",
)
# Lines about each game's fights.
FIGHTS = {
    "negica": (
        "when this is guarded: may end the attack",
        "always: this does not rest from attacking and can form a tag with any character",
        "at the sabotage phase of your turn: turn a friendly face-down event face up",
        "when this becomes rested: return a helper to the staff room",
    ),
    "trino": (
        "when this is blocked: may end the battle",
        "when this blocks a red card: this card's opposing card cannot be blocked by your cards this turn",
        "if you would take damage, instead: return this to hand",
        "always: this deals 1 more damage and can block while rested",
    ),
    "amaterasu": (
        "when a friendly yokai is attacked: either end the attack or redirect the attack to this",
        "when summoned: reroll 2 summoning dice; gain the right to summon number 3",
        "if you would take damage, instead: return this to the deck",
        "when this is sent to the graveyard: you gain “when a yokai attacks: may roll a die” this turn",
    ),
    "doctor-who": (
        "right after an enemy creature attacks, activate (discard 1): end the combat",
        "if you would take a hit, instead: discard this",
        "always: this can support from any zone and cannot be attacked",
        "when this is put into the discard pile: solve an episode",
    ),
    "cyberpunk": (
        "when this defends: may end the run",
        "always: all runners in the opposing team get -1 defense",
        "when this is arrested: draw 1; discard 1; return the discarded card to hand",
        "when this survives a run: your opponent cannot draw until your next turn",
    ),
}
KEEN = card("keyword", "Keen N", effect="once a turn, activate: choose a number from 0 to N; draw X")


@pytest.mark.parametrize("id", GAMES)
@pytest.mark.parametrize("are_fights", [False, True])
def test_a_set_full_of_them_is_played_replayed_and_keeps_its_secrets(id, are_fights):
    ruleset, (noun, type, own) = find_game(id), GAMES[id]
    rows = [dict(row) for row in ruleset.starter_set.rows]
    usual = [row for row in rows if row.get("type", type) == type]
    for row in usual:
        at = sum(row["name"].encode())  # the same for each printing
        pool = FIGHTS[id] if are_fights else (*LINES, *own)
        lines = [pool[(2 * at + each) % len(pool)] for each in range(2)]
        row["effect"] = "\n".join(lines).format(noun=noun, name=row["name"])
    config = MatchConfig(ruleset, ruleset.read_cards([*rows, KEEN]), bundled_terms(ruleset).setup)
    match = check_game(config, seed=1, max_steps=80)
    assert match.game.state.lasting is not None


def test_trino_s_battle_damage_can_be_prevented():
    game = table(
        "trino",
        "start",
        rules=["for all players: take 2 less damage", "at the start of your turn: deal 5 damage to you"],
    )
    game.me.deck(next(iter(game.terms.ruleset.starter_set.faces.values())).name.en)
    assert game.start().me.damage == 3


def test_a_hit_can_be_prevented_in_doctor_who():
    game = doctor_who(
        "preparation",
        rules=["at the start of your turn: prevent the next 1 hit on you this turn; take 3 hits"],
    )
    game.me.choose("past")
    assert len(game.me.time) == 4


def test_prevented_damage_does_not_put_a_player_out_in_amaterasu():
    game = duel("prebattle")
    game.me.field(
        yokai(
            "Fire", effect="activate: prevent the next 1 damage to you this turn; deal damage to all players"
        )
    )
    game.me.choose("Fire")
    assert [line for line in game.log if "is out" in line] == ["A12 Seat 1 is out."]


@pytest.mark.parametrize(("e_sec", "left"), [(6, ["Thug"]), (7, [])])
def test_prevention_counts_in_cyberpunk_s_fights(e_sec, left):
    game = cyberpunk("action")
    hire(game.me, runner("Thug", defense=4, effect="always: this takes 2 less damage"))
    game.me.operations(operation("Job", m_sec=9, e_sec=e_sec))
    game.me.choose("Job", "Thug", "go")
    game.pass_until("damage_control")
    assert game.me.runners == left


def test_cyberpunk_draws_from_a_named_deck_and_puts_a_runner_into_play():
    game = cyberpunk("shopping")
    game.me.hand(
        runner("Free", cost=9),
        event("Call", "when played: draw 2 from your gear deck; put a runner in your hand into play"),
    )
    game.me.choose("Call", "Free")
    assert (game.me.hand, game.me.runners) == (["Spare", "Spare"], ["Free"])


def test_negica_s_damage_is_prevented_and_an_attribute_is_chosen():
    game = negica("strategy")
    tough, mage = game.foe.staff(
        character("Tough", hp=5, effect="always: this takes 1 less damage"),
        character("Mage", hp=5, attribute="magic"),
    )
    use(game, "choose an attribute; deal 3 damage to all enemy staff of the chosen attribute", "art")
    assert (tough.damage, mage.damage) == (2, 0)


def test_a_yokai_destroyed_in_battle_sets_off_both_events():
    game = duel("battle")
    game.me.field(yokai("Oni", 9, "when this destroys a card: roll a die"), yokai("Spare"))
    game.foe.field(
        yokai("Tanuki", 1, "when this is destroyed in battle: return its destroyer to hand"), yokai("Other")
    )
    game.me.choose("Oni", "Tanuki")
    assert game.me.hand == ["Oni"] and any("Seat 0 rolls a" in line for line in game.log)


def test_a_trino_card_evades_one_colour_and_withstands_one_kind_of_battle():
    game = trino("battle")
    game.me.field(
        unit(
            "Runner",
            effect="always: this cannot be destroyed in attribute battles and "
            "cannot be blocked by blue cards",
        )
    )
    game.foe.field(unit("Sea", attribute="blue"), unit("Wood", attribute="green"))
    attack(game, "attribute", "Runner")
    assert game.foe.options == ["block Wood", "pass"]
    game.foe.choose("Wood")
    assert game.me.field == ["Runner"] and "T22 Runner is not destroyed." in game.log
