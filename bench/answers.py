"""Counts the answers that people would have to give in bots' games: `python -m bench.answers`.

`quick` plays both seats of the same deals, here and in the last release, which answered for a seat
whenever it had one option. Where a bot responds at a chance that would now pass by itself, a person
would also have pressed Hold before and after, and both taps are counted.
"""

import argparse

from bench.engine import GAMES
from bench.last_release import ROOT, checkout, run_in

_COUNT = """
import sys
from app.bots.players import QuickBot
from bench.bots import Match, find_game, mirror, seed_from

game, games, answers = sys.argv[1], int(sys.argv[2]), 0
decks = find_game(game).deck_ids
for number in range(games):
    match = Match.start(mirror(game, decks[number % len(decks)]), seed_from("answers", number), record=False)
    bot = QuickBot(seed_from("answers", "bot", number))
    while match.question and match.step < 5000:
        option, automatic = bot.choose(match), {automatic}
        answers += 1 if automatic is None else 0 if automatic is option else 3
        match.answer(option)
print(answers / games)
"""


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=100)
    parser.add_argument("--game", action="append", choices=GAMES)
    given = parser.parse_args()
    games = given.games
    with checkout() as release:
        for game in given.game or GAMES:
            before = run_in(release, _COUNT.format(automatic="match.forced"), game, games)
            now = run_in(ROOT, _COUNT.format(automatic="match.automatic_answer()"), game, games)
            print(f"{game:<11} {before:.1f} answers a game before, {now:.1f} now: {now / before:.2f}x")


if __name__ == "__main__":
    main()
