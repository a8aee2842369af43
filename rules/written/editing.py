"""What an editor of the rules text needs: completion, a reference, common rules, and translation."""

import re
import tomllib
from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import Any

from msgspec.structs import replace

from rules.effects.phrases.lines import Line
from rules.effects.syntax.phrase import Phrase
from rules.kernel.cards.faces import Row, plain
from rules.kernel.cards.table_setup import TableSetup
from rules.kernel.errors import Refusal
from rules.kernel.words import LANGUAGES, Language, Wording
from rules.written.renaming import renamed
from rules.written.text.inflection import singular, with_s
from rules.written.text.outline import NAMED_SECTIONS, SECTIONS, Entry, Outline
from rules.written.text.rule_lines import KINDS, NAMED_NUMBER, RESPONSE, RulesText, readable_text
from rules.written.text.rulebook import line_in

__all__ = ["common_rules", "completions", "in_language", "reference", "renamed"]

_LIMITS = Wording("once a turn", "1ターンに1回"), Wording("once a round", "1ラウンドに1回")
_CARET = "§"


def completions(
    setup: TableSetup, rows: Sequence[Row], typed: str, language: Language = "en"
) -> tuple[int, list[str]]:
    """For the text up to the caret: the words that could come next, each to replace `typed[offset:]`.

    The names are those of `setup.rules_text`, which should be the whole text as it now stands.
    """
    text, line = readable_text(setup, rows), typed.rpartition("\n")[2]
    if not line[:1].isspace() and " " not in line:
        titles = [each.title[language] for each in SECTIONS.values()]
        if found := [title for title in titles if plain(title).startswith(plain(line))]:
            return len(typed) - len(line), found
    section, start = _last_entry(typed)
    if section in NAMED_SECTIONS and not re.search("[:：]", start):
        if section == "moves" and re.search("[(（][^)）]*$", line):
            return _in_brackets(text, typed, language)
        return len(typed), []
    if section in ("", "translations"):
        return len(typed), []
    body = re.split("[:：]", start, maxsplit=1)[1] if section in NAMED_SECTIONS else start
    body = NAMED_NUMBER.sub(r"\1", body).lstrip()
    kind: type[Phrase] = KINDS.get(section, Line)
    vocabulary = text.card_vocabulary if section == "keywords" else text.vocabulary
    offset, words = vocabulary.completions(body, kind, language)
    uncounted = {with_s(name) for each in setup.counters if singular(name := each.name.en.lower()) == name}
    return len(typed) - (len(body) - offset), [word for word in words if word not in uncounted]


def _last_entry(typed: str) -> tuple[str, str]:
    """Return the section in which a text ends, and the rule that it ends in, as far as it goes."""
    lines = (typed + _CARET).splitlines()
    for _ in range(20):
        try:
            entries = Outline("\n".join(lines), names=False).entries
        except Refusal as refusal:
            lines[(refusal.problems[0].line or 1) - 1] = ""
            continue
        last = entries[-1] if entries and entries[-1].text.endswith(_CARET) else None
        return (last.section, last.text.removesuffix(_CARET)) if last else ("", "")
    return "", ""


def _in_brackets(text: RulesText, typed: str, language: Language) -> tuple[int, list[str]]:
    begun = re.split("[(（,、]", typed)[-1].lstrip()
    words = [name[language].lower() for name in (*text.phases.values(), RESPONSE, *_LIMITS)]
    return len(typed) - len(begun), [word for word in words if word.startswith(begun.lower())]


@cache
def _examples() -> dict[str, Any]:
    return tomllib.loads(Path(__file__).with_name("examples.toml").read_text(encoding="utf-8"))


def _own_names(setup: TableSetup, text: RulesText) -> dict[str, str]:
    """Return, for each blank of the examples, one of the game's own names."""
    numbers = [each for each in text.sheet.columns if each.kind == "number"]
    stats = [each.name.en for each in numbers if each.id != "cost"]
    counters = [each.name.en for each in setup.counters if each.per in ("seat", "team")]
    zones = {zone.id: f"{'the' if zone.per == 'table' else 'your'} {zone.name.en}" for zone in setup.zones}
    rows = [
        zones[zone.id]
        for zone in setup.zones
        if zone.per == "table" and not zone.pile and zone.sight == "all"
    ]
    choices = {
        "kind": [word.name.en for word in text.sheet.types] or ["card"],
        "cost": [each.name.en for each in numbers if each.id == "cost"] or stats,
        "stat": stats,
        "last_stat": stats[::-1],
        "life": counters,
        "counter": counters[1:] or counters,
        "word": [each.name.en for each in text.sheet.columns if each.words],
        "move": [name.en for name in reversed(text.moves.values())],
        "row": rows,
        "card": [f'"{name}"' for name in list(text.japanese)[:1]],
    }
    firsts = {key: names[0] if key == "card" else names[0].lower() for key, names in choices.items() if names}
    return firsts | zones


