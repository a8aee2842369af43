"""An ability, and one use of it. Phrases know a use as their `Context`."""

from __future__ import annotations

from collections.abc import Callable, Container, Iterable, Iterator, Mapping
from typing import Any, Generic, NamedTuple

from msgspec import Struct
from typing_extensions import TypeVar

from rules.effects.runtime.keywords import GAINED, keyword_count
from rules.effects.syntax.phrase import Phrase
from rules.kernel.cards.faces import MAX_NUMBER
from rules.kernel.layout import EVERYONE
from rules.kernel.table.state import Card, Event
from rules.kernel.words import Wording

G = TypeVar("G", default=Any)

DISCARDED = "discarded/"  # before a card's id, among what a use remembers
PAID_WITH = "paid/"  # the same, for a card that a cost has acted on


class Ability:
    """One line of a card, or an extra rule, with what a game needs to know of it at once.

    `text` is its card text, and `column` the column that held it. `line` is its tree of phrases, of which
    `body`, `limits`, `costs`, `targets`, `effect` and `rule` are parts. It works in `zones`, or with none
    in play, and is `hidden` if those are. `keys` are the names under which it is indexed, such as
    `when:played`, `value:hp` and `activate`.
    """

    text: Wording
    column: str
    japanese: Mapping[str, str]
    line: Any
    body: Any
    limits: tuple[Any, ...]
    once: tuple[Any, ...]
    costs: tuple[Any, ...]
    targets: list[tuple[Any, Any]]  # each target, with the verb that acts on it
    effect: Any
    rule: Any
    zones: frozenset[str]
    hidden: bool
    keys: frozenset[str]
    alters: list[tuple[str, str]]  # each value that it changes, with its key
    concerns: Callable[[Use, Any], bool]  # whether it bears on a card, an event or a seat
    when_played: bool
    is_about_itself: bool
    group: Any  # the cards of an "always" line that is about all of a group, or else None
    may_do_nothing: bool
    announced: tuple[Any, ...] = ()  # what is chosen with the targets, and is not a card
    given_by = ""  # the key of the keyword or other grant whose line this is
    is_tracked = False  # whether it needs a `TrackingIndex`. The next two are for that.
    definitions: Mapping[str, Any] = {}
    remembers: Mapping[str, Any] = {}

    def carried(self, known: Container[str]) -> Iterator[tuple[str, list[Ability]]]:
        """Give the lines that it grants or delays, by their id, but for the ids that are `known`."""
        return iter(())

    def slot(self, phrase: object) -> str:
        """Return the name under which a use remembers the answer to one of `announced`."""
        return next((f"choice/{at}" for at, each in enumerate(self.announced) if each is phrase), "")

    def n(self, ctx: Use) -> int:
        """Return the N of a keyword's line: its card's number now, or when it was set off."""
        if (number := ctx.recall("n")) is not None or ctx.source is None:
            return number or 0
        return min(keyword_count(ctx.game, ctx.source, self.given_by.removeprefix(GAINED)), MAX_NUMBER)

    def x(self, ctx: Use) -> int:
        """Return the line's X. It is bounded, since a line can double a value each time that it is used."""
        where = self.line.where
        x: int = (ctx.recall("x") or 0) if where is None else where.measure.of(ctx.outer or ctx)
        return min(max(0, x), MAX_NUMBER)

    def amount(self, ctx: Use, key: str) -> int:
        """Return what an "always" line adds to a value."""
        amount: int = self.body.quality.amount(ctx, key)
        return amount

    def in_words(self, phrase: Phrase) -> Wording:
        """Return a part of the line as its card words it, with a capital and no full stop."""
        raise NotImplementedError

    def most_lost(self, key: str) -> float:
        """Return the most that an "always" line could take from a value."""
        raise NotImplementedError

    def holds(self, ctx: Use) -> bool:
        """Return whether its limits, such as "on your turn", allow it now."""
        for limit in self.limits:
            if not limit.holds(ctx):
                return False
        return True

    def still_holds(self, ctx: Use) -> bool:
        """Return whether its limits allow a trigger that has been set off to resolve."""
        for limit in self.limits:
            if not limit.still_holds(ctx):
                return False
        return True

    def usable(self, ctx: Use) -> bool:
        """Return whether its costs can be paid, it has a target if it needs one, and it could do anything."""
        if self.effect is None:
            return False
        for cost in self.costs:
            if not cost.affordable(ctx):
                return False
        if self.targets and not self.announced:
            for _, action in self.targets:
                if action.possible(ctx):
                    break
            else:
                return False
        return not self.may_do_nothing or bool(self.effect.possible(ctx))


