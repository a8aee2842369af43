"""What a ruleset may use is released. It may grow, on purpose and with its docs, and never shrink."""

import re
from importlib import import_module

import pytest

from rules import effects, kernel, testing
from rules.effects import ChainGame
from tests.serving import ROOT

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
PAGE = (ROOT / "docs" / "rulesets.md").read_text("utf-8")


def section(heading):
    return PAGE.split(f"### {heading}\n")[1].split("\n#")[0]


def rows(heading):
    return [line.strip("| ").split(" | ") for line in section(heading).splitlines() if line.startswith("|")][
        2:
    ]


def names(text):
    return set(re.findall(r"`(\w+)`", text))


@pytest.mark.parametrize("package", RELEASED)
def test_a_package_exports_what_was_released_and_the_manual_lists_it(package):
    documented = names(" ".join(first for first, _ in rows(f"`{package}`")))
    module = import_module(package)
    assert set(module.__all__) == set(RELEASED[package].split()) == documented
    assert all(hasattr(module, name) for name in documented)


def test_the_manual_lists_each_member_of_a_game_as_public_or_as_kept():
    game = testing.table("negica", phase="strategy").game
    bare = ChainGame(game.terms, game.state)
    declared = {name for base in ChainGame.__mro__ for name in getattr(base, "__annotations__", ())}
    members = {name for name in {*dir(bare), *declared} if not name.startswith("_")}
    public = names(" ".join(first for first, _ in rows("The game")))
    kept = names(section("The game").split("the same name:")[1].split(".")[0])
    assert members == public | kept and not public & kept


def test_the_members_that_the_manual_names_exist():
    table = testing.dealt("negica")
    examples = {
        "`game.state`": table.game.state,
        "a test's table": table,
        "a test's seat": table.me,
        "`CardSet`": table.game.terms.cards,
        "`Ability`": next(each for card in table.game.by_id.values() for each in card.face.abilities),
    }
    exported = vars(kernel) | vars(effects)
    for owner, members in rows("Other classes"):
        for example in [examples[owner]] if owner in examples else [exported[each] for each in names(owner)]:
            assert [name for name in names(members) if not hasattr(example, name)] == [], owner
