"""The set-up and the six phases."""

from collections.abc import Callable, Iterable
from itertools import chain, pairwise

from rules.kernel import DONE, Card, Event, Flow, Option, pass_as, say
from rules.games.negica import strategy
from rules.games.negica.attributes import NEUTRAL, attributes_of, has_attribute
from rules.games.negica.commands import barred_commands, command_options, has_payer, use_command
from rules.games.negica.festival import Festival
from rules.games.negica.sabotage import attack_options, barred_attackers, sabotage

PHASES = ("recruit", "report", "break", "strategy", "sabotage", "end")
_NEXT_PHASE = dict(pairwise(PHASES))
_PHASE_ENDS = {
    phase: [say("ask.phase_ends", seat=seat, phase=say(f"phase.{phase}")) for seat in (0, 1)]
    for phase in PHASES
}
_OPEN_CHOICES = {
    phase: (say(f"ask.{phase}"), pass_as(say(f"option.end_{phase}")))
    for phase in ("break", "strategy", "sabotage")
}


class Negica(Festival):
    def play(self) -> Flow[None]:
        seat, phase = self.state.turn_seat, self.state.phase
        if phase == "strategy":
            return self._strategy(seat)
        if phase == "sabotage":
            return self._sabotage(seat)
        if phase == "break":
            return self._break(seat)
        if phase == "recruit":
            return self._recruit(seat)
        if phase == "report":
            return self._report(seat)
        if phase == "end":
            return self._end(seat)
        self._set_up()
        return DONE

    def may_respond(self, seat: int) -> bool:
        return has_payer(self, seat) and bool(self.cards("hand", seat))

    def responses(self, seat: int) -> list[Option]:
        return command_options(self, seat)

    def barred_responses(self, seat: int) -> Iterable[tuple[Card, str]]:
        return barred_commands(self, seat)

    def respond(self, seat: int, option: Option) -> Flow[None]:
        return use_command(self, seat, option)

    def _set_up(self) -> None:
        for seat, player in enumerate(self.terms.setup.players):
            self.deal(seat, "deck", player.deck.faces(self.terms.cards))
            self.shuffle("deck", seat, "N1")
            self.take_top(seat, self.options["opening_hand"], "N1")
        self.begin_turn(self.draw_lots("N1"), "N5")

    def _close_phase(self, seat: int, declared: bool = False) -> Flow[None]:
        """N15: both may use commands before a phase ends. Declaring its end was the turn player's pass."""
        phase = self.state.phase
        if not declared:
            yield from self.settle()
        prompt = _PHASE_ENDS[phase][seat]
        yield from self.window((1 - seat, seat) if declared else (seat, 1 - seat), prompt, passed=declared)
        if phase != "end":
            self.enter(_NEXT_PHASE[phase])

    def _mark(self, occasion: Event) -> Flow[None]:
        self.emit(occasion)
        if self.state.pending:
            return self.settle()
        return DONE

    def _recruit(self, seat: int) -> Flow[None]:
        yield from self._mark(Event("turn_start", seat))
        if self.state.turn > 1 or self.options["first_turn_draw"]:
            if not self.cards("deck", seat):
                self.note("N4", "cannot_draw", seat=seat)
                self.defeat([seat], "N4")
            yield from self.draw(seat, 1, "N5")
        hand = self.cards("hand", seat)
        while len(hand) > (limit := self.setting(seat, "hand_limit")):
            card = yield from self.choose(
                seat, "N5", say("ask.discard", limit=limit), lambda: hand, verb="discard"
            )
            if card is not None:
                self.move(card, "infirmary", "N5", "discarded")
        yield from self._close_phase(seat)

    def _report(self, seat: int) -> Flow[None]:
        yield from self._mark(Event("report", seat))
        for event in self.open_events(seat):
            wanted = event.face.word("attribute")
            working = [
                card for card in self.helpers(event) if not card.rested and has_attribute(card, wanted)
            ]
            self.add_counters(event, "customers", 1 + len(working), "N6", "customers_came")
            needed = self.value(event, "difficulty") + (self.options["success"] == "over")
            if event.counters["customers"] >= needed:
                self._succeed(seat, event)
        yield from self._close_phase(seat)

    def _succeed(self, seat: int, event: Card) -> None:
        leader = self.leader(event)
        self.emit(
            Event("succeeds", seat, event.id, leader.id if leader else event.id, len(self.helpers(event)))
        )
        self.note("N7", "succeeds", card=event, level=self.value(event, "level"))
        for card in self.attached(event):
            if card is leader:
                self.move(card, "staff", "N7", "returned")
            else:
                self.move(card, "infirmary", "N7", "worn_out")
        self.move(event, "cleared", "N7", None)

    def _break(self, seat: int) -> Flow[None]:
        if not self.state.stage:
            people = self.cards("staff", seat) + self.cards("events", seat)
            rested = [card for card in people if card.rested and not self.has(card, "no_ready")]
            for card in rested:
                self.ready(card, "N8", None)
            if rested:
                self.note("N8", "refreshed", seat=seat, count=len(rested))
            self.enter("break", "opening")
        elif any([card.face_down for card in self.cards("events", seat)]):
            yield from self._open_choice(seat, "N9", lambda: self._openings(seat), lambda: ())
        else:
            yield from self._close_phase(seat)

    def _leaders_for(self, seat: int, event: Card) -> list[Card]:
        wanted = event.face.word("attribute")
        return [
            card for card in self.cards("staff", seat) if not card.face_down and has_attribute(card, wanted)
        ]

    def _openings(self, seat: int) -> list[Option]:
        plans = (card for card in self.cards("events", seat) if card.face_down and not card.slot)
        return [
            Option("open" if self._leaders_for(seat, card) else "open_in_vain", (card,)) for card in plans
        ]

    def _open_event(self, seat: int, event: Card) -> Flow[None]:
        prompt = say("ask.leader", card=event)
        leader = yield from self.choose(
            seat,
            "N9",
            prompt,
            lambda: self._leaders_for(seat, event),
            verb="lead",
            barred=lambda: ((card, "N9") for card in self.cards("staff", seat)),
            about=[event],
        )
        if event.zone != "events" or not event.face_down:
            return
        self.flip(event, False, "N9", None)
        if leader is None:
            self.move(event, "infirmary", "N9", "no_leader")
            return
        if NEUTRAL in attributes_of(leader) + attributes_of(event):
            self.note("N2")
        self.move(leader, "events", "N9", "opened", host=event, slot="leader")
        self.emit(Event("opens", seat, event.id, leader.id))
        self.emit(Event("leads", seat, leader.id, event.id))

    def _strategy(self, seat: int) -> Flow[None]:
        return self._open_choice(
            seat,
            "N10",
            lambda: strategy.strategy_options(self, seat) + self.activations(seat),
            lambda: strategy.barred_moves(self, seat),
        )

    def _sabotage(self, seat: int) -> Flow[None]:
        return self._open_choice(
            seat,
            "N18",
            lambda: attack_options(self, seat) + self.activations(seat),
            lambda: barred_attackers(self, seat),
        )

    def _open_choice(
        self,
        seat: int,
        rule: str,
        moves: Callable[[], list[Option]],
        barred: Callable[[], Iterable[tuple[Card, str]]],
    ) -> Flow[None]:
        """The turn player makes one of a phase's moves, uses a command, or ends the phase."""
        phase = self.state.phase
        prompt, end = _OPEN_CHOICES[phase]
        option = yield from self.ask(
            seat,
            rule,
            prompt,
            lambda: [*moves(), *command_options(self, seat, wasted_too=phase == "strategy"), end],
            barred=lambda: chain(barred(), barred_commands(self, seat)),
            auto_pass=phase == "sabotage",
        )
        if option is None:
            yield from self._close_phase(seat, declared=True)
        elif option.verb in ("command", "waste"):
            yield from use_command(self, seat, option)
        elif option.verb == "activate":
            yield from self.activate(seat, option)
        elif option.verb in ("open", "open_in_vain"):
            yield from self._open_event(seat, option.cards[0])
        else:
            yield from _MOVES[option.verb](self, seat, option.cards[0])

    def _end(self, seat: int) -> Flow[None]:
        self.emit(Event("turn_end", seat))
        yield from self._close_phase(seat)
        hurt = [card for card in self.cards_in("staff", "events") if "damage" in card.counters]
        for card in hurt:
            self.add_counters(card, "damage", -card.counters["damage"], "N14", None)
        if hurt:
            self.note("N14", "healed")
        self.begin_turn(1 - seat, "N5")


_MOVES: dict[str, Callable[[Festival, int, Card], Flow[None]]] = {
    "character": strategy.play_character,
    "project": strategy.play_project,
    "help": strategy.send_to_help,
    "recall": strategy.recall_helper,
    "attack": sabotage,
}
