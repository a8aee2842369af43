"""A deck-builder with no deck lists: the rules deal the starting decks and a market from the card set."""

from pathlib import Path

from rules.effects import CardAction, ChainGame, SeatCounter, Vocabulary, casting
from rules.kernel import (
    Automatic,
    Column,
    Counter,
    CounterCost,
    Layout,
    Move,
    OpenChoice,
    Phase,
    Ruleset,
    Turn,
    Zone,
)


class Builder(ChainGame):
    discard_pile = "used"
    effect_rule = "B2"
    concede_rule = "B5"

    def draw(self, seat, count, rule):
        """B4: an empty deck is made again from the discard pile."""
        drawn = yield from super().draw(seat, count, rule)
        if len(drawn) < count:
            for card in list(self.cards("discard", seat)):
                self.move(card, "deck", "B4", None)
            self.shuffle("deck", seat, "B4")
            drawn += self.take_top(seat, count - len(drawn), rule)
        return drawn


class Scrap(CardAction, frozen=True):
    en = "[scraps|scrap] {cards}"

    def fits(self, ctx, card):
        return card.zone == "hand"

    def apply(self, ctx, card):
        ctx.game.reveal([card], ctx.rule, seat=ctx.seat)
        ctx.game.remove(card, ctx.rule)


def set_up(game):
    game.deal_decks("B1", "stock")
    game.take_top(0, 3, "B1", None, "stock", "market")
    for seat in game.seats:
        game.create(seat, "deck", "Penny", "B1", count=4)
        game.shuffle("deck", seat, "B1")
        game.take_top(seat, 3, "B1")
    game.begin_turn(game.draw_lots("B1"), "B2")


def buy(game, seat, option):
    game.move(option.cards[0], "discard", "B3", "bought", to_seat=seat)
    game.take_top(seat, 1, "B3", None, "stock", "market")


def clean_up(game, seat):
    game.add_counters(seat, "coins", -game.counter(seat, "coins"), "B4", None)
    for card in [*game.cards("hand", seat), *game.cards("used", seat)]:
        game.move(card, "discard", "B4", None)
    yield from game.draw(seat, 3, "B4")
    if game.state.turn == 12:
        most = max(game.counter(each, "fame") for each in game.seats)
        game.victory([each for each in game.in_turn_order() if game.counter(each, "fame") == most], "B5")


COINS = CounterCost("B3", "coins", lambda game, seat, card: game.value(card, "cost"))
MOVES = (casting("play", "B2", "card"), Move("buy", "B3", buy, zone="market", cost=COINS))
TURN = Turn(set_up, Phase("main", OpenChoice("B2", MOVES), Automatic(clean_up)), rule="B2")

RULESET = Ruleset(
    id="builder",
    folder=Path(__file__).parent,
    game=Builder,
    turn=TURN,
    deck_lists="none",
    layout=Layout(
        (
            Zone("deck", pile=True),
            Zone("hand", "owner"),
            Zone("used", "all"),
            Zone("discard", "all", pile=True),
            Zone("playing", "all"),
            Zone("stock", per="table", pile=True),
            Zone("market", "all", per="table"),
        ),
        TURN.phase_ids,
        (Counter("coins"), Counter("fame")),
    ),
    columns=(Column("cost", "number"),),
    vocabulary=Vocabulary(
        Scrap, SeatCounter("coins", "[coin|coins]", "コイン"), SeatCounter("fame", "fame", "名声")
    ),
)
