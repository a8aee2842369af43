"""The starter set, in seeded games between players who click at random."""

from collections import Counter
from dataclasses import replace
from itertools import product
from random import Random
from types import SimpleNamespace

import pytest

from rules.effects import Chain
from rules.effects.phrases.lines import Always, For
from rules.games.negica.ruleset import RULESET
from rules.games.negica.turn import Negica
from rules.kernel import chance
from rules.kernel.match.match import Match
from rules.testing import bundled_terms

FACES = RULESET.starter_set.faces


@pytest.fixture(scope="module")
def played():
    fired, rules, endings = set(), Counter(), Counter()

    class WatchedChain(Chain):
        def resolve(self, link):
            changes = self.game.rule_counts.total()
            done = yield from super().resolve(link)
            if self.game.rule_counts.total() > changes:
                fired.add((self.game.by_id[link.card].face.key, link.line))
            return done

    class Watched(Negica):
        def __init__(self, *args):
            super().__init__(*args)
            in_force = self.continuous.in_force

            def watched(*args):
                found = in_force(*args)
                fired.update(
                    (c.source.face.key, c.line) for c in found if isinstance(c.ability.body, Always | For)
                )
                return found

            self.continuous.in_force = watched

    ruleset = replace(RULESET, game=Watched, chain=WatchedChain)
    for seed, decks in enumerate(list(product(RULESET.deck_ids, repeat=2)) * 5):
        match, rng = (
            Match.start(
                bundled_terms(ruleset, decks), chance.seed_from(seed), record=False, restorable=False
            ),
            Random(seed),
        )
        while match.result is None and match.step < 5_000:
            match.answer(rng.choice(match.options))
        rules += match.game.rule_counts
        endings[match.result and match.result.rule] += 1
    return SimpleNamespace(fired=fired, rules=rules, endings=endings)


def test_every_line_of_every_starter_card_takes_effect(played):
    assert {(key, line) for key, face in FACES.items() for line in range(len(face.abilities))} == played.fired


def test_every_game_ends_and_most_by_cleared_levels(played):
    assert set(played.endings) <= {"N3", "N4"}
    assert played.endings["N3"] > played.endings["N4"]


def test_random_play_reaches_every_rule_but_an_empty_deck(played):
    assert set(RULESET.rules) - set(played.rules) <= {"N4"}


def test_there_are_fifty_cards_or_more_and_most_do_something():
    assert len(FACES) >= 50
    assert sum(bool(face.abilities) for face in FACES.values()) > len(FACES) * 0.75


def test_every_affinity_is_mutual():
    partners = {
        face: RULESET.starter_set.named(face.word("affinity"))
        for face in FACES.values()
        if face.word("affinity")
    }
    assert partners and all(partners[partner] is face for face, partner in partners.items())
