"""The moves of the play and discard phases: T6, T7, T9 and T14."""

from collections.abc import Iterator

from rules.effects import Context, cost_change
from rules.games.trino.field import RED_TEXT, has_red_text
from rules.games.trino.game import Trino
from rules.games.trino.phrases import AllCorners, PlayCost
from rules.kernel import Card, Event, Move, Option, say

_ALL_CORNERS = AllCorners()

Costs = list[tuple[PlayCost, Context]]


def _prices(costs: Costs, card: Card) -> list[tuple[int, Context]]:
    """T14: return what each red rule charges for playing a card."""
    return [(cost.price(ctx, card), ctx) for cost, ctx in costs if cost.group.describes(ctx, card)]


def _plays(game: Trino, seat: int) -> list[Option]:
    costs, options = game.rules_for(seat, PlayCost), []
    for card in game.cards("hand", seat):
        if game.forbids(seat, card):
            continue
        price = sum(price for price, _ in _prices(costs, card)) if costs else 0
        price = max(0, price + cost_change(game, card))
        if not price:
            options.append(Option("play", (card,)))
        elif price <= game.counter(seat, "counters"):
            options.append(Option("play", (card,), label=say("option.buy", card=card, count=price)))
    return options


def _barred_plays(game: Trino, seat: int) -> Iterator[tuple[Card, str]]:
    return ((card, "T10" if game.forbids(seat, card) else "T14") for card in game.cards("hand", seat))


def _play(game: Trino, seat: int, option: Option) -> None:
    """T6: put a card on the field. T14: pay for it. T9: new red text destroys the old."""
    card = option.card
    prices = _prices(game.rules_for(seat, PlayCost), card)
    change = cost_change(game, card)
    is_red = has_red_text(card)
    old_rules = [each for each in game.standing(seat) if has_red_text(each)] if is_red else []
    game.move(card, "field", "T6", "played", to_seat=seat)
    game.count_play(card)
    if change and (total := max(0, change + sum(price for price, _ in prices))):
        game.add_counters(seat, "counters", -total, "T14", "paid_for", card=card)
    for price, ctx in () if change else prices:
        game.add_counters(seat, "counters", -price, ctx.rule, "paid", card=game.origin(ctx))
    for old in old_rules:  # not by `destroy`: a replacement would leave two red cards on the field
        game.emit(Event("destroyed", seat, old.id))
        game.send(old, "discard", "T9", "repealed")
    for ability in card.face.abilities if is_red else ():
        if ability.column == RED_TEXT:
            game.note("T10", "enacted", text=ability.text)
    game.emit(Event("played", seat, card.id))


def _discards(game: Trino, seat: int) -> list[Option]:
    return [
        Option("discard", (card,), label=say("option.cash", card=card, count=_ALL_CORNERS.on(game, card)))
        for card in game.cards("hand", seat)
    ]


def _discard(game: Trino, seat: int, option: Option) -> None:
    """T7: discard a card, and gain the sum of its numbers in counters."""
    card = option.card
    count = _ALL_CORNERS.on(game, card)
    game.move(card, "discard", "T7", None)
    game.add_counters(seat, "counters", count, "T7", None)
    game.note("T7", "cashed", seat=seat, card=card, count=count, total=game.counter(seat, "counters"))
    game.emit(Event("cashes", seat, card.id, amount=count))


PLAY = Move("play", "T6", _play, options=_plays, barred=_barred_plays)
DISCARD = Move("discard", "T7", _discard, options=_discards)
