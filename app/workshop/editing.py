"""Changes made in the browser. Each is applied to the newest version, whichever one its page was showing."""

from collections.abc import Mapping, Sequence

from msgspec.structs import replace

from app.store.card_sets import CardSetRow
from app.words import problem
from app.workshop.identity import match_names, new_key
from app.workshop.playable_sets import STARTER
from app.workshop.readers.columns import Spellings, column_ids
from app.workshop.readers.sheets import MAX_CELL, MAX_COUNT
from app.workshop.sets import Sets
from app.workshop.versions import filled, key_of, merged
from rules.kernel.cards.faces import (
    KEYWORD,
    PICTURE,
    CardSet,
    Row,
    card_cells,
    is_shared_by_printings,
    plain,
    read_number,
    with_changed_card,
)
from rules.kernel.cards.set_art import without_set_art
from rules.kernel.errors import OutOfDate, Problem, Refusal
from rules.kernel.match.card_names import name_problems, unknown_names
from rules.kernel.match.ruleset import Ruleset

_MAX_NAMES_TOLD = 5


def translations(ruleset: Ruleset, row: Row) -> list[str]:
    """The columns in which a designer's card has the Japanese of another."""
    ids = column_ids(ruleset) if ruleset.table_setup else []
    return [id for id in row if id not in ids and id.removesuffix("_ja") in ids]


def _type_cells(ruleset: Ruleset, typed: str) -> dict[str, str]:
    """A designer's type that is named in either language is spelled as on its other cards, in both."""
    for row in ruleset.starter_set.rows if typed else ():
        if plain(typed) in (plain(row.get("type", "")), plain(row.get("type_ja", ""))):
            return {id: row.get(id, "") for id in ("type", "type_ja")}
    return {"type_ja": ""}


def typed_row(ruleset: Ruleset, fields: Mapping[str, str], original: Row) -> dict[str, str]:
    """A card as its editor has it. Fields that its type does not use are dropped, and its key stays."""
    spellings, kind = Spellings(ruleset), fields.get("type", "")
    # In a designer's game, the cards themselves say which types use a column.
    columns = () if ruleset.table_setup else ruleset.columns
    unused = {each.id for each in columns if each.types and kind not in each.types}
    row = without_set_art(original)
    # A designer's own column may be headed like one of the form's other fields, so it has a prefix.
    fields = {**fields, **{name[5:]: text for name, text in fields.items() if name.startswith("cell:")}}
    for id in [*column_ids(ruleset)[1:], *translations(ruleset, original)]:
        if len(fields.get(id, "")) > MAX_CELL:
            raise Refusal(replace(problem("too_long", limit=MAX_CELL), column=id))
        row[id] = "" if id in unused else spellings.cell(id, fields.get(id, "").replace("\r\n", "\n"))
    if ruleset.table_setup and row["type"] != original.get("type"):
        row |= _type_cells(ruleset, row["type"])
    if not row["name"]:  # as in a sheet, a card's only name serves for both languages
        row["name"], row["name_ja"] = row["name_ja"], ""
    try:
        read_number(row["count"] or "0", 0, MAX_COUNT)
    except Refusal as refusal:
        raise Refusal(*(replace(each, column="count") for each in refusal.problems)) from None
    if original and key_of(row) != key_of(original):
        row["id"] = key_of(original)
    return filled(row)


def with_new_card(ruleset: Ruleset, rows: Sequence[Row], new: Row) -> list[Row]:
    """Return the rows and a new card. A printing follows the card's others, and gets their private cells."""
    ids, usual_type = column_ids(ruleset), ("type", ruleset.types[0] if ruleset.types else "")

    def typed(row: Row) -> set[tuple[str, str]]:
        return {cell for cell in card_cells(row).items() if cell[0] in ids} - {usual_type}

    for at, row in reversed(list(enumerate(rows))):
        if row["name"] == new.get("name") and typed(row) == typed(new):
            own = {id: text for id, text in new.items() if not is_shared_by_printings(id)}
            return [*rows[: at + 1], own | card_cells(row), *rows[at + 1 :]]
    return [*rows, new]


