"""What a policy is learnt for, and the digests by which it is found again. No name or picture is in them."""

from collections.abc import Sequence
from functools import lru_cache
from hashlib import sha256
from typing import TYPE_CHECKING, cast

import msgspec
from msgspec import Struct

from app.bots.learning.cards import printed
from app.bots.portable import PortableConfig, portable_config
from rules.kernel.cards.decks import Deck
from rules.kernel.flow.turn import OpenChoice
from rules.kernel.match.config import MatchConfig
from rules.kernel.match.ruleset import Ruleset

if TYPE_CHECKING:
    from rules.written.ruleset import WrittenRuleset


class Origin(Struct, frozen=True):
    """Digests of a game's `rules`, of its house rules and extra rules, of its `cards`, and of each deck.

    `names` are the game's moves, zones and counters, by which a like game is known.
    """

    rules: str = ""
    settings: str = ""
    cards: str = ""
    decks: tuple[str, ...] = ()
    names: tuple[str, ...] = ()

    def covers(self, other: "Origin") -> bool:
        """Return whether what was learnt for this was learnt for the other too."""
        is_same = (self.rules, self.settings, self.cards) == (other.rules, other.settings, other.cards)
        return is_same and set(other.decks) <= set(self.decks)


class Subject(Struct, frozen=True):
    """A table to learn at, and the `decks` that take turns at it."""

    table: PortableConfig
    decks: tuple[Deck, ...]
    origin: Origin


def digest(*parts: object) -> str:
    """Return a short digest of plain data."""
    return sha256(msgspec.json.encode(parts, order="sorted")).hexdigest()[:16]


@lru_cache(maxsize=32)
def rules_digest(ruleset: Ruleset) -> str:
    """Return the digest of a game's rules: of its text if it is written, and else of its id and layout."""
    if (setup := ruleset.table_setup) is None:
        return digest(ruleset.id, ruleset.layout)
    starts = [counter.start for counter in setup.counters]
    sections = [zone.sections for zone in setup.zones]
    dealt = setup.opening_hand, setup.shared_deck, sections
    return digest(setup.rules_text.split(), ruleset.layout, starts, setup.dice, dealt)


def settings_digest(config: MatchConfig) -> str:
    """Return the digest of a match's house rules and extra rules."""
    return digest(config.options, config.setup.rules, config.teams)


def moves_of(ruleset: Ruleset) -> list[str]:
    """Return the verbs of a game's declared moves."""
    if (turn := ruleset.turn) is None or not ruleset.enforced:
        return []
    if ruleset.table_setup is not None:  # its turn does not list the moves that are made in secret
        return sorted(move.verb for move in cast("WrittenRuleset", ruleset).table_lines.moves)
    parts = [part for phase in turn.phases for part in phase.parts if isinstance(part, OpenChoice)]
    moves = [*turn.responses.each, *(move for part in parts for move in part.moves)]
    return sorted({verb for move in moves for verb in (move.verb, *move.verbs)})


def names_of(ruleset: Ruleset) -> tuple[str, ...]:
    """Return the names after which a game's features are called."""
    layout = ruleset.layout
    return (
        *(f"move {verb}" for verb in moves_of(ruleset)),
        *(f"zone {zone.id}" for zone in layout.zones),
        *(f"counter {counter.id}" for counter in layout.counters),
        *(f"column {column.id}" for column in ruleset.columns),
    )


def subject_of(configs: Sequence[MatchConfig]) -> Subject:
    """Return what to learn for some tables that differ only in their decks.

    Any choice among the bundled decks is learnt as all of them, so that one policy serves every pairing.
    """
    config = configs[0]
    ruleset, faces = config.ruleset, config.cards.faces
    places = {key: place for place, key in enumerate(faces)}

    def deck_digest(deck: Deck) -> str:
        return digest([(places[each.key], each.count, each.section) for each in deck.entries], deck.numbers)

    def by_digest(decks: Sequence[Deck]) -> dict[str, Deck]:
        return {deck_digest(deck): deck for deck in decks if all(each.key in places for each in deck.entries)}

    decks = by_digest([player.deck for each in configs for player in each.setup.players])
    if ruleset.deck_lists != "none":
        bundled = by_digest([ruleset.deck(id) for id in ruleset.deck_ids])
        decks = bundled if decks.keys() <= bundled.keys() else decks
    cards = digest([printed(face, ruleset).identity for face in faces.values()])
    origin = Origin(
        rules_digest(ruleset), settings_digest(config), cards, tuple(sorted(decks)), names_of(ruleset)
    )
    return Subject(portable_config(config), tuple(decks[each] for each in origin.decks), origin)
