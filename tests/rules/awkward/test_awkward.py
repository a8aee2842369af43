"""Twenty awkward cards a game: most need no hand-played text, and every line of those does something."""

import tomllib
from pathlib import Path
from random import Random

import pytest

from rules.catalog import find_game
from rules.effects.phrases.statics import LoseIf, WinIf
from rules.effects.phrases.steps import Effect
from rules.effects.runtime.continuous import Continuous
from rules.effects.runtime.game import ChainGame
from rules.testing.secrecy import check_sample
from tests.rules.awkward.positions import POSITIONS

CARDS = {
    game: tomllib.loads(Path(__file__).with_name(f"{game}.toml").read_text("utf-8")) for game in POSITIONS
}
WRITTEN = [(game, name) for game, cards in CARDS.items() for name in cards if "lines" in cards[name]]
SEEDS, STEPS = 150, 50


@pytest.mark.parametrize("game", CARDS)
def test_eighteen_of_twenty_need_no_hand_played_text(game):
    cards = CARDS[game].values()
    assert len(cards) == 20
    assert all(card["prose"] and ("lines" in card) != ("by_hand" in card) for card in cards)
    assert sum("lines" in card for card in cards) >= 18


@pytest.mark.parametrize(("game", "name"), WRITTEN)
def test_its_lines_read_back_from_both_languages(game, name):
    vocabulary = find_game(game).vocabulary
    for line in CARDS[game][name]["lines"]:
        ability = vocabulary.read_ability(line, "effect", {})
        assert vocabulary.parse(ability.text.en) == vocabulary.parse(ability.text.ja) == ability.line


@pytest.fixture
def worked(monkeypatch):
    """Each card's name and line that changes the table, a value that is read, or a rule that is asked for."""
    seen = set()
    run, continuous, rules_for = Effect.run, Continuous.boosts_on, ChainGame.rules_for

    def line_of(ctx):
        return ctx.source.face.name.en, ctx.line

    def note(ctx):
        seen.add(line_of(ctx))

    def running(effect, ctx, agreed=False):
        before, line = ctx.game.rule_counts.total(), line_of(ctx)  # the card may become a copy
        try:
            return (yield from run(effect, ctx, agreed))
        finally:
            if ctx.game.rule_counts.total() != before:
                seen.add(line)

    def valuing(game, card, key):
        found = continuous(game, card, key)
        for ctx in (ctx for ctx, amount in found if amount):
            note(ctx)
        return found

    def ruling(game, seat, kind):
        found = rules_for(game, seat, kind)
        for rule, ctx in found:
            if not isinstance(rule, WinIf | LoseIf) or rule.conditions.hold(ctx):
                note(ctx)
        return found

    monkeypatch.setattr(Effect, "run", running)
    monkeypatch.setattr(Continuous, "boosts_on", valuing)
    monkeypatch.setattr(ChainGame, "rules_for", ruling)
    return seen


def random_game(game, name, seed):
    """Yield the match at each step."""
    card, rng = CARDS[game][name], Random(seed)
    in_hand = card["lines"][0].split(":")[0].endswith(("when played", "when summoned"))
    match = POSITIONS[game](rng, name, card["kind"], "\n".join(card["lines"]), in_hand).match
    for _ in range(STEPS):
        yield match
        if match.result:
            return
        match.answer(rng.choice(match.options))


@pytest.mark.parametrize(("game", "name"), WRITTEN)
def test_each_line_takes_effect_in_a_random_game_with_no_error_or_leak(game, name, worked):
    waiting, moments = {(name, line) for line in range(len(CARDS[game][name]["lines"]))}, set()
    first = CARDS[game][name].get("seed", 0)  # where to start looking, for a line that seldom comes up
    for seed in range(first, first + SEEDS):
        worked.clear()  # a game that was dropped in mid-effect reports as it is closed
        for step, _ in enumerate(random_game(game, name, seed)):
            if waiting & worked:
                waiting -= worked
                moments.add((seed, step))
            if not waiting:
                break
        if not waiting:
            break
    assert not waiting
    for seed, moment in sorted(moments):
        for step, match in zip(range(moment + 2), random_game(game, name, seed), strict=False):
            for seat in {0, len(match.terms.teams) - 1} if step >= moment - 3 else ():
                check_sample(match, seat, Random(step))
                assert all("log." not in line.text for line in match.view(seat, "ja").log)
