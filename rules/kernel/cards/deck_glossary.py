"""A game's side of a deck list: what it calls its cards and sections, and the deck that the lines make."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from functools import cached_property

from rules.deck_lists.lines import MAX_LINE, card_line
from rules.deck_lists.results import Line
from rules.kernel.cards.decks import MAX_CARDS, Deck, Entry
from rules.kernel.cards.faces import CardSet, plain, read_number
from rules.kernel.cards.table_setup import TableSetup
from rules.kernel.errors import Problem, Refusal, close_words, did_you_mean
from rules.kernel.words import Language, Wording, say, worded

_MAX_ERRORS = 60


@dataclass(frozen=True)
class DeckGlossary:
    """The words for a list's sections, its numbers and the card types, by id.

    A free table has a `table_setup`.
    """

    cards: CardSet
    sections: Mapping[str, Wording]
    numbers: Mapping[str, Wording]
    types: Mapping[str, Wording]
    table_setup: TableSetup | None = None

    @property
    def any_name(self) -> bool:
        """Whether a name that the set lacks is a card too."""
        return self.table_setup is not None and self.table_setup.open_lists

    @property
    def any_section(self) -> bool:
        """Whether each heading is a section, and not only those of the game."""
        return self.table_setup is not None

    def card(self, name: str) -> str | None:
        """Return the key of the card with this name."""
        face = self.cards.named(name)
        return face.key if face else None

    @cached_property
    def _names(self) -> list[str]:
        return self.cards.names()

    def nearest_cards(self, name: str, cutoff: float = 0.6) -> list[str]:
        """Return the names of up to three cards that are spelled most like this one."""
        return close_words(name, self._names, cutoff)

    def resembles_a_card(self, name: str) -> bool:
        """Return whether a name is close enough to a card's to be a misspelling."""
        return bool(self.nearest_cards(name, 0.8))

    @cached_property
    def _ids(self) -> dict[tuple[str, str], str]:
        kinds = {"section": self.sections, "number": self.numbers, "type": self.types}
        ids = {
            (kind, plain(name)): id
            for kind, known in kinds.items()
            for id, wording in known.items()
            for name in (id, wording.en, wording.ja)
        }
        if self.table_setup is None:
            return ids
        for zone in self.table_setup.zones:
            ids |= {("section", plain(name)): "" for name in (*zone.sections, zone.name.en, zone.name.ja)}
        return ids

    def section(self, title: str) -> str | None:
        """Return the id of the section with this title.

        At a free table, a section that a zone names keeps its spelling.
        """
        id = self._ids.get(("section", plain(title)))
        return title if id == "" else id

    def number(self, label: str) -> str | None:
        """Return the id of the number that a list states under this label."""
        return self._ids.get(("number", plain(label)))

    def is_type(self, title: str) -> bool:
        """Return whether a title names a card type."""
        return ("type", plain(title)) in self._ids

    def keyed(self, lines: Iterable[Line]) -> Iterator[tuple[Line, str | None]]:
        """Each card line with its key. Where any name will do, the key is the name as first spelled."""
        spelled: dict[str, str] = {}
        for line in lines:
            if line.kind == "card":
                is_new = line.key is None and self.any_name and len(line.name) <= MAX_LINE
                yield line, spelled.setdefault(plain(line.name), line.name) if is_new else line.key

    def deck_of(self, lines: list[Line], name: Wording) -> tuple[Deck, list[Problem]]:
        """As much of the deck as can be had, and the errors. Only a free table keeps a sideboard."""
        counts, numbers, errors = Counter[tuple[str, str]](), {}, []
        for line in lines:
            if line.kind == "number" and line.key:
                try:
                    numbers[line.key] = read_number(line.name, 0, MAX_CARDS)
                except Refusal as refusal:
                    errors.append(Problem(refusal.problems[0].message, row=line.row))
        for line, key in self.keyed(lines):
            if key and (self.any_section or not line.aside):
                counts[key, line.section or next(iter(self.sections), "")] += line.count
            elif not (key or line.aside):
                if len(errors) >= _MAX_ERRORS:
                    errors.append(Problem(worded(say("problem.read_no_further")), row=line.row))
                    break
                errors.append(self.unknown(line))
        errors.sort(key=lambda each: each.row or 0)
        if counts.total() > MAX_CARDS:
            errors.append(Problem(worded(say("problem.too_many_cards", limit=MAX_CARDS))))
            counts.clear()
        return Deck(name, entries_of(counts), numbers), errors

    def unknown(self, line: Line) -> Problem:
        """Return the problem of a line that names no card, with the nearest names."""
        name = line.name[:MAX_LINE]
        hint = did_you_mean(self.nearest_cards(name))
        return Problem(worded(say("problem.unknown_card", name=name, hint=hint)), row=line.row)

    def write(self, deck: Deck, language: Language) -> str:
        """The deck as a list that reads back the same."""
        lines = [f"{self.numbers[id][language]}: {value}" for id, value in deck.numbers.items()]
        section = ""
        for entry in deck.entries:
            if entry.section != section:
                section = entry.section
                known = self.sections.get(section)
                lines.append(f"{known[language] if known else section or 'Deck'}:")
            if face := self.cards.faces.get(entry.key):
                name = self.cards.spellings.get(entry.key) or face.name[language]
                lines.append(f"{entry.count}{'x' if self.card(f'{entry.count} {name}') else ''} {name}")
            else:
                lines.append(card_line(entry.count, entry.key))
        return "\n".join(lines) + "\n"


def entries_of(counts: Counter[tuple[str, str]]) -> tuple[Entry, ...]:
    """Return a deck's entries from its counts by key and section."""
    return tuple(Entry(key, count, section) for (key, section), count in counts.items() if count)
