"""The sentences of written games, and refusals that name a line of the rules text."""

from pathlib import Path
from typing import Any

from rules.kernel.errors import Problem, Refusal
from rules.kernel.words import KERNEL_WORDS, Wording, read_words, say, worded

WORDS = read_words(Path(__file__).parent.with_name("words.toml"))


def sentence(key: str, /, **args: Any) -> Wording:
    """Return one of these sentences, with its blanks filled."""
    return worded(say(key, **args), {**KERNEL_WORDS, **WORDS})


def mistake(key: str, /, line: int | None = None, word: str = "", **args: Any) -> Refusal:
    """Return a refusal whose sentence is `mistake.<key>`, about a word of a line."""
    return Refusal(Problem(sentence(f"mistake.{key}", word=word, **args), line=line, word=word))
