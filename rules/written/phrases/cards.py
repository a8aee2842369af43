"""More ways to name and describe cards: by their place in a pile, by a move, and by other cards."""

from rules.effects.phrases import cards as common
from rules.effects.phrases.arithmetic import Comparison
from rules.effects.phrases.cards import All, Fixed, That, Top
from rules.effects.phrases.conditions import Operand, all_public
from rules.effects.phrases.groups import Bound, Detail, Group, Place, Within
from rules.effects.phrases.nouns import CARD, CardCounter, Noun, Stat
from rules.effects.phrases.tokens import Amount
from rules.effects.runtime.context import Context
from rules.effects.syntax.phrase import MANY, Phrase, Term
from rules.kernel.cards.faces import plain
from rules.kernel.table.state import NO_CARD, Card
from rules.written.phrases.names import Area, Attribute
from rules.written.play.game import TARGET_MARK

CHOSEN, TARGET = 0, 1  # the keys of `ctx.picks` for a move's first choice of cards, and for a later one


class Chosen(Term, Fixed, frozen=True):
    """The cards of a move's first choice, or its target."""

    role: int

    def every(self, ctx: Context) -> list[Card]:
        cards = ctx.picks.get(self.role, ctx.picks.get(CHOSEN, ()))  # a move's only choice is its target too
        return [card for card in cards if card.known]  # not one shuffled away


class TheOne(Fixed, frozen=True):
    """The card of this kind that a move has chosen, or that the last step acted on: "the minion"."""

    noun: Noun
    that: That = That()
    en = "[the~that|the chosen] {noun!1}"
    ja = "その{noun}"

    def settled(self) -> Phrase | None:
        return None if self.noun == CARD else self

    def every(self, ctx: Context) -> list[Card]:
        kind = Group(None, (), self.noun, (), None)
        lately = (self.that.every(ctx), ctx.picks.get(TARGET, []), ctx.picks.get(CHOSEN, []))
        return next((cards for cards in lately if cards and kind.describes(ctx, cards[0])), [])


class ItsTarget(Fixed, frozen=True):
    """The card at which that card's move of this turn was aimed, such as the one that it blocks."""

    that: That = That()
    en = "its target"
    ja = "[そのカードの~その]対象"

    def every(self, ctx: Context) -> list[Card]:
        game = ctx.game
        targets = (game.by_id.get(card.marks.get(TARGET_MARK, NO_CARD)) for card in self.that.every(ctx))
        return [card for card in targets if card is not None and game.in_play(card)]


class Answered(Fixed, frozen=True):
    """The card whose effect waits to be answered."""

    en = "the card being answered"
    ja = "対応されているカード"

    def every(self, ctx: Context) -> list[Card]:
        game = ctx.game
        return [game.by_id[link.card] for link in game.state.chain[-1:] if link.card in game.by_id]


class TopCard(Fixed, frozen=True):
    """The card that was last put into a zone. Where that is hidden, no condition can ask about it."""

    place: Place
    en = "the [top~last] card [of~in|on] {place}"
    ja = "{place}の[一番上の~最後の]カード"

    def settled(self) -> Phrase | None:
        pile = self.place.pile
        is_open = not pile.hidden or (isinstance(pile, Area) and pile.shows_top)
        return self if is_open else Top(Amount(1), self.place).settled()

    def every(self, ctx: Context) -> list[Card]:
        return self.place.cards(ctx)[-1:]


class FirstCard(Fixed, frozen=True):
    """The card that was first put into a zone, such as the one that led a trick."""

    place: Place
    en = "the first card [in~of|on] {place}"
    ja = "{place}の最初のカード"

    def settled(self) -> Phrase | None:
        return None if self.place.pile.hidden else self

    def every(self, ctx: Context) -> list[Card]:
        return self.place.cards(ctx)[:1]


class AllButTop(common.Cards, frozen=True):
    place: Place
    en = "all but the top card of {place}"
    ja = "{place}の一番上以外のカード"

    def number(self) -> int:
        return MANY

    def every(self, ctx: Context) -> list[Card]:
        return self.place.cards(ctx)[:-1]


class Whole(All, frozen=True, kw_only=True):
    """All the cards of a zone, as in "discard your hand"."""

    place: Place
    group: Group = Group(None, (), CARD, (), None)
    en = ja = "{place}"

    def settled(self) -> Phrase | None:
        return Whole(place=self.place, group=Group(None, (), CARD, (), Within(self.place)))

    def every(self, ctx: Context) -> list[Card]:
        return [card for card in self.place.cards(ctx) if card.host == NO_CARD]


class One(common.One, frozen=True):
    """Everybody can see that a hand has a card, so a choice of any card in it cannot be declined."""

    def may_stop(self) -> bool:
        return not self.group.public


class Several(common.Several, frozen=True):
    def settled(self) -> Phrase | None:
        return One(self.group) if self.count.value == 1 else self

    def may_stop(self) -> bool:
        return not self.group.public


class SameAs(Detail, frozen=True):
    attribute: Attribute
    cards: Fixed
    en = "[of~with] the same {attribute!1} as {cards}"
    ja = "{attribute}が{cards}と同じ"

    def settled(self) -> Phrase | None:
        return self if all_public(self.cards) else None

    def fits(self, ctx: Context, card: Card) -> bool:
        own = self.attribute.of(ctx, card)
        for other in self.cards.every(ctx):
            for each in self.attribute.of(ctx, other):
                if each in own:
                    return True
        return False


