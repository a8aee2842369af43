"""Rating the options of Cyberpunk."""

from collections.abc import Sequence

from rules.effects import ability_at
from rules.games.cyberpunk.coach import legwork, runs, shopping
from rules.games.cyberpunk.coach.card_values import DECISIVE, CardValues
from rules.games.cyberpunk.coach.effects import EffectValues
from rules.games.cyberpunk.coach.shopping import EUROBUCK
from rules.games.cyberpunk.game import Cyberpunk
from rules.games.cyberpunk.in_play import is_idle
from rules.games.cyberpunk.runs.legwork import JOBS, changes
from rules.games.cyberpunk.runs.run import DEFENCE
from rules.kernel import Card, Coach, Option, Question

_RUN_VERBS = ("solve", "attack", "raid")
_SUPPORT_VERBS = ("support", "broadcast")
_IMPORTANT = ("ask.shopping", "ask.action", "ask.send", "ask.place", "ask.defend")


class CyberpunkCoach(Coach[Cyberpunk]):
    """Rates Cyberpunk's options, and says who leads."""

    foresight = 1

    def stakes(self, question: Question) -> float:
        """Think only about the important questions. Each seat is asked some 200 in a game."""
        return 0.2 if question.prompt.key in _IMPORTANT else 0

    def rate(self, game: Cyberpunk, question: Question, options: list[Option]) -> Sequence[float]:
        if question.topic is None and options[0].verb in ("pay", "ride", "rest", "side", "mix"):
            return [_routine_rating(game, option) for option in options]
        return _Rater(game).rate(game, question, options)

    def lead(self, game: Cyberpunk, seat: int) -> float:
        if seat in game.state.out:
            return -DECISIVE
        scores = {each: _position_score(CardValues(game, each)) for each in game.in_turn_order()}
        edge = scores.pop(seat) - max(scores.values(), default=0)
        return edge * (1 + abs(edge) + edge * edge / 2)


class _Rater(EffectValues):
    def rate_play(self, game: Cyberpunk, question: Question, options: list[Option]) -> Sequence[float]:
        verb, seat = options[0].verb, question.seat
        if game.run is not None and game.run.has_target():
            match question.rule:
                case "C24":
                    return runs.rate_team(self.planner, game.run, options)
                case "C25":
                    return runs.rate_defence(self.forecast(), options)
                case "C27":
                    return runs.rate_hits(self.planner, options)
                case "C31":
                    return runs.rate_arrest(self.forecast(), question, options)
                case "C39":
                    return runs.rate_assignment(self.forecast(), question, options)
        if game.run is not None and game.run.step == "sent":  # a run's events wait for the defenders
            return [0 if option.verb == "pass" else -0.1 for option in options]
        for role in JOBS:
            if question.prompt.key == f"ask.{role}_target":
                return legwork.rate_changes(self.planner, question.about[0], role, options)
        if verb == "weld":
            return shopping.rate_welds(game, question, options)
        if verb == "player":
            return [_position_score(self.planner.values(int(option.value or 0))) for option in options]
        if verb in ("draw", "search"):
            return shopping.rate_decks(self.planner.values(seat), options)
        if verb in ("give", "leave", "stash"):
            return shopping.rate_places(self.planner.values(seat), question, options)
        ratings = [self._rating(seat, option) for option in options]
        if verb in _RUN_VERBS:
            targets = [_target(each) for each in options if each.verb in _RUN_VERBS]
            ratings[: len(targets)] = self.planner.rate(targets)
        elif game.state.phase == "shopping" and seat == game.state.turn_seat and not question.window:
            shopping.keep_dispatch_money(self.planner, options, ratings)
        return ratings

    def _rating(self, seat: int, option: Option) -> float:
        verb = option.verb
        if verb == "pass" or verb in _RUN_VERBS:
            return 0
        if verb in _SUPPORT_VERBS:
            return runs.rate_support(self.forecast(), seat, option)
        values = self.planner.values(seat)
        if not option.cards:
            return shopping.rate_equipping(values) if verb == "equip" else 0
        card = option.cards[0]
        if verb == "play" and card.face.type == "operation":
            return shopping.rate_operation(self.planner, card, int(option.value or 0))
        if verb == "play":
            return shopping.rate_playing(values, card, int(option.value or 0))
        if verb in ("event", "activate") and isinstance(option.value, int):
            return self._use(values, card, option.value, verb)
        if verb in JOBS:
            return max(legwork.rate_changes(self.planner, card, verb, [*changes(self.game, card, verb)]))
        if verb == "move":
            return shopping.rate_moving(values, card)
        if verb == "discard":
            return -shopping.worth_in_hand(values, card)
        if verb == "lose":
            return -values.worth(card) * (0.5 if is_idle(values.game, card) else 1)
        if verb == "build":
            return shopping.rate_building(values, card)
        return self.therapy(card, 1) - 0.05 if verb == "heal" else -0.1

    def _use(self, values: CardValues, card: Card, line: int, verb: str) -> float:
        game, seat = values.game, values.seat
        gain = self.gain(game, seat, card, line)
        if verb == "activate":
            ability = ability_at(self.game, card.face, line)
            # What can be used without end is at best as good as passing, so that a bot stops.
            return gain - 0.01 if ability.costs or ability.once else min(gain - 0.01, 0)
        if values.sponsor is not None and values.is_winning_card(card):
            for winning_line in values.goals.winning_lines:
                gain += self.gain(game, seat, values.sponsor, winning_line)
        has_plenty = len(game.cards("hand", seat)) > 5
        return gain - values.worth(card) * (0.4 if has_plenty else 0.7) - EUROBUCK * card.face.numbers["cost"]


def _position_score(values: CardValues) -> float:
    """Return half the log odds of a win, by weights fitted to games of `quick` against itself."""
    game, seat = values.game, values.seat
    nearest = min(1.0, max(values.ops, values.style, values.sponsor_progress))
    total = 0.7 * values.ops + 0.6 * nearest * nearest * nearest + 0.028 * min(values.income, 30)
    total += 0.06 * min(values.strength, 14) + 0.05 * min(len(game.cards("hand", seat)), 8)
    return total + 0.08 * (seat == game.state.turn_seat)


def _target(option: Option) -> tuple[int, Card | None]:
    return (option.cards[0].seat, option.cards[0]) if option.cards else (int(option.value or 0), None)


def _routine_rating(game: Cyberpunk, option: Option) -> float:
    """Pay the cheapest way, ride home, save what can be saved, and open with runners and locations."""
    if option.verb == "mix":
        return -0.3 * abs(int(option.value or 0) - 0.9 * int(game.options["opening_hand"]))
    if option.verb == "side":
        return option.value == DEFENCE
    if option.verb == "rest":
        return 1 - 0.01 * min(50, option.cards[0].face.numbers["short"])
    return {"pass": 0, "spend": 0.7}.get(option.verb, 1)
