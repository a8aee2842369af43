"""The base of a game whose cards have effects. It puts the parts together, and is what phrases act on."""

from collections.abc import Callable
from functools import lru_cache
from typing import Any, ClassVar, Generic, TypeVar

from rules.effects.runtime.chain import NO_LINE, Chain, cardless_name
from rules.effects.runtime.checking import Checker
from rules.effects.runtime.continuous import Continuous
from rules.effects.runtime.costs import can_pay_additional, pay_additional
from rules.effects.runtime.durations import FIGHT, Durations
from rules.effects.runtime.index import AbilityIndex
from rules.effects.runtime.lasting import CLEAR_UP
from rules.effects.runtime.set_lines import set_lines_of
from rules.effects.runtime.tracking import TrackingIndex
from rules.effects.runtime.use import PAID_WITH, Ability, Use
from rules.kernel.cards.faces import Face
from rules.kernel.flow.game import Game
from rules.kernel.flow.questions import DONE, Flow, Option
from rules.kernel.layout import EVERYONE
from rules.kernel.table.config import TableConfig
from rules.kernel.table.state import NO_CARD, Card, Event, Link, State
from rules.kernel.table.values import Bonus
from rules.kernel.words import Text, Wording, say

R = TypeVar("R")


class _Part(Generic[R]):
    """The public name of a part, which a ruleset may take for a member of its own.

    A `cached_property` would do, but it touches `__dict__`, and that slows every attribute of the game.
    """

    def __set_name__(self, owner: type, name: str) -> None:
        self._private = f"_{name}"

    def __get__(self, game: object, owner: type) -> R:
        part: R = getattr(game, self._private, self)  # type: ignore[arg-type]
        return part


