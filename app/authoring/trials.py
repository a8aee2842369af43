"""One seed's game under the conformance suite, and the replay of one that failed."""

from collections.abc import Sequence
from contextlib import suppress
from random import Random

import msgspec
from msgspec.structs import replace

from app.authoring.findings import Finding, finding_of, misnamed
from app.authoring.watchdog import Stuck, watchdog
from app.lab.execution.recording import stop_after
from app.replays.files import ReplayFile, read_file
from app.web.rendering.board import Board
from rules.kernel.cards.house_rules import HouseRule, Setting
from rules.kernel.errors import Refusal
from rules.kernel.match.config import MatchConfig
from rules.kernel.match.match import Match
from rules.kernel.match.record import Playback
from rules.kernel.match.ruleset import Ruleset
from rules.kernel.words import LANGUAGES, Wording
from rules.testing import bundled_terms
from rules.testing.conformance import Trial

CHECKED_STEPS = 300
MAX_STEPS = 5_000
_BOARDS_DRAWN = 12


class SeededGame:
    """One random game that is played to check a ruleset.

    All of it follows from the seed. Odd seeds use table tools, and two in four change house rules.
    """

    def __init__(self, ruleset: Ruleset, seed: int) -> None:
        self.ruleset, self.seed, self.uses_table_tools = ruleset, seed, seed % 2 == 1
        self.options: dict[str, Setting] = {}
        self._trial: Trial | None = None

    @property
    def match(self) -> Match | None:
        """The match, once it has been dealt."""
        return None if self._trial is None else self._trial.match

    def play(self) -> Finding | None:
        """Play and check the game, and return the first mistake that it shows."""
        check = "crash_by_hand" if self.uses_table_tools else "crash"
        try:
            with watchdog(lambda: (check, self.match and self.match.step)):
                self._trial = Trial(self._config(), self.seed, self.uses_table_tools)
                match = self._trial.play(CHECKED_STEPS)
                self._play_on(match)
                check = "board"
                _draw_boards(match)
                check = "record"
                read_file(msgspec.json.encode(match.record()))
        except (Exception, SystemExit, Stuck) as error:
            step = self.match.steps[-1].number if self.match else None
            found = finding_of(error, self.ruleset.folder, check)
            message = found.message + (misnamed(error, self.ruleset) if check.startswith("crash") else "")
            return replace(found, message=message, seed=self.seed, step=step, options=self.options)
        return None

    def _config(self) -> MatchConfig:
        ruleset, rng = self.ruleset, Random(f"terms {self.seed}")
        decks = [rng.choice(ruleset.deck_ids) for _ in range(6 if ruleset.has_own_decks else 1)]
        try:
            config = bundled_terms(ruleset, decks)
        except Refusal:  # these decks may not meet
            decks, config = [], bundled_terms(ruleset)
        for rule in ruleset.house_rules if self.seed % 4 >= 2 else ():
            values = _values(rule)
            # Each number of seats has its turn, the largest first.
            seats_vary = len({len(ruleset.teams(config.options | {rule.id: each})) for each in values}) > 1
            turn = self.seed // 4 * 2 + self.seed % 2
            value = values[-1 - turn % len(values)] if seats_vary else rng.choice(values)
            if value != rule.default:
                with suppress(Refusal):  # the decks do not suit it
                    config = bundled_terms(ruleset, decks, self.options | {rule.id: value})
                    self.options[rule.id] = value
        return config

    def _play_on(self, match: Match) -> None:
        rng = Random(self.seed)
        while not self.uses_table_tools and match.question is not None and match.step < MAX_STEPS:
            match.answer(rng.choice(match.options))

    def replay(self, reason: str) -> bytes | None:
        """Return the replay file of the match so far, or None if there is nothing that can be shown.

        The match is stopped without running any rule.
        """
        if self.match is None:
            return None
        record = self.match.record()
        if record.result is None:
            stop = stop_after(record.steps[-1], Wording(reason, reason))
            record = replace(record, steps=[*record.steps, stop], result=stop.changes.moment.result)
        try:
            data = msgspec.json.encode(ReplayFile(**msgspec.structs.asdict(record), marks=["bots"]))
            read_file(data)
        except (Refusal, TypeError, OverflowError):
            return None
        return data


def _values(rule: HouseRule) -> Sequence[Setting]:
    if rule.choices or isinstance(rule.default, bool | str):
        return rule.choices or (False, True)
    return range(max(rule.low, rule.default - 5), min(rule.high, rule.default + 5) + 1)


def _draw_boards(match: Match) -> None:
    playback, viewers = Playback(match.record()), [*match.game.seats, None]
    for count in range(_BOARDS_DRAWN + 1):
        language = LANGUAGES[count // len(viewers) % 2]
        view = playback.view(playback.last * count // _BOARDS_DRAWN, viewers[count % len(viewers)], language)
        board = Board(view, match.display_data, language, "", live=True)
        board.faces.board.render(b=board, view=view, w=board.w, room=None)
