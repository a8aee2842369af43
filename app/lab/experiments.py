"""Makes each kind of experiment. All that can be wrong with one raises `Refusal` here, before any game."""

from collections.abc import Sequence

from msgspec.structs import replace

from app.lab.arms import ArmSetup, blank_row, cards_of
from app.lab.differences import MAX_CHANGES, as_felt, as_read, changes
from app.lab.pairing import lined_up
from app.lab.plans import Arm, Experiment, Measure, Plan
from app.lab.sweep_parameters import SweepParameter
from app.words import WORDS, problem
from rules.catalog import find_game
from rules.kernel.errors import Problem, Refusal
from rules.kernel.words import Wording, say, worded

MAX_BLANKS = 200

AS_IT_IS = Arm(WORDS["lab.as_it_is"])


def baseline_of(plan: Plan, measure: Measure = "deck") -> ArmSetup:
    """Return the plan's own arm. Raises `Refusal` if it is unfit, or cannot give this measure."""
    base = ArmSetup(plan, AS_IT_IS, cards_of(plan)).checked()
    if measure == "spread" and len(base.decks) < 2:
        raise Refusal(problem("lab_no_spread"))
    if measure == "first_player" and len(set(base.teams)) < 2:
        raise Refusal(problem("lab_no_rivals"))
    return base


def with_separate_decks(plan: Plan) -> Plan:
    """Return the plan with a deck of its own for the measured side.

    A deck that serves every seat becomes two, so that one side's can be told apart, and changed.
    """
    if not find_game(plan.game).for_cards(cards_of(plan)).has_own_decks:
        return plan
    return replace(plan, decks=plan.decks * 2, seating="field") if len(plan.decks) == 1 else plan


def with_most_copies_first(plan: Plan, key: str) -> Plan:
    """Return the plan with the deck that has the most copies of a card first, to be measured."""
    first = max(plan.decks, key=lambda deck: sum(each.count for each in deck.entries if each.key == key))
    return replace(plan, decks=(first, *(deck for deck in plan.decks if deck is not first)))


def matchups(plan: Plan, games: int, seed: int) -> Experiment:
    """Make an experiment that plays the plan as it is."""
    return Experiment("matchups", plan, (AS_IT_IS,), (baseline_of(plan).report_names(),), games, seed)


def compare(
    plan: Plan, b: Arm, games: int, seed: int, label: Wording = AS_IT_IS.label, measure: Measure = "deck"
) -> Experiment:
    """Make an experiment that plays the same deals with and without a change.

    `b` has as many decks as the plan, if any. `label` names the plan's own arm.
    """
    before = baseline_of(plan, measure)
    after = ArmSetup(plan, b, before.cards).checked()
    if not before.ruleset.lending:  # there, a list's order is the player's choice
        decks = zip(after.decks, before.decks, strict=True)
        b = replace(b, decks=tuple(lined_up(new, after.cards, old, before.cards) for new, old in decks))
        after.decks = b.decks or ()
    found = list(changes(before, after))
    if len(found) > MAX_CHANGES:
        found[MAX_CHANGES:] = [(say("lab.change.more", count=len(found) - MAX_CHANGES), "")]
    alike = as_read(before, before.cards.faces) == as_read(after, after.cards.faces)
    unfelt = not alike and as_felt(before) == as_felt(after)
    return Experiment(
        "compare", plan, (Arm(label), b), (before.report_names(), after.report_names()), games, seed,
        changes=tuple(worded(text, WORDS) for text, _ in found),
        changed_cards=tuple(key for _, key in found),
        alike=alike,
        decks_alike=as_read(before, before.faces_in_decks()) == as_read(after, after.faces_in_decks()),
        unfelt=unfelt,
        measure=measure,
        stops_early=unfelt,
    )  # fmt: skip


def _fault_of(base: ArmSetup, arm: Arm) -> Problem | None:
    """Return why one of a sweep's values cannot be played, if it cannot."""
    try:
        ArmSetup(base.plan, arm, base.cards).checked()
    except Refusal as refusal:
        first = refusal.problems[0]
        return Problem(
            worded(say("lab.with_value", value=arm.value, message=first.message), WORDS), first.rule
        )
    return None


def sweep(
    plan: Plan,
    parameter: SweepParameter,
    values: Sequence[int],
    games: int,
    seed: int,
    measure: Measure = "deck",
) -> Experiment:
    """Make an experiment that plays the same deals with each value of one number.

    The first arm plays the number as it stands, whether or not `values` has it. With no `values`, it tries
    those near that number that can be played.
    """
    base = baseline_of(plan, measure)
    arms = [parameter.arm(value) for value in dict.fromkeys([parameter.now, *(values or parameter.near)])]
    if len(arms) < 2:
        raise Refusal(problem("lab_one_value", now=parameter.now))
    if (cell := arms[0].cell) and cell[0] not in base.faces_in_decks():
        raise Refusal(problem("lab_card_in_no_deck", name=base.cards[cell[0]].name))
    faults = {arm.value: fault for arm in arms[1:] if (fault := _fault_of(base, arm))}
    arms = [arm for arm in arms if arm.value not in faults]
    if faults and (values or len(arms) < 2):
        raise Refusal(next(iter(faults.values())))
    return Experiment(
        "sweep", plan, tuple(arms), (base.report_names(),), games, seed, parameter.label, measure=measure
    )


def impact(plan: Plan, games: int, seed: int, only: Sequence[str] = ()) -> Experiment:
    """Make an experiment that blanks each card of the first deck, or `only` those with these keys.

    Where the seats share their cards, a blank would weaken them all, so whoever goes first is forbidden it.
    """
    plan = with_separate_decks(plan)
    base = baseline_of(plan)
    is_own = base.ruleset.has_own_decks
    in_deck = list(
        dict.fromkeys(base.ruleset.played_keys(plan.decks[0]) if is_own else base.faces_in_decks())
    )
    keys = list(dict.fromkeys(only)) or in_deck
    if outside := [key for key in keys if key not in in_deck]:
        raise Refusal(
            problem("lab_card_not_in_deck", name=base.cards[outside[0]].name, deck=plan.decks[0].name)
        )
    if is_own:
        arms = [Arm(base.cards[k].name, blank=k) for k in keys if blank_row(base.ruleset, base.cards, k)]
    else:
        arms = [Arm(base.cards[key].name, forbid=key) for key in keys]
    if not 0 < len(arms) <= MAX_BLANKS:
        raise Refusal(problem("lab_too_many_blanks" if arms else "lab_nothing_to_blank", limit=MAX_BLANKS))
    for arm in arms:
        ArmSetup(plan, arm, base.cards)  # a blank need not be legal in its deck, but it must be a card
    return Experiment("impact", plan, (AS_IT_IS, *arms), (base.report_names(),), games, seed)
