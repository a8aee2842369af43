"""How Doctor Who's triggers and answers differ from the usual chain."""

from rules.effects import Chain, Context
from rules.games.doctor_who.game import DoctorWho
from rules.kernel import Event, Link


class ZoneChain(Chain[DoctorWho]):
    """The usual chain, but for which cards a choice of zone triggers, and when the table waits."""

    def set_off_by(self, event: Event, kind: str = "when") -> list[Context]:
        """D7: the choice of a zone sets off only the cards that lie in it."""
        found = super().set_off_by(event, kind)
        if event.name == "zone_chosen":
            return [ctx for ctx in found if self.game.zone_of(ctx.source) == self.game.this_turn.zone]
        return found

    def is_aimed(self, link: Link) -> bool:
        """Return whether it targets an opponent's card outside a fight, in which their go comes next."""
        targets = (self.game.by_id[id] for ids in link.targets for id in ids)
        return self.state.stage != "fight" and any(card.seat != link.seat for card in targets)
