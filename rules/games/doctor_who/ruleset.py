"""Doctor Who's ruleset: its zones, card columns and house rules, and the parts that play it."""

from pathlib import Path

from rules.games.doctor_who.chain import ZoneChain
from rules.games.doctor_who.coach.advice import DoctorWhoCoach
from rules.games.doctor_who.deck_rules import MAX_TIME_CARDS, check_deck, check_table
from rules.games.doctor_who.eras import ERAS, WHITE
from rules.games.doctor_who.game import STATS, DoctorWho
from rules.games.doctor_who.outcomes import outcome_of
from rules.games.doctor_who.state import TurnState, upgrade
from rules.games.doctor_who.turn import TURN
from rules.games.doctor_who.vocabulary import VOCABULARY
from rules.kernel import Column, HouseRule, Layout, Ruleset, Values, Zone

_CREATURE = ("creature",)

RULESET = Ruleset(
    id="doctor-who",
    folder=Path(__file__).parent,
    chain=ZoneChain,
    game=DoctorWho,
    turn=TURN,
    turn_state=TurnState,
    upgrade=upgrade,
    values=Values(floor=0, floors=dict.fromkeys(STATS)),  # D26: energy and substance may fall below 0
    layout=Layout(
        zones=(
            Zone("deck", pile=True),
            Zone("hand", "owner"),
            Zone("time", "top", pile=True, types=("time",)),
            *(Zone(era, "all", in_play=True, types=("creature", "resource", "episode")) for era in ERAS),
            Zone("discard", "all", pile=True),
            Zone("playing", "all"),
        ),
        phases=TURN.phase_ids,
    ),
    types=("time", "creature", "resource", "episode", "flash"),
    columns=(
        Column("era", "word", ("time", "creature"), (*ERAS, WHITE), required=True),
        Column("energy", "number", _CREATURE, required=True, minimum=0),
        Column("substance", "number", _CREATURE, required=True, minimum=0),
        Column("support", "number", _CREATURE, minimum=0),
        Column("traits", "words", ("creature", "resource")),
        Column("solve", "number", ("episode",), required=True, minimum=0),
    ),
    never_in_play=("time", "flash"),
    vocabulary=VOCABULARY,
    house_rules=(
        HouseRule("time_cards", 0, "D2", choices=tuple(range(0, MAX_TIME_CARDS + 1, len(ERAS)))),
        HouseRule("min_deck", 55, "D1"),
        HouseRule("max_copies", 4, "D1", low=1),
        HouseRule("max_solve_total", 25, "D3"),
        HouseRule("opening_hand", 7, "D4", high=50),
        HouseRule("zone_limit", 6, "D11", low=1, high=50),
        HouseRule("white_limit", 5, "D10", high=150),
        HouseRule("first_turn_attack", False, "D20"),
        HouseRule("support", "one_stat", "D23", choices=("one_stat", "both_stats")),
        HouseRule("direct_attack", "run", "D22", choices=("run", "single")),
    ),
    check_deck=check_deck,
    check_table=check_table,
    outcome=outcome_of,
    coach=DoctorWhoCoach(),
)
