"""`tefuda cards` and `tefuda deck`."""

import re
from pathlib import Path
from typing import Annotated

import typer

from app.cli.output import FOUND_WANTING, WRONG_CALL, AsJson, print_json, refusals_exit
from app.words import problem
from app.workshop.building import draft_of
from app.workshop.exports import FORMATS
from app.workshop.playable_sets import Offer, PlayableSet, offers_for, playable_starter_set
from app.workshop.readers.deck_files import deck_text
from app.workshop.readers.files import read_file, read_grids
from app.workshop.readers.sheets import Finding, Reading, read_sheet
from rules.catalog import find_game, read_set
from rules.catalog.failures import LoadFailure
from rules.catalog.game_archives import SUFFIX
from rules.catalog.loading import Loaded, load_written
from rules.kernel.errors import Problem, Refusal
from rules.kernel.match.config import contents_of
from rules.kernel.match.ruleset import Ruleset

cards = typer.Typer(
    help="Check and export card sets.", epilog="Example: tefuda cards export negica cards.xlsx"
)
deck = typer.Typer(help="Check and export deck lists.", epilog="Example: tefuda deck check negica deck.txt")

_WHOLE_NUMBER = re.compile(r"-?(0|[1-9][0-9]{0,17})")

Game = Annotated[str, typer.Argument(help="A game's id, from `tefuda games`.")]
ToRead = Annotated[Path, typer.Argument(exists=True, dir_okay=False)]
SetFile = Annotated[
    Path | None,
    typer.Option(
        "--set",
        exists=True,
        help="A sheet, in place of the starter set; or another version of a game with no Python.",
    ),
]


def _ruleset(game: str, as_json: bool = False) -> Ruleset:
    with refusals_exit(WRONG_CALL, as_json):
        return find_game(game)


def _reading(ruleset: Ruleset, file: Path) -> Reading:
    try:
        return read_sheet(ruleset, read_grids(read_file(file)))
    except Refusal as refusal:
        return Reading(findings=[Finding("error", each.message) for each in refusal.problems])


def playable_set_from(ruleset: Ruleset, file: Path | None) -> PlayableSet:
    """Read a `--set` file, and print its warnings. Raises `Refusal` with its errors."""
    if file is None:
        return playable_starter_set(ruleset)
    if ruleset.table_setup and (file.is_dir() or file.suffix == SUFFIX):
        return _other_version(ruleset, file)
    reading = _reading(ruleset, file)
    if reading.cards is None:
        raise Refusal(*(each.as_problem() for each in reading.errors))
    for each in reading.findings:
        if each.level == "warning":
            typer.echo(
                f"warning: {Problem(each.message, row=each.row, column=each.column).read('en')}", err=True
            )
    ruleset = ruleset.for_cards(reading.cards)
    return PlayableSet(ruleset, reading.cards, offers_for(ruleset, reading.cards))


def _other_version(ruleset: Ruleset, path: Path) -> PlayableSet:
    """Read a whole game, with its own rules and decks, as a set of this one."""
    found = load_written(path.resolve())
    if not isinstance(found[0], Loaded):
        raise Refusal(*(Problem(each.located()) for each in found if isinstance(each, LoadFailure)))
    other = found[0].ruleset
    cards = read_set(ruleset.id, contents_of(other, other.starter_set))
    decks = {id: Offer(other.deck(id), other.words[f"deck.{id}.about"]) for id in other.deck_ids}
    return PlayableSet(ruleset.for_cards(cards), cards, decks)


def write_file(file: Path, data: bytes) -> None:
    """Write a command's file, or exit with the reason why not."""
    with refusals_exit(FOUND_WANTING):
        try:
            file.write_bytes(data)
        except OSError as error:
            raise Refusal(problem("cannot_write", path=str(file), cause=error.strerror)) from None


