"""Ways to look at a test's table. The kernel's tests play NEGICA, or a variation on it."""

from dataclasses import replace
from random import Random

import msgspec

from rules.games.negica.ruleset import RULESET
from rules.testing import table
from tests.rules.negica.cast import character


def cards_in_view(view, zone, seat):
    return next(each for each in view.zones if (each.id, each.seat) == (zone, seat)).cards


def handles(view, zone, seat):
    return [card.id for card in cards_in_view(view, zone, seat)]


def as_bytes(view):
    return msgspec.json.encode(view)


def names_in_samples(game, seat, piece, count=30):
    """Every name that one card takes in a seat's samples."""
    samples = (game.match.sample(seat.number, Random(number)) for number in range(count))
    return {sample.game.by_id[piece.id].face.key for sample in samples}


def variant(game_class, phase="strategy", **settings):
    game = table(replace(RULESET, game=game_class), phase, **settings)
    for seat in game.seats:
        seat.deck(*[character("Extra")] * 10)
    return game


def play_at_random(match, seed, steps):
    rng = Random(seed)
    for _ in range(steps):
        if match.result is None:
            match.answer(rng.choice(match.options), auto=match.automatic_answer() is not None)
    return match
