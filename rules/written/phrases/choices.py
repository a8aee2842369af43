"""The choices with which a move begins: cards, sets of cards, players and numbers."""

from collections.abc import Callable, Iterator, Sequence
from itertools import combinations, product
from typing import Any, NamedTuple

from msgspec.structs import replace

from rules.effects.phrases.cards import Fixed, Several
from rules.effects.phrases.conditions import Quantity, all_public
from rules.effects.phrases.groups import Group, Within
from rules.effects.phrases.nouns import Stat
from rules.effects.phrases.players import Players
from rules.effects.phrases.steps import Action
from rules.effects.phrases.tokens import Amount
from rules.effects.runtime.context import Context
from rules.effects.runtime.use import Topic
from rules.effects.syntax.phrase import Phrase, in_words
from rules.kernel.flow.questions import Flow, Option, pass_as
from rules.kernel.table.state import Card
from rules.kernel.words import Text, say
from rules.written.phrases.cards import CHOSEN, TARGET
from rules.written.phrases.names import Attribute
from rules.written.phrases.turns import NO_LIMIT

MAX_NUMBERS = 100  # offered in one choice


class Seat(NamedTuple):
    """A player, as the value of a choice."""

    seat: int


class Pool(NamedTuple):
    """Any `least` to `most` of some cards, as the value of a choice."""

    cards: tuple[Card, ...]
    least: int
    most: int

    def sets(self, ctx: Context) -> Iterator["Pool"]:
        """Give each set that could be taken from it."""
        for size in range(self.least, min(self.most, len(self.cards)) + 1):
            for cards in combinations(self.cards, size):
                ctx.game._count_work(1)
                yield Pool(cards, size, size)


Value = Card | Pool | Seat | int


def bind(ctx: Context, role: int, value: Value) -> None:
    """Have "it", "that player" or X stand for the value of a choice. `role` is `CHOSEN` or `TARGET`."""
    if type(value) is Card:
        ctx.that = ctx.picks[role] = [value]
    elif type(value) is Pool:
        ctx.that = ctx.picks[role] = list(value.cards[: value.least])
    elif type(value) is Seat:
        ctx.player, ctx.picks[TARGET] = value.seat, []
    elif type(value) is int:
        ctx.remember("x", value)


def option_for(value: Value) -> Option:
    """Return the option by which one card, player or number is chosen."""
    if isinstance(value, Card):
        return Option("choose", (value,))
    if isinstance(value, Seat):
        return Option("player", (), value.seat, say("option.player", seat=value.seat))
    return Option("number", (), value, say("option.number", value=value))  # type: ignore[arg-type]


class Pick(Phrase, frozen=True):
    """One choice of a move."""

    def values(self, ctx: Context) -> list[Any]:
        """Return all that could be chosen, before the move's other clauses have had their say."""
        raise NotImplementedError

    def groups(self) -> list[Group]:
        """Return the group from which it chooses cards, if there is one."""
        return [each for each in self.parts() if isinstance(each, Group)]

    @property
    def is_of_cards(self) -> bool:
        """Whether a card may be its value."""
        return bool(self.groups())

    def ask(
        self, ctx: Context, values: Callable[[], list[Any]], prompt: Text, begun: Sequence[Card] = ()
    ) -> Flow[Value | None]:
        """Ask for one of the values. `begun` is a first card that has been chosen already."""
        if begun:
            return begun[0]
        option = yield from ctx.game.ask(
            ctx.seat,
            ctx.rule,
            prompt,
            lambda: [option_for(each) for each in values()],
            about=ctx.picks.get(CHOSEN, ()),
            topic=Topic(ctx, self),
            public=True,
        )
        if option is None or option.cards:
            return option.card if option else None
        return Seat(int(option.value or 0)) if option.verb == "player" else int(option.value or 0)


def _cards_of(ctx: Context, group: Group) -> list[Card]:
    if group.within is not None and group.side is None and group.hidden and group.any_card:
        return group.within.place.cards(ctx)
    return group.cards(ctx)


class OneCard(Pick, frozen=True):
    group: Group
    en = "[a~an|one] {group!1}"
    ja = "{group}[1枚~1体|1人|1つ|]"

    def values(self, ctx: Context) -> list[Any]:
        return _cards_of(ctx, self.group)


class CardOrPlayer(OneCard, frozen=True):
    players: Players
    en = "[a~an|one] {group!1} or {players}"
    ja = "{group}[1枚~1体|1人|1つ|][か~または]{players}"

    def values(self, ctx: Context) -> list[Any]:
        return [*self.group.cards(ctx), *map(Seat, self.players.seats(ctx))]


