"""Raising and lowering what cards cost, and costs beside the usual one."""

from collections.abc import Callable, Mapping

from msgspec.structs import replace

from rules.effects.phrases.advanced.bases import Announced, Carried, Carrier, Tracked
from rules.effects.phrases.advanced.qualities import Direction, Per
from rules.effects.phrases.advanced.timing import hold
from rules.effects.phrases.card_verbs import CardAction
from rules.effects.phrases.cards import All, Fixed, One, Several, Target, This
from rules.effects.phrases.groups import Group
from rules.effects.phrases.lines import Body, Line, Resolves
from rules.effects.phrases.nouns import Duration
from rules.effects.phrases.player_verbs import Discard
from rules.effects.phrases.players import Players
from rules.effects.phrases.steps import Action, Step, Unconditional
from rules.effects.phrases.tokens import Amount
from rules.effects.runtime.context import Context
from rules.effects.runtime.costs import COST, TO_PLAY
from rules.effects.runtime.set_lines import HELD
from rules.effects.syntax.phrase import Phrase, in_words, write
from rules.kernel.flow.questions import Flow
from rules.kernel.table.state import Card, Event


class Price(Phrase, Tracked, frozen=True):
    """A change to a cost."""

    count: Amount
    direction: Direction
    per: Per | None
    en = "[costs|cost] {count} {direction} [~to play] {per}"
    ja = "のコストは[~、]{per}{count}{direction}"
    sample = "always: this costs 1 less for each enemy card"

    def amount(self, ctx: Context, key: str = COST) -> int:
        return self.direction.sign * self.count.of(ctx) * (self.per.of(ctx) if self.per else 1)


def _is_on_offer(group: Group, ctx: Context, card: Card) -> bool:
    """Return whether a group has a card that could be paid for. One in a shared zone is the turn player's."""
    game = ctx.game
    if group.within is not None:
        return group.includes(ctx, card)
    if card.zone in game.terms.shared_zones:
        is_theirs = group.side is None or group.side.has(ctx, game.state.turn_seat)
        return is_theirs and replace(group, side=None).describes(ctx, card)
    return card.zone == "hand" and group.describes(ctx, card)


class Priced(Body, frozen=True):
    """An ability that changes costs for as long as it works. One that changes its own works in the hand."""

    cards: Fixed
    quality: Price
    en = "always: {cards} {quality}"
    ja = "常時：{cards}{quality}"
    sample = "always: your cards cost 1 less"

    def settled(self) -> Phrase | None:
        is_group = isinstance(self.cards, All) and not self.cards.group.zones
        return self if is_group or isinstance(self.cards, This) else None

    def keys(self) -> list[str]:
        return [f"value:{COST}"]

    def zones(self) -> tuple[str, ...]:
        return ("hand",) if isinstance(self.cards, This) else ()

    def concern(self) -> Callable[[Context, Card], bool]:
        cards = self.cards
        if isinstance(cards, All):
            return lambda ctx, card: _is_on_offer(cards.group, ctx, card)
        return cards.includes


class HeldPrice(Body, frozen=True):
    """A change to costs that a player holds. Its size is that of their modifiers, so that two add up."""

    group: Group
    is_for_next: bool
    en = ja = "{group}"

    @property
    def quality(self) -> "HeldPrice":
        return self

    def keys(self) -> list[str]:
        return [f"value:{COST}"]

    def amount(self, ctx: Context, key: str) -> int:
        return ctx.game._abilities.amounts[ctx.ability.given_by][~ctx.seat]

    def concern(self) -> Callable[[Context, Card], bool]:
        def concerns(ctx: Context, card: Card) -> bool:
            payer = ctx.game.state.turn_seat if card.zone in ctx.game.terms.shared_zones else card.seat
            return (payer == ctx.seat or not self.is_for_next) and _is_on_offer(self.group, ctx, card)

        return concerns

    def is_used_up_by(self, ctx: Context, card: Card) -> bool:
        return self.is_for_next and self.group.describes(ctx, card)


def _held(group: Group, is_for_next: bool) -> Carried:
    id = f"{HELD}{'next ' if is_for_next else ''}cost of {write(group, 'en')}"
    return Carried(id, [Line((), HeldPrice(group, is_for_next), None)])


def _tell(ctx: Context, step: Action) -> None:
    """Log a change of costs, without naming the cards or saying how many there were."""
    ctx.game.note(
        ctx.rule, "takes_effect", card=ctx.game.origin(ctx), text=in_words(step, ctx.ability.japanese)
    )


