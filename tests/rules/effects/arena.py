"""A small game with life, mana, costs and damage, in which every common phrase can be played."""

from dataclasses import replace

from msgspec import structs

from rules.effects import (
    ACTIVATE,
    CannotPlay,
    CardCounter,
    Category,
    Damage,
    EffectCoach,
    Noun,
    Pile,
    PutIntoPlay,
    SeatCounter,
    Stat,
    TakeControl,
    Vocabulary,
    casting,
    damage_words,
    occasion,
)
from rules.kernel import Automatic, Check, Column, Counter, CounterCost, Move, OpenChoice, Phase, Turn, ending
from rules.testing import card, table
from tests.rules.small_games.duel.ruleset import RULESET as DUEL
from tests.rules.small_games.duel.ruleset import set_up, summon

DAMAGE = Damage(health="health", life="life")
MANA = CounterCost("D3", "mana", lambda game, seat, card: game.value(card, "cost"))


def bury(game):
    for each in game.cards_in("field"):
        if each.counters.get("damage", 0) >= game.value(each, "health"):
            game.move(each, "discard", "D5")


MOVES = (
    Move("summon", "D3", summon, zone="hand", types=("unit",), cost=MANA),
    casting("cast", "D3", "spell", cost=MANA),
    ACTIVATE,
)
TURN = Turn(
    set_up,
    Phase("start", Automatic(occasion("turn_start"))),
    Phase("main", OpenChoice("D3", MOVES, confirm=True)),
    Phase("attack", Automatic(occasion("turn_end"))),
    rule="D2",
    checks=(Check(bury), ending("D6", "lose", lambda game, seat: not game.counter(seat, "life"))),
)
ARENA = replace(
    DUEL,
    turn=TURN,
    damage=DAMAGE,
    coach=EffectCoach(),
    layout=structs.replace(
        DUEL.layout, counters=(*DUEL.layout.counters, Counter("damage", "card"), Counter("charge", "card"))
    ),
    columns=(*DUEL.columns, Column("health", "number", ("unit",)), Column("suit", "word")),
    vocabulary=Vocabulary(
        *damage_words(DAMAGE),
        *(PutIntoPlay, TakeControl, CannotPlay),
        Stat("power", "power", "パワー"),
        Stat("health", "health", "体力"),
        Stat("cost", "cost", "コスト"),
        SeatCounter("life", "life", "ライフ"),
        SeatCounter("mana", "mana", "マナ"),
        CardCounter("charge", "[charge|charges]", "チャージ"),
        Pile("discard", "discard pile", "捨て札"),
        Noun("unit", "[unit|units]", "ユニット", type="unit"),
        Noun("spell", "[spell|spells]", "呪文", type="spell"),
        Category("suit", "suit", "スート"),
    ),
)


def unit(name, effect="", power=1, health=3, cost=0, **more):
    return card("unit", name, power=power, health=health, cost=cost, effect=effect, **more)


def spell(name, steps="draw 1", cost=0, **more):
    return card("spell", name, cost=cost, effect=f"when played: {steps}", **more)


def arena(**settings):
    game = table(ARENA, "main", **settings)
    for seat in game.seats:
        seat.set(life=10, mana=5)
        seat.deck(*[unit("Extra")] * 6)
    return game


def cast(game, steps, *answers):
    """Start the match with seat 0 playing a spell, and give these answers."""
    game.me.hand(spell("Spell", steps))
    game.me.choose("Spell", *answers)
