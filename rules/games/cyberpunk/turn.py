"""The turn: its six phases, and the moves of each (C11 to C17)."""

from rules.effects import ACTIVATE, discard_down, occasion
from rules.games.cyberpunk.game import Cyberpunk
from rules.games.cyberpunk.gear import MOVE_GEAR, START_EQUIPPING, WIELD
from rules.games.cyberpunk.playing import EVENT, EVENT_BESIDE_PLAY, PLAY, has_events_for
from rules.games.cyberpunk.punknaught import BUILD, advance_construction
from rules.games.cyberpunk.runs.dispatch import RUN
from rules.games.cyberpunk.runs.legwork import USE_ROLE
from rules.games.cyberpunk.runs.roles import HEAL
from rules.games.cyberpunk.set_up import set_up_step
from rules.games.cyberpunk.state import is_old_turn
from rules.games.cyberpunk.victory import judge_turn
from rules.kernel import Automatic, Flow, OpenChoice, Phase, Responses, Turn, say


def _ready(game: Cyberpunk, seat: int) -> None:
    """C11: the turn player's used cards become unused."""
    used = [card for zone in game.play_zones for card in game.cards(zone, seat) if card.rested]
    used = [card for card in used if not game.has(card, "no_ready")]
    for card in used:
        game.ready(card, "C11", None)
    game.note("C11", "refreshed" if used else None, seat=seat, count=len(used))


def _draw(game: Cyberpunk, seat: int) -> Flow[None]:
    """C12: draw. Each card that cannot be drawn gives every opponent ops points."""
    count = game.draw_count(seat, game.setting(seat, "draws_per_turn"))
    missed = count - len((yield from game.draw_exactly(seat, count, "C12")))
    if missed:
        game.note("C12", "cannot_draw", seat=seat, count=missed)
        penalty = missed * game.setting(seat, "empty_deck_penalty")
        for enemy in game.enemies(seat):
            game.add_counters(enemy, "ops", penalty, "C12", "scored")


def _next_turn(game: Cyberpunk, seat: int) -> None:
    game.expire("run")  # what was given for a run that never came
    game.begin_turn(game.next_seat(seat), "C11")


def _has_events(game: Cyberpunk, seat: int) -> bool:
    return has_events_for(game.terms.cards, game.state.phase)


def _after_shopping(game: Cyberpunk, seat: int) -> None:
    game.enter("action" if is_old_turn(game.state) else "legwork")


_LEGWORK_MOVES = (USE_ROLE, ACTIVATE, EVENT)

TURN = Turn[Cyberpunk](
    set_up_step,
    Phase(
        "draw",
        Automatic(lambda game, seat: advance_construction(game)),
        Automatic(occasion("turn_start")),
        Automatic(_draw, stage="drawing"),
        Responses(when=_has_events),
    ),
    Phase("ready", Automatic(_ready), Responses(when=_has_events)),
    Phase(
        "shopping",
        OpenChoice("C14", (PLAY, START_EQUIPPING, USE_ROLE, ACTIVATE, EVENT_BESIDE_PLAY)),
        Responses(),
        Automatic(_after_shopping),
        OpenChoice(
            "C14", (MOVE_GEAR, WIELD, *_LEGWORK_MOVES), stage="equip", prompt=lambda *_: say("ask.equip")
        ),
        Responses(),
        Automatic(_after_shopping),
    ),
    Phase(
        "legwork",
        # It passes by itself, unless the set has events that could be played at no other time.
        OpenChoice("C15", _LEGWORK_MOVES, when=_has_events),
        OpenChoice(
            "C15", _LEGWORK_MOVES, when=lambda game, seat: not _has_events(game, seat), auto_pass=True
        ),
        Responses(),
    ),
    Phase("action", OpenChoice("C15", (RUN, ACTIVATE, EVENT)), Responses()),
    Phase(
        "damage_control",
        OpenChoice("C16", (BUILD, HEAL, ACTIVATE, EVENT), auto_pass=True),
        Responses(),
        Automatic(lambda game, seat: discard_down(game, seat, "C13")),
        Automatic(judge_turn),
    ),
    rule="C11",
    next_turn=_next_turn,
    when_out=_next_turn,
    responses=(EVENT,),
)
