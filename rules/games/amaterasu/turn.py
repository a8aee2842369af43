"""The turn: its three phases, and how a game ends. A14 to A19."""

from rules.games.amaterasu.activation import ACTIVATE_YOKAI
from rules.games.amaterasu.battle import ATTACK
from rules.games.amaterasu.game import Amaterasu
from rules.games.amaterasu.match import end_game_if_decided, end_match_if_won, set_up
from rules.games.amaterasu.summoning import SUMMON, roll_for_rights
from rules.games.amaterasu.teams import follow_damage, seats_from, under_truce
from rules.kernel import Automatic, Check, Event, OpenChoice, Phase, Turn, say

_TO_BATTLE, _END_TURN = say("option.to_battle"), say("option.end_turn")
_PREBATTLE, _OPENING = say("ask.prebattle"), say("ask.opening")


def _take_back(game: Amaterasu, seat: int) -> None:
    """A14: the turn player's own yokai return to the hand."""
    own = [card for card in game.cards_in("field", "graveyard") if card.owner == seat]
    staying = [card for card in own if game.has(card, "stays") and game.on_field(card)]
    for card in staying:
        game.note("A3", "stays", card=card)
    if leaving := [card for card in own if card not in staying]:
        game.note("A14", "called_back", seat=seat, cards=leaving)
    for card in leaving:
        if card.zone != "hand":  # one that was attached has followed its host
            game.move(card, "hand", "A14", None)


def _start(game: Amaterasu, seat: int) -> None:
    """Begin the turn. Each step goes straight on to the next, unless it has set off triggers."""
    game.emit(Event("turn_start", seat))
    if not game.state.pending:
        _take_back_and_roll(game, seat)


def _take_back_and_roll(game: Amaterasu, seat: int) -> None:
    _take_back(game, seat)
    dice = roll_for_rights(game, seat, game.dice_to_roll(seat))
    if len(set(dice)) < len(dice):
        game.emit(Event("doubles", seat))
    if game.state.pending:
        game.enter("start", "rolled")
    else:
        game.enter("prebattle")


def _end_phase(game: Amaterasu, seat: int) -> None:
    """A19: go on to the battle phase, or else end the turn."""
    is_prebattle = game.state.phase == "prebattle"
    if seat in game.state.out:
        _end_turn(game, seat)
    elif is_prebattle and game.has_battle():
        game.note("A19", "to_battle", seat=seat)
        game.enter("battle")
    else:
        if is_prebattle:
            game.note("A18", "no_battle")
        game.note("A19", "ends_turn", seat=seat)
        _end_turn(game, seat)


def _end_turn(game: Amaterasu, seat: int) -> None:
    """End the turn in whatever phase it is. Triggers on its end resolve in the stage "over"."""
    if game.state.stage != "over":
        game.emit(Event("turn_end", seat))
    if game.state.pending:
        game.enter(game.state.phase, "over")
    else:
        _next_turn(game, seat)


def _next_turn(game: Amaterasu, seat: int) -> None:
    """Begin the turn of the next player who is in. A12: those who are out miss theirs."""
    match = game.state.match_state
    if under_truce(game, seat):
        match.truce.remove(game.teams[seat])
    for following in [*seats_from(game, seat)[1:], seat]:
        if following not in game.state.out:
            game.begin_turn(following, "A19")
            return
        game.expire(f"turn/{following}")
        game.note("A12", None if following in match.conceded else "turn_skipped", seat=following)


_TURN_OVER = Automatic(_next_turn, stage="over")

TURN = Turn[Amaterasu](
    set_up,
    Phase(
        "start",
        Automatic(_start),
        Automatic(_take_back_and_roll, stage="return"),
        Automatic(lambda game, seat: game.enter("prebattle"), stage="rolled"),
        _TURN_OVER,
    ),
    Phase(
        "prebattle",
        OpenChoice(
            "A17",
            (SUMMON, ACTIVATE_YOKAI),
            prompt=lambda game, seat: _PREBATTLE if game.has_battle() else _OPENING,
            end=lambda game, seat: _TO_BATTLE if game.has_battle() else _END_TURN,
            no_moves=say("ask.prebattle_done"),
            confirm=True,
        ),
        Automatic(_end_phase),
        _TURN_OVER,
    ),
    Phase(
        "battle",
        OpenChoice(
            "A20",
            (ATTACK, ACTIVATE_YOKAI),
            end=lambda game, seat: _END_TURN,
            no_moves=say("ask.battle_done"),
            confirm=True,
        ),
        Automatic(_end_phase),
        _TURN_OVER,
    ),
    rule="A19",
    when_out=_end_turn,
    checks=(
        Check(follow_damage, watches=("damage",)),
        Check(end_match_if_won, watches=("games_won", "games_to_win")),
        Check(end_game_if_decided, watches=("damage",), last=True),
    ),
)
