"""How bots play NEGICA: keep events open and led, and attack where the best defence still loses something."""

from collections.abc import Mapping, Sequence
from math import ceil
from typing import ClassVar

from rules.effects import (
    Action,
    AddCounters,
    CardAction,
    Context,
    Draw,
    EffectCoach,
    Grant,
    Ready,
    RemoveCounters,
    Rest,
    ReturnToHand,
)
from rules.games.negica.attributes import has_attribute
from rules.games.negica.forecast import LEVEL, Forecast, Tag
from rules.games.negica.game import Negica
from rules.games.negica.phrases import DealDamage, Heal
from rules.games.negica.sabotage import attackers, can_tag
from rules.kernel import Card, Option, Question

_COMMAND = 0.6
_NEVER = -5.0
_LATE = 15  # cards in the deck, below which there is no time to wait for more staff
_TURN_SAVED = 0.12  # low, since a helper cannot guard, and an event without guards is soon lost
_WORTH_SEARCHING = ("ask.break", "ask.leader", "ask.sabotage", "ask.partner", "ask.guard")


class NegicaCoach(EffectCoach[Negica]):
    """The coach of NEGICA. Ratings are in cards."""

    prices: ClassVar[Mapping[str, float]] = {
        "sabotage": 0.25,
        "hp": 0.15,
        "level": 1.0,
        "difficulty": -0.4,
        "customers": 0.4,
        "win_levels": -LEVEL,
        "hand_limit": 0.05,
        "characters_per_turn": 0.1,
        "no_attack": -0.4,
        "no_guard": -0.4,
        "no_ready": -0.5,
    }

    def __init__(self, game: Negica | None = None) -> None:
        self._kept = None if game is None else Forecast(game, self.worth)

    def _forecast(self, game: Negica) -> Forecast:
        return self._kept or Forecast(game, self.worth)

    def rate(self, game: Negica, question: Question, options: list[Option]) -> Sequence[float]:
        """A coach is made for each question, so that all its options are rated from one forecast."""
        return EffectCoach.rate(type(self)(game), game, question, options)

    def stakes(self, question: Question) -> float:
        """Looking ahead pays in opening an event and in fights, and seldom in what to play from hand."""
        return 0.4 if question.prompt.key in _WORTH_SEARCHING else 0

    def worth(self, game: Negica, card: Card) -> float:
        face = card.face
        if face.type == "character":
            numbers = face.numbers
            return 0.5 + 0.25 * numbers["sabotage"] + 0.15 * numbers["hp"] + 0.1 * len(face.abilities)
        if face.type == "command":
            return _COMMAND
        if game.is_open(card):
            return self._forecast(game).event_worth(card)
        return max(0.3, 1.2 + 0.7 * face.numbers["level"] - 0.2 * face.numbers["difficulty"])

    def rate_play(self, game: Negica, question: Question, options: list[Option]) -> Sequence[float]:
        forecast = self._forecast(game)
        attacks = self._attacks(forecast, question.seat) if options[0].verb == "attack" else {}
        return [
            attacks.get(option.cards[0], 0)
            if option.verb == "attack"
            else self._rate(forecast, question, option)
            for option in options
        ]

    def _rate(self, forecast: Forecast, question: Question, option: Option) -> float:
        game, seat, verb = forecast.game, question.seat, option.verb
        if not option.cards:
            return 0
        card = option.cards[0]
        if not card.known >> seat & 1:
            return 0
        if verb in ("command", "activate"):
            return self._use(game, question, option)
        if verb in ("waste", "open_in_vain"):
            return _NEVER
        if verb == "character":
            return 1 + self.worth(game, card) + self._arrival(game, seat, card)
        if verb == "project":
            return self.worth(game, card) * (0.4 if _has_leader(game, seat, card) else 0.1)
        if verb == "open":
            waits = len(game.cards("deck", seat)) > _LATE and _is_outmatched(forecast, seat)
            return -0.5 if waits else 1 + self.worth(game, card)
        if verb == "discard":
            return -self.worth(game, card)
        if verb == "pay":
            return -0.3 * self.worth(game, card)
        if verb == "help":
            events = game.events_with_room(seat)
            return max(self._helping(forecast, card, event) for event in events) - 0.1
        if verb == "recall":
            return self._recalling(forecast, card)
        if not all(each.known >> seat & 1 for each in question.about):
            return 0
        if verb == "join":
            return self._helping(forecast, question.about[0], card)
        if verb == "lead":
            sabotage, hp, _ = forecast.character(card)
            leads = any("when:leads" in ability.keys for ability in card.face.abilities)
            return 0.25 * hp - 0.2 * sabotage + 0.4 * leads
        return self._rate_in_attack(forecast, question, option)

    def _arrival(self, game: Negica, seat: int, card: Card) -> float:
        total = 0.0
        for line, ability in enumerate(card.face.abilities):
            if "when:played" in ability.keys:
                total += 0.5 * max(-1, self.gain(game, seat, card, line))
        return total

    # Helpers

    def _helping(self, forecast: Forecast, card: Card, event: Card) -> float:
        """Rate sending a helper. N6, N8: it is still rested at the next report, so it starts late."""
        game, wanted = forecast.game, event.face.word("attribute")
        if forecast.is_only_leader(card):
            return -2
        per_turn, left = forecast.pace(event)
        brings = any("when:helps" in ability.keys for ability in card.face.abilities)
        turns_with_help = ceil(max(0, left - brings) / (per_turn + has_attribute(card, wanted)))
        turns_saved = ceil(max(0, left) / per_turn) - turns_with_help
        others = [each for each in game.cards("staff", card.seat) if each is not card and not each.face_down]
        sabotage, _, worth = forecast.character(card)
        return (
            _TURN_SAVED * turns_saved * (1 + forecast.success_worth(event) / 8)
            - 0.3 * (worth + 0.3 * sabotage)
            - (0.3 if len(others) < 2 else 0)
        )

    def _recalling(self, forecast: Forecast, card: Card) -> float:
        """Rate recalling a helper. N7: one that the last report does not need is spared the infirmary."""
        game = forecast.game
        event = game.host_of(card)
        if event is None or not game.is_open(event):
            return 0.5
        staying = [each for each in game.workers(event) if each is not card]
        return 0.5 * forecast.character(card)[2] if forecast.missing(event) <= 1 + len(staying) else -0.5

    # Attacks

    def _attacks(self, forecast: Forecast, seat: int) -> dict[Card, float]:
        """Return for each staff member the gain of the best attack that it can be part of."""
        game, best = forecast.game, dict[Card, float]()
        staff, events, guards = attackers(game, seat), game.open_events(1 - seat), forecast.guards(1 - seat)
        for at, first in enumerate(staff):
            for second in staff[:at]:
                if can_tag(first, second):
                    gain = self._attack(forecast, (first, second), events, guards)
                    for card in (first, second):
                        best[card] = max(gain, best.get(card, gain))
        return best

    def _attack(self, forecast: Forecast, tag: Tag, events: list[Card], guards: list[Card]) -> float:
        """Rate a tag's best attack. N27: it stays rested, and cannot guard in the opponent's turn."""
        gain = max([forecast.attacking(tag, event, guards) for event in events], default=0)
        exposed = bool(forecast.game.cards("events", tag[0].seat))
        for card in tag:
            gain -= 0.05 * forecast.character(card)[1] * exposed
            for ability in card.face.abilities:
                gain += 0.25 * ("when:attacks" in ability.keys)
        return gain - 0.01

    def _rate_in_attack(self, forecast: Forecast, question: Question, option: Option) -> float:
        game, card, attack = forecast.game, option.cards[0], forecast.game.attack
        foe, about = 1 - question.seat, question.about
        if option.verb == "partner":
            return self._attack(forecast, (about[0], card), game.open_events(foe), forecast.guards(foe))
        if option.verb == "sabotage":
            return forecast.attacking((about[0], about[1]), card, forecast.guards(foe))
        if attack is None or not game.is_open(attack.event) or any(each.face_down for each in attack.tag):
            return 0
        if option.verb == "guard":
            bonus = 0.2 * any("when:guards" in ability.keys for ability in card.face.abilities)
            unguarded = forecast.against(attack.tag, attack.event, None)
            return unguarded - forecast.against(attack.tag, attack.event, card) + bonus
        if card in attack.tag:
            _, hp, worth = forecast.character(card)
            damage = question.topic if isinstance(question.topic, int) else 0
            falls = damage >= hp + (game.options["tag_member_falls"] == "over")
            return -worth if falls else 0.01 * hp
        return -forecast.absorbing(attack.event, attack.damage or 0, card)

    # Commands and effects

    def _use(self, game: Negica, question: Question, option: Option) -> float:
        """Rate using a command or an ability."""
        seat, card, state = question.seat, option.cards[0], game.state
        if state.chain and state.chain[-1].seat == seat:
            return -1
        gain = self.gain(game, seat, card, option.value if isinstance(option.value, int) else -1)
        if option.verb == "activate":
            return gain - 0.15 - 0.02 * len(state.modifiers)
        if question.prompt.key == "ask.attack_declared":  # there is another chance once the guard is known
            gain -= 1.5
        price = _COMMAND if len(game.cards("hand", seat)) < game.options["hand_limit"] else 0.2
        return gain - 0.5 * price - _resting(game, seat) * len(card.face.words["cost"])

    def card_boon(self, game: Negica, ctx: Context, action: CardAction, card: Card, worth: float) -> float:
        if card.face_down or not game.in_play(card):
            return super().card_boon(game, ctx, action, card, worth)
        forecast = self._forecast(game)
        if isinstance(action, AddCounters | RemoveCounters) and action.counter.id == "customers":
            count = action.count.of(ctx) * (1 if isinstance(action, AddCounters) else -1)
            return forecast.customers_worth(card, count) if game.is_open(card) else 0
        if card.face.type != "character":
            return super().card_boon(game, ctx, action, card, worth)
        if isinstance(action, Rest | Ready):
            return _readiness(forecast, ctx, card) * (1 if isinstance(action, Ready) else -1)
        hp = forecast.character(card)[1]
        if isinstance(action, DealDamage):
            damage = action.damage.of(ctx)
            boon = -_with_event(forecast, card) if damage >= hp else -0.03 * damage
            return boon + _change_in_attack(forecast, card, 0, -damage)
        if isinstance(action, Heal):
            return _change_in_attack(forecast, card, 0, card.counters.get("damage", 0))
        if isinstance(action, Grant) and action.duration.id == "turn":
            keys, amount = action.quality.keys(), action.quality.amount
            if "sabotage" in keys or "hp" in keys:
                changes = [amount(ctx, key) if key in keys else 0 for key in ("sabotage", "hp")]
                return _change_in_attack(forecast, card, *changes)
        boon = super().card_boon(game, ctx, action, card, _with_event(forecast, card))
        return boon + _change_in_attack(forecast, card, 0, -hp) if isinstance(action, ReturnToHand) else boon

    def player_boon(self, game: Negica, ctx: Context, action: Action) -> float:
        if isinstance(action, Draw) and len(game.cards("deck", ctx.seat)) < action.count.of(ctx) + 4:
            return -1  # N4
        return super().player_boon(game, ctx, action)

    def lead(self, game: Negica, seat: int) -> float:
        forecast = self._forecast(game)
        ahead = _score(forecast, seat) - _score(forecast, 1 - seat)
        return ahead * (1 + abs(ahead))


