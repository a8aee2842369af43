"""The lab's reports on people's matches, worked out from their records alone."""

from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from pathlib import Path
from typing import NamedTuple

from msgspec.structs import replace
from sqlmodel import Session

from app.lab.outcomes import Held, Outcome, card_outcomes, open_zones, status_of
from app.lab.plans import ReportNames
from app.lab.reporting.games import Games, games_report
from app.lab.reporting.intervals import Sums
from app.lab.reporting.measures import Change, change_of_means, matters
from app.lab.reporting.reports import Comparison
from app.lab.reporting.shifts import unpaired_shift
from app.lab.rule_summaries import reported_rules
from app.lab.tally import Products, Score, Tally
from app.replays.counting import counts, deck_names, first_seat, in_zones, plays_in
from app.replays.files import load_file, read_file
from app.replays.library import stored_record
from app.replays.playtest_report import MAX_MATCHES, is_counted, peoples_matches
from app.replays.replay import undone_steps
from app.replays.summary import identity_of
from app.words import problem
from rules.catalog import find_game, has_game
from rules.kernel.cards.decks import Deck
from rules.kernel.errors import Refusal
from rules.kernel.flow.inputs import Undo
from rules.kernel.match.record import Record
from rules.kernel.views.snapshots import Snapshot
from rules.kernel.words import Wording

_REMEMBERED = 4 * MAX_MATCHES
_UNASKED = 10  # the two measures that nobody asked about must pass at 99% together


class Played(NamedTuple):
    """One match. `name` is its room's code or its file, and `decks` are by seat.

    With `from_log`, its record has no counts, so a rule that wrote no line was not seen to take effect.
    A game whose rules are written has the `ending_text` of its own version.
    """

    name: str
    outcome: Outcome
    decks: list[Wording]
    cards: dict[str, Wording]
    from_log: bool
    ending_text: Wording | None


def _dealt(game: str, deck: Deck) -> list[str]:
    """Return each card of a list that came to the table, once. The game may be installed no longer."""
    keys = find_game(game).played_keys(deck) if has_game(game) else [each.key for each in deck.entries]
    return list(dict.fromkeys(keys))


def _laid_out(record: Record) -> set[Held]:
    """Of a pile that shows only its top, a record has each card when it comes up."""
    deal, layout = record.steps[0].changes, record.display_data.layout
    shown, tops = open_zones(layout), {zone.id for zone in layout.zones if zone.sight == "top"}
    ids = {id for key, zone in deal.zones.items() if key.partition("/")[0] in shown for id in zone.cards}
    piles = [key for key, zone in deal.zones.items() if key.partition("/")[0] in tops and zone.count]
    first_seen: dict[int, Held] = {}
    for changes in (step.changes for step in record.steps):
        on_top = (id for key in piles if key in changes.zones for id in changes.zones[key].cards)
        ids.update(id for id in on_top if id not in first_seen)
        for id, card_snapshot in changes.cards.items():
            if card_snapshot is not None:
                first_seen.setdefault(id, (card_snapshot.owner, card_snapshot.face))
    return {first_seen[id] for id in ids}


def played(name: str, record: Record) -> Played:
    """Work out an ended match's outcome from its record. What was undone is not counted."""
    assert record.result is not None
    draws, plays, rules = Counter[Held](), Counter[Held](), Counter[str]()
    undone, snapshot, hand = undone_steps(record.steps), Snapshot(), set[int]()
    decisions, from_log = 0, record.steps[0].counts is None
    for step in record.steps:
        before, held = snapshot, hand
        snapshot = snapshot.after(step.changes)
        hand = in_zones(snapshot, {"hand"})
        if step.number not in undone and not isinstance(step.input, Undo):
            plays.update(plays_in(record, step, before, snapshot))
            if from_log:
                draws.update((snapshot.cards[id].owner, snapshot.cards[id].face) for id in hand - held)
                rules.update(line.rule for line in step.lines if line.rule)
            elif step.counts:
                draws.update(step.counts.drawn)
                rules.update(step.counts.rules)
            decisions += before.moment.question is not None and len(before.moment.question.options) > 1
    players, result = record.setup.players, record.result
    dealt = [(seat, key) for seat, each in enumerate(players) for key in _dealt(record.game, each.deck)]
    in_hand = {(snapshot.cards[id].owner, snapshot.cards[id].face) for id in hand}
    every_card = card_outcomes(dealt, draws, plays, in_hand, _laid_out(record))
    cards = [each for each in every_card if each.key in record.display_data.faces]
    teams = tuple(seat.team for seat in record.info.seats)
    outcome = Outcome(
        status_of(result.winners, teams), (), teams, result.winners, result.rule or "",
        first_seat(record, undone), snapshot.moment.turn, decisions, dict(rules), cards,
    )  # fmt: skip
    names = {each.key: record.display_data.faces[each.key].name for each in cards}
    ending_text = record.display_data.words.get(f"rule.{result.rule}")
    return Played(name, outcome, deck_names(record), names, from_log, ending_text)


