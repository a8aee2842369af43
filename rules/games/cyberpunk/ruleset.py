"""Cyberpunk as the kernel knows it."""

from pathlib import Path

from rules.games.cyberpunk.card_types import DECKS, FACTIONS, GEAR, ROLES, VICTORY, WHOLE_TEAM, ZONE_OF
from rules.games.cyberpunk.coach.ratings import CyberpunkCoach
from rules.games.cyberpunk.deck_building import SECTIONS, check_deck
from rules.games.cyberpunk.game import Cyberpunk, EventChain
from rules.games.cyberpunk.outcomes import outcome_of
from rules.games.cyberpunk.state import MatchState, TurnState, upgrade
from rules.games.cyberpunk.turn import TURN
from rules.games.cyberpunk.values import VALUES
from rules.games.cyberpunk.vocabulary import VOCABULARY
from rules.kernel import Column, Counter, HouseRule, Layout, Ruleset, Zone

_IN_DECKS = DECKS["runs"] + DECKS["gear"]
_TARGETS, _RUNNER, _EQUIPMENT = ("location", "operation"), ("runner",), ("equipment",)

RULESET = Ruleset(
    id="cyberpunk",
    folder=Path(__file__).parent,
    game=Cyberpunk,
    turn=TURN,
    chain=EventChain,
    values=VALUES,
    match_state=MatchState,
    turn_state=TurnState,
    upgrade=upgrade,
    layout=Layout(
        zones=(
            Zone("runs_deck", pile=True, types=DECKS["runs"]),
            Zone("gear_deck", pile=True, types=DECKS["gear"]),
            Zone("hand", "owner"),
            *(Zone(zone, "all", in_play=True, types=(type,)) for type, zone in ZONE_OF.items()),
            Zone("stash", "all", types=GEAR),
            Zone("runs_trash", "all", pile=True, types=DECKS["runs"]),
            Zone("gear_trash", "all", pile=True, types=DECKS["gear"]),
            Zone("playing", "all"),
            Zone("gone", pile=True),  # C8: the cards of a player who has left
        ),
        phases=TURN.phase_ids,
        counters=(
            Counter("ops"),
            Counter("arrests"),
            Counter("construction", "card"),
            Counter("therapy", "card"),
        ),
    ),
    types=("sponsor", *_IN_DECKS),
    columns=(
        Column("faction", "word", choices=(*FACTIONS, "none")),
        Column("legendary", "flag"),
        Column("cost", "number", _IN_DECKS, minimum=0),
        Column("income", "number", ("sponsor", "location"), minimum=0),
        Column("traits", "words", ("location", "equipment")),
        Column("dispatch", "number", _TARGETS, minimum=0),
        Column("m_sec", "number", _TARGETS, minimum=0),
        Column("e_sec", "number", _TARGETS, minimum=0),
        Column("ops", "number", _TARGETS, minimum=0),
        Column("roles", "words", _RUNNER, ROLES),
        Column("slot", "word", ("cyber",)),
        Column("short", "number", _RUNNER + GEAR),
        Column("long", "number", _RUNNER + GEAR),
        Column("defense", "number", _RUNNER + GEAR),
        Column("power", "number", _RUNNER, minimum=0),
        Column("empathy", "number", ("runner", "cyber")),
        Column("style", "number", _RUNNER + GEAR),
        Column("movement", "number", _EQUIPMENT, minimum=0),
        Column(
            "carry", "number", _EQUIPMENT, minimum=0, named={"team": WHOLE_TEAM, "チーム全員": WHOLE_TEAM}
        ),
        Column("wheels", "number", _EQUIPMENT, minimum=0),
        Column(VICTORY, "effect", ("sponsor",)),
    ),
    never_in_play=("event",),
    vocabulary=VOCABULARY,
    house_rules=(
        HouseRule("players", 2, "C1", choices=(2, 3, 4)),
        HouseRule("ops_to_win", 100, "C5", low=1),
        HouseRule("style_to_win", 100, "C6", low=1),
        HouseRule("min_deck", 42, "C1", high=400),
        HouseRule("opening_hand", 4, "C2", high=50),
        HouseRule("hand_limit", 8, "C13"),
        HouseRule("faction_discount", 2, "C10"),
        HouseRule("draws_per_turn", 3, "C12", high=50),
        HouseRule("team_size", 3, "C24", low=1, high=50),
        HouseRule("attacks_per_turn", 50, "C15", high=50),
        HouseRule("long_range_cost", 2, "C26"),
        HouseRule("empty_deck_penalty", 5, "C12"),
        HouseRule("arrest_points", "one", "C7", choices=("one", "cost")),
    ),
    check_deck=check_deck,
    teams=lambda options: tuple(range(int(options["players"]))),
    deck_sections=SECTIONS,
    outcome=outcome_of,
    coach=CyberpunkCoach(),
)
