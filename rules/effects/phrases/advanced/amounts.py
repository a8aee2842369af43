"""More ways to say how many: "up to", "all", "until you have", a comparison, and the flip of a coin."""

from rules.effects.phrases.advanced.bases import Tracked
from rules.effects.phrases.advanced.choices import Category
from rules.effects.phrases.advanced.chosen_x import MAX_CHOSEN
from rules.effects.phrases.arithmetic import Comparison, Numeral
from rules.effects.phrases.card_verbs import AddCounters, CardAction, RemoveCounters
from rules.effects.phrases.cards import Cards, Fixed, Named, Relative, Target, Targets
from rules.effects.phrases.conditions import Condition, Fact, Measure, Operand
from rules.effects.phrases.groups import OR_LESS, OR_MORE, Detail, Group, NamedAs, WithStat
from rules.effects.phrases.nouns import CardCounter, Stat
from rules.effects.phrases.player_verbs import Draw, Instant
from rules.effects.phrases.selectors import Extreme, Rank
from rules.effects.phrases.tokens import Amount
from rules.effects.runtime.context import Context
from rules.effects.runtime.use import DISCARDED, Topic
from rules.effects.syntax.phrase import MANY, Phrase
from rules.kernel.flow.questions import Flow, Option
from rules.kernel.table.state import Card
from rules.kernel.words import Language, say

_HEADS, _TAILS = 1, 2


def _how_many(ctx: Context, step: Phrase, most: int) -> Flow[int]:
    """Ask for a number from 0 to `most`. The largest is offered first."""
    numbers = range(min(most, MAX_CHOSEN), -1, -1)
    options = [Option("number", (), each, say("option.number", value=each)) for each in numbers]
    prompt = say("ask.how_many", card=ctx.game.origin(ctx), text=ctx.ability.in_words(step))
    option = yield from ctx.game.ask(ctx.seat, ctx.rule, prompt, lambda: options, topic=Topic(ctx, step))
    return option.value if option is not None and isinstance(option.value, int) else 0


class DrawUpTo(Draw, frozen=True):
    en = "[draws|draw] up to {count} [card|cards~]"
    ja = "カードを{count}枚まで[引く~ドローする]"

    def run(self, ctx: Context) -> Flow[bool]:
        count = yield from _how_many(ctx, self, self.count.of(ctx))
        return bool(count and (yield from ctx.game.draw(ctx.seat, count, ctx.rule)))


class DrawUntil(Draw, frozen=True):
    en = "[draws|draw] [cards~] until [they|you] have {count} [card|cards] [in hand~in your hand|]"
    ja = "手札が{count}枚になるまで[カードを~][引く~ドローする]"

    def run(self, ctx: Context) -> Flow[bool]:
        count = self.count.of(ctx) - len(ctx.game.cards("hand", ctx.seat))
        return count > 0 and bool((yield from ctx.game.draw(ctx.seat, count, ctx.rule)))


class RemoveUpTo(RemoveCounters, frozen=True):
    is_payment = False
    en = "[removes|remove] up to {count} {counter} from {cards}"
    ja = "{cards}から{counter}を{count}個まで取り除く"

    def affordable(self, ctx: Context) -> bool:
        return self.possible(ctx)

    def affect(self, ctx: Context, card: Card) -> Flow[None]:
        count = yield from _how_many(ctx, self, min(self.count.of(ctx), card.counters[self.counter.id]))
        ctx.game.add_counters(card, self.counter.id, -count, ctx.rule)


class RemoveAll(CardAction, frozen=True):
    counter: CardCounter
    en = "[removes|remove] all {counter!m} from {cards}"
    ja = "{cards}から{counter}をすべて取り除く"

    def fits(self, ctx: Context, card: Card) -> bool:
        return self.counter.id in card.counters

    def apply(self, ctx: Context, card: Card) -> None:
        ctx.game.add_counters(card, self.counter.id, -card.counters[self.counter.id], ctx.rule)


class MoveCounters(RemoveCounters, frozen=True):
    """Moves counters from each of some cards to another, which is chosen as the step runs."""

    receiver: Cards
    is_payment = False
    en = "[moves|move] {count} {counter} from {cards} [to~onto] {receiver}"
    ja = "{cards}から{counter}を{count}個、{receiver}に移す"

    def affect(self, ctx: Context, card: Card) -> Flow[None]:
        game, name = ctx.game, self.counter.id
        ctx.doing = AddCounters(self.receiver, self.count, self.counter)
        found = yield from self.receiver.pick(ctx, lambda other: other is not card and game.in_play(other))
        for other in found[:1]:
            moved = -game.add_counters(card, name, -self.count.of(ctx), ctx.rule)
            game.add_counters(other, name, moved, ctx.rule)


class SomeTargets(Targets, frozen=True):
    """So many targets, or as many as there are."""

    en = "{count} target {group}"
    ja = "対象の{group}{count}枚"

    def settled(self) -> Phrase | None:
        return Target(self.group).settled() if self.count.value == 1 else super().settled()

    def may_stop(self) -> bool:
        return False


