"""The effect language's own sentences, for what is wrong with a line."""

from pathlib import Path
from typing import Any

from rules.kernel.errors import Problem, Refusal
from rules.kernel.words import KERNEL_WORDS, read_words, say, worded

_WORDS = {**KERNEL_WORDS, **read_words(Path(__file__).with_name("words.toml"))}


def refused(key: str, /, **args: Any) -> Refusal:
    """Return a refusal with one problem, whose sentence is `problem.<key>`."""
    return Refusal(Problem(worded(say(f"problem.{key}", **args), _WORDS)))
