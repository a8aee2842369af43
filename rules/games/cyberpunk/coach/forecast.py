"""How the run under way stands."""

from rules.games.cyberpunk.coach.fight import Fighter, fight_outcome
from rules.games.cyberpunk.coach.planning import Planner
from rules.games.cyberpunk.runs.run import DEFENCE, SENDER
from rules.kernel import Card


class RunForecast:
    """The likely outcome of the run under way. Its numbers may be changed, to ask "what if"."""

    def __init__(self, planner: Planner) -> None:
        game, run = planner.game, planner.game.run
        assert run is not None
        self.run = run
        self.runners = {SENDER: planner.runners(run.sender), DEFENCE: planner.runners(run.holder)}
        self.sides = {
            name: runners.side(
                [runners.fighter(card) for card in run.team(name)],
                sum([game.value(card, "long") for card in run.supporters(name)]),
            )
            for name, runners in self.runners.items()
        }
        self.security = {key: run.target_value(key) + run.shifts[key] for key in ("m_sec", "e_sec")}
        self.prize = planner.prize(run.holder, run.target)
        self.reserve = sum(self.runners[SENDER].shots(run.sent[SENDER])) if run.step != "fight" else 0
        for each in self.fighters() if run.step not in ("sent", "defence") else ():
            each.unassigned = 0
            if each.card in run.arresting:
                each.short = 0
            if run.step == "fight":
                each.roles = ()

    def fighters(self) -> list[Fighter]:
        return [*self.sides[SENDER].team, *self.sides[DEFENCE].team]

    def find(self, card: Card | None) -> Fighter | None:
        return next((each for each in self.fighters() if each.card is card), None)

    def gain(self, hoping: bool = True) -> float:
        """Return the sender's gain. While `hoping`, long support still to come counts against M-Sec."""
        sender = self.sides[SENDER]
        gain, offense = fight_outcome(sender, self.sides[DEFENCE], max(0, self.security["e_sec"]))
        margin = offense + sender.backing - max(0, self.security["m_sec"])
        return gain + (
            self.prize if margin >= 0 else 0.9 * self.prize * (hoping and margin + self.reserve >= 0)
        )

    def if_changed(self, card: Card | None, short: int = 0, defense: int = 0, power: int = 0) -> float:
        """Return how much more the sender would gain if a runner's numbers changed."""
        each = self.find(card)
        if each is None:
            return 0
        before, kept = self.gain(), (each.short, each.defense, each.power)
        each.short, each.defense = max(0, each.short + short), max(0, each.defense + defense)
        each.power += power
        after = self.gain()
        each.short, each.defense, each.power = kept
        return after - before

    def if_shifted(self, key: str, by: int) -> float:
        """Return how much more the sender would gain if a security changed."""
        before = self.gain()
        self.security[key] += by
        after = self.gain()
        self.security[key] -= by
        return after - before

    def if_backed(self, side: str, long: int) -> float:
        """Return how much more the sender would gain if a side had more long support."""
        before = self.gain(hoping=False)
        self.sides[side].backing += long
        after = self.gain(hoping=False)
        self.sides[side].backing -= long
        return after - before

    def if_gone(self, card: Card) -> float:
        """Return how much more the sender would gain if a runner left the run."""
        before, teams = self.gain(), [(side, side.team) for side in self.sides.values()]
        for side, team in teams:
            side.team = [each for each in team if each.card is not card]
        after = self.gain()
        for side, team in teams:
            side.team = team
        return after - before
