"""Attacks on yokai and on players. A20 to A22."""

from __future__ import annotations  # or those of inner functions are worked out at every question

from collections.abc import Iterator

from rules.effects import FIGHT, Against, kinds_against
from rules.games.amaterasu.game import QUALITIES, Amaterasu, Attack, Target
from rules.games.amaterasu.state import Position
from rules.games.amaterasu.teams import deal_damage, under_truce
from rules.games.amaterasu.tribes import names_a_tribe
from rules.kernel import NO_CARD, Card, Event, Flow, Move, Option, record_combat, say

# More attacks than any turn holds, so that an effect can add to "no limit" or set a limit in its place.
_NO_LIMIT = 9_999
_FLAGS = (*QUALITIES, "sheltered", "silenced")


class CannotAttack(Against, frozen=True):
    id = "no_attack_on"
    en = "cannot attack {group!m}"
    ja = "は{group}を攻撃できない"
    sample = "always: this cannot attack yokai with attack 50 or more"


class CannotBeAttackedBy(Against, frozen=True):
    id = "sheltered_from"
    en = "cannot be attacked by {group!m}"
    ja = "は{group}に攻撃されない"
    sample = "always: this cannot be attacked by yokai with attack 50 or more"


def _is_spared(game: Amaterasu, attacker: Card, target: Target) -> bool:
    """Return whether an effect keeps a yokai from attacking this enemy."""
    if not isinstance(target, Card):
        return game.has(attacker, "no_strike")
    return game.has(target, "sheltered") or (
        game.abilities.tracks
        and (
            any(is_kind(target) for is_kind in kinds_against(game, attacker, CannotAttack.id))
            or any(is_kind(attacker) for is_kind in kinds_against(game, target, CannotBeAttackedBy.id))
        )
    )


def _ids(attacker: Card, target: Target) -> tuple[int, int]:
    return attacker.id, target.id if isinstance(target, Card) else ~target


def _target_bar(game: Amaterasu, attacker: Card, target: Target) -> str | None:
    """Return the rule that keeps a yokai from attacking this enemy, if any."""
    if under_truce(game, target.seat if isinstance(target, Card) else target):
        return "A18"
    if not isinstance(target, Card) and game.yokai(target) and not game.has(attacker, "direct"):
        return "A21"
    if _is_spared(game, attacker, target):
        return "A3"
    turn = game.state.turn_state
    is_in_vain = _ids(attacker, target) in turn.in_vain and turn.in_vain_at in (None, _position(game))
    return "A22" if is_in_vain else None


def _enemies(game: Amaterasu, seat: int) -> list[Target]:
    """Return the enemy yokai, and then the enemy players."""
    fields, own = enumerate(game.state.zones["field"]), game.teams[seat]
    yokai = [card for team, field in fields if team != own for card in field if game.on_field(card)]
    return [*yokai, *game.enemies(seat)]


def targets_of(game: Amaterasu, attacker: Card) -> list[Target]:
    """Return the yokai and the seats that a yokai could attack."""
    return [each for each in _enemies(game, attacker.seat) if not _target_bar(game, attacker, each)]


def _attacker_bar(game: Amaterasu, seat: int, card: Card) -> str | None:
    """Return the rule that keeps a card from attacking at all, if any."""
    if card.seat != seat or not game.on_field(card) or seat in game.state.out:
        return "A20"
    if game.has(card, "no_attack"):
        return "A3"
    limit = game.setting(seat, "attacks_per_yokai", game.options["attacks_per_yokai"] or _NO_LIMIT)
    if game.state.turn_state.attacks.get(card.id, 0) >= limit:
        return "A22"
    enemies = _enemies(game, seat)
    for each in enemies:
        if _target_bar(game, card, each) is None:
            return None
    return _target_bar(game, card, enemies[0]) if enemies else "A20"


def _barred(game: Amaterasu, seat: int) -> Iterator[tuple[Card, str]]:
    for card in game.cards("field", seat):
        yield card, _attacker_bar(game, seat, card) or "A20"
    yield from ((card, "A17") for card in game.cards("hand", seat))


def _target_option(game: Amaterasu, target: Target) -> Option:
    if not isinstance(target, Card):
        return Option("strike", (), target, say("option.strike", seat=target))
    return Option("fight", (target,), label=say("option.fight", card=target, n=game.value(target, "attack")))


def _choose_target(game: Amaterasu, seat: int, option: Option) -> Flow[Target | None]:
    attacker = option.card

    def options() -> list[Option]:
        targets = [] if _attacker_bar(game, seat, attacker) else targets_of(game, attacker)
        return [_target_option(game, target) for target in targets]

    def barred() -> Iterator[tuple[Card, str]]:
        cards = (each for each in _enemies(game, seat) if isinstance(each, Card))
        return ((card, rule) for card in cards if (rule := _target_bar(game, attacker, card)))

    prompt = say("ask.target", card=attacker, n=game.value(attacker, "attack"))
    chosen = yield from game.ask(seat, "A20", prompt, options, barred=barred, about=[attacker], confirm=True)
    if chosen is None:
        return None
    return chosen.value if isinstance(chosen.value, int) else chosen.card


