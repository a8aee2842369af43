"""Splits a rules text into its sections and entries, and takes the names off those that have one."""

import re
import unicodedata
from collections.abc import Iterator
from typing import NamedTuple

from rules.effects.reading import language_of
from rules.kernel.cards.faces import plain
from rules.kernel.errors import nearest
from rules.kernel.words import Language, Wording
from rules.written.text.problems import mistake

MAX_ENTRIES = 300
MAX_NAME = 40


class Section(NamedTuple):
    """A heading of the text. Its rules' ids begin with `letter`. `also` are other spellings of it."""

    title: Wording
    letter: str
    also: tuple[str, ...] = ()


SECTIONS = {
    "players": Section(Wording("Players", "プレイヤー"), "P", ("人数",)),
    "decks": Section(Wording("Decks", "デッキ"), "D", ("deck", "deck building", "デッキ構築")),
    "keywords": Section(Wording("Keywords", "キーワード"), "K", ("keyword", "キーワード能力")),
    "set_up": Section(Wording("Set-up", "準備"), "S", ("setup", "set up", "セットアップ", "ゲームの準備")),
    "round_start": Section(
        Wording("Round start", "ラウンド開始"), "R", ("start of a round", "each round", "ラウンド開始時")
    ),
    "turn": Section(Wording("Turn", "ターン"), "T", ("turns", "phases", "手番", "ターンの流れ")),
    "round_end": Section(Wording("Round end", "ラウンド終了"), "R", ("end of a round", "ラウンド終了時")),
    "moves": Section(Wording("Moves", "行動"), "M", ("actions", "アクション")),
    "always": Section(Wording("Always", "常時"), "A", ("at all times",)),
    "end": Section(
        Wording("End", "終了"), "E", ("ending", "winning", "game end", "勝敗", "ゲーム終了", "勝利条件")
    ),
    "translations": Section(Wording("Translations", "訳語"), "", ("翻訳",)),
}
NAMED_SECTIONS = ("keywords", "turn", "moves")

_HEADINGS = {
    plain(name): id for id, each in SECTIONS.items() for name in (each.title.en, each.title.ja, *each.also)
}
_BULLET = re.compile(r"(?:[-*・•]|[0-9]{1,2}[.)])\s+|[・•]")
_NAMED = re.compile(r"([^:()]*)(?:\(([^:]*)\))?\s*(?::(.*))?", re.DOTALL)
_NAME = re.compile(r"[^\W\d_][\w '’・!?&-]*")
_OFTEN = re.compile(
    r"(?i)((?:once|[0-9]+ times) (?:a|per|each) \w+|1?(?:ターン|ラウンド|ゲーム)に[0-9]+回)[,、:] *(?=.)"
)
_PAIR = re.compile(r"([^=,、]+)=([^=,、]+)")


class Entry(NamedTuple):
    """One rule as it was typed. It may go on over several `lines`, which are numbered from 1.

    In a section whose rules have names, `body` follows the name, its `brackets` and a colon.
    """

    section: str
    lines: range
    text: str
    name: str = ""
    brackets: tuple[str, ...] = ()
    body: str = ""

    @property
    def line(self) -> int:
        """Its first line."""
        return self.lines[0]

    @property
    def language(self) -> Language:
        """The language in which it is written."""
        return language_of(re.sub(r"\[.*?\]", "", self.body) or self.name)


class Outline:
    """The entries of a text, and the lines of its headings. Raises `Refusal` at the first mistake.

    Without `names`, an entry is not yet split at its name.
    """

    def __init__(self, text: str, names: bool = True) -> None:
        self.lines = text.splitlines()
        self.headings: dict[int, str] = {}
        self.entries = [_with_name(entry) if names else entry for entry in self._entries()]
        self._translations = {
            plain(name): pair
            for entry in self.of("translations")
            if names
            for pair in _pairs(entry)
            for name in (pair.en, pair.ja)
        }

    def of(self, section: str) -> list[Entry]:
        """Return the entries of one section."""
        return [entry for entry in self.entries if entry.section == section]

    def in_both(self, name: str) -> Wording:
        """Return a name in both languages, if the section Translations has it."""
        return self._translations.get(plain(name), Wording(name, name))

    def _entries(self) -> Iterator[Entry]:
        section, entry, depth, count = "", None, 0, 0
        for number, typed in enumerate(self.lines, start=1):
            line = unicodedata.normalize("NFKC", typed).expandtabs(4).rstrip()
            text, indent = line.lstrip(), len(line) - len(line.lstrip())
            heading = _HEADINGS.get(plain(text.strip("#*:=【】[] ")))
            if heading == "end" and section == "turn" and indent:  # a phase of that name
                heading = None
            if heading is None and (not text or text.startswith(("#", "//"))):
                continue
            text = text[bullet.end() :] if (bullet := _BULLET.match(text)) else text
            if entry and heading is None and (indent > depth or entry.text.endswith((";", ",", "、", ":"))):
                entry = entry._replace(lines=range(entry.line, number + 1), text=_joined(entry.text, text))
                continue
            if entry:
                yield entry
            if heading is not None:
                section, entry, self.headings[number] = heading, None, heading
            elif not section or (not indent and depth and " " not in text and ":" not in text):
                titles = [name for each in SECTIONS.values() for name in (each.title.en, each.title.ja)]
                known = [each.title for each in SECTIONS.values()]
                raise mistake("no_heading", number, text[:MAX_NAME], known=known, hint=nearest(text, titles))
            elif (count := count + 1) > MAX_ENTRIES:
                raise mistake("too_many_rules", number, limit=MAX_ENTRIES)
            else:
                entry, depth = Entry(section, range(number, number + 1), text), indent
        if entry:
            yield entry


def _joined(start: str, more: str) -> str:
    """A line that does not end in a mark is a whole step."""
    if language_of(start + more) == "ja":
        return start + more if start[-1] in ";,.:、。" else f"{start}。{more}"
    return f"{start} {more}" if start[-1] in ";,.:" else f"{start}; {more}"


def _with_name(entry: Entry) -> Entry:
    if entry.section not in NAMED_SECTIONS:
        return entry._replace(body=entry.text)
    found = _NAMED.fullmatch(entry.text)
    name = " ".join(found[1].strip("【】《》* ").split()) if found else ""
    is_sentence = found is not None and found[3] is None and len(name.split()) > 2
    if not found or is_sentence or len(name) > MAX_NAME or not _NAME.fullmatch(name):
        raise mistake(f"name_{entry.section}", entry.line, (name or entry.text)[:MAX_NAME], limit=MAX_NAME)
    brackets = tuple(filter(None, map(str.strip, re.split("[,、/]", found[2] or ""))))
    body = (found[3] or "").strip()
    if entry.section == "moves" and (often := _OFTEN.match(body)):  # as a card would put its limit
        brackets, body = (*brackets, often[1]), body[often.end() :]
    return entry._replace(name=name, brackets=brackets, body=body)


def _pairs(entry: Entry) -> Iterator[Wording]:
    for part in filter(str.strip, re.split("[,、;。]", entry.text)):
        found = _PAIR.fullmatch(part)
        names = [" ".join(each.split()) for each in found.groups()] if found else []
        if not names or not all(len(each) <= MAX_NAME and _NAME.fullmatch(each) for each in names):
            raise mistake("translation", entry.line, part.strip()[:MAX_NAME])
        yield Wording(*sorted(names, key=lambda name: language_of(name) == "ja"))
