"""The library's index of ended matches. Its first page reads no more at ten thousand than at a hundred."""

from collections import Counter
from collections.abc import Mapping, Sequence
from datetime import datetime

import msgspec
from msgspec import Struct
from sqlalchemy import ColumnElement, delete, exists, func, insert, text, update
from sqlmodel import Session, col, select

from app.store.notes import FOR_THE_DESIGNER
from app.store.tables import FacetRow, RemarkRow, ReplayIndexRow, RoomRow
from rules.kernel.cards.faces import plain
from rules.kernel.table.state import Result
from rules.kernel.views.display_data import Seating
from rules.kernel.words import Wording

PLAYER, WITH_CARD, WITH_MARK = "who", "with", "with_mark"  # kinds of term that sort after those on offer
_MAX_TERMS = 3_000

# DISTINCT would read every row. This hops along the index from each term to the next.
_TERMS = text(f"""
    WITH RECURSIVE hop(term) AS (
        SELECT min(term) FROM facet
        UNION ALL SELECT (SELECT min(term) FROM facet WHERE term > hop.term) FROM hop
        WHERE term < '{PLAYER}' LIMIT {_MAX_TERMS}
    )
    SELECT facet.term, en, ja FROM hop
    JOIN facet ON facet.rowid = (SELECT rowid FROM facet WHERE term = hop.term LIMIT 1)
    WHERE hop.term < '{PLAYER}'
""")


class Summary(Struct, frozen=True):
    """What the library lists of an ended match.

    `version` names the card set, and `first` is the seat that went first.
    """

    game: str
    title: Wording
    version: str
    seats: list[Seating]
    result: Result
    ending: Wording
    first: int | None
    turns: int
    steps: int
    seconds: int
    marks: list[str]
    set_name: Wording | None = None

    @property
    def cards(self) -> Wording:
        """The set and its version as the workshop has them, or for any other the digest."""
        return self.set_name or Wording(self.version, self.version)


class CardUse(Struct):
    """The steps at which a card was played, had a move with it undone, or was corrected by hand."""

    name: Wording
    played: list[int] = []
    undone: list[int] = []
    corrected: list[int] = []


class IndexEntry(Struct, frozen=True):
    """All that the library stores of a match. `terms` are what it is found by, each with its name."""

    ended: datetime
    summary: Summary
    uses: Mapping[str, CardUse]
    terms: Mapping[str, Wording]


class IndexedMatch(Struct, frozen=True):
    """A match that a search found. `notes` counts what was written for the designer."""

    code: str
    ended: datetime
    teaching: bool
    summary: Summary
    notes: int


class Search(Struct, frozen=True):
    """A search of the index. A match must have all of `terms`, and none of the marks in `without`."""

    terms: Sequence[str] = ()
    player: str = ""
    noted: bool = False
    between: tuple[datetime, datetime] | None = None
    without: Sequence[str] = ()


def unindexed(session: Session, limit: int) -> list[str]:
    """Return the codes of ended matches that are not in the index yet, newest first."""
    waiting = select(RoomRow.code).where(RoomRow.status == "ended", col(RoomRow.shelved).is_(False))
    return list(session.exec(waiting.order_by(col(RoomRow.created).desc()).limit(limit)))


def add_to_index(session: Session, code: str, entry: IndexEntry) -> None:
    """Add or renew a match's entry, unless the room has been deleted or indexed meanwhile."""
    claim = update(RoomRow).where(col(RoomRow.code) == code, col(RoomRow.shelved).is_(False))
    connection, encode = session.connection(), msgspec.json.encode
    if connection.execute(claim.values(shelved=True)).rowcount:
        row = ReplayIndexRow(
            room=code, game=entry.summary.game, ended=entry.ended, teaching=is_teaching(session, code),
            summary=encode(entry.summary), uses=encode(entry.uses),
        )  # fmt: skip
        session.merge(row)
        session.flush()
        connection.execute(delete(FacetRow).where(col(FacetRow.room) == code))
        facets = [{"term": term, "room": code, "en": n.en, "ja": n.ja} for term, n in entry.terms.items()]
        connection.execute(insert(FacetRow), facets)


def set_name_of(session: Session, code: str) -> Wording | None:
    """Return the name of the card set under which a match is indexed, if it has one."""
    summary = session.exec(select(ReplayIndexRow.summary).where(ReplayIndexRow.room == code)).first()
    return None if summary is None else msgspec.json.decode(summary, type=Summary).set_name


