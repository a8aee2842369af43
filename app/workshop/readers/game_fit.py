"""Fitting a sheet to a game whose rules are text: the columns and the card types that its rules name."""

import re
from collections.abc import Iterator, Mapping, Sequence
from typing import cast

from msgspec.structs import replace

from app.workshop.readers.choices import AGREED, LEAVE_OUT
from app.workshop.readers.findings import Finding, answer, sentence
from app.workshop.readers.headers import Heading
from rules.kernel.cards.decks import whole_set
from rules.kernel.cards.faces import CardSet, Row, plain
from rules.kernel.cards.house_rules import read_options
from rules.kernel.cards.table_setup import ColumnSetup, TableSetup
from rules.kernel.match.config import deck_problems
from rules.kernel.match.ruleset import Ruleset
from rules.kernel.words import Wording
from rules.written.editing import renamed
from rules.written.freeform.faces import in_both
from rules.written.set_ruleset import SetRuleset
from rules.written.text.outline import Entry, Outline
from rules.written.text.rule_lines import readable_text

RULES_TEXT = "rules_text"  # stands for the column of a mistake in the rules
UNTYPED = "Untyped"  # among the choices: the type of each card that has none
BY_HAND = "By hand"  # among the choices: effects that cannot be read are played by hand
_MAX_ANSWERS = 8
_QUOTED = re.compile(r'["“「]([^"“”「」]+)["”」]')
_ONE_NAME = re.compile(r"[^\W\d_]{1,20}( [^\W\d_]{1,20})?")


def _pattern(*names: str) -> re.Pattern[str]:
    """Matches any of the names as a word, in the singular or the plural."""
    either = "|".join(re.escape(name) for name in sorted(filter(None, names), key=len, reverse=True))
    return re.compile(rf"(?<![a-z])(?:{either})(?:e?s)?(?![a-z])", re.IGNORECASE)


def is_named_in_rules(column: ColumnSetup, table_setup: TableSetup) -> bool:
    """Return whether the rules text has the column's name."""
    return bool(_pattern(column.id, column.label, column.label_ja).search(table_setup.rules_text))


def missing_columns(
    table_setup: TableSetup, headings: Sequence[Heading], known: Sequence[str], saved: Mapping[str, str]
) -> Iterator[Finding]:
    """Ask which of the sheet's other columns is each one that the rules name and no header matched."""
    spare = [each for each in headings if each.target not in known and each.sample]
    for column in table_setup.columns:
        key, name = f"Column:{column.id}", Wording(column.label, column.label_ja or column.label)
        is_there = column.id == "type" or any(each.target == column.id for each in headings)
        is_section = column.id == table_setup.section_column
        if not is_there and key not in saved and (is_section or is_named_in_rules(column, table_setup)):
            is_number = column.place in ("corner", "stat")
            alike = [each for each in spare if any(map(str.isdecimal, each.sample)) == is_number]
            answers = [
                answer("is_column", each.key, column.id, header=each.header or each.target, name=name)
                for each in alike[:_MAX_ANSWERS]
            ]
            none = answer("no_such_column", key, AGREED)
            places = [each.name for each in table_setup.zones]
            asked = sentence(
                "rules_need_sections" if is_section else "rules_need_column", name=name, places=places
            )
            yield Finding("warning", asked, answers=(*answers, none))


def is_replacement(game: Ruleset, rows: Sequence[Row]) -> bool:
    """Return whether a sheet's cards take the place of the game's, and are not their next version."""
    return 2 * sum(game.starter_set.named(row["name"]) is not None for row in rows) < len(rows)


def with_own_labels(
    table_setup: TableSetup, game: Ruleset, rows: Sequence[Row], headings: Sequence[Heading]
) -> TableSetup:
    """Return the set-up with the sheet's header as the name of each number at the foot of a card.

    The game's name stays if it is the one that the cards' texts use, or if the header means something else.
    """
    texts = "\n".join(row.get(id, "") for row in rows for id in ("effect", "text"))
    headers = {each.target: " ".join(each.header.split()) for each in headings}
    names = [each.name for each in table_setup.zones] + [each.name for each in table_setup.counters]
    names += [Wording(each.label, each.label_ja) for each in table_setup.columns]
    taken = {plain(name) for each in names for name in (each.en, each.ja)}
    taken |= {each.id for each in table_setup.columns}

    def labelled(column: ColumnSetup) -> ColumnSetup:
        header = headers.get(column.id, "")
        if column.place != "stat" or not _ONE_NAME.fullmatch(header) or plain(header) in taken:
            return column
        is_used = _pattern(column.label, column.label_ja).search(texts) and not _pattern(header).search(texts)
        return column if is_used else replace(column, label=header, label_ja="")

    own = replace(table_setup, columns=tuple(map(labelled, table_setup.columns)))
    return table_setup if own == table_setup else renamed(table_setup, own, game.starter_set.rows)[0]


