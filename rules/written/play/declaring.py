"""Turns the lines of a rules text into a declared turn, with its moves, checks and standing rules."""

from collections.abc import Callable, Sequence
from typing import Any

from rules.effects.phrases.advanced.keywords import Keyword
from rules.effects.phrases.conditions import Conditions
from rules.effects.phrases.lines import Line, Prefix, Resolves, While
from rules.effects.phrases.nouns import Adjective
from rules.effects.phrases.player_verbs import LoseTheGame, WinTheGame
from rules.effects.phrases.steps import Effect, Step, Unconditional
from rules.effects.runtime.common import occasion
from rules.effects.runtime.keywords import GAINED
from rules.effects.syntax.phrase import Phrase, in_words
from rules.kernel.flow.checks import Check
from rules.kernel.flow.turn import Automatic, Phase, Queued, Turn
from rules.written.phrases import lines as kinds
from rules.written.phrases.lines import Script
from rules.written.phrases.moving import Fill
from rules.written.phrases.requirements import Requirement
from rules.written.phrases.turns import End, IsOut, Opening, OutOfRound
from rules.written.play.checks import outcome_check, standing_check
from rules.written.play.clauses import Clauses, flattened
from rules.written.play.game import MADE_BY, TURNS, MoveKeys, RuleAbility, Steps, TableLines, WrittenGame
from rules.written.play.moves import WrittenMove
from rules.written.play.phases import Part, goes_on, opens, parts_of, unwrapped
from rules.written.play.rounds import Rounds
from rules.written.text.problems import mistake
from rules.written.text.rule_lines import RuleLine, RulesText, at_entry
from rules.written.text.secrecy import check_ability, check_standing, peeks
from rules.written.text.vocabularies import id_of

# The verbs of the engine's own options, and the first words of its own `option.` sentences.
_TAKEN_VERBS = (
    "pass", "activate", "choose", "yes", "no", "none", "done", "mode", "player", "number", "word", "place",
    "take", "discard", "skip_effect", "end_turn", "end_phase", "do_not",
)  # fmt: skip
_NOTHING = Script(Effect((Unconditional(Opening()),)), None)


def is_enforced(lines: Sequence[RuleLine]) -> bool:
    """Return whether a text has moves and an ending."""
    parts = [part for line in lines if line.tree for part in line.tree.walk()]
    ends = any(isinstance(part, kinds.EndLine | WinTheGame | LoseTheGame | IsOut) for part in parts)
    return ends and any(line.entry.section == "moves" for line in lines)


