"""Makes each kind of experiment. All that can be wrong with one raises `Refusal` here, before any game."""

from collections.abc import Iterable, Iterator, Sequence

from msgspec.structs import replace

from app.lab.arms import ArmSetup, blank_row, game_with_bots
from app.lab.pairing import lined_up
from app.lab.plans import Arm, Experiment, Plan
from app.lab.sweep_parameters import SweepParameter, column_name
from app.words import WORDS, problem
from app.workshop.versions import compare as changed_rows
from rules.kernel.errors import Problem, Refusal
from rules.kernel.match.describing import display_data_of
from rules.kernel.words import Text, Wording, say, worded

MAX_BLANKS = 200
_MAX_CHANGES = 12
_MAX_CELL = 80

AS_IT_IS = Arm(WORDS["lab.as_it_is"])


def _arm_setup(plan: Plan, arm: Arm = AS_IT_IS) -> ArmSetup:
    return ArmSetup(plan, arm, game_with_bots(plan.game).read_cards(plan.rows)).checked()


def with_separate_decks(plan: Plan) -> Plan:
    """Return the plan with a deck of its own for the measured side.

    A deck that serves every seat becomes two, so that one side's can be told apart, and changed.
    """
    if not game_with_bots(plan.game).has_own_decks:
        return plan
    return replace(plan, decks=plan.decks * 2, seating="field") if len(plan.decks) == 1 else plan


def with_most_copies_first(plan: Plan, key: str) -> Plan:
    """Return the plan with the deck that has the most copies of a card first, to be measured."""
    first = max(plan.decks, key=lambda deck: sum(each.count for each in deck.entries if each.key == key))
    return replace(plan, decks=(first, *(deck for deck in plan.decks if deck is not first)))


def matchups(plan: Plan, games: int, seed: int) -> Experiment:
    """Make an experiment that plays the plan as it is."""
    return Experiment("matchups", plan, (AS_IT_IS,), (_arm_setup(plan).report_names(),), games, seed)


def compare(plan: Plan, b: Arm, games: int, seed: int, label: Wording = AS_IT_IS.label) -> Experiment:
    """Make an experiment that plays the same deals with and without a change.

    `b` has as many decks as the plan, if any. `label` names the plan's own arm.
    """
    before = _arm_setup(plan)
    after = ArmSetup(plan, b, before.cards).checked()
    if not before.ruleset.lending:  # there, a list's order is the player's choice
        decks = zip(after.decks, before.decks, strict=True)
        b = replace(b, decks=tuple(lined_up(new, after.cards, old, before.cards) for new, old in decks))
        after.decks = b.decks or ()
    changes = [worded(each, WORDS) for each in _changes(before, after)]
    if len(changes) > _MAX_CHANGES:
        changes[_MAX_CHANGES:] = [worded(say("lab.change.more", count=len(changes) - _MAX_CHANGES), WORDS)]
    return Experiment(
        "compare", plan, (Arm(label), b), (before.report_names(), after.report_names()), games, seed,
        changes=tuple(changes),
        alike=_as_read(before, before.cards.faces) == _as_read(after, after.cards.faces),
        decks_alike=_as_read(before, before.faces_in_decks()) == _as_read(after, after.faces_in_decks()),
    )  # fmt: skip


def _as_read(arm_setup: ArmSetup, keys: Iterable[str]) -> object:
    """All that a rule can read of an arm, and of these of its cards."""
    faces = display_data_of(arm_setup.ruleset, arm_setup.cards).faces
    return (
        {key: replace(faces[key], picture="") for key in keys},
        [
            ([(each.key, each.section) for each in deck.entries for _ in range(each.count)], deck.numbers)
            for deck in arm_setup.decks
        ],
        arm_setup.options,
        arm_setup.rules,
    )


