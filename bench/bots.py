"""How strong the bots are: `python -m bench.bots quick random`, `python -m bench.bots search quick`.

Both sides play the same bundled deck, each deck in turn. Each deal is played twice, with the seats
swapped. A draw or a stall counts as no win.
"""

import argparse
import sys
import time
from contextlib import closing
from functools import cache

from app.bots.players import BOTS
from app.bots.processes import Processes, cores
from app.lab.reporting.intervals import wilson
from app.lab.tally import Score
from bench.engine import GAMES
from rules.catalog import find_game
from rules.kernel.chance import seed_from
from rules.kernel.match.config import MatchConfig
from rules.kernel.match.match import Match
from rules.kernel.table.config import Player, Setup

_MAX_MOVES = 20_000


@cache
def mirror(game: str, deck: str) -> MatchConfig:
    ruleset = find_game(game)
    return MatchConfig(ruleset, ruleset.starter_set, Setup((Player("Bot", ruleset.deck(deck)),) * 2))


def duel(game: str, first: str, second: str, seed: int, number: int) -> tuple[bool, list[float]]:
    """Whether the first bot wins one game, and the CPU seconds of each of its decisions."""
    (deal, seat), decks = divmod(number, 2), find_game(game).deck_ids
    bots = [
        BOTS[first if each == seat else second](seed_from("duel", seed, number, each)) for each in range(2)
    ]
    terms, samples = mirror(game, decks[deal % len(decks)]), any(bot.takes_samples for bot in bots)
    match = Match.start(terms, seed_from("duel", seed, deal), record=False, strict=True, restorable=samples)
    seconds = []
    while match.question and match.step < _MAX_MOVES:
        asked, options, start = match.question.seat, match.options, time.process_time()
        option = options[0] if len(options) == 1 else bots[asked].choose(match)
        if asked == seat and len(options) > 1:
            seconds.append(time.process_time() - start)
        match.answer(option)
    return match.result is not None and seat in match.result.winners, seconds


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("bots", nargs=2, choices=list(BOTS))
    parser.add_argument("--game", action="append", choices=GAMES)
    parser.add_argument("--games", type=int, default=200)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--jobs", type=int, default=cores())
    given = parser.parse_args()
    with closing(Processes(given.jobs)) as processes:
        for game in given.game or GAMES:
            played = [
                processes.submit(duel, game, *given.bots, given.seed, number) for number in range(given.games)
            ]
            wins = 0
            for done, each in enumerate(played, start=1):
                wins += each.result()[0]
                if done % 20 == 0:
                    print(f"{game}: {wins} of {done}", file=sys.stderr, flush=True)
            seconds = sorted(taken for each in played for taken in each.result()[1])
            rate = wilson(Score(given.games, wins))
            print(
                f"{game:<11} {' against '.join(given.bots)}: {wins} of {given.games}, {rate.estimate:.1%} "
                f"({rate.low:.1%} to {rate.high:.1%}); a decision takes {sum(seconds) / len(seconds):.4f} s, "
                f"and 99 in 100 under {seconds[len(seconds) * 99 // 100]:.3f} s",
                flush=True,
            )


if __name__ == "__main__":
    main()
