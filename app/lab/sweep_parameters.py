"""The numbers that a sweep can vary: house rules, and those in written rules, on cards and in effects."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from statistics import median_low

from app.lab.plans import Arm
from app.lab.rule_summaries import house_rule_name
from app.words import WORDS, problem
from rules.kernel.cards.faces import MAX_NUMBER, CardSet, Face, plain, read_number
from rules.kernel.cards.house_rules import HouseRule, Options
from rules.kernel.cards.table_setup import MAX_START, CounterSetup
from rules.kernel.errors import Refusal, nearest
from rules.kernel.match.ruleset import Ruleset
from rules.kernel.words import Wording, say, worded
from rules.written import RuleNumber, numbers

MAX_VALUES = 25
_CONTEXT = 24
_TYPICAL_IN_AN_EFFECT = 2
# Digits between quotes belong to a card's name.
_NUMBER = re.compile(r'"[^"]*"|“[^”]*”|「[^」]*」|(\d{1,6})')
_NAMED_NUMBER = re.compile(r"\d+( ?[\[［]([^\]］]*)[\]］])")


@dataclass(frozen=True)
class SweepParameter:
    """A number that a sweep can vary.

    `arm` gives the arm that plays a value. `near` are values worth trying when none are named. It may
    lie from `low` to `high`, and `typical` is what others of its kind have.
    """

    label: Wording
    now: int
    near: list[int]
    arm: Callable[[int], Arm]
    low: int
    high: int
    typical: int


def _near(now: int, low: int, high: int) -> list[int]:
    step = max(1, abs(now) // 5)
    return [value for value in range(now - 2 * step, now + 3 * step + 1, step) if low <= value <= high]


def _named(value: int) -> Wording:
    return Wording(str(value), str(value))


def rule_parameters(ruleset: Ruleset, options: Options) -> dict[str, SweepParameter]:
    """Return the house rules that can be swept, by id, and the numbers of a designer's own game.

    One in its rules goes by that rule's id, and later ones by `ID:2` and so on. A counter's is `start:ID`.
    """

    def parameter(rule: HouseRule) -> SweepParameter:
        now = int(options.get(rule.id, rule.default))
        return SweepParameter(
            house_rule_name(ruleset, rule.id),
            now,
            [int(each) for each in rule.choices][:MAX_VALUES] or _near(now, rule.low, rule.high),
            lambda value: Arm(_named(value), options={rule.id: value}, value=value),
            rule.low,
            rule.high,
            int(rule.default),
        )

    named = {rule.id: parameter(rule) for rule in ruleset.house_rules if type(rule.default) is int}
    counters = ruleset.table_setup.counters if ruleset.table_setup else ()
    starts = {f"start:{each.id}": _start_parameter(each) for each in counters if each.start > 0}
    written = {
        f"{each.rule}:{each.place + 1}" if each.place else each.rule: _written_parameter(each)
        for each in numbers(ruleset)
    }
    return dict(sorted((named | starts | written).items(), key=lambda each: each[0] == "players"))


def start_name(counter: CounterSetup) -> Wording:
    """Return the name of the number at which a designer's counter starts."""
    return worded(say("lab.start_of", counter=counter.name), WORDS)


def _start_parameter(counter: CounterSetup) -> SweepParameter:
    return SweepParameter(
        start_name(counter),
        counter.start,
        _near(counter.start, 0, MAX_START),
        lambda value: Arm(_named(value), counter=(counter.id, value), value=value),
        0,
        MAX_START,
        counter.start,
    )


def _written_parameter(number: RuleNumber) -> SweepParameter:
    before = re.sub(r"\s+", " ", re.split(r"(?<![;,:、])\n", number.before)[-1]).lstrip()
    after = re.split(r"[;\n。]", number.after)[0].rstrip()
    shown = f"{_clipped(before[::-1], 2 * _CONTEXT)[::-1]}[{number.value}]{_clipped(after)}"
    return SweepParameter(
        Wording(shown, shown),
        number.value,
        _near(number.value, 0, MAX_NUMBER),
        lambda value: Arm(_named(value), rules_text=number.text_with(value), value=value),
        0,
        MAX_NUMBER,
        min(number.value, 2 * _TYPICAL_IN_AN_EFFECT),
    )


