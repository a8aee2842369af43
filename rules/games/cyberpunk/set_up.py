"""The set-up: the deal, the opening hands (C2) and the order of turns (C3)."""

from itertools import groupby

from rules.games.cyberpunk.card_types import DECKS, section_of
from rules.games.cyberpunk.game import Cyberpunk
from rules.kernel import Card, Flow, Option, say


def set_up_step(game: Cyberpunk) -> Flow[None]:
    """Carry out one step: the deal, one seat's opening hand, or the order of turns."""
    if not game.state.stage:
        _deal(game)
        game.enter("", "hands")
        return
    for seat in game.in_turn_order(0):
        if seat not in game.state.match_state.have_hands:
            yield from _opening_hand(game, seat)
            game.state.match_state.have_hands.append(seat)
            return
    order = _ranked(game, game.in_turn_order(0), 1)
    for seat in order:
        game.shuffle("gear_deck", seat, "C3")
    game.state.order = order + game.state.out
    game.note("C3", "order", seats=order)
    game.begin_turn(order[0], "C11")


def _deal(game: Cyberpunk) -> None:
    for seat, player in enumerate(game.terms.setup.players):
        faces = player.deck.faces(game.terms.cards)
        for deck in DECKS:
            game.deal(seat, f"{deck}_deck", [face for face in faces if section_of(face) == deck])
            game.shuffle(f"{deck}_deck", seat, "C1")
        for sponsor in game.deal(seat, "sponsor", [face for face in faces if face.type == "sponsor"]):
            game.note("C2", "sponsored", seat=seat, card=sponsor)


def _opening_hand(game: Cyberpunk, seat: int) -> Flow[None]:
    runs, gear = game.cards("runs_deck", seat), game.cards("gear_deck", seat)

    def size() -> int:
        return min(int(game.options["opening_hand"]), len(runs) + len(gear))

    def options() -> list[Option]:
        mixes = range(min(size(), len(runs)), max(0, size() - len(gear)) - 1, -1)
        return [Option("mix", (), n, say("option.mix", runs=n, gear=size() - n)) for n in mixes]

    option = yield from game.ask(seat, "C2", say("ask.mix", count=size()), options)
    if option is not None and isinstance(option.value, int):
        for deck, count in (("runs_deck", option.value), ("gear_deck", size() - option.value)):
            game.take_top(seat, count, "C2", f"drew_{deck}", deck)


def _style_shown(card: Card) -> float:
    return 0.5 if card.face.type == "event" else card.face.numbers.get("style", 0)


def _ranked(game: Cyberpunk, seats: list[int], depth: int) -> list[int]:
    """Order seats by the gear card `depth` from the top. Those still tied when a deck ends draw lots."""
    if len(seats) < 2:
        return seats
    if any(len(game.cards("gear_deck", seat)) < depth for seat in seats):
        return game.shuffled(seats, None, "order")
    styles = {}
    for seat in seats:
        card = game.cards("gear_deck", seat)[-depth]
        styles[seat] = _style_shown(card)
        game.reveal([card], "C3", "shows", seat=seat, style=f"{styles[seat]:g}")
    ties = groupby(sorted(seats, key=lambda seat: -styles[seat]), styles.get)
    return [seat for _, tied in ties for seat in _ranked(game, list(tied), depth + 1)]
