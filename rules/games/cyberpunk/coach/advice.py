"""Rating the options of Cyberpunk."""

from collections.abc import Sequence

from rules.games.cyberpunk.city import City
from rules.games.cyberpunk.coach import legwork, runs
from rules.games.cyberpunk.coach.boons import Boons
from rules.games.cyberpunk.coach.legwork import EUROBUCK
from rules.games.cyberpunk.coach.market import DECISIVE, Market
from rules.games.cyberpunk.reconstruction.run import DEFENCE
from rules.kernel import Card, Coach, Option, Question

_RUN_VERBS = ("solve", "attack", "raid")
_SUPPORT_VERBS = ("support", "broadcast", "hack", "harden", "netrun")
_WEIGHTY = ("ask.legwork", "ask.action", "ask.send", "ask.place", "ask.defend")


class CyberpunkCoach(Coach[City]):
    foresight = 1

    def stakes(self, question: Question) -> float:
        """A game asks some 200 questions of each seat, and most are about small change."""
        return 0.2 if question.prompt.key in _WEIGHTY else 0

    def rate(self, game: City, question: Question, options: list[Option]) -> Sequence[float]:
        if question.topic is None and options[0].verb in ("pay", "ride", "rest", "side", "mix"):
            return [_by_rote(game, option) for option in options]
        return _Adviser(game).rate(game, question, options)

    def lead(self, game: City, seat: int) -> float:
        if seat in game.state.out:
            return -DECISIVE
        standings = {each: _standing(Market(game, each)) for each in game.in_turn_order()}
        edge = standings.pop(seat) - max(standings.values(), default=0)
        return edge * (1 + abs(edge) + edge * edge / 2)


class _Adviser(Boons):
    def rate_play(self, game: City, question: Question, options: list[Option]) -> Sequence[float]:
        verb, seat = options[0].verb, question.seat
        if game.run is not None and game.run.has_target():
            match question.rule:
                case "C24":
                    return runs.rate_team(self.planner, game.run, options)
                case "C25":
                    return runs.rate_defence(self.standoff(), options)
                case "C27":
                    return runs.rate_hits(self.planner, options)
                case "C31":
                    return runs.rate_arrest(self.standoff(), question, options)
                case "C39":
                    return runs.rate_assignment(self.standoff(), question, options)
        if verb == "weld":
            return legwork.rate_welds(game, question, options)
        if verb == "player":
            return [_standing(self.planner.market(int(option.value or 0))) for option in options]
        if verb in ("draw", "search"):
            return legwork.rate_decks(self.planner.market(seat), options)
        if verb in ("give", "leave", "stash"):
            return legwork.rate_places(self.planner.market(seat), question, options)
        ratings = [self._rating(seat, option) for option in options]
        if verb in _RUN_VERBS:
            targets = [_target(each) for each in options if each.verb in _RUN_VERBS]
            ratings[: len(targets)] = self.planner.rate(targets)
        elif game.state.phase == "legwork" and seat == game.state.turn_seat and not question.window:
            legwork.keep_fare(self.planner, options, ratings)
        return ratings

    def _rating(self, seat: int, option: Option) -> float:
        verb = option.verb
        if verb == "pass" or verb in _RUN_VERBS:
            return 0
        if verb in _SUPPORT_VERBS:
            return runs.rate_support(self.standoff(), seat, option)
        market = self.planner.market(seat)
        if not option.cards:
            return legwork.rate_equipping(market) if verb == "equip" else 0
        card = option.cards[0]
        if verb == "play" and card.face.type == "operation":
            return legwork.rate_opening(self.planner, card, int(option.value or 0))
        if verb == "play":
            return legwork.rate_playing(market, card, int(option.value or 0))
        if verb in ("event", "activate") and isinstance(option.value, int):
            return self._use(market, card, option.value, verb)
        if verb == "move":
            return legwork.rate_moving(market, card)
        if verb == "discard":
            return -legwork.keeping(market, card)
        if verb == "lose":
            return -market.worth(card) * (0.5 if market.game.is_idle(card) else 1)
        if verb == "build":
            return legwork.rate_building(market, card)
        return self.therapy(card, 1) - 0.05 if verb == "heal" else -0.1

    def _use(self, market: Market, card: Card, line: int, verb: str) -> float:
        game, seat = market.game, market.seat
        gain = self.gain(game, seat, card, line)
        if verb == "activate":
            ability = card.face.abilities[line]
            # What can be used without end is at best as good as passing, so that a bot stops.
            return gain - 0.01 if ability.costs or ability.once else min(gain - 0.01, 0)
        if market.sponsor is not None and market.is_finale(card):
            for finale in market.aims.finales:
                gain += self.gain(game, seat, market.sponsor, finale)
        is_flush = len(game.cards("hand", seat)) > 5
        return gain - market.worth(card) * (0.4 if is_flush else 0.7) - EUROBUCK * card.face.numbers["cost"]


def _standing(market: Market) -> float:
    """Half the log odds of a win, by weights fitted to games of `quick` against itself."""
    game, seat = market.game, market.seat
    nearest = min(1.0, max(market.ops, market.style, market.sponsored))
    total = 0.7 * market.ops + 0.6 * nearest * nearest * nearest + 0.028 * min(market.income, 30)
    total += 0.06 * min(market.might, 14) + 0.05 * min(len(game.cards("hand", seat)), 8)
    return total + 0.08 * (seat == game.state.turn_seat)


def _target(option: Option) -> tuple[int, Card | None]:
    return (option.cards[0].seat, option.cards[0]) if option.cards else (int(option.value or 0), None)


def _by_rote(game: City, option: Option) -> float:
    """Pay the cheapest way, ride home, save what can be saved, and open with runners and locations."""
    if option.verb == "mix":
        return -0.3 * abs(int(option.value or 0) - 0.9 * int(game.options["opening_hand"]))
    if option.verb == "side":
        return option.value == DEFENCE
    if option.verb == "rest":
        return 1 - 0.01 * min(50, option.cards[0].face.numbers["short"])
    return {"pass": 0, "spend": 0.7}.get(option.verb, 1)
