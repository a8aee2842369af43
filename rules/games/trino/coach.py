"""How bots play TriNo.: find the red text that the deck is built on, and race towards it."""

from collections.abc import Sequence

from rules.effects import (
    CardAction,
    Context,
    Destroy,
    Discard,
    EffectCoach,
    Either,
    Grant,
    Rest,
    ReturnToDeck,
    ReturnToHand,
    Topic,
)
from rules.games.trino.battle import able_attackers
from rules.games.trino.field import Battle, Field, Manner, stands
from rules.games.trino.outlook import Outlook
from rules.games.trino.phrases import Stack
from rules.games.trino.reading import reading_of, step_yields, yields_of
from rules.games.trino.tactics import MANNERS, Tactics
from rules.kernel import Card, Option, Question

_GRAIN = 0.5  # cards that differ by less are equally good to search for, so that games differ


class TrinoCoach(EffectCoach[Field]):
    foresight = 1

    def stakes(self, question: Question) -> float:
        return 0.25

    def rate(self, game: Field, question: Question, options: list[Option]) -> Sequence[float]:
        seat = question.seat
        for option in options:
            if option.cards and not option.cards[0].known >> seat & 1:
                return [0] * len(options)
        outlook, verb = Outlook(game, seat), options[0].verb
        if isinstance(question.topic, Topic):
            return [self._for_effect(outlook, question.topic, option) for option in options]
        if verb == "take":
            return _searches(outlook, question.about, options)
        if verb in ("play", "activate", "discard"):
            return _plays(outlook, options)
        if verb == "attack":
            return _attackers(Tactics(outlook), question.about, options)
        if verb in ("attribute", "number", "target", "block", "corner"):
            return _in_battle(Tactics(outlook), question, options)
        return [0] * len(options)

    def _for_effect(self, outlook: Outlook, topic: Topic, option: Option) -> float:
        ctx, step = topic
        seat = outlook.seat
        if option.verb == "pass":
            return 0
        if isinstance(step, Either):
            return outlook.total(
                seat, step_yields(step.second if option.value == 1 else step.first), None, ctx
            )
        if step is None:
            return 0.01 + outlook.total(seat, yields_of(ctx.ability), None, ctx)
        if not option.cards:
            return (
                0.01
                + outlook.total(seat, step_yields(step), None, ctx)
                + self._sequel(outlook.game, ctx, step)
            )
        card = option.cards[0]
        if isinstance(step, CardAction):
            return self._on_card(outlook, ctx, step, card)
        return outlook.playing(card) * (-1 if isinstance(step, Discard) else 1)

    def _on_card(self, outlook: Outlook, ctx: Context, action: CardAction, card: Card) -> float:
        game, side = outlook.game, 1 if card.seat == outlook.seat else -1
        if not stands(card):
            worth = outlook.playing(card) if side > 0 else 1
            if isinstance(action, ReturnToDeck | ReturnToHand) and card.zone != "hand":
                return side * (1 + worth / 4)
            boon = self.card_boon(game, ctx, action, card, max(0.2, worth))
            return side * boon + outlook.total(outlook.seat, step_yields(action))
        worth = max(0.2, outlook.lasting(card))
        if isinstance(action, Stack | Grant) and side > 0:
            qualities = reading_of(card.face).qualities
            ready = card in able_attackers(game, card.seat)
            return (
                0.1 * worth
                + 0.3 * ready
                + 0.6 * ("unblockable" in qualities)
                + 0.5 * ("no_attack" not in qualities)
            )
        if isinstance(action, Rest) and game.state.turn_seat == card.seat:
            return -side * (0.1 + outlook.hit(card))
        if isinstance(action, Destroy) and game.has(card, "effect_proof"):
            return 0
        return side * self.card_boon(game, ctx, action, card, worth)

    def lead(self, game: Field, seat: int) -> float:
        return _standing(Outlook(game, seat)) - _standing(Outlook(game, 1 - seat))


def _standing(outlook: Outlook) -> float:
    """The weights are fitted to bots' games."""
    seat = outlook.seat
    done, cards = 1 - outlook.left[seat], len(outlook.fields[seat]) + 0.5 * len(outlook.hand)
    to_move = seat == outlook.game.state.turn_seat
    return 0.8 * done + 0.2 * cards + to_move * (0.3 + 0.3 * done) - 0.025 * max(0, outlook.shortfall)


def _cash(card: Card) -> int:
    """T7."""
    return sum(card.face.numbers.values())


def _replaces_itself(card: Card, worth: float) -> bool:
    """Whether playing it brings other cards to discard."""
    played = reading_of(card.face).played
    return worth > 0 and any(
        each[:2] == ("hand", True) and each.amount > 0 for _, ys in played for each in ys
    )


def _searches(outlook: Outlook, taken: Sequence[Card], options: list[Option]) -> list[float]:
    held = [*outlook.hand, *(card for card in taken if card.known >> outlook.seat & 1)]
    has_law = any(reading_of(card.face).goals for card in held)
    short = outlook.shortfall - sum(_cash(card) for card in held)

    def rating(card: Card) -> float:
        reading = reading_of(card.face)
        worth = outlook.playing(card)
        if reading.goals and has_law:
            worth = min(worth, 0)
        elif reading.played and any(ability.once for ability in card.face.abilities):
            worth -= 1.5 * sum(each.face is card.face for each in held)
        if short > 0:
            cash = 1 + 0.25 * min(short, _cash(card))
            worth = worth + 2 if _replaces_itself(card, worth) else max(worth, cash)
        return worth // _GRAIN * _GRAIN

    return [rating(option.cards[0]) if option.cards else -1 for option in options]


