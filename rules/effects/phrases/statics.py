"""What holds for a while: qualities of cards, and changes to the rules."""

from rules.effects.phrases.conditions import Conditions
from rules.effects.phrases.groups import Group
from rules.effects.phrases.nouns import Setting, Stat
from rules.effects.phrases.tokens import Amount, Signed
from rules.effects.runtime.context import Context
from rules.effects.syntax.phrase import Phrase, Term
from rules.kernel.table.state import Card


class Quality(Phrase, frozen=True):
    """Follows the cards that have it, and comes down to amounts that `game.value` adds up."""

    def keys(self) -> list[str]:
        raise NotImplementedError

    def amount(self, ctx: Context, key: str) -> int:
        return 1

    def keys_given(self, ctx: Context) -> list[str]:
        """Return the keys of the modifiers by which a step gives it."""
        return self.keys()

    def as_given(self) -> "Quality":
        """Return the quality as a step words it: a card "has" a keyword, but "gains" it for a turn."""
        return self


class Flag(Term, Quality, frozen=True):
    """Read with `game.value(card, id)`: `Flag("no_guard", "cannot guard", "はガードできない")`."""

    def keys(self) -> list[str]:
        return [self.id]


class Change(Phrase, frozen=True):
    """A signed change to one number, such as "+1 HP"."""

    by: Signed
    stat: Stat
    en = "{by} {stat}"
    ja = "{stat}を{by}"


class Boost(Quality, frozen=True):
    """The quality of having some numbers changed."""

    changes: tuple[Change, ...]
    en = "[gets|get] {changes:and}"
    ja = "の{changes:、}する"

    def keys(self) -> list[str]:
        return list(dict.fromkeys(change.stat.id for change in self.changes))

    def amount(self, ctx: Context, key: str) -> int:
        total = 0
        for change in self.changes:
            if change.stat.id == key:
                total += change.by.of(ctx)
        return total


class Rule(Phrase, frozen=True):
    """A change to a rule of the game.

    Follows "for all players:". In it, "you" is the player whom it binds. See `game.rules_for`.
    """


class DrawInstead(Rule, frozen=True):
    count: Amount
    usual: Amount
    en = "draw {count} [card|cards~] instead of {usual}"
    ja = "カードを{usual}枚引く代わりに{count}枚引く"
    sample = "for you: draw 2 instead of 1"


class DrawInsteadOfSearching(Rule, frozen=True):
    en = "draw instead of searching"
    ja = "サーチする代わりにカードを引く"


class SettingRule(Rule, frozen=True):
    """A rule that changes one of the game's settings, such as the hand limit."""

    setting: Setting

    def applied(self, ctx: Context, value: int) -> int:
        raise NotImplementedError


class SettingIs(SettingRule, frozen=True):
    value: Amount
    en = "{setting} [is~are] {value}"
    ja = "{setting}は{value}になる"

    def applied(self, ctx: Context, value: int) -> int:
        return self.value.of(ctx)


class SettingBy(SettingRule, frozen=True):
    by: Signed
    en = "{setting} {by}"
    ja = "{setting}を{by}する"

    def applied(self, ctx: Context, value: int) -> int:
        return value + self.by.of(ctx)


class SettingDownTo(SettingBy, frozen=True):
    """A number that is below the floor already stays as it is."""

    floor: Amount
    en = "{setting} {by}, to a minimum of {floor}"
    ja = "{setting}を{by}する（最低{floor}）"

    def settled(self) -> Phrase | None:
        return self if self.by.sign < 0 else None

    def applied(self, ctx: Context, value: int) -> int:
        return max(super().applied(ctx, value), min(value, self.floor.of(ctx)))


class CannotPlay(Rule, frozen=True):
    """A game that lists it asks `game.forbids` of each card that stays in play."""

    group: Group
    en = "[you~] cannot play {group!m}"
    ja = "{group}をプレイできない"

    def settled(self) -> Phrase | None:
        return None if self.group.within or self.group.zones else self

    def bans(self, ctx: Context, card: Card) -> bool:
        """Return whether it keeps `ctx.seat` from playing a card now."""
        return self.group.describes(ctx, card)


class LoseIf(Rule, frozen=True):
    conditions: Conditions
    en = "[you~] lose if {conditions}"
    ja = "{conditions}なら敗北する"


class WinIf(Rule, frozen=True):
    conditions: Conditions
    en = "[you~] win if {conditions}"
    ja = "{conditions}なら勝利する"


WORDS = (
    *(Change, Boost, DrawInstead, DrawInsteadOfSearching, SettingIs, SettingBy, SettingDownTo, LoseIf, WinIf),
    Flag("silenced", "[loses its|lose their] effects", "は効果を失う"),
    Flag("shrouded", "cannot be targeted by enemy effects", "は相手の効果の対象にならない"),
    Flag("effect_proof", "cannot be destroyed by effects", "は効果では破壊されない"),
    Flag("marked", "[is|are] marked", "に印をつける"),
)
