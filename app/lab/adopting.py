"""Keeps what a search found: a change as a new version of its set, or a deck among the saved ones."""

from msgspec.structs import replace

from app.lab.arms import rows_of_arm, table_of_arm
from app.lab.forms import Version, playable_set_at
from app.lab.plans import Arm, Plan
from app.words import WORDS, problem
from app.workshop.editing import copy_set
from app.workshop.playable_sets import STARTER
from app.workshop.sets import Sets
from app.workshop.versions import key_of
from rules.kernel.cards.faces import Row
from rules.kernel.cards.table_setup import SetContents
from rules.kernel.errors import OutOfDate
from rules.kernel.words import Language, Reader, Wording, say


def _cell(rows: list[Row], key: str, column: str) -> str | None:
    return next((row.get(column, "") for row in rows if key_of(row) == key), None)


def _with_change(newest: SetContents, plan: Plan, arm: Arm) -> SetContents:
    """Make an arm's change to a later version. Raises `OutOfDate` if the same thing was changed meanwhile."""
    rows, table_setup = newest
    if arm.cell is not None:
        key, column, text = arm.cell
        if _cell(list(rows), key, column) in (text, _cell(list(plan.rows), key, column)):
            return SetContents(list(rows_of_arm(tuple(map(dict, rows)), arm)), table_setup)
    elif arm.counter is not None and plan.table_setup and table_setup:
        id, start = arm.counter
        now, then = ({each.id: each.start for each in t.counters} for t in (table_setup, plan.table_setup))
        if now.get(id) in (start, then[id]):
            return SetContents(rows, table_of_arm(table_setup, arm))
    elif arm.rules_text is not None and plan.table_setup and table_setup:
        tried = plan.table_setup.rules_text
        if table_setup.rules_text in (tried, arm.rules_text):
            return SetContents(rows, replace(table_setup, rules_text=arm.rules_text))
        pairs = zip(tried.split("\n"), arm.rules_text.split("\n"), strict=True)
        changed, lines = {old: new for old, new in pairs if old != new}, table_setup.rules_text.split("\n")
        if all(lines.count(old) + lines.count(new) == 1 for old, new in changed.items()):
            text = "\n".join(changed.get(line, line) for line in lines)
            return SetContents(rows, replace(table_setup, rules_text=text))
    raise OutOfDate(problem("lab_changed_meanwhile"))


async def adopt_change(sets: Sets, version: Version, plan: Plan, arm: Arm, language: Language) -> int:
    """Make a change the newest version of its set, and return the set's id. A starter set is copied first."""
    game, id = plan.game, version.card_set
    if id == STARTER:
        name = (await sets.playable_set(game, id)).ruleset.name
        id = await copy_set(sets, game, id, Reader(WORDS, language).read(say("lab.own_set", game=name)))
    async with sets.lock:
        target = sets.find(game, id)
        newest = await sets.contents(game, id, target.newest)
        rows, table_setup = _with_change(newest, plan, arm)
        if (list(rows), table_setup) != (list(newest.rows), newest.table_setup):
            await sets.save(target, rows, "browser", arm.label[language], table_setup=table_setup)
    return id


async def adopt_deck(sets: Sets, version: Version, plan: Plan, name: str, device: str) -> str:
    """Save a plan's first deck with its set, unless it is there already, and return its id."""
    deck = replace(plan.decks[0], name=Wording(name, name))
    async with sets.lock:
        playable_set = await playable_set_at(sets, plan.game, version)
        same = (id for id, offer in playable_set.decks.items() if offer.deck.entries == deck.entries)
        return next(same, None) or await sets.save_deck(playable_set, deck, device, None)
