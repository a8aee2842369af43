"""The flags that the lab's commands share, and the plan that they come to."""

import inspect
import os
import sys
from collections.abc import Callable
from dataclasses import dataclass
from functools import wraps
from pathlib import Path
from typing import Annotated, Any

import msgspec
import typer

from app.bots.players import find_bot
from app.cli.output import FOUND_WANTING, WRONG_CALL, AsJson, refusals_exit, seed_option
from app.cli.workshop import Game, SetFile, playable_set_from
from app.lab.arms import game_with_bots
from app.lab.execution.cluster import check_address
from app.lab.plans import MAX_GAMES, Plan, Rows, Seating
from app.lab.searches.bot_check import MAX_CHECK_GAMES
from app.words import problem
from app.workshop.playable_sets import PlayableSet
from app.workshop.readers.deck_files import deck_text
from app.workshop.readers.decks import read_deck_list
from app.workshop.readers.files import read_file
from rules.kernel.cards.decks import Deck
from rules.kernel.cards.house_rules import Setting, read_options
from rules.kernel.errors import Refusal
from rules.kernel.match.ruleset import Ruleset
from rules.kernel.words import Wording

CsvFolder = Annotated[Path | None, typer.Option("--csv", help="A folder for the report's tables, as CSV.")]


@dataclass(frozen=True)
class Flags:
    """The flags that every command of the lab takes."""

    game: Game
    deck: Annotated[
        list[str] | None,
        typer.Option(metavar="DECK", help="A deck's id or file. Repeat it. Default: the bundled decks."),
    ] = None
    bots: Annotated[str, typer.Option(help="One bot for all, or one for each seat or team: a,b.")] = "quick"
    games: Annotated[
        int, typer.Option(metavar="N", min=1, max=MAX_GAMES, help="Deals, each played in every arm.")
    ] = 100
    seed: Annotated[int, seed_option("The same seed gives the same games.", -(2**63), 2**63 - 1)] = 1
    jobs: Annotated[
        int | None, typer.Option(metavar="N", min=1, max=256, help="Processes. Default: one a core.")
    ] = None
    option: Annotated[
        list[str] | None, typer.Option(metavar="NAME=VALUE", help="A house rule, as name=value.")
    ] = None
    card_set: SetFile = None
    rule: Annotated[
        list[str] | None, typer.Option(metavar="LINE", help="An extra rule, in the effect language.")
    ] = None
    max_decisions: Annotated[
        int, typer.Option(metavar="N", min=1, max=10**9, help="A game is stalled at this many.")
    ] = 10_000
    replays: Annotated[Path | None, typer.Option(help="A folder for each game's replay file.")] = None
    examples: Annotated[
        Path | None, typer.Option(help="A folder for the shortest game, the longest, a stall and the like.")
    ] = None
    csv: CsvFolder = None
    cluster: Annotated[str | None, typer.Option(help="A Dask scheduler's address, to play there.")] = None
    check: Annotated[
        int | None,
        typer.Option(
            metavar="N",
            min=0,
            max=MAX_CHECK_GAMES,
            help="Games that check `quick` against other bots. Default: a few.",
        ),
    ] = None
    fresh: Annotated[bool, typer.Option("--fresh", help="Play every game, even if its result is known.")] = (
        False
    )
    as_json: AsJson = False

    def playable_set(self) -> PlayableSet:
        """Check the flags and load their card set. Exits for a wrong call, and then for an unfit sheet."""
        with refusals_exit(WRONG_CALL, self.as_json):
            ruleset = game_with_bots(self.game)
            for name in self._bots:
                find_bot(name)
            settings(ruleset, self.option)
            if self.cluster is not None:
                check_address(self.cluster)
        with refusals_exit(FOUND_WANTING, self.as_json):
            return playable_set_from(ruleset, self.card_set)

    @property
    def _bots(self) -> tuple[str, ...]:
        return tuple(name.strip() for name in self.bots.split(","))

    def deck_names(self, playable_set: PlayableSet) -> list[str]:
        """Return the decks that were named, or else the set's usual ones."""
        return self.deck or list(dict.fromkeys(map(playable_set.usual_deck, range(len(playable_set.decks)))))

    def plan(self, playable_set: PlayableSet, seating: Seating) -> Plan:
        """Make the plan that the flags describe."""
        decks = tuple(self.find_deck(playable_set, name) for name in self.deck_names(playable_set))
        return Plan(
            self.game, rows_of(playable_set), decks, seating, self._bots,
            settings(playable_set.ruleset, self.option), tuple(self.rule or ()), self.max_decisions,
            table_setup=playable_set.ruleset.table_setup,
        )  # fmt: skip

    def find_deck(self, playable_set: PlayableSet, name: str) -> Deck:
        """Return a deck by its id or from its file. Exits if there is none, or it is unfit."""
        file = Path(name)
        if name not in playable_set.decks and playable_set.ruleset.deck_lists == "none":
            with refusals_exit(WRONG_CALL, self.as_json):
                raise Refusal.because("no_deck_lists")
        if name not in playable_set.decks and os.path.isfile(name):  # noqa: PTH113 (Path raises for a long name)
            with refusals_exit(FOUND_WANTING, self.as_json):
                listed = read_deck_list(playable_set.ruleset, playable_set.cards, deck_text(read_file(file)))
                if listed.errors:
                    raise Refusal(*listed.errors)
                for each in listed.warnings:
                    print(f"warning: {file.name}: {each.read('en')}", file=sys.stderr)
                return msgspec.structs.replace(listed.deck, name=Wording(file.stem, file.stem))
        with refusals_exit(WRONG_CALL, self.as_json):
            if name not in playable_set.decks:
                raise Refusal(problem("no_deck_or_file", name=name, known=list(playable_set.decks)))
        with refusals_exit(FOUND_WANTING, self.as_json):
            if missing := playable_set.decks[name].problems():
                raise Refusal(*missing)
        return playable_set.decks[name].deck


