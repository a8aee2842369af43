"""A duel with a deck for each seat: mana, tokens that vanish out of play, and cards that change owner."""

from pathlib import Path

from rules.effects import (
    CardAction,
    ChainGame,
    Instant,
    Noun,
    PutIntoPlay,
    SeatCounter,
    Stat,
    Vocabulary,
    casting,
)
from rules.kernel import (
    Automatic,
    Check,
    Column,
    Counter,
    CounterCost,
    Event,
    Layout,
    Move,
    OpenChoice,
    Phase,
    Ruleset,
    Turn,
    Zone,
    ending,
)


class Duel(ChainGame):
    discard_pile = "discard"
    effect_rule = "D3"
    concede_rule = "D6"


class SummonWisp(Instant, frozen=True):
    en = "[summons|summon] a wisp"

    def apply(self, ctx):
        return bool(ctx.game.create(ctx.seat, "field", "Wisp", ctx.rule))


class Recruit(CardAction, frozen=True):
    en = "[recruits|recruit] {cards}"

    def apply(self, ctx, card):
        ctx.game.change_owner(card, ctx.seat, ctx.rule)
        ctx.game.move(card, "field", ctx.rule, None, to_seat=ctx.seat)


def set_up(game):
    game.deal_decks("D1")
    for seat in game.seats:
        game.add_counters(seat, "life", 8, "D1")
        game.take_top(seat, 3, "D1")
    game.begin_turn(game.draw_lots("D1"), "D2")


def start_turn(game, seat):
    game.add_counters(seat, "mana", 2, "D2")
    if not (yield from game.draw(seat, 1, "D2")):
        game.add_counters(seat, "life", -2, "D2")


def summon(game, seat, option):
    card = option.cards[0]
    game.move(card, "field", "D3", "played")
    game.count_play(card)
    game.emit(Event("played", seat, card.id))


def attack(game, seat):
    power = sum(max(0, game.value(card, "power")) for card in game.cards("field", seat))
    game.add_counters(game.next_seat(seat), "life", -power, "D4")


def remove_spent_tokens(game):
    for card in game.cards_in("discard"):
        if card.face.type == "token":
            game.remove(card, "D5")


MANA = CounterCost("D3", "mana", lambda game, seat, card: game.value(card, "cost"))
SUMMON = Move("summon", "D3", summon, zone="hand", types=("unit",), cost=MANA)
TURN = Turn(
    set_up,
    Phase("start", Automatic(start_turn)),
    Phase("main", OpenChoice("D3", (SUMMON, casting("cast", "D3", "spell", cost=MANA)))),
    Phase("attack", Automatic(attack)),
    rule="D2",
    checks=(
        Check(remove_spent_tokens, watches=("discard",)),
        ending("D6", "lose", lambda game, seat: not game.counter(seat, "life")),
    ),
)

RULESET = Ruleset(
    id="duel",
    folder=Path(__file__).parent,
    game=Duel,
    turn=TURN,
    layout=Layout(
        (
            Zone("deck", pile=True),
            Zone("hand", "owner"),
            Zone("field", "all", in_play=True),
            Zone("discard", "all", pile=True),
            Zone("playing", "all"),
        ),
        TURN.phase_ids,
        (Counter("life"), Counter("mana")),
    ),
    types=("unit", "spell", "token"),
    columns=(Column("cost", "number", ("unit", "spell")), Column("power", "number", ("unit", "token"))),
    vocabulary=Vocabulary(
        SummonWisp,
        Recruit,
        PutIntoPlay,
        Stat("power", "power", "パワー"),
        SeatCounter("life", "life", "ライフ"),
        Noun("unit", "[unit|units]", "ユニット", type="unit"),
    ),
)
