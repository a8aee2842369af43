"""Making a game in the workshop from a template or from files, and making its `.tefuda` file."""

import asyncio
import re
from collections.abc import Iterator
from hashlib import sha256
from itertools import count, islice
from pathlib import Path

from msgspec.structs import replace

from app.store.card_sets import CardSetRow
from app.words import WORDS, NotFound, problem
from app.workshop.playable_sets import SHEET_DECK, Offer, PlayableSet
from app.workshop.readers.pictures import CARD_SIDE, ICON_SIDE, read_picture
from app.workshop.sets import Sets
from rules.catalog import BUNDLED, FREE_TABLE, find_template, read_set
from rules.catalog.failures import InvalidRuleset
from rules.catalog.game_archives import Files, pack
from rules.catalog.game_files import PackedGame, art_files, read_game_files, write_game_files
from rules.effects.phrases.lines import Line
from rules.effects.syntax.phrase import write
from rules.kernel.cards.decks import WHOLE_SET
from rules.kernel.cards.faces import PICTURE, Row, plain
from rules.kernel.cards.set_art import SET_ART, SetArt, set_art_in, with_set_art
from rules.kernel.cards.table_setup import MAX_DECKS, DeckSetup, SetContents, TableSetup
from rules.kernel.match.ruleset import Ruleset
from rules.kernel.words import Language, Wording, say, worded
from rules.written.editing import in_language
from rules.written.freeform.ruleset import BLANK_TABLE
from rules.written.text.rule_lines import readable_text


def template_in(template: str, language: Language) -> tuple[PackedGame, Ruleset]:
    """Return a template whose rules and effects are written in this language."""
    ruleset = find_template(template)
    assert ruleset.table_setup is not None
    cards = ruleset.starter_set
    if language == "en":
        return PackedGame(template, cards.rows, ruleset.table_setup, {}), ruleset
    text = readable_text(ruleset.table_setup, cards.rows)

    def translated(cell: str) -> str:
        trees = (text.card_vocabulary.read(line, Line, text.japanese) for line in cell.splitlines())
        return "\n".join(write(tree, language, text.japanese) for tree in trees)

    rows = [{**row, "effect": translated(row["effect"])} if row.get("effect") else row for row in cards.rows]
    return PackedGame(template, rows, in_language(ruleset.table_setup, cards.rows, language), {}), ruleset


def template_as_free_table(template: str, language: Language) -> Ruleset:
    """Return a template's ruleset as a designer's own game would have it, for reading their sheet by."""
    game, ruleset = template_in(template, language)
    about = Wording("", "")  # the template's line is about its own cards
    cards = read_set(FREE_TABLE, SetContents(game.rows, replace(game.table_setup, about=about, decks=())))
    return ruleset.for_cards(cards)


def unused_name(sets: Sets, name: str) -> str:
    """Return the name, with a number after it if another game has it."""
    taken = {row.name for row in sets.all(FREE_TABLE).values()}
    return next(each for n in count(1) if (each := name if n == 1 else f"{name[:75]} {n}") not in taken)


async def start_game(sets: Sets, template: str, language: Language) -> CardSetRow:
    """Make a new game that is a copy of a template, or with no template a free table with one card."""
    if template:
        game, ruleset = await asyncio.to_thread(template_in, template, language)
        name, decks = worded(say("make.copy_of", name=ruleset.name), WORDS)[language], _decks_of(ruleset)
    else:
        rows = [{"name": WORDS["make.first_card"][language], "count": "20"}]
        game, name, decks = PackedGame("", rows, BLANK_TABLE, {}), WORDS["make.my_game"][language], []
    async with sets.lock:
        return await _add(sets, game, unused_name(sets, name), "template", decks)


async def import_game(sets: Sets, files: Files, name: str) -> CardSetRow:
    """Make a new game of the files of a folder or a `.tefuda` file with this name. Raises `Refusal`."""

    def read() -> tuple[PackedGame, list[Offer]]:
        try:
            game, ruleset = read_game_files(files, Path(name))
        except InvalidRuleset as unfit:
            raise unfit.as_refusal() from None
        return _with_pictures_read(game), _decks_of(ruleset)

    game, decks = await asyncio.to_thread(read)
    async with sets.lock:
        return await _add(sets, game, unused_name(sets, game.table_setup.name.en), "file", decks)


