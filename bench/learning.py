"""How well `quick` plays a game that it has learnt by itself: `python -m bench.learning duel negica`.

One learnt bot meets random bots, and in a game that has a coach, which is taken away from it, the coach too.
Every seat has the same deck, and the learnt bot plays each deal from each seat. A shared win is shared out,
and a draw or a stall is no win. With `--ship`, it learns from nothing and writes the shipped policies.
"""

import argparse
import os
import time
from contextlib import closing
from dataclasses import replace
from functools import cache
from math import sqrt

from app.bots.learning import shipped, training
from app.bots.learning.coach import LearntCoach, Policy, has_coach, pack, unpack
from app.bots.learning.subjects import subject_of
from app.bots.players import Bot, QuickBot
from app.bots.processes import Processes, cores
from app.bots.safety import loses_at_once
from rules.catalog import find_game, ruled_game_ids
from rules.kernel import Coach
from rules.kernel.chance import seed_from
from rules.kernel.match.config import MatchConfig
from rules.kernel.match.match import Match
from rules.testing import bundled_terms

_MAX_STEPS = 5_000
_GAMES_A_TASK = 20


@cache
def mirror(game: str, deck: int, coached: bool) -> MatchConfig:
    ruleset = find_game(game)
    config = bundled_terms(ruleset, [ruleset.deck_ids[deck % len(ruleset.deck_ids)]])
    if coached or not has_coach(ruleset):
        return config
    return MatchConfig(replace(ruleset, coach=Coach()), config.cards, config.setup)


class Coached(Bot):
    """Plays by the coach that the table's ruleset has had taken away."""

    def choose(self, match):
        ratings = find_game(match.terms.ruleset.id).coach.rate(match.game, match.question, match.options)
        best = [each for each, rating in zip(match.options, ratings, strict=True) if rating == max(ratings)]
        return best[int(self._rng.random() * len(best))]


def play(game: str, policy: bytes, rival: str, number: int, audit: bool) -> tuple[float, int, int]:
    """Return the learnt bot's share of one win, its decisions, and those that lost at once needlessly."""
    deal, seat = divmod(number, len(mirror(game, 0, False).teams))
    config = mirror(game, deal % len(find_game(game).deck_ids), False)
    kinds = [QuickBot if each == seat else Coached if rival == "coach" else Bot for each in range(6)]
    bots = [kind(seed_from("learning", number, each), policy) for each, kind in enumerate(kinds)]
    match, coach = Match.start(config, seed_from("learning", deal), record=False), LearntCoach(unpack(policy))
    decisions = blunders = 0
    while match.question and match.step < _MAX_STEPS:
        options = match.options
        option = options[0] if len(options) == 1 else bots[match.question.seat].choose(match)
        if audit and match.question.seat == seat and len(options) > 1:
            decisions += 1
            if loses_at_once(match, option, coach):
                blunders += not all(loses_at_once(match, each, coach) for each in options)
        match.answer(option)
    winners = match.result.winners if match.result else ()
    return (seat in winners) / max(1, len(winners)), decisions, blunders


def play_some(game: str, policy: bytes, rival: str, numbers: range, audit: bool) -> list:
    return [play(game, policy, rival, number, audit) for number in numbers]


def learn(game: str, jobs: int) -> bytes:
    started, before = time.monotonic(), sum(os.times()[:4])
    with closing(Processes(jobs)) as processes:
        learning = training.learn(subject_of([mirror(game, 0, True)]), Policy(), processes)
        try:
            while True:
                next(learning)
        except StopIteration as end:
            policy = pack(end.value)
    seconds, cpu = time.monotonic() - started, sum(os.times()[:4]) - before
    print(
        f"{game:<12} learnt in {seconds:.0f} s, {cpu:.0f} s of CPU; {len(policy) / 1000:.0f} kB", flush=True
    )
    return policy


def interval(wins: float, games: int) -> str:
    """Return a rate with its 95% Wilson interval."""
    middle, z2 = (wins + 1.92) / (games + 3.84), 3.84
    half = sqrt(z2 * (wins * (games - wins) / games + z2 / 4)) / (games + z2)
    return f"{wins / games:.1%} ({middle - half:.1%} to {middle + half:.1%})"


def measure(game: str, policy: bytes, rival: str, given: argparse.Namespace) -> None:
    with closing(Processes(given.jobs)) as processes:
        numbers = range(given.games)
        tasks = [
            processes.submit(play_some, game, policy, rival, numbers[at : at + _GAMES_A_TASK], given.audit)
            for at in numbers[::_GAMES_A_TASK]
        ]
        wins, decisions, blunders = map(
            sum, zip(*(row for each in tasks for row in each.result()), strict=True)
        )
    seats = len(mirror(game, 0, False).teams)
    audited = f"; {blunders} of {decisions} moves lost at once needlessly" if given.audit else ""
    print(f"{game:<12} {seats} seats, against {rival}: {interval(wins, given.games)}{audited}", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("game", nargs="*", help="by default, every game that has no coach")
    parser.add_argument("--games", type=int, default=400)
    parser.add_argument("--jobs", type=int, default=cores())
    parser.add_argument("--against", choices=["random", "coach"], action="append")
    parser.add_argument("--audit", action="store_true", help="try each of its moves on samples")
    parser.add_argument("--ship", action="store_true")
    given = parser.parse_args()
    for game in given.game or [id for id in ruled_game_ids() if not has_coach(find_game(id))]:
        path, coached = shipped.FOLDER / f"{game}{shipped.SUFFIX}", has_coach(find_game(game))
        policy = path.read_bytes() if path.exists() and not given.ship else learn(game, given.jobs)
        if given.ship:
            path.parent.mkdir(exist_ok=True)
            path.write_bytes(policy)
        for rival in given.against or ["random", "coach"][: 1 + coached]:
            if given.games:
                measure(game, policy, rival, given)


if __name__ == "__main__":
    main()
