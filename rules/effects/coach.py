"""What effects are worth to a bot. It reads their trees, and so copes with cards that it has never seen."""

from collections.abc import Mapping, Sequence
from itertools import pairwise
from typing import ClassVar, TypeVar

from rules.effects import advanced_coach
from rules.effects.advanced_coach import is_advanced
from rules.effects.phrases.advanced.placing import PutOnBottom, SetAside
from rules.effects.phrases.card_verbs import (
    AddCounters,
    CardAction,
    Destroy,
    Grant,
    LookAt,
    PutInDiscard,
    PutInto,
    Ready,
    RemoveCounters,
    Rest,
    ReturnToDeck,
    ReturnToHand,
)
from rules.effects.phrases.cards import Choice, Top
from rules.effects.phrases.deck_verbs import Dig
from rules.effects.phrases.entering import PutIntoPlay, TakeControl
from rules.effects.phrases.player_verbs import (
    Adjust,
    Discard,
    Draw,
    Gain,
    Lose,
    LoseTheGame,
    Negate,
    Search,
    Steal,
    WinTheGame,
)
from rules.effects.phrases.selectors import ForEach
from rules.effects.phrases.steps import Action, Effect, Either, If, May, Others, Otherwise, Step
from rules.effects.phrases.value_verbs import SetStat
from rules.effects.runtime.chain import ability_at
from rules.effects.runtime.context import Context
from rules.effects.runtime.game import ChainGame
from rules.effects.runtime.keywords import LOST
from rules.effects.runtime.use import Topic
from rules.kernel.flow.coach import Coach
from rules.kernel.flow.questions import Option, Question
from rules.kernel.table.state import Card

G = TypeVar("G", bound=ChainGame)

_DECISIVE = 100.0
_PRICES = {"silenced": -0.5, "marked": 0.0}