def _attack(game: Amaterasu, seat: int, option: Option, target: Target) -> Flow[None]:
    attacker, turn, before = option.card, game.state.turn_state, _position(game)
    if turn.in_vain_at not in (None, before):
        turn.in_vain.clear()
    turn.attacks[attacker.id] = turn.attacks.get(attacker.id, 0) + 1
    if turn.attacks[attacker.id] > 1:
        game.note("A22")
    game.attack = Attack(attacker, target)
    _declare(game, seat, attacker, target)
    reached = yield from _reached(game, seat, attacker)
    if isinstance(reached, Card):
        yield from _fight(game, attacker, reached)
    elif reached is not None:
        if game.yokai(reached):
            game.note("A3", "slips_past", card=attacker)
        yield from deal_damage(game, reached, "A21", attacker)
    game.attack = None
    game.expire(FIGHT)
    yield from game.settle()
    if _position(game) == before:
        turn.in_vain, turn.in_vain_at = [*turn.in_vain, _ids(attacker, target)], before
        game.note("A22", "in_vain", card=attacker)
    else:
        turn.in_vain, turn.in_vain_at = [], None


def _position(game: Amaterasu) -> Position:
    state, cards = game.state, game.by_id
    flags = game.abilities.altered.intersection(_FLAGS)
    yokai = {
        card.id: (
            card.seat,
            game.value(card, "attack"),
            sorted([each for each in flags if game.has(card, each)]),
        )
        for card in game.cards_in("field")
        if game.on_field(card)
    }
    zones = [cards[id].zone for id in sorted(cards)]
    return Position(zones, yokai, state.out.copy(), (state.memo.copy(), state.turn_memo.copy()))


def _declare(game: Amaterasu, seat: int, attacker: Card, target: Target) -> None:
    """A20, A21: declare an attack on a yokai or on a player."""
    if isinstance(target, Card):
        game.note("A20", "attacks", card=attacker, other=target)
        game.emit(Event("attacks", seat, attacker.id, target.id))
        game.emit(Event("attacked", target.seat, target.id, attacker.id))
    else:
        game.note("A21", "strikes", card=attacker, seat=target)
        record_combat(game, "attacked", "A21", attacker, target)
        game.emit(Event("attacks", seat, attacker.id))
        game.emit(Event("struck", target, NO_CARD, attacker.id))


def _reached(game: Amaterasu, seat: int, attacker: Card) -> Flow[Target | None]:
    """Let the declaration's triggers resolve, and return what is then attacked, if anything."""
    name = say("named_card", name=attacker.face.name)  # it may go out of sight
    yield from game.settle()
    if game.attack is None:  # an effect has ended it
        return None
    target, is_own = game.attack.target, attacker.seat == seat and game.on_field(attacker)
    able = is_own and seat not in game.state.out and not game.has(attacker, "no_attack")
    if able and target in _enemies(game, seat) and not _target_bar(game, attacker, target):
        return target
    game.note("A20" if isinstance(target, Card) else "A21", "attack_ends", card=name)
    return None


def _battle_attack(game: Amaterasu, card: Card) -> int:
    """Return a yokai's attack in a battle, and count the rules that bear on it."""
    for ctx, _ in game.continuous.boosts_on(card, "attack"):
        game.note(ctx.rule)
        if names_a_tribe(ctx.ability):
            game.note("A2")
    attack = game.value(card, "attack")
    if attack == 1 and card.face.numbers["attack"] + game.continuous.change(card, "attack") < 1:
        game.note("A1", "floored", card=card)
    return attack


def _fight(game: Amaterasu, attacker: Card, defender: Card) -> Flow[None]:
    """A20: fight a yokai. The lower attack is destroyed, or both if they are equal."""
    attack = {card: _battle_attack(game, card) for card in (attacker, defender)}
    game.note("A20", "clash", card=attacker, n=attack[attacker], other=defender, m=attack[defender])
    lead = attack[attacker] - attack[defender]
    record_combat(game, "won" if lead > 0 else "lost" if lead else "tied", "A20", attacker, defender)
    victims = []
    for card, rival in ((defender, attacker), (attacker, defender)):
        if attack[card] <= attack[rival]:
            if game.has(card, "battle_proof"):
                game.note("A3", "endures", card=card)
            else:
                victims.append((card, rival))
    destroyed = yield from game.destroy_together(victims, "A20")
    for card, rival in victims:
        if card in destroyed and game.on_field(rival):
            game.emit(Event("prevails", rival.seat, rival.id, card.id))


ATTACK = Move(
    "attack", "A20", _attack, zone="field", bars=_attacker_bar, barred=_barred, choices=_choose_target
)
