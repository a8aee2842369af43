"""Checks a deck against the lines of the section Decks."""

from collections.abc import Iterator, Sequence
from typing import Any

from rules.effects.phrases.nouns import Noun
from rules.effects.syntax.phrase import in_words
from rules.kernel.cards.deck_rules import Breach, check_copies
from rules.kernel.cards.decks import Deck
from rules.kernel.cards.faces import CardSet, Face
from rules.kernel.cards.house_rules import Options
from rules.kernel.table.state import Card
from rules.kernel.words import say
from rules.written.phrases.lines import DeckCopies, DeckSize
from rules.written.phrases.names import NamedNumber
from rules.written.play.game import TURNS
from rules.written.text.rule_lines import RuleLine


def _is_a(face: Face, noun: Noun) -> bool:
    no_match: Any = None  # the nouns of a sheet look at the face alone
    return noun.type in ("", face.type) and (
        noun.test is None or noun.test(no_match, Card(0, face, 0, 0, "", ""))
    )


def check_deck(lines: Sequence[RuleLine], deck: Deck, cards: CardSet, options: Options) -> Iterator[Breach]:
    """Give a breach for each line that the deck breaks."""
    if not deck.entries:
        yield Breach(TURNS, say("breach.empty"))
    for line in lines:
        if isinstance(tree := line.tree, DeckSize | DeckCopies):
            faces = [face for face in deck.faces(cards) if _is_a(face, tree.noun)]
            limit = tree.limit.value or 0
            if isinstance(tree.limit, NamedNumber):
                limit = options[tree.limit.setting.id]
            if isinstance(tree, DeckCopies):
                yield from check_copies(line.id, faces, limit or -1)
            elif (len(faces) > limit) - (len(faces) < limit) not in tree.extent.signs:
                text = say(
                    f"breach.{tree.extent.id}", count=len(faces), limit=limit, cards=in_words(tree.noun)
                )
                yield Breach(line.id, text)
