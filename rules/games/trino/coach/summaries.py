"""Summarises a card's text for a bot, whatever the table: what it changes and when, and how it wins."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple

from rules.effects import (
    Ability,
    Action,
    Always,
    CardAction,
    Choice,
    Destroy,
    Discard,
    Draw,
    Either,
    For,
    Gain,
    Grant,
    If,
    Lose,
    LoseIf,
    LoseTheGame,
    May,
    Others,
    Otherwise,
    Phrase,
    PutInDiscard,
    PutInto,
    PutIntoPlay,
    Ready,
    ReturnToDeck,
    ReturnToHand,
    Search,
    Stat,
    TakeControl,
    Term,
    This,
    Top,
    WhenPlayed,
    WinIf,
    WinTheGame,
)
from rules.games.trino.conditions import Has, NoCards, NoCounters, SomeCards, SomeCounters, SomeDamage
from rules.games.trino.corners import ATTRIBUTES, CORNERS
from rules.games.trino.field import RED_TEXT
from rules.games.trino.phrases import DealDamage, Heal, Stack, may_attack
from rules.kernel import Face

ADVANTAGE = "advantage"  # a general gain, counted in cards
RULE_CARD = "rule_card"  # a rule card on the field

_USUAL_X = 2


class Change(NamedTuple):
    """A change to a zone's size or a counter, of the card's `own` player or of the opponent.

    With a `corner`, the amount is so many times that number of the attacker. `needs` must be possible.
    """

    quantity: str
    own: bool
    amount: float
    corner: str = ""
    needs: Action | None = None


class Goal(NamedTuple):
    """The card's player wins once a quantity, their `own` or the opponent's, has risen or fallen so far."""

    quantity: str
    own: bool
    rising: bool
    limit: int


@dataclass
class Summary:
    """What a card's text does. `for_hits` and `for_kills` follow any friendly card's hits and won fights."""

    goals: tuple[Goal, ...] = ()
    opponent_goals: tuple[Goal, ...] = ()
    played: tuple[tuple[int, tuple[Change, ...]], ...] = ()  # by line
    each_turn: tuple[Change, ...] = ()
    hits: tuple[Change, ...] = ()
    at_times: tuple[Change, ...] = ()
    for_hits: tuple[Change, ...] = ()
    for_kills: tuple[Change, ...] = ()
    qualities: frozenset[str] = frozenset()
    may_attack: tuple[str, ...] = ()
    other_lines: int = 0
    is_red: bool = False
    is_spent: bool = False
    stacks: bool = False


@lru_cache(maxsize=4096)
def summary_of(face: Face) -> Summary:
    """Return the summary of a card's text."""
    return summarise(face.abilities)


@lru_cache(maxsize=4096)
def summarise(abilities: tuple[Ability, ...]) -> Summary:
    """Return the summary of some lines: a card's, or the extra rules."""
    found = Summary(is_red=any(ability.column == RED_TEXT for ability in abilities))
    for line, ability in enumerate(abilities):
        keys, own = ability.keys, ability.is_about_itself
        _add_goals(found, ability)
        changes = changes_of(ability)
        if isinstance(ability.body, WhenPlayed):
            found.played += ((line, changes),)
            for each in ability.line.walk():
                found.stacks |= isinstance(each, Stack) and isinstance(each.upper, This)
                found.is_spent |= isinstance(each, Destroy | PutInDiscard) and isinstance(each.cards, This)
        elif "when:hits" in keys and own:
            found.hits += changes
        elif "when:hits" in keys:
            found.for_hits += changes
        elif keys & {"would:beaten", "when:wins"} and not own:
            found.for_kills += changes
        elif keys & {"activate", "when:turn_start", "when:turn_end"}:
            found.each_turn += changes
        elif ability.effect is not None:
            found.at_times += changes
        elif own:
            found.qualities |= {key.removeprefix("value:") for key in keys}
        else:
            found.other_lines += not keys & {"rule:LoseIf", "rule:WinIf"}
    found.may_attack = tuple(each for each in ATTRIBUTES if may_attack(each) in found.qualities)
    return found


@lru_cache(maxsize=4096)
def is_for_own_side(ability: Ability) -> bool:
    """Return whether a continuous effect can reach none but its own player's cards."""
    group = getattr(ability.body.cards, "group", None) if isinstance(ability.body, Always) else None
    return ability.is_about_itself or bool(group and group.side and group.side.id == "you")


def _id(phrase: Phrase) -> str:
    return phrase.id if isinstance(phrase, Term) else ""


def _add_goals(found: Summary, ability: Ability) -> None:
    body = ability.body
    endings: list[tuple[bool, bool, Phrase]] = []  # whether "you" is the card's player, who wins, and when
    if isinstance(body, For) and isinstance(body.rule, WinIf | LoseIf):
        for bound in _sides(body.players, True):
            endings.append((bound, bound == isinstance(body.rule, WinIf), body.rule.conditions))
    for sentence in ability.effect.sentences if ability.effect else ():
        if isinstance(sentence, If):
            step = sentence.step
            own = not isinstance(step, Others) or True in _sides(step.players, True)
            for action in step.actions():
                if isinstance(action, WinTheGame | LoseTheGame):
                    endings.append((True, own == isinstance(action, WinTheGame), sentence.conditions))
    for you, wins, conditions in endings:
        for has in conditions.walk():
            if isinstance(has, Has):
                goal = _goal(has, _sides(has.player, you)[0] == wins)
                if wins:
                    found.goals += (goal,)
                else:
                    found.opponent_goals += (goal,)


