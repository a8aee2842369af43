"""Reads all of a game's files at once, so that a mistake in one is found at the start and not by a page."""

import csv
import inspect
import io
import re
import tomllib
from collections.abc import Iterator
from difflib import get_close_matches
from pathlib import Path

from rules.catalog.failures import ID_LINE, InvalidRuleset, failure_in
from rules.kernel.cards.faces import Column
from rules.kernel.cards.house_rules import HouseRule
from rules.kernel.errors import Refusal
from rules.kernel.flow.game import Game
from rules.kernel.layout import MAX_SEATS, Counter, Layout, Zone
from rules.kernel.match.ruleset import Ruleset
from rules.kernel.words import NotAWord

GAME_ID = re.compile(r"[a-z][a-z0-9-]{0,39}")

_PART_ID = re.compile(r"[a-z][a-z0-9_]{0,39}")
_COMMON_COLUMNS = ("id", "name", "name_ja", "type", "effect", "text", "art", "count")
_MAX_REPORTED = 20


def check_files(ruleset: Ruleset, file: Path) -> None:
    """Check a ruleset's fields, words, rulebooks, cards and decks.

    Raises `InvalidRuleset`. `file` is the one that makes the ruleset.
    """
    _check_fields(ruleset, file)
    _check_plain_methods(ruleset.game)
    _check_words(ruleset)
    _text(ruleset.folder / "rulebook.en.md")
    if (ruleset.folder / "rulebook.ja.md").exists():
        _text(ruleset.folder / "rulebook.ja.md")
    _check_cards(ruleset)
    if ruleset.deck_lists != "none":
        for id in ruleset.deck_ids:
            _check_deck(ruleset, id)


def _text(file: Path) -> str:
    try:
        return file.read_bytes().decode("utf-8-sig")
    except OSError:
        raise InvalidRuleset(failure_in(file, "no_file")) from None
    except UnicodeDecodeError as error:
        raise InvalidRuleset(
            failure_in(file, "not_utf8", error.object.count(b"\n", 0, error.start) + 1)
        ) from None


def _check_fields(ruleset: Ruleset, file: Path) -> None:
    def want(field: str, holds: bool, wanted: str) -> None:
        if not holds:
            raise InvalidRuleset(
                failure_in(file, "wrong_field", near=rf"\b{field}\s*=", field=field, wanted=wanted)
            )

    def want_tuple(owner: object, field: str, kind: type) -> None:
        value = getattr(owner, field)  # ("play") for ("play",) is the usual slip
        holds = isinstance(value, tuple | list) and all(isinstance(each, kind) for each in value)
        want(field, holds, f"tuple[{kind.__name__}, ...]")

    if not isinstance(ruleset.id, str) or not GAME_ID.fullmatch(ruleset.id):
        raise InvalidRuleset(failure_in(file, "bad_id", near=ID_LINE, id=ruleset.id, also="-"))
    want("folder", isinstance(ruleset.folder, Path), "Path")
    want("game", isinstance(ruleset.game, type) and issubclass(ruleset.game, Game), "type[Game]")
    want("layout", isinstance(ruleset.layout, Layout), "Layout")
    want("coach", not isinstance(ruleset.coach, type), "Coach()")
    want(
        "deck_lists", ruleset.deck_lists in ("each_seat", "shared", "none"), '"each_seat" | "shared" | "none"'
    )
    layout = ruleset.layout
    for field, kind in (("zones", Zone), ("phases", str), ("counters", Counter)):
        want_tuple(layout, field, kind)
    for field, each_kind in (("types", str), ("columns", Column), ("house_rules", HouseRule)):
        want_tuple(ruleset, field, each_kind)
    zones = [zone.id for zone in layout.zones]
    for id in (*zones, *layout.phases, *(each.id for each in layout.counters)):
        if not _PART_ID.fullmatch(id):
            raise InvalidRuleset(
                failure_in(file, "bad_id", near=f"[\"']{re.escape(id)}[\"']", id=id, also="_")
            )
        if zones.count(id) > 1:
            raise InvalidRuleset(failure_in(file, "repeated_id", near=f"[\"']{id}[\"']", id=id))
    if not zones or not layout.phases:
        raise InvalidRuleset(failure_in(file, "empty_layout", near=r"\bLayout\("))
    teams = ruleset.teams({each.id: each.default for each in ruleset.house_rules})
    if not 1 <= len(teams) <= MAX_SEATS or set(teams) != set(range(len(set(teams)))):
        raise InvalidRuleset(
            failure_in(file, "teams", near=r"\bteams\s*=", limit=MAX_SEATS, teams=repr(teams))
        )