class Use(Struct, Generic[G], eq=False):
    """One use of one ability. `seat` is who "you" means, and `source` is "this": None for an extra rule."""

    game: G
    seat: int
    source: Card | None
    ability: Ability
    line: int
    event: Event | None = None
    picks: dict[int, list[Card]] = {}  # cards chosen ahead, by the `id()` of the phrase that asks
    that: list[Card] | None = None
    roll: int = 0
    player: int | None = None  # "that player", once an effect has chosen one
    outer: Use[G] | None = None  # the effect's own player's, within an action that another takes
    did: bool = True  # what "if you do" goes by
    missed: bool = False  # and "otherwise"
    doing: Any = None  # the verb that cards are being chosen for
    chosen: dict[str, int] | None = None  # see `remember`
    rest: tuple[list[Card], list[Card]] | None = None  # the cards chosen from among `that`, and the others

    @property
    def rule(self) -> str:
        """The rule that the log cites for this effect."""
        game: Any = self.game
        rule: str = game.rule_of(self.source, self.ability)
        return rule

    def goes_on(self) -> bool:
        """Count one more step of the effect. False if it failed after a question, and was then skipped."""
        game: Any = self.game
        game._count_work(10)
        return not game._continuous.is_skipped(self.source, self.line)

    def picked(self, phrase: Phrase) -> list[Card]:
        """Return the cards that were chosen ahead for a phrase."""
        return self.picks.get(id(phrase), [])

    def remember(self, name: str, number: int) -> None:
        """Keep a number for the rest of the effect, such as a chosen X."""
        own = self.outer or self
        if own.chosen is None:
            own.chosen = {}
        own.chosen[name] = number

    def cards_kept(self, kind: str) -> list[Card]:
        """Return the cards whose ids it remembers after `kind`, and which everyone sees."""
        game: Any = self.game
        ids = (name.removeprefix(kind) for name in (self.outer or self).chosen or () if name.startswith(kind))
        return [card for id in ids if (card := game.by_id[int(id)]).seen == EVERYONE]

    def note_discarded(self, cards: Iterable[Card]) -> None:
        """Keep the cards that this effect or its costs have discarded, if the line may ask for them."""
        for card in cards if self.ability.is_tracked else ():
            self.remember(f"{DISCARDED}{card.id}", 1)

    def recall(self, name: str) -> int | None:
        """Return what `remember` has kept under a name."""
        chosen = (self.outer or self).chosen
        return chosen.get(name) if chosen else None

    def as_seat(self, seat: int) -> Use[G]:
        """Return the same use, in which "you" is another seat."""
        return Use(
            self.game, seat, self.source, self.ability, self.line, self.event,
            self.picks, self.that, self.roll, self.player, chosen=self.chosen, rest=self.rest,
        )  # fmt: skip

    def handed_to(self, seat: int) -> Use[G]:
        """Return the use for an action that another player takes. X keeps the meaning that it had outside."""
        other = self.as_seat(seat)
        other.outer = self.outer or self
        return other


class Topic(NamedTuple):
    """What an effect's question decides: one step, or with None whether to use the ability at all."""

    ctx: Use
    step: Any
