"""Small written games, made from a rules text and a sheet as a designer's files would be."""

from functools import cache
from pathlib import Path

import tomli_w
from msgspec.structs import replace

from rules.catalog.game_files import read_game_files
from rules.effects.phrases.steps import Effect
from rules.effects.syntax.phrase import write
from rules.testing import table
from rules.written.phrases.lines import Script
from rules.written.play.clauses import flattened
from rules.written.text.outline import Entry

GAMES = sorted(each for each in (Path(__file__).parent / "games").iterdir() if each.is_dir())

MINIONS = """name,type,cost,attack,health,effect
Imp,minion,1,2,1,
Ox,minion,3,3,4,
Spark,spell,1,,,when played: deal 2 damage to your opponent
"""
SUITS = "name,suit,rank\n" + "".join(
    f"{rank} of {suit},{suit},{rank}\n" for suit in ("Hearts", "Spades") for rank in range(1, 9)
)
_ZONES = {
    "deck": {"sight": "nobody", "pile": True},
    "hand": {"sight": "owner"},
    "play": {"name": "board"},
    "discard": {"name": "discards", "pile": True},
}


def written(rules, cards=MINIONS, *, zones=None, counters=None, shared=False, players=2):
    """Return a ruleset. `zones` adds to the usual four or changes them, and `counters` gives their starts."""
    zones = {id: {**_ZONES.get(id, {}), **(zones or {}).get(id, {})} for id in {**_ZONES, **(zones or {})}}
    zones["deck"].setdefault("per", "table" if shared else "seat")
    counters = {"life": 20, "mana": 0} if counters is None else counters
    columns = [
        each for each in cards.partition("\n")[0].split(",") if each not in ("name", "effect", "count")
    ]
    setup = {
        "id": "sketch",
        "name": "Sketch",
        "players": players,
        "opening_hand": 0,
        "dice": [],
        "phases": [],
        "shared_deck": shared,
        "zones": [{"id": id, "name": id, **zone} for id, zone in zones.items()],
        "counters": [
            {"id": id, "name": id, **(each if isinstance(each, dict) else {"start": each})}
            for id, each in counters.items()
        ],
        "columns": [
            {
                "id": id,
                "label": id,
                "label_ja": "コスト" if id == "cost" else id,
                "place": "kind" if id in ("type", "suit") else "stat",
            }
            for id in columns
        ],
    }
    files = {"game.toml": tomli_w.dumps(setup), "rules.txt": rules, "cards.csv": cards}
    return read_game_files({name: text.encode() for name, text in files.items()}, Path("sketch"))[1]


@cache
def _every_kind_of_name():
    shared = {"per": "table"}
    zones = {"market": {**shared, "name": {"en": "market", "ja": "市場"}}, "trick": shared, "discard": shared}
    counters = {"life": "ライフ", "mana": "マナ", "gold": "ゴールド", "points": "得点"}
    counters = {id: {"name": {"en": id, "ja": ja}} for id, ja in counters.items()} | {"pot": shared}
    cards = "name,type,type_ja,suit,rank,cost,attack,health\nImp,minion,ミニオン,Hearts,1,1,2,1\n"
    cards += "Hex,spell,呪文,Spades,2,1,,\n"
    rules = (
        "Turn\n Main: make 1 move\nMoves\n Attack: draw 1\n Shed: draw 1\nEnd\n the game ends after 1 round"
    )
    return written(rules, cards, zones=zones, counters=counters, shared=True)


def read_rule(section, line):
    """Return the tree of one line, in a game that has every kind of zone, counter and column."""
    tree = _every_kind_of_name().declared.text.tree_of(Entry(section, range(1, 2), line, body=line))
    return (
        replace(tree, effect=Effect((*flattened(tree.effect.sentences),))) if type(tree) is Script else tree
    )


def canonical(ruleset):
    """Return the id and the canonical English of each rule."""
    return [(each.id, each.tree and write(each.tree, "en")) for each in ruleset.declared.lines]


def at_table(ruleset, phase="main", **settings):
    """Return an empty table whose cards are named from the game's own sheet."""
    game = table(ruleset, phase, **settings)
    game.terms.cards = ruleset.starter_set
    game.game.state.match_state.round = 1
    for seat in game.seats:
        seat.set(**{each.id: each.start for each in ruleset.set_up.counters if each.per == "seat"})
    return game
