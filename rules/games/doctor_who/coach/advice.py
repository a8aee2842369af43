"""Rating the options of Doctor Who."""

from collections.abc import Mapping, Sequence
from typing import ClassVar

from rules.effects import (
    Action,
    Bin,
    CardAction,
    Context,
    Draw,
    EffectCoach,
    Grant,
    Ready,
    Rest,
    ReturnToHand,
    Search,
)
from rules.games.doctor_who.coach.outlook import (
    DECISIVE,
    Fighter,
    Outlook,
    creature_worth,
    hit_worth,
    recruit,
    support,
)
from rules.games.doctor_who.episodes import playable_episodes
from rules.games.doctor_who.eras import ERAS, WHITE
from rules.games.doctor_who.fronts import Fronts, is_a
from rules.games.doctor_who.preparation import is_in_play_already
from rules.games.doctor_who.verbs import Restore, TakeHits, Travel, TurnTime
from rules.kernel import Card, Coach, Option, Question

_FLASH = 0.6  # what a flash card is worth while it is kept
_WEIGHTY = ("ask.attack", "ask.play", "ask.play_bonus", "ask.episode", "ask.solve")


class DoctorWhoCoach(Coach[Fronts]):
    def stakes(self, question: Question) -> float:
        """The choice of a zone decides a turn, and the coach sees a fight through well enough."""
        key = question.prompt.key
        return 0.6 if key == "ask.zone" else 0.2 if key in _WEIGHTY else 0

    def rate(self, game: Fronts, question: Question, options: list[Option]) -> Sequence[float]:
        return _Adviser(game).rate(game, question, options)

    def lead(self, game: Fronts, seat: int) -> float:
        edge = _standing(game, seat) - _standing(game, 1 - seat)
        return edge * (1 + abs(edge) + edge * edge / 2)