_NOTED = (col(RemarkRow.room) == ReplayIndexRow.room, col(RemarkRow.kind).in_(FOR_THE_DESIGNER))


def _conditions(search: Search) -> list[ColumnElement[bool]]:
    facets = [col(FacetRow.term) == term for term in search.terms]
    if search.player:
        among_players = col(FacetRow.term).between(f"{PLAYER}/", f"{PLAYER}0")
        name = func.substr(FacetRow.term, len(PLAYER) + 2)
        facets.append(among_players & (func.instr(name, plain(search.player)) > 0))
    conditions: list[ColumnElement[bool]] = [
        col(ReplayIndexRow.room).in_(select(FacetRow.room).where(facet)) for facet in facets
    ]
    if search.without:
        marked = col(FacetRow.term).in_([f"{WITH_MARK}/{mark}" for mark in search.without])
        conditions.append(col(ReplayIndexRow.room).not_in(select(FacetRow.room).where(marked)))
    if search.noted:
        conditions.append(exists().where(*_NOTED))
    if search.between:
        conditions += [
            col(ReplayIndexRow.ended) >= search.between[0],
            col(ReplayIndexRow.ended) < search.between[1],
        ]
    return conditions


def find(session: Session, search: Search, limit: int, offset: int = 0) -> list[IndexedMatch]:
    """Return a page of the matches that fit a search, newest first."""
    query = select(ReplayIndexRow, select(func.count()).where(*_NOTED).scalar_subquery())
    query = query.where(*_conditions(search)).order_by(col(ReplayIndexRow.ended).desc())
    return [
        IndexedMatch(row.room, row.ended, row.teaching, msgspec.json.decode(row.summary, type=Summary), count)
        for row, count in session.exec(query.limit(limit).offset(offset))
    ]


def terms_on_offer(session: Session) -> dict[str, Wording]:
    """What can be searched for, by term. Versions that share a name get their id after it."""
    terms = {term: Wording(en, ja) for term, en, ja in session.connection().execute(_TERMS)}
    versions = {term: term.rpartition("/") for term in terms if term.startswith("version/")}
    uses = Counter((game, terms[term]) for term, (game, _, _) in versions.items())
    for term, (game, _, id) in versions.items():
        if uses[game, name := terms[term]] > 1:
            terms[term] = Wording(f"{name.en} ({id})", f"{name.ja}（{id}）")
    return terms


def name_of_term(session: Session, term: str) -> Wording | None:
    """Return the name shown for a search term, if any match has the term."""
    found = session.exec(select(FacetRow.en, FacetRow.ja).where(FacetRow.term == term).limit(1)).first()
    return None if found is None else Wording(*found)


def has_match(session: Session, term: str, without: str) -> bool:
    """Whether some match with this term lacks that mark."""
    marked = select(FacetRow.room).where(FacetRow.term == f"{WITH_MARK}/{without}")
    query = select(FacetRow.room).where(FacetRow.term == term, col(FacetRow.room).not_in(marked))
    return session.exec(query.limit(1)).first() is not None


def uses_of(session: Session, codes: Sequence[str]) -> dict[str, dict[str, CardUse]]:
    """Return how each card was used in these matches, by code and then by key."""
    rows = session.exec(
        select(ReplayIndexRow.room, ReplayIndexRow.uses).where(col(ReplayIndexRow.room).in_(codes))
    )
    return {code: msgspec.json.decode(uses, type=dict[str, CardUse]) for code, uses in rows}


def nearest_ending(session: Session, search: Search, moment: datetime, later: bool) -> datetime | None:
    """Return when the nearest fitting match ended, `later` than a moment or else before it."""
    ended = col(ReplayIndexRow.ended)
    query = select(ReplayIndexRow.ended).where(
        ended >= moment if later else ended < moment, *_conditions(search)
    )
    return session.exec(query.order_by(ended if later else ended.desc()).limit(1)).first()


def set_teaching(session: Session, code: str, teaching: bool) -> None:
    """Mark a match as played for teaching, which leaves it out of figures, or unmark it."""
    session.execute(update(ReplayIndexRow).where(col(ReplayIndexRow.room) == code).values(teaching=teaching))


def is_teaching(session: Session, code: str) -> bool:
    """Whether a match is marked as played for teaching."""
    return bool(session.exec(select(ReplayIndexRow.teaching).where(ReplayIndexRow.room == code)).first())
