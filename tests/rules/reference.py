"""Writes docs/ruleset-reference.md from the source of what a ruleset may use.

Run it after any change to an export, a signature or a docstring: `python -m tests.rules.reference`.
It reads the source and not the objects, so that every version of Python gives the same page.
"""

import ast
import inspect
from functools import cache
from importlib import import_module
from itertools import pairwise
from pathlib import Path

COMMAND = "python -m tests.rules.reference"
PAGE = Path(__file__).parents[2] / "docs" / "ruleset-reference.md"
PACKAGES = ("rules.kernel", "rules.effects", "rules.testing")

KEPT = """act by_hand draw_counts lies_in_sight link_text look play_counts resolving rule_counts seat_plays
    stop stop_looking trace"""
"""The members of a game that are the engine's own, though their names have no underscore."""

ONLY = {
    "Ruleset": "",
    "Turn": "__init__ phase_ids",
    "TableConfig": "cards setup extra_rules zones in_play",
    "Vocabulary": "__init__ parse with_names",
    "TestTable": "me foe seats game start pass_until phase turn result log",
    "Seat": "asked options can choose set concede",
}
"""The classes of which only the fields and these members are public."""

INTRODUCTION = f"""\
# Ruleset reference

This page lists everything that [a ruleset](rulesets.md) may use. Any other module, name or member is \
private, and may change. It is generated from the code by `{COMMAND}`.

The engine keeps these members of a game for itself: {", ".join(f"`{name}`" for name in KEPT.split())}, and \
every name with one leading `_`.
"""


@cache
def definitions(module):
    """Return the definitions at the top of a module by name, each with its docstring."""
    return members_of(ast.parse(Path(import_module(module).__file__).read_bytes()).body)


def members_of(body):
    found = {}
    for node, following in pairwise([*body, None]):
        if isinstance(node, ast.FunctionDef | ast.ClassDef):
            found[node.name] = node, ast.get_docstring(node)
        elif isinstance(node, ast.Assign | ast.AnnAssign):
            has_text = isinstance(following, ast.Expr) and isinstance(following.value, ast.Constant)
            target = node.target if isinstance(node, ast.AnnAssign) else node.targets[0]
            found[ast.unparse(target)] = node, inspect.cleandoc(following.value.value) if has_text else None
    return found


def home_modules(package):
    tree = ast.parse(Path(import_module(package).__file__).read_bytes())
    imports = (node for node in tree.body if isinstance(node, ast.ImportFrom))
    return {each.name: node.module for node in imports for each in node.names}


def signature(node):
    if isinstance(node, ast.FunctionDef):
        returns = f" -> {ast.unparse(node.returns)}" if node.returns and node.name != "__init__" else ""
        if any(ast.unparse(each).endswith("property") for each in node.decorator_list):
            return node.name + returns.replace(" -> ", ": ")
        arguments = ast.unparse(node.args).removeprefix("self").removeprefix(", ")
        return f"{node.name}({arguments}){returns}"
    return ast.unparse(node)


def attributes_set_in(constructor):
    stored = (node for node in ast.walk(constructor) if isinstance(getattr(node, "ctx", None), ast.Store))
    return [
        node.attr for node in stored if isinstance(node, ast.Attribute) and ast.unparse(node.value) == "self"
    ]


def class_entry(title, kind, exported):
    """Give a class with its own members, and those of its bases that have no entry of their own."""
    ours = [base for base in kind.__mro__ if base.__module__.startswith("rules.")]
    listed_bases = [base for base in ours[1:] if base in exported]
    members, attributes = {}, []
    for base in reversed(
        [each for each in ours if not any(issubclass(other, each) for other in listed_bases)]
    ):
        own = members_of(definitions(base.__module__)[base.__name__][0].body)
        members |= {
            name: (node, text or members.get(name, (0, None))[1]) for name, (node, text) in own.items()
        }
        attributes += attributes_set_in(own["__init__"][0]) if "__init__" in own else []
    is_game = any(base.__name__ == "Table" for base in ours)
    only = ONLY.get(kind.__name__)

    def is_public(name, is_field=False):
        if is_game and name in (*KEPT.split(), "__init__"):
            return False
        if only is not None and not is_field:
            return name in only.split()
        return name in ("__init__", "_") or not name.startswith("_")

    yield f"### `{title}`"
    if listed_bases:
        yield f"A subclass of `{listed_bases[0].__name__}`."
    yield definitions(kind.__module__)[kind.__name__][1]
    shown = {
        name: each for name, each in members.items() if is_public(name, isinstance(each[0], ast.AnnAssign))
    }
    fields = [node for node, text in shown.values() if not (text or isinstance(node, ast.FunctionDef))]
    if fields:
        yield "```python\n" + "\n".join(map(signature, fields)) + "\n```"
    if names := [name for name in dict.fromkeys(attributes) if is_public(name) and name not in shown]:
        yield "Attributes: " + ", ".join(f"`{name}`" for name in names) + "."
    yield "\n".join(
        f"- `{signature(node).replace('__init__', kind.__name__)}`"
        + (f"<br>{' '.join(text.split())}" if text else "")
        for node, text in shown.values()
        if node not in fields
    )


def entries():
    modules = {package: import_module(package) for package in PACKAGES}
    exported = [getattr(module, name) for module in modules.values() for name in module.__all__]
    exported = [each for each in exported if isinstance(each, type)]
    for package, module in modules.items():
        yield f"## `{package}`"
        homes = home_modules(package)
        for name in sorted(module.__all__, key=str.lower):
            value = getattr(module, name)
            if value in exported:
                yield from class_entry(name, value, exported)
            else:
                node, text = definitions(homes[name])[name]
                yield from (f"### `{name}`", f"```python\n{signature(node)}\n```", text)
    kit = import_module("rules.testing.kit")
    for kind in (kit.TestTable, kit.Seat):
        yield from class_entry(kind.__name__, kind, exported)


def page():
    return "\n\n".join([INTRODUCTION.strip(), *filter(None, entries())]) + "\n"


if __name__ == "__main__":
    PAGE.write_text(page(), "utf-8", newline="\n")
