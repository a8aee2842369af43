"""How two arms differ: in words, in what a rule can read, and in what bots can feel."""

import re
from collections.abc import Iterable, Iterator, Mapping
from difflib import SequenceMatcher
from itertools import zip_longest

from msgspec.structs import replace

from app.lab.arms import ArmSetup
from app.lab.rule_summaries import house_rule_name, setting_name
from app.lab.sweep_parameters import column_name, start_name
from app.workshop.versions import compare as changed_rows
from rules.kernel.cards.decks import Deck
from rules.kernel.cards.faces import KEYWORD
from rules.kernel.cards.table_setup import TableSetup
from rules.kernel.match.describing import display_data_of
from rules.kernel.views.display_data import PrintedFace
from rules.kernel.words import Text, Wording, say

MAX_CHANGES = 12
_MAX_CELL = 80
_QUOTED = re.compile(r'"([^"]*)"|“([^”]*)”')
_NO_NAME = Wording("", "")


def listed(deck: Deck) -> object:
    """Return all that a rule can read of a deck."""
    return [(each.key, each.section) for each in deck.entries for _ in range(each.count)], deck.numbers


def _faces(arm_setup: ArmSetup) -> dict[str, PrintedFace]:
    """Return each face with no art, and with the lines that its keywords stand for."""
    faces = display_data_of(arm_setup.ruleset, arm_setup.cards).faces
    lines = {key: [(a.column, a.text) for a in face.abilities] for key, face in arm_setup.cards.faces.items()}
    return {
        key: replace(face, picture="", emoji="", abilities=lines[key] or face.abilities)
        for key, face in faces.items()
    }


def _rules(arm_setup: ArmSetup) -> object:
    """Return all that bears on every game: house rules, extra rules, keywords, and a designer's table."""
    table_setup = arm_setup.ruleset.table_setup
    prose = dict.fromkeys(("name", "about", "rules", "summary"), _NO_NAME)
    keywords = [
        (row.get("name"), row.get("effect")) for row in arm_setup.cards.rows if row.get("type") == KEYWORD
    ]
    return (
        arm_setup.options,
        arm_setup.rules,
        keywords,
        table_setup and replace(table_setup, decks=(), **prose),
    )


def as_read(arm_setup: ArmSetup, keys: Iterable[str]) -> object:
    """Return all that a rule can read of an arm, and of these of its cards."""
    faces = _faces(arm_setup)
    return {key: faces[key] for key in keys}, list(map(listed, arm_setup.decks)), _rules(arm_setup)


def as_felt(arm_setup: ArmSetup) -> object:
    """Return what bots can feel of an arm: no hand-played text, and of a name only the card that it means."""

    def meant(name: str) -> Wording:
        face = arm_setup.cards.named(name)
        return Wording(face.key if face else name, "")

    def felt(face: PrintedFace) -> PrintedFace:
        abilities = [
            (column, Wording(_QUOTED.sub(lambda name: meant(name[1] or name[2] or "").en, text.en), ""))
            for column, text in face.abilities
        ]
        names = {column: meant(name.en) for column, name in face.names.items()}
        return replace(face, name=_NO_NAME, text="", abilities=abilities, names=names)

    faces = {key: felt(face) for key, face in _faces(arm_setup).items()}
    return faces, list(map(listed, arm_setup.decks)), _rules(arm_setup)


def changed_faces(before: ArmSetup, after: ArmSetup) -> frozenset[str] | None:
    """Return the keys of the faces in which an arm differs, or None if it differs in other ways.

    A game that read none of these faces goes the same way in both arms. What the engine indexes without
    a game reading it counts as another way: a name, a type, and a line that is tracked or works out of play.
    """
    bots = [(each.bots, each.policy, each.arm.forbid) for each in (before, after)]
    old, new = _faces(before), _faces(after)
    keys = [key for key in old if old[key] != new.get(key)]
    if bots[0] != bots[1] or _rules(before) != _rules(after) or before.arm.blanks:
        return None
    if list(old) != list(new)[: len(new) - len(after.arm.blanks)]:
        return None
    if any((old[key].name, old[key].type) != (new[key].name, new[key].type) for key in keys):
        return None
    lines = (line for each in (before, after) for key in keys for line in each.cards[key].abilities)
    if any(line.zones or line.is_tracked for line in lines):
        return None
    if before.ruleset.table_setup and any(
        old[key] != replace(new[key], numbers=old[key].numbers) for key in keys
    ):
        return None  # written rules are compiled with the sheet's words and lines
    blanks = zip(after.arm.blanks, list(new)[len(old) :], strict=True)
    if any(key < other < blank for key, blank in blanks for other in old):  # a search sorts a deck by key
        return None
    return frozenset([*keys, *after.arm.blanks])


