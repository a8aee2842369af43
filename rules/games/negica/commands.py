"""Commands: N15 to N17."""

from collections.abc import Iterator

from rules.kernel import Card, Flow, Option, say
from rules.games.negica.attributes import can_pay, covered, shares_of
from rules.games.negica.festival import Festival


def payers(game: Festival, seat: int) -> list[Card]:
    """N16: ready staff, but not a tag or a guard during their attack."""
    staff, attack = game.ready_staff(seat), game.attack
    if attack is None:
        return staff
    first, second = attack.tag
    return [card for card in staff if card is not first and card is not second and card is not attack.guard]


def has_payer(game: Festival, seat: int) -> bool:
    if game.attack is not None:
        return bool(payers(game, seat))
    for card in game.cards("staff", seat):
        if not card.rested and not card.face_down:
            return True
    return False


def command_options(game: Festival, seat: int, wasted_too: bool = False) -> list[Option]:
    options: list[Option] = []
    shares = None
    for card in game.cards("hand", seat):
        if card.face.type != "command":
            continue
        if shares is None:
            shares = shares_of(payers(game, seat))
        if shares and can_pay(card.face, shares, game.options["one_pays_two"]):
            options += game.casts(seat, card, "command")
        elif wasted_too and not game.forbids(seat, card):
            options.append(Option("waste", (card,)))
    return options


def barred_commands(game: Festival, seat: int) -> Iterator[tuple[Card, str]]:
    commands = [card for card in game.cards("hand", seat) if card.face.type == "command"]
    shares = shares_of(payers(game, seat)) if commands else ()
    for card in commands:
        yield card, "N15" if can_pay(card.face, shares, game.options["one_pays_two"]) else "N16"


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
