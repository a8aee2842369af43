"""Reading and writing a game with no Python: `game.toml`, `rules.txt`, `cards.csv`, `decks/` and `art/`."""

import csv
import io
import re
import tomllib
from collections.abc import Iterator, Mapping, Sequence
from hashlib import sha256
from pathlib import Path, PurePosixPath
from typing import Any, NamedTuple
from urllib.parse import quote, unquote

import msgspec
from msgspec.structs import replace

from rules.catalog.failures import InvalidRuleset, LoadFailure, failure_in
from rules.catalog.game_archives import GAME_FILE, Files
from rules.catalog.text_files import detect_encoding, quoted, unquoted
from rules.catalog.vetting import GAME_ID
from rules.kernel.cards.decks import MAX_CARDS
from rules.kernel.cards.faces import PICTURE, Row, plain, read_number
from rules.kernel.cards.set_art import MAX_ICON_NAME, SetArt, set_art_in, with_set_art
from rules.kernel.cards.table_setup import MAX_COLUMNS, SetContents, TableSetup
from rules.kernel.errors import Problem, Refusal, nearest
from rules.kernel.match.ruleset import Ruleset
from rules.kernel.words import Wording
from rules.written import read_game
from rules.written.freeform.ruleset import BLANK_TABLE

FORMAT = 1
RULES_FILE, CARDS_FILE = "rules.txt", "cards.csv"
MAX_ROWS, MAX_CELL = 50_000, 5_000

_MAX_TEXT_BYTES, _MAX_CARDS_BYTES = 1_000_000, 30_000_000
_MAX_FAILURES, _MAX_TITLE_ROWS = 20, 30
_NAMING = ("id", "name", "name_ja")
_WHOLE = re.compile(r"\A([+-]?[0-9]+)\.00?\Z")
_WORDED = ("name", "about", "rules", "summary")
_KEYS = ("format", *(each for each in TableSetup.__struct_fields__ if each != "rules_text"))
_ART_PATH = re.compile(r"art/(picture|whole|icon|back)/([^/]+)\.\w+")
_UNFIT_IN_A_NAME = re.compile(r'[\x00-\x1f/\\:*?"<>|%]|^\.')


class PackedGame(NamedTuple):
    """A game as its files hold it. `pictures` has each file of `art/` that is used, by its digest."""

    id: str
    rows: Sequence[Row]
    table_setup: TableSetup
    pictures: Mapping[str, bytes]

    @property
    def contents(self) -> SetContents:
        """Its rows and its set-up."""
        return SetContents(self.rows, self.table_setup)


def read_game_files(files: Files, place: Path) -> tuple[PackedGame, Ruleset]:
    """Read a game and check its rules, cards and decks. `place` is only for naming a file that is unfit.

    Raises `InvalidRuleset`, with each mistake at its file and line.
    """
    try:
        id, table_setup = _setup(files, place)
    except RecursionError:
        raise _invalid(place / GAME_FILE, "bad_toml", cause="it is nested too deeply") from None
    rows, lines = _rows(_text(files, CARDS_FILE, place), table_setup, place / CARDS_FILE)
    game = PackedGame(id, *_with_art(rows, table_setup, files))

    def located(problem: Problem) -> LoadFailure:
        if problem.line is not None or problem.row is None:
            return LoadFailure(str(place / RULES_FILE), problem.line, problem.message)
        line = lines[problem.row - 2]
        return failure_in(place / CARDS_FILE, "in_column", line, column=problem.column, cause=problem.message)

    try:
        ruleset: Ruleset = read_game(table_setup, game.rows, id=id).ruleset
    except Refusal as refusal:
        raise InvalidRuleset(*map(located, refusal.problems[:_MAX_FAILURES])) from None
    for deck in ruleset.deck_ids:
        try:
            ruleset.deck(deck)
        except Refusal as refusal:
            file, problems = str(place / "decks" / f"{deck}.txt"), refusal.problems[:_MAX_FAILURES]
            raise InvalidRuleset(*(LoadFailure(file, each.row, each.message) for each in problems)) from None
    return game, ruleset


def _invalid(file: Path, key: str, /, line: int | None = None, **args: Any) -> InvalidRuleset:
    return InvalidRuleset(failure_in(file, key, line, **args))


