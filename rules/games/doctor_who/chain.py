"""Where Doctor Who's effects are chained in their own way."""

from rules.effects import Chain, Context
from rules.games.doctor_who.fronts import Fronts
from rules.kernel import Event, Link


class ZoneChain(Chain[Fronts]):
    def set_off_by(self, event: Event, kind: str = "when") -> list[Context]:
        """D7: the choice of a zone sets off only the cards that lie in it."""
        found = super().set_off_by(event, kind)
        if event.name == "zone_chosen":
            return [ctx for ctx in found if self.game.zone_of(ctx.source) == self.game.turn_zone]
        return found

    def is_aimed(self, link: Link) -> bool:
        """Whether it targets the other's card. In a fight their go comes next, which is chance enough."""
        targets = (self.game.by_id[id] for ids in link.targets for id in ids)
        return self.state.stage != "fight" and any(card.seat != link.seat for card in targets)
