"""The changes that `advise` can try: house rules, and the numbers in written rules and on likely cards."""

import dataclasses
from collections.abc import Iterator, Sequence
from itertools import chain
from math import ceil, sqrt
from typing import NamedTuple

from msgspec.structs import replace

from app.lab.arms import ArmSetup
from app.lab.plans import Arm, Measure
from app.lab.rule_summaries import house_rule_name, setting_name
from app.lab.sweep_parameters import SweepParameter, card_parameters, in_written_rules, rule_parameters
from app.lab.tally import CardTally, Tally
from app.words import WORDS
from rules.kernel.errors import Refusal
from rules.kernel.words import Wording, say, worded

MAX_CARD_NUMBERS = 36
_EVERY_VALUE_UP_TO = 9


class Step(NamedTuple):
    """One change. Its `size` is how far it moves a number, as a share of that number."""

    arm: Arm
    size: float


class Direction(NamedTuple):
    """Ever larger changes to one setting, all the same way. `probe` is a large one, which shows soonest."""

    steps: list[Step]
    probe: Step


def _label(name: Wording, before: object, after: object) -> Wording:
    return worded(say("lab.change.option", name=name, before=before, after=after), WORDS)


def is_playable(base: ArmSetup, arm: Arm) -> bool:
    """Return whether a change leaves the seats as they are, and the decks legal."""
    try:
        return ArmSetup(base.plan, arm, base.cards).checked().teams == base.teams
    except Refusal:
        return False


def _distances(parameter: SweepParameter, sign: int) -> list[int]:
    """Return how far to move a number one way: at most to double or nothing, or else to the typical value."""
    now, reach = parameter.now, max(4, abs(parameter.now))
    floor = parameter.low if now < 0 else max(0, parameter.low)
    room = parameter.high - now if sign > 0 else now - floor
    spaced = (reach * tenths // 10 for tenths in (1, 2, 3, 5, 7, 10))
    wanted = {
        *(range(1, reach + 1) if reach <= _EVERY_VALUE_UP_TO else spaced),
        sign * (parameter.typical - now),
    }
    return sorted({min(each, room) for each in wanted if min(each, room) > 0})


def _of_number(base: ArmSetup, parameter: SweepParameter) -> Iterator[Direction]:
    now = parameter.now
    for sign in (-1, 1):
        values = [now + sign * each for each in _distances(parameter, sign)]
        steps = [
            Step(
                replace(parameter.arm(value), label=_label(parameter.label, now, value)),
                abs(value - now) / max(1, abs(now)),
            )
            for value in values
        ]
        # Nothing at all is more often broken than a third as much.
        usual = now - ceil(now / 3) if sign < 0 and now > 1 else max(3, 2 * abs(now) // 3)
        far = max(usual, sign * (parameter.typical - now))
        nearest = sorted(steps, key=lambda step: abs(abs((step.arm.value or 0) - now) - far))
        if probe := next((step for step in nearest if is_playable(base, step.arm)), None):
            yield Direction(steps, probe)


def _as_text(base: ArmSetup, id: str, parameter: SweepParameter) -> SweepParameter:
    """Change a number that written rules name in the text itself, so that the change can become a version."""

    def arm(value: int) -> Arm:
        usual = parameter.arm(value)
        if not usual.options or id in base.plan.options:
            return usual
        text = in_written_rules(base.ruleset, id, value)
        return usual if text is None else replace(usual, options={}, rules_text=text)

    return dataclasses.replace(parameter, arm=arm)


def of_rules(base: ArmSetup) -> Iterator[Direction]:
    """Give the ways to change the rules."""
    ruleset, listed = base.ruleset, [rule for rule in base.ruleset.house_rules if rule.choices]
    for id, parameter in rule_parameters(ruleset, base.options).items():
        if all(rule.id != id for rule in listed):
            yield from _of_number(base, _as_text(base, id, parameter))
    for rule in (*listed, *(each for each in ruleset.house_rules if type(each.default) is bool)):
        now = base.options[rule.id]
        for value in (each for each in rule.choices or (True, False) if each != now):
            words = (setting_name(ruleset, each) for each in (now, value))
            step = Step(Arm(_label(house_rule_name(ruleset, rule.id), *words), options={rule.id: value}), 0.5)
            if is_playable(base, step.arm):
                yield Direction([step], step)


def _suspicion(card: CardTally, measure: Measure, even: float) -> float:
    """Return how likely a card is to bear on a measure: by the wins that go with it, or else by its use."""
    drawn, undrawn = card.drawn, card.undrawn
    if measure in ("first_player", "turns") or not drawn.games:
        return card.played_in + card.laid_out_in + drawn.games / 10
    rate, rate_without = drawn.wins / drawn.games, undrawn.wins / max(1, undrawn.games)
    pairs = drawn.games * undrawn.games / (drawn.games + undrawn.games)
    return abs(rate - rate_without) * sqrt(pairs) + abs(rate - even) * sqrt(drawn.games) / 3


def _oddness(parameter: SweepParameter) -> float:
    return abs(parameter.now - parameter.typical) / (1 + min(abs(parameter.now), abs(parameter.typical)))


def numbers_on_cards(base: ArmSetup) -> dict[str, list[SweepParameter]]:
    """Return the numbers of each card that comes to the table, but for those that such cards leave at 0."""
    played = {face.key: face for face in map(base.cards.played, base.faces_in_decks())}
    every = {key: card_parameters(base.ruleset, base.cards, face).values() for key, face in played.items()}
    return {key: [each for each in numbers if each.now or each.typical] for key, numbers in every.items()}


def of_cards(base: ArmSetup, measure: Measure, tally: Tally, even: float) -> Iterator[Direction]:
    """Give the ways to change the likeliest numbers on cards, by the games so far and by their oddness."""
    numbers = numbers_on_cards(base)
    suspects = sorted(numbers, key=lambda key: -_suspicion(tally.cards.get(key, CardTally()), measure, even))
    likely: Sequence[SweepParameter] = [each for key in suspects for each in numbers[key]]
    odd = sorted(likely, key=_oddness, reverse=True)[: MAX_CARD_NUMBERS // 4]
    for parameter in list({id(each): each for each in chain(odd, likely)}.values())[:MAX_CARD_NUMBERS]:
        yield from _of_number(base, parameter)
