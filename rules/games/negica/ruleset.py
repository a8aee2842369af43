"""NEGICA as a ruleset: its zones, columns and house rules."""

from collections.abc import Iterator
from pathlib import Path

from rules.games.negica.attributes import ATTRIBUTES
from rules.games.negica.coach import NegicaCoach
from rules.games.negica.game import Negica
from rules.games.negica.turn import TURN
from rules.games.negica.vocabulary import VOCABULARY
from rules.kernel import (
    Breach,
    CardSet,
    Column,
    Counter,
    Deck,
    HouseRule,
    Layout,
    Options,
    Ruleset,
    State,
    Values,
    Zone,
    check_copies,
    check_size,
)


def _check_deck(deck: Deck, cards: CardSet, options: Options) -> Iterator[Breach]:
    yield from check_size("N1", len(deck.faces(cards)), options["deck_size"])
    yield from check_copies("N1", deck.faces(cards), options["max_copies"])


def _upgrade(state: State) -> None:
    """Count the cards played this turn, for a table that release 0.1.0 saved."""
    state.moves_made = {verb: state.turn_memo.pop(verb, 0) for verb in ("character", "project")}


_PEOPLE, _PROJECT = ("character",), ("project",)

RULESET = Ruleset(
    id="negica",
    folder=Path(__file__).parent,
    game=Negica,
    turn=TURN,
    values=Values(floor=0),
    upgrade=_upgrade,
    layout=Layout(
        zones=(
            Zone("deck", pile=True),
            Zone("hand", "owner"),
            Zone("staff", "all", in_play=True, types=_PEOPLE),
            Zone("events", "all", in_play=True, types=_PROJECT),
            Zone("infirmary", "all", pile=True),
            Zone("cleared", "all", pile=True, types=_PROJECT),
            Zone("playing", "all"),
        ),
        phases=TURN.phase_ids,
        counters=(Counter("customers", "card"), Counter("damage", "card")),
    ),
    types=("character", "project", "command"),
    columns=(
        Column("attribute", "word", _PEOPLE + _PROJECT, ATTRIBUTES, required=True),
        Column("attribute2", "word", _PEOPLE, ATTRIBUTES),
        Column("sabotage", "number", _PEOPLE, required=True, minimum=0),
        Column("hp", "number", _PEOPLE, required=True, minimum=1),
        Column("affinity", "name", _PEOPLE),
        Column("level", "number", _PROJECT, required=True, minimum=0),
        Column("difficulty", "number", _PROJECT, required=True, minimum=0),
        Column("cost", "words", ("command",), ATTRIBUTES, required=True),
    ),
    never_in_play=("command",),
    vocabulary=VOCABULARY,
    house_rules=(
        HouseRule("deck_size", 50, "N1", low=1),
        HouseRule("opening_hand", 7, "N1", high=50),
        HouseRule("hand_limit", 7, "N5"),
        HouseRule("max_copies", 0, "N1"),
        HouseRule("first_turn_draw", True, "N5"),
        HouseRule("win_levels", 10, "N3", low=1),
        HouseRule("success", "over", "N7", choices=("over", "at_least")),
        HouseRule("characters_per_turn", 3, "N10", high=50),
        HouseRule("helpers_per_event", 2, "N10", high=20),
        HouseRule("guard_rests", False, "N21"),
        HouseRule("tag_member_falls", "over", "N27", choices=("over", "at_least")),
        HouseRule("one_pays_two", False, "N16"),
    ),
    check_deck=_check_deck,
    coach=NegicaCoach(),
)