class _Adviser(EffectCoach[Fronts]):
    """It serves one question, and so looks each zone over only once."""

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

    def __init__(self, game: Fronts) -> None:
        self.outlook = Outlook(game)

    def worth(self, game: Fronts, card: Card) -> float:
        face = card.face
        if face.type == "creature":
            is_spare = card.zone in ("hand", "deck") and is_in_play_already(game, card)
            return 0.5 if is_spare else creature_worth(face)
        if face.type == "episode" and card.zone in ERAS:
            return -self._harm(game, card, card.seat, card.zone)
        return _FLASH + 0.2 if face.type == "flash" else 1.3

    def rate_play(self, game: Fronts, question: Question, options: list[Option]) -> Sequence[float]:
        seat, rule = question.seat, question.rule
        if rule == "D7":
            return self._zones(game, seat, options)
        if rule == "D21":
            return _defenders(game, seat, options)
        if rule in ("D16", "D17"):
            return _solvers(game, question, options)
        outlook = self.outlook
        return [self._rating(game, question, option, outlook) for option in options]

    def _rating(self, game: Fronts, question: Question, option: Option, outlook: Outlook) -> float:
        seat, verb = question.seat, option.verb
        if verb == "pass":
            return 0
        if verb in ("flash", "activate") and isinstance(option.value, int):
            return self._use(game, seat, option.cards[0], option.value, verb)
        if verb == "play":
            return self._placing(game, option.cards[0], game.turn_zone, outlook)
        if verb == "attack" and (attacker := outlook.find(option.cards[0])):
            zone = game.turn_zone
            elsewhere = outlook.threat_elsewhere(zone)
            return outlook.after_attack(attacker, zone, elsewhere) - outlook.after_attack(
                None, zone, elsewhere
            )
        if verb in ("support", "add"):
            return _supporting(outlook, question, option)
        if verb == "episode":
            return self._jamming(game, seat, option.cards[0])
        if verb == "to_episode":  # just above passing, so that every other good move comes first
            return min(0.001, max(self._jamming(game, seat, card) for card in playable_episodes(game, seat)))
        if verb == "solve":
            episode = option.cards[0]
            toil = min(_toil(game, outlook, episode, way) for way in ("by_support", "by_doctor"))
            return self._harm(game, episode, seat, episode.zone) + self._rewards(game, seat) - toil
        if verb in ("by_support", "by_doctor"):
            return -_toil(game, outlook, question.about[0], verb)
        if verb == "zone":
            return _need(game, seat, str(option.value))
        return _draw_worth(game, seat) if verb == "draw" else 1

    def _jamming(self, game: Fronts, seat: int, episode: Card) -> float:
        return self._harm(game, episode, 1 - seat, game.turn_zone) - 0.5

    def _use(self, game: Fronts, seat: int, card: Card, line: int, verb: str) -> float:
        if line < 0:
            return -_FLASH
        gain, ability = self.gain(game, seat, card, line), card.face.abilities[line]
        if verb == "flash":
            return gain - _FLASH
        # What can be used without end is at best as good as passing, so that a bot stops.
        return gain - 0.01 if ability.costs or ability.once else min(gain - 0.01, 0)

    # The preparation phase

    def _zones(self, game: Fronts, seat: int, options: list[Option]) -> list[float]:
        outlook = self.outlook
        threats = {zone: outlook.threat(zone) for zone in ERAS}
        ratings = []
        for zone in (str(option.value) for option in options):
            gain, recruits = self._plays(game, seat, zone, outlook)
            own = outlook.sides(zone)[0]
            own += recruits
            gain += outlook.prospect(zone, max(threats[each] for each in ERAS if each != zone))
            del own[len(own) - len(recruits) :]
            for card, _, line in game.abilities.active.get("when:zone_chosen", ()):
                if card and card.zone == zone and card.seat == seat and not card.face_down:
                    gain += self.gain(game, seat, card, line)
            ratings.append(gain)
        return ratings

    def _plays(self, game: Fronts, seat: int, zone: str, outlook: Outlook) -> tuple[float, list[Fighter]]:
        """What the hand would do in a zone, and the creatures that it would add."""
        creatures, resources, jam = [], [], 0.0
        takes_white = game.whites(seat) < game.options["white_limit"]
        for card in game.cards("hand", seat):
            face = card.face
            if face.type == "creature":
                era = face.word("era")
                if (era == zone or (era == WHITE and takes_white)) and not is_in_play_already(game, card):
                    creatures.append((self._placing(game, card, zone, outlook), card))
            elif face.type == "resource" and not is_in_play_already(game, card):
                resources.append((self._placing(game, card, zone, outlook), card))
            elif face.type == "episode" and not game.episodes(1 - seat, zone):
                jam = 0.5
        for cards in (creatures, resources):
            cards.sort(key=lambda play: -play[0])
        plays, extra = creatures[:1] + resources[:1], creatures[1:2] or resources[1:2]
        room = max(0, game.limit(seat, "zone_limit", zone) - game.places_taken(seat, zone))
        gain = jam
        if zone == game.top_era(seat):
            if extra and len(plays) < room:
                plays += extra
            else:
                gain += 0.6 * _draw_worth(game, seat)
        for rating, _ in plays[:room]:
            gain += max(0, rating)
        return gain, [recruit(card) for _, card in plays[:room] if card.face.type == "creature"]

    def _placing(self, game: Fronts, card: Card, zone: str, outlook: Outlook) -> float:
        lying = game.cards(zone, card.seat)
        company = len([each for each in lying if is_a(each, "creature")])
        if card.face.type == "creature":
            keep = 0.15 if card.face.word("era") == WHITE else 0  # it could go anywhere later
            return creature_worth(card.face) - keep + 0.5 / (1 + company)
        # A resource takes the place of a creature, and does little without some.
        return 0.3 + 0.2 * min(company, 3) - 0.4 * (len(lying) - company)

    # Episodes

    def _harm(self, game: Fronts, episode: Card, solver: int, zone: str) -> float:
        """What it costs a seat to leave an episode unsolved."""
        company = len([each for each in game.cards(zone, solver) if is_a(each, "creature")])
        harm = 0.3
        for line, ability in enumerate(episode.face.abilities):
            if ability.effect is None:
                harm += 0.6 + 0.4 * company
            else:
                harm -= max(-10, 2 * self.gain(game, solver, episode, line))
        return harm

    def _rewards(self, game: Fronts, seat: int) -> float:
        """What the cards in play make of a seat's solving an episode."""
        total = 0.0
        for card, _, line in game.abilities.active.get("when:solved", ()):
            if card and card.seat == seat and card.zone in ERAS and is_a(card, "creature"):
                total += self.gain(game, seat, card, line)
        return total

    # Effects

    def card_boon(self, game: Fronts, ctx: Context, action: CardAction, card: Card, worth: float) -> float:
        if card.face_down or card.zone not in ERAS:
            return super().card_boon(game, ctx, action, card, worth)
        if isinstance(action, Rest | Ready):
            return _turning(self.outlook, card, isinstance(action, Ready))
        if isinstance(action, Travel):
            others = [_need(game, card.seat, zone) for zone in ERAS if zone != card.zone]
            return max(others) - _need(game, card.seat, card.zone, without=1) - 0.2
        fight = self.outlook.fight(card.seat) if card is game.combatant(card.seat) else None
        if isinstance(action, ReturnToHand) and fight and fight.now() < 0 and fight.end() < 0:
            return worth / 2
        if isinstance(action, Bin) and card is ctx.source:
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

    def player_boon(self, game: Fronts, ctx: Context, action: Action) -> float:
        if isinstance(action, TakeHits):
            count = action.count.of(ctx)
            is_fatal = count >= len(game.cards("time", ctx.seat))
            return -DECISIVE if is_fatal else -0.8 * count * hit_worth(game, ctx.seat)
        if isinstance(action, Restore):
            return 3.5 * action.count.of(ctx) * action.possible(ctx)
        if isinstance(action, Draw | Search):
            return action.count.of(ctx) * _draw_worth(game, ctx.seat)
        return 0 if isinstance(action, TurnTime) else super().player_boon(game, ctx, action)


