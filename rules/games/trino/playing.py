"""The play and discard phases: T6, T7, T9 and T14."""

from collections.abc import Iterator

from rules.effects import Context
from rules.games.trino.field import RED_TEXT, Field, has_red_text
from rules.games.trino.phrases import AllCorners, PlayCost
from rules.kernel import PASS, Card, Event, Flow, Option, pass_as, say

Costs = list[tuple[PlayCost, Context]]


def holder_of_the_play(game: Field) -> int:
    """T6: who has the right to play."""
    return (game.state.turn_seat + game.state.turn_memo.get("handovers", 0)) % 2


def play_or_pass(game: Field) -> Flow[None]:
    seat, memo = holder_of_the_play(game), game.state.turn_memo
    option = None
    if game.cards("hand", seat) or game.activations(seat):
        # A lone pass is confirmed, or its speed would tell that no card in the hand can be paid for.
        option = yield from game.ask(
            seat,
            "T6",
            say("ask.play_last" if memo.get("passes") else "ask.play"),
            lambda: [*_plays(game, seat), *game.activations(seat), PASS],
            barred=lambda: _too_dear(game, seat),
            confirm=True,
        )
        if option is None:
            game.note("T6", "passed", seat=seat)
    if option is not None and option.verb == "activate":
        yield from game.activate(seat, option)
    elif option is not None:
        _play(game, seat, option.cards[0])
    memo["handovers"] = memo.get("handovers", 0) + 1
    memo["passes"] = 0 if option else memo.get("passes", 0) + 1
    game.enter("discard" if memo["passes"] == 2 else "play")


def _prices(costs: Costs, card: Card) -> list[tuple[int, Context]]:
    return [(cost.price(ctx, card), ctx) for cost, ctx in costs if cost.group.describes(ctx, card)]


def _plays(game: Field, seat: int) -> list[Option]:
    costs, options = game.rules_for(seat, PlayCost), []
    for card in game.cards("hand", seat):
        if game.forbids(seat, card):
            continue
        price = sum(price for price, _ in _prices(costs, card)) if costs else 0
        if not price:
            options.append(Option("play", (card,)))
        elif price <= game.counter(seat, "counters"):
            options.append(Option("play", (card,), label=say("option.buy", card=card, count=price)))
    return options


def _too_dear(game: Field, seat: int) -> Iterator[tuple[Card, str]]:
    return ((card, "T10" if game.forbids(seat, card) else "T14") for card in game.cards("hand", seat))


def _play(game: Field, seat: int, card: Card) -> None:
    prices = _prices(game.rules_for(seat, PlayCost), card)
    is_red = has_red_text(card)
    old_rules = [each for each in game.standing(seat) if has_red_text(each)] if is_red else []
    game.move(card, "field", "T6", "played", to_seat=seat)
    game.count_play(card)
    for price, ctx in prices:
        game.add_counters(seat, "counters", -price, ctx.rule, "paid", card=game.origin(ctx))
    for old in old_rules:  # not by `destroy`: a replacement would leave two red cards on the field
        game.emit(Event("destroyed", seat, old.id))
        game.send(old, "discard", "T9", "repealed")
    for ability in card.face.abilities if is_red else ():
        if ability.column == RED_TEXT:
            game.note("T10", "enacted", text=ability.text)
    game.emit(Event("played", seat, card.id))


def discard_for_counters(game: Field, seat: int) -> Flow[None]:
    hand = game.cards("hand", seat)

    def options() -> list[Option]:
        worth = AllCorners().on
        discards = [
            Option("discard", (card,), label=say("option.cash", card=card, count=worth(game, card)))
            for card in hand
        ]
        return [*discards, pass_as(say("option.to_battle"))]

    option = (yield from game.ask(seat, "T7", say("ask.discard"), options)) if hand else None
    if option is None:
        game.enter("battle")
        return
    card = option.cards[0]
    count = AllCorners().on(game, card)
    game.move(card, "discard", "T7", None)
    game.add_counters(seat, "counters", count, "T7", None)
    game.note("T7", "cashed", seat=seat, card=card, count=count, total=game.counter(seat, "counters"))
    game.emit(Event("cashes", seat, card.id, amount=count))
