"""Picks from a view's log what the recap says, and what is said to have won the match."""

from collections.abc import Iterator
from itertools import groupby, takewhile
from operator import attrgetter

from msgspec import Struct
from msgspec.structs import replace

from rules.kernel.views.narration import ATTACK, FIGHT, NAMES_A_CARD, PLAY, SCORES
from rules.kernel.views.view import LineView, View

HEADLINES = 3
_RESULT_LINES = ("won", "drawn", "stopped_match")
_CARD_TEXTS = ("triggers", "takes_effect", "resolves")  # the lines after one say what it did, and name it


class Recap(Struct, frozen=True):
    """All the `lines` since the viewer's last answer, in order, and the weightiest as `headlines`.

    `earlier` are the places of the headlines that tell of a move made before the first one.
    """

    headlines: list[LineView]
    lines: list[LineView]
    earlier: list[int]

    @property
    def steps(self) -> list[list[LineView]]:
        """The lines, step by step."""
        return [list(lines) for _, lines in groupby(self.lines, attrgetter("step"))]


def standing_lines(log: list[LineView]) -> list[LineView]:
    """Return the lines that no undo has taken back."""
    undos = [(line.undoes, line.step) for line in log if line.undoes is not None]
    return [line for line in log if not any(to < line.step < at for to, at in undos)] if undos else log


def with_rules_quoted(lines: list[LineView]) -> list[LineView]:
    """Return the lines, with the scores that one rule gave at once as a single line that quotes the rule."""
    joined: list[LineView] = []
    for line in lines:
        told = line.narration
        if told.rule_text and told.changes:
            last = joined[-1] if joined else None
            if last and (last.step, last.narration.text) == (line.step, told.rule_text):
                told = replace(last.narration, changes=joined.pop().narration.changes + told.changes)
            line = replace(line, narration=replace(told, text=told.rule_text))
        joined.append(line)
    return joined


def recap_of(view: View) -> Recap:
    """Return what has happened since the viewer's last answer that led to anything.

    A spectator gives no answers, and is told of the last turn in which something happened.
    """
    log, start = view.log, 0
    for at in reversed(range(len(log))):
        begins_a_turn = log[at].kind == "turn" and at < len(log) - 2
        if begins_a_turn if view.seat is None else log[at].narration.answered:
            start = at
            break
    lines = with_rules_quoted(standing_lines(log[start:]))
    weights = list(_weights(lines))
    chosen: list[int] = []
    said: set[str] = set()
    for at in sorted(range(len(lines)), key=lambda at: (weights[at], at), reverse=True):
        line, told = lines[at], lines[at].narration
        repeats = not told.changes and not said.isdisjoint((told.text or line.text, told.cause or None))
        repeats |= line.kind == "who_played" and any(lines[each].kind == "takes_with" for each in chosen)
        if told.weight and not repeats and line.kind not in _RESULT_LINES:
            chosen.append(at)
            said.update((told.text or line.text, told.cause))
            if len(chosen) == HEADLINES:
                break
    chosen.sort(key=lambda at: (-weights[at], at))
    earlier = [
        place
        for place, at in enumerate(chosen)
        if at < chosen[0] and (lines[at].step < lines[chosen[0]].step or lines[at].narration.weight == PLAY)
    ]
    return Recap(list(_each_cause_once([lines[at] for at in chosen])), lines, earlier)


def _weights(lines: list[LineView]) -> Iterator[int]:
    """Give each line's weight as news. The viewer knows what they have just played, or attacked with."""
    is_own_move = bool(lines) and lines[0].narration.answered
    for line in lines:
        weight = line.narration.weight
        is_own_move = is_own_move and line.step == lines[0].step and line.kind != "turn"
        is_known = is_own_move and ((line is lines[0] and weight != FIGHT) or weight in (PLAY, ATTACK))
        is_light = (is_known or line.kind in _CARD_TEXTS) and not line.narration.changes
        yield min(weight, NAMES_A_CARD) if is_light else weight


def _each_cause_once(lines: list[LineView]) -> Iterator[LineView]:
    causes: set[str] = set()
    for line in lines:
        cause = line.narration.cause
        yield replace(line, narration=replace(line.narration, cause="")) if cause in causes else line
        causes.add(cause)


def ending_of(view: View) -> list[LineView]:
    """Return the lines that say what ended the match: the last under the rule that ended it, or its text.

    If those name no card, the score that decided it comes before them, or else the last line about a card.
    """
    if view.result is None or view.result.stopped is not None:
        return []
    log, rule = with_rules_quoted(standing_lines(view.log)), view.result.rule
    lines = [line for line in log if line.kind not in _RESULT_LINES]
    last_step = [line for line in lines if line.step == view.step]
    verdict = list(takewhile(lambda line: line.rule == rule, reversed(last_step[-2:])))[::-1]
    if any(line.narration.weight >= NAMES_A_CARD for line in verdict):
        return verdict
    verdict = verdict or [
        replace(line, text=line.narration.rule_text) for line in log[-1:] if line.narration.rule_text
    ]
    about_cards = [line for line in last_step if line.narration.weight >= NAMES_A_CARD]
    return [*(_deciding_scores(view, lines, verdict) or about_cards)[-1:], *verdict]


def _deciding_scores(view: View, lines: list[LineView], verdict: list[LineView]) -> list[LineView]:
    """Return the changes to the number that the verdict names, or else this turn's. The likeliest is last.

    That is one of the last step, at best one that left a player with nothing, or else one of a winner's.
    """
    said = " ".join(line.text for line in verdict).casefold()
    winners = set(view.result.winners if view.result else ())
    named = [line for line in lines if any(each.name.casefold() in said for each in line.narration.changes)]
    this_turn = list(takewhile(lambda line: line.kind != "turn", reversed(lines)))[::-1]

    def likelihood(line: LineView) -> tuple[bool, bool, bool]:
        changes, is_last = line.narration.changes, line.step == view.step
        empties = is_last and any(each.by < 0 and each.total <= 0 for each in changes)
        return is_last, empties, any(not winners.isdisjoint(each.seats) for each in changes)

    return sorted((line for line in named or this_turn if line.narration.weight == SCORES), key=likelihood)
