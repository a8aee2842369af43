"""A sentence for each rule, so that a report names more than its id."""

import re
from collections.abc import Container

from rules.catalog import find_game, game_ids
from rules.kernel.words import Language

_RULE = re.compile(r"^- \*\*([A-Z]+\d+)\*\* *(.*)", re.MULTILINE)
_TITLED = re.compile(r"\*\*[^*]+[.。]\*\*")
_ENDS_A_GAME = re.compile(
    r"\b(wins?|loses?|concedes?)\b|勝[ちつ利者]|敗北|負け(?!ません|ない)|投了", re.IGNORECASE
)
_LENGTH = 90


def rule_summaries(game: str, language: Language, endings: Container[str] = ()) -> dict[str, str]:
    """Each rule's title or first sentence. For `endings`, the first sentence on winning or losing."""
    rulebook = find_game(game).rulebook(language) if game in game_ids() else ""
    return {id: _summary(text, id in endings) for id, text in _RULE.findall(rulebook)}


def _summary(rule: str, is_ending: bool) -> str:
    sentences = re.split(r"(?<=\.) |(?<=。)", re.sub(r"[*_`]", "", rule))
    telling = filter(_ENDS_A_GAME.search, sentences if is_ending and not _TITLED.match(rule) else ())
    text = next(telling, sentences[0]).strip()
    if len(text) <= _LENGTH:
        return text
    return text[:_LENGTH].rsplit(" ", 1)[0].rstrip(",;:") + "…" if text.isascii() else f"{text[:_LENGTH]}…"
