"""What `check-game` reports, in words for a game's author."""

import linecache
from difflib import get_close_matches
from itertools import zip_longest
from pathlib import Path
from typing import Literal

from msgspec import Struct

from app.authoring.watchdog import Stuck
from rules.catalog.failures import blame
from rules.kernel.cards.house_rules import Setting
from rules.kernel.errors import Refusal, RuleError
from rules.kernel.match.ruleset import Ruleset
from rules.testing.faults import Fault

_MAX_MESSAGE = 600

ADVICE = {
    "load": "The game cannot be loaded until this is mended.",
    "yield_from": "A rule that may ask a question does nothing at all unless it is run with `yield from`.",
    "decks": "A bundled deck must pass the game's own check_deck under the default house rules.",
    "rulebook": "A rule is a line of the rulebook such as `- **R1** …`, with the same id in each language.",
    "wording": "Card text is written from a verb's `en` and `ja`, and each must read back as the same "
    "effect. Two phrases may have the same wording, or a wording may lack one of its blanks.",
    "crash": "A rule raised an error. At a table, the move that led to it would be taken back.",
    "crash_by_hand": "A rule raised an error. Table tools and undos were in use, and they may move any "
    "card while a question is open: read the table again after each `yield from`.",
    "silent": "play() ran again and again, and never asked a question. Look for a missing `yield from`, a "
    "phase that nothing leaves, or a question with no options.",
    "stuck": "A loop in a rule does not end. Look for a `while` whose body has lost its `yield from`.",
    "endless": "Random play never reached a result. Some rule must call finish(), victory() or defeat().",
    "leak": "A player can learn something of a card that they may not see. The check dealt their unseen "
    "cards again, and what they were shown changed. Scores, panels, badges, prompts, the log, and whether "
    "somebody is asked at all, must follow from public facts. Give say() and note() the card itself and "
    "not its name, and it is hidden from those who may not see it.",
    "cards": "Change where a card lies only with move(), take_top() and the like, never by changing the "
    "list that cards() gives. Only the set-up may deal() new cards.",
    "options": "Each option needs its own verb, cards and value, and may be only about cards that the "
    "asked player can see. Use show() to let them look.",
    "restoring": "A match must go on the same after a restart. Keep what outlasts one action in "
    "self.state.memo, not on self or in a global, and take chance from roll() and shuffled(), not `random`.",
    "words": "Each rule that is cited must be in rulebook.en.md, each sentence must be in words.toml, and "
    "each {blank} of a sentence must be given a value.",
    "coach": "rate() must return a list with one finite number for each option, and change nothing.",
    "coach_peeks": "Bots would cheat. rate() may read a card's face only if the asked seat knows it: "
    "card.known >> question.seat & 1.",
    "record": "The match's replay would not show as it was played. Ids, numbers and panels must be plain "
    "and of modest size, and scores(), badges() and panels() must change nothing.",
    "board": "The table could not be drawn, so its page would fail.",
    "shuffle": "Changing one deck also changes another seat's cards, so comparing two decks needs more "
    "games. Give roll() and shuffled() the seat whose chance it is.",
}


class Finding(Struct, frozen=True):
    """One mistake in a game, with advice on mending it.

    `check` is a key of `ADVICE`. One that was met in play has its `seed`, and once dealt a `replay`.
    """

    check: str
    message: str
    advice: str
    level: Literal["error", "warning"] = "error"
    file: str | None = None
    line: int | None = None
    code: str | None = None
    seed: int | None = None
    step: int | None = None
    options: dict[str, Setting] | None = None
    replay: str | None = None


def finding(check: str, message: str, file: Path | None = None, line: int | None = None) -> Finding:
    """Make a finding, with its check's advice and the line of code that it points to."""
    code = linecache.getline(str(file), line).strip()[:_MAX_MESSAGE] if file and line else ""
    level: Literal["error", "warning"] = "warning" if check == "shuffle" else "error"
    name = None if file is None else str(file)
    return Finding(check, message[:_MAX_MESSAGE], ADVICE[check], level, name, line, code or None)


def finding_of(error: BaseException, folder: Path, check: str) -> Finding:
    """Make a finding from an error that a check raised.

    `check` is for an error that does not say what kind of mistake it is.
    """
    if isinstance(error, Fault):
        return finding(error.kind, f"{error.what[0].upper()}{error.what[1:]}.{_difference(error)}")
    place = blame(error, folder) or (None, None)
    if isinstance(error, Stuck):
        return finding("stuck", "A rule ran for seconds on end without asking a question.", *place)
    while isinstance(error, RuleError) and error.__cause__ is not None:
        error = error.__cause__
    if isinstance(error, RuleError) and "without asking" in str(error):
        return finding("silent", "The rules went round without asking anything.")
    is_worded = isinstance(error, RuleError | Refusal) or (
        check == "wording" and type(error) is AssertionError
    )
    return finding(check, str(error) if is_worded else f"{type(error).__name__}: {error}", *place)


def misnamed(error: BaseException, ruleset: Ruleset) -> str:
    """What to add to a `KeyError` of a rule, which is most often a name misspelt or not yet listed."""
    while isinstance(error, RuleError) and error.__cause__ is not None:
        error = error.__cause__
    if not isinstance(error, KeyError) or not error.args:
        return ""
    layout, key = ruleset.layout, str(error.args[0])
    names = {
        **{each.id: "house rule" for each in ruleset.house_rules},
        **{each.id: "counter" for each in layout.counters},
        **{each.id: "zone" for each in layout.zones},
    }
    close = get_close_matches(key, names, n=1, cutoff=0.7)
    if not close:
        return ". If that is a zone, a counter or a house rule, list it in ruleset.py."
    return f". In ruleset.py, the {names[close[0]]} is “{close[0]}”."


def _difference(fault: Fault) -> str:
    if fault.evidence is None:
        return ""
    real, sampled = map(repr, fault.evidence)
    parting = (at for at, pair in enumerate(zip_longest(real, sampled)) if pair[0] != pair[1])
    start = max(0, next(parting, 0) - 50)
    real, sampled = (
        "…" * (start > 0) + text[start : start + 100] + "…" * (len(text) > start + 100)
        for text in (real, sampled)
    )
    return f"\nas dealt:    {real}\ndealt again: {sampled}"
