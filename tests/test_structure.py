"""The code keeps its shape: small folders, no import circle, and games that use only the interface."""

import ast
from collections import Counter
from graphlib import CycleError, TopologicalSorter

import grimp
import pytest

from rules import effects, kernel
from rules.effects import ChainGame
from rules.testing import dealt
from tests.serving import ROOT

MAX_MODULES = 20
NOT_PRIVATE = ("_", "_asdict", "_fields", "_make", "_replace")  # the last four are public on a named tuple
GAMES = sorted(file.parent.name for file in (ROOT / "rules" / "games").glob("*/ruleset.py"))


@pytest.mark.parametrize("package", ["app", "rules"])
def test_no_folder_has_more_than_20_modules(package):
    files = (file for file in (ROOT / package).rglob("*.py") if file.name != "__init__.py")
    sizes = Counter(file.parent.relative_to(ROOT).as_posix() for file in files)
    assert {folder: size for folder, size in sizes.items() if size > MAX_MODULES} == {}


@pytest.mark.parametrize("package", ["app", "rules"])
def test_no_modules_import_each_other_in_a_circle(package):
    """Imports inside functions and under TYPE_CHECKING count too."""
    graph = grimp.build_graph(package, cache_dir=None)
    try:
        TopologicalSorter(
            {each: graph.find_modules_directly_imported_by(each) for each in graph.modules}
        ).prepare()
    except CycleError as error:
        pytest.fail(" is imported by ".join(error.args[1]))


def is_private(name):
    return name.startswith("_") and not name.startswith("__") and name not in NOT_PRIVATE


def own_names(nodes):
    """Return the members that some modules define themselves."""
    stored = (node for node in nodes if isinstance(getattr(node, "ctx", None), ast.Store))
    methods = (each for node in nodes if isinstance(node, ast.ClassDef) for each in node.body)
    return {getattr(node, field, None) for node in (*stored, *methods) for field in ("name", "id", "attr")}


def private_uses(sources):
    """Return where these modules import a name that is not exported, or touch a member that is not theirs."""
    game = dealt("negica").game
    bare = ChainGame(game.terms, game.state)
    engine = vars(kernel) | vars(effects) | {"ChainGame": bare, "Chain": bare.chain}
    exported = {each.__name__: each.__all__ for each in (kernel, effects)}
    trees = {file: ast.parse(source) for file, source in sources.items()}
    own = own_names([node for tree in trees.values() for node in ast.walk(tree)])

    def uses_in(node):
        if isinstance(node, ast.ImportFrom) and node.module in exported:
            return {each.name for each in node.names} - {*exported[node.module]}
        if isinstance(node, ast.ClassDef):
            bases = [
                engine.get(ast.unparse(base).partition("[")[0].rpartition(".")[2]) for base in node.bases
            ]
            inherited = {name for base in bases for name in dir(base) if is_private(name)}
            return inherited & own_names([*ast.walk(node)])
        if isinstance(node, ast.Attribute) and (is_private(node.attr) or node.attr == "trace"):
            is_the_games = ast.unparse(node.value) != "self" and hasattr(bare, node.attr)
            return {node.attr} if is_the_games or node.attr not in own else ()
        return ()

    nodes = ((file, node) for file, tree in trees.items() for node in ast.walk(tree))
    return [f"{file}:{node.lineno}: {name}" for file, node in nodes for name in uses_in(node)]


@pytest.mark.parametrize("game", GAMES)
def test_a_game_touches_nothing_private(game):
    files = (ROOT / "rules" / "games" / game).rglob("*.py")
    assert private_uses({file.relative_to(ROOT): file.read_bytes() for file in files}) == []


@pytest.mark.parametrize(
    "source",
    [
        "from rules.kernel import chance",
        "game._piles",
        "game.trace.changes += 1",
        "question._anything",
        "class Own(ChainGame):\n def _count_work(self, amount): ...",
    ],
)
def test_each_kind_of_private_use_is_noticed(source):
    assert len(private_uses({"game.py": source})) == 1
