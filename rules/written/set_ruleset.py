"""What every ruleset that is made from a set's own set-up has: its names, its decks and its cards."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property

from rules.kernel.cards.decks import WHOLE_SET, Deck, whole_set
from rules.kernel.cards.faces import CardSet, Face, Row, plain, spellings_of
from rules.kernel.cards.table_setup import TableSetup
from rules.kernel.match.ruleset import Ruleset
from rules.kernel.words import KERNEL_WORDS, Wording, Words


class OwnCards(CardSet):
    """A card set that has a ruleset of its own."""

    def __init__(self, rows: Sequence[Row], faces: Iterable[Face], ruleset: Ruleset) -> None:
        faces = list(faces)
        super().__init__(rows, faces, spellings_of(faces))
        self.ruleset = ruleset


@dataclass(frozen=True, eq=False, kw_only=True)
class SetRuleset(Ruleset):
    """The ruleset of one version of a designer's game. Its `read_cards` keeps its set-up."""

    set_up: TableSetup
    type_names: Mapping[str, Wording]
    _card_sets: list[OwnCards] = field(default_factory=list, init=False, repr=False)

    @property
    def table_setup(self) -> TableSetup:
        return self.set_up

    def for_cards(self, cards: CardSet) -> Ruleset:
        return cards.ruleset if isinstance(cards, OwnCards) else self

    def card_set(self, rows: Sequence[Row], faces: Iterable[Face]) -> OwnCards:
        """Make the set that this ruleset belongs to, which is also its starter set."""
        self._card_sets[:] = [OwnCards(rows, faces, self)]
        return self._card_sets[0]

    @cached_property
    def starter_set(self) -> CardSet:
        return self._card_sets[0]

    @cached_property
    def rule_lines(self) -> Mapping[str, int]:
        """The line of the rules text, from 1, on which each rule starts, by its id."""
        return {}

    @cached_property
    def deck_ids(self) -> tuple[str, ...]:
        """With no lists of its own, a game has one deck, which the sheet's `count` column makes."""
        own = () if self.deck_lists == "none" else tuple(each.id for each in self.set_up.decks)
        return own or (WHOLE_SET,)

    def deck(self, id: str) -> Deck:
        if id == WHOLE_SET and id in self.deck_ids:
            return whole_set(self.starter_set, KERNEL_WORDS["whole_set"], self.set_up.section_column)
        for each in self.set_up.decks:
            if each.id == id and id in self.deck_ids:
                return self.read_deck(each.cards, self.starter_set, each.name)
        return super().deck(id)

    def setup_words(self, usual: Words = KERNEL_WORDS) -> Iterator[tuple[str, Wording]]:
        """Yield the names that the set-up gives. A column labelled as in `usual` keeps both languages."""
        setup = self.set_up
        for part in ("name", "about", "rules", "summary"):
            yield f"game.{part}", getattr(setup, part)
        yield from ((f"zone.{zone.id}", zone.name) for zone in setup.zones)
        yield from ((f"counter.{counter.id}", counter.name) for counter in setup.counters)
        for column in setup.columns:
            known = usual.get(f"column.{column.id}")
            if column.label_ja or known is None or plain(known.en) != plain(column.label):
                yield f"column.{column.id}", Wording(column.label, column.label_ja or column.label)
            yield f"place.{column.id}", Wording(column.place, column.place)
        kinds = list(dict.fromkeys(map(plain, self.type_names)))
        hues = {kind: str((215 + 137 * at) % 360) for at, kind in enumerate(kinds)}
        for kind, name in self.type_names.items():
            yield f"type.{kind}", name
            yield f"hue.{kind}", Wording(hues[plain(kind)], hues[plain(kind)])
        if WHOLE_SET in self.deck_ids:
            yield f"deck.{WHOLE_SET}.name", KERNEL_WORDS["whole_set"]
            yield f"deck.{WHOLE_SET}.about", KERNEL_WORDS["whole_set_about"]
        for deck in setup.decks:
            yield f"deck.{deck.id}.name", deck.name
            yield f"deck.{deck.id}.about", deck.about
