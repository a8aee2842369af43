"""Amounts "for each" of something, qualities joined by "and", and doubling or halving a number."""

from collections.abc import Mapping

from msgspec.structs import replace

from rules.effects.phrases.advanced.bases import rewritten
from rules.effects.phrases.advanced.keywords import Has
from rules.effects.phrases.card_verbs import Grant
from rules.effects.phrases.cards import Fixed
from rules.effects.phrases.conditions import Gauge, Measure, StatOf
from rules.effects.phrases.groups import Group
from rules.effects.phrases.nouns import CardCounter, SeatCounter
from rules.effects.phrases.players import PlayerTerm
from rules.effects.phrases.statics import Boost, Flag, Quality
from rules.effects.phrases.steps import Action, Clause
from rules.effects.phrases.tokens import Amount, Signed
from rules.effects.phrases.value_verbs import SetsValue
from rules.effects.runtime.context import Context
from rules.effects.syntax.phrase import Phrase, Term
from rules.kernel.cards.faces import MAX_NUMBER
from rules.kernel.flow.questions import Flow
from rules.kernel.table.state import Card
from rules.kernel.words import Language


class Direction(Term, frozen=True):
    """The word "less" or "more"."""

    sign: int


class Per(Phrase, frozen=True):
    """What an amount is multiplied by. It is counted as the line's own player sees the table."""

    def of(self, ctx: Context) -> int:
        raise NotImplementedError


class PerCard(Per, frozen=True):
    group: Group
    en = "for [each~every] {group!1}"
    ja = "{group}1[枚~体|人|つ]につき"
    sample = "when played: draw 1 for each enemy card"

    def settled(self) -> Phrase | None:
        return self if self.group.public else None

    def of(self, ctx: Context) -> int:
        return len(self.group.cards(ctx.outer or ctx))


class PerCounter(Per, frozen=True):
    counter: CardCounter
    cards: Fixed
    en = "for [each~every] {counter!1} on {cards}"
    ja = "{cards}の{counter}1[個~つ]につき"

    def of(self, ctx: Context) -> int:
        return sum(card.counters.get(self.counter.id, 0) for card in self.cards.every(ctx.outer or ctx))


class _PerSeveral(Per, frozen=True):
    """Counts once for every so many of something, rounding down."""

    count: Amount

    def total(self, ctx: Context) -> int:
        raise NotImplementedError

    def of(self, ctx: Context) -> int:
        return max(0, self.total(ctx.outer or ctx)) // max(1, self.count.of(ctx))


class PerCards(_PerSeveral, frozen=True):
    group: Group
    en = "for [every~each] {count} {group}"
    ja = "{group}{count}[枚~体|人|つ]につき"
    sample = "when played: draw 1 for every 2 enemy cards"

    def settled(self) -> Phrase | None:
        return PerCard(self.group).settled() and (PerCard(self.group) if self.count.value == 1 else self)

    def total(self, ctx: Context) -> int:
        return len(self.group.cards(ctx))


class PerSeatCounter(_PerSeveral, frozen=True):
    counter: SeatCounter
    players: PlayerTerm
    en = "for [every~each] {count} {counter} {players} [has|have]"
    ja = "{players}が持つ{counter}{count}[~個|点]につき"

    def total(self, ctx: Context) -> int:
        return sum(ctx.game.counter(seat, self.counter.id) for seat in self.players.seats(ctx))


class PerAmount(_PerSeveral, frozen=True):
    measure: Measure
    en = "for [every~each] {count} of {measure}"
    ja = "{measure}{count}[~点]につき"
    sample = "when played: roll a die; draw 1 for every 2 of the roll"

    def settled(self) -> Phrase | None:
        is_short = isinstance(self.measure, Gauge | StatOf)  # or its words would run into those around it
        return self if is_short and not any(isinstance(each, Group) for each in self.measure.walk()) else None

    def total(self, ctx: Context) -> int:
        return self.measure.of(ctx)


