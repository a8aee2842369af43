"""Cards and positions for NEGICA's tests."""

from rules.testing import card, table


def character(name, sabotage=1, hp=1, attribute="art", **columns):
    return card("character", name, sabotage=sabotage, hp=hp, attribute=attribute, **columns)


def project(name, level=1, difficulty=9, attribute="art", **columns):
    return card("project", name, level=level, difficulty=difficulty, attribute=attribute, **columns)


def command(name, effect="when played: draw 1", cost="art"):
    return card("command", name, cost=cost, effect=effect)


def negica(phase, deck=10, **settings):
    game = table("negica", phase, **settings)
    for seat in game.seats:
        seat.deck(*[character("Extra")] * deck)
    return game


def run_event(seat, event, leader=None, helpers=(), customers=0):
    piece = seat.events(event, customers=customers)
    seat.events(leader or character("Leader", hp=2), host=piece, slot="leader")
    seat.events(*helpers, host=piece, slot="helper")
    return piece


def use(game, effect, *answers):
    """Start the match with seat 0 playing a command, which "Payer" pays for, and give these answers."""
    game.me.staff(character("Payer", attribute="comedy"))
    game.me.hand(command("Order", f"when played: {effect}", cost="comedy"))
    game.me.choose("Order")
    answers = list(answers)
    while not game.me.can("pay"):
        game.me.choose(answers.pop(0))
    game.me.choose(("pay", "Payer"), *answers)
