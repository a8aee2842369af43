"""Loans of cards as their borrowers are told of them."""

from typing import NamedTuple

from app.store.seating import Lobby


class Loan(NamedTuple):
    """A card, by its key, and the name of the player who lends it."""

    card: str
    lender: str


def loans_to(lobby: Lobby, seat: int) -> list[Loan]:
    """Return what the others lend to a seat."""
    return [Loan(key, each.name) for each in lobby.seats for key, to in each.loans.items() if to == seat]


def ended_loans(before: Lobby, after: Lobby) -> dict[str, list[Loan]]:
    """Return the loans that a change to the lobby has ended, by the token of each borrower."""
    still = {
        (each.token, loan.card) for seat, each in enumerate(after.seats) for loan in loans_to(after, seat)
    }
    return {
        each.token: [loan for loan in loans_to(before, seat) if (each.token, loan.card) not in still]
        for seat, each in enumerate(before.seats)
        if each.token is not None
    }
