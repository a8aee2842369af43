"""Carries a new name of a zone, a counter, a column or a card type through the rules text and the cards."""

import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import suppress
from itertools import islice, product

from msgspec.structs import replace

from rules.effects.phrases.advanced.bases import rewritten
from rules.effects.phrases.lines import Line
from rules.effects.reading import language_of
from rules.effects.syntax.phrase import Phrase, Term, write
from rules.kernel.cards.faces import Row, plain
from rules.kernel.cards.table_setup import TableSetup
from rules.kernel.errors import Refusal
from rules.kernel.words import Wording
from rules.written.text.inflection import singular, with_s
from rules.written.text.outline import Entry, Outline
from rules.written.text.rule_lines import RulesText, readable_text
from rules.written.text.rulebook import line_in
from rules.written.text.sheet import EFFECT_COLUMNS

_MAX_TRIES = 64
_VOWEL = re.compile(r"(?!uni|us[aeu]|eu|one)[aeiou]", re.IGNORECASE)


def renamed(
    old: TableSetup, new: TableSetup, rows: Sequence[Row], types: Mapping[str, Wording] | None = None
) -> tuple[TableSetup, list[Row]]:
    """Return the new set-up with the old one's rules text, and the rows, both in the new names.

    `types` gives the new name of each card type that changes, by its old one. A line keeps its own wording
    where only the name need change, and one that cannot be read stays as it is.
    """
    types = {plain(name): each for name, each in (types or {}).items()}
    new, typed = replace(new, rules_text=old.rules_text), [_retyped(row, types) for row in rows]
    before = readable_text(old, rows)
    names = [
        *_changes(old, new),
        *((word.name, types[word.id]) for word in before.sheet.types if word.id in types),
    ]
    if not names or not old.rules_text.strip():
        return new, typed
    renaming = _Renaming(before, names, {id: plain(name.en) for id, name in types.items()})
    lines: list[str | None] = list(old.rules_text.splitlines())
    for sections in (("keywords",), ()):  # the other lines are read with the keywords as they now stand
        renaming.after = readable_text(new, typed)
        for entry in before.outline.entries:
            if (entry.section == "keywords") == bool(sections) and entry.section != "translations":
                span = slice(entry.line - 1, entry.lines[-1])
                lines[span] = [renaming.rule(entry), *[None] * (len(entry.lines) - 1)]
        new = replace(new, rules_text="".join(f"{line}\n" for line in lines if line is not None))
    return new, [renaming.row(row) for row in typed]


def _retyped(row: Row, types: Mapping[str, Wording]) -> Row:
    name = types.get(plain(row.get("type", "")))
    return row if name is None else {**row, "type": name.en, "type_ja": name.ja}


def _changes(old: TableSetup, new: TableSetup) -> Iterator[tuple[Wording, Wording]]:
    def names(setup: TableSetup) -> dict[tuple[str, str], Wording]:
        return {
            **{("zone", each.id): each.name for each in setup.zones},
            **{("counter", each.id): each.name for each in setup.counters},
            **{
                ("column", each.id): Wording(each.label, each.label_ja or each.label)
                for each in setup.columns
            },
        }

    now = names(new)
    return ((name, now[key]) for key, name in names(old).items() if now.get(key, name) != name)


class _Renaming:
    """Finds, for one line after another, the least change that gives it the meaning that it had."""

    after: RulesText

    def __init__(
        self, before: RulesText, names: Sequence[tuple[Wording, Wording]], ids: Mapping[str, str]
    ) -> None:
        self._before, self._ids, self._spellings = before, ids, dict[str, str]()
        for old, new in names:
            one, own = singular(old.en.lower()), new.en if new.en.isupper() else new.en.lower()
            plural = own if one == old.en.lower() and singular(own) != own else with_s(singular(own))
            self._spellings |= {one: singular(own), with_s(one): plural, old.en.lower(): own}
            self._spellings |= {} if old.ja == old.en else {old.ja: new.ja}
        spelled = "|".join(map(re.escape, sorted(self._spellings, key=len, reverse=True)))
        self._pattern = re.compile(rf"(?<![a-z])({spelled})(?![a-z])", re.IGNORECASE)

    def rule(self, entry: Entry) -> str:
        """Return the lines of one rule."""
        typed = "\n".join(self._before.outline.lines[entry.line - 1 : entry.lines[-1]])
        heading = next(
            self._before.outline.lines[at - 1]
            for at, id in self._before.outline.headings.items()
            if id == entry.section
        )

        def read(text: RulesText, lines: str) -> Phrase | None:
            [own] = Outline(f"{heading}\n{lines}").entries
            if own.section == "keywords" and not re.search("must|ならない", own.body):
                return text.definition(own.body)
            return text.tree_of(own)

        def anew(tree: Phrase) -> str:
            line = self._before.line_of(entry)._replace(tree=tree)
            return "  " + line_in(self.after, line, entry.language, anew=True)

        start = found.end() if entry.name and (found := re.search("[:：]", typed)) else 0
        return self._changed(typed, start, read, anew)

    def row(self, row: Row) -> Row:
        """Return a card's row."""

        def read(text: RulesText, line: str) -> Phrase:
            return text.vocabulary.read(line, Line, text.japanese)

        def line(typed: str) -> str:
            language = language_of(typed)
            return self._changed(typed, 0, read, lambda tree: write(tree, language, self.after.japanese))

        def cell(typed: str) -> str:
            return "\n".join(map(line, typed.splitlines()))

        cells = {
            id: cell(row[id]) for id in ("effect", *EFFECT_COLUMNS) if self._pattern.search(row.get(id, ""))
        }
        return {**row, **cells} if cells else row

    def _changed(
        self,
        typed: str,
        start: int,
        read: Callable[[RulesText, str], Phrase | None],
        anew: Callable[[Phrase], str],
    ) -> str:
        """Return a line in the new names, with the meaning that it had.

        A word may name several things, so each choice of its occurrences is tried, from all to none.
        """
        places = list(self._pattern.finditer(typed, start))
        try:
            tree = read(self._before, typed) if places else None
        except (Refusal, ValueError):
            tree = None
        if tree is None:
            return typed
        for choice in islice(product((True, False), repeat=len(places)), _MAX_TRIES):
            text = typed
            for place, is_changed in zip(reversed(places), choice, strict=True):
                if is_changed:
                    name = self._spellings.get(place[0].lower(), self._spellings.get(place[0], place[0]))
                    text = _with_article_for(name, text[: place.start()]) + name + text[place.end() :]
            with suppress(Refusal, ValueError):
                if (now := read(self.after, text)) is not None and _shape(now, {}) == _shape(tree, self._ids):
                    return text
        terms = {
            (type(each), each.id): each for each in self.after.vocabulary.entries if isinstance(each, Term)
        }

        def in_new_terms(part: Phrase) -> Phrase | None:
            if not isinstance(part, Term):
                return None
            return terms.get((type(part), self._ids.get(part.id, part.id)))

        return anew(rewritten(tree, in_new_terms))


def _with_article_for(name: str, before: str) -> str:
    """Return the text before a name, with "a" or "an" as the name needs."""
    return re.sub(r"\b([Aa])n? $", r"\1n " if _VOWEL.match(name) else r"\1 ", before)


def _shape(tree: Phrase, ids: Mapping[str, str]) -> list[object]:
    return [
        (type(each), ids.get(each.id, each.id)) if isinstance(each, Term) else type(each)
        for each in tree.walk()
    ]
