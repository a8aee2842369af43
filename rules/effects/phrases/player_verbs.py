"""Verbs that act on a player, their hand or their deck."""

from typing import ClassVar

from rules.effects.phrases.groups import Group
from rules.effects.phrases.nouns import Duration, SeatCounter, Setting
from rules.effects.phrases.players import YOU, OneOpponent, Players
from rules.effects.phrases.statics import DrawInsteadOfSearching
from rules.effects.phrases.steps import Action
from rules.effects.phrases.tokens import Amount, Signed
from rules.effects.runtime.context import Context
from rules.effects.runtime.use import Topic
from rules.effects.syntax.phrase import Phrase, in_words
from rules.kernel.flow.questions import Flow
from rules.kernel.table.state import Card
from rules.kernel.words import say


class Instant(Action, frozen=True):
    """A verb that asks nothing. A subclass writes `apply`, and returns whether it did anything."""

    def apply(self, ctx: Context) -> bool:
        raise NotImplementedError

    def run(self, ctx: Context) -> Flow[bool]:
        yield from ()
        return self.apply(ctx)


class Draw(Action, frozen=True):
    count: Amount
    en = "[draws|draw] {count} [card|cards~]"
    ja = "カードを{count}枚引く"

    def run(self, ctx: Context) -> Flow[bool]:
        return bool((yield from ctx.game.draw(ctx.seat, self.count.of(ctx), ctx.rule)))


class Discard(Action, frozen=True):
    count: Amount
    is_payment = True
    en = "[discards|discard] {count} [card|cards~]"
    ja = "手札を{count}枚捨てる"

    def possible(self, ctx: Context) -> bool:
        return bool(ctx.game.cards("hand", ctx.seat))

    def affordable(self, ctx: Context) -> bool:
        return len(ctx.game.cards("hand", ctx.seat)) >= self.count.of(ctx)

    def prepare(self, ctx: Context) -> Flow[bool]:
        ctx.picks[id(self)] = yield from self._choose(ctx)
        return len(ctx.picks[id(self)]) == self.count.of(ctx)

    def _choose(self, ctx: Context) -> Flow[list[Card]]:
        game, count = ctx.game, self.count.of(ctx)
        hand = game.cards("hand", ctx.seat)
        spent = [card for cards in ctx.picks.values() for card in cards]  # on another cost
        picked: list[Card] = []
        for left in range(min(count, len(hand)), 0, -1):
            prompt = say("ask.effect_discard", card=game.origin(ctx), count=left)
            card = yield from game.choose(
                ctx.seat,
                ctx.rule,
                prompt,
                lambda: [c for c in hand if c not in picked and c not in spent],
                verb="discard",
                about=picked,
                topic=Topic(ctx, self),
            )
            picked.extend(filter(None, [card]))
        return picked

    def run(self, ctx: Context) -> Flow[bool]:
        cards = ctx.picks[id(self)] if id(self) in ctx.picks else (yield from self._choose(ctx))
        for card in cards:
            if card.zone == "hand":
                ctx.game.move(card, ctx.game.discard_zone(card), ctx.rule, "discarded")
        ctx.note_discarded(cards)
        return bool(cards)


class DiscardAtRandom(Discard, frozen=True):
    en = "[discards|discard] {count} [card|cards~] at random"
    ja = "手札をランダムに{count}枚捨てる"

    def prepare(self, ctx: Context) -> Flow[bool]:
        yield from ()
        return True

    def _choose(self, ctx: Context) -> Flow[list[Card]]:
        yield from ()
        return ctx.game.shuffled(ctx.game.cards("hand", ctx.seat), ctx.seat, "discard")[: self.count.of(ctx)]


class Search(Action, frozen=True):
    """Takes cards from the deck into the hand. A card that had to be of some kind is shown to prove it."""

    count: Amount
    group: Group
    en = "[searches|search] for {count} {group}"
    ja = "{group}を{count}枚サーチする"

    def settled(self) -> Phrase | None:
        return None if self.group.within or self.group.side or self.group.zones else self

    def run(self, ctx: Context) -> Flow[bool]:
        game, group, count = ctx.game, self.group, self.count.of(ctx)
        if game.rules_for(ctx.seat, DrawInsteadOfSearching):
            return bool((yield from game.draw(ctx.seat, count, ctx.rule)))
        fits = None if group.any_card else lambda card: group.describes(ctx, card)
        ctx.that = yield from game.fetch(ctx.seat, count, ctx.rule, fits)
        return bool(ctx.that)


class Gain(Instant, frozen=True):
    count: Amount
    counter: SeatCounter
    en = "[gains|gain] {count} {counter}"
    ja = "{counter}を{count}得る"

    def apply(self, ctx: Context) -> bool:
        return bool(ctx.game.add_counters(ctx.seat, self.counter.id, self.count.of(ctx), ctx.rule))


