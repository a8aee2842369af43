"""Costs and paying them: C9 and C10."""

from collections.abc import Sequence
from functools import lru_cache

from msgspec import Struct

from rules.effects import Amount, Group, Phrase, Rule
from rules.games.cyberpunk.city import City
from rules.games.cyberpunk.kinds import faction_of
from rules.games.cyberpunk.reconstruction.roles import paying_role
from rules.kernel import Card, Flow, Option, Text, say


class Discount(Rule, frozen=True):
    amount: Amount
    group: Group
    en = "pay {amount} less for {group!m}"
    ja = "{group}のコストは{amount}少なくなる"

    def settled(self) -> Phrase | None:
        return None if self.group.within else self


class Bill(Struct, frozen=True):
    """Something that a seat has to pay for. Fixers help `for_gear`, and the cards `busy` cannot pay."""

    seat: int
    cost: int
    what: Card | Text
    for_gear: bool = False
    busy: Sequence[Card] = ()


def shares_faction(game: City, seat: int, card: Card) -> bool:
    faction = faction_of(card.face)
    return bool(faction) and any(faction_of(each.face) == faction for each in game.standing(seat, "sponsor"))


def prices(game: City, seat: int, cards: Sequence[Card]) -> dict[Card, int]:
    factions = {faction_of(sponsor.face) for sponsor in game.standing(seat, "sponsor")} - {""}
    rebate, discounts = game.setting(seat, "faction_discount"), game.rules_for(seat, Discount)
    found = {}
    for card in cards:
        cost = game.value(card, "cost") - (rebate if card.face.word("faction") in factions else 0)
        for discount, ctx in discounts:
            if discount.group.describes(ctx, card):
                cost -= discount.amount.of(ctx)
        found[card] = max(0, cost)
    return found


def purse(game: City, seat: int, for_gear: bool = False) -> dict[Card, int]:
    """The cards that a seat could rest now, and what each would bring."""
    found = {}
    for card in game.standing(seat, "sponsor") + game.standing(seat, "location"):
        if not card.rested and (income := game.value(card, "income")):
            found[card] = income
    for card in game.standing(seat, "runner"):
        if not card.rested and paying_role(game, card, for_gear) and (power := game.value(card, "power")):
            found[card] = power
    return found


def funds(game: City, seat: int, for_gear: bool = False) -> int:
    return sum(purse(game, seat, for_gear).values())


def _payers(game: City, bill: Bill) -> dict[Card, int]:
    found = purse(game, bill.seat, bill.for_gear)
    for card in bill.busy:
        found.pop(card, None)
    return found


def can_pay(game: City, bill: Bill) -> bool:
    return sum(_payers(game, bill).values()) >= bill.cost


@lru_cache(maxsize=4096)
def _cheapest(payers: tuple[tuple[int, bool], ...], cost: int) -> tuple[int, ...]:
    """The places of those that lose least money; among equals, that rest fewest runners, then cards."""
    best: dict[int, tuple[int, int, tuple[int, ...]]] = {0: (0, 0, ())}
    for place, (amount, is_runner) in enumerate(payers):
        for raised, (runners, count, places) in list(best.items()):
            if raised < cost:
                way = (runners + is_runner, count + 1, (*places, place))
                if way < best.setdefault(raised + amount, way):
                    best[raised + amount] = way
    return best[min(raised for raised in best if raised >= cost)][2]


def cheapest(payers: dict[Card, int], cost: int) -> list[Card]:
    cards = sorted(payers, key=payers.__getitem__)
    worth = tuple([(payers[card], card.zone == "runners") for card in cards])
    return [cards[place] for place in _cheapest(worth, cost)]


def choose_payers(game: City, bill: Bill) -> Flow[list[Card] | None]:
    """Ask what pays, and change nothing. The cheapest way comes first; any other is picked card by card."""
    chosen: list[Card] = []

    def owing() -> tuple[int, dict[Card, int]]:
        rest = _payers(game, bill)
        return bill.cost - sum([rest.pop(card, 0) for card in chosen]), rest

    def options() -> list[Option]:
        owed, rest = owing()
        spare = sum(rest.values()) - owed
        if owed <= 0 or spare < 0:
            return []
        way = cheapest(rest, owed)
        lost = sum([rest[card] for card in way]) - owed
        label = say("option.pay_losing" if lost else "option.pay_exactly", cards=way, lost=lost)
        others = rest.items() if spare >= min(rest.values()) else ()
        return [Option("pay", label=label), *[Option("spend", (card,), worth) for card, worth in others]]

    owed = bill.cost
    while owed > 0:
        prompt = say("ask.pay_more" if chosen else "ask.pay", cost=bill.cost, owed=owed, what=bill.what)
        about = [bill.what, *chosen] if isinstance(bill.what, Card) else chosen
        option = yield from game.ask(bill.seat, "C9", prompt, options, about=about, public=True)
        if option is None:
            return None
        chosen += option.cards
        owed, rest = owing()
        if option.verb == "pay":
            chosen += cheapest(rest, owed)
            break
    return chosen


def settle_bill(game: City, bill: Bill, cards: list[Card]) -> bool:
    """Rest the chosen cards, unless the table has changed so that they no longer cover the cost."""
    if not bill.cost:
        return True
    payers = _payers(game, bill)
    cards = [card for card in cards if card in payers]
    raised = sum([payers[card] for card in cards])
    if raised < bill.cost:
        return False
    for card in cards:
        if card.zone != "runners":
            game.rest(card, "C9", None)
        elif paying_role(game, card, bill.for_gear) == "corp":
            game.rest(card, "C32", "corp_pays", count=payers[card])
        else:
            game.rest(card, "C33", "fixer_cuts", count=payers[card])
    lost = raised - bill.cost
    game.note("C9", "overpaid" if lost else "paid", seat=bill.seat, cost=bill.cost, cards=cards, lost=lost)
    return True


def pay_bill(game: City, bill: Bill) -> Flow[bool]:
    cards = yield from choose_payers(game, bill)
    return cards is not None and settle_bill(game, bill, cards)
