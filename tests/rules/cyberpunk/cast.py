"""Cards and positions for Cyberpunk's tests."""

from rules.testing import card, table


def sponsor(name="Patron", income=0, **columns):
    return card("sponsor", name, income=income, **columns)


def location(name, income=0, **columns):
    return card("location", name, income=income, **columns)


def operation(name, **columns):
    return card("operation", name, **columns)


def runner(name, empathy=6, **columns):
    return card("runner", name, empathy=empathy, **columns)


def cyber(name, slot="arms", **columns):
    return card("cyber", name, slot=slot, **columns)


def equipment(name, traits="tool", **columns):
    return card("equipment", name, traits=traits, **columns)


def weapon(name, traits="weapon", **columns):
    return equipment(name, traits, **columns)


def vehicle(name, traits="car", movement=1, carry=1, **columns):
    return equipment(name, traits, movement=movement, carry=carry, **columns)


def event(name, effect="when played: gain 1 ops point", **columns):
    return card("event", name, effect=effect, **columns)


CHASSIS = equipment("Frame", "chassis")
PARTS = (
    *[vehicle("Car", wheels=4)] * 2,
    *[vehicle("Truck", "truck")] * 2,
    *[vehicle("Hover", "hover")] * 2,
    weapon("Cannon", "heavy_weapon"),
)


def cyberpunk(phase, deck=6, rules=(), stage="", **options):
    game = table("cyberpunk", phase, stage=stage, options=options, rules=rules)
    for seat in game.seats:
        seat.runs_deck(*[runner("Extra", cost=99)] * deck)
        seat.gear_deck(*[equipment("Spare", cost=99)] * deck, home="gear_deck")
    return game


def hire(seat, card, *gear, **state):
    """A runner in play with its gear. Return the runner."""
    piece = seat.runners(card, **state)
    seat.runners(*gear, host=piece)
    return piece


def punknaught(zone, holder, parts=PARTS, chassis=CHASSIS, **counters):
    piece = zone(chassis, host=holder, **counters)
    zone(*parts, host=piece)
    return piece


def attack(game, target, *team, defenders=()):
    """Send a team that costs nothing against the last seat, up to the support step."""
    game.me.choose(("raid", str(game.foe.number)) if target == "raid" else target, *team, "go")
    while game.match.question.prompt.key == "ask.team_sent":
        game.seats[game.match.question.seat].choose("pass")
    game.foe.choose(*defenders, "go" if defenders else "pass")


def end_turn(game):
    """Everyone passes until the next turn's first question, or the end of the match."""
    game.pass_until(turn=game.turn + 1)


def next_turn_of(game, seat, phase="shopping"):
    """Go on, drawing from the runs decks, until that seat's next turn."""
    turn = game.turn
    while not (game.turn > turn and game.game.state.turn_seat == seat.number and game.phase == phase):
        asked = game.seats[game.match.question.seat]
        asked.choose(("draw", "runs") if asked.can("draw") else "pass")


def outcome(game):
    return game.result and (game.result.winners, game.result.rule)


def shown(seat, name):
    """A card of the seat's view, wherever it lies."""
    cards = [each for zone in seat.view().zones for each in zone.cards]
    for each in cards:
        cards += each.attached
    return next(each for each in cards if each.name == name)


def barred(seat, name):
    return seat.view().question.barred.get(shown(seat, name).id)
