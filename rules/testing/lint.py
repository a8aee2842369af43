"""Checks on a ruleset that need no game to be played."""

import ast
import re
from collections.abc import Iterable, Mapping
from contextlib import suppress
from pathlib import Path
from random import Random
from typing import TypeGuard

from rules.effects.phrases.lines import Line
from rules.effects.syntax.phrase import write
from rules.effects.vocabulary import Vocabulary
from rules.kernel.match.ruleset import Ruleset
from rules.kernel.words import LANGUAGES, Wording
from rules.testing.random_lines import example

_OF_THE_GAME = re.compile(r"self|super\(\)|ctx|(\w+\.)*_?game(\(\w*\))?")
_SHARED = [Path(__file__).parent.parent / each for each in ("kernel", "effects")]


def missing_blanks(wording: Wording, args: Mapping[str, object]) -> set[str]:
    """Return the blanks of a sentence that `args` does not fill."""
    return set(re.findall(r"\{(\w+)", wording.en + wording.ja)) - set(args)


def dropped_flows(folders: Iterable[Path]) -> list[str]:
    """Calls of a flow with no `yield from`, which silently do nothing. Flows are known by their names.

    The kernel's and the effect language's own are known without being named. Tests are passed over.
    """
    return [f"{path.name}:{line}: {name}" for path, line, name in find_dropped_flows(folders)]


def find_dropped_flows(folders: Iterable[Path]) -> list[tuple[Path, int, str]]:
    """Return the file, line and name of each call that `dropped_flows` reports."""
    trees = {path: tree for folder in folders for path, tree in _trees(folder).items()}
    shared = [tree for folder in _SHARED for tree in _trees(folder).values()]
    flows = _flows([*trees.values(), *shared])
    flows.discard("act")  # the kernel steps this one by hand
    tops = (node for tree in trees.values() for node in tree.body if isinstance(node, ast.FunctionDef))
    functions = {node.name for node in tops if _is_flow(node, flows)}
    dropped = []
    for path, tree in trees.items():
        are_run = _flows_that_are_run(tree)
        own = {node.name for node in ast.walk(tree) if isinstance(node, ast.FunctionDef)}
        plain = own - {node.name for node in ast.walk(tree) if _is_flow(node, flows)}
        for call in ast.walk(tree):
            if isinstance(call, ast.Call) and call not in are_run:
                owner, _, name = ast.unparse(call.func).rpartition(".")
                if name not in (flows if owner else functions) or (owner in ("", "self") and name in plain):
                    continue
                # A path has a `resolve` too, and a pattern a `search`.
                parts = [owner, *map(ast.unparse, call.args[:1])]
                if not owner or any(map(_OF_THE_GAME.fullmatch, parts)):
                    dropped.append((path, call.lineno, name))
    return sorted(dropped)


def _trees(folder: Path) -> dict[Path, ast.Module]:
    trees = {}
    for path in folder.glob("*.py"):
        if not path.name.startswith(("test_", "conftest")):
            with suppress(SyntaxError, ValueError):  # then nothing has imported it
                trees[path] = ast.parse(path.read_bytes())
    for inner in folder.iterdir():
        is_code = inner.is_dir() and inner.name.isidentifier() and not (inner / "pyvenv.cfg").exists()
        if is_code and inner.name != "tests" and not inner.is_symlink():
            trees |= _trees(inner)
    return trees


def _flows(trees: list[ast.Module]) -> set[str]:
    defined = [node for tree in trees for node in ast.walk(tree) if isinstance(node, ast.FunctionDef)]
    flows: set[str] = set()
    while found := {node.name for node in defined if node.name not in flows and _is_flow(node, flows)}:
        flows |= found
    return flows


def _is_flow(node: ast.AST, flows: set[str]) -> TypeGuard[ast.FunctionDef]:
    """By its annotation, or if it has none, by running another flow."""
    if not isinstance(node, ast.FunctionDef):
        return False
    if node.returns is not None:
        return ast.unparse(node.returns).strip("'").startswith("Flow[")
    calls = (each.value for each in ast.walk(node) if isinstance(each, ast.YieldFrom))
    return any(isinstance(c, ast.Call) and ast.unparse(c.func).rpartition(".")[2] in flows for c in calls)


def _flows_that_are_run(tree: ast.Module) -> set[ast.expr | None]:
    """What is run by `yield from`, or is returned for the caller to run."""
    found: set[ast.expr | None] = set()
    for node in ast.walk(tree):
        if isinstance(node, ast.YieldFrom | ast.Lambda):
            found.add(node.value if isinstance(node, ast.YieldFrom) else node.body)
        elif _is_flow(node, set()):
            inside = list(ast.walk(node))
            if not any(isinstance(each, ast.Yield | ast.YieldFrom) for each in inside):
                returned = [each.value for each in inside if isinstance(each, ast.Return)]
                names = {each.id for each in returned if isinstance(each, ast.Name)}
                typed = (each for each in inside if isinstance(each, ast.AnnAssign))
                found.update(returned, (each.value for each in typed if ast.unparse(each.target) in names))
    choices = [each for each in found if isinstance(each, ast.IfExp)]
    return found | {branch for each in choices for branch in (each.body, each.orelse)}


def check_round_trips(ruleset: Ruleset, seed: int, count: int) -> None:
    """Check that the starter cards' lines, and random ones, read back from both languages.

    A random line can have two readings, and then it must at least read back as the same words.
    """
    vocabulary, rng = ruleset.vocabulary_for(ruleset.starter_set.rows), Random(seed)
    assert isinstance(vocabulary, Vocabulary)
    for face in ruleset.starter_set.faces.values():
        for ability in (each for each in face.abilities if not each.given_by):
            for language in LANGUAGES:
                again = vocabulary.parse(ability.text[language], ability.japanese)
                assert again == ability.line, (
                    f"{face.key} reads back as another tree: {ability.text[language]}"
                )
    for _ in range(count):
        line = example(vocabulary, Line, rng)
        assert line is not None
        for language in LANGUAGES:
            text = write(line, language)
            if len(text) <= 400:
                assert write(vocabulary.parse(text), language) == text, f"does not read back: {text}"
