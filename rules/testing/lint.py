"""Checks on a ruleset that need no game to be played."""

import ast
import re
from collections.abc import Iterable, Iterator, Mapping
from pathlib import Path
from random import Random
from typing import TypeGuard

from rules.effects.examples import example
from rules.effects.lines import Line
from rules.effects.phrase import write
from rules.effects.vocabulary import Vocabulary
from rules.kernel.ruleset import Ruleset
from rules.kernel.words import LANGUAGES, Wording

_NOT_RULES = re.compile(r"re|[A-Z_]+")  # `re.search` and `PATTERN.search` are no flows


def missing_blanks(wording: Wording, args: Mapping[str, object]) -> set[str]:
    return set(re.findall(r"\{(\w+)", wording.en + wording.ja)) - set(args)


def dropped_flows(folders: Iterable[Path]) -> list[str]:
    """Calls of a flow with no `yield from`, which silently do nothing. Flows are known by their names."""
    trees = {path: ast.parse(path.read_text("utf-8")) for folder in folders for path in folder.rglob("*.py")}
    flows = {node.name for tree in trees.values() for node in ast.walk(tree) if _is_flow(node)}
    flows.discard("act")  # the kernel steps this one by hand
    functions = {node.name for tree in trees.values() for node in tree.body if _is_flow(node)}
    dropped = []
    for path, tree in trees.items():
        for parent in ast.walk(tree):
            for call in (
                () if isinstance(parent, ast.YieldFrom | ast.Lambda) else ast.iter_child_nodes(parent)
            ):
                if isinstance(call, ast.Call):
                    owner, _, name = ast.unparse(call.func).rpartition(".")
                    if name in (flows if owner else functions) and not _NOT_RULES.fullmatch(owner):
                        dropped.append(f"{path.name}:{call.lineno}: {name}")
    return dropped


def _is_flow(node: ast.AST) -> TypeGuard[ast.FunctionDef]:
    returns = node.returns if isinstance(node, ast.FunctionDef) else None
    return returns is not None and ast.unparse(returns).startswith("Flow[")


def missing_words(ruleset: Ruleset) -> list[str]:
    """The keys that pages need and the game's `words.toml` lacks."""
    return [key for key in _needed_words(ruleset) if key not in ruleset.words]


def _needed_words(ruleset: Ruleset) -> Iterator[str]:
    layout = ruleset.layout
    yield from ("game.name", "game.about")
    yield from (f"deck.{id}.about" for id in ruleset.deck_ids)
    yield from (f"zone.{zone.id}" for zone in layout.zones)
    yield from (f"phase.{phase}" for phase in layout.phases)
    yield from (f"counter.{counter.id}" for counter in layout.counters)
    yield from (f"type.{type}" for type in ruleset.types)
    yield from (f"section.{section}" for section in ruleset.deck_sections)
    yield from (f"concede.{what}" for what in ruleset.concessions)
    for column in ruleset.columns:
        yield f"column.{column.id}"
        yield from (f"word.{choice}" for choice in column.choices)
    for house_rule in ruleset.house_rules:
        yield f"house_rule.{house_rule.id}"


def check_round_trips(ruleset: Ruleset, seed: int, count: int) -> None:
    """Every starter card's lines read back, from both languages, as the same tree; so do random lines.

    A random line can have two readings, and then it must at least read back as the same words.
    """
    vocabulary, rng = ruleset.vocabulary, Random(seed)
    assert isinstance(vocabulary, Vocabulary)
    for face in ruleset.starter_set.faces.values():
        for ability in face.abilities:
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