def people_report(game: str, matches: Sequence[Played]) -> Games:
    """Report on people's matches of one game.

    A game's number is its place in `matches`. Decks are told apart by name. A deck that meets itself both
    wins and loses, which says nothing of its strength.
    """
    decks = {deck.en: deck for match in matches for deck in match.decks}
    places, tally = {name: at for at, name in enumerate(sorted(decks))}, Tally()
    for number, match in enumerate(matches):
        outcome = replace(match.outcome, decks=tuple(places[deck.en] for deck in match.decks))
        tally.add(number, outcome, rate_mirrors=False)
    rules = sorted(tally.rules)
    if has_game(game):  # where no rule is enforced, the rulebook is only the table's manual
        rules = reported_rules(find_game(game)) if find_game(game).enforced else []
    report_names = ReportNames(
        [decks[name] for name in places],
        {key: name for match in reversed(matches) for key, name in match.cards.items()},
        [],
        rules,
        max((max(match.outcome.teams) + 1 for match in matches), default=2),
        ending_texts={each.outcome.ending: each.ending_text for each in matches if each.ending_text},
    )
    return replace(
        games_report(game, tally, report_names, bots=[]), from_logs=any(each.from_log for each in matches)
    )


def report_on_files(paths: Iterable[Path], left_out: Callable[[Path], None]) -> Games:
    """Report on the matches in some replay files.

    Raises `Refusal` for an unfit file, and unless the matches that count are all of one game.
    """
    matches: dict[str, Played] = {}
    games: dict[str, str] = {}  # by title, which tells apart the games of the free table
    for path in dict.fromkeys(paths):
        data = load_file(path)
        try:
            file = read_file(data)
        except Refusal as refusal:
            raise Refusal.because("about", name=str(path), message=refusal.problems[0].message) from None
        if counts(file.result, file.all_marks, file.teaching):
            games[file.display_data.title] = file.game
            matches.setdefault(identity_of(file), played(str(path), file))
        else:
            left_out(path)
    if len(games) != 1:
        raise Refusal(problem("lab_two_games" if games else "lab_no_matches", games=sorted(games)))
    return people_report(games.popitem()[1], list(matches.values()))


def people_comparison(a: Games, b: Games) -> Comparison:
    """Compare two reports on people's matches.

    People never play a deal twice, so these intervals are the wider, unpaired ones.
    """
    later = {deck.name.en: Score(deck.rate.games, deck.rate.wins) for deck in b.decks if deck.rate.games}
    shifts = [
        unpaired_shift(deck.name, Score(deck.rate.games, deck.rate.wins), later[deck.name.en])
        for deck in a.decks
        if deck.rate.games and deck.name.en in later
    ]
    first = shifts[0] if shifts else unpaired_shift(Wording("", ""), Score(), Score())
    gap = first.difference
    measure = Change(
        "deck",
        first.before.estimate,
        first.after.estimate,
        gap.estimate,
        gap.low,
        gap.high,
        first.verdict,
        first.name,
    )
    firsts = [Sums(each.games, each.wins, each.wins) for each in (a.first_player, b.first_player)]
    lengths = [Sums.of(each.counts if each else {}) for each in (a.length, b.length)]
    others = (
        change_of_means("first_player", firsts[0], firsts[1], Products(), _UNASKED),
        change_of_means("turns", lengths[0], lengths[1], Products(), _UNASKED),
    )
    return Comparison(a, b, first.difference, shifts, [], measure, list(filter(matters, others)))


class People:
    """Reads the library's matches, and remembers the last so many, since that takes a while."""

    def __init__(self) -> None:
        self._known: dict[object, Played] = {}

    def matches(self, session: Session, terms: Sequence[str], with_bots: bool) -> list[Played]:
        """Return the matches with these terms that count, by the same rule as the playtest report."""
        found = []
        for each in peoples_matches(session, terms)[0]:
            if is_counted(each, with_bots):
                if (known := self._known.get((each.code, each.ended))) is None:
                    if len(self._known) >= _REMEMBERED:
                        self._known = {}
                    known = played(each.code, stored_record(session, each.code))
                    self._known[each.code, each.ended] = known
                found.append(known)
        return found
