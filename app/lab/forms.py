"""Makes an experiment from the browser's form, which names versions of sets, and decks by id."""

import re
from collections.abc import Mapping
from dataclasses import replace
from typing import NamedTuple

from app.lab import experiments
from app.lab.plans import MAX_DECKS, MAX_GAMES, USUAL_GAMES, Arm, Experiment, Kind, Plan, Rows, Seating
from app.lab.sweep_parameters import find_card, find_parameter, read_values
from app.replays.set_names import version_name
from app.words import WORDS, NotFound, problem
from app.workshop.parsed_sets import parsed
from app.workshop.playable_sets import SHEET_DECK, STARTER, Offer, PlayableSet, fitted, offers_for
from app.workshop.sets import Sets
from rules.kernel.cards.decks import Deck
from rules.kernel.cards.faces import MAX_NUMBER, read_number
from rules.kernel.cards.house_rules import Options, Setting, read_options
from rules.kernel.errors import Refusal
from rules.kernel.match.config import deck_problems
from rules.kernel.match.ruleset import Ruleset
from rules.kernel.words import Wording

_VERSIONS_OF_A_CHOSEN_SET = 50

Fields = Mapping[str, str]


class Version(NamedTuple):
    """One version of a card set, which a form writes as `set:number`."""

    card_set: int
    number: int

    def __str__(self) -> str:
        return f"{self.card_set}:{self.number}"

    @classmethod
    def read(cls, text: str) -> "Version":
        """Read `set:number`. Raises `NotFound` for any other text."""
        if not (found := re.fullmatch(r"([0-9]{1,9}):([0-9]{1,9})", text)):
            raise NotFound(problem("no_such_version"))
        return cls(int(found[1]), int(found[2])) if int(found[1]) != STARTER else _STARTER

    @property
    def previous(self) -> "Version":
        """The version before, which for a set's first is the starter set."""
        return Version(self.card_set, self.number - 1) if self.number > 1 else _STARTER


_STARTER = Version(STARTER, 1)


def versions_asked(sets: Sets, game: str, kind: Kind, fields: Fields) -> tuple[Version, Version]:
    """Return the versions that the form names for A and B.

    By default they are the newest version of the newest set, and for A the one before.
    """
    newest = max((Version(id, row.newest) for id, row in sets.all(game).items()), default=_STARTER)
    a, b = (Version.read(fields[name]) if fields.get(name) else None for name in ("cards", "b_cards"))
    b = b or a or newest
    return a or (b.previous if kind == "compare" else b), b


def versions_on_offer(sets: Sets, game: str, *chosen: Version) -> dict[str, Wording]:
    """Return the names of the versions that the form lists, with more of a `chosen` set's."""
    offers = {}
    for id, row in reversed(sets.all(game).items()):
        own = [each.number for each in chosen if each.card_set == id]
        oldest = max(1, row.newest - (_VERSIONS_OF_A_CHOSEN_SET if own else 1))
        for number in sorted({*range(oldest, row.newest + 1), *own}, reverse=True):
            offers[str(Version(id, number))] = version_name(row.name, number)
    return offers | {str(_STARTER): WORDS["workshop.starter_set"]}


def _carried(offer: Offer, source: PlayableSet, target: PlayableSet) -> Offer:
    names = {key: face.name for key, face in source.cards.faces.items()}
    carried = fitted(offer.deck, offer.about, names, target.cards)
    return replace(carried, missing=offer.missing + carried.missing)


async def playable_set_at(sets: Sets, game: str, version: Version) -> PlayableSet:
    """Any version of a set, named with its number, and with the set's saved decks."""
    newest = await sets.playable_set(game, version.card_set)
    if version.card_set == STARTER:
        return newest
    named = replace(newest, name=version_name(newest.name.en, version.number))
    if version.number == newest.version:
        return named
    cards = await parsed(game, await sets.contents(game, *version), newest.cards)
    ruleset = newest.ruleset.for_cards(cards)
    older = replace(
        named, ruleset=ruleset, cards=cards, decks=offers_for(ruleset, cards), version=version.number
    )
    return _with_saved_decks(older, newest)


def _with_saved_decks(playable_set: PlayableSet, other: PlayableSet) -> PlayableSet:
    saved = {
        id: _carried(offer, other, playable_set)
        for id, offer in other.decks.items()
        if id.startswith("saved-")
    }
    return replace(
        playable_set,
        decks={**playable_set.decks, **{id: saved[id] for id in saved if id not in playable_set.decks}},
    )


async def playable_sets_asked(
    sets: Sets, game: str, kind: Kind, fields: Fields
) -> tuple[PlayableSet, PlayableSet]:
    """Load the sets that the form names for A and B, each with the other's saved decks too."""
    a, b = versions_asked(sets, game, kind, fields)
    before = await playable_set_at(sets, game, a)
    after = before if a == b or kind != "compare" else await playable_set_at(sets, game, b)
    return _with_saved_decks(before, after), _with_saved_decks(after, before)


