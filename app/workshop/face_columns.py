"""Settling, at an import, which columns go on a free table's faces. The others are private."""

from collections.abc import Collection, Mapping, Sequence
from typing import NamedTuple

from msgspec.structs import replace

from rules.kernel.cards.face_columns import has_face_heading, place_on_face
from rules.kernel.cards.table_setup import ColumnSetup, SetContents, TableSetup


class FaceColumn(NamedTuple):
    """A column that the host can tick in the preview. `field` names the tick in the form."""

    field: str
    label: str
    sample: str
    is_shown: bool
    is_new: bool


def with_chosen_faces(
    contents: SetContents, earlier: TableSetup | None, answers: Mapping[str, str], is_watched: bool
) -> tuple[SetContents, list[FaceColumn]]:
    """Return the set with the host's ticks in its set-up, and the columns that can be ticked.

    `earlier` is the set-up before the import, if there was one. Nobody need have looked at a watched save,
    so a column that is new in one is off the faces until it is ticked. Only the save that makes a set shows
    any unasked: those that are headed like a part of a card.
    """
    rows, table_setup = contents
    if table_setup is None:
        return contents, []
    known: Collection[str] = {each.id for each in earlier.columns} if earlier else ()
    always_public = ("type", table_setup.section_column, "effect" if table_setup.rules_text else "")
    columns, offered = [], []
    for column in table_setup.columns:
        field, cells = f"face:{column.id}", [row[column.id] for row in rows if row.get(column.id)]
        if cells and column.id not in always_public:
            is_new, is_shown = column.id not in known, column.place != "hidden"
            if field in answers:
                is_shown = answers[field] == "yes"
            elif is_watched and is_new:
                is_shown = is_shown and earlier is None and has_face_heading(column.id)
            column = _placed(column, cells, is_shown)
            offered.append(FaceColumn(field, column.label, cells[0][:60], is_shown, is_new))
        columns.append(column)
    return SetContents(rows, replace(table_setup, columns=tuple(columns))), offered


def _placed(column: ColumnSetup, cells: Sequence[str], is_shown: bool) -> ColumnSetup:
    if is_shown == (column.place != "hidden"):
        return column
    return replace(column, place=place_on_face(column.id, cells) if is_shown else "hidden")
