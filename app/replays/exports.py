"""The morning after as tables, to take away."""

from app.replays.morning import MAX_MATCHES, Morning
from app.replays.sheets import Cell, Sheet
from app.store.notes import Note
from app.store.shelf import Shelved
from app.words import WORDS
from rules.kernel.words import Language, Reader, say


def outcome_of(match: Shelved, language: Language) -> str:
    result, seats = match.summary.result, match.summary.seats
    if result.stopped is not None:
        text = say("library.stopped", reason=result.stopped or "—")
    elif result.winners:
        text = say("library.won", names=[seats[seat].name for seat in result.winners])
    else:
        text = say("table.draw" if len({seat.team for seat in seats}) > 1 else "table.lost")
    return Reader(WORDS, language).read(text)


def totals_of(morning: Morning, language: Language) -> dict[str, Cell]:
    """The figures at the head of the report, by label."""
    totals: dict[str, Cell] = {
        "morning.matches": len(morning.matches),
        "morning.counted": len(morning.counted),
        "note.fun": "—" if morning.fun is None else f"{morning.fun:g}",
        "morning.open_notes": morning.open_notes,
    }
    return {WORDS[key][language]: value for key, value in totals.items()}


def scope_of(morning: Morning, with_bots: bool, language: Language) -> list[str]:
    """The sentences that say which matches the figures are from."""
    said = [say("morning.left_out_with_bots" if with_bots else "morning.left_out")]
    said += [say("morning.cut_short", limit=MAX_MATCHES)] * morning.cut_short
    return list(map(Reader(WORDS, language).read, said))


def sheets_of(morning: Morning, language: Language, site: str) -> dict[str, Sheet]:
    """`site` is the server's address, for the links."""

    def t(key: str) -> str:
        return WORDS[key][language]

    def sheet(name: str, heads: str, rows: list[list[Cell]]) -> tuple[str, Sheet]:
        return name, Sheet(t(f"morning.{name}"), [t(f"column.{head}") for head in heads.split()], rows)

    def match_row(match: Shelved) -> list[Cell]:
        summary = match.summary
        players = " / ".join(f"{seat.name} ({seat.deck[language]})" for seat in summary.seats)
        return [
            match.code, f"{match.ended.astimezone():%Y-%m-%d %H:%M}", summary.title[language],
            summary.cards[language], players, outcome_of(match, language),
            summary.ending[language], summary.turns,
            t("yes" if match.code in morning.counted else "no"), f"{site}/r/{match.code}/replay",
        ]  # fmt: skip

    def note_row(note: Note) -> list[Cell]:
        card = morning.card_of(note)
        return [
            note.room, note.step, t(f"note.{note.kind}"), note.name, card.name[language] if card else "",
            note.text, t("yes" if note.handled else "no"), f"{site}/r/{note.room}/replay?step={note.step}",
        ]  # fmt: skip

    rates: list[list[Cell]] = [
        [
            rate.title[language], rate.deck[language] if rate.deck else t("morning.went_first"),
            rate.games, rate.wins, f"{rate.wins / rate.games:.0%}",
        ]
        for rate in morning.rates
    ]  # fmt: skip
    titles = {match.summary.game: match.summary.title[language] for match in morning.matches}
    cards: list[list[Cell]] = [
        [
            titles.get(card.game, card.game),
            card.name[language],
            card.undone,
            card.corrected,
            card.notes,
            card.played,
        ]
        for card in morning.cards.values()
    ]
    matches, noted = list(map(match_row, morning.matches)), "match step kind who card text handled link"
    return dict(
        [
            sheet("results", "match ended game version players result ending turns counted link", matches),
            sheet("rates", "game deck games wins rate", rates),
            sheet("notes", noted, list(map(note_row, morning.notes))),
            sheet("answers", noted, list(map(note_row, morning.answers))),
            sheet("cards", "game card undone corrected notes played", cards),
        ]
    )
