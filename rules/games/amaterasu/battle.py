"""Battle: A20 to A22."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import NamedTuple

from rules.games.amaterasu.chains import Chains, names_a_tribe
from rules.kernel import NO_CARD, Card, Event, Flow, Option, say

# More attacks than any turn holds, so that an effect can add to "no limit" or set a limit in its place.
_NO_LIMIT = 9_999

Target = Card | int


class Attack(NamedTuple):
    attacker: Card
    target: Target


class Battles(Chains):
    attack: Attack | None = None

    def tidy(self) -> None:
        super().tidy()
        self.attack = None

    def has_battle(self) -> bool:
        """A18."""
        return self.options["first_turn_battle"] or "opening" not in self.state.turn_memo

    @contextmanager
    def supposing_attack(self, attacker: Card, target: Target) -> Iterator[None]:
        """For reading what an effect about "the attacker" would do, before there is one."""
        real, self.attack = self.attack, Attack(attacker, target)
        try:
            yield
        finally:
            self.attack = real

    def weigh(self, card: Card) -> int:
        """A yokai's attack in a battle, with the rules that bear on it counted."""
        for ctx, _ in self.continuous.boosts_on(card, "attack"):
            self.note(ctx.rule)
            if names_a_tribe(ctx.ability):
                self.note("A2")
        if self.is_floored(card):
            self.note("A1", "floored", card=card)
        return self.value(card, "attack")


def _key(attacker: Card, target: Target) -> str:
    return f"in_vain/{attacker.id}/" + (f"card/{target.id}" if isinstance(target, Card) else f"seat/{target}")


def _target_bar(game: Battles, attacker: Card, target: Target) -> str | None:
    """The rule that keeps a yokai from attacking this enemy, if any."""
    if game.under_truce(target.seat if isinstance(target, Card) else target):
        return "A18"
    if not isinstance(target, Card) and game.yokai(target) and not game.value(attacker, "direct"):
        return "A21"
    if isinstance(target, Card) and game.has(target, "sheltered"):
        return "A3"
    return "A22" if _key(attacker, target) in game.state.turn_memo else None


def _enemies(game: Battles, seat: int) -> list[Target]:
    found: list[Target] = []
    for team, field in enumerate(game.state.zones["field"]):
        for card in field if team != game.teams[seat] else ():
            if game.stands(card):
                found.append(card)
    return [*found, *game.enemies(seat)]


def targets_of(game: Battles, attacker: Card) -> list[Target]:
    return [each for each in _enemies(game, attacker.seat) if not _target_bar(game, attacker, each)]


def _attacker_bar(game: Battles, seat: int, card: Card) -> str | None:
    """The rule that keeps a card from attacking at all, if any."""
    if card.seat != seat or not game.stands(card) or seat in game.state.out:
        return "A20"
    if game.value(card, "no_attack"):
        return "A3"
    limit = game.setting(seat, "attacks_per_yokai", game.options["attacks_per_yokai"] or _NO_LIMIT)
    if game.state.turn_memo.get(f"attacks/{card.id}", 0) >= limit:
        return "A22"
    enemies = _enemies(game, seat)
    for each in enemies:
        if _target_bar(game, card, each) is None:
            return None
    return _target_bar(game, card, enemies[0]) if enemies else "A20"


def attack_options(game: Battles, seat: int) -> list[Option]:
    return [Option("attack", (card,)) for card in game.yokai(seat) if not _attacker_bar(game, seat, card)]


def barred_attackers(game: Battles, seat: int) -> Iterator[tuple[Card, str]]:
    return ((card, rule) for card in game.cards("field", seat) if (rule := _attacker_bar(game, seat, card)))


