"""One arm's totals turned into figures: its decks, seats, length, endings, rules and cards."""

from itertools import accumulate

from msgspec import Struct

from app.lab.plans import ReportNames
from app.lab.reporting.intervals import Rate, wilson
from app.lab.reporting.measures import Verdict, deck_even, first_player_even, standing
from app.lab.tally import CardTally, Score, Tally
from rules.kernel.words import Wording


class DeckReport(Struct, frozen=True):
    """One deck's win rate, overall and against each other deck.

    `against` has an entry for each deck of the report, and None for one that it never met. Its `verdict`
    allows for all the decks having been looked at.
    """

    name: Wording
    rate: Rate
    against: list[Rate | None]
    verdict: Verdict


class CardReport(Struct, frozen=True):
    """One card's figures.

    `drawn` and `played` count every copy. The rest count a game once for each seat that had the card.
    `example` is the number of a game in which it was played. `when_gained` counts the seats that took
    more of it than their rivals from a shared deck or market.
    """

    name: Wording
    key: str
    played: int
    drawn: int
    games: int
    played_in: int
    stuck_in: int
    laid_out_in: int
    when_drawn: Rate
    when_not_drawn: Rate
    example: int | None
    when_gained: Rate


class Length(Struct, frozen=True):
    """How many turns the games that ended took. `counts` are how many lasted each number of turns."""

    mean: float
    median: int
    shortest: int
    longest: int
    counts: dict[int, int]


class Games(Struct, frozen=True, kw_only=True):
    """One arm. A rate is of all games played, so a draw, a stall and an error are each not a win.

    `even` is the rate that every deck would have if all were equal. `first_player` is of the games
    that somebody won, and `first_player_even` what it would be if going first did not matter.
    `defeats` are games lost with no other side to win them. `examples` are games' numbers.
    Each of the `shared_wins` is among the `wins` of every side that shared it.
    With `from_logs`, some matches' rules were counted from their logs, which miss those that write no line.
    `seats` are the rates by place in the turn order, and `seat_verdicts` allow for each other. `rule_texts`
    word the endings and the unused rules.
    """

    game: str
    games: int
    seed: int | None
    bots: list[str]
    decisions: int
    seconds: float
    wins: list[int]
    shared_wins: int
    draws: int
    defeats: int
    stalled: int
    errors: int
    first_player_wins: int
    first_player: Rate
    first_player_even: float
    even: float
    decks: list[DeckReport]
    length: Length | None
    endings: dict[str, int]
    rules: dict[str, int]
    unused_rules: list[str]
    cards: list[CardReport]
    never_played: list[Wording]
    never_drawn: list[Wording]
    ignored_text: list[Wording]
    examples: dict[str, int]
    failures: list[str]
    seats: list[Rate]
    seat_verdicts: list[Verdict]
    shared_cards: bool
    house_rules: list[Wording]
    extra_rules: list[Wording]
    rule_texts: dict[str, Wording]
    from_logs: bool = False


def _length(tally: Tally) -> Length | None:
    counts = dict(sorted(tally.lengths.items()))
    if not (ended := sum(counts.values())):
        return None
    so_far = zip(counts, accumulate(counts.values()), strict=True)
    median = next(turns for turns, count in so_far if 2 * count >= ended)
    mean = round(sum(turns * count for turns, count in counts.items()) / ended, 2)
    return Length(mean, median, min(counts), max(counts), counts)


def _card(key: str, name: Wording, tally: CardTally) -> CardReport:
    return CardReport(
        name, key, tally.plays, tally.draws, tally.drawn.games + tally.undrawn.games, tally.played_in,
        tally.stuck_in, tally.laid_out_in, wilson(tally.drawn), wilson(tally.undrawn),
        tally.example.number if tally.example else None, wilson(tally.gained),
    )  # fmt: skip


def _deck(tally: Tally, report_names: ReportNames, at: int, anytime: bool) -> DeckReport:
    met, score, count = tally.meetings.get(at, {}), tally.decks.get(at, Score()), len(report_names.decks)
    against = [wilson(met[each], anytime=anytime) if each in met else None for each in range(count)]
    widened = wilson(score, count if count > 2 else 1, anytime)  # of two decks, one rate gives the other
    verdict = standing(widened, deck_even(tally, report_names.sides))
    return DeckReport(report_names.decks[at], wilson(score, anytime=anytime), against, verdict)


def games_report(
    game: str,
    tally: Tally,
    report_names: ReportNames,
    bots: list[str],
    seed: int | None = None,
    seconds: float = 0,
    anytime: bool = False,
) -> Games:
    """Turn one arm's tally into its report."""
    cards = [_card(key, name, tally.cards.get(key, CardTally())) for key, name in report_names.cards.items()]
    unplayed = [card for card in cards if card.games and not card.played and not card.laid_out_in]
    unused = [id for id in report_names.rules if not tally.rules.get(id)]
    texts = {id: text for id, text in report_names.rule_texts.items() if id in unused}
    texts |= {id: text for id, text in report_names.ending_texts.items() if id in tally.endings}
    seats = [tally.seats[at] for at in sorted(tally.seats)]
    even = first_player_even(tally, report_names.sides)
    among = len(seats) if len(seats) > 2 else 1  # of two seats, one rate gives the other
    return Games(
        game=game,
        games=tally.games,
        seed=seed,
        bots=bots,
        decisions=tally.decisions,
        seconds=round(seconds, 2),
        wins=[tally.wins.get(side, 0) for side in range(report_names.sides)],
        shared_wins=tally.shared_wins,
        draws=tally.draws,
        defeats=tally.defeats,
        stalled=tally.stalled,
        errors=tally.errors,
        first_player_wins=tally.first.wins,
        first_player=wilson(tally.first, anytime=anytime),
        first_player_even=even,
        even=deck_even(tally, report_names.sides),
        decks=[_deck(tally, report_names, at, anytime) for at in range(len(report_names.decks))],
        length=_length(tally),
        endings={
            id: tally.endings[id]
            for id in [*report_names.rules, *sorted(tally.endings)]
            if id in tally.endings
        },
        rules={id: tally.rules[id] for id in report_names.rules if tally.rules.get(id)},
        unused_rules=unused,
        cards=cards,
        never_played=[card.name for card in unplayed if card.drawn],
        never_drawn=[card.name for card in unplayed if not card.drawn],
        ignored_text=[report_names.cards[key] for key in report_names.by_hand],
        examples={name: tally.examples[name].number for name in sorted(tally.examples)},
        failures=[f"game {example.number}: {error}" for example, error in tally.failures],
        seats=[wilson(each, anytime=anytime) for each in seats],
        seat_verdicts=[standing(wilson(each, among, anytime), even) for each in seats],
        shared_cards=report_names.shared_cards,
        house_rules=report_names.house_rules,
        extra_rules=report_names.extra_rules,
        rule_texts=texts,
    )