def _score(forecast: Forecast, seat: int) -> float:
    """Return how well a seat stands. The weights are fitted to bots' games."""
    game = forecast.game
    levels, power = float(game.levels(seat)), 0.0
    for card in game.cards("staff", seat) + game.cards("events", seat):
        if card.face.type == "character":
            power += 0.085 * card.face.numbers["sabotage"] + 0.01 * card.face.numbers["hp"]
        else:
            held = card.counters.get("customers", 0)
            share = 0.15 + 0.85 * min(1, (held + 1) / forecast.needed(card)) if game.is_open(card) else 0.15
            levels += card.face.numbers.get("level", 0) * share
    for card in game.cards("hand", seat):
        power += 0.12 if card.face.type == "character" else 0.02
    done = min(1, levels / game.options["win_levels"])
    return 0.6 * done + 0.7 * done * done * done + power + 0.1 * (seat == game.state.turn_seat)


def _is_outmatched(forecast: Forecast, seat: int) -> bool:
    """Return whether the opponent's two best tags would wear down a leader and its guards in one turn."""
    staff = [[card for card in forecast.game.cards("staff", each) if not card.face_down] for each in (0, 1)]
    sabotage = sorted(forecast.character(card)[0] for card in staff[1 - seat])
    hp = sorted(forecast.character(card)[1] for card in staff[seat])
    return len(sabotage) > 1 and sum(sabotage[-4:]) > sum(hp[-3:])


