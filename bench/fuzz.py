"""Feeds each reader damaged copies of good input. It must read or refuse each, and soon.

python -m bench.fuzz INPUTS [SEED [READER]]
"""

import io
import json
import re
import signal
import sys
import time
import tomllib
import traceback
import zipfile
from collections import Counter
from collections.abc import Callable
from contextlib import suppress
from functools import cache
from pathlib import Path
from random import Random
from typing import Any

import msgspec
import tomli_w

from app.own_games.files import template_in
from app.replays.files import read_file
from app.workshop.building import draft_of
from app.workshop.exports import as_csv, as_xlsx
from app.workshop.playable_sets import playable_starter_set
from app.workshop.readers.deck_files import deck_text
from app.workshop.readers.files import read_grids
from app.workshop.readers.sheets import read_sheet
from rules.catalog import FREE_TABLE, TEMPLATES, find_game, game_ids, read_set, template_folder
from rules.catalog.failures import InvalidRuleset
from rules.catalog.game_archives import GAME_FILE, files_at, pack, unpack
from rules.catalog.game_files import PackedGame, read_game_files, write_game_files
from rules.effects.vocabulary import Vocabulary
from rules.kernel.cards.house_rules import read_options
from rules.kernel.cards.table_setup import SetContents
from rules.kernel.errors import Refusal, RuleError
from rules.kernel.match.config import MatchConfig
from rules.kernel.match.match import Match
from rules.kernel.match.record import Playback
from rules.kernel.match.ruleset import Ruleset
from rules.kernel.table.config import Player, Setup
from rules.kernel.words import LANGUAGES, Language
from rules.testing import bundled_terms
from rules.written.editing import common_rules, completions

HANG_CPU_SECONDS = 5
_ODD_TEXT = [
    *"\0\r\n\t\"',;:()[]{}<>&#%=+-×/\\「」（）：、。²٣①３\u200b\ufeff\u202e\U0001f0a1İß",
    *(
        "",
        " ",
        "0",
        "-1",
        "1e999",
        "nan",
        "1.5",
        "9" * 20,
        "9" * 5_000,
        "(" * 300,
        "a" * 6_000,
        "{0}",
        "XFD1048576",
    ),
]
_ODD_VALUES = [None, True, "", "{x}", "a" * 300, [], {}, [[]], -1, 0, 1, 7, 2**31, 2**63, -(2**70), 1.5]
_DECK_FILES = [
    '<cockatrice_deck version="1"><zone name="main"><card number="2" name="{}"/></zone></cockatrice_deck>',
    '<deck><section name="Main"><card qty="3" id="x">{}</card></section></deck>',
    '<Deck><Cards Quantity="4" Sideboard="false" Name="{}"/></Deck>',
]


def _damaged_text(text: str, rng: Random) -> str:
    pieces = re.findall(r"[A-Za-z]+|\d+|.", text, re.DOTALL) or [""]
    for _ in range(rng.choice([1, 1, 2, 4])):
        at, other = rng.randrange(len(pieces)), rng.randrange(len(pieces))
        span = "".join(pieces[other : other + rng.randint(1, 8)])
        odd = rng.choice(_ODD_TEXT)
        pieces[at] = rng.choice(["", odd, odd + pieces[at], pieces[other], span, span * rng.randint(2, 40)])
    return "".join(pieces)


def _damaged_bytes(data: bytes, rng: Random) -> bytes:
    at = rng.randrange(len(data) + 1)
    noise = rng.randbytes(rng.randint(1, 4))
    return data[:at] + rng.choice([b"", noise + data[at:], noise + data[at + len(noise) :]])


def _as_a_file(text: str, rng: Random) -> bytes:
    data = text.encode(rng.choice(["utf-8"] * 4 + ["utf-16", "cp932", "cp1252"]), errors="replace")
    return _damaged_bytes(data, rng) if rng.random() < 0.2 else data


def _damaged_zip(data: bytes, rng: Random) -> bytes:
    made = io.BytesIO()
    with (
        zipfile.ZipFile(io.BytesIO(data)) as source,
        zipfile.ZipFile(made, "w", zipfile.ZIP_DEFLATED) as target,
    ):
        names = source.namelist()
        victim = rng.choice(names + [name for name in names if "sheet1" in name or "content" in name] * 9)
        for name in names:
            text = source.read(name).decode()
            target.writestr(name, _damaged_text(text, rng) if name == victim else text)
    return _damaged_bytes(made.getvalue(), rng) if rng.random() < 0.2 else made.getvalue()


