"""What is needed to show a snapshot: the layout, the card faces and the words."""

from msgspec import Struct

from rules.kernel.cards.house_rules import Setting
from rules.kernel.layout import Layout
from rules.kernel.words import Wording


class PrintedFace(Struct, frozen=True, omit_defaults=True):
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
    """The layout, faces and words with which a match is shown.

    The same for every match of one game with one version of a card set.

    `edition` tells apart the designers' games that are played on one ruleset. `icons` has the digest
    of each picture that the designer uploaded for use in text, by its name.
    """

    game: str
    layout: Layout
    faces: dict[str, PrintedFace]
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
        return title_from(self.game, self.edition)


def title_from(game: str, edition: str) -> str:
    """Return the id under which the matches of a game, or of a designer's edition, are counted."""
    return f"{game}.{edition}" if edition else game


class Seating(Struct, frozen=True):
    """Who sits in one seat, for which team, and the name of their deck."""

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
