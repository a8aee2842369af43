"""What the bots know of the game. They can play without it, but not well."""

from typing import ClassVar

from rules.effects import EffectCoach
from rules.kernel import Option, Question

from .game import Parade


class ParadeCoach(EffectCoach[Parade]):
    prices: ClassVar = {"cheer": 0.25, "lanterns": 3}

    def rate_play(self, game: Parade, question: Question, options: list[Option]) -> list[float]:
        rivals = game.enemies(question.seat)
        ahead = game.cheer(question.seat) - max(map(game.cheer, rivals))
        has_won = ahead > 0 and set(rivals) <= set(game.bowed_out())
        last_night = any(game.counter(seat, "lanterns") + 1 >= game.options["goal"] for seat in rivals)
        saving = 9 if has_won or (abs(ahead) > 7 and not last_night) else 0
        return [*super().rate_play(game, question, options[:-1]), saving]  # the last is to bow out

    def lead(self, game: Parade, seat: int) -> float:
        held = [6 * game.counter(each, "lanterns") + len(game.cards("hand", each)) for each in game.seats]
        worth = [held[each] + game.cheer(each) / 4 for each in game.seats]  # in cards
        return (worth.pop(seat) - max(worth)) / 4
