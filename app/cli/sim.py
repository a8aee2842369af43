"""The lab's commands."""

from pathlib import Path
from typing import Annotated

import typer
from msgspec.structs import replace

from app.cli.lab_flags import Flags, rows_of, settings, with_flags
from app.cli.lab_output import show
from app.cli.lab_people import people
from app.cli.lab_run import carry_out
from app.cli.output import FOUND_WANTING, WRONG_CALL, refusals_exit
from app.cli.workshop import playable_set_from
from app.lab import experiments
from app.lab.plans import USUAL_GAMES, Arm, Experiment, Plan
from app.lab.sweep_parameters import find_card, find_parameter, read_values
from app.words import WORDS, problem
from app.workshop.identity import inherit
from app.workshop.playable_sets import PlayableSet, offers_for
from rules.kernel.errors import Refusal


def add_lab_commands(app: typer.Typer) -> None:
    """Add `sim` and the lab's other commands to the command line."""
    commands = {
        "sim": (with_flags(sim, bots="random"), "--games 200 --deck rush --deck duets --option win_levels=8"),
        "matchups": (with_flags(matchups, games=USUAL_GAMES["matchups"]), "--games 1200"),
        "card-stats": (with_flags(card_stats, games=USUAL_GAMES["matchups"]), "--csv ./report"),
        "compare": (
            with_flags(compare, games=USUAL_GAMES["compare"]),
            "--deck rush --deck duets --b-set new.xlsx",
        ),
        "sweep": (with_flags(sweep, games=USUAL_GAMES["sweep"]), "--house-rule opening_hand --values 5..9"),
        "impact": (with_flags(impact, games=USUAL_GAMES["impact"]), "--deck rush --deck duets"),
    }
    for name, (command, example) in commands.items():
        app.command(name, epilog=f"Example: tefuda {name} negica {example}")(command)
    app.command(epilog="Example: tefuda people friday/*.json")(people)


def _finish(experiment: Experiment, flags: Flags, *sheets: str) -> None:
    show(carry_out(experiment, flags), sheets, flags.csv, flags.as_json)


def _play(flags: Flags, plan: Plan, *sheets: str) -> None:
    with refusals_exit(FOUND_WANTING, flags.as_json):
        experiment = experiments.matchups(plan, flags.games, flags.seed)
    _finish(experiment, flags, *sheets)


def sim(flags: Flags) -> None:
    """Have bots play many games, and report who won and how.

    Give one deck for all, or one for each seat or team. With none, the bundled decks pair off in every way.
    """
    _play(
        flags,
        flags.plan(flags.playable_set(), "given" if flags.deck else "in_turn"),
        "sides",
        "decks",
        "endings",
    )


def matchups(flags: Flags) -> None:
    """Play every deck against every other, and report their win rates."""
    _play(flags, flags.plan(flags.playable_set(), "all"), "decks", "meetings", "endings")


def card_stats(flags: Flags) -> None:
    """Play every deck against every other, and report how often each card is drawn, played and stuck."""
    _play(flags, flags.plan(flags.playable_set(), "all"), "cards")


def compare(
    flags: Flags,
    b_set: Annotated[Path | None, typer.Option(exists=True, dir_okay=False, help="B's sheet.")] = None,
    b_option: Annotated[
        list[str] | None, typer.Option(metavar="NAME=VALUE", help="A house rule of B's, as name=value.")
    ] = None,
    b_deck: Annotated[str | None, typer.Option(help="B's deck, in place of the first.")] = None,
    b_rule: Annotated[
        list[str] | None, typer.Option(metavar="LINE", help="An extra rule that only B has.")
    ] = None,
    all_decks: Annotated[
        bool, typer.Option("--all-decks", help="Play every deck against every other, and report on each.")
    ] = False,
) -> None:
    """Play the same deals with and without a change, and report what it does to the first deck's win rate.

    Decks are seated as for `sim`. With none, the first bundled deck meets each of the others.
    """
    playable_set = other = flags.playable_set()
    with refusals_exit(WRONG_CALL, flags.as_json):
        options = settings(playable_set.ruleset, b_option)
        if all_decks and b_deck is not None:
            raise Refusal(problem("lab_b_deck_with_all"))
    plan = flags.plan(playable_set, "all" if all_decks else "given" if flags.deck else "field")
    names = flags.deck_names(playable_set)
    if b_deck is not None:
        plan = experiments.with_separate_decks(plan)
        names = [b_deck, *(names[1:] or names)][: len(plan.decks)]
    with refusals_exit(FOUND_WANTING, flags.as_json):
        if b_set is not None:
            # A sheet without ids must not give its cards other keys, by which a search lays them out.
            rows = inherit(plan.rows, playable_set_from(playable_set.ruleset, b_set).cards.rows)
            cards = playable_set.ruleset.read_cards(rows)
            other = PlayableSet(playable_set.ruleset, cards, offers_for(playable_set.ruleset, cards))
        decks = tuple(flags.find_deck(other, name) for name in names)
        b = Arm(WORDS["lab.after"], decks=decks, options=options, rules=tuple(b_rule or ()))
        b = b if b_set is None else replace(b, rows=rows_of(other))
        experiment = experiments.compare(plan, b, flags.games, flags.seed)
    _finish(experiment, flags, "compare")


def sweep(
    flags: Flags,
    card: Annotated[str | None, typer.Option(help="The card whose number changes, in every deck.")] = None,
    column: Annotated[
        str | None, typer.Option(help="Its number column, or `effect`, `effect:2`… for one in its effect.")
    ] = None,
    house_rule: Annotated[str | None, typer.Option(help="Or the house rule that changes.")] = None,
    values: Annotated[str, typer.Option(help="Such as 1,2,5..8. Default: some near the present one.")] = "",
) -> None:
    """Play the same deals with each value of one number, and report the first deck's win rate.

    The first deck meets each of the others.
    """
    playable_set = flags.playable_set()
    plan = flags.plan(playable_set, "field")
    with refusals_exit(WRONG_CALL, flags.as_json):
        if bool(card) == bool(house_rule) or bool(card) != bool(column):
            raise Refusal(problem("lab_sweep_what"))
        parameter = find_parameter(
            playable_set.ruleset, playable_set.cards, plan.options, card, column or house_rule or ""
        )
        numbers = read_values(values)
    with refusals_exit(FOUND_WANTING, flags.as_json):
        plan = (
            plan
            if flags.deck or not card
            else experiments.with_most_copies_first(plan, find_card(playable_set.cards, card).key)
        )
        experiment = experiments.sweep(plan, parameter, numbers, flags.games, flags.seed)
    _finish(experiment, flags, "sweep")


def impact(
    flags: Flags,
    card: Annotated[
        list[str] | None, typer.Option(metavar="NAME", help="Blank only this card. Repeat it.")
    ] = None,
) -> None:
    """Blank each card of the first deck in turn, on the same deals, and rank the cards by what that costs.

    The first deck meets each of the others. With --card and no --deck, it is the one with most of that card.
    """
    playable_set = flags.playable_set()
    plan = flags.plan(playable_set, "field")
    with refusals_exit(WRONG_CALL, flags.as_json):
        only = [find_card(playable_set.cards, name).key for name in card or ()]
    with refusals_exit(FOUND_WANTING, flags.as_json):
        plan = experiments.with_most_copies_first(plan, only[0]) if only and not flags.deck else plan
        experiment = experiments.impact(plan, flags.games, flags.seed, only)
    _finish(experiment, flags, "impact")
