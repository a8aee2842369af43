"""C1: the rules for a deck list, which holds a sponsor, a runs deck and a gear deck."""

from collections import Counter
from collections.abc import Iterator

from rules.games.cyberpunk.card_types import DECKS, section_of
from rules.kernel import Breach, CardSet, Deck, Options, check_copies, check_size, say

SECTIONS = ("sponsor", *DECKS)
MAX_COPIES = 4


def check_deck(deck: Deck, cards: CardSet, options: Options) -> Iterator[Breach]:
    """Give each way in which a list breaks C1.

    A list with no headings is sorted by its cards' types, and so has no card in the wrong deck.
    """
    has_headings = any(entry.section in DECKS for entry in deck.entries)
    sizes: Counter[str] = Counter()
    for entry in deck.entries:
        face = cards[entry.key]
        home = section_of(face)
        if has_headings and entry.section != home:
            found, wanted = say(f"section.{entry.section or SECTIONS[0]}"), say(f"section.{home}")
            yield Breach("C1", say("breach.wrong_deck", name=face.name, found=found, wanted=wanted))
        else:
            sizes[home] += entry.count
    sponsors = [face.name for face in deck.faces(cards) if face.type == "sponsor"]
    if len(sponsors) != 1:
        yield Breach("C1", say("breach.sponsors" if sponsors else "breach.no_sponsor", names=sponsors))
    for section in DECKS:
        yield from check_size(
            "C1", sizes[section], options["min_deck"], at_least=True, line=f"short_{section}"
        )
    faces = [face for face in deck.faces(cards) if face.type != "sponsor"]
    yield from check_copies("C1", [face for face in faces if "legendary" not in face.words], MAX_COPIES)
    yield from check_copies("C1", [face for face in faces if "legendary" in face.words], 1, line="legendary")
