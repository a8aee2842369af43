"""Whole lines: the kinds of ability, and the limits that may stand before one."""

from collections.abc import Callable
from typing import Any

from rules.effects.phrases.cards import Cards, Fixed, One, This
from rules.effects.phrases.conditions import Conditions, Is, Quantity
from rules.effects.phrases.nouns import Deed, Fate, Happening, Occasion, Pile
from rules.effects.phrases.players import Players, Whose
from rules.effects.phrases.statics import Quality, Rule, SettingRule
from rules.effects.phrases.steps import Action, Effect
from rules.effects.runtime.context import Context
from rules.effects.syntax.phrase import Phrase, Term
from rules.kernel.table.state import Card, Event

_SPENT = ("ready", "rested", "marked")


class Limit(Phrase, frozen=True):
    """A condition before an ability, which says when it works."""

    def holds(self, ctx: Context) -> bool:
        """Return whether the ability may work now."""
        return True

    def still_holds(self, ctx: Context) -> bool:
        """Return whether a trigger that it allowed at the event may now resolve."""
        return self.holds(ctx)

    def cards_meant(self, ctx: Context) -> list[Card]:
        """Return what "that card" means because of it, in a line that has not yet acted on any."""
        return []


class Timing(Term, Limit, frozen=True):
    """`Timing("attack", "during an attack", "攻撃中", test)`. The test reads public facts only."""

    test: Callable[[Context], bool]

    def holds(self, ctx: Context) -> bool:
        return self.test(ctx)


class Once(Term, Limit, frozen=True):
    """Once a turn: for this `card`, even if it leaves and returns, or for all of a seat's of this `name`."""

    def memo(self, ctx: Context) -> str:
        if ctx.source is not None and self.id != "name":
            return f"used/{ctx.source.id}/{ctx.line}"
        key = ctx.game.terms.cards.first_printing(ctx.source.face).key if ctx.source else ""
        return f"used/{ctx.seat}/{key}/{ctx.line}"

    def holds(self, ctx: Context) -> bool:
        return self.memo(ctx) not in ctx.game.state.turn_memo

    def spend(self, ctx: Context) -> None:
        ctx.game.state.turn_memo[self.memo(ctx)] = 1


class OnceAGame(Once, frozen=True):
    """A match of several games keeps the number of this one under `game` in its memo."""

    def holds(self, ctx: Context) -> bool:
        memo = ctx.game.state.memo
        return memo.get(self.memo(ctx)) != memo.get("game", 1)

    def spend(self, ctx: Context) -> None:
        memo = ctx.game.state.memo
        memo[self.memo(ctx)] = memo.get("game", 1)


class OnTurn(Limit, frozen=True):
    whose: Whose
    en = "on {whose} turn"
    ja = "{whose}ターン"

    def holds(self, ctx: Context) -> bool:
        return ctx.game.state.turn_seat in self.whose.seats(ctx)


class While(Limit, frozen=True):
    conditions: Conditions
    en = "[while~if] {conditions}"
    ja = "{conditions}なら"

    def holds(self, ctx: Context) -> bool:
        return self.conditions.hold(ctx)

    def still_holds(self, ctx: Context) -> bool:
        """What this card was at the event counts, since the event may have ended its part or moved it.

        Being ready, rested or marked is asked again, as an earlier trigger may have used that up.
        """
        is_in_play = ctx.source is not None and ctx.game.in_play(ctx.source)
        return self.holds(ctx) or all(
            isinstance(each, Is)
            and isinstance(each.cards, This)
            and not (is_in_play and any(getattr(trait, "id", "") in _SPENT for trait in each.group.traits))
            for each in self.conditions.each
        )


class From(Limit, frozen=True):
    """The ability works while the card lies there, and not in play."""

    pile: Pile
    en = "from [your~the|] {pile}"
    ja = "{pile}から"

    def settled(self) -> Phrase | None:
        return None if self.pile.deck else self


class Prefix(Phrase, frozen=True):
    """One limit at the start of a line, with its comma."""

    limit: Limit
    en = "{limit},"
    ja = "【{limit}】"


class Body(Phrase, frozen=True):
    """What follows the limits. `keys` say under which names the game looks for it."""

    def keys(self) -> list[str]:
        raise NotImplementedError

    def concern(self) -> Callable[[Context, Any], bool]:
        """The test of whether it bears on what the game has in mind under those keys."""
        raise NotImplementedError

    def zones(self) -> tuple[str, ...]:
        """The zones out of play in which it works, though the line does not say "from"."""
        return ()

    def is_used_up_by(self, ctx: Context, card: Card) -> bool:
        """Whether a player who holds the line loses it by playing this card."""
        return False


class Resolves(Body, frozen=True):
    """An ability whose effect is carried out, as opposed to one that always holds."""

    effect: Effect

    def concern(self) -> Callable[[Context, Event], bool]:
        return self.answers

    def answers(self, ctx: Context, event: Event) -> bool:
        return True


def _is_subject(cards: Cards) -> bool:
    return isinstance(cards, Fixed) or (isinstance(cards, One) and cards.group.within is None)


