"""The free table: the deal, and what the tools share."""

from collections import Counter
from collections.abc import Iterable, Sequence
from typing import Any

from rules.kernel import ActionOver, Card, Flow, Game, Text, say
from rules.kernel.cards.table_setup import TableSetup
from rules.kernel.flow.questions import MatchOver
from rules.kernel.layout import EVERYONE
from rules.kernel.match.config import MatchConfig
from rules.kernel.table.log import name_cards
from rules.kernel.table.state import Result, State

BOX = "box"  # where a card goes that is taken off the table
TOKEN = "_token"

_LABEL = "label:"  # a card's mark that holds what a player wrote on it


def _extra_copies(brought: list[str], present: list[str]) -> list[str]:
    """The copies that `brought` has more of than `present`. The first list keeps its order."""
    return list((Counter(brought) - Counter(present)).elements()) if present else brought


class FreeTable(Game):
    """A game with no enforced rules. It deals, and then waits for table tools."""

    concede_rule = "F5"

    def __init__(self, terms: MatchConfig, state: State) -> None:
        super().__init__(terms, state)
        assert terms.ruleset.table_setup is not None
        self.table_setup: TableSetup = terms.ruleset.table_setup

    def act(self) -> Flow[None]:
        if not self.state.phase:
            self._set_up()
        yield from ()

    def _set_up(self) -> None:
        """F1: lay out each seat's cards, draw the opening hands and pick the first player."""
        for seat in self.seats:
            self._lay_out(seat)
        for counter in self.table_setup.counters:
            if counter.per != "card":
                self.state.counters[counter.id] = [counter.start] * self.terms.holders(counter.per)
        self.state.order.sort(key=lambda seat: (seat % self.options["team_size"], seat))
        for seat in self.seats:
            self.take_top(seat, self.options["opening_hand"], "F1")
        self.begin_turn(self.draw_lots("F2") if len(self.seats) > 1 else 0, "F2")

    def _lay_out(self, seat: int) -> None:
        for zone in self.table_setup.zones:
            sharers = self.sharers(zone.id, seat)
            if sharers[0] != seat:
                continue
            keys: list[str] = []
            for each in sharers:  # players who bring the same list fill a shared zone once
                keys += _extra_copies(self._starting_in(zone.id, each), keys)
            if faces := [self.terms.cards[key] for key in keys]:
                hidden = zone.sight in ("nobody", "top")
                self.deal(
                    seat, zone.id, self.shuffled(faces, seat, f"shuffle/{zone.id}") if hidden else faces
                )

    def _starting_in(self, zone: str, seat: int) -> list[str]:
        """The key of each card that a seat's list starts in a zone."""
        entries = self.terms.setup.players[seat].deck.entries
        sections = {each.section for each in entries}
        here = {section for section in sections if self.table_setup.zone_for(section).id == zone}
        return [each.key for each in entries if each.section in here for _ in range(each.count)]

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

    def sharers(self, zone: str, seat: int) -> list[int]:
        """The seats that have this zone in common with `seat`, itself included."""
        return [each for each in self.seats if self.cards(zone, each) is self.cards(zone, seat)]

    def where(self, zone: str, holder: int, actor: int) -> Text:
        """A zone, as the log names it in a sentence about `actor`."""
        shared = self.terms.zones[zone].per == "table"
        whose = "shared" if shared else "own" if actor in self.sharers(zone, holder) else "other"
        return say(f"where.{whose}", seat=holder, zone=say(f"zone.{zone}"))

    def where_each(self, zone: str) -> Text:
        """Return how the log names a zone when cards go to several seats' piles of it."""
        return say("where.each", zone=say(f"zone.{zone}"))

    def named(self, cards: Sequence[Card], saw: Sequence[int] = ()) -> object:
        """Cards for the log, named to those who see or `saw` them. Several secret ones are only counted."""
        pairs = list(zip(cards, saw or [0] * len(cards), strict=True))
        if len(cards) == 1 or (len(cards) <= 8 and all(card.seen | also == EVERYONE for card, also in pairs)):
            return [name_cards(card, also) for card, also in pairs]
        return say("so_many_cards", count=len(cards))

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