class Declaration:
    """What the lines of one text declare. Raises `Refusal` for a line that reads well and cannot work."""

    def __init__(self, text: RulesText, lines: Sequence[RuleLine], in_play: Sequence[str]) -> None:
        self.text, self.lines, self._in_play = text, lines, in_play
        self.table, self.rounds = TableLines(), Rounds()
        self.abilities: list[RuleAbility] = []
        self.standing: list[RuleAbility] = []
        self.checks: list[Check[Any]] = []
        self.signed: set[str] = set()
        self.moves: list[WrittenMove] = self.table.moves
        self.phase_rules: dict[str, tuple[RuleLine, RuleAbility]] = {}
        self._must_aim: list[tuple[RuleLine, kinds.MustAim]] = []
        for line in sorted(lines, key=lambda each: each.entry.section == "moves"):
            with at_entry(line.entry, text.outline):
                self._check_places(line)
                self._add(line)
        parts = [part for line in lines if line.tree for part in line.tree.walk()]
        ends_rounds = any(
            isinstance(p, OutOfRound) or (isinstance(p, End) and p.period.id == "round") for p in parts
        )
        self.rounds.are_ended_by_rule = ends_rounds or bool(self.rounds.round_endings)
        self.table.shows_round = self.rounds.are_ended_by_rule or bool(self.rounds.last_rounds)
        described = {part.id for part in parts if isinstance(part, Adjective)}
        self.table.badges = {id: name for id, name in text.moves.items() if MADE_BY + id in described}

    def _check_places(self, line: RuleLine) -> None:
        """Check that only a phase opens to moves, and only a move has requirements."""
        tree, section = line.tree, line.entry.section
        tops = flattened(tree.effect.sentences) if section == "turn" and isinstance(tree, Script) else ()
        allowed = [unwrapped(each.step)[2] for each in tops]
        for part in tree.walk() if tree else ():
            if isinstance(part, Opening) and not any(part is each for each in allowed):
                raise mistake("misplaced_moves", clause=in_words(part))
            if isinstance(part, Requirement) and section != "moves":
                raise mistake("misplaced_requirement", clause=in_words(part))

    def _ability(
        self, line: RuleLine, script: Script | Step = _NOTHING, limit: Conditions | None = None
    ) -> RuleAbility:
        if isinstance(script, Step):
            script = Script(Effect((Unconditional(script),)), None)
        prefixes = (Prefix(While(limit)),) if limit else ()
        return self._of_line(line, Line(prefixes, Steps(script.effect), script.where))

    def _of_line(self, line: RuleLine, tree: Line) -> RuleAbility:
        self.abilities.append(RuleAbility(line.id, line.name, tree, self.text.japanese))
        return self.abilities[-1]

    def _add(self, line: RuleLine) -> None:
        tree, section = line.tree, line.entry.section
        if isinstance(tree, kinds.MustAim):
            self._must_aim.append((line, tree))
        elif section == "keywords":
            for term in self.text.vocabulary.of_kind(Keyword):
                if isinstance(term, Keyword) and term.definition.typed == line.name:
                    self.table.keyword_rules.setdefault(GAINED + term.id, line.id)
            self.rounds.definitions.append(line.id)
        elif isinstance(tree, kinds.EndLine):
            self._add_ending(line, tree)
        elif isinstance(tree, kinds.AlwaysLine):
            self._add_standing(line, tree)
        elif not isinstance(tree, Script):
            self.rounds.definitions.append(line.id)
        elif section == "moves":
            self._add_move(line, tree)
        elif section == "turn":
            self.phase_rules[id_of(line.name)] = line, self._ability(line, tree)
        else:
            getattr(self.rounds, section).append(self._ability(line, tree))

    def _add_standing(self, line: RuleLine, tree: kinds.AlwaysLine) -> None:
        match tree:
            case kinds.EmptyDeck():
                self.table.empty_deck.append(self._ability(line, tree.script))
            case kinds.Capacity():
                self.table.capacities[tree.place.pile.id] = tree.most, self._ability(line)
                self.rounds.definitions.append(line.id)
            case kinds.MayBeNegative():
                self.signed.add(tree.counter.id)
                self.rounds.definitions.append(line.id)
            case kinds.Ability():
                check_ability(tree.line)
                self.standing.append(self._of_line(line, tree.line))
                if not isinstance(tree.line.body, Resolves):
                    self.rounds.definitions.append(line.id)
            case kinds.IsDestroyed():
                self._add_checked(line, self._ability(line, tree), tree, False)
            case kinds.KeptFilled():
                self._add_checked(
                    line, self._ability(line, Fill(tree.place, tree.count, tree.source)), tree, True
                )
            case kinds.Whenever():
                check_standing(tree.conditions)
                self._add_checked(
                    line, self._ability(line, tree.script, tree.conditions), tree.conditions, True
                )

    def _add_checked(self, line: RuleLine, rule: RuleAbility, tree: Phrase, is_for_each: bool) -> None:
        self.checks.append(standing_check(rule, tree, len(self.standing), is_for_each, self._in_play))
        self.standing.append(rule)

    def _add_ending(self, line: RuleLine, tree: kinds.EndLine) -> None:
        rounds = self.rounds
        rule = self._ability(line, tree.script if isinstance(tree, kinds.Scoring) else _NOTHING)
        match tree:
            case kinds.Scoring():
                rounds.scoring.append(rule)
            case kinds.Ranking():
                rounds.rankings.append((rule, tree.most))
            case kinds.LastLeft():
                self.table.last_left = line.id
            case kinds.EndsFor() | kinds.EndsIf():
                self.checks.append(outcome_check(rule, tree, self._in_play))
            case kinds.EndsWithRound():
                rounds.last_rounds.append((rule, _for_anyone(rule, tree.conditions)))
            case kinds.EndsWhen():
                endings = rounds.round_endings if tree.period.id == "round" else rounds.game_endings
                endings.append((rule, _for_anyone(rule, tree.conditions)))
            case kinds.EndsAfter():
                if tree.period.id == "round":
                    endings = rounds.round_endings
                else:
                    endings = rounds.last_rounds if tree.unit.id == "round" else rounds.game_endings
                endings.append((rule, _after(rule, tree)))
                if tree.unit.id == "round" and not any(peeks(tree.count)):
                    self.table.most_rounds = tree.count, rule

    def _add_move(self, line: RuleLine, tree: Script) -> None:
        id = id_of(line.name)
        must_aim = [(each.id, rule.group) for each, rule in self._must_aim if rule.move.id == id]
        clauses = Clauses(
            line.id, tree.effect.sentences, MoveKeys.of(id), must_aim, bool(self.table.capacities)
        )
        verb = f"{id}_move" if id in _TAKEN_VERBS else id
        namesakes = sum(move.id == id for move in self.moves)
        if namesakes:
            verb += f".{namesakes + 1}"
        self.moves.append(WrittenMove(line, verb, self._ability(line, tree), clauses))
        if line.is_response:
            self.table.responses.append(self.moves[-1])

    def turn(self, has_activations: bool) -> Turn[Any]:
        """Return the declared turn. With `has_activations`, open phases offer cards' own abilities too."""
        rules = self.phase_rules
        opened = [id for id, (_, rule) in rules.items() if any(map(opens, flattened(rule.steps.sentences)))]
        for move in self.moves:
            closed = [rules[id][0].name for id in move.line.phases if id not in opened]
            if closed or not opened:
                key = "closed_phase" if closed else "no_open_phase"
                raise mistake(key, move.line.entry.line, move.line.entry.name, phase=closed)
        phases = {}
        for id, (line, rule) in rules.items():
            moves = [
                m for m in self.moves if id in m.line.phases or not (m.line.phases or m.line.is_response)
            ]
            with at_entry(line.entry, self.text.outline):
                phases[id] = list(parts_of(rule, id, moves, id == opened[-1], has_activations))
        return self.turn_of(phases)

    def turn_of(self, phases: dict[str, list[Part]]) -> Turn[Any]:
        """Return a turn of these phases' parts, with the points of the turn that cards can name."""
        first, *_ = every = list(phases.values())
        begins_with_steps = bool(first) and not isinstance(first[0], Queued) and not first[0].stage
        first.insert(1 if begins_with_steps else 0, Automatic(occasion("turn_start")))
        every[-1].append(Automatic(self.rounds.end_turn))
        for id, parts in phases.items():
            parts.insert(0, Automatic(occasion(f"phase:{id}"), when=_is_listened_for(id)))
        return Turn(
            self.rounds.deal,
            *(Phase(id, *parts) for id, parts in phases.items()),
            rule=TURNS,
            responses=[move.declared for move in self.table.responses],
            checks=self.checks,
        )


def _is_listened_for(phase: str) -> Callable[[WrittenGame, int], bool]:
    key, is_not_ended = f"when:phase:{phase}", goes_on(phase)
    return lambda game, seat: (
        (key in game._active or game.state.lasting is not None) and is_not_ended(game, seat)
    )


def _for_anyone(rule: RuleAbility, conditions: Conditions) -> Callable[[WrittenGame], bool]:
    is_personal = any(getattr(part, "id", "") in ("you", "enemy", "next") for part in conditions.walk())

    def is_met(game: WrittenGame) -> bool:
        seats = game.in_turn_order() if is_personal else (game.state.turn_seat,)
        return any(conditions.hold(rule.use(game, seat)) for seat in seats)

    return is_met


def _after(rule: RuleAbility, tree: kinds.EndsAfter) -> Callable[[WrittenGame], bool]:
    def is_met(game: WrittenGame) -> bool:
        state, facts = game.state, game.state.match_state
        if tree.unit.id == "round":
            done = facts.round
        else:
            done = state.turn if tree.period.id == "game" else len(facts.had_turn)
        return done >= tree.count.of(rule.use(game, state.turn_seat))

    return is_met
