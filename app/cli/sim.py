"""The lab's commands."""

import dataclasses
from collections.abc import Callable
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
from app.lab.plans import UNSETTLED_CAPS, USUAL_GAMES, Arm, Experiment, Kind, Measure, Plan
from app.lab.reporting.measures import MEASURES, find_measure
from app.lab.searches import advice
from app.lab.searches import best_deck as deck_search
from app.lab.searches.bot_check import USUAL_WORK
from app.lab.sweep_parameters import find_card, find_parameter, read_values
from app.words import WORDS, problem
from app.workshop.identity import inherit
from app.workshop.playable_sets import PlayableSet, offers_for
from rules.catalog.game_archives import SUFFIX
from rules.kernel.errors import Refusal

MeasureFlag = Annotated[str, typer.Option("--measure", help=f"What is judged: {', '.join(MEASURES)}.")]
UntilSettled = Annotated[
    bool, typer.Option("--until-settled", help="Play until the answer is sure, with --games as a cap.")
]


def add_lab_commands(app: typer.Typer) -> None:
    """Add `sim` and the lab's other commands to the command line."""

    def of_kind(command: Callable[..., None], kind: Kind) -> Callable[..., None]:
        return with_flags(command, UNSETTLED_CAPS.get(kind, 0), games=USUAL_GAMES[kind])

    commands = {
        "sim": (with_flags(sim, bots="random"), "--games 200 --deck rush --deck duets --option win_levels=8"),
        "matchups": (of_kind(matchups, "matchups"), "--games 1200"),
        "card-stats": (of_kind(card_stats, "matchups"), "--csv ./report"),
        "compare": (of_kind(compare, "compare"), "--deck rush --deck duets --b-set new.xlsx"),
        "sweep": (of_kind(sweep, "sweep"), "--house-rule opening_hand --values 5..9"),
        "impact": (of_kind(impact, "impact"), "--deck rush --deck duets"),
        "advise": (of_kind(advise, "advise"), "--measure first_player"),
        "best-deck": (of_kind(best_deck, "best-deck"), "--examples ./replays"),
    }
    for name, (command, example) in commands.items():
        app.command(name, epilog=f"Example: tefuda {name} negica {example}")(command)
    app.command(epilog="Example: tefuda people friday/*.json")(people)


def _measure(flags: Flags, name: str) -> Measure:
    with refusals_exit(WRONG_CALL, flags.as_json):
        return find_measure(name)


def _finish(experiment: Experiment, flags: Flags, *sheets: str, until_settled: bool = False) -> None:
    # A command that is run after every change spends little on checking its bots.
    work = USUAL_WORK if len(experiment.arms) == 1 else 0
    experiment = replace(experiment, check_games=flags.check, check_work=work)
    if until_settled:
        experiment = replace(experiment, anytime=True, stops_early=True)
    report, trust = carry_out(experiment, flags)
    show(report, sheets, flags.csv, flags.as_json, trust, until_settled)


def _play(flags: Flags, plan: Plan, *sheets: str, until_settled: bool = False) -> None:
    with refusals_exit(FOUND_WANTING, flags.as_json):
        experiment = experiments.matchups(plan, flags.games, flags.seed)
    _finish(experiment, flags, *sheets, until_settled=until_settled)


def sim(flags: Flags) -> None:
    """Have bots play many games, and report who won and how. It plays every game, known or not.

    Give one deck for all, or one for each seat or team. With none, the bundled decks pair off in every way.
    """
    plan = flags.plan(flags.playable_set(), "given" if flags.deck else "in_turn")
    _play(dataclasses.replace(flags, fresh=True), plan, "sides", "decks", "seats", "endings")


def matchups(flags: Flags, until_settled: UntilSettled = False) -> None:
    """Play every deck against every other, and report their win rates."""
    plan = flags.plan(flags.playable_set(), "all")
    _play(flags, plan, "decks", "meetings", "seats", "endings", until_settled=until_settled)


def card_stats(flags: Flags) -> None:
    """Play every deck against every other, and report how often each card is drawn, played and stuck."""
    _play(flags, flags.plan(flags.playable_set(), "all"), "cards", "gained")