def _has_leader(game: Negica, seat: int, project: Card) -> bool:
    wanted = project.face.word("attribute")
    return any(has_attribute(card, wanted) for card in game.cards("staff", seat) if not card.face_down)


def _with_event(forecast: Forecast, card: Card) -> float:
    """N13: return what is lost with a character, which for a leader includes its event."""
    event = forecast.game.host_of(card) if card.slot == "leader" else None
    worth = forecast.character(card)[2]
    return worth + forecast.event_worth(event) if event and forecast.game.is_open(event) else worth


def _resting(game: Negica, seat: int) -> float:
    """Return what it costs to rest a staff member now: nothing, if the break comes before it is needed."""
    phase = game.state.phase
    if game.state.turn_seat == seat:
        return 0 if phase in ("recruit", "report") else 0.25
    return 0 if phase == "end" else 0.15


def _readiness(forecast: Forecast, ctx: Context, card: Card) -> float:
    """Return what being ready is worth to a character, until its next break."""
    game, state = forecast.game, forecast.game.state
    own_turn = state.turn_seat == card.seat
    if card.slot:
        event = game.host_of(card)
        works = card.slot == "helper" and event and game.is_open(event)
        return forecast.customers_worth(event, 1) if event and works else 0
    if not _resting(game, card.seat) or (game.attack and card in (*game.attack.tag, game.attack.guard)):
        return 0
    sabotage, hp, _ = forecast.character(card)
    if card is ctx.source or state.phase not in ("break", "strategy", "sabotage"):
        return 0.1 * sabotage
    if own_turn:
        return 0.2 * sabotage if game.open_events(1 - card.seat) else 0.05
    threatened = game.open_events(card.seat) and len(game.ready_staff(1 - card.seat)) > 2
    return 0.12 * hp if threatened else 0.02


def _change_in_attack(forecast: Forecast, card: Card, sabotage: int, hp: int) -> float:
    """Return what a change to a character's numbers does for its controller in the attack under way."""
    attack = forecast.game.attack
    if attack is None or attack.damage is not None:
        return 0
    before = forecast.outcome(attack)
    change = forecast.supposing(card, sabotage, hp).outcome(attack) - before
    return change if card.seat != attack.event.seat else -change
