"""The free table: the deal, and what the tools share."""

from collections.abc import Iterable, Sequence
from typing import Any

from rules.kernel import ActionOver, Card, Flow, Text, say
from rules.kernel.flow.questions import MatchOver
from rules.kernel.layout import EVERYONE
from rules.kernel.table.state import Result
from rules.written.own_table import OwnTable

BOX = "box"  # where a card goes that is taken off the table
TOKEN = "_token"

_LABEL = "label:"  # a card's mark that holds what a player wrote on it


class FreeTable(OwnTable):
    """A game with no enforced rules. It deals, and then waits for table tools."""

    concede_rule = "F5"

    def act(self) -> Flow[None]:
        if not self.state.phase:
            self._set_up()
        yield from ()

    def _set_up(self) -> None:
        """F1: lay out each seat's cards, draw the opening hands and pick the first player."""
        self.lay_out()
        for seat in self.seats:
            self.take_top(seat, self.options["opening_hand"], "F1")
        self.begin_turn(self.draw_lots("F2") if len(self.seats) > 1 else 0, "F2")

    def end_phase(self) -> None:
        """Go on to the next phase, or after the last to the next turn."""
        phases = self.terms.ruleset.layout.phases
        if later := phases[phases.index(self.state.phase) + 1 :]:
            self.go_to(later[0])
        else:
            self.end_turn(None)

    def go_to(self, phase: str) -> None:
        """Go to any phase of this turn."""
        self.enter(phase)
        self.note(None, "free.phase", phase=say(f"phase.{phase}"))

    def end_turn(self, seat: int | None) -> None:
        """F2, F4: begin the next seat's turn, or that of `seat`. Any look at another's cards ends."""
        for each in self.seats:
            others = (card for card in self.by_id.values() if card.looked)
            self.look_away([card for card in others if each not in self.sharers(card.zone, card.seat)], each)
        self._pass_turn(seat)

    def _pass_turn(self, seat: int | None) -> None:
        self.begin_turn(self.next_seat(self.state.turn_seat) if seat is None else seat, "F2")

    def concede(self, seat: int, what: str) -> None:
        """F5: the rest play on while two teams are left."""
        self.note("F5", "conceded", seat=seat)
        self.state.out.append(seat)
        left = self.in_turn_order(seat)
        if not left:  # alone or all on one team, so that nobody winning is no draw
            self.state.result = Result((), "F5")
            self.note("F5", "free.lost")
            raise MatchOver
        if len({self.teams[each] for each in left}) == 1 < len(set(self.teams)):
            self.finish(left, "F5")
        if self.state.turn_seat == seat:
            self.begin_turn(left[0], "F2")
        raise ActionOver

    def tidy(self) -> None:
        """Nothing is ever half done here, and a player who is looking through a deck goes on looking."""

    def panels(self) -> dict[str, Any]:
        return {"dice": list(self.table_setup.dice)}

    # Whose things are

    def where_each(self, zone: str) -> Text:
        """Return how the log names a zone when cards go to several seats' piles of it."""
        return say("where.each", zone=say(f"zone.{zone}"))

    # Sight

    def look_away(self, cards: Iterable[Card], seat: int) -> None:
        """End a seat's look at these cards."""
        for card in cards:
            if card.looked >> seat & 1:
                self.trace.changes += 1
                card.looked &= ~(1 << seat)
                card.shown &= ~(1 << seat)
                self._look_again(card)

    def reorder(self, cards: Sequence[Card]) -> None:
        """Put cards of one pile in this order.

        Those who do not look on can no longer tell which of the cards is where.
        """
        pile, order = self.cards(cards[0].zone, cards[0].seat), iter(cards)
        ids, in_sight = {card.id for card in cards}, {card.id: self.lies_in_sight(card) for card in pile}
        pile[:] = [next(order) if card.id in ids else card for card in pile]
        for card in pile:
            self._look_again(card)
            if card.id in ids and in_sight[card.id] != EVERYONE:
                card.known &= card.seen

    # Labels

    @property
    def badged_zones(self) -> tuple[str, ...]:  # type: ignore[override]
        return tuple(self.terms.zones)

    def label(self, card: Card, text: str) -> None:
        """Write a player's own words on a card, or with no text rub them out."""
        card.marks = {_LABEL + text: 1} if text else {}

    def label_of(self, card: Card) -> str:
        """Return what a player has written on a card."""
        return next(iter(card.marks), "").removeprefix(_LABEL)

    def badges(self, card: Card) -> list[Text]:
        return [say("badge.label", text=self.label_of(card))] if card.marks else []
