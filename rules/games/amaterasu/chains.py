"""Activated and triggered effects, and the chain on which they wait to be answered. A23 to A27."""

from collections.abc import Sequence
from functools import lru_cache
from typing import Any, NamedTuple, cast

from rules.effects import Ability, Activate, CardAction, Chain, Context, Resolves, Timing
from rules.games.amaterasu.duel import Duel
from rules.games.amaterasu.tribes import Tribe
from rules.kernel import NO_CARD, Card, Event, Face, Flow, Link, Option, Text, Wording, pass_as, say

# What an activated effect can say to depart from A23.
REPEATABLE = Timing("repeatable", "any number of times", "1ターンに何度でも", lambda ctx: True)
SHARED = Timing("shared", "team-mates too", "仲間も発動可能", lambda ctx: True)
IN_BATTLE = Timing(
    "battle", "in the battle phase", "戦闘フェイズ", lambda ctx: ctx.game.state.phase == "battle"
)

# The events that an answer is to. Their `amount` is the answered effect's place on the chain, from 1.
ANSWERABLE = ("activates", "targeted")

# In `state.pending`, the line of a link that stands for whatever its seat may hold in hand.
_FROM_HAND = -1

_OUTCOMES = ("resolved", "negated")


class Unwound(NamedTuple):
    """An effect that has left the chain. `face` is None for an extra rule."""

    place: int
    seat: int
    face: Face | None
    text: Wording
    outcome: str


@lru_cache(maxsize=1024)
def names_a_tribe(ability: Ability) -> bool:
    return any(
        isinstance(each, Tribe) or getattr(each, "id", "") == "kindred" for each in ability.line.walk()
    )


def _is_optional(ability: Ability) -> bool:
    return ability.effect is not None and ability.effect.optional


class Chains(Duel):
    def activations(self, seat: int) -> list[Option]:
        """A23."""
        options, in_time = [], self.state.phase == "prebattle"
        for listener in self.abilities.active.get("activate", ()):
            card, limits = listener[0], listener[1].limits
            if card is None or not (in_time or IN_BATTLE in limits):
                continue
            is_ally = self.teams[card.seat] == self.teams[seat] and card.seat not in self.state.out
            if card.seat == seat or (is_ally and SHARED in limits):
                for ctx in self.continuous.in_force([listener], seat, seat):
                    spent = _use(ctx) in self.state.turn_memo and REPEATABLE not in limits
                    if not spent and _can_activate(ctx.as_seat(seat)):
                        options.append(Option("activate", (card,), ctx.line, _label("activate", ctx)))
        return options

    def send(
        self, card: Card, zone: str, rule: str, line: str | None, to_seat: int | None = None, **args: Any
    ) -> None:
        """A15. A card that its own effect takes from the hand is named, though nobody sees it move."""
        if zone != "deck":
            super().send(card, zone, rule, line, to_seat, **args)
            return
        own = [link for link in self.state.chain[-1:] if link.card == card.id]
        self.note("A15", "gone", seat=card.owner, card=self.chain.name(own[0]) if own else card)
        self.move(card, "deck", "A15", None)

    def answered(self, ctx: Context) -> Link | None:
        """The effect that this one answers."""
        event = ctx.event
        is_answer = event is not None and event.name in ANSWERABLE and event.amount <= len(self.state.chain)
        return self.state.chain[event.amount - 1] if event is not None and is_answer else None

    def unwound(self) -> list[Unwound]:
        """What has left the present chain, or else the whole of a recent one, in the order that it left."""
        if self.state.memo.get("chain/turn", 0) < self.state.turn - 1:
            return []
        memo, faces, found = self.state.memo, list(self.terms.cards.faces.values()), []
        places = (
            int(key.split("/")[1]) for key in memo if key.startswith("chain/") and key.endswith("/seat")
        )
        for place in sorted((each for each in places if each > len(self.state.chain)), reverse=True):
            seat, at, line, outcome = (
                memo[f"chain/{place}/{p}"] for p in ("seat", "face", "line", "outcome")
            )
            face = None if at == NO_CARD else faces[at]
            text = (face.abilities if face else self.terms.extra_rules)[line].text
            found.append(Unwound(place, seat, face, text, _OUTCOMES[outcome]))
        return found


