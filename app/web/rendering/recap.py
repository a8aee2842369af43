"""Picks from a view's log what the recap says, and what is said to have won the match."""

from itertools import chain, groupby, islice, takewhile
from operator import attrgetter

from msgspec import Struct

from rules.kernel.views.narration import NAMES_A_CARD, SCORES
from rules.kernel.views.view import LineView, View

HEADLINES = 3
_RESULT_LINES = ("won", "drawn", "stopped_match")


class Recap(Struct, frozen=True):
    """All the `lines` since the viewer's last answer, in order, and the weightiest as `headlines`."""

    headlines: list[LineView]
    lines: list[LineView]

    @property
    def steps(self) -> list[list[LineView]]:
        """The lines, step by step."""
        return [list(lines) for _, lines in groupby(self.lines, attrgetter("step"))]


def standing_lines(log: list[LineView]) -> list[LineView]:
    """Return the lines that no undo has taken back."""
    undos = [(line.undoes, line.step) for line in log if line.undoes is not None]
    return [line for line in log if not any(to < line.step < at for to, at in undos)] if undos else log


def recap_of(view: View) -> Recap:
    """Return what has happened since the viewer's last answer that led to anything.

    A spectator gives no answers, and is told of the last turn in which something happened.
    """
    log, start = view.log, 0
    for at in reversed(range(len(log))):
        if log[at].kind == "turn" and at < len(log) - 2 if view.seat is None else log[at].narration.answered:
            start = at
            break
    lines = standing_lines(log[start:])

    def weight(at: int) -> tuple[int, int]:
        line = lines[at]
        is_own_move = at == 0 and line.narration.answered and not line.narration.changes
        return min(line.narration.weight, NAMES_A_CARD) if is_own_move else line.narration.weight, at

    headlines: list[LineView] = []
    said: set[str] = set()
    for at in sorted(range(len(lines)), key=weight, reverse=True):
        line, told = lines[at], lines[at].narration
        repeats = not told.changes and not said.isdisjoint((told.text or line.text, told.cause or None))
        if told.weight and not repeats and line.kind not in _RESULT_LINES:
            headlines.append(line)
            said.update((told.text or line.text, told.cause))
            if len(headlines) == HEADLINES:
                break
    return Recap(headlines, lines)


def ending_of(view: View) -> list[LineView]:
    """Return the lines that say what ended the match: the last ones under the rule that ended it.

    If those name no card, the last score of the turn comes before them, or else the last line about a card.
    """
    lines = [line for line in standing_lines(view.log) if line.kind not in _RESULT_LINES]
    if view.result is None or view.result.stopped is not None:
        return []
    last_step = [line for line in lines if line.step == view.step]
    rule = view.result.rule
    verdict = list(takewhile(lambda line: line.rule == rule, reversed(last_step[-2:])))[::-1]
    if any(line.narration.weight >= NAMES_A_CARD for line in verdict):
        return verdict
    this_turn = takewhile(lambda line: line.kind != "turn", reversed(lines))
    scored = (line for line in this_turn if line.narration.weight == SCORES)
    about_cards = (line for line in reversed(last_step) if line.narration.weight >= NAMES_A_CARD)
    return [*islice(chain(scored, about_cards), 1), *verdict]
