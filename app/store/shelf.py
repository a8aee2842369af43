"""The library's index of ended matches. Its first page reads no more at ten thousand than at a hundred."""

from collections.abc import Mapping, Sequence
from datetime import datetime

import msgspec
from msgspec import Struct
from sqlalchemy import exists, func, insert, text, update
from sqlmodel import Session, col, select

from app.store.notes import FOR_THE_DESIGNER
from app.store.tables import FacetRow, RemarkRow, RoomRow, ShelfRow
from rules.kernel.faces import plain
from rules.kernel.props import Seating
from rules.kernel.state import Result
from rules.kernel.words import Wording

PLAYER, WITH_CARD = "who", "with"  # kinds of term that sort after those on offer, being too many to list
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
    """`version` names the card set, and `first` is the seat that went first."""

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


class Shelved(Struct, frozen=True):
    code: str
    ended: datetime
    teaching: bool
    summary: Summary
    notes: int


class Search(Struct, frozen=True):
    """A match must have all of `terms`."""

    terms: Sequence[str] = ()
    player: str = ""
    noted: bool = False
    between: tuple[datetime, datetime] | None = None


def unshelved(session: Session, limit: int) -> list[str]:
    waiting = select(RoomRow.code).where(RoomRow.status == "ended", col(RoomRow.shelved).is_(False))
    return list(session.exec(waiting.limit(limit)))


def shelve(
    session: Session,
    code: str,
    ended: datetime,
    summary: Summary,
    uses: Mapping[str, CardUse],
    terms: Mapping[str, Wording],
) -> None:
    """Does nothing for a room that has been deleted or shelved meanwhile."""
    claim = update(RoomRow).where(col(RoomRow.code) == code, col(RoomRow.shelved).is_(False))
    connection, encode = session.connection(), msgspec.json.encode
    if connection.execute(claim.values(shelved=True)).rowcount:
        row = {"game": summary.game, "ended": ended, "summary": encode(summary), "uses": encode(uses)}
        connection.execute(insert(ShelfRow).values(room=code, teaching=False, **row))
        facets = [{"term": term, "room": code, "en": name.en, "ja": name.ja} for term, name in terms.items()]
        connection.execute(insert(FacetRow), facets)


def find(session: Session, search: Search, limit: int, offset: int = 0) -> list[Shelved]:
    """Newest first."""
    noted = (col(RemarkRow.room) == ShelfRow.room, col(RemarkRow.kind).in_(FOR_THE_DESIGNER))
    notes = select(func.count()).where(*noted).scalar_subquery()
    query = select(ShelfRow, notes)
    facets = [col(FacetRow.term) == term for term in search.terms]
    if search.player:
        among_players = col(FacetRow.term).between(f"{PLAYER}/", f"{PLAYER}0")
        name = func.substr(FacetRow.term, len(PLAYER) + 2)
        facets.append(among_players & (func.instr(name, plain(search.player)) > 0))
    for facet in facets:
        query = query.where(col(ShelfRow.room).in_(select(FacetRow.room).where(facet)))
    if search.noted:
        query = query.where(exists().where(*noted))
    if search.between:
        query = query.where(ShelfRow.ended >= search.between[0], ShelfRow.ended < search.between[1])
    rows = session.exec(query.order_by(col(ShelfRow.ended).desc()).limit(limit).offset(offset))
    return [
        Shelved(row.room, row.ended, row.teaching, msgspec.json.decode(row.summary, type=Summary), count)
        for row, count in rows
    ]


def terms_on_offer(session: Session) -> dict[str, Wording]:
    return {term: Wording(en, ja) for term, en, ja in session.connection().execute(_TERMS)}


def uses_of(session: Session, codes: Sequence[str]) -> dict[str, dict[str, CardUse]]:
    rows = session.exec(select(ShelfRow.room, ShelfRow.uses).where(col(ShelfRow.room).in_(codes)))
    return {code: msgspec.json.decode(uses, type=dict[str, CardUse]) for code, uses in rows}


def nearest_ending(session: Session, moment: datetime, later: bool) -> datetime | None:
    ended = col(ShelfRow.ended)
    query = select(ShelfRow.ended).where(ended >= moment if later else ended < moment)
    return session.exec(query.order_by(ended if later else ended.desc()).limit(1)).first()


def set_teaching(session: Session, code: str, teaching: bool) -> None:
    session.execute(update(ShelfRow).where(col(ShelfRow.room) == code).values(teaching=teaching))


def is_teaching(session: Session, code: str) -> bool:
    return bool(session.exec(select(ShelfRow.teaching).where(ShelfRow.room == code)).first())
