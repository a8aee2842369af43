"""Moments: one card meeting another, the time just after an event, and ending a fight."""

from typing import ClassVar

from rules.effects.phrases.advanced.bases import Remembers, Tracked
from rules.effects.phrases.advanced.events import TrackedHappening, this_turn
from rules.effects.phrases.cards import Cards, Fixed, One
from rules.effects.phrases.conditions import all_public
from rules.effects.phrases.groups import Group
from rules.effects.phrases.lines import Limit, Resolves, When
from rules.effects.phrases.nouns import Deed, Happening, Occasion
from rules.effects.phrases.player_verbs import Instant
from rules.effects.phrases.players import Players
from rules.effects.runtime.context import Context
from rules.effects.runtime.tracking import BEGINS, FOR_THE_FIGHT, UNDERGOES
from rules.effects.syntax.phrase import Phrase, Term
from rules.kernel.layout import EVERYONE
from rules.kernel.table.state import Card, Event

# The usual names of the events that begin a fight, or a part of it.
_DECLARATIONS = ("attacks", "attacked", "struck", "blocks", "defends", "guards", "sent")


def undergoing(name: str, english: str, japanese: str) -> Happening:
    """Return the word for an event as its `other` card sees it: `undergoing("blocks", "is blocked", …)`."""
    return TrackedHappening(UNDERGOES + name, english, japanese)


class _PhaseStart(Occasion, Remembers, frozen=True):
    def event_name(self) -> str:
        return self.id

    def counts(self, ctx: Context, event: Event) -> bool:
        return True


def phase_start(phase: str, english: str, japanese: str) -> Occasion:
    """Return the word for the start of a phase, given the phase's id and names. The runtime reports it."""
    return _PhaseStart(BEGINS + phase, f"{english} phase", f"{japanese}フェイズ開始時")


class Encounter(Term, frozen=True):
    """An event that has an `other` card: `Encounter("attacks", "[attacks|attack]", "を攻撃した")`."""


class WhenMeeting(Resolves, Tracked, frozen=True):
    """A trigger on what a card does to another of some kind."""

    cards: Cards
    encounter: Encounter
    other: Group
    en = "[when~whenever] {cards} {encounter} [a~an] {other!1}: {effect!m}"
    ja = "{cards}が{other}{encounter}とき：{effect}"
    sample = "when this destroys an enemy card: draw 1"

    def settled(self) -> Phrase | None:
        is_any = self.encounter.id == "destroys" and self.other.any_card and not self.other.side
        has_subject = When(self.effect, self.cards, Happening("", "", "")).settled() is not None
        return self if has_subject and not is_any and not self.other.within else None

    def keys(self) -> list[str]:
        return [f"when:{self.encounter.id}"]

    def answers(self, ctx: Context, event: Event) -> bool:
        card, other = ctx.game.by_id.get(event.card), ctx.game.by_id.get(event.other)
        if card is None or other is None or other.seen != EVERYONE:
            return False
        return self.cards.includes(ctx, card) and self.other.describes(ctx, other)


class _RightAfter(Limit, Remembers, frozen=True):
    """Holds for the rest of the phase, or after a fight's declaration until that fight ends."""

    def span(self, ctx: Context) -> str:
        is_declaration = self.event_name().removeprefix(UNDERGOES) in _DECLARATIONS
        return FOR_THE_FIGHT if is_declaration else f"/{ctx.game.state.phase}"


class RightAfter(_RightAfter, frozen=True):
    """The time just after something has happened to a card, which is then "that card"."""

    cards: Cards
    happening: Happening
    en = "[right~just] after {cards} {happening}"
    ja = "{cards}{happening}直後"
    sample = "right after an enemy card is played, activate: return that card to hand"

    def settled(self) -> Phrase | None:
        if isinstance(self.cards, One):
            return None if self.cards.group.within else self
        return self if isinstance(self.cards, Fixed) and all_public(self.cards) else None

    def event_name(self) -> str:
        return self.happening.id

    def counts(self, ctx: Context, event: Event) -> bool:
        card = ctx.game.by_id.get(event.card)
        if card is None or card.seen != EVERYONE:
            return False
        return not isinstance(self.cards, One) or self.cards.group.describes(ctx, card)

    def _met(self, ctx: Context) -> list[Card]:
        group = self.cards.group if isinstance(self.cards, One) else None
        cards = [ctx.game.by_id[id] for id in this_turn(self, ctx, [ctx.seat], group)]
        return cards if group else [card for card in cards if self.cards.includes(ctx, card)]

    def holds(self, ctx: Context) -> bool:
        return bool(self._met(ctx))

    def cards_meant(self, ctx: Context) -> list[Card]:
        others = [card for card in self._met(ctx) if card is not ctx.source]
        return [card for card in others[-1:] if card.seen == EVERYONE]


class RightAfterDeed(_RightAfter, frozen=True):
    players: Players
    deed: Deed
    en = "[right~just] after {players} {deed}"
    ja = "{players}{deed}直後"
    sample = "right after your opponent draws a card, activate: draw 1"

    def event_name(self) -> str:
        return self.deed.id

    def counts(self, ctx: Context, event: Event) -> bool:
        return event.seat == ctx.seat

    def holds(self, ctx: Context) -> bool:
        return bool(this_turn(self, ctx, self.players.seats(ctx)))


class InAnswerTo(Limit, frozen=True):
    """The time when the effect of some kind of card waits on the chain. That card is then "that card"."""

    group: Group
    en = "in [answer~response] to [a~an] {group!1}"
    ja = "{group}の効果に応じて"
    sample = "in answer to an enemy card, when played: negate the effect that this answers"

    def settled(self) -> Phrase | None:
        return None if self.group.within else self

    def holds(self, ctx: Context) -> bool:
        return bool(self.cards_meant(ctx))

    def cards_meant(self, ctx: Context) -> list[Card]:
        cards = (ctx.game.by_id.get(link.card) for link in ctx.game.state.chain[-1:])
        return [card for card in cards if card and card.seen == EVERYONE and self.group.describes(ctx, card)]


class EndFight(Instant, frozen=True):
    """Ends the attack under way, with no outcome. A game's subclass writes `possible` and `call_off`.

    It `works_on_arrival` if a card that stays in play can be played during a fight.
    """

    works_on_arrival: ClassVar[bool] = False
    en = "[ends|end~negate|negates|stop|stops] [the~this|that] attack"
    ja = "[その~この|]攻撃を[終了する~終了させる|無効にする]"

    def call_off(self, ctx: Context) -> None:
        """Have the game's fight go no further."""
        raise NotImplementedError

    def apply(self, ctx: Context) -> bool:
        if is_on := self.possible(ctx):
            ctx.game.note(ctx.rule, "called_off", card=ctx.game.origin(ctx))
            self.call_off(ctx)
        return is_on


WORDS = (
    *(WhenMeeting, RightAfter, RightAfterDeed),
    Encounter("destroys", "[destroys|destroy]", "を破壊した"),
)
