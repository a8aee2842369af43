"""Which runs are worth making, and with whom."""

from collections.abc import Iterator, Sequence
from functools import cached_property

from rules.games.cyberpunk.coach.card_values import DECISIVE, CardValues
from rules.games.cyberpunk.coach.fight import Fighter, FightSide, fight_outcome, fighter
from rules.games.cyberpunk.game import Cyberpunk
from rules.games.cyberpunk.in_play import gear_on, is_psycho, stash_value, under_construction, unused_runners
from rules.games.cyberpunk.money import funds
from rules.games.cyberpunk.phrases import ShiftSecurity
from rules.games.cyberpunk.runs.teams import bars_from_going, going_with, team_of
from rules.kernel import NO_CARD, Card, Event

_EFFORT = 0.05  # a runner that goes out comes home used, and so defends nothing
_NOBODY = FightSide(())


class Runners:
    """A seat's unused runners, but for one that is `resting`."""

    def __init__(self, values: CardValues, resting: Card | None = None) -> None:
        self.game, self.seat, self.values = values.game, values.seat, values
        self.unused = [card for card in unused_runners(self.game, self.seat) if card is not resting]
        self._fighters: dict[Card, Fighter] = {}

    def fighter(self, card: Card) -> Fighter:
        if card not in self._fighters:
            self._fighters[card] = fighter(self.values, card)
        return self._fighters[card]

    def having(self, role: str) -> list[Card]:
        return [
            card
            for card in self.unused
            if role in card.face.words.get("roles", ()) and not is_psycho(self.game, card)
        ]

    @cached_property
    def media_power(self) -> int:
        return sum([self.game.value(card, "power") for card in self.having("media")])

    @cached_property
    def money(self) -> int:
        return funds(self.game, self.seat)

    @cached_property
    def _extras(self) -> tuple[int, float]:
        return len(self.having("medtech")), self.values.points("arrests", 1)

    def side(self, team: Sequence[Fighter], backing: int = 0) -> FightSide:
        return FightSide(team, backing, *self._extras)

    @cached_property
    def _gunners(self) -> list[tuple[int, Card]]:
        return sorted([(self.fighter(c).long, c) for c in self.unused], key=lambda pair: -pair[0])

    @cached_property
    def _shot_price(self) -> int:
        return self.game.setting(self.seat, "long_range_cost")

    def shots(self, away: Sequence[Card], spent: int = 0) -> list[int]:
        """C26: the long support that those at home could give, the strongest first."""
        shots = [long for long, card in self._gunners if long and card not in away]
        if not shots or not self._shot_price:
            return shots
        return shots[: max(0, self.money - spent) // self._shot_price]

    @cached_property
    def _size(self) -> int:
        return self.game.setting(self.seat, "team_size")

    @cached_property
    def ranked(self) -> list[Fighter]:
        """Those in no team yet, the hardest hitters first. Work on a Punknaught keeps a techie home."""
        welds = under_construction(self.game, self.seat) and not any(self.values.needs)
        kept = self.having("techie")[:1] if welds and self.game.state.turn_seat == self.seat else ()
        fighters = [
            self.fighter(card) for card in self.unused if card not in kept and not team_of(self.game, card)
        ]
        return sorted(fighters, key=lambda each: -each.offense - 0.2 * each.defense)

    def team(self, willing: Sequence[Fighter]) -> list[Fighter]:
        """C21, C24, C40: the first of these who may go together."""
        team: list[Fighter] = []
        room = self._size
        for each in willing:
            if not each.alone and len(team) < room + ("nomad" in each.roles):
                team.append(each)
                room += "nomad" in each.roles
        return team

    @cached_property
    def most_offense(self) -> int:
        """No team breaks more M-Sec than this."""
        team = self.team(self.ranked)
        close = max([sum([each.offense for each in team]), *(each.offense for each in self.ranked[:1])])
        close = max([close, *(sum([each.offense for each in formed]) for formed in self._formed(self.seat))])
        return close + sum(self.shots([each.card for each in team]))

    def _formed(self, holder: int) -> Iterator[list[Fighter]]:
        """C15: give the teams that have been out, and can go again to a target of `holder`'s."""
        game = self.game
        for card in self.unused if game.state.turn_state.teams else ():
            members = going_with(game, card)
            if team_of(game, card) and card is members[0] and not bars_from_going(game, card, holder):
                yield [self.fighter(each) for each in members]

    def teams(self, holder: int, e_sec: int) -> Iterator[list[Fighter]]:
        """Give those worth a look: any formed, the fewest safe from E-Sec, the strongest, a cyberpsycho."""
        yield from self._formed(holder)
        safe = self.team([each for each in self.ranked if each.defense + each.unassigned >= e_sec])
        yield from (safe[:count] for count in range(len(safe), 0, -1))
        if (strongest := self.team(self.ranked)) != safe:
            yield strongest
        yield from [[each] for each in self.ranked if each.alone][:1]

    @cached_property
    def defences(self) -> list[FightSide]:
        strongest = self.team(self.ranked)
        loner = [[each] for each in self.ranked if each.alone][:1]
        teams = [strongest, *([strongest[:1]] if len(strongest) > 1 else []), *loner]
        return [self.side(team, sum(self.shots([each.card for each in team]))) for team in teams if team]


class Planner:
    """Plans runs for the turn player. A target of None is its holder's stash."""

    def __init__(self, game: Cyberpunk) -> None:
        self.game, self.sender = game, game.state.turn_seat
        self._values_by_seat: dict[int, CardValues] = {}
        self._runners: dict[int, Runners] = {}
        self._cuts: dict[tuple[Card | None, str], int] = {}

    def after_legwork(self, runner: Card, cuts: dict[tuple[Card | None, str], int]) -> "Planner":
        """Return a planner for when a runner has rested, and some targets' values are lower by `cuts`."""
        later = Planner(self.game)
        later._values_by_seat, later._cuts = self._values_by_seat, cuts
        later._runners = self._runners | {self.sender: Runners(self.values(self.sender), runner)}
        return later

    def values(self, seat: int) -> CardValues:
        if seat not in self._values_by_seat:
            self._values_by_seat[seat] = CardValues(self.game, seat)
        return self._values_by_seat[seat]

    def runners(self, seat: int) -> Runners:
        if seat not in self._runners:
            self._runners[seat] = Runners(self.values(seat))
        return self._runners[seat]

    def number(self, holder: int, target: Card | None, key: str) -> int:
        now = stash_value(self.game, holder, key) if target is None else self.game.value(target, key)
        return now - self._cuts.get((target, key), 0)

    def prize(self, holder: int, target: Card | None) -> float:
        """Return what a run on a target is worth if it succeeds."""
        game, own = self.game, self.values(self.sender)
        prize = own.points("ops", self.number(holder, target, "ops"))
        if holder == self.sender:
            return prize
        other, harm = self.values(holder), 0.0
        for card in game.cards("stash", holder) if target is None else [target, *gear_on(game, target)]:
            harm += 1 if card.face_down else other.worth(card)
        if target is None and "raided" in own.goals.facts and own.sponsor_progress >= 1:
            prize += 0 if self.sender in game.state.turn_state.raiders else DECISIVE
        if target is None or target.face.type == "location":
            if "unbreached" in other.goals.facts and other.sponsor_progress >= 1:
                harm += DECISIVE / 2
            if target and other.chassis and other.chassis.host == target.id:
                harm += 6 * other.sponsor_progress
        return prize + harm / max(1, len(game.seats) - len(game.state.out) - 1)

    def _securities(self, holder: int, target: Card | None) -> tuple[int, int]:
        """M-Sec and E-Sec once the roles and the triggers in sight have had their say."""
        game = self.game
        total = {key: self.number(holder, target, key) for key in ("m_sec", "e_sec")}
        if holder != self.sender and "when:attacked" in game.abilities.active:
            for ctx in game.chain.set_off_by(Event("attacked", holder, target.id if target else NO_CARD)):
                for sentence in (
                    ctx.ability.effect.sentences if ctx.ability.effect and not ctx.ability.hidden else ()
                ):
                    if isinstance(sentence.step, ShiftSecurity):
                        total[sentence.step.security.id] += sentence.step.by.of(ctx)
        rival = self.runners(game.next_seat(holder) if holder == self.sender else holder)
        return total["m_sec"] + rival.media_power, max(0, total["e_sec"])

    def plan(
        self, holder: int, target: Card | None, prize: float, spent: int = 0
    ) -> tuple[float, list[Fighter]]:
        """The best team, and its gain against the best defence in sight, once some money is `spent`."""
        runners, dispatch = self.runners(self.sender), self.number(holder, target, "dispatch")
        m_sec, e_sec = self._securities(holder, target)
        best: tuple[float, list[Fighter]] = -DECISIVE, []
        for team in runners.teams(holder, e_sec):
            shots = runners.shots([each.card for each in team], spent + dispatch)
            side = runners.side(team, sum(shots))
            worst = _outcome(side, _NOBODY, m_sec, e_sec, shots, prize)
            if holder != self.sender and worst > best[0] and worst > 0:
                for defence in self.runners(holder).defences:
                    worst = min(worst, _outcome(side, defence, m_sec, e_sec, shots, prize))
            worst -= _EFFORT * len(team) + 0.02 * dispatch
            if worst > best[0]:
                best = worst, team
        return best

    def rate(self, targets: Sequence[tuple[int, Card | None]]) -> list[float]:
        """Rate runs on these targets. The richest go first, so that those which cannot match need no plan."""
        most_offense, ratings, best = self.runners(self.sender).most_offense, [-2.0] * len(targets), 0.0
        within_reach = [
            (self.prize(*each), at)
            for at, each in enumerate(targets)
            if self.number(*each, "m_sec") <= most_offense
        ]
        for prize, at in sorted(within_reach, reverse=True):
            is_outdone = prize - 0.3 <= best
            ratings[at] = min(prize, best) / 2 - 0.1 if is_outdone else self.plan(*targets[at], prize)[0]
            best = max(best, ratings[at])
        return ratings


def _outcome(
    side: FightSide, defence: FightSide, m_sec: int, e_sec: int, shots: list[int], prize: float
) -> float:
    gain, offense = fight_outcome(side, defence, e_sec)
    if offense + side.backing < m_sec:
        return gain
    for shot in shots:
        if offense < m_sec:
            offense += shot
            gain -= _EFFORT + 0.05
    return gain + prize