def _decks_of(ruleset: Ruleset) -> list[Offer]:
    ids = (id for id in ruleset.deck_ids if id != WHOLE_SET)
    return [Offer(ruleset.deck(id), ruleset.words[f"deck.{id}.about"]) for id in ids]


async def _add(sets: Sets, game: PackedGame, name: str, source: str, decks: list[Offer]) -> CardSetRow:
    sets.must_have_room_for_decks(len(decks))
    target = CardSetRow(game=FREE_TABLE, name=name)
    made = await sets.save(target, game.rows, source, "", game.pictures, table_setup=game.table_setup)
    await sets.add_own_decks(await sets.playable_set(FREE_TABLE, made.id or 0), decks)
    return made


def _with_pictures_read(game: PackedGame) -> PackedGame:
    """Encode each picture afresh, as any upload is, and have the cards name the result."""
    pictures, digests = dict[str, bytes](), dict[str, str]()
    for path, old in art_files(game.rows):
        if old not in digests:
            side = ICON_SIDE if path.startswith("icon/") else CARD_SIDE
            data = read_picture(f"art/{path.removesuffix('.webp')}", game.pictures[old], side)
            digests[old] = sha256(data).hexdigest()[:32]
            pictures[digests[old]] = data

    def renamed(row: Row) -> Row:
        old = row.get(PICTURE, "").partition(" ")[0]
        return {**row, PICTURE: row[PICTURE].replace(old, digests[old])} if old else row

    rows, art = list(map(renamed, game.rows)), set_art_in(game.rows)
    if SET_ART in rows[0]:
        icons = {name: digests[old] for name, old in art.icons.items()}
        rows = with_set_art(rows, SetArt(icons, digests.get(art.back, "")))
    return game._replace(rows=rows, pictures=pictures)


def game_id(playable_set: PlayableSet) -> str:
    """Return the id that a game has in its file: its name, as far as an id can spell it."""
    if not (table_setup := table_setup_of(playable_set)).id and playable_set.ruleset.id not in BUNDLED:
        return playable_set.ruleset.id
    id = re.sub(r"[^a-z0-9]+", "-", plain(table_setup.name.en)).lstrip("-0123456789")[:40].rstrip("-")
    return id if id and id not in BUNDLED else f"game-{table_setup.id or 1}"


def table_setup_of(playable_set: PlayableSet) -> TableSetup:
    """Return the set-up of a designer's game. Raises `Refusal` for a game that is written in Python."""
    if playable_set.ruleset.table_setup is None:
        raise NotFound(problem("no_such_page"))
    return playable_set.ruleset.table_setup


async def export_game(sets: Sets, playable_set: PlayableSet) -> bytes:
    """Return a game as a `.tefuda` file, with its art and the decks that have all their cards."""
    rows, ruleset = playable_set.cards.rows, playable_set.ruleset
    pictures = {digest: data for _, digest in art_files(rows) if (data := await sets.picture(digest))}

    def decks() -> Iterator[DeckSetup]:
        taken = {WHOLE_SET}
        for id, offer in playable_set.decks.items():
            if id not in (SHEET_DECK, WHOLE_SET) and not offer.missing:
                stem = re.sub(r"[^a-z0-9]+", "-", plain(offer.deck.name.en))[:30].strip("-") or "deck"
                own = next(e for n in count(1) if (e := stem if n == 1 else f"{stem}-{n}") not in taken)
                taken.add(own)
                cards = ruleset.cards_for(playable_set.cards, [offer.deck])
                about = offer.about if offer.comes_with_game else Wording("", "")
                yield DeckSetup(own, offer.deck.name, about, ruleset.write_deck(offer.deck, cards, "en"))

    def packed() -> bytes:
        table_setup = replace(table_setup_of(playable_set), decks=tuple(islice(decks(), MAX_DECKS)))
        return pack(write_game_files(PackedGame(game_id(playable_set), rows, table_setup, pictures)))

    return await asyncio.to_thread(packed)
