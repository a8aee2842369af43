"""The rules text as a rulebook: each line in the reader's language, under its id."""

import re
from collections.abc import Iterator, Sequence

from rules.effects.syntax.phrase import Phrase, write
from rules.kernel.words import LANGUAGES, Language, Wording
from rules.written.play.game import GENERAL_RULES
from rules.written.text.outline import SECTIONS
from rules.written.text.problems import WORDS
from rules.written.text.pronouns import with_their
from rules.written.text.rule_lines import RESPONSE, RuleLine, RulesText

_WIDE = str.maketrans(":()[]", "：（）［］")
_MARKDOWN = re.compile(r"[\\`*_\[\]<>&#~|!]")


def line_in(text: RulesText, line: RuleLine, language: Language, anew: bool = False) -> str:
    """Return a rule in a language. In its own language it is as it was typed, unless it is written `anew`."""
    entry = line.entry
    if entry in text.reminders:
        body = text.reminders[entry][language]
    elif entry.language == language and not anew:
        return entry.text.translate(_WIDE) if language == "ja" else entry.text
    elif line.tree is not None:
        body = write(with_their(line.tree), language, text.japanese)
    else:
        body = _definition(text, entry.body, language)
    if not entry.name:
        return body
    brackets = [
        *(text.phases[id][language] for id in line.phases),
        *([RESPONSE[language]] if line.is_response else []),
        *([write(line.often, language)] if line.often else []),
    ]
    if language == "ja":
        return line.name.ja + (f"（{'、'.join(brackets)}）" if brackets else "") + (body and f"：{body}")
    return line.name.en + (f" ({', '.join(brackets).lower()})" if brackets else "") + (body and f": {body}")


def _definition(text: RulesText, body: str, language: Language) -> str:
    """Return a keyword's definition in a language, or as it was typed if it is only a reminder."""
    tree = text.definition(body)
    return body if tree is None else write(tree, language, text.japanese)


def as_sentence(text: str, language: Language) -> str:
    """Return a rule with a capital and a full stop."""
    if not text.endswith((".", "。", "”", '"', "」")):
        text += "。" if language == "ja" else "."
    return text[:1].upper() + text[1:]


def clause_text(text: RulesText, line: RuleLine, clause: Phrase) -> Wording:
    """Return one clause of a move, as the reason why a card cannot make it."""
    said = (
        f"{line.name[each]}{'：' if each == 'ja' else ': '}{write(clause, each, text.japanese)}"
        for each in LANGUAGES
    )
    return Wording(*map(as_sentence, said, LANGUAGES))


def rule_text(text: RulesText, line: RuleLine) -> Wording:
    """Return a rule as a sentence in both languages."""
    return Wording(*(as_sentence(line_in(text, line, each), each) for each in LANGUAGES))


def rulebook(text: RulesText, lines: Sequence[RuleLine], language: Language, is_enforced: bool) -> str:
    """Return Markdown in which each rule is a list item that starts with its id in bold."""

    def parts() -> Iterator[str]:
        for id, section in SECTIONS.items():
            if own := [line for line in lines if line.entry.section == id]:
                yield f"\n## {section.title[language]}\n"
            for line in own:
                said = as_sentence(line_in(text, line, language), language)
                yield f"- **{line.id}** " + _MARKDOWN.sub(r"\\\g<0>", said)
        if is_enforced:
            yield f"\n## {WORDS['general_rules'][language]}\n"
            yield from (f"- **{id}** {WORDS[f'rule.{id}'][language]}" for id in GENERAL_RULES)

    return "\n".join(parts()).lstrip() + "\n"
