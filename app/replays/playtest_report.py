"""The morning after: what an evening, or a version of a card set, has to tell the designer."""

from collections.abc import Iterable, Mapping, Sequence
from datetime import UTC, date, datetime, time, timedelta
from statistics import mean

from msgspec import Struct
from sqlmodel import Session

from app.replays.counting import BOTS_ONLY, FORKED, TRIAL, counts, deck_results, first_player_won, rivals_of
from app.store import replay_index
from app.store.notes import ANSWERS, FOR_THE_DESIGNER, Note, notes_of, notes_on_card
from app.store.replay_index import WITH_CARD, CardUse, IndexedMatch, Search
from app.store.rooms import display_data_of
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
    """How often one card was played, undone, corrected with a tool, and written about."""

    game: str
    key: str
    name: Wording
    played: int = 0
    undone: int = 0
    corrected: int = 0
    notes: int = 0

    @property
    def troubled(self) -> bool:
        """Whether the card was ever undone, corrected or written about."""
        return bool(self.undone or self.corrected or self.notes)


class PlaytestReport(Struct, frozen=True):
    """The morning-after report on some matches.

    What was written is from all `matches`, and every figure from those whose codes are `counted`.

    `cards` are by game and key, the most often undone or corrected first.
    """

    matches: list[IndexedMatch]
    cut_short: bool
    counted: set[str]
    rates: list[Rate]
    notes: list[Note]
    answers: list[Note]
    fun: float | None
    cards: dict[tuple[str, str], CardTally]

    @property
    def open_notes(self) -> int:
        """How many notes and answers for the designer are not yet handled."""
        return sum(note.kind in FOR_THE_DESIGNER and not note.handled for note in self.notes + self.answers)

    def card_of(self, note: Note) -> CardTally | None:
        """Return the tally of the card that a note is about, if any."""
        game = next(each.summary.game for each in self.matches if each.code == note.room)
        return self.cards.get((game, note.card or ""))


class CardHistory(Struct, frozen=True):
    """The matches in which one card was used, and the notes on it."""

    uses: list[tuple[IndexedMatch, CardUse]]
    cut_short: bool
    notes: list[Note]


class Span(Struct, frozen=True):
    """What a report covers: one evening, one version of a card set as `game/version`, or both."""

    evening: date | None
    version: str = ""
    with_bots: bool = False

    @property
    def terms(self) -> list[str]:
        """The index terms that select its version."""
        return [f"version/{self.version}"] if self.version else []


def evening_of(moment: datetime) -> date:
    """Return the evening to which a moment belongs, by this machine's own clock."""
    return (moment.astimezone() - _DAWN).date()


def hours_of(evening: date) -> tuple[datetime, datetime]:
    """Return when an evening starts and ends, in UTC."""
    start = datetime.combine(evening, time()) + _DAWN
    return start.astimezone(UTC), (start + timedelta(days=1)).astimezone(UTC)


def latest_evening(session: Session) -> date:
    """The last evening of play. Card trials and forks make one only where there is nothing else."""
    for without in ([BOTS_ONLY, FORKED, TRIAL], [BOTS_ONLY]):
        for match in replay_index.find(session, Search(without=without), 1):
            return evening_of(match.ended)
    return evening_of(datetime.now(UTC))


def evening_beside(session: Session, span: Span, later: bool) -> date | None:
    """The next or the previous evening on which people played the span's cards."""
    if span.evening is None:
        return None
    search = Search(span.terms, without=[BOTS_ONLY])
    ended = replay_index.nearest_ending(session, search, hours_of(span.evening)[later], later)
    return None if ended is None else evening_of(ended)


def peoples_terms(session: Session) -> dict[str, Wording]:
    """The games and versions that people have played, by term."""
    return {
        term: name
        for term, name in replay_index.terms_on_offer(session).items()
        if term.startswith(("game/", "version/")) and replay_index.has_match(session, term, without=BOTS_ONLY)
    }


def peoples_matches(
    session: Session, terms: Sequence[str], evening: date | None = None
) -> tuple[list[IndexedMatch], bool]:
    """The newest matches in which a person had a seat, and whether there are more."""
    search = Search(terms, between=hours_of(evening) if evening else None, without=[BOTS_ONLY])
    found = replay_index.find(session, search, MAX_MATCHES + 1)
    return found[:MAX_MATCHES], len(found) > MAX_MATCHES


def is_counted(match: IndexedMatch, with_bots: bool) -> bool:
    """Return whether an indexed match counts in the figures."""
    return counts(match.summary.result, match.summary.marks, match.teaching, with_bots)


def _rates(matches: Iterable[IndexedMatch]) -> list[Rate]:
    """A deck that meets itself both wins and loses, which says nothing of its strength."""
    rates: dict[tuple[str, str], Rate] = {}
    for summary in (match.summary for match in matches):
        decks, teams = [seat.deck for seat in summary.seats], [seat.team for seat in summary.seats]
        results: dict[Wording | None, bool] = {
            deck: won
            for deck, won in deck_results(decks, summary.result.winners).items()
            if deck not in rivals_of(deck, decks, teams)
        }
        if (first_won := first_player_won(summary.first, teams, summary.result.winners)) is not None:
            results[None] = first_won
        for deck, won in results.items():
            rate = rates.setdefault((summary.game, deck.en if deck else ""), Rate(summary.title, deck))
            rate.games += 1
            rate.wins += won
    return [rates[key] for key in sorted(rates)]


def _tallies(
    games: Mapping[str, str],
    uses: Mapping[str, Mapping[str, CardUse]],
    notes: Sequence[Note],
    names: Mapping[tuple[str, str], Wording],
) -> dict[tuple[str, str], CardTally]:
    cards: dict[tuple[str, str], CardTally] = {}
    for code in filter(uses.__contains__, games):
        for key, use in uses[code].items():
            tally = cards.setdefault((games[code], key), CardTally(games[code], key, use.name))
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


def playtest_report_of(session: Session, span: Span) -> PlaytestReport:
    """Work out the morning-after report for an evening or a version."""
    matches, cut_short = peoples_matches(session, span.terms, span.evening)
    games = {match.code: match.summary.game for match in matches}
    order = {code: place for place, code in enumerate(games)}
    written = sorted(notes_of(session, list(games)), key=lambda note: order[note.room])
    notes = [note for note in written if note.kind in ("flag", "note")]
    names = {
        (games[code], key): face.name
        for code in {note.room for note in notes if note.card}
        for key, face in display_data_of(session, code).faces.items()
    }
    counted = {match.code: match for match in matches if is_counted(match, span.with_bots)}
    fun = [int(note.text) for note in written if note.kind == "fun" and note.room in counted]
    return PlaytestReport(
        matches=matches,
        cut_short=cut_short,
        counted=set(counted),
        rates=_rates(counted.values()),
        notes=notes,
        answers=[note for note in written if note.kind in ANSWERS],
        fun=round(mean(fun), 1) if fun else None,
        cards=_tallies(games, replay_index.uses_of(session, list(counted)), notes, names),
    )


def card_history_of(session: Session, game: str, key: str) -> CardHistory:
    """Return the uses of a card in people's matches, and the notes on it."""
    matches, cut_short = peoples_matches(session, [f"{WITH_CARD}/{game}/{key}"])
    uses = replay_index.uses_of(session, [match.code for match in matches])
    return CardHistory(
        [(match, uses[match.code][key]) for match in matches],
        cut_short,
        [note for note in notes_on_card(session, game, key) if note.kind in FOR_THE_DESIGNER],
    )
