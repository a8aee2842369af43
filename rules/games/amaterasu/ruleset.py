"""Amaterasu as the kernel knows it."""

from itertools import product
from pathlib import Path

from rules.games.amaterasu.chain import TriggerChain
from rules.games.amaterasu.characters import LENDING, MAX_TECHNIQUE, SECTIONS, check_character, check_loans
from rules.games.amaterasu.coach import AmaterasuCoach
from rules.games.amaterasu.game import Amaterasu
from rules.games.amaterasu.outcomes import outcome_of
from rules.games.amaterasu.state import MatchState, TurnState, upgrade
from rules.games.amaterasu.tribes import tribes_of
from rules.games.amaterasu.turn import TURN
from rules.games.amaterasu.vocabulary import VOCABULARY
from rules.kernel import Column, Counter, HouseRule, Layout, Options, Ruleset, Values, Zone

MAX_PLAYERS = 6

LAYOUTS = tuple(
    "v".join(map(str, sizes))
    for teams in (2, 3)
    for sizes in sorted(
        product(range(1, MAX_PLAYERS), repeat=teams), key=lambda sizes: (sum(sizes), max(sizes))
    )
    if sum(sizes) <= MAX_PLAYERS
)


def _teams(options: Options) -> tuple[int, ...]:
    sizes = map(int, options["teams"].split("v"))
    return tuple(team for team, size in enumerate(sizes) for _ in range(size))


RULESET = Ruleset(
    id="amaterasu",
    folder=Path(__file__).parent,
    game=Amaterasu,
    turn=TURN,
    chain=TriggerChain,
    values=Values(floors={"attack": 1}),  # A1
    match_state=MatchState,
    turn_state=TurnState,
    upgrade=upgrade,
    layout=Layout(
        zones=(
            Zone("deck", pile=True),
            Zone("hand", "team", open_if="open_hands"),
            Zone("field", "all", "team", in_play=True),
            Zone("graveyard", "all", "team", pile=True),
        ),
        phases=TURN.phase_ids,
        counters=(Counter("technique"), Counter("damage"), Counter("games_won", "team")),
    ),
    types=("yokai",),
    columns=(Column("attack", "number", required=True, minimum=1), Column("tribes", "words")),
    vocabulary=VOCABULARY,
    house_rules=(
        HouseRule("teams", "1v1", "A9", choices=LAYOUTS),
        HouseRule("games_to_win", 2, "A9", low=1, high=99),
        HouseRule("technique", 0, "A5", high=MAX_TECHNIQUE),
        HouseRule("first_turn_battle", False, "A18"),
        HouseRule("opening_truce", False, "A18"),
        HouseRule("attacks_per_yokai", 0, "A22"),
        HouseRule("open_hands", False, "A7"),
    ),
    check_deck=check_character,
    check_table=check_loans,
    teams=_teams,
    deck_sections=SECTIONS,
    deck_numbers=("technique",),
    concessions=("game", "match"),
    card_groups=tribes_of,
    lending=LENDING,
    outcome=outcome_of,
    coach=AmaterasuCoach(),
)
