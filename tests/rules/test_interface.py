"""What release 0.1.0 offered to rulesets never shrinks, and the reference shows the interface as it is."""

import re
from importlib import import_module

import pytest

from rules import effects, kernel, testing
from rules.effects import ChainGame
from tests.rules import reference


def names(text):
    return set(text.split())


RELEASED = {
    "rules.kernel": """
        ActionOver Breach Card CardSet Coach Column Counter DONE Deck Entry Event Face Flow Game HouseRule
        Layout NO_CARD Option Options PASS Question RuleError Ruleset Text Wording Zone pass_as say
    """,
    "rules.effects": """
        Ability Action Adjective Amount CannotPlay CardAction CardCounter ChainGame ChooseOpponent Context
        Deed Destroy Discard Draw Duration EffectCoach Fact Fate Flag Gain Gauge Group Happening Instant
        Lose Negate Noun Occasion OneOpponent Pile PutIntoPlay Ready Relative Rest ReturnToDeck ReturnToHand
        Rule Search SeatCounter Setting Signed Stat TakeControl Timing Vocabulary
    """,
    "rules.testing": "bundled_terms card check_game dealt table",
}
RELEASED_MEMBERS = names("""
    activate activations add_counters agree aim_cast ask attached badged_zones badges barred_responses
    begin_turn by_id can_discard can_move can_rest cards cards_in cast casts check choose concede
    concede_rule count_play counter deal deal_decks defeat destroy discard_pile discard_zone draw draw_count
    draw_lots effect_rule emit enemies enter expire fetch finish flip forbids has hide host_of in_play
    in_turn_order may_respond modify move next_seat note options origin others_first panels play ready
    replaced respond response_rule responses rest reveal roll rule_of rules_for scores search seats send
    setting settle show shuffle shuffled stands_alone state take_top teams tidy value victory window works
""")
KEPT_MEMBERS = names("""
    act arrange bonuses by_hand draw_counts holds_text lies_in_sight link_text look play_counts play_zones
    resolving rule_counts seat_plays stop stop_looking terms trace
""")
RELEASED_OF_OTHER_CLASSES = {
    "State": "turn turn_seat first_seat phase stage result memo turn_memo order out",
    "Card": "id face owner seat zone rested face_down host slot arrived counters known marks",
    "Face": "key name type text numbers words abilities word has is_named",
    "CardSet": "faces named",
    "Deck": "entries numbers faces",
    "Question": "seat rule prompt about window topic",
    "Ability": "text column",
    "Context": "game seat source ability line event rule",
    "CardAction": "cards fits apply affect en ja sample possible affordable run",
    "PutIntoPlay": "enter",
    "Amount": "of",
    "Signed": "of",
    "Group": "cards describes",
    "EffectCoach": "rate lead stakes foresight prices rate_play worth seen_worth gain card_boon player_boon",
    "TestTable": "me foe seats game start pass_until phase turn result log",
    "Seat": "asked options can choose set concede",
}


def entry(name):
    """Return the words of one entry of the reference."""
    return set(
        re.findall(r"\w+", reference.PAGE.read_text("utf-8").split(f"### `{name}`\n")[1].split("\n##")[0])
    )


def test_the_reference_is_current():
    is_current = reference.PAGE.read_text("utf-8") == reference.page()
    assert is_current, f"docs/{reference.PAGE.name} is out of date. Run: {reference.COMMAND}"


@pytest.mark.parametrize("package", RELEASED)
def test_a_package_exports_all_that_was_released(package):
    module = import_module(package)
    assert names(RELEASED[package]) - set(module.__all__) == set()
    assert [name for name in module.__all__ if not hasattr(module, name)] == []


def test_a_game_has_each_released_member_and_the_reference_lists_it():
    game = testing.dealt("negica").game
    declared = {name for base in ChainGame.__mro__ for name in getattr(base, "__annotations__", ())}
    assert RELEASED_MEMBERS - {*dir(ChainGame(game.terms, game.state)), *declared} == set()
    assert RELEASED_MEMBERS - entry("Game") - entry("ChainGame") == set()


def test_the_engine_keeps_for_itself_no_name_that_it_did_not_keep_then():
    assert set(reference.KEPT.split()) <= KEPT_MEMBERS


@pytest.mark.parametrize("name", RELEASED_OF_OTHER_CLASSES)
def test_another_class_has_each_released_member(name):
    table = testing.dealt("negica")
    examples = {
        "State": table.game.state,
        "TestTable": table,
        "Seat": table.me,
        "CardSet": table.game.terms.cards,
        "Ability": next(each for card in table.game.by_id.values() for each in card.face.abilities),
    }
    example = (vars(kernel) | vars(effects) | examples)[name]
    assert [each for each in RELEASED_OF_OTHER_CLASSES[name].split() if not hasattr(example, each)] == []
