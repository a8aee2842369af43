"""Phrases whose meaning depends on the rest of the line, such as "it". `resolving` replaces them all.

Nobody types a wording with a §. The tables of synonyms and paraphrases lead to it.
"""

from rules.effects.phrases.advanced.choices import UpTo
from rules.effects.phrases.cards import Choice, Named, One, This
from rules.effects.phrases.conditions import Quantity
from rules.effects.phrases.groups import Detail, Within
from rules.effects.phrases.lines import Limit, Resolves
from rules.effects.phrases.nouns import Duration, Noun, Pile, Trait
from rules.effects.phrases.players import PlayerTerm, Side, Whose
from rules.effects.phrases.steps import Action, Step
from rules.effects.syntax.phrase import Phrase, Term


class It(Named, frozen=True):
    en = "[it~them|they|he|she|him|her]"
    ja = "[それ~それら]"


class ThatOne(Named, frozen=True):
    """A card that was spoken of before, and is not this one."""

    noun: Noun
    en = "[that~those|the chosen] {noun}"
    ja = "[その~それらの|選んだ|対象の]{noun}"


class FromPile(Named, frozen=True):
    """A card with where it lies. Said of this card, it may be where the line works from."""

    cards: Named
    pile: Pile
    en = "{cards} from [your~the|] {pile}"
    ja = "[自分の~]{pile}[の~にある|から]{cards}"

    def settled(self) -> Phrase | None:
        return self if isinstance(self.cards, This | It | ThatOne) else None


class Picked(One, frozen=True):
    """A card that is chosen before the verb is said. It is a target, where a target can stand."""


class PickedSome(UpTo, frozen=True):
    """`Picked`, for up to so many cards."""


class HeldBy(Detail, frozen=True):
    """A group's side, where a detail would stand: "you control"."""

    side: Side
    en = "§held {side}"
    ja = "{side}"


class Lying(Detail, frozen=True):
    """A group's place, before its last detail."""

    within: Within
    en = ja = "{within}"


class Having(Detail, frozen=True):
    """A group's adjective, where a detail would stand."""

    trait: Trait
    en = "[that is~that are|which is|which are] {trait}"
    ja = "{trait}"


class OnChosen(Detail, frozen=True):
    """A group's host, which is chosen first in a step of its own: "all gear on target runner"."""

    host: Choice
    en = ja = "attached to {host}"


class InPlay(Term, Detail, frozen=True):
    """Says outright that a group is in play, where a verb would make it mean the hand."""


class NoOpening(Resolves, frozen=True):
    """An effect that does not say when it happens."""

    en = ja = "§bare {effect}"


class PlayOnly(Limit, frozen=True):
    """Limits that say when a card can be played."""

    limits: tuple[Limit, ...]
    en = "[play~use|cast] [this~] [only~] {limits:,}"
    ja = "{limits:、}[に~][のみ~だけ|]プレイできる"


class Defining(Action, frozen=True):
    """A step that says what its X is."""

    quantity: Quantity
    step: Step
    en = ja = "§x {quantity} §in {step}"


IN_PLAY = InPlay("in_play", "in play", "場の")
UNSAID = Duration("unsaid", "[~]", "[~]")
THEY = PlayerTerm("they", "they", "自身", plural=True)
THEIR = Whose("they", "their", "自身の")
THEIR_SIDE = Side("they", "their", "自身の")
ITS_OWNER = PlayerTerm("its_owner", "its [owner~controller]", "その[持ち主~コントローラー|オーナー]")
OWN = Whose("own", "§own", "§own")
OWN_SIDE = Side("own", "§own", "§own")

FIRST = (It,)  # "it" is also a spelling of "that card", which is never this card
LAST = (
    *(ThatOne, FromPile, HeldBy, Lying, Having, OnChosen, NoOpening, PlayOnly, Defining),
    *(IN_PLAY, UNSAID, THEY, THEIR, THEIR_SIDE, ITS_OWNER, OWN, OWN_SIDE),
)


def mentions(phrase: Phrase, *kinds: type[Phrase]) -> bool:
    """Return whether a phrase has one of these kinds within it."""
    return any(isinstance(each, kinds) for each in phrase.walk())
