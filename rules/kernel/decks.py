"""Decks, and their form as a typed list."""

import re
import unicodedata
from collections import Counter
from collections.abc import Mapping

from msgspec import Struct

from rules.kernel.errors import Problem, Refusal, nearest
from rules.kernel.faces import CardSet, Face, plain, read_number
from rules.kernel.words import Language, Wording, say, worded

MAX_CARDS = 1_000
MAX_CHARACTERS = 50_000

_COUNTED = (
    re.compile(r"(?P<count>\d{1,6})\s*(?:[x×*]|枚)?\s+(?P<name>.+)", re.IGNORECASE),
    re.compile(r"(?P<count>\d{1,6})\s*(?:[x×*]|枚)?\s*(?P<name>.+)", re.IGNORECASE),
    re.compile(r"(?P<name>.+?)(?:\s*[x×*,]\s*|\s+)(?P<count>\d{1,6})枚?", re.IGNORECASE),
    re.compile(r"(?P<name>.+?)(?P<count>\d{1,6})枚"),
)


class Entry(Struct, frozen=True, array_like=True):
    key: str
    count: int
    section: str = ""


class Deck(Struct, frozen=True):
    """Cards in the order of their list. `numbers` holds what else a list states, such as a technique."""

    name: Wording
    entries: tuple[Entry, ...]
    numbers: dict[str, int] = {}

    def faces(self, cards: CardSet, section: str | None = None) -> list[Face]:
        """One face for each copy, in one section or in all."""
        chosen = (entry for entry in self.entries if section in (None, entry.section))
        return [cards[entry.key] for entry in chosen for _ in range(entry.count)]


def read_deck(
    text: str, name: Wording, cards: CardSet, sections: Mapping[str, Wording], numbers: Mapping[str, Wording]
) -> Deck:
    """Read lines of `4 Name`, `Name x4` or `Name`, headings such as `Found:`, and `Technique: 3`.

    Raises `Refusal` with every line that it cannot read. Whether the deck is legal is not checked.
    """
    if len(text) > MAX_CHARACTERS:
        raise Refusal.because("list_too_long", limit=MAX_CHARACTERS)
    counts: Counter[tuple[str, str]] = Counter()
    stated: dict[str, int] = {}
    problems: list[Problem] = []
    section = next(iter(sections), "")
    for row, raw in enumerate(text.lstrip("\ufeff").splitlines(), start=1):
        line = " ".join(unicodedata.normalize("NFKC", raw).split())
        label, _, value = line.partition(":")
        try:
            if found := _read_card(line, cards):
                counts[found[0].key, section] += found[1]
            elif not line or line.startswith(("#", "//")):
                continue
            elif (heading := _labelled(label, sections)) and not value:
                section = heading
            elif number := _labelled(label, numbers):
                stated[number] = read_number(value.strip(), 0, MAX_CARDS)
            else:
                raise _unknown(line, cards, suggest=len(problems) < 20)
        except Refusal as refusal:
            problems.append(Problem(refusal.problems[0].message, row=row))
    if counts.total() > MAX_CARDS:
        problems.append(Problem(worded(say("problem.too_many_cards", limit=MAX_CARDS))))
    if problems:
        raise Refusal(*problems)
    return Deck(name, tuple(Entry(key, count, at) for (key, at), count in counts.items() if count), stated)


def write_deck(
    deck: Deck,
    language: Language,
    cards: CardSet,
    sections: Mapping[str, Wording],
    numbers: Mapping[str, Wording],
) -> str:
    lines = [f"{numbers[name][language]}: {value}" for name, value in deck.numbers.items()]
    section = ""
    for entry in deck.entries:
        if entry.section != section:
            section = entry.section
            lines.append(f"{sections[section][language]}:")
        name = cards[entry.key].name[language]
        lines.append(f"{entry.count}{'x' if cards.named(f'{entry.count} {name}') else ''} {name}")
    return "\n".join(lines) + "\n"


def _read_card(line: str, cards: CardSet) -> tuple[Face, int] | None:
    """A whole name that the set knows wins over any other reading, so "7 Samurai" can be one card."""
    if len(line) > 200:
        return None
    readings = [(line, "1")] + [(m["name"], m["count"]) for form in _COUNTED if (m := form.fullmatch(line))]
    for name, count in readings:
        if face := cards.named(name) or cards.named(name.strip('《》「」", ')):
            return face, int(count)
    return None


def _labelled(label: str, known: Mapping[str, Wording]) -> str | None:
    spelled = plain(label)
    return next((id for id, name in known.items() if spelled in (id, plain(name.en), plain(name.ja))), None)


def _unknown(line: str, cards: CardSet, suggest: bool) -> Refusal:
    line = line[:200]
    name = next((m["name"] for form in _COUNTED if (m := form.fullmatch(line))), line)
    return Refusal.because("unknown_card", name=name, hint=nearest(name, cards.names() if suggest else ()))
