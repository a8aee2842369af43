"""TriNo. as a ruleset: its zones, columns and house rules."""

from collections.abc import Iterator
from pathlib import Path

from rules.games.trino.coach.advice import TrinoCoach
from rules.games.trino.corners import ATTRIBUTES, CORNERS
from rules.games.trino.field import RED_TEXT, VALUES
from rules.games.trino.game import Trino
from rules.games.trino.outcomes import outcome_of
from rules.games.trino.turn import TURN, upgrade
from rules.games.trino.vocabulary import VOCABULARY
from rules.kernel import (
    Breach,
    CardSet,
    Column,
    Counter,
    Deck,
    HouseRule,
    Layout,
    Options,
    Priority,
    Ruleset,
    Zone,
    check_size,
)


def _check_deck(deck: Deck, cards: CardSet, options: Options) -> Iterator[Breach]:
    return check_size("T1", len(deck.faces(cards)), options["deck_size"])


RULESET = Ruleset(
    id="trino",
    folder=Path(__file__).parent,
    game=Trino,
    turn=TURN,
    turn_state=Priority,
    upgrade=upgrade,
    values=VALUES,
    layout=Layout(
        zones=(
            Zone("deck", pile=True),
            Zone("hand", "owner"),
            Zone("field", "all", in_play=True),
            Zone("discard", "all", pile=True),
            Zone("aside", "all", pile=True),
        ),
        phases=TURN.phase_ids,
        counters=(Counter("counters"), Counter("damage")),
    ),
    types=("card",),
    columns=(
        Column("attribute", "word", choices=ATTRIBUTES, required=True),
        *(Column(corner, "number", required=True, minimum=0) for corner in CORNERS),
        Column(RED_TEXT, "effect"),
        Column("rarity", "word"),
    ),
    vocabulary=VOCABULARY,
    house_rules=(
        HouseRule("deck_size", 60, "T1", low=1),
        HouseRule("starting_counters", 10, "T2"),
        HouseRule("opening_hand", 0, "T2", high=60),
        HouseRule("searches_per_turn", 2, "T5", high=60),
        HouseRule("reveal_searches", False, "T5"),
        HouseRule("attack_on_arrival", True, "T8"),
        HouseRule("rested_may_block", False, "T21"),
    ),
    plays_printings=True,
    check_deck=_check_deck,
    outcome=outcome_of,
    coach=TrinoCoach(),
)
