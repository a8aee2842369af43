"""Finds whose a card is from what everybody sees, and puts that into a sentence."""

from collections.abc import Collection, Iterator, Mapping
from typing import Any

from rules.kernel.layout import EVERYONE, Layout
from rules.kernel.table.log import named_in
from rules.kernel.views.snapshots import Snapshot
from rules.kernel.words import Named, Text, Words, say

_Holders = tuple[dict[int, int], set[str]]  # each public card's seat, and the faces that two seats have


class CardHolders:
    """Looks up the seats of the cards that lie face up. A card in a zone of the whole table is nobody's."""

    def __init__(self, layout: Layout) -> None:
        self._per = {zone.id: zone.per for zone in layout.zones}
        self._cached: list[tuple[Snapshot, _Holders]] = []

    def of(self, text: Text, *snapshots: Snapshot) -> tuple[dict[int, int], tuple[int, ...]]:
        """Return the seat of each card that a sentence names to all, and those with a name that is shared.

        The last of the `snapshots` in which a card lies face up decides.
        """
        holders, shared = dict[int, int](), dict[int, None]()
        for card in named_in(text):
            for seats, faces in map(self._in, snapshots if card.audience == EVERYONE else ()):
                if card.card in seats:
                    holders[card.card] = seats[card.card]
                    if card.face in faces:
                        shared[card.card] = None
        return holders, tuple(shared)

    def _in(self, snapshot: Snapshot) -> _Holders:
        for known, found in self._cached:
            if known.cards is snapshot.cards and known.zones is snapshot.zones:
                return found
        seats: dict[int, int] = {}
        first: dict[str, int] = {}
        shared = set()
        for key, pile in snapshot.zones.items():
            zone, _, holder = key.partition("/")
            per = self._per[zone]
            for id in pile.cards if per != "table" else ():
                card = snapshot.cards[id]
                if card.seen == EVERYONE:
                    seats[id] = seat = int(holder) if per == "seat" else card.owner
                    if first.setdefault(card.face, seat) != seat:
                        shared.add(card.face)
        self._cached = [*self._cached[-1:], (snapshot, (seats, shared))]
        return seats, shared


def saying_whose(text: Text, holders: Mapping[int, int], wanted: Collection[int], words: Words) -> Text:
    """Return a sentence in which the `wanted` cards say whose they are, unless it names that seat already."""
    if not wanted:
        return text
    named = set(_seats_in(text, words))

    def rewritten(arg: Any) -> Any:
        if isinstance(arg, Text):
            return Text(arg.key, {name: rewritten(each) for name, each in arg.args.items()})
        if isinstance(arg, list):
            return [rewritten(each) for each in arg]
        if isinstance(arg, Named) and arg.card in wanted and holders[arg.card] not in named:
            named.add(holders[arg.card])
            return say("whose_card", seat=holders[arg.card], card=arg)
        return arg

    found: Text = rewritten(text)
    return found


def _seats_in(text: Text, words: Words) -> Iterator[int]:
    wording = words.get(text.key)
    for name, arg in text.args.items():
        if wording is not None and f"{{{name}}}" in wording.en:
            if isinstance(arg, Text):
                yield from _seats_in(arg, words)
            elif isinstance(arg, int) and name.endswith("seat"):
                yield arg
