"""A shedding game for two to four, who all draw from one deck."""

from pathlib import Path

from rules.effects import ChainGame, Vocabulary, casting
from rules.kernel import (
    Column,
    HouseRule,
    Layout,
    OpenChoice,
    Phase,
    Ruleset,
    Turn,
    Zone,
    check_size,
    ending,
)


class Shedding(ChainGame):
    discard_pile = "discard"
    effect_rule = "S2"
    concede_rule = "S4"


def set_up(game):
    game.deal_decks("S1")
    for seat in game.seats:
        game.take_top(seat, 3, "S1")
    game.begin_turn(game.draw_lots("S1"), "S2")


def is_too_low(game, seat, card):
    pile = game.cards("discard", seat)
    return "S2" if pile and game.value(card, "rank") < game.value(pile[-1], "rank") - 1 else None


def draw_or_lose(game, seat):
    if not (yield from game.draw(seat, 1, "S3")):
        game.defeat([seat], "S3")


PLAY = casting("play", "S2", "card", bars=is_too_low)
TURN = Turn(
    set_up,
    Phase("main", OpenChoice("S2", (PLAY,), once=True, on_pass=draw_or_lose)),
    rule="S2",
    checks=(ending("S4", "first_wins", lambda game, seat: not game.cards("hand", seat)),),
)

RULESET = Ruleset(
    id="shedding",
    folder=Path(__file__).parent,
    game=Shedding,
    turn=TURN,
    deck_lists="shared",
    layout=Layout(
        (
            Zone("deck", per="table", pile=True),
            Zone("hand", "owner"),
            Zone("discard", "all", pile=True),
            Zone("playing", "all"),
        ),
        TURN.phase_ids,
    ),
    columns=(Column("rank", "number"),),
    vocabulary=Vocabulary(),
    house_rules=(HouseRule("players", 3, "S1", low=2, high=4),),
    teams=lambda options: tuple(range(options["players"])),
    check_deck=lambda deck, cards, options: check_size("S1", len(deck.faces(cards)), 20),
)
