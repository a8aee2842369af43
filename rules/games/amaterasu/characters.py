"""A deck list is a character: what it owns, what it lends and borrows, and what it plays. A4 to A6."""

from collections import Counter
from collections.abc import Iterator, Sequence

from rules.kernel import Breach, CardSet, Deck, Face, Lending, Options, check_size, plain, say

DIE_FACES = 6
MAX_TECHNIQUE = 6
USUAL_TECHNIQUE = 2
SECTIONS = ("starting", "found", "deck", "borrowed", "lent")
LENDING = Lending(usual="starting", spare="found", chosen="deck", lent="lent", borrowed="borrowed")


def played_faces(character: Deck, cards: CardSet) -> list[Face]:
    """A4: return the cards that a character plays, in the order of the die's faces."""
    return [cards[key] for key in LENDING.played(character)]


def technique_of(character: Deck) -> int:
    """A5: return how many dice a character rolls."""
    return character.numbers.get("technique", USUAL_TECHNIQUE)


def _copies(character: Deck, cards: CardSet, section: str) -> Counter[Face]:
    return Counter(character.faces(cards, section))


def check_character(character: Deck, cards: CardSet, options: Options) -> Iterator[Breach]:
    """A4 to A6: give what is wrong with one character's list."""
    played = played_faces(character, cards)
    yield from _check_six(played, "A4", "deck")
    if character.faces(cards, "deck"):
        yield from _check_six(character.faces(cards, "starting"), "A5", "starting")
    if not 1 <= (technique := technique_of(character)) <= MAX_TECHNIQUE:
        yield Breach("A5", say("breach.technique", technique=technique, most=MAX_TECHNIQUE))
    starting, found, borrowed, lent = (
        _copies(character, cards, section) for section in ("starting", "found", "borrowed", "lent")
    )
    for face in lent - found:
        reason = "lent_starting" if face in starting else "lent_unfound"
        yield Breach("A6", say(f"breach.{reason}", name=face.name))
    at_hand = starting + (found - lent) + borrowed
    for face in dict.fromkeys(played):
        if face not in at_hand:
            rule, reason = ("A6", "lent_played") if face in found else ("A5", "not_owned")
            yield Breach(rule, say(f"breach.{reason}", name=face.name))


def _check_six(faces: list[Face], rule: str, section: str) -> Iterator[Breach]:
    yield from check_size(rule, len(faces), DIE_FACES, line=f"{section}_size")
    namesakes: dict[str, list[Face]] = {}
    for face in faces:
        namesakes.setdefault(plain(face.name.en), []).append(face)
    for same in namesakes.values():
        if len(same) > 1:
            yield Breach("A4", say(f"breach.{section}_repeats", name=same[0].name, count=len(same)))


def check_loans(characters: Sequence[Deck], cards: CardSet, options: Options) -> Iterator[Breach]:
    """A6: every loan has a lender and a borrower, at two different seats."""
    lent = [_copies(each, cards, "lent") for each in characters]
    borrowed = [_copies(each, cards, "borrowed") for each in characters]
    all_lent, all_borrowed = sum(lent, Counter[Face]()), sum(borrowed, Counter[Face]())
    for face in all_lent | all_borrowed:
        from_itself = any(
            takes[face] > all_lent[face] - gives[face] for gives, takes in zip(lent, borrowed, strict=True)
        )
        if from_itself or all_borrowed[face] > all_lent[face]:
            yield Breach("A6", say("breach.no_lender", name=face.name))
        elif all_borrowed[face] < all_lent[face]:
            yield Breach("A6", say("breach.no_borrower", name=face.name))