def _damaged_value(value: Any, rng: Random) -> Any:
    if not isinstance(value, dict | list) or not value or rng.random() < 0.1:
        return (
            value + rng.choice([-1, 1])
            if type(value) is int and rng.random() < 0.5
            else rng.choice(_ODD_VALUES)
        )
    copy, keys = value.copy(), list(value) if isinstance(value, dict) else list(range(len(value)))
    key, luck = "steps" if "steps" in keys and rng.random() < 0.6 else rng.choice(keys), rng.random()
    if luck < 0.06:
        del copy[key]
    else:
        copy[key] = value[rng.choice(keys)] if luck < 0.12 else _damaged_value(value[key], rng)
    return copy


def _as_ods(ruleset: Ruleset, rows: list[dict[str, str]]) -> bytes:
    cell = '<table:table-cell table:number-columns-repeated="1" office:value-type="string"><text:p>{}</text:p></table:table-cell>'  # noqa: E501
    lines = ["".join(map(cell.format, row)) for row in (rows[0], *(row.values() for row in rows))]
    table = "".join(
        f'<table:table-row table:number-rows-repeated="1">{line}</table:table-row>' for line in lines
    )
    names = " ".join(
        f'xmlns:{name}="urn:oasis:names:tc:opendocument:xmlns:{name}:1.0"'
        for name in ("office", "table", "text")
    )
    made = io.BytesIO()
    with zipfile.ZipFile(made, "w") as archive:
        archive.writestr("mimetype", "application/vnd.oasis.opendocument.spreadsheet")
        archive.writestr("META-INF/manifest.xml", "<manifest:manifest/>")
        archive.writestr(
            "content.xml",
            f'<office:body {names}><table:table table:name="a">{table}</table:table></office:body>',
        )
    return made.getvalue()


def _effect(ruleset: Ruleset, rng: Random) -> None:
    vocabulary = ruleset.vocabulary
    if not isinstance(vocabulary, Vocabulary):
        return
    line = rng.choice([each for _, examples in vocabulary.reference() for each in examples])
    text = _damaged_text(line[rng.choice(LANGUAGES)], rng)
    vocabulary.completions(text[: rng.randint(0, len(text))])
    vocabulary.read_ability(text, "effect", {})


def _sheet(ruleset: Ruleset, rng: Random) -> None:
    rows, luck = [dict(row) for row in rng.sample(ruleset.starter_set.rows, 3)], rng.random()
    if luck < 0.6:
        data = _as_a_file(_damaged_text(as_csv(ruleset, rows).decode("utf-8-sig"), rng), rng)
    else:
        data = _damaged_zip((as_xlsx if luck < 0.8 else _as_ods)(ruleset, rows), rng)
    if read_sheet(ruleset, read_grids(data)).cards is None:
        raise Refusal


def _deck(ruleset: Ruleset, rng: Random) -> None:
    cards, language = ruleset.starter_set, rng.choice(LANGUAGES)
    text = ruleset.write_deck(ruleset.deck(rng.choice(ruleset.deck_ids)), cards, language)
    if rng.random() < 0.3:
        text = rng.choice(_DECK_FILES).format(rng.choice(list(cards.faces.values())).name[language])
    if draft_of(
        playable_starter_set(ruleset), deck_text(_as_a_file(_damaged_text(text, rng), rng))
    ).listed.errors:
        raise Refusal


@cache
def _record(ruleset: Ruleset) -> Any:
    match, rng = Match.start(bundled_terms(ruleset), bytes(16)), Random(1)
    while match.question is not None and match.step < 25:
        match.answer(rng.choice(match.options))
    return json.loads(msgspec.json.encode(match.record()))


def _replay(ruleset: Ruleset, rng: Random) -> None:
    """What is read must also show."""
    data = json.dumps(_damaged_value(_record(ruleset), rng)).encode()
    file = read_file(_damaged_bytes(data, rng) if rng.random() < 0.1 else data)
    playback = Playback(file)
    for step in range(len(file.steps)):
        playback.view(step, rng.choice([None, *range(len(file.info.seats))]), rng.choice(LANGUAGES))


@cache
def _packed(template: str) -> bytes:
    return pack(files_at(template_folder(template)))


