"""Rates the options of Doctor Who for the bots."""

from collections.abc import Mapping, Sequence
from typing import ClassVar

from rules.effects import (
    Action,
    CardAction,
    Context,
    Draw,
    EffectCoach,
    Grant,
    PutInDiscard,
    Ready,
    Rest,
    ReturnToHand,
    Search,
    ability_at,
)
from rules.games.doctor_who.coach.forecast import (
    DECISIVE,
    Fighter,
    Forecast,
    creature_worth,
    hit_worth,
    new_fighter,
    support,
)
from rules.games.doctor_who.episodes import TEAM, playable_episodes
from rules.games.doctor_who.eras import ERAS, WHITE
from rules.games.doctor_who.game import DoctorWho, is_a
from rules.games.doctor_who.verbs import Restore, TakeHits, Travel, TurnTime
from rules.kernel import Card, Coach, Option, Question

_FLASH_WORTH = 0.6  # what a flash card is worth while it is kept
_MAJOR_QUESTIONS = ("ask.attack", "ask.play", "ask.play_bonus", "ask.episode", "ask.solve")


class DoctorWhoCoach(Coach[DoctorWho]):
    """Rates options and positions, and says which questions are worth a search."""

    def stakes(self, question: Question) -> float:
        """Return how much a search matters: most for the zone, and not at all within a fight."""
        key = question.prompt.key
        return 0.6 if key == "ask.zone" else 0.2 if key in _MAJOR_QUESTIONS else 0

    def rate(self, game: DoctorWho, question: Question, options: list[Option]) -> Sequence[float]:
        return _OptionRater(game).rate(game, question, options)

    def lead(self, game: DoctorWho, seat: int) -> float:
        edge = _position_score(game, seat) - _position_score(game, 1 - seat)
        return edge * (1 + abs(edge) + edge * edge / 2)


