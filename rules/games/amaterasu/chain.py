"""The chain on which activated and triggered effects wait to be answered. A24, A26 and A27."""

from __future__ import annotations  # or those of inner functions are worked out at every question

from collections.abc import Sequence
from typing import cast

from rules.effects import Activate, Chain, Context, Resolves
from rules.games.amaterasu.activation import is_optional, option_label
from rules.games.amaterasu.game import Amaterasu
from rules.games.amaterasu.state import PastLink
from rules.games.amaterasu.teams import chooser, seats_from
from rules.games.amaterasu.tribes import names_a_tribe
from rules.kernel import NO_CARD, Card, Event, Face, Flow, Link, Option, Text, offer_in_turn, pass_as, say

# The events that an answer is to. Their `amount` is the answered effect's place on the chain, from 1.
_ANSWERABLE = ("activates", "targeted")

# In `state.pending`, the line of a link that stands for whatever its seat may hold in hand.
_FROM_HAND = -1


def answered_link(ctx: Context) -> Link | None:
    """Return the effect that this one answers, if it is still on the chain."""
    event, chain = ctx.event, ctx.game.state.chain
    if event is not None and event.name in _ANSWERABLE and event.amount <= len(chain):
        return chain[event.amount - 1]
    return None


class TriggerChain(Chain[Amaterasu]):
    """Triggers go on the chain as activations do, and only triggers can answer."""

    def name(self, link: Link) -> Card | Text:
        """Name the card, which all have seen, though it may since have gone out of sight."""
        face = self.game.terms.cards.faces.get(link.face)
        return say("named_card", name=face.name) if face else super().name(link)

    def announce(self, link: Link) -> Flow[bool]:
        """A12: of a player who is out, only forced effects work, and continuous ones such as "instead"."""
        if link.seat in self.state.out and self._is_optional(link) and self.context(link).rule != "A25":
            return False
        return (yield from super().announce(link))

    def declare(self, link: Link, line: str | None) -> None:
        super().declare(link, line)
        if isinstance(self.context(link).ability.body, Activate):
            self.state.turn_state.activated.append((link.card, link.line))

    def run(self, link: Link) -> Flow[None]:
        self._push(link)
        return self._answer_and_resolve()

    def resolve(self, link: Link) -> Flow[bool]:
        if not link.negated and names_a_tribe(self.context(link).ability):
            self.game.note("A2")
        return super().resolve(link)

    def negate(self, link: Link, rule: str) -> bool:
        return super().negate(link, "A27")

    # Triggered effects

    def triggers(self, event: Event) -> list[Link]:
        """Return the triggers of cards in sight, and one link for each hand that might hold any."""
        key, links = "when:" + event.name, []
        if key in self.abilities.active:
            links = [self.link(ctx) for ctx in self.set_off_by(event) if not ctx.ability.hidden]
        if lines := self.abilities.in_hidden_zones.get(key):
            seats = [seat for seat in self.game.in_turn_order() if self._might_hold(seat, lines, event)]
            links += [Link(seat, NO_CARD, _FROM_HAND, event) for seat in seats]
        return links

    def _might_hold(self, seat: int, lines: list[tuple[Face, int]], event: Event) -> bool:
        """Return whether the event would set off one of these lines, if the seat had it in hand."""
        if event.card != NO_CARD and self.game.by_id[event.card] in self.game.cards("hand", seat):
            return True
        for face, line in lines:
            supposed, ability = Card(NO_CARD, face, seat, seat, "deck", "hand"), face.abilities[line]
            ctx = Context(self.game, seat, supposed, ability, line, event)
            if cast("Resolves", ability.body).answers(ctx, event):
                return True
        return False

    def resolve_pending(self) -> Flow[None]:
        """A24: all triggers that were met at once make one chain, the turn player's first."""
        met = list(self.state.pending)
        waiting = {link.seat for link in met}
        seats = [seat for seat in seats_from(self.game, self.state.turn_seat) if seat in waiting]
        yield from offer_in_turn(seats, lambda seat: self._add_trigger(seat, met, None), keeps=True)
        if self.state.chain:
            yield from self._answer_and_resolve()

    def _add_trigger(self, seat: int, offered: Sequence[Link], answered: Link | None) -> Flow[bool]:
        """Put one of a seat's triggers on the chain, a forced one first. If it adds none, drop the rest."""
        pending = self.state.pending
        while waiting := [link for link in offered if link.seat == seat and link in pending]:
            forced = (each for each in self._ready(waiting) if not self._is_optional(each))
            link = next(forced, None) or (yield from self._choose_trigger(seat, waiting, answered))
            if link is None:
                break
            if link not in pending:  # it comes from the hand
                pending.append(link)
            fired = yield from self.announce(link)
            pending.remove(link)
            if fired:
                self._push(link)
                return True
            if link not in offered:
                break
        pending[:] = [link for link in pending if link not in waiting]
        return False

    def _is_optional(self, link: Link) -> bool:
        return is_optional(self.context(link).ability)

    def _ready(self, links: list[Link]) -> list[Link]:
        return [link for link in links if link.line != _FROM_HAND and self._can_fire(link)]

    def _can_fire(self, link: Link) -> bool:
        card, ctx = self.game.by_id.get(link.card), self.context(link)
        if card is not None and (card.zone == "deck" or card.face_down or not card.seen >> link.seat & 1):
            return False
        if chooser(self.game, link.seat) is None or self.continuous.is_skipped(card, link.line):
            return False
        once_a_chain = ctx.ability.hidden or (link.event and link.event.name in _ANSWERABLE)
        if once_a_chain and (link.card, link.line) in [(each.card, each.line) for each in self.state.chain]:
            return False
        return ctx.ability.still_holds(ctx) and ctx.ability.usable(ctx)

    def _choose_trigger(self, seat: int, links: list[Link], answered: Link | None) -> Flow[Link | None]:
        """Ask which "may" to use. Whether it is asked depends on how many cards are in hand, not on which."""
        game = self.game
        offers: dict[Option, Link] = {}
        events = [link.event for link in links if link.line == _FROM_HAND and link.event is not None]

        def is_asked() -> bool:
            might_hold = events and game.cards("hand", seat)
            return seat not in game.state.out and bool(might_hold or self._ready(links))

        def options() -> list[Option]:
            if not is_asked():
                return []
            set_off = (ctx for event in events for ctx in self.set_off_by(event))
            in_hand = [self.link(ctx) for ctx in set_off if ctx.seat == seat and ctx.ability.hidden]
            offers.clear()
            for link in self._ready(links + in_hand):
                if all((link.card, link.line) != (each.card, each.line) for each in offers.values()):
                    ctx = self.context(link)
                    cards = (ctx.source,) if ctx.source else ()
                    offers[Option("use", cards, link.line, option_label("use", ctx))] = link
            return [*offers, pass_as(say("option.no_answer" if answered else "option.no_trigger"))]

        if not is_asked():
            return None
        if answered is None:
            rule, prompt = "A24", say("ask.trigger", event=self._describe(links[0].event))
            cause = links[0].event.card if links[0].event else NO_CARD
        else:
            rule, cause = "A26", answered.card
            prompt = say("ask.answer", seat=answered.seat, card=self.name(answered))
        about = [game.by_id[cause]] if cause != NO_CARD else []
        urgent = answered is None or game.teams[answered.seat] != game.teams[seat]
        option = yield from game.ask(
            seat, rule, prompt, options, about=about, window=True, urgent=urgent, topic=offers
        )
        if option is None:
            return None
        offers[option].agreed = True
        return offers[option]

    def _describe(self, event: Event | None) -> Text:
        if event is None:
            return say("nothing")
        if f"event.{event.name}" not in self.game.terms.ruleset.words:  # type: ignore[attr-defined]
            return say("event.other")
        card, other = self.game.by_id.get(event.card), self.game.by_id.get(event.other)
        return say(f"event.{event.name}", seat=event.seat, card=card, other=other)

    # The chain

    def _push(self, link: Link) -> None:
        if not self.state.chain:
            match = self.game.state.match_state
            match.chains, match.chain_turn, match.last_chain = match.chains + 1, self.state.turn, []
        self.state.chain.append(link)

    def _answer_and_resolve(self) -> Flow[None]:
        """A26: let each effect on the chain be answered, and resolve them all from the last to the first."""
        chain, past = self.state.chain, self.game.state.match_state.last_chain
        for link in chain[::-1]:
            yield from self.offer_answers(link)
        while chain:
            link = chain[-1]
            past.append(PastLink(len(chain), link.seat, link.face, link.line, link.negated))
            if link.negated:
                self.game.note("A27", "does_nothing", card=self.name(link))
            elif past[0].place > 1:
                self.game.note("A26", "resolves", place=len(chain), card=self.name(link))
            yield from self.resolve(link)
            chain.pop()

    def offer_answers(self, link: Link) -> Flow[None]:
        """A26: enemies may answer in turn order, then allies, then the player. A28: not to an extra rule."""
        if link.card == NO_CARD:
            return
        game, place = self.game, self.state.chain.index(link) + 1
        targets = [game.by_id[id] for ids in link.targets for id in ids]
        events = [Event("activates", link.seat, link.card, amount=place)]
        events += [Event("targeted", card.seat, card.id, link.card, place) for card in targets]
        if offered := [each for event in events for each in self.triggers(event)]:
            self.state.pending += offered
            others = seats_from(game, link.seat)[1:]
            others.sort(key=lambda other: game.teams[other] == game.teams[link.seat])
            seats = [*others, link.seat]
            yield from offer_in_turn(seats, lambda seat: self._answer(seat, offered, link), keeps=True)

    def _answer(self, seat: int, offered: Sequence[Link], link: Link) -> Flow[bool]:
        """Let a seat add one answer to an effect, which can be answered in its turn."""
        if has_answered := (yield from self._add_trigger(seat, offered, link)):
            self.game.note("A26")
            yield from self.offer_answers(self.state.chain[-1])
        return has_answered