class TriggerChain(Chain[Duel]):
    def declare(self, link: Link, line: str | None) -> None:
        super().declare(link, line)
        ctx = self.context(link)
        if isinstance(ctx.ability.body, Activate):
            self.state.turn_memo[_use(ctx)] = 1

    def run(self, link: Link) -> Flow[None]:
        self._push(link)
        yield from self._answer_and_unwind()

    # Triggered effects

    def triggers(self, event: Event) -> list[Link]:
        """The triggers of cards in sight, and a stand-in for each hand that might hold one."""
        key, links = "when:" + event.name, []
        if key in self.abilities.active:
            links = [self.link(ctx) for ctx in self.set_off_by(event) if not ctx.ability.hidden]
        if lines := self.abilities.in_hidden_zones.get(key):
            seats = [seat for seat in self.game.in_turn_order() if self._might_hold(seat, lines, event)]
            links += [Link(seat, NO_CARD, _FROM_HAND, event) for seat in seats]
        return links

    def _might_hold(self, seat: int, lines: list[tuple[Face, int]], event: Event) -> bool:
        """Whether the event would set off one of these lines in the seat's hand, whatever is really there."""
        if event.card != NO_CARD and self.game.by_id[event.card] in self.game.cards("hand", seat):
            return True
        for face, line in lines:
            supposed, ability = Card(NO_CARD, face, seat, seat, "deck", "hand"), face.abilities[line]
            ctx = Context(self.game, seat, supposed, ability, line, event)
            if cast("Resolves", ability.body).answers(ctx, event):
                return True
        return False

    def announce(self, link: Link) -> Flow[bool]:
        """A12: of a player who is out, only forced effects work."""
        if link.seat in self.state.out and _is_optional(self.context(link).ability):
            return False
        return (yield from super().announce(link))

    def resolve_pending(self) -> Flow[None]:
        """A24: all that were met at once make one chain, the turn player's first."""
        at = self.state.order.index(self.state.turn_seat)
        met = list(self.state.pending)
        for seat in self.state.order[at:] + self.state.order[:at]:
            while (yield from self._add_one(seat, met, None)):
                pass
        yield from self._answer_and_unwind()

    def _add_one(self, seat: int, offered: Sequence[Link], answered: Link | None) -> Flow[Link | None]:
        """Put one of a seat's triggers on the chain, a forced one first. With none left, drop the rest."""
        pending = self.state.pending

        def waiting() -> list[Link]:
            return [link for link in offered if link.seat == seat and link in pending]

        while links := waiting():
            forced = (each for each in self._ready(links) if not _is_optional(self.context(each).ability))
            link = next(forced, None) or (yield from self._offer_triggers(seat, links, answered))
            if link is None:
                break
            if link not in pending:  # from the hand
                pending.append(link)
            fired = yield from self.announce(link)
            pending.remove(link)
            if fired:
                self._push(link)
                return link
            if link not in offered:
                break
        for link in waiting():
            pending.remove(link)
        return None

    def _ready(self, links: list[Link]) -> list[Link]:
        return [link for link in links if link.line != _FROM_HAND and self._can_fire(link)]

    def _can_fire(self, link: Link) -> bool:
        card, ctx = self.game.by_id.get(link.card), self.context(link)
        if card is not None and (card.zone == "deck" or card.face_down or not card.seen >> link.seat & 1):
            return False
        if self.game.chooser(link.seat) is None or self.continuous.is_skipped(card, link.line):
            return False
        once_a_chain = ctx.ability.hidden or (link.event and link.event.name in ANSWERABLE)
        if once_a_chain and any(
            (each.card, each.line) == (link.card, link.line) for each in self.state.chain
        ):
            return False
        return ctx.ability.holds(ctx) and ctx.ability.usable(ctx)

    def _offer_triggers(self, seat: int, links: list[Link], answered: Link | None) -> Flow[Link | None]:
        """Ask which "may" to use. Whether it is asked depends on how many cards are in hand, not on which."""
        events = [link.event for link in links if link.line == _FROM_HAND and link.event is not None]
        offers: dict[Option, Link] = {}

        def options() -> list[Option]:
            in_sight = self._ready(links)
            if seat in self.state.out or not (in_sight or (events and self.game.cards("hand", seat))):
                return []
            in_hand = [
                self.link(ctx)
                for event in events
                for ctx in self.set_off_by(event)
                if ctx.seat == seat and ctx.ability.hidden
            ]
            distinct: dict[tuple[int, int], Link] = {}
            for link in in_sight + self._ready(in_hand):
                distinct.setdefault((link.card, link.line), link)
            offers.clear()
            for link in distinct.values():
                ctx = self.context(link)
                offers[Option("use", tuple(filter(None, [ctx.source])), link.line, _label("use", ctx))] = link
            return [*offers, pass_as(say("option.no_answer" if answered else "option.no_trigger"))]

        if seat in self.state.out or not ((events and self.game.cards("hand", seat)) or self._ready(links)):
            return None
        if answered is None:
            rule, prompt = "A24", say("ask.trigger", event=self._describe(links[0].event))
            cause = links[0].event.card if links[0].event else NO_CARD
        else:
            rule, cause = "A26", answered.card
            prompt = say("ask.answer", seat=answered.seat, card=self.name(answered))
        about = [self.game.by_id[cause]] if cause != NO_CARD else []
        urgent = answered is None or self.game.teams[answered.seat] != self.game.teams[seat]
        option = yield from self.game.ask(
            seat, rule, prompt, options, about=about, window=True, urgent=urgent, topic=offers
        )
        if option is None:
            return None
        offers[option].agreed = True
        return offers[option]

    def _describe(self, event: Event | None) -> Text:
        if event is None:
            return say("nothing")
        card, other = self.game.by_id.get(event.card), self.game.by_id.get(event.other)
        return say(f"event.{event.name}", seat=event.seat, card=card, other=other)

    # The chain

    def name(self, link: Link) -> Text:
        """All have seen its card, which may since have gone out of sight."""
        return (
            say("named_card", name=self.game.terms.cards[link.face].name) if link.face else say("extra_rule")
        )

    def negate(self, link: Link, rule: str) -> bool:
        return super().negate(link, "A27")

    def _push(self, link: Link) -> None:
        if not self.state.chain:
            self.state.memo = {key: n for key, n in self.state.memo.items() if not key.startswith("chain/")}
            self.state.memo["chains"] = self.state.memo.get("chains", 0) + 1
            self.state.memo["chain/turn"] = self.state.turn
        self.state.chain.append(link)

    def _answer_and_unwind(self) -> Flow[None]:
        chain = self.state.chain
        for link in chain[::-1]:
            yield from self._gather_answers(link)
        while chain:
            link = chain[-1]
            self._remember(link, "negated" if link.negated else "resolved")
            if link.negated:
                self.game.note("A27", "does_nothing", card=self.name(link))
            elif "chain/2/seat" in self.state.memo:
                self.game.note("A26", "resolves", place=len(chain), card=self.name(link))
            yield from self.resolve(link)
            chain.pop()

    def _gather_answers(self, link: Link) -> Flow[None]:
        """A26. A28: nothing answers an extra rule."""
        if link.card == NO_CARD:
            return
        place = self.state.chain.index(link) + 1
        events = [Event("activates", link.seat, link.card, amount=place)] + [
            Event("targeted", self.game.by_id[id].seat, id, link.card, place)
            for ids in link.targets
            for id in ids
        ]
        offered = [each for event in events for each in self.triggers(event)]
        self.state.pending += offered
        for seat in self._answer_order(link.seat) if offered else ():
            while answer := (yield from self._add_one(seat, offered, link)):
                self.game.note("A26")
                yield from self._gather_answers(answer)

    def _answer_order(self, seat: int) -> list[int]:
        """A26: enemies in turn order, then allies, then the player."""
        at = self.state.order.index(seat)
        others = self.state.order[at + 1 :] + self.state.order[:at]
        return [*sorted(others, key=lambda other: self.game.teams[other] == self.game.teams[seat]), seat]

    def resolve(self, link: Link) -> Flow[bool]:
        if not link.negated and names_a_tribe(self.context(link).ability):
            self.game.note("A2")
        return (yield from super().resolve(link))

    # A chain often unwinds within one step, so the last one is kept for the board. The memo holds only
    # numbers, and a card may be lost from sight, so its face is kept by its place in the set.

    def _remember(self, link: Link, outcome: str) -> None:
        key = f"chain/{len(self.state.chain)}"
        face = list(self.game.terms.cards.faces).index(link.face) if link.face else NO_CARD
        parts = {"seat": link.seat, "face": face, "line": link.line, "outcome": _OUTCOMES.index(outcome)}
        self.state.memo.update({f"{key}/{part}": number for part, number in parts.items()})


def _can_activate(ctx: Context) -> bool:
    """The open choice is asked in any case, so its options may go by what is really in the hand."""
    on_cards = (cost for cost in ctx.ability.costs if isinstance(cost, CardAction))
    payable = all(any(cost.fits(ctx, card) for card in cost.cards.every(ctx)) for cost in on_cards)
    return payable and ctx.ability.usable(ctx)


def _use(ctx: Context) -> str:
    return f"activated/{ctx.source.id if ctx.source else NO_CARD}/{ctx.line}"


def _label(verb: str, ctx: Context) -> Text:
    """A card with one effect to choose needs only its name."""
    abilities = ctx.source.face.abilities if ctx.source else ()
    chosen = [each for each in abilities if isinstance(each.body, Activate) or _is_optional(each)]
    key = f"option.{verb}" if len(chosen) == 1 else "option.use_line"
    return say(key, card=ctx.game.origin(ctx), text=ctx.ability.text)