class ChainGame(Game):
    """A game sets `effect_rule` and `discard_pile`, and overrides what it does its own way.

    A card that is used once lies in the public zone `playing` while it waits to be answered.

    The engine reaches the parts by their private names. So a ruleset may have a member called `abilities`,
    `chain`, `continuous` or `durations`, and only loses its own way to that part.
    """

    # Python reads all of an object's attributes more slowly once it has 30 that are not in slots.
    __slots__ = (
        "_abilities", "_active", "_altered", "_chain", "_checker", "_continuous", "_durations",
        "_highest_floor", "_observer", "_totals", "_values",
    )  # fmt: skip

    discard_pile: ClassVar[str]
    effect_rule: ClassVar[str]

    abilities = _Part[AbilityIndex]()
    """The index of the abilities that could work now."""

    continuous = _Part[Continuous]()
    """What works out which abilities are in force."""

    chain = _Part[Chain]()
    """What announces and resolves effects."""

    durations = _Part[Durations]()
    """What ends lasting changes and loans."""

    def __init__(self, terms: TableConfig, state: State) -> None:
        super().__init__(terms, state)
        self.play_zones = tuple([id for id in terms.zones if id in terms.in_play])
        lines = set_lines_of(terms)
        self._observer = self._abilities = AbilityIndex(self) if lines is None else TrackingIndex(self, lines)
        self._active, self._altered = self._abilities.active, self._abilities.altered
        self._continuous = Continuous(self, self._abilities)
        self._durations = Durations(self)
        self._chain: Chain = (terms.ruleset.chain or Chain)(self, self._abilities, self._continuous)
        checks = terms.ruleset.turn.checks if terms.ruleset.turn else ()
        self._checker = Checker(self, self._abilities, checks if lines is None else (CLEAR_UP, *checks))
        self._values = terms.ruleset.values
        self._totals, self._highest_floor = self._values.totals, self._values.highest_floor

    # Actions and turns

    def act(self) -> Flow[None]:
        """Resolve what waits, or else `play`. So each open choice starts an action of its own."""
        self._chain.begin_action()
        state = self.state
        if state.phase:
            if self._abilities.tracks:
                self._abilities.action_begins()
            if state.pending or state.by_hand:
                return self.settle()
            changes = self.trace.changes
            self.check()
            if self.trace.changes != changes:
                return self._resolve_waiting()
        return self.play()

    def tidy(self) -> None:
        super().tidy()
        self.state.pending.clear()
        for card in self.cards_in("playing") if "playing" in self.terms.zones else ():
            self.move(card, self.discard_zone(card), self.response_rule or None, None)

    def begin_turn(self, seat: int, rule: str) -> None:
        seat = self._abilities.turn_goes_to(seat, rule)
        super().begin_turn(seat, rule)
        self._durations.begin_turn(seat)
        self._abilities.turn_began()

    def expire(self, until: str) -> bool:
        self._durations.give_back(until)
        if until == FIGHT:
            self._abilities.fight_ended()
        return super().expire(until)

    def check(self) -> None:
        """Apply what happens by itself after any change: the declared checks, and cards' endings."""
        if self._checker.due:
            self._checker.run()
        if "rule:LoseIf" in self._active and self._continuous.could_end_the_game("LoseIf"):
            self._check_ending("LoseIf", self.defeat)
        if "rule:WinIf" in self._active and self._continuous.could_end_the_game("WinIf"):
            self._check_ending("WinIf", self.victory)
        if self._checker.has_last and self._checker.due:
            self._checker.run(last=True)

    def _check_ending(self, kind: str, outcome: Callable[[list[int], str], None]) -> None:
        met = {
            seat: ctx
            for seat in self.in_turn_order()
            for rule, ctx in self._rules_named(seat, kind)
            if rule.conditions.hold(ctx)
        }
        if met:
            first = next(iter(met.values()))
            self.note(first.rule, "takes_effect", card=self.origin(first), text=first.ability.text)
            outcome(list(met), first.rule)

    # What effects may have changed

    def value(self, card: Card, key: str) -> int:
        """Return a number column as it now stands, by the ruleset's `values`. Any other key starts from 0."""
        total = card.face.numbers.get(key, 0)
        if key in self._altered:
            total += self._continuous.change(card, key)
        if key in self._totals:
            total = self._totals[key](self, card, key, total)
        return total if total >= self._highest_floor else self._values.floored(card, key, total)

    def _unfloored(self, card: Card, key: str) -> int:
        total = card.face.numbers.get(key, 0) + self._continuous.change(card, key)
        return self._totals[key](self, card, key, total) if key in self._totals else total

    def bonuses(self, card: Card) -> list[Bonus]:
        found = super().bonuses(card) if self.state.modifiers else []
        if self._abilities.boosts:
            found += self._continuous.bonuses(card)
        return found if self._values.bonuses is None else found + self._values.bonuses(self, card)

    def has(self, card: Card, flag: str) -> bool:
        """Return whether an effect gives a card in play this quality."""
        return flag in self._altered and card.zone in self.terms.in_play and self.value(card, flag) > 0

    def rules_for(self, seat: int, kind: type[R]) -> list[tuple[R, Use[Any]]]:
        """Return the rules of one kind that now bind a seat, each with a context in which it is "you"."""
        return self._continuous.rules_for(seat, kind.__name__)

    def _rules_named(self, seat: int, kind: str) -> list[tuple[Any, Use]]:
        """`rules_for`, which a game may override, for a class of phrase that this module cannot import."""
        listeners = self._active.get("rule:" + kind)
        if not listeners:
            return []
        return self.rules_for(seat, next(c for c in type(listeners[0][1].rule).__mro__ if c.__name__ == kind))

    def forbids(self, seat: int, card: Card) -> bool:
        """Return whether an effect keeps the seat from playing the card."""
        if self._abilities.tracks and not can_pay_additional(self, seat, card):
            return True
        if "rule:CannotPlay" not in self._active:
            return False
        return any([ban.bans(ctx, card) for ban, ctx in self._rules_named(seat, "CannotPlay")])

    def setting(self, seat: int, key: str, usual: int | None = None) -> int:
        """Return a house rule, or else `usual`, as effects have changed it for a seat. It stops at 0."""
        value: int = self.options[key] if usual is None else usual
        if "rule:SettingRule" in self._active and "setting:" + key in self._active:
            for rule, ctx in self._rules_named(seat, "SettingRule"):
                if rule.setting.id == key:
                    value = rule.applied(ctx, value)
        if key in self._altered:
            value += self._abilities.amounts.get(key, {}).get(~seat, 0)
        return value if value > 0 else 0

    def draw_count(self, seat: int, count: int) -> int:
        """Return how many cards a seat draws when told to draw `count`."""
        if "rule:CannotDraw" in self._active and self._rules_named(seat, "CannotDraw"):
            return 0
        for instead, ctx in self._rules_named(seat, "DrawInstead"):
            if instead.usual.of(ctx) == count:
                return int(instead.count.of(ctx))
        return count

    # What a game may override, to limit effects and to say what the common verbs mean

    def rule_of(self, source: Card | None, ability: Ability) -> str:
        """Return the rule to cite for a card's effect, or with None for an extra rule's."""
        return self.effect_rule

    def works(self, card: Card, ability: Ability) -> bool:
        """Return whether an ability that names no zone of its own is switched on. Out of play it never is."""
        return card.zone in self.terms.in_play and not card.face_down

    def stands_alone(self, card: Card) -> bool:
        """Return whether effects see an attached card as a card of its own, and not as a part of its host."""
        return True

    def discard_zone(self, card: Card) -> str:
        """Return the zone to which a card is discarded."""
        return self.discard_pile

    def can_move(self, card: Card) -> bool:
        """Return whether an effect may take the card from where it lies, other than by destroying it."""
        for link in self.state.chain:
            if link.card == card.id:
                return self.in_play(card)
        return True

    def can_discard(self, card: Card) -> bool:
        """Return whether an effect may put the card into its discard pile."""
        return self.can_move(card)

    def can_rest(self, card: Card) -> bool:
        """Return whether an effect may rest the card."""
        return self.in_play(card)

    def send(
        self, card: Card, zone: str, rule: str, line: str | None, to_seat: int | None = None, **args: Any
    ) -> None:
        """Take a card to a zone out of play, for an effect or because it is destroyed."""
        self.move(card, zone, rule, line, to_seat=to_seat, **args)

    def destroy(self, card: Card, rule: str, line: str = "destroyed", by: Card | None = None) -> Flow[bool]:
        """Destroy a card. Return whether that happened, and it was not replaced or already gone."""
        event = Event("destroyed", card.seat, card.id, NO_CARD if by is None else by.id)
        if not self.in_play(card) or (yield from self.replaced(event)) or not self.in_play(card):
            return False
        self.emit(event)  # while the card is still there to see itself go
        self.send(card, self.discard_zone(card), rule, line)
        return True

    def draw(self, seat: int, count: int, rule: str) -> Flow[list[Card]]:
        """Draw cards, or as many as an effect says instead, and return them."""
        yield from ()
        return self.take_top(seat, self.draw_count(seat, count), rule)

    def fetch(
        self, seat: int, count: int, rule: str, fits: Callable[[Card], bool] | None = None, deck: str = "deck"
    ) -> Flow[list[Card]]:
        """Search a deck, take the cards into hand, and shuffle. With `fits` they are shown."""
        if self._rules_named(seat, "CannotSearch"):
            return []
        cards = yield from self.search(seat, rule, count, fits=fits, deck=deck)
        for card in cards:
            self.move(card, "hand", rule, None)
        self.shuffle(deck, seat, rule)
        if fits is not None and cards:
            self.reveal(cards, rule, "found", seat=seat)
        else:
            self.note(rule, "searched", seat=seat, count=len(cards))
        return cards

    # Triggers and replacements

    def origin(self, ctx: Use[Any]) -> Card | Text:
        """Return what a sentence calls the source of an effect."""
        return ctx.source or cardless_name(ctx.line)

    def link_text(self, link: Link) -> Wording:
        return self._chain.context(link).ability.text if link.line >= 0 else Wording("", "")

    def emit(self, event: Event) -> None:
        """Say that something has happened. Its triggers wait in `state.pending` until `settle`."""
        if self.trace.events is not None:
            self.trace.events.emitted(self, event)
        key = "when:" + event.name
        if key in self._active or key in self._abilities.in_hidden_zones:
            links = self._chain.triggers(event)
            self.state.pending += links
            self.trace.changes += len(links)
        if self._abilities.tracks:
            self._abilities.notice(event)

    def replaced(self, event: Event) -> Flow[bool]:
        """Say that something is about to happen, and return whether an effect took its place."""
        return self._chain.replace(event)

    def settle(self) -> Flow[None]:
        """Check the table, and resolve waiting triggers and then hand-played texts until there are none."""
        self.check()
        if self.state.pending or self.state.by_hand:
            return self._resolve_waiting()
        return DONE

    def _resolve_waiting(self) -> Flow[None]:
        while self.state.pending or self.state.by_hand:
            if self.state.pending:
                yield from self._chain.resolve_pending()
            else:
                id, rule = self.state.by_hand.pop(0)
                if self.in_play(card := self.by_id[id]) and card.seen == EVERYONE:
                    yield from self._carry_out_by_hand(card, rule)
            self.check()

    def _has_response(self, seat: int) -> bool:
        hand = self.cards("hand", seat) if self._abilities.in_hidden_zones else ()
        has_trigger = any(ability.hidden for card in hand for ability in card.face.abilities)
        return has_trigger or super()._has_response(seat)

    # Effects that a player uses

    def activations(self, seat: int) -> list[Option]:
        """Return an option with the verb `activate` for each ability that the seat can use now."""
        if "activate" not in self._active:
            return []
        own = [each for each in self._active["activate"] if each[0] and each[0].seat == seat]
        return [
            Option("activate", (ctx.source,), ctx.line, say("option.activate", card=ctx.source))
            for ctx in (self._continuous.in_force(own, seat, seat) if own else ())
            if ctx.source is not None and ctx.ability.usable(ctx) and not self.has(ctx.source, "no_activate")
        ]

    def activate(self, seat: int, option: Option) -> Flow[None]:
        """Use one of `activations`: choose its targets and what pays, then pay, and run the chain."""
        chain, card = self._chain, option.cards[0]
        link, zone = Link(seat, card.id, _line(option)), card.zone
        if not (yield from chain.aim(link)):
            return
        ctx = chain.context(link)
        for cost in ctx.ability.costs:
            if not (yield from cost.prepare(ctx)):
                return
        if card.zone != zone or not all(cost.affordable(ctx) for cost in ctx.ability.costs):
            return
        chain.declare(link, "activates")
        for cost in ctx.ability.costs:
            if not (yield from cost.run(ctx)):  # two costs wanted the same card
                return
            ctx.note_discarded([each for each in ctx.that or () if each.zone == self.discard_zone(each)])
        for each in ctx.that or ():
            ctx.remember(f"{PAID_WITH}{each.id}", 1)
        link.chosen = ctx.chosen or link.chosen
        yield from chain.run(link)
        yield from self.settle()

    def casts(self, seat: int, card: Card, verb: str) -> list[Option]:
        """Return an option for each "when played" line of a card in hand that can be used now.

        A card with no such line can always be used, and does what its players make of its text.
        """
        lines = _played_lines(card.face)
        if self.forbids(seat, card):
            return []
        if not lines:
            return [Option(verb, (card,), NO_LINE)]
        options = []
        for line, ability in lines:
            ctx = Use(self, seat, card, ability, line)
            usable = (not ability.limits or ability.holds(ctx)) and ability.usable(ctx)
            if usable and not (self.state.skipped and self._continuous.is_skipped(card, line)):
                label = say("option.mode", text=ability.text) if len(lines) > 1 else None
                options.append(Option(verb, (card,), line, label))
        return options

    def aim_cast(self, seat: int, option: Option) -> Flow[Link | None]:
        """Choose the targets for one of `casts`. The game then takes payment, and calls `cast`."""
        card = option.cards[0]
        link = Link(seat, card.id, _line(option))
        aimed = link.line == NO_LINE or (yield from self._chain.aim(link))
        return link if aimed and card.zone == "hand" else None

    def cast(self, link: Link, rule: str, line: str = "played") -> Flow[None]:
        """Play a card that is used once: let it be answered, resolve it, and discard it."""
        card = self.by_id[link.card]
        self.move(card, "playing", rule, line)
        self.count_play(card)
        if self._abilities.tracks and not (yield from pay_additional(self, link.seat, card)):
            link.negated = True
        if link.line != NO_LINE:
            self._chain.declare(link, None)
        self.emit(Event("played", link.seat, card.id))
        yield from self._chain.run(link)
        if card.zone == "playing" and card.face.text and not link.negated:
            yield from self._carry_out_by_hand(card, rule)
        if card.zone == "playing":
            self.move(card, self.discard_zone(card), rule, None)
        yield from self.settle()


@lru_cache(maxsize=4096)
def _played_lines(face: Face) -> list[tuple[int, Ability]]:
    return [(line, ability) for line, ability in enumerate(face.abilities) if ability.when_played]


def _line(option: Option) -> int:
    return option.value if isinstance(option.value, int) else NO_LINE
