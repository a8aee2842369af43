"""The table of a written game: what the common verbs mean in it, and who is out."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from rules.effects.phrases.ability import ParsedAbility
from rules.effects.phrases.lines import Line, Resolves
from rules.effects.phrases.steps import Effect
from rules.effects.phrases.tokens import Amount
from rules.effects.runtime.chain import Chain
from rules.effects.runtime.context import Context
from rules.effects.runtime.game import ChainGame
from rules.effects.runtime.use import Ability, Use
from rules.kernel.cards.faces import EXTRA_RULE
from rules.kernel.errors import RuleError
from rules.kernel.flow.questions import Flow, Option
from rules.kernel.layout import EVERYONE
from rules.kernel.table.config import TableConfig
from rules.kernel.table.state import NO_CARD, Card, Link, State
from rules.kernel.words import Text, Wording, say
from rules.written.own_table import OwnTable
from rules.written.play.facts import WHOLE_TURN, MatchFacts, TurnFacts

# The rules that every written game has. `words.toml` has their text.
EFFECTS, CONCEDING, TURNS, RESPONSES = GENERAL_RULES = ("G1", "G2", "G3", "G4")

# A card's marks: each of these is followed by a move's id, and holds the turn in which it was made.
MADE_BY, AIMED_AT = "by:", "at:"
TARGET_MARK = "target"

_ARROWS = dict.fromkeys(("attack", "攻撃", "アタック"), "attacks") | dict.fromkeys(
    ("block", "ブロック"), "blocks"
)
# The badges that the table draws as a sword and a shield, by the arrow and whether a card is aimed at.
_FIGHT_BADGES: dict[tuple[str | None, bool], str] = {
    ("attacks", False): "attacker",
    ("blocks", True): "blocker",
}


class MoveKeys(NamedTuple):
    """The names of a move's two events, and of the three flags by which cards change it."""

    made: str
    aimed: str
    barred: str
    spared: str
    first: str

    @classmethod
    def of(cls, id: str) -> "MoveKeys":
        """Return the keys of a move. The table draws an arrow for an attack and for a block."""
        made = _ARROWS.get(id, f"made:{id}")
        return cls(made, f"aimed:{id}", f"barred:{id}", f"spared:{id}", f"first:{id}")


class Steps(Resolves, frozen=True):
    """The body of a rule that the turn carries out, and that so listens for nothing."""

    en = ja = "{effect}"

    def keys(self) -> list[str]:
        return []


class RuleAbility(ParsedAbility):
    """A line of the rules text, as an ability. `title` is what a question calls it."""

    def __init__(self, id: str, title: Wording, line: Line, japanese: Mapping[str, str]) -> None:
        super().__init__(line, EXTRA_RULE, japanese)
        self.id, self.title = id, title

    @property
    def steps(self) -> Effect:
        """Its effect. A rule that always holds has none, and is never asked for it."""
        assert self.effect is not None
        return self.effect

    def use(self, game: ChainGame, seat: int) -> Context:
        """Return a use of it, in which "you" is this seat."""
        return Use(game, seat, None, self, -1)

    def run(self, game: ChainGame, seat: int) -> Flow[bool]:
        """Carry out its steps for a seat, and return whether they did anything."""
        return self.run_part(self.use(game, seat), self.steps)

    def run_part(self, ctx: Context, effect: Effect) -> Flow[bool]:
        """Carry out some of its steps. An error that no card's effect is to blame for names this rule."""
        ctx.game.note(self.id)
        try:
            for choice in self.announced:
                yield from choice.announce(ctx)
            return (yield from effect.run_within(ctx))
        except RuleError as error:
            raise (
                error if ctx.game.resolving or self.id in str(error) else RuleError(f"{self.id}: {error}")
            ) from None


@dataclass
class TableLines:
    """The lines that the table itself looks up. Each dict is filled in as the text is compiled."""

    last_left: str = ""
    empty_deck: list[RuleAbility] = field(default_factory=list)
    capacities: dict[str, tuple[Amount, RuleAbility]] = field(default_factory=dict)  # by zone
    keyword_rules: dict[str, str] = field(default_factory=dict)  # by an ability's `given_by`
    moves: list[Any] = field(default_factory=list)
    responses: list[Any] = field(default_factory=list)
    badges: dict[str, Wording] = field(default_factory=dict)  # the moves that cards are described by
    scores: dict[str, Callable[[ChainGame, int], int]] = field(default_factory=dict)
    shows_round: bool = False
    most_rounds: tuple[Amount, RuleAbility] | None = None
    named_numbers: tuple[str, ...] = ()


class QuietChain(Chain[Any]):
    """Does not announce a rule that only keeps the table in order, such as one that destroys a card."""

    def declare(self, link: Link, line: str | None) -> None:
        super().declare(link, None if isinstance(self.context(link).ability.body, Steps) else line)


