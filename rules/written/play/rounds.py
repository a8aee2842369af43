"""From the deal to the result: the set-up, and what happens between turns and between rounds."""

from collections.abc import Callable
from dataclasses import dataclass, field
from functools import cached_property

from rules.effects.phrases.player_verbs import Draw
from rules.effects.phrases.steps import Others, Step, Unconditional
from rules.kernel.flow.questions import Flow
from rules.kernel.table.state import NO_SEAT, Event
from rules.written.phrases.moving import Deal, DealAll, DrawFrom, DrawUpTo
from rules.written.phrases.players import Most
from rules.written.play.clauses import flattened
from rules.written.play.game import TURNS, RuleAbility, WrittenGame

Ending = tuple[RuleAbility, Callable[[WrittenGame], object]]


@dataclass
class Rounds:
    """The lines that are not a turn's. Unless a rule ends rounds, one is over when all have had a turn.

    `definitions` are the rules that never happen at any one moment, and are counted at the deal.
    """

    definitions: list[str] = field(default_factory=list)
    set_up: list[RuleAbility] = field(default_factory=list)
    round_start: list[RuleAbility] = field(default_factory=list)
    round_end: list[RuleAbility] = field(default_factory=list)
    scoring: list[RuleAbility] = field(default_factory=list)
    round_endings: list[Ending] = field(default_factory=list)
    game_endings: list[Ending] = field(default_factory=list)  # checked after each turn
    last_rounds: list[Ending] = field(default_factory=list)  # checked after each round
    rankings: list[tuple[RuleAbility, Most]] = field(default_factory=list)
    are_ended_by_rule: bool = False

    @cached_property
    def deals_hands(self) -> bool:
        """Whether the text gives everybody cards, so that the form's opening hand does not count."""
        lines = (*self.set_up, *self.round_start)
        sentences = (each for line in lines for each in flattened(line.steps.sentences))
        return any(type(each) is Unconditional and _deals_to_all(each.step) for each in sentences)

    def deal(self, game: WrittenGame) -> Flow[None]:
        """Lay the table out, carry out the set-up, and begin the first round."""
        state, facts = game.state, game.state.match_state
        facts.is_dealing, facts.round = True, 1
        game.lay_out()
        for rule in self.definitions:
            game.note(rule)
        first = game.draw_lots(TURNS) if len(game.seats) > 1 else 0
        state.turn_seat = state.first_seat = facts.round_first = first
        for seat in () if self.deals_hands else game.in_turn_order():
            game.take_top(seat, game.opening_hand, TURNS)
        for line in self.set_up:
            yield from line.run(game, first)
        yield from self._start_round(game, first)

    def _start_round(self, game: WrittenGame, first: int) -> Flow[None]:
        state, facts = game.state, game.state.match_state
        state.turn_seat = facts.round_first = first = _next_to_go(game, first)
        facts.ending, facts.had_turn, facts.last_to_make = "", [], {}
        if game.lines.shows_round:
            game.note(TURNS, "round", round=facts.round)
        for line in self.round_start:
            yield from line.run(game, first)
        facts.is_dealing, facts.round_first = False, _next_to_go(game, first)
        game.begin_turn(facts.round_first, TURNS)
        game.emit(Event("round_start", facts.round_first))

    def end_turn(self, game: WrittenGame, seat: int) -> Flow[None]:
        """End the turn, and then the round and the game if they are over, and begin the next turn."""
        facts = game.state.match_state
        game.emit(Event("turn_end", seat))
        yield from game.settle()
        facts.had_turn.append(seat)
        is_last = facts.ending == "game" or _is_met(game, self.game_endings)
        if self.are_ended_by_rule:
            is_round_over = facts.ending == "round" or _is_met(game, self.round_endings)
        else:
            is_round_over = facts.ending == "round" or all(
                each in facts.had_turn for each in game.in_turn_order()
            )
        if is_round_over:
            is_last = (yield from self._end_round(game, seat)) or is_last
        if is_last:
            yield from self._end_game(game, seat)
        elif is_round_over:
            facts.round += 1
            yield from self._start_round(
                game, game.next_seat(facts.round_first if self.are_ended_by_rule else seat)
            )
        else:
            game.begin_turn(_next_to_go(game, game.next_seat(seat)), TURNS)

    def _end_round(self, game: WrittenGame, seat: int) -> Flow[bool]:
        """Return whether it was the last."""
        facts = game.state.match_state
        game.emit(Event("round_end", seat))
        yield from game.settle()
        facts.is_dealing = True
        for line in self.round_end:
            yield from line.run(game, seat)
        yield from game.settle()
        _bring_back(game)
        return facts.ending == "game" or _is_met(game, self.last_rounds)

    def _end_game(self, game: WrittenGame, seat: int) -> Flow[None]:
        game.state.match_state.is_dealing = True
        _bring_back(game)
        game.emit(Event("game_end", seat))
        yield from game.settle()
        for line in self.scoring:
            yield from line.run(game, seat)
        seats, cited = game.in_turn_order(), TURNS
        for line, most in self.rankings:
            if cited == TURNS or len({game.teams[each] for each in seats}) > 1:
                seats, cited = most.among(line.use(game, seat), seats) or seats, line.id
        teams = {game.teams[each] for each in seats}
        is_draw = not self.rankings or 1 < len(teams) == len(set(game.teams))
        game.finish([] if is_draw else seats, cited)


def _deals_to_all(step: Step) -> bool:
    if type(step) is Others and getattr(step.players, "id", "") == "each":
        return any(isinstance(part, Draw | DrawFrom | DrawUpTo) for part in step.action.walk())
    return isinstance(step, Deal | DealAll)


def _bring_back(game: WrittenGame) -> None:
    """Have those who were only out of the round take part again."""
    state, facts = game.state, game.state.match_state
    state.out[:] = [each for each in state.out if each not in facts.out_of_round]
    facts.out_of_round = []


def _next_to_go(game: WrittenGame, usual: int) -> int:
    facts = game.state.match_state
    seat, facts.next_seat = facts.next_seat, NO_SEAT
    if seat == NO_SEAT:
        return usual
    return game.next_seat(seat) if seat in game.state.out else seat


def _is_met(game: WrittenGame, endings: list[Ending]) -> bool:
    for line, is_met in endings:
        if is_met(game):
            game.note(line.id)
            return True
    return False
