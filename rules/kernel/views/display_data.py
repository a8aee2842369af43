"""What a scene needs beside itself to be shown: the layout, the card faces and the words."""

from msgspec import Struct

from rules.kernel.cards.faces import CardSet, Face
from rules.kernel.cards.house_rules import Setting
from rules.kernel.layout import Layout
from rules.kernel.match.ruleset import Ruleset
from rules.kernel.cards.set_art import set_art_in
from rules.kernel.match.config import MatchConfig
from rules.kernel.words import Wording


class Print(Struct, frozen=True, omit_defaults=True):
    """A face as it is shown. `abilities` are each line's column and generated text."""

    name: Wording
    type: str
    numbers: dict[str, int] = {}
    words: dict[str, tuple[str, ...]] = {}
    names: dict[str, Wording] = {}
    abilities: list[tuple[str, Wording]] = []
    text: str = ""
    picture: str = ""
    emoji: str = ""


class DisplayData(Struct, frozen=True):
    """The same for every match of one game with one version of a card set.

    `edition` tells apart the designers' games that are played on one ruleset. `icons` has the digest
    of each picture that the designer uploaded for use in text, by its name.
    """

    game: str
    layout: Layout
    faces: dict[str, Print]
    words: dict[str, Wording]
    enforced: bool = True
    edition: str = ""
    icons: dict[str, str] = {}

    def pictures(self) -> set[str]:
        """Return the digest of every uploaded picture that a face can show: art and icons."""
        art = {face.picture.partition(" ")[0] for face in self.faces.values() if face.picture}
        return art | set(self.icons.values())

    @property
    def title(self) -> str:
        """The id under which its matches are counted together."""
        return _title(self.game, self.edition)


def _title(game: str, edition: str) -> str:
    return f"{game}.{edition}" if edition else game


def title_of(ruleset: Ruleset) -> str:
    return _title(ruleset.id, ruleset.design.id if ruleset.design else "")


class Seating(Struct, frozen=True):
    name: str
    team: int
    deck: Wording


class MatchInfo(Struct, frozen=True):
    """Who plays one match, and under which rules."""

    seats: list[Seating]
    options: dict[str, Setting]
    rules: list[Wording]
    notes: str
    concessions: tuple[str, ...]


def props_of(ruleset: Ruleset, cards: CardSet) -> DisplayData:
    ruleset = ruleset.for_cards(cards)
    naming = {column.id for column in ruleset.columns if column.kind == "name"}

    def both_names(name: str) -> Wording:
        face = cards.named(name)
        return Wording(name, name) if face is None else face.name

    def print_of(face: Face) -> Print:
        return Print(
            face.name,
            face.type,
            face.numbers,
            {column: words for column, words in face.words.items() if column not in naming},
            {column: both_names(words[0]) for column, words in face.words.items() if column in naming},
            [(ability.column, ability.text) for ability in face.abilities],
            face.text,
            face.picture,
            face.emoji,
        )

    faces = {key: print_of(face) for key, face in cards.faces.items()}
    edition = ruleset.design.id if ruleset.design else ""
    icons = set_art_in(cards.rows).icons
    return DisplayData(ruleset.id, ruleset.layout, faces, dict(ruleset.words), ruleset.enforced, edition, icons)


def match_info_of(terms: MatchConfig) -> MatchInfo:
    players = zip(terms.setup.players, terms.teams, strict=True)
    return MatchInfo(
        [Seating(player.name, team, player.deck.name) for player, team in players],
        terms.options,
        [rule.text for rule in terms.extra_rules],
        terms.setup.notes,
        terms.ruleset.concessions,
    )
