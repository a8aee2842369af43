"""Takes the snapshot of a running game."""

from hashlib import blake2b

from msgspec.structs import replace

from rules.kernel.flow.game import Game
from rules.kernel.flow.questions import Question
from rules.kernel.layout import EVERYONE
from rules.kernel.match.driver import Driver
from rules.kernel.table.log import name_cards
from rules.kernel.table.state import NO_CARD, Card, Link
from rules.kernel.views.snapshots import (
    CardSnapshot,
    LinkSnapshot,
    OptionSnapshot,
    QuestionSnapshot,
    SeatSnapshot,
    Snapshot,
    StatusSnapshot,
    UndoSnapshot,
    ZoneSnapshot,
)
from rules.kernel.words import say


def capture(
    driver: Driver,
    step: int,
    before: Snapshot,
    lost: set[int],
    undo: UndoSnapshot | None,
    quiet: bool = False,
) -> Snapshot:
    """Return the snapshot of a game as it now stands.

    A card keeps its handle from the snapshot `before`, unless somebody has lost it from sight since.

    After a `quiet` answer, which changed nothing on the table, the cards are as they were.
    """
    game, state = driver.game, driver.game.state
    panels = name_cards(game.panels())
    if quiet and panels == before.panels:
        cards, zones = before.cards, before.zones
    else:
        cards, zones = _cards_and_zones(game, step, before, lost)
    question = _question(driver, driver.question, cards) if driver.question else None
    chain = [_link(game, link) for link in state.chain]
    seats = [
        SeatSnapshot(
            {name: game.counter(seat, name) for name in state.counters}, game.scores(seat), seat in state.out
        )
        for seat in game.seats
    ]
    by_hand = game.by_hand if question else ""
    moment = StatusSnapshot(
        state.turn, state.turn_seat, state.phase, question, chain, undo, state.result, by_hand
    )
    return Snapshot(moment, cards, zones, seats, panels)


def _cards_and_zones(
    game: Game, step: int, before: Snapshot, lost: set[int]
) -> tuple[dict[int, CardSnapshot], dict[str, ZoneSnapshot]]:
    cards: dict[int, CardSnapshot] = {}
    zones: dict[str, ZoneSnapshot] = {}
    earlier, lies_in_sight = before.cards.get, game.lies_in_sight
    for id, zone in game.terms.zones.items():
        snapshot_of = _card_in_play if zone.in_play else _card_out_of_play
        for holder, pile in enumerate(game.state.zones[id]):
            listed = []
            for card in [card for card in pile if card.seen] if zone.sight == "nobody" else pile:
                if audience := lies_in_sight(card):
                    old = earlier(card.id)
                    if old is None or card.id in lost or old.listed & ~audience:
                        cards[card.id] = snapshot_of(
                            game, card, _handle(game.state.seed, step, card), audience
                        )
                    else:  # the same object, if it can be, makes every later comparison free
                        new = snapshot_of(game, card, old.handle, audience)
                        cards[card.id] = old if new == old else new
                    listed.append(card.id)
            zones[f"{id}/{holder}"] = ZoneSnapshot([card.host for card in pile].count(NO_CARD), listed)
    return cards, zones


def _handle(seed: bytes, step: int, card: Card) -> str:
    """Handles look random: counted ones would tell when a card was drawn."""
    return "c" + blake2b(f"handle/{step}/{card.id}".encode(), key=seed, digest_size=5).hexdigest()


def _card_out_of_play(game: Game, card: Card, handle: str, listed: int) -> CardSnapshot:
    snapshot = CardSnapshot(
        handle, card.face.key, card.owner, listed, card.seen, False, False, "", card.host, card.slot
    )
    if card.zone == "hand" and (values := game._observer.values_in_hand(card)):
        snapshot = replace(snapshot, values=values)
    return (
        replace(snapshot, badges=name_cards(game.badges(card)))
        if card.zone in game.badged_zones
        else snapshot
    )


def _card_in_play(game: Game, card: Card, handle: str, listed: int) -> CardSnapshot:
    numbers, bonuses, badges = card.face.numbers, game.bonuses(card), game.badges(card)
    if given := game._observer.badges(card):
        badges = [*badges, *given]
    return CardSnapshot(
        handle,
        card.face.key,
        card.owner,
        listed,
        card.seen,
        card.rested,
        card.face_down,
        card.known_type,
        card.host,
        card.slot,
        dict(sorted(card.counters.items())) if card.counters else {},
        {key: now for key, printed in numbers.items() if (now := game.value(card, key)) != printed},
        [(key, amount, source) for key, amount, source in bonuses if key in numbers] if bonuses else [],
        name_cards(badges) if badges else [],
    )


def _question(driver: Driver, question: Question, cards: dict[int, CardSnapshot]) -> QuestionSnapshot:
    viewer, options, outcome_of = 1 << question.seat, driver.options, driver.terms.ruleset.outcome

    def in_sight(card: Card) -> bool:
        return card.id in cards and bool(cards[card.id].listed & viewer)

    snapshots = []
    for place, option in enumerate(options):
        first = option.cards[0] if option.cards else None
        label = option.label or say(
            f"option.{option.verb}", card=first, cards=option.cards, value=option.value
        )
        if outcome_of is not None and (outcome := outcome_of(driver.game, question, option)):
            label = say("option.with_outcome", option=label, outcome=outcome)
        parts = [
            option.verb,
            *(cards[card.id].handle if in_sight(card) else f"n{place}" for card in option.cards),
        ]
        id = ":".join(parts if option.value is None else [*parts, str(option.value)])
        snapshots.append(
            OptionSnapshot(
                id, option.verb, name_cards(label), [card.id for card in option.cards], option.value
            )
        )
    offered = {option.cards[0].id for option in options if option.cards}
    barred = question.barred() if question.barred else ()
    return QuestionSnapshot(
        question.seat,
        question.rule,
        name_cards(question.prompt),
        snapshots,
        [card.id for card in question.about],
        {card.id: rule for card, rule in barred if card.id not in offered},
        question.window,
    )


def _link(game: Game, link: Link) -> LinkSnapshot:
    card = game.by_id.get(link.card)
    face = link.face or (card.face.key if card is not None and card.known == EVERYONE else "")
    targets = [id for group in link.targets for id in group if game.by_id[id].seen == EVERYONE]
    public = card is not None and card.seen == EVERYONE
    return LinkSnapshot(
        link.seat, link.card if public else NO_CARD, face, game.link_text(link), targets, link.negated
    )
