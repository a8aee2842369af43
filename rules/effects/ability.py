"""A line that has been read, with what the game needs to know of it at once."""

from collections.abc import Mapping

from rules.effects.card_verbs import CardAction
from rules.effects.cards import Choice, Target, This
from rules.effects.context import Context
from rules.effects.lines import (
    Activate,
    Always,
    From,
    Instead,
    Line,
    Once,
    Resolves,
    When,
    WhenPlayed,
    WhenPlayer,
)
from rules.effects.phrase import Phrase, write
from rules.effects.steps import Action, Effect, IfYouDo, Others, Otherwise
from rules.effects.tokens import Amount
from rules.kernel.errors import Refusal
from rules.kernel.faces import MAX_NUMBER
from rules.kernel.terms import EXTRA_RULE
from rules.kernel.words import Wording


def _uses_x(phrase: Phrase) -> bool:
    return any(isinstance(each, Amount) and each.value is None for each in phrase.walk())


def _peeks(phrase: Phrase) -> bool:
    """Whether merely making this choice shows cards, as choosing what pays never may."""
    if not isinstance(phrase, Choice) or phrase.group.within is None:
        return False
    place = phrase.group.within.place
    return place.pile.deck or (place.pile.hidden and place.whose.id != "you")


class Ability:
    """`text` is the card text, and `column` the sheet's column that held the line.

    Raises `Refusal` for a line that reads well and means nothing.
    """

    def __init__(self, line: Line, column: str, japanese: Mapping[str, str]) -> None:
        self.line, self.body, self.column, self.japanese = line, line.body, column, japanese
        english = write(line, "en", japanese)
        self.text = Wording(f"{english[0].upper()}{english[1:]}.", f"{write(line, 'ja', japanese)}。")
        self.keys = frozenset(line.body.keys())
        self.is_about_itself = isinstance(line.body, Always | When | Instead) and isinstance(
            line.body.cards, This
        )
        self.when_played = isinstance(line.body, WhenPlayed)
        limits = [prefix.limit for prefix in line.prefixes]
        self.limits = tuple(limit for limit in limits if not isinstance(limit, From))
        self.once = tuple(limit for limit in limits if isinstance(limit, Once))
        self.zones = frozenset(limit.pile.id for limit in limits if isinstance(limit, From))
        self.effect: Effect | None = line.body.effect if isinstance(line.body, Resolves) else None
        costs = line.body.costs if isinstance(line.body, Activate) else None
        self.costs: tuple[Action, ...] = costs.each if costs else ()
        self.targets: list[tuple[Target, CardAction]] = [
            (each.cards, each)
            for each in line.walk()
            if isinstance(each, CardAction) and isinstance(each.cards, Target)
        ]
        self.hidden = any(isinstance(limit, From) and limit.pile.hidden for limit in limits)
        self._check()

    def _check(self) -> None:
        line, body = self.line, self.body
        if (line.where is None and _uses_x(line)) or (line.where is not None and _uses_x(line.where)):
            raise Refusal.because("undefined_x")
        needs_a_card = isinstance(body, Activate | WhenPlayed) or any(
            isinstance(each, This | From) for each in line.walk()
        )
        if self.column == EXTRA_RULE and needs_a_card:
            raise Refusal.because("rule_needs_card")
        may_answer = isinstance(body, When | WhenPlayer) and body.effect.optional
        if self.hidden and not (isinstance(body, Activate) or may_answer):
            raise Refusal.because("hidden_ability")
        if self.effect is not None and isinstance(self.effect.sentences[0], IfYouDo | Otherwise):
            raise Refusal.because("nothing_before")
        if any(_peeks(each) for cost in self.costs for each in cost.walk()):
            raise Refusal.because("peeking_cost")
        for others in (each for each in line.walk() if isinstance(each, Others)):
            if any(isinstance(each, Target) for each in others.walk()):
                raise Refusal.because("anothers_target")

    def x(self, ctx: Context) -> int:
        """X is bounded, since a line can double a value each time that it is used."""
        where = self.line.where
        return 0 if where is None else min(max(0, where.measure.of(ctx.outer or ctx)), MAX_NUMBER)

    def holds(self, ctx: Context) -> bool:
        for limit in self.limits:  # noqa: SIM110 (twice as fast as `all`)
            if not limit.holds(ctx):
                return False
        return True

    def usable(self, ctx: Context) -> bool:
        """Whether its costs can be paid, it has a target if it needs one, and it could do anything."""
        if self.effect is None or (self.costs and not all(cost.affordable(ctx) for cost in self.costs)):
            return False
        if self.targets and not any(action.possible(ctx) for _, action in self.targets):
            return False
        return self.effect.possible(ctx)
