"""Printing a tree as a card would have it. What is printed reads back as the same tree.

A phrase is printed in its canonical wording, unless its language's printer knows a better one. So a game's
own phrases need nothing here, and may have rows in the `printed` section of its table.
"""

import re
from collections.abc import Callable, Mapping
from typing import Any, ClassVar

from rules.effects.phrases.advanced.keywords import Keywords
from rules.effects.phrases.advanced.timing import Delay
from rules.effects.phrases.card_verbs import PutInDiscard
from rules.effects.phrases.cards import All, Cards, One, Several, This
from rules.effects.phrases.groups import Group, Place
from rules.effects.phrases.lines import For, Line, OnTurn, Timing, When, WhenPlayed, While
from rules.effects.phrases.player_verbs import Discard, LoseTheGame, WinTheGame
from rules.effects.phrases.players import YOU, PlayerTerm, Side, Whose
from rules.effects.phrases.selectors import AtRandom
from rules.effects.phrases.steps import If, Others
from rules.effects.phrases.tokens import Amount
from rules.effects.prose.unresolved import THEIR, THEY, mentions
from rules.effects.syntax.phrase import MANY, Phrase, Token, joined, spelled
from rules.kernel.words import Language

Words = list[str]
# Gives the blanks of a game's printed row that fits a phrase, and the row's wording.
FindRow = Callable[[Phrase, Language], tuple[Phrase, str] | None]

CAPITAL = "\0"  # stands before a word that begins a sentence
_YOURS = re.compile("^your?$|自分")


class UnprintableError(Exception):
    """Prose has no way to say it that could not be misread, so the line keeps its canonical wording."""


class Printer:
    """Prints one line. A subclass for each language says what it does better, in `better`."""

    language: ClassVar[Language]

    def __init__(self, japanese: Mapping[str, str], find_row: FindRow, is_used_once: bool = False) -> None:
        self._japanese, self._find_row, self._is_used_once = japanese, find_row, is_used_once
        self.around: list[Phrase] = []

    def text(self, phrase: Phrase) -> str:
        """Return a line, or some steps, as sentences. Raises `UnprintableError`."""
        words = self.polished([CAPITAL, *self.words(phrase)])
        is_ended = words[-1][-1] in ".。" or isinstance(getattr(phrase, "body", None), Keywords)
        words += [] if is_ended else ["。" if self.language == "ja" else "."]
        capitals = {at + 1 for at, word in enumerate(words) if word == CAPITAL}
        words = [
            word[:1].upper() + word[1:] if at in capitals and self.language == "en" else word
            for at, word in enumerate(words)
        ]
        return joined([word for word in words if word != CAPITAL], self.language)

    def polished(self, words: Words) -> Words:
        """Return the words of a whole text, with whatever depends on their neighbours put right."""
        return words

    def better(self, phrase: Phrase, number: int) -> Words | None:
        """Return the words for a phrase, or None if its own wording will do."""
        raise NotImplementedError

    def words(self, phrase: Phrase, number: int = MANY) -> Words:
        if isinstance(phrase, Token):
            return [phrase.write(self.language, self._japanese)]
        if self.is_theirs and isinstance(phrase, Whose | PlayerTerm | Side) and phrase.id in ("you", "enemy"):
            if phrase.id == "enemy" or not (type(phrase) is Whose or phrase == YOU):
                raise UnprintableError
            phrase = THEY if phrase == YOU else THEIR
        row = self._find_row(phrase, self.language)
        if isinstance(phrase, PutInDiscard) and (from_hand := _as_discard(phrase)):
            phrase = from_hand
        if isinstance(phrase, When) and isinstance(phrase.cards, This) and phrase.happening.id == "played":
            raise UnprintableError  # in prose it is "when played"
        self.around.append(phrase)
        try:
            if row:
                return self.filled(*row, number)
            if getattr(phrase, "binds_you", False):
                return self.said_of_players(phrase, number)
            words = self.better(phrase, number)
            return self.filled(phrase, phrase.wording(self.language), number) if words is None else words
        finally:
            self.around.pop()

    def filled(self, phrase: Phrase, wording: str, number: int = MANY, **given: Words) -> Words:
        """Return a wording with a phrase's parts in its blanks, or the words that are `given` for them."""
        if self.is_theirs and any(_YOURS.search(word) for word in re.findall(r"[^\s\[\]|~]+", wording)):
            raise UnprintableError

        def blank(name: str, part: Phrase, agreeing: int) -> Words:
            return given[name] if name in given else self.words(part, agreeing)

        return list(spelled(phrase, wording, number, blank))

    @property
    def parent(self) -> Phrase | None:
        """The phrase around the one that is being printed."""
        return self.around[-2] if len(self.around) > 1 else None

    @property
    def is_theirs(self) -> bool:
        """Whether the canonical "you" would now mean some other player."""
        return any(isinstance(each, _Theirs) for each in self.around)

    def theirs(self, actor: Others | For, make: Callable[[], Words]) -> Words:
        """Return the words for what other players do."""
        if getattr(actor.players, "id", "") == "you":
            return make()
        self.around.insert(0, _Theirs())
        words = make()
        del self.around[0]
        return words

    def said_of_players(self, phrase: Any, number: int = MANY) -> Words:
        """Return a phrase that names some `players`, and in the rest of which "you" means them."""
        subject, wording = self.words(phrase.players), phrase.wording(self.language)
        return self.theirs(phrase, lambda: self.filled(phrase, wording, number, players=subject))

    def needs_no_opening(self, line: Line) -> bool:
        """Return whether a line is what playing its card does, and reads back so without saying it."""
        if not (self._is_used_once and isinstance(line.body, WhenPlayed) and len(self.around) == 1):
            return False
        first = line.body.effect.sentences[0]
        ends = isinstance(first, If) and mentions(first.step, WinTheGame, LoseTheGame)
        are_times = all(isinstance(each.limit, OnTurn | Timing | While) for each in line.prefixes)
        return are_times and not ends and not isinstance(first.step, Delay)


class _Theirs(Phrase, frozen=True):
    """Marks, among the phrases around one, that it is another player's."""


def _as_discard(phrase: PutInDiscard) -> Phrase | None:
    """Return "discard a card" for "discard a card in your hand"."""
    cards = phrase.cards
    if not isinstance(cards, One | Several) or not cards.group.any_card or cards.group.within is None:
        return None
    place = cards.group.within.place
    if (place.whose.id, place.pile.id) != ("you", "hand"):
        return None
    return Discard(cards.count if isinstance(cards, Several) else Amount(1))


def whole_hand(cards: Cards) -> Place | None:
    """Return the hand that some cards are all of, if they are."""
    if not isinstance(cards, All) or not cards.group.any_card or cards.group.side:
        return None
    within = cards.group.within
    return within.place if within and within.place.pile.id == "hand" else None


def is_discarded_from_play(group: Group, around: list[Phrase]) -> bool:
    """Return whether a group must say that it is in play, as "discard a creature" is from the hand."""
    verb, cards = ([Phrase(), Phrase(), *around])[-3:-1]
    is_chosen = isinstance(verb, PutInDiscard) and isinstance(cards, One | Several | AtRandom)
    return is_chosen and not group.within and not group.zones and (group.any_card or not group.side)
