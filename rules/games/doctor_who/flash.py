"""Flash cards, and the chances to use them: D29."""

from collections.abc import Callable, Iterable, Iterator
from functools import cache, lru_cache
from itertools import chain

from rules.games.doctor_who.fronts import Fronts
from rules.kernel import NO_CARD, Card, CardSet, Event, Face, Flow, Option, Text, pass_as, say

_PLAYED_UNDER = {"flash": "D29", "episode": "D14"}


@cache
def _end_of(phase: str) -> Option:
    return pass_as(say(f"option.end_{phase}"))


@cache
def _prompt(key: str, zone: str) -> Text:
    return say(key, zone=say(f"zone.{zone}"))


@cache
def _phase_ends(phase: str, seat: int) -> Text:
    return say("ask.phase_ends", seat=seat, phase=say(f"phase.{phase}"))


def flash_options(game: Fronts, seat: int) -> list[Option]:
    options = []
    for card in game.cards("hand", seat):
        if card.face.type == "flash":
            options += game.casts(seat, card, "flash")
    return options


def could_flash(game: Fronts, seat: int) -> bool:
    """Whether any flash card of the set, which is public, could be used by the seat now."""
    supposed = (Card(NO_CARD, face, seat, seat, "deck", "hand") for face in _flash_cards(game.terms.cards))
    return any(game.casts(seat, card, "flash") for card in supposed)


@lru_cache(maxsize=32)
def _flash_cards(cards: CardSet) -> list[Face]:
    return [face for face in cards.faces.values() if face.type == "flash"]


def barred_in_hand(game: Fronts, seat: int) -> Iterator[tuple[Card, str]]:
    """Each card in hand, with the rule that says when its type is played."""
    return ((card, _PLAYED_UNDER.get(card.face.type, "D9")) for card in game.cards("hand", seat))


def use_card(game: Fronts, seat: int, option: Option) -> Flow[None]:
    """A flash card, or an ability that is activated."""
    if option.verb == "activate":
        yield from game.activate(seat, option)
    elif link := (yield from game.aim_cast(seat, option)):
        yield from game.cast(link, "D29", "flashed")


def after_playing(game: Fronts, seat: int, card: Card) -> Flow[None]:
    """The turn player's own chance is the open choice that follows, so the card stays noted until then."""
    game.count_play(card)
    game.state.turn_memo["played"] = card.id
    game.emit(Event("played", seat, card.id))
    yield from game.settle()
    prompt = say("ask.card_played", seat=seat, card=card)
    yield from game.window(game.others_first(seat), prompt, passed=1, about=[card])


def open_choice(
    game: Fronts,
    seat: int,
    rule: str,
    moves: Callable[[], list[Option]],
    barred: Callable[[], Iterable[tuple[Card, str]]],
    prompt_key: str,
) -> Flow[Option | None]:
    """Return the move that the turn player picks, or None once they have used a card or ended the phase."""
    end = _end_of(game.state.phase)
    option = yield from game.ask(
        seat,
        rule,
        _prompt(prompt_key, game.turn_zone),
        lambda: [*moves(), *game.activations(seat), *flash_options(game, seat), end],
        barred=lambda: chain(barred_in_hand(game, seat), barred()),
        auto_pass=game.state.phase != "preparation",
    )
    if option is None or option.verb != "flash":
        game.state.turn_memo.pop("played", None)
    if option is None:
        yield from close_phase(game, seat, declared=True)
    elif option.verb in ("flash", "activate"):
        yield from use_card(game, seat, option)
    else:
        return option
    return None


def close_phase(game: Fronts, seat: int, declared: bool = False) -> Flow[None]:
    """Both may use flash cards before a phase ends. To declare its end was the turn player's pass."""
    phase = game.state.phase
    prompt = _phase_ends(phase, seat)
    yield from game.window((1 - seat, seat) if declared else (seat, 1 - seat), prompt, passed=declared)
    game.enter(phase, "ended")
