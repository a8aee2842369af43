"""Costs and paying them: C9 and C10."""

from collections.abc import Sequence
from functools import lru_cache

from msgspec import Struct

from rules.effects import Amount, ChainGame, Group, Phrase, Rule
from rules.games.cyberpunk.card_types import faction_of
from rules.games.cyberpunk.in_play import is_psycho, standing
from rules.kernel import Card, Cost, Flow, Option, RestingCost, Text, say


class Discount(Rule, frozen=True):
    """The rule "pay 1 less for runners"."""

    amount: Amount
    group: Group
    en = "pay {amount} less for {group!m}"
    ja = "{group}のコストは{amount}少なくなる"

    def settled(self) -> Phrase | None:
        return None if self.group.within else self


class Bill(Struct, frozen=True):
    """Something that has to be paid for. Fixers help `for_operation`, and the cards `busy` cannot pay."""

    cost: int
    subject: Card | Text
    for_operation: bool = False
    busy: Sequence[Card] = ()


def _factions(game: ChainGame, seat: int) -> list[str]:
    return [faction for card in standing(game, seat, "sponsor") if (faction := faction_of(card.face))]


def prices(game: ChainGame, seat: int, cards: Sequence[Card]) -> dict[Card, int]:
    """C10: return what each of these cards costs a seat, after every discount."""
    factions = _factions(game, seat)
    rebate, discounts = game.setting(seat, "faction_discount"), game.rules_for(seat, Discount)
    found = {}
    for card in cards:
        cost = game.value(card, "cost") - (rebate if card.face.word("faction") in factions else 0)
        for discount, ctx in discounts:
            if discount.group.describes(ctx, card):
                cost -= discount.amount.of(ctx)
        found[card] = max(0, cost)
    return found


def _paying_role(game: ChainGame, runner: Card, for_operation: bool) -> str | None:
    """C32, C33: return the role by which a runner can help to pay."""
    roles = runner.face.words.get("roles", ())
    role = "corp" if "corp" in roles else "fixer" if for_operation and "fixer" in roles else None
    return role if role and not is_psycho(game, runner) else None


def incomes(game: ChainGame, seat: int, for_operation: bool = False) -> dict[Card, int]:
    """Return the cards that a seat could rest now, each with the money that it would bring."""
    found = {}
    for card in standing(game, seat, "sponsor") + standing(game, seat, "location"):
        if not card.rested and (income := game.value(card, "income")):
            found[card] = income
    for card in standing(game, seat, "runner"):
        if (
            not card.rested
            and _paying_role(game, card, for_operation)
            and (power := game.value(card, "power"))
        ):
            found[card] = power
    return found


def funds(game: ChainGame, seat: int, for_operation: bool = False) -> int:
    """Return how much a seat could pay now."""
    return sum(incomes(game, seat, for_operation).values())


def _raised(game: ChainGame, cards: Sequence[Card]) -> int:
    return sum([game.value(card, "power" if card.zone == "runners" else "income") for card in cards])


@lru_cache(maxsize=4096)
def _cheapest(payers: tuple[tuple[int, bool], ...], cost: int) -> tuple[int, ...]:
    """Return the indexes of those that lose least; among equals, that rest fewest runners, then cards."""
    best: dict[int, tuple[int, int, tuple[int, ...]]] = {0: (0, 0, ())}
    for place, (amount, is_runner) in enumerate(payers):
        for raised, (runners, count, places) in list(best.items()):
            if raised < cost:
                way = (runners + is_runner, count + 1, (*places, place))
                if way < best.setdefault(raised + amount, way):
                    best[raised + amount] = way
    return best[min(raised for raised in best if raised >= cost)][2]


def cheapest(payers: dict[Card, int], cost: int) -> list[Card]:
    """Return the payers that cover a cost and lose least money."""
    cards = sorted(payers, key=payers.__getitem__)
    worth = tuple([(payers[card], card.zone == "runners") for card in cards])
    return [cards[place] for place in _cheapest(worth, cost)]


class _Payment(RestingCost[ChainGame]):
    """C9: paying a `Bill`. The cheapest way is offered first, and any other is picked card by card."""

    rule = "C9"

    def payers(self, game: ChainGame, seat: int, what: Bill) -> list[Card]:
        return [card for card in incomes(game, seat, what.for_operation) if card not in what.busy]

    def owed(self, game: ChainGame, seat: int, what: Bill, cards: Sequence[Card]) -> int:
        return what.cost - _raised(game, cards) if cards else what.cost

    def pick(self, game: ChainGame, seat: int, what: Bill, cards: list[Card]) -> Flow[Sequence[Card]]:
        way: list[Card] = []

        def options() -> list[Option]:
            left = incomes(game, seat, what.for_operation)
            owed = what.cost - sum([left.pop(card, 0) for card in cards])
            for card in what.busy:
                left.pop(card, None)
            spare = sum(left.values()) - owed
            if owed <= 0 or spare < 0:
                return []
            way[:] = cheapest(left, owed)
            lost = sum([left[card] for card in way]) - owed
            label = say("option.pay_losing" if lost else "option.pay_exactly", cards=[*way], lost=lost)
            others = left.items() if spare >= min(left.values()) else ()
            return [Option("pay", label=label), *[Option("spend", (card,), worth) for card, worth in others]]

        owed = self.owed(game, seat, what, cards)
        prompt = say("ask.pay_more" if cards else "ask.pay", cost=what.cost, owed=owed, what=what.subject)
        about = [what.subject, *cards] if isinstance(what.subject, Card) else cards
        option = yield from game.ask(seat, "C9", prompt, options, about=about, public=True)
        return [] if option is None else option.cards or way

    def rest(self, game: ChainGame, seat: int, what: Bill, cards: list[Card]) -> None:
        lost = -self.owed(game, seat, what, cards)
        for card in cards:
            if card.zone != "runners":
                game.rest(card, "C9", None)
            elif _paying_role(game, card, what.for_operation) == "corp":
                game.rest(card, "C32", "corp_pays", count=game.value(card, "power"))
            else:
                game.rest(card, "C33", "fixer_cuts", count=game.value(card, "power"))
        if cards:
            game.note("C9", "overpaid" if lost else "paid", seat=seat, cost=what.cost, cards=cards, lost=lost)


PAYMENT = _Payment()


class _CardPrice(Cost[ChainGame]):
    """C9, C10: paying for a card in the hand."""

    rule = "C9"

    def _bill(self, game: ChainGame, seat: int, card: Card) -> Bill:
        return Bill(prices(game, seat, [card])[card], card, for_operation=card.face.type == "operation")

    def is_affordable(self, game: ChainGame, seat: int, what: Card) -> bool:
        return PAYMENT.is_affordable(game, seat, self._bill(game, seat, what))

    def choose(self, game: ChainGame, seat: int, what: Card) -> Flow[list[Card] | None]:
        return PAYMENT.choose(game, seat, self._bill(game, seat, what))

    def pay(self, game: ChainGame, seat: int, what: Card, cards: list[Card]) -> bool:
        if what not in game.cards("hand", seat) or not PAYMENT.pay(
            game, seat, self._bill(game, seat, what), cards
        ):
            return False
        if what.face.word("faction") in _factions(game, seat):
            game.note("C10")
        if "legendary" in what.face.words:
            game.note("C4")
        return True


CARD_PRICE = _CardPrice()
