"""A sentence for each rule and house rule, so that a report names more than its id."""

import re
from collections.abc import Container

from app.words import WORDS
from rules.catalog import find_game, has_game
from rules.effects import ChainGame
from rules.kernel.cards.house_rules import HouseRule, Options
from rules.kernel.match.config import MatchConfig
from rules.kernel.match.ruleset import Ruleset
from rules.kernel.words import LANGUAGES, Language, Reader, Text, Wording, say, worded
from rules.written.ruleset import WrittenRuleset

_RULE = re.compile(r"^- \*\*([A-Z]+\d+)\*\* *(.*)", re.MULTILINE)
_TITLED = re.compile(r"\*\*[^*]+[.。]\*\*")
_ENDS_A_GAME = re.compile(
    r"\b(wins?|loses?|concedes?)\b|勝[ちつ利者]|敗北|負け(?!ません|ない)|投了", re.IGNORECASE
)
_MARKDOWN = re.compile(r"\\(.)|[*_`]")
_LENGTH = 90


def reported_rules(ruleset: Ruleset) -> list[str]:
    """Return the rules that a report counts. Of written ones, those are the designer's own whole lines."""
    return list(ruleset.rule_lines if isinstance(ruleset, WrittenRuleset) else ruleset.rules)


def rule_summaries(game: str, language: Language, endings: Container[str] = ()) -> dict[str, str]:
    """Each rule's title or first sentence. For `endings`, the first sentence on winning or losing."""
    rulebook = find_game(game).rulebook(language) if has_game(game) else ""
    return {id: _summary(text, id in endings) for id, text in _RULE.findall(rulebook)}


def _summary(rule: str, is_ending: bool) -> str:
    sentences = re.split(r"(?<=\.) |(?<=。)", _MARKDOWN.sub(r"\1", rule))
    telling = filter(_ENDS_A_GAME.search, sentences if is_ending and not _TITLED.match(rule) else ())
    text = next(telling, sentences[0]).strip()
    if len(text) <= _LENGTH:
        return text
    return text[:_LENGTH].rsplit(" ", 1)[0].rstrip(",;:") + "…" if text.isascii() else f"{text[:_LENGTH]}…"


def house_rule_name(ruleset: Ruleset, id: str) -> Wording:
    """Return a house rule's name in both languages."""
    return ruleset.words.get(f"house_rule.{id}", Wording(id, id))


def setting_name(ruleset: Ruleset, value: object) -> Wording | str:
    """Return a house rule's value in words."""
    if isinstance(value, bool):
        return WORDS["yes" if value else "no"]
    return ruleset.words.get(f"word.{value}", str(value))


def _changed(ruleset: Ruleset, options: Options) -> list[HouseRule]:
    return [rule for rule in ruleset.house_rules if options[rule.id] != rule.default]


def _in_force(ruleset: Ruleset, id: str, options: Options) -> Text:
    return say("lab.setting", name=house_rule_name(ruleset, id), value=setting_name(ruleset, options[id]))


def house_rules_in_force(ruleset: Ruleset, options: Options) -> list[Wording]:
    """Name each house rule that is not at its default, with its value."""
    return [worded(_in_force(ruleset, rule.id, options), WORDS) for rule in _changed(ruleset, options)]


def _extra_endings(config: MatchConfig) -> dict[str, list[Wording]]:
    """Return the extra rules that end games, by the rule that such a game's result cites."""
    found: dict[str, list[Wording]] = {}
    for line in (each for each in config.room_rules if _ENDS_A_GAME.search(each.text.en)):
        game = config.ruleset.game(config, config.empty_state(b""))
        if isinstance(game, ChainGame):
            found.setdefault(game.rule_of(None, line), []).append(line.text)
    return found


def worded_rules(config: MatchConfig, *, as_endings: bool) -> dict[str, Wording]:
    """Return each rule's summary as these house rules and extra rules make it.

    A changed number takes the place of the default, if the summary has that just once. Any other
    house rule is named after the summary. So is an extra rule that ends games.
    """
    ruleset, options, texts = config.ruleset, config.options, dict[str, list[str]]()
    for language in LANGUAGES:
        read = Reader(WORDS, language).read
        summaries = {id: _summary(text, as_endings) for id, text in _RULE.findall(ruleset.rulebook(language))}
        for rule in (each for each in _changed(ruleset, options) if each.rule in summaries):
            summary = summaries[rule.rule]
            changed, count = re.subn(rf"(?<![0-9]){rule.default}(?![0-9])", str(options[rule.id]), summary)
            named = say("lab.rule_with", rule=summary, aside=_in_force(ruleset, rule.id, options))
            summaries[rule.rule] = changed if count == 1 and type(rule.default) is int else read(named)
        for id, lines in _extra_endings(config).items() if as_endings else ():
            extra, own = say("lab.ended_by_extra_rule", rules=lines), summaries.get(id, "")
            summaries[id] = read(
                say("lab.rule_with", rule=own, aside=extra) if _ENDS_A_GAME.search(own) else extra
            )
        for id, text in summaries.items():
            texts.setdefault(id, []).append(text)
    return {id: Wording(both[0], both[-1]) for id, both in texts.items()}
