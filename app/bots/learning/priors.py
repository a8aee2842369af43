"""What a bot assumes of a game before it has learnt anything: rules of thumb that hold in most card games."""

from collections.abc import Mapping, Sequence
from functools import lru_cache
from typing import Any, ClassVar

from rules.effects.coach import EffectCoach
from rules.effects.phrases.card_verbs import CardAction
from rules.effects.runtime.chain import ability_at
from rules.effects.runtime.context import Context
from rules.effects.runtime.use import Ability, Topic
from rules.kernel.cards.faces import Face
from rules.kernel.flow.game import Game
from rules.kernel.flow.questions import Option, Question
from rules.kernel.table.state import Card
from rules.written.text.secrecy import peeks

_GIVING_UP = ("discard", "pay")
_DECISIVE, _DECISIVE_RATING = 50, 12.0


class _RulesOfThumb(EffectCoach[Any]):
    prices: ClassVar[Mapping[str, float]] = {"damage": -0.25}

    def worth(self, game: Game, card: Card) -> float:
        return _worth(card.face)

    def card_boon(self, game: Game, ctx: Context, action: CardAction, card: Card, worth: float) -> float:
        """A game's own verb for cards is most often an attack."""
        return super().card_boon(game, ctx, action, card, worth) or -0.3 * worth

    def rate(self, game: Game, question: Question, options: list[Option]) -> Sequence[float]:
        if isinstance(question.topic, Topic) and _peeks(question.topic.ctx.ability):
            return [float(option.verb != "pass") for option in options]
        return super().rate(game, question, options)

    def gain(self, game: Game, seat: int, card: Card, line: int) -> float:
        if line < 0 or _peeks(ability_at(game, card.face, line)):
            return 0
        return super().gain(game, seat, card, line)

    def rate_play(self, game: Game, question: Question, options: list[Option]) -> Sequence[float]:
        return [self._rate(game, question.seat, option) for option in options]

    def _rate(self, game: Game, seat: int, option: Option) -> float:
        if option.verb == "pass":
            return 0
        if not option.cards or not option.card.known >> seat & 1:
            return 1
        card, line = option.card, option.value
        if option.verb in _GIVING_UP:
            return -_worth(card.face)
        abilities = card.face.abilities
        if option.verb == "activate" and isinstance(line, int):
            return self.gain(game, seat, card, line)
        if card.zone != "hand" or not abilities:
            return _worth(card.face)
        gain = 0.0
        for each, ability in enumerate(abilities):
            if ability.when_played and (line == each or not isinstance(line, int)):
                gain += self.gain(game, seat, card, each)
        return gain + _worth(card.face) * (0.25 if gain < 0 else 1)


_RULES_OF_THUMB = _RulesOfThumb()


@lru_cache(maxsize=8192)
def _peeks(ability: Ability) -> bool:
    """Return whether a line reads hidden cards. Working out what it would gain would read them too."""
    return any(peeks(ability.line))


@lru_cache(maxsize=8192)
def _worth(face: Face) -> float:
    """Each number counts for little, since it may be a cost, and may run into thousands."""
    total = 1 + 0.15 * len(face.abilities)
    for number in face.numbers.values():
        total += 0.5 * number / (abs(number) + 5)
    return total


def prior_ratings(game: Game, question: Question, options: list[Option]) -> list[float]:
    """Rate options from -3 to 3, or far beyond if an effect says that the game is won or lost."""
    try:
        ratings = _RULES_OF_THUMB.rate(game, question, options)
    except (AttributeError, LookupError):  # a game's own phrase may need what only a real use of it has
        return [float(option.verb != "pass") for option in options]
    if not game.state.turn:  # what may be declined before the first turn is most often a mulligan
        ratings = [
            5 if option.verb == "pass" else each for option, each in zip(options, ratings, strict=True)
        ]
    return [_bounded(rating) for rating in ratings]


def _bounded(rating: float) -> float:
    if abs(rating) < _DECISIVE:
        return 3 * rating / (3 + abs(rating))
    return _DECISIVE_RATING if rating > 0 else -_DECISIVE_RATING
