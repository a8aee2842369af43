"""What the rules remember beyond the cards, and reading that from a table saved by release 0.1.0."""

from msgspec import Struct

from rules.kernel import State


class MatchState(Struct):
    """What is remembered for the whole match."""

    have_hands: list[int] = []  # C2: the seats that have drawn their opening hands
    weapon_picks: int = 0  # C22: numbers the picks, so that a runner's latest is known
    old_turn: int = 0  # the turn in which release 0.1.0 saved the table


class Team(Struct):
    """C15: the ids of the runners that were sent together, and the seats that they have attacked."""

    members: list[int]
    attacked: list[int] = []


class TurnState(Struct):
    """What is remembered until the turn ends."""

    attacks: int = 0
    teams: list[Team] = []
    breached: list[int] = []  # C7: the seats that have lost a location or their stash
    raiders: list[int] = []  # C7: the seats that have destroyed a stash
    moved_gear: list[int] = []  # C14
    picked_weapons: list[int] = []  # C22: in the equip step, or in the run under way


def is_old_turn(state: State[MatchState, TurnState]) -> bool:
    """Return whether release 0.1.0 began this turn, whose recorded answers must still fit its questions.

    Its shopping is its legwork too, and it has no chance to play events before defenders are named.
    """
    return state.turn == state.match_state.old_turn


def is_legwork(state: State[MatchState, TurnState]) -> bool:
    """Return whether it is the legwork phase."""
    return state.phase == "legwork" or (state.phase == "shopping" and is_old_turn(state))


def upgrade(state: State[MatchState, TurnState]) -> None:
    """Bring a table from release 0.1.0 up to date: its notes, such as `moved/12`, and its phase."""

    def numbers(memo: dict[str, int], name: str) -> list[int]:
        return [int(key.split("/")[1]) for key in memo if key.startswith(f"{name}/")]

    memo, turn = state.memo, state.turn_memo
    state.match_state = MatchState(numbers(memo, "hand"), memo.get("picks", 0), old_turn=max(1, state.turn))
    state.turn_state = TurnState(
        attacks=turn.get("attacks", 0),
        breached=numbers(turn, "breached"),
        raiders=numbers(turn, "raided"),
        moved_gear=numbers(turn, "moved"),
        picked_weapons=numbers(turn, "wielded"),
    )
    # Its phases went ready, draw, cleanup and legwork, and the turn's start was part of ready.
    state.phase, state.stage = {
        "ready": ("draw", ""),
        "draw": ("draw", "drawing"),
        "cleanup": ("shopping", ""),
        "legwork": ("shopping", state.stage),
    }.get(state.phase, (state.phase, state.stage))
