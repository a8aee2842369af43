"""When a run that goes on by itself has its answer."""

from app.lab.plans import Experiment
from app.lab.reporting.games import Games
from app.lab.reporting.reports import Comparison, Impact, Report, Sweep, report
from app.lab.tally import Totals

SAME_GAMES_DEALS = 30  # enough to see that a change which should not reach the bots does not

_LEAST_DEALS = 200
_DEALS_BETWEEN_LOOKS = 50
_DEALS_FOR_A_RANKING = 400


def is_settled(experiment: Experiment, totals: Totals) -> bool:
    """Return whether to stop after the latest game. It looks at set deals, so every machine stops alike."""
    deals, rest = divmod(totals.done, len(experiment.arms))
    if rest:
        return False
    if deals == SAME_GAMES_DEALS and (experiment.alike or experiment.unfelt):
        found = report(experiment, totals)
        return isinstance(found, Comparison) and (found.alike or found.unfelt)
    if not experiment.anytime or deals < _LEAST_DEALS or deals % _DEALS_BETWEEN_LOOKS:
        return False
    return is_answered(experiment, report(experiment, totals))


def is_answered(experiment: Experiment, found: Report) -> bool:
    """Return whether a report has a verdict on its question."""
    if isinstance(found, Games):
        decks = [each.verdict for each in found.decks] if len(found.decks) > 1 else []
        return "unsure" not in (*decks, *found.seat_verdicts)
    if isinstance(found, Comparison):
        if experiment.any_measure and found.side_effects:
            return True
        if found.out_of_play or found.measure.id != "deck":
            return found.out_of_play or found.measure.verdict != "unsure"
        verdicts = {each.verdict for each in found.decks}
        return verdicts == {"same"} or not verdicts.isdisjoint(("higher", "lower"))
    if isinstance(found, Sweep):
        changes = [point.change for point in found.points if point.change]
        is_clear, is_open = any(each.moved for each in changes), any(c.verdict == "unsure" for c in changes)
    elif isinstance(found, Impact):
        is_clear, is_open = any(each.clear for each in found.cards), any(c.more_games for c in found.cards)
    else:
        return True
    return not is_open or (is_clear and found.baseline.games >= _DEALS_FOR_A_RANKING)