def _check_plain_methods(game: type[Game]) -> None:
    """Nothing runs the generator that one of these would return, so its rule would silently do nothing."""
    for name in ("check", "concede", "tidy"):
        if inspect.isgeneratorfunction(method := getattr(game, name, None)):
            code = method.__code__
            raise InvalidRuleset(
                failure_in(Path(code.co_filename), "may_not_ask", code.co_firstlineno, method=name)
            )


def _check_words(ruleset: Ruleset) -> None:
    file = ruleset.folder / "words.toml"
    lines = _text(file).splitlines()
    try:
        missing = missing_words(ruleset)
    except tomllib.TOMLDecodeError as error:
        at = re.search(r"at line (\d+)", str(error))
        raise InvalidRuleset(
            failure_in(file, "raised", int(at[1]) if at else len(lines), cause=error)
        ) from None
    except NotAWord as error:
        raise InvalidRuleset(
            failure_in(file, "not_a_word", _line_of(error.key, lines), key=error.key)
        ) from None
    if missing:
        raise InvalidRuleset(failure_in(file, "missing_words", _line_of(missing[0], lines), keys=missing))
    if not ruleset.deck_ids:
        raise InvalidRuleset(failure_in(file, "no_deck"))


def _line_of(key: str, lines: list[str]) -> int | None:
    """Where a key is set, or else where its table starts."""
    table, start = "", None
    for number, line in enumerate(lines, start=1):
        if heading := re.match(r"\[([\w.-]+)\]", line):
            table = heading[1] + "."
            start = number if key.startswith(table) else start
        elif table + line.partition("=")[0].strip() == key:
            return number
    return start


def _check_cards(ruleset: Ruleset) -> None:
    file = ruleset.folder / "cards.csv"
    reader = csv.reader(io.StringIO(_text(file), newline=""))
    known = [*_COMMON_COLUMNS, *(column.id for column in ruleset.columns)]
    starts, line = [1], 1  # of each row, since a cell may hold several lines
    try:
        heads = next(reader, [])
        if "name" not in heads:
            raise InvalidRuleset(failure_in(file, "no_name_column", 1))
        for head in heads:
            # Other columns are the designer's own, but one so like the game's is a slip.
            if head not in known and (close := get_close_matches(head.strip().lower(), known, 1, 0.8)):
                raise InvalidRuleset(failure_in(file, "unknown_column", 1, name=head, meant=close[0]))
        line = reader.line_num + 1
        for cells in reader:
            if len(cells) > len(heads):
                raise InvalidRuleset(failure_in(file, "extra_cells", line))
            if cells and not "".join(cells).strip():
                raise InvalidRuleset(failure_in(file, "empty_row", line))
            starts += [line] if cells else []
            line = reader.line_num + 1
        _ = ruleset.starter_set
    except csv.Error as error:
        raise InvalidRuleset(failure_in(file, "raised", line, cause=error)) from None
    except Refusal as refusal:
        failures = [
            failure_in(file, "in_column", starts[(each.row or 1) - 1], column=each.column, cause=each.message)
            for each in refusal.problems[:_MAX_REPORTED]
        ]
        raise InvalidRuleset(*failures) from None


def _check_deck(ruleset: Ruleset, id: str) -> None:
    file = ruleset.folder / "decks" / f"{id}.txt"
    _text(file)
    try:
        ruleset.deck(id)
    except Refusal as refusal:
        problems = refusal.problems[:_MAX_REPORTED]
        raise InvalidRuleset(
            *(failure_in(file, "raised", each.row, cause=each.message) for each in problems)
        ) from None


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
    yield from (f"counter.{id}" for id in ruleset.deck_numbers)
    yield from (f"concede.{what}" for what in ruleset.concessions)
    for column in ruleset.columns:
        yield f"column.{column.id}"
        yield from (f"word.{choice}" for choice in column.choices)
    for house_rule in ruleset.house_rules:
        yield f"house_rule.{house_rule.id}"