def _goal(has: Has, own: bool) -> Goal:
    holding = has.holding
    if isinstance(holding, SomeCards | NoCards):
        quantity = holding.zone.id
    else:
        quantity = "counters" if isinstance(holding, SomeCounters | NoCounters) else "damage"
    if isinstance(holding, SomeCards | SomeCounters | SomeDamage):
        limit = holding.limit.value
        return Goal(quantity, own, holding.bound.id == "more", _USUAL_X if limit is None else limit)
    return Goal(quantity, own, False, 0)


def _sides(players: Phrase, you: bool) -> tuple[bool, ...]:
    """Return whom a phrase names, as `own` or not, given who "you" is."""
    return {"you": (you,), "all": (you, not you)}.get(_id(players), (not you,))


@lru_cache(maxsize=4096)
def changes_of(ability: Ability) -> tuple[Change, ...]:
    """Return what one use of an ability changes, costs included."""
    where = ability.line.where
    corners = [each.id for each in where.walk() if isinstance(each, Stat)] if where else []
    corner = next((each for each in corners if each in CORNERS), "")
    sentences = ability.effect.sentences if ability.effect else ()
    steps = [*ability.costs, *(each.step for each in sentences if not isinstance(each, Otherwise))]
    return tuple(each for step in steps for each in step_changes(step, True, corner))


def step_changes(step: Phrase, own: bool = True, corner: str = "") -> Iterator[Change]:
    """Give what one step of an effect changes."""
    if isinstance(step, May | Either):
        yield from step_changes(step.action if isinstance(step, May) else step.first, own, corner)
    elif isinstance(step, Others):
        for side in _sides(step.players, own):
            yield from step_changes(step.action, side, corner)
    elif isinstance(step, CardAction):
        yield from _card_changes(step, own)
    elif isinstance(step, Draw | Search | Discard | Gain | Lose | DealDamage | Heal):
        by = corner if step.count.value is None else ""
        count = 1 if by else _count(step)
        if isinstance(step, Gain | Lose):
            yield Change("counters", own, count if isinstance(step, Gain) else -count, by)
        elif isinstance(step, DealDamage):
            yield from (Change("damage", side, count, by) for side in _sides(step.player, own))
        elif isinstance(step, Heal):
            yield Change("damage", own, -count, by)
        else:
            count = -count if isinstance(step, Discard) else count
            yield Change(ADVANTAGE, own, count * (1.8 if isinstance(step, Search) else 0.9), by)
            yield Change("hand", own, count, by)
            yield Change("discard" if isinstance(step, Discard) else "deck", own, -count, by)
    else:  # steps within another, as in brackets or modes
        for inner in step.parts():
            yield from step_changes(inner, own, corner)


def _count(phrase: Phrase) -> int:
    count = getattr(phrase, "count", None)
    return 1 if count is None else _USUAL_X if count.value is None else int(count.value)


def _card_changes(action: CardAction, you: bool) -> Iterator[Change]:
    cards = action.cards
    group = getattr(cards, "group", None)
    place = cards.place if isinstance(cards, Top) else group.within.place if group and group.within else None
    count, needs = _count(cards), action if isinstance(cards, Choice) else None
    harms = isinstance(action, Destroy | PutInDiscard | TakeControl | ReturnToDeck | ReturnToHand | PutInto)
    if isinstance(action, PutInto):
        yield Change(action.place.pile.id, _sides(action.place.whose, you)[0], count, needs=needs)
    if place is not None:
        for own in _sides(place.whose, you):
            if harms or isinstance(action, PutIntoPlay):
                yield Change(place.pile.id, own, -count, needs=needs)
            if isinstance(action, ReturnToDeck | PutInDiscard):
                yield Change(
                    "discard" if isinstance(action, PutInDiscard) else "deck", own, count, needs=needs
                )
            elif isinstance(action, ReturnToHand | PutIntoPlay):
                yield Change(ADVANTAGE, own, 0.7 * count, needs=needs)
    elif isinstance(action, Stack) or not (group and group.side):
        yield Change(ADVANTAGE, you, 0.3 if not harms or isinstance(cards, Choice) else 0, needs=needs)
    else:
        own = _sides(group.side, you)[0]
        size = 1.5 if harms else 0.4
        if harms and group.noun.id == "rule":
            yield Change(RULE_CARD, own, -1, needs=needs)
            return
        helps = not harms and (own if isinstance(action, Grant) else isinstance(action, Ready))
        yield Change(ADVANTAGE, own, count * (size if helps else -size), needs=needs)