def _standing(game: Fronts, seat: int) -> float:
    """Half the log odds of a win, by weights fitted to games of `quick` against itself."""
    time, deck = len(game.cards("time", seat)), len(game.cards("deck", seat))
    total = 0.22 * time - 0.9 / max(1, time) - 0.12 * max(0, 10 - deck)
    total += 0.025 * len(game.cards("hand", seat)) + 0.14 * (seat == game.state.turn_seat)
    for zone in ERAS:
        creatures = [card for card in game.cards(zone, seat) if is_a(card, "creature")]
        total += 0.42 * bool(creatures)
        for card in creatures:
            total += 0.036 * creature_worth(card.face)
    return total


def _draw_worth(game: Fronts, seat: int) -> float:
    """D8: near the end of the deck, each card drawn is a turn less to live."""
    left = len(game.cards("deck", seat))
    return 0.8 if left > 14 else 0.3 if left > len(game.cards("deck", 1 - seat)) + 3 else -0.5


def _need(game: Fronts, seat: int, zone: str, without: int = 0) -> float:
    """How much a seat could do with one more creature in a zone."""
    own, other = (
        len([c for c in game.cards(zone, each) if is_a(c, "creature")]) for each in (seat, 1 - seat)
    )
    return (1 + 0.3 * other) / (1 + max(0, own - without))


def _turning(outlook: Outlook, card: Card, stands: bool) -> float:
    """The good that it does a card's controller to have it stand, or turn sideways."""
    slight = 0.02 if stands else -0.02
    if card.face.type != "creature" or card.rested != stands or outlook.game.state.stage == "fight":
        return slight
    fighter = outlook.find(card)
    change = outlook.with_turned([fighter]) - outlook.as_it_stands if fighter else 0
    return slight + (change if card.seat == outlook.seat else -change)


def _defenders(game: Fronts, seat: int, options: list[Option]) -> list[float]:
    """D21, for either seat."""
    outlook = Outlook(game)
    own, other = outlook.sides(game.turn_zone)
    main = game.combatant(outlook.seat)
    attacker = outlook.find(main) if main else None
    if attacker is None:
        return [0.0] * len(options)
    backing, cover = support(own), support(other)
    duels = {each.card: outlook.duel(attacker, backing, each, cover) for each in other if each.stands}
    if seat != outlook.seat:
        return [outlook.hit - duels.get(option.cards[0], 0) if option.cards else 0 for option in options]
    left_open = min([outlook.hit, *(duels[each.card] for each in other if each.stands and each.blocks)])
    # Among equals, the weakest is the least likely to turn the fight with a card.
    frailty = {each.card: 0.1 / (1 + max(0, sum(each.defence))) for each in other}
    return [duels[each.cards[0]] + frailty[each.cards[0]] if each.cards else left_open for each in options]


def _supporting(outlook: Outlook, question: Question, option: Option) -> float:
    """D23. Support costs the defender nothing, whose creatures stand again before they are needed."""
    game, fight = outlook.game, outlook.fight(question.seat)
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


def _solvers(game: Fronts, question: Question, options: list[Option]) -> list[float]:
    """D16, D17."""
    outlook, (episode, *chosen) = Outlook(game), question.about
    team = [fighter for card in chosen if (fighter := outlook.find(card))]
    missing = game.value(episode, "solve") - sum([each.support for each in team])
    ratings = []
    for option in options:
        fighter = outlook.find(option.cards[0])
        help = 0.2 * min(fighter.support, missing) if fighter and question.rule == "D16" else 0
        ratings.append(outlook.with_turned([*team, fighter] if fighter else team) + help)
    return ratings


def _toil(game: Fronts, outlook: Outlook, episode: Card, way: str) -> float:
    """What solving gives up: the attack, or the guard, of those who turn sideways."""
    free: list[tuple[float, Fighter]] = []
    for zone in ERAS:
        own, other = outlook.sides(zone)
        standing = [each for each in own if each.stands]
        crowd = len(standing) - (zone == game.turn_zone) + (0 if other else 3)
        free += [(each.worth - each.support - crowd, each) for each in standing]
    willing = [each for _, each in sorted(free, key=lambda pair: pair[0])]
    team: list[Fighter] = []
    if way == "by_doctor":
        for trait in ("doctor", "assistant", "assistant"):
            team += [each for each in willing if each.card.face.has("traits", trait) and each not in team][:1]
        is_enough = len(team) == 3
    else:
        missing = game.value(episode, "solve")
        for each in willing:
            if missing > 0 and each.support:
                team.append(each)
                missing -= each.support
        is_enough = missing <= 0
    return outlook.as_it_stands - outlook.with_turned(team) + 0.1 * len(team) if is_enough else 2 * DECISIVE
