"""Compares random play with the last release's, or another commit's: `python -m bench.random_play`.

Both play the same seeded games in turn, on one core. Each figure is the best of the rounds, in CPU time.
"""

import argparse

from bench.engine import GAMES
from bench.last_release import RELEASE, ROOT, checkout, run_in

_PLAY = """
import sys, time
from random import Random
from bench.engine import _play, _starter

start, rates = _starter(sys.argv[1]), []
for _ in range(3):
    began, decisions, number = time.process_time(), 0, 0
    while decisions < 6_000:
        decisions += _play(start(number, False), Random(number), 1_500)
        number += 1
    rates.append(decisions / (time.process_time() - began))
print(max(rates))
"""


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--game", action="append", choices=GAMES)
    parser.add_argument("--against", default=RELEASE)
    parser.add_argument("--rounds", type=int, default=3)
    given = parser.parse_args()
    with checkout(given.against) as earlier:
        for game in given.game or GAMES:
            rounds = [[run_in(each, _PLAY, game) for each in (earlier, ROOT)] for _ in range(given.rounds)]
            before, now = map(max, zip(*rounds, strict=True))
            print(f"{game:<11} {before:,.0f} decisions a second before, {now:,.0f} now: {now / before:.2f}x")


if __name__ == "__main__":
    main()
