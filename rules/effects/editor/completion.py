"""The words that could come next in a line that is being typed."""

import re
import unicodedata
from collections.abc import Mapping

from rules.effects.phrases.steps import Action, Step
from rules.effects.prose.reader import Prose
from rules.effects.syntax.parser import Entries, Parser, Readings, folded
from rules.effects.syntax.phrase import Phrase, write
from rules.kernel.words import Language

_LAST_WORD = re.compile(r"[A-Za-z][A-Za-z'’-]*\Z")
_THIRD_PERSON = re.compile(r"(?i)\b(?:this|opponent|player|solver|card|owner|it)\s*\Z")
# What cards do most often, as far as the game has it.
_LIKELY_STEPS = (
    *("draw 1", "deal 1 damage to target enemy card", "deal 1 damage to your opponent"),
    *(
        "destroy target enemy card",
        "discard 1",
        "your opponent discards 1",
        "return target enemy card to hand",
    ),
    *("search for 1 card", "rest target enemy card", "ready this"),
)
_LIKELY_WORDS = (
    *(
        "when",
        "played",
        "this",
        "target",
        "you",
        "put",
        "gain",
        "always",
        "activate",
        "at",
        "a",
        "all",
        "enemy",
    ),
    *("プレイ時", "このカード", "対象の", "相手の", "自分の", "常時", "起動", "このターン"),
)


class _CompletionParser(Parser):
    """`open` holds each word that the text stops within or just before, with where it starts."""

    def __init__(self, text: str, language: Language, entries: Entries, kind: type[Phrase]) -> None:
        super().__init__(text, language, entries, {})
        self.text, self._folded = text, folded(text)  # a closing full stop is no end here
        self.open: dict[tuple[int, str], None] = {}
        self.takes_a_step = False
        self.read(kind)

    def _kind(self, kind: type[Phrase], at: int) -> Readings:
        self.takes_a_step |= kind in (Step, Action) and self._skip(at) == len(self.text)
        return super()._kind(kind, at)

    def _miss(self, at: int, wanted: str | None) -> None:
        if wanted is not None and folded(wanted).startswith(self._folded[at:]):
            self.open[at, wanted] = None


class Completer:
    """Offers the words that could come next in one game's lines, the likeliest first."""

    def __init__(self, entries: Entries, prose: Prose) -> None:
        self._entries, self._prose = entries, prose
        self._steps = [step for text in _LIKELY_STEPS if (step := prose.fill(Step, text))]
        verbs = [write(step, "en").split()[0] for step in self._steps]
        self._ranks: Mapping[str, int] = {
            w: at for at, w in enumerate(dict.fromkeys([*verbs, *_LIKELY_WORDS]))
        }

    def __call__(self, text: str, language: Language, kind: type[Phrase]) -> tuple[int, list[str]]:
        """Return where the word being typed starts, and the words that could stand there."""
        normal = unicodedata.normalize("NFKC", text)
        start, words = (self._japanese if language == "ja" else self._english)(normal, kind)
        ends = range(len(text), -1, -1)
        offset = next((end for end in ends if len(unicodedata.normalize("NFKC", text[:end])) <= start), 0)
        return offset, list(dict.fromkeys(words))

    def _english(self, text: str, kind: type[Phrase]) -> tuple[int, list[str]]:
        last = _LAST_WORD.search(text)
        start = last.start() if last else len(text)
        head, typed = text[:start], folded(text[start:])

        def fitting(words: list[str]) -> list[str]:
            runs_on = head[-1:].isalnum()  # a word would run into the number before it
            return [w for w in words if folded(w).startswith(typed) and not (runs_on and w[0].isalnum())]

        found = _CompletionParser(head, "en", self._entries, kind).open
        words = fitting([word for at, word in found if at == start]) or fitting(
            [word for at, word in self._in_prose(head, "en", kind) if at >= len(head.rstrip())]
        )
        wants_s = bool(_THIRD_PERSON.search(head))

        def rank(word: str) -> tuple[bool, int]:
            stem = next(
                (s for s in (word[:-1], word[:-2], word[:-3] + "y") if word[-1] == "s" and s in words), word
            )
            has_twin = stem != word or not {word + "s", word + "es"}.isdisjoint(words)
            return has_twin and (stem != word) != wants_s, self._ranks.get(stem, len(self._ranks))

        return start, sorted(words, key=rank)

    def _japanese(self, text: str, kind: type[Phrase]) -> tuple[int, list[str]]:
        """With no spaces, the last word may start in several places. All are given from the earliest.

        A verb comes last in its step, so the likeliest steps are offered whole.
        """
        parser = _CompletionParser(text, "ja", self._entries, kind)
        found = [*parser.open] or self._in_prose(text, "ja", kind)
        found.sort(key=lambda each: (each[0], self._ranks.get(each[1], len(self._ranks))))
        if parser.takes_a_step:
            found = [*((len(text), write(step, "ja")) for step in self._steps), *found]
        start = min((at for at, _ in found), default=len(text))
        return start, [text[start:at] + word for at, word in found]

    def _in_prose(self, text: str, language: Language, kind: type[Phrase]) -> list[tuple[int, str]]:
        """Return the words that could go on with a text that is not canonical, and where they start."""
        parser = self._prose.parser(re.sub(r"[.。]\s*\Z", ";", text), language, {})
        parser.read(kind)
        begun = folded(parser.text[parser.stuck :])
        return [(len(text) - len(begun), word) for word in parser.expected if folded(word).startswith(begun)]
