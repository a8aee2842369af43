"""Commands: N15 to N17."""

from collections.abc import Iterator

from rules.kernel import Card, Flow, Option, say
from rules.negica.attributes import covered
from rules.negica.festival import Festival


def payers(game: Festival, seat: int) -> list[Card]:
    """N16: ready staff, but not a tag or a guard during their attack."""
    staff, attack = game.ready_staff(seat), game.attack
    return [card for card in staff if card not in (*attack.tag, attack.guard)] if attack else staff


def _in_hand(game: Festival, seat: int) -> list[Card]:
    return [card for card in game.cards("hand", seat) if card.face.type == "command"]


def _can_pay(game: Festival, command: Card, staff: list[Card]) -> bool:
    cost = command.face.words["cost"]
    return covered(cost, staff, game.options["one_pays_two"]) == len(cost)


def command_options(game: Festival, seat: int, wasted_too: bool = False) -> list[Option]:
    options: list[Option] = []
    commands = _in_hand(game, seat)
    if not commands:
        return options
    staff = payers(game, seat)
    for card in commands:
        if staff and _can_pay(game, card, staff):
            options += game.casts(seat, card, "command")
        elif wasted_too and not game.forbids(seat, card):
            options.append(Option("waste", (card,)))
    return options


def barred_commands(game: Festival, seat: int) -> Iterator[tuple[Card, str]]:
    for card in _in_hand(game, seat):
        yield card, "N15" if _can_pay(game, card, payers(game, seat)) else "N16"


def use_command(game: Festival, seat: int, option: Option) -> Flow[None]:
    command = option.cards[0]
    if option.verb == "waste":
        game.move(command, "infirmary", "N17", "wasted")
        return
    link = yield from game.aim_cast(seat, option)
    staff = None if link is None else (yield from _choose_payers(game, seat, command))
    if link is None or staff is None or command.zone != "hand":
        return
    for card in staff:
        game.rest(card, "N16", None)
    game.note("N16", "paid", seat=seat, cards=staff)
    yield from game.cast(link, "N15", "commanded")


def _choose_payers(game: Festival, seat: int, command: Card) -> Flow[list[Card] | None]:
    """Any staff member who covers one more requirement keeps the rest of the cost within reach."""
    cost, both = command.face.words["cost"], game.options["one_pays_two"]
    chosen: list[Card] = []

    def useful() -> list[Card]:
        so_far = covered(cost, chosen, both)
        others = (card for card in payers(game, seat) if card not in chosen)
        return [card for card in others if covered(cost, [*chosen, card], both) > so_far]

    while covered(cost, chosen, both) < len(cost):
        prompt = say("ask.pay", card=command, cost=[say(f"word.{attribute}") for attribute in cost])
        card = yield from game.choose(seat, "N16", prompt, useful, verb="pay", about=[command, *chosen])
        if card is None:
            return None
        chosen.append(card)
    return chosen if all(card in payers(game, seat) for card in chosen) else None
