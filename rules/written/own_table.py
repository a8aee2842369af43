"""What the free table and a written game share: laying out a designer's set-up, and naming its zones."""

from collections import Counter
from collections.abc import Sequence
from typing import Any

from rules.kernel import Card, Game, Text, say
from rules.kernel.cards.table_setup import TableSetup
from rules.kernel.layout import EVERYONE
from rules.kernel.table.log import name_cards


def _extra_copies(brought: list[str], present: list[str]) -> list[str]:
    """The copies that `brought` has more of than `present`. The first list keeps its order."""
    return list((Counter(brought) - Counter(present)).elements()) if present else brought


class OwnTable(Game):
    """A game whose zones and counters come from a designer's set-up."""

    @property
    def table_setup(self) -> TableSetup:
        """The set-up."""
        ruleset: Any = self.terms.ruleset
        setup: TableSetup = ruleset.table_setup
        return setup

    def lay_out(self) -> None:
        """Put each seat's cards where they start, set the counters, and seat the teams alternately."""
        for seat in self.seats:
            self._lay_out(seat)
        for counter in self.table_setup.counters:
            if counter.per != "card":
                self.state.counters[counter.id] = [counter.start] * self.terms.holders(counter.per)
        self.state.order.sort(key=lambda seat: (seat - self.teams.index(self.teams[seat]), seat))

    def _lay_out(self, seat: int) -> None:
        for zone in (each for each in self.table_setup.zones if each.id in self.terms.zones):
            sharers = self.sharers(zone.id, seat)
            if sharers[0] != seat:
                continue
            keys: list[str] = []
            for each in sharers[:1] if self.table_setup.shared_deck else sharers:
                keys += _extra_copies(self._starting_in(zone.id, each), keys)  # the same list fills it once
            if faces := [self.terms.cards.played(key) for key in keys]:
                hidden = zone.sight in ("nobody", "top")
                self.deal(
                    seat, zone.id, self.shuffled(faces, seat, f"shuffle/{zone.id}") if hidden else faces
                )

    def _starting_in(self, zone: str, seat: int) -> list[str]:
        """The key of each card that a seat's list starts in a zone."""
        entries, setup = self.terms.setup.players[seat].deck.entries, self.table_setup
        here = {each for each in {entry.section for entry in entries} if setup.zone_for(each).id == zone}
        return [each.key for each in entries if each.section in here for _ in range(each.count)]

    def sharers(self, zone: str, seat: int) -> list[int]:
        """The seats that have this zone in common with `seat`, itself included."""
        return [each for each in self.seats if self.cards(zone, each) is self.cards(zone, seat)]

    def where(self, zone: str, holder: int, actor: int) -> Text:
        """A zone, as the log names it in a sentence about `actor`."""
        shared = self.terms.zones[zone].per == "table"
        whose = "shared" if shared else "own" if actor in self.sharers(zone, holder) else "other"
        return say(f"where.{whose}", seat=holder, zone=say(f"zone.{zone}"))

    def named(self, cards: Sequence[Card], saw: Sequence[int] = ()) -> object:
        """Cards for the log, named to those who see or `saw` them. Several secret ones are only counted."""
        pairs = list(zip(cards, saw or [0] * len(cards), strict=True))
        if len(cards) == 1 or (len(cards) <= 8 and all(card.seen | also == EVERYONE for card, also in pairs)):
            return [name_cards(card, also) for card, also in pairs]
        return say("so_many_cards", count=len(cards))