def compare(
    flags: Flags,
    b_set: Annotated[
        Path | None, typer.Option(exists=True, help="B's sheet, or a written game's folder or file.")
    ] = None,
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
    measure: MeasureFlag = "deck",
    until_settled: UntilSettled = False,
) -> None:
    """Play the same deals with and without a change, and report what it does to a measure.

    Decks are seated as for `sim`. With none, the first bundled deck meets each of the others, or for any
    measure but `deck` they all meet.
    """
    playable_set = other = flags.playable_set()
    with refusals_exit(WRONG_CALL, flags.as_json):
        options = settings(playable_set.ruleset, b_option)
        if all_decks and b_deck is not None:
            raise Refusal(problem("lab_b_deck_with_all"))
    asked = _measure(flags, measure)
    all_meet = all_decks or (asked != "deck" and not flags.deck and b_deck is None)
    plan = flags.plan(playable_set, "all" if all_meet else "given" if flags.deck else "field")
    names = flags.deck_names(playable_set)
    if b_deck is not None:
        plan = experiments.with_separate_decks(plan)
        names = [b_deck, *(names[1:] or names)][: len(plan.decks)]
    with refusals_exit(FOUND_WANTING, flags.as_json):
        if b_set is not None:
            other = playable_set_from(playable_set.ruleset, b_set)
        if b_set is not None and not b_set.is_dir() and b_set.suffix != SUFFIX:
            # A sheet without ids must not give its cards other keys, by which a search lays them out.
            cards = other.ruleset.read_cards(inherit(plan.rows, other.cards.rows))
            ruleset = other.ruleset.for_cards(cards)
            other = PlayableSet(ruleset, cards, offers_for(ruleset, cards))
        decks = tuple(flags.find_deck(other, name) for name in names)
        b = Arm(WORDS["lab.after"], decks=decks, options=options, rules=tuple(b_rule or ()))
        b = b if b_set is None else replace(b, rows=rows_of(other), table_setup=other.ruleset.table_setup)
        experiment = experiments.compare(plan, b, flags.games, flags.seed, measure=asked)
    if experiment.unfelt:
        typer.echo(WORDS["lab.found.unfelt"].en, err=True)
    _finish(experiment, flags, "compare" if asked == "deck" else "measures", until_settled=until_settled)


def sweep(
    flags: Flags,
    card: Annotated[str | None, typer.Option(help="The card whose number changes, in every deck.")] = None,
    column: Annotated[
        str | None, typer.Option(help="Its number column, or `effect`, `effect:2`… for one in its effect.")
    ] = None,
    house_rule: Annotated[
        str | None, typer.Option(help="Or a house rule, or a written rule's id, or start:COUNTER.")
    ] = None,
    values: Annotated[str, typer.Option(help="Such as 1,2,5..8. Default: some near the present one.")] = "",
    measure: MeasureFlag = "deck",
    until_settled: UntilSettled = False,
) -> None:
    """Play the same deals with each value of one number, and report a measure at each.

    The first deck meets each of the others, or for any measure but `deck` they all meet.
    """
    playable_set, asked = flags.playable_set(), _measure(flags, measure)
    plan = flags.plan(playable_set, "field" if asked == "deck" else "all")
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
        experiment = experiments.sweep(plan, parameter, numbers, flags.games, flags.seed, asked)
    _finish(experiment, flags, "sweep", until_settled=until_settled)


def impact(
    flags: Flags,
    card: Annotated[
        list[str] | None, typer.Option(metavar="NAME", help="Blank only this card. Repeat it.")
    ] = None,
    until_settled: UntilSettled = False,
) -> None:
    """Blank each card of the first deck in turn, on the same deals, and rank the cards by what that costs.

    The first deck meets each of the others. With --card and no --deck, it is the one with most of that card.
    If the seats share their cards, whoever goes first is forbidden each card in turn.
    """
    playable_set = flags.playable_set()
    plan = flags.plan(playable_set, "field")
    with refusals_exit(WRONG_CALL, flags.as_json):
        only = [find_card(playable_set.cards, name).key for name in card or ()]
    with refusals_exit(FOUND_WANTING, flags.as_json):
        plan = experiments.with_most_copies_first(plan, only[0]) if only and not flags.deck else plan
        experiment = experiments.impact(plan, flags.games, flags.seed, only)
    _finish(experiment, flags, "impact", until_settled=until_settled)


def advise(
    flags: Flags,
    measure: MeasureFlag,
    target: Annotated[
        float | None,
        typer.Option(
            metavar="N",
            max=10**6,
            help="In percent or turns. Default: an even share, or a quarter fewer turns.",
        ),
    ] = None,
) -> None:
    """Look for the smallest changes that would bring a measure to its target.

    It tries the house rules, and the numbers in written rules and on likely cards. The best few are confirmed
    on --games fresh deals, and the whole search grows with that number.
    """
    asked, playable_set = _measure(flags, measure), flags.playable_set()
    plan = flags.plan(playable_set, "all")
    with refusals_exit(FOUND_WANTING, flags.as_json):
        experiment = advice.advise(plan, asked, flags.games, flags.seed, target)
    _finish(experiment, flags, "advice")


def best_deck(flags: Flags) -> None:
    """Search the legal decks for the one that wins most against the bundled ones, or against each --deck.

    It is confirmed on --games fresh deals, and the whole search grows with that number.
    """
    plan = flags.plan(flags.playable_set(), "field")
    with refusals_exit(FOUND_WANTING, flags.as_json):
        experiment = deck_search.best_deck(plan, flags.games, flags.seed)
    _finish(experiment, flags, "list", "impact", "pairs")
