"""The strategy phase's own moves: N10 to N12."""

from rules.effects import answer_play
from rules.games.negica.game import Negica
from rules.kernel import Card, Event, Flow, Move, Option, say


def _choose_place(game: Negica, seat: int, option: Option) -> Flow[Option | None]:
    """N10: a new character goes to the staff room, or straight to an event that has room."""

    def places() -> list[Option]:
        return [Option("to_staff"), *(Option("join", (each,)) for each in game.events_with_room(seat))]

    if not game.events_with_room(seat):
        return Option("to_staff")
    return (yield from game.ask(seat, "N10", say("ask.place", card=option.card), places, about=option.cards))


def _hire(game: Negica, seat: int, option: Option, place: Option) -> Flow[None]:
    card = option.card
    if place.cards:
        game.move(card, "events", "N10", "hired_to_help", host=place.card, slot="helper", rested=True)
        game.emit(Event("helps", seat, card.id, place.card.id))
    else:
        game.move(card, "staff", "N10", "hired", rested=True)
    game.emit(Event("played", seat, card.id))
    game.count_play(card)
    return answer_play(game, seat, card)


def _plan(game: Negica, seat: int, option: Option) -> Flow[None]:
    game.move(option.card, "events", "N11", "planned", face_down=True)
    game.count_play(option.card)
    return answer_play(game, seat, option.card)


def _choose_event(game: Negica, seat: int, option: Option) -> Flow[Card | None]:
    prompt = say("ask.help", card=option.card)
    return game.choose(
        seat, "N12", prompt, lambda: game.events_with_room(seat), verb="join", about=option.cards
    )


def _help(game: Negica, seat: int, option: Option, event: Card) -> None:
    if option.card in game.ready_staff(seat):
        game.move(option.card, "events", "N12", "helps", host=event, slot="helper", rested=True)
        game.emit(Event("helps", seat, option.card.id, event.id))


HIRE = Move[Negica](
    "character",
    "N10",
    _hire,
    zone="hand",
    types=("character",),
    limit=lambda game, seat: game.setting(seat, "characters_per_turn"),
    choices=_choose_place,
)
PLAN = Move[Negica](
    "project",
    "N11",
    _plan,
    zone="hand",
    types=("project",),
    limit=lambda game, seat: game.setting(seat, "projects_per_turn", 1),
)
HELP = Move(
    "help",
    "N12",
    _help,
    cards=Negica.ready_staff,
    when=Negica.events_with_room,
    choices=_choose_event,
    barred=lambda game, seat: ((card, "N12") for card in game.cards("staff", seat)),
)
RECALL = Move[Negica](
    "recall",
    "N12",
    lambda game, seat, option: game.move(option.card, "staff", "N12", "returned", rested=True),
    cards=lambda game, seat: [card for card in game.cards("events", seat) if card.slot],
    bars=lambda game, seat, card: "N12" if card.rested or card.slot != "helper" else None,
)
