"""Features of a table: what one seat sees of it, and how well each seat stands."""

from app.bots.learning.cards import Pile, pile, printed
from app.bots.learning.weights import Features, add_to
from rules.kernel.flow.game import Game
from rules.kernel.layout import Zone
from rules.kernel.table.state import Card

_MIDDLE_TURN = 16


def lateness(game: Game) -> float:
    """Return how late in the game it is, from -1 at the deal towards 1."""
    turn = game.state.turn
    return (turn - _MIDDLE_TURN) / (turn + _MIDDLE_TURN)


def known_pile(game: Game, place: str, cards: list[Card], seat: int) -> Pile:
    """Sum up those of some cards that a seat knows."""
    ruleset, bit = game.terms.ruleset, 1 << seat
    return pile(place, tuple([printed(card.face, ruleset) for card in cards if card.known & bit]))


def _add_states(features: Features, place: str, cards: list[Card]) -> None:
    """Add what has happened to cards in play, which everybody sees."""
    if any(not card.rested for card in cards):
        features[f"{place} any ready"] = 1
    for card in cards:
        if card.rested or card.face_down:
            name = f"{place} {'face down' if card.face_down else 'rested'}"
            features[name] = features.get(name, 0) + 1
        if card.slot:
            name = f"{place} as {card.slot}"
            features[name] = features.get(name, 0) + 1
        for counter, count in card.counters.items():
            name = f"{place} +{counter}"
            features[name] = features.get(name, 0) + count


def _sides(game: Game, seat: int) -> list[tuple[str, int]]:
    return [("my", seat), *[("their", enemy) for enemy in game.enemies(seat)[:1]]]


def _is_active(zone: Zone) -> bool:
    """Whether the cards in a zone bear on a choice, as those of a discard pile seldom do."""
    return zone.in_play or zone.sight in ("owner", "team") or zone.per == "table"


class Sight:
    """What one seat sees of its own side, of the `other` seat's or else its next enemy's, and of the middle.

    `piles` are those that a card is compared with, each with whether their cards may fight it. `trick` is
    a row in the middle that has fewer cards than there are seats.
    """

    def __init__(self, game: Game, seat: int, other: int | None) -> None:
        state = game.state
        self.features: Features = {"": 1, "late": lateness(game)}
        self.piles: list[tuple[Pile, bool]] = []
        self.trick: Pile | None = None
        if state.turn_seat != seat:
            self.features["off turn"] = 1
        sides = _sides(game, seat) if other in (None, seat) else [("my", seat), ("their", other or 0)]
        for zone in game.terms.ruleset.layout.zones:
            for side, holder in [("the", seat)] if zone.per == "table" else sides:
                if not (cards := game.cards(zone.id, holder)):
                    continue
                place = f"{side} {zone.id}"
                self.features[place] = len(cards)
                if zone.sight == "top" or (zone.pile and zone.per == "table"):
                    if (known := known_pile(game, f"{place} top", cards[-1:], seat)).cards:
                        self.piles.append((known, False))
                elif _is_active(zone) and (known := known_pile(game, place, cards, seat)).cards:
                    self.features.update(known.totals)
                    self.piles.append((known, side == "their"))
                    if side == "the" and len(cards) < len(game.seats):
                        self.trick, self.features[f"{place}={len(cards)}"] = known, 1
                if zone.in_play:
                    _add_states(self.features, place, cards)
        for name in game.terms.counter_holders:
            if name in state.counters:
                for side, holder in sides:
                    if count := game.counter(holder, name):
                        self.features[f"{side} +{name}"] = count


def zone_features(game: Game, seat: int, zone: str) -> Features:
    """Return what a seat sees of both sides of one zone, named alike for every zone."""
    features: Features = {}
    for side, holder in _sides(game, seat):
        cards = game.cards(zone, holder)
        features.update(known_pile(game, side, cards, seat).totals)
        _add_states(features, side, cards if zone in game.terms.in_play else [])
    return features


def standing(game: Game, seat: int) -> Features:
    """Return the features of how well a seat stands as a turn begins. They may read any card."""
    state, terms, late = game.state, game.terms, lateness(game)
    ruleset = terms.ruleset
    features: Features = {}
    for zone in ruleset.layout.zones:
        if zone.per == "table" or not (cards := game.cards(zone.id, seat)):
            continue
        features[zone.id] = len(cards)
        if zone.sight != "nobody" and not (zone.pile and ruleset.deck_lists == "none"):
            features.update(pile(zone.id, tuple([printed(card.face, ruleset) for card in cards])).totals)
        if zone.in_play:
            _add_states(features, zone.id, cards)
        if ruleset.deck_lists != "each_seat":  # then which cards a seat has come by matters much
            for card in cards:
                add_to(features, printed(card.face, ruleset).features)
    counts = {name: game.counter(seat, name) for name in terms.counter_holders if name in state.counters}
    for name, count in (counts | game.scores(seat)).items():
        if count:
            features[f"+{name}"], features[f"+{name} late"] = count, count * late
            features[f"+{name} squared"] = count * count
    in_play = [card for zone in terms.zones if zone in terms.in_play for card in game.cards(zone, seat)]
    if faces := tuple([printed(card.face, ruleset) for card in in_play if card.seat == seat]):
        features.update(pile("in play", faces).effects)
    if seat in state.out:
        features["out"] = 1
    if seat == state.turn_seat:
        features["on turn"] = 1
    return features
