"""Bots play a few games of a designer's rules, to find what is wrong with them before people do."""

import time
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from statistics import median
from traceback import walk_tb
from typing import Any, Literal

from msgspec import Struct

from app.bots.players import Bot, QuickBot
from app.words import WORDS
from rules.catalog import find_game, read_set
from rules.kernel.cards.decks import Deck
from rules.kernel.cards.house_rules import read_options
from rules.kernel.cards.table_setup import SetContents
from rules.kernel.chance import seed_from
from rules.kernel.errors import Refusal, RuleError
from rules.kernel.flow.game import Game
from rules.kernel.flow.questions import Option, Question
from rules.kernel.match.config import MatchConfig
from rules.kernel.match.driver import Driver
from rules.kernel.match.match import Match
from rules.kernel.table.config import Player, Setup
from rules.kernel.table.table import Rule
from rules.kernel.words import Wording, say, worded
from rules.written.ruleset import WrittenRuleset

GAMES = 12
MAX_GAMES = 200  # while some rule or card has not yet been seen
MAX_DECISIONS = 2_000
MAX_FORCED = 200  # steps in a row at which nobody has a choice
MAX_SECONDS = 6.0  # of processor time, after which no further game is dealt
_NAMES_TOLD = 8
_LOOP = 30  # times that one move carries out a rule

Kind = Literal["decks", "error", "stuck", "endless", "no_choices", "rule", "cards", "undealt"]


class Finding(Struct, frozen=True):
    """One thing that the games showed. `line` is of the rules text, and game number `game` shows it."""

    kind: Kind
    message: Wording
    game: int | None = None
    line: int | None = None
    cards: list[str] = []

    @property
    def stops_play(self) -> bool:
        """Whether people could not finish such a game."""
        return self.kind in ("decks", "error", "stuck", "endless")


class Report(Struct, frozen=True):
    """What came of the games. `turns` is the median of those that `ended`."""

    games: int = 0
    ended: int = 0
    turns: int = 0
    findings: list[Finding] = []


@dataclass
class _Game:
    match: Match | None = None
    way: Literal["ended", "error", "stuck", "endless"] = "ended"
    error: str = ""
    looping: str = ""  # the rule that was carried out again and again, until the move was stopped
    decisions: int = 0
    barred: dict[str, str] = field(default_factory=dict)  # by a card's key, a rule that kept it from a move
    playable: set[str] = field(default_factory=set)


def _said(key: str, /, **args: Any) -> Wording:
    return worded(say(f"checks.{key}", **args), WORDS)


