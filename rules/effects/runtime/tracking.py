"""The index of a game whose lines follow the table's own changes, or look back or ahead in time."""

from collections.abc import Sequence
from typing import Any

from msgspec.structs import replace

from rules.effects.runtime.granting import GrantingIndex
from rules.effects.runtime.keywords import keyword_count
from rules.effects.runtime.lasting import lasting_of, turn_goes_to
from rules.effects.runtime.set_lines import HELD, LATER, SetLines
from rules.effects.runtime.use import Use
from rules.kernel.layout import EVERYONE, REMOVED
from rules.kernel.table.state import NO_CARD, Card, Event, Link
from rules.kernel.words import Text, say

ENEMY_TURN = -2  # as the seat of the event that a delayed effect waits for. `NO_SEAT` is anybody's turn.
UNDERGOES = "undergoes:"  # before the name of an event, for the same event as its `other` card sees it
BEGINS = "begins:"  # before the id of a phase, for the event of its start
FOR_THE_FIGHT = "/fight"  # ends the key of events that are forgotten when the fight is over


class TrackingIndex(GrantingIndex):
    """Turns changes to the table into events, counts those of this turn, and sets off delayed effects.

    What a table tool does sets off nothing.
    """

    tracks = True

    def __init__(self, game: Any, lines: SetLines) -> None:
        self._game = game
        super().__init__(game, lines)

    # Changes that are events

    def _report(
        self, name: str, seat: int, card: int = NO_CARD, amount: int = 0, other: int = NO_CARD
    ) -> None:
        key = "when:" + name
        is_wanted = key in self.active or key in self.in_hidden_zones or name in self.set_lines.remembered
        if is_wanted and self._game.state.turn:
            self._game.emit(Event(name, seat, card, other, amount))

    def card_leaving(self, card: Card, rule: str | None) -> None:
        if rule and not card.face_down:
            self._report("leaves_play", card.seat, card.id)
        lasting = self._game.state.lasting
        if lasting is not None and card.id in lasting.copies:
            card.face = self._game.terms.cards[lasting.copies.pop(card.id)]

    def card_moved(self, card: Card, left: str) -> None:
        super().card_moved(card, left)
        game = self._game
        if left == card.zone or card.face_down or not game._moved_under:
            return
        if card.zone in self._in_play and left not in self._in_play:
            self._report("enters_play", card.seat, card.id)
        elif card.zone == game.discard_zone(card) and game.lies_in_sight(card) == EVERYONE:
            if left == "hand" or left in self._in_play:
                self._discarded(card, "discarded" if left == "hand" else "buried_from_play")
            self._discarded(card, "buried")

    def _discarded(self, card: Card, name: str) -> None:
        """Report a discard, and set off the card's own trigger, which works from wherever it went."""
        self._report(name, card.seat, card.id)
        for line, ability in enumerate(card.face.abilities):
            if "when:" + name in ability.keys and ability.is_about_itself and not ability.zones:
                event = Event(name, card.seat, card.id)
                self._game.state.pending.append(Link(card.seat, card.id, line, event, face=card.face.key))

    def cards_drawn(self, seat: int, cards: Sequence[Card], rule: str | None) -> None:
        if rule:
            for _ in cards:
                self._report("draws_a_card", seat, amount=1)

    def card_turned(self, card: Card, rule: str | None) -> None:
        if rule and not card.face_down and card.zone in self._in_play:
            self._report("rested" if card.rested else "ready", card.seat, card.id)

    def counted(self, holder: Card | int, name: str, change: int, rule: str | None) -> None:
        way = "gains" if change > 0 else "loses"
        if rule and not isinstance(holder, Card):
            self._report(f"player_{way}:{name}", holder, amount=abs(change))
        elif rule and isinstance(holder, Card) and not holder.face_down:
            self._report(f"card_{way}:{name}", holder.seat, holder.id, abs(change))

    # Looking back and ahead

    def notice(self, event: Event) -> None:
        game = self._game
        for key, (phrase, ability) in self.set_lines.remembered.get(event.name, {}).items():
            game._count_work(4)
            for seat in game.seats:
                if phrase.counts(ctx := Use(game, seat, None, ability, 0, event), event):
                    history = lasting_of(game.state).history
                    history.setdefault(f"{seat}/{key}{phrase.span(ctx)}", []).append(event.card)
        other = game.by_id.get(event.other)
        if other is not None and other.seen == EVERYONE and not event.name.startswith(UNDERGOES):
            self._report(UNDERGOES + event.name, other.seat, other.id, event.amount, event.card)
        if event.name == "destroyed" and other is not None and other.seen == EVERYONE:
            self._report("destroys", other.seat, other.id, other=event.card)
            if game.resolving is None:
                self._report("destroyed_in_battle", event.seat, event.card, other=other.id)
        if event.name == "played" and game.state.modifiers:
            self._use_up_discounts(event)
        if game.state.lasting is not None and game.state.lasting.delayed:
            self._set_off_delayed(event)

    def _use_up_discounts(self, event: Event) -> None:
        """End what a player held for the next card of some kind."""
        game = self._game
        for _, ability, line in self._held:
            ctx = Use(game, event.seat, None, ability, line, event)
            if ability.body.is_used_up_by(ctx, game.by_id[event.card]):
                spent = (NO_CARD, event.seat, ability.given_by)
                game._keep_modifiers([m for m in game.state.modifiers if (m.card, m.seat, m.key) != spent])

    def _set_off_delayed(self, event: Event) -> None:
        game, state = self._game, self._game.state
        for link in list(state.lasting.delayed):
            awaited = link.event
            if awaited.name != event.name or state.turn < awaited.amount:
                continue
            if awaited.seat == ENEMY_TURN:
                is_due = game.teams[event.seat] != game.teams[link.seat]
            else:
                is_due = awaited.seat < 0 or awaited.seat == event.seat
            if is_due:
                state.lasting.delayed.remove(link)
                if link.card != NO_CARD and game.by_id[link.card].known != EVERYONE:  # it must stay lost
                    link = replace(link, card=NO_CARD, face="")
                if link.seat not in state.out:
                    state.pending.append(replace(link, event=event))
                game.trace.changes += 1

    def action_begins(self) -> None:
        """Report the start of a phase, unless this turn's history has that already."""
        state, name = self._game.state, BEGINS + self._game.state.phase
        for key in self.set_lines.remembered.get(name, ()):
            if f"0/{key}" not in lasting_of(state).history:
                self._game.emit(Event(name, state.turn_seat))

    def fight_ended(self) -> None:
        history = self._game.state.lasting.history if self._game.state.lasting else {}
        for key in [key for key in history if key.endswith(FOR_THE_FIGHT)]:
            del history[key]

    def turn_goes_to(self, seat: int, rule: str) -> int:
        return seat if self._game.state.lasting is None else turn_goes_to(self._game, seat, rule)

    def turn_began(self) -> None:
        state, lasting = self._game.state, lasting_of(self._game.state)
        lasting.history.clear()
        lasting.first_turns.setdefault(state.turn_seat, state.turn)
        if state.turn == 1 or lasting.starts_over:
            lasting.starts_over = False
            for seat in self._game.in_turn_order():
                self._game.emit(Event("game_start", seat))

    # What players are shown

    def badges(self, card: Card) -> list[Text]:
        game, found = self._game, []
        for id, definition in self.set_lines.keywords.items():
            if count := keyword_count(game, card, id):
                found.append(say("badge.keyword", name=definition.label(count)))
            elif id in card.face.keywords and not card.face_down:
                found.append(say("badge.keyword_lost", name=definition.name))
        for id in self._given:
            is_quoted = id not in self.set_lines.keywords and not id.startswith((HELD, LATER))
            if is_quoted and keyword_count(game, card, id):
                found.append(say("badge.gained", text=self.set_lines[self.set_lines.lines_of[id][0]].text))
        if (lasting := game.state.lasting) is not None:
            if card.id in lasting.tokens:
                found.append(say("badge.token"))
            if card.id in lasting.copies:
                found.append(say("badge.copy", name=game.terms.cards[lasting.copies[card.id]].name))
            if card.id in lasting.attached:
                found.append(say("badge.attached", card=game.by_id[lasting.attached[card.id]]))
            aside = (game.by_id[id] for id, source in lasting.set_aside.items() if source == card.id)
            found += [say("badge.set_aside", card=each) for each in aside if each.zone == REMOVED]
        return found

    def values_in_hand(self, card: Card) -> dict[str, int]:
        printed = card.face.numbers
        values = {key: self._game.value(card, key) for key in printed if key in self.altered}
        return {key: now for key, now in values.items() if now != printed[key]}