def _plays(outlook: Outlook, options: list[Option]) -> list[float]:
    game, seat = outlook.game, outlook.seat
    worths = {card: outlook.playing(card) for card in outlook.hand}
    short, to_cash = outlook.shortfall if game.state.turn_seat == seat else 0, []
    for card in sorted(worths, key=lambda card: worths[card] / (1 + _cash(card))):
        if short > 0 and _cash(card) and worths[card] < 10 and not _replaces_itself(card, worths[card]):
            to_cash.append(card)
            short -= _cash(card)

    def rating(option: Option) -> float:
        card = option.cards[0]
        if option.verb == "activate":
            return _activating(outlook, card, option.value if isinstance(option.value, int) else 0)
        worth = worths.get(card, 0)
        if option.verb == "discard":
            return 2 - worth / 10 if card in to_cash else -0.1 - max(0, worth)
        return -1 if card in to_cash else worth

    return [rating(option) if option.cards else 0 for option in options]


def _activating(outlook: Outlook, card: Card, line: int) -> float:
    game, ability = outlook.game, card.face.abilities[line]
    yields = yields_of(ability)
    paid = -sum(int(each.amount) for each in yields if each[:2] == ("counters", True))
    if outlook.shortfall and outlook.shortfall + paid > 0 < paid:
        return -1
    attacks = game.state.turn_seat == card.seat and able_attackers(game, card.seat)
    if not attacks and any(isinstance(each, Grant) for _, each in ability.targets):
        return -0.5
    gain = outlook.total(card.seat, yields, card, Context(game, card.seat, card, ability, line))
    # T6 lets an ability without a cost be used without end.
    return gain - 0.05 - 0.02 * max(0, game.state.turn_memo.get("handovers", 0) - 20)


def _attackers(tactics: Tactics, picked: Sequence[Card], options: list[Option]) -> list[float]:
    outlook = tactics.outlook
    able = able_attackers(outlook.game, tactics.seat)
    home = 0 if outlook.game.options["rested_may_block"] else 0.7 * outlook.blocking
    guards = len(outlook.fields[outlook.foe])
    best: dict[Card, float] = {}
    most = 0.0
    for gains in tactics.battles(able):
        # One that is blocked to no harm still lets another through.
        decoy = 0.5 * max(gains.values())
        order = sorted(able, key=gains.__getitem__)
        nets, total = {}, 0.0
        for place, card in enumerate(order):
            stays = place < guards and "no_block" not in reading_of(card.face).qualities
            nets[card] = (gains[card] or decoy) - (home if stays else 0) - 0.001
            total += gains[card] - (home if stays else 0) if nets[card] > 0 else 0
        if not best or total > most:
            best, most = nets, total
    left = [best[card] for card in able if card not in picked]
    everyone = max(left) + 0.01 if min(left) > 0 else min(left)
    return [
        best[option.cards[0]] if option.cards else everyone if option.verb == "attack_all" else 0
        for option in options
    ]


def _in_battle(tactics: Tactics, question: Question, options: list[Option]) -> list[float]:
    battle, about = tactics.game.battle, question.about
    side = 1 if question.seat == tactics.seat else -1
    if not all(stands(card) for card in about):
        return [0] * len(options)
    if isinstance(question.topic, Battle):
        return _targets(tactics, question.topic, about[0], options)
    if battle is None:
        totals = dict.fromkeys(("attribute", "number"), -1e9)
        for manner, gains in zip(MANNERS, tactics.battles(about), strict=True):
            total = 0.0
            for gain in gains.values():
                total += gain
            totals[manner.kind] = max(totals[manner.kind], total)
        return [totals[option.verb] for option in options]
    if options[0].verb == "block":
        return _blocks(tactics, battle, about[0], options)
    if options[0].verb != "corner":
        return [side * tactics.clash(about[0], about[1], Manner(option.verb)) for option in options]
    own = battle.fights[0].manner
    fights, attack = battle.fights[:1] if own else battle.fights, (own or battle.manner).attack
    corners = [str(option.value) for option in options]
    manners = [Manner("number", attack, each) if attack else Manner("number", each) for each in corners]
    return [side * tactics.outcome(battle, fights, manner) for manner in manners]


def _targets(tactics: Tactics, battle: Battle, attacker: Card, options: list[Option]) -> list[float]:
    taken = [fight.target for fight in battle.fights]
    targets = [option.cards[0] if option.cards else None for option in options]
    return [
        -0.1 if card and card in taken else tactics.fight(attacker, card, battle.manner) for card in targets
    ]


def _blocks(tactics: Tactics, battle: Battle, attacker: Card, options: list[Option]) -> list[float]:
    """A blocker is saved for a later attacker that would do more harm."""
    game, manner = tactics.game, battle.manner
    at = next(at for at, fight in enumerate(battle.fights) if fight.attacker is attacker)
    harm = tactics.fight(attacker, battle.fights[at].target, manner)
    later = [
        tactics.fight(fight.attacker, fight.target, manner)
        for fight in battle.fights[at + 1 :]
        if battle.is_on(fight) and not game.value(fight.attacker, "unblockable")
    ]
    blockers = sum(option.verb == "block" for option in options)
    saved = 0.8 * max(0, sorted(later)[-blockers]) if len(later) >= blockers else 0
    if tactics.is_last_stand(battle):
        harm, saved = harm + 10, saved * 1.25 + 10 * bool(saved) - 0.01
    return [
        harm - tactics.fight(attacker, option.cards[0], manner) - saved
        if option.cards
        else 0
        if option.verb == "pass"
        else -0.01 - max([0, *later])
        for option in options
    ]