def in_written_rules(ruleset: Ruleset, id: str, value: object) -> str | None:
    """Return a designer's rules with another default for a number that they name, or None if they do not."""
    if ruleset.table_setup is None:
        return None
    name, text = house_rule_name(ruleset, id), ruleset.table_setup.rules_text

    def changed(found: re.Match[str]) -> str:
        return f"{value}{found[1]}" if plain(found[2]) in (plain(name.en), plain(name.ja)) else found[0]

    return new if (new := _NAMED_NUMBER.sub(changed, text)) != text else None


def card_parameters(ruleset: Ruleset, cards: CardSet, face: Face) -> dict[str, SweepParameter]:
    """Return a card's numbers, by column. Those in an effect are `effect`, `effect:2` and so on."""

    def parameter(
        what: Wording, column: str, now: int, low: int, typical: int, before: str = "", after: str = ""
    ) -> SweepParameter:
        return SweepParameter(
            worded(say("lab.number_on_card", card=face.name, number=what), WORDS),
            now,
            _near(now, low, MAX_NUMBER),
            lambda value: Arm(_named(value), cell=(face.key, column, f"{before}{value}{after}"), value=value),
            low,
            MAX_NUMBER,
            typical,
        )

    peers = [each for each in cards.faces.values() if each.type == face.type]
    parameters = {
        each.id: parameter(
            column_name(ruleset, each.id),
            each.id,
            face.numbers[each.id],
            max(0, each.minimum),
            median_low(peer.numbers[each.id] for peer in peers if each.id in peer.numbers),
        )
        for each in ruleset.columns
        if each.id in face.numbers
    }
    row = cards.rows[list(cards.faces).index(face.key)]
    for column in dict.fromkeys(ability.column for ability in face.abilities):
        text = row[column]
        for count, found in enumerate((each for each in _NUMBER.finditer(text) if each[1]), start=1):
            before, after = text[: found.start()], text[found.end() :]
            shown = f"{_clipped(before[::-1])[::-1]}[{found[1]}]{_clipped(after)}"
            id = column if count == 1 else f"{column}:{count}"
            parameters[id] = parameter(
                Wording(shown, shown), column, int(found[1]), 1, _TYPICAL_IN_AN_EFFECT, before, after
            )
    return parameters


def _clipped(text: str, length: int = _CONTEXT) -> str:
    line = text.partition("\n")[0]
    return line if len(line) <= length else f"{line[:length].rsplit(' ', 1)[0]}…"


def column_name(ruleset: Ruleset, id: str) -> Wording:
    """Return a column's name in both languages."""
    return ruleset.words.get(f"column.{id}") or WORDS.get(f"field.{id}") or Wording(id, id)


def find_card(cards: CardSet, name: str) -> Face:
    """Return a card by its key, or its name in either language. Raises `Refusal`."""
    face = cards.faces.get(name) or cards.named(name)
    if face is None:
        raise Refusal.because("unknown_card", name=name[:100], hint=nearest(name[:100], cards.names()))
    return face


def find_parameter(
    ruleset: Ruleset, cards: CardSet, options: Options, card: str | None, id: str
) -> SweepParameter:
    """Return a number on a card, or without a card one of the rules. Raises `Refusal`."""
    parameters = (
        card_parameters(ruleset, cards, find_card(cards, card)) if card else rule_parameters(ruleset, options)
    )
    if id not in parameters:
        key = "lab_unknown_number" if parameters else "lab_no_numbers"
        known = "".join(f"\n  {each}  {one.label.en}" for each, one in parameters.items())
        raise Refusal(problem(key, name=id[:100], known=known, hint=nearest(id[:100], parameters)))
    return parameters[id]


def read_values(text: str) -> list[int]:
    """Read numbers and ranges, such as `1, 2, 5..8`. Raises `Refusal`."""
    values: set[int] = set()
    for part in filter(None, re.split(r"[,、，\s]+", re.sub(r"\s*(\.\.|[~〜～])\s*", "..", text))):
        first, *last = (read_number(each, -MAX_NUMBER, MAX_NUMBER) for each in part.split("..", 1))
        low, high = min([first, *last]), max([first, *last])
        values.update(range(low, min(high, low + MAX_VALUES) + 1))
        if len(values) > MAX_VALUES:
            raise Refusal(problem("lab_too_many_values", limit=MAX_VALUES))
    return sorted(values)
