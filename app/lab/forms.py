"""Makes an experiment from the browser's form, which names versions of sets, and decks by id."""

import re
from collections.abc import Mapping
from dataclasses import replace
from typing import NamedTuple

import msgspec

from app.lab import experiments
from app.lab.arms import game_with_bots
from app.lab.plans import (
    MAX_DECKS,
    MAX_GAMES,
    UNSETTLED_CAPS,
    USUAL_GAMES,
    Arm,
    Experiment,
    Kind,
    Measure,
    Plan,
    Rows,
)
from app.lab.reporting.measures import MEASURES, find_measure
from app.lab.searches.advice import advise
from app.lab.searches.best_deck import best_deck
from app.lab.searches.bot_check import AMPLE_WORK
from app.lab.sweep_parameters import find_card, find_parameter, read_values
from app.replays.set_names import version_name
from app.words import WORDS, NotFound, problem
from app.workshop.parsed_sets import parsed
from app.workshop.playable_sets import SHEET_DECK, STARTER, Offer, PlayableSet, fitted, offers_for
from app.workshop.sets import Sets
from rules.catalog import find_game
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
    # The first version of a designer's own game does not come from the starter set.
    has_earlier = b.number > 1 or find_game(game).enforced
    return a or (b.previous if kind == "compare" and has_earlier else b), b


def versions_on_offer(sets: Sets, game: str, *chosen: Version) -> dict[str, Wording]:
    """Return the names of the versions that the form lists, with more of a `chosen` set's."""
    offers, is_one_game = {}, find_game(game).enforced  # at the free table, each set is a game of its own
    for id, row in reversed(sets.all(game).items()):
        own = [each.number for each in chosen if each.card_set == id]
        if not (own or is_one_game):
            continue
        oldest = max(1, row.newest - (_VERSIONS_OF_A_CHOSEN_SET if own else 1))
        for number in sorted({*range(oldest, row.newest + 1), *own}, reverse=True):
            offers[str(Version(id, number))] = version_name(row.name, number)
    return offers | ({str(_STARTER): WORDS["workshop.starter_set"]} if is_one_game else {})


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
    """Load the sets that the form names for A and B, each with the other's saved decks too.

    Raises `Refusal` if bots cannot play one of them.
    """
    a, b = versions_asked(sets, game, kind, fields)
    before = await playable_set_at(sets, game, a)
    after = before if a == b or kind != "compare" else await playable_set_at(sets, game, b)
    for each in (before, after):
        game_with_bots(game, each.cards)
    return _with_saved_decks(before, after), _with_saved_decks(after, before)


def options_asked(ruleset: Ruleset, fields: Fields) -> dict[str, Setting]:
    """Return every house rule's value, as the form sets it. Raises `Refusal`."""
    given = {rule.id: text for rule in ruleset.house_rules if (text := fields.get(f"option.{rule.id}"))}
    return read_options(ruleset.house_rules, given)


def _changed_options(ruleset: Ruleset, options: Options) -> dict[str, Setting]:
    """Return those that are not at their default. Another version of written rules has its own defaults."""
    return {rule.id: options[rule.id] for rule in ruleset.house_rules if options[rule.id] != rule.default}


def _options_in(playable_set: PlayableSet, changed: Options) -> Options:
    return {rule.id: changed.get(rule.id, rule.default) for rule in playable_set.ruleset.house_rules}


def measures_on_offer(ruleset: Ruleset) -> list[Measure]:
    """Return the measures that make sense in a game."""
    return list(MEASURES if ruleset.has_own_decks else MEASURES[2:])


def measure_asked(ruleset: Ruleset, kind: Kind, fields: Fields) -> Measure:
    """Return the measure that the form names, or else the likeliest. Raises `Refusal`."""
    of_decks = "spread" if kind == "advise" else "deck"
    usual = of_decks if ruleset.has_own_decks else "first_player"
    return find_measure(fields.get("measure") or usual)