class Scaled(Amount, frozen=True):
    """An amount that is multiplied, and is written as it was before."""

    base: Amount
    per: Per

    def write(self, language: Language, japanese: Mapping[str, str]) -> str:
        return self.base.write(language, japanese)

    def number(self) -> int:
        return self.base.number()

    def of(self, ctx: Context) -> int:
        return min(self.base.of(ctx) * self.per.of(ctx), MAX_NUMBER)


class ActionPer(Clause, frozen=True):
    """A verb whose amount is multiplied: "draw 1 for each enemy card"."""

    action: Action
    per: Per
    en = "{action} {per}"
    ja = "{per}[、~]{action}"
    sample = PerCard.sample

    def settled(self) -> Phrase | None:
        def scaled(part: Phrase) -> Phrase | None:
            base = part.base if isinstance(part, Scaled) else part  # a phrase may be settled again
            return Scaled(None, base, self.per) if isinstance(base, Amount) else None

        action = self.action
        if isinstance(action, Grant) and type(action.quality) is Boost:
            return replace(self, action=replace(action, quality=rewritten(action.quality, scaled)))
        for name in ("count", "damage", "cost", "by") if not hasattr(action, "effect") else ():
            if isinstance(amount := getattr(action, name, None), Amount | Signed):
                return replace(
                    self, action=replace(action, **{name: scaled(amount) or rewritten(amount, scaled)})
                )
        return None

    def possible(self, ctx: Context) -> bool:
        return self.action.possible(ctx)

    def affordable(self, ctx: Context) -> bool:
        return self.action.affordable(ctx)

    def run(self, ctx: Context) -> Flow[bool]:
        return self.action.run(ctx)


class BoostPer(Boost, frozen=True):
    per: Per
    en = "[gets|get] {changes:and} {per}"
    ja = "は[、~]{per}[、~]{changes:、}する"

    def amount(self, ctx: Context, key: str) -> int:
        return super().amount(ctx, key) * self.per.of(ctx)


class Both(Quality, frozen=True):
    """Two qualities. No wording may begin with its own kind, so each kind of `first` has a class."""

    first: Quality
    second: Quality

    def settled(self) -> Phrase | None:
        return None if isinstance(self.first, Boost) and isinstance(self.second, Boost) else self

    def keys(self) -> list[str]:
        return list(dict.fromkeys([*self.first.keys(), *self.second.keys()]))

    def keys_given(self, ctx: Context) -> list[str]:
        return list(dict.fromkeys([*self.first.keys_given(ctx), *self.second.keys_given(ctx)]))

    def amount(self, ctx: Context, key: str) -> int:
        return sum(each.amount(ctx, key) for each in (self.first, self.second) if key in each.keys_given(ctx))

    def as_given(self) -> Quality:
        return replace(self, first=self.first.as_given(), second=self.second.as_given())


class BoostAnd(Both, frozen=True):
    first: Boost
    en = "{first} and {second}"
    ja = "{first}。さらにそれ{second}"


class FlagAnd(Both, frozen=True):
    first: Flag
    en, ja = BoostAnd.en, BoostAnd.ja


class HasAnd(Both, frozen=True):
    first: Has
    en, ja = BoostAnd.en, BoostAnd.ja


class Double(SetsValue, frozen=True):
    en = "[doubles|double] the {stat} of {cards} {duration}"
    ja = "{duration}、{cards}の{stat}[を~は]2倍に[する~なる]"

    def apply(self, ctx: Context, card: Card) -> None:
        self.set(ctx, card, self.stat, min(2 * ctx.game.value(card, self.stat.id), MAX_NUMBER))


class Halve(SetsValue, frozen=True):
    en = "[halves|halve] the {stat} of {cards} {duration}"
    ja = "{duration}、{cards}の{stat}[を~は]半分に[する~なる]"

    def apply(self, ctx: Context, card: Card) -> None:
        self.set(ctx, card, self.stat, ctx.game.value(card, self.stat.id) // 2)


WORDS = (
    Direction("less", "[less~fewer]", "[少なくなる~減る|下がる]", -1),
    Direction("more", "more", "[多くなる~増える|上がる]", 1),
    *(PerCard, PerCounter, PerCards, PerSeatCounter, PerAmount),
    *(ActionPer, BoostPer, BoostAnd, FlagAnd, HasAnd, Double, Halve),
)
