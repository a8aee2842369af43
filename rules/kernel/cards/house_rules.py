"""Options that a room or an experiment sets."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from rules.kernel.cards.faces import plain, read_flag, read_number
from rules.kernel.errors import Problem, Refusal, nearest
from rules.kernel.words import say, worded

Setting = int | bool | str
Options = Mapping[str, Any]


@dataclass(frozen=True)
class HouseRule:
    """A switch, a number from `low` to `high`, or one of `choices`, by the type of its default."""

    id: str
    default: Setting
    rule: str
    low: int = 0
    high: int = 999
    choices: tuple[Setting, ...] = ()

    def read(self, value: object) -> Setting:
        """Accept the value itself or its spelling. Raises `Refusal`."""
        text = str(value)
        if self.choices:
            for choice in self.choices:
                if plain(text) == str(choice):
                    return choice
            choices = [str(choice) for choice in self.choices]
            raise Refusal.because("not_a_choice", value=text, choices=choices, hint=say("nothing"))
        return read_flag(text) if isinstance(self.default, bool) else read_number(text, self.low, self.high)


def read_options(house_rules: Sequence[HouseRule], given: Mapping[str, object]) -> dict[str, Setting]:
    """Every house rule's value. Raises `Refusal` with each unknown name and unfit value."""
    known = {each.id: each for each in house_rules}
    options = {each.id: each.default for each in house_rules}
    problems = []
    for name, value in given.items():
        if name not in known:
            text = say("problem.unknown_option", name=name, known=list(known), hint=nearest(name, known))
            problems.append(Problem(worded(text)))
            continue
        try:
            options[name] = known[name].read(value)
        except Refusal as refusal:
            text = say("problem.about", name=name, message=refusal.problems[0].message)
            problems.append(Problem(worded(text), known[name].rule, column=name))
    if problems:
        raise Refusal(*problems)
    return options
