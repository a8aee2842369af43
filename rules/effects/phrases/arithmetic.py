"""Numbers worked out from other numbers, and comparing them."""

from rules.effects.phrases.cards import Fixed
from rules.effects.phrases.conditions import Condition, Measure, Operand, Quantity, Reaches
from rules.effects.phrases.groups import OR_LESS, OR_MORE
from rules.effects.phrases.tokens import Amount
from rules.effects.runtime.context import Context
from rules.effects.syntax.phrase import Phrase, Term


class Numeral(Operand, frozen=True):
    """A number written out, as the 2 of "the number of helpers plus 2"."""

    value: Amount
    en = ja = "{value}"
    sample = "when played: draw X, where X is 3 minus the number of cards in your hand"

    def of(self, ctx: Context) -> int:
        return self.value.of(ctx)


class Times(Operand, frozen=True):
    factor: Amount
    measure: Measure
    en = "{factor} times {measure}"
    ja = "{measure}の{factor}倍"
    sample = "when played: draw X, where X is 2 times the number of enemy cards"

    def of(self, ctx: Context) -> int:
        return self.factor.of(ctx) * self.measure.of(ctx)


class Twice(Operand, frozen=True):
    measure: Measure
    en = "twice {measure}"
    ja = "{measure}の倍"

    def settled(self) -> Phrase | None:
        return Times(Amount(2), self.measure)


class Half(Operand, frozen=True):
    measure: Measure
    en = "half [~of] {measure} [(rounded down)~]"
    ja = "{measure}の半分[（切り捨て）~]"
    sample = "when played: discard X, where X is half the number of cards in your hand"

    def of(self, ctx: Context) -> int:
        return self.measure.of(ctx) // 2


class Divided(Operand, frozen=True):
    """One number divided by another, rounded down. Divided by 0, it is 0."""

    measure: Measure
    divisor: Amount
    en = "{measure} divided by {divisor} [(rounded down)~]"
    ja = "{measure}を{divisor}で割った数[（切り捨て）~]"
    sample = "when played: draw X, where X is the number of enemy cards divided by 3"

    def of(self, ctx: Context) -> int:
        divisor = self.divisor.of(ctx)
        return self.measure.of(ctx) // divisor if divisor else 0


class Plus(Quantity, frozen=True):
    first: Operand
    second: Operand
    en = "{first} plus {second}"
    ja = "{first}に{second}を足した数"
    sample = "when played: draw X, where X is the number of enemy cards plus 1"

    def of(self, ctx: Context) -> int:
        return self.first.of(ctx) + self.second.of(ctx)


class Minus(Quantity, frozen=True):
    first: Operand
    second: Operand
    en = "{first} minus {second}"
    ja = "{first}から{second}を引いた数"
    sample = Numeral.sample

    def of(self, ctx: Context) -> int:
        return self.first.of(ctx) - self.second.of(ctx)


class Age(Measure, frozen=True):
    """The number of turns since a card arrived. Every player's turns count. Of several cards, the oldest."""

    cards: Fixed
    en = "the number of turns since {cards} arrived"
    ja = "{cards}が場に出てから経過したターン数"
    sample = "at the start of your turn: if the number of turns since this arrived is 4 or more, draw 1"

    def of(self, ctx: Context) -> int:
        game = ctx.game
        return max((game.state.turn - c.arrived for c in self.cards.every(ctx) if game.in_play(c)), default=0)


class Comparison(Term, frozen=True):
    """A word that compares two numbers. `signs` are those that the first number less the second may have."""

    signs: tuple[int, ...]


class Compares(Condition, frozen=True):
    first: Measure
    comparison: Comparison
    second: Operand
    en = "{first} is {comparison} {second}"
    ja = "{first}が{second}{comparison}"
    sample = "when played: if the number of enemy cards is more than the number of your cards, draw 1"

    def settled(self) -> Phrase | None:
        bound = {"at_least": OR_MORE, "at_most": OR_LESS}.get(self.comparison.id)
        if bound and isinstance(self.second, Numeral):
            return Reaches(self.first, self.second.value, bound)
        return self

    def holds(self, ctx: Context) -> bool:
        lead = self.first.of(ctx) - self.second.of(ctx)
        return (lead > 0) - (lead < 0) in self.comparison.signs


class Parity(Term, frozen=True):
    """The word "even" or "odd"."""

    remainder: int


class HasParity(Condition, frozen=True):
    measure: Measure
    parity: Parity
    en = "{measure} is {parity}"
    ja = "{measure}が{parity}"
    sample = "when played: roll a die; if the roll is even, draw 1"

    def holds(self, ctx: Context) -> bool:
        return self.measure.of(ctx) % 2 == self.parity.remainder


WORDS = (
    *(Numeral, Times, Twice, Half, Divided, Plus, Minus, Age),
    Comparison("more", "more than", "より大きい", (1,)),
    Comparison("less", "[less~fewer] than", "より小さい", (-1,)),
    Comparison("equal", "[equal to~exactly]", "と同じ", (0,)),
    Comparison("at_least", "at least", "以上", (0, 1)),
    Comparison("at_most", "at most", "以下", (-1, 0)),
    Compares,
    Parity("even", "even", "偶数", 0),
    Parity("odd", "odd", "奇数", 1),
    HasParity,
)