class Reprice(CardAction, Carrier, frozen=True):
    """Changes the cost of cards until they move. Of all of a kind, it also changes those that come later."""

    price: Price
    duration: Duration
    en = "{cards} {price} {duration}"
    ja = "{duration}、{cards}{price}"
    sample = "when played: a card in your hand costs 1 less this turn"

    @property
    def kind(self) -> Group | None:
        """The group, if it is about all cards of a kind, wherever they are."""
        return self.cards.group if isinstance(self.cards, All) and not self.cards.group.within else None

    def carried(self, japanese: Mapping[str, str]) -> Carried:
        return _held(self.kind, False) if self.kind else Carried(HELD, [])

    def fits(self, ctx: Context, card: Card) -> bool:
        face, ruleset = card.face, ctx.game.terms.ruleset
        is_printed = any(column.id == COST for column in ruleset.columns)
        return (COST in face.numbers or COST in face.words or not is_printed) and not ctx.game.in_play(card)

    def possible(self, ctx: Context) -> bool:
        return self.kind is not None or super().possible(ctx)

    def apply(self, ctx: Context, card: Card) -> None:
        card.marks["repriced"] = 1  # so that the table drops the modifier when it moves
        ctx.game.modify(
            card, COST, self.price.amount(ctx), self.duration.until(ctx, card), ctx.rule, ctx.source
        )

    def run(self, ctx: Context) -> Flow[bool]:
        if self.kind:
            hold(ctx, ctx.seat, self.carried({}).id, self.price.amount(ctx), self.duration)
        did = self.kind is not None or (yield from super().run(ctx))
        _tell(ctx, self)
        return did


class RepriceNext(Action, Carrier, frozen=True):
    group: Group
    players: Players
    duration: Duration
    price: Price
    en = "the next {group!1} {players} [plays|play] {duration} {price!1}"
    ja = "{duration}、{players}が次にプレイする{group}{price}"
    sample = "when played: the next card you play this turn costs 2 less"

    def settled(self) -> Phrase | None:
        return None if self.group.within or self.group.zones or self.group.side else self

    def carried(self, japanese: Mapping[str, str]) -> Carried:
        return _held(self.group, True)

    def run(self, ctx: Context) -> Flow[bool]:
        seats = yield from self.players.pick(ctx)
        for seat in seats:
            hold(ctx, seat, self.carried({}).id, self.price.amount(ctx), self.duration)
        _tell(ctx, self)
        return bool(seats)


class ToPlay(Resolves, Tracked, frozen=True):
    """What else must be paid to play a card. It is paid as soon as the card has left the hand."""

    en = "as an additional cost to play this [~card]: {effect!m}"
    ja = "[このカードをプレイする~このカードの|]追加コストとして：{effect}"
    sample = "as an additional cost to play this: discard 1"

    def settled(self) -> Phrase | None:
        are_costs = all(
            isinstance(each, Unconditional) and isinstance(each.step, Action)
            for each in self.effect.sentences
        )
        is_chosen = any(isinstance(each, Target | Announced) or each == Amount(None) for each in self.walk())
        return self if are_costs and not is_chosen else None

    def keys(self) -> list[str]:
        return ["when:played", TO_PLAY]

    def answers(self, ctx: Context, event: Event) -> bool:
        return ctx.source is not None and event.card == ctx.source.id

    def is_affordable(self, ctx: Context) -> bool:
        """Return whether it can be paid. A card that is really in the hand goes by the rest of that."""
        hand = ctx.game.cards("hand", ctx.seat)
        is_held = ctx.source in hand

        def can_pay(cost: Step) -> bool:
            if isinstance(cost, Discard):
                return len(hand) - is_held >= cost.count.of(ctx)
            if is_held and isinstance(cost, CardAction) and isinstance(cost.cards, One | Several):
                within = cost.cards.group.within
                if within and (within.place.whose.id, within.place.pile.id) == ("you", "hand"):
                    others = (card for card in cost.cards.every(ctx) if card is not ctx.source)
                    return sum(cost.fits(ctx, card) for card in others) >= cost.cards.most(ctx)
            return cost.affordable(ctx)

        return all(can_pay(each.step) for each in self.effect.sentences)


COST_WORDS = (Price, Priced, Reprice, RepriceNext)
"""The words that change costs. A game with the number `cost` has them. Another can ask `cost_change`."""
