"""Who is in a team, who is out, and who chooses for a player who is out. A12."""

from rules.effects import ChainGame, replaceable_damage
from rules.games.amaterasu.state import match_state
from rules.kernel import Card, Event, Flow


def team_of(game: ChainGame, seat: int) -> list[int]:
    """Return the seats of a seat's team, its own and those that are out included."""
    return [other for other in game.seats if game.teams[other] == game.teams[seat]]


def seats_from(game: ChainGame, seat: int) -> list[int]:
    """Return every seat in turn order from this one on, those that are out included."""
    at = game.state.order.index(seat)
    return game.state.order[at:] + game.state.order[:at]


def chooser(game: ChainGame, seat: int) -> int | None:
    """A12: return who makes a seat's choices, or None if its whole team has conceded."""
    if seat not in game.state.out:
        return seat
    team, conceded = team_of(game, seat), match_state(game).conceded
    mates = [other for other in seats_from(game, seat) if other in team and other not in conceded]
    return min(mates, key=lambda other: other in game.state.out, default=None)


def under_truce(game: ChainGame, seat: int) -> bool:
    """A18: return whether the seat's team is still safe from attacks and damage."""
    return game.teams[seat] in game.state.match_state.truce


def deal_damage(game: ChainGame, seat: int, rule: str, by: Card | None = None) -> Flow[bool]:
    """A12: damage a player, who goes out. Return whether the damage was taken."""
    if seat in game.state.out:
        return False
    if under_truce(game, seat):
        game.note("A18", "spared", seat=seat)
        return False
    if not (yield from replaceable_damage(game, seat, 1, rule, by)) or seat in game.state.out:
        return False
    game.add_counters(seat, "damage", 1, rule, "hurt")
    put_out(game, seat)
    return True


def put_out(game: ChainGame, seat: int) -> None:
    """A12: take a damaged player out of this game."""
    game.emit(Event("goes_out", seat))
    game.state.out.append(seat)
    game.note("A12", "out", seat=seat)


def can_come_back(game: ChainGame, seat: int) -> list[int]:
    """Return the players of a seat's team whom an effect can bring back."""
    conceded = match_state(game).conceded
    return [mate for mate in team_of(game, seat) if mate in game.state.out and mate not in conceded]


def bring_back(game: ChainGame, seat: int) -> None:
    """A12: remove a player's damage, and have them take part again."""
    game.add_counters(seat, "damage", -game.counter(seat, "damage"), "A12", None)
    game.state.out.remove(seat)
    game.note("A12", "back", seat=seat)


def follow_damage(game: ChainGame) -> None:
    """A12: put out or bring back a player whose damage counter has been changed by hand."""
    damage, out = game.state.counters["damage"], game.state.out
    for seat in game.seats:
        if damage[seat] and seat not in out:
            put_out(game, seat)
        elif not damage[seat] and seat in can_come_back(game, seat):
            bring_back(game, seat)
