"""More numbers: of the round, of groups of cards wherever they lie, and worked out from other numbers."""

from collections import Counter
from itertools import pairwise

from rules.effects.phrases import conditions as common
from rules.effects.phrases.advanced import qualities
from rules.effects.phrases.cards import That
from rules.effects.phrases.conditions import Gauge, Measure, Operand, Quantity
from rules.effects.phrases.groups import Group
from rules.effects.phrases.nouns import SeatCounter, Setting, Stat
from rules.effects.phrases.players import Whose
from rules.effects.phrases.selectors import Rank
from rules.effects.phrases.tokens import Amount
from rules.effects.runtime.context import Context
from rules.effects.syntax.phrase import Phrase, Term
from rules.kernel.cards.faces import MAX_NUMBER
from rules.kernel.layout import EVERYONE
from rules.kernel.table.state import Card
from rules.written.phrases.names import THEIR, Attribute
from rules.written.play.game import game_of


class ReadsCards:
    """A phrase that reads the faces of a `group`, even a hidden one. `secrecy.py` says where it may stand."""

    __slots__ = ()
    group: Group

    @property
    def peeks(self) -> bool:
        """Whether what it finds depends on hidden cards."""
        return self.group.hidden

    def cards(self, ctx: Context) -> list[Card]:
        """Return the group's cards. What comes of reading hidden ones is news that no undo takes back."""
        if not game_of(ctx).offering and self.peeks:
            ctx.game.trace.surprised = EVERYONE
        return self.group.cards(ctx)


class CountsCards(ReadsCards):
    """`ReadsCards` that only counts them. How many cards a hand holds is no secret."""

    __slots__ = ()

    @property
    def peeks(self) -> bool:
        return not self.group.public


class SharedCounter(SeatCounter, frozen=True):
    """A counter of the whole table."""


class CountersOf(common.CountersOf, frozen=True):
    en = "[~the amount of] {whose} {counter!m}"


class TheCounter(Measure, frozen=True):
    counter: SharedCounter
    en = "the {counter!m}"
    ja = "{counter}"

    def of(self, ctx: Context) -> int:
        return ctx.game.counter(ctx.seat, self.counter.id)


class Everybodys(Measure, frozen=True):
    counter: SeatCounter
    en = "the total {counter!m} of all players"
    ja = "全員の{counter}の合計"

    def of(self, ctx: Context) -> int:
        return sum(ctx.game.state.counters[self.counter.id])


class TheSetting(Measure, frozen=True):
    setting: Setting
    en = "[the~your|their] {setting}"
    ja = "{setting}"

    def of(self, ctx: Context) -> int:
        return ctx.game.setting(ctx.seat, self.setting.id)


class Its(Measure, frozen=True):
    stat: Stat
    that: That = That()
    en = "its {stat}"
    ja = "その{stat}"

    def of(self, ctx: Context) -> int:
        game, total = ctx.game, 0
        for card in self.that.every(ctx):
            total += 0 if card.face_down else game.value(card, self.stat.id)
        return total


class NumberOf(common.NumberOf, CountsCards, frozen=True):
    def settled(self) -> Phrase | None:
        return self

    def of(self, ctx: Context) -> int:
        return len(self.cards(ctx))


class Total(Measure, ReadsCards, frozen=True):
    stat: Stat
    group: Group
    en = "the total {stat} of [~the|all] {group!m}"
    ja = "{group}の{stat}の合計"

    def of(self, ctx: Context) -> int:
        return sum([ctx.game.value(card, self.stat.id) for card in self.cards(ctx) if not card.face_down])


class NumberOwned(Measure, ReadsCards, frozen=True):
    """Counts a player's cards wherever they lie, but for the zones that the table shares."""

    group: Group
    whose: Whose
    en = "the number of {group!m} in all {whose} zones"
    ja = "{whose}全ゾーンにある{group}の枚数"

    def settled(self) -> Phrase | None:
        return None if self.group.within or self.group.side else self

    @property
    def peeks(self) -> bool:
        return not self.group.any_card

    def cards(self, ctx: Context) -> list[Card]:
        game, seats = game_of(ctx), self.whose.seats(ctx)
        if not game.offering and self.peeks:
            game.trace.surprised = EVERYONE
        zones = [zone.id for zone in game.table_setup.zones if zone.per == "seat"]
        cards = [card for seat in seats for zone in zones for card in game.cards(zone, seat)]
        game._count_work(len(cards))
        return [card for card in cards if self.group.any_card or self.group.describes(ctx, card)]

    def of(self, ctx: Context) -> int:
        return len(self.cards(ctx))


class TotalOwned(NumberOwned, frozen=True):
    stat: Stat
    en = "the total {stat} of [~the|all] {group!m} in all {whose} zones"
    ja = "{whose}全ゾーンにある{group}の{stat}の合計"

    @property
    def peeks(self) -> bool:
        return True

    def of(self, ctx: Context) -> int:
        return sum([ctx.game.value(card, self.stat.id) for card in self.cards(ctx) if not card.face_down])


class Extremum(Measure, ReadsCards, frozen=True):
    """The highest or lowest number in a group of cards, or 0 if there is no card."""

    rank: Rank
    stat: Stat
    group: Group
    en = "the {rank} {stat} [among~of] [~the|all] {group!m}"
    ja = "{group}のうち最も{rank}{stat}"

    def of(self, ctx: Context) -> int:
        stat, sign = self.stat.id, self.rank.sign
        having = [card for card in self.cards(ctx) if stat in card.face.numbers and not card.face_down]
        return sign * max((sign * ctx.game.value(card, stat) for card in having), default=0)


