"""Cards and positions for Amaterasu's tests."""

from msgspec.structs import replace

from rules.kernel import Deck, Entry
from rules.testing import card, table

NEGATES = "when an enemy yokai activates an effect: may negate that effect"
DESTROYS = "activate: destroy target enemy yokai"
BURNS = "activate: deal damage to an opponent"


def yokai(name, attack=1, effect="", **columns):
    return card("yokai", name, attack=attack, effect=effect, **columns)


def duel(phase, *, rules=(), seed=0, strict=True, **options):
    """Seat 0's turn in mid-game. With no technique, nobody rolls a die until a test gives them some."""
    return table("amaterasu", phase, options=options, rules=rules, seed=seed, strict=strict)


def character(game, seat, *cards, technique=0):
    """Give a seat a deck, numbered in this order, and all of it in hand."""
    pieces = seat.hand(*cards)
    players = list(game.terms.setup.players)
    entries = tuple(Entry(each["name"], 1, "starting") for each in cards)
    players[seat.number] = replace(players[seat.number], deck=Deck(players[0].deck.name, entries))
    game.terms.setup = replace(game.terms.setup, players=tuple(players))
    seat.set(technique=technique)
    return pieces


def six():
    return [yokai(name, 10) for name in ("One", "Two", "Three", "Four", "Five", "Six")]


def dice(game):
    return [die["face"] for die in game.me.view().panels["dice"]]


def rolling(*faces, cards=None, **options):
    """The first seeded table at which seat 0's start phase rolls these dice."""
    for seed in range(2_000):
        game = duel("start", seed=seed, **options)
        character(game, game.me, *(cards or six()), technique=len(faces))
        if dice(game) == list(faces):
            return game
    raise AssertionError(f"no seed rolls {faces}")


def put_out(*seats):
    for seat in seats:
        seat.set(damage=1)


def out(game):
    return [number for number, seat in enumerate(game.me.view().seats) if seat.out]


def chain(game):
    return [link.name for link in game.me.view().chain]


def barred(seat):
    """The rule that bars each card from the seat's question, by the card's name."""
    view = seat.view()
    names = {each.id: each.name for zone in view.zones for each in zone.cards}
    return {names[id]: rule for id, rule in view.question.barred.items()}


def cited(game, rule):
    return [line.removeprefix(f"{rule} ") for line in game.log if line.startswith(f"{rule} ")]
