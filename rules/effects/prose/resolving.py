"""Working out what the rest of a line makes of "it", "their" and whatever else was left unsaid."""

from collections.abc import Sequence
from typing import NamedTuple, TypeVar

from msgspec.structs import replace

from rules.effects.phrases.advanced.bases import rewritten
from rules.effects.phrases.advanced.choices import ChooseCards, UpTo
from rules.effects.phrases.advanced.logic import Unless
from rules.effects.phrases.advanced.moments import InAnswerTo, RightAfter, WhenMeeting
from rules.effects.phrases.advanced.qualities import Per, Scaled
from rules.effects.phrases.advanced.timing import Delay
from rules.effects.phrases.card_verbs import (
    CardAction,
    Grant,
    LookAt,
    PutInDiscard,
    ReturnToDeck,
    ReturnToHand,
)
from rules.effects.phrases.cards import All, Cards, Fixed, One, Target, Targets, That, This
from rules.effects.phrases.conditions import Quantity
from rules.effects.phrases.deck_verbs import Dig
from rules.effects.phrases.entering import TakeControl
from rules.effects.phrases.groups import Group, Place
from rules.effects.phrases.lines import Body, For, From, Line, Once, Prefix, Resolves, When, Where
from rules.effects.phrases.nouns import CARD, Duration, Noun
from rules.effects.phrases.player_verbs import Discard, Draw, LoseTheGame, Negate, WinTheGame
from rules.effects.phrases.players import PlayerTerm, Side, Whose
from rules.effects.phrases.selectors import ForEach
from rules.effects.phrases.statics import Boost
from rules.effects.phrases.steps import Action, If, May, Others, Step
from rules.effects.phrases.tokens import Name, Signed
from rules.effects.prose.paraphrases import Fill, changed, noun_forms
from rules.effects.prose.unresolved import (
    IN_PLAY,
    ITS_OWNER,
    OWN_SIDE,
    UNSAID,
    Defining,
    FromPile,
    It,
    NoOpening,
    OnChosen,
    Picked,
    PickedSome,
    PlayOnly,
    ThatOne,
    mentions,
)
from rules.effects.syntax.phrase import Phrase, Term
from rules.kernel.words import Language

P = TypeVar("P", bound=Phrase)
_YOU: dict[type[Term], str] = {Whose: "your", Side: "friendly", PlayerTerm: "you"}
_NAMED: dict[str, dict[type[Term], str]] = {
    "enemy": {Whose: "your opponent's", Side: "enemy", PlayerTerm: "your opponent"},
    "that": {Whose: "that player's", PlayerTerm: "that player"},
}


class Reading(NamedTuple):
    """What a text means. With a `doubt`, which is the key of a problem, it may mean any of `phrases`."""

    phrases: tuple[Phrase, ...]
    doubt: str = ""


class _UnclearError(Exception):
    """The text has no meaning that could be offered."""


def resolved(phrase: Phrase, language: Language, fill: Fill) -> Reading:
    """Return the canonical phrases that a loosely read one could mean."""
    found: dict[Phrase, None] = {}
    doubts: list[str] = []
    for choice in (0, 1):
        try:
            found[_Resolver(language, fill, choice, doubts).visit(phrase)] = None
        except _UnclearError as unclear:
            return Reading((), str(unclear))
        if not doubts:
            break
    return Reading(tuple(found), doubts[0] if doubts else "")


def _of_their_own(part: Phrase) -> Phrase | None:
    """Return a group that names no side as the player's own, since one pays with one's own cards."""
    is_anyones = isinstance(part, Group) and not part.side and not part.within
    return replace(part, side=OWN_SIDE) if is_anyones else None


