"""Which version of which card set a match was played with, and what to call it."""

from typing import NamedTuple

from sqlmodel import Session, col, select

from app.store import replay_index
from app.store.card_sets import CardSetRow, VersionRow
from app.store.rooms import digest_of_contents
from app.words import WORDS
from rules.catalog import find_game, has_game
from rules.kernel.cards.table_setup import SetContents
from rules.kernel.match.config import contents_of
from rules.kernel.words import Wording, say, worded

VERSION_DIGITS = 8


class SetVersion(NamedTuple):
    """One version of a set of this workshop. Set 0 is the starter set."""

    card_set: int
    number: int
    name: Wording


STARTER_VERSION = SetVersion(0, 1, WORDS["workshop.starter_set"])


def version_of(contents: SetContents) -> str:
    """The id under which matches with the same cards are counted together: the start of their digest."""
    return digest_of_contents(contents)[:VERSION_DIGITS]


def version_name(set_name: str, number: int) -> Wording:
    """Return what a version of a set is called, in both languages."""
    return worded(say("workshop.set_version", name=set_name, number=number), WORDS)


def find_version(session: Session, game: str, version: str) -> SetVersion | None:
    """The starter set, or the game's latest saved version, that has exactly these cards."""
    ruleset = find_game(game) if has_game(game) else None
    if ruleset and version == version_of(contents_of(ruleset, ruleset.starter_set)):
        return STARTER_VERSION
    latest = (
        select(VersionRow.card_set, VersionRow.number, CardSetRow.name)
        .where(VersionRow.card_set == CardSetRow.id, CardSetRow.game == game)
        .where(col(VersionRow.digest).startswith(version, autoescape=True))
        .order_by(col(VersionRow.at).desc())
    )
    for id, number, name in session.exec(latest.limit(1)):
        return SetVersion(id, number, version_name(name, number))
    return None


def name_of_version(session: Session, title: str, version: str) -> Wording | None:
    """The name that the library or the workshop has for these cards. `title` is as in `DisplayData`."""
    known = replay_index.name_of_term(session, f"version/{title}/{version}")
    if known is not None and known.en != version:
        return known
    found = find_version(session, title.partition(".")[0], version)
    return None if found is None else found.name