def changes(before: ArmSetup, after: ArmSetup) -> Iterator[tuple[Text, str]]:
    """Give a sentence for each difference, with the key of its card if it is about one."""
    ruleset, in_decks = after.ruleset, before.faces_in_decks() | after.faces_in_decks()
    for id, value in after.options.items():
        # A default that written rules have changed is told by its line.
        if id in after.arm.options and value != before.options.get(id, value):
            old, new = (setting_name(ruleset, each) for each in (before.options[id], value))
            yield say("lab.change.option", name=house_rule_name(ruleset, id), before=old, after=new), ""
    for line in after.rules[len(before.rules) :]:
        yield say("lab.change.rule", line=line), ""
    yield from ((each, "") for each in _changes_of_table(before.ruleset.table_setup, ruleset.table_setup))
    read = {"name", "name_ja", "type", "effect", "text", *(column.id for column in ruleset.columns)}
    for change in changed_rows(before.cards.rows, after.cards.rows):
        key = change.key
        card = (after.cards if change.after else before.cards)[key].name
        aside = say("nothing" if key in in_decks else "lab.change.in_no_deck")
        if change.before is None or change.after is None:
            yield say("lab.change.new" if change.after else "lab.change.gone", card=card, aside=aside), key
            continue
        for id in (each for each in change.columns if each in read):
            old, new = (row.get(id, "")[:_MAX_CELL] or "—" for row in (change.before, change.after))
            column = column_name(ruleset, id)
            yield say("lab.change.cell", card=card, column=column, before=old, after=new, aside=aside), key
    names = {key: face.name for key, face in (before.cards.faces | after.cards.faces).items()}
    for old_deck, new_deck in zip(before.decks, after.decks, strict=True):
        yield from _changes_of_deck(old_deck, new_deck, names)


def _changes_of_table(old: TableSetup | None, new: TableSetup | None) -> Iterator[Text]:
    if old is None or new is None:
        return
    a, b = ([*filter(None, map(str.strip, each.rules_text.splitlines()))] for each in (old, new))
    for tag, a_from, a_to, b_from, b_to in SequenceMatcher(None, a, b, autojunk=False).get_opcodes():
        for before, after in zip_longest(a[a_from:a_to], b[b_from:b_to]) if tag != "equal" else ():
            way = "new" if after else "gone"
            if before and after:
                way = "changed"
            yield say(f"lab.change.line_{way}", before=before, after=after)
    starts = {each.id: each.start for each in old.counters}
    for counter in (each for each in new.counters if starts.get(each.id, each.start) != each.start):
        yield say(
            "lab.change.option", name=start_name(counter), before=starts[counter.id], after=counter.start
        )
    if _layout(old) != _layout(new):
        yield say("lab.change.table")


def _layout(table: TableSetup) -> object:
    counters = [(each.id, each.per) for each in table.counters]
    return table.zones, counters, table.phases, table.dice, table.players, table.team_size, table.opening_hand


def _changes_of_deck(old: Deck, new: Deck, names: Mapping[str, Wording]) -> Iterator[tuple[Text, str]]:
    counts = dict.fromkeys((each.key for each in (*old.entries, *new.entries)), 0)
    for sign, deck in ((-1, old), (1, new)):
        for entry in deck.entries:
            counts[entry.key] += sign * entry.count
    cards = [say("lab.change.copies", card=names[key], by=by) for key, by in counts.items() if by]
    if len(cards) > MAX_CHANGES // 2:
        yield say("lab.change.deck", before=old.name, after=new.name), ""
    elif cards:
        added = next((key for key, by in counts.items() if by > 0), "")
        yield say("lab.change.list", deck=old.name, cards=cards), added