class WrittenGame(OwnTable, ChainGame):
    """A game whose turn is declared by its rules text."""

    discard_pile = "discard"
    effect_rule, concede_rule, response_rule = EFFECTS, CONCEDING, RESPONSES
    state: State[MatchFacts, TurnFacts]

    offering: tuple[object, ...] = ()
    """The moves whose options are being worked out. What they read of a hand tells nobody anything yet."""

    aimed: Link | None = None
    """The effect of the card that the move under way is about to resolve."""

    def __init__(self, terms: TableConfig, state: State) -> None:
        super().__init__(terms, state)
        ruleset: Any = terms.ruleset
        self.lines: TableLines = ruleset.table_lines
        if state.phase and not ruleset.turn.has_stage(state.phase, state.stage):  # the rules have changed
            state.stage = ""
            state.phase = state.phase if state.phase in ruleset.turn.phase_ids else ruleset.turn.phase_ids[0]

    @property
    def opening_hand(self) -> int:
        """How many cards the set-up's form has each player draw."""
        return self.table_setup.opening_hand

    def check(self) -> None:
        if not self.state.match_state.is_dealing:
            ChainGame.check(self)

    def rule_of(self, source: Card | None, ability: Ability) -> str:
        if isinstance(ability, RuleAbility):
            return ability.id
        return self.lines.keyword_rules.get(ability.given_by, EFFECTS)

    def origin(self, ctx: Use[Any]) -> Card | Text:
        if isinstance(ctx.ability, RuleAbility):
            return say("rule_title", title=ctx.ability.title)
        return super().origin(ctx)

    def room_in(self, zone: str, seat: int) -> float:
        """Return how many more cards a seat's zone can hold."""
        if zone not in self.lines.capacities:
            return float("inf")
        most, rule = self.lines.capacities[zone]
        lying = [card for card in self.cards(zone, seat) if card.host == NO_CARD]
        return most.of(rule.use(self, seat)) - len(lying)

    def draw(self, seat: int, count: int, rule: str) -> Flow[list[Card]]:
        """For each card that the deck lacks, the rules for an empty deck are carried out first."""
        count = int(min(self.draw_count(seat, count), self.room_in("hand", seat)))
        drawn = self.take_top(seat, count, rule)
        for _ in range(count - len(drawn)):
            if len(drawn) == count or seat in self.state.out:
                break
            did = False
            for each in self.lines.empty_deck:
                did |= yield from each.run(self, seat)
            if not did:  # nor would they the next time
                break
            drawn += self.take_top(seat, count - len(drawn), rule)
        return drawn

    def may_respond(self, seat: int) -> bool:
        return any(move.may_be_open(self, seat) for move in self.lines.responses)

    def ask(self, seat: int, rule: str, prompt: Text, options: Any, **more: Any) -> Flow[Option | None]:
        """A seat that concedes in the middle of an action has no options from then on."""
        out = self.state.out
        asked = options if len(self.seats) < 3 else lambda: [] if seat in out else options()
        return super().ask(seat, rule, prompt, asked, **more)

    # Being out

    def defeat(self, seats: list[int], rule: str) -> None:
        """The seats are out, and the rest play on while two teams are left."""
        facts = self.state.match_state
        facts.out_of_round = [seat for seat in facts.out_of_round if seat not in seats]
        left = [
            s for s in self.seats if s not in seats and (s not in self.state.out or s in facts.out_of_round)
        ]
        if not left or len({self.teams[seat] for seat in left}) == 1 < len(set(self.teams)):
            self.note(self.lines.last_left or None)
            self.finish(left, rule)
        for seat in seats:
            self.note(rule, "is_out", seat=seat)
            for card in self.cards_in(*self.play_zones):
                if card.seat == seat and self.in_play(card):
                    self.move(card, self.discard_zone(card), rule, None)
        self._leave(seats)

    def leave_round(self, seat: int, rule: str) -> None:
        """Have a seat sit out until the next round. The round ends once only one team is left in it."""
        if seat not in self.state.out:
            self.state.match_state.out_of_round.append(seat)
            self.note(rule, "out_of_round", seat=seat)
            waiting = (each for each in self.state.turn_state.waiting if each not in (seat, *self.state.out))
            self._leave([seat], others_move=any(True for _ in waiting))

    def _leave(self, seats: Iterable[int], others_move: bool = False) -> None:
        """A turn ends when its player leaves, unless `others_move` in it, as in a trick."""
        state = self.state
        state.out += [seat for seat in seats if seat not in state.out]
        left = {self.teams[seat] for seat in self.in_turn_order()}
        is_round_over = not left or len(left) == 1 < len(set(self.teams))
        if is_round_over:
            state.match_state.ending = state.match_state.ending or "round"
        if is_round_over or (state.turn_seat in state.out and not others_move):
            state.turn_state.skipped = WHOLE_TURN

    def concede(self, seat: int, what: str) -> None:
        self.note(CONCEDING, "conceded", seat=seat)
        self.defeat([seat], CONCEDING)

    # What players are shown

    def scores(self, seat: int) -> dict[str, int]:
        return {id: read(self, seat) for id, read in self.lines.scores.items()}

    def panels(self) -> dict[str, Any]:
        facts = self.state.match_state
        shown: dict[str, Any] = {"round": facts.round} if self.lines.shows_round else {}
        if self.lines.most_rounds:
            most, rule = self.lines.most_rounds
            shown["round_goal"] = most.of(rule.use(self, self.state.turn_seat))
        for column, word in facts.called.items():
            shown[f"called_{column}"] = say("called", column=say(f"column.{column}"), word=self.word(word))
        return shown

    def word(self, id: str) -> Text | str:
        """Return a word of the sheet, such as a suit, as a sentence names it."""
        words: Any = self.terms.ruleset
        return next((say(key) for key in (f"word.{id}", f"type.{id}") if key in words.words), id)

    def badges(self, card: Card) -> list[Text]:
        found = super().badges(card)
        for id, name in self.lines.badges.items():
            if card.marks.get(MADE_BY + id) == self.state.turn:
                target = self.by_id.get(card.marks.get(TARGET_MARK, NO_CARD))
                is_shown = target is not None and target.seen == EVERYONE and self.in_play(target)
                badge = _FIGHT_BADGES.get((_ARROWS.get(id), is_shown), "aimed" if is_shown else "moved")
                found.append(say(f"badge.{badge}", move=name, card=target if is_shown else None))
        return found


def game_of(ctx: Context) -> WrittenGame:
    """Return the game of a phrase that only written games have."""
    return ctx.game  # type: ignore[return-value]
