"""Refuses a line that would give a hidden card away before anybody has done anything.

A rule may act on what a hand holds, as scoring one does. What is offered to a player, and what always
holds, may rest only on cards that the player sees.
"""

from collections.abc import Iterator

from rules.effects.phrases.lines import Line, Resolves
from rules.effects.phrases.players import YOU, Players
from rules.effects.syntax.phrase import Phrase, in_words
from rules.written.phrases.choices import is_in_sight
from rules.written.phrases.conditions import Have
from rules.written.phrases.measures import NumberOwned, ReadsCards
from rules.written.text.problems import mistake


def peeks(phrase: Phrase) -> Iterator[ReadsCards]:
    """Give the parts of a phrase that read hidden cards."""
    return (each for each in phrase.walk() if isinstance(each, ReadsCards) and each.peeks)


def check_offer(phrase: Phrase) -> None:
    """Check that a phrase reads no hidden cards but its player's own."""
    for part in phrase.walk():
        is_of_others = isinstance(part, Players) or (isinstance(part, Have) and part.players != YOU)
        for each in peeks(part) if is_of_others or isinstance(part, ReadsCards) else ():
            if is_of_others or isinstance(each, NumberOwned) or not is_in_sight(each.group):
                raise mistake("peeks_to_offer", cards=in_words(each.group))


def check_standing(phrase: Phrase) -> None:
    """Check that a phrase reads no hidden cards at all."""
    for each in peeks(phrase):
        raise mistake("peeks_always", cards=in_words(each.group))


def check_ability(line: Line) -> None:
    """Check a card's line, or one like it. Its first step decides whether it can be used."""
    if not isinstance(line.body, Resolves):
        check_standing(line)
        return
    for prefix in line.prefixes:
        check_standing(prefix)
    check_offer(line.body.effect.sentences[0])
