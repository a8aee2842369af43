"""The set-up and the five phases."""

from collections.abc import Callable, Iterable
from typing import Any

from rules.games.doctor_who.combat import combat_phase
from rules.games.doctor_who.deck_rules import time_cards
from rules.games.doctor_who.display import badges_of, panels_of
from rules.games.doctor_who.episodes import episodes_phase, start_working
from rules.games.doctor_who.eras import ERAS, is_watcher_of
from rules.games.doctor_who.flash import barred_in_hand, close_phase, flash_options, use_card
from rules.games.doctor_who.fronts import Fronts
from rules.games.doctor_who.preparation import has_extra_play, preparation_phase
from rules.kernel import DONE, Card, Event, Flow, Option, Text, pass_as, say


def _bonus(game: Fronts, seat: int) -> Flow[None]:
    """D27."""
    if has_extra_play(game) and game.cards("deck", seat):
        options = [Option("draw"), pass_as(say("option.no_draw"))]
        if (yield from game.ask(seat, "D27", say("ask.bonus"), lambda: options)):
            yield from game.draw(seat, 1, "D27")
    yield from close_phase(game, seat)


def _normalise(game: Fronts, seat: int) -> Flow[None]:
    """D28. The values return last of all, so that nothing begun in this phase outlives it."""
    game.emit(Event("turn_end", seat))
    yield from game.settle()
    yield from close_phase(game, seat)
    if game.expire("turn"):
        game.note("D28", "normalised")


_PHASES: dict[str, Callable[[Fronts, int], Flow[None]]] = {
    "preparation": preparation_phase,
    "episodes": episodes_phase,
    "combat": combat_phase,
    "bonus": _bonus,
    "normalise": _normalise,
}
PHASES = tuple(_PHASES)


class DoctorWho(Fronts):
    def play(self) -> Flow[None]:
        seat, phase = self.state.turn_seat, self.state.phase
        if not phase:
            self._set_up()
        elif self.state.stage != "ended":
            return _PHASES[phase](self, seat)
        elif phase == PHASES[-1]:
            self.begin_turn(1 - seat, "D6")
        else:
            if phase == "episodes":
                start_working(self, seat)
            self.enter(PHASES[PHASES.index(phase) + 1])
        return DONE

    def _set_up(self) -> None:
        """D4."""
        first, cards = self.draw_lots("D4"), self.terms.cards
        for seat, player in enumerate(self.terms.setup.players):
            # Shuffled before they are dealt, so that no card but the top one is ever in sight.
            stack = self.deal(
                seat, "time", self.shuffled(time_cards(player.deck, cards, self.options), seat, "time")
            )
            self.note("D2", "stacked", seat=seat, count=len(stack))
            deck = self.deal(seat, "deck", [face for face in player.deck.faces(cards) if face.type != "time"])
            for era in ERAS:
                if watcher := next((card for card in deck if is_watcher_of(card.face, era)), None):
                    self.move(watcher, era, "D4", None, rested=True)
                    if not self.options["first_turn_attack"]:
                        watcher.arrived = 1 if seat == first else 2  # D20
            self.shuffle("deck", seat, "D4")
            self.take_top(seat, self.options["opening_hand"], "D4")
        self.begin_turn(first, "D6")

    def may_respond(self, seat: int) -> bool:
        return bool(self.cards("hand", seat))

    def responses(self, seat: int) -> list[Option]:
        return flash_options(self, seat)

    def barred_responses(self, seat: int) -> Iterable[tuple[Card, str]]:
        return barred_in_hand(self, seat)

    def respond(self, seat: int, option: Option) -> Flow[None]:
        return use_card(self, seat, option)

    def scores(self, seat: int) -> dict[str, int]:
        return {"time": len(self.cards("time", seat))}

    def badges(self, card: Card) -> list[Text]:
        return badges_of(self, card)

    def panels(self) -> dict[str, Any]:
        return panels_of(self)
