"""Cards and positions for TriNo.'s tests."""

from rules.testing import card, table

DECK_OUT = "on your turn, for all players: lose if you have no cards in the deck"
TOLL = (
    "on your turn, when a friendly card hits the player: your opponent loses X counters; "
    "if your opponent has no counters, your opponent loses the game, where X is the top right of the attacker"
)
FOG = "for all players: draw instead of searching"
DUTY = "on your turn, for all players: playing a card costs its top right in counters"
TROPHIES = (
    "on your turn, if an enemy card would be destroyed in battle, instead: "
    "put that card into your aside pile\n"
    "on your turn, for you: win if you have 10 or more cards aside"
)
ERRAND = "once a turn for all copies, when played: may search for 2 cards; if you do, destroy this"
PICKS = "always: this picks the kind of its battles"
STACKS = "when played: stack this on a friendly card, adding its three numbers"


def unit(name, numbers=(1, 1, 1), attribute="red", **columns):
    corners = dict(zip(("top_right", "bottom_right", "bottom_left"), numbers, strict=True))
    return card("card", name, attribute=attribute, **corners, **columns)


def law(text, name="Law", **columns):
    return unit(name, rule=text, **columns)


def trino(phase, decks=(10, 10), **settings):
    game = table("trino", phase, **settings)
    for seat, size in zip(game.seats, decks, strict=True):
        seat.deck(*[unit("Extra")] * size)
    return game


def attack(game, kind, *attackers):
    """Seat 0 names its attackers and the kind of battle."""
    game.me.choose(*attackers)
    if game.me.can("pass"):
        game.me.choose("pass")
    game.me.choose(kind)


def cited(game):
    return [line.split()[0] for line in game.log]


def won(game):
    return game.result and (game.result.winners, game.result.rule)
