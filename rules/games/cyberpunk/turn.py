"""The turn: its six phases, and the moves of each (C11 to C17)."""

from rules.effects import ACTIVATE, discard_down, occasion
from rules.games.cyberpunk.game import Cyberpunk
from rules.games.cyberpunk.gear import MOVE_GEAR, START_EQUIPPING, WIELD
from rules.games.cyberpunk.playing import EVENT, EVENT_BESIDE_PLAY, PLAY, has_events_for
from rules.games.cyberpunk.punknaught import BUILD, advance_construction
from rules.games.cyberpunk.runs.dispatch import RUN
from rules.games.cyberpunk.runs.roles import HEAL
from rules.games.cyberpunk.set_up import set_up
from rules.games.cyberpunk.victory import judge_turn
from rules.kernel import Automatic, Flow, OpenChoice, Phase, Responses, Turn, say


def _ready(game: Cyberpunk, seat: int) -> None:
    """C11: the turn player's used cards become unused."""
    used = [card for zone in game.play_zones for card in game.cards(zone, seat) if card.rested]
    used = [card for card in used if not game.has(card, "no_ready")]
    for card in used:
        game.ready(card, "C11", None)
    game.note("C11", "refreshed" if used else None, seat=seat, count=len(used))
    advance_construction(game)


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


_QUIET_RESPONSES = Responses[Cyberpunk](
    when=lambda game, seat: has_events_for(game.terms.cards, game.state.phase)
)

TURN = Turn[Cyberpunk](
    set_up,
    Phase("ready", Automatic(_ready), Automatic(occasion("turn_start"))),
    Phase("draw", Automatic(_draw), _QUIET_RESPONSES),
    Phase("cleanup", Automatic(lambda game, seat: discard_down(game, seat, "C13")), _QUIET_RESPONSES),
    Phase(
        "legwork",
        OpenChoice("C14", (PLAY, START_EQUIPPING, ACTIVATE, EVENT_BESIDE_PLAY)),
        Responses(),
        Automatic(lambda game, seat: game.enter("action")),
        OpenChoice(
            "C14",
            (MOVE_GEAR, WIELD, ACTIVATE, EVENT),
            stage="equip",
            prompt=lambda game, seat: say("ask.equip"),
        ),
        Responses(),
    ),
    Phase("action", OpenChoice("C15", (RUN, ACTIVATE, EVENT)), Responses()),
    Phase(
        "damage_control",
        OpenChoice("C16", (BUILD, HEAL, ACTIVATE, EVENT), auto_pass=True),
        Responses(),
        Automatic(judge_turn),
    ),
    rule="C11",
    next_turn=_next_turn,
    when_out=_next_turn,
    responses=(EVENT,),
)
