"""One exception for each kind of mistake."""

from collections.abc import Iterable
from difflib import get_close_matches
from typing import Any

from msgspec import Struct

from rules.kernel.words import Language, Text, Wording, say, worded


class Problem(Struct, frozen=True):
    """One thing wrong with some input. `fix` holds house rules that would mend it."""

    message: Wording
    rule: str | None = None
    row: int | None = None
    column: str | None = None
    seat: int | None = None
    fix: dict[str, int | bool | str] = {}

    def located(self) -> Wording:
        """The message, after its row and column."""
        if self.row is None:
            return self.message
        key = "problem.at_cell" if self.column else "problem.at_line"
        return worded(say(key, row=self.row, column=self.column, message=self.message))

    def read(self, language: Language) -> str:
        text = self.located()[language]
        return f"{text} ({self.rule})" if self.rule else text


class Refusal(Exception):
    """Input that was read and found wanting. Nothing has changed."""

    def __init__(self, *problems: Problem) -> None:
        super().__init__(*problems)
        self.problems = problems

    @classmethod
    def because(cls, key: str, /, **args: Any) -> "Refusal":
        return cls(Problem(worded(say(f"problem.{key}", **args))))

    def read(self, language: Language) -> str:
        return "\n".join(dict.fromkeys(problem.read(language) for problem in self.problems))

    def __str__(self) -> str:
        return self.read("en")


class NotAllowed(Refusal):
    """The question, the card or the move belongs to somebody else."""


class OutOfDate(Refusal):
    """The table has moved on since the input was made."""


class RuleError(Exception):
    """A ruleset or a card's effect failed, or went round without end."""


def nearest(word: str, known: Iterable[str], cutoff: float = 0.6) -> Text:
    """A "did you mean" to follow an error, or nothing when no known word comes close."""
    spelled = {each.casefold(): each for each in known}
    close = get_close_matches(word.casefold(), spelled, n=3, cutoff=cutoff)
    return say("problem.did_you_mean", words=[spelled[each] for each in close]) if close else say("nothing")