def _usual_decks(options: Options, *playable_sets: PlayableSet) -> list[str]:
    """Return the decks that are whole and legal in every set. A sheet dealt in turn is a last resort."""

    def fits(playable_set: PlayableSet, id: str) -> bool:
        offer, own = playable_set.decks.get(id), _options_in(playable_set, options)
        seats = len(playable_set.ruleset.teams(own))
        return bool(
            offer
            and not offer.missing
            and not deck_problems(playable_set.ruleset, playable_set.cards, [offer.deck] * seats, own)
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
                for each in deck_problems(
                    playable_set.ruleset, playable_set.cards, [deck], _options_in(playable_set, options)
                )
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


def _deck_ids(a: PlayableSet, b: PlayableSet, options: Options, fields: Fields) -> list[str]:
    deck, against, b_deck = (fields.get(name, "") for name in ("deck", "against", "b_deck"))
    usual = _usual_decks(options, a, b)
    if not usual and not deck:
        raise _no_deck(options, a, b)
    if b_deck and not deck and a.ruleset.has_own_decks:
        raise Refusal(problem("lab_swap_what"))
    first = deck or usual[0]
    if not a.ruleset.has_own_decks:
        return [first]
    if against:
        return [first, against]
    if deck:
        others = [id for id in usual if id not in (first, b_deck)]
        return [first, *(others or [first])]
    return usual


def _comparison(
    plan: Plan, a: PlayableSet, b: PlayableSet, ids: list[str], fields: Fields
) -> tuple[Arm, Wording]:
    """Return arm B, and the name of arm A."""
    option = fields.get("b_option", "")
    given = {option: value} if (value := fields.get(f"b_value.{option}")) else {}
    changed = {id: value for id, value in read_options(b.ruleset.house_rules, given).items() if id in given}
    decks = tuple(_deck(b, id) for id in [fields.get("b_deck") or ids[0], *ids[1:]])
    labels = (WORDS["lab.before"], WORDS["lab.after"]) if a.name == b.name else (a.name, b.name)
    rules = _lines(fields.get("b_rules", ""))
    return Arm(labels[1], _rows(b), decks, changed, rules, table_setup=b.ruleset.table_setup), labels[0]


def _experiment(kind: Kind, a: PlayableSet, b: PlayableSet, fields: Fields, games: int) -> Experiment:
    ruleset, measure = a.ruleset, measure_asked(a.ruleset, kind, fields)
    options = _changed_options(ruleset, options_asked(ruleset, fields))
    ids, is_picked = _deck_ids(a, b, options, fields), bool(fields.get("deck") or fields.get("against"))
    all_meet = kind in ("matchups", "compare") or (kind == "sweep" and measure != "deck")
    plan = Plan(
        ruleset.id,
        _rows(a),
        tuple(_deck(a, id) for id in ids),
        "all" if kind == "advise" or (all_meet and not is_picked) else "field",
        (fields.get("bots") or "quick",),
        options,
        _lines(fields.get("rules", "")),
        table_setup=ruleset.table_setup,
    )
    seed = read_number(fields.get("seed") or "1", 0, MAX_NUMBER)
    if kind == "compare":
        arm, label = _comparison(plan, a, b, ids, fields)
        has_rivals = len(set(ruleset.teams(options_asked(ruleset, fields)))) > 1
        if len({*ids, fields.get("b_deck") or ids[0]}) == 1 and has_rivals and not fields.get("measure"):
            measure = "first_player"  # a deck wins as often as it loses against itself
        return experiments.compare(plan, arm, games, seed, label, measure)
    if kind == "sweep":
        card = fields.get("card") or None
        parameter = find_parameter(ruleset, a.cards, options, card, fields.get("number", ""))
        if (
            card
            and (key := find_card(a.cards, card).key)
            and not (is_picked and key in plan.decks[0].printings())
        ):
            plan = experiments.with_most_copies_first(plan, key)
        return experiments.sweep(plan, parameter, read_values(fields.get("values", "")), games, seed, measure)
    if kind == "advise":
        target = read_number(fields["target"], 0, MAX_NUMBER) if fields.get("target") else None
        return advise(plan, measure, games, seed, target)
    if kind == "impact":
        return experiments.impact(plan, games, seed)
    return best_deck(plan, games, seed) if kind == "best-deck" else experiments.matchups(plan, games, seed)


def experiment_asked(kind: Kind, a: PlayableSet, b: PlayableSet, fields: Fields) -> Experiment:
    """Make the experiment that the form describes. Raises `Refusal`.

    With no `deck`, all decks play; with no `against`, the deck meets the others. With no number of
    `games`, it goes on until it is settled. Its page is there to be looked at all the while, so its
    intervals allow for that. A search shows nothing until it has ended, and needs no such allowance.
    """
    asked, is_open = fields.get("games"), kind in UNSETTLED_CAPS
    games = read_number(asked, 1, MAX_GAMES) if asked else UNSETTLED_CAPS.get(kind, USUAL_GAMES[kind])
    experiment = _experiment(kind, a, b, fields, games)
    return msgspec.structs.replace(
        experiment,
        anytime=is_open,
        stops_early=is_open and not asked,
        any_measure=not fields.get("measure"),
        check_games=None,
        check_work=AMPLE_WORK,
    )
