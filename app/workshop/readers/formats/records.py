"""JSON and YAML that hold an object for each card. Every value is kept as it was written: `007`, `no`."""

import json
import re
from collections.abc import Iterator
from itertools import islice, starmap
from typing import Any

from app.words import problem
from app.workshop.readers.formats.grid import MAX_CELLS, Grid, check_size, too_many_cells
from rules.deck_lists.headings import is_section
from rules.kernel.errors import Refusal

MAX_YAML_CHARACTERS = 5_000_000

_FENCED = re.compile(r"\s*```\w*(\n.*)\n```\s*", re.DOTALL)
# It may start with comments, so that the refusal names the format.
_JSON = re.compile(r'(\s|//.*)*+([\[\s]*+\{\s*["}]|\[\s*(\[\s*"|"[^"\n]*"\s*[,\]]|\]\s*\Z))')
_YAML_CONTENT = re.compile(r"^(?!---|%) *+[^\s#].*", re.MULTILINE)
_YAML_KEY = re.compile(r" *(- +\{?)?(\"[^\"]*\"|[^\t,;|:\"]+):( |$)")
_LINES_JUDGED = 20


def read_records(text: str) -> list[Grid]:
    """Return a grid for each list of objects, named after its key. Text of another format has none."""
    fenced = _FENCED.fullmatch(text)
    text = fenced[1] if fenced else text
    is_json = bool(_JSON.match(text))
    if not is_json and not _is_yaml(text):
        return []
    try:
        documents = list(_json_documents(text)) if is_json else _yaml_documents(text)
        whole = documents[0] if len(documents) == 1 else documents
        grids = list(_grids("", whole))
        if not grids and (is_json or "name" in whole):  # one card, or a list of names
            grids = [_grid("", _records(whole if isinstance(whole, list) else [whole]))]
    except (ValueError, RecursionError) as error:
        cause = " ".join(str(error).split())[:200]
        raise Refusal(problem("bad_records", format="JSON" if is_json else "YAML", cause=cause)) from None
    return grids


def _is_yaml(text: str) -> bool:
    lines = [found[0] for found in islice(_YAML_CONTENT.finditer(text), _LINES_JUDGED)]
    keys = [bool(_YAML_KEY.match(line)) for line in lines]
    fitting = sum(is_key or line[0] in " -" for is_key, line in zip(keys, lines, strict=True))
    return any(keys[:2]) and (keys[0] or lines[0].startswith("-")) and 2 * fitting > len(lines)


def _json_documents(text: str) -> Iterator[Any]:
    """There are several if each line is one card."""
    decoder, end = json.JSONDecoder(parse_float=str, parse_int=str, parse_constant=str), 0
    while start := re.compile(r"\S").search(text, end):
        document, end = decoder.raw_decode(text, start.start())
        yield document


def _yaml_documents(text: str) -> list[Any]:
    import yaml  # play does not need it

    if len(text) > MAX_YAML_CHARACTERS:
        raise Refusal(problem("file_too_large", limit=MAX_YAML_CHARACTERS // 1_000_000))
    try:
        documents = [each for each in yaml.load_all(text, yaml.BaseLoader) if each]  # it builds only text
    except yaml.YAMLError as error:
        raise ValueError(str(error).replace('in "<unicode string>", ', "at ")) from None
    # An alias repeats a value, so a small file can stand for a huge one.
    waiting: list[Any] = [documents]
    size = 0
    while waiting:
        value = waiting.pop()
        size += len(value) // 10 if isinstance(value, str) else len(value)
        if size > MAX_CELLS:
            raise too_many_cells()
        if not isinstance(value, str):
            waiting += [*value, *value.values()] if isinstance(value, dict) else value
    return documents


def _grids(name: str, value: Any) -> Iterator[Grid]:
    if rows := _deck_section(name, value):
        yield Grid(name, [["name", "count"], *rows], row_numbers=[1, *range(1, len(rows) + 1)])
    elif isinstance(value, list) and value:
        if any(isinstance(each, dict) for each in value):
            yield _grid(name, _records(value))
        elif all(isinstance(each, list) for each in value):
            yield Grid(name, [list(map(_text, row)) for row in value])
    elif isinstance(value, dict) and value:
        if not all(map(_is_card, value.values())) or any(starmap(_deck_section, value.items())):
            for key, inner in value.items():
                yield from _grids(key, inner)
            return
        cards = {key: dict(_cells(each)) for key, each in value.items()}
        named = any(header.lower() in ("name", "title") for card in cards.values() for header in card)
        yield _grid(name, [{"id" if named else "name": key, **card} for key, card in cards.items()])


def _deck_section(key: str, value: Any) -> list[list[str]]:
    """Return the names and counts of a deck's section, such as `"main": {"Imp": 3}` or `"side": ["Elf"]`."""
    if not (key == "cards" or is_section(key)):
        return []
    if isinstance(value, dict) and all(isinstance(each, str) and each.isdecimal() for each in value.values()):
        return [[_text(name), count] for name, count in value.items()]
    is_names = isinstance(value, list) and all(isinstance(each, str) and each[:1].isalpha() for each in value)
    return [[_text(name), "1"] for name in value] if is_names else []


def _records(items: list[Any]) -> list[dict[str, str]]:
    return [dict(_cells(each if isinstance(each, dict) else {"name": each})) for each in items]


def _is_card(value: Any) -> bool:
    """Whether this is one card's object, and not a group of cards."""
    return isinstance(value, dict) and any(isinstance(each, str) for each in value.values())


def _grid(name: str, records: list[dict[str, str]]) -> Grid:
    header = list(dict.fromkeys(key for record in records for key in record))
    check_size(len(records), len(header), len(records) * len(header))
    rows = [header, *([record.get(key, "") for key in header] for record in records)]
    return Grid(name, rows, row_numbers=[1, *range(1, len(rows))])


def _cells(record: dict[str, Any], prefix: str = "") -> Iterator[tuple[str, str]]:
    """An object inside a card's gives headers such as `stats.hp`. YAML's `<<` brings in another's keys."""
    inherited = record.get("<<", [])
    for each in reversed(inherited) if isinstance(inherited, list) else [inherited]:
        yield from _cells(each, prefix) if isinstance(each, dict) else ()
    for key, value in record.items():
        if key != "<<":
            header = prefix + _text(key)
            yield from _cells(value, f"{header}.") if isinstance(value, dict) else [(header, _text(value))]


def _text(value: Any) -> str:
    if isinstance(value, dict):
        return ", ".join(f"{key}: {_text(each)}" for key, each in value.items())
    if isinstance(value, list):
        items = list(map(_text, value))
        return ("\n" if any(re.search("[.:。：]", each) for each in items) else ", ").join(items)
    if isinstance(value, bool):
        return str(value).lower()
    # An escape can spell half a surrogate pair, which cannot be stored.
    return "" if value in (None, "null", "~") else str(value).encode(errors="replace").decode()
