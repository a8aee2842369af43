"""Makes, from a ruleset and a match's settings, what a view needs beside its snapshot."""

from rules.kernel.cards.faces import CardSet, Face
from rules.kernel.cards.set_art import set_art_in
from rules.kernel.match.config import MatchConfig
from rules.kernel.match.ruleset import Ruleset
from rules.kernel.views.display_data import DisplayData, MatchInfo, PrintedFace, Seating, title_from
from rules.kernel.words import Wording


def title_of(ruleset: Ruleset) -> str:
    """Return the id under which a game's matches are counted together."""
    return title_from(ruleset.id, ruleset.table_setup.id if ruleset.table_setup else "")


def display_data_of(ruleset: Ruleset, cards: CardSet) -> DisplayData:
    """Return what is needed to show any match of a game with this card set."""
    ruleset = ruleset.for_cards(cards)
    naming = {column.id for column in ruleset.columns if column.kind == "name"}

    def both_names(name: str) -> Wording:
        face = cards.named(name)
        return Wording(name, name) if face is None else face.name

    def printed(face: Face) -> PrintedFace:
        return PrintedFace(
            face.name,
            face.type,
            face.numbers,
            {column: words for column, words in face.words.items() if column not in naming},
            {column: both_names(words[0]) for column, words in face.words.items() if column in naming},
            face.printed_lines(),
            face.text,
            face.picture,
            face.emoji,
        )

    faces = {key: printed(face) for key, face in cards.faces.items()}
    edition = ruleset.table_setup.id if ruleset.table_setup else ""
    icons = set_art_in(cards.rows).icons
    return DisplayData(
        ruleset.id, ruleset.layout, faces, dict(ruleset.words), ruleset.enforced, edition, icons
    )


def match_info_of(terms: MatchConfig) -> MatchInfo:
    """Return who plays a match, and under which rules."""
    players = zip(terms.setup.players, terms.teams, strict=True)
    return MatchInfo(
        [Seating(player.name, team, player.deck.name) for player, team in players],
        terms.options,
        [rule.text for rule in terms.room_rules],
        terms.setup.notes,
        terms.ruleset.concessions,
    )
