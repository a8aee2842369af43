"""What "their", "it" and "this" mean in a written game, whose rules speak of any player and of no card."""

from typing import TypeVar

from msgspec.structs import replace

from rules.effects.phrases.advanced.bases import Carrier, rewritten
from rules.effects.phrases.advanced.choices import ChooseCards
from rules.effects.phrases.cards import One, That, This
from rules.effects.phrases.lines import For
from rules.effects.phrases.players import YOU, OneOpponent, PlayerTerm, Side, Whose
from rules.effects.phrases.steps import Others
from rules.effects.prose.paraphrases import changed
from rules.effects.syntax.phrase import Phrase, Term
from rules.written.phrases.choices import Choose, OneCard, OnePlayer
from rules.written.phrases.conditions import Have
from rules.written.phrases.lines import EndsIf
from rules.written.phrases.moving import Give
from rules.written.phrases.names import OWNERS, THEIR, THEIR_SIDE
from rules.written.phrases.players import EachWith, Most, OpponentWith

P = TypeVar("P", bound=Phrase)


def _is_of_others(phrase: Phrase) -> bool:
    """Return whether "you", within a phrase, is each of the players that it names."""
    if isinstance(phrase, Give):
        return phrase.givers is not None
    if isinstance(phrase, Have | EndsIf | For):
        return phrase.players != YOU
    return isinstance(phrase, Others | EachWith | OpponentWith | Most)


def with_owners(tree: P) -> P:
    """Return a tree in which each "their" is the player who acts, or else the last one who was named."""
    named = "you"

    def visit(phrase: Phrase, is_theirs: bool) -> Phrase:
        nonlocal named
        if phrase in (THEIR, THEIR_SIDE):
            return OWNERS[Whose if phrase == THEIR else Side]["you" if is_theirs else named]
        if not isinstance(phrase, Term):
            within = is_theirs or _is_of_others(phrase)
            phrase = changed(phrase, lambda part: visit(part, within))
        if isinstance(phrase, OneOpponent | OnePlayer):
            named = "that"
        elif isinstance(phrase, PlayerTerm | Whose) and phrase.id in ("enemy", "that"):
            named = phrase.id
        return phrase.settled() or phrase

    return visit(tree, False) if any(each in (THEIR, THEIR_SIDE) for each in tree.walk()) else tree  # type: ignore[return-value]


def as_rule(tree: P) -> P:
    """Return a line of the game's own, in which "it" and "this card" are the card last spoken of.

    However a choice of one card is put, it is one with which a move can begin. A quoted ability is a card's.
    """

    def change(part: Phrase) -> Phrase | None:
        if isinstance(part, ChooseCards) and isinstance(part.cards, One):
            return Choose((OneCard(as_rule(part.cards.group)),))
        return That() if type(part) is This else part if isinstance(part, Carrier) else None

    return rewritten(tree, change)


def with_their(tree: Phrase) -> Phrase:
    """Return a tree to be shown, with "their" for "your" wherever that is another player."""

    def theirs(part: Phrase) -> Phrase | None:
        is_yours = isinstance(part, Whose | Side) and part.id == "you"
        return replace(part, english="their") if is_yours else None

    def outer(part: Phrase) -> Phrase | None:
        return rewritten(part, theirs) if _is_of_others(part) else None

    return outer(tree) or rewritten(tree, outer)
