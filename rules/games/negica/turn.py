"""The turn: the set-up, the six phases, and how the game ends."""

from rules.effects import ACTIVATE, discard_down, occasion
from rules.games.negica.attributes import NEUTRAL, attributes_of, has_attribute
from rules.games.negica.commands import COMMAND, WASTE
from rules.games.negica.game import Negica
from rules.games.negica.sabotage import ATTACK
from rules.games.negica.strategy import HELP, HIRE, PLAN, RECALL
from rules.kernel import (
    Automatic,
    Card,
    Check,
    Event,
    Flow,
    Move,
    OpenChoice,
    Option,
    Phase,
    Responses,
    Turn,
    ending,
    say,
)


def _set_up(game: Negica) -> None:
    for seat, player in enumerate(game.terms.setup.players):
        game.deal(seat, "deck", player.deck.faces(game.terms.cards))
        game.shuffle("deck", seat, "N1")
        game.take_top(seat, game.options["opening_hand"], "N1")
    game.begin_turn(game.draw_lots("N1"), "N5")


def _recruit(game: Negica, seat: int) -> Flow[None]:
    """N5: draw a card, and discard down to the hand limit."""
    if game.state.turn > 1 or game.options["first_turn_draw"]:
        if not game.cards("deck", seat):
            game.note("N4", "cannot_draw", seat=seat)
            game.defeat([seat], "N4")
        yield from game.draw(seat, 1, "N5")
    yield from discard_down(game, seat, "N5")


def _report(game: Negica, seat: int) -> None:
    """N6, N7: customers come to each open event, and then all that have enough succeed together."""
    events = game.open_events(seat)
    if not events:
        return
    for event, count in [(event, 1 + len(game.workers(event))) for event in events]:
        game.add_counters(event, "customers", count, "N6", "customers_came")
    succeeding = [event for event in events if event.counters["customers"] >= game.customers_needed(event)]
    for event in succeeding:
        leader = game.leader(event) or event
        game.emit(Event("succeeds", seat, event.id, leader.id, len(game.helpers(event))))
        game.note("N7", "succeeds", card=event, level=game.value(event, "level"))
    for event in succeeding:
        _clear(game, event)


def _clear(game: Negica, event: Card) -> None:
    """N7: clear an event. Its leader returns to the staff room, and its helpers go to the infirmary."""
    leader = game.leader(event)
    for card in game.attached(event):
        if card is leader:
            game.move(card, "staff", "N7", "returned")
        else:
            game.move(card, "infirmary", "N7", "worn_out")
    game.move(event, "cleared", "N7", None)


def _refresh(game: Negica, seat: int) -> None:
    """N8: the turn player's characters become ready."""
    people = game.cards("staff", seat) + game.cards("events", seat)
    rested = [card for card in people if card.rested and not game.has(card, "no_ready")]
    for card in rested:
        game.ready(card, "N8", None)
    if rested:
        game.note("N8", "refreshed", seat=seat, count=len(rested))


def _face_down(game: Negica, seat: int) -> list[Card]:
    return [card for card in game.cards("events", seat) if card.face_down]


def _leaders_for(game: Negica, seat: int, event: Card) -> list[Card]:
    wanted = event.face.word("attribute")
    staff = [card for card in game.cards("staff", seat) if not card.face_down and has_attribute(card, wanted)]
    return [card for card in staff if not game.has(card, "no_lead")]


def _openings(game: Negica, seat: int) -> list[Option]:
    plans = (card for card in _face_down(game, seat) if not card.slot)
    return [Option("open" if _leaders_for(game, seat, card) else "open_in_vain", (card,)) for card in plans]


def open_event(game: Negica, seat: int, option: Option) -> Flow[None]:
    """N9: turn a planned event face up, and give it a leader. With none, it fails."""
    event = option.card
    leader = yield from game.choose(
        seat,
        "N9",
        say("ask.leader", card=event),
        lambda: _leaders_for(game, seat, event),
        verb="lead",
        barred=lambda: ((card, "N9") for card in game.cards("staff", seat)),
        about=[event],
    )
    if event.zone != "events" or not event.face_down:
        return
    game.flip(event, False, "N9", None)
    if leader is None:
        game.move(event, "infirmary", "N9", "no_leader")
        return
    if NEUTRAL in attributes_of(leader) + attributes_of(event):
        game.note("N2")
    game.move(leader, "events", "N9", "opened", host=event, slot="leader")
    game.emit(Event("opens", seat, event.id, leader.id))
    game.emit(Event("leads", seat, leader.id, event.id))


def _heal(game: Negica, seat: int) -> None:
    """N14: all damage goes at the end of the turn."""
    hurt = [card for card in game.cards_in("staff", "events") if "damage" in card.counters]
    for card in hurt:
        game.add_counters(card, "damage", -card.counters["damage"], "N14", None)
    if hurt:
        game.note("N14", "healed")


OPEN = Move("open", "N9", open_event, options=_openings, verbs=("open_in_vain",))

TURN = Turn[Negica](
    _set_up,
    Phase("recruit", Automatic(occasion("turn_start")), Automatic(_recruit), Responses()),
    Phase("report", Automatic(occasion("report")), Automatic(_report), Responses()),
    Phase(
        "break",
        Automatic(_refresh),
        OpenChoice("N9", (OPEN, COMMAND), stage="opening", when=_face_down),
        Responses(),
    ),
    Phase("strategy", OpenChoice("N10", (HIRE, PLAN, HELP, RECALL, ACTIVATE, COMMAND, WASTE)), Responses()),
    Phase("sabotage", OpenChoice("N18", (ATTACK, ACTIVATE, COMMAND), auto_pass=True), Responses()),
    Phase(
        "end", Automatic(lambda game, seat: game.emit(Event("turn_end", seat))), Responses(), Automatic(_heal)
    ),
    rule="N5",
    responses=(COMMAND,),
    checks=(
        Check(Negica.close_leaderless_events, watches=("events",)),
        ending(
            "N3",
            "first_wins",
            lambda game, seat: (
                game.cards("cleared", seat) and game.levels(seat) >= game.setting(seat, "win_levels")
            ),
            lambda game, seats: game.note("N3", "enough_levels", seat=seats[0], levels=game.levels(seats[0])),
            watches=("cleared", "level", "win_levels"),
        ),
    ),
)