class Lose(Instant, frozen=True):
    count: Amount
    counter: SeatCounter
    is_payment = True
    en = "[loses|lose~pay|pays] {count} {counter}"
    ja = "{counter}を{count}失う"

    def affordable(self, ctx: Context) -> bool:
        return ctx.game.counter(ctx.seat, self.counter.id) >= self.count.of(ctx)

    def apply(self, ctx: Context) -> bool:
        return bool(ctx.game.add_counters(ctx.seat, self.counter.id, -self.count.of(ctx), ctx.rule))


class Steal(Action, frozen=True):
    """Takes counters from other players. It takes as many as they have, if that is fewer."""

    count: Amount
    counter: SeatCounter
    players: Players
    en = "[takes|take~steal|steals] {count} {counter} from {players}"
    ja = "{players}から{counter}を{count}奪う"

    def settled(self) -> Phrase | None:
        return None if self.players == YOU else self

    def run(self, ctx: Context) -> Flow[bool]:
        game, name, count = ctx.game, self.counter.id, self.count.of(ctx)
        seats = yield from self.players.pick(ctx)
        taken = -sum(game.add_counters(seat, name, -count, ctx.rule) for seat in seats if seat != ctx.seat)
        return bool(game.add_counters(ctx.seat, name, taken, ctx.rule))


class ChooseOpponent(Action, frozen=True):
    """Has the player choose an opponent.

    For games of more than two players. Later steps call them "that player".
    """

    en = "[chooses|choose] an opponent"
    ja = "相手1人を選ぶ"
    sample = "when played: choose an opponent; look at all cards in that player's hand"

    def run(self, ctx: Context) -> Flow[bool]:
        ctx.player = next(iter((yield from OneOpponent().pick(ctx))), None)
        return ctx.player is not None


class Adjust(Instant, frozen=True):
    """Changes one of a player's settings for a while."""

    setting: Setting
    by: Signed
    duration: Duration
    en = "[gets|get] {setting} {by} {duration}"
    ja = "{duration}、{setting}を{by}する"

    def apply(self, ctx: Context) -> bool:
        by = self.by.of(ctx)
        if not by:
            return False
        ctx.game.modify(ctx.seat, self.setting.id, by, self.duration.until(ctx), ctx.rule, ctx.source)
        change = say("change", value=in_words(self.setting), by=by)
        lasting = in_words(self.duration)
        ctx.game.note(ctx.rule, "adjusted", seat=ctx.seat, change=change, duration=lasting)
        return True


class Roll(Instant, frozen=True):
    en = "[rolls|roll] a die"
    ja = "サイコロを1個振る"

    def apply(self, ctx: Context) -> bool:
        [ctx.roll] = ctx.game.roll(ctx.seat, "effect")
        ctx.game.note(ctx.rule, "rolled", seat=ctx.seat, roll=ctx.roll)
        return True


class Negate(Instant, frozen=True):
    """Negates the effect below it on the chain. A game's own may work in the triggers that it `answers`."""

    answers: ClassVar[tuple[str, ...]] = ()
    en = "[negates|negate] the effect that this answers"
    ja = "直前の効果を無効にする"

    def possible(self, ctx: Context) -> bool:
        chain = ctx.game.state.chain
        return bool(chain) and not chain[-1].negated and self.reaches(ctx, chain[-1].card)

    def reaches(self, ctx: Context, id: int) -> bool:
        """Return whether it can negate an effect of the card with this id."""
        return True

    def apply(self, ctx: Context) -> bool:
        if not self.possible(ctx):
            return False
        link = ctx.game.state.chain[-1]
        if ctx.that is None and ctx.event is None and link.card in ctx.game.by_id:
            ctx.that = [ctx.game.by_id[link.card]]
        return bool(ctx.game._chain.negate(link, ctx.rule))


class WinTheGame(Instant, frozen=True):
    en = "[wins|win] the game"
    ja = "ゲームに勝利する"

    def apply(self, ctx: Context) -> bool:
        ctx.game.victory([ctx.seat], ctx.rule)
        return True


class LoseTheGame(Instant, frozen=True):
    en = "[loses|lose] the game"
    ja = "ゲームに敗北する"

    def apply(self, ctx: Context) -> bool:
        ctx.game.defeat([ctx.seat], ctx.rule)
        return True


WORDS = (
    Draw,
    Discard,
    DiscardAtRandom,
    Search,
    Gain,
    Lose,
    Steal,
    Adjust,
    Roll,
    Negate,
    WinTheGame,
    LoseTheGame,
)
