"""The table of NEGICA: staff, events with their leaders and helpers, and damage."""

from dataclasses import dataclass
from typing import Any

from rules.effects import Ability, ChainGame
from rules.kernel import NO_CARD, Card, Flow, Text, say
from rules.kernel.table.state import State
from rules.kernel.match.config import MatchConfig
from rules.games.negica.attributes import have_affinity


@dataclass
class Attack:
    tag: tuple[Card, Card]
    event: Card
    guard: Card | None = None
    unguarded: bool = False  # the defender has declined
    damage: int | None = None  # what is left to assign, once the guard is past


class Festival(ChainGame):
    concede_rule = "N4"
    response_rule = "N15"
    discard_pile = "infirmary"

    attack: Attack | None = None

    def __init__(self, terms: MatchConfig, state: State) -> None:
        super().__init__(terms, state)
        self._leaders: set[Card] | None = None  # None once some event may be left without one
        self._may_have_won = True

    def rule_of(self, source: Card | None, ability: Ability) -> str:
        return {"project": "N11", "command": "N15"}.get(source.face.type, "N10") if source else "N1"

    def value(self, card: Card, key: str) -> int:
        total = card.face.numbers.get(key, 0)
        if key in self._altered:
            total += self._alteration(card, key)
        return total if total > 0 else 0

    def ready_staff(self, seat: int) -> list[Card]:
        return [card for card in self.cards("staff", seat) if not card.rested and not card.face_down]

    def open_events(self, seat: int) -> list[Card]:
        return [card for card in self.cards("events", seat) if card.host == NO_CARD and not card.face_down]

    def is_open(self, card: Card) -> bool:
        return card.zone == "events" and not card.face_down and card.host == NO_CARD

    def helpers(self, event: Card) -> list[Card]:
        return self.attached(event, "helper")

    def leader(self, event: Card) -> Card | None:
        return next(iter(self.attached(event, "leader")), None)

    def events_with_room(self, seat: int) -> list[Card]:
        events, helped = [], []
        for card in self.cards("events", seat):
            if card.slot == "helper":
                helped.append(card.host)
            if card.host == NO_CARD and not card.face_down:
                events.append(card)
        if not events:
            return events
        places = self.setting(seat, "helpers_per_event")
        return events if len(helped) < places else [card for card in events if helped.count(card.id) < places]

    def levels(self, seat: int) -> int:
        cleared = self.cards("cleared", seat)
        if "level" in self._boosts:
            return sum(self.value(card, "level") for card in cleared)
        total = 0
        for card in cleared:
            total += card.face.numbers.get("level", 0)
        return total

    def hp_left(self, card: Card) -> int:
        """N19: HP means what is left after this turn's damage."""
        left = self.value(card, "hp") - card.counters.get("damage", 0)
        return left if left > 0 else 0

    def tag_sabotage(self, tag: tuple[Card, Card]) -> int:
        first, second = tag
        return self.value(first, "sabotage") + self.value(second, "sabotage") + have_affinity(first, second)

    def hurt(self, card: Card, damage: int, rule: str, must_exceed: bool = False) -> Flow[bool]:
        """Damage a character, and return whether that was enough to fell it."""
        if damage <= 0:
            return False
        if damage >= self.hp_left(card) + must_exceed:
            self.note(rule, "hit", card=card, count=damage)
            yield from self.destroy(card, rule)
            return True
        self.add_counters(card, "damage", damage, rule, "hit")
        return False

    def can_move(self, card: Card) -> bool:
        """N12: a leader never moves."""
        return card.slot != "leader" and super().can_move(card)

    def can_discard(self, card: Card) -> bool:
        return card.slot == "leader" or self.can_move(card)

    def can_rest(self, card: Card) -> bool:
        return self.in_play(card) and not card.face_down and card.face.type == "character"

    def send(
        self, card: Card, zone: str, rule: str, line: str | None, to_seat: int | None = None, **args: Any
    ) -> None:
        """N13: an event goes down with its leader, but its people outlive it."""
        for member in self.attached(card) if self.is_open(card) else ():
            self.move(member, "staff", "N13", "returned")
        super().send(card, zone, rule, line, to_seat, **args)
        if self._leaders is None:
            self._close_leaderless_events()

    def _card_moved(self, card: Card) -> None:
        super()._card_moved(card)
        if self.is_open(card) or card in (self._leaders or ()):
            self._leaders = None
        if card.zone == "cleared":
            self._may_have_won = True

    def _close_leaderless_events(self) -> None:
        lying = self.cards_in("events")
        leaders = {card for card in lying if card.slot == "leader"}
        led = [card.host for card in leaders]
        for event in [card for card in lying if card.id not in led and self.is_open(card)]:
            self.move(event, "infirmary", "N13", "closed")
        self._leaders = leaders

    def check(self) -> None:
        if self._leaders is None:
            self._close_leaderless_events()
        altered = self._altered
        is_unsteady = "level" in altered or "win_levels" in altered or "setting:win_levels" in self._awake
        if is_unsteady or self._may_have_won:
            self._may_have_won = is_unsteady
            self._look_for_winner()
        super().check()

    def _look_for_winner(self) -> None:
        for seat in (self.state.turn_seat, 1 - self.state.turn_seat):
            if self.cards("cleared", seat) and (levels := self.levels(seat)) >= self.setting(
                seat, "win_levels"
            ):
                self.note("N3", "enough_levels", seat=seat, levels=levels)
                self.finish([seat], "N3")

    def scores(self, seat: int) -> dict[str, int]:
        return {"levels": self.levels(seat), "goal": self.setting(seat, "win_levels")}

    def badges(self, card: Card) -> list[Text]:
        badges = []
        for flag in ("no_attack", "no_guard"):
            if flag in self._altered and self.value(card, flag):
                badges.append(say(f"badge.{flag}"))
        if attack := self.attack:
            roles = {"attacker": attack.tag, "guard": (attack.guard,), "attacked": (attack.event,)}
            badges += [say(f"badge.{role}") for role, cards in roles.items() if card in cards]
        return badges

    def panels(self) -> dict[str, Any]:
        if not (attack := self.attack):
            return {}
        guard = attack.guard if attack.guard and attack.guard.zone == "staff" else None
        if not all(card.seen == attack.event.seen for card in attack.tag) or not self.is_open(attack.event):
            return {}
        return {
            "attack": {
                "tag": attack.tag,
                "sabotage": self.tag_sabotage(attack.tag),
                "hp": sum(map(self.hp_left, attack.tag)),
                "event": attack.event,
                "guard": guard if guard and not guard.face_down else None,
                "damage": attack.damage,
            }
        }
