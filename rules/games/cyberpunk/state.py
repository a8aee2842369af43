"""What the rules remember beyond the cards, and reading that from a table saved by release 0.1.0."""

from msgspec import Struct

from rules.kernel import State


class MatchState(Struct):
    """What is remembered for the whole match."""

    have_hands: list[int] = []  # C2: the seats that have drawn their opening hands
    weapon_picks: int = 0  # C22: numbers the picks, so that a runner's latest is known


class TurnState(Struct):
    """What is remembered until the turn ends."""

    runs: int = 0
    attacks: int = 0
    breached: list[int] = []  # C7: the seats that have lost a location or their stash
    raiders: list[int] = []  # C7: the seats that have destroyed a stash
    moved_gear: list[int] = []  # C14
    picked_weapons: list[tuple[int, ...]] = []  # C22: each card's id, with the runs begun by then


def upgrade(state: State[MatchState, TurnState]) -> None:
    """Fill in the typed state from the notes that release 0.1.0 kept, such as `moved/12`."""

    def numbers(memo: dict[str, int], name: str) -> list[int]:
        return [int(key.split("/")[1]) for key in memo if key.startswith(f"{name}/")]

    memo, turn = state.memo, state.turn_memo
    state.match_state = MatchState(numbers(memo, "hand"), memo.get("picks", 0))
    state.turn_state = TurnState(
        turn.get("runs", 0),
        turn.get("attacks", 0),
        numbers(turn, "breached"),
        numbers(turn, "raided"),
        numbers(turn, "moved"),
        [tuple(map(int, key.split("/")[1:])) for key in turn if key.startswith("wielded/")],
    )
