"""Changes that outlast their effect and need more than to be dropped: loans of cards, and long durations."""

from rules.effects.phrases.nouns import through_next_turn
from rules.effects.runtime.continuous import StandingGame
from rules.kernel.table.state import NO_CARD, Card, Modifier

_LENT = "lent"  # a modifier whose `seat` gets the card back


class LastingGame(StandingGame):
    def begin_turn(self, seat: int, rule: str) -> None:
        super().begin_turn(seat, rule)
        for modifier in self.state.modifiers:
            if modifier.until == through_next_turn(seat):
                modifier.until = "turn"

    def _hand_over(self, card: Card, seat: int, until: str, rule: str) -> None:
        """Give a seat control of a card in play. Borrowed twice over, it goes back to the first lender."""
        modifiers = self.state.modifiers
        loans = [each for each in modifiers if each.card == card.id and each.key == _LENT]
        for loan in loans:
            modifiers.remove(loan)
        if until:
            modifiers.append(Modifier(card.id, loans[0].seat if loans else card.seat, _LENT, 1, until))
        self._modifiers_changed()
        self.move(card, card.zone, rule, None, to_seat=seat)

    def expire(self, until: str) -> bool:
        modifiers = self.state.modifiers if _LENT in self._amounts else ()
        for loan in [each for each in modifiers if each.until == until and each.key == _LENT]:
            card = self.by_id[loan.card]
            seat = card.owner if loan.seat in self.state.out else loan.seat
            if card.host == NO_CARD and card.seat != seat:
                self.move(card, card.zone, None, "given_back", to_seat=seat, face_down=card.face_down)
        return super().expire(until)
