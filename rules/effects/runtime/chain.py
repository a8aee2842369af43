"""Effects that players choose to use, and answering them: the last one used resolves first."""

from collections.abc import Iterable, Sequence
from functools import lru_cache
from typing import ClassVar

from rules.effects.phrases.ability import Ability
from rules.effects.runtime.context import Context
from rules.effects.runtime.game import EffectGame
from rules.kernel.cards.faces import Face
from rules.kernel.flow.questions import PASS, Flow, Option
from rules.kernel.table.state import Card, Event, Link
from rules.kernel.words import Text, say

NO_LINE = -1


class ChainGame(EffectGame):
    """A game with responses sets `response_rule`, and writes `may_respond`, `responses` and `respond`.

    A card that is used once lies in the public zone `playing` while it waits to be answered.
    """

    response_rule: ClassVar[str] = ""

    def may_respond(self, seat: int) -> bool:
        """Whether *public* facts leave it open that the seat has a response."""
        return False

    def responses(self, seat: int) -> list[Option]:
        return []

    def respond(self, seat: int, option: Option) -> Flow[None]:
        raise NotImplementedError

    def barred_responses(self, seat: int) -> Iterable[tuple[Card, str]]:
        return ()

    def _has_response(self, seat: int) -> bool:
        hand = self.cards("hand", seat) if self._lurking else ()
        has_trigger = any(ability.hidden for card in hand for ability in card.face.abilities)
        if has_trigger or not self.may_respond(seat):
            return has_trigger
        only_waits = any(rule == self.response_rule for _, rule in self.barred_responses(seat))
        return only_waits or bool(self.responses(seat))

    def tidy(self) -> None:
        super().tidy()
        for card in self.cards_in("playing") if "playing" in self.terms.zones else ():
            self.move(card, self.discard_zone(card), self.response_rule or None, None)

    def window(
        self,
        seats: Sequence[int],
        prompt: Text,
        *,
        own_prompt: Text | None = None,
        passed: int = 0,
        urgent: bool = False,
        about: Sequence[Card] = (),
    ) -> Flow[bool]:
        """Offer the seats a response, round and round until all pass in a row. Return whether any responded.

        The last `passed` seats count as having just passed, and so are asked only if another responds.
        The very last, whose move is being answered, reads `own_prompt` if there is one.
        """
        at, responded, count = 0, False, len(seats)
        while passed < count:
            seat, option = seats[at % count], None
            at += 1
            if seat not in self.state.out and self.may_respond(seat):
                own = seat == seats[-1]
                asking = own_prompt if own and own_prompt else prompt
                option = yield from self._offer(seat, asking, urgent and not own, about)
            if option is None:
                passed += 1
            else:
                yield from self.respond(seat, option)
                passed, responded = 0, True
        return responded

    def _offer(self, seat: int, prompt: Text, urgent: bool, about: Sequence[Card]) -> Flow[Option | None]:
        return self.ask(
            seat,
            self.response_rule,
            prompt,
            lambda: [*self.responses(seat), PASS],
            barred=lambda: self.barred_responses(seat),
            about=about,
            window=True,
            urgent=urgent,
        )

    def others_first(self, seat: int) -> list[int]:
        """Who may answer what a seat did: everyone after it in turn order, and then itself."""
        seats = self.in_turn_order(seat)
        return [*(seats if seat in self.state.out else seats[1:]), seat]

    def _is_aimed(self, link: Link) -> bool:
        """Whether the other seats are asked to answer an effect even if they do not hold."""
        return True

    def _answer(self, link: Link) -> Flow[None]:
        """Give the chance to answer the effect on top of the chain."""
        card = self.by_id[link.card]
        prompt = say("ask.answer", seat=link.seat, card=card)
        own = say("ask.answer_own", card=card)
        yield from self.window(
            self.others_first(link.seat), prompt, own_prompt=own, urgent=self._is_aimed(link), about=[card]
        )

    def _run_chain(self, link: Link) -> Flow[None]:
        """Put an effect on the chain, let it be answered, and resolve it."""
        self.state.chain.append(link)
        self.trace.changes += 1
        yield from self._answer(link)
        self.state.chain.remove(link)
        self.trace.changes += 1
        yield from self._resolve(link)

    # Activated abilities

    def activations(self, seat: int) -> list[Option]:
        """An option with the verb `activate` for each ability that the seat can use now."""
        options, own = [], []
        for listener in self._awake.get("activate", ()):
            if listener[0] is not None and listener[0].seat == seat:
                own.append(listener)
        for ctx in self._in_force(own, seat, seat) if own else ():
            if ctx.source is not None and ctx.ability.usable(ctx):
                options.append(
                    Option("activate", (ctx.source,), ctx.line, say("option.activate", card=ctx.source))
                )
        return options

    def activate(self, seat: int, option: Option) -> Flow[None]:
        """Choose targets and what pays, then pay, and run the chain."""
        card = option.cards[0]
        link, zone = Link(seat, card.id, _line(option)), card.zone
        if not (yield from self._aim(link)):
            return
        ctx = self._context(link)
        for cost in ctx.ability.costs:
            if not (yield from cost.prepare(ctx)):
                return
        if card.zone != zone or not all(cost.affordable(ctx) for cost in ctx.ability.costs):
            return
        self._declare(link, "activates")
        for cost in ctx.ability.costs:
            if not (yield from cost.run(ctx)):  # two costs wanted the same card
                return
        yield from self._run_chain(link)
        yield from self.settle()

    # Cards that are used once

    def casts(self, seat: int, card: Card, verb: str) -> list[Option]:
        """An option for each "when played" line of a card in hand that can be used now.

        A card with no such line can always be used, and does what its players make of its text.
        """
        lines = _played_lines(card.face)
        if self.forbids(seat, card):
            return []
        if not lines:
            return [Option(verb, (card,), NO_LINE)]
        options = []
        for line, ability in lines:
            ctx = Context(self, seat, card, ability, line)
            usable = (not ability.limits or ability.holds(ctx)) and ability.usable(ctx)
            if usable and not (self.state.skipped and self._is_skipped(card, line)):
                label = say("option.mode", text=ability.text) if len(lines) > 1 else None
                options.append(Option(verb, (card,), line, label))
        return options

    def aim_cast(self, seat: int, option: Option) -> Flow[Link | None]:
        """The first half of using a card: its targets. The game then takes payment, and calls `cast`."""
        card = option.cards[0]
        link = Link(seat, card.id, _line(option))
        aimed = link.line == NO_LINE or (yield from self._aim(link))
        return link if aimed and card.zone == "hand" else None

    def cast(self, link: Link, rule: str, line: str = "played") -> Flow[None]:
        card = self.by_id[link.card]
        self.move(card, "playing", rule, line)
        self.count_play(card)
        if link.line != NO_LINE:
            self._declare(link, None)
        self.emit(Event("played", link.seat, card.id))
        yield from self._run_chain(link)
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
