"""The strategy phase's own moves: N10 to N12."""

from collections.abc import Iterator

from rules.kernel import Card, Event, Flow, Option, say
from rules.games.negica.festival import Festival


def strategy_options(game: Festival, seat: int) -> list[Option]:
    played, options = game.state.turn_memo, []
    allowed = {
        "character": played.get("character", 0) < game.setting(seat, "characters_per_turn"),
        "project": played.get("project", 0) < game.setting(seat, "projects_per_turn", 1),
        "command": False,
    }
    for card in game.cards("hand", seat):
        if allowed[card.face.type] and not game.forbids(seat, card):
            options.append(Option(card.face.type, (card,)))
    if (staff := game.ready_staff(seat)) and game.events_with_room(seat):
        for card in staff:
            options.append(Option("help", (card,)))
    for card in game.cards("events", seat):
        if card.slot == "helper" and not card.rested:
            options.append(Option("recall", (card,)))
    return options


def barred_moves(game: Festival, seat: int) -> Iterator[tuple[Card, str]]:
    for card in game.cards("hand", seat):
        if card.face.type != "command":
            yield card, "N10" if card.face.type == "character" else "N11"
    for card in game.cards("staff", seat) + game.cards("events", seat):
        if card.zone == "staff" or card.slot:
            yield card, "N12"


def play_character(game: Festival, seat: int, card: Card) -> Flow[None]:
    event = None
    if game.events_with_room(seat):

        def places() -> list[Option]:
            return [Option("to_staff"), *(Option("join", (each,)) for each in game.events_with_room(seat))]

        place = yield from game.ask(seat, "N10", say("ask.place", card=card), places, about=[card])
        event = place.cards[0] if place and place.cards else None
    if card.zone != "hand":
        return
    if event is None:
        game.move(card, "staff", "N10", "hired", rested=True)
    else:
        game.move(card, "events", "N10", "hired_to_help", host=event, slot="helper", rested=True)
        game.emit(Event("helps", seat, card.id, event.id))
    game.emit(Event("played", seat, card.id))
    yield from _after_playing(game, seat, card)


def play_project(game: Festival, seat: int, card: Card) -> Flow[None]:
    game.move(card, "events", "N11", "planned", face_down=True)
    yield from _after_playing(game, seat, card)


def _after_playing(game: Festival, seat: int, card: Card) -> Flow[None]:
    """N15. The turn player's own chance is the open choice that follows."""
    played = game.state.turn_memo
    played[card.face.type] = played.get(card.face.type, 0) + 1
    game.count_play(card)
    yield from game.settle()
    prompt = say("ask.card_played", seat=seat, card=card)
    yield from game.window(game.others_first(seat), prompt, passed=1, about=[card])


def send_to_help(game: Festival, seat: int, card: Card) -> Flow[None]:
    prompt = say("ask.help", card=card)
    event = yield from game.choose(
        seat, "N12", prompt, lambda: game.events_with_room(seat), verb="join", about=[card]
    )
    if event is not None and card in game.ready_staff(seat):
        game.move(card, "events", "N12", "helps", host=event, slot="helper", rested=True)
        game.emit(Event("helps", seat, card.id, event.id))


def recall_helper(game: Festival, seat: int, card: Card) -> Flow[None]:
    yield from ()
    game.move(card, "staff", "N12", "returned", rested=True)