class _ByAttribute(Measure, ReadsCards, frozen=True):
    attribute: Attribute
    group: Group

    def counts(self, ctx: Context) -> Counter[object]:
        return Counter(each for card in self.cards(ctx) for each in self.attribute.of(ctx, card))


class Variety(_ByAttribute, frozen=True):
    en = "the number of different {attribute!m} among [~the|all] {group!m}"
    ja = "{group}の{attribute}の種類数"

    def of(self, ctx: Context) -> int:
        return len(self.counts(ctx))


class LargestSet(_ByAttribute, frozen=True):
    en = "the largest number of {group!m} that share [a~an|one] {attribute!1}"
    ja = "{group}のうち{attribute}が同じものの最大枚数"

    def of(self, ctx: Context) -> int:
        return max(self.counts(ctx).values(), default=0)


class LongestRun(Measure, ReadsCards, frozen=True):
    stat: Stat
    group: Group
    en = "the longest run of {stat} among [~the|all] {group!m}"
    ja = "{group}のうち{stat}が連続する最大枚数"

    def of(self, ctx: Context) -> int:
        values = sorted(
            {ctx.game.value(card, self.stat.id) for card in self.cards(ctx) if not card.face_down}
        )
        longest = run = min(len(values), 1)
        for before, after in pairwise(values):
            run = run + 1 if after == before + 1 else 1
            longest = max(longest, run)
        return longest


class PerAmount(qualities.PerAmount, frozen=True):
    """Counts a player's counter or the table's too: "for every 3 of their gold"."""

    def settled(self) -> Phrase | None:
        is_short = isinstance(self.measure, common.CountersOf | TheCounter | NumberOwned)
        return self if is_short else super().settled()


class PerTheirCounter(qualities.Per, frozen=True):
    count: Amount
    counter: SeatCounter
    en = "for [every~each] {count} {counter} they have"
    ja = "自身が持つ{counter}{count}[~個|点]につき"

    def settled(self) -> Phrase | None:
        return PerAmount(self.count, CountersOf(THEIR, self.counter))


class PerTheirs(qualities.Per, frozen=True):
    """In a step that others take, counts what each of them has. `pronouns.py` makes it of "their"."""

    per: qualities.Per
    en = ja = "{per}"

    def of(self, ctx: Context) -> int:
        return self.per.of(ctx.as_seat(ctx.seat))


class Product(Operand, frozen=True):
    first: Measure
    second: Measure
    en = "{first} times {second}"
    ja = "{first}と{second}の積"

    def of(self, ctx: Context) -> int:
        return max(-MAX_NUMBER, min(self.first.of(ctx) * self.second.of(ctx), MAX_NUMBER))


class Scale(Operand, frozen=True):
    """Looks a number up: the first of `values` for 1, the second for 2, and the last for any more."""

    values: tuple[Amount, ...]
    last: Amount
    measure: Measure
    en = "{values:,} or {last} by {measure}"
    ja = "{measure}に応じた{values:、}、{last}"

    def of(self, ctx: Context) -> int:
        values, count = (*self.values, self.last), self.measure.of(ctx)
        return values[min(count, len(values)) - 1].of(ctx) if count > 0 else 0


class Sign(Term, frozen=True):
    """The word "plus" or "minus"."""

    sign: int


class Addend(Phrase, frozen=True):
    sign: Sign
    value: Operand
    en = "{sign} {value}"
    ja = "{sign}{value}"


class Floor(Phrase, frozen=True):
    least: Amount
    en = "but at least {least}"
    ja = "（最低{least}）"


class Sum(Quantity, frozen=True):
    """A sum that is too long for the common phrases, or that has a floor."""

    first: Operand
    more: tuple[Addend, ...]
    floor: Floor | None
    en = "{first} {more} {floor}"
    ja = "{first}{more}{floor}"

    def settled(self) -> Phrase | None:
        return self if self.more or self.floor else None

    def of(self, ctx: Context) -> int:
        total = self.first.of(ctx) + sum(each.sign.sign * each.value.of(ctx) for each in self.more)
        return total if self.floor is None else max(total, self.floor.least.of(ctx))


class Difference(Quantity, frozen=True):
    first: Operand
    second: Operand
    en = "the difference between {first} and {second}"
    ja = "{first}と{second}の差"

    def of(self, ctx: Context) -> int:
        return abs(self.first.of(ctx) - self.second.of(ctx))


WORDS = (
    *(
        CountersOf,
        TheCounter,
        Everybodys,
        TheSetting,
        Its,
        NumberOf,
        Total,
        NumberOwned,
        TotalOwned,
        Extremum,
    ),
    *(
        Variety,
        LargestSet,
        LongestRun,
        PerAmount,
        PerTheirCounter,
        Product,
        Scale,
        Addend,
        Floor,
        Sum,
        Difference,
    ),
    Sign("plus", "plus", "＋", 1),
    Sign("minus", "minus", "−", -1),
    Gauge("round", "the round [~number]", "ラウンド数", lambda ctx: ctx.game.state.match_state.round),
    Gauge("players", "the number of players", "プレイヤーの人数", lambda ctx: len(ctx.game.seats)),
    Gauge(
        "moves", "the number of moves made", "行われた行動の数", lambda ctx: ctx.game.state.turn_state.moves
    ),
)
