"""Deck building: D1 to D3, and the house rule that deals both players the same time cards."""

from collections.abc import Iterator, Sequence

from rules.games.doctor_who.eras import ERAS, is_time_of, is_watcher_of
from rules.kernel import Breach, CardSet, Deck, Face, Options, check_copies, check_size, say

USUAL_TIME_CARDS = 6
MAX_TIME_CARDS = 60


def _listed_time(deck: Deck, cards: CardSet) -> list[Face]:
    return [face for face in deck.faces(cards) if face.type == "time"]


def time_cards(deck: Deck, cards: CardSet, options: Options) -> list[Face]:
    """D2: return the cards of a seat's time stack. The house rule uses a deck's own where it has any."""
    listed = _listed_time(deck, cards)
    if not options["time_cards"]:
        return listed
    known = [*listed, *cards.faces.values()]
    one_of_each = (next((face for face in known if is_time_of(face, era)), None) for era in ERAS)
    return [face for face in one_of_each if face for _ in range(options["time_cards"] // len(ERAS))]


def check_deck(deck: Deck, cards: CardSet, options: Options) -> Iterator[Breach]:
    """D1 to D3: give each rule of deck building that one deck breaks."""
    faces, time = deck.faces(cards), _listed_time(deck, cards)
    # Evening out the time cards must not make a legal deck too small.
    size = len(faces) + max(0, options["time_cards"] - len(time))
    yield from check_size("D1", size, options["min_deck"], at_least=True)
    yield from check_copies("D1", [face for face in faces if face.type != "time"], options["max_copies"])
    by_era = {era: sum(is_time_of(face, era) for face in time) for era in ERAS}
    if not options["time_cards"] and (not time or len(set(by_era.values())) > 1):
        text = say("breach.uneven_time", **by_era) if time else say("breach.no_time")
        yield Breach("D2", text, fix={"time_cards": USUAL_TIME_CARDS})
    for face in dict.fromkeys(time):
        if not options["time_cards"] and face.word("era") not in ERAS:
            yield Breach("D2", say("breach.white_time", name=face.name), fix={"time_cards": USUAL_TIME_CARDS})
    for era in ERAS:
        if not any(is_watcher_of(face, era) for face in faces):
            yield Breach("D3", say("breach.watcher", era=say(f"zone.{era}")))
    total = sum(face.numbers["solve"] for face in faces if face.type == "episode")
    if total > options["max_solve_total"]:
        yield Breach("D3", say("breach.solve_total", total=total, limit=options["max_solve_total"]))


def check_table(decks: Sequence[Deck], cards: CardSet, options: Options) -> Iterator[Breach]:
    """D2: give a breach unless both players can have as many time cards."""
    if options["time_cards"]:
        for era in ERAS:
            if not any(is_time_of(face, era) for face in cards.faces.values()):
                yield Breach("D2", say("breach.set_lacks_time", era=say(f"zone.{era}")))
        return
    counts = [len(_listed_time(deck, cards)) for deck in decks]
    if len(set(counts)) > 1:
        even = _even_count(counts)
        text = say("breach.time_differs", first=counts[0], second=counts[1], even=even)
        yield Breach("D2", text, fix={"time_cards": even})


def _even_count(counts: list[int]) -> int:
    """Return the usual number of time cards, unless both players brought more than that or both fewer."""
    nearest = min(max(USUAL_TIME_CARDS, min(counts)), max(counts), MAX_TIME_CARDS)
    return max(1, round(nearest / len(ERAS))) * len(ERAS)
