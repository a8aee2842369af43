"""What the page of a game's rules can tell from the text as it is being written."""

from collections.abc import Sequence
from contextlib import suppress

from msgspec.structs import replace

from rules.kernel.cards.faces import Row
from rules.kernel.cards.table_setup import MAX_NAME, CounterSetup, TableSetup, ZoneSetup
from rules.kernel.errors import Problem, Refusal
from rules.kernel.match.ruleset import Ruleset
from rules.kernel.words import Language, Wording
from rules.written.editing import in_language
from rules.written.play.chores import decides_phases
from rules.written.ruleset import WrittenRuleset
from rules.written.text.outline import Outline
from rules.written.text.rule_lines import KINDS, readable_text

_OTHER_LINES = 2


def decided_by_text(ruleset: Ruleset) -> list[str]:
    """Return the fields of the set-up's form that have no effect under a game's rules text."""
    if not isinstance(ruleset, WrittenRuleset):
        return []
    decided = {
        "opening_hand": ruleset.declared.rounds.deals_hands,
        "phases": decides_phases(ruleset.declared),
        "dice": ruleset.enforced,
        "open_lists": ruleset.enforced,
    }
    return [name for name, is_decided in decided.items() if is_decided]


def translated(table_setup: TableSetup, rows: Sequence[Row], language: Language) -> str:
    """Return the rules text in a language, or nothing if most of it is in that language already."""
    rules = [each for each in readable_text(table_setup, rows).outline.entries if each.section in KINDS]
    is_foreign = 2 * sum(each.language != language for each in rules) > len(rules)
    return in_language(table_setup, rows, language).rules_text if is_foreign else ""


def has_old_summary(saved: TableSetup, typed: TableSetup) -> bool:
    """Return whether a game has gained or lost a way to end, while its summary for players is as it was."""
    before, after = (len(Outline(each.rules_text).of("end")) for each in (saved, typed))
    return before != after and typed.summary == saved.summary and bool(saved.summary.en or saved.summary.ja)


def missing_names(table_setup: TableSetup, rows: Sequence[Row], problem: Problem) -> list[tuple[str, str]]:
    """Return each new "counter" or "zone", with its name, that would make a faulty line readable.

    The problem's line may have a second mistake, so other lines with its word are tried too.
    """
    word, line = problem.word, problem.line
    if line is None or not 0 < len(word) <= MAX_NAME:
        return []
    numbered = enumerate(table_setup.rules_text.splitlines(), start=1)
    others = [at for at, text in numbered if at != line and word in text][-_OTHER_LINES:]
    name, found = Wording(word, word), []
    tries = {
        "counter": replace(table_setup, counters=(*table_setup.counters, CounterSetup("new", name))),
        "zone": replace(table_setup, zones=(*table_setup.zones, ZoneSetup("new", name))),
    }
    for kind, each in tries.items():
        read = _readable(each, rows, [line, *others])
        if line in read or (read and _readable(table_setup, rows, read) != read):
            found.append((kind, word))
    return found


def _readable(table_setup: TableSetup, rows: Sequence[Row], lines: Sequence[int]) -> list[int]:
    """Return those of the lines that can be read. A faulty keyword is not among a readable text's entries."""
    found = []
    with suppress(Refusal):
        text = readable_text(table_setup.check(), rows)
        for line in lines:
            with suppress(Refusal, StopIteration):
                text.line_of(next(each for each in text.outline.entries if line in each.lines))
                found.append(line)
    return found
