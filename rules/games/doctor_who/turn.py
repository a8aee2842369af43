"""The turn: the set-up, the five phases, and what happens by itself."""

from rules.games.doctor_who.combat import COMBAT
from rules.games.doctor_who.deck_rules import time_cards
from rules.games.doctor_who.episodes import EPISODES
from rules.games.doctor_who.eras import ERAS, is_watcher_of
from rules.games.doctor_who.flash import FLASH
from rules.games.doctor_who.game import DoctorWho, is_a
from rules.games.doctor_who.preparation import PREPARATION
from rules.kernel import (
    Automatic,
    Card,
    Check,
    Event,
    Flow,
    Option,
    Phase,
    Responses,
    Turn,
    ending,
    pass_as,
    say,
)

_BONUS_OPTIONS = [Option("draw"), pass_as(say("option.no_draw"))]


def _set_up(game: DoctorWho) -> None:
    """D4: stack the time cards, place the Watchers, and draw the opening hands."""
    first, cards = game.draw_lots("D4"), game.terms.cards
    for seat, player in enumerate(game.terms.setup.players):
        # Shuffled before they are dealt, so that no card but the top one is ever in sight.
        shuffled = game.shuffled(time_cards(player.deck, cards, game.options), seat, "time")
        game.note("D2", "stacked", seat=seat, count=len(game.deal(seat, "time", shuffled)))
        deck = game.deal(seat, "deck", [face for face in player.deck.faces(cards) if face.type != "time"])
        for era in ERAS:
            if watcher := next((card for card in deck if is_watcher_of(card.face, era)), None):
                game.move(watcher, era, "D4", None, rested=True)
                if not game.options["first_turn_attack"]:
                    watcher.arrived = 1  # D20: too late to attack on the first turn
        game.shuffle("deck", seat, "D4")
        game.take_top(seat, game.options["opening_hand"], "D4")
    game.begin_turn(first, "D6")


def _offer_bonus_card(game: DoctorWho, seat: int) -> Flow[None]:
    """D27: a player who has not used a bonus zone's extra play may draw a card."""
    if (yield from game.ask(seat, "D27", say("ask.bonus"), lambda: _BONUS_OPTIONS)):
        yield from game.draw(seat, 1, "D27")


def _normalise(game: DoctorWho, seat: int) -> None:
    """D28: values return to normal. This comes last, so that nothing begun in the phase outlives it."""
    if game.expire("turn"):
        game.note("D28", "normalised")


def _spent_creatures(game: DoctorWho) -> list[Card]:
    return [
        card
        for card in game.continuous.could_be_zero("substance")
        if is_a(card, "creature") and game.value(card, "substance") <= 0 and game.value(card, "energy") <= 0
    ]


def _destroy_spent_creatures(game: DoctorWho) -> None:
    """D26: a creature with neither energy nor substance is destroyed. No effect can replace this."""
    while spent := _spent_creatures(game):
        for card in spent:
            game.emit(Event("destroyed", card.seat, card.id))
        for card in filter(game.in_play, spent):
            game.send(card, "discard", "D26", "faded")


TURN = Turn[DoctorWho](
    _set_up,
    PREPARATION,
    EPISODES,
    COMBAT,
    Phase(
        "bonus",
        Automatic(
            _offer_bonus_card, when=lambda game, seat: game.has_extra_play() and game.cards("deck", seat)
        ),
        Responses(),
    ),
    Phase(
        "normalise",
        Automatic(lambda game, seat: game.emit(Event("turn_end", seat))),
        Responses(),
        Automatic(_normalise),
        # What the lost values set off resolves first, in the old turn.
        Automatic(lambda game, seat: game.begin_turn(1 - seat, "D6"), stage="ended"),
    ),
    rule="D6",
    responses=(FLASH,),
    checks=(
        ending(
            "D5",
            "lose",
            lambda game, seat: not game.cards("time", seat),
            lambda game, seats: game.note("D5", "out_of_time", seats=seats),
            watches=("time",),
        ),
        Check(_destroy_spent_creatures, watches=("zero:substance",)),
    ),
)
