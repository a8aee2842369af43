"""A ruleset written for release 0.1.0 loads, conforms and plays as it did, whatever the engine has gained.

The fixture is what that release's `new-game` wrote, with the changes of its manual. Never change it.
"""

import ast
import json
import runpy
import sys
from dataclasses import replace
from hashlib import sha256
from random import Random

import pytest

from rules.catalog.loading import load_folder
from rules.effects import Action, Amount, ChainGame, Instant, Vocabulary
from rules.effects.syntax.phrase import write
from rules.kernel.match.match import Match
from rules.testing import bundled_terms, card, check_game, table
from rules.testing.random_lines import example
from tests.app.cli.test_commands import tefuda
from tests.rules.test_interface import KEPT_MEMBERS, RELEASED_MEMBERS
from tests.serving import ROOT

FOLDER = ROOT / "tests" / "fixtures" / "ruleset-0.1.0"
RULESET = load_folder(FOLDER)[0].ruleset
RECORDED = json.loads((FOLDER / "digests.json").read_text())  # by release 0.1.0 itself


def digest_of(ruleset, seed):
    """Hash each question of a random game, its options, and the score and the log at its end."""
    rng, asked = Random(seed), []
    match = Match.start(
        bundled_terms(ruleset, options={"players": 2 + seed % 3}), bytes([seed]) * 16, strict=True
    )
    while question := match.question:
        options = [(o.verb, [each.face.key for each in o.cards], o.value) for o in match.options]
        asked.append((question.seat, question.rule, options))
        match.answer(rng.choice(match.options))
    lines = [(line.rule, line.text.key) for step in match.steps for line in step.lines]
    return sha256(repr((asked, lines, match.result.winners, match.game.state.counters)).encode()).hexdigest()[
        :12
    ]


def gained_names():
    """Return the members of a game that release 0.1.0 neither listed as public nor kept for itself."""
    game = table(RULESET, phase="parade").game
    members = {name for name in dir(ChainGame(game.terms, game.state)) if not name.startswith("_")}
    return members - RELEASED_MEMBERS - KEPT_MEMBERS


class Untouchable:
    """Stands for a ruleset's own member, which the engine must neither read nor replace."""

    def __set_name__(self, owner, name):
        self.name = name

    def __get__(self, game, owner=None):
        if game is None:
            return self
        raise AssertionError(f"the engine read the ruleset's own {self.name}")

    def __set__(self, game, value):
        raise AssertionError(f"the engine replaced the ruleset's own {self.name}")


def test_it_plays_as_it_did():
    assert [digest_of(RULESET, seed) for seed in range(len(RECORDED))] == RECORDED


def test_it_conforms(tmp_path):
    verdict = json.loads(tefuda("check-game", FOLDER, "--games", 1, "--replays", tmp_path, "--json").stdout)
    assert verdict["problems"] == [] and verdict["finished"]


def test_its_own_tests_pass(monkeypatch):
    monkeypatch.setitem(sys.modules, "tefuda_my_game.ruleset", sys.modules[RULESET.check_deck.__module__])
    modules = [runpy.run_path(str(file)) for file in (FOLDER / "tests").glob("test_*.py")]
    tests = [test for module in modules for name, test in module.items() if name.startswith("test_")]
    assert len(tests) == 4
    for test in tests:
        test()


def test_its_own_members_win_over_all_that_the_engine_has_gained():
    assert {"moves", "set_up"} <= vars(RULESET.game).keys() and "chain" in gained_names()
    names = (gained_names() | {"keyword"}) - vars(RULESET.game).keys()
    crowded = replace(RULESET, game=type("Crowded", (RULESET.game,), {name: Untouchable() for name in names}))
    assert [digest_of(crowded, seed) for seed in range(len(RECORDED))] == RECORDED
    check_game(bundled_terms(crowded), seed=1, meddle=True, max_steps=60)


def test_no_code_of_the_engine_uses_a_gained_name_on_a_game():
    """This covers the phrases, tools and pages that a few games do not reach."""
    gained, uses = gained_names(), []
    bases = {base.__name__ for base in ChainGame.__mro__}
    for folder in ("rules/kernel", "rules/effects", "rules/testing", "app"):
        for file in (ROOT / folder).rglob("*.py"):
            for top in ast.parse(file.read_bytes()).body if "parade" not in file.parts else ():
                holders = ("game", "_game", "_table", *["self"] * (getattr(top, "name", "") in bases))
                uses += [
                    f"{file.relative_to(ROOT)}:{node.lineno}: {node.attr}"
                    for node in ast.walk(top)
                    if isinstance(node, ast.Attribute)
                    and node.attr in gained
                    and ast.unparse(node.value).rpartition(".")[2] in holders
                ]
    assert uses == []


COMMON = Vocabulary().entries
COMMON_VERBS = [each for each in RULESET.vocabulary.of_kind(Action) if each in COMMON]


@pytest.mark.parametrize("namesake", [False, True])
def test_its_own_phrase_wins_over_a_common_one_with_the_same_wording(namesake):
    """Its class may even have the name of another common phrase, which is listed after that one."""
    tried = 0
    for common in COMMON_VERBS:
        if (phrase := example(RULESET.vocabulary, common, Random(1))) is None:
            continue
        wording = write(phrase, "en")
        name = COMMON_VERBS[-1].__name__ if namesake else "Own"
        own = type(name, (Instant,), {"en": wording, "__module__": __name__}, frozen=True)
        if isinstance(phrase, common) and wording.isascii() and not {*'"{[+'} & {*wording}:
            vocabulary = Vocabulary(own, *(each for each in RULESET.vocabulary.entries if each not in COMMON))
            assert repr(own()) in repr(vocabulary.parse(f"when played: {wording}")), wording
            tried += 1
    assert tried > 10


def test_its_own_phrase_is_the_one_that_is_carried_out():
    class Rummage(Instant, frozen=True):
        count: Amount
        en = "[draws|draw] {count} [card|cards~]"

        def apply(self, ctx):
            return bool(ctx.game.add_counters(ctx.seat, "lanterns", self.count.of(ctx), ctx.rule))

    game = table(replace(RULESET, vocabulary=Vocabulary(Rummage)), phase="parade")
    game.me.deck(card("trick", "Top"))
    game.me.hand(card("trick", "Lucky Dip", effect="when played: draw 2 cards"))

    game.me.choose("Lucky Dip")

    assert game.me.lanterns == 2 and game.me.deck == ["Top"]
