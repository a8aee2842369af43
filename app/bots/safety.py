"""Keeps a bot with no coach from a move that loses at once, by trying the move on samples."""

from random import Random
from typing import Any

from rules.kernel.errors import RuleError
from rules.kernel.flow.coach import Coach
from rules.kernel.flow.game import Game
from rules.kernel.flow.inputs import Answer
from rules.kernel.flow.questions import Option, Question
from rules.kernel.match.match import Match

_SAMPLES = 4  # a move that loses on fewer than all of these is a gamble, and the ratings judge it
_MAX_STEPS = 40


def is_follow_up(question: Question) -> bool:
    """Return whether a question is a further choice within a move, such as its target."""
    return bool(question.about) or question.topic is not None or question.prompt.key == "ask.player"


def loses_at_once(match: Match, option: Option, coach: Coach[Any]) -> bool:
    """Return whether the asked seat loses by an option, unless somebody responds, before any other move.

    The samples have dice of their own, so that checking changes no other choice.
    """
    assert match.question is not None
    seat, rng = match.question.seat, Random(match.step)
    answer = Answer(seat, option.verb, tuple([card.id for card in option.cards]), option.value)
    try:
        return all(_loses(match.sample(seat, rng), answer, coach) for _ in range(_SAMPLES))
    except RuleError:  # a card that fails in thought must not fail the real game
        return False


def _loses(sample: Match, answer: Answer, coach: Coach[Any]) -> bool:
    sample.submit(answer)
    game, seat = sample.game, answer.seat
    for _ in range(_MAX_STEPS):
        question, options = sample.question, sample.options
        if question is None or seat in game.state.out:
            break
        if len(options) == 1 or (question.window and options[-1].verb == "pass"):
            sample.answer(options[-1])
        elif question.seat == seat and is_follow_up(question):
            ratings = list(coach.rate(game, question, options))
            sample.answer(options[ratings.index(max(ratings))])
        else:
            break
    return has_lost(game, seat)


def has_lost(game: Game, seat: int) -> bool:
    """Return whether others have won, or the seat is out with nobody to play on for it."""
    if (result := game.state.result) is not None:
        return seat not in result.winners and (bool(result.winners) or not any(game.teams))
    return seat in game.state.out and game.teams.count(game.teams[seat]) == 1
