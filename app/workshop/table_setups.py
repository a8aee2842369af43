"""A designer's table set-up: carrying it through an import, reading its form, and saving it."""

import asyncio
import re
import unicodedata
from collections.abc import Callable, Iterable, Iterator, Sequence
from difflib import SequenceMatcher
from itertools import count

import msgspec
from msgspec.structs import replace

from app.words import problem
from app.workshop.readers.game_fit import is_named_in_rules
from app.workshop.readers.sheets import Heading
from app.workshop.renames import rows_under
from app.workshop.sets import Sets
from rules.kernel.cards.faces import Row, plain
from rules.kernel.cards.table_setup import USUAL_ZONES, SetContents, TableSetup
from rules.kernel.errors import OutOfDate, Refusal
from rules.kernel.match.ruleset import Ruleset
from rules.kernel.words import Language, Wording
from rules.written.freeform.faces import columns_of
from rules.written.freeform.ruleset import BLANK_TABLE

Fields = Callable[[str], list[str]]
"""Every value that a form has under a name."""

_COIN = ("coin", "コイン")
_SECTION_COLUMNS = ("section", "deck", "セクション", "デッキ")


def imported(
    ruleset: Ruleset, rows: Sequence[Row], table_setup: TableSetup | None, headings: Iterable[Heading]
) -> SetContents:
    """Return a sheet's rows with a table set-up, in which its new columns are placed.

    `table_setup` is the one that the set has, or that an exported sheet carries. Else it gets the usual one.
    """
    if ruleset.table_setup is None:
        return SetContents(rows)
    used = {id for row in rows for id in row}
    section_column = next((id for id in _SECTION_COLUMNS if id in used), "")
    table_setup = table_setup or replace(BLANK_TABLE, section_column=section_column)
    # A column that is off the faces stays so, even if it is emptied and later filled again.
    kept = tuple(
        each
        for each in table_setup.columns
        if each.id in used or each.place == "hidden" or is_named_in_rules(each, table_setup)
    )
    headers = {each.target: unicodedata.normalize("NFKC", each.header)[:60] for each in headings}
    order = {id: at for at, id in enumerate(headers)}
    new = sorted(columns_of(rows, kept)[len(kept) :], key=lambda each: order.get(each.id, len(order)))
    labelled = (
        replace(each, label=headers.get(each.id) or each.label)
        for each in new
        if each.id != "effect" or not table_setup.rules_text
    )
    return SetContents(rows, replace(table_setup, columns=(*kept, *labelled)))


def differences(one: TableSetup | None, other: TableSetup | None) -> list[str]:
    """Return the parts of the table set-up in which two versions differ."""
    parts = TableSetup.__struct_fields__ if one and other else ()
    return [part for part in parts if getattr(one, part) != getattr(other, part)]


def changed_lines(one: TableSetup | None, other: TableSetup | None) -> list[tuple[list[str], list[str]]]:
    """Return each place where two versions' rules text differs: the lines that went, and those that came."""
    old, new = (
        [line.strip() for line in each.rules_text.splitlines() if line.strip()] if each else []
        for each in (one, other)
    )
    changes = SequenceMatcher(None, old, new, autojunk=False).get_opcodes()
    return [(old[a:b], new[c:d]) for tag, a, b, c, d in changes if tag != "equal"]


def typed_table_setup(fields: Fields, old: TableSetup, language: Language) -> TableSetup:
    """Read a set-up from its form, valid or not. A name left as it was keeps its other language."""

    def one(name: str) -> str:
        return "".join(fields(name)[:1]).replace("\r\n", "\n").strip()

    def worded(text: str, known: Iterable[Wording]) -> Wording:
        return next((each for each in known if each[language] == text), Wording(text, text))

    def page(text: str, was: Wording) -> Wording:
        return was if text == was[language].strip() else Wording(text, text)

    def rows(kind: str, *parts: str) -> Iterator[dict[str, str]]:
        """One that was added gets an id that the design has never had, and one with no name is dropped."""
        known = [each.id for each in old.zones] + [each.id for each in old.counters] + fields(f"{kind}_id")
        new_ids = (id for number in count(1) if (id := f"{kind}{number}") not in known)
        for cells in zip(*(fields(f"{kind}_{part}") for part in ("id", *parts)), strict=False):
            row = dict(zip(("id", *parts), (" ".join(cell.split()) for cell in cells), strict=True))
            if kind == "column":
                if id := row["id"] or plain(row["label"])[:60].lstrip("_"):
                    yield {**row, "id": id}
            elif row[parts[0]] or row["id"] in USUAL_ZONES:
                yield {**row, "id": row["id"] or next(new_ids)}

    def labelled(row: dict[str, str]) -> dict[str, str]:
        known = [Wording(each.label, each.label_ja or each.label) for each in old.columns]
        label = worded(row["label"][:60] or row["id"], known)
        return {**row, "label": label.en, "label_ja": label.ja if label.ja != label.en else ""}

    zones = [
        {
            **row,
            "name": worded(row["name"], (each.name for each in old.zones)),
            "sections": _listed(row["sections"]),
        }
        for row in rows("zone", "name", "per", "sight", "pile", "sections")
    ]
    counters = [
        {**row, "name": worded(row["name"], (each.name for each in old.counters)), "start": row["start"] or 0}
        for row in rows("counter", "name", "per", "start")
    ]
    typed_dice = re.findall(r"[^\s,、]+", plain(one("dice")))
    typed = {
        **{part: page(one(part), getattr(old, part)) for part in ("about", "rules", "summary")},
        **{part: one(part) for part in ("players", "team_size", "opening_hand", "section_column")},
        "id": old.id,
        "name": worded(" ".join(one("name").split()), [old.name]),
        "zones": zones,
        "counters": counters,
        "phases": [worded(name, old.phases) for name in _listed(one("phases"))],
        "dice": list(dict.fromkeys("d2" if die in _COIN else die for die in typed_dice)),
        "columns": list({row["id"]: labelled(row) for row in rows("column", "label", "place")}.values()),
        "shared_deck": bool(fields("shared_deck")),
        "rules_text": "".join(fields("rules_text")[:1]).replace("\r\n", "\n").rstrip(),
        "open_lists": bool(fields("open_lists")),
    }
    if typed["rules_text"] == old.rules_text.rstrip() or not fields("rules_text"):
        typed["rules_text"] = old.rules_text
    try:
        return msgspec.convert(msgspec.to_builtins(typed), TableSetup, strict=False)
    except msgspec.ValidationError as error:
        raise Refusal(problem("malformed", cause=str(error))) from None


def _listed(text: str) -> list[str]:
    return [name for part in re.split(r"[,、，\n]", text) if (name := " ".join(part.split()))]


async def save_table_setup(
    sets: Sets, game: str, id: int, table_setup: TableSetup, seen: int, note: str
) -> None:
    """Save a table set-up as a new version, unless it is unchanged.

    `seen` is the version that the form was made from. Cards that have changed since then are kept.
    """
    async with sets.lock:
        target = sets.find(game, id)
        newest = (await sets.contents(game, id, target.newest)).table_setup
        if table_setup.check() == newest:
            return
        if differences((await sets.contents(game, id, seen)).table_setup, newest):
            raise OutOfDate(problem("design_moved_on"))
        playable_set, _ = await sets.to_rewrite(game, id)
        rows = await asyncio.to_thread(rows_under, table_setup, playable_set)
        source = "rules" if differences(newest, table_setup) == ["rules_text"] else "table"
        target.name = table_setup.name.en
        await sets.save(target, rows, source, note, table_setup=table_setup)