def rows_of(playable_set: PlayableSet) -> Rows:
    """Return a set's rows as a plan holds them."""
    return tuple(map(dict, playable_set.cards.rows))


def settings(ruleset: Ruleset, texts: list[str] | None) -> dict[str, Setting]:
    """Read `name=value` flags into the house rules that they name, and no others. Raises `Refusal`."""
    given = {}
    for text in texts or ():
        name, equals, value = text.partition("=")
        if not equals:
            raise Refusal(problem("not_a_setting", text=text))
        given[name.strip()] = value
    return {id: value for id, value in read_options(ruleset.house_rules, given).items() if id in given}


def with_flags(command: Callable[..., None], cap: int = 0, **defaults: object) -> Callable[..., None]:
    """Give a command the lab's shared flags.

    Typer reads a signature, so give it one with `Flags` spread out in place of the first parameter.
    `cap` is the default of `--games` in a run that goes on until it is settled.
    """
    shared = inspect.signature(Flags).parameters
    _, *own = inspect.signature(command).parameters.values()

    context = inspect.Parameter("context", inspect.Parameter.KEYWORD_ONLY, annotation=typer.Context)

    @wraps(command)
    def spread(context: typer.Context, **given: Any) -> None:
        source = context.get_parameter_source("games")
        if given.get("until_settled") and source and source.name == "DEFAULT":
            given["games"] = cap
        command(Flags(**{name: given.pop(name) for name in shared}), **given)

    parameters = [
        each.replace(kind=each.KEYWORD_ONLY, default=defaults.get(each.name, each.default))
        for each in (context, *own, *shared.values())
    ]
    spread.__signature__ = inspect.Signature(parameters)  # type: ignore[attr-defined]
    spread.__annotations__ = {each.name: each.annotation for each in parameters}
    return spread