class _Resolver:
    """Goes through one line in order. Wherever it is in doubt, it takes the possibility numbered `choice`."""

    def __init__(self, language: Language, fill: Fill, choice: int, doubts: list[str]) -> None:
        self._language: Language = language
        self._fill, self._choice, self._doubts = fill, choice, doubts
        self._last: Phrase | None = This()  # the last card spoken of, or the verb that drew or discarded it
        self._other: Cards | None = None  # the last one that is not this card
        self._noun: Noun = CARD  # and what that was called
        self._said_this = self._was_paid = self._was_shown = self._moved_cards = False
        self._player = ""  # the id of the last other player spoken of
        self._players: PlayerTerm | None = None  # and the word for them, if it was not a possessive
        self._around: list[Phrase] = []
        self._where: Where | None = None
        self._from: list[Prefix] = []

    def _either(self, doubt: str, *options: P | None) -> P:
        possible: Sequence[P] = [each for each in options if each is not None]
        if not possible:
            raise _UnclearError(doubt)
        self._doubts.append(doubt)
        return possible[min(self._choice, len(possible) - 1)]

    def visit(self, phrase: Phrase) -> Phrase:
        if isinstance(phrase, Line):
            return _Resolver(self._language, self._fill, self._choice, self._doubts)._line(phrase)
        if isinstance(phrase, It | ThatOne):
            return self._card_meant(phrase)
        if isinstance(phrase, FromPile):
            return self._lying(phrase)
        if isinstance(phrase, Whose | Side | PlayerTerm):
            return self._player_meant(phrase)
        if isinstance(phrase, Per):  # it is counted as the line's own player sees the table
            around, self._around = self._around, [phrase]
            counted = changed(phrase, self.visit)
            self._around = around
            return counted
        if isinstance(phrase, Defining):
            return self._defined(phrase)
        if phrase == UNSAID:
            return self._duration_meant()
        if isinstance(phrase, NoOpening | PlayOnly):
            raise _UnclearError("unclear_timing")
        if isinstance(phrase, Unless) and phrase.players == ITS_OWNER:
            phrase = replace(phrase, payment=rewritten(phrase.payment, _of_their_own))
        if isinstance(phrase, OnChosen):
            raise _UnclearError("unclear_card")
        if isinstance(phrase, Group):
            phrase = replace(phrase, details=tuple(each for each in phrase.details if each != IN_PLAY))
        if isinstance(phrase, One) and self._was_shown and not (phrase.group.side or phrase.group.within):
            self._was_shown = False
            phrase = self._among_shown(phrase) if isinstance(self._around[-1], CardAction) else phrase
        if isinstance(phrase, Picked | PickedSome):
            phrase = self._aimed(phrase)
        if isinstance(phrase, Scaled):  # settling its step scales it again
            return phrase.base
        if isinstance(phrase, Signed) and isinstance(phrase.amount, Scaled):
            return replace(phrase, amount=phrase.amount.base)
        self._around.append(phrase)
        settled = phrase if isinstance(phrase, Term) else changed(phrase, self.visit).settled()
        self._around.pop()
        if settled is None:
            raise _UnclearError("unclear_card")
        self._note(settled)
        return settled

    def _aimed(self, cards: Picked | PickedSome) -> Cards:
        may_aim = not cards.group.hidden and not any(isinstance(a, Others | ForEach) for a in self._around)
        if isinstance(cards, PickedSome):
            return (Targets if may_aim else UpTo)(cards.group, cards.count)
        return (Target if may_aim else One)(cards.group)

    def _line(self, line: Line) -> Line:
        limits = [
            each
            for prefix in line.prefixes
            for each in (prefix.limit.limits if isinstance(prefix.limit, PlayOnly) else [prefix.limit])
        ]
        body = self._opened(line, line.body) if isinstance(line.body, NoOpening) else line.body
        line = changed(replace(line, prefixes=tuple(map(Prefix, limits)), body=body), self.visit)
        if line.where and self._where:
            raise _UnclearError("undefined_x")
        always_holds = self._fill(Prefix, "while this is a card,")  # "while this is in play"
        prefixes = [each for each in line.prefixes if each != always_holds]
        prefixes += [each for each in self._from[:1] if each not in prefixes]
        return replace(line, prefixes=tuple(prefixes), where=line.where or self._where)

    def _lying(self, phrase: FromPile) -> Phrase:
        """Return the card of "this card from your hand", and note that the line works from there.

        It does not if the line's trigger is about this card, and so is what sent it there.
        """
        cards = self.visit(phrase.cards)
        is_its_own = any(
            getattr(each, "cards", 0) == This() for each in self._around if isinstance(each, Body)
        )
        if isinstance(cards, This) and not is_its_own:
            if (limit := From(phrase.pile).settled()) is None:
                raise _UnclearError("unclear_card")
            self._from.append(Prefix(limit))  # type: ignore[arg-type]
        return cards

    def _opened(self, line: Line, body: Resolves) -> Body:
        """Return the body for an effect with no opening: when played, or with "once a turn" activated."""
        played, activated = (
            self._fill(Body, f"{o}: {{e}}", e=body.effect) for o in ("when played", "activate")
        )
        limits, first = [prefix.limit for prefix in line.prefixes], body.effect.sentences[0]
        if activated and any(isinstance(each, Once) for each in limits):
            return activated
        is_theirs = isinstance(first.step, Others) and getattr(first.step.players, "id", "") == "enemy"
        ending = first.step.action if isinstance(first.step, Others) and is_theirs else first.step
        if isinstance(first, If) and isinstance(ending, WinTheGame | LoseTheGame) and not limits:
            verb = "win" if isinstance(ending, WinTheGame) != is_theirs else "lose"
            always = self._fill(Body, f"for you: you {verb} if {{c}}", c=first.conditions)
            return self._either("unclear_timing", always if len(body.effect.sentences) == 1 else None, played)
        if isinstance(first.step, Delay) and first.step.turn.id == "this" and not limits:  # or of each turn
            each_turn = replace(
                body.effect, sentences=(replace(first, step=first.step.action), *body.effect.sentences[1:])
            )
            trigger = self._fill(Body, "at the {o} of your turn: {e}", o=first.step.occasion, e=each_turn)
            return self._either("unclear_timing", trigger, played)
        if played and all(isinstance(each, PlayOnly) for each in limits):
            return played
        return self._either("unclear_timing", activated, played)

    def _defined(self, phrase: Defining) -> Phrase:
        around, self._around = self._around, []  # X is read as the line's own player sees the table
        quantity = self.visit(phrase.quantity)
        if quantity == self._fill(Quantity, "that amount") and self._moved_cards:
            if isinstance(self._last, Discard):  # it leaves no "those cards" to count
                raise _UnclearError("undefined_x")
            quantity = self._fill(Quantity, "the number of those cards") or quantity
        where = self._fill(Where, ", where X is {x}", x=quantity)
        self._around = around
        if where is None or self._where not in (None, where):
            raise _UnclearError("undefined_x")
        self._where = where
        return self.visit(phrase.step)

    def _note(self, phrase: Phrase) -> None:
        """Keep track of what "it" would now mean."""
        within = self._around[-1] if self._around else None
        self._moved_cards |= isinstance(phrase, Discard | PutInDiscard | ReturnToDeck | ReturnToHand)
        if isinstance(phrase, CardAction):
            self._was_shown = isinstance(phrase, LookAt) and mentions(phrase, Place)
        if isinstance(phrase, This):
            self._last, self._said_this = phrase, True
        elif isinstance(phrase, Draw | Discard):
            self._last = phrase
        elif isinstance(phrase, Others):  # what another player's step acted on is not kept
            self._last = self._other = None
        elif isinstance(phrase, Fixed) and not isinstance(phrase, All):
            self._spoke_of(phrase, self._noun if isinstance(phrase, That) else CARD)
        elif isinstance(phrase, Cards) and isinstance(within, Step | Resolves | RightAfter):
            self._spoke_of(That(), phrase.group.noun if hasattr(phrase, "group") else CARD)
        elif isinstance(phrase, Group) and isinstance(within, Step | InAnswerTo | WhenMeeting):
            subject = self._last
            self._spoke_of(That(), phrase.noun)
            if isinstance(within, WhenMeeting) and isinstance(subject, This):
                self._last = subject
        elif isinstance(phrase, Dig | Negate) or (isinstance(phrase, Name) and isinstance(within, Action)):
            self._spoke_of(That(), CARD)

    def _spoke_of(self, cards: Cards, noun: Noun) -> None:
        self._last = self._other = cards
        self._noun, self._was_paid = noun, any(isinstance(each, May) for each in self._around[:-1])
        self._was_paid &= any(isinstance(each, CardAction) for each in self._around[-1:])

    def _card_meant(self, word: It | ThatOne) -> Cards:
        last, other = self._last, self._other
        meant: Cards
        if isinstance(word, ThatOne):
            differs = bool(word.noun.type and self._noun.type) and word.noun.type != self._noun.type
            meant = other if other and not differs else self._unspoken(word.noun)
        elif isinstance(last, This):
            meant = self._either("unclear_card", other, last) if other and not self._is_rewarded() else last
        elif isinstance(last, Cards):
            meant = self._either("unclear_card", last, This()) if self._said_this and self._was_paid else last
        elif (
            isinstance(last, Discard)
            and self._said_this
            and not other
            and isinstance(self._around[-1], Grant)
        ):
            meant = This()
        else:
            meant = self._either("unclear_card", other, This() if self._said_this else None)
        self._last = meant
        return meant

    def _is_rewarded(self) -> bool:
        """Whether "it" gets a bonus for meeting another card, and so is the subject of the trigger."""
        quality = getattr(self._around[-1], "quality", None)
        is_bonus = isinstance(quality, Boost) and all(each.by.sign > 0 for each in quality.changes)
        return is_bonus and any(isinstance(each, WhenMeeting) for each in self._around)

    def _among_shown(self, cards: One) -> Cards:
        """After a look at a hand or a deck, "choose a card" is one of those."""
        among = self._fill(Cards, "a {group} from among them", group=cards.group)
        if among and isinstance(self._around[-1], ChooseCards):
            return among
        return self._either("unclear_card", among, cards)

    def _unspoken(self, noun: Noun) -> Cards:
        """Return what "that event" means if none was named: this card's, unless a trigger has another."""
        own = self._fill(Fixed, f"this card's {noun_forms(noun)[0]}")
        triggers = [each.happening.english for each in self._around if isinstance(each, When)]
        if own and all(each.startswith("becomes") for each in triggers):
            return own
        return self._either("unclear_card", own, That())

    def _duration_meant(self) -> Duration:
        for_good, this_turn = (self._fill(Duration, each) for each in ("for good", "this turn"))
        if for_good and isinstance(self._around[-1], TakeControl):
            return for_good
        return self._either("unclear_duration", this_turn, for_good)

    def _player_meant(self, word: Whose | Side | PlayerTerm) -> Phrase:
        """Return the canonical word for a player. In another's step its "your" means them, unlike prose."""
        kind = next(each for each in _YOU if isinstance(word, each))
        actors = [a for a in self._around if isinstance(a, Others | For) and a.players is not word]
        is_theirs = any(isinstance(a, Others) and getattr(a.players, "id", "") != "you" for a in actors)
        unless = next((each for each in self._around if isinstance(each, Unless)), None)
        if word.id == "own" or (word.id == "they" and actors):
            return self._term(kind, _YOU[kind])
        if word.id == "they" and self._player not in _NAMED and self._players and kind is PlayerTerm:
            return self._players
        if word.id == "they" and not self._player:
            return self._either("unclear_player", self._term(kind, _NAMED["enemy"][kind]))
        if word.id == "they":
            return self._term(kind, _NAMED.get(self._player, {}).get(kind, ""))
        if word == ITS_OWNER and isinstance(getattr(unless, "action", 0), Negate):  # none is negated yet
            return self._term(kind, "that effect's player")
        if word == ITS_OWNER:
            owner = self._term(kind, "that card's owner")
            if isinstance(self._last, That) and not self._was_paid:
                return owner
            return self._either("unclear_card", owner if self._other else self._term(kind, "you"))
        if is_theirs and word.id in ("you", "enemy"):
            is_reflexive = self._language == "ja" and word.id == "you" and self._in_own_deck_or_hand()
            return word if is_reflexive else self._either("unclear_player", self._term(kind, _YOU[kind]))
        if word.id != "you" or type(word) not in _YOU:  # a game may have its own word, such as "the solver"
            self._player = "that" if word.id.startswith("target") or word.id == "all" else word.id
            self._players = word if isinstance(word, PlayerTerm) else self._players
        return word

    def _in_own_deck_or_hand(self) -> bool:
        place = self._around[-1]
        looks = any("look" in each.en for each in self._around)
        return isinstance(place, Place) and place.pile.hidden and not looks

    def _term(self, kind: type[Term], wording: str) -> Phrase:
        if not wording or (term := self._fill(kind, wording)) is None:
            raise _UnclearError("unclear_player")
        return term
