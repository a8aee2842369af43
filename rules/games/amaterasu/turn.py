"""The three phases, A14 to A19, and what the board shows."""

from collections.abc import Iterator
from itertools import chain
from typing import Any

from rules.games.amaterasu import summoning
from rules.games.amaterasu.battle import Battles, attack_options, attack_with, barred_attackers
from rules.kernel import DONE, Card, Event, Flow, Option, Text, pass_as, say

PHASES = ("start", "prebattle", "battle")
FLAGS = ("no_attack", "direct", "battle_proof", "effect_proof", "stays")

_TO_BATTLE, _END_TURN = pass_as(say("option.to_battle")), pass_as(say("option.end_turn"))


class Amaterasu(Battles):
    badged_zones = ("hand", "graveyard")

    def play(self) -> Flow[None]:
        state, seat = self.state, self.state.turn_seat
        if not state.phase:
            self.set_up()
        elif state.stage == "over":
            self._next_turn(seat)
        elif seat in state.out:
            self._end_turn(seat)
        elif state.phase == "start":
            self._start(seat)
        else:
            return self._open_choice(seat)
        return DONE

    def _start(self, seat: int) -> None:
        """Each stage is an action, so that its triggers resolve before the next."""
        if not self.state.stage:
            self.emit(Event("turn_start", seat))
            self.enter("start", "return")
        elif self.state.stage == "return":
            self._call_back(seat)
            summoning.roll_at_start(self, seat)
            self.enter("start", "rolled")
        else:
            self.enter("prebattle")

    def _call_back(self, seat: int) -> None:
        """A14."""
        own = [card for card in self.cards_in("field", "graveyard") if card.owner == seat]
        staying = [card for card in own if self.stands(card) and self.value(card, "stays")]
        for card in staying:
            self.note("A3", "stays", card=card)
        if leaving := [card for card in own if card not in staying]:
            self.note("A14", "called_back", seat=seat, cards=leaving)
        for card in leaving:
            if card.zone != "hand":  # one that was attached has followed its host
                self.move(card, "hand", "A14", None)

    def _open_choice(self, seat: int) -> Flow[None]:
        """The turn player makes one move, or declares the end of the phase (A19)."""
        phase = self.state.phase
        in_battle = phase == "battle"
        goes_on = not in_battle and self.has_battle()
        unasked = [self._moves(seat, in_battle)]  # worked out for the prompt, and good until it is asked

        def options() -> list[Option]:
            moves = unasked.pop() if unasked else self._moves(seat, in_battle)
            return [] if seat in self.state.out else [*moves, _TO_BATTLE if goes_on else _END_TURN]

        prompt = f"ask.{phase}" if in_battle or goes_on else "ask.opening"
        option = yield from self.ask(
            seat,
            "A20" if in_battle else "A17",
            say(prompt if unasked[0] else f"ask.{phase}_done"),
            options,
            barred=lambda: self._barred(seat, in_battle),
            confirm=True,
        )
        if seat in self.state.out:
            return
        if option is None:
            self._end_phase(seat, goes_on)
        elif option.verb == "summon":
            summoning.summon_by_right(self, option.cards[0])
        elif option.verb == "attack":
            yield from attack_with(self, seat, option.cards[0])
        else:
            yield from self.activate(seat, option)

    def _moves(self, seat: int, in_battle: bool) -> list[Option]:
        own = attack_options(self, seat) if in_battle else summoning.summon_options(self, seat)
        return own + self.activations(seat)

    def _barred(self, seat: int, in_battle: bool) -> Iterator[tuple[Card, str]]:
        if in_battle:
            return chain(barred_attackers(self, seat), ((card, "A17") for card in self.cards("hand", seat)))
        with_effect = (c for c in self.yokai(seat) if any("activate" in a.keys for a in c.face.abilities))
        return chain(summoning.barred_summons(self, seat), ((card, "A23") for card in with_effect))

    def _end_phase(self, seat: int, to_battle: bool) -> None:
        if to_battle:
            self.note("A19", "to_battle", seat=seat)
            self.enter("battle")
            return
        if self.state.phase == "prebattle":
            self.note("A18", "no_battle")
        self.note("A19", "ends_turn", seat=seat)
        self._end_turn(seat)

    def _end_turn(self, seat: int) -> None:
        self.emit(Event("turn_end", seat))
        self.enter(self.state.phase, "over")

    def _next_turn(self, seat: int) -> None:
        self.state.memo.pop(f"truce/{self.teams[seat]}", None)
        order = self.state.order
        at = order.index(seat) + 1
        for following in order[at:] + order[:at]:
            if following not in self.state.out:
                self.begin_turn(following, "A19")
                return
            self.expire(f"turn/{following}")
            self.note("A12", None if self.conceded(following) else "turn_skipped", seat=following)

    # What the board shows

    def badges(self, card: Card) -> list[Text]:
        die = self.die_of(card)
        badges = [say(f"badge.die{die}")] if die else []
        if summoning.can_summon(self, card):
            badges.append(say("badge.summonable"))
        if self.attack is not None and self.in_play(card) and card in self.attack:
            badges.append(say("badge.attacker" if card is self.attack.attacker else "badge.defender"))
        return badges + [
            say(f"badge.{flag}") for flag in FLAGS if self.stands(card) and self.value(card, flag)
        ]

    def scores(self, seat: int) -> dict[str, int]:
        return {"goal": self.goal(seat), "dice": summoning.dice_to_roll(self, seat)}

    def panels(self) -> dict[str, Any]:
        memo, dice = self.state.memo, summoning.dice_rolled(self)
        target = self.attack.target if self.attack else None
        return {
            "game": memo.get("game", 1),
            "opening": "opening" in self.state.turn_memo,
            "last_taken": memo.get("last_taken"),
            "order": [
                {"place": place, "seat": seat, "team": self.teams[seat], "roll": memo.get(f"order/{seat}")}
                for place, seat in enumerate(self.state.order, start=1)
            ],
            "chains": memo.get("chains", 0),
            "truce": sorted({self.teams[seat] for seat in self.seats if self.under_truce(seat)}),
            "struck": target if isinstance(target, int) else None,
            "dice": [{"face": die, "state": self._die_state(die, dice[:at])} for at, die in enumerate(dice)],
            "unwound": [
                {
                    "place": each.place,
                    "seat": each.seat,
                    "name": each.face.name if each.face else say("extra_rule"),
                    "text": each.text,
                    "outcome": each.outcome,
                }
                for each in self.unwound()
            ],
        }

    def _die_state(self, die: int, earlier: list[int]) -> str:
        if die in earlier:
            return "repeat"
        if not summoning.has_right(self, die):
            return "spent"
        return "lapsed" if self.state.phase == "battle" else "open"