def naming_other_cards(refusal: Refusal, rows: Sequence[Row], key: str) -> Refusal:
    """Return a refusal in which each problem of another card than `key` names that card, and no field.

    A change to a keyword can leave the cards that list it unreadable.
    """

    def named(each: Problem) -> Problem:
        row = (
            rows[each.row - 2] if each.row and each.column == "effect" and each.row - 2 < len(rows) else None
        )
        if row is None or key_of(row) == key:
            return each
        return problem("in_other_card", name=row["name"], message=each.message)

    return Refusal(*map(named, refusal.problems))


class UnknownNames(Refusal):
    """An edit leaves an effect naming a card that the set lacks. It can be saved all the same."""


async def save_card(
    sets: Sets, ruleset: Ruleset, id: int, original: Row, row: Row | None, note: str, any_names: bool = False
) -> None:
    """Save one card as a new version. Raises `UnknownNames`, unless `any_names`.

    `original` is the card as its editor found it, or empty for a new one. With no `row`, remove it.
    A change to anything but its art, rarity or count is made to all its printings.
    """

    def check_names(cards: CardSet) -> None:
        if unknown := unknown_names(ruleset, cards, stored)[:_MAX_NAMES_TOLD]:
            key = key_of(original or new)
            pairs = zip(unknown, name_problems(ruleset, cards, unknown), strict=True)
            raise UnknownNames(
                *(Problem(p.message, column=u.column if u.key == key else None) for u, p in pairs)
            )

    async with sets.lock:
        target = sets.find(ruleset.id, id)
        stored, original = (await sets.playable_set(ruleset.id, id)).cards, without_set_art(original)
        rows: list[Row] = [without_set_art(stored.rows[0]), *stored.rows[1:]]
        at = next((at for at, each in enumerate(rows) if original and key_of(each) == key_of(original)), None)
        if row is None:
            if at is None or len(rows) == 1 or filled(rows[at]) != filled(original):
                raise OutOfDate(problem("cannot_remove"))
            del rows[at]
        elif at is None:
            former = await sets.former_cards(target)  # one that is made again is the card that it was
            key = new_key(row["name"], {*stored.faces, *map(key_of, former)}) if "name" in row else ""
            was = match_names(former, [{"name": "", **row}], {}).get(0, {})
            new = filled({"id": key_of(was) or key, **row, PICTURE: was.get(PICTURE, "")})
            rows = with_new_card(ruleset, rows, new)
        else:
            both = merged(original, row, rows[at])
            if both == filled(rows[at]):
                return
            edited = both if key_of(both) == key_of(original) else {**both, "id": key_of(original)}
            rows = with_changed_card(rows, rows[at], edited)
        try:
            await sets.save(target, rows, "browser", note, check=None if any_names else check_names)
        except Refusal as refusal:
            if (row or original).get("type") != KEYWORD or type(refusal) is not Refusal:
                raise
            raise naming_other_cards(refusal, rows, key_of(original or new)) from None


async def restore(sets: Sets, game: str, id: int, number: int) -> None:
    """Make an old version the newest again. A card that had no picture then keeps its present one."""
    async with sets.lock:
        target = sets.find(game, id)
        latest = [*await sets.rows(game, id, target.newest), *await sets.former_cards(target)]
        pictures = {key_of(row): {PICTURE: row[PICTURE]} for row in latest if row.get(PICTURE)}
        old, table_setup = await sets.contents(game, id, number)
        rows = [row if row.get(PICTURE) else {**row, **pictures.get(key_of(row), {})} for row in old]
        await sets.save(target, rows, "restore", str(number), table_setup=table_setup)


async def copy_set(sets: Sets, game: str, id: int, name: str) -> int:
    """Make a new set of the newest version, with its saved decks and the matching of its sheet's columns."""
    async with sets.lock:
        rows, table_setup = (await sets.playable_set(game, id)).contents
        matching = {} if id == STARTER else sets.find(game, id).matching
        decks = sets.decks_to_copy(game, id)
        target = CardSetRow(game=game, name=name, matching=matching)
        made = await sets.save(target, list(map(filled, rows)), "browser", "", table_setup=table_setup)
        await sets.copy_decks(decks, made)
        return made.id or 0
