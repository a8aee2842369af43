"""What one visitor sees of a lobby. A deck's list, and what is wrong with it, is for its own seat."""

from collections import Counter

from msgspec import Struct

from app.rooms.decks import (
    brought_deck,
    judge_decks,
    listed_deck,
    set_is_deleted,
    typed_list,
)
from app.rooms.lobby import LobbyEdit
from app.rooms.visitor import Visitor
from app.store.seating import Lobby
from app.workshop.readers.decks import Listed
from app.workshop.stock import Stock
from rules.kernel.cards.house_rules import HouseRule, Setting
from rules.kernel.errors import Problem, Refusal
from rules.kernel.match.card_names import extra_rule_problems
from rules.kernel.match.config import read_extra_rules
from rules.kernel.match.ruleset import Ruleset
from rules.kernel.words import Language


class Collection(Struct, frozen=True):
    """For a game with lending: the keys in the deck, by section those that could be, and those to lend."""

    in_use: list[str]
    owned: dict[str, list[str]]
    lendable: list[str]
    loans: dict[str, int]


class ChairView(Struct, frozen=True):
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
    chairs: list[ChairView]
    runs: bool
    may_arrange: bool
    house_rules: tuple[HouseRule, ...]
    seat_rules: list[str]
    options: dict[str, Setting]
    changed: int
    stock: Stock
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
    stock: Stock, sets: dict[int, str], lobby: Lobby, visitor: Visitor, language: Language
) -> LobbyView:
    ruleset, edit = stock.ruleset, LobbyEdit(stock, lobby, visitor)
    verdict = judge_decks(stock, lobby)
    problems, teams, held = (
        verdict.unread + verdict.broken,
        ruleset.teams(lobby.options),
        visitor.seats(lobby),
    )
    chairs = []
    for seat, chair in enumerate(lobby.chairs):
        picks, own_problems = edit.may_pick_deck(seat), [each for each in problems if each.seat == seat]
        deck_list = chair.deck_list
        if chair.deck and picks:
            deck_list = ruleset.write_deck(listed_deck(stock, chair), stock.cards, language)
        sharing = [
            each.name for each in lobby.chairs if each is not chair and set(each.devices) & set(chair.devices)
        ]
        chairs.append(
            ChairView(
                seat=seat,
                team=teams[seat],
                name=chair.name,
                taken=chair.taken,
                bot=chair.bot,
                mine=seat in held,
                editable=edit.may_edit(seat),
                may_pick_deck=picks,
                shares_device_with=sharing,
                deck=chair.deck,
                has_own_list=bool(chair.deck_list),
                deck_list=deck_list if picks else "",
                legal=not own_problems,
                problems=own_problems if picks else [],
                collection=_collection(stock, lobby, seat) if picks else None,
                starts=_starts(stock, lobby, seat) if picks else {},
                listed=typed_list(stock, chair) if picks else None,
            )
        )
    rules_read, rule_problems = [], []
    try:
        rules = read_extra_rules(ruleset, stock.cards, lobby.rules.splitlines())
        rules_read = [rule.text[language] for rule in rules]
        rule_problems = extra_rule_problems(ruleset, stock.cards, rules)
    except Refusal as refusal:
        rule_problems = list(refusal.problems)
    return LobbyView(
        chairs=chairs,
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
        stock=stock,
        sets=sets,
        set_is_deleted=set_is_deleted(stock, lobby),
        any_deck=lobby.any_deck,
        rules=lobby.rules,
        rules_read=rules_read,
        rule_problems=rule_problems,
        notes=lobby.notes,
        table_problems=[each for each in problems if each.seat is None],
        ready=all(chair.taken for chair in chairs) and not verdict.in_the_way(lobby) and not rule_problems,
    )


def _sets_seats(ruleset: Ruleset, house_rule: HouseRule) -> bool:
    usual = {each.id: each.default for each in ruleset.house_rules}
    values = house_rule.choices or (house_rule.low, house_rule.high)
    return len({ruleset.teams({**usual, house_rule.id: value}) for value in values}) > 1


def _starts(stock: Stock, lobby: Lobby, seat: int) -> dict[str, int]:
    design, starts = stock.ruleset.design, Counter[str]()
    for entry in listed_deck(stock, lobby.chairs[seat]).entries if design else ():
        starts[design.zone_for(entry.section).id if design else ""] += entry.count
    return starts


def _collection(stock: Stock, lobby: Lobby, seat: int) -> Collection | None:
    if (lending := stock.ruleset.lending_rules) is None:
        return None
    deck = brought_deck(stock, lobby, seat)
    loans = lobby.chairs[seat].loans
    return Collection(lending.played(deck), lending.choices(deck), lending.lendable(deck), loans)
