"""Seeded games of every ruleset go exactly as they were recorded, so that no refactoring changes play.

After a deliberate change to a game's rules, cards or coach, record it again:
`python -m tests.rules.test_digests GAME`. To see what differs, add `--show` before and after the change.
"""

import json
import re
import sys
from contextlib import suppress
from hashlib import sha256
from pathlib import Path
from random import Random

import msgspec
import pytest

from app.bots.players import BOTS
from rules.catalog import BUNDLED, find_game
from rules.catalog.loading import load_folder
from rules.kernel.chance import seed_from
from rules.kernel.errors import Refusal
from rules.kernel.flow.inputs import Answer
from rules.kernel.match.match import Match
from rules.kernel.table.log import name_cards
from rules.kernel.table.table import Trace
from rules.testing import bundled_terms
from rules.testing.conformance import random_tool
from rules.testing.secrecy import meaning
from tests.serving import ROOT

GAMES = (*BUNDLED, "parade")
FOLDER = Path(__file__).with_name("digests")
WORDING = re.compile(rb'"(?:en|ja)":"(?:[^"\\]|\\.)*"')  # how a card's text is worded is no part of play
PLAYS = [*[("random", 600)] * 8, *[("quick", 600)] * 6, ("search", 16), *[("tools", 200)] * 2]


def ruleset_of(game):
    return load_folder(ROOT / "app/authoring/parade")[0].ruleset if game == "parade" else find_game(game)


def config_of(ruleset, number, rng):
    """Odd games change some house rules, wherever the bundled decks allow that."""
    decks, options = [rng.choice(ruleset.deck_ids) for _ in range(6)], {}
    try:
        config = bundled_terms(ruleset, decks)
    except Refusal:
        decks, config = [], bundled_terms(ruleset)
    for rule in ruleset.house_rules if number % 2 else ():
        if rule.choices or isinstance(rule.default, bool):
            value = rng.choice(rule.choices or (True, False))
        elif isinstance(rule.default, str):
            value = rng.choice(["2v1", "2v2", "1v1v1"])
        else:
            value = rng.randint(max(rule.low, rule.default - 1), min(rule.high, rule.default + 2))
        with suppress(Refusal):
            config = bundled_terms(ruleset, decks, options | {rule.id: value})
            options[rule.id] = value
    return config


def moment(match):
    """The open question, how the table would wait for it, and what the cards in play are worth."""
    game, question = match.game, match.question
    cards = [card for card in game.by_id.values() if game.in_play(card)]
    values = sorted((card.id, [game.value(card, key) for key in card.face.numbers]) for card in cards)
    asked = question and (question.seat, question.rule, name_cards(question.prompt), question.window)
    waits = [match.automatic_answer(holds) is None for holds in (False, True)]
    return game.state.turn, game.state.phase, asked, [*map(meaning, match.options)], waits, values


def transcript(ruleset, number, player, steps):
    rng = Random(number)
    config, seed = config_of(ruleset, number, rng), seed_from("digest", number)
    match = Match.start(config, seed, record=False, strict=True, restorable=player in ("search", "tools"))
    bot = BOTS.get(player, BOTS["random"])(seed)
    match._run.logging, match.game.trace = player != "search", Trace(logging=True)
    for _ in range(steps):
        yield moment(match)
        if match.result:
            break
        if player == "tools" and (match.question is None or rng.random() < 0.2):
            with suppress(Refusal):
                match._run.feed(random_tool(match, rng))
        elif player == "tools":
            match._run.feed(Answer(match.question.seat, *meaning(bot.choose(match))))
        else:
            match.answer(bot.choose(match))
        yield match.game.trace.lines
        match.game.trace = Trace(logging=True)
    yield (
        match.result,
        sorted(match.game.rule_counts.items(), key=str),
        sorted(match.game.play_counts.items()),
    )


def lines_of(game):
    ruleset = ruleset_of(game)
    for number, (player, steps) in enumerate(PLAYS):
        if ruleset.enforced or player == "tools":
            entries = transcript(ruleset, number, player, steps)
            yield (
                f"{number} {player}",
                [WORDING.sub(b"", msgspec.json.encode(each, order="sorted")) for each in entries],
            )


def digests_of(game):
    return {name: sha256(b"".join(lines)).hexdigest()[:12] for name, lines in lines_of(game)}


@pytest.mark.parametrize("game", GAMES)
def test_seeded_games_go_as_recorded(game):
    remedy = f"Play has changed. If that was meant, run: python -m tests.rules.test_digests {game}"
    assert digests_of(game) == json.loads((FOLDER / f"{game}.json").read_text()), remedy


if __name__ == "__main__":
    for game in [each for each in sys.argv[1:] if each in GAMES]:
        if "--show" in sys.argv:
            for name, lines in lines_of(game):
                print(*(f"{name}: {line.decode()}" for line in lines), sep="\n")
        else:
            (FOLDER / f"{game}.json").write_text(json.dumps(digests_of(game), indent=1) + "\n")
