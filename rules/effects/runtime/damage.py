"""Damage: preventing it, telling of it, and dealing it in a game that declares what it does."""

from dataclasses import dataclass
from typing import Any

from rules.kernel.flow.questions import Flow
from rules.kernel.table.state import NO_CARD, Card, Event

# The keys of the modifiers and qualities that prevent all damage, some of each hit, and the next so much.
IMMUNE, LESS_DAMAGE, SHIELD = "no_damage", "less_damage", "damage_shield"
MORE_DAMAGE = "more_damage"  # the key of what a card adds to all damage that it deals
_ALL = 1_000_000

Victim = Card | int


@dataclass(frozen=True, kw_only=True)
class Damage:
    """What the common verb "deal damage" does. Give it to the `Ruleset`, and its `words` to the vocabulary.

    A card with the number `health` gets the counter `damage`, and the game's own check says when that is too
    much. A player loses the counter `life`. Leave out either name, and those cannot be damaged.
    """

    health: str = ""
    life: str = ""

    def can_hurt(self, game: Any, card: Card) -> bool:
        """Return whether a card can be dealt damage."""
        return bool(game.in_play(card)) and not card.face_down and self.health in card.face.numbers

    def hurt(self, game: Any, victim: Victim, amount: int, rule: str) -> None:
        """Apply damage that nothing has prevented."""
        if isinstance(victim, Card):
            game.add_counters(victim, "damage", amount, rule, "card_damaged")
        else:
            game.add_counters(victim, self.life, -amount, rule, "player_damaged", dealt=amount)


def deal_damage(game: Any, victim: Victim, amount: int, rule: str, by: Card | None = None) -> Flow[int]:
    """Deal damage to a card or a seat, as the ruleset's `damage` says. Return how much was dealt."""
    damage: Damage = game.terms.ruleset.damage
    if game._abilities.tracks:
        amount = yield from replaceable_damage(game, victim, amount, rule, by)
    if amount <= 0 or (isinstance(victim, Card) and not damage.can_hurt(game, victim)):
        return 0
    if by is None or game.trace.events is None:
        damage.hurt(game, victim, amount, rule)
    else:
        with game.trace.events.dealt_by(by):
            damage.hurt(game, victim, amount, rule)
    return amount


def incoming_damage(game: Any, victim: Victim, amount: int, rule: str, by: Card | None = None) -> int:
    """Return what effects leave of some damage to a card or a seat, and set off the triggers on that.

    A game that deals damage in its own way calls this first. `by` is by default the card that is resolving.
    """
    if not game._abilities.tracks or amount <= 0:
        return amount
    amount = _after_prevention(game, victim, _as_dealt(game, amount, by), rule)
    _tell(game, victim, amount, by)
    return amount


def replaceable_damage(
    game: Any, victim: Victim, amount: int, rule: str, by: Card | None = None
) -> Flow[int]:
    """`incoming_damage`, as a flow in which "if this would take damage, instead" works too."""
    if not game._abilities.tracks:
        return amount
    amount = _after_prevention(game, victim, _as_dealt(game, amount, by), rule) if amount > 0 else 0
    if amount and (yield from game.replaced(_event(game, victim, amount, by))):
        return 0
    _tell(game, victim, amount, by)
    return amount


def preventable(game: Any, victim: Victim) -> int:
    """Return how much of the next damage to a card or a seat effects would prevent."""
    if not game._abilities.tracks:
        return 0
    return _each_time(game, victim) + _amount(game, victim, SHIELD)


def _amount(game: Any, victim: Victim, key: str) -> int:
    if key not in game._altered:
        return 0
    if isinstance(victim, Card):
        return int(game._continuous.change(victim, key))
    return int(game._abilities.amounts.get(key, {}).get(~victim, 0))


def _dealer(game: Any, by: Card | None) -> int:
    return by.id if by else int(game.resolving[0]) if game.resolving else NO_CARD


def _as_dealt(game: Any, amount: int, by: Card | None) -> int:
    dealer = game.by_id.get(_dealer(game, by))
    return amount if dealer is None else max(0, amount + _amount(game, dealer, MORE_DAMAGE))


def _each_time(game: Any, victim: Victim) -> int:
    if _amount(game, victim, IMMUNE) > 0:
        return _ALL
    rules = () if isinstance(victim, Card) else game._rules_named(victim, "TakeLess")
    return _amount(game, victim, LESS_DAMAGE) + sum(rule.less(ctx) for rule, ctx in rules)


def _after_prevention(game: Any, victim: Victim, amount: int, rule: str) -> int:
    left = max(0, amount - _each_time(game, victim))
    if left and _amount(game, victim, SHIELD):
        for each in game.state.modifiers:
            is_own = (
                each.card == victim.id
                if isinstance(victim, Card)
                else (each.card, each.seat) == (NO_CARD, victim)
            )
            if is_own and each.key == SHIELD:
                used = min(left, each.amount)
                each.amount, left = each.amount - used, left - used
        game.state.modifiers = [each for each in game.state.modifiers if each.amount or each.key != SHIELD]
        game._observer.modifiers_changed()
    if left < amount and isinstance(victim, Card):
        game.note(rule, "prevented", card=victim, count=amount - left)
    elif left < amount:
        game.note(rule, "prevented_for", seat=victim, count=amount - left)
    return left


def _event(game: Any, victim: Victim, amount: int, by: Card | None) -> Event:
    dealer = _dealer(game, by)
    if isinstance(victim, Card):
        return Event("card_damaged", victim.seat, victim.id, dealer, amount)
    return Event("player_damaged", victim, NO_CARD, dealer, amount)


def _tell(game: Any, victim: Victim, amount: int, by: Card | None) -> None:
    if amount:
        event = _event(game, victim, amount, by)
        game.emit(event)
        if (dealer := game.by_id.get(event.other)) is not None and dealer.seen:
            game.emit(Event("deals_damage", dealer.seat, dealer.id, event.card, amount))
            if event.card == NO_CARD:
                game.emit(Event("damages_player", event.seat, dealer.id, NO_CARD, amount))
