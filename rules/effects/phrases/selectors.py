"""Selectors of cards: the strongest, one at random, each in turn, and by their names or owners."""

from rules.effects.phrases.cards import Choice, Fits, Target, That
from rules.effects.phrases.groups import Detail, Group
from rules.effects.phrases.nouns import Stat
from rules.effects.phrases.players import PlayerTerm
from rules.effects.phrases.steps import Clause, Step, bracketed
from rules.effects.runtime.context import Context
from rules.effects.syntax.phrase import Phrase, Term
from rules.kernel.flow.questions import Flow
from rules.kernel.table.state import Card
from rules.kernel.words import Language


class Rank(Term, frozen=True):
    """The word "highest" or "lowest"."""

    sign: int


class Extreme(Choice, frozen=True):
    """The card of a group with the highest or lowest value.

    The effect's player chooses among those that tie.
    """

    rank: Rank
    stat: Stat
    en = "the {group!1} with the {rank} {stat}"
    ja = "{group}のうち{stat}が最も{rank}1枚"

    def settled(self) -> Phrase | None:
        return None if self.group.hidden else self

    def every(self, ctx: Context) -> list[Card]:
        stat = self.stat.id
        cards = [card for card in self.group.cards(ctx) if not card.face_down and stat in card.face.numbers]
        values = [self.rank.sign * ctx.game.value(card, stat) for card in cards]
        best = max(values, default=0)
        return [card for card, value in zip(cards, values, strict=True) if value == best]


class AtRandom(Choice, frozen=True):
    """One card of a group, taken at random. Nobody looks through the place that it is taken from."""

    en = "a random {group!1}"
    ja = "{group}のうちランダムな1枚"
    sample = "when played: reveal a random card in your opponent's hand"

    def settled(self) -> Phrase | None:
        return self if self.group.public else None

    def ask(self, ctx: Context, fits: Fits) -> Flow[list[Card]]:
        yield from ()
        cards = [card for card in self.every(ctx) if fits(card)]
        return ctx.game.shuffled(cards, ctx.seat, "effect")[:1]


class ForEach(Clause, frozen=True):
    """Carries out a step once for each card of a group.

    Within the step, and in X, "that card" is each of them in turn.
    """

    group: Group
    action: Step
    has_scope = True
    en = "for each {group!1}, {action!m}"
    ja = "{group}それぞれについて、{action}"
    sample = "when played: for each enemy card, draw 1"

    def settled(self) -> Phrase | None:
        aimed = any(isinstance(each, Target) for each in self.action.walk())
        return None if self.group.hidden or aimed or self.action.is_open_ended() else self

    def wording(self, language: Language) -> str:
        return bracketed(
            super().wording(language), language, action=language == "ja" and self.action.has_scope
        )

    def possible(self, ctx: Context) -> bool:
        return bool(self.group.cards(ctx))

    def run(self, ctx: Context) -> Flow[bool]:
        cards, did = self.group.cards(ctx), False
        for card in cards:
            if ctx.goes_on() and self.group.includes(ctx, card):
                ctx.that = [card]
                did |= yield from self.action.run(ctx)
        ctx.that = cards
        return did


class SameName(Term, Detail, frozen=True):
    def fits(self, ctx: Context, card: Card) -> bool:
        if self.id == "same":
            return ctx.source is not None and card.face.name == ctx.source.face.name
        return all(card.face.name != other.face.name for other in That().every(ctx) if not other.face_down)


class Owner(PlayerTerm, frozen=True):
    def seats(self, ctx: Context) -> list[int]:
        owners = {card.owner for card in That().every(ctx)}
        return [seat for seat in ctx.game.in_turn_order() if seat in owners]


WORDS = (
    Rank("highest", "highest", "高い", 1),
    Rank("lowest", "lowest", "低い", -1),
    Extreme,
    AtRandom,
    ForEach,
    SameName("same", "with the same name as this", "このカードと同じ名前の"),
    SameName("different", "with a different name from that card", "そのカードと違う名前の"),
    Owner("owner", "that card's owner", "そのカードの持ち主"),
)
