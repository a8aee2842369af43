"""`best-deck`: looks among the legal decks for the one that wins most against the given ones.

It first plays many random decks, two games each, to score every card and every pair of cards. Guided by
those scores it then breeds decks from the best so far, and races them. The winner is measured on fresh
seeds, so the luck that picked it cannot flatter it.
"""

from collections.abc import Sequence
from random import Random
from typing import TypeVar

from msgspec.structs import replace

from app.lab.arms import ArmSetup, blank_row
from app.lab.experiments import AS_IT_IS, baseline_of
from app.lab.plans import MAX_DECKS, Arm, Experiment, Plan
from app.lab.searches.card_scores import CardScores
from app.lab.searches.legal_decks import LegalDecks
from app.lab.searches.rounds import Rounds, check_effort, round_of, with_early_stalls
from app.lab.tally import Logged, Totals
from app.words import WORDS, problem
from rules.kernel.cards.decks import Deck
from rules.kernel.chance import seed_from
from rules.kernel.errors import Refusal

T = TypeVar("T")

_RANDOM_DECKS_A_DEAL, _GAMES_A_RANDOM_DECK, _DECKS_A_ROUND = 3, 2, 100
_GENERATIONS = 5
_RACE = ((20, 25), (7, 12), (3, 6))  # so many decks, each on one in so many of the deals that confirm
_CARDS_TESTED, _PAIRS_TESTED = 5, 2


def best_deck(plan: Plan, games: int, seed: int) -> Experiment:
    """Make the search, against the plan's decks. Raises `Refusal` if there is no other legal deck."""
    check_effort(games)
    if not baseline_of(replace(plan, seating="all")).ruleset.has_own_decks:
        raise Refusal(problem("lab_no_own_decks"))
    plan = replace(plan, decks=(plan.decks[0], *plan.decks[: MAX_DECKS - 1]), seating="field")
    base = baseline_of(plan, "first_player")
    if not any(map(LegalDecks(base).can_vary, plan.decks[1:])):
        raise Refusal(problem("lab_no_other_deck"))
    return Experiment("best-deck", plan, (AS_IT_IS,), (base.report_names(),), games, seed)


