"""The set-up and the five phases."""

from typing import Any

from rules.games.trino.battle import battle_or_end
from rules.games.trino.field import Field
from rules.games.trino.panels import badges_of, battle_panel, red_rules
from rules.games.trino.phrases import must_draw
from rules.games.trino.playing import discard_for_counters, play_or_pass
from rules.kernel import DONE, Card, Event, Flow, Text

PHASES = ("start", "play", "discard", "battle", "end")


class Trino(Field):
    def play(self) -> Flow[None]:
        seat, phase = self.state.turn_seat, self.state.phase
        if phase == "play":
            return play_or_pass(self)
        if phase == "discard":
            return discard_for_counters(self, seat)
        if phase == "battle":
            return battle_or_end(self, seat)
        if phase == "start" and self.state.stage:
            return self._search(seat)
        if phase == "end":
            return self._end(seat)
        if phase:
            self._wake(seat)
        else:
            self._set_up()
        return DONE

    def _end(self, seat: int) -> Flow[None]:
        self.emit(Event("turn_end", seat))
        yield from self.settle()
        self.begin_turn(1 - seat, "T8")

    def _set_up(self) -> None:
        for seat, player in enumerate(self.terms.setup.players):
            self.deal(seat, "deck", player.deck.faces(self.terms.cards))
            self.shuffle("deck", seat, "T1")
            self.add_counters(seat, "counters", self.options["starting_counters"], "T2", None)
            self.take_top(seat, self.options["opening_hand"], "T2")
        self.begin_turn(self.draw_lots("T2"), "T2")

    def _wake(self, seat: int) -> None:
        self.add_counters(seat, "counters", self.setting(seat, "counters_per_turn", 1), "T4", "gained")
        self.check()
        rested = [card for card in self.cards("field", seat) if card.rested]
        for card in rested:
            self.ready(card, "T4", None)
        if rested:
            self.note("T4", "woke", seat=seat, count=len(rested))
        self.emit(Event("turn_start", seat))
        self.enter("start", "search")

    def _search(self, seat: int) -> Flow[None]:
        count = self.setting(seat, "searches_per_turn")
        if count and not self.cards("deck", seat):
            self.note("T3", "deck_empty", seat=seat)
        elif count and must_draw(self, seat):
            yield from self.draw(seat, count, "T5")
        elif count:
            yield from self.fetch(seat, count, "T5")
        yield from self.settle()
        self.enter("play")

    def badges(self, card: Card) -> list[Text]:
        return badges_of(self, card)

    def panels(self) -> dict[str, Any]:
        return {"rules": red_rules(self), "battle": self.battle and battle_panel(self, self.battle)}
