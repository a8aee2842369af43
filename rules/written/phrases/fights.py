"""Cards that deal damage by one of their numbers, to a card, to a player or to each other."""

from rules.effects.phrases.advanced.damage import damage_of
from rules.effects.phrases.cards import Cards, Fixed
from rules.effects.phrases.nouns import Stat
from rules.effects.phrases.players import Players
from rules.effects.phrases.steps import Action
from rules.effects.phrases.tokens import Amount
from rules.effects.runtime.context import Context
from rules.effects.runtime.damage import Victim, deal_damage
from rules.kernel.flow.questions import Flow
from rules.kernel.table.state import Card
from rules.written.phrases.cards import TARGET, THE_CHOSEN, THE_TARGET


def _victims(ctx: Context, cards: Cards) -> Flow[list[Victim]]:
    """The target of a move may be a player."""
    if cards == THE_TARGET and ctx.picks.get(TARGET) == [] and ctx.player is not None:
        return [ctx.player]
    return [*(yield from cards.pick(ctx, lambda card: damage_of(ctx).can_hurt(ctx.game, card)))]


class _Strike(Action, frozen=True):
    dealers: Fixed
    stat: Stat

    def blows(self, ctx: Context, dealers: list[Card], victims: list[Victim]) -> list[tuple[Card, Victim]]:
        """Return who deals damage to whom."""
        return [(dealer, victim) for dealer in dealers for victim in victims]

    def strike(self, ctx: Context, victims: list[Victim]) -> Flow[bool]:
        """Deal all the damage at once, by the numbers as they were before any of it."""
        game = ctx.game
        dealers = [card for card in self.dealers.every(ctx) if game.in_play(card)]
        blows = [(*each, game.value(each[0], self.stat.id)) for each in self.blows(ctx, dealers, victims)]
        dealt = 0
        for dealer, victim, amount in blows:
            dealt += yield from deal_damage(game, victim, amount, ctx.rule, dealer)
        return dealt > 0


class StrikeCards(_Strike, frozen=True):
    victims: Cards
    en = "{dealers} [deals|deal] damage equal to [its|their] {stat} to {victims}"
    ja = "{dealers}は{victims}に{stat}[と同じ~分の|ぶんの]ダメージを与える"

    def run(self, ctx: Context) -> Flow[bool]:
        return (yield from self.strike(ctx, (yield from _victims(ctx, self.victims))))


class StrikePlayers(_Strike, frozen=True):
    victims: Players
    en, ja = StrikeCards.en, StrikeCards.ja

    def run(self, ctx: Context) -> Flow[bool]:
        return (yield from self.strike(ctx, [*(yield from self.victims.pick(ctx))]))


class Fight(StrikeCards, frozen=True):
    en = "{dealers} and {victims} deal damage equal to their {stat} to each other"
    ja = "{dealers}と{victims}は互いに{stat}[と同じ~分の|ぶんの]ダメージを与える"

    def blows(self, ctx: Context, dealers: list[Card], victims: list[Victim]) -> list[tuple[Card, Victim]]:
        blows = super().blows(ctx, dealers, victims)
        return [*blows, *((victim, dealer) for dealer, victim in blows if isinstance(victim, Card))]


class ChosenFight(Fight, frozen=True, kw_only=True):
    """A move's card fights its target."""

    stat: Stat
    dealers: Fixed = THE_CHOSEN
    victims: Cards = THE_TARGET
    en = "each deals damage equal to its {stat} to the other"
    ja = "互いに{stat}[と同じ~分の|ぶんの]ダメージを与える"


class DamageTarget(Action, frozen=True):
    count: Amount
    en = "[deals|deal] {count} damage to the target"
    ja = "対象に{count}[~点の|点]ダメージを与える"

    def run(self, ctx: Context) -> Flow[bool]:
        dealt = 0
        for victim in (yield from _victims(ctx, THE_TARGET)):
            dealt += yield from deal_damage(ctx.game, victim, self.count.of(ctx), ctx.rule)
        return dealt > 0


WORDS = (StrikeCards, StrikePlayers, Fight)
RULE_WORDS = (ChosenFight, DamageTarget)
