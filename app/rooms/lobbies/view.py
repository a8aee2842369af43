"""What one visitor sees of a lobby. A deck's list, and what is wrong with it, is for its own seat."""

from collections import Counter

from msgspec import Struct

from app.rooms.lobbies.decks import brought_deck, judge_decks, listed_deck, set_is_deleted, typed_list
from app.rooms.lobbies.editing import LobbyEdit
from app.rooms.visitor import Visitor
from app.store.seating import Lobby
from app.workshop.playable_sets import PlayableSet
from app.workshop.readers.decks import Listed
from rules.kernel.cards.house_rules import HouseRule, Setting
from rules.kernel.errors import Problem, Refusal
from rules.kernel.match.card_names import extra_rule_problems
from rules.kernel.match.config import read_extra_rules
from rules.kernel.match.ruleset import Ruleset
from rules.kernel.words import Language


class Collection(Struct, frozen=True):
    """The cards that a seat can swap and lend.

    It has the keys in the deck, by section those that could be, and those to lend.
    """

    in_use: list[str]
    owned: dict[str, list[str]]
    lendable: list[str]
    loans: dict[str, int]


class LobbySeatView(Struct, frozen=True):
    """One seat of a lobby, as one visitor sees it."""

    seat: int
    team: int
    name: str
    taken: bool
    bot: str | None
    mine: bool
    editable: bool
    may_pick_deck: bool
    shares_device_with: list[str]
    deck: str
    has_own_list: bool
    deck_list: str
    legal: bool
    problems: list[Problem]
    collection: Collection | None
    starts: dict[str, int]  # at a designed table, how many of its cards start in each zone
    listed: Listed | None


class LobbyView(Struct, frozen=True):
    """A lobby, as one visitor sees it."""

    seats: list[LobbySeatView]
    runs: bool
    may_arrange: bool
    house_rules: tuple[HouseRule, ...]
    seat_rules: list[str]
    options: dict[str, Setting]
    changed: int
    playable_set: PlayableSet
    sets: dict[int, str]
    set_is_deleted: bool
    any_deck: bool
    rules: str
    rules_read: list[str]
    rule_problems: list[Problem]
    notes: str
    table_problems: list[Problem]
    ready: bool


def lobby_view(
    playable_set: PlayableSet, sets: dict[int, str], lobby: Lobby, visitor: Visitor, language: Language
) -> LobbyView:
    """Build what a visitor sees of a lobby. `sets` names the card sets that can be picked."""
    ruleset, edit = playable_set.ruleset, LobbyEdit(playable_set, lobby, visitor)
    verdict = judge_decks(playable_set, lobby)
    problems = verdict.unread + verdict.broken
    teams, held = ruleset.teams(lobby.options), visitor.seats(lobby)
    seats = []
    for seat, lobby_seat in enumerate(lobby.seats):
        picks, own_problems = edit.may_pick_deck(seat), [each for each in problems if each.seat == seat]
        deck_list = lobby_seat.deck_list
        if lobby_seat.deck and picks:
            deck_list = ruleset.write_deck(
                listed_deck(playable_set, lobby_seat), playable_set.cards, language
            )
        sharing = [
            each.name
            for each in lobby.seats
            if each is not lobby_seat and set(each.devices) & set(lobby_seat.devices)
        ]
        seats.append(
            LobbySeatView(
                seat=seat,
                team=teams[seat],
                name=lobby_seat.name,
                taken=lobby_seat.taken,
                bot=lobby_seat.bot,
                mine=seat in held,
                editable=edit.may_edit(seat),
                may_pick_deck=picks,
                shares_device_with=sharing,
                deck=lobby_seat.deck,
                has_own_list=bool(lobby_seat.deck_list),
                deck_list=deck_list if picks else "",
                legal=not own_problems,
                problems=own_problems if picks else [],
                collection=_collection(playable_set, lobby, seat) if picks else None,
                starts=_starts(playable_set, lobby, seat) if picks else {},
                listed=typed_list(playable_set, lobby_seat) if picks else None,
            )
        )
    rules_read, rule_problems = [], []
    try:
        rules = read_extra_rules(ruleset, playable_set.cards, lobby.rules.splitlines())
        rules_read = [rule.text[language] for rule in rules]
        rule_problems = extra_rule_problems(ruleset, playable_set.cards, rules)
    except Refusal as refusal:
        rule_problems = list(refusal.problems)
    return LobbyView(
        seats=seats,
        runs=visitor.runs(lobby),
        may_arrange=edit.may_arrange(),
        house_rules=ruleset.house_rules,
        seat_rules=[each.id for each in ruleset.house_rules if _sets_seats(ruleset, each)],
        options=lobby.options,
        changed=sum(
            lobby.options[each.id] != each.default
            for each in ruleset.house_rules
            if not _sets_seats(ruleset, each)
        ),
        playable_set=playable_set,
        sets=sets,
        set_is_deleted=set_is_deleted(playable_set, lobby),
        any_deck=lobby.any_deck,
        rules=lobby.rules,
        rules_read=rules_read,
        rule_problems=rule_problems,
        notes=lobby.notes,
        table_problems=[each for each in problems if each.seat is None],
        ready=all(lobby_seat.taken for lobby_seat in seats)
        and not verdict.in_the_way(lobby)
        and not rule_problems,
    )


def _sets_seats(ruleset: Ruleset, house_rule: HouseRule) -> bool:
    usual = {each.id: each.default for each in ruleset.house_rules}
    values = house_rule.choices or (house_rule.low, house_rule.high)
    return len({ruleset.teams({**usual, house_rule.id: value}) for value in values}) > 1


def _starts(playable_set: PlayableSet, lobby: Lobby, seat: int) -> dict[str, int]:
    table_setup = playable_set.ruleset.table_setup
    if table_setup is None:
        return {}
    starts = Counter[str]()
    for entry in listed_deck(playable_set, lobby.seats[seat]).entries:
        starts[table_setup.zone_for(entry.section).id] += entry.count
    return starts


def _collection(playable_set: PlayableSet, lobby: Lobby, seat: int) -> Collection | None:
    if (lending := playable_set.ruleset.lending_rules) is None:
        return None
    deck = brought_deck(playable_set, lobby, seat)
    loans = lobby.seats[seat].loans
    return Collection(lending.played(deck), lending.choices(deck), lending.lendable(deck), loans)
