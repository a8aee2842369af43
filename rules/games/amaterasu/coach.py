"""How bots play Amaterasu: find a way through the enemy's field, and leave the best shield behind."""

from collections.abc import Mapping, Sequence
from functools import lru_cache
from math import comb
from typing import ClassVar

from rules.effects import (
    Ability,
    Action,
    CardAction,
    Context,
    Destroy,
    Discard,
    Draw,
    EffectCoach,
    Grant,
    Negate,
    PutInDiscard,
    Resolves,
    ReturnToDeck,
    ReturnToHand,
    Roll,
    TakeControl,
    ability_at,
)
from rules.games.amaterasu.battle import targets_of
from rules.games.amaterasu.chain import answered_link
from rules.games.amaterasu.characters import DIE_FACES
from rules.games.amaterasu.forecast import STRIKE, Forecast, chance_of_game
from rules.games.amaterasu.game import Amaterasu, Attack
from rules.games.amaterasu.match import games_to_win
from rules.games.amaterasu.phrases import BringBack, DealDamage, RollMore, Summon
from rules.games.amaterasu.teams import can_come_back, under_truce
from rules.kernel import Card, Event, Link, Option, Question


class AmaterasuCoach(EffectCoach[Amaterasu]):
    """Rates summons, attacks and effects by what they do to the forecast of the battle phase."""

    prices: ClassVar[Mapping[str, float]] = {
        "attack": 0.015,
        "technique": 1.0,
        "games_to_win": -STRIKE,
        "no_attack": -0.3,
        "direct": 1.0,
    }

    def stakes(self, question: Question) -> float:
        """Search for longer than usual: there are few questions, and dice take many samples to even out."""
        return 1.5

    def worth(self, game: Amaterasu, card: Card) -> float:
        """Return a card's worth for the rest of a game, which is lost only if it goes to the deck (A15)."""
        return 0.2 + 0.015 * card.face.numbers["attack"] + 0.1 * len(card.face.abilities)

    def rate_play(self, game: Amaterasu, question: Question, options: list[Option]) -> Sequence[float]:
        ratings = [self._rate(game, question, option) for option in options]
        summons = [each for each, option in zip(ratings, options, strict=True) if option.verb == "summon"]
        if max(summons, default=0) <= 0:
            return ratings
        # What an effect is good for shows only once the field is complete.
        most = max(summons) * 0.9
        return [
            min(each, most) if option.verb == "activate" else each
            for each, option in zip(ratings, options, strict=True)
        ]

    def _rate(self, game: Amaterasu, question: Question, option: Option) -> float:
        seat, verb = question.seat, option.verb
        if verb == "pass":
            return 0
        if verb == "use" and isinstance(question.topic, dict):
            link: Link = question.topic[option]
            return 0.01 + self._expected_gain(game, game.chain.context(link), seat)
        if verb in ("strike", "player"):
            return STRIKE + (_nearness_of_turn(game, option.value) if isinstance(option.value, int) else 0)
        if not option.cards or not option.cards[0].known >> seat & 1:
            return 0
        card = option.cards[0]
        if verb == "summon":
            kept = 0.5 if any(ability.hidden for ability in card.face.abilities) else 0
            return 0.2 + _summon_gain(game, card) - kept
        if verb == "activate" and isinstance(option.value, int):
            ctx = Context(game, seat, card, ability_at(game, card.face, option.value), option.value)
            again = (card.id, option.value) in game.state.turn_state.activated
            return self._expected_gain(game, ctx, seat) - (1.5 if again else 0.02)
        if verb == "attack":
            return max(
                [self._attack_gain(game, card, target) for target in targets_of(game, card)], default=0
            )
        if verb == "fight" and game.on_field(question.about[0]):
            return self._attack_gain(game, question.about[0], card)
        return 0

    def _expected_gain(self, game: Amaterasu, ctx: Context, seat: int) -> float:
        """Return the seat's gain from an ability and its costs, on average if it rolls a die."""
        ability, total = ctx.ability, 0.0
        rolls = range(1, DIE_FACES + 1) if _rolls(ability) else range(1)
        if ability.effect is not None:
            for ctx.roll in rolls:
                total += self.effect_gain(game, ctx, ability.effect, seat) / len(rolls)
        for cost in ability.costs:
            total += self.step_gain(game, ctx, cost, seat)
        return total

    # Battle

    def _attack_gain(self, game: Amaterasu, attacker: Card, target: Card | int) -> float:
        if not isinstance(target, Card):
            return STRIKE
        attack, defence = game.value(attacker, "attack"), game.value(target, "attack")
        defence += self._gain_when_attacked(game, attacker, target)
        if attack < defence or game.value(target, "battle_proof"):
            return -2
        forecast = Forecast(game)
        before = forecast.strength()
        if attack == defence and not game.value(attacker, "battle_proof"):
            del forecast.attack[attacker], forecast.attack[target]
            gain = forecast.strength() - before + (0.9 + attack / 50 if before > STRIKE else -0.05)
        else:
            gain = 0.5 + (1 if before > STRIKE else 0) + defence / 200 - attack / 1000
        events = (
            Event("attacked", target.seat, target.id, attacker.id),
            Event("destroyed", target.seat, target.id, attacker.id),
            Event("prevails", attacker.seat, attacker.id, target.id),
        )
        met, destroyed, won = (self._trigger_gain(game, event, attacker, target) for event in events)
        after = gain + destroyed + won
        if before > STRIKE and gain > 0 and any(card is not attacker for card in forecast.attackers()):
            after = max(after, 0.3 + after / 100)  # a fight that ends this yokai's sweep is left for last
        return after + (met if met < -0.5 else 0)

    def _triggers(self, game: Amaterasu, event: Event) -> list[Context]:
        """Return what an event would set off among the yokai that everyone sees."""
        found = []
        for card, ability, line in game.abilities.active.get("when:" + event.name, ()):
            if card is not None and not ability.zones and game.on_field(card):
                ctx = Context(game, card.seat, card, ability, line, event)
                if (
                    isinstance(ability.body, Resolves)
                    and ability.body.answers(ctx, event)
                    and ability.holds(ctx)
                ):
                    found.append(ctx)
        return found

    def _gain_when_attacked(self, game: Amaterasu, attacker: Card, target: Card) -> int:
        """Return the attack that a yokai would gain by being attacked."""
        total = 0
        for ctx in self._triggers(game, Event("attacked", target.seat, target.id, attacker.id)):
            for action in _actions(ctx.ability):
                if isinstance(action, Grant) and "attack" in action.quality.keys():  # noqa: SIM118
                    boosted = action.cards.every(ctx)
                    if target in boosted or not boosted:
                        total += action.quality.amount(ctx, "attack")
        return total

    def _trigger_gain(self, game: Amaterasu, event: Event, attacker: Card, target: Card) -> float:
        """Return what the triggers of one event of a fight would do for the attacker's team."""
        triggers = self._triggers(game, event)
        real, game.attack = game.attack, Attack(attacker, target)  # for effects about "the attacker"
        try:
            return sum(self._expected_gain(game, ctx, attacker.seat) for ctx in triggers)
        finally:
            game.attack = real

    # Effects

    def card_boon(self, game: Amaterasu, ctx: Context, action: CardAction, card: Card, worth: float) -> float:
        if isinstance(action, Summon):
            return 0.2 + _summon_gain(game, card) if card.known >> ctx.seat & 1 else 0.5
        if not game.on_field(card):
            if isinstance(action, ReturnToDeck):
                return -worth
            return (
                -0.02 if isinstance(action, PutInDiscard) else super().card_boon(game, ctx, action, card, 0.2)
            )
        forecast = Forecast(game)
        before, boon = forecast.strength(), 0.0
        if isinstance(action, Destroy) and game.value(card, "effect_proof"):
            return 0
        if isinstance(action, Destroy | PutInDiscard | ReturnToHand | ReturnToDeck | TakeControl):
            boon = -worth if isinstance(action, ReturnToDeck) else -0.1 - worth / 10
            del forecast.attack[card]
        elif isinstance(action, Grant):
            for key in action.quality.keys():  # noqa: SIM118
                amount = action.quality.amount(ctx, key)
                boon += 0.1 * amount * self.price(key)
                if key == "attack":
                    forecast.attack[card] = max(1, forecast.attack[card] + amount)
                elif key == "no_attack":
                    forecast.idle.add(card)
                elif key == "direct" and card not in forecast.idle and not game.value(card, key):
                    boon += STRIKE / 2
        else:
            return super().card_boon(game, ctx, action, card, worth)
        change = forecast.strength() - before
        return boon + (change if game.teams[card.seat] == game.teams[forecast.seat] else -change)

    def player_boon(self, game: Amaterasu, ctx: Context, action: Action) -> float:
        if isinstance(action, DealDamage):
            own = game.teams[ctx.seat]
            seats = [seat for seat in action.players.seats(ctx) if not under_truce(game, seat)]
            hurts_own = any(game.teams[seat] == own for seat in seats)
            return -STRIKE if hurts_own else STRIKE if seats else 0
        if isinstance(action, BringBack):
            return STRIKE if can_come_back(game, ctx.seat) else 0
        if isinstance(action, RollMore):
            return 0.7 * action.count.of(ctx) if action.possible(ctx) else 0
        if isinstance(action, Draw):
            return min(action.count.of(ctx), len(game.cards("deck", ctx.seat)))
        if isinstance(action, Discard):
            return -0.02 * action.count.of(ctx)
        if isinstance(action, Roll):
            return 0
        if isinstance(action, Negate):
            return self._negation_gain(game, ctx)
        return super().player_boon(game, ctx, action)

    def _negation_gain(self, game: Amaterasu, ctx: Context) -> float:
        link = answered_link(ctx)
        if link is None or link.negated or game.teams[link.seat] == game.teams[ctx.seat]:
            return -0.5
        answered = game.chain.context(link)
        if answered.ability.effect is None or any(
            isinstance(each, Negate | Summon) for each in _actions(answered.ability)
        ):
            return 1
        return max(0.1, -self._expected_gain(game, answered, ctx.seat))

    def lead(self, game: Amaterasu, seat: int) -> float:
        own = game.teams[seat]
        rival = max(
            (each for each in game.seats if game.teams[each] != own),
            key=lambda each: game.counter(each, "games_won"),
        )
        needs = [max(1, games_to_win(game, each) - game.counter(each, "games_won")) for each in (seat, rival)]
        this_game = chance_of_game(game, seat)
        if_taken, if_lost = _chance_of_match(needs[0] - 1, needs[1]), _chance_of_match(needs[0], needs[1] - 1)
        odds = this_game * if_taken + (1 - this_game) * if_lost
        ahead = 2 * odds - 1
        return ahead / (1 - abs(ahead))


def _chance_of_match(own: int, theirs: int) -> float:
    """A9: return the chance of taking so many even games before the other team takes its own number."""
    games = own + theirs - 1
    return sum(comb(games, taken) for taken in range(own, games + 1)) / (1 << games)


def _summon_gain(game: Amaterasu, card: Card) -> float:
    """Return what a yokai adds to its team by being on the field."""
    if game.teams[card.seat] != game.teams[game.state.turn_seat]:
        return card.face.numbers["attack"] / 50
    forecast = Forecast(game)
    before = forecast.strength()
    forecast.attack[card] = card.face.numbers["attack"]
    return forecast.strength() - before


def _nearness_of_turn(game: Amaterasu, seat: int) -> float:
    """The sooner a player's turn comes, the more it matters whether they are in."""
    order = game.state.order
    return -0.1 * ((order.index(seat) - order.index(game.state.turn_seat)) % len(order))


@lru_cache(maxsize=1024)
def _actions(ability: Ability) -> tuple[Action, ...]:
    return tuple(each for each in ability.line.walk() if isinstance(each, Action))


def _rolls(ability: Ability) -> bool:
    return any(isinstance(each, Roll) for each in _actions(ability))
