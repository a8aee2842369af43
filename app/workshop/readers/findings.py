"""What reading a sheet gives: its cards, and all that was wrong, doubtful or left out."""

from dataclasses import dataclass, field
from typing import Any, Literal, NamedTuple

from app.words import WORDS
from app.workshop.readers.headers import Heading
from rules.kernel.cards.faces import CardSet
from rules.kernel.cards.table_setup import TableSetup
from rules.kernel.errors import Problem
from rules.kernel.words import Wording, say, worded

Level = Literal["error", "warning", "notice"]


class Answer(NamedTuple):
    """One way to settle a finding in the preview: saving `value` under `key` among the set's choices."""

    label: Wording
    key: str
    value: str


def sentence(key: str, **args: Any) -> Wording:
    """Return one of the sheet reader's messages, in both languages."""
    return worded(say(f"sheet.{key}", **args), WORDS)


def answer(label: str, key: str, value: str, **args: Any) -> Answer:
    """Return an offer to settle a finding by saving `value` under `key`."""
    return Answer(sentence(f"answer_{label}", **args), key, value)


@dataclass(frozen=True)
class Finding:
    """One thing to tell the designer about their sheet.

    An error stops the import, a warning is a doubt, and a notice says what was done.

    `cell` is the tab (from 0), row (from 1) and column (from 0) of what could be typed again to mend it.
    `typed` is what that cell holds, or what a skipped row does.
    """

    level: Level
    message: Wording
    sheet: str = ""
    row: int | None = None
    column: str | None = None
    cell: tuple[int, int, int] | None = None
    typed: str = ""
    answers: tuple[Answer, ...] = ()

    def as_problem(self) -> Problem:
        """Return it as a `Problem`. That has no tab, so its message names the tab."""
        in_tab = say("sheet.in_tab", message=self.message, name=self.sheet)
        return Problem(
            worded(in_tab, WORDS) if self.sheet else self.message, row=self.row, column=self.column
        )


class Source(NamedTuple):
    """Where a card was read. `key` names its row among the choices."""

    sheet: str
    row: int
    key: str


@dataclass
class Tab:
    """How a tab was read, with the keys under which that can be chosen otherwise.

    `top_rows` has the number and the text of each row that could be its header.
    """

    name: str
    is_read: bool
    read_key: str
    header_row: int | None
    header_key: str
    top_rows: list[tuple[int, str]]
    headings: list[Heading]
    cards: int = 0


@dataclass
class Reading:
    """All that came of reading a sheet.

    `cards` is None if there is an error. `sources` has an entry for each of `rows`. `kept` are the set's
    other cards, if the sheet is added to them. `about_others` says what becomes of those cards.

    `table_setup` is the one that an exported sheet carries. `encoding` says how a text file was read,
    unless it is UTF-8. `fitted` is the set-up of a game with rules text, in the sheet's own words.
    """

    rows: list[dict[str, str]] = field(default_factory=list)
    findings: list[Finding] = field(default_factory=list)
    tabs: list[Tab] = field(default_factory=list)
    sources: list[Source] = field(default_factory=list)
    cards: CardSet | None = None
    table_setup: TableSetup | None = None
    encoding: Wording | None = None
    fitted: TableSetup | None = None
    about_others: Finding | None = None
    kept: list[dict[str, str]] = field(default_factory=list)

    @property
    def errors(self) -> list[Finding]:
        """The findings that stop the import."""
        return [each for each in self.findings if each.level == "error"]

    @property
    def headings(self) -> dict[str, Heading]:
        """The columns that were read, by their keys."""
        read = (each for tab in self.tabs if tab.is_read for each in tab.headings)
        return {each.key: each for each in read if not each.left_out}
