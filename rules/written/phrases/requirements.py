"""What a move requires of its choices. One that holds only "if able" is dropped when nothing meets it."""

from collections.abc import Callable

from rules.effects.phrases.cards import Fixed
from rules.effects.phrases.conditions import Condition, Conditions, all_public
from rules.effects.phrases.groups import Group
from rules.effects.phrases.steps import Action
from rules.effects.phrases.tokens import Amount, Name
from rules.effects.runtime.context import Context
from rules.effects.syntax.phrase import Phrase, Term
from rules.kernel.flow.questions import Flow
from rules.kernel.table.state import Card
from rules.written.phrases.names import Attribute
from rules.written.phrases.turns import Period

Test = Callable[[Card], bool]
_IT = "[it~they|the target|the card|the chosen card]"
_IT_JA = "[そのカードは~対象は|それは|]"


class IfAble(Term, frozen=True):
    """The words "if able"."""


class Requirement(Action, frozen=True):
    """A clause that only limits a move. It stands before the move's first step."""

    def run(self, ctx: Context) -> Flow[bool]:
        yield from ()
        return True


class OnlyIf(Requirement, frozen=True):
    conditions: Conditions
    en = "only if {conditions}"
    ja = "{conditions}[ときに限る~なら行える|場合に限る|のときに限る|の場合に限る]"

    def wording(self, language: str) -> str:
        return self.en if language == "en" else "{conditions}なら行える"


class OfCards(Requirement, frozen=True):
    """A requirement of each card of the choice before it."""

    if_able: IfAble | None

    def test(self, ctx: Context) -> Test:
        """Return the test that a card must pass."""
        raise NotImplementedError


class Kind(Phrase, frozen=True):
    """A kind of card that a requirement names."""

    def fits(self, ctx: Context, card: Card) -> bool:
        """Return whether a card is of this kind."""
        raise NotImplementedError


class OfGroup(Kind, frozen=True):
    group: Group
    en = "[a~an|] {group!1}"
    ja = "{group}"

    def settled(self) -> Phrase | None:
        return None if self.group.within else self

    def fits(self, ctx: Context, card: Card) -> bool:
        return self.group.describes(ctx, card)


class OfName(Kind, frozen=True):
    name: Name
    en = "[~the|a|an] {name}"
    ja = "{name}"

    def fits(self, ctx: Context, card: Card) -> bool:
        name = card.face.name
        return name.en == self.name.text or name.ja == self.name.text


class IsAnyOf(Condition, frozen=True):
    """Asks of cards what `MustBe` requires of them."""

    cards: Fixed
    kinds: tuple[Kind, ...]
    en = "{cards} [is|are] {kinds:, or}"
    ja = "{cards}が{kinds:か、}のどれか"

    def settled(self) -> Phrase | None:
        return self if len(self.kinds) > 1 and all_public(self.cards) else None

    def holds(self, ctx: Context) -> bool:
        cards = self.cards.every(ctx)
        return bool(cards) and all(any(kind.fits(ctx, card) for kind in self.kinds) for card in cards)


class MustBe(OfCards, frozen=True):
    kinds: tuple[Kind, ...]
    en = _IT + " must be {kinds:, or} {if_able}"
    ja = "{if_able}" + _IT_JA + "{kinds:か、}でなければならない"

    def test(self, ctx: Context) -> Test:
        def fits(card: Card) -> bool:
            for kind in self.kinds:
                if kind.fits(ctx, card):
                    return True
            return False

        return fits


class MustNotBe(MustBe, frozen=True):
    en = _IT + " [must not~cannot|may not] be {kinds:, or} {if_able}"
    ja = "{if_able}" + _IT_JA + "{kinds:か、}以外でなければならない"

    def test(self, ctx: Context) -> Test:
        fits = super().test(ctx)
        return lambda card: not fits(card)


class MustMatch(OfCards, frozen=True):
    """The card must be like another in any of some columns. With no such card, any will do."""

    attributes: tuple[Attribute, ...]
    cards: Fixed
    en = _IT + " must [match~follow] the {attributes!1:or} of {cards} {if_able}"
    ja = "{if_able}" + _IT_JA + "{cards}と{attributes:か}が同じでなければならない"

    def settled(self) -> Phrase | None:
        return self if all_public(self.cards) else None

    def test(self, ctx: Context) -> Test:
        others = self.cards.every(ctx)
        wanted = [(each.of, {v for card in others for v in each.of(ctx, card)}) for each in self.attributes]

        def matches(card: Card) -> bool:
            for values_of, values in wanted:
                if not values.isdisjoint(values_of(ctx, card)):
                    return True
            return not others

        return matches


class Often(Phrase, frozen=True):
    """How often each player may make a move. It stands in the brackets after the move's name."""

    period: Period

    def most(self, ctx: Context) -> int:
        """Return how many times."""
        return 1


class OnceIn(Often, frozen=True):
    en = "once [a~per|each] {period!1}"
    ja = "[1~]{period}に1回"


class TimesIn(Often, frozen=True):
    count: Amount
    en = "{count} [time|times] [a~per|each] {period!1}"
    ja = "[1~]{period}に{count}回"

    def most(self, ctx: Context) -> int:
        return self.count.of(ctx)


RULE_WORDS = (
    *(OnlyIf, OfGroup, OfName, IsAnyOf, MustBe, MustNotBe, MustMatch, OnceIn, TimesIn),
    IfAble(
        "if_able", "[if able~, if able|if possible|if you can|if it can]", "[可能なら、~可能なら|できれば]"
    ),
    Period("chain", "[chain|chains]", "チェーン"),
)
