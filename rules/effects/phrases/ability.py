"""A line that has been read, with what the game needs to know of it at once."""

from collections.abc import Collection, Mapping
from math import inf
from typing import Any

from rules.effects.phrases.card_verbs import CardAction
from rules.effects.phrases.cards import All, Choice, Target, This
from rules.effects.phrases.groups import NamedAs
from rules.effects.phrases.lines import (
    Activate,
    Always,
    For,
    From,
    Instead,
    Line,
    Once,
    Resolves,
    When,
    WhenPlayed,
    WhenPlayer,
)
from rules.effects.phrases.statics import Boost
from rules.effects.phrases.steps import Action, Effect, IfYouDo, Others, Otherwise, Step, Unconditional
from rules.effects.phrases.tokens import Amount, Signed
from rules.effects.runtime.use import Ability
from rules.effects.syntax.phrase import Phrase, Token, write
from rules.kernel.cards.faces import EXTRA_RULE
from rules.kernel.errors import Refusal
from rules.kernel.words import Wording


def _uses_x(phrase: Phrase) -> bool:
    return any(isinstance(each, Amount) and each.value is None for each in phrase.walk())


def _shows_cards(phrase: Phrase) -> bool:
    """Whether merely making this choice shows cards, as choosing what pays never may."""
    if not isinstance(phrase, Choice) or phrase.group.within is None:
        return False
    place = phrase.group.within.place
    return place.pile.deck or (place.pile.hidden and place.whose.id != "you")


class ParsedAbility(Ability):
    """An ability made from its line's tree. `named` are the cards that it names.

    Raises `Refusal` for a line that reads well and means nothing.
    """

    def __init__(self, line: Line, column: str, japanese: Mapping[str, str]) -> None:
        self.line, self.body, self.column, self.japanese = line, line.body, column, japanese
        english = write(line, "en", japanese)
        self.text = Wording(f"{english[0].upper()}{english[1:]}.", f"{write(line, 'ja', japanese)}。")
        self.keys = frozenset(line.body.keys())
        self.concerns = line.body.concern()
        self.alters = [(key.removeprefix("value:"), key) for key in self.keys if key.startswith("value:")]
        self.rule: Any = line.body.rule if isinstance(line.body, For) else None
        self.is_about_itself = isinstance(line.body, Always | When | Instead) and isinstance(
            line.body.cards, This
        )
        cards = line.body.cards if isinstance(line.body, Always) else None
        self.group = cards.group if isinstance(cards, All) else None
        self.when_played = isinstance(line.body, WhenPlayed)
        limits = [prefix.limit for prefix in line.prefixes]
        self.limits = tuple(limit for limit in limits if not isinstance(limit, From))
        self.once = tuple(limit for limit in limits if isinstance(limit, Once))
        self.zones = frozenset(limit.pile.id for limit in limits if isinstance(limit, From))
        self.effect: Effect | None = line.body.effect if isinstance(line.body, Resolves) else None
        costs = line.body.costs if isinstance(line.body, Activate) else None
        self.costs: tuple[Action, ...] = costs.each if costs else ()
        phrases = list(line.walk())
        self.named = tuple(each.name.text for each in phrases if isinstance(each, NamedAs))
        self._quoted = tuple(
            p for p in phrases if isinstance(p, Token) and not isinstance(p, Amount | Signed)
        )
        self.targets: list[tuple[Target, CardAction]] = [
            (each.cards, each)
            for each in phrases
            if isinstance(each, CardAction) and isinstance(each.cards, Target)
        ]
        self.hidden = any(isinstance(limit, From) and limit.pile.hidden for limit in limits)
        self._check(phrases)
        self.may_do_nothing = self._could_be_idle()

    def depends_on(self, names: Collection[str]) -> bool:
        """Whether its line must be read again once cards with these `plain` names join or leave the set."""
        return bool(self._quoted) and any(each.depends_on(names) for each in self._quoted)

    def most_lost(self, key: str) -> float:
        if not (isinstance(self.body, Always) and type(self.body.quality) is Boost):
            return inf
        lost = 0.0
        for change in self.body.quality.changes:
            if change.by.sign < 0 and change.stat.id == key:
                lost += inf if change.by.amount.value is None else change.by.amount.value
        return lost

    def _could_be_idle(self) -> bool:
        """False if the first step can always be taken, or always once there is a target."""
        first = self.effect.sentences[0] if self.effect else None
        if not isinstance(first, Unconditional):
            return True
        is_the_aim = len(self.targets) == 1 and self.targets[0][1] is first.step
        return not is_the_aim and type(first.step).possible is not Step.possible

    def _check(self, phrases: list[Phrase]) -> None:
        line, body = self.line, self.body
        if (line.where is None and _uses_x(line)) or (line.where is not None and _uses_x(line.where)):
            raise Refusal.because("undefined_x")
        needs_a_card = isinstance(body, Activate | WhenPlayed) or any(
            isinstance(each, This | From) for each in phrases
        )
        if self.column == EXTRA_RULE and needs_a_card:
            raise Refusal.because("rule_needs_card")
        may_answer = isinstance(body, When | WhenPlayer) and body.effect.optional
        if self.hidden and not (isinstance(body, Activate) or may_answer):
            raise Refusal.because("hidden_ability")
        if self.effect is not None and isinstance(self.effect.sentences[0], IfYouDo | Otherwise):
            raise Refusal.because("nothing_before")
        if any(_shows_cards(each) for cost in self.costs for each in cost.walk()):
            raise Refusal.because("peeking_cost")
        for others in (each for each in phrases if isinstance(each, Others)):
            if any(isinstance(each, Target) for each in others.walk()):
                raise Refusal.because("anothers_target")