def fit_named_cards(
    table_setup: TableSetup, game: Ruleset, rows: Sequence[Row], saved: Mapping[str, str]
) -> tuple[TableSetup, list[Finding]]:
    """Ask about each card that a rule names and the sheet lacks, and drop the rules that the designer has."""
    own = {plain(row.get(id, "")) for row in rows for id in ("name", "name_ja")}
    gone, asked = list[Entry](), dict[str, Finding]()
    for entry in readable_text(table_setup, game.starter_set.rows).outline.entries:
        for name in _QUOTED.findall(entry.body):
            if (face := game.starter_set.named(name)) is None or plain(name) in own:
                continue
            if saved.get(key := f"Named:{face.key}") == LEAVE_OUT:
                gone.append(entry)
            elif key not in saved:
                answers = answer("drop_rule", key, LEAVE_OUT), answer("add_card", key, AGREED)
                asked[key] = Finding(
                    "warning", sentence("rule_names", name=name, rule=entry.text), answers=answers
                )
    return _without(table_setup, gone), list(asked.values())


def fit_deck_rules(
    table_setup: TableSetup, game: Ruleset, cards: CardSet, saved: Mapping[str, str]
) -> tuple[TableSetup, list[Finding]]:
    """Ask about each rule that the deck of a sheet's counts breaks, and drop those that the designer has."""
    ruleset, findings = game.for_cards(cards), []
    if not ruleset.enforced or not any(row.get("count") for row in cards.rows):
        return table_setup, []
    deck = whole_set(cards, ruleset.name, table_setup.section_column)
    problems = deck_problems(ruleset, cards, [deck], read_options(ruleset.house_rules, {}))
    lines, gone = cast("SetRuleset", ruleset).rule_lines, set[int]()
    for rule, problem in {each.rule: each for each in reversed(problems) if each.rule in lines}.items():
        if saved.get(f"Rule:{rule}") == LEAVE_OUT:
            gone.add(lines[rule or ""])
        elif f"Rule:{rule}" not in saved:
            answers = (
                answer("drop_rule", f"Rule:{rule}", LEAVE_OUT),
                answer("keep_rule", f"Rule:{rule}", AGREED),
            )
            findings.append(
                Finding("warning", sentence("deck_rule", reason=problem.message), answers=answers)
            )
    entries = Outline(table_setup.rules_text).entries
    return _without(table_setup, [each for each in entries if each.line in gone]), findings


def _without(table_setup: TableSetup, entries: Sequence[Entry]) -> TableSetup:
    gone = {at for each in entries for at in each.lines}
    lines = enumerate(table_setup.rules_text.splitlines(keepends=True), start=1)
    return replace(table_setup, rules_text="".join(line for at, line in lines if at not in gone))


def _absent(game: Ruleset, rows: Sequence[Row], table_setup: TableSetup) -> list[Wording]:
    """Return the game's card types that its rules call by a name which the sheet lacks."""
    present = {plain(row.get(id, "")) for row in rows for id in ("type", "type_ja")}
    types = (in_both(row, "type") for row in game.starter_set.rows if row.get("type"))
    return [
        each
        for each in dict.fromkeys(types)
        if any(
            plain(n) not in present and _pattern(n).search(table_setup.rules_text) for n in (each.en, each.ja)
        )
        and plain(each.en) not in present
    ]


def with_own_types(
    table_setup: TableSetup, game: Ruleset, rows: Sequence[Row], saved: Mapping[str, str]
) -> TableSetup:
    """Return the set-up with the designer's own word for each of the game's types that their sheet lacks."""
    own = {row["type"]: in_both(row, "type") for row in rows if row.get("type")}
    chosen = {old: saved.get(f"Type:{old.en}", "") for old in _absent(game, rows, table_setup)}
    for old in (old for old, new in chosen.items() if new == LEAVE_OUT):
        table_setup = _without_rules_about(old, table_setup, game.starter_set.rows)
    types = {old.en: own[new] for old, new in chosen.items() if new in own}
    return renamed(table_setup, table_setup, game.starter_set.rows, types)[0] if types else table_setup


def _without_rules_about(kind: Wording, table_setup: TableSetup, rows: Sequence[Row]) -> TableSetup:
    """Return the set-up without the rules that name a card type. A phase stays, since moves name it."""
    named, entries = _pattern(kind.en, kind.ja), readable_text(table_setup, rows).outline.entries
    return _without(table_setup, [e for e in entries if e.section != "turn" and named.search(e.body)])


def missing_types(
    table_setup: TableSetup, game: Ruleset, rows: Sequence[Row], saved: Mapping[str, str]
) -> Iterator[Finding]:
    """Ask which of the sheet's card types is each one that the rules name and no card has."""
    own = dict.fromkeys(row["type"] for row in rows if row.get("type"))
    taken = [row.get(id, "") for row in game.starter_set.rows for id in ("type", "type_ja")]
    taken += [name for key, name in saved.items() if key.startswith("Type:")]
    in_rules = {plain(each) for each in taken if each and _pattern(each).search(table_setup.rules_text)}
    spare = [each for each in own if plain(each) not in in_rules][:_MAX_ANSWERS]
    for old in _absent(game, rows, table_setup):
        answers = [answer("is_type", f"Type:{old.en}", each, own=each, name=old) for each in spare]
        if not all(row.get("type") for row in rows):
            answers.append(answer("untyped", UNTYPED, old.en, name=old))
        chosen = (*answers, answer("no_such_type", f"Type:{old.en}", LEAVE_OUT))
        if _without_rules_about(old, table_setup, game.starter_set.rows) != table_setup or answers:
            yield Finding("error", sentence("rules_need_type", name=old), column=RULES_TEXT, answers=chosen)