def _choose_target(game: Battles, seat: int, attacker: Card) -> Flow[Target | None]:
    def option(target: Target) -> Option:
        if not isinstance(target, Card):
            return Option("strike", (), target, say("option.strike", seat=target))
        return Option(
            "fight", (target,), label=say("option.fight", card=target, n=game.value(target, "attack"))
        )

    def options() -> list[Option]:
        return [] if _attacker_bar(game, seat, attacker) else [option(t) for t in targets_of(game, attacker)]

    def barred() -> Iterator[tuple[Card, str]]:
        cards = (each for each in _enemies(game, seat) if isinstance(each, Card))
        return ((card, rule) for card in cards if (rule := _target_bar(game, attacker, card)))

    prompt = say("ask.target", card=attacker, n=game.value(attacker, "attack"))
    chosen = yield from game.ask(seat, "A20", prompt, options, barred=barred, about=[attacker], confirm=True)
    if chosen is None:
        return None
    return chosen.value if isinstance(chosen.value, int) else chosen.cards[0]


def attack_with(game: Battles, seat: int, attacker: Card) -> Flow[None]:
    target = yield from _choose_target(game, seat, attacker)
    if target is None:
        return
    memo, before = game.state.turn_memo, _standing(game)
    memo[f"attacks/{attacker.id}"] = attacks = memo.get(f"attacks/{attacker.id}", 0) + 1
    if attacks > 1:
        game.note("A22")
    game.attack = Attack(attacker, target)
    if isinstance(target, Card):
        yield from _fight(game, seat, attacker, target)
    else:
        yield from _strike(game, seat, attacker, target)
    game.attack = None
    yield from game.settle()
    if _standing(game) == before:
        memo[_key(attacker, target)] = 1
        game.note("A22", "in_vain", card=attacker)


def _standing(game: Battles) -> object:
    """What an attack can change: where the cards lie, how strong the yokai are, and who is out."""
    cards = game.by_id.values()
    attacks = {card.id: game.value(card, "attack") for card in game.cards_in("field") if game.stands(card)}
    return [card.zone for card in cards], attacks, list(game.state.out)


def _goes_on(game: Battles, seat: int, attacker: Card, target: Target) -> Flow[bool]:
    """Let the declaration's triggers resolve, and say whether there is still an attack."""
    name = say("named_card", name=attacker.face.name)  # it may go out of sight
    yield from game.settle()
    able = game.stands(attacker) and seat not in game.state.out and not game.value(attacker, "no_attack")
    if able and target in targets_of(game, attacker):
        return True
    game.note("A20" if isinstance(target, Card) else "A21", "attack_ends", card=name)
    return False


def _strike(game: Battles, seat: int, attacker: Card, player: int) -> Flow[None]:
    """A21."""
    game.note("A21", "strikes", card=attacker, seat=player)
    game.emit(Event("attacks", seat, attacker.id))
    game.emit(Event("struck", player, NO_CARD, attacker.id))
    if (yield from _goes_on(game, seat, attacker, player)):
        if game.yokai(player):
            game.note("A3", "slips_past", card=attacker)
        game.hurt(player, "A21")


def _fight(game: Battles, seat: int, attacker: Card, defender: Card) -> Flow[None]:
    """A20."""
    game.note("A20", "attacks", card=attacker, other=defender)
    game.emit(Event("attacks", seat, attacker.id, defender.id))
    game.emit(Event("attacked", defender.seat, defender.id, attacker.id))
    if not (yield from _goes_on(game, seat, attacker, defender)):
        return
    attack = {card: game.weigh(card) for card in (attacker, defender)}
    game.note("A20", "clash", card=attacker, n=attack[attacker], other=defender, m=attack[defender])
    victims = []
    for card, rival in ((defender, attacker), (attacker, defender)):
        if attack[card] <= attack[rival]:
            if game.value(card, "battle_proof"):
                game.note("A3", "endures", card=card)
            else:
                victims.append((card, rival))
    yield from game.destroy_together(victims, "A20")
    for card, rival in victims:
        if not game.stands(card) and game.stands(rival):
            game.emit(Event("prevails", rival.seat, rival.id, card.id))
