"""The effect language's own sentences, and refusals that say in them what is wrong with a line."""

from pathlib import Path
from typing import Any

from rules.kernel.errors import Problem, Refusal
from rules.kernel.words import KERNEL_WORDS, Wording, Words, read_words, say, worded

_FOLDER = Path(__file__).parent
WORDS = read_words(_FOLDER / "words.toml") | read_words(_FOLDER / "phrases/advanced/words.toml")
_WORDS = KERNEL_WORDS | WORDS


def sentence(key: str, words: Words, /, **args: Any) -> Wording:
    """Return the sentence `problem.<key>`, with a game's `words` for what fills its blanks."""
    return worded(say(f"problem.{key}", **args), words)


def refused(key: str, /, **args: Any) -> Refusal:
    """Return a refusal with one problem, whose sentence is `problem.<key>`."""
    return Refusal(Problem(sentence(key, _WORDS, **args)))


def about(word: str, key: str, /, **args: Any) -> Refusal:
    """Return a refusal as `refused` does, which points at a word of the line."""
    return Refusal(Problem(sentence(key, _WORDS, word=word, **args), word=word))
