"""All the card sets and saved decks. Each save is a new version, and no version ever changes."""

import asyncio
import secrets
from collections.abc import Callable, Iterable, Mapping
from contextlib import suppress
from dataclasses import replace
from functools import lru_cache
from typing import Literal, NamedTuple

import msgspec
from sqlmodel import Session, select

from app.store import card_sets as store
from app.store.card_sets import CardSetRow, DeckRow, PictureRow, PlayedRow, Rows, Version
from app.store.database import Database
from app.words import WORDS, NotFound, Unavailable, problem
from app.workshop.parsed_sets import digest_of_set, parsed
from app.workshop.playable_sets import (
    STARTER,
    Listing,
    Offer,
    PlayableSet,
    fitted,
    listing_of,
    offers_for,
    playable_starter_set,
)
from app.workshop.readers.pictures import CARD_SIDE, read_picture
from app.workshop.readers.sheets import Finding
from app.workshop.versions import key_of
from rules.catalog import find_game, picture_in_files
from rules.kernel.cards.decks import Deck
from rules.kernel.cards.faces import CardSet, Row
from rules.kernel.cards.set_art import SET_ART, set_art_in, with_set_art
from rules.kernel.cards.table_setup import MAX_NAME, SetContents, TableSetup
from rules.kernel.errors import NotAllowed, Refusal
from rules.kernel.words import Wording
from rules.written.freeform.ruleset import read_free_table

MAX_SETS = 500
MAX_SAVED_DECKS = 2_000


class UnreadableRules(Refusal):
    """A stored game's rules have a mistake, as they can after an upgrade."""


class LastSave(NamedTuple):
    """What came of the last save of a watched file: why it is held back, or else its notices."""

    findings: list[Finding]
    fingerprint: str
    held_for: Literal["errors", "questions", ""] = ""


@lru_cache(maxsize=500)
def _picture_of_added_game(digest: str) -> bytes | None:
    with suppress(Refusal):  # a card whose picture cannot be read is shown without
        return read_picture("", data, CARD_SIDE) if (data := picture_in_files(digest)) else None
    return None


def _offer(row: DeckRow, playable_set: PlayableSet) -> Offer:
    about = Wording(*row.about) if row.about else WORDS["workshop.saved_deck_about"]
    names = {key: Wording(*names) for key, names in row.names.items()}
    deck = msgspec.json.decode(row.deck, type=Deck)
    offer = fitted(deck, about, names, playable_set.cards, playable_set.takes_any_name)
    return replace(offer, comes_with_game=bool(row.about))


def _deck_row(playable_set: PlayableSet, deck: Deck, maker: str, about: list[str] | None) -> DeckRow:
    cards = playable_set.ruleset.cards_for(playable_set.cards, [deck])
    return DeckRow(
        game=playable_set.ruleset.id,
        card_set=playable_set.id,
        maker=maker,
        deck=msgspec.json.encode(deck),
        names={entry.key: list(msgspec.structs.astuple(cards[entry.key].name)) for entry in deck.entries},
        about=about,
    )


