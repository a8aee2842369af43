"""The cards of a fork: a match's own, or those of another version put in their place."""

from collections.abc import Sequence
from typing import NamedTuple

from msgspec.structs import replace

from app.workshop.versions import key_of
from rules.kernel.cards.faces import Row, plain
from rules.kernel.cards.set_art import with_set_art_first
from rules.kernel.cards.table_setup import SetContents


class Replaced(NamedTuple):
    """The cards of a fork that plays with another version.

    `kept` has the key and name of each card that the other version lacks, and that stays as it was.
    """

    contents: SetContents
    kept: dict[str, str]


def _names(row: Row) -> list[str]:
    return [plain(row[column]) for column in ("name", "name_ja") if row.get(column)]


def _successors(old: Sequence[Row], new: Sequence[Row], same_set: bool) -> dict[str, str]:
    """The old key of each new card that has one, by its new key.

    Two sets may use one id for different cards. So ids are followed only within a set, or where all
    cards that share a name share their id too, as in a copy.
    """
    by_name = {name: key_of(row) for row in new for name in _names(row)}
    named = {by_name[name]: key_of(row) for row in old for name in _names(row) if name in by_name}
    if not (same_set or (named and all(key == was for key, was in named.items()))):
        successor_of = {was: key for key, was in named.items()}  # an old card has one successor at most
        return {key: was for was, key in successor_of.items()}
    shared = set(map(key_of, old)).intersection(map(key_of, new))
    return {key: was for key, was in named.items() if was not in shared} | {key: key for key in shared}


def replace_cards(played: SetContents, chosen: SetContents, same_set: bool) -> Replaced:
    """Put the `chosen` cards under the keys by which a match of the `played` ones refers to them."""
    (old, table_setup), (new, newer) = played, chosen
    successors, old_keys = _successors(old, new, same_set), set(map(key_of, old))
    rows: list[Row] = []
    for row in new:
        key = key_of(row)
        wanted = successors.get(key, f"{key} (new)" if key in old_keys else key)
        rows.append(row if wanted == key else {**row, "id": wanted})
    followed = set(successors.values())
    kept = [row for row in old if key_of(row) not in followed]
    if table_setup and newer:
        # The cards lie in the zones that they were dealt to, unless other rules need other zones.
        table_setup = newer if newer.rules_text else replace(table_setup, columns=newer.columns)
    contents = SetContents(with_set_art_first([*rows, *kept]), table_setup)
    return Replaced(contents, {key_of(row): row.get("name", "") for row in kept})