class _OptionRater(EffectCoach[DoctorWho]):
    """Rates the options of one question, from one forecast of each zone."""

    prices: ClassVar[Mapping[str, float]] = {
        "energy": 0.1,
        "substance": 0.1,
        "support": 0.1,
        "solve": -0.25,
        "no_attack": -0.5,
        "no_block": -0.5,
        "no_support": -0.3,
        "no_stand": -0.8,
        "creatures_per_turn": 0.8,
        "resources_per_turn": 0.4,
    }

    def __init__(self, game: DoctorWho) -> None:
        self.forecast = Forecast(game)

    def worth(self, game: DoctorWho, card: Card) -> float:
        face = card.face
        if face.type == "creature":
            is_spare = card.zone in ("hand", "deck") and game.is_in_play_already(card)
            return 0.5 if is_spare else creature_worth(face)
        if face.type == "episode" and card.zone in ERAS:
            return -self._harm(game, card, card.seat, card.zone)
        return _FLASH_WORTH + 0.2 if face.type == "flash" else 1.3

    def rate_play(self, game: DoctorWho, question: Question, options: list[Option]) -> Sequence[float]:
        seat, rule = question.seat, question.rule
        if rule == "D7":
            return self._zones(game, seat, options)
        if rule == "D21":
            return _defenders(game, seat, options)
        if rule in ("D16", "D17"):
            return _solvers(game, question, options)
        forecast = self.forecast
        return [self._rating(game, question, option, forecast) for option in options]

    def _rating(self, game: DoctorWho, question: Question, option: Option, forecast: Forecast) -> float:
        seat, verb = question.seat, option.verb
        if verb == "pass":
            return 0
        if verb in ("flash", "activate") and isinstance(option.value, int):
            return self._use(game, seat, option.cards[0], option.value, verb)
        if verb == "play":
            return self._placing(game, option.cards[0], game.this_turn.zone, forecast)
        if verb == "attack" and (attacker := forecast.find(option.cards[0])):
            zone = game.this_turn.zone
            elsewhere = forecast.threat_elsewhere(zone)
            return forecast.after_attack(attacker, zone, elsewhere) - forecast.after_attack(
                None, zone, elsewhere
            )
        if verb in ("support", "add"):
            return _supporting(forecast, question, option)
        if verb == "episode":
            return self._episode_gain(game, seat, option.cards[0])
        if verb == "to_episode":  # just above passing, so that every other good move comes first
            return min(
                0.001, max(self._episode_gain(game, seat, card) for card in playable_episodes(game, seat))
            )
        if verb == "solve":
            episode = option.cards[0]
            cost = min(_cost_of_solving(game, forecast, episode, way) for way in ("by_support", "by_doctor"))
            return self._harm(game, episode, seat, episode.zone) + self._rewards(game, seat) - cost
        if verb in ("by_support", "by_doctor"):
            return -_cost_of_solving(game, forecast, question.about[0], verb)
        if verb == "zone":
            return _need(game, seat, str(option.value))
        return _draw_worth(game, seat) if verb == "draw" else 1

    def _episode_gain(self, game: DoctorWho, seat: int, episode: Card) -> float:
        return self._harm(game, episode, 1 - seat, game.this_turn.zone) - 0.5

    def _use(self, game: DoctorWho, seat: int, card: Card, line: int, verb: str) -> float:
        if line < 0:
            return -_FLASH_WORTH
        gain, ability = self.gain(game, seat, card, line), ability_at(game, card.face, line)
        if verb == "flash":
            return gain - _FLASH_WORTH
        # What can be used without end is at best as good as passing, so that a bot stops.
        return gain - 0.01 if ability.costs or ability.once else min(gain - 0.01, 0)

    # The preparation phase

    def _zones(self, game: DoctorWho, seat: int, options: list[Option]) -> list[float]:
        forecast = self.forecast
        threats = {zone: forecast.threat(zone) for zone in ERAS}
        ratings = []
        for zone in (str(option.value) for option in options):
            gain, arrivals = self._plays(game, seat, zone, forecast)
            own = forecast.sides(zone)[0]
            own += arrivals
            gain += forecast.best_combat(zone, max(threats[each] for each in ERAS if each != zone))
            del own[len(own) - len(arrivals) :]
            for card, _, line in game.abilities.active.get("when:zone_chosen", ()):
                if card and card.zone == zone and card.seat == seat and not card.face_down:
                    gain += self.gain(game, seat, card, line)
            ratings.append(gain)
        return ratings

    def _plays(
        self, game: DoctorWho, seat: int, zone: str, forecast: Forecast
    ) -> tuple[float, list[Fighter]]:
        """Return what the hand would gain in a zone, and the creatures that it would add."""
        creatures, resources, episode_gain = [], [], 0.0
        takes_white = game.whites(seat) < game.options["white_limit"]
        for card in game.cards("hand", seat):
            face = card.face
            if face.type == "creature":
                era = face.word("era")
                if (era == zone or (era == WHITE and takes_white)) and not game.is_in_play_already(card):
                    creatures.append((self._placing(game, card, zone, forecast), card))
            elif face.type == "resource" and not game.is_in_play_already(card):
                resources.append((self._placing(game, card, zone, forecast), card))
            elif face.type == "episode" and not game.episodes(1 - seat, zone):
                episode_gain = 0.5
        for cards in (creatures, resources):
            cards.sort(key=lambda play: -play[0])
        plays, extra = creatures[:1] + resources[:1], creatures[1:2] or resources[1:2]
        room = max(0, game.limit(seat, "zone_limit", zone) - game.places_taken(seat, zone))
        gain = episode_gain
        if zone == game.top_era(seat):
            if extra and len(plays) < room:
                plays += extra
            else:
                gain += 0.6 * _draw_worth(game, seat)
        for rating, _ in plays[:room]:
            gain += max(0, rating)
        return gain, [new_fighter(card) for _, card in plays[:room] if card.face.type == "creature"]

    def _placing(self, game: DoctorWho, card: Card, zone: str, forecast: Forecast) -> float:
        lying = game.cards(zone, card.seat)
        creature_count = len(game.creatures(card.seat, zone))
        if card.face.type == "creature":
            keep = 0.15 if card.face.word("era") == WHITE else 0  # it could go anywhere later
            return creature_worth(card.face) - keep + 0.5 / (1 + creature_count)
        # A resource takes the place of a creature, and does little without some.
        return 0.3 + 0.2 * min(creature_count, 3) - 0.4 * (len(lying) - creature_count)

    # Episodes

    def _harm(self, game: DoctorWho, episode: Card, solver: int, zone: str) -> float:
        """Return what it costs a seat to leave an episode unsolved."""
        creature_count = len(game.creatures(solver, zone))
        harm = 0.3
        for line, ability in enumerate(episode.face.abilities):
            if ability.effect is None:
                harm += 0.6 + 0.4 * creature_count
            else:
                harm -= max(-10, 2 * self.gain(game, solver, episode, line))
        return harm

    def _rewards(self, game: DoctorWho, seat: int) -> float:
        """Return what a seat gains from its triggers when it solves an episode."""
        total = 0.0
        for card, _, line in game.abilities.active.get("when:solved", ()):
            if card and card.seat == seat and card.zone in ERAS and is_a(card, "creature"):
                total += self.gain(game, seat, card, line)
        return total

    # Effects

    def card_boon(self, game: DoctorWho, ctx: Context, action: CardAction, card: Card, worth: float) -> float:
        if card.face_down or card.zone not in ERAS:
            return super().card_boon(game, ctx, action, card, worth)
        if isinstance(action, Rest | Ready):
            return _turning(self.forecast, card, isinstance(action, Ready))
        if isinstance(action, Travel):
            others = [_need(game, card.seat, zone) for zone in ERAS if zone != card.zone]
            return max(others) - _need(game, card.seat, card.zone, without=1) - 0.2
        fight = self.forecast.fight(card.seat) if card is game.combatant(card.seat) else None
        if isinstance(action, ReturnToHand) and fight and fight.now() < 0 and fight.end() < 0:
            return worth / 2
        if isinstance(action, PutInDiscard) and card is ctx.source:
            return -0.3  # it was played to be spent
        if isinstance(action, Grant):
            amounts = {key: action.quality.amount(ctx, key) for key in action.quality.keys()}  # noqa: SIM118
            energy, substance = amounts.get("energy", 0), amounts.get("substance", 0)
            kills = substance < 0 and card.face.type == "creature"
            if (
                kills
                and max(game.value(card, "energy") + energy, game.value(card, "substance") + substance) < 1
            ):
                return -worth  # D26
            if fight and (energy or substance):
                return fight.end(energy, substance) - fight.end() + 0.03 * (energy + substance)
            if "solve" in amounts and card.face.type == "episode":
                return 0.3 * min(-amounts["solve"], game.value(card, "solve"))
        return super().card_boon(game, ctx, action, card, worth)

    def player_boon(self, game: DoctorWho, ctx: Context, action: Action) -> float:
        if isinstance(action, TakeHits):
            count = action.count.of(ctx)
            is_fatal = count >= len(game.cards("time", ctx.seat))
            return -DECISIVE if is_fatal else -0.8 * count * hit_worth(game, ctx.seat)
        if isinstance(action, Restore):
            return 3.5 * action.count.of(ctx) * action.possible(ctx)
        if isinstance(action, Draw | Search):
            return action.count.of(ctx) * _draw_worth(game, ctx.seat)
        return 0 if isinstance(action, TurnTime) else super().player_boon(game, ctx, action)


