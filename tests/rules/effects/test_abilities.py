"""The kinds of line, and their limits, on NEGICA's table."""

from random import Random

import pytest

from rules.effects.phrases.lines import Line
from rules.effects.syntax.phrase import write
from rules.games.negica.ruleset import RULESET
from rules.kernel import RuleError
from rules.kernel.errors import Refusal
from rules.kernel.match.config import MatchConfig
from rules.kernel.table.config import Player, Setup
from rules.testing import check_game
from rules.testing.random_lines import example
from tests.rules.kernel.looks import as_bytes
from tests.rules.negica.cast import character, command, negica, project, run_event, use


@pytest.fixture
def game():
    return negica("strategy")


def test_when_played_is_for_its_own_card_alone(game):
    game.me.hand(character("Reader", effect="when played: draw 1"), character("Clerk"))
    game.me.choose("Reader", "Clerk")
    assert game.me.hand == ["Extra"]


def test_a_trigger_sees_whose_card_it_was_and_calls_it_that_card(game):
    game.foe.staff(
        character("Bully", effect="when an enemy character is played: that card gets +2 HP for good")
    )
    game.me.staff(character("Ally", effect="when an enemy character is played: win the game"))
    clerk = game.me.hand(character("Clerk"))
    game.me.choose("Clerk")
    assert (clerk.hp, game.result) == (3, None)


@pytest.mark.parametrize(("whose", "drawn"), [("your", 1), ("your opponent's", 2), ("any player's", 3)])
def test_a_trigger_at_a_point_of_somebodys_turn(game, whose, drawn):
    game.me.staff(character("Clock", effect=f"at the start of {whose} turn: roll a die"))
    game.pass_until("strategy", turn=6)
    assert sum("Seat 0 rolls" in line for line in game.log) == drawn


def test_an_extra_rules_trigger_fires_once_for_the_player_whom_it_is_about():
    game = negica("strategy", rules=["when a character is played: draw 1"])
    game.me.hand(character("Clerk"))
    game.me.choose("Clerk")
    assert (game.me.hand, game.foe.hand) == (["Extra"], [])


@pytest.mark.parametrize(("answers", "fallen"), [(("yes", "Held"), ["Held"]), (("pass",), ["Lucky"])])
def test_an_event_is_replaced_only_if_the_first_step_is_done(game, answers, fallen):
    game.foe.staff(character("Lucky", effect="if this would fall, instead: may discard 1"), rested=True)
    game.foe.hand(character("Held"))
    use(game, "send all enemy staff to the infirmary")
    game.foe.choose(*answers)
    assert game.foe.infirmary == fallen


def test_a_replacement_does_not_replace_its_own_work(game):
    game.foe.staff(
        character("Martyr", effect="if this would fall, instead: send this to the infirmary; draw 1")
    )
    use(game, "send all enemy staff to the infirmary")
    assert (game.foe.infirmary, game.foe.hand) == (["Martyr"], ["Extra"])


def test_an_activation_chooses_everything_before_it_pays(game):
    medic = game.me.staff(character("Medic", effect="activate (rest this, discard 1): heal target character"))
    hurt = game.me.staff(character("Hurt", hp=3), damage=2)
    game.me.hand(project("Held"))
    game.me.choose("Medic", "Hurt")
    assert (medic.rested, game.log) == (False, [])
    game.me.choose("Held")
    assert (medic.rested, hurt.damage, game.me.infirmary) == (True, 0, ["Held"])


@pytest.mark.parametrize(
    "costs", ["discard 2", "rest 2 friendly staff", "remove 2 customers from a friendly event", "ready this"]
)
def test_an_activation_is_not_offered_unless_it_can_be_paid_in_full(game, costs):
    game.me.staff(character("Greedy", effect=f"activate ({costs}): draw 1"))
    game.me.hand(project("Held"))
    run_event(game.me, project("Stall"), customers=1)
    assert not game.me.can("activate")


@pytest.mark.parametrize("costs", ["rest a friendly staff member, rest this", "discard 1, discard 1"])
def test_one_card_cannot_pay_two_costs(game, costs):
    greedy = game.me.staff(character("Greedy", effect=f"activate ({costs}): win the game"))
    game.me.hand(project("Held"))
    game.me.choose("Greedy")
    if game.me.can("discard"):
        game.me.choose("Held")
    assert (game.result, greedy.rested, game.me.hand, game.log) == (None, False, ["Held"], [])