def _about(cards: Cards, ctx: Context, event: Event) -> bool:
    card = ctx.game.by_id.get(event.card)
    return card is not None and cards.includes(ctx, card)


class WhenPlayed(Resolves, frozen=True):
    """Also the whole effect of a card that is used once and discarded."""

    en = "when played: {effect}"
    ja = "[プレイ時~プレイしたとき|プレイした時|プレイされたとき]：{effect}"

    def keys(self) -> list[str]:
        return ["when:played"]

    def answers(self, ctx: Context, event: Event) -> bool:
        return ctx.source is not None and event.card == ctx.source.id


class When(Resolves, frozen=True):
    """A trigger on something that happens to a card."""

    cards: Cards
    happening: Happening
    en = "[when~whenever] {cards} {happening}: {effect!m}"
    ja = "{cards}{happening}とき：{effect}"

    def settled(self) -> Phrase | None:
        return self if _is_subject(self.cards) else None

    def keys(self) -> list[str]:
        return [f"when:{self.happening.id}"]

    def answers(self, ctx: Context, event: Event) -> bool:
        return _about(self.cards, ctx, event)


class WhenPlayer(Resolves, frozen=True):
    """A trigger on something that a player does."""

    players: Players
    deed: Deed
    en = "[when~whenever] {players} {deed}: {effect!m}"
    ja = "{players}{deed}とき：{effect}"

    def keys(self) -> list[str]:
        return [f"when:{self.deed.id}"]

    def answers(self, ctx: Context, event: Event) -> bool:
        return event.seat in self.players.seats(ctx)


class At(Resolves, frozen=True):
    """A trigger at a point of the turn."""

    occasion: Occasion
    whose: Whose
    en = "at the {occasion} of {whose} turn: {effect}"
    ja = "{whose}ターンの{occasion}：{effect}"

    def keys(self) -> list[str]:
        return [f"when:{self.occasion.id}"]

    def answers(self, ctx: Context, event: Event) -> bool:
        return event.seat in self.whose.seats(ctx)


class Instead(Resolves, frozen=True):
    """An effect that replaces an event. The event is replaced if the effect's first step is done."""

    cards: Cards
    fate: Fate
    en = "if {cards} would {fate}, instead: {effect!m}"
    ja = "{cards}{fate}場合、代わりに：{effect}"

    def settled(self) -> Phrase | None:
        return self if _is_subject(self.cards) else None

    def keys(self) -> list[str]:
        return [f"would:{self.fate.id}"]

    def answers(self, ctx: Context, event: Event) -> bool:
        return _about(self.cards, ctx, event)


class Costs(Phrase, frozen=True):
    """What must be paid to use an activated ability."""

    each: tuple[Action, ...]
    en = "({each:,})"
    ja = "（{each:、}）"
    sample = "activate (discard 1): draw 1"


class Activate(Resolves, frozen=True):
    """An ability that its player chooses to use."""

    costs: Costs | None
    en = "activate {costs}: {effect}"
    ja = "起動{costs}：{effect}"

    def keys(self) -> list[str]:
        return ["activate"]


class Always(Body, frozen=True):
    """An ability that gives cards a quality for as long as it works."""

    cards: Fixed
    quality: Quality
    en = "always: {cards} {quality}"
    ja = "常時：{cards}{quality}"

    def keys(self) -> list[str]:
        return [f"value:{key}" for key in self.quality.keys()]  # noqa: SIM118

    def concern(self) -> Callable[[Context, Card], bool]:
        return self.cards.includes


class For(Body, frozen=True):
    """An ability that changes a rule for some players for as long as it works."""

    players: Players
    rule: Rule
    en = "for {players}: {rule!m}"
    ja = "{players}に適用：{rule}"

    def keys(self) -> list[str]:
        kinds = [f"rule:{kind.__name__}" for kind in type(self.rule).__mro__ if issubclass(kind, Rule)]
        return [*kinds, f"setting:{self.rule.setting.id}"] if isinstance(self.rule, SettingRule) else kinds

    def concern(self) -> Callable[[Context, int], bool]:
        return self.players.includes


class Where(Phrase, frozen=True):
    """The end of a line, which says what X is."""

    measure: Quantity
    en = ", where X is {measure}"
    ja = "。Xは{measure}に等しい"
    sample = "when played: draw X, where X is the number of enemy cards"


class Line(Phrase, frozen=True):
    """One whole ability: its limits, its body and what X is."""

    prefixes: tuple[Prefix, ...]
    body: Body
    where: Where | None
    en = ja = "{prefixes}{body}{where}"


WORDS = (
    Once("card", "once a turn", "1ターンに1回"),
    Once("name", "once a turn for all copies", "同名カード合わせて1ターンに1回"),
    OnceAGame("game", "once a game", "1ゲームに1回"),
    OnTurn,
    While,
    From,
    Prefix,
    WhenPlayed,
    When,
    WhenPlayer,
    At,
    Instead,
    Costs,
    Activate,
    Always,
    For,
    Where,
    Line,
)
