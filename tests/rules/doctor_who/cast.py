"""Cards and positions for Doctor Who's tests."""

from rules.testing import card, table

STACK = ("future", "present", "past", "future", "present", "past")


def creature(name, energy=1, substance=1, support=0, era="past", **columns):
    return card("creature", name, energy=energy, substance=substance, support=support, era=era, **columns)


def resource(name, effect="", **columns):
    return card("resource", name, effect=effect, **columns)


def episode(name, solve=3, effect=""):
    return card("episode", name, solve=solve, effect=effect)


def flash(name, effect="when played: draw 1"):
    return card("flash", name, effect=effect)


def doctor_who(phase, zone="past", deck=10, my_time=STACK, foe_time=STACK, **settings):
    """Time stacks read from the top. Past the preparation phase, `zone` is this turn's, and no bonus zone."""
    game = table("doctor-who", phase, **settings)
    for seat, eras in zip(game.seats, (my_time, foe_time), strict=True):
        seat.deck(*[creature("Extra")] * deck)
        seat.time(*(card("time", era, era=era) for era in reversed(eras)), home="time")
    if phase != "preparation":
        game.game.this_turn.zone = zone
    return game


def give_episode(solver, zone, row, working=False):
    piece = getattr(solver, zone)(row, owner=1 - solver.number)
    if working:
        piece.card.marks["working"] = 1
    return piece


def stack(seat):
    return list(seat.time)[::-1]


def shown(seat, name):
    """A card as the seat's page has it."""
    return next(each for zone in seat.view().zones for each in zone.cards if each.name == name)


def barred(seat, name):
    """The rule that the seat's page cites for a card that is no option."""
    return seat.view().question.barred.get(shown(seat, name).id)


def next_turn(game, zone="past"):
    """Everyone passes until the next turn, whose player chooses `zone`."""
    game.pass_until(turn=game.turn + 1)
    game.seats[game.game.state.turn_seat].choose(zone)
