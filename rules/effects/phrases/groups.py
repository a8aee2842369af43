"""Describing cards: "enemy rested helpers with HP 2 or less"."""

from collections.abc import Callable, Sequence
from typing import ClassVar

from rules.effects.phrases.nouns import CARD, CardCounter, Noun, Pile, Stat, Trait
from rules.effects.phrases.players import Side, Whose
from rules.effects.phrases.tokens import Amount, Name
from rules.effects.runtime.context import Context
from rules.effects.syntax.phrase import Phrase, Term
from rules.kernel.table.state import NO_CARD, Card


class Bound(Term, frozen=True):
    """The words "or more" or "or less"."""

    def admits(self, value: int, limit: int) -> bool:
        """Return whether a number is on the right side of a limit."""
        return value >= limit if self.id == "more" else value <= limit


OR_MORE = Bound("more", "or more", "以上")
OR_LESS = Bound("less", "[or less~or fewer]", "以下")


class Detail(Phrase, frozen=True):
    """Narrows a group of cards, as "with HP 2 or less" does.

    Follows the noun in English, and comes before it in Japanese.

    It `is_positional` if whether it fits depends only on where the card, and a source in play, are lying.
    It `comes_last` if a detail after it would seem to be a part of it.
    """

    is_positional: ClassVar[bool] = False
    comes_last: ClassVar[bool] = False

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


def is_a(ctx: Context, card: Card, traits: tuple[Trait, ...], noun: Noun) -> bool:
    if card.face_down != noun.face_down or (noun.zones and card.zone not in noun.zones):
        return False
    if card.face_down:  # nothing about its face may decide anything
        return not traits
    if (noun.type and card.face.type != noun.type) or (noun.test and not noun.test(ctx, card)):
        return False
    for trait in traits:
        if not trait.fits(ctx, card):
            return False
    return True


class OtherThan(Detail, frozen=True):
    traits: tuple[Trait, ...]
    noun: Noun
    en = "other than {traits} {noun!m}"
    ja = "{traits}{noun}以外の"
    sample = "when played: return target card other than rested cards to hand"

    def fits(self, ctx: Context, card: Card) -> bool:
        return not is_a(ctx, card, self.traits, self.noun)


class Or(Phrase, frozen=True):
    """A second kind of card. The side, the details and the place hold for both."""

    traits: tuple[Trait, ...]
    noun: Noun
    en = "or {traits} {noun}"
    ja = "または{traits}{noun}"


class Place(Phrase, frozen=True):
    """Somebody's zone out of play, such as "your hand"."""

    whose: Whose
    pile: Pile
    en = "{whose} {pile}"
    ja = "{whose}{pile}"

    def cards(self, ctx: Context) -> list[Card]:
        game, seats = ctx.game, self.whose.seats(ctx)
        game._count_work(5)
        if len(seats) == 1:
            return game.cards(self.pile.id, seats[0]).copy()
        return list({card.id: card for seat in seats for card in game.cards(self.pile.id, seat)}.values())


class Within(Phrase, frozen=True):
    """Where a group's cards lie, such as "in your hand"."""

    place: Place
    en = "in {place}"
    ja = "{place}にある"


class Group(Phrase, frozen=True):
    """Cards described by their side, traits, noun, details and place.

    Without `within`, it means cards in play.
    """

    side: Side | None
    traits: tuple[Trait, ...]
    noun: Noun
    details: tuple[Detail, ...]
    within: Within | None
    also: Or | None = None
    en = "{side} {traits} {noun} {also} {details} {within}"
    ja = "{within}{details}{side}{traits}{noun}{also}"

    def settled(self) -> Phrase | None:
        is_unclear = any(each.comes_last for each in self.details[:-1])
        return None if is_unclear or (self.within and self.zones) else self

    @property
    def zones(self) -> tuple[str, ...]:
        """Those that its nouns name."""
        return self.noun.zones + self.also.noun.zones if self.also else self.noun.zones

    @property
    def any_card(self) -> bool:
        return self.noun == CARD and not self.traits and not self.details and self.also is None

    @property
    def public(self) -> bool:
        """How many cards a hidden zone holds is public; what they are is not, and no count may tell."""
        return not self.hidden or self.any_card

    @property
    def hidden(self) -> bool:
        return self.within is not None and self.within.place.pile.hidden

    def describes(self, ctx: Context, card: Card) -> bool:
        """Whether the card is of this kind, wherever it lies."""
        if self.side is not None and not self.side.has(ctx, card.seat):
            return False
        if card.host != NO_CARD and not ctx.game.stands_alone(card):
            return False
        if not is_a(ctx, card, self.traits, self.noun) and not (
            self.also and is_a(ctx, card, self.also.traits, self.also.noun)
        ):
            return False
        for detail in self.details:
            if card.face_down or not detail.fits(ctx, card):
                return False
        return True

    def may_describe(self, ctx: Context, card: Card) -> bool:
        """Return False if it cannot describe the card until that, or the source in play, has moved."""
        side, kind = self.side, self.noun.type
        if side is not None and (type(side) is Side or side.is_positional) and not side.has(ctx, card.seat):
            return False
        if kind and self.also is None and not card.face_down and card.face.type != kind:
            return False
        for detail in self.details:
            if detail.is_positional and not detail.fits(ctx, card):
                return False
        return True

    def includes(self, ctx: Context, card: Card) -> bool:
        if self.within is not None:
            return card in self.within.place.cards(ctx) and self.describes(ctx, card)
        return (card.zone in ctx.game.terms.in_play or card.zone in self.zones) and self.describes(ctx, card)

    def cards(self, ctx: Context) -> list[Card]:
        return [card for card in self._candidates(ctx) if self.describes(ctx, card)]

    def any(self, ctx: Context, fits: Callable[[Context, Card], bool] | None = None) -> bool:
        for card in self._candidates(ctx):
            if self.describes(ctx, card) and (fits is None or fits(ctx, card)):
                return True
        return False

    def zones_in_play(self, ctx: Context) -> Sequence[str]:
        """Return the zones in play in which to look for its cards. A subclass may know of fewer than all."""
        return ctx.game.play_zones

    def _candidates(self, ctx: Context) -> list[Card]:
        """The cards that lie in the right place, and are not plainly of the wrong side or type."""
        game, noun = ctx.game, self.noun
        if self.within is not None:
            lying = self.within.place.cards(ctx)
        elif self.also is not None:
            lying = game.cards_in(*dict.fromkeys(game.play_zones + self.zones))
        else:
            lying, side = [], self.side
            for zone in noun.zones or self.zones_in_play(ctx):
                is_shared = game.terms.zones[zone].per != "seat"
                for pile in game.state.zones[zone]:
                    if pile and (side is None or is_shared or side.has(ctx, pile[0].seat)):
                        lying += pile
        game._count_work(len(lying))
        if (type := noun.type) and not noun.face_down and self.also is None:
            return [card for card in lying if card.face.type == type]
        return lying


WORDS = (
    OR_MORE,
    OR_LESS,
    WithStat,
    WithCounters,
    NamedAs,
    OtherThan,
    Or,
    Place,
    Within,
    Group,
)
