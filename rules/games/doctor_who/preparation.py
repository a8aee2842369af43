"""The preparation phase: D6 to D13."""

from collections.abc import Iterator

from rules.games.doctor_who.episodes import playable_episodes
from rules.games.doctor_who.eras import ERAS
from rules.games.doctor_who.flash import after_playing, close_phase, open_choice
from rules.games.doctor_who.fronts import Fronts, is_white
from rules.kernel import Card, Event, Flow, Option, say

PLAYED_HERE = ("creature", "resource")


def preparation_phase(game: Fronts, seat: int) -> Flow[None]:
    if not game.state.stage:
        _stand(game, seat)
    elif game.state.stage == "zone":
        yield from _choose_zone(game, seat)
    else:
        option = yield from open_choice(
            game,
            seat,
            "D9",
            lambda: _moves(game, seat),
            lambda: _hand(game, seat),
            "ask.play_bonus" if has_extra_play(game) else "ask.play",
        )
        if option is not None and option.verb == "to_episode":
            game.state.turn_memo["wants_episode"] = 1
            yield from close_phase(game, seat, declared=True)
        elif option is not None:
            yield from _play(game, seat, option.cards[0])


def _moves(game: Fronts, seat: int) -> list[Option]:
    plays = [Option("play", (card,)) for card, rule in _hand(game, seat) if not rule]
    return [*plays, Option("to_episode")] if playable_episodes(game, seat) else plays


def _stand(game: Fronts, seat: int) -> None:
    """D6."""
    lying = (card for zone in ERAS for card in game.cards(zone, seat))
    sideways = [
        card for card in lying if card.rested and (card.face_down or not game.value(card, "no_stand"))
    ]
    for card in sideways:
        game.ready(card, "D6", None)
    if sideways:
        game.note("D6", "stood", seat=seat, count=len(sideways))
    game.emit(Event("turn_start", seat))
    game.enter("preparation", "zone")


def _choose_zone(game: Fronts, seat: int) -> Flow[None]:
    """D7, D8."""

    def zones() -> list[Option]:
        labels = {game.top_era(seat): "option.bonus_zone"}
        return [
            Option("zone", (), era, say(labels.get(era, "option.zone"), zone=say(f"word.{era}")))
            for era in ERAS
        ]

    option = yield from game.ask(seat, "D7", say("ask.zone"), zones)
    if option is None:
        return
    zone, memo = str(option.value), game.state.turn_memo
    memo["zone"] = ERAS.index(zone)
    if zone == game.top_era(seat):
        memo["bonus"] = 1
    game.note("D7", "bonus_zone" if game.is_bonus_turn else "zone", seat=seat, zone=say(f"zone.{zone}"))
    game.emit(Event("zone_chosen", seat))
    yield from game.settle()
    if game.cards("deck", seat):
        yield from game.draw(seat, 1, "D8")
    else:
        game.note("D8", "deck_empty", seat=seat)
        game.hit(seat)
    game.enter("preparation", "play")


def plays_left(game: Fronts, seat: int, type: str) -> int:
    """D9: without the bonus zone's extra play."""
    allowed = game.limit(seat, f"{type}s_per_turn", game.turn_zone, 1)
    return max(0, allowed - game.state.turn_memo.get(type, 0))


def has_extra_play(game: Fronts) -> bool:
    return game.is_bonus_turn and "extra" not in game.state.turn_memo


def _hand(game: Fronts, seat: int) -> Iterator[tuple[Card, str]]:
    """Each creature and resource in hand, with the rule that keeps it from being played now, or ""."""
    zone = game.turn_zone
    allowed = {type: has_extra_play(game) or plays_left(game, seat, type) > 0 for type in PLAYED_HERE}
    has_room = game.has_room(seat, zone)
    for card in game.cards("hand", seat):
        type = card.face.type
        if type not in PLAYED_HERE:
            continue
        if not game.belongs_in(card, zone):
            yield card, "D10"
        elif not allowed[type] or game.forbids(seat, card):
            yield card, "D9"
        elif not has_room:
            yield card, "D11"
        elif is_white(card) and game.whites(seat) >= game.limit(seat, "white_limit", zone):
            yield card, "D10"
        else:
            yield card, "D12" if is_in_play_already(game, card) else ""


def is_in_play_already(game: Fronts, card: Card) -> bool:
    if not card.face.has("traits", "unique"):
        return False
    return any(other.face is card.face and not other.face_down for other in game.cards_in(*ERAS))


def _play(game: Fronts, seat: int, card: Card) -> Flow[None]:
    zone, type, memo = game.turn_zone, card.face.type, game.state.turn_memo
    is_extra = not plays_left(game, seat, type)
    spent = "extra" if is_extra else type
    memo[spent] = memo.get(spent, 0) + 1
    game.move(card, zone, "D9", "placed_extra" if is_extra else "placed", to_seat=seat)
    game.note("D10" if type == "creature" else "D13")
    if card.face.has("traits", "unique"):
        game.note("D12")
    if not game.has_room(seat, zone):
        game.note("D11", "zone_full", seat=seat, zone=say(f"zone.{zone}"))
    yield from after_playing(game, seat, card)
