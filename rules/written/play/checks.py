"""Makes declared checks of the lines that apply by themselves, such as the ways to win."""

from collections.abc import Sequence
from typing import Any

from rules.effects.phrases.arithmetic import Comparison
from rules.effects.phrases.conditions import Conditions
from rules.effects.phrases.groups import Bound, Group, Place, Within
from rules.effects.phrases.nouns import CardCounter, Noun, SeatCounter, Setting, Stat
from rules.effects.phrases.players import Side, Whose
from rules.effects.phrases.tokens import Amount
from rules.effects.syntax.phrase import Phrase
from rules.kernel.flow.checks import Check
from rules.kernel.table.state import NO_CARD, Link
from rules.written.phrases.cards import CountersReach
from rules.written.phrases.conditions import IsEmpty, ThereIs, ThereIsNo
from rules.written.phrases.lines import EndsFor, EndsIf, IsDestroyed, KeptFilled, Outcome
from rules.written.phrases.names import Area
from rules.written.phrases.players import EachWith, Holding, Standing
from rules.written.play.game import RuleAbility, WrittenGame

_WATCHED = (Area, SeatCounter, CardCounter, Stat, Setting)
# What these mean changes only with the zones, counters and numbers that stand within them.
_STEADY = (
    *_WATCHED, Amount, Bound, Comparison, Group, Noun, Place, Side, Whose, Within, Conditions, CountersReach,
    EachWith, Holding, Standing, IsEmpty, ThereIs, ThereIsNo, EndsFor, IsDestroyed, KeptFilled, Outcome,
)  # fmt: skip


def _watched(tree: Phrase, in_play: Sequence[str]) -> tuple[str, ...]:
    """Return all that a line depends on, or nothing if it must be checked after every change."""
    parts = list(tree.walk())
    if not all(isinstance(each, _STEADY) for each in parts):
        return ()
    has_cards_in_play = any(isinstance(each, Group) and each.within is None for each in parts)
    return (
        *(each.id for each in parts if isinstance(each, _WATCHED)),
        *(in_play if has_cards_in_play else ()),
    )


def outcome_check(rule: RuleAbility, tree: EndsFor | EndsIf, in_play: Sequence[str]) -> Check[Any]:
    """Return the check by which players win or lose as soon as a line says so."""

    def apply(game: WrittenGame) -> None:
        seats = tree.players.seats(rule.use(game, game.state.turn_seat))
        if isinstance(tree, EndsIf):
            seats = [seat for seat in seats if tree.conditions.hold(rule.use(game, seat))]
        if seats:
            (game.victory if tree.outcome.id == "win" else game.defeat)(seats, rule.id)

    return Check(apply, watches=_watched(tree, in_play))


def standing_check(
    rule: RuleAbility, tree: Phrase, place: int, is_for_each: bool, in_play: Sequence[str]
) -> Check[Any]:
    """Return the check that sets a standing rule off, like a trigger, whenever it has something to do.

    `place` is the rule's among the game's standing rules. One that `is_for_each` is tried for every seat.
    """

    def apply(game: WrittenGame) -> None:
        state, line = game.state, len(game.terms.room_rules) + place
        for seat in game.in_turn_order() if is_for_each else (state.turn_seat,):
            ctx = rule.use(game, seat)
            if not (rule.holds(ctx) and rule.usable(ctx)) or game.continuous.is_skipped(None, line):
                continue
            if not any((link.seat, link.card, link.line) == (seat, NO_CARD, line) for link in state.pending):
                state.pending.insert(0, Link(seat, NO_CARD, line))
                game.trace.changes += 1

    return Check(apply, watches=_watched(tree, in_play))
