"""Winning at the end of a turn, and each sponsor's meter: C5 to C8."""

from collections.abc import Iterator
from typing import Any

from msgspec.structs import replace

from rules.effects import (
    Ability,
    ChainGame,
    Condition,
    Conditions,
    Context,
    Group,
    Phrase,
    Reaches,
    ReachesSigned,
    Resolves,
    Sentence,
    ThereAre,
    WinIf,
    WinTheGame,
    write,
)
from rules.games.cyberpunk.card_types import VICTORY
from rules.games.cyberpunk.in_play import standing, style_total
from rules.kernel import Event, Flow, Wording


class Possession(Phrase, frozen=True):
    """One card of a list such as "a bar, a clinic and a store"."""

    group: Group
    en = "[a~an] {group!1}"
    ja = "{group}"

    def settled(self) -> Phrase | None:
        return None if self.group.side or self.group.within else self


class YouHave(Condition, frozen=True):
    """The condition that a seat has each of some cards in play."""

    each: tuple[Possession, ...]
    en = "you have {each:,}"
    ja = "自分の場に{each:、}が存在する"

    def holds(self, ctx: Context) -> bool:
        own = [card for zone in ctx.game.play_zones for card in ctx.game.cards(zone, ctx.seat)]
        return all(any(wanted.group.describes(ctx, card) for card in own) for wanted in self.each)


def wins(phrase: Phrase) -> bool:
    """Return whether a phrase can win the game."""
    return any(isinstance(each, WinTheGame | WinIf) for each in phrase.walk())


def judge_turn(game: ChainGame, seat: int) -> Flow[None]:
    """C16: resolve the end-of-turn effects, and then check for a win, the turn player's first (C8)."""
    game.note("C16")
    game.abilities.notice(Event("turn_end", seat))  # for the steps that have been put off until now
    yield from _end_of_turn(game, seat, victories=False)
    for rule, way, points in (
        ("C5", "ops", game.counter(seat, "ops")),
        ("C6", "style", style_total(game, seat)),
    ):
        if points >= game.setting(seat, f"{way}_to_win"):
            game.note(rule, f"enough_{way}", seat=seat, count=points)
            game.finish([seat], rule)
    yield from _end_of_turn(game, seat, victories=True)


def _end_of_turn(game: ChainGame, seat: int, victories: bool) -> Flow[None]:
    for ctx in game.chain.set_off_by(Event("turn_end", seat)):
        if (ctx.ability.column == VICTORY) == victories:
            game.state.pending.append(game.chain.link(ctx))
    yield from game.settle()


def meters(game: ChainGame, seat: int) -> list[dict[str, Any]]:
    """Return each line of the sponsor's victory: its `text`, the `moment` of its check, and its `goals`."""
    return [
        {
            "text": ability.text,
            "moment": _moment(ability),
            "goals": [
                _goal(Context(game, seat, card, ability, line), each) for each in conditions_of(ability)
            ],
        }
        for card in standing(game, seat, "sponsor")
        for line, ability in enumerate(card.face.abilities)
        if ability.column == VICTORY
    ]


def _worded(phrase: Phrase, ability: Ability) -> Wording:
    english, japanese = (write(phrase, language, ability.japanese) for language in ("en", "ja"))
    return Wording(english[0].upper() + english[1:].rstrip(":"), japanese.rstrip("："))


def _moment(ability: Ability) -> Wording | None:
    body = ability.body
    return _worded(replace(body, effect=None), ability) if isinstance(body, Resolves) else None


def conditions_of(ability: Ability) -> Iterator[Condition]:
    """Give the conditions on which a win hangs. A list of cards gives one for each card."""
    asides = (each for each in ability.line.walk() if isinstance(each, Sentence) and not wins(each))
    ignored = {id(part) for aside in asides for part in aside.walk()}
    for phrase in ability.line.walk():
        for each in phrase.each if isinstance(phrase, Conditions) and id(phrase) not in ignored else ():
            yield from (YouHave((one,)) for one in each.each) if isinstance(each, YouHave) else (each,)


def _goal(ctx: Context, condition: Condition) -> dict[str, Any]:
    """Return one line of a meter. `now`, `goal` and `missing` are None if the condition is no number."""
    met, now, goal = condition.holds(ctx), None, None
    shown: Phrase = condition
    if isinstance(condition, Reaches | ReachesSigned):
        shown, now, goal = condition.measure, condition.measure.of(ctx), condition.limit.of(ctx)
    elif isinstance(condition, ThereAre):
        shown, now, goal = condition.group, len(condition.group.cards(ctx)), condition.limit.of(ctx)
    elif isinstance(condition, YouHave):
        shown = condition.each[0]
    missing = None if now is None or goal is None else 0 if met else abs(goal - now)
    percent = 100 if met else max(0, 100 - -(-100 * missing // abs(goal))) if missing and goal else 0
    text = ctx.ability.in_words(shown)
    return {"text": text, "met": met, "now": now, "goal": goal, "missing": missing, "percent": percent}
