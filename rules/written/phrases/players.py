"""More ways to name players: by their seat, by what they did, and by what they have."""

from collections.abc import Callable

from rules.effects.phrases.cards import Cards
from rules.effects.phrases.groups import OR_LESS, OR_MORE, Bound, Group, Within
from rules.effects.phrases.nouns import CARD, SeatCounter, Stat
from rules.effects.phrases.players import OneOpponent, Players
from rules.effects.phrases.selectors import Extreme
from rules.effects.phrases.steps import Action
from rules.effects.phrases.tokens import Amount
from rules.effects.runtime.context import Context
from rules.effects.syntax.phrase import ONE, Phrase, Term, in_words
from rules.kernel.flow.questions import Flow
from rules.kernel.table.state import NO_SEAT, Card
from rules.written.phrases.measures import CountsCards, ReadsCards
from rules.written.phrases.names import MoveName


class Found(Players, frozen=True):
    """Players whom the table decides. If that is one, later steps call them "that player"."""

    def number(self) -> int:
        return ONE

    def pick(self, ctx: Context) -> Flow[list[int]]:
        yield from ()
        seats = self.seats(ctx)
        ctx.player = seats[0] if len(seats) == 1 else ctx.player
        return seats


class Role(Term, Found, frozen=True):
    find: Callable[[Context], list[int]]

    def seats(self, ctx: Context) -> list[int]:
        return [seat for seat in self.find(ctx) if seat != NO_SEAT]


def _others(ctx: Context) -> list[int]:
    return [seat for seat in ctx.game.in_turn_order(ctx.seat) if seat != ctx.seat]


def _from_first(ctx: Context) -> list[int]:
    return ctx.game.in_turn_order(ctx.game.state.match_state.round_first)


class Someone(OneOpponent, frozen=True):
    """A player whom the effect's player chooses, and later steps call "that player".

    In a condition, any one will do.
    """

    def pick(self, ctx: Context) -> Flow[list[int]]:
        seats = yield from super().pick(ctx)
        ctx.player = seats[0] if seats else ctx.player
        return seats


class AnOpponent(Someone, frozen=True):
    pass


class Anyone(Someone, frozen=True):
    en = "[a player~any player|somebody|anybody]"
    ja = "[いずれかのプレイヤー~プレイヤー1人|誰か]"

    def seats(self, ctx: Context) -> list[int]:
        return ctx.game.in_turn_order(ctx.seat)


class Another(Someone, frozen=True):
    en = "another player"
    ja = "他のプレイヤー1人"

    def seats(self, ctx: Context) -> list[int]:
        return _others(ctx)


class SeatsAway(Found, frozen=True):
    count: Amount
    en = "the player {count} [seat|seats] to [your~their] left"
    ja = "{count}人左のプレイヤー"

    def seats(self, ctx: Context) -> list[int]:
        seats = ctx.game.in_turn_order(ctx.seat)
        return [seats[self.count.of(ctx) % len(seats)]] if seats else []


class LastTo(Found, frozen=True):
    """The last player to have made a move in this round."""

    move: MoveName
    en = "the last player to {move!m}"
    ja = "最後に{move}したプレイヤー"

    def seats(self, ctx: Context) -> list[int]:
        seat = ctx.game.state.match_state.last_to_make.get(self.move.id)
        return [] if seat is None else [seat]


class WhoPlayed(Found, frozen=True):
    """The player who put a card where it lies. If cards of several players tie, nobody."""

    cards: Cards
    en = "[the player who played~whoever played] {cards}"
    ja = "{cards}を出したプレイヤー"

    def settled(self) -> Phrase | None:
        groups = (each for each in self.cards.walk() if isinstance(each, Group))
        return None if any(group.hidden for group in groups) else self

    def seats(self, ctx: Context) -> list[int]:
        seats = {card.seat for card in self.cards.every(ctx)}
        return [*seats] if len(seats) == 1 else []

    def pick(self, ctx: Context) -> Flow[list[int]]:
        """The log says which card fits the description."""
        seats = yield from super().pick(ctx)
        if seats and ctx.game.trace.lines is not None and isinstance(self.cards, Extreme):
            what = in_words(self.cards, ctx.ability.japanese, ONE)
            ctx.game.note(ctx.rule, "who_played", card=self.cards.every(ctx)[0], what=what)
        return seats


