"""A free table whose rules text does the chores: the set-up, and the steps of each phase."""

from collections.abc import Sequence
from typing import Any

from rules.kernel.errors import RuleError
from rules.kernel.flow.questions import Flow
from rules.kernel.flow.turn import Automatic, Turn
from rules.kernel.words import Wording, say
from rules.written.freeform.table import FreeTable
from rules.written.play.clauses import flattened
from rules.written.play.declaring import Declaration
from rules.written.play.facts import WHOLE_TURN
from rules.written.play.game import WrittenGame
from rules.written.play.phases import Part, goes_on, opens, steps_part
from rules.written.text.vocabularies import id_of

_MAX_ACTIONS = 500  # between two waits
_OPEN = "open"  # the stage at which a phase waits


class ChoreTable(FreeTable, WrittenGame):
    """Carries out the text's steps, and waits for the table tools wherever players would make moves."""

    is_waiting = False

    @property
    def opening_hand(self) -> int:
        return int(self.options["opening_hand"]) if "opening_hand" not in self.lines.named_numbers else 0

    def act(self) -> Flow[None]:
        for _ in range(_MAX_ACTIONS):
            self.is_waiting = False
            yield from WrittenGame.act(self)
            if self.is_waiting:
                return
        raise RuleError("the rules went round without waiting for anybody")

    def end_phase(self) -> None:
        self.state.turn_state.left_by_hand = self.state.phase

    def go_to(self, phase: str) -> None:
        """Go to a phase. Going on carries out every step on the way, and going back carries out none."""
        turn, phases = self.terms.ruleset.turn, self.terms.ruleset.layout.phases
        if not self.state.phase or turn is None:
            return
        at, now = phases.index(phase), phases.index(self.state.phase)
        self.state.turn_state.left_by_hand = phases[at - 1] if at else ""
        if earlier := [each for each in phases[at:now] if turn.has_stage(each, _OPEN)]:
            self.enter(earlier[0], _OPEN)
        self.note(None, "free.phase", phase=say(f"phase.{earlier[0] if earlier else phase}"))

    def _pass_turn(self, seat: int | None) -> None:
        self.state.turn_state.left_by_hand = WHOLE_TURN
        if seat is not None:
            self.state.match_state.next_seat = seat


def _waiting(phase: str) -> Automatic[Any]:
    def wait(game: ChoreTable, seat: int) -> None:
        game.is_waiting = True

    def is_open(game: ChoreTable, seat: int) -> bool:
        phases, left = game.terms.ruleset.layout.phases, game.state.turn_state.left_by_hand
        return left not in (*phases[phases.index(phase) :], WHOLE_TURN) and goes_on(phase)(game, seat)

    return Automatic(wait, stage=_OPEN, when=is_open, repeats=True)


def decides_phases(declared: Declaration) -> bool:
    """Return whether the text says in which phase moves are made."""
    rules = (rule for _, rule in declared.phase_rules.values())
    return any(opens(each) for rule in rules for each in flattened(rule.steps.sentences))


def phase_names(declared: Declaration, in_form: Sequence[Wording]) -> dict[str, Wording]:
    """Return the phases by id: the text's if it says where moves are made, and else the form's too."""
    own = declared.text.phases
    if decides_phases(declared):
        return own
    by_name = {name: id for id, both in own.items() for name in (both.en.lower(), both.ja)}
    names = {by_name.get(each.en.lower()) or by_name.get(each.ja) or id_of(each): each for each in in_form}
    only_in_text = {id: name for id, name in own.items() if id not in names}
    return (only_in_text | names) or {"main": Wording("Main", "メイン")}


def chore_turn(declared: Declaration, names: dict[str, Wording]) -> Turn[Any]:
    """Return the turn. A phase waits at its moves, or if it has no line. Failing that, the last does."""
    phases: dict[str, list[Part]] = {}
    for id in names:
        rule = declared.phase_rules[id][1] if id in declared.phase_rules else None
        sentences = list(flattened(rule.steps.sentences)) if rule else []
        at = next((at for at, each in enumerate(sentences) if opens(each)), len(sentences))
        before, after = sentences[:at], [each for each in sentences[at:] if not opens(each)]
        phases[id] = [
            *([steps_part(rule, id, before)] if rule and before else []),
            *([_waiting(id)] if rule is None or at < len(sentences) else []),
            *([steps_part(rule, id, after)] if rule and after else []),
        ]
    if not any(part.stage for parts in phases.values() for part in parts):
        phases[id].append(_waiting(id))
    return declared.turn_of(phases)
