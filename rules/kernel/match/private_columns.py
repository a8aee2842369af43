"""Removing a designer's private columns: those that no rule reads and no face shows."""

from collections.abc import Collection, Iterable

from msgspec.structs import replace

from rules.kernel.cards.faces import Row, emoji_of
from rules.kernel.cards.table_setup import SetContents, TableSetup
from rules.kernel.match.record import Record
from rules.kernel.match.ruleset import Ruleset
from rules.kernel.views.display_data import DisplayData

_OF_EVERY_GAME = frozenset({"id", "name", "name_ja", "type", "count"})
_OF_RULED_GAMES = _OF_EVERY_GAME | {"effect", "text"}


def used_columns(ruleset: Ruleset) -> set[str]:
    """The columns that a rule reads or a face shows. `ruleset` is the one that the set is played with."""
    if table_setup := ruleset.table_setup:
        read = [each.id for each in ruleset.columns] if table_setup.rules_text else []
        return table_setup_columns(table_setup) | with_translations(read, table_setup)
    return {*_OF_RULED_GAMES, *(each.id for each in ruleset.columns)}


def table_setup_columns(table_setup: TableSetup) -> set[str]:
    """Return the columns that this set-up shows or sorts cards by."""
    shown = (each.id for each in table_setup.columns if each.place != "hidden")
    effects = ["effect"] if table_setup.rules_text else []
    return with_translations([*_OF_EVERY_GAME, *shown, *effects, table_setup.section_column], table_setup)


def with_translations(columns: Iterable[str], table_setup: TableSetup | None) -> set[str]:
    """Return these columns together with their Japanese ones.

    At a free table, `text_ja` is part of `text` unless the design lists it as a column of its own.
    """
    ids = set(columns) - {""}
    if table_setup is None:
        return ids
    return ids | ({f"{id}_ja" for id in ids} - {each.id for each in table_setup.columns})


def recorded_columns(table_setup: TableSetup | None, display_data: DisplayData) -> set[str]:
    """As `used_columns`, for a recorded match, whose game may have changed or may not be installed."""
    ids = set(_OF_RULED_GAMES if display_data.enforced and not table_setup else _OF_EVERY_GAME)
    for face in display_data.faces.values():
        ids.update(face.numbers, face.words, face.names, (column for column, _ in face.abilities))
    if table_setup:
        return with_translations(ids, table_setup) | table_setup_columns(table_setup)
    named = (key.removeprefix("column.") for key in display_data.words if key.startswith("column."))
    return ids.union(named) if display_data.enforced else ids


def only_columns(contents: SetContents, columns: Collection[str]) -> SetContents:
    """The rows, and their set-up, without the cells or the header of any other column.

    Cells whose id starts with `_` are Tefuda's own and stay. So does an `art` cell that names no file:
    an emoji is on the face, and a starter set would not be recognised without its empty cells.
    """

    def stays(row: Row, id: str) -> bool:
        return id in columns or id[:1] == "_" or (id == "art" and row[id].strip() == emoji_of(row))

    rows, table_setup = contents
    if table_setup:
        placed = tuple(each for each in table_setup.columns if each.id in columns)
        section = table_setup.section_column if table_setup.section_column in columns else ""
        table_setup = replace(table_setup, columns=placed, section_column=section)
    return SetContents(
        [{id: text for id, text in row.items() if stays(row, id)} for row in rows], table_setup
    )


def without_private_columns(record: Record, made_public: Iterable[str]) -> Record:
    """The record as a guest may have it. Its steps are untouched, so it is still the same match."""
    display_data, table_setup = record.display_data, record.table_setup
    columns = recorded_columns(table_setup, display_data) | with_translations(made_public, table_setup)
    # A free table has a label and a place among its words for each column, also for one off the face.
    private = {key.removeprefix("place.") for key in display_data.words if key.startswith("place.")} - columns
    dropped = {f"{kind}.{id}" for id in private for kind in ("column", "place")}
    words = {key: text for key, text in display_data.words.items() if key not in dropped}
    rows, table_setup = only_columns(record.contents, columns)
    public = replace(display_data, words=words)
    return replace(record, cards=rows, table_setup=table_setup, display_data=public)
