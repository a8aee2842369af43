"""How well `quick` plays a game that it has learnt by itself: `python -m bench.learning duel negica DIR`.

One learnt bot meets random bots, and in a game that has a coach, which is taken away from it, the coach too.
Every seat has the same deck, and the learnt bot plays each deal from each seat. A shared win is shared out,
and a draw or a stall is no win. A template plays with its shipped policy, and any other game is learnt
from nothing. `--ship` learns the templates' policies again and writes them.
"""

import argparse
import os
import time
from concurrent.futures import Future
from contextlib import closing
from dataclasses import replace
from functools import cache
from math import sqrt
from pathlib import Path

from app.bots.learning import shipped, training
from app.bots.learning.coach import LearntCoach, Policy, has_coach, pack, unpack
from app.bots.learning.subjects import subject_of
from app.bots.players import BOTS, Bot, QuickBot
from app.bots.processes import Processes, cores
from app.bots.quick import best_rated
from app.bots.safety import loses_at_once
from rules.catalog import TEMPLATES, find_game, games_in
from rules.kernel import Coach
from rules.kernel.chance import seed_from
from rules.kernel.match.config import MatchConfig
from rules.kernel.match.match import Match
from rules.testing import bundled_terms

_MAX_STEPS = 5_000
_GAMES_A_TASK = 12


@cache
def mirror(game: str, deck: int) -> MatchConfig:
    """Return a table at which every seat has one deck, and the game has no coach."""
    ruleset = find_game(game)
    config = bundled_terms(ruleset, [ruleset.deck_ids[deck % len(ruleset.deck_ids)]])
    if not has_coach(ruleset):
        return config
    return MatchConfig(replace(ruleset, coach=Coach()), config.cards, config.setup)


class Coached(Bot):
    """Plays by the coach that the table's ruleset has had taken away."""

    def choose(self, match):
        coach = find_game(match.terms.ruleset.id).coach
        return best_rated(coach, match.game, match.question, match.options, self._rng)


class Unlearnt(QuickBot):
    """Plays by the rules of thumb with which learning starts."""

    def __init__(self, seed, policy):
        super().__init__(seed, pack(Policy()))


RIVALS = {"random": Bot, "unlearnt": Unlearnt, "coach": Coached, "quick": QuickBot}


def play(game: str, policy: bytes, bot: str, rival: str, number: int, audit: bool) -> tuple[float, int, int]:
    """Return the bot's share of one win, its choices between losing at once and not, and how many it lost."""
    deal, seat = divmod(number, len(mirror(game, 0).teams))
    config = mirror(game, deal % len(find_game(game).deck_ids))
    teams = config.teams
    kinds = [BOTS[bot] if team == teams[seat] else RIVALS[rival] for team in teams]
    bots = [kind(seed_from("learning", number, each), policy) for each, kind in enumerate(kinds)]
    match, coach = Match.start(config, seed_from("learning", deal), record=False), LearntCoach(unpack(policy))
    risks = blunders = 0
    while match.question and match.step < _MAX_STEPS:
        options = match.options
        option = options[0] if len(options) == 1 else bots[match.question.seat].choose(match)
        if audit and match.question.seat == seat and len(options) > 1:
            losing = [each for each in options if loses_at_once(match, each, coach)]
            if 0 < len(losing) < len(options):
                risks, blunders = risks + 1, blunders + (option in losing)
        match.answer(option)
    winners = {teams[each] for each in match.result.winners} if match.result else set()
    return (teams[seat] in winners) / max(1, len(winners)), risks, blunders


def play_some(game: str, policy: bytes, bot: str, rival: str, numbers: range, audit: bool) -> list:
    return [play(game, policy, bot, rival, number, audit) for number in numbers]


def learn(game: str, jobs: int) -> bytes:
    started, before = time.monotonic(), sum(os.times()[:4])
    with closing(Processes(jobs)) as processes:
        learning = training.learn(subject_of([mirror(game, 0)]), Policy(), processes if jobs > 1 else None)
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


def measure(game: str, policy: bytes, rival: str, given: argparse.Namespace, processes: Processes) -> None:
    numbers = range(given.games)
    tasks: list[Future] = [
        processes.submit(
            play_some, game, policy, given.bot, rival, numbers[at : at + _GAMES_A_TASK], given.audit
        )
        for at in numbers[::_GAMES_A_TASK]
    ]
    wins, risks, blunders = map(sum, zip(*(row for each in tasks for row in each.result()), strict=True))
    audited = f"; took a move that loses at once in {blunders} of {risks} chances" if given.audit else ""
    seats = len(mirror(game, 0).teams)
    print(f"{game:<12} {seats} seats, against {rival}: {interval(wins, given.games)}{audited}", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("game", nargs="*", help="an id or a folder; by default, every template")
    parser.add_argument("--games", type=int, default=240)
    parser.add_argument("--jobs", type=int, default=cores())
    parser.add_argument("--bot", choices=["quick", "search"], default="quick")
    parser.add_argument("--against", choices=list(RIVALS), action="append")
    parser.add_argument("--audit", action="store_true", help="try every option that it has on samples")
    parser.add_argument(
        "--ship", action="store_true", help="learn the templates again, and write their files"
    )
    given = parser.parse_args()
    games = [games_in(Path(each))[0][0].id if os.sep in each else each for each in given.game]
    if given.ship and not set(games) <= set(TEMPLATES):
        parser.error("only a template ships with a policy")
    with closing(Processes(given.jobs)) as processes:
        for game in games or TEMPLATES:
            policy = shipped.shipped(game)
            if given.ship or not policy:
                policy = learn(game, given.jobs)
            elif unpack(policy).origin != shipped.origin_of(game):
                print(f"{game:<12} has changed since its policy was learnt")
            if given.ship:
                (shipped.FOLDER / f"{game}{shipped.SUFFIX}").write_bytes(policy)
            for rival in given.against or ["random", "coach"][: 1 + has_coach(find_game(game))]:
                if given.games:
                    measure(game, policy, rival, given, processes)


if __name__ == "__main__":
    main()
