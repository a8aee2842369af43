"""All the checks on a game in a folder: that it loads, lint, and seeded random games."""

import re
import sys
import tempfile
from collections.abc import Callable, Iterator
from contextlib import redirect_stdout
from functools import partial
from pathlib import Path

from msgspec import Struct
from msgspec.structs import replace

from app.authoring.findings import Finding, finding, finding_of
from app.authoring.trials import MAX_STEPS, SeededGame
from app.authoring.watchdog import Stuck, watchdog
from app.web.rendering.faces import face_renderer
from app.web.rendering.game_assets import template_failures
from rules.catalog import games_in, place_of
from rules.effects.vocabulary import Vocabulary
from rules.kernel.errors import Problem, Refusal
from rules.kernel.match.ruleset import Ruleset
from rules.kernel.words import LANGUAGES, worded
from rules.testing import bundled_terms
from rules.testing.conformance import check_shuffles_apart
from rules.testing.lint import check_round_trips, find_dropped_flows

_MAX_STALLS = 3
_MAX_FINDINGS = 10  # of those met in play, for each game


class Verdict(Struct):
    """The outcome of checking a folder.

    `played` counts the random games, and `finished` those that reached a result.
    """

    ok: bool = True
    games: list[str] = []
    played: int = 0
    finished: int = 0
    steps: int = 0
    problems: list[Finding] = []


def check_folder(folder: Path, seeds: range, replays: Path) -> Verdict:
    """Check every game in a folder, playing one random game for each seed.

    The replay of each failure goes into `replays`.
    """
    rulesets, failures = games_in(folder)
    verdict = Verdict(games=[each.id for each in rulesets])
    failures += [failure for each in rulesets for failure in template_failures(each)]
    verdict.problems += [finding("load", each.cause.en, Path(each.file), each.line) for each in failures]
    with redirect_stdout(sys.stderr):  # an author's own `print`
        for ruleset in rulesets:
            verdict.problems += _lint(ruleset)
            if all(each.check != "decks" for each in verdict.problems):
                verdict.problems += _play(ruleset, seeds, replays, verdict)
    verdict.ok = all(each.level != "error" for each in verdict.problems)
    return verdict


def _attempt(ruleset: Ruleset, check: str, call: Callable[[], object]) -> list[Finding]:
    try:
        with watchdog(lambda: None):
            call()
    except (Exception, SystemExit, Stuck) as error:
        return [finding_of(error, ruleset.folder, check)]
    return []


def _lint(ruleset: Ruleset) -> Iterator[Finding]:
    for file, line, name in find_dropped_flows([] if ruleset.table_setup else [ruleset.folder]):
        yield finding("yield_from", f"{name}() is called without `yield from`.", file, line)
    yield from _lint_rulebooks(ruleset)
    for id in ruleset.deck_ids:
        for found in _attempt(ruleset, "decks", partial(_check_deck, ruleset, id)):
            yield replace(found, file=found.file or str(place_of(ruleset.id) / "decks" / f"{id}.txt"))
    if isinstance(ruleset.vocabulary, Vocabulary) and not ruleset.table_setup:  # only Python adds phrases
        yield from _attempt(ruleset, "wording", lambda: check_round_trips(ruleset, seed=1, count=100))
    cards = ruleset.starter_set
    faces = [(language, key) for language in LANGUAGES for key in cards.faces]
    yield from _attempt(
        ruleset, "board", lambda: [face_renderer(ruleset, cards, lang)(key) for lang, key in faces]
    )


def _check_deck(ruleset: Ruleset, id: str) -> None:
    options = {each.id: each.default for each in ruleset.house_rules}
    for breach in ruleset.check_deck(ruleset.deck(id), ruleset.starter_set, options):
        raise Refusal(Problem(worded(breach.text, ruleset.words), breach.rule))


def _lint_rulebooks(ruleset: Ruleset) -> Iterator[Finding]:
    english = ruleset.folder / "rulebook.en.md"
    for rule in ruleset.house_rules:
        if rule.rule not in ruleset.rules:
            yield finding(
                "rulebook", f"The house rule {rule.id} cites {rule.rule}, which is missing.", english
            )
    if twice := sorted({rule for rule in ruleset.rules if ruleset.rules.count(rule) > 1}):
        yield finding("rulebook", f"More than one rule has the id {', '.join(twice)}.", english)
    ids = [re.findall(r"^- \*\*([A-Z]+\d+)\*\*", ruleset.rulebook(each), re.MULTILINE) for each in LANGUAGES]
    if apart := sorted({*ids[0]} ^ {*ids[1]}):
        message = f"Only one of the two rulebooks has {', '.join(apart)}."
        yield replace(finding("rulebook", message, ruleset.folder / "rulebook.ja.md"), level="warning")


def _play(ruleset: Ruleset, seeds: range, replays: Path, verdict: Verdict) -> list[Finding]:
    found: dict[object, Finding] = {}
    stalled: list[SeededGame] = []
    ended = False
    for seed in seeds:
        game = SeededGame(ruleset, seed)
        problem, match = game.play(), game.match
        verdict.played += 1
        verdict.steps += match.step if match else 0
        if problem is not None:
            # One mistake shows in many games, under other numbers.
            wording = re.sub(r"\d+", "", problem.message.splitlines()[0] if problem.message else "")
            same = (problem.file, problem.line) if problem.file else (problem.check, wording)
            if same not in found:
                found[same] = _with_replay(problem, game, replays)
            if problem.check == "stuck" or len(found) >= _MAX_FINDINGS:
                break
        elif match is not None and match.result is not None:
            verdict.finished += 1
            ended |= not game.uses_table_tools
        elif not game.uses_table_tools and ruleset.enforced:
            stalled.append(game)
            if len(stalled) >= _MAX_STALLS and not ended:
                break
    if stalled and not ended:
        endless = finding("endless", f"No game ended within {MAX_STEPS:,} steps.")
        endless = replace(endless, seed=stalled[0].seed, step=MAX_STEPS, options=stalled[0].options)
        return [*found.values(), _with_replay(endless, stalled[0], replays)]
    return [*found.values()] or _shuffles(ruleset, seeds[0])


def _shuffles(ruleset: Ruleset, seed: int) -> list[Finding]:
    if not ruleset.has_own_decks:
        return []
    other = ruleset.deck(ruleset.deck_ids[-1])
    found = _attempt(ruleset, "crash", lambda: check_shuffles_apart(bundled_terms(ruleset), other, seed))
    return [replace(each, seed=seed) for each in found]


def _with_replay(problem: Finding, game: SeededGame, folder: Path) -> Finding:
    data = game.replay(problem.message.partition("\n")[0][:200])
    if data is None:
        return problem
    file = folder / f"{game.ruleset.id}-seed-{game.seed}.json"
    try:
        folder.mkdir(parents=True, exist_ok=True)
        file.write_bytes(data)
    except OSError:  # the finding matters more than where its replay goes
        file = Path(tempfile.mkdtemp(prefix="tefuda-")) / file.name
        file.write_bytes(data)
    return replace(problem, replay=str(file))
