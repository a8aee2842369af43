"""The six phases: C11 to C17."""

from collections.abc import Callable, Iterable
from itertools import chain

from rules.games.cyberpunk import gear, playing, punknaught
from rules.games.cyberpunk.display import Display
from rules.games.cyberpunk.reconstruction import dispatch, roles
from rules.games.cyberpunk.set_up import set_up
from rules.games.cyberpunk.victory import judge_turn
from rules.kernel import Card, Event, Flow, Option, pass_as, say

PHASES = ("ready", "draw", "cleanup", "legwork", "action", "damage_control")


class Cyberpunk(Display):
    def play(self) -> Flow[None]:
        seat, phase = self.state.turn_seat, self.state.phase
        if not phase:
            yield from set_up(self)
        elif seat in self.state.out:
            self._pass_the_turn(seat)
        elif phase == "ready":
            yield from self._ready(seat)
        elif phase == "draw":
            yield from self._draw(seat)
        elif phase == "cleanup":
            yield from self._cleanup(seat)
        elif phase == "legwork":
            yield from self._legwork(seat)
        elif phase == "action":
            yield from self._open_choice(seat, "C15", "action", dispatch.run_options, dispatch.barred_targets)
        else:
            yield from self._open_choice(seat, "C16", "damage_control", _repairs, lambda *_: ())

    def may_respond(self, seat: int) -> bool:
        return bool(self.cards("hand", seat))

    def responses(self, seat: int) -> list[Option]:
        return playing.event_options(self, seat)

    def barred_responses(self, seat: int) -> Iterable[tuple[Card, str]]:
        return playing.barred_plays(self, seat, open=False)

    def respond(self, seat: int, option: Option) -> Flow[None]:
        yield from playing.play_event(self, seat, option)

    def _ready(self, seat: int) -> Flow[None]:
        used = [card for zone in self.play_zones for card in self.cards(zone, seat) if card.rested]
        used = [card for card in used if not self.has(card, "no_ready")]
        for card in used:
            self.ready(card, "C11", None)
        self.note("C11", "refreshed" if used else None, seat=seat, count=len(used))
        punknaught.advance_construction(self)
        self.emit(Event("turn_start", seat))
        yield from self.settle()
        self.enter("draw")

    def _draw(self, seat: int) -> Flow[None]:
        count = self.draw_count(seat, self.setting(seat, "draws_per_turn"))
        missed = count - len((yield from self.draw_exactly(seat, count, "C12")))
        if missed:
            self.note("C12", "cannot_draw", seat=seat, count=missed)
            penalty = missed * self.setting(seat, "empty_deck_penalty")
            for enemy in self.enemies(seat):
                self.add_counters(enemy, "ops", penalty, "C12", "scored")
        yield from self._close_phase(seat)

    def _cleanup(self, seat: int) -> Flow[None]:
        hand = self.cards("hand", seat)
        if len(hand) <= (limit := self.setting(seat, "hand_limit")):
            yield from self._close_phase(seat)
            return
        card = yield from self.choose(
            seat, "C13", say("ask.discard", limit=limit), lambda: hand, verb="discard"
        )
        if card is not None:
            self.move(card, self.discard_zone(card), "C13", "discarded")

    def _legwork(self, seat: int) -> Flow[None]:
        if self.state.stage == "equip":
            yield from self._open_choice(seat, "C14", "equip", gear.equip_options, gear.barred_moves)
        else:
            yield from self._open_choice(seat, "C14", "legwork", _plays, lambda *_: ())

    def _open_choice(
        self,
        seat: int,
        rule: str,
        step: str,
        moves: Callable[["Cyberpunk", int], Iterable[Option]],
        barred: Callable[["Cyberpunk", int], Iterable[tuple[Card, str]]],
    ) -> Flow[None]:
        """The turn player makes one of a step's moves, uses an ability or an event, or ends the phase."""
        end = pass_as(say(f"option.end_{self.state.phase}"))
        option = yield from self.ask(
            seat,
            rule,
            say(f"ask.{step}"),
            lambda: [*moves(self, seat), *self.activations(seat), *playing.event_options(self, seat), end],
            barred=lambda: chain(barred(self, seat), playing.barred_plays(self, seat, step == "legwork")),
            auto_pass=step == "damage_control",
        )
        if option is None:
            yield from self._close_phase(seat, declared=True)
        elif option.verb == "event":
            yield from playing.play_event(self, seat, option)
        elif option.verb == "activate":
            yield from self.activate(seat, option)
        elif option.verb in ("solve", "attack", "raid"):
            yield from dispatch.make_run(self, seat, option)
        elif option.verb == "equip":
            self.enter("legwork", "equip")
        elif option.verb == "wield":
            gear.wield(self, option.cards[0])
        else:
            yield from _MOVES[option.verb](self, seat, option.cards[0])

    def _close_phase(self, seat: int, declared: bool = False) -> Flow[None]:
        """C17: all may play events before a phase ends. Declaring its end was the turn player's pass."""
        phase = self.state.phase
        if declared or playing.has_events_for(self.terms.cards, phase):
            prompt = say("ask.phase_ends", seat=seat, phase=say(f"phase.{phase}"))
            seats = self.others_first(seat) if declared else self.in_turn_order()
            yield from self.window(seats, prompt, passed=declared)
        if phase != PHASES[-1]:
            self.enter(PHASES[PHASES.index(phase) + 1])
            return
        self.note("C16")
        yield from judge_turn(self, seat)
        self._pass_the_turn(seat)

    def _pass_the_turn(self, seat: int) -> None:
        self.expire("run")  # what was given for a run that never came
        self.begin_turn(self.next_seat(seat), "C11")


def _plays(game: Cyberpunk, seat: int) -> list[Option]:
    options = playing.play_options(game, seat)
    return [*options, Option("equip")] if any(gear.equip_options(game, seat)) else options


def _repairs(game: Cyberpunk, seat: int) -> list[Option]:
    return punknaught.work_options(game, seat) + roles.therapy_options(game, seat)


_MOVES: dict[str, Callable[[Cyberpunk, int, Card], Flow[None]]] = {
    "play": playing.play_card,
    "move": gear.move_gear,
    "build": punknaught.work_on,
    "heal": roles.give_therapy,
}