class Holding(Phrase, frozen=True):
    """Something of which each player has an amount."""

    def of(self, ctx: Context) -> int:
        """Return the amount that `ctx.seat` has."""
        raise NotImplementedError


class OfCounter(Holding, frozen=True):
    counter: SeatCounter
    en = ja = "{counter}"

    def of(self, ctx: Context) -> int:
        return ctx.game.counter(ctx.seat, self.counter.id)


def _held(ctx: Context, group: Group, cards: list[Card]) -> list[Card]:
    return cards if group.within or group.side else [card for card in cards if card.seat == ctx.seat]


class OfCards(Holding, CountsCards, frozen=True):
    group: Group
    en = "{group} [~in play]"
    ja = "{group}"

    def of(self, ctx: Context) -> int:
        return len(_held(ctx, self.group, self.cards(ctx)))


class OfTotal(Holding, ReadsCards, frozen=True):
    stat: Stat
    group: Group
    en = "[~total] {stat} [among~of|on] {group!m}"
    ja = "{group}の{stat}の合計"

    def of(self, ctx: Context) -> int:
        cards = _held(ctx, self.group, self.cards(ctx))
        return sum([ctx.game.value(card, self.stat.id) for card in cards if not card.face_down])


class OfTotalIn(OfTotal, frozen=True, kw_only=True):
    """The total of a whole zone: "the most points in their pile"."""

    within: Within
    group: Group = Group(None, (), CARD, (), None)
    en = "[~total] {stat} {within}"
    ja = "{within}{stat}の合計"

    def settled(self) -> Phrase | None:
        return OfTotalIn(self.stat, within=self.within, group=Group(None, (), CARD, (), self.within))


class Standing(Phrase, frozen=True):
    """What a player has, or has more of than the others. It follows "with" or "has"."""

    holding: Holding

    def among(self, ctx: Context, seats: list[int]) -> list[int]:
        """Return those of the seats of whom it is true."""
        raise NotImplementedError


class Quota(Standing, frozen=True):
    """So many of something. With no bound, exactly so many."""

    limit: Amount
    bound: Bound | None
    en = "[~exactly] {limit} {bound} {holding}"
    ja = "{holding}が{limit}[~枚|個|点]{bound}"

    def among(self, ctx: Context, seats: list[int]) -> list[int]:
        limit, found = self.limit.of(ctx), []
        for seat in seats:
            amount = self.holding.of(ctx if seat == ctx.seat else ctx.as_seat(seat))
            if amount == limit if self.bound is None else self.bound.admits(amount, limit):
                found.append(seat)
        return found


class QuotaAfter(Quota, frozen=True):
    en = "{limit} {holding} {bound}"

    def settled(self) -> Phrase | None:
        return Quota(self.holding, self.limit, self.bound)


class NoneOf(Quota, frozen=True):
    limit: Amount = Amount(0)
    bound: Bound | None = OR_LESS
    en = "no {holding!m} [~left]"
    ja = "{holding}が[ない~残っていない]"


class SomeOf(Quota, frozen=True):
    limit: Amount = Amount(1)
    bound: Bound | None = OR_MORE
    en = "[a~an|any] {holding!1}"
    ja = "{holding}がある"


class Superlative(Term, frozen=True):
    sign: int


class Most(Standing, frozen=True):
    """The most or the least of something. Nobody has the most cards of a kind that nobody has."""

    superlative: Superlative
    en = "the {superlative} {holding!m}"
    ja = "{holding}が{superlative}"

    def among(self, ctx: Context, seats: list[int]) -> list[int]:
        amounts = [self.superlative.sign * self.holding.of(ctx.as_seat(seat)) for seat in seats]
        best = max(amounts, default=0)
        if best == 0 and self.superlative.sign > 0 and isinstance(self.holding, OfCards):
            return []
        return [seat for seat, amount in zip(seats, amounts, strict=True) if amount == best]