def _changes(before: ArmSetup, after: ArmSetup) -> Iterator[Text]:
    ruleset, in_decks = before.ruleset, before.faces_in_decks() | after.faces_in_decks()
    for id, value in after.options.items():
        if value != before.options[id]:
            name = ruleset.words.get(f"house_rule.{id}", id)
            old, new = (_setting(before, each) for each in (before.options[id], value))
            yield say("lab.change.option", name=name, before=old, after=new)
    for line in after.rules[len(before.rules) :]:
        yield say("lab.change.rule", line=line)
    read = {"type", "effect", "text", *(column.id for column in ruleset.columns)}
    for change in changed_rows(before.cards.rows, after.cards.rows):
        card = (after.cards if change.after else before.cards)[change.key].name
        aside = say("nothing" if change.key in in_decks else "lab.change.in_no_deck")
        if change.before is None or change.after is None:
            yield say("lab.change.new" if change.after else "lab.change.gone", card=card, aside=aside)
            continue
        for id in (each for each in change.columns if each in read):
            old, new = (row.get(id, "")[:_MAX_CELL] or "—" for row in (change.before, change.after))
            column = column_name(ruleset, id)
            yield say("lab.change.cell", card=card, column=column, before=old, after=new, aside=aside)
    faces = before.cards.faces | after.cards.faces
    for old_deck, new_deck in zip(before.decks, after.decks, strict=True):
        counts = dict.fromkeys((each.key for each in (*old_deck.entries, *new_deck.entries)), 0)
        for sign, deck in ((-1, old_deck), (1, new_deck)):
            for entry in deck.entries:
                counts[entry.key] += sign * entry.count
        cards = [say("lab.change.copies", card=faces[key].name, by=by) for key, by in counts.items() if by]
        if len(cards) > _MAX_CHANGES // 2:
            yield say("lab.change.deck", before=old_deck.name, after=new_deck.name)
        elif cards:
            yield say("lab.change.list", deck=old_deck.name, cards=cards)


def _setting(arm_setup: ArmSetup, value: object) -> Wording | str:
    if isinstance(value, bool):
        return WORDS["yes" if value else "no"]
    return arm_setup.ruleset.words.get(f"word.{value}", str(value))


def sweep(plan: Plan, parameter: SweepParameter, values: Sequence[int], games: int, seed: int) -> Experiment:
    """Make an experiment that plays the same deals with each value of one number.

    The first arm plays the number as it stands, whether or not `values` has it.
    """
    base = _arm_setup(plan)
    arms = [parameter.arm(value) for value in dict.fromkeys([parameter.now, *(values or parameter.near)])]
    if len(arms) < 2:
        raise Refusal(problem("lab_one_value", now=parameter.now))
    if (cell := arms[0].cell) and cell[0] not in base.faces_in_decks():
        raise Refusal(problem("lab_card_in_no_deck", name=base.cards[cell[0]].name))
    for arm in arms[1:]:
        try:
            ArmSetup(plan, arm, base.cards).checked()
        except Refusal as refusal:
            first = refusal.problems[0]
            about = worded(say("lab.with_value", value=arm.value, message=first.message), WORDS)
            raise Refusal(Problem(about, first.rule)) from None
    return Experiment("sweep", plan, tuple(arms), (base.report_names(),), games, seed, parameter.label)


def impact(plan: Plan, games: int, seed: int, only: Sequence[str] = ()) -> Experiment:
    """Make an experiment that blanks each card of the first deck, or `only` those with these keys."""
    if not game_with_bots(plan.game).has_own_decks:
        raise Refusal(problem("lab_no_own_decks"))
    plan = with_separate_decks(plan)
    base = _arm_setup(plan)
    in_deck = list(dict.fromkeys(base.ruleset.played_keys(plan.decks[0])))
    keys = list(dict.fromkeys(only)) or in_deck
    if outside := [key for key in keys if key not in in_deck]:
        raise Refusal(
            problem("lab_card_not_in_deck", name=base.cards[outside[0]].name, deck=plan.decks[0].name)
        )
    arms = [Arm(base.cards[key].name, blank=key) for key in keys if blank_row(base.ruleset, base.cards, key)]
    if not 0 < len(arms) <= MAX_BLANKS:
        raise Refusal(problem("lab_too_many_blanks" if arms else "lab_nothing_to_blank", limit=MAX_BLANKS))
    for arm in arms:
        ArmSetup(plan, arm, base.cards)  # a blank need not be legal in its deck, but it must be a card
    return Experiment("impact", plan, (AS_IT_IS, *arms), (base.report_names(),), games, seed)
