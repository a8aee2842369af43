"""Tries an option out before it is taken, to tell a player what it would do and whether it is final.

It is tried on a sample, so a preview rests only on what that player knows.
"""

from random import Random
from typing import Any, NamedTuple

from rules.kernel.errors import Refusal, RuleError
from rules.kernel.flow.coach import Coach
from rules.kernel.flow.inputs import Answer
from rules.kernel.flow.questions import Option
from rules.kernel.flow.waiting import automatic_answer
from rules.kernel.match.driver import Driver
from rules.kernel.match.match import Match
from rules.kernel.table.trace import Trace
from rules.kernel.words import Language, Named, Reader, Text

_MAX_ANSWERS = 40


class Preview(NamedTuple):
    """What an option would do.

    One that `is_final` shows something new, calls for another player's answer, or ends the match, and so has
    no free undo. Just passing the go to the next player, as most moves of some games do, is not. `lines`
    are what the log would say, as far as the player can tell. They hold `if_unanswered`, where somebody could
    respond on the way. It `only_repeats` the option if its one line just says that the player takes it.
    """

    is_final: bool
    lines: list[str]
    if_unanswered: bool = False
    only_repeats: bool = False


class _Foresight(Trace):
    """A trace that counts its lines up to the first thing that a seat could not foresee."""

    def __init__(self, seat: int) -> None:
        self._seat, self._surprised = seat, 0
        self.foreseen: int | None = None
        super().__init__(logging=True)

    @property
    def surprised(self) -> int:
        return self._surprised

    @surprised.setter
    def surprised(self, audience: int) -> None:
        self._surprised = audience
        if audience >> self._seat & 1 and self.foreseen is None:
            self.foreseen = len(self.lines or ())


class Previews:
    """The previews of a match's open question. It can be used after the match has moved on."""

    def __init__(self, match: Match, language: Language) -> None:
        assert match.question is not None
        self._seat, self._config = match.question.seat, match.terms
        self._position = match.sample(self._seat, Random(match.step)).position
        self._answers = [
            Answer(self._seat, each.verb, tuple(card.id for card in each.cards), each.value)
            for each in match.options
        ]
        faces, viewer = match.display_data.faces, 1 << self._seat

        def name_of(card: Named) -> str | None:
            return faces[card.face].name[language] if card.face and card.audience & viewer else None

        names = [player.name for player in match.terms.setup.players]
        self._reader = Reader(match.display_data.words, language, names, name_of)

    def of(self, place: int, coach: Coach[Any] | None = None) -> Preview:
        """Preview the option at this place. A `coach` makes any choices that complete it."""
        try:
            return self._try(self._answers[place], coach)
        except (Refusal, RuleError):  # a card that fails here is dealt with when it is really played
            return Preview(True, [])

    def _try(self, answer: Answer, coach: Coach[Any] | None) -> Preview:
        driver = Driver(self._config, self._position, logging=False, strict=True, restorable=False)
        game, seat, turn = driver.game, self._seat, driver.game.state.turn
        game.trace = trace = _Foresight(seat)
        lines = trace.lines if trace.lines is not None else []
        option: Option | None = driver.find(answer)
        rule = driver.question and driver.question.rule
        asked, answerable_from = None, None  # the seat for which the table would first wait
        is_final, is_coached = True, False
        for _ in range(_MAX_ANSWERS):
            if option is None:
                break
            driver.take(option)
            question, options = driver.question, driver.options
            if question is None or trace.foreseen is not None:
                break
            if (option := automatic_answer(game, question, options, holds=False)) is not None:
                continue
            if asked is None:
                asked = question.seat
                is_final = asked != seat and (question.window or question.rule != rule)
            if question.window and game.state.turn == turn:
                option = next((each for each in options if each.verb == "pass"), None)
                answerable_from = len(lines) if answerable_from is None else answerable_from
            elif coach and question.seat == seat and not lines:
                ratings, is_coached = coach.rate(game, question, options), True
                option = options[max(range(len(options)), key=ratings.__getitem__)]
        told = [text for _, text in lines[: trace.foreseen]]
        keys = [text.key for text in told]
        if "log.turn" in keys:
            told, is_final = told[: keys.index("log.turn")], False
        return Preview(
            is_final,
            [self._reader.read(text) for text in told],
            answerable_from is not None and answerable_from < len(told),
            len(told) == 1 and answer.verb != "pass" and not is_coached and _is_bare_deed(told[0], seat),
        )


def _is_bare_deed(line: Text, seat: int) -> bool:
    """Return whether a line tells what this seat does, with no number and no other seat."""
    return {name: arg for name, arg in line.args.items() if type(arg) is int} == {"seat": seat}
