"""What "their", "it" and "this" mean in a written game, whose rules speak of any player and of no card."""

from itertools import pairwise
from typing import TypeVar

from msgspec.structs import replace

from rules.effects.phrases.advanced.bases import Carrier, rewritten
from rules.effects.phrases.advanced.choices import ChooseCards
from rules.effects.phrases.advanced.qualities import Per
from rules.effects.phrases.cards import One, That, This
from rules.effects.phrases.groups import Place
from rules.effects.phrases.lines import For
from rules.effects.phrases.players import YOU, OneOpponent, PlayerTerm, Side, Whose
from rules.effects.phrases.steps import Effect, If, Others
from rules.effects.prose.paraphrases import changed
from rules.effects.prose.unresolved import mentions
from rules.effects.syntax.phrase import Phrase, Term
from rules.written.phrases.choices import Choose, OneCard, OnePlayer
from rules.written.phrases.conditions import Have
from rules.written.phrases.lines import EndsIf
from rules.written.phrases.measures import PerTheirs
from rules.written.phrases.moving import Draw, DrawIt, Give, Put, ShuffleInto
from rules.written.phrases.names import OWNERS, THEIR, THEIR_SIDE, YOUR, ThePlace
from rules.written.phrases.players import EachWith, Most, OpponentWith

P = TypeVar("P", bound=Phrase)


def _is_of_others(phrase: Phrase) -> bool:
    """Return whether "you", within a phrase, is each of the players that it names."""
    if isinstance(phrase, Give):
        return phrase.givers is not None
    if isinstance(phrase, Have | EndsIf | For):
        return phrase.players != YOU
    return isinstance(phrase, Others | EachWith | OpponentWith | Most)


def _is_unsaid(phrase: Phrase) -> bool:
    return isinstance(phrase, ThePlace) or phrase in (THEIR, THEIR_SIDE)


def _said_as_their(part: Phrase) -> Phrase | None:
    is_yours = isinstance(part, Whose | Side) and part.id == "you"
    return replace(part, english="their", japanese=THEIR.japanese) if is_yours else None


def _is_unowned(phrase: Phrase) -> bool:
    return _is_unsaid(phrase) and not (isinstance(phrase, ThePlace) and getattr(phrase.pile, "shared", False))


def with_owners(tree: P) -> P:
    """Return a tree that says whose each zone and card is.

    "Their" is the player who acts, or else the last one who was named.
    """
    named = "you"

    def visit(phrase: Phrase, is_theirs: bool, parent: Phrase | None = None) -> Phrase:
        nonlocal named
        if isinstance(phrase, ThePlace) and not getattr(phrase.pile, "shared", False):
            may_leave_play = isinstance(parent, Put | ShuffleInto) and not mentions(parent.cards, Place)
            return phrase if may_leave_play and phrase.is_owners else Place(YOUR, phrase.pile)
        if phrase in (THEIR, THEIR_SIDE):
            return OWNERS[Whose if phrase == THEIR else Side]["you" if is_theirs else named]
        if isinstance(phrase, Per) and is_theirs and any(map(_is_unowned, phrase.walk())):
            return PerTheirs(rewritten(changed(phrase, lambda part: visit(part, True)), _said_as_their))
        if not isinstance(phrase, Term):
            within, whole = is_theirs or _is_of_others(phrase), phrase
            phrase = changed(phrase, lambda part: visit(part, within, whole))
        if isinstance(phrase, OneOpponent | OnePlayer):
            named = "that"
        elif isinstance(phrase, PlayerTerm | Whose) and phrase.id in ("enemy", "that"):
            named = phrase.id
        return phrase.settled() or phrase

    return visit(tree, False) if any(map(_is_unsaid, tree.walk())) else tree  # type: ignore[return-value]


def as_rule(tree: P) -> P:
    """Return a line of the game's own, in which "it" and "this card" are the card last spoken of.

    However a choice of one card is put, it is one with which a move can begin. A quoted ability is a card's.
    """

    def change(part: Phrase) -> Phrase | None:
        if isinstance(part, ChooseCards) and isinstance(part.cards, One):
            return Choose((OneCard(as_rule(part.cards.group)),))
        return That() if type(part) is This else part if isinstance(part, Carrier) else None

    return rewritten(rewritten(tree, change), _asking_of_draws)


def _asking_of_draws(part: Phrase) -> Phrase | None:
    """In "draw 1; if it is a heart, …", it is the card that was drawn, whatever was chosen before."""
    if not isinstance(part, Effect):
        return None
    sentences = list(rewritten(part, _asking_of_draws).sentences)
    for at, (each, following) in enumerate(pairwise(part.sentences)):
        if type(each.step) is Draw and isinstance(following, If) and mentions(following.conditions, That):
            sentences[at] = replace(each, step=DrawIt(each.step.count))
    return Effect(tuple(sentences))


def with_their(tree: Phrase) -> Phrase:
    """Return a tree to be shown, with "their" for "your" wherever that is another player."""

    def theirs(part: Phrase) -> Phrase | None:
        is_yours = isinstance(part, Whose | Side) and part.id == "you"
        return replace(part, english="their") if is_yours else None

    def outer(part: Phrase) -> Phrase | None:
        return rewritten(part, theirs) if _is_of_others(part) else None

    return outer(tree) or rewritten(tree, outer)
