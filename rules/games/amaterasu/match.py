"""The games of a match: how each begins and ends, and who wins the match. A8 to A11, and A13."""

from itertools import groupby
from typing import NoReturn

from rules.effects import ChainGame
from rules.games.amaterasu.characters import played_faces, technique_of
from rules.games.amaterasu.state import match_state
from rules.games.amaterasu.teams import chooser, team_of
from rules.kernel import ActionOver

MAX_DRAWS_IN_A_ROW = 5


def games_to_win(game: ChainGame, seat: int) -> int:
    """A9: return how many games the seat's team needs in all."""
    mate = chooser(game, seat)
    return max(1, game.setting(seat if mate is None else mate, "games_to_win"))


def set_up(game: ChainGame) -> None:
    """Give each player their deck and technique, and begin the first game."""
    for seat, player in enumerate(game.terms.setup.players):
        game.deal(seat, "deck", played_faces(player.deck, game.terms.cards))
        game.note("A4")
        technique = game.options["technique"] or technique_of(player.deck)
        game.add_counters(seat, "technique", technique, "A5", "technique")
        if loans := len(player.deck.faces(game.terms.cards, "borrowed")):
            game.note("A6", "borrows", seat=seat, count=loans)
    game.note("A8", "match_begins", count=games_to_win(game, 0))
    if game.terms.extra_rules or game.terms.setup.notes:
        game.note("A28", "scenario")
    _begin_game(game)


def _begin_game(game: ChainGame) -> None:
    state, match = game.state, match_state(game)
    state.memo["game"] = state.memo.get("game", 0) + 1
    game.note("A11", "game_begins", number=state.memo["game"])
    for card in game.cards_in("deck", "field", "graveyard", "hand"):
        if card.zone != "hand" or card.seat != card.owner:
            game.move(card, "hand", "A11", None)
    game.hide(game.cards_in("hand"))  # an effect may have been looking through one
    game.durations.end_all()
    for seat in game.seats:
        game.add_counters(seat, "damage", -game.counter(seat, "damage"), "A11", None)
    match.conceded = {seat: what for seat, what in match.conceded.items() if what == "match"}
    state.out, match.order_rolls = sorted(match.conceded), {}
    playing = [seat for seat in game.seats if seat not in state.out]
    if game.options["opening_truce"]:
        match.truce = sorted({*match.truce, *(game.teams[seat] for seat in playing)})
    order = _roll_for_order(game, playing, "rolls_for_order")
    game.note("A10", "order", seats=order)
    state.order = order + state.out
    game.begin_turn(order[0], "A10")
    state.turn_state.opening = True


def _roll_for_order(game: ChainGame, seats: list[int], line: str) -> list[int]:
    """A10: return the seats from the highest roll down. Those who tie roll again."""
    if len(seats) < 2:
        return seats
    totals = {}
    for seat in seats:
        first, second = game.roll(seat, "order", 2)
        totals[seat] = first + second
        match_state(game).order_rolls.setdefault(seat, totals[seat])
        game.note("A10", line, seat=seat, first=first, second=second, total=totals[seat])
    ranks = groupby(sorted(seats, key=lambda seat: -totals[seat]), totals.get)
    return [seat for _, tied in ranks for seat in _roll_for_order(game, list(tied), "rolls_again")]


def end_game_if_decided(game: ChainGame) -> None:
    """A13: end the game once no two teams have a player in."""
    if game.state.out and len({game.teams[seat] for seat in game.in_turn_order()}) < 2:
        end_game(game, next(iter(game.in_turn_order()), None))


def end_match_if_won(game: ChainGame) -> None:
    """A9: end the match for a team whose count of games has been raised by hand to what it needs."""
    for seat in game.seats:
        if (won := game.counter(seat, "games_won")) and won >= games_to_win(game, seat):
            _end_match(game, [seat], "A9")


def end_game(game: ChainGame, winner: int | None) -> NoReturn:
    """Give the game to a seat's team, or to nobody. Then end the match, or begin the next game."""
    match = match_state(game)
    if winner is None:
        match.last_taken, match.draws = -1, match.draws + 1
        game.note("A13", "nobody_takes")
        if match.draws >= MAX_DRAWS_IN_A_ROW:
            _end_match(game, [], "A13")
    else:
        match.last_taken, match.draws = game.teams[winner], 0
        game.add_counters(winner, "games_won", 1, "A13", "takes_game", seats=team_of(game, winner))
        if game.counter(winner, "games_won") >= games_to_win(game, winner):
            _end_match(game, [winner], "A9")
    game.tidy()
    _begin_game(game)
    raise ActionOver


def _end_match(game: ChainGame, winners: list[int], rule: str) -> NoReturn:
    game.tidy()
    game.finish(winners, rule)


def concede(game: ChainGame, seat: int, what: str) -> None:
    """A13: put a player out for the game or the match. Team-mates play on, as does whatever is under way."""
    conceded = match_state(game).conceded
    if conceded.get(seat) in (what, "match"):
        return
    conceded[seat] = "match" if what == "match" else "game"
    game.note("A13", f"concedes_{what}", seat=seat)
    if seat not in game.state.out:
        game.state.out.append(seat)
    staying = [other for other in game.seats if conceded.get(other) != "match"]
    if len({game.teams[other] for other in staying}) < 2:
        _end_match(game, staying, "A13")
    end_game_if_decided(game)