class GivenCard(Pick, frozen=True):
    """A card that the rule names, such as the top of a pile, so that tapping it makes the move."""

    cards: Fixed
    en = ja = "{cards}"

    def settled(self) -> Phrase | None:
        return self if all_public(self.cards) else None

    @property
    def is_of_cards(self) -> bool:
        return True

    def values(self, ctx: Context) -> list[Any]:
        return list(self.cards.every(ctx))


class OnePlayer(Pick, frozen=True):
    players: Players
    en = ja = "{players}"

    def values(self, ctx: Context) -> list[Any]:
        return [Seat(seat) for seat in self.players.seats(ctx)]


class OneNumber(Pick, frozen=True):
    """A number, which the rest of the line calls X."""

    low: Quantity
    high: Quantity
    en = "a number [~X] from {low} to {high}"
    ja = "{low}から{high}までの数[~X|1つ]"

    def values(self, ctx: Context) -> list[Any]:
        return list(range(max(0, self.low.of(ctx)), self.high.of(ctx) + 1)[:MAX_NUMBERS])


class Size(Phrase, frozen=True):
    """How many cards are chosen."""

    def bounds(self, ctx: Context) -> tuple[int, int]:
        """Return the fewest and the most."""
        return 0, NO_LIMIT


class AnySize(Size, frozen=True):
    en = "any number of"
    ja = "好きな枚数"


class Exactly(Size, frozen=True):
    count: Amount
    en = "{count}"
    ja = "{count}枚"

    def number(self) -> int:
        return self.count.number()

    def bounds(self, ctx: Context) -> tuple[int, int]:
        return (count := self.count.of(ctx)), count


class OrMore(Exactly, frozen=True):
    en = "{count} or more"
    ja = "{count}枚以上"

    def bounds(self, ctx: Context) -> tuple[int, int]:
        return self.count.of(ctx), NO_LIMIT


class UpTo(Exactly, frozen=True):
    en = "up to {count}"
    ja = "{count}枚まで"

    def bounds(self, ctx: Context) -> tuple[int, int]:
        return 0, self.count.of(ctx)


class Between(Size, frozen=True):
    least: Amount
    most: Amount
    en = "{least} to {most}"
    ja = "{least}[枚~][から~〜]{most}枚"

    def bounds(self, ctx: Context) -> tuple[int, int]:
        return self.least.of(ctx), self.most.of(ctx)


class Shape(Phrase, frozen=True):
    """What the cards of a set must have in common."""

    def within(self, ctx: Context, pool: Pool) -> Iterator[Pool]:
        """Give the parts of a pool that have this shape."""
        raise NotImplementedError


class Alike(Shape, frozen=True):
    attribute: Attribute
    en = "[of one~of the same|with the same|all of one|all of the same] {attribute!1}"
    ja = "{attribute}が同じ"

    def within(self, ctx: Context, pool: Pool) -> Iterator[Pool]:
        alike: dict[object, list[Card]] = {}
        for card in pool.cards:
            for each in self.attribute.of(ctx, card):
                alike.setdefault(each, []).append(card)
        return (pool._replace(cards=tuple(cards)) for cards in alike.values() if len(cards) >= pool.least)


class Unlike(Shape, frozen=True):
    attribute: Attribute
    en = "[of~with] different {attribute!m}"
    ja = "{attribute}がすべて違う"

    def within(self, ctx: Context, pool: Pool) -> Iterator[Pool]:
        kinds = len({self.attribute.of(ctx, card) for card in pool.cards})
        for each in pool._replace(most=min(pool.most, kinds)).sets(ctx):
            if len({self.attribute.of(ctx, card) for card in each.cards}) == len(each.cards):
                yield each


class Run(Shape, frozen=True):
    stat: Stat
    en = "in a run of {stat}"
    ja = "{stat}が連続する"

    def within(self, ctx: Context, pool: Pool) -> Iterator[Pool]:
        having: dict[int, list[Card]] = {}
        for card in pool.cards:
            if self.stat.id in card.face.numbers:
                having.setdefault(ctx.game.value(card, self.stat.id), []).append(card)
        for low in sorted(having):
            size = 1
            while size <= pool.most and low + size - 1 in having:
                for cards in product(*(having[low + at] for at in range(size))) if size >= pool.least else ():
                    ctx.game._count_work(1)
                    yield Pool(cards, size, size)
                size += 1


