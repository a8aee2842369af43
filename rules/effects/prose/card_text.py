"""The text that a card shows for a line, in both languages."""

from collections.abc import Mapping
from functools import cached_property, lru_cache

from rules.effects.phrases.ability import canonical_text
from rules.effects.prose.english import EnglishPrinter
from rules.effects.prose.japanese import JapanesePrinter
from rules.effects.prose.paraphrases import Row
from rules.effects.prose.printing import UnprintableError
from rules.effects.prose.reader import Prose
from rules.effects.syntax.parser import Entries, Parser
from rules.effects.syntax.phrase import Phrase, Token, write
from rules.kernel.words import LANGUAGES, Language, Wording

_LINES_KEPT = 20_000


class CardText:
    """Prints the phrases of one game."""

    def __init__(self, entries: Entries, prose: Prose) -> None:
        self._entries, self._prose = entries, prose
        self._printed = lru_cache(maxsize=_LINES_KEPT)(self._print)

    def __call__(self, phrase: Phrase, japanese: Mapping[str, str], is_used_once: bool = False) -> Wording:
        """Return a line, or some steps, as whole sentences. `japanese` gives each card's Japanese name.

        On a card that `is_used_once`, what playing it does needs no "when played".
        """
        quoted = (getattr(each, "text", "") for each in phrase.walk() if isinstance(each, Token))
        return self._printed(
            phrase, tuple((name, japanese[name]) for name in quoted if name in japanese), is_used_once
        )

    def _print(self, phrase: Phrase, names: tuple[tuple[str, str], ...], is_used_once: bool) -> Wording:
        return Wording(
            *(self.sentences(phrase, language, dict(names), is_used_once) for language in LANGUAGES)
        )

    def sentences(
        self, phrase: Phrase, language: Language, japanese: Mapping[str, str], is_used_once: bool = False
    ) -> str:
        """Return the text in one language."""
        printer = JapanesePrinter if language == "ja" else EnglishPrinter
        try:
            return printer(japanese, self._row_for, is_used_once).text(phrase)
        except UnprintableError:
            return canonical_text(phrase, japanese)[language]

    @cached_property
    def _rows(self) -> list[tuple[type[Row], type[Row]]]:
        """Each printed row, with a class that reads the canonical wording for which it stands."""
        return [(row, self._prose.reverse(row)) for row in self._prose.rows("printed")]

    def _row_for(self, phrase: Phrase, language: Language) -> tuple[Phrase, str] | None:
        rows = [
            pair for pair in self._rows if isinstance(phrase, pair[0].kind) and getattr(pair[0], language)
        ]
        text = write(phrase, "en") if rows else ""
        for row, reverse in rows:
            could_fit = text.startswith(row.means.partition("{")[0])
            found = Parser(text, "en", self._with(reverse), {}).read(reverse) if could_fit else None
            if isinstance(found, Row) and not found.turns_you_around(phrase):
                return found, getattr(row, language)
        return None

    def _with(self, row: type[Row]) -> Entries:
        return lambda kind: [row] if kind is row else self._entries(kind)
