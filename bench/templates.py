"""Measures the templates, whose rules are text: `python -m bench.templates speed|hearts|clean`.

`speed` sets random play beside RLCard's gin rummy and OpenSpiel's Hearts, in CPU time. `hearts` plays
`tricks` in step with OpenSpiel. `clean` plays random games of each. Each exits with 1 if it misses its
target. The first two need `pip install rlcard setuptools open_spiel`.
"""

import argparse
import importlib
import sys
from collections import Counter
from itertools import count
from random import Random
from statistics import median

from bench.engine import _play
from bench.peers.engines import open_spiel, rlcard_step, time_play
from rules.catalog import find_template, find_templates
from rules.kernel.chance import seed_from
from rules.kernel.match.match import Match
from rules.testing import bundled_terms

_SUITS = ("clubs", "diamonds", "hearts", "spades")  # in OpenSpiel's order
_ALL_POINTS = 26


def _start(terms, number):
    return Match.start(terms, seed_from(number), record=False, strict=True, restorable=False)


def speed(seconds: float, rounds: int = 3) -> bool:
    """Each figure is the median of the rounds, in which all take their turn."""

    def ours(ruleset):
        terms, numbers, rng = bundled_terms(ruleset), count(), Random(1)
        return lambda: time_play(lambda: _play(_start(terms, next(numbers)), rng), seconds)

    runs = {ruleset.id: ours(ruleset) for ruleset in find_templates()}
    peers = {
        "gin rummy": lambda: rlcard_step("gin-rummy", seconds),
        "hearts": lambda: open_spiel("hearts", seconds),
    }
    taken = [{id: run()["decisions_per_s"] for id, run in (runs | peers).items()} for _ in range(rounds)]
    rates = {id: median(each[id] for each in taken) for id in runs | peers}
    for id, rate in rates.items():
        print(f"{id:<12} {rate:>8,.0f} decisions a second, {rate / rates['gin rummy']:.2f}x gin rummy")
    print(f"tricks is {rates['tricks'] / rates['hearts']:.3f}x OpenSpiel's Hearts")
    return all(rates[id] >= rates["gin rummy"] for id in runs)


def _action(card) -> int:
    return (card.face.numbers["rank"] - 2) * 4 + _SUITS.index(card.face.words["suit"][0])


def _deal_in_step(match: Match, peer, rng: Random) -> tuple[int, bool]:
    """Play one deal in both engines. Return the number of moves, and whether one player took every point."""
    game, state = match.game, peer.new_initial_state()
    facts, seats = game.state.match_state, game.state.order
    deal, before = facts.round, [game.counter(seat, "score") for seat in seats]
    state.apply_action(deal % 4)  # no pass, left, across or right
    first = seats.index(match.question.seat)
    seats = seats[first:] + seats[:first]  # OpenSpiel's player 0 passes first
    before = before[first:] + before[:first]
    for cards in zip(*(game.cards("hand", seat) for seat in seats), strict=True):
        for card in cards:
            state.apply_action(_action(card))
    moves = 0
    while not state.is_terminal():
        options = {_action(option.card): option for option in match.options}
        assert match.question.seat == seats[state.current_player()], f"another seat moves in\n{state}"
        assert sorted(options) == state.legal_actions(), f"{sorted(options)} are our cards in\n{state}"
        state.apply_action(action := rng.choice(state.legal_actions()))
        match.answer(options[action])
        moves += 1
    assert game.state.match_state.round == deal + 1 or match.result
    scored = [game.counter(seat, "score") - had for seat, had in zip(seats, before, strict=True)]
    assert scored == [_ALL_POINTS - each for each in state.returns()], f"{scored} are our scores in\n{state}"
    return moves, sum(scored) > _ALL_POINTS


def hearts(deals: int) -> bool:
    """The peer plays by its default rules."""
    peer = importlib.import_module("pyspiel").load_game("hearts")
    terms, rng, numbers = bundled_terms(find_template("tricks")), Random(1), count()
    match, moves, moons = _start(terms, next(numbers)), 0, 0
    for _ in range(deals):
        match = _start(terms, next(numbers)) if match.result else match
        made, is_moon = _deal_in_step(match, peer, rng)
        moves, moons = moves + made, moons + is_moon
    print(f"{deals:,} deals agree, in {moves:,} moves. In {moons} of them a player took every point.")
    return True


def clean(games: int) -> bool:
    """Games take the numbers of players in turn. A rule that fails raises an error."""
    stalled = 0
    for ruleset in find_templates():
        counts = next((each.choices for each in ruleset.house_rules if each.id == "players"), ())
        terms = [bundled_terms(ruleset, options={"players": each}) for each in counts]
        terms, endings = terms or [bundled_terms(ruleset)], Counter()
        for number in range(games):
            _play(match := _start(terms[number % len(terms)], number), Random(number))
            endings[match.result.rule if match.result else "stalled"] += 1
        stalled += endings["stalled"]
        print(f"{ruleset.id:<12} {dict(endings)}", flush=True)
    return not stalled


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("what", choices=("speed", "hearts", "clean"))
    parser.add_argument("--games", type=int, default=1000)
    parser.add_argument("--seconds", type=float, default=1.5)
    given = parser.parse_args()
    if given.what == "speed":
        sys.exit(not speed(given.seconds))
    sys.exit(not {"hearts": hearts, "clean": clean}[given.what](given.games))


if __name__ == "__main__":
    main()
