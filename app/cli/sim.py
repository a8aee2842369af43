"""`tefuda sim`."""

import os
from pathlib import Path
from typing import Annotated

import typer
from rich.console import Console
from rich.progress import Progress

from app.bots.players import find_bot
from app.cli.output import FOUND_WANTING, WRONG_CALL, AsJson, print_json, refusals_exit
from app.cli.workshop import SetFile, stock_from
from app.lab.simulation import Plan, Report, simulate
from app.words import problem
from app.workshop.deck_files import deck_text
from app.workshop.files import read_file
from app.workshop.stock import Stock
from rules.catalog import find_game
from rules.kernel.decks import Deck
from rules.kernel.errors import Refusal
from rules.kernel.house_rules import read_options
from rules.kernel.words import Wording


def add_lab_commands(app: typer.Typer) -> None:
    example = "Example: tefuda sim negica --games 200 --deck rush --deck duets --option win_levels=8"
    app.command(epilog=example)(sim)


def sim(
    game: Annotated[str, typer.Argument(help="A game's id, from `tefuda games`.")],
    deck: Annotated[
        list[str] | None,
        typer.Option(
            help="A deck's id or file: one for all, or for each seat or team. Default: all in turn."
        ),
    ] = None,
    bots: Annotated[str, typer.Option(help="One bot for all, or one for each seat or team: a,b.")] = "random",
    games: Annotated[int, typer.Option(min=1, max=10_000_000)] = 100,
    seed: Annotated[int, typer.Option(help="The same seed gives the same games.")] = 1,
    jobs: Annotated[int | None, typer.Option(min=1, max=256, help="Processes. Default: one a core.")] = None,
    option: Annotated[list[str] | None, typer.Option(help="A house rule, as name=value.")] = None,
    card_set: SetFile = None,
    rule: Annotated[list[str] | None, typer.Option(help="An extra rule, in the effect language.")] = None,
    max_decisions: Annotated[int, typer.Option(min=1, help="A game is stalled at this many.")] = 10_000,
    replays: Annotated[Path | None, typer.Option(help="A folder for each game's replay file.")] = None,
    as_json: AsJson = False,
) -> None:
    """Have bots play many games, and report who won and how."""
    with refusals_exit(WRONG_CALL, as_json):
        ruleset = find_game(game)
        names = tuple(name.strip() for name in bots.split(","))
        for name in names:
            find_bot(name)
        options = read_options(ruleset.house_rules, dict(map(_setting, option or ())))
    with refusals_exit(FOUND_WANTING, as_json):
        stock = stock_from(ruleset, card_set)
    usual = list(dict.fromkeys(map(stock.usual_deck, range(len(stock.decks)))))
    plan = Plan(
        game, tuple(_deck(stock, each, as_json) for each in deck or usual), not deck,
        None if card_set is None else tuple(map(dict, stock.cards.rows)), names, games, seed,
        tuple(options.items()), tuple(rule or ()), max_decisions, None if replays is None else str(replays),
    )  # fmt: skip
    console = Console(stderr=True)
    with (
        refusals_exit(FOUND_WANTING, as_json),
        Progress(console=console, transient=True, disable=not console.is_terminal) as bar,
    ):
        task = bar.add_task("Playing", total=games)
        try:
            if replays is not None:
                replays.mkdir(parents=True, exist_ok=True)
            report = simulate(plan, jobs or os.cpu_count() or 1, lambda: bar.advance(task))
        except OSError as error:
            raise Refusal(problem("cannot_write", path=str(error.filename), cause=error.strerror)) from None
    if as_json:
        print_json(report)
    else:
        _print_report(plan, report)


def _deck(stock: Stock, name: str, as_json: bool) -> Deck:
    file = Path(name)
    if name not in stock.decks and os.path.isfile(name):  # noqa: PTH113 (Path raises for a name that is too long)
        with refusals_exit(FOUND_WANTING, as_json):
            return stock.ruleset.read_deck(
                deck_text(read_file(file)), stock.cards, Wording(file.stem, file.stem)
            )
    with refusals_exit(WRONG_CALL, as_json):
        if name not in stock.decks:
            raise Refusal(problem("no_deck_or_file", name=name, known=list(stock.decks)))
    with refusals_exit(FOUND_WANTING, as_json):
        if missing := stock.decks[name].problems():
            raise Refusal(*missing)
    return stock.decks[name].deck


def _setting(text: str) -> tuple[str, str]:
    name, equals, value = text.partition("=")
    if not equals:
        raise Refusal(problem("not_a_setting", text=text))
    return name.strip(), value


def _print_report(plan: Plan, report: Report) -> None:
    def share(count: int) -> str:
        return f"{count:>7,}  {count / report.games:6.1%}"

    print(f"Bots played {report.games:,} games of {plan.game}, seed {report.seed}:", end=" ")
    print(f"{report.decisions:,} decisions in {report.seconds} s")
    rows = {}
    for side, wins in enumerate(report.wins):
        deck = (
            f" ({plan.decks[side].name.en})"
            if len(plan.decks) == len(report.wins) and not plan.in_turn
            else ""
        )
        rows[f"side {side} wins{deck}"] = wins
    rows |= {"draws": report.draws, "stalled": report.stalled, "errors": report.errors}
    rows |= {"first player wins": report.first_player_wins}
    rows |= {f"ended by {rule}": count for rule, count in report.endings.items()}
    for label, count in rows.items():
        print(f"  {label:<30}{share(count)}")
    unused = [rule for rule in find_game(plan.game).rules if rule not in report.rules]
    print(f"Rules that never took effect: {', '.join(unused) or 'none'}")
    for failure in report.failures:
        print(f"Error in {failure}")
