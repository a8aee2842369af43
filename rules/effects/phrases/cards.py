"""Phrases that name the cards an effect acts on."""

from collections.abc import Callable

from rules.effects.phrases.groups import Group, Place
from rules.effects.phrases.tokens import Amount
from rules.effects.runtime.against import UNTARGETABLE, kinds_against
from rules.effects.runtime.context import Context
from rules.effects.runtime.use import PAID_WITH, Topic
from rules.effects.syntax.phrase import MANY, ONE, Phrase, Term
from rules.kernel.flow.questions import Flow
from rules.kernel.layout import EVERYONE
from rules.kernel.table.state import Card
from rules.kernel.words import say

Fits = Callable[[Card], bool]
Suits = Callable[[Context, Card], bool]


class Cards(Phrase, frozen=True):
    """A phrase that names the cards on which an effect acts."""

    def number(self) -> int:
        return ONE

    def every(self, ctx: Context) -> list[Card]:
        """All the cards that the phrase could mean."""
        raise NotImplementedError

    def includes(self, ctx: Context, card: Card) -> bool:
        """Return whether the phrase could mean this card."""
        return card in self.every(ctx)

    def available(self, ctx: Context, fits: Suits) -> bool:
        """Whether there is anything to act on, as far as public facts tell."""
        for card in self.every(ctx):
            if fits(ctx, card):
                return True
        return False

    def pick(self, ctx: Context, fits: Fits) -> Flow[list[Card]]:
        """The cards that it does mean, asking if need be."""
        yield from ()
        return [card for card in self.every(ctx) if fits(card)]


class Fixed(Cards, frozen=True):
    """Cards that nobody has to choose."""


class Named(Fixed, frozen=True):
    """Cards that a few fixed words name."""


class This(Named, frozen=True):
    """The card that has the effect."""

    en = "[this~this card]"
    ja = "このカード"

    def every(self, ctx: Context) -> list[Card]:
        return [ctx.source] if ctx.source is not None and ctx.source.seen else []

    def includes(self, ctx: Context, card: Card) -> bool:
        return card is ctx.source


class That(Named, frozen=True):
    """The cards last acted on, or else the card of the event that is not this one."""

    en = "[that card~it|them]"
    ja = "そのカード"
    sample = "when an enemy card is played: return that card to hand"

    def every(self, ctx: Context) -> list[Card]:
        if ctx.that is not None:
            return [card for card in ctx.that if card.known]  # not one shuffled away
        if ctx.event is None:
            meant = [card for limit in ctx.ability.limits for card in limit.cards_meant(ctx.outer or ctx)]
            return meant[:1] or ctx.cards_kept(PAID_WITH)
        cards = (ctx.game.by_id.get(id) for id in (ctx.event.card, ctx.event.other))
        return [card for card in cards if card is not None and card is not ctx.source and card.seen][:1]


class Relative(Term, Named, frozen=True):
    """Cards that a game finds from the source or the table: "this card's event", "the guard"."""

    find: Callable[[Context], list[Card]]
    plural: bool = False

    def number(self) -> int:
        return MANY if self.plural else ONE

    def every(self, ctx: Context) -> list[Card]:
        return self.find(ctx)


class All(Fixed, frozen=True):
    """Every card of a group."""

    group: Group
    en = "[all~each|every] {group!m}"
    ja = "{group}すべて"

    def number(self) -> int:
        return MANY

    def every(self, ctx: Context) -> list[Card]:
        return self.group.cards(ctx)

    def includes(self, ctx: Context, card: Card) -> bool:
        return self.group.includes(ctx, card)

    def available(self, ctx: Context, fits: Suits) -> bool:
        return self.group.hidden or self.group.any(ctx, fits)

    def pick(self, ctx: Context, fits: Fits) -> Flow[list[Card]]:
        if self.group.hidden:  # that no card fits is news too, and no undo may take it back
            ctx.game.trace.surprised = EVERYONE
        return (yield from super().pick(ctx, fits))


class AllYours(Fixed, frozen=True):
    """ "Your helpers" can only mean all of them. "Enemy helper" might be a slip, so it needs "all"."""

    group: Group
    en = "{group!m}"
    ja = "すべての{group}"

    def settled(self) -> Phrase | None:
        return All(self.group) if self.group.side is not None and self.group.side.id == "you" else None


class Top(Cards, frozen=True):
    count: Amount
    place: Place
    en = "the top {count} [card|cards] of {place}"
    ja = "{place}の上から{count}枚"
    sample = "when played: look at the top 2 cards of your deck"

    def settled(self) -> Phrase | None:
        return None if self.place.pile.id == "hand" else self

    def every(self, ctx: Context) -> list[Card]:
        count = self.count.of(ctx)
        piles = [ctx.game.cards(self.place.pile.id, seat) for seat in self.place.whose.seats(ctx)]
        return list({card.id: card for pile in piles for card in pile[: -count - 1 : -1]}.values())


