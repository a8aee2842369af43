"""Fitting a sheet to a game whose rules are text: the columns and the card types that its rules name."""

import re
from collections.abc import Iterator, Mapping, Sequence

from msgspec.structs import replace

from app.workshop.readers.choices import AGREED
from app.workshop.readers.findings import Finding
from app.workshop.readers.headers import Heading
from app.workshop.readers.rows import answer, sentence
from rules.kernel.cards.faces import Row, plain
from rules.kernel.cards.table_setup import ColumnSetup, TableSetup
from rules.kernel.words import Wording

UNTYPED = "Untyped"  # among the choices: the type of each card that has none
BY_HAND = "By hand"  # among the choices: effects that cannot be read are played by hand
_MAX_ANSWERS = 8


def _pattern(*names: str) -> re.Pattern[str]:
    """Matches any of the names as a word, with the ending of a plural as its group."""
    either = "|".join(re.escape(name) for name in sorted(filter(None, names), key=len, reverse=True))
    return re.compile(rf"(?<![a-z0-9])(?:{either})(e?s)?(?![a-z0-9])", re.IGNORECASE)


def is_named_in_rules(column: ColumnSetup, table_setup: TableSetup) -> bool:
    """Return whether the rules text has the column's name."""
    return bool(_pattern(column.id, column.label, column.label_ja).search(table_setup.rules_text))


def missing_columns(
    table_setup: TableSetup, headings: Sequence[Heading], known: Sequence[str], saved: Mapping[str, str]
) -> Iterator[Finding]:
    """Ask which of the sheet's other columns is each one that the rules name and no header matched."""
    spare = [each for each in headings if each.target not in known and each.sample]
    spare.sort(key=lambda each: not each.sample.isdecimal())
    for column in table_setup.columns:
        key, name = f"Column:{column.id}", Wording(column.label, column.label_ja or column.label)
        is_there = column.id == "type" or any(each.target == column.id for each in headings)
        if not is_there and key not in saved and is_named_in_rules(column, table_setup):
            answers = [
                answer("is_column", each.key, column.id, header=each.header or each.target, name=name)
                for each in spare[:_MAX_ANSWERS]
            ]
            none = answer("no_such_column", key, AGREED)
            yield Finding("warning", sentence("rules_need_column", name=name), answers=(*answers, none))


def _absent(types: Sequence[Wording], rows: Sequence[Row], table_setup: TableSetup) -> list[Wording]:
    present = {plain(row.get(id, "")) for row in rows for id in ("type", "type_ja")}
    absent = (each for each in types if plain(each.en) not in present and plain(each.ja) not in present)
    return [each for each in absent if _pattern(each.en, each.ja).search(table_setup.rules_text)]


def with_own_types(
    table_setup: TableSetup, types: Sequence[Wording], rows: Sequence[Row], saved: Mapping[str, str]
) -> TableSetup:
    """Return the set-up with the designer's own word for each of the `types` that their sheet lacks."""
    text = table_setup.rules_text
    for old in _absent(types, rows, table_setup):
        if new := saved.get(f"Type:{old.en}", "").lower():
            plural = new + ("es" if new.endswith(("s", "x", "ch", "sh")) else "s") * new.isascii()
            text = _pattern(old.en, old.ja).sub(lambda found: plural if found[1] else new, text)  # noqa: B023
    return replace(table_setup, rules_text=text)


def missing_types(
    table_setup: TableSetup, types: Sequence[Wording], rows: Sequence[Row]
) -> Iterator[Finding]:
    """Ask which of the sheet's card types is each one that the rules name and no card has."""
    own = dict.fromkeys(row["type"] for row in rows if row.get("type"))
    spare = [each for each in own if not _pattern(each).search(table_setup.rules_text)][:_MAX_ANSWERS]
    for old in _absent(types, rows, table_setup):
        answers = [answer("is_type", f"Type:{old.en}", each, own=each, name=old) for each in spare]
        if not all(row.get("type") for row in rows):
            answers.append(answer("untyped", UNTYPED, old.en, name=old))
        yield Finding("error", sentence("rules_need_type", name=old), answers=tuple(answers))