class ManyCards(Pick, frozen=True):
    """Several cards, which the player picks one at a time from those that can still make a set."""

    size: Size
    group: Group
    shapes: tuple[Shape, ...]
    en = "{size} {group} {shapes}"
    ja = "{shapes}{group}{size}"

    def settled(self) -> Phrase | None:
        is_one = type(self.size) is Exactly and type(self.size.count) is Amount and self.size.count.value == 1
        return OneCard(self.group) if is_one else self

    def values(self, ctx: Context) -> list[Any]:
        pools = [Pool(tuple(_cards_of(ctx, self.group)), *self.size.bounds(ctx))]
        for shape in sorted(self.shapes, key=lambda each: not isinstance(each, Alike)):
            pools = [part for pool in pools for part in shape.within(ctx, pool)]
        return [pool for pool in pools if len(pool.cards) >= pool.least]

    def ask(
        self, ctx: Context, values: Callable[[], list[Any]], prompt: Text, begun: Sequence[Card] = ()
    ) -> Flow[Value | None]:
        picked = list(begun)

        def ways() -> tuple[list[Card], bool]:
            """Return the cards that could be added, and whether those picked make a set."""
            pools = [pool for pool in values() if all(card in pool.cards for card in picked)]
            more = (card for pool in pools if len(picked) < pool.most for card in pool.cards)
            is_whole = any(pool.least <= len(picked) <= pool.most for pool in pools)
            return [card for card in dict.fromkeys(more) if card not in picked], is_whole

        def options() -> list[Option]:
            more, is_whole = ways()
            done = [pass_as(say("option.done" if picked else "option.none"))] if is_whole else []
            return [*map(option_for, more), *done]

        while ways()[0]:
            asked = say("ask.picked", prompt=prompt, count=len(picked)) if picked else prompt
            about = [*ctx.picks.get(CHOSEN, ()), *picked]
            option = yield from ctx.game.ask(
                ctx.seat, ctx.rule, asked, options, about=about, topic=Topic(ctx, self), public=True
            )
            if option is None:
                break
            picked.append(option.card)
        return Pool(tuple(picked), len(picked), len(picked)) if ways()[1] else None


class ManyCardsIn(ManyCards, frozen=True):
    """The place may follow what the cards have in common."""

    within: Within
    en = "{size} {group} {shapes} {within}"
    ja = "{within}{shapes}{group}{size}"

    def settled(self) -> Phrase | None:
        group = None if self.group.within else replace(self.group, within=self.within).settled()
        return ManyCards(self.size, group, self.shapes).settled() if isinstance(group, Group) else None


def is_in_sight(group: Group) -> bool:
    """Return whether the player sees the cards of a group without looking through anything."""
    place = group.within.place if group.within else None
    if place is None or not place.pile.hidden:
        return True
    return place.whose.id == "you" and not place.pile.deck and not getattr(place.pile, "shows_top", False)


class Choose(Action, frozen=True):
    """At the start of a move, its choices decide whether it is offered. Anywhere else, it just asks."""

    picks: tuple[Pick, ...]
    en = "[chooses|choose~pick|picks] {picks:, and} [~as the target|as its target]"
    ja = "{picks:と、}を[~対象に|対象として]選ぶ"

    @property
    def chooses_x(self) -> bool:
        return any(isinstance(pick, OneNumber) for pick in self.picks)

    def run(self, ctx: Context) -> Flow[bool]:
        for pick in self.picks:
            role = TARGET if CHOSEN in ctx.picks and ctx.outer is None else CHOSEN
            if (value := (yield from self._ask(ctx, pick))) is None:
                ctx.that = []
                return False
            bind(ctx, role, value)
        return bool(ctx.that) or not self.picks[-1].is_of_cards

    def _ask(self, ctx: Context, pick: Pick) -> Flow[Value | None]:
        for group in (each for each in pick.groups() if not is_in_sight(each)):
            most = pick.size.bounds(ctx)[1] if isinstance(pick, ManyCards) else 1
            cards = yield from Several(group, Amount(most)).ask(ctx, lambda card: True)
            return Pool(tuple(cards), len(cards), len(cards))
        prompt = say("ask.choose", title=ctx.game.origin(ctx), what=in_words(pick, ctx.ability.japanese))
        return (yield from pick.ask(ctx, lambda: pick.values(ctx), prompt))


RULE_WORDS = (
    *(Choose, OneCard, CardOrPlayer, OnePlayer, OneNumber, ManyCards, ManyCardsIn, GivenCard),
    *(AnySize, Exactly, OrMore, UpTo, Between, Alike, Unlike, Run),
)
