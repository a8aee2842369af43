"""The morning after as tables, to take away."""

from app.replays.playtest_report import MAX_MATCHES, PlaytestReport
from app.replays.sheets import Cell, Sheet
from app.store.notes import Note
from app.store.replay_index import IndexedMatch
from app.words import WORDS
from rules.kernel.words import Language, Reader, say


def outcome_of(match: IndexedMatch, language: Language) -> str:
    """Return the sentence that says how a match ended."""
    result, seats = match.summary.result, match.summary.seats
    if result.stopped is not None:
        text = say("library.stopped", reason=result.stopped or "—")
    elif result.winners:
        text = say("library.won", names=[seats[seat].name for seat in result.winners])
    else:
        text = say("table.draw" if len({seat.team for seat in seats}) > 1 else "table.lost")
    return Reader(WORDS, language).read(text)


def totals_of(report: PlaytestReport, language: Language) -> dict[str, Cell]:
    """The figures at the head of the report, by label."""
    totals: dict[str, Cell] = {
        "morning.matches": len(report.matches),
        "morning.counted": len(report.counted),
        "note.fun": "—" if report.fun is None else f"{report.fun:g}",
        "morning.open_notes": report.open_notes,
    }
    return {WORDS[key][language]: value for key, value in totals.items()}


def scope_of(report: PlaytestReport, with_bots: bool, language: Language) -> list[str]:
    """The sentences that say which matches the figures are from."""
    said = [say("morning.left_out_with_bots" if with_bots else "morning.left_out")]
    if report.cut_short:
        said.append(say("morning.cut_short", limit=MAX_MATCHES))
    return list(map(Reader(WORDS, language).read, said))


def sheets_of(report: PlaytestReport, language: Language, site: str) -> dict[str, Sheet]:
    """Return the report's tables by name. `site` is the server's address, for the links."""

    def t(key: str) -> str:
        return WORDS[key][language]

    def sheet(name: str, heads: str, rows: list[list[Cell]]) -> tuple[str, Sheet]:
        return name, Sheet(t(f"morning.{name}"), [t(f"column.{head}") for head in heads.split()], rows)

    def match_row(match: IndexedMatch) -> list[Cell]:
        summary = match.summary
        players = " / ".join(f"{seat.name} ({seat.deck[language]})" for seat in summary.seats)
        return [
            match.code, f"{match.ended.astimezone():%Y-%m-%d %H:%M}", summary.title[language],
            summary.cards[language], players, outcome_of(match, language),
            summary.ending[language], summary.turns,
            t("yes" if match.code in report.counted else "no"), f"{site}/r/{match.code}/replay",
        ]  # fmt: skip

    def note_row(note: Note) -> list[Cell]:
        card = report.card_of(note)
        return [
            note.room, note.step, t(f"note.{note.kind}"), note.name, card.name[language] if card else "",
            note.text, t("yes" if note.handled else "no"), f"{site}/r/{note.room}/replay?step={note.step}",
        ]  # fmt: skip

    rates: list[list[Cell]] = [
        [
            rate.title[language], rate.deck[language] if rate.deck else t("morning.went_first"),
            rate.games, rate.wins, f"{rate.wins / rate.games:.0%}",
        ]
        for rate in report.rates
    ]  # fmt: skip
    titles = {match.summary.game: match.summary.title[language] for match in report.matches}
    cards: list[list[Cell]] = [
        [
            titles.get(card.game, card.game),
            card.name[language],
            card.undone,
            card.corrected,
            card.notes,
            card.played,
        ]
        for card in report.cards.values()
    ]
    matches = list(map(match_row, report.matches))
    noted = "match step kind who card text handled link"
    return dict(
        [
            sheet("results", "match ended game version players result ending turns counted link", matches),
            sheet("rates", "game deck games wins rate", rates),
            sheet("notes", noted, list(map(note_row, report.notes))),
            sheet("answers", noted, list(map(note_row, report.answers))),
            sheet("cards", "game card undone corrected notes played", cards),
        ]
    )
