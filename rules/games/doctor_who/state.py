"""What the rules remember during a turn."""

from msgspec import Struct, field

from rules.games.doctor_who.eras import ERAS
from rules.kernel import NO_CARD, Priority, State


class TurnState(Struct):
    """This turn's zone, what has been played, and the combat. Cards are given by id."""

    zone: str = ""  # D7: "" until it is chosen
    is_bonus_zone: bool = False
    plays: dict[str, int] = {}  # D9: by type of card, and "extra"
    wants_episode: bool = False
    just_played: int = NO_CARD
    attacker: int = NO_CARD
    defender: int = NO_CARD
    fight: Priority = field(default_factory=Priority)
    passed_when: dict[int, str] = {}  # by seat, how the fight stood for it at its last pass
    last_zones: dict[int, str] = {}  # where each card that has left play was lying


_PHASE_AFTER = {"preparation": "episodes", "combat": "bonus", "bonus": "normalise"}


def upgrade(state: State) -> None:
    """Fill in the turn's state of a table that release 0.1.0 saved."""
    memo = state.turn_memo
    state.turn_state = TurnState(
        zone=ERAS[memo["zone"]] if "zone" in memo else "",
        is_bonus_zone="bonus" in memo,
        plays={kind: memo[kind] for kind in ("creature", "resource", "extra") if kind in memo},
        wants_episode="wants_episode" in memo,
        just_played=memo.get("played", NO_CARD),
        attacker=memo.get("attacker", NO_CARD),
        defender=memo.get("defender", NO_CARD),
        fight=Priority(int(memo.get("go") != state.turn_seat), memo.get("passes", 0)),
        last_zones={int(key[5:]): ERAS[at] for key, at in memo.items() if key.startswith("left/")},
    )
    if state.stage == "ended" and state.phase in _PHASE_AFTER:
        state.phase, state.stage = _PHASE_AFTER[state.phase], ""
