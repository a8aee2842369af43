"""Changes made in the browser. Each is applied to the newest version, whichever one its page was showing."""

from collections.abc import Mapping

from msgspec.structs import replace

from app.store.card_sets import CardSetRow
from app.words import problem
from app.workshop.readers.columns import Spellings, column_ids
from app.workshop.readers.sheets import MAX_CELL, MAX_COUNT
from app.workshop.sets import Sets
from app.workshop.versions import filled, key_of, merged
from rules.kernel.design import design_in, with_design, without_design
from rules.kernel.errors import OutOfDate, Refusal
from rules.kernel.faces import Row, read_number
from rules.kernel.ruleset import Ruleset


def translations(ruleset: Ruleset, row: Row) -> list[str]:
    """The columns in which a designer's card has the Japanese of another."""
    ids = column_ids(ruleset) if ruleset.design else []
    return [id for id in row if id not in ids and id.removesuffix("_ja") in ids]


def typed_row(ruleset: Ruleset, fields: Mapping[str, str], original: Row) -> dict[str, str]:
    """A card as its editor has it. Fields that its type does not use are dropped, and its key stays."""
    spellings, kind = Spellings(ruleset), fields.get("type", "")
    unused = {each.id for each in ruleset.columns if each.types and kind not in each.types}
    row = without_design(original)
    # A designer's own column may be headed like one of the form's other fields, so it has a prefix.
    fields = {**fields, **{name[5:]: text for name, text in fields.items() if name.startswith("cell:")}}
    for id in [*column_ids(ruleset)[1:], *translations(ruleset, original)]:
        if len(fields.get(id, "")) > MAX_CELL:
            raise Refusal(replace(problem("too_long", limit=MAX_CELL), column=id))
        row[id] = "" if id in unused else spellings.cell(id, fields.get(id, "").replace("\r\n", "\n"))
    if not row["name"]:  # as in a sheet, a card's only name serves for both languages
        row["name"], row["name_ja"] = row["name_ja"], ""
    try:
        read_number(row["count"] or "0", 0, MAX_COUNT)
    except Refusal as refusal:
        raise Refusal(*(replace(each, column="count") for each in refusal.problems)) from None
    if original and key_of(row) != key_of(original):
        row["id"] = key_of(original)
    return filled(row)


async def save_card(sets: Sets, ruleset: Ruleset, id: int, original: Row, row: Row | None, note: str) -> None:
    """`original` is the card as its editor found it, or empty for a new one. With no `row`, remove it."""
    async with sets.lock:
        target = sets.find(ruleset.id, id)
        stored, original = await sets.rows(ruleset.id, id, target.newest), without_design(original)
        rows: list[Row] = list(map(without_design, stored))
        at = next((at for at, each in enumerate(rows) if original and key_of(each) == key_of(original)), None)
        if row is None:
            if at is None or len(rows) == 1 or filled(rows[at]) != filled(original):
                raise OutOfDate(problem("cannot_remove"))
            del rows[at]
        elif at is None:
            taken = {key_of(each) for each in rows}  # a renamed card keeps its first name as its key
            rows.append({**row, "id": f"{key_of(row)} ({target.newest})"} if key_of(row) in taken else row)
        else:
            both = merged(original, row, rows[at])
            if both == filled(rows[at]):
                return
            rows[at] = both if key_of(both) == key_of(original) else {**both, "id": key_of(original)}
        await sets.save(target, with_design(rows, design_in(stored)), "browser", note)


async def restore(sets: Sets, game: str, id: int, number: int) -> None:
    """Going back is itself a new version, so nothing is lost by it."""
    async with sets.lock:
        await sets.save(sets.find(game, id), await sets.rows(game, id, number), "restore", str(number))


async def copy_set(sets: Sets, game: str, id: int, name: str) -> int:
    async with sets.lock:
        rows = [filled(row) for row in (await sets.stock(game, id)).cards.rows]
        return (await sets.save(CardSetRow(game=game, name=name), rows, "browser", "")).id or 0
