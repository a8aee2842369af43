"""The morning after: what an evening, or a version of a card set, has to tell the designer."""

from collections.abc import Iterable, Mapping, Sequence
from datetime import UTC, date, datetime, time, timedelta
from statistics import mean

from msgspec import Struct
from sqlmodel import Session

from app.store import shelf
from app.store.notes import ANSWERS, FOR_THE_DESIGNER, Note, notes_of, notes_on_card
from app.store.rooms import props_of
from app.store.shelf import WITH_CARD, CardUse, Search, Shelved
from rules.kernel.words import Wording

MAX_MATCHES = 500
_DAWN = timedelta(hours=6)  # a match that ends after midnight belongs to the evening before


class Rate(Struct):
    """A deck's record. Without a `deck`, it is that of whoever went first."""

    title: Wording
    deck: Wording | None
    games: int = 0
    wins: int = 0


class CardTally(Struct):
    game: str
    key: str
    name: Wording
    played: int = 0
    undone: int = 0
    corrected: int = 0
    notes: int = 0

    @property
    def troubled(self) -> bool:
        return bool(self.undone or self.corrected or self.notes)


class Morning(Struct, frozen=True):
    """`cards` are by game and key, the most often undone or corrected first."""

    matches: list[Shelved]
    cut_short: bool
    counted: int
    rates: list[Rate]
    notes: list[Note]
    answers: list[Note]
    fun: float | None
    cards: dict[tuple[str, str], CardTally]

    @property
    def open_notes(self) -> int:
        return sum(note.kind in FOR_THE_DESIGNER and not note.handled for note in self.notes + self.answers)

    def card_of(self, note: Note) -> CardTally | None:
        game = next(each.summary.game for each in self.matches if each.code == note.room)
        return self.cards.get((game, note.card or ""))


class CardStory(Struct, frozen=True):
    uses: list[tuple[Shelved, CardUse]]
    cut_short: bool
    notes: list[Note]


def evening_of(moment: datetime) -> date:
    """By this machine's own clock."""
    return (moment.astimezone() - _DAWN).date()


def hours_of(evening: date) -> tuple[datetime, datetime]:
    start = datetime.combine(evening, time()) + _DAWN
    return start.astimezone(UTC), (start + timedelta(days=1)).astimezone(UTC)


def counts(match: Shelved) -> bool:
    """A fork starts from a position that somebody picked, so it is no fair game either."""
    summary = match.summary
    return summary.result.stopped is None and not match.teaching and not {"forked", "bots"} & {*summary.marks}


def _by_people(found: Sequence[Shelved]) -> list[Shelved]:
    return [match for match in found[:MAX_MATCHES] if "bots" not in match.summary.marks]


def _rates(matches: Iterable[Shelved]) -> list[Rate]:
    """A deck that meets itself both wins and loses, which says nothing of its strength."""
    rates: dict[tuple[str, str], Rate] = {}
    for summary in (match.summary for match in matches):
        seats = summary.seats
        sides: list[tuple[Wording | None, int]] = [
            (each.deck, at)
            for at, each in enumerate(seats)
            if not any(other.deck == each.deck and other.team != each.team for other in seats)
        ]
        if summary.first is not None and len({each.team for each in seats}) > 1:
            sides.append((None, summary.first))
        for deck, seat in sides:
            rate = rates.setdefault((summary.game, deck.en if deck else ""), Rate(summary.title, deck))
            rate.games += 1
            rate.wins += seat in summary.result.winners
    return [rates[key] for key in sorted(rates)]


def _tallies(
    games: Mapping[str, str],
    uses: Mapping[str, Mapping[str, CardUse]],
    notes: Sequence[Note],
    names: Mapping[tuple[str, str], Wording],
) -> dict[tuple[str, str], CardTally]:
    cards: dict[tuple[str, str], CardTally] = {}
    for code, game in games.items():
        for key, use in uses[code].items():
            tally = cards.setdefault((game, key), CardTally(game, key, use.name))
            tally.played += len(use.played)
            tally.undone += len(use.undone)
            tally.corrected += len(use.corrected)
    for note in notes:
        if note.card is not None:
            card = (games[note.room], note.card)
            cards.setdefault(card, CardTally(*card, names[card])).notes += 1
    order = sorted(
        cards.values(), key=lambda each: (-each.undone - each.corrected, -each.notes, -each.played)
    )
    return {(each.game, each.key): each for each in order}


def morning_of(session: Session, search: Search) -> Morning:
    found = shelf.find(session, search, MAX_MATCHES + 1)
    matches = _by_people(found)
    games = {match.code: match.summary.game for match in matches}
    order = {code: place for place, code in enumerate(games)}
    written = sorted(notes_of(session, list(games)), key=lambda note: order[note.room])
    notes = [note for note in written if note.kind in ("flag", "note")]
    names = {
        (games[code], key): face.name
        for code in {note.room for note in notes if note.card}
        for key, face in props_of(session, code).faces.items()
    }
    fun = [int(note.text) for note in written if note.kind == "fun"]
    counted = list(filter(counts, matches))
    return Morning(
        matches=matches,
        cut_short=len(found) > MAX_MATCHES,
        counted=len(counted),
        rates=_rates(counted),
        notes=notes,
        answers=[note for note in written if note.kind in ANSWERS],
        fun=round(mean(fun), 1) if fun else None,
        cards=_tallies(games, shelf.uses_of(session, list(games)), notes, names),
    )


def story_of(session: Session, game: str, key: str) -> CardStory:
    found = shelf.find(session, Search([f"{WITH_CARD}/{game}/{key}"]), MAX_MATCHES + 1)
    matches = _by_people(found)
    uses = shelf.uses_of(session, [match.code for match in matches])
    return CardStory(
        [(match, uses[match.code][key]) for match in matches],
        len(found) > MAX_MATCHES,
        [note for note in notes_on_card(session, game, key) if note.kind in FOR_THE_DESIGNER],
    )
