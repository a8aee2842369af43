"""Describing cards: "enemy rested helpers with HP 2 or less"."""

from rules.effects.context import Context
from rules.effects.nouns import CardCounter, Noun, Pile, Stat, Trait
from rules.effects.phrase import Phrase, Term
from rules.effects.players import Side, Whose
from rules.effects.tokens import Amount, Name
from rules.kernel.state import NO_CARD, Card


class Bound(Term, frozen=True):
    def admits(self, value: int, limit: int) -> bool:
        return value >= limit if self.id == "more" else value <= limit


class Detail(Phrase, frozen=True):
    """Follows the noun in English, and comes before it in Japanese."""

    def fits(self, ctx: Context, card: Card) -> bool:
        raise NotImplementedError


class WithStat(Detail, frozen=True):
    stat: Stat
    limit: Amount
    bound: Bound
    en = "with {stat} {limit} {bound}"
    ja = "{stat}が{limit}{bound}の"

    def fits(self, ctx: Context, card: Card) -> bool:
        has_one = self.stat.id in card.face.numbers
        return has_one and self.bound.admits(ctx.game.value(card, self.stat.id), self.limit.of(ctx))


class WithCounters(Detail, frozen=True):
    limit: Amount
    bound: Bound
    counter: CardCounter
    en = "with {limit} {bound} {counter!m}"
    ja = "{counter}が{limit}個{bound}の"

    def fits(self, ctx: Context, card: Card) -> bool:
        return self.bound.admits(card.counters.get(self.counter.id, 0), self.limit.of(ctx))


class NamedAs(Detail, frozen=True):
    name: Name
    en = "named {name}"
    ja = "{name}という名前の"

    def fits(self, ctx: Context, card: Card) -> bool:
        return card.face.is_named(self.name.text)


class Place(Phrase, frozen=True):
    whose: Whose
    pile: Pile
    en = "{whose} {pile}"
    ja = "{whose}{pile}"

    def cards(self, ctx: Context) -> list[Card]:
        game = ctx.game
        return list(
            {c.id: c for seat in self.whose.seats(ctx) for c in game.cards(self.pile.id, seat)}.values()
        )


class Within(Phrase, frozen=True):
    place: Place
    en = "in {place}"
    ja = "{place}にある"


class Group(Phrase, frozen=True):
    """Without `within`, it means cards in play."""

    side: Side | None
    traits: tuple[Trait, ...]
    noun: Noun
    details: tuple[Detail, ...]
    within: Within | None
    en = "{side} {traits} {noun} {details} {within}"
    ja = "{within}{details}{side}{traits}{noun}"

    def settled(self) -> Phrase | None:
        return None if self.within and self.noun.zones else self

    @property
    def hidden(self) -> bool:
        return self.within is not None and self.within.place.pile.hidden

    def describes(self, ctx: Context, card: Card) -> bool:
        """Whether the card is of this kind, wherever it lies."""
        noun = self.noun
        if card.face_down != noun.face_down or (noun.zones and card.zone not in noun.zones):
            return False
        if card.host != NO_CARD and not ctx.game.stands_alone(card):
            return False
        if self.side is not None and not self.side.has(ctx, card.seat):
            return False
        if card.face_down:  # nothing about its face may decide anything
            return not self.traits and not self.details
        if (noun.type and card.face.type != noun.type) or (noun.test and not noun.test(ctx, card)):
            return False
        return all(trait.fits(ctx, card) for trait in self.traits) and all(
            detail.fits(ctx, card) for detail in self.details
        )

    def includes(self, ctx: Context, card: Card) -> bool:
        if self.within is not None:
            return card in self.within.place.cards(ctx) and self.describes(ctx, card)
        return bool(self.noun.zones or ctx.game.in_play(card)) and self.describes(ctx, card)

    def cards(self, ctx: Context) -> list[Card]:
        if self.within is not None:
            lying = self.within.place.cards(ctx)
        else:
            lying = ctx.game.cards_in(*(self.noun.zones or ctx.game.play_zones))
        if (type := self.noun.type) and not self.noun.face_down:
            lying = [card for card in lying if card.face.type == type]
        return [card for card in lying if self.describes(ctx, card)]


WORDS = (
    Bound("more", "or more", "以上"),
    Bound("less", "[or less~or fewer]", "以下"),
    WithStat,
    WithCounters,
    NamedAs,
    Place,
    Within,
    Group,
)
