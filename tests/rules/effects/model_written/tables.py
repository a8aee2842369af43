"""Short ways to bring a card to the moment at which it works, in each game."""

from tests.rules.amaterasu.cast import duel, yokai
from tests.rules.cyberpunk.cast import cyberpunk, location, operation, runner
from tests.rules.doctor_who.cast import creature, doctor_who, resource
from tests.rules.effects.model_written.cards import go
from tests.rules.negica.cast import character, negica
from tests.rules.trino.cast import trino, unit

PAYER = character("Payer", attribute="comedy")
TAG = (character("Boxer", 2, 3), character("Fencer", 2, 3))


def ordering(row, phase="strategy"):
    """A table of NEGICA at which seat 0 holds a command, and can pay for it."""
    game = negica(phase)
    game.me.staff(PAYER)
    game.me.hand(row)
    return game


def played(row, *answers, mine=(), theirs=(), counters=0):
    """Play a card of TriNo., with these on the two fields."""
    game = trino("play")
    game.me.field(*mine)
    game.foe.field(*theirs)
    game.me.hand(row, unit("Kept"))
    game.me.set(counters=counters)
    return go(game, row["name"], *answers)


def numbers(piece):
    return piece.top_right, piece.bottom_right, piece.bottom_left


def winners(game):
    return game.result and list(game.result.winners)


def summoning(row, *others, seed=0):
    """A table of Amaterasu at which a caller can summon the card from the graveyard."""
    game = duel("prebattle", seed=seed)
    game.me.field(yokai("Caller", 1, "activate: summon a yokai in your graveyard"))
    game.me.graveyard(row)
    game.me.hand(*others)
    return game


def ally_of(game):
    return next(seat for seat in game.seats[1:] if game.game.teams[seat.number] == game.game.teams[0])


def fighting(row):
    """A table of Doctor Who at which seat 0 holds a flash card, which cannot be used before its attack."""
    game = doctor_who("combat")
    hero, _ = game.me.past(creature("Hero", 5, 1), creature("Aide"))
    game.foe.past(creature("Prey", 0, 4), resource("Crate"))
    game.me.hand(row)
    assert not game.me.can("flash")
    return game, hero


def job(row=None):
    """A table of Cyberpunk at which "Merc" can solve an operation: this one, or else "Job"."""
    game = cyberpunk("action")
    game.me.operations(row or operation("Job"))
    return game, game.me.runners(runner("Merc", short=1))


def raid(row=None, short=1):
    """A table of Cyberpunk at which "Merc" can attack a location: this one, or else "Bank"."""
    game = cyberpunk("action")
    game.foe.locations(row or location("Bank"))
    return game, game.me.runners(runner("Merc", short=short))


def last_roll(game):
    return [int(line[-2]) for line in game.log if " rolls a " in line][-1]
