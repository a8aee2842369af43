"""The app's own sentences, in both languages, and the refusals that are made of them."""

from pathlib import Path
from typing import Any

from rules.kernel.errors import Problem, Refusal
from rules.kernel.words import KERNEL_WORDS, read_words, say, worded

_HERE = Path(__file__).parent
WORDS = dict(KERNEL_WORDS)
for _file in (
    _HERE / "words.toml",
    *sorted(_HERE.glob("*/words.toml")),
    _HERE / "workshop/readers/words.toml",
):
    WORDS |= read_words(_file)


class NotFound(Refusal):
    """There is no such room, game or step."""


class WrongKey(Refusal):
    """A seat's token or the host key is not the right one."""


class Unavailable(Refusal):
    """The server cannot do it just now: a limit is reached, or the disk fails."""


class TooMany(Refusal):
    """One guest has had their share for now."""


def problem(key: str, /, **args: Any) -> Problem:
    return Problem(worded(say(f"refusal.{key}", **args), WORDS))