def _position_score(game: DoctorWho, seat: int) -> float:
    """Return half the log odds of a win, by weights fitted to games of `quick` against itself."""
    time, deck = len(game.cards("time", seat)), len(game.cards("deck", seat))
    total = 0.22 * time - 0.9 / max(1, time) - 0.12 * max(0, 10 - deck)
    total += 0.025 * len(game.cards("hand", seat)) + 0.14 * (seat == game.state.turn_seat)
    for zone in ERAS:
        creatures = game.creatures(seat, zone)
        total += 0.42 * bool(creatures)
        for card in creatures:
            total += 0.036 * creature_worth(card.face)
    return total


def _draw_worth(game: DoctorWho, seat: int) -> float:
    """D8: return what a draw is worth. Near the end of the deck, it brings the hits a turn closer."""
    left = len(game.cards("deck", seat))
    return 0.8 if left > 14 else 0.3 if left > len(game.cards("deck", 1 - seat)) + 3 else -0.5


def _need(game: DoctorWho, seat: int, zone: str, without: int = 0) -> float:
    """Return how much a seat needs one more creature in a zone."""
    own, other = (len(game.creatures(each, zone)) for each in (seat, 1 - seat))
    return (1 + 0.3 * other) / (1 + max(0, own - without))


def _turning(forecast: Forecast, card: Card, stands: bool) -> float:
    """Return what a card's controller gains if it stands, or turns sideways."""
    slight = 0.02 if stands else -0.02
    if card.face.type != "creature" or card.rested != stands or forecast.game.state.stage == "fight":
        return slight
    fighter = forecast.find(card)
    change = forecast.with_turned([fighter]) - forecast.current_gain if fighter else 0
    return slight + (change if card.seat == forecast.seat else -change)