class EffectCoach(Coach[G]):
    """Answers the questions that effects ask. A game writes `rate_play` for its own, and sets `prices`.

    Everything is counted in cards. A game's own verbs go in `card_boon` and `player_boon`.
    """

    prices: ClassVar[Mapping[str, float]] = {}
    """What one more of a number, a counter, a flag or a setting is worth to whoever has it, by id."""

    def price(self, id: str) -> float:
        return self.prices.get(id, _PRICES.get(id, -0.25 if id.startswith(LOST) else 0.25))

    def worth(self, game: G, card: Card) -> float:
        """What a card is worth to its controller. It is asked only of a card that the seat knows."""
        total = 1 + 0.25 * len(card.face.abilities)
        for key, number in card.face.numbers.items():
            total += number * self.prices.get(key, 0.01)
        return max(0.25, total)

    def seen_worth(self, game: G, seat: int, card: Card) -> float:
        """`worth`, or that of an ordinary card if the seat does not know this one."""
        return self.worth(game, card) if card.known >> seat & 1 else 1.0

    def rate(self, game: G, question: Question, options: list[Option]) -> Sequence[float]:
        if isinstance(question.topic, Topic):
            return [self._rate_for_effect(game, question.topic, option) for option in options]
        if question.prompt.key == "ask.search":
            return [
                self.seen_worth(game, question.seat, each.cards[0]) if each.cards else 0 for each in options
            ]
        return self.rate_play(game, question, options)

    def rate_play(self, game: G, question: Question, options: list[Option]) -> Sequence[float]:
        """Rate the options of a question that the game itself asks."""

        def rating(option: Option) -> float:
            if option.verb == "activate" and isinstance(option.value, int):
                return self.gain(game, question.seat, option.cards[0], option.value)
            if not option.cards:
                return 0 if option.verb == "pass" else 1
            worth = self.seen_worth(game, question.seat, option.cards[0])
            return -worth if option.verb == "discard" else worth

        return [rating(option) for option in options]

    def gain(self, game: G, seat: int, card: Card, line: int) -> float:
        """What the seat would gain by one line of a card just now, less that line's own costs."""
        if line < 0:
            return 0
        ability = ability_at(game, card.face, line)
        ctx = Context(game, seat, card, ability, line)
        if ability.announced:
            ctx = advanced_coach.best_announcement(self, ctx)
        return advanced_coach.whole_gain(self, ctx, seat)

    def card_boon(self, game: G, ctx: Context, action: CardAction, card: Card, worth: float) -> float:
        """The good that a verb does to a card's controller; harm is below 0. The card may be face down."""
        in_play = game.in_play(card)
        if isinstance(action, Destroy | TakeControl):
            return -worth
        if is_advanced(type(action)):
            return advanced_coach.card_boon(self, ctx, action, card, worth)
        if _takes_away(action):
            return -worth if in_play or card.zone == "hand" else -0.1
        if isinstance(action, ReturnToHand | PutInto):
            return -worth / 2 if in_play else worth * 0.75
        if isinstance(action, PutIntoPlay):
            return worth
        if isinstance(action, Rest | Ready):
            return worth * (0.2 if isinstance(action, Ready) else -0.2)
        if isinstance(action, AddCounters):
            return action.count.of(ctx) * self.price(action.counter.id)
        if isinstance(action, RemoveCounters):
            held = card.counters.get(action.counter.id, 0)
            return -min(held, action.count.of(ctx)) * self.price(action.counter.id)
        if isinstance(action, Grant):
            total = 0.0
            for key in action.quality.keys():  # noqa: SIM118
                total += action.quality.amount(ctx, key) * self.price(key)
            return total * (0.5 if action.duration.id else 1) * (1 + worth / 100)
        if isinstance(action, SetStat) and not card.face_down:
            return (action.value.of(ctx) - game.value(card, action.stat.id)) * self.price(action.stat.id)
        return -0.05 if isinstance(action, LookAt) else 0

    def player_boon(self, game: G, ctx: Context, action: Action) -> float:
        """The good that a verb does to `ctx.seat`, who carries it out."""
        if isinstance(action, Draw):
            return 0.8 * action.count.of(ctx)
        if isinstance(action, Discard):
            return -0.8 * min(action.count.of(ctx), len(game.cards("hand", ctx.seat)))
        if isinstance(action, Search):
            return action.count.of(ctx)
        if isinstance(action, Dig):
            return action.kept.of(ctx)
        if isinstance(action, Gain | Lose | Steal):
            times = 1 if isinstance(action, Gain) else -1 if isinstance(action, Lose) else 2
            return times * action.count.of(ctx) * self.price(action.counter.id)
        if isinstance(action, Adjust):
            return action.by.of(ctx) * self.price(action.setting.id)
        if isinstance(action, Negate):
            answered = game.state.chain[-1].seat if game.state.chain else ctx.seat
            return -1.5 * _side(game, ctx.seat, answered)
        if isinstance(action, WinTheGame | LoseTheGame):
            return _DECISIVE if isinstance(action, WinTheGame) else -_DECISIVE
        return 0.1

    def _rate_for_effect(self, game: G, topic: Topic, option: Option) -> float:
        ctx, step = topic
        seat = ctx.seat
        if option.verb == "pass":
            return 0
        if (rating := advanced_coach.rate_choice(self, topic, option)) is not None:
            return rating
        if isinstance(step, Either):
            return self._step(game, ctx, step.second if option.value == 1 else step.first, seat)
        if isinstance(step, CardAction) and option.verb == "choose":
            return self._card(game, ctx, step, option.cards[0], seat)
        if step is None:
            source = option.cards[0] if option.cards else ctx.source
            use = Context(game, seat, source, ctx.ability, ctx.line, ctx.event)
            return 0.01 + (self.effect_gain(game, use, ctx.ability.effect, seat) if ctx.ability.effect else 0)
        if option.cards:
            worth = self.seen_worth(game, seat, option.cards[0])
            return -worth if isinstance(step, Discard) else worth
        return 0.01 + self._step(game, ctx, step, seat) + self._sequel(game, ctx, step)

    def choice_gain(self, topic: Topic, option: Option) -> float | None:
        """Return what a mode, a target player, a number or a word would gain. For another question, None."""
        return advanced_coach.rate_choice(self, topic, option)

    def step_gain(self, game: G, ctx: Context, step: Step, me: int) -> float:
        """Return what the seat `me` would gain by one step of an effect, or by paying one cost."""
        return self._step(game, ctx, step, me)

    def sequel_gain(self, game: G, ctx: Context, step: Step) -> float:
        """Return what a "may" gains by the "if you do" that it earns, or the "otherwise" that it spares."""
        return self._sequel(game, ctx, step)

    def _sequel(self, game: G, ctx: Context, step: Step) -> float:
        """What hangs on a "may": the "if you do" that it earns, or the "otherwise" that it spares."""
        sentences = ctx.ability.effect.sentences if ctx.ability.effect else ()
        for sentence, following in pairwise(sentences):
            if any(each is step for each in sentence.step.walk()) and following.hangs:
                gain = self._step(game, ctx.outer or ctx, following.step, ctx.seat)
                return -gain if isinstance(following, Otherwise) else gain
        return 0

    def effect_gain(self, game: G, ctx: Context, effect: Effect, me: int) -> float:
        """What the seat `me` would gain by one use of an effect."""
        total, applied = 0.0, True
        for sentence in effect.sentences:
            if isinstance(sentence, Otherwise):
                applied = not applied
            elif not sentence.hangs:
                applied = not isinstance(sentence, If) or sentence.applies(ctx)
            if applied:
                total += self._step(game, ctx, sentence.step, me)
        return total

    def _step(self, game: G, ctx: Context, step: Step, me: int) -> float:
        """The gain of the seat `me`, which reads no card that `me` does not know."""
        if is_advanced(type(step)) and (gain := advanced_coach.step_gain(self, ctx, step, me)) is not None:
            return gain
        if isinstance(step, CardAction):
            return self._cards(game, ctx, step, me)
        if isinstance(step, Action):
            return _side(game, me, ctx.seat) * self.player_boon(game, ctx, step)
        if isinstance(step, May):
            return self._step(game, ctx, step.action, me)
        if isinstance(step, Either):
            return max(self._step(game, ctx, step.first, me), self._step(game, ctx, step.second, me))
        total = 0.0
        if isinstance(step, Others):
            for seat in step.players.seats(ctx):
                total += self._step(game, ctx.handed_to(seat), step.action, me)
        elif isinstance(step, ForEach):
            for card in step.group.cards(ctx):
                each = ctx.as_seat(ctx.seat)
                each.that, each.outer = [card], ctx.outer
                total += self._step(game, each, step.action, me)
        return total

    def _cards(self, game: G, ctx: Context, action: CardAction, me: int) -> float:
        phrase = action.cards
        group = getattr(phrase, "group", None)
        if isinstance(phrase, Top) or (group is not None and group.hidden):
            place = phrase.place if isinstance(phrase, Top) else group and group.within.place
            # Any card of a hidden place stands for the others, and only its zone and its seat are read.
            lying = place.cards(ctx) if place else []
            card = lying[0] if lying else None
            return 0 if card is None else self._hidden(game, ctx, action, card, me)
        gains = [self._card(game, ctx, action, c, me) for c in phrase.every(ctx) if action.fits(ctx, c)]
        if isinstance(phrase, Choice):
            gains = sorted(gains, reverse=_side(game, me, ctx.seat) > 0)[: phrase.most(ctx)]
            if phrase.may_stop():
                gains = [gain for gain in gains if gain * _side(game, me, ctx.seat) > 0]
        total = 0.0
        for gain in gains:  # not `sum`, whose rounding changed in Python 3.12
            total += gain
        return total

    def _hidden(self, game: G, ctx: Context, action: CardAction, card: Card, me: int) -> float:
        if isinstance(action, LookAt):
            return 0.05
        boon = (-0.8 if card.zone == "hand" else -0.1) if _takes_away(action) else 0.8
        return boon * _side(game, me, card.seat)

    def _card(self, game: G, ctx: Context, action: CardAction, card: Card, me: int) -> float:
        boon = self.card_boon(game, ctx, action, card, self.seen_worth(game, me, card))
        return boon * _side(game, me, card.seat)


def _takes_away(action: CardAction) -> bool:
    return isinstance(action, PutInDiscard | ReturnToDeck | SetAside | PutOnBottom) or (
        isinstance(action, PutInto) and action.place.pile.id != "hand"
    )


def _side(game: ChainGame, seat: int, other: int) -> int:
    return 1 if game.teams[seat] == game.teams[other] else -1
