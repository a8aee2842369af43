"""Keywords and quoted abilities, on NEGICA's table."""

import pytest

from rules.effects import KeywordText, write
from rules.games.negica.ruleset import RULESET
from rules.kernel import Refusal, Wording
from rules.testing import card
from tests.rules.effects.test_every_game import random_lines
from tests.rules.negica.cast import character, negica, use

KEYWORDS = [
    card("keyword", "Guard", name_ja="守護", text="Must be attacked first.\n先に攻撃される。"),
    card("keyword", "Tough N", name_ja="頑丈N", effect="always: this gets +N HP"),
    card("keyword", "Legacy", name_ja="遺産", effect="when this falls: draw N"),
    card("keyword", "Study", name_ja="勉強", effect="activate (rest this): draw 1"),
    card("keyword", "Elite", effect="Guard, Tough 3"),
    card("keyword", "Cycle N", name_ja="循環N", effect="draw N; discard 1"),
    card("keyword", "Stun", effect="rest target enemy staff member"),
]


@pytest.fixture
def game():
    return negica("strategy", known=KEYWORDS)


def shown(game, name, language="en"):
    return next(c for zone in game.foe.view(language).zones for c in zone.cards if c.name == name)


def badges(game, name):
    return [each.text for each in shown(game, name).badges]


def test_a_card_lists_keywords_and_shows_them_with_reminders(game):
    wall = game.me.staff(character("Wall", effect="Guard, Tough 2"))
    assert (game.start() and wall.hp, badges(game, "Wall")) == (3, ["Guard", "Tough 2"])
    [english], [japanese] = (shown(game, "Wall", each).face.abilities for each in ("en", "ja"))
    assert english.text.startswith("Guard (Must be attacked first.), Tough 2 (") and "+2 HP" in english.text
    assert japanese.text.startswith("【守護】（先に攻撃される。）【頑丈2】（")
    vocabulary = RULESET.vocabulary_for(KEYWORDS)
    assert vocabulary.parse(english.text) == vocabulary.parse(japanese.text) == wall.face.abilities[0].line


def test_numbers_add_up_and_a_gift_ends_with_its_time(game):
    wall, plain = game.foe.staff(character("Wall", effect="Tough 2"), character("Plain"))
    use(game, "all enemy staff gain Tough 1 and Guard this turn")
    assert (wall.hp, plain.hp, sorted(badges(game, "Wall"))) == (4, 2, ["Guard", "Tough 3"])
    game.pass_until(turn=4)
    assert (wall.hp, plain.hp, badges(game, "Plain")) == (3, 1, [])


def test_a_lost_keyword_takes_its_lines_along_and_can_be_gained_again(game):
    wall = game.foe.staff(character("Wall", effect="Guard, Tough 2"))
    use(game, "all enemy staff lose Guard and Tough for good; all enemy staff gain Tough 1 this turn")
    assert (wall.hp, sorted(badges(game, "Wall"))) == (2, ["No Guard", "Tough 1"])


def test_descriptions_and_conditions_ask_for_keywords(game):
    cards = game.foe.staff(character("A", effect="Elite"), character("B"), character("C", effect="Tough 1"))
    use(
        game,
        "rest all enemy staff with Guard; if that card has Tough, draw 1; "
        "deal 1 damage to all enemy staff without Tough",
    )
    assert ([each.rested for each in cards], cards[0].hp) == ([True, False, False], 4)
    assert (game.foe.infirmary, len(game.me.hand)) == (["B"], 1)


def test_a_given_trigger_keeps_its_number_after_its_card_has_gone(game):
    game.foe.staff(
        character("Heir", effect="Legacy 1"),
        character("Tutor", effect="always: your other staff have Legacy 2"),
    )
    use(game, "send all enemy staff with Legacy to the infirmary")
    assert (game.foe.staff, len(game.foe.hand)) == (["Tutor"], 3)


@pytest.mark.parametrize("gift", ["Study", '"activate (rest this): draw 1"'])
def test_a_given_ability_can_be_activated_while_its_giver_stays(game, gift):
    pupil, tutor = game.me.staff(
        character("Pupil"), character("Tutor", effect=f"always: your other staff have {gift}")
    )
    game.me.staff(character("Late"))
    assert not game.me.can("activate", "Tutor")
    game.me.choose(("activate", "Pupil"))
    assert (pupil.rested, len(game.me.hand), game.me.can("activate", "Late")) == (True, 1, True)
    game.me.tool("move", tutor, zone="infirmary")
    assert not game.me.can("activate", "Late")


def test_a_keyword_can_stand_for_steps_with_their_own_target(game):
    victim = game.foe.staff(character("Victim"))
    use(game, "Stun; Cycle 3", "Victim", "Extra")
    assert (victim.rested, len(game.me.hand)) == (True, 2)


def test_a_card_that_loses_its_effects_loses_its_keywords(game):
    game.foe.staff(character("Wall", effect="Guard"))
    use(game, "all enemy staff lose their effects this turn; if there is no card with Guard, draw 1")
    assert len(game.me.hand) == 1


def test_changing_a_definition_changes_the_cards_that_were_read_before():
    wall = character("Wall", effect="Tough 2")
    before = RULESET.read_cards([wall, KEYWORDS[1]])
    after = RULESET.read_cards([wall, KEYWORDS[1] | {"effect": "always: this gets +N sabotage"}], before)
    assert after["Wall"].abilities[1].keys == {"value:sabotage"}
    assert (list(after.playable), after.named("Tough N")) == (["Wall"], None)


@pytest.mark.parametrize(
    ("row", "column", "words"),
    [
        (card("keyword", "Bad", effect="when this falls: drow 1"), "effect", "drow"),
        (card("keyword", "[Bad]"), "name", "cannot be a keyword"),
        (card("keyword", "guard N"), "name", "defined twice"),
        (character("Bad", effect="when played: draw N"), "effect", "N stands only"),
        (character("Bad", effect="on your turn, Guard"), "effect", "line of their own"),
    ],
)
def test_a_mistake_is_named_at_its_cell(row, column, words):
    with pytest.raises(Refusal, match=words) as refused:
        RULESET.read_cards([character("Good"), KEYWORDS[0], row])
    assert [(each.row, each.column) for each in refused.value.problems] == [(4, column)]


def test_a_set_adds_its_keywords_to_those_of_the_rules_and_random_lines_read_back():
    rules = RULESET.vocabulary.with_keywords([KeywordText(Wording("Rush", "速攻"))])
    vocabulary = rules.with_keywords(
        [KeywordText(Wording("Dig N", "発掘N"), "draw N"), KeywordText(Wording("Ward N", "結界N"))]
    )
    assert vocabulary.parse("Rush, Ward 2") == vocabulary.parse("速攻、結界2")
    for line in random_lines(vocabulary, 2, 80):
        for language in ("en", "ja"):
            assert vocabulary.parse(write(line, language)) == line, write(line, language)