class Choice(Cards, frozen=True):
    """Cards that the effect's player chooses as it resolves. A choice among hidden cards may be declined."""

    group: Group

    def most(self, ctx: Context) -> int:
        return 1

    def may_stop(self) -> bool:
        return self.group.hidden

    def every(self, ctx: Context) -> list[Card]:
        return self.group.cards(ctx)

    def includes(self, ctx: Context, card: Card) -> bool:
        return self.group.describes(ctx, card)

    def available(self, ctx: Context, fits: Suits) -> bool:
        if self.group.within is not None and self.group.hidden:
            return bool(self.group.within.place.cards(ctx))
        return self.group.any(ctx, fits)

    def pick(self, ctx: Context, fits: Fits) -> Flow[list[Card]]:
        if id(self) in ctx.picks:
            return [card for card in ctx.picks[id(self)] if self.group.includes(ctx, card) and fits(card)]
        return (yield from self.ask(ctx, fits))

    def ask(self, ctx: Context, fits: Fits) -> Flow[list[Card]]:
        game, within = ctx.game, self.group.within
        lying = within.place.cards(ctx) if within else []
        unseen = [card for card in lying if not (card.seen & ~card.looked) >> ctx.seat & 1]
        game.show(unseen, ctx.seat)
        picked: list[Card] = []

        def candidates() -> list[Card]:
            in_sight = (card for card in self.every(ctx) if game.lies_in_sight(card) >> ctx.seat & 1)
            return [card for card in in_sight if card not in picked and fits(card)]

        for _ in range(self.most(ctx)):
            if not self.group.hidden and not candidates():
                break
            prompt = say("ask.effect_card", card=game.origin(ctx), text=ctx.ability.text)
            card = yield from game.choose(
                ctx.seat,
                ctx.rule,
                prompt,
                candidates,
                decline=say("option.done" if picked else "option.none") if self.may_stop() else None,
                about=[*filter(None, [ctx.source]), *picked],
                confirm=isinstance(self, Target) and ctx.event is None,
                topic=Topic(ctx, ctx.doing),
            )
            if card is None:
                break
            picked.append(card)
        game.hide(unseen)
        if within is not None and within.place.pile.deck:
            for seat in within.place.whose.seats(ctx):
                game.shuffle(within.place.pile.id, seat, ctx.rule, "shuffled")
        return [card for card in picked if self.group.includes(ctx, card)]


class One(Choice, frozen=True):
    """One card of a group, chosen as the effect resolves."""

    en = "[a~an] {group!1}"
    ja = "{group}1枚"


class Several(Choice, frozen=True):
    """So many cards of a group, chosen as the effect resolves."""

    count: Amount
    en = "{count} {group}"
    ja = "{group}{count}枚"

    def settled(self) -> Phrase | None:
        return One(self.group) if self.count.value == 1 else self

    def number(self) -> int:
        return MANY

    def most(self, ctx: Context) -> int:
        return self.count.of(ctx)


class Target(Choice, frozen=True):
    """Chosen as the effect is announced, before anyone answers it. It must still fit when it resolves."""

    en = "target {group!1}"
    ja = "対象の{group}1枚"

    def settled(self) -> Phrase | None:
        return None if self.group.hidden else self

    def every(self, ctx: Context) -> list[Card]:
        return [card for card in self.group.cards(ctx) if not is_untargetable(ctx, card)]

    def available(self, ctx: Context, fits: Suits) -> bool:
        if "shrouded" not in ctx.game._altered and UNTARGETABLE not in ctx.game._altered:
            return self.group.any(ctx, fits)
        return any([fits(ctx, card) for card in self.every(ctx)])

    def pick(self, ctx: Context, fits: Fits) -> Flow[list[Card]]:
        return (yield from super().pick(ctx, lambda card: fits(card) and not is_untargetable(ctx, card)))


def is_untargetable(ctx: Context, card: Card) -> bool:
    """Return whether a card cannot be targeted by this effect."""
    game, source = ctx.game, ctx.source
    for is_kind in kinds_against(game, card, UNTARGETABLE) if UNTARGETABLE in game._altered else ():
        if source is not None and is_kind(source):
            return True
    return game.teams[card.seat] != game.teams[ctx.seat] and game.has(card, "shrouded")


class Targets(Target, frozen=True):
    """Up to so many targets."""

    count: Amount
    en = "up to {count} target {group}"
    ja = "対象の{group}{count}枚まで"

    def number(self) -> int:
        return ONE if self.count.value == 1 else MANY

    def most(self, ctx: Context) -> int:
        return self.count.of(ctx)

    def may_stop(self) -> bool:
        return True


WORDS = (This, That, Target, Targets, One, Several, All, AllYours, Top)
