"""The table of Amaterasu: yokai on the teams' fields, their numbers, and what the board shows."""

from collections.abc import Callable, Iterable, Sequence
from typing import Any, NamedTuple

from rules.effects import Ability, Activate, ChainGame, ability_at
from rules.games.amaterasu import match
from rules.games.amaterasu.characters import DIE_FACES, LENDING
from rules.games.amaterasu.state import MatchState, PastLink, TurnState
from rules.games.amaterasu.teams import chooser, put_out, team_of
from rules.kernel import NO_CARD, Card, Event, Flow, Option, State, TableConfig, Text, say

MAX_DICE = 24
QUALITIES = ("no_attack", "direct", "battle_proof", "effect_proof", "stays")

Target = Card | int


class Attack(NamedTuple):
    """The attack under way, on a yokai or on a seat."""

    attacker: Card
    target: Target


class Amaterasu(ChainGame):
    """A seat is out while it has `damage` or has conceded, so the table tools can put one out too."""

    concede_rule = "A13"
    response_rule = "A26"
    discard_pile = "graveyard"
    badged_zones = ("hand", "graveyard")

    state: State[MatchState, TurnState]
    attack: Attack | None = None

    def __init__(self, terms: TableConfig, state: State) -> None:
        super().__init__(terms, state)
        decks = (LENDING.played(player.deck)[:DIE_FACES] for player in terms.setup.players)
        self._die_numbers = [{key: die for die, key in enumerate(deck, start=1)} for deck in decks]

    def tidy(self) -> None:
        super().tidy()
        self.attack = None

    # Yokai

    def on_field(self, card: Card) -> bool:
        """Return whether it is a yokai on a field. A card that a tool has turned over or attached is not."""
        return card.zone == "field" and not card.face_down and card.host == NO_CARD

    def yokai(self, seat: int) -> list[Card]:
        """Return the yokai on the field of a seat's team."""
        return [card for card in self.cards("field", seat) if not card.face_down and card.host == NO_CARD]

    def rule_of(self, source: Card | None, ability: Ability) -> str:
        if source is None:
            return "A28"
        if isinstance(ability.body, Activate):
            return "A23"
        return "A24" if any([key.startswith("when:") for key in ability.keys]) else "A25"

    def can_move(self, card: Card) -> bool:
        return True

    def summon(self, card: Card, rule: str, line: str) -> None:
        """Put a card on the field of its owner's team."""
        self.move(card, "field", rule, line)
        self.note("A7")
        self.count_play(card)
        self.emit(Event("played", card.seat, card.id))

    def send(
        self, card: Card, zone: str, rule: str, line: str | None, to_seat: int | None = None, **args: Any
    ) -> None:
        """A15: say that a card put back in the deck is gone. If its own effect did that, all may know it."""
        if zone != "deck" or card.zone == "deck":
            super().send(card, zone, rule, line, to_seat, **args)
            return
        own = [link for link in self.state.chain[-1:] if link.card == card.id]
        self.note("A15", "gone", seat=card.owner, card=self.chain.name(own[0]) if own else card)
        self.move(card, "deck", "A15", None, bottom=args.get("bottom", False))

    def destroy_together(self, victims: Sequence[tuple[Card, Card | None]], rule: str) -> Flow[list[Card]]:
        """Destroy cards, each given with what destroys it, and return those that nothing saved.

        All are still there to see each other go.
        """
        events = []
        for card, by in victims:
            event = Event("destroyed", card.seat, card.id, NO_CARD if by is None else by.id)
            if self.in_play(card) and not (yield from self.replaced(event)):
                events.append(event)
        events = [event for event in events if self.in_play(self.by_id[event.card])]
        for event in events:
            self.emit(event)
        for event in events:
            self.send(self.by_id[event.card], "graveyard", rule, "destroyed")
        return [self.by_id[event.card] for event in events]

    # Dice and the turn

    def die_of(self, card: Card) -> int:
        """A4: return the number that summons a card. One that a tool has brought in may have none, or 0."""
        return self._die_numbers[card.owner].get(card.face.key, 0)

    def dice_to_roll(self, seat: int) -> int:
        """A16: return a seat's technique, as effects have changed it."""
        return min(MAX_DICE, self.setting(seat, "technique", self.counter(seat, "technique")))

    def summonable(self) -> list[Card]:
        """A17: return the cards that the turn player has a right to summon, by their numbers.

        Any right will do for a card with no number.
        """
        seat, rights = self.state.turn_seat, self.state.turn_state.rights
        if not rights or self.state.phase == "battle":
            return []
        numbers, hand = self._die_numbers[seat], self.cards("hand", seat)
        rolled = [c for c in hand if numbers.get(c.face.key, rights[0]) in rights and c.owner == seat]
        if self.abilities.tracks or "rule:CannotPlay" in self.abilities.active:
            rolled = [card for card in rolled if not self.forbids(seat, card)]
        return sorted(rolled, key=self.die_of) if len(rolled) > 1 else rolled

    def has_battle(self) -> bool:
        """A18: return whether this turn has a battle phase."""
        return self.options["first_turn_battle"] or not self.state.turn_state.opening

    # Players

    def ask(
        self, seat: int, rule: str, prompt: Text, options: Callable[[], list[Option]], **how: Any
    ) -> Flow[Option | None]:
        ask = super().ask if len(self.seats) == 2 else self._ask_chooser
        return ask(seat, rule, prompt, options, **how)

    def _ask_chooser(
        self, seat: int, rule: str, prompt: Text, options: Callable[[], list[Option]], **how: Any
    ) -> Flow[Option | None]:
        """A12: ask whoever chooses for the seat. If they concede meanwhile, ask the next team-mate."""
        while (asked := chooser(self, seat)) is not None:
            worded = prompt if asked == seat else say("ask.for_mate", seat=seat, prompt=prompt)
            option = yield from super().ask(
                asked, rule, worded, lambda: options() if chooser(self, seat) == asked else [], **how
            )
            if chooser(self, seat) == asked:
                return option
        return None

    def show(self, cards: Iterable[Card], seat: int) -> None:
        """A7, A12: show cards to the seat's whole team, since a team-mate may have to choose."""
        cards = list(cards)
        for mate in team_of(self, seat):
            super().show(cards, mate)

    def victory(self, seats: list[int], rule: str) -> None:
        """A3: an effect that wins takes the game, and not the match."""
        self.note("A3")
        match.end_game(self, seats[0] if len({self.teams[seat] for seat in seats}) == 1 else None)

    def defeat(self, seats: list[int], rule: str) -> None:
        """A3: to lose by an effect is to be put out, even under a truce."""
        for seat in seats:
            if seat not in self.state.out:
                self.add_counters(seat, "damage", 1, "A3", None)
                put_out(self, seat)

    concede = match.concede

    # What the board shows

    def badges(self, card: Card) -> list[Text]:
        die, attack = self.die_of(card), self.attack
        names = [f"die{die}"] if die else []
        if card in self.summonable():
            names.append("summonable")
        if attack is not None and self.in_play(card) and card in attack:
            names.append("attacker" if card is attack.attacker else "defender")
        names += [flag for flag in QUALITIES if self.on_field(card) and self.has(card, flag)]
        return [say(f"badge.{name}") for name in names]

    def scores(self, seat: int) -> dict[str, int]:
        return {"goal": match.games_to_win(self, seat), "dice": self.dice_to_roll(seat)}

    def panels(self) -> dict[str, Any]:
        state, kept, dice = self.state, self.state.match_state, self.state.turn_state.dice
        target = self.attack.target if self.attack else None
        recent = kept.last_chain if kept.chain_turn >= state.turn - 1 else []
        return {
            "game": state.memo.get("game", 1),
            "opening": state.turn_state.opening,
            "last_taken": kept.last_taken,
            "order": [
                {"place": place, "seat": seat, "team": self.teams[seat], "roll": kept.order_rolls.get(seat)}
                for place, seat in enumerate(state.order, start=1)
            ],
            "chains": kept.chains,
            "truce": sorted(kept.truce),
            "struck": target if isinstance(target, int) else None,
            "dice": [{"face": die, "state": self._die_state(die, dice[:at])} for at, die in enumerate(dice)],
            "unwound": [self._link_panel(link) for link in recent if link.place > len(state.chain)],
        }

    def _die_state(self, die: int, earlier: list[int]) -> str:
        if die in earlier:
            return "repeat"
        if die not in self.state.turn_state.rights:
            return "spent"
        return "lapsed" if self.state.phase == "battle" else "open"

    def _link_panel(self, link: PastLink) -> dict[str, Any]:
        faces = self.terms.cards.faces
        face = faces.get(link.face) if isinstance(link.face, str) else list(faces.values())[link.face]
        return {
            "place": link.place,
            "seat": link.seat,
            "name": face.name if face else say("extra_rule"),
            "text": ability_at(self, face, link.line).text,
            "outcome": "negated" if link.negated else "resolved",
        }
