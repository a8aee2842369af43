"""One exception for each kind of mistake."""

from collections.abc import Iterable
from typing import Any

from msgspec import Struct

from rules.kernel.words import Language, Text, Wording, say, worded


class Problem(Struct, frozen=True):
    """One thing wrong with some input. `fix` holds house rules that would mend it.

    A mistake in a game's rules text has its `line`, from 1, and the `word` at fault.
    """

    message: Wording
    rule: str | None = None
    row: int | None = None
    column: str | None = None
    seat: int | None = None
    fix: dict[str, int | bool | str] = {}
    line: int | None = None
    word: str = ""

    def located(self) -> Wording:
        """The message, after its row and column."""
        if self.line is not None:
            return worded(say("problem.at_line", row=self.line, message=self.message))
        if self.row is None:
            return self.message
        key = "problem.at_cell" if self.column else "problem.at_line"
        return worded(say(key, row=self.row, column=self.column, message=self.message))

    def read(self, language: Language) -> str:
        """Return the problem as a sentence, with its place and its rule."""
        text = self.located()[language]
        return f"{text} ({self.rule})" if self.rule else text


class Refusal(Exception):
    """Input that was read and found wanting. Nothing has changed."""

    def __init__(self, *problems: Problem) -> None:
        super().__init__(*problems)
        self.problems = problems

    @classmethod
    def because(cls, key: str, /, **args: Any) -> "Refusal":
        """Return a refusal with one problem, whose sentence is `problem.<key>`."""
        return cls(Problem(worded(say(f"problem.{key}", **args))))

    def read(self, language: Language) -> str:
        """Return the problems, one a line."""
        return "\n".join(dict.fromkeys(problem.read(language) for problem in self.problems))

    def __str__(self) -> str:
        return self.read("en")


class NotAllowed(Refusal):
    """The question, the card or the move belongs to somebody else."""


class OutOfDate(Refusal):
    """The table has moved on since the input was made."""


class RuleError(Exception):
    """A ruleset or a card's effect failed, or went round without end."""


def close_words(word: str, known: Iterable[str], cutoff: float = 0.6) -> list[str]:
    """Up to three of the known words that are spelled most like this one, the closest first."""
    from rapidfuzz import fuzz, process  # 3 MB, which play does not need

    close = process.extract(
        word,
        list(dict.fromkeys(known)),
        scorer=fuzz.ratio,
        processor=str.casefold,
        limit=3,
        score_cutoff=100 * cutoff,
    )
    return [each for each, _, _ in close]


def did_you_mean(words: list[str]) -> Text:
    """Return a hint that offers these words, or an empty text if there are none."""
    return say("problem.did_you_mean", words=words) if words else say("nothing")


def nearest(word: str, known: Iterable[str], cutoff: float = 0.6) -> Text:
    """A "did you mean" to follow an error, or nothing when no known word comes close."""
    return did_you_mean(close_words(word, known, cutoff))
