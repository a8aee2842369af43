"""Figures as a sentence or a page writes them."""

from app.lab.reporting.intervals import Interval
from rules.kernel.words import Text, Wording, say


def percent(share: float) -> str:
    """Write a rate as a whole percentage."""
    return f"{share:.0%}"


def points(gap: float, sign: str = "+") -> str:
    """A difference between two rates, in percentage points."""
    text = f"{100 * gap:{sign}.1f}"
    return "0" if float(text) == 0 else text.replace("-", "−")


def signed(measure: str, gap: float) -> str:
    """Write a change in a measure, with no unit."""
    return points(gap / 100 if measure == "turns" else gap)


def amount(measure: str, gap: float) -> Text:
    """Write a change in a measure, with its unit."""
    return say("lab.unit.turns" if measure == "turns" else "lab.unit.points", count=signed(measure, gap))


def bare(measure: str, value: float) -> str:
    """Write a measure's value as briefly as a chart's axis needs."""
    if measure == "turns":
        return f"{value:.1f}"
    return f"{100 * value:.0f}" if measure == "spread" else percent(value)


def shown(measure: str, value: float) -> Text:
    """Write a measure's value, with its unit."""
    unit = {"turns": "turns", "spread": "points"}.get(measure, "rate")
    return say(f"lab.unit.{unit}", count=bare(measure, value))


def subject(measure: str, deck: Wording | None = None) -> Text:
    """Name a measure, for the middle of a sentence."""
    return say(f"lab.subject.{measure}", deck=deck)


def rate_blanks(rate: Interval) -> dict[str, str]:
    """Return the blanks of a sentence that gives a rate."""
    return {"rate": percent(rate.estimate), "low": percent(rate.low), "high": percent(rate.high)}


def gap_blanks(gap: Interval) -> dict[str, str]:
    """Return the blanks of a sentence that gives a difference between rates."""
    return {"by": points(abs(gap.estimate), ""), "low": points(gap.low), "high": points(gap.high)}
