"""Which matches count in figures on people, and how. The morning after and the lab share these rules."""

from collections import Counter
from collections.abc import Hashable, Iterable, Sequence
from hashlib import sha256
from typing import TypeVar

import msgspec

from rules.kernel.cards.decks import Deck
from rules.kernel.flow.inputs import Tool
from rules.kernel.match.record import Record, Step
from rules.kernel.table.state import Result
from rules.kernel.views.snapshots import Snapshot
from rules.kernel.words import Wording

D = TypeVar("D", bound=Hashable)

BOTS_ONLY, FORKED, TRIAL = "bots", "forked", "trial"


def counts(result: Result | None, marks: Iterable[str], teaching: bool, with_bots: bool = False) -> bool:
    """Whether a match is a whole, fair game between people, or `with_bots` also one against a bot."""
    left_out = {BOTS_ONLY, FORKED, TRIAL, *(() if with_bots else ("with_bot",))}
    return result is not None and result.stopped is None and not teaching and left_out.isdisjoint(marks)


def deck_results(decks: Sequence[D], winners: Sequence[int]) -> dict[D, bool]:
    """Whether each deck won. One that sits twice counts once, at its first seat, to keep games apart."""
    results: dict[D, bool] = {}
    for seat, deck in enumerate(decks):
        results.setdefault(deck, seat in winners)
    return results


def rivals_of(deck: D, decks: Sequence[D], teams: Sequence[int]) -> set[D]:
    """The decks of the other teams than its first seat's. In a mirror match it is among them."""
    team = teams[decks.index(deck)]
    return {each for each, side in zip(decks, teams, strict=True) if side != team}


def first_player_won(first: int | None, teams: Sequence[int], winners: Sequence[int]) -> bool | None:
    """Whether the seat that went first won, or None unless one side won against another."""
    return first in winners if first is not None and winners and len(set(teams)) > 1 else None


def first_seat(record: Record, undone: Iterable[int]) -> int | None:
    """The seat that had the first turn, leaving out the steps that were `undone`."""
    skipped = set(undone)
    moments = (step.changes.moment for step in record.steps if step.number not in skipped)
    return next((moment.turn_seat for moment in moments if moment.turn == 1), None)


def deck_names(record: Record) -> list[Wording]:
    """The name under which each seat's deck is counted. A list with no name is named after its cards."""
    unnamed = record.display_data.words.get("own_deck")
    return [
        _named_after_cards(player.deck, record) if seat.deck == unnamed else seat.deck
        for seat, player in zip(record.info.seats, record.setup.players, strict=True)
    ]


def _named_after_cards(deck: Deck, record: Record) -> Wording:
    """Such as "Own deck #3fa2: Juggler": a hash of the list in any order, and its commonest card."""
    copies = Counter[tuple[str, str, str]]()
    for entry in deck.entries:
        face = record.display_data.faces.get(entry.key)
        name = face.name if face else Wording(entry.key, entry.key)
        copies[name.en, name.ja, entry.section] += entry.count
    if not copies:
        return deck.name
    cards = sorted(copies.items(), key=lambda each: (-each[1], each[0]))
    listed = [(en, section, count) for (en, _, section), count in cards]
    digest = sha256(msgspec.json.encode([listed, sorted(deck.numbers.items())])).hexdigest()[:4]
    en, ja, _ = cards[0][0]
    return Wording(f"{deck.name.en} #{digest}: {en}", f"{deck.name.ja} #{digest}：{ja}")


def in_zones(snapshot: Snapshot, zones: set[str]) -> set[int]:
    """Return the ids of the cards in these zones, whoever holds them."""
    return {id for key, zone in snapshot.zones.items() if key.partition("/")[0] in zones for id in zone.cards}


def plays_in(record: Record, step: Step, before: Snapshot, after: Snapshot) -> list[tuple[int, str]]:
    """The owner and key of each card played in a step. Putting one into play with a table tool plays it."""
    if not (step.played or isinstance(step.input, Tool)):
        return []
    left_hand = in_zones(before, {"hand"}) - in_zones(after, {"hand"})
    if not step.played:
        in_play = in_zones(after, {zone.id for zone in record.display_data.layout.zones if zone.in_play})
        return [(after.cards[id].owner, after.cards[id].face) for id in left_hand & in_play]
    # A record names only a played card's face.
    card_snapshots = [*filter(None, step.changes.cards.values()), *(before.cards[id] for id in left_hand)]
    owners = {card_snapshot.face: card_snapshot.owner for card_snapshot in card_snapshots}
    return [(owners.get(key, after.moment.turn_seat), key) for key in step.played]
