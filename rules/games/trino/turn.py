"""The turn: the set-up and the five phases."""

from rules.effects import ACTIVATE, occasion
from rules.games.trino.battle import ATTACK, able_attackers
from rules.games.trino.game import Trino
from rules.games.trino.phrases import must_draw
from rules.games.trino.playing import DISCARD, PLAY
from rules.kernel import Alternating, Automatic, Event, Flow, OpenChoice, Phase, Priority, State, Turn, say


def _set_up(game: Trino) -> None:
    for seat, player in enumerate(game.terms.setup.players):
        game.deal(seat, "deck", player.deck.faces(game.terms.cards))
        game.shuffle("deck", seat, "T1")
        game.add_counters(seat, "counters", game.options["starting_counters"], "T2", None)
        game.take_top(seat, game.options["opening_hand"], "T2")
    game.begin_turn(game.draw_lots("T2"), "T2")


def _start(game: Trino, seat: int) -> None:
    """T4: gain a counter, and ready your cards."""
    game.add_counters(seat, "counters", game.setting(seat, "counters_per_turn", 1), "T4", "gained")
    game.check()
    rested = [card for card in game.cards("field", seat) if card.rested and not game.has(card, "no_ready")]
    for card in rested:
        game.ready(card, "T4", None)
    if rested:
        game.note("T4", "woke", seat=seat, count=len(rested))
    game.emit(Event("turn_start", seat))


def _search(game: Trino, seat: int) -> Flow[None]:
    """T5: search your deck, or draw if red text says so."""
    count = game.setting(seat, "searches_per_turn")
    if count and not game.cards("deck", seat):
        game.note("T3", "deck_empty", seat=seat)
    elif count:
        yield from (game.draw if must_draw(game, seat) else game.fetch)(seat, count, "T5")
    yield from game.settle()


def upgrade(state: State) -> None:
    """Fill in the turn's state, which is the right to play, for a table that release 0.1.0 saved."""
    state.turn_state = Priority(state.turn_memo.pop("handovers", 0), state.turn_memo.pop("passes", 0))


_LAST_PLAY, _PLAY = say("ask.play_last"), say("ask.play")

TURN = Turn[Trino](
    _set_up,
    Phase("start", Automatic(_start), Automatic(_search, stage="search")),
    Phase(
        "play",
        Alternating(
            "T6",
            (PLAY, ACTIVATE),
            priority=lambda game: game.state.turn_state,
            asks=lambda game, seat: game.cards("hand", seat) or game.activations(seat),
            prompt=lambda game, seat: _LAST_PLAY if game.state.turn_state.passes else _PLAY,
            confirm=True,  # or the speed of a lone pass would tell that no card in the hand can be paid for
        ),
    ),
    Phase(
        "discard",
        OpenChoice(
            "T7",
            (DISCARD,),
            when=lambda game, seat: game.cards("hand", seat),
            end=lambda game, seat: say("option.to_battle"),
        ),
    ),
    Phase(
        "battle",
        OpenChoice(
            "T8",
            (ATTACK,),
            prompt=lambda game, seat: say("ask.attackers" if able_attackers(game, seat) else "ask.end_turn"),
            end=lambda game, seat: say("option.end_turn"),
            confirm=True,  # or two idle players' turns would race by for ever
        ),
        Automatic(lambda game, seat: game.note("T8")),
    ),
    Phase("end", Automatic(occasion("turn_end"))),
    rule="T8",
)
