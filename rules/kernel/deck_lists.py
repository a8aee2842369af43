"""Deck lists as people type them and deck builders write them."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from typing import NamedTuple

from rules.kernel.decks import MAX_CARDS, MAX_CHARACTERS, Deck, Entry
from rules.kernel.errors import Problem, Refusal, nearest
from rules.kernel.faces import CardSet, Face, plain, read_number
from rules.kernel.new_names import guess_lines
from rules.kernel.words import Language, Wording, say, worded

_MAX_PROBLEMS = 60
_COUNT = r"(?P<count>\d{1,6})(?:\.0+)?"
_COUNTED = [
    re.compile(form, re.IGNORECASE)
    for form in (
        rf"{_COUNT}\s*(?:[x×*,;]|枚)?\s+(?P<name>.+)",
        rf"[x×]?{_COUNT}\s*(?:[x×*,;]|枚)?\s*(?P<name>.+)",
        rf"(?P<name>.+?)(?:\s*[x×*,;:]\s*|\s+){_COUNT}枚?",
        rf"(?P<name>.+?){_COUNT}枚",
        rf"(?P<name>.+?)\s*\({_COUNT}\)",
    )
]
_TAIL = re.compile(r"\s*(\((?!\d+\))[^()]*\)\s*(\d[\da-z-]{0,5})?|\[[^\[\]]*\]|\s(#|//).*|[•●○★☆*]+|[,;]+)$")
_BULLET = re.compile(r"^\s*(- |[・•] ?)?")
_SIZE = r"\s*(?:[(\[【]\s*\d+[^()\[\]]{0,12}[)\]】]|:\s*\d+枚?)"
_FOOTER = re.compile(r"\d+ (cards?|influence)\b.*|(total|合計|計)\b.*\d.*|(合計|計|全)?\s*\d+枚|[-=_*~ ]+")
_MAIN = ("main", "deck", "main deck", "maindeck", "mainboard", "メイン", "デッキ", "メインデッキ")
_ASIDE = ("sideboard", "side", "side deck", "maybeboard", "tokens", "サイド", "サイドボード", "サイドデッキ")
_COLUMNS = {"name", "card", "card name", "count", "qty", "quantity", "copies", "カード名", "名前", "枚数"}


class Labels(NamedTuple):
    """A game's words for its lists' sections, for the numbers that they state, and for its card types.

    With `any_section`, each heading is a section as typed, and none is set aside. With `any_name`,
    a name that the set lacks is a card too, and is its own key.
    """

    sections: Mapping[str, Wording]
    numbers: Mapping[str, Wording]
    types: Mapping[str, Wording]
    any_section: bool = False
    any_name: bool = False


class Listed(NamedTuple):
    """What could be read of a list, whether or not all of it could.

    `shown` has each card under its heading as typed, those of a sideboard too, which `deck` leaves out.
    """

    deck: Deck
    shown: list[Entry]
    errors: list[Problem]
    notices: list[Problem]


def scan_deck(text: str, name: Wording, cards: CardSet, labels: Labels) -> Listed:
    """Whether the deck is legal is not checked. Raises `Refusal` only for a list past the limit."""
    if len(text) > MAX_CHARACTERS:
        raise Refusal.because("list_too_long", limit=MAX_CHARACTERS)
    played, shown = Counter[tuple[str, str]](), Counter[tuple[str, str]]()
    stated: dict[str, int] = {}
    errors: list[Problem] = []
    notices: list[Problem] = []
    usual = section = heading = next(iter(labels.sections), "")
    aside = False
    lines = [
        " ".join(unicodedata.normalize("NFKC", raw).split()) for raw in text.lstrip("\ufeff").splitlines()
    ]
    read = [_read_card(line.removeprefix("SB:"), cards) for line in lines]
    headings: dict[int, str] = {}
    if labels.any_name:
        typed = text.lstrip("\ufeff").splitlines()
        rows = [at for at, line in enumerate(lines) if read[at] or not _is_noise(line, labels)]
        for at, guess in guess_lines(typed, lines, rows, _MAIN + _ASIDE).items():
            if isinstance(guess, str):
                headings[at + 1] = guess
            else:
                read[at] = read[at] or guess
    # Where every card has its count, a line without one is a heading, unless it is all but a card's name.
    counted = any(read) and all(found[2] for found in read if found)
    first_row = next((row for row, line in enumerate(lines, start=1) if line), 0)
    for row, (line, found) in enumerate(zip(lines, read, strict=True), start=1):
        label, _, value = line.partition(":")
        if len(errors) + len(notices) >= _MAX_PROBLEMS:  # each costs a search for the nearest name
            errors.append(Problem(worded(say("problem.read_no_further")), row=row))
            break
        if found:
            is_aside = aside or line.startswith("SB:")
            shown[found[0].key, "Sideboard" if is_aside and not aside else heading] += found[1]
            if labels.any_section:
                played[found[0].key, "Sideboard" if is_aside and not aside else section] += found[1]
            else:
                played[found[0].key, section] += 0 if is_aside else found[1]
        elif (number := _labelled(label, labels.numbers)) and value:
            try:
                stated[number] = read_number(value.strip(), 0, MAX_CARDS)
            except Refusal as refusal:
                errors.append(Problem(refusal.problems[0].message, row=row))
        elif _is_noise(line, labels):
            continue
        elif title := headings.get(row) or _heading(line, labels, cards, counted, is_first=row == first_row):
            known = _labelled(title, labels.sections)
            is_type = _labelled(title, labels.types) or _labelled(title.removesuffix("s"), labels.types)
            aside = known is None and plain(title) in _ASIDE
            section, heading = known or (usual if plain(title) in _MAIN else section), known or title
            if labels.any_section:
                section = "" if plain(title) in _MAIN else title
            marked = labels.any_section and (aside or title != line)
            if not (known or is_type or marked or plain(title) in _MAIN):
                key = "problem.set_aside" if aside else "problem.taken_as_heading"
                notices.append(Problem(worded(say(key, name=title)), row=row))
        else:
            errors.append(Problem(_unknown(line, cards, suggest=len(errors) < 20), row=row))
    if played.total() > MAX_CARDS:
        errors.append(Problem(worded(say("problem.too_many_cards", limit=MAX_CARDS))))
        played.clear()
    return Listed(Deck(name, tuple(_entries(played)), stated), list(_entries(shown)), errors, notices)


def _entries(counts: Counter[tuple[str, str]]) -> Iterator[Entry]:
    return (Entry(key, count, section) for (key, section), count in counts.items() if count)


def write_deck(deck: Deck, language: Language, cards: CardSet, labels: Labels) -> str:
    lines = [f"{labels.numbers[name][language]}: {value}" for name, value in deck.numbers.items()]
    section = ""
    for entry in deck.entries:
        if entry.section != section:
            section = entry.section
            known = labels.sections.get(section)
            lines.append(f"{known[language] if known else section or 'Deck'}:")
        face = cards.faces.get(entry.key)
        name = cards.spellings.get(entry.key) or (face.name[language] if face else entry.key)
        lines.append(f"{entry.count}{'x' if cards.named(f'{entry.count} {name}') else ''} {name}")
    return "\n".join(lines) + "\n"


def _without_tails(text: str) -> Iterator[str]:
    for _ in range(4):
        yield text
        text, cut = _TAIL.subn("", text, count=1)
        if not cut:
            return


def _read_card(line: str, cards: CardSet) -> tuple[Face, int, bool] | None:
    """The card, its count, and whether one was given. A whole name wins, so "7 Samurai" can be one card."""
    if not line or len(line) > 200:
        return None
    for text in _without_tails(line if cards.named(line) else _BULLET.sub("", line)):
        text = re.sub(r'^"(\d+)"|"(\d+)"$', r"\1\2", text)
        counts = [(found["name"], found["count"]) for form in _COUNTED if (found := form.fullmatch(text))]
        for name, count in [(text, ""), *counts]:
            for bare in _without_tails(name):
                if face := cards.named(bare) or cards.named(bare.strip('《》「」", ')):
                    return face, int(count or 1), bool(count)
    return None


def _labelled(label: str, known: Mapping[str, Wording]) -> str | None:
    spelled = plain(label)
    return next((id for id, name in known.items() if spelled in (id, plain(name.en), plain(name.ja))), None)


def _is_noise(line: str, labels: Labels) -> bool:
    """A blank line, a comment, a footer, or the header of two columns."""
    if line.startswith(("#", "//")):
        title = line.lstrip("#/ ").rstrip(":")
        return not (_labelled(title, labels.sections) or plain(title) in _ASIDE)
    header = re.fullmatch(r'"?(card name|\w+)"?[ ,;]+"?(card name|\w+)"?', plain(line))
    return not line.strip(",;") or bool(
        _FOOTER.fullmatch(plain(line)) or (header and set(header.groups()) <= _COLUMNS)
    )


def _heading(line: str, labels: Labels, cards: CardSet, counted: bool, is_first: bool) -> str | None:
    """The title of a line that is no card, if it can only be a heading or the list's own title."""
    title = re.sub(rf"{_SIZE}:?$", "", line.lstrip("#/ ")).strip(":[]【】■◆ ")
    known: Iterable[Mapping[str, Wording]] = (labels.sections, labels.types)
    if plain(title) in _MAIN + _ASIDE or any(
        _labelled(title, each) or _labelled(plain(title).removesuffix("s"), each) for each in known
    ):
        return title
    if len(line) > 200 or not title or re.match(r"\d+\s*[x×枚]?\s", line, re.IGNORECASE):
        return None
    if line.endswith(":") or re.search(r"[(\[【]\s*\d+[^()\[\]]*[)\]】]$", line):
        return None if _almost_a_card(title, cards) and not line.endswith(":") else title
    has_count = any(form.fullmatch(line) for form in _COUNTED)
    could_be = (is_first or not has_count) and (counted or is_first or line.isupper())
    return title if could_be and not _almost_a_card(_name_in(line), cards) else None


def _almost_a_card(name: str, cards: CardSet) -> bool:
    return bool(nearest(name, cards.names(), cutoff=0.8).args)


def _name_in(line: str) -> str:
    return next((found["name"] for form in _COUNTED if (found := form.fullmatch(line))), line)


def _unknown(line: str, cards: CardSet, suggest: bool) -> Wording:
    name = _name_in(line[:200]).strip("《》「」")
    return worded(
        say("problem.unknown_card", name=name, hint=nearest(name, cards.names() if suggest else ()))
    )
