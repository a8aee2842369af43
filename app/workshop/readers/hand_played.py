"""Which of a designer's card texts their rules can carry out. The rest are played by hand."""

from collections.abc import Iterable, Sequence

from rules.catalog import FREE_TABLE, find_game, read_set
from rules.kernel.cards.faces import Row, plain
from rules.kernel.cards.table_setup import SetContents, TableSetup
from rules.kernel.errors import Refusal
from rules.written.text.outline import NAMED_SECTIONS, Outline


def as_effect(row: Row) -> dict[str, str]:
    """Return a card whose text is its effect."""
    return {"effect" if id == "text" else id: cell for id, cell in row.items() if id != "effect"}


def by_hand(row: Row) -> dict[str, str]:
    """Return a card whose effect is only text."""
    text = "\n".join(filter(None, [row.get("effect"), row.get("text")]))
    return {id: cell for id, cell in row.items() if id != "effect"} | {"text": text}


def unread_effects(refusal: Refusal) -> list[int]:
    """Return the places, from 0, of the cards whose effects a set was refused for."""
    return sorted({each.row - 2 for each in refusal.problems if each.row and each.column == "effect"})


def _names(table_setup: TableSetup) -> set[str]:
    """Return the names that a game gives to its keywords, moves, zones, counters and columns."""
    entries = Outline(table_setup.rules_text).entries
    names: Iterable[str] = (
        *(each.name.removesuffix("N") for each in entries if each.section in NAMED_SECTIONS),
        *(name for each in table_setup.zones for name in (each.name.en, each.name.ja)),
        *(name for each in table_setup.counters for name in (each.name.en, each.name.ja)),
        *(name for each in table_setup.columns for name in (each.label, each.label_ja)),
    )
    return {plain(name).removesuffix("s") for name in names} - {""}


def under_new_rules(rows: Sequence[Row], old: TableSetup | None, new: TableSetup) -> Sequence[Row]:
    """Return the cards with each text as an effect if new rules make it readable. Raises `Refusal`.

    `old` is None if the game was not enforced before. Then an effect that cannot be read becomes text.
    """
    if not new.rules_text.strip():
        return rows
    learnt = _names(new) - _names(old) if old else {""}
    is_public = all(each.id != "text" or each.place != "hidden" for each in new.columns)
    tried = {
        at
        for at, row in enumerate(rows if is_public and learnt else ())
        if row.get("text") and not row.get("effect") and any(name in plain(row["text"]) for name in learnt)
    }
    if old and not tried:
        return rows
    cards = [as_effect(row) if at in tried else row for at, row in enumerate(rows)]
    try:
        ruleset = find_game(FREE_TABLE).for_cards(read_set(FREE_TABLE, SetContents(cards, new)))
    except Refusal as refusal:
        for at in unread_effects(refusal):
            cards[at] = rows[at] if old or at in tried else by_hand(rows[at])
        return cards
    return cards if ruleset.enforced else rows
