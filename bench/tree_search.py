"""Single-observer information-set Monte Carlo tree search, with the coach and budget of `search`."""

from dataclasses import dataclass, field
from math import log, sqrt

from app.bots.players import Bot
from app.bots.search import COST_OF_A_DEAL, Effort, play_on, runners_of
from rules.kernel.game import Game
from rules.kernel.match import Match
from rules.kernel.questions import Option
from rules.kernel.run import Run

_EXPLORATION = 0.7


@dataclass
class Node:
    """`total` is from the side of whoever chose it, and `offers` counts how often they could have."""

    visits: int = 0
    offers: int = 0
    total: float = 0
    children: dict[object, "Node"] = field(default_factory=dict)

    def promise(self) -> float:
        return self.total / self.visits / 2 + _EXPLORATION * sqrt(log(self.offers) / self.visits)


def _meaning(seat: int, option: Option) -> object:
    known = tuple((card.id, card.face.key if card.known >> seat & 1 else "") for card in option.cards)
    return seat, option.verb, option.value, known


class TreeBot(Bot):
    takes_samples = True
    effort = Effort()

    def _likely(self, game: Game, run: Run | Match) -> list[Option]:
        runners = runners_of(game, run.question, run.options, self._rng)[: self.effort.width]
        return [each.option for each in runners if each.rating >= runners[0].rating - self.effort.reach]

    def choose(self, match: Match) -> Option:
        seat, root, likely, spent = match.question.seat, Node(), self._likely(match.game, match), 0
        stakes, effort = self.effort.stakes(match), self.effort
        while (
            likely[1:]
            and spent < effort.moves * stakes
            and root.visits < effort.rounds * stakes * len(likely)
        ):
            position = match.sample(seat, self._rng).position
            run = Run(match.terms, position, logging=False, strict=True, restorable=False)
            spent += (
                self._iterate(root, run, seat, [_meaning(seat, each) for each in likely]) + COST_OF_A_DEAL
            )

        def standing(option: Option) -> tuple[int, float]:
            node = root.children.get(_meaning(seat, option), Node())
            return node.visits, node.total

        return max(likely, key=standing)

    def _iterate(self, root: Node, run: Run, seat: int, first: list[object]) -> int:
        node, path, game, moves = root, [], run.game, 0
        horizon = max(1, game.state.turn) + run.terms.ruleset.coach.foresight
        while run.question and game.state.turn < horizon and (node is root or node.visits):
            asked, moves = run.question.seat, moves + 1
            if len(run.options) == 1:
                run.take(run.options[0])
                continue
            offered = {
                _meaning(asked, each): each
                for each in (run.options if node is root else self._likely(game, run))
            }
            children = {
                key: node.children.setdefault(key, Node()) for key in (first if node is root else offered)
            }
            for child in children.values():
                child.offers += 1
            untried = next((key for key, child in children.items() if not child.visits), None)
            key = untried or max(children, key=lambda each: children[each].promise())
            node = children[key]
            path.append((node, 1 if game.teams[asked] == game.teams[seat] else -1))
            run.take(offered[key])
        outcome, more = play_on(run, seat, self._rng, horizon)
        root.visits += 1
        for each, side in path:
            each.visits, each.total = each.visits + 1, each.total + side * outcome
        return moves + more


class ThriftyTreeBot(TreeBot):
    """`search` stops early and so takes under half of the tree's CPU. This one takes about the same."""

    effort = Effort(moves=900, rounds=22)
