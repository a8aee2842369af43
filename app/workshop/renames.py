"""Carrying a zone, counter or column that is renamed in the set-up's form through the rules and the cards."""

from collections.abc import Sequence

import msgspec
from msgspec.structs import replace

from app.words import problem
from app.workshop.playable_sets import PlayableSet
from app.workshop.readers.hand_played import under_new_rules
from rules.kernel.cards.faces import Row
from rules.kernel.cards.table_setup import MAX_NAME, TableSetup
from rules.kernel.errors import Refusal
from rules.kernel.words import Wording
from rules.written.editing import renamed

_Names = dict[str, tuple[str, str]]


def names_in(table_setup: TableSetup) -> str:
    """Return a set-up's names as JSON. A form keeps those in which its rules text is now written."""
    names: _Names = {
        **{f"zone:{each.id}": (each.name.en, each.name.ja) for each in table_setup.zones},
        **{f"counter:{each.id}": (each.name.en, each.name.ja) for each in table_setup.counters},
        **{f"column:{each.id}": (each.label, each.label_ja) for each in table_setup.columns},
    }
    return msgspec.json.encode(names).decode()


def with_text_renamed(typed: TableSetup, text_names: str, rows: Sequence[Row]) -> TableSetup:
    """Return a set-up whose rules text is in its own names, in place of `text_names`. Raises `Refusal`."""
    try:
        names = msgspec.json.decode(text_names, type=_Names)
    except msgspec.DecodeError as error:
        raise Refusal(problem("malformed", cause=str(error))) from None

    def was(key: str, en: str, ja: str) -> Wording:
        old = names.get(key, ("", ""))
        return Wording(old[0][:MAX_NAME], old[1][:MAX_NAME]) if old[0] else Wording(en, ja)

    labels = ((each, was(f"column:{each.id}", each.label, each.label_ja)) for each in typed.columns)
    before = replace(
        typed.check(),
        zones=tuple(replace(z, name=was(f"zone:{z.id}", z.name.en, z.name.ja)) for z in typed.zones),
        counters=tuple(replace(c, name=was(f"counter:{c.id}", c.name.en, c.name.ja)) for c in typed.counters),
        columns=tuple(replace(each, label=label.en, label_ja=label.ja) for each, label in labels),
    )
    return typed if before == typed or not typed.rules_text else renamed(before, typed, rows)[0]


def rows_under(typed: TableSetup, playable_set: PlayableSet) -> Sequence[Row]:
    """Return a game's cards for a new set-up: in its names, and with the effects that its rules can read."""
    stored, rows = playable_set.ruleset.table_setup, playable_set.cards.rows
    assert stored is not None
    is_same = not stored.rules_text or names_in(stored) == names_in(typed)
    rows = rows if is_same else renamed(stored, typed, rows)[1]
    return under_new_rules(rows, stored if playable_set.ruleset.enforced else None, typed)
