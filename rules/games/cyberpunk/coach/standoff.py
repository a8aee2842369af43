"""How the run under way stands."""

from rules.games.cyberpunk.coach.clash import Fighter, clash
from rules.games.cyberpunk.coach.planning import Planner
from rules.games.cyberpunk.reconstruction.run import DEFENCE, SENDER
from rules.kernel import Card


class Standoff:
    """Its fighters and numbers may be changed, to ask "what if"."""

    def __init__(self, planner: Planner) -> None:
        game, run = planner.game, planner.game.run
        assert run is not None
        self.run = run
        self.crews = {SENDER: planner.crew(run.sender), DEFENCE: planner.crew(run.holder)}
        self.sides = {
            name: crew.side(
                [crew.fighter(card) for card in run.team(name)],
                sum([game.value(card, "long") for card in run.supporters(name)]),
            )
            for name, crew in self.crews.items()
        }
        self.security = {key: run.target_value(key) + run.shifts[key] for key in ("m_sec", "e_sec")}
        self.prize = planner.prize(run.holder, run.target)
        self.reserve = sum(self.crews[SENDER].shots(run.sent[SENDER])) if run.step != "fight" else 0
        for each in self.fighters() if run.step != "defence" else ():
            each.flex = 0
            if each.card in run.arresting:
                each.short = 0
            if run.step == "fight":
                each.roles = ()

    def fighters(self) -> list[Fighter]:
        return [*self.sides[SENDER].team, *self.sides[DEFENCE].team]

    def find(self, card: Card | None) -> Fighter | None:
        return next((each for each in self.fighters() if each.card is card), None)

    def gain(self, hoping: bool = True) -> float:
        """The sender's. While `hoping`, the long support that it can still give counts against M-Sec."""
        sender = self.sides[SENDER]
        gain, offense = clash(sender, self.sides[DEFENCE], max(0, self.security["e_sec"]))
        margin = offense + sender.backing - max(0, self.security["m_sec"])
        return gain + (
            self.prize if margin >= 0 else 0.9 * self.prize * (hoping and margin + self.reserve >= 0)
        )

    def if_changed(self, card: Card | None, short: int = 0, defense: int = 0, power: int = 0) -> float:
        """How much more the sender would gain."""
        each = self.find(card)
        if each is None:
            return 0
        before, kept = self.gain(), (each.short, each.guard, each.power)
        each.short, each.guard = max(0, each.short + short), max(0, each.guard + defense)
        each.power += power
        after = self.gain()
        each.short, each.guard, each.power = kept
        return after - before

    def if_shifted(self, key: str, by: int) -> float:
        before = self.gain()
        self.security[key] += by
        after = self.gain()
        self.security[key] -= by
        return after - before

    def if_backed(self, side: str, long: int) -> float:
        before = self.gain(hoping=False)
        self.sides[side].backing += long
        after = self.gain(hoping=False)
        self.sides[side].backing -= long
        return after - before

    def if_gone(self, card: Card) -> float:
        before, teams = self.gain(), [(side, side.team) for side in self.sides.values()]
        for side, team in teams:
            side.team = [each for each in team if each.card is not card]
        after = self.gain()
        for side, team in teams:
            side.team = team
        return after - before
