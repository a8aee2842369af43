"""Why a ruleset did not load, and where."""

import re
import traceback
from pathlib import Path

from msgspec import Struct

from rules.kernel.errors import Problem, Refusal
from rules.kernel.words import KERNEL_WORDS, Language, Wording, read_words, say, worded

ID_LINE = r"\bid\s*="

_WORDS = {**KERNEL_WORDS, **read_words(Path(__file__).with_name("words.toml"))}
_MAX_CAUSE = 1_000


class LoadFailure(Struct, frozen=True):
    """Why a ruleset did not load, and the file and line at fault.

    `line` is None when the file is missing, or what is wrong is on no one line.
    """

    file: str
    line: int | None
    cause: Wording

    @property
    def place(self) -> str:
        """The file and line, as in "game.py:12"."""
        return self.file if self.line is None else f"{self.file}:{self.line}"

    def read(self, language: Language) -> str:
        """Return the place and the cause as one line."""
        return self.located()[language]

    def located(self) -> Wording:
        """Return the place and the cause in both languages."""
        return Wording(f"{self.place}: {self.cause.en}", f"{self.place}: {self.cause.ja}")


class InvalidRuleset(Exception):
    """A ruleset's files have mistakes, which are its `failures`."""

    def __init__(self, *failures: LoadFailure) -> None:
        super().__init__(*failures)
        self.failures = failures

    def as_refusal(self) -> Refusal:
        """Return the same mistakes as a refusal of the files."""
        return Refusal(*(Problem(each.located()) for each in self.failures))


def failure_in(
    file: Path, key: str, /, line: int | None = None, near: str = "", **args: object
) -> LoadFailure:
    """Return a failure in a file, worded by `key`.

    With `near`, the line is the first that matches this pattern.
    """
    if near and file.is_file():
        lines = enumerate(file.read_text("utf-8", errors="replace").splitlines(), start=1)
        line = next((number for number, text in lines if re.search(near, text)), line)
    return LoadFailure(str(file), line, worded(say(key, **args), _WORDS))


def blame(error: BaseException, folder: Path) -> tuple[Path, int] | None:
    """The last line in a game's folder that ran before an error, or before the one that caused it."""
    if error.__cause__ is not None and (found := blame(error.__cause__, folder)):
        return found
    places = [(frame.filename, frame.lineno) for frame in traceback.extract_tb(error.__traceback__)]
    if isinstance(error, SyntaxError):
        places.append((error.filename or "", error.lineno))
    for name, line in reversed(places):
        if line and Path(name).is_absolute() and Path(name).resolve().is_relative_to(folder.resolve()):
            return Path(name), line
    return None


def failure_of(error: BaseException, folder: Path, otherwise: Path) -> LoadFailure:
    """Return an exception as a failure at its line in a game's folder, or else in the file `otherwise`."""
    file, line = blame(error, folder) or (otherwise, None)
    if isinstance(error, SystemExit):
        return failure_in(file, "exited", line)
    cause = f"{type(error).__name__}: {error.msg if isinstance(error, SyntaxError) else error}"[:_MAX_CAUSE]
    if isinstance(error, ModuleNotFoundError) and (folder / f"{error.name}.py").exists():
        return failure_in(file, "sibling", line, cause=cause, name=error.name)
    return failure_in(file, "raised", line, cause=cause)
