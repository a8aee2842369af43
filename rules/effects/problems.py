"""The effect language's own sentences, and refusals that say in them what is wrong with a line."""

from pathlib import Path
from typing import Any

from rules.kernel.errors import Problem, Refusal
from rules.kernel.words import KERNEL_WORDS, read_words, say, worded

_FOLDER = Path(__file__).parent
WORDS = read_words(_FOLDER / "words.toml") | read_words(_FOLDER / "phrases/advanced/words.toml")
_WORDS = KERNEL_WORDS | WORDS


def refused(key: str, /, **args: Any) -> Refusal:
    """Return a refusal with one problem, whose sentence is `problem.<key>`."""
    return Refusal(Problem(worded(say(f"problem.{key}", **args), _WORDS)))