class Sets:
    """The card sets and their decks. Hold `lock` from reading a set's newest version to saving the next."""

    def __init__(self, database: Database) -> None:
        self._database = database
        self.lock = asyncio.Lock()
        self.last_saves: dict[int, LastSave] = {}
        self._ever: dict[int, tuple[int, dict[str, Row]]] = {}  # up to a version, each card as it last was
        self._newest: dict[int, PlayableSet] = {}
        self._listed: dict[int, tuple[int, Listing]] = {}
        self._with_decks: dict[tuple[str, int], PlayableSet] = {}

        def load(session: Session) -> None:
            self._sets = {row.id or 0: row for row in session.exec(select(CardSetRow))}
            self._decks = {row.id or 0: row for row in session.exec(select(DeckRow))}
            self._played: dict[tuple[str, int], dict[int, str]] = {}
            for row in session.exec(select(PlayedRow)):
                self._played.setdefault((row.device, row.card_set), {})[row.number] = row.room

        database.write_now(load)

    # Sets

    def all(self, game: str | None = None) -> dict[int, CardSetRow]:
        """Return the stored sets by id, of one game or of all."""
        return {id: row for id, row in self._sets.items() if game in (None, row.game)}

    def find(self, game: str, id: int) -> CardSetRow:
        """Return a copy of a set's record, which the caller may change and save. Raises `NotFound`."""
        if id not in self.all(game):
            raise NotFound(problem("starter_is_fixed" if id == STARTER else "no_such_set"))
        return CardSetRow(**self._sets[id].model_dump())

    async def contents(self, game: str, id: int, number: int) -> SetContents:
        """Return the rows and the set-up of one version of a set."""
        if id == STARTER:
            return playable_starter_set(find_game(game)).contents
        if not 1 <= number <= self.find(game, id).newest:
            raise NotFound(problem("no_such_version"))
        if id in self._newest and self._newest[id].version == number:
            return self._newest[id].contents
        return await self._database.read(lambda session: store.contents_at(session, id, number))

    async def rows(self, game: str, id: int, number: int) -> Rows:
        """Return the cards' rows in one version of a set."""
        return (await self.contents(game, id, number)).rows

    async def history(self, id: int) -> list[Version]:
        """Return a set's versions, the newest first."""
        return await self._database.read(lambda session: store.history(session, id))

    async def last_imported(self, row: CardSetRow) -> Rows:
        """Return the last version that came from a sheet, or else the first."""
        numbers = (number for number, _, source, *_ in await self.history(row.id or 0) if source == "sheet")
        return await self.rows(row.game, row.id or 0, next(numbers, 1))

    async def former_cards(self, row: CardSetRow) -> list[Row]:
        """Return the cards that earlier versions had and the newest has not, the latest first."""
        id = row.id or 0
        seen, cards = self._ever.get(id, (0, {}))

        def read(session: Session) -> dict[str, Row]:
            return cards | {key_of(each): each for each in store.rows_stored(session, id, seen, row.newest)}

        ever = await self._database.read(read)
        self._ever[id] = max(seen, row.newest), ever
        current = set(map(key_of, await self.rows(row.game, id, row.newest)))
        return [card for key, card in reversed(ever.items()) if key not in current]

    def held_saves(self) -> list[tuple[CardSetRow, LastSave]]:
        """Return the watched sets whose last save waits for the host."""
        saves = self.last_saves
        return [(row, saves[id]) for id, row in self._sets.items() if id in saves and saves[id].held_for]

    async def playable_set(self, game: str, id: int) -> PlayableSet:
        """The newest version, with the decks saved for it."""
        ruleset = find_game(game)
        if id != STARTER:
            row = self.find(game, id)
            while id not in self._newest or self._newest[id].version != row.newest:
                contents = await self.contents(game, id, row.newest)
                try:
                    cards = await parsed(game, contents)
                except Refusal as refusal:
                    has_rules = contents.table_setup and contents.table_setup.rules_text
                    raise (UnreadableRules(*refusal.problems) if has_rules else refusal) from None
                if id not in self._newest or self._newest[id].version < row.newest:
                    self._keep(row, cards)
                row = self.find(game, id)
        if (game, id) not in self._with_decks:
            playable_set = playable_starter_set(ruleset) if id == STARTER else self._newest[id]
            saved = {
                f"saved-{number}": _offer(deck, playable_set)
                for number, deck in self._decks.items()
                if (deck.game, deck.card_set) == (game, id) and playable_set.ruleset.deck_lists != "none"
            }
            # A template's decks go once its cards have.
            own = {
                id: offer for id, offer in saved.items() if offer.comes_with_game and offer.is_mostly_there
            }
            others = {id: offer for id, offer in saved.items() if not offer.comes_with_game}
            self._with_decks[game, id] = replace(playable_set, decks={**own, **playable_set.decks, **others})
        return self._with_decks[game, id]

    async def to_rewrite(self, game: str, id: int) -> tuple[PlayableSet, Refusal | None]:
        """Return the newest version and any mistake in its rules, which are then left unread."""
        try:
            return await self.playable_set(game, id), None
        except UnreadableRules as mistake:
            version = self.find(game, id).newest
            rows, table_setup = await self.contents(game, id, version)
            assert table_setup is not None
            cards = await asyncio.to_thread(read_free_table, table_setup, rows, id=game)
            return PlayableSet(cards.ruleset, cards, {}, id, version, table_setup.name), mistake

    async def listing(self, game: str, id: int) -> Listing:
        """Return what a list shows of a designer's game. Its rules are not read for that, which is slow."""
        version = self.find(game, id).newest
        if id in self._newest and (known := self._newest[id]).version == version:
            return listing_of(game, known.contents)._replace(enforced=known.ruleset.enforced)
        if id not in self._listed or self._listed[id][0] != version:
            self._listed[id] = version, listing_of(game, await self.contents(game, id, version))
        return self._listed[id][1]

    def _keep(self, row: CardSetRow, cards: CardSet) -> None:
        ruleset, id = find_game(row.game).for_cards(cards), row.id or 0
        name = ruleset.name if ruleset.table_setup else Wording(row.name, row.name)
        self._newest[id] = PlayableSet(ruleset, cards, offers_for(ruleset, cards), id, row.newest, name)
        self._with_decks.pop((row.game, id), None)

    async def save(
        self,
        row: CardSetRow,
        rows: Rows,
        source: str,
        note: str,
        pictures: Mapping[str, bytes] | None = None,
        cards: CardSet | None = None,
        check: Callable[[CardSet], None] | None = None,
        table_setup: TableSetup | None = None,
    ) -> CardSetRow:
        """Add a version, or for a row without an id a set. Raises `Refusal` if a card is unfit.

        Cards that are as in `cards`, or else as in the newest version, are not read again.
        `check` sees the set before it is stored, and may refuse it. Without a `table_setup`, a designer's
        game keeps the one that it has.
        """
        if row.id is None and len(self._sets) >= MAX_SETS:
            raise Unavailable(problem("too_many_sets", limit=MAX_SETS))
        before, earlier = await self.contents(row.game, row.id, row.newest) if row.id else SetContents([])
        if before and rows and SET_ART in before[0] and SET_ART not in rows[0]:
            rows = with_set_art(rows, set_art_in(before))  # icons and the back stay with the set
        if table_setup := table_setup or earlier:  # a designer's game is named as its set is
            name = table_setup.name
            if row.name and row.name[:MAX_NAME] != name.en:
                name = Wording(row.name[:MAX_NAME], row.name[:MAX_NAME])
            id = earlier.id if earlier else secrets.token_hex(4)
            table_setup = msgspec.structs.replace(table_setup, name=name, id=id, decks=())
        newest, ruleset = self._newest.get(row.id or 0), find_game(row.game)
        cards = await parsed(
            row.game, SetContents(rows, table_setup), cards or (newest.cards if newest else None)
        )
        contents = SetContents(rows, ruleset.for_cards(cards).table_setup)
        if check is not None:
            check(cards)

        def write(session: Session) -> CardSetRow:
            for digest, data in (pictures or {}).items():
                session.merge(PictureRow(digest=digest, data=data))
            return store.add_version(
                session, row, contents, before, digest_of_set(ruleset, cards), source, note
            )

        stored = await self._database.write(write)
        self._sets[stored.id or 0] = stored
        self._keep(stored, cards)
        return stored

    async def update(self, row: CardSetRow) -> None:
        """Store what a set remembers of its sheet, with no new version."""
        self._sets[row.id or 0] = await self._database.write(lambda session: session.merge(row))

    async def delete(self, game: str, id: int) -> None:
        """Delete a set and its decks. Matches keep the cards that they pinned."""
        async with self.lock:
            self.find(game, id)
            await self._database.write(lambda session: store.delete_set(session, id))
            del self._sets[id]
            self._newest.pop(id, None)
            self._listed.pop(id, None)
            self._ever.pop(id, None)
            self._with_decks.pop((game, id), None)
            self._decks = {number: deck for number, deck in self._decks.items() if deck.card_set != id}

    async def picture(self, digest: str) -> bytes | None:
        """Return the uploaded picture with this digest, or None."""
        row = await self._database.read(lambda session: session.get(PictureRow, digest))
        return row.data if row else await asyncio.to_thread(_picture_of_added_game, digest)

    # Saved decks

    def may_change_deck(self, id: str, device: str | None, is_host: bool) -> bool:
        """Return whether this is a saved deck, and the visitor is its maker or the host."""
        row = next((row for number, row in self._decks.items() if id == f"saved-{number}"), None)
        return row is not None and (is_host or row.maker == device)

    async def save_deck(
        self, playable_set: PlayableSet, deck: Deck, device: str, replacing: str | None
    ) -> str:
        """Save a deck, perhaps in place of another, and return its id."""
        old = self._decks.get(int(replacing.removeprefix("saved-"))) if replacing else None
        self.must_have_room_for_decks(int(old is None))
        row = _deck_row(playable_set, deck, old.maker if old else device, old.about if old else None)
        row.id = old.id if old else None
        stored = await self._database.write(lambda session: session.merge(row))
        self._decks[stored.id or 0] = stored
        self._with_decks.pop((playable_set.ruleset.id, playable_set.id), None)
        return f"saved-{stored.id}"

    def must_have_room_for_decks(self, count: int) -> None:
        """Raise `Unavailable` unless so many more decks can be saved."""
        if count and len(self._decks) + count > MAX_SAVED_DECKS:
            raise Unavailable(problem("too_many_decks", limit=MAX_SAVED_DECKS))

    async def add_own_decks(self, playable_set: PlayableSet, offers: Iterable[Offer]) -> None:
        """Save the decks that a new game comes with, which only the host may change."""
        rows = [_deck_row(playable_set, each.deck, "", [each.about.en, each.about.ja]) for each in offers]
        await self.copy_decks(rows, self.find(playable_set.ruleset.id, playable_set.id))

    def decks_to_copy(self, game: str, id: int) -> list[DeckRow]:
        """Return a set's saved decks. Raises `Unavailable` if there is no room for a copy of each."""
        decks = [row for row in self._decks.values() if (row.game, row.card_set) == (game, id)]
        self.must_have_room_for_decks(len(decks))
        return decks

    async def copy_decks(self, decks: Iterable[DeckRow], target: CardSetRow) -> None:
        """Copy saved decks to another set. Each copy belongs to whoever saved its original."""
        rows = [DeckRow.model_validate(deck, update={"id": None, "card_set": target.id}) for deck in decks]
        stored = await self._database.write(lambda session: [session.merge(row) for row in rows])
        self._decks |= {row.id or 0: row for row in stored}
        self._with_decks.pop((target.game, target.id or 0), None)

    async def delete_deck(self, id: str, device: str | None, is_host: bool) -> None:
        """Delete a saved deck. Raises `NotAllowed` for anyone but its maker and the host."""
        if not self.may_change_deck(id, device, is_host):
            raise NotAllowed(problem("not_your_deck"))
        row = self._decks[int(id.removeprefix("saved-"))]
        await self._database.write(lambda session: session.delete(session.merge(row)))
        self._decks.pop(row.id or 0, None)
        self._with_decks.pop((row.game, row.card_set), None)

    # Who has played what

    async def note_played(self, devices: Iterable[str], id: int, version: int, room: str) -> None:
        """Remember the room in which each device first played this version of a set."""
        new = {
            each for each in devices if id in self._sets and version not in self._played.get((each, id), ())
        }
        if new:
            rows = [PlayedRow(device=each, card_set=id, number=version, room=room) for each in new]
            await self._database.write(lambda session: [session.merge(row) for row in rows])
        for device in new:
            self._played.setdefault((device, id), {})[version] = room

    def last_played(self, device: str | None, id: int, version: int, room: str) -> int | None:
        """The version that a device played before this one, unless it has met this one in another room."""
        played = self._played.get((device or "", id), {}) if id in self._sets else {}
        earlier = [number for number in played if number < version]
        return max(earlier) if earlier and played.get(version, room) == room else None
