"""A line that has been read, with what the game needs to know of it at once."""

from collections.abc import Callable, Collection, Container, Iterator, Mapping
from functools import cached_property
from math import inf
from typing import Any

from rules.effects.phrases.advanced.bases import Announced, Carried, Carrier, NamesACard, Remembers, Tracked
from rules.effects.phrases.advanced.chosen_x import PaidX
from rules.effects.phrases.advanced.keywords import (
    Keyword,
    Keywords,
    Mention,
    Perform,
    reminder_of,
    with_number,
)
from rules.effects.phrases.advanced.timing import AtGameStart
from rules.effects.phrases.card_verbs import CardAction
from rules.effects.phrases.cards import All, Choice, Target, This
from rules.effects.phrases.groups import NamedAs
from rules.effects.phrases.lines import (
    Activate,
    Always,
    Costs,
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
from rules.effects.phrases.tokens import Amount, Parameter, Signed
from rules.effects.problems import refused
from rules.effects.runtime.context import Context
from rules.effects.runtime.keywords import GAINED, keyword_count
from rules.effects.runtime.set_lines import HELD, LATER
from rules.effects.runtime.use import Ability
from rules.effects.syntax.phrase import Phrase, Token, in_words, write
from rules.kernel.cards.faces import EXTRA_RULE
from rules.kernel.errors import Refusal
from rules.kernel.words import Wording

Show = Callable[[Phrase, Mapping[str, str], bool], Wording]


def canonical_text(phrase: Phrase, japanese: Mapping[str, str], is_used_once: bool = False) -> Wording:
    """Return a line, or some steps, in the canonical wording, with a capital and a full stop."""
    text = in_words(phrase, japanese)
    return Wording(f"{text.en[0].upper()}{text.en[1:]}.", f"{text.ja}。")


def _uses_x(phrase: Phrase) -> bool:
    return Amount(None) in phrase.walk()


def _only_in_effect(line: Line) -> bool:
    """Whether no player is targeted in the limits, or in what sets the line off."""
    outside = [*line.prefixes, *(each for each in line.body.parts() if not isinstance(each, Effect | Costs))]
    return not any(isinstance(each, Announced) for part in outside for each in part.walk())


def _while_had(id: str, concerns: Callable[[Context, Any], bool]) -> Callable[[Context, Any], bool]:
    """Return `concerns` for a line that works only while its card, or its player, has what gives it."""

    def card_has(ctx: Context, matter: Any) -> bool:
        return concerns(ctx, matter) and (ctx.source is None or keyword_count(ctx.game, ctx.source, id) > 0)

    def player_has(ctx: Context, matter: Any) -> bool:
        return ~ctx.seat in ctx.game._abilities.amounts.get(GAINED + id, ()) and concerns(ctx, matter)

    return player_has if id.startswith(HELD) else card_has


def _shows_cards(phrase: Phrase) -> bool:
    """Whether merely making this choice shows cards, as choosing what pays never may."""
    if not isinstance(phrase, Choice) or phrase.group.within is None:
        return False
    place = phrase.group.within.place
    return place.pile.deck or (place.pile.hidden and place.whose.id != "you")


class ParsedAbility(Ability):
    """An ability made from its line's tree. `named` are the cards that it names.

    `printed` is its text on the card, with reminders, or None for a line that a keyword stands for.
    `listed` has the id, number and lines of each keyword that it lists. A line that another phrase holds
    is `within` that, and `has_n` in the definition of a keyword that takes a number.

    `show` prints it. Before that, it may be told that its card `is_used_once`, and given a mode's `bullet`.

    Raises `Refusal` for a line that reads well and means nothing.
    """

    is_used_once = False
    bullet = Wording("", "")

    def __init__(
        self,
        line: Line,
        column: str,
        japanese: Mapping[str, str],
        show: Show = canonical_text,
        within: Carried | None = None,
        has_n: bool = False,
    ) -> None:
        self.line, self.body, self.column, self.japanese = line, line.body, column, japanese
        self._show, self._within = show, within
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
        self.zones = self.zones or frozenset(line.body.zones())
        self.effect: Effect | None = line.body.effect if isinstance(line.body, Resolves) else None
        costs = line.body.costs if isinstance(line.body, Activate) else None
        self.costs: tuple[Action, ...] = costs.each if costs else ()
        phrases = list(line.walk())
        self.named = tuple(each.name.text for each in phrases if isinstance(each, NamedAs | NamesACard))
        self._quoted = tuple(
            p for p in phrases if isinstance(p, Token) and not isinstance(p, Amount | Signed)
        )
        self.targets: list[tuple[Target, CardAction]] = [
            (each.cards, each)
            for each in phrases
            if isinstance(each, CardAction) and isinstance(each.cards, Target)
        ]
        self.hidden = any(isinstance(limit, From) and limit.pile.hidden for limit in limits)
        self.announced = tuple(
            {id(p): p for p in phrases if isinstance(p, Announced) and p.is_announced()}.values()
        )
        if line.where is None and _uses_x(line) and not (within and within.id.startswith((HELD, LATER))):
            self._choose_x(phrases)
        if not has_n and Parameter(None) in phrases:
            raise refused("undefined_n")
        self._check(phrases)
        self.may_do_nothing = bool(self.announced) or self._could_be_idle()
        self.is_tracked = any(isinstance(each, Tracked) for each in phrases)
        self._carriers = [each for each in phrases if isinstance(each, Carrier)]
        self.listed: list[tuple[str, int, tuple[Ability, ...]]] = []
        if self.is_tracked:
            self._read_carried(phrases)
        if within is not None:
            self._put_within(within)

    @cached_property
    def text(self) -> Wording:  # type: ignore[override]
        """Printed when it is first wanted, as most of a large set's lines never are."""
        text = self._show(self.line, self.japanese, self.is_used_once)
        label = self._within and self._within.label
        return Wording(f"{label.en} — {text.en}", f"【{label.ja}】{text.ja}") if label else text

    @cached_property
    def printed(self) -> Wording | None:
        if self._within:
            return None
        text = self._with_reminders(list(self.line.walk()))
        return Wording(self.bullet.en + text.en, self.bullet.ja + text.ja)

    def _choose_x(self, phrases: list[Phrase]) -> None:
        """An X that the line does not define is chosen, by a step that says so or by what is paid."""
        for each in (*self.costs, *phrases) if self.effect else ():
            if getattr(each, "chooses_x", False):
                return
            if isinstance(each, Action) and _uses_x(each):
                if each.is_payment:
                    self.announced = (PaidX(each), *self.announced)
                    return
                break
        raise Refusal.because("undefined_x")

    def _read_carried(self, phrases: list[Phrase]) -> None:
        """Note what its keywords and the lines that it holds need, and check those lines."""
        self.definitions = {each.id: each.definition for each in phrases if isinstance(each, Keyword)}
        self.remembers = {write(p, "en"): p for p in phrases if isinstance(p, Remembers)}
        for carrier in self._carriers:
            for inner in () if isinstance(carrier, Mention) else self._made(carrier.carried(self.japanese)):
                self.named, self._quoted = self.named + inner.named, self._quoted + inner._quoted
        for mention in self.body.each if isinstance(self.body, Keywords) else ():
            count = 1 if mention.count is None else mention.count.value
            if count is None or self.line.prefixes or self.column == EXTRA_RULE:
                raise refused("keyword_line")
            lines = self._made(mention.carried(self.japanese))
            for each in lines:
                each.text = with_number(each.text, count)
            self.listed.append((mention.keyword.id, count, tuple(lines)))

    def _made(self, carried: Carried) -> list["ParsedAbility"]:
        is_on_a_card = self.column != EXTRA_RULE or carried.id.startswith((HELD, LATER))
        column = self.column if is_on_a_card else "effect"
        has_n = carried.label is not None or carried.id.startswith(LATER)
        return [
            ParsedAbility(each, column, self.japanese, self._show, carried, has_n) for each in carried.lines
        ]

    def _put_within(self, within: Carried) -> None:
        if not within.id.startswith(LATER):
            self.given_by, self.concerns = GAINED + within.id, _while_had(within.id, self.concerns)

    def _with_reminders(self, phrases: list[Phrase]) -> Wording:
        if isinstance(self.body, Keywords):
            pairs = [(each, reminder_of(each, self.japanese, self._show)) for each in self.body.each]
            return Wording(
                ", ".join(write(each, "en") + (said.en and f" ({said.en})") for each, said in pairs),
                "".join(write(each, "ja") + (said.ja and f"（{said.ja}）") for each, said in pairs),
            )
        text = self.text
        for said in dict.fromkeys(
            reminder_of(p, self.japanese, self._show) for p in phrases if isinstance(p, Perform)
        ):
            text = Wording(f"{text.en} ({said.en})", f"{text.ja}（{said.ja}）")
        return text

    def carried(self, known: Container[str]) -> Iterator[tuple[str, list[Ability]]]:
        for carrier in () if isinstance(self.body, Keywords) else self._carriers:
            if (carried := carrier.carried(self.japanese)).id not in known:
                yield carried.id, [*self._made(carried)]

    def depends_on(self, names: Collection[str]) -> bool:
        """Whether its line must be read again once cards with these `plain` names join or leave the set."""
        return bool(self._quoted) and any(each.depends_on(names) for each in self._quoted)

    def in_words(self, phrase: Phrase) -> Wording:
        text = self._show(phrase, self.japanese, False)
        return Wording(text.en.removesuffix("."), text.ja.removesuffix("。"))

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
        if line.where is not None and _uses_x(line.where):
            raise Refusal.because("undefined_x")
        needs_a_card = isinstance(body, Activate | WhenPlayed) or any(
            isinstance(each, This | From) for each in phrases
        )
        if self.column == EXTRA_RULE and needs_a_card:
            raise Refusal.because("rule_needs_card")
        may_answer = isinstance(body, When | WhenPlayer | AtGameStart) and body.effect.optional
        if self.hidden and not (isinstance(body, Activate) or may_answer):
            raise Refusal.because("hidden_ability")
        if self.effect is not None and isinstance(self.effect.sentences[0], IfYouDo | Otherwise):
            raise Refusal.because("nothing_before")
        if self.announced and (self.effect is None or not _only_in_effect(line)):
            raise refused("target_outside")
        if any(_shows_cards(each) for cost in self.costs for each in cost.walk()):
            raise Refusal.because("peeking_cost")
        for others in (each for each in phrases if isinstance(each, Others)):
            if any(isinstance(each, Target) for each in others.walk()):
                raise Refusal.because("anothers_target")
