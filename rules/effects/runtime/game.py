"""The base of a game whose cards have effects: triggers, replacements, and what verbs do to its table."""

from collections.abc import Callable
from typing import Any, ClassVar

from rules.effects.phrases.ability import Ability
from rules.effects.runtime.context import Context, Topic
from rules.effects.runtime.durations import LastingGame
from rules.effects.phrases.statics import DrawInstead, LoseIf, WinIf
from rules.kernel.errors import RuleError
from rules.kernel.layout import EVERYONE
from rules.kernel.flow.questions import DONE, PASS, Flow, Option
from rules.kernel.table.state import NO_CARD, Card, Event, Link
from rules.kernel.words import Text, Wording, say

MAX_EFFECTS_IN_AN_ACTION = 200


class EffectGame(LastingGame):
    """A game writes `play`, `effect_rule` and `discard_pile`, and overrides what else it does its own way."""

    discard_pile: ClassVar[str]
    effect_rule: ClassVar[str]

    _resolved = 0
    _replacing: tuple[tuple[int, int], ...] = ()

    def play(self) -> Flow[None]:
        """One action of the game itself. No trigger is waiting when it starts."""
        raise NotImplementedError

    def rule_of(self, source: Card | None, ability: Ability) -> str:
        """The rule to cite for a card's effect, or with None for an extra rule's."""
        return self.effect_rule

    def act(self) -> Flow[None]:
        """The open choice is an action of its own, so that a table tool can start it again."""
        self._resolved = 0
        state = self.state
        if state.phase:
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
        self._replacing = ()

    # What the common verbs mean here

    def discard_zone(self, card: Card) -> str:
        return self.discard_pile

    def can_move(self, card: Card) -> bool:
        """Whether an effect may take the card from where it lies, other than by destroying it."""
        return all(link.card != card.id for link in self.state.chain) or self.in_play(card)

    def can_discard(self, card: Card) -> bool:
        """Whether an effect may put the card into its discard pile."""
        return self.can_move(card)

    def can_rest(self, card: Card) -> bool:
        return self.in_play(card)

    def send(
        self, card: Card, zone: str, rule: str, line: str | None, to_seat: int | None = None, **args: Any
    ) -> None:
        """An effect, or destruction, takes a card to a zone out of play."""
        self.move(card, zone, rule, line, to_seat=to_seat, **args)

    def destroy(self, card: Card, rule: str, line: str = "destroyed", by: Card | None = None) -> Flow[bool]:
        """Return whether it was destroyed, and not replaced or already gone."""
        event = Event("destroyed", card.seat, card.id, NO_CARD if by is None else by.id)
        if not self.in_play(card) or (yield from self.replaced(event)) or not self.in_play(card):
            return False
        self.emit(event)  # while the card is still there to see itself go
        self.send(card, self.discard_zone(card), rule, line)
        return True

    def draw_count(self, seat: int, count: int) -> int:
        """How many cards a seat draws when told to draw `count`."""
        for instead, ctx in self.rules_for(seat, DrawInstead):
            if instead.usual.of(ctx) == count:
                return instead.count.of(ctx)
        return count

    def draw(self, seat: int, count: int, rule: str) -> Flow[list[Card]]:
        yield from ()
        return self.take_top(seat, self.draw_count(seat, count), rule)

    def fetch(
        self, seat: int, count: int, rule: str, fits: Callable[[Card], bool] | None = None, deck: str = "deck"
    ) -> Flow[list[Card]]:
        """Search a deck, take the cards into hand, and shuffle. With `fits` they are shown."""
        cards = yield from self.search(seat, rule, count, fits=fits, deck=deck)
        for card in cards:
            self.move(card, "hand", rule, None)
        self.shuffle(deck, seat, rule)
        if fits is not None and cards:
            self.reveal(cards, rule, "found", seat=seat)
        else:
            self.note(rule, "searched", seat=seat, count=len(cards))
        return cards

    def victory(self, seats: list[int], rule: str) -> None:
        """These seats meet a condition to win at the same moment, in turn order."""
        self.finish(seats if len({self.teams[seat] for seat in seats}) == 1 else [], rule)

    def defeat(self, seats: list[int], rule: str) -> None:
        """These seats meet a condition to lose at the same moment."""
        self.finish([seat for seat in self.in_turn_order() if seat not in seats], rule)

    def check(self) -> None:
        """What happens by itself, unasked, whenever the table has changed. Here: effects' ways to end."""
        if "rule:LoseIf" in self._awake and self._may_be_met("rule:LoseIf"):
            self._check_ending(LoseIf, self.defeat)
        if "rule:WinIf" in self._awake and self._may_be_met("rule:WinIf"):
            self._check_ending(WinIf, self.victory)

    def _may_be_met(self, key: str) -> bool:
        """False if the conditions of these endings hold for nobody, whomever they bind."""
        for card, ability, line in self._awake[key]:
            if card is None or self.state.skipped:
                return True
            if ability.zones or self.works(card, ability):
                ctx = Context(self, card.seat, card, ability, line)
                if ability.limits and not ability.holds(ctx):
                    continue
                for seat in ability.body.players.seats(ctx):  # type: ignore[attr-defined]
                    ctx.seat = seat
                    if ability.rule.conditions.hold(ctx):
                        return True
        return False

    def _check_ending(self, kind: type[LoseIf | WinIf], outcome: Callable[[list[int], str], None]) -> None:
        met = {
            seat: ctx
            for seat in self.in_turn_order()
            for rule, ctx in self.rules_for(seat, kind)
            if rule.conditions.hold(ctx)
        }
        for ctx in list(met.values())[:1]:
            self.note(ctx.rule, "takes_effect", card=self.origin(ctx), text=ctx.ability.text)
            outcome(list(met), ctx.rule)

    # Triggers and replacements

    def origin(self, ctx: Context) -> Card | Text:
        """What a sentence calls the source of an effect."""
        return ctx.source or say("extra_rule")

    def _answering(self, key: str, event: Event) -> list[Context]:
        """The abilities under a key that an event sets off: the turn player's first, the oldest first."""
        awake = []
        for listener in self._awake.get(key, ()):
            card, ability, _ = listener
            if card is None or card.id == event.card or not (ability.is_about_itself or ability.when_played):
                awake.append(listener)
        if not awake:
            return []
        found = self._in_force(awake, event, event.seat, event)
        if len(found) > 1:
            found.sort(key=self._precedence)
        return found

    def _precedence(self, ctx: Context) -> tuple[int, int]:
        order = self.state.order
        place = (order.index(ctx.seat) - order.index(self.state.turn_seat)) % len(order)
        return place, ctx.source.arrived if ctx.source else 0

    def emit(self, event: Event) -> None:
        """Something has happened. Its triggers wait in `state.pending` until `settle`.

        A trigger from a hand waits as a link with a face and no card, for every seat that could
        hold it, so that being asked shows nothing.
        """
        key = "when:" + event.name
        if key not in self._awake and key not in self._lurking:
            return
        links = []
        for ctx in self._answering(key, event):
            if not ctx.ability.hidden or (ctx.source is not None and ctx.source.id == event.card):
                links.append(self._link(ctx))
        for face, line in self._lurking.get(key, ()):
            for seat in self.in_turn_order():
                link = Link(seat, NO_CARD, line, event, face=face.key)
                ctx = self._context(link)
                if ctx.ability.concerns(ctx, event):
                    links.append(link)
        self.state.pending += links
        self.trace.changes += len(links)

    def replaced(self, event: Event) -> Flow[bool]:
        """Something is about to happen. Return whether an effect took its place."""
        key = "would:" + event.name
        for ctx in self._answering(key, event):
            link = self._link(ctx)
            if (link.card, link.line) not in self._replacing and (yield from self._announce(link)):
                self._replacing += ((link.card, link.line),)
                done = yield from self._resolve(link)
                self._replacing = self._replacing[:-1]
                if done:
                    return True
        return False

    def settle(self) -> Flow[None]:
        """Check the table, and resolve waiting triggers and then hand-played texts until there are none."""
        self.check()
        if self.state.pending or self.state.by_hand:
            return self._resolve_waiting()
        return DONE

    def _resolve_waiting(self) -> Flow[None]:
        while self.state.pending or self.state.by_hand:
            if self.state.pending:
                yield from self._resolve_pending()
            else:
                id, rule = self.state.by_hand.pop(0)
                if self.in_play(card := self.by_id[id]) and card.seen == EVERYONE:
                    yield from self._carry_out_by_hand(card, rule)
            self.check()

    def _resolve_pending(self) -> Flow[None]:
        """Resolve the trigger that has waited longest. Nothing answers it."""
        link = self.state.pending.pop(0)
        self._count_work(10)
        if link.card == NO_CARD and link.face:
            yield from self._offer_from_hiding(link)
        elif not self._is_skipped(self.by_id.get(link.card), link.line):
            outer, self.resolving = self.resolving, (link.card, link.line)
            if (yield from self._announce(link)):
                yield from self._resolve(link)
            self.resolving = outer

    def _offer_from_hiding(self, chance: Link) -> Flow[None]:
        seat, ctx, face = chance.seat, self._context(chance), self.terms.cards[chance.face]
        used: list[int] = [chance.event.card] if chance.event else []

        def lying() -> list[Card]:
            return [card for zone in sorted(ctx.ability.zones) for card in self.cards(zone, seat)]

        def options() -> list[Option]:
            copies = (card for card in lying() if card.face is face and card.id not in used)
            uses = (Context(self, seat, card, ctx.ability, ctx.line, ctx.event) for card in copies)
            usable = (use.source for use in uses if ctx.ability.holds(use) and ctx.ability.usable(use))
            return [*(Option("activate", (card,)) for card in usable if card), PASS]

        prompt = say("ask.use", card=say("named_card", name=face.name), text=ctx.ability.text)
        is_aimed = chance.event is not None and chance.event.seat == seat != self.state.turn_seat
        while lying():
            option = yield from self.ask(
                seat, ctx.rule, prompt, options, window=True, urgent=is_aimed, topic=Topic(ctx, None)
            )
            if option is None:
                return
            link = Link(seat, option.cards[0].id, ctx.line, ctx.event, agreed=True)
            used.append(link.card)
            if (yield from self._announce(link)):
                yield from self._resolve(link)

    # From an ability to its effect

    def _link(self, ctx: Context) -> Link:
        card = ctx.source
        if card is None:
            return Link(ctx.seat, NO_CARD, ctx.line, ctx.event)
        face = card.face.key if card.seen == EVERYONE else ""
        return Link(ctx.seat, card.id, ctx.line, ctx.event, face=face)

    def _context(self, link: Link) -> Context:
        card = self.by_id.get(link.card)
        face = self.terms.cards[link.face] if link.face else card and card.face
        ability = (face.abilities if face else self.terms.extra_rules)[link.line]
        ctx = Context(self, link.seat, card, ability, link.line, link.event)
        for (target, _), ids in zip(ability.targets, link.targets, strict=False) if link.targets else ():
            ctx.picks[id(target)] = [self.by_id[each] for each in ids]
        return ctx

    def link_text(self, link: Link) -> Wording:
        return self._context(link).ability.text if link.line >= 0 else Wording("", "")

    def _aim(self, link: Link) -> Flow[bool]:
        """Choose an effect's targets. Return False if it needs some and has none."""
        ctx = self._context(link)
        for target, action in ctx.ability.targets:
            ctx.doing = action
            cards = yield from target.ask(ctx, lambda card, action=action: action.fits(ctx, card))  # type: ignore[misc]
            link.targets.append([card.id for card in cards])
        return (
            not link.targets or any(link.targets) or all(each.may_stop() for each, _ in ctx.ability.targets)
        )

    def _announce(self, link: Link) -> Flow[bool]:
        """Ask about a trigger's "may" and its targets, then say that it fires. Return whether it does."""
        ctx = self._context(link)
        effect = ctx.ability.effect
        if effect is None or not (ctx.ability.holds(ctx) and ctx.ability.usable(ctx)):
            return False
        if effect.optional and not link.agreed:
            prompt = say("ask.use", card=self.origin(ctx), text=ctx.ability.text)
            link.agreed = yield from self.agree(
                link.seat, ctx.rule, prompt, [*filter(None, [ctx.source])], topic=Topic(ctx, None)
            )
            if not link.agreed:
                return False
        if not (yield from self._aim(link)):
            return False
        self._declare(link, "triggers")
        return True

    def _declare(self, link: Link, line: str | None) -> None:
        """Use up a once-a-turn ability, and tell everyone of it and of its targets."""
        ctx = self._context(link)
        for once in ctx.ability.once:
            once.spend(ctx)
        card, text = ctx.source, ctx.ability.text
        if card is None:
            self.note(ctx.rule, line, seat=link.seat, card=self.origin(ctx), text=text)
        elif link.face and card.seen != EVERYONE:  # it has gone from sight since, and must stay so
            name = say("named_card", name=self.terms.cards[link.face].name)
            self.note(ctx.rule, line, seat=link.seat, card=name, text=text)
        else:
            link.face = card.face.key
            if line is not None:
                self.reveal([card], ctx.rule, line, seat=link.seat, card=card, text=text)
        if targets := [self.by_id[id] for ids in link.targets for id in ids]:
            self.note(ctx.rule, "targets", cards=targets)

    def _resolve(self, link: Link) -> Flow[bool]:
        """Carry out an effect unless it was negated. Return whether its first step was done."""
        if link.negated or link.line < 0 or self._is_skipped(self.by_id.get(link.card), link.line):
            return False
        ctx, outer = self._context(link), self.resolving
        self.resolving = (link.card, link.line)
        self._resolved += 1
        if self._resolved > MAX_EFFECTS_IN_AN_ACTION:
            raise RuleError("effects set each other off without end")
        done = ctx.ability.effect is not None and (yield from ctx.ability.effect.run(ctx, link.agreed))
        self.resolving = outer
        return done

    def _negate(self, link: Link, rule: str) -> bool:
        if link.negated:
            return False
        link.negated = True
        self.note(rule, "negated", card=self.by_id.get(link.card) or say("extra_rule"))
        return True