def _defenders(game: DoctorWho, seat: int, options: list[Option]) -> list[float]:
    """D21: rate naming a defender, or blocking with one."""
    forecast = Forecast(game)
    own, other = forecast.sides(game.this_turn.zone)
    main = game.combatant(forecast.seat)
    attacker = forecast.find(main) if main else None
    if attacker is None:
        return [0.0] * len(options)
    own_support, enemy_support = support(own), support(other)
    duels = {
        each.card: forecast.duel(attacker, own_support, each, enemy_support) for each in other if each.stands
    }
    if seat != forecast.seat:
        return [forecast.hit - duels.get(option.cards[0], 0) if option.cards else 0 for option in options]
    left_open = min([forecast.hit, *(duels[each.card] for each in other if each.stands and each.blocks)])
    # Among equals, the weakest is the least likely to turn the fight with a card.
    weakness = {each.card: 0.1 / (1 + max(0, sum(each.defence))) for each in other}
    return [duels[each.cards[0]] + weakness[each.cards[0]] if each.cards else left_open for each in options]


def _supporting(forecast: Forecast, question: Question, option: Option) -> float:
    """D23: rate giving support. It is free for the defender, whose creatures stand before they act."""
    game, fight = forecast.game, forecast.fight(question.seat)
    if fight is None:
        return -1
    if option.verb == "add":
        amount = game.support_of(question.about[0])
        is_energy = option.value == "energy"
        lead = fight.energy if is_energy else fight.substance
        end = fight.end(amount, 0, amount) if is_energy else fight.end(0, amount, amount)
        # To win takes both stats, and to survive only the better one.
        return end + 0.01 * (-lead if fight.end() > 0 or fight.now() >= 0 else lead)
    amount, now = game.support_of(option.cards[0]), fight.now()
    if game.options["support"] == "both_stats":
        end = fight.end(amount, amount, amount)
    else:
        end = max(fight.end(amount, 0, amount), fight.end(0, amount, amount))
    if question.seat == game.state.turn_seat:
        return end - now - 0.2 + 0.01 * amount
    return max(end - now, 0) + (0.01 * amount if now <= 0 else -0.1)


def _solvers(game: DoctorWho, question: Question, options: list[Option]) -> list[float]:
    """D16, D17: rate each creature that could help to solve an episode."""
    forecast, (episode, *chosen) = Forecast(game), question.about
    team = [fighter for card in chosen if (fighter := forecast.find(card))]
    missing = game.value(episode, "solve") - sum([each.support for each in team])
    ratings = []
    for option in options:
        fighter = forecast.find(option.cards[0])
        help = 0.2 * min(fighter.support, missing) if fighter and question.rule == "D16" else 0
        ratings.append(forecast.with_turned([*team, fighter] if fighter else team) + help)
    return ratings


def _cost_of_solving(game: DoctorWho, forecast: Forecast, episode: Card, way: str) -> float:
    """Return what solving gives up: the attacks and blocks of those who turn sideways."""
    free: list[tuple[float, Fighter]] = []
    for zone in ERAS:
        own, other = forecast.sides(zone)
        standing = [each for each in own if each.stands]
        spare = len(standing) - (zone == game.this_turn.zone) + (0 if other else 3)
        free += [(each.worth - each.support - spare, each) for each in standing]
    cheapest_first = [each for _, each in sorted(free, key=lambda pair: pair[0])]
    team: list[Fighter] = []
    if way == "by_doctor":
        for trait in TEAM:
            team += [
                each for each in cheapest_first if each.card.face.has("traits", trait) and each not in team
            ][:1]
        is_enough = len(team) == 3
    else:
        missing = game.value(episode, "solve")
        for each in cheapest_first:
            if missing > 0 and each.support:
                team.append(each)
                missing -= each.support
        is_enough = missing <= 0
    return forecast.current_gain - forecast.with_turned(team) + 0.1 * len(team) if is_enough else 2 * DECISIVE