class RulesCheck:
    """The games with which one version is checked. Each follows from its number, so it can be watched."""

    def __init__(self, game: str, contents: SetContents, decks: Sequence[Deck]) -> None:
        self._cards, self._decks = read_set(game, contents), decks
        ruleset = find_game(game).for_cards(self._cards)
        assert isinstance(ruleset, WrittenRuleset)
        self._ruleset, moves = ruleset, ruleset.declared.moves
        self._move_rules, self._move_verbs = {each.line.id for each in moves}, {each.verb for each in moves}
        self._seats = len(self._ruleset.teams(read_options(self._ruleset.house_rules, {})))

    def config(self, number: int) -> MatchConfig:
        """Return how a game is dealt. The decks take turns."""
        step = self._ruleset.has_own_decks
        decks = (self._decks[(number // 2 + seat * step) % len(self._decks)] for seat in range(self._seats))
        players = tuple(Player(f"Bot {seat + 1}", deck) for seat, deck in enumerate(decks))
        return MatchConfig(self._ruleset, self._cards, Setup(players, {}))

    def play(self, number: int, record: bool = False) -> _Game:
        """Play one game. Bots that try to win show if it ends, and random ones try every card."""
        bot, played, forced = QuickBot if number % 2 == 0 else Bot, _Game(), 0
        bots = [bot(seed_from("check bot", number, seat)) for seat in range(self._seats)]
        counted = Counter[Rule]()
        try:
            seed = seed_from("check", number)
            match = played.match = Match.start(self.config(number), seed, record=record, strict=True)
            while (question := match.question) is not None:
                options, counted = match.options, match.game.rule_counts
                self._note_cards(played, match.game, question, options)
                forced = forced + 1 if len(options) == 1 else 0
                played.decisions += not forced
                if forced >= MAX_FORCED or played.decisions >= MAX_DECISIONS:
                    played.way = "stuck" if forced else "endless"
                    break
                match.answer(options[0] if forced else bots[question.seat].choose(match), auto=bool(forced))
        except (RuleError, Refusal) as error:
            played.way, played.error = "error", str(error).removeprefix("RuleError: ")[:300]
            played.looping = self._looping(error, counted)
        return played

    def _looping(self, error: Exception, before: Counter[Rule]) -> str:
        """Return the rule that a failed move carried out again and again, or "".

        A deal that fails gives no match, so the game is taken from where the error was raised.
        """
        callers = (frame.f_locals.get("self") for frame, _ in walk_tb(error.__traceback__))
        driver = next((each for each in callers if isinstance(each, Driver) and hasattr(each, "game")), None)
        counts = driver.game.rule_counts - before if driver else Counter()
        own = (
            rule
            for rule, times in counts.most_common()
            if times >= _LOOP and rule in self._ruleset.rule_lines
        )
        return next(own, None) or ""

    def _note_cards(self, played: _Game, game: Game, question: Question, options: list[Option]) -> None:
        """Note the cards that a move could use, as any of its choices, and those that none could."""
        is_within_move = question.rule.partition(".")[0] in self._move_rules
        offered = (each for each in options if is_within_move or each.verb in self._move_verbs)
        played.playable.update(card.face.key for each in offered for card in each.cards)
        if question.barred is not None:
            for card in game.cards("hand", question.seat):
                played.barred.setdefault(card.face.key, "")
            played.barred |= {card.face.key: rule for card, rule in question.barred()}

    def report(self) -> Report:
        """Play the games, and say what they showed."""
        try:
            self.config(0).check_decks()
            findings = []
        except Refusal as refusal:
            first = refusal.problems[0]
            line = self._ruleset.rule_lines.get(first.rule or "")
            findings = [Finding("decks", _said("decks", reason=first.message), line=line)]
        games, unseen = list[_Game](), set(self._ruleset.rule_lines)
        waiting, until = set[str](), time.process_time() + MAX_SECONDS
        while len(games) < MAX_GAMES and (not games or time.process_time() < until):
            games.append(last := self.play(len(games)))
            unseen -= last.match.game.rule_counts.keys() if last.match else set()
            waiting = (waiting | last.barred.keys()).difference(*(each.playable for each in games))
            is_worth_more = (unseen or waiting) and any(each.way == "ended" for each in games)
            if len(games) >= GAMES and not is_worth_more:
                break
        turns = [each.match.game.state.turn for each in games if each.match and each.way == "ended"]
        findings += self._failures(games)
        if all(each.kind not in ("error", "stuck") for each in findings) or turns:
            findings += self._unseen(games, unseen, waiting)
        return Report(len(games), len(turns), round(median(turns or [0])), findings)

    def _failures(self, games: list[_Game]) -> Iterator[Finding]:
        ways, total = Counter(each.way for each in games), len(games)
        for way in ("error", "stuck", "endless"):
            # One kind of bot may wander for long in a game that people always finish.
            telling = [number for number, each in enumerate(games) if each.way == way]
            is_common = 2 * len(telling) > total or len({number % 2 for number in telling}) > 1
            if telling and (way != "endless" or is_common):
                first = games[telling[0]]
                turn = first.match.game.state.turn if first.match else 0
                numbers = {"count": ways[way], "total": total, "turn": turn, "limit": MAX_DECISIONS}
                if line := self._ruleset.rule_lines.get(first.looping):
                    yield Finding(way, _said("loop", text=self._text(line), **numbers), telling[0], line)
                else:
                    rule, _, cause = first.error.partition(": ")  # an error in a rule starts with its id
                    line = self._ruleset.rule_lines.get(rule)
                    yield Finding(
                        way, _said(way, cause=cause if line else first.error, **numbers), telling[0], line
                    )
        if ways["ended"] == total and not any(each.decisions for each in games):
            yield Finding("no_choices", _said("no_choices"), 0)

    def _text(self, line: int) -> str:
        return self._ruleset.table_setup.rules_text.splitlines()[line - 1].strip()[:120]

    def _unseen(self, games: list[_Game], rules: set[str], cards: set[str]) -> Iterator[Finding]:
        for rule, line in self._ruleset.rule_lines.items():
            if rule in rules:
                yield Finding("rule", _said("rule", text=self._text(line), total=len(games)), 0, line)
        if keys := [key for key in self._cards.faces if key in cards]:
            names = [self._cards[key].name for key in keys[:_NAMES_TOLD]]
            shown = next(number for number, each in enumerate(games) if keys[0] in each.barred)
            why = self._ruleset.words.get(f"rule.{games[shown].barred[keys[0]]}", WORDS["checks.no_move"])
            message = _said("cards", names=names, count=len(keys), name=names[0], why=why)
            yield Finding("cards", message, shown, cards=keys[:_NAMES_TOLD])


def check_rules(game: str, contents: SetContents, decks: Sequence[Deck]) -> Report:
    """Check one version of a game with these decks. It is a worker's whole task."""
    return RulesCheck(game, contents, decks).report()


def replay_of_check(game: str, contents: SetContents, decks: Sequence[Deck], number: int) -> bytes:
    """Return the replay file of one of the games of `check_rules`."""
    from app.lab.execution.recording import replay_of  # it brings the database along

    check = RulesCheck(game, contents, decks)
    played = check.play(number, record=True)
    return replay_of(check.config(number), played.match, played.error or None)
