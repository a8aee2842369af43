"""How often a deck wins by its own second turn against `search`: `python -m bench.early_wins GAME FILE`.

FILE is what `tefuda best-deck GAME --json` printed. Both seats are played by `search`, and the other seat
takes the bundled decks in turn. It exits with 1 if the deck wins over half of its games so early.
"""

import argparse
import json
import sys
from pathlib import Path

from msgspec.structs import replace

from app.bots.players import BOTS
from rules.catalog import find_game
from rules.kernel.cards.decks import Entry
from rules.kernel.chance import seed_from
from rules.kernel.match.match import Match
from rules.testing import bundled_terms


def wins_early(terms, number: int) -> bool:
    match = Match.start(terms, seed := seed_from("early", number), record=False)
    bot, own_turns = BOTS["search"](seed), set()
    while match.result is None:
        state = match.game.state
        if state.turn_seat == 0 and state.turn:
            own_turns.add(state.turn)
        if len(own_turns) > 2:
            return False
        match.answer(bot.choose(match))
    return list(match.result.winners) == [0]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("game")
    parser.add_argument("file", type=Path)
    parser.add_argument("--games", type=int, default=12)
    given = parser.parse_args()
    ruleset, cards = find_game(given.game), json.loads(given.file.read_bytes())["deck"]
    named, others = ruleset.starter_set.named, ruleset.deck_ids
    entries = tuple(Entry(named(each["name"]).key, each["count"], each["section"]) for each in cards)
    deck = replace(ruleset.deck(others[0]), entries=entries)
    terms = [bundled_terms(ruleset, [deck, other]) for other in others]
    wins = sum(wins_early(terms[number % len(terms)], number) for number in range(given.games))
    print(f"{given.game}: {wins} of {given.games} games won by the deck's second turn")
    sys.exit(2 * wins > given.games)


if __name__ == "__main__":
    main()
