"""What the reader is given, and what it gives back."""

from dataclasses import dataclass
from typing import Literal, NamedTuple, Protocol

from rules.deck_lists.lines import Form, card_line


class Glossary(Protocol):
    """What a game and its set call things."""

    @property
    def any_name(self) -> bool:
        """Whether a name that the set lacks is a card too."""

    @property
    def any_section(self) -> bool:
        """Whether each heading is a section, and not only those of the game."""

    def card(self, name: str, /) -> str | None:
        """The key of the card with this name."""

    def resembles_a_card(self, name: str, /) -> bool: ...

    def section(self, title: str, /) -> str | None: ...

    def number(self, label: str, /) -> str | None:
        """The id of a number that a list may state, as in "Technique: 3"."""

    def is_type(self, title: str, /) -> bool: ...


@dataclass
class Line:
    """A line that is not blank. A card has no `key` if the set lacks it.

    A "number" has its id as `key` and its value as `name`. `heading` is the one that a card stands under,
    and `section` the game's section that it is in: "" for the main deck.
    """

    row: int
    text: str
    after_gap: bool
    kind: Literal["card", "heading", "number", "skipped", "unsettled"] = "unsettled"
    name: str = ""
    count: int = 1
    form: Form = "none"
    key: str | None = None
    heading: str = ""
    section: str = ""
    aside: bool = False
    tag: str = ""  # a section that the line itself names
    parts: tuple[str, ...] = ()  # of a row with several cards, where this is the one at `part`
    part: int = 0

    def edited(self, text: str) -> dict[int, str]:
        """The edit that puts `text` in this line's place, and keeps the other cards of its row."""
        return {self.row: "\n".join([*self.parts[: self.part], text, *self.parts[self.part + 1 :]])}

    def respelled(self, name: str) -> dict[int, str]:
        return self.edited(card_line(self.count, name, self.tag))


class Choice(NamedTuple):
    """One reading of a doubtful line. `edits` has, by row, the text that would leave no doubt of it."""

    reading: Literal["card", "heading", "skipped", "deck", "sideboard"]
    name: str
    edits: dict[int, str]


class Doubt(NamedTuple):
    """A line that can be read in several ways. The first of `choices` is how the line was read."""

    row: int
    text: str
    choices: list[Choice]


class ReadList(NamedTuple):
    """A list as it was read, and the lines that could be read in another way."""

    lines: list[Line]
    doubts: list[Doubt]