def _example(text: RulesText, names: dict[str, str], section: str, typed: str) -> Wording | None:
    """Return an example in both languages, or None if the game lacks what it speaks of."""
    name, body = "", typed
    if section in NAMED_SECTIONS and "/" in typed.partition(":")[0]:
        name, body = typed.split(": ", 1)
    with suppress(Refusal, KeyError):
        body = body.format(**names)
        line = text.line_of(Entry(section, range(1, 2), body, "-" * bool(name), (), body))
        japanese = line_in(text, line._replace(entry=line.entry._replace(name="")), "ja", anew=True)
        english, _, translated = name.partition("/")
        return Wording(f"{english}: {body}", f"{translated}：{japanese}") if name else Wording(body, japanese)
    return None


def reference(setup: TableSetup, rows: Sequence[Row]) -> list[tuple[Wording, list[Wording]]]:
    """Return titled groups of rules and steps that this game can have, in its own names."""
    text, groups = readable_text(setup, rows), []
    names = _own_names(setup, text)
    for group in _examples()["reference"]:
        examples = (_example(text, names, group["section"], each) for each in group["lines"])
        groups.append((Wording(*group["title"]), [each for each in examples if each]))
    return [group for group in groups if group[1]]


def common_rules(setup: TableSetup, rows: Sequence[Row], language: Language) -> list[tuple[str, str]]:
    """Return each common rule that this game could add: its title, and the whole text with it.

    It is written in the language of the text, or if that is empty in `language`.
    """
    text, found = readable_text(setup, rows), []
    names, entries = _own_names(setup, text), [each for each in text.outline.entries if each.section in KINDS]
    written = max(
        LANGUAGES, key=lambda each: (sum(entry.language == each for entry in entries), each == language)
    )
    for rule in _examples()["common"]:
        section, example = rule["section"], _example(text, names, rule["section"], rule["line"])
        if example is None or re.search(rule["unless"], setup.rules_text, re.IGNORECASE):
            continue
        added = _with_line(setup.rules_text, text.outline, section, example[written], written)
        with suppress(Refusal):
            Outline(added)
            found.append((rule["title"][LANGUAGES.index(language)], added))
    return found


def _with_line(text: str, outline: Outline, section: str, rule: str, language: Language) -> str:
    """Add a rule at the end of its section, which is made in its usual place if the text lacks it."""
    lines, order = text.splitlines(), list(SECTIONS)
    own = [
        *(at for at, id in outline.headings.items() if id == section),
        *(e.lines[-1] for e in outline.of(section)),
    ]
    later = [at - 1 for at, id in outline.headings.items() if order.index(id) > order.index(section)]
    if own:
        lines.insert(max(own), f"  {rule}")
    elif later:
        lines[min(later) : min(later)] = [SECTIONS[section].title[language], f"  {rule}", ""]
    else:
        lines += [*([""] if lines else []), SECTIONS[section].title[language], f"  {rule}"]
    return "\n".join(lines) + "\n"


def in_language(setup: TableSetup, rows: Sequence[Row], language: Language) -> TableSetup:
    """Return the set-up with its rules text in a language. A line that cannot be read stays as it is."""
    text = readable_text(setup, rows)
    lines: list[str | None] = list(setup.rules_text.splitlines())
    for at, id in text.outline.headings.items():
        lines[at - 1] = SECTIONS[id].title[language]
    for entry in text.outline.entries:
        if entry.section != "translations" and entry.language != language and entry not in text.reminders:
            with suppress(Refusal):
                said = "\n    ".join(_wrapped(line_in(text, text.line_of(entry), language)))
                lines[entry.line - 1 : entry.lines[-1]] = [f"  {said}", *[None] * (len(entry.lines) - 1)]
    return replace(setup, rules_text="".join(f"{line}\n" for line in lines if line is not None))


def _wrapped(rule: str, width: int = 100) -> Iterator[str]:
    """Break a long rule between its steps. A Japanese letter is two wide."""
    line = ""
    for step in re.split("(?<=; )|(?<=。)(?!」)", rule):
        if line and len((line + step).encode("euc_jp", "replace")) > width:
            yield line.rstrip()
            line = ""
        line += step
    yield line