def planned_games(games: int) -> int:
    """Return about how many games a search plays in all."""
    races = _GENERATIONS * sum(decks * max(2, games // share) for decks, share in _RACE)
    return (
        games * (1 + _RANDOM_DECKS_A_DEAL * _GAMES_A_RANDOM_DECK + 2 + _CARDS_TESTED + _PAIRS_TESTED) + races
    )


class _Breeder:
    """Makes new legal decks from old ones. Of `Random` it uses only what is the same in every Python."""

    def __init__(self, legal: LegalDecks, seed: int) -> None:
        self._legal, self._random = legal, Random(int.from_bytes(seed_from("decks", seed))).random

    def pick(self, items: Sequence[T], bias: int = 1) -> T:
        """Return any item. With more `bias`, the first ones are likelier."""
        return items[int(min(self._random() for _ in range(bias)) * len(items))]

    def _with(self, deck: Deck, key: str, count: int, worth: dict[str, float], keep: Sequence[str]) -> Deck:
        """Add copies in place of the cards of least worth, which are more often than not of the same type."""
        types, own_type_first = self._legal.types, self._random() < 0.7
        outs = [each for each in self._legal.played(deck) if each[0] not in keep]
        outs.sort(key=lambda each: (own_type_first and types[each[0]] != types[key], worth[each[0]]))
        return self._legal.with_more(deck, key, count, outs) if outs else deck

    def _copies(self, deck: Deck) -> int:
        least = max(2, len(self._legal.played(deck)) // 15)
        return self.pick(range(least, 2 * least + 1))

    def random_deck(self, deck: Deck, must_have: Sequence[str]) -> Deck:
        """Return a deck with a third or more of its cards changed for a few copies each of random ones."""
        copies, added = self._legal.played(deck), list[str]()
        worth = {key: self._random() for key, _ in copies}
        room = len(copies) * (1 + 2 * self._random()) / 3
        while room > 0 or len(added) < len(must_have):
            key = must_have[len(added)] if len(added) < len(must_have) else self.pick(self._legal.keys)
            added.append(key)
            count = self._copies(deck)
            deck, room = self._with(deck, key, count, worth, added), room - count
        return deck

    def child(self, deck: Deck, scores: CardScores) -> Deck:
        """Return a deck with more of a few cards or pairs that score well, or with fewer cards."""
        ranked = sorted(self._legal.keys, key=lambda key: -scores.cards[key])
        for _ in range(self.pick((1, 2, 3, 5))):
            copies, kind = self._legal.played(deck), self._random()
            held = {key for key, _ in copies}
            worth = {key: scores.worth(key, held) + self._random() / 20 for key, _ in copies}
            if kind < 0.1:
                deck = self._legal.swapped(deck, [min(copies, key=lambda c: worth[c[0]])], None) or deck
                continue
            keys: Sequence[str] = [self.pick(ranked, self.pick((1, 6, 30)))]
            if kind < 0.45 and scores.pairs:
                keys = self.pick(list(scores.pairs), 8)
            count = self.pick((1, self._copies(deck), self._copies(deck), len(copies) // 3 + 1))
            for key in keys:
                deck = self._with(deck, key, count, worth, keys)
        return deck


def _round(experiment: Experiment, name: str, decks: Sequence[Deck], games: int) -> Experiment:
    arms = [Arm(deck.name, deck=deck) for deck in decks]
    return replace(round_of(experiment, name, arms, games), arm_names=(), logged=True)


def _record(games: Sequence[Logged]) -> tuple[int, int]:
    """Return a key that sorts the most wins first, and then the fastest."""
    return -sum(game.won for game in games), sum(game.turns for game in games if game.won)


def _ranked(decks: Sequence[Deck], totals: Totals) -> list[Deck]:
    return [decks[at] for at in sorted(range(len(decks)), key=lambda at: _record(totals.logged(at)))]


def _explore(experiment: Experiment, breeder: _Breeder) -> Rounds[CardScores]:
    """Play random decks. In the later half, every other deck tries a suspected pair again."""
    count, games = _RANDOM_DECKS_A_DEAL * experiment.games, list[Logged]()
    for start in range(0, count, _DECKS_A_ROUND):
        suspects = list(CardScores(games).pairs) if 2 * start >= count else []
        decks = [
            breeder.random_deck(
                breeder.pick(experiment.plan.decks[1:]), breeder.pick(suspects) if suspects and at % 2 else ()
            )
            for at in range(min(_DECKS_A_ROUND, count - start))
        ]
        totals = yield replace(
            _round(experiment, f"explore {start}", decks, _GAMES_A_RANDOM_DECK), own_deals=True
        )
        games += totals.log or []
    return CardScores(games)


def _race(experiment: Experiment, name: str, decks: list[Deck]) -> Rounds[list[Deck]]:
    """Return the best few decks, the best first. Those that fall behind play no more."""
    records: list[tuple[Deck, list[Logged]]] = [(deck, []) for deck in decks]
    for count, share in _RACE:
        del records[count:]
        racing = [deck for deck, _ in records]
        totals = yield _round(experiment, f"{name} {count}", racing, max(2, experiment.games // share))
        for at, (_, games) in enumerate(records):
            games += totals.logged(at)
        records.sort(key=lambda each: _record(each[1]))
    return [deck for deck, _ in records]


def _blanked(base: ArmSetup, deck: Deck, scores: CardScores) -> list[Arm]:
    """Return the arms that test the cards and pairs which seem to carry a deck."""
    played = base.ruleset.played_keys(deck)
    keys = [key for key in dict.fromkeys(played) if blank_row(base.ruleset, base.cards, key, bare=True)]
    pairs = [pair for pair in scores.pairs if {*pair} <= {*keys}][:_PAIRS_TESTED]
    keys.sort(key=lambda key: -scores.cards[key] * played.count(key))
    tested = list(dict.fromkeys([*(key for pair in pairs for key in pair), *keys]))[:_CARDS_TESTED]
    singles = [Arm(base.cards[key].name, blank=key, bare=True) for key in tested]
    return [
        *singles,
        *(Arm(base.cards[one].name, blank=one, also_blank=other, bare=True) for one, other in pairs),
    ]


def search(experiment: Experiment) -> Rounds[Experiment]:
    """Play the search's rounds, and return the experiment that confirms what it found."""
    given, base = experiment.plan.decks[1:], baseline_of(experiment.plan)
    breeder = _Breeder(LegalDecks(base), experiment.seed)
    totals = yield _round(experiment, "given", given, experiment.games // 3)
    best = _ranked(given, totals)[: _RACE[-1][0]]
    rival, limited = best[0], with_early_stalls(experiment, totals.tallies)
    scores = yield from _explore(limited, breeder)
    tried = _RANDOM_DECKS_A_DEAL * experiment.games
    for generation in range(_GENERATIONS):
        children = (breeder.child(breeder.pick(best, 2), scores) for _ in range(2 * _RACE[0][0]))
        decks = list({deck.entries: deck for deck in (*best, *children)}.values())[: _RACE[0][0]]
        tried += len(decks) - len(best)
        best = yield from _race(limited, f"race {generation}", decks)
    found = replace(best[0], name=WORDS["lab.found_deck"])
    plan = replace(experiment.plan, decks=(found, *given))
    base = baseline_of(plan)
    arms = [AS_IT_IS, Arm(rival.name, deck=rival), *_blanked(base, found, scores)]
    last = round_of(experiment, "confirm", arms, experiment.games)
    return replace(
        last, kind="best-deck", plan=plan, arm_names=(base.report_names(),), logged=True, tried=tried
    )