@pytest.mark.parametrize(("limit", "left"), [("once a turn", 1), ("once a turn for all copies", 0)])
def test_once_a_turn(game, limit, left):
    first, _ = game.me.staff(*[character("Reader", effect=f"{limit}, activate: roll a die")] * 2)
    game.me.choose(first)
    assert game.me.options.count("activate Reader 0") == left
    game.pass_until("strategy", turn=5)
    assert game.me.options.count("activate Reader 0") == 2


def test_a_continuous_effect_comes_and_goes_with_its_condition_and_its_card(game):
    coach = game.me.staff(
        character("Coach", effect="while there is no enemy helper, always: your other staff get +2 HP")
    )
    clerk, stall = game.me.staff(character("Clerk")), run_event(game.foe, project("Stall"))
    aide = game.foe.events(character("Aide"), host=stall, slot="helper")
    assert (coach.hp, clerk.hp) == (1, 1)
    game.me.tool("move", aide, zone="hand")
    assert (coach.hp, clerk.hp) == (1, 3)
    game.me.tool("move", coach, zone="infirmary")
    assert clerk.hp == 1


def test_continuous_effects_that_read_their_own_value_settle_without_each_other(game):
    mirrors = game.me.staff(
        *[character("Mirror", hp=2, effect="always: this gets +X HP, where X is the HP of all staff")] * 2
    )
    assert [piece.hp for piece in mirrors] == [6, 6]


def test_an_ability_from_a_pile_works_there_and_only_there(game):
    ghost = character("Ghost", effect="from your infirmary, activate: return this to hand")
    game.me.staff(ghost)
    game.me.infirmary(ghost)
    game.me.choose("Ghost")
    assert (game.me.hand, game.me.infirmary, game.me.can("activate")) == (["Ghost"], [], False)


def test_an_ability_used_from_the_hand_shows_its_card_only_once_it_is_used(game):
    game.me.hand(
        project("Flyer", effect="from your hand, activate (discard this): rest target enemy staff member")
    )
    rival = game.foe.staff(character("Rival"))
    game.me.choose(("activate", "Flyer"))
    assert b"Flyer" not in as_bytes(game.foe.view())
    game.me.choose("Rival")
    assert (rival.rested, game.me.infirmary) == (True, ["Flyer"])


def ambush(*held):
    game = negica("strategy")
    game.face(
        project(
            "Ambush",
            effect="from your hand, when an enemy character is played: may discard this; if you do, draw 1",
        )
    )
    game.foe.hand(*held)
    game.me.hand(character("Clerk"))
    game.match.answer(game.match.options[0])
    return game


def test_a_trigger_from_the_hand_can_be_used_once_for_each_copy():
    game = ambush("Ambush", "Ambush")
    game.foe.choose("Ambush", "Ambush")
    assert (game.foe.infirmary, game.foe.hand, game.me.asked) == (["Ambush"] * 2, ["Extra"] * 2, True)


def test_a_trigger_from_the_hand_is_asked_about_whether_or_not_the_card_is_there():
    holding, bluffing = ambush("Ambush"), ambush(project("Bluff"))
    assert (holding.foe.options, bluffing.foe.options) == (["activate Ambush", "pass"], ["pass"])
    assert as_bytes(holding.me.view()) == as_bytes(bluffing.me.view())


def random_set(rng):
    """Cards whose effects are any that the language allows."""

    def line(opening=""):
        while True:
            text = write(example(RULESET.vocabulary, Line, rng), "en")
            try:
                RULESET.read_cards([character("Trial", effect=text)])
            except Refusal:
                continue
            if text.startswith(opening) and not {"win", "wins", "lose", "loses"} & set(text.split()):
                return text

    rows = [
        character(f"C{n}", hp=2, attribute="neutral", effect=f"{line()}\n{line('when played')}")
        for n in range(10)
    ]
    rows += [project(f"P{n}", difficulty=3, effect=line()) for n in range(4)]
    rows += [command(f"K{n}", line("when played")) for n in range(4)]
    return RULESET.read_cards([{**row, "name": row["name"].replace("C0", "Name")} for row in rows])


@pytest.mark.parametrize("seed", range(4))
def test_a_set_of_random_lines_neither_crashes_nor_leaks(seed):
    cards = random_set(Random(seed))
    player = Player("Anyone", RULESET.read_deck("\n".join(f"2 {key}" for key in cards.faces), cards))
    try:
        assert check_game(
            MatchConfig(RULESET, cards, Setup((player, player))), seed, meddle=seed % 2, max_steps=120
        ).step
    except RuleError as error:
        assert "without end" in str(error)
