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
from rules.written.text.rule_lines import KINDS, readable_text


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


def missing_names(table_setup: TableSetup, rows: Sequence[Row], problem: Problem) -> list[tuple[str, str]]:
    """Return each new "counter" or "zone", with its name, that would make a faulty line readable."""
    word, line = problem.word, problem.line
    if line is None or not 0 < len(word) <= MAX_NAME:
        return []
    name, found = Wording(word, word), []
    tries = {
        "counter": replace(table_setup, counters=(*table_setup.counters, CounterSetup("new", name))),
        "zone": replace(table_setup, zones=(*table_setup.zones, ZoneSetup("new", name))),
    }
    for kind, each in tries.items():
        with suppress(Refusal, StopIteration):
            text = readable_text(each.check(), rows)
            text.line_of(next(e for e in text.outline.entries if line in e.lines and e.section != "keywords"))
            found.append((kind, word))
    return found
