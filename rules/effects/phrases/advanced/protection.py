"""Keeping things from happening: qualities against a kind of card, negating one kind, and bans."""

from collections.abc import Callable, Mapping
from typing import Any, ClassVar

from rules.effects.phrases.advanced.bases import Carried, Carrier
from rules.effects.phrases.advanced.events import NumberPlayed
from rules.effects.phrases.advanced.moments import InAnswerTo
from rules.effects.phrases.advanced.timing import give_to_players
from rules.effects.phrases.groups import Group
from rules.effects.phrases.lines import Body, For, Line
from rules.effects.phrases.nouns import Duration
from rules.effects.phrases.player_verbs import Instant, Negate
from rules.effects.phrases.players import YOU, Players, PlayerTerm
from rules.effects.phrases.statics import CannotPlay, Flag, Quality, Rule
from rules.effects.phrases.steps import Action
from rules.effects.phrases.tokens import Amount
from rules.effects.runtime.against import UNTARGETABLE, given_by
from rules.effects.runtime.context import Context
from rules.effects.runtime.set_lines import HELD
from rules.effects.syntax.phrase import Phrase, Term, write
from rules.kernel.flow.questions import Flow
from rules.kernel.table.state import Card


class _Kind(Body, frozen=True):
    """Keeps the group of an `Against` where the runtime can find it."""

    group: Group
    en = ja = "{group}"

    def keys(self) -> list[str]:
        return []

    def concern(self) -> Callable[[Context, Any], bool]:
        return lambda ctx, matter: False


class Against(Quality, Carrier, frozen=True):
    """A quality that names a kind of card. A subclass has an `id`, for `kinds_against`, and its wordings."""

    group: Group
    id: ClassVar[str]

    def settled(self) -> Phrase | None:
        has_x = any(isinstance(each, Amount) and each.value is None for each in self.group.walk())
        return None if has_x or self.group.within else self

    def keys(self) -> list[str]:
        return [self.id, f"{self.id}/{write(self.group, 'en')}"]

    def keys_given(self, ctx: Context) -> list[str]:
        return [*self.keys(), given_by(self.keys()[1], ctx.seat)]

    def carried(self, japanese: Mapping[str, str]) -> Carried:
        return Carried(self.keys()[1], [Line((), _Kind(self.group), None)])


class CannotBeTargetedBy(Against, frozen=True):
    id = UNTARGETABLE
    en = "cannot be targeted by {group!m}"
    ja = "は{group}の[効果の~]対象にならない"
    sample = "always: this cannot be targeted by enemy cards"


class Prevent(Instant, frozen=True):
    """The whole effect of a replacement that puts nothing in the event's place."""

    en = "[prevents|prevent] that"
    ja = "それを防ぐ"
    sample = "once a turn, if this would be destroyed, instead: prevent that"

    def apply(self, ctx: Context) -> bool:
        return True


class NegateKind(Negate, frozen=True):
    """Negates the effect below it on the chain, if that is of one kind of card."""

    group: Group
    en = "[negates|negate] the {group!1} that this answers"
    ja = "直前の{group}を無効にする"

    def settled(self) -> Phrase | None:
        return None if self.group.within else self

    def reaches(self, ctx: Context, id: int) -> bool:
        return id in ctx.game.by_id and self.group.describes(ctx, ctx.game.by_id[id])


class Answered(PlayerTerm, frozen=True):
    """The player of the effect that this one answers."""

    sample = "when played: negate the effect that this answers unless that effect's player discards 1"

    def seats(self, ctx: Context) -> list[int]:
        links = (link for link in reversed(ctx.game.state.chain) if (link.card, link.line) != _own(ctx))
        return [link.seat for link in links][:1]


def _own(ctx: Context) -> tuple[int, int] | None:
    return None if ctx.source is None else (ctx.source.id, ctx.line)


class CannotDraw(Rule, frozen=True):
    en = "[you~] cannot draw [cards~]"
    ja = "カードを[引けない~ドローできない|引くことができない]"


class CannotSearch(Rule, frozen=True):
    en = "[you~] cannot search"
    ja = "サーチできない"


class PlayLimit(CannotPlay, frozen=True):
    """Limits how many cards of some kind a player plays in a turn. `played` counts them."""

    count: Amount
    played: NumberPlayed | None = None
    en = "[you~] cannot play more than {count} {group} [a~each|per] turn"
    ja = "{group}を1ターンに{count}枚までしかプレイできない"
    sample = "for all players: cannot play more than 2 cards a turn"

    def settled(self) -> Phrase | None:
        return super().settled() and PlayLimit(self.group, self.count, NumberPlayed(YOU, self.group))

    def bans(self, ctx: Context, card: Card) -> bool:
        is_reached = self.played is not None and self.played.of(ctx) >= self.count.of(ctx)
        return is_reached and super().bans(ctx, card)


class Ban(Term, frozen=True):
    """What players can be kept from for a while: `draw` or `search`."""


class Bar(Action, Carrier, frozen=True):
    players: Players
    ban: Ban
    duration: Duration
    en = "{players} {ban} {duration}"
    ja = "{duration}、{players}は{ban}"
    sample = "when played: your opponent cannot search until your next turn"

    def carried(self, japanese: Mapping[str, str]) -> Carried:
        line = Line((), For(YOU, CannotDraw() if self.ban.id == "draw" else CannotSearch()), None)
        return Carried(HELD + write(line, "en"), [line])

    def run(self, ctx: Context) -> Flow[bool]:
        return give_to_players(ctx, self, self.players, self.duration)


WORDS = (
    *(CannotBeTargetedBy, Prevent, CannotDraw, CannotSearch, Bar),
    Ban("draw", "cannot draw [cards~]", CannotDraw.ja),
    Ban("search", "cannot search", CannotSearch.ja),
    Flag("enemy_proof", "cannot be destroyed by enemy effects", "は相手の効果では破壊されない"),
    Flag("no_activate", "cannot use activated abilities", "は起動能力を使えない"),
)
# These need the common `Negate`.
NEGATING_WORDS = (
    NegateKind,
    InAnswerTo,
    Answered("answered", "that effect's player", "その効果のプレイヤー"),
)
