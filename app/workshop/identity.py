"""Telling which card of a set each row of a sheet is, so that decks, notes and pictures stay with it."""

import re
from collections.abc import Callable, Container, Iterable, Mapping, Sequence
from difflib import SequenceMatcher
from itertools import count, product

from app.workshop.versions import SHEET_ID, filled, key_of
from rules.kernel.cards.faces import PICTURE, Row, plain

Matches = dict[int, Row]
"""By its place among the sheet's rows, the card that a row is."""

_ALIKE = 0.9
_SAME_PLACE = 0.45
_MAX_PAIRS = 10_000
_MAX_NAMESAKES = 200


def new_key(name: str, taken: Container[str]) -> str:
    """Return an id made from a card's name, which is not in `taken`."""
    stem = re.sub(r"\W+", "-", plain(name)).strip("-")[:60] or "card"
    keys = (stem if number == 1 else f"{stem}-{number}" for number in count(1))
    return next(key for key in keys if key not in taken)


def _cells(row: Row) -> dict[str, str]:
    return {id: text for id, text in filled(row).items() if id not in ("id", "name") and id[0] != "_"}


def _likeness(one: Row, other: Row) -> float:
    """From 0 to 1.5: the share of their other cells that are equal, and half as much for the names."""
    a, b = _cells(one), _cells(other)
    ids = a.keys() | b.keys()
    if a.get("name_ja") != b.get("name_ja"):
        ids.remove("name_ja")
    same = sum(a.get(id) == b.get(id) for id in ids) / len(ids) if ids else 0.5
    return same + SequenceMatcher(None, one["name"][:60], other["name"][:60]).ratio() / 2


def are_alike(one: Row, other: Row) -> bool:
    """Return whether two rows are similar enough to be taken for the same card."""
    return _likeness(one, other) >= _ALIKE


def _has_id(card: Row, row: Row) -> bool:
    return key_of(row) in (key_of(card), card.get(SHEET_ID))


def _unmatched(cards: Iterable[Row], matches: Matches) -> list[Row]:
    taken = set(map(key_of, matches.values()))
    return [card for card in cards if key_of(card) not in taken]


def match_names(cards: Sequence[Row], rows: Sequence[Row], matches: Matches) -> Matches:
    """Add to `matches` the rows named like a card. Cards of one name are told apart by cells, then ids."""
    matches, named = dict(matches), dict[str, list[Row]]()
    for column, card in product(("name", "name_ja"), _unmatched(cards, matches)):
        if card.get(column):
            named.setdefault(plain(card[column]), []).append(card)
    taken = set[str]()
    waiting = [(at, row, named.get(plain(row["name"]), [])) for at, row in enumerate(rows)]
    tests: list[Callable[[Row, Row], bool]] = [
        lambda card, row: _cells(card) == _cells(row),
        _has_id,
        lambda card, row: True,
    ]
    for fits, (at, row, namesakes) in product(tests, waiting):
        free = (each for each in namesakes[:_MAX_NAMESAKES] if key_of(each) not in taken)
        if at not in matches and (found := next((each for each in free if fits(each, row)), None)):
            matches[at] = found
            taken.add(key_of(found))
    return matches


def left_out(cards: Sequence[Row], rows: Sequence[Row]) -> list[Row]:
    """Return the cards that no row is named like."""
    return _unmatched(cards, match_names(cards, rows, {}))


def match_ids(cards: Sequence[Row], rows: Sequence[Row], matches: Matches) -> Matches:
    """Add to `matches` the rows with a card's id: the one that its sheet last gave it, or its own."""
    matches, free = dict(matches), _unmatched(cards, matches)
    own = {card["id"]: card for card in free if card.get("id")}
    given = {card[SHEET_ID]: card for card in free if SHEET_ID in card}
    taken = set[str]()
    for at, row in enumerate(rows):
        found = [each[row["id"]] for each in (given, own) if row.get("id") in each]
        found.sort(key=lambda card: card["name"] != row["name"])
        if at not in matches and found and key_of(found[0]) not in taken:
            matches[at] = found[0]
            taken.add(key_of(found[0]))
    return matches


def likely_renames(cards: Sequence[Row], rows: Sequence[Row], matches: Matches) -> Matches:
    """Return, for unmatched rows, the unmatched card that each is much like or stands in the place of."""

    def places(keys: Iterable[str | None]) -> Iterable[tuple[str, int]]:
        """Each row's last matched card above, and how far below that it stands."""
        above, distance = "", 0
        for key in keys:
            above, distance = (above, distance + 1) if key is None else (key, 0)
            yield above, distance

    taken = set(map(key_of, matches.values()))
    old_places = places(key_of(card) if key_of(card) in taken else None for card in cards)
    new_places = places(key_of(matches[at]) if at in matches else None for at in range(len(rows)))
    gone = {place: card for place, card in zip(old_places, cards, strict=True) if place[1]}
    new = {place: at for at, place in enumerate(new_places) if place[1]}
    pairs = product(gone, new) if len(gone) * len(new) <= _MAX_PAIRS else ((p, p) for p in gone if p in new)
    scored = [(_likeness(gone[a], rows[new[b]]) + _SAME_PLACE * (a == b), a, b) for a, b in pairs]
    renames: Matches = {}
    for score, a, b in sorted(scored, reverse=True):
        if score >= _ALIKE and a in gone and new[b] not in renames:
            renames[new[b]] = gone.pop(a)
    return dict(sorted(renames.items()))


def keyed(rows: Sequence[Row], matches: Matches, known: Iterable[Row]) -> list[dict[str, str]]:
    """Return the rows, each with the key and picture of its card. A new card takes no key of `known`."""
    used = set(map(key_of, known))
    taken = used | set(map(key_of, rows))
    result = []
    for at, row in enumerate(rows):
        card: Mapping[str, str] = matches.get(at, {})
        key = key_of(card) or (new_key(row["name"], taken) if key_of(row) in used else key_of(row))
        taken.add(key)
        own = {PICTURE: card.get(PICTURE, "")}
        if key != key_of(row):
            own |= {"id": key, SHEET_ID: row.get("id", "")}
        result.append({**row, **filled(own)})
    return result


def inherit(cards: Sequence[Row], rows: Sequence[Row]) -> list[dict[str, str]]:
    """Return the rows as a later version of `cards`, matched by name and then by id, with no question."""
    return keyed(rows, match_ids(cards, rows, match_names(cards, rows, {})), cards)