def options_asked(ruleset: Ruleset, fields: Fields) -> dict[str, Setting]:
    """Return the house rules that the form sets. Raises `Refusal`."""
    given = {rule.id: text for rule in ruleset.house_rules if (text := fields.get(f"option.{rule.id}"))}
    return read_options(ruleset.house_rules, given)


def _usual_decks(options: Options, *playable_sets: PlayableSet) -> list[str]:
    """Those that are whole and legal in every set. A sheet's cards dealt in turn are a last resort."""

    def fits(playable_set: PlayableSet, id: str) -> bool:
        offer = playable_set.decks.get(id)
        seats = len(playable_set.ruleset.teams(options))
        return bool(
            offer
            and not offer.missing
            and not deck_problems(playable_set.ruleset, playable_set.cards, [offer.deck] * seats, options)
        )

    ids = [
        id for id in playable_sets[0].decks if all(fits(playable_set, id) for playable_set in playable_sets)
    ]
    in_turn = (
        SHEET_DECK in ids and playable_sets[0].decks[SHEET_DECK].deck.name == WORDS["workshop.in_turn_deck"]
    )
    return ([id for id in ids if id != SHEET_DECK or not in_turn] or ids)[:MAX_DECKS]


def _no_deck(options: Options, *playable_sets: PlayableSet) -> Refusal:
    for playable_set in playable_sets:
        if not _usual_decks(options, playable_set):
            decks = (offer.deck for offer in playable_set.decks.values())
            # A house rule may be to blame, and then a deck's own fault says more.
            faults = [
                each
                for deck in decks
                for each in deck_problems(playable_set.ruleset, playable_set.cards, [deck], options)
            ]
            return Refusal(problem("lab_no_decks", name=playable_set.name), *faults[:1])
    return Refusal(problem("lab_no_shared_decks"))


def _deck(playable_set: PlayableSet, id: str) -> Deck:
    if missing := playable_set.offer(id).problems():
        raise Refusal(*missing)
    return playable_set.decks[id].deck


def _rows(playable_set: PlayableSet) -> Rows:
    return tuple(map(dict, playable_set.cards.rows))


def _lines(text: str) -> tuple[str, ...]:
    return tuple(filter(str.strip, text.splitlines()))


def experiment_asked(kind: Kind, a: PlayableSet, b: PlayableSet, fields: Fields) -> Experiment:
    """Make the experiment that the form describes.

    Raises `Refusal`. With no `deck`, all decks play; with no `against`, the deck meets the others.
    """
    ruleset, options = a.ruleset, options_asked(a.ruleset, fields)
    deck, against, b_deck = (fields.get(name, "") for name in ("deck", "against", "b_deck"))
    usual = _usual_decks(options, a, b)
    if not usual and not deck:
        raise _no_deck(options, a, b)
    if b_deck and not deck and ruleset.has_own_decks:
        raise Refusal(problem("lab_swap_what"))
    ids = usual
    if not ruleset.has_own_decks:
        ids = [deck or usual[0]]
    elif deck or against:
        first = deck or usual[0]
        ids = [
            first,
            *([against] if against else [id for id in usual if id not in (first, b_deck)] or [first]),
        ]
    seating: Seating = "all" if kind in ("matchups", "compare") and ids is usual else "field"
    plan = Plan(
        ruleset.id, _rows(a), tuple(_deck(a, id) for id in ids), seating, (fields.get("bots") or "quick",),
        options, _lines(fields.get("rules", "")),
    )  # fmt: skip
    games = read_number(fields.get("games") or str(USUAL_GAMES[kind]), 1, MAX_GAMES)
    seed = read_number(fields.get("seed") or "1", 0, MAX_NUMBER)
    if kind == "compare":
        option = fields.get("b_option", "")
        given = {option: fields.get(f"b_value.{option}", "")} if option else {}
        changed = {id: value for id, value in read_options(ruleset.house_rules, given).items() if id in given}
        decks = tuple(_deck(b, id) for id in [b_deck or ids[0], *ids[1:]])
        labels = (WORDS["lab.before"], WORDS["lab.after"]) if a.name == b.name else (a.name, b.name)
        arm = Arm(labels[1], _rows(b), decks, changed, _lines(fields.get("b_rules", "")))
        return experiments.compare(plan, arm, games, seed, labels[0])
    if kind == "sweep":
        card = fields.get("card") or None
        parameter = find_parameter(ruleset, a.cards, options, card, fields.get("number", ""))
        plan = (
            experiments.with_most_copies_first(plan, find_card(a.cards, card).key)
            if card and not deck
            else plan
        )
        return experiments.sweep(plan, parameter, read_values(fields.get("values", "")), games, seed)
    return (experiments.impact if kind == "impact" else experiments.matchups)(plan, games, seed)