class WithCompared(Detail, frozen=True):
    """Picks out cards by how one of their numbers compares with another."""

    stat: Stat
    comparison: Comparison
    other: Operand
    en = "with {stat} {comparison} {other}"
    ja = "{stat}が{other}{comparison}[~の]"

    def settled(self) -> Phrase | None:
        bound = {"at_least": OR_MORE, "at_most": OR_LESS}.get(self.comparison.id)
        if bound and isinstance(self.other, Numeral):
            return WithStat(self.stat, self.other.value, bound)
        is_simple = isinstance(self.other, Numeral | Measure)  # or its words would run into those around it
        return self if is_simple and not any(isinstance(each, Group) for each in self.other.walk()) else None

    def wording(self, language: Language) -> str:
        wording = super().wording(language)
        return wording.replace("[~の]", "[の~]") if self.comparison.id.startswith("at_") else wording

    def fits(self, ctx: Context, card: Card) -> bool:
        if self.stat.id not in card.face.numbers:
            return False
        lead = ctx.game.value(card, self.stat.id) - self.other.of(ctx)
        return (lead > 0) - (lead < 0) in self.comparison.signs


class NotNamed(NamedAs, frozen=True):
    en = "not named {name}"
    ja = "{name}という名前でない"

    def fits(self, ctx: Context, card: Card) -> bool:
        return not super().fits(ctx, card)


class NumberOfDifferent(Measure, frozen=True):
    category: Category
    group: Group
    en = "the number of different {category!m} among {group!m}"
    ja = "{group}の{category}の種類数"
    sample = "when played: draw X, where X is the number of different card names among your cards"

    def settled(self) -> Phrase | None:
        return None if self.group.hidden else self

    def of(self, ctx: Context) -> int:
        cards = [card for card in self.group.cards(ctx) if not card.face_down]
        if self.category.id == "name":
            return len({card.face.name for card in cards})
        return sum(any(self.category.has(card, word) for card in cards) for word in self.category.words(ctx))


class Printed(Measure, frozen=True):
    """A number as it is printed. Of several cards, the total."""

    stat: Stat
    cards: Named
    en = "the [printed~original|base] {stat} of {cards}"
    ja = "{cards}の元々の{stat}"

    def of(self, ctx: Context) -> int:
        return sum(
            card.face.numbers.get(self.stat.id, 0) for card in self.cards.every(ctx) if not card.face_down
        )


class Utmost(Measure, frozen=True):
    """The highest or lowest number among some cards, or 0 if there are none."""

    rank: Rank
    stat: Stat
    group: Group
    en = "the {rank} {stat} among {group!m}"
    ja = "{group}の中で最も{rank}{stat}"

    def settled(self) -> Phrase | None:
        return None if self.group.hidden else self

    def of(self, ctx: Context) -> int:
        cards = Extreme(self.group, self.rank, self.stat).every(ctx)
        return ctx.game.value(cards[0], self.stat.id) if cards else 0


class OfEach(Condition, frozen=True):
    """Holds if a group has so many cards for every word of a category."""

    limit: Amount
    group: Group
    category: Category
    en = "there are {limit} or more {group!m} of each {category!1}"
    ja = "{group}が{category}ごとに{limit}枚以上ある"
    sample = "when played: if there are 2 or more friendly cards of each card type, draw 1"

    def settled(self) -> Phrase | None:
        return None if self.group.hidden or self.category.id == "name" else self

    def holds(self, ctx: Context) -> bool:
        cards, limit = [card for card in self.group.cards(ctx) if not card.face_down], self.limit.of(ctx)
        has = self.category.has
        return all(sum(has(card, word) for card in cards) >= limit for word in self.category.words(ctx))


class Jointly(Fixed, frozen=True):
    """The cards of two phrases together."""

    first: Named
    second: Named
    en = "{first} and {second}"
    ja = "{first}および{second}"
    sample = "when played: choose an enemy card; return that card and this to hand"

    def settled(self) -> Phrase | None:
        return None if self.first == self.second else self

    def number(self) -> int:
        return MANY

    def every(self, ctx: Context) -> list[Card]:
        return list(dict.fromkeys([*self.first.every(ctx), *self.second.every(ctx)]))


class _Discarded(Relative, Tracked, frozen=True):
    sample = "when played: your opponent discards 1; return the discarded card to the deck"


class Flip(Instant, frozen=True):
    en = "[flips|flip~toss|tosses] a coin"
    ja = "コインを[~1枚|1回]投げる"

    def apply(self, ctx: Context) -> bool:
        [ctx.roll] = ctx.game.roll(ctx.seat, "effect", sides=2)
        ctx.game.note(ctx.rule, "heads" if ctx.roll == _HEADS else "tails", seat=ctx.seat)
        return True


class CoinShows(Fact, frozen=True):
    sample = "when played: flip a coin; if the coin is heads, draw 2; if the coin is tails, discard 1"


WORDS = (
    *(DrawUpTo, DrawUntil, RemoveUpTo, RemoveAll, MoveCounters),
    *(SomeTargets, WithCompared, NotNamed, NumberOfDifferent, Printed, Utmost, OfEach, Jointly, Flip),
    _Discarded(
        "discarded", "the discarded [card~cards]", "捨てたカード", lambda ctx: ctx.cards_kept(DISCARDED)
    ),
    CoinShows("heads", "the coin is heads", "コインが表", lambda ctx: ctx.roll == _HEADS),
    CoinShows("tails", "the coin is tails", "コインが裏", lambda ctx: ctx.roll == _TAILS),
)