class DifferentFrom(SameAs, frozen=True):
    en = "[of~with] a different {attribute!1} from {cards}"
    ja = "{attribute}が{cards}と違う"

    def fits(self, ctx: Context, card: Card) -> bool:
        return not super().fits(ctx, card)


class SameAsOther(SameAs, frozen=True):
    """Compares one column with another column of other cards: "whose weakness is the element of it"."""

    other: Attribute
    en = "whose {attribute!1} is the {other!1} of {cards}"
    ja = "{attribute}が{cards}の{other}と同じ"

    def settled(self) -> Phrase | None:
        return super().settled() and (
            SameAs(self.attribute, self.cards) if self.other == self.attribute else self
        )

    def fits(self, ctx: Context, card: Card) -> bool:
        wanted = {plain(str(each)) for other in self.cards.every(ctx) for each in self.other.of(ctx, other)}
        return any(plain(str(each)) in wanted for each in self.attribute.of(ctx, card))


class SameAsAnother(Detail, frozen=True):
    """Has a word or a number in common with some other card of a group, as tied bids and pairs do."""

    attribute: Attribute
    group: Group
    comes_last = True
    en = "[of~with] the same {attribute!1} as another {group!1}"
    ja = "{attribute}が別の{group}と同じ"

    def settled(self) -> Phrase | None:
        return None if self.group.hidden else self

    def fits(self, ctx: Context, card: Card) -> bool:
        own = set(self.attribute.of(ctx, card))
        others = (other for other in self.group.cards(ctx) if other is not card)
        return any(own.intersection(self.attribute.of(ctx, other)) for other in others)


class OfCalled(Detail, frozen=True):
    """Has the word that was last called, or that "for each" has come to."""

    attribute: Attribute
    en = "of [the called~that] {attribute!1}"
    ja = "[宣言された~その]{attribute}の"

    def fits(self, ctx: Context, card: Card) -> bool:
        return ctx.game.state.match_state.called.get(self.attribute.id) in self.attribute.of(ctx, card)


class WithValue(Detail, frozen=True):
    """Compares a card's number with any other. With no comparison, they must be equal."""

    stat: Stat
    comparison: Comparison | None
    value: Operand
    en = "[with~of] {stat} {comparison} {value}"
    ja = "{stat}が{value}{comparison}[である~の|]"

    def fits(self, ctx: Context, card: Card) -> bool:
        if self.stat.id not in card.face.numbers:
            return False
        lead = ctx.game.value(card, self.stat.id) - self.value.of(ctx)
        return (lead > 0) - (lead < 0) in (self.comparison.signs if self.comparison else (0,))


class WithPrinted(Detail, frozen=True):
    stat: Stat
    limit: Amount
    bound: Bound
    en = "with printed {stat} {limit} {bound}"
    ja = "元々の{stat}が{limit}{bound}の"

    def fits(self, ctx: Context, card: Card) -> bool:
        printed = card.face.numbers.get(self.stat.id)
        return printed is not None and self.bound.admits(printed, self.limit.of(ctx))


class CountersReach(Detail, frozen=True):
    """Compares a card's counters with one of its own numbers: "whose damage is at least its health"."""

    counter: CardCounter
    comparison: Comparison
    stat: Stat
    en = "whose {counter!m} [is~are] {comparison} its {stat}"
    ja = "{counter}が{stat}{comparison}[である~の|]"

    def fits(self, ctx: Context, card: Card) -> bool:
        if self.stat.id not in card.face.numbers:
            return False
        lead = card.counters.get(self.counter.id, 0) - ctx.game.value(card, self.stat.id)
        return (lead > 0) - (lead < 0) in self.comparison.signs


class Arrived(Term, Detail, frozen=True):
    def fits(self, ctx: Context, card: Card) -> bool:
        return (card.arrived == ctx.game.state.turn) == (self.id == "new")


class Here(Detail, frozen=True):
    """Lies in the zone of the same name as this card's, such as the same lane."""

    en = "here"
    ja = "ここにある"

    def fits(self, ctx: Context, card: Card) -> bool:
        return ctx.source is not None and card.zone == ctx.source.zone


THE_CHOSEN = Chosen("chosen", "the chosen [card~cards]", "選んだカード", CHOSEN)
THE_TARGET = Chosen("target", "the [target~targets]", "対象", TARGET)

WORDS = (
    *(Answered, TopCard, FirstCard, AllButTop, Whole, One, Several),
    *(
        SameAs,
        DifferentFrom,
        SameAsOther,
        SameAsAnother,
        OfCalled,
        WithValue,
        WithPrinted,
        CountersReach,
        Here,
    ),
    Arrived("new", "that arrived this turn", "このターンに出た"),
    Arrived("old", "that did not arrive this turn", "このターンより前に出た"),
    Noun("face_down", "face-down [card|cards]", "裏向きのカード", face_down=True),
)
RULE_WORDS = (THE_CHOSEN, THE_TARGET, ItsTarget, TheOne)
