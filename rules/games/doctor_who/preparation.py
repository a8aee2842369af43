"""The preparation phase: D6 to D13."""

from collections.abc import Iterator
from dataclasses import replace

from rules.games.doctor_who.episodes import playable_episodes
from rules.games.doctor_who.eras import ERAS
from rules.games.doctor_who.flash import FLASH, USE_ABILITY, announce_play, forget_play
from rules.games.doctor_who.game import PLACED_TYPES, DoctorWho, about_zone
from rules.games.doctor_who.phrases import CannotChooseZone
from rules.kernel import Automatic, Card, Event, Flow, Move, OpenChoice, Option, Phase, Responses, Text, say

_ZONE_OPTIONS = {
    (era, is_bonus): Option("zone", (), era, say(label, zone=say(f"word.{era}")))
    for era in ERAS
    for is_bonus, label in ((False, "option.zone"), (True, "option.bonus_zone"))
}


def _stand(game: DoctorWho, seat: int) -> None:
    """D6: the turn player's sideways cards stand."""
    sideways = [card for zone in ERAS for card in game.cards(zone, seat) if card.rested]
    free = [card for card in sideways if card.face_down or not game.has(card, "no_stand")]
    for card in free:
        game.ready(card, "D6", None)
    if free:
        game.note("D6", "stood", seat=seat, count=len(free))
    game.emit(Event("turn_start", seat))


def _choose_zone(game: DoctorWho, seat: int) -> Flow[None]:
    """D7: the turn player chooses this turn's zone."""

    def options() -> list[Option]:
        banned = {ctx.source.zone for _, ctx in game.rules_for(seat, CannotChooseZone) if ctx.source}
        eras = [era for era in ERAS if era not in banned] or ERAS
        return [_ZONE_OPTIONS[era, era == game.top_era(seat)] for era in eras]

    option = yield from game.ask(seat, "D7", say("ask.zone"), options)
    assert option is not None
    turn = game.this_turn
    turn.zone, turn.is_bonus_zone = str(option.value), option.value == game.top_era(seat)
    game.note("D7", "bonus_zone" if turn.is_bonus_zone else "zone", seat=seat, zone=say(f"zone.{turn.zone}"))
    game.emit(Event("zone_chosen", seat))
    yield from game.settle()


def _draw(game: DoctorWho, seat: int) -> Flow[None]:
    """D8: draw a card, or with an empty deck take a hit."""
    if game.cards("deck", seat):
        yield from game.draw(seat, 1, "D8")
    else:
        game.note("D8", "deck_empty", seat=seat)
        yield from game.hit(seat)


def _rule_against_placing(game: DoctorWho, seat: int, card: Card) -> str | None:
    zone = game.this_turn.zone
    if not game.belongs_in(card, zone):
        return "D10"
    if not (game.has_extra_play() or game.plays_left(seat, card.face.type)):
        return "D9"
    if game.exceeds_white_limit(seat, card, zone):
        return "D10"
    return "D12" if game.is_in_play_already(card) else None


def _barred_from_placing(game: DoctorWho, seat: int) -> Iterator[tuple[Card, str]]:
    usual = "D9" if _has_room(game, seat) else "D11"
    held = (card for card in game.cards("hand", seat) if card.face.type in PLACED_TYPES)
    return ((card, _rule_against_placing(game, seat, card) or usual) for card in held)


def _has_room(game: DoctorWho, seat: int) -> bool:
    return game.has_room(seat, game.this_turn.zone)


def _play_into_zone(game: DoctorWho, seat: int, option: Option) -> Flow[None]:
    """D9: play a creature or a resource into this turn's zone."""
    card, turn = option.card, game.this_turn
    kind = card.face.type if game.plays_left(seat, card.face.type) else "extra"
    turn.plays[kind] = turn.plays.get(kind, 0) + 1
    game.move(card, turn.zone, "D9", "placed_extra" if kind == "extra" else "placed", to_seat=seat)
    game.note("D10" if card.face.type == "creature" else "D13")
    if card.face.has("traits", "unique"):
        game.note("D12")
    if not _has_room(game, seat):
        game.note("D11", "zone_full", seat=seat, zone=say(f"zone.{turn.zone}"))
    return announce_play(game, seat, card)


def _want_episode(game: DoctorWho, seat: int, option: Option) -> None:
    game.this_turn.wants_episode = True


def _prompt(game: DoctorWho, seat: int) -> Text:
    left = [type for type in PLACED_TYPES if game.plays_left(seat, type)]
    if len(left) == len(PLACED_TYPES):
        key = "ask.play_bonus" if game.has_extra_play() else "ask.play"
    elif game.has_extra_play():
        key = "ask.play_either"
    else:
        key = f"ask.play_{left[0]}" if left else "ask.no_plays"
    return about_zone(key, game.this_turn.zone)


_MOVES = (
    Move(
        "play",
        "D9",
        _play_into_zone,
        zone="hand",
        types=PLACED_TYPES,
        when=_has_room,
        bars=_rule_against_placing,
        barred=_barred_from_placing,
    ),
    Move(
        "to_episode",
        "D14",
        _want_episode,
        when=playable_episodes,
        barred=lambda game, seat: [(c, "D14") for c in game.cards("hand", seat) if c.face.type == "episode"],
        ends_phase=True,
    ),
    USE_ABILITY,
    replace(FLASH, barred=None),  # each other card in hand has a move here that says why it is barred
)

PREPARATION = Phase[DoctorWho](
    "preparation",
    Automatic(_stand),
    Automatic(_choose_zone, stage="zone"),
    Automatic(_draw),
    OpenChoice("D9", _MOVES, stage="play", prompt=_prompt),
    Automatic(forget_play),
    Responses(),
)
