"""C1: a sponsor, a runs deck and a gear deck."""

from collections import Counter
from collections.abc import Iterator

from rules.games.cyberpunk.kinds import DECKS, section_of
from rules.kernel import Breach, CardSet, Deck, Options, say

SECTIONS = ("sponsor", *DECKS)
MAX_COPIES = 4


def check_deck(deck: Deck, cards: CardSet, options: Options) -> Iterator[Breach]:
    """A list with no headings is sorted by its cards' types, and so has no card in the wrong deck."""
    has_headings = any(entry.section in DECKS for entry in deck.entries)
    sizes: Counter[str] = Counter()
    copies: Counter[str] = Counter()
    for entry in deck.entries:
        face = cards[entry.key]
        home = section_of(face)
        copies[entry.key] += entry.count
        if has_headings and entry.section != home:
            found, wanted = say(f"section.{entry.section or SECTIONS[0]}"), say(f"section.{home}")
            yield Breach("C1", say("breach.wrong_deck", name=face.name, found=found, wanted=wanted))
        else:
            sizes[home] += entry.count
    sponsors = [face.name for face in deck.faces(cards) if face.type == "sponsor"]
    if len(sponsors) != 1:
        yield Breach("C1", say("breach.sponsors" if sponsors else "breach.no_sponsor", names=sponsors))
    for section in DECKS:
        if sizes[section] < options["min_deck"]:
            text = say(f"breach.short_{section}", size=sizes[section], wanted=options["min_deck"])
            yield Breach("C1", text)
    for key, count in copies.items():
        face = cards[key]
        limit = 1 if "legendary" in face.words else MAX_COPIES
        if count > limit and face.type != "sponsor":
            breach = "breach.legendary" if limit == 1 else "breach.copies"
            yield Breach("C1", say(breach, name=face.name, count=count, limit=limit))
