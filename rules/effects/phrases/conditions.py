"""Numbers read from the table, and conditions."""

from collections.abc import Callable

from rules.effects.phrases.cards import All, Fixed
from rules.effects.phrases.groups import Bound, Group
from rules.effects.phrases.nouns import CardCounter, SeatCounter, Stat
from rules.effects.phrases.players import Whose
from rules.effects.phrases.tokens import Amount, Signed
from rules.effects.runtime.context import Context
from rules.effects.syntax.phrase import Phrase, Term


def all_public(cards: Fixed) -> bool:
    """Return whether a count or a condition may ask what these cards are."""
    return not (isinstance(cards, All) and cards.group.hidden)


class Quantity(Phrase, frozen=True):
    """What X can be. Each narrower kind is a level of precedence, so that no sum needs brackets."""

    def of(self, ctx: Context) -> int:
        """Return the number as it now stands."""
        raise NotImplementedError


class Operand(Quantity, frozen=True):
    """What can be added, subtracted or compared with."""


class Measure(Operand, frozen=True):
    """A number read straight from the table."""


class Gauge(Term, Measure, frozen=True):
    """A public number that a game works out: "your cleared levels"."""

    read: Callable[[Context], int]

    def of(self, ctx: Context) -> int:
        return self.read(ctx)


class NumberOf(Measure, frozen=True):
    group: Group
    en = "the number of {group!m}"
    ja = "{group}の枚数"

    def settled(self) -> Phrase | None:
        return self if self.group.public else None

    def of(self, ctx: Context) -> int:
        return len(self.group.cards(ctx))


class StatOf(Measure, frozen=True):
    """A card's number, such as its HP. Of several cards, the total."""

    stat: Stat
    cards: Fixed
    en = "[the~the total] {stat} of {cards}"
    ja = "{cards}の{stat}"

    def settled(self) -> Phrase | None:
        return self if all_public(self.cards) else None

    def of(self, ctx: Context) -> int:
        return sum(ctx.game.value(card, self.stat.id) for card in self.cards.every(ctx) if not card.face_down)


class CountersOn(Measure, frozen=True):
    counter: CardCounter
    cards: Fixed
    en = "the number of {counter!m} on {cards}"
    ja = "{cards}の{counter}の数"

    def of(self, ctx: Context) -> int:
        return sum(card.counters.get(self.counter.id, 0) for card in self.cards.every(ctx))


class CountersOf(Measure, frozen=True):
    """A player's counter. Of several players, the highest."""

    whose: Whose
    counter: SeatCounter
    en = "the amount of {whose} {counter!m}"
    ja = "{whose}{counter}"

    def of(self, ctx: Context) -> int:
        return max((ctx.game.counter(seat, self.counter.id) for seat in self.whose.seats(ctx)), default=0)


class Condition(Phrase, frozen=True):
    """Something that holds or does not. In Japanese it is followed by なら."""

    def holds(self, ctx: Context) -> bool:
        """Return whether it holds now."""
        raise NotImplementedError


class Fact(Term, Condition, frozen=True):
    """A public condition that a game checks: "this is a leader"."""

    test: Callable[[Context], bool]

    def holds(self, ctx: Context) -> bool:
        return self.test(ctx)


class Reaches(Condition, frozen=True):
    """Holds when a number is at least, or at most, a limit."""

    measure: Measure
    limit: Amount
    bound: Bound
    en = "{measure} is {limit} {bound}"
    ja = "{measure}が{limit}{bound}"

    def holds(self, ctx: Context) -> bool:
        return self.bound.admits(self.measure.of(ctx), self.limit.of(ctx))


class ReachesSigned(Condition, frozen=True):
    """`Reaches`, for a limit that is written with a sign."""

    measure: Measure
    limit: Signed
    bound: Bound
    en = Reaches.en
    ja = Reaches.ja

    def holds(self, ctx: Context) -> bool:
        return self.bound.admits(self.measure.of(ctx), self.limit.of(ctx))


class _Counts(Condition, frozen=True):
    group: Group

    def settled(self) -> Phrase | None:
        return self if self.group.public else None


class ThereIs(_Counts, frozen=True):
    en = "there is [a~an] {group!1}"
    ja = "{group}が存在する"

    def holds(self, ctx: Context) -> bool:
        return self.group.any(ctx)


class ThereIsNo(_Counts, frozen=True):
    en = "there [is~are] no {group!1}"
    ja = "{group}が存在しない"

    def holds(self, ctx: Context) -> bool:
        return not self.group.any(ctx)


class ThereAre(_Counts, frozen=True):
    limit: Amount
    bound: Bound
    en = "there [are~is] {limit} {bound} {group}"
    ja = "{group}が{limit}枚{bound}"

    def holds(self, ctx: Context) -> bool:
        return self.bound.admits(len(self.group.cards(ctx)), self.limit.of(ctx))


class Is(Condition, frozen=True):
    cards: Fixed
    group: Group
    en = "{cards} [is|are] [a~an] {group!1}"
    ja = "{cards}が{group}"

    def settled(self) -> Phrase | None:
        return self if all_public(self.cards) and self.group.within is None else None

    def holds(self, ctx: Context) -> bool:
        cards = self.cards.every(ctx)
        return bool(cards) and all(self.group.describes(ctx, card) for card in cards)


class IsNot(Is, frozen=True):
    en = "{cards} [is|are] not [a~an] {group!1}"
    ja = "{cards}が{group}でない"

    def holds(self, ctx: Context) -> bool:
        cards = self.cards.every(ctx)
        return bool(cards) and not any(self.group.describes(ctx, card) for card in cards)


class Conditions(Phrase, frozen=True):
    """Conditions joined by "and"."""

    each: tuple[Condition, ...]
    en = "{each:and}"
    ja = "{each:、かつ}"
    sample = "when played: if there is an enemy card and there is no other friendly card, draw 1"

    def hold(self, ctx: Context) -> bool:
        """Return whether all of them hold now."""
        for condition in self.each:
            if not condition.holds(ctx):
                return False
        return True


WORDS = (
    NumberOf,
    StatOf,
    CountersOn,
    CountersOf,
    Gauge("roll", "the roll", "出た目", lambda ctx: ctx.roll),
    Gauge("amount", "that amount", "その数", lambda ctx: ctx.event.amount if ctx.event else 0),
    ThereIs,
    ThereIsNo,
    ThereAre,
    Reaches,
    ReachesSigned,
    Is,
    IsNot,
    Conditions,
)
