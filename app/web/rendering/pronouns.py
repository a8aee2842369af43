"""Rewords a text that speaks to a player, for somebody else to read on that player's plate."""

import re
from functools import lru_cache

from rules.kernel.words import Language

_THIRD_PERSON = {
    "en": {"you": "they", "your": "their", "yours": "theirs", "yourself": "themselves"},
    "ja": {"自分": "このプレイヤー", "あなた": "このプレイヤー"},
}
# A card's name, in quotation marks, is matched as a whole and so left alone.
_WORD = re.compile(r'"[^"]*"|“[^”]*”|「[^」]*」|[A-Za-z]+|自分|あなた')
_BEFORE_AN_OBJECT = (
    "to ", "of ", "for ", "from ", "at ", "against ", "reached ", "makes ", "costs ", "gives ",
)  # fmt: skip


@lru_cache(maxsize=1_000)
def in_third_person(text: str, language: Language) -> str:
    """Return a text with "they" for "you", and so on."""

    def reworded(found: re.Match[str]) -> str:
        word = found[0]
        other = _THIRD_PERSON[language].get(word.lower(), word)
        if word == "you" and text.endswith(_BEFORE_AN_OBJECT, 0, found.start()):
            return "them"
        return other.capitalize() if other != word and word.istitle() else other

    return _WORD.sub(reworded, text)