def _game(ruleset: Ruleset, rng: Random) -> None:
    """A game that is read must also be written, and read back as the same."""
    data, luck, name = _packed(rng.choice(TEMPLATES)), rng.random(), Path("game.tefuda")
    try:
        files = dict(unpack(_damaged_bytes(data, rng) if luck < 0.2 else data, name))
        victim = rng.choice([*files, GAME_FILE, GAME_FILE])
        if luck > 0.7 and victim == GAME_FILE:
            with suppress(TypeError, AttributeError):  # TOML has no null, and is a table
                files[victim] = tomli_w.dumps(
                    _damaged_value(tomllib.loads(files[victim].decode()), rng)
                ).encode()
        elif luck >= 0.2:
            files[victim] = _as_a_file(_damaged_text(files[victim].decode("utf-8-sig"), rng), rng)
        game, _ = read_game_files(files, name)
    except InvalidRuleset as unfit:
        raise unfit.as_refusal() from None
    assert read_game_files(write_game_files(game), name)[0].rows == game.rows


@cache
def _written(template: str, language: Language) -> PackedGame:
    return template_in(template, language)[0]


def _rules(ruleset: Ruleset, rng: Random) -> None:
    """The editor must help with any text. One that is read must also play, or be stopped at a limit."""
    game, other = (_written(rng.choice(TEMPLATES), rng.choice(LANGUAGES)) for _ in range(2))
    lines, luck = game.table_setup.rules_text.splitlines(keepends=True), rng.random()
    at, borrowed = rng.randrange(len(lines)), rng.choice([*lines, *other.table_setup.rules_text.splitlines()])
    if luck < 0.5:
        lines[at] = _damaged_text(lines[at], rng)
    elif luck < 0.7:
        lines[at] = re.sub(r"\d+", lambda _: rng.choice(["0", "1", "99", "999", "999999"]), lines[at])
    else:
        lines[at] = rng.choice(["", lines[at]]) + rng.choice(["", f"{borrowed.rstrip()}\n"])
    setup = msgspec.structs.replace(game.table_setup, rules_text="".join(lines), decks=()).check()
    completions(setup, game.rows, "".join(lines[:at]) + lines[at][: rng.randint(0, len(lines[at]))])
    common_rules(setup, game.rows, rng.choice(LANGUAGES))
    cards = read_set(FREE_TABLE, SetContents(game.rows, setup))
    own = find_game(FREE_TABLE).for_cards(cards)
    seats = [Player("Bot", own.deck(own.deck_ids[0]))] * len(own.teams(read_options(own.house_rules, {})))
    try:
        match = Match.start(MatchConfig(own, cards, Setup(tuple(seats), {})), bytes(16), strict=True)
        while match.question is not None and match.step < 40:
            match.answer(rng.choice(match.options))
        match.view(0, rng.choice(LANGUAGES))
    except RuleError as error:
        if not isinstance(error.__cause__, RuleError | Refusal | None):  # a fault of ours, not of the text
            raise


READERS: dict[str, Callable[[Ruleset, Random], None]] = {
    "effects": _effect,
    "sheets": _sheet,
    "decks": _deck,
    "replays": _replay,
    "games": _game,
    "rules": _rules,
}


class _Hang(BaseException):
    pass


def _hang(*_: object) -> None:
    raise _Hang


def fuzz(reader: str, inputs: int, first_seed: int = 0) -> Counter[str]:
    tally, games = Counter(failed=0), game_ids()
    signal.signal(signal.SIGVTALRM, _hang)
    for seed in range(first_seed, first_seed + inputs):
        ruleset, start = find_game(games[seed % len(games)]), time.process_time()
        signal.setitimer(signal.ITIMER_VIRTUAL, HANG_CPU_SECONDS)
        try:
            try:
                READERS[reader](ruleset, Random(seed))
                tally["read"] += 1
            except Refusal as refusal:
                assert all(each.read(language) for each in refusal.problems for language in LANGUAGES)
                tally["refused"] += 1
        except KeyboardInterrupt:
            raise
        except BaseException:  # a panic in a library written in Rust is no `Exception`
            tally["failed"] += 1
            print(f"{reader}, seed {seed}: {traceback.format_exc(limit=-2)[-1_000:]}", file=sys.stderr)
        finally:
            signal.setitimer(signal.ITIMER_VIRTUAL, 0)
        tally["slowest ms"] = max(tally["slowest ms"], round(1000 * (time.process_time() - start)))
    return tally


if __name__ == "__main__":
    tallies = {name: fuzz(name, *map(int, sys.argv[1:3])) for name in sys.argv[3:] or READERS}
    print(*(f"{name} {dict(tally)}" for name, tally in tallies.items()), sep="\n")
    sys.exit(any(tally["failed"] for tally in tallies.values()))
