"""What the rules remember for the match and for the turn."""

from typing import Literal, cast

from msgspec import Struct

from rules.kernel import NO_CARD, Game, State

Concession = Literal["game", "match"]


class PastLink(Struct, array_like=True):
    """An effect that has left the chain, from `place` 1 up.

    `face` is its card's key, or "" for an extra rule. Release 0.1.0 stored the card's place in the set.
    """

    place: int
    seat: int
    face: str | int
    line: int
    negated: bool


class MatchState(Struct, omit_defaults=True):
    """The number of the present game is `memo["game"]`, where "once a game" effects read it."""

    conceded: dict[int, Concession] = {}  # by seat
    order_rolls: dict[int, int] = {}  # by seat, its first total in this game
    truce: list[int] = []  # the teams that are still safe
    last_taken: int | None = None  # the team that took the last game, or -1 for nobody
    draws: int = 0  # the games in a row that nobody took
    chains: int = 0  # how many there have been
    chain_turn: int = 0  # the turn of the last one
    last_chain: list[PastLink] = []  # for the board, since a chain often resolves within one step


class Position(Struct, array_like=True):
    """All that could make an attack go another way. A22 compares two of them."""

    zones: list[str]  # of each card, in the order of their ids
    yokai: dict[int, tuple[int, int, list[str]]]  # by id: its seat, its attack and its qualities
    out: list[int]
    memos: tuple[dict[str, int], dict[str, int]]  # in which effects that work only once are used up


class TurnState(Struct, omit_defaults=True):
    """Cards are given by their ids."""

    opening: bool = False  # whether this is the first turn of a game
    dice: list[int] = []  # in the order in which they fell
    rights: list[int] = []  # the numbers that can still be summoned
    attacks: dict[int, int] = {}  # how many each yokai has made
    in_vain: list[tuple[int, int]] = []  # each attacker with its target: a card, or `~seat` for a player
    in_vain_at: Position | None = None  # the table that they left as it was. Release 0.1.0 kept none.
    activated: list[tuple[int, int]] = []  # each card with the line that it used


def match_state(game: Game) -> MatchState:
    """Return the match's state, for code that the game's own class imports."""
    return cast("MatchState", game.state.match_state)


def upgrade(state: State[MatchState, TurnState]) -> None:
    """Fill in the state of a table that release 0.1.0 saved, from its memos."""
    memo, turn_memo = state.memo, state.turn_memo
    state.match_state = MatchState(
        conceded={int(seat): "game" if n == 1 else "match" for (seat,), n in _take(memo, "conceded")},
        order_rolls={int(seat): total for (seat,), total in _take(memo, "order")},
        truce=[int(team) for (team,), _ in _take(memo, "truce")],
        last_taken=memo.pop("last_taken", None),
        draws=memo.pop("draws", 0),
        chains=memo.pop("chains", 0),
        chain_turn=memo.pop("chain/turn", 0),
    )
    chain = dict(_take(memo, "chain"))
    for place in sorted({int(place) for place, _ in chain}, reverse=True):
        seat, face, line, outcome = (chain[str(place), part] for part in ("seat", "face", "line", "outcome"))
        link = PastLink(place, seat, "" if face == NO_CARD else face, line, negated=outcome == 1)
        state.match_state.last_chain.append(link)
    state.turn_state = TurnState(
        opening=bool(turn_memo.pop("opening", 0)),
        dice=[turn_memo.pop(f"die/{at}") for at in range(turn_memo.pop("dice", 0))],
        rights=[int(die) for (die,), is_unspent in _take(turn_memo, "right") if is_unspent],
        attacks={int(card): count for (card,), count in _take(turn_memo, "attacks")},
        in_vain=[
            (int(card), int(target) if kind == "card" else ~int(target))
            for (card, kind, target), _ in _take(turn_memo, "in_vain")
        ],
        activated=[(int(card), int(line)) for (card, line), _ in _take(turn_memo, "activated")],
    )


def _take(memo: dict[str, int], name: str) -> list[tuple[tuple[str, ...], int]]:
    """Remove each entry `name/a/b` from a memo, and return the rest of its key with its number."""
    return [(tuple(key.split("/")[1:]), memo.pop(key)) for key in list(memo) if key.startswith(name + "/")]
