"""What a written game remembers. Checkpoints store these, so a field is only ever added with a default."""

from msgspec import Struct

from rules.kernel.table.state import NO_SEAT

WHOLE_TURN = "*"


class MatchFacts(Struct, omit_defaults=True):
    """The round, and what lasts from turn to turn."""

    round: int = 0
    round_first: int = 0
    had_turn: list[int] = []  # the seat of each turn of this round that is over
    next_seat: int = NO_SEAT  # whom a rule has given the next turn
    ending: str = ""  # "round" or "game", once a step has ended it
    is_dealing: bool = False  # nobody wins or loses while cards are gathered and dealt
    out_of_round: list[int] = []
    called: dict[str, str] = {}  # the word last called, by its column
    last_to_make: dict[str, int] = {}  # in this round, by move
    made: dict[str, tuple[int, int]] = {}  # by move and seat: the turn or round, and how often in it


class TurnFacts(Struct, omit_defaults=True):
    """How far the open choice has got."""

    skipped: str = ""  # a phase that a rule has ended, or `WHOLE_TURN`
    open: str = ""  # the open choice that the fields below are about
    waiting: list[int] = []  # the seats that may still move, the next one first
    made: int = 0  # by that seat
    moves: int = 0  # by anybody
    last_to_move: int = NO_SEAT
    first_to_pass: int = NO_SEAT
    did: bool = True  # what "if you do" goes by, from one part of a phase to the next
    missed: bool = False  # and "otherwise"
    left_by_hand: str = ""  # at a free table: the last phase that the players have ended, or `WHOLE_TURN`