class EachWith(Found, frozen=True):
    standing: Standing
    en = "[each player~a player|any player|all players|players] [with~who has|who have] {standing}"
    ja = "{standing}[の~][~各]プレイヤー"

    def wording(self, language: str) -> str:
        if language == "en":
            return self.en
        return self.ja.replace("[の~]", "") if isinstance(self.standing, NoneOf | SomeOf) else self.ja

    def seats(self, ctx: Context) -> list[int]:
        return self.standing.among(ctx, ctx.game.in_turn_order())


class TheOneWith(EachWith, frozen=True):
    """The one player of whom something is true. If several tie, nobody."""

    en = "[the player with~the player who has|whoever has] {standing}"
    ja = "{standing}[の~][ただ1人のプレイヤー~プレイヤー1人]"

    def seats(self, ctx: Context) -> list[int]:
        seats = super().seats(ctx)
        return seats if len(seats) == 1 else []


class OpponentWith(Someone, frozen=True):
    standing: Standing
    en = "an opponent [with~who has] {standing}"
    ja = "{standing}[の~]相手1人"

    def seats(self, ctx: Context) -> list[int]:
        return self.standing.among(ctx, ctx.game.enemies(ctx.seat))


class ChooseSomeone(Action, frozen=True):
    someone: Someone
    en = "[chooses|choose] {someone}"
    ja = "{someone}を選ぶ"

    def possible(self, ctx: Context) -> bool:
        return bool(self.someone.seats(ctx))

    def run(self, ctx: Context) -> Flow[bool]:
        return bool((yield from self.someone.pick(ctx)))


NEXT_PLAYER = Role(
    "next",
    "[the next player~the player on your left|the player on their left|the player to your left|the left]",
    "[次のプレイヤー~左隣のプレイヤー|左隣]",
    lambda ctx: _others(ctx)[:1],
)
PREVIOUS_PLAYER = Role(
    "previous",
    "[the previous player~the player on your right|the player on their right|the right]",
    "[前のプレイヤー~右隣のプレイヤー|右隣]",
    lambda ctx: _others(ctx)[-1:],
)
WORDS = (
    *(NEXT_PLAYER, PREVIOUS_PLAYER, AnOpponent, Anyone, Another, SeatsAway, LastTo, WhoPlayed),
    *(OfCounter, OfCards, OfTotal, OfTotalIn, Quota, QuotaAfter, NoneOf, SomeOf, Most),
    *(EachWith, TheOneWith, OpponentWith, ChooseSomeone),
    Superlative("most", "most", "[最多~最も多い|一番多い]", 1),
    Superlative("highest", "[highest~greatest]", "[最大~最高|最も高い|一番高い]", 1),
    Superlative("fewest", "[fewest~least]", "[最少~最も少ない|一番少ない]", -1),
    Superlative("lowest", "lowest", "[最小~最低|最も低い|一番低い]", -1),
    Role(
        "each",
        "[each player~every player|everybody|everyone]",
        "[各プレイヤー~全員]",
        lambda ctx: ctx.game.in_turn_order(),
    ),
    Role("others", "each other player", "他の各プレイヤー", _others),
    Role("opponents", "each opponent", "各相手", lambda ctx: ctx.game.enemies(ctx.seat)),
    Role(
        "turn",
        "the [turn~active|current] player",
        "[ターンプレイヤー~手番のプレイヤー]",
        lambda ctx: [ctx.game.state.turn_seat],
    ),
    Role("first", "the first player", "[先攻のプレイヤー~先攻]", lambda ctx: _from_first(ctx)[:1]),
    Role("second", "the second player", "[後攻のプレイヤー~後攻]", lambda ctx: _from_first(ctx)[1:2]),
    Role("later", "each player but the first", "先攻以外の各プレイヤー", lambda ctx: _from_first(ctx)[1:]),
    Role("dealer", "[the dealer~the last player]", "[親~ディーラー]", lambda ctx: _from_first(ctx)[-1:]),
    Role(
        "mover",
        "the last player to move",
        "最後に行動したプレイヤー",
        lambda ctx: [ctx.game.state.turn_state.last_to_move],
    ),
    Role(
        "passer",
        "the first player to pass",
        "最初にパスしたプレイヤー",
        lambda ctx: [ctx.game.state.turn_state.first_to_pass],
    ),
)
