"""The numbers in a rules text, so that the lab can try other values for each."""

import re
import unicodedata
from collections.abc import Iterator
from typing import NamedTuple

from rules.kernel.match.ruleset import Ruleset
from rules.kernel.words import Wording
from rules.written.ruleset import WrittenRuleset

# A name in quotes and a named number, which is a house rule, are matched so as to be passed over.
_NUMBER = re.compile(r'["“「][^"“”「」]*["”」]|[0-9０-９]+ ?[\[［][^\]］]*[\]］]|(?<![A-Za-z])([0-9０-９]+)')


class RuleNumber(NamedTuple):
    """A number in the rule with the id `rule`, which reads as `sentence`. `place` counts within it.

    `before` and `after` are the rest of the rules text.
    """

    rule: str
    place: int
    sentence: Wording
    value: int
    before: str
    after: str

    def text_with(self, value: int) -> str:
        """Return the whole rules text with another value here."""
        return f"{self.before}{value}{self.after}"

    @property
    def context(self) -> str:
        """The clause in which it stands, as it was typed."""
        start = re.split("[;:\n。：]", self.before)[-1]
        return (start + str(self.value) + re.split("[;\n。]", self.after)[0]).strip()


def numbers(ruleset: Ruleset) -> list[RuleNumber]:
    """Return each number in a game's rules text that has no name, but for the numbers of players."""
    return list(_numbers(ruleset)) if isinstance(ruleset, WrittenRuleset) else []


def _numbers(ruleset: WrittenRuleset) -> Iterator[RuleNumber]:
    text = ruleset.set_up.rules_text
    lines = text.splitlines(keepends=True)
    for line in (each for each in ruleset.declared.lines if each.entry.section != "players"):
        start, end = (len("".join(lines[:at])) for at in (line.entry.line - 1, line.entry.lines[-1]))
        name = line.entry.name and re.compile("[:：(（]").search(text, start, end)
        found = (each for each in _NUMBER.finditer(text, name.start() if name else start, end) if each[1])
        for place, each in enumerate(found):
            value, sentence = int(unicodedata.normalize("NFKC", each[1])), ruleset.words[f"rule.{line.id}"]
            yield RuleNumber(line.id, place, sentence, value, text[: each.start()], text[each.end() :])
