"""The bots in every game: what they may know, and that they play to win."""

from dataclasses import replace
from random import Random

import pytest

from app.bots.players import Bot, QuickBot, SearchBot
from app.bots.search import Effort, rank_options
from rules.catalog import find_game, ruled_game_ids
from rules.games.negica.ruleset import RULESET as NEGICA
from rules.kernel import Coach
from rules.kernel.match.match import Match
from rules.testing import bundled_terms, table
from rules.testing.secrecy import meaning
from tests.rules.awkward.test_awkward import CARDS, WRITTEN, random_game
from tests.rules.negica.cast import character, command

TABLES = [(game, {}) for game in ruled_game_ids()]
TABLES += [("amaterasu", {"teams": "2v2"}), ("cyberpunk", {"players": 4})]
HASTY = Effort(
    moves=60, rounds=3, least_stakes=1, width=2, max_rating_gap=1000, required_errors=0, rating_weight=0
)


def decisions(game, options, seed, limit):
    """A game of quick bots, at each real choice."""
    terms = bundled_terms(find_game(game), options=options)
    match, bot = Match.start(terms, seed.to_bytes(16), record=False, strict=True), QuickBot(b"all")
    while match.question and match.step < limit:
        if len(match.options) > 1:
            yield match
        match.answer(bot.choose(match))


def thoughts(match):
    candidates = rank_options(match, Random(1), HASTY, match.terms.ruleset.coach)
    return [(meaning(each.option), each.rating, each.outcomes) for each in candidates]


@pytest.mark.parametrize(("game", "options"), TABLES)
def test_other_hidden_cards_and_other_dice_change_no_thought(game, options):
    searched = differing = 0
    for number, match in enumerate(decisions(game, options, 1, 250)):
        twin = match.sample(match.question.seat, Random(number))
        differing += any(card.face is not twin.game.by_id[id].face for id, card in match.game.by_id.items())
        assert meaning(QuickBot(b"q").choose(match)) == meaning(QuickBot(b"q").choose(twin))
        if number % 8 == 0 and searched < 6:
            ours = thoughts(match)
            assert ours == thoughts(twin)
            searched += bool(ours[0][2])
    assert searched and differing


@pytest.mark.parametrize(("game", "options"), TABLES)
def test_thinking_leaves_the_match_as_it_was(game, options):
    *_, match = decisions(game, options, 2, 25)
    before = match.terms.encode(match.game.state), match.position, match.step
    if match.question:
        thoughts(match)
    assert match.question and (match.terms.encode(match.game.state), match.position, match.step) == before


@pytest.mark.parametrize("game", ruled_game_ids())
def test_quick_beats_random(game):
    ruleset, wins = find_game(game), 0
    terms = bundled_terms(ruleset, ruleset.deck_ids[:1])
    for seed in range(8):
        match = Match.start(terms, seed.to_bytes(16), record=False, strict=True, restorable=False)
        bots = {seed % 2: QuickBot(b"q"), 1 - seed % 2: Bot(b"r")}
        while match.question and match.step < 5000:
            match.answer(bots[match.question.seat].choose(match))
        wins += match.result is not None and seed % 2 in match.result.winners
    assert wins >= 6


@pytest.mark.parametrize("game", CARDS)
def test_both_cope_with_cards_that_they_have_never_seen(game):
    for name in (name for each, name in WRITTEN if each == game):
        for step, match in zip(range(12), random_game(game, name, 0), strict=False):
            if match.question:
                twin = match.sample(match.question.seat, Random(step))
                assert meaning(QuickBot(b"q").choose(match)) == meaning(QuickBot(b"q").choose(twin)), name
                assert (
                    step != 1
                    or rank_options(match, Random(1), HASTY, match.terms.ruleset.coach)[0].option
                    in match.options
                )


class Contrary(Coach):
    """It would always rather pass, and has no idea who is ahead."""

    def rate(self, game, question, options):
        return [float(option.verb == "pass") for option in options]


class Hesitant(Coach):
    """It likes to play a card, would just rather not use it, and mourns each card that is spent."""

    foresight = 1

    def rate(self, game, question, options):
        return [{"yes": -0.1, "pass": 0}.get(option.verb, 0.1) for option in options]

    def lead(self, game, seat):
        return -0.1 * len(game.cards("infirmary", seat))


def about_to_lose(effect):
    game = table(replace(NEGICA, coach=Contrary()), "sabotage")
    game.foe.deck(*[character("Extra")] * 5)
    game.me.staff(character("Payer"))
    game.me.hand(command("Last Resort", f"on your turn, when played: {effect}"))
    return game


def test_search_finds_a_win_that_the_coach_misses():
    match = about_to_lose("win the game").match
    assert QuickBot(b"q").choose(match).verb == "pass"
    assert [card.face.key for card in SearchBot(b"s").choose(match).cards] == ["Last Resort"]


def test_a_card_that_fails_in_thought_fails_no_game(monkeypatch):
    match = about_to_lose("roll a die").match
    monkeypatch.setattr(NEGICA.game, "roll", lambda *_: 1 // 0)
    assert SearchBot(b"s").choose(match) in match.options


def test_the_tree_finds_a_second_move_that_the_coach_would_not_make():
    game = table(replace(NEGICA, coach=Hesitant()), "sabotage")
    game.me.deck(*[character("Extra")] * 5)
    game.foe.deck(*[character("Extra")] * 5)
    game.me.staff(character("Payer"))
    game.me.hand(command("Last Resort", "on your turn, when played: may win the game"))
    best = rank_options(game.match, Random(1), Effort(moves=10_000, rounds=160, rating_weight=0), Hesitant())[
        0
    ]
    assert [card.face.key for card in best.option.cards] == ["Last Resort"]
    assert best.outcomes[0] < 0 and best.outcomes[-10:] == [1] * 10
