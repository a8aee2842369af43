"""What Tefuda needs to know of the game. It looks here for `RULESET`."""

from pathlib import Path

from rules.effects import Noun, Pile, SeatCounter, Stat, Vocabulary
from rules.kernel import Column, Counter, HouseRule, Layout, Ruleset, Zone, check_size

from .coach import ParadeCoach
from .game import TURN, Night, Parade

RULESET = Ruleset(
    id="parade",
    folder=Path(__file__).parent,
    game=Parade,
    turn=TURN,
    match_state=Night,
    layout=Layout(
        zones=(
            Zone("deck", pile=True),
            Zone("hand", "owner"),
            Zone("parade", "all", in_play=True),
            Zone("backstage", "all", pile=True),
            Zone("playing", "all"),
        ),
        phases=TURN.phase_ids,
        counters=(Counter("lanterns"),),
    ),
    types=("performer", "trick"),
    columns=(Column("cheer", "number", ("performer",), required=True),),
    vocabulary=Vocabulary(
        Stat("cheer", "cheer", "歓声"),
        SeatCounter("lanterns", "[lantern|lanterns]", "提灯"),
        Pile("backstage", "backstage", "楽屋"),
        Noun("performer", "[performer|performers]", "演者", type="performer"),
        Noun("trick", "[trick|tricks]", "仕掛け", type="trick"),
    ),
    house_rules=(
        HouseRule("players", 2, "R1", low=2, high=4),
        HouseRule("deck_size", 24, "R1", low=1),
        HouseRule("opening_hand", 7, "R1", high=20),
        HouseRule("goal", 3, "R6", low=1, high=9),
    ),
    check_deck=lambda deck, cards, options: check_size("R1", len(deck.faces(cards)), options["deck_size"]),
    teams=lambda options: tuple(range(options["players"])),
    coach=ParadeCoach(),
)
