"""Commands: N15 to N17."""

from collections.abc import Sequence

from rules.effects import casting, cost_change
from rules.games.negica.attributes import attributes_of_each, can_pay, covered
from rules.games.negica.game import Negica
from rules.kernel import Card, Move, RestingCost, Text, say


class RestStaff(RestingCost[Negica]):
    """N16: a command is paid for by resting one member of staff for each attribute that it requires."""

    rule = "N16"

    def payers(self, game: Negica, seat: int, what: Card) -> list[Card]:
        return game.payers(seat)

    def owed(self, game: Negica, seat: int, what: Card, cards: Sequence[Card]) -> int:
        """A lower cost spares requirements of the player's choice. Anybody can pay what is added."""
        cost, one_pays_two = what.face.words["cost"], game.options["one_pays_two"]
        left, change = len(cost) - covered(cost, cards, one_pays_two), cost_change(game, what)
        if change <= 0:
            return left + change
        totals = {covered(cost, cards[:count], one_pays_two) for count in range(len(cards) + 1)}
        spare = len(cards) - (len(totals) - 1)  # those who covered nothing more
        return left + max(0, change - spare)

    def is_affordable(self, game: Negica, seat: int, what: Card) -> bool:
        if cost_change(game, what):
            return super().is_affordable(game, seat, what)
        payers, one_pays_two = game.payers(seat), game.options["one_pays_two"]
        if len(payers) * (1 + one_pays_two) < len(what.face.words["cost"]):
            return False
        return can_pay(what.face, attributes_of_each(payers), one_pays_two)

    def prompt(self, game: Negica, seat: int, what: Card, cards: Sequence[Card]) -> Text:
        cost, change = [say(f"word.{each}") for each in what.face.words["cost"]], cost_change(game, what)
        if change:
            return say("ask.pay_changed", card=what, cost=cost, change=change)
        return say("ask.pay", card=what, cost=cost)

    def rest(self, game: Negica, seat: int, what: Card, cards: list[Card]) -> None:
        if cards:
            super().rest(game, seat, what, cards)


_COST = RestStaff()

COMMAND = casting("command", "N15", "command", "commanded", cost=_COST)
WASTE = Move[Negica](
    "waste",
    "N17",
    lambda game, seat, option: game.move(option.card, "infirmary", "N17", "wasted"),
    zone="hand",
    types=("command",),
    bars=lambda game, seat, card: "N17" if _COST.is_affordable(game, seat, card) else None,
    barred=lambda game, seat: (),
)
