"""The chain: how an effect is announced, waits to be answered, and resolves."""

from typing import Any, Generic

from typing_extensions import TypeVar

from rules.effects.runtime.continuous import Continuous
from rules.effects.runtime.index import AbilityIndex
from rules.effects.runtime.set_lines import FIRST_CARRIED
from rules.effects.runtime.use import Ability, Topic, Use
from rules.kernel.cards.faces import Face
from rules.kernel.errors import RuleError
from rules.kernel.flow.game import Game
from rules.kernel.flow.questions import PASS, Flow, Option
from rules.kernel.layout import EVERYONE
from rules.kernel.table.state import NO_CARD, Card, Event, Link
from rules.kernel.words import Text, say

G = TypeVar("G", bound=Game, default=Any)

NO_LINE = -1
MAX_EFFECTS_IN_AN_ACTION = 200


def ability_at(game: Any, face: Face | None, line: int) -> Ability:
    """Return the ability that a line's number stands for, on a face or with None among the extra rules.

    Use it in place of `face.abilities[line]`, since a card can gain a line that is not printed on it.
    """
    if line >= FIRST_CARRIED:
        ability: Ability = game._abilities.set_lines[line]
    else:
        ability = (face.abilities if face else game.terms.extra_rules)[line]
    return ability


def cardless_name(line: int) -> Text:
    """Return what a sentence calls a line that is on no card: an extra rule, or what an effect has left."""
    return say("extra_rule" if line < FIRST_CARRIED else "earlier_effect")


def _restore(ctx: Use, chosen: dict[str, int]) -> None:
    """A delayed effect knows "that card" for as long as it stays in its zone, and in everybody's mind."""
    ctx.chosen, ctx.player = chosen, chosen.get("player")
    if "delayed" in chosen:
        places = (name.split("/")[1:] for name in chosen if name.startswith("that/"))
        cards = ((ctx.game.by_id[int(id)], zone) for id, zone in places)
        ctx.that = [card for card, zone in cards if card.zone == zone and card.known == EVERYONE]