def _text(files: Files, name: str, place: Path) -> str:
    if name not in files:
        raise _invalid(place / name, "no_file")
    if len(files[name]) > (limit := _MAX_CARDS_BYTES if name == CARDS_FILE else _MAX_TEXT_BYTES):
        raise _invalid(place / name, "text_too_large", size=limit // 10**6)
    match = detect_encoding(files[name])
    if match is None or re.search(r"[\x00-\x08\x0e-\x1f]", text := str(match)):
        raise _invalid(place / name, "not_utf8")
    return text.replace("\r\n", "\n").replace("\r", "\n")


def _in_both(value: object) -> object:
    """A name that is given once serves for both languages."""
    if isinstance(value, dict) and len(value) == 1 and value.keys() <= {"en", "ja"}:
        [value] = value.values()
    return {"en": value, "ja": value} if isinstance(value, str) else value


def _with_wordings(value: object) -> object:
    if isinstance(value, list):
        return list(map(_with_wordings, value))
    if not isinstance(value, dict):
        return value
    return {key: _in_both(each) if key in _WORDED else _with_wordings(each) for key, each in value.items()}


def _setup(files: Files, place: Path) -> tuple[str, TableSetup]:
    file, text = place / GAME_FILE, _text(files, GAME_FILE, place)

    def line_of(key: str) -> int | None:
        found = re.search(rf"^[ \[]*{re.escape(key)}\b", text, re.MULTILINE)
        return text.count("\n", 0, found.start()) + 1 if found else None

    try:
        given = tomllib.loads(text)
    except ValueError as error:
        found = re.search(r"at line (\d+)", str(error))
        raise _invalid(file, "bad_toml", int(found[1]) if found else None, cause=str(error)[:200]) from None
    if (format := given.pop("format", FORMAT)) != FORMAT:
        raise _invalid(file, "newer_game", line_of("format"), format=str(format)[:20], known=FORMAT)
    if unknown := [key[:60] for key in given if key not in _KEYS]:
        key = unknown[0]
        raise _invalid(file, "unknown_key", line_of(key), name=key, hint=nearest(key, _KEYS))
    if not isinstance(id := given.pop("id", ""), str) or not GAME_ID.fullmatch(id):
        raise _invalid(file, "bad_id", line_of("id"), id=str(id)[:60], also="-")
    given["decks"] = list(_decks(given.get("decks", {}), files, place))
    if isinstance(given.get("phases"), list):
        given["phases"] = list(map(_in_both, given["phases"]))
    given["rules_text"] = _text(files, RULES_FILE, place) if RULES_FILE in files else ""
    try:
        fields = _with_wordings(msgspec.to_builtins(BLANK_TABLE) | {"name": id} | given)
        return id, msgspec.convert(fields, TableSetup).check()
    except msgspec.ValidationError as error:
        found = re.search(r"`\$\.(\w+)", str(error))
        raise _invalid(file, "bad_toml", found and line_of(found[1]), cause=str(error)[:200]) from None
    except Refusal as refusal:
        raise InvalidRuleset(*(LoadFailure(str(file), None, p.message) for p in refusal.problems)) from None


def _decks(named: object, files: Files, place: Path) -> Iterator[dict[str, object]]:
    """A list in `decks/` that `game.toml` does not name goes by its file's name."""
    if not isinstance(named, dict) or not all(isinstance(each, dict) for each in named.values()):
        raise _invalid(place / GAME_FILE, "bad_toml", cause="write each deck as [decks.ID]")
    for name in dict.fromkeys([*named, *(path[6:-4] for path in files if path.startswith("decks/"))]):
        id = re.sub(r"[^a-z0-9_]+", "-", name.lower()).strip("-_")[:30]
        id = id if id == name.lower() else f"{id}-{sha256(name.encode()).hexdigest()[:6]}".lstrip("-")
        cards = _text(files, f"decks/{name}.txt", place)
        yield {"name": name, "about": "", **named.get(name, {}), "id": id, "cards": cards}


def _rows(text: str, table_setup: TableSetup, file: Path) -> tuple[list[dict[str, str]], list[int]]:
    """Return the cards, and the line on which each starts. A header is a column's id or its label."""
    ids = {
        plain(name): each.id for each in table_setup.columns for name in (each.label_ja, each.label) if name
    }
    ids |= {plain(each.id): each.id for each in table_setup.columns}
    # A title may stand above the header, or Excel's line that names the separator.
    top = next((each for each in text.split("\n", _MAX_TITLE_ROWS)[:-1] if "name" in plain(each)), "")
    reader = csv.reader(io.StringIO(text), delimiter=max(",;\t", key=top.count))
    header, rows, lines, line = list[str](), list[dict[str, str]](), list[int](), 1
    try:
        for cells in reader:
            cells = [unquoted(cell.strip()) for cell in cells]
            if len(rows) >= MAX_ROWS or len(cells) > MAX_COLUMNS or any(len(c) > MAX_CELL for c in cells):
                raise _invalid(
                    file, "cards_too_large", line, rows=MAX_ROWS, columns=MAX_COLUMNS, cell=MAX_CELL
                )
            if any(cells) and not header:
                # Columns that start with "_" are Tefuda's own, and no file may set them.
                names = (re.sub(r" ja$", "_ja", plain(cell)) for cell in cells)
                header = [ids.get(name, name).lstrip("_") for name in names]
                header = header if "name" in header or line > _MAX_TITLE_ROWS else []
                if twice := [id for at, id in enumerate(header) if id and id in header[:at]]:
                    raise _invalid(file, "repeated_column", line, name=twice[0])
            elif any(cells):
                rows.append(_row(header, cells, file, line))
                lines.append(line)
            line = reader.line_num + 1
    except csv.Error as error:
        raise _invalid(file, "raised", line, cause=str(error)) from None
    if "name" not in header or not rows:
        raise _invalid(file, "no_cards" if "name" in header else "no_name_column", 1)
    return rows, lines


def _row(header: list[str], cells: list[str], file: Path, line: int) -> dict[str, str]:
    if any(cell for at, cell in enumerate(cells) if at >= len(header) or not header[at]):
        raise _invalid(file, "extra_cells", line)
    filled = ((id, cell) for id, cell in zip(header, cells, strict=False) if cell)
    row = {id: cell if id in _NAMING else _WHOLE.sub(r"\1", cell) for id, cell in filled}
    try:
        return row | {"count": str(read_number(row["count"], 0, MAX_CARDS))} if "count" in row else row
    except Refusal as refusal:
        raise _invalid(file, "in_column", line, column="count", cause=refusal.problems[0].message) from None


def _with_art(
    rows: list[dict[str, str]], table_setup: TableSetup, files: Files
) -> tuple[Sequence[Row], TableSetup, dict[str, bytes]]:
    """A card's picture is the one filed under its key, the one in its `art` cell, or one named like it."""
    pictures: dict[str, bytes] = {}

    def digest_of(path: str) -> str:
        digest = sha256(files[path]).hexdigest()[:32]
        pictures[digest] = files[path]
        return digest

    filed, loose = dict[tuple[str, str], str](), dict[str, str]()
    for path in (each for each in files if each.startswith("art/")):
        if found := _ART_PATH.fullmatch(path):
            filed[found[1], unquote(found[2])] = path
        loose |= dict.fromkeys(map(plain, (PurePosixPath(path).name, PurePosixPath(path).stem)), path)
    for row in rows:
        key = row.get("id") or row.get("name", "")
        names = (row.get("art", "").rpartition("/")[2], key, row.get("name", ""), row.get("name_ja", ""))
        named = (loose.get(plain(name)) for name in names if name)
        if ("whole", key) in filed:
            row[PICTURE] = f"{digest_of(filed['whole', key])} whole"
        elif own := filed.get(("picture", key)) or next(
            (p for p in named if p and not _ART_PATH.match(p)), None
        ):
            row[PICTURE] = digest_of(own)
    icons = {plain(name)[:MAX_ICON_NAME]: digest_of(at) for (use, name), at in filed.items() if use == "icon"}
    art = SetArt(icons, next((digest_of(at) for (use, _), at in filed.items() if use == "back"), ""))
    return rows if art == SetArt() else with_set_art(rows, art), table_setup, pictures


def art_files(rows: Sequence[Row]) -> Iterator[tuple[str, str]]:
    """Yield a path and the digest of each uploaded picture. The path says what the picture is for."""

    def path(use: str, name: str) -> str:
        escaped = _UNFIT_IN_A_NAME.sub(lambda found: quote(found[0], safe="").replace(".", "%2E"), name)
        return f"{use}/{escaped}.webp"

    for row in rows:
        digest, _, whole = row.get(PICTURE, "").partition(" ")
        if digest:
            yield path(whole or "picture", row.get("id") or row["name"]), digest
    art = set_art_in(rows)
    yield from ((path("icon", name), digest) for name, digest in art.icons.items())
    if art.back:
        yield path("back", "back"), art.back


def write_game_files(game: PackedGame) -> dict[str, bytes]:
    """Return the files from which `read_game_files` reads this game back."""
    import tomli_w  # play does not need it

    def builtins(value: Any) -> Any:
        if isinstance(value, Wording):
            return value.en if value.en == value.ja else {"en": value.en, "ja": value.ja}
        if isinstance(value, msgspec.Struct):
            fields = msgspec.structs.fields(value)
            given = (each.name for each in fields if getattr(value, each.name) != each.default)
            return {name: builtins(getattr(value, name)) for name in given}
        return list(map(builtins, value)) if isinstance(value, tuple) else value

    setup = game.table_setup
    fields = {"format": FORMAT, "id": game.id} | builtins(replace(setup, id="", rules_text="", decks=()))
    if setup.decks:
        fields["decks"] = {d.id: {"name": builtins(d.name), "about": builtins(d.about)} for d in setup.decks}
    header = [id for id in dict.fromkeys(id for row in game.rows for id in row) if not id.startswith("_")]
    cards = io.StringIO()
    table = [header, *([row.get(id, "") for id in header] for row in game.rows)]
    csv.writer(cards).writerows(map(quoted, cells) for cells in table)
    return {
        GAME_FILE: tomli_w.dumps(fields, multiline_strings=True).encode(),
        RULES_FILE: setup.rules_text.encode(),
        CARDS_FILE: cards.getvalue().encode("utf-8-sig"),  # without the mark, Excel garbles Japanese
        **{f"decks/{deck.id}.txt": deck.cards.encode() for deck in setup.decks},
        **{
            f"art/{at}": game.pictures[digest]
            for at, digest in art_files(game.rows)
            if digest in game.pictures
        },
    }
