"""Model-written cards, set down without sight of the grammar, and the means to play each of them.

The last three sheets are those that docs/effects.md measures. Each sheet has a module of scenes.
A scene sets a table, plays its card, and checks the stated meaning.
`python -m tests.rules.effects.model_written.cards SHEET` counts the cards that read, and then play right.
"""

import csv
import re
import sys
from collections import Counter
from importlib import import_module
from itertools import product
from pathlib import Path

from app.workshop.repairs import repairs
from rules.catalog import find_game
from rules.kernel.errors import Refusal
from rules.testing import card

SHEETS = ("early", "first", "second", "third")
_USUAL = {
    "character": {"sabotage": 1, "hp": 3, "attribute": "art"},
    "project": {"level": 1, "difficulty": 9, "attribute": "art"},
    "command": {"cost": "comedy"},
    "card": {"attribute": "red", "top_right": 1, "bottom_right": 1, "bottom_left": 1},
    "yokai": {"attack": 10},
    "creature": {"energy": 1, "substance": 1, "support": 0, "era": "past"},
    "episode": {"solve": 9},
    "runner": {"empathy": 6},
    "cyber": {"slot": "arms"},
    "equipment": {"traits": "tool"},
}
SCENES = {}


def scene(name, reworded=""):
    """Register a card's scene. `reworded` says the same as the card, for when that is refused as typed."""

    def register(function):
        SCENES[function.__module__.rpartition(".")[2], name] = function, reworded
        return function

    return register


def cards_of(sheet):
    import_module(f"{__package__}.{sheet}")
    with Path(__file__).with_name(f"{sheet}.tsv").open(encoding="utf-8") as file:
        rows = list(csv.DictReader(file, delimiter="\t", quoting=csv.QUOTE_NONE))
    return [{**row, "key": (sheet, row["name"]), "game": row["game"].replace("_", "-")} for row in rows]


def _column(entry):
    """A card of TriNo. that says that it is a rule has its text in the red column."""
    return (
        "rule"
        if re.match("Rule|Red|【?ルール|【?赤字", entry["text"]) and entry["game"] == "trino"
        else "effect"
    )


def _row(entry, effect, **columns):
    cell = {_column(entry): effect.replace("\\n", "\n")}
    return card(entry["type"], entry["name"], **{**_USUAL.get(entry["type"], {}), **columns}, **cell)


def is_accepted(entry):
    try:
        find_game(entry["game"]).read_cards([_row(entry, entry["text"])])
    except Refusal:
        return False
    return True


def play(entry, effect):
    """Play a card's scene, with this in its effect cell."""
    SCENES[entry["key"]][0](lambda **columns: _row(entry, effect, **columns))


def go(game, *wishes):
    """Answer whoever is asked, with the first wish that fits, until all are used and a choice is open.

    Where none fits, it pays, says yes, takes a lone option or lets a chance to respond go by.
    """
    wishes = [each if isinstance(each, tuple) else (each,) for each in wishes]
    while not game.result:
        question = game.match.question
        seat = game.seats[question.seat]
        wish = next((each for each in wishes if seat.can(*each)), None)
        if wish is not None:
            wishes.remove(wish)
            seat.choose(wish)
        elif usual := next((e for e in game.match.options if e.verb in ("pay", "yes", "use")), None):
            game.match.answer(usual)
        elif len(seat.options) == 1 and seat.options != ["pass"]:
            game.match.answer(game.match.options[0])
        elif question.window or (seat.options == ["pass"] and seat.number != game.game.state.turn_seat):
            seat.choose("pass")
        else:
            break
    assert not wishes, game
    return game


def _offered(entry):
    """Give each cell that accepting one of the editor's offers for each refused line leads to."""
    ruleset = find_game(entry["game"])
    row = _row(entry, entry["text"])
    found = repairs(ruleset.vocabulary, row, _column(entry), {entry["name"]: entry["name"]})
    lines = found[0].by_hand[_column(entry)].splitlines() if found else []
    kept = [line for line in lines if all(line != each.line for each in found)]
    for offers in product(*(each.offers for each in found)):
        yield "\n".join([*kept, *(offer.line for offer in offers)])


def outcome(entry):
    """Return `typed` or `suggested` for a card that then plays right, and else `wrong` or `refused`."""
    is_typed = is_accepted(entry)
    effects = [entry["text"]] if is_typed else _offered(entry)
    for effect in effects if entry["key"] in SCENES else ():
        try:
            play(entry, effect)
        except (AssertionError, Refusal):
            continue
        return "typed" if is_typed else "suggested"
    return "wrong" if is_typed else "refused"


if __name__ == "__main__":
    own = import_module(f"{__package__}.cards")  # where the scenes register themselves
    outcomes = {each["name"]: own.outcome(each) for each in own.cards_of(sys.argv[1])}
    print(*(f"{said}\t{name}" for name, said in outcomes.items() if said != "typed"), sep="\n")
    print(dict(Counter(outcomes.values())))