class Chain(Generic[G]):
    """The usual way of chaining. For another, give the `Ruleset` a subclass.

    An effect that a player uses can be answered with the game's responses, and the last one used resolves
    first. Triggers wait in `state.pending`, resolve in the order in which they were set off, and cannot be
    answered. An effect that waits is a `Link`.
    """

    def __init__(self, game: G, abilities: AbilityIndex, continuous: Continuous) -> None:
        self.game, self.state, self.abilities, self.continuous = game, game.state, abilities, continuous
        self._resolved = 0
        self._replacing: tuple[tuple[int, int], ...] = ()

    def begin_action(self) -> None:
        """Forget how far the last action got."""
        self._resolved, self._replacing = 0, ()

    # Links

    def link(self, ctx: Use) -> Link:
        """Return a link for a use of an ability."""
        card = ctx.source
        if card is None:
            return Link(ctx.seat, NO_CARD, ctx.line, ctx.event)
        face = card.face.key if card.seen == EVERYONE else ""
        link = Link(ctx.seat, card.id, ctx.line, ctx.event, face=face)
        if ctx.ability.given_by:
            link.chosen["n"] = ctx.ability.n(ctx)
        return link

    def context(self, link: Link) -> Use:
        """Return the use of an ability that a link stands for, with its targets."""
        game = self.game
        card = game.by_id.get(link.card)
        face = game.terms.cards[link.face] if link.face else card.face if card else None
        ctx = Use(game, link.seat, card, ability_at(game, face, link.line), link.line, link.event)
        if link.chosen:
            _restore(ctx, link.chosen)
        if link.targets:
            for (target, _), ids in zip(ctx.ability.targets, link.targets, strict=False):
                ctx.picks[id(target)] = [game.by_id[each] for each in ids]
        return ctx

    def name(self, link: Link) -> Card | Text:
        """Return what the log calls a link's source."""
        return self.game.by_id.get(link.card) or cardless_name(link.line)

    # Triggers and replacements

    def set_off_by(self, event: Event, kind: str = "when") -> list[Use]:
        """Return the triggers, or with "would" the replacements, that an event sets off.

        The turn player's come first, and then the oldest.
        """
        listeners = []
        for listener in self.abilities.active.get(f"{kind}:{event.name}", ()):
            card, ability, _ = listener
            if card is None or card.id == event.card or not (ability.is_about_itself or ability.when_played):
                listeners.append(listener)
        found = self.continuous.in_force(listeners, event, event.seat, event) if listeners else []
        if found and self.abilities.tracks:
            found = [ctx for ctx in found for _ in range(self._times_held(ctx))]
        if len(found) > 1:
            found.sort(key=self._precedence)
        return found

    def _times_held(self, ctx: Use) -> int:
        """Return how often a trigger fires. A player who has gained one twice has two."""
        if ctx.source is not None or not ctx.ability.given_by:
            return 1
        return min(self.abilities.amounts[ctx.ability.given_by][~ctx.seat], MAX_EFFECTS_IN_AN_ACTION)

    def _precedence(self, ctx: Use) -> tuple[int, int]:
        order = self.state.order
        place = (order.index(ctx.seat) - order.index(self.state.turn_seat)) % len(order)
        return place, ctx.source.arrived if ctx.source else 0

    def triggers(self, event: Event) -> list[Link]:
        """Return a link for each trigger that an event sets off.

        A trigger from a hand is a link with a face and no card, for every seat that could hold it, so that
        being asked shows nothing.
        """
        links = []
        for ctx in self.set_off_by(event):
            if not ctx.ability.hidden or (ctx.source is not None and ctx.source.id == event.card):
                links.append(self.link(ctx))
        for face, line in self.abilities.in_hidden_zones.get("when:" + event.name, ()):
            for seat in self.game.in_turn_order():
                link = Link(seat, NO_CARD, line, event, face=face.key)
                ctx = self.context(link)
                if ctx.ability.concerns(ctx, event):
                    links.append(link)
        return links

    def replace(self, event: Event) -> Flow[bool]:
        """Offer each replacement for an event in turn, and return whether one took its place."""
        for ctx in self.set_off_by(event, "would"):
            link = self.link(ctx)
            if (link.card, link.line) not in self._replacing and (yield from self.announce(link)):
                self._replacing += ((link.card, link.line),)
                done = yield from self.resolve(link)
                self._replacing = self._replacing[:-1]
                if done:
                    return True
        return False

    def resolve_pending(self) -> Flow[None]:
        """Resolve the trigger that has waited longest."""
        game, link = self.game, self.state.pending.pop(0)
        game._count_work(10)
        if link.card == NO_CARD and link.face:
            yield from self._offer_from_hiding(link)
        elif not self.continuous.is_skipped(game.by_id.get(link.card), link.line):
            outer, game.resolving = game.resolving, (link.card, link.line)
            if (yield from self.announce(link)):
                yield from self.resolve(link)
            game.resolving = outer

    def _offer_from_hiding(self, chance: Link) -> Flow[None]:
        game, seat, ctx = self.game, chance.seat, self.context(chance)
        face = game.terms.cards[chance.face]
        used: list[int] = [chance.event.card] if chance.event else []

        def lying() -> list[Card]:
            return [card for zone in sorted(ctx.ability.zones) for card in game.cards(zone, seat)]

        def options() -> list[Option]:
            copies = (card for card in lying() if card.face is face and card.id not in used)
            uses = (Use(game, seat, card, ctx.ability, ctx.line, ctx.event) for card in copies)
            usable = (use.source for use in uses if ctx.ability.holds(use) and ctx.ability.usable(use))
            return [*(Option("activate", (card,)) for card in usable if card), PASS]

        prompt = say("ask.use", card=say("named_card", name=face.name), text=ctx.ability.text)
        is_aimed = chance.event is not None and chance.event.seat == seat != self.state.turn_seat
        while lying():
            option = yield from game.ask(
                seat, ctx.rule, prompt, options, window=True, urgent=is_aimed, topic=Topic(ctx, None)
            )
            if option is None:
                return
            link = Link(seat, option.cards[0].id, ctx.line, ctx.event, agreed=True)
            used.append(link.card)
            if (yield from self.announce(link)):
                yield from self.resolve(link)

    # From an ability to its effect

    def aim(self, link: Link) -> Flow[bool]:
        """Choose an effect's targets. Return False if it needs some and has none."""
        ctx = self.context(link)
        if ctx.ability.announced:
            return (yield from self._aim_with_choices(link, ctx))
        for target, action in ctx.ability.targets:
            ctx.doing = action
            cards = yield from target.ask(ctx, lambda card, action=action: action.fits(ctx, card))
            link.targets.append([card.id for card in cards])
        if not link.targets or any(link.targets):
            return True
        return all(target.may_stop() for target, _ in ctx.ability.targets)

    def _aim_with_choices(self, link: Link, ctx: Use) -> Flow[bool]:
        """Choose its modes, its X and any player that it targets, and then the targets that those leave."""
        ctx.chosen, left_out = link.chosen, set[int]()
        for choice in ctx.ability.announced:
            if id(choice) not in left_out:
                if not (yield from choice.announce(ctx)):
                    return False
                left_out |= choice.left_out(ctx)
        for target, action in ctx.ability.targets:
            ctx.doing, cards = action, []
            if id(target) not in left_out:
                cards = yield from target.ask(ctx, lambda card, action=action: action.fits(ctx, card))
            link.targets.append([card.id for card in cards])
        link.targets += [[card.id] for choice in ctx.ability.announced for card in ctx.picked(choice)]
        return True

    def announce(self, link: Link) -> Flow[bool]:
        """Ask about a trigger's "may" and its targets, then say that it fires. Return whether it does."""
        ctx = self.context(link)
        effect = ctx.ability.effect
        if effect is None or not (ctx.ability.still_holds(ctx) and ctx.ability.usable(ctx)):
            return False
        if effect.optional and not link.agreed:
            prompt = say("ask.use", card=ctx.game.origin(ctx), text=ctx.ability.text)
            about = [ctx.source] if ctx.source else []
            link.agreed = yield from self.game.agree(
                link.seat, ctx.rule, prompt, about, topic=Topic(ctx, None)
            )
            if not link.agreed:
                return False
        if not (yield from self.aim(link)):
            return False
        self.declare(link, "triggers")
        return True

    def declare(self, link: Link, line: str | None) -> None:
        """Use up a once-a-turn ability, and tell everyone of it and of its targets."""
        game, ctx = self.game, self.context(link)
        for once in ctx.ability.once:
            once.spend(ctx)
        card, text = ctx.source, ctx.ability.text
        if card is None:
            game.note(ctx.rule, line, seat=link.seat, card=ctx.game.origin(ctx), text=text)
        elif link.face and card.seen != EVERYONE:  # it has gone from sight since, and must stay so
            name = say("named_card", name=game.terms.cards[link.face].name)
            game.note(ctx.rule, line, seat=link.seat, card=name, text=text)
        else:
            link.face = card.face.key
            if line is not None:
                game.reveal([card], ctx.rule, line, seat=link.seat, card=card, text=text)
        for choice in ctx.ability.announced:
            choice.declare(ctx)
        if targets := [game.by_id[id] for ids in link.targets for id in ids]:
            game.note(ctx.rule, "targets", cards=targets)

    def run(self, link: Link) -> Flow[None]:
        """Put an effect that a player has used on the chain, let it be answered, and resolve it."""
        self.state.chain.append(link)
        self.game.trace.changes += 1
        yield from self.offer_answers(link)
        self.state.chain.remove(link)
        self.game.trace.changes += 1
        yield from self.resolve(link)

    def is_aimed(self, link: Link) -> bool:
        """Return whether the other seats are asked to answer an effect even if they do not hold."""
        return True

    def offer_answers(self, link: Link) -> Flow[None]:
        """Give the chance to answer the effect on top of the chain."""
        game, card = self.game, self.game.by_id[link.card]
        yield from game.window(
            game.others_first(link.seat),
            say("ask.answer", seat=link.seat, card=card),
            own_prompt=say("ask.answer_own", card=card),
            urgent=self.is_aimed(link),
            about=[card],
        )

    def resolve(self, link: Link) -> Flow[bool]:
        """Carry out an effect unless it was negated. Return whether its first step was done."""
        game = self.game
        if link.negated or link.line < 0 or self.continuous.is_skipped(game.by_id.get(link.card), link.line):
            return False
        ctx, outer = self.context(link), game.resolving
        game.resolving = (link.card, link.line)
        self._resolved += 1
        if self._resolved > MAX_EFFECTS_IN_AN_ACTION:
            raise RuleError("effects set each other off without end")
        done = ctx.ability.effect is not None and (yield from ctx.ability.effect.run(ctx, link.agreed))
        game.resolving = outer
        return done

    def negate(self, link: Link, rule: str) -> bool:
        """Have an effect do nothing when it resolves. Return False if it was negated already."""
        if link.negated:
            return False
        link.negated = True
        self.game.note(rule, "negated", card=self.name(link))
        return True