def _report(summary: str, body: dict[str, object], problems: list[dict[str, object]], as_json: bool) -> None:
    ok = not any(each["level"] == "error" for each in problems)
    if as_json:
        print_json({"ok": ok, **body, "problems": problems})
    else:
        for each in problems:
            where = ", ".join(
                f"{key} {each[key]}" for key in each if key not in ("level", "message") and each[key]
            )
            print(f"{each['level']}: {where + ': ' if where else ''}{each['message']}")
        print(summary)
    raise typer.Exit(0 if ok else FOUND_WANTING)


@cards.command("check", epilog="Example: tefuda cards check negica cards.xlsx --json")
def check_cards(game: Game, file: ToRead, as_json: AsJson = False) -> None:
    """Read a sheet (CSV, a workbook, JSON, YAML or Markdown), and list every problem at its cell."""
    ruleset = _ruleset(game, as_json)
    reading = _reading(ruleset, file)
    numbers = {"count", *(each.id for each in ruleset.columns if each.kind == "number")}

    def is_number(id: str) -> bool:
        return (
            id not in ("id", "name", "name_ja", "type", "text", "art")
            if ruleset.table_setup
            else id in numbers
        )

    rows = [
        {
            id: int(text) if is_number(id) and _WHOLE_NUMBER.fullmatch(text) else text
            for id, text in row.items()
        }
        for row in reading.rows
    ]
    problems: list[dict[str, object]] = [
        {
            "sheet": f.sheet or None,
            "row": f.row,
            "column": f.column,
            "level": f.level,
            "message": f.message.en,
        }
        for f in reading.findings
    ]
    _report(f"Cards read: {len(rows)}. Errors: {len(reading.errors)}.", {"cards": rows}, problems, as_json)


@cards.command("export", epilog="Example: tefuda cards export negica cards.xlsx")
def export_cards(game: Game, file: Path) -> None:
    """Write a game's starter set as .csv or .xlsx."""
    ruleset, write = _ruleset(game), FORMATS.get(file.suffix.lower().lstrip("."))
    if write is None:
        raise typer.BadParameter("its name must end in .csv or .xlsx", param_hint="FILE")
    write_file(file, write(ruleset, ruleset.starter_set.rows))


@deck.command("check", epilog="Example: tefuda deck check negica deck.txt --set cards.xlsx")
def check_deck(game: Game, file: ToRead, card_set: SetFile = None, as_json: AsJson = False) -> None:
    """Read a deck list (text, a sheet or another program's file), and list every rule that it breaks."""
    ruleset = _ruleset(game, as_json)
    shown: list[dict[str, object]] = []
    try:
        playable_set = playable_set_from(ruleset, card_set)
        draft = draft_of(playable_set, deck_text(read_file(file)))
    except Refusal as refusal:
        total, found = 0, [("error", Problem(each.located())) for each in refusal.problems]
    else:
        total, listed = draft.listed.total, draft.listed
        shown = [
            {"name": draft.cards[e.key].name.en, "count": e.count, "section": e.section} for e in listed.shown
        ]
        levels = {
            "error": listed.errors + draft.breaches,
            "warning": listed.warnings,
            "notice": listed.notices,
        }
        found = [(level, each) for level, of_level in levels.items() for each in of_level]
    problems: list[dict[str, object]] = [
        {"line": each.row, "rule": each.rule, "level": level, "message": each.message.en}
        for level, each in found
    ]
    _report(f"Cards in the deck: {total}.", {"total": total, "cards": shown}, problems, as_json)


@deck.command("export", epilog="Example: tefuda deck export negica rush deck.txt")
def export_deck(
    game: Game, deck: Annotated[str, typer.Argument(help="A bundled deck's id.")], file: Path
) -> None:
    """Write a bundled deck as a text list."""
    ruleset = _ruleset(game)
    with refusals_exit(WRONG_CALL):
        text = ruleset.write_deck(ruleset.deck(deck), ruleset.starter_set, "en")
    write_file(file, text.encode())
