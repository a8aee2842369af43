"""Changes that need more than to be dropped when their time is up: loans of cards, and long durations."""

from rules.kernel.table.state import NO_CARD, NO_SEAT, Card, Modifier
from rules.kernel.table.table import Table

FIGHT = "this_fight"
"""The id of a `Duration` that a game ends with `expire` after each fight. It ends with the turn at latest."""

_LENT = "lent"  # the key of a modifier whose `seat` gets the card back


def through_next_turn(seat: int) -> str:
    """Return the `until` of a change that ends with the seat's next turn."""
    return f"through/{seat}"


class Durations:
    """Carries lasting changes from turn to turn, and gives borrowed cards back."""

    def __init__(self, table: Table) -> None:
        self._table = table

    def begin_turn(self, seat: int) -> None:
        """Have what lasts through the seat's next turn end with this one. What waited for a fight ends."""
        if any(each.until == FIGHT for each in self._table.state.modifiers):
            self._table.expire(FIGHT)
        for modifier in self._table.state.modifiers:
            if modifier.until == through_next_turn(seat):
                modifier.until = "turn"

    def lend(self, card: Card, seat: int, until: str, rule: str) -> None:
        """Give a seat control of a card in play. Borrowed twice over, it goes back to the first lender."""
        table, modifiers = self._table, self._table.state.modifiers
        loans = [each for each in modifiers if each.card == card.id and each.key == _LENT]
        for loan in loans:
            modifiers.remove(loan)
        if until:
            modifiers.append(Modifier(card.id, loans[0].seat if loans else card.seat, _LENT, 1, until))
        table._observer.modifiers_changed()
        table.move(card, card.zone, rule, None, to_seat=seat)

    def give_back(self, until: str) -> None:
        """Return the cards that were lent until then."""
        table = self._table
        for loan in [each for each in table.state.modifiers if each.key == _LENT and each.until == until]:
            card = table.by_id[loan.card]
            seat = card.owner if loan.seat in table.state.out else loan.seat
            if card.host == NO_CARD and card.seat != seat:
                table.move(card, card.zone, None, "given_back", to_seat=seat, face_down=card.face_down)

    def end_all(self) -> None:
        """Drop every modifier and all that waits for a later time, as when a new game of a match begins."""
        self._table._keep_modifiers([])
        if (lasting := self._table.state.lasting) is not None:
            lasting.delayed, lasting.extra_turns, lasting.skipped_turns = [], [], []
            lasting.resume, lasting.first_turns, lasting.starts_over = NO_SEAT, {}, True
