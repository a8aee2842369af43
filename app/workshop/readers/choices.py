"""What a designer has settled in the preview. A set keeps it, for later imports and for its watched file.

It is stored as a flat mapping from a subject to an answer:

- a header in its plain form, or `#3` for a third column that has none: a column's id, "" to keep the cells
  under their own header, or `LEAVE_OUT`
- `HEADER_ROW`: a row's number, or `NONE`
- `COUNT`: `NONE` if no column counts copies
- `KEEP`: `YES` if the set's cards that the sheet does not name stay in the set, or else `NO`
- `LAYOUT`: `NONE` if the tab is one table with a card in each row, whatever it looks like; or `AGREED`
- `READ`, `HIDDEN_ROWS`, and `Row:` with a row's name: `YES` or `NO`; or `AGREED`, which only ends the
  doubt, so that a hidden row is still read once it is shown again

In a file with several tabs, `Tab:`, the tab's name and a colon come before the subject. An answer with no
tab holds for every tab that has none of its own. A plain header has no capitals, so no two subjects clash.
"""

from collections.abc import Mapping
from typing import NamedTuple

HEADER_ROW, COUNT, READ, HIDDEN_ROWS = "#", "Count", "Read", "Hidden rows"
KEEP, LAYOUT = "Keep", "Layout"
YES, NO, AGREED, NONE, LEAVE_OUT = "yes", "no", "agreed", "none", "-"


class Choices(NamedTuple):
    """The answers as one tab sees them. `tab` is "" in a file with only one."""

    saved: Mapping[str, str]
    tab: str = ""

    def key(self, subject: str) -> str:
        """Return the key under which this tab's answer on a subject is saved."""
        return f"Tab:{self.tab}:{subject}" if self.tab else subject

    def get(self, subject: str) -> str | None:
        """Return this tab's answer on a subject, or else the one for all tabs."""
        return self.saved.get(self.key(subject), self.saved.get(subject))

    def recency(self, subject: str) -> int:
        """Return a number above 0 for an answered subject, and a higher one for a later answer."""
        keys = (self.key(subject), subject)
        return max((at for at, key in enumerate(self.saved, 1) if key in keys), default=0)


def with_answers(saved: Mapping[str, str], answers: Mapping[str, str]) -> dict[str, str]:
    """Return the saved answers with new ones added last, so that they count as the latest."""
    return {key: answer for key, answer in saved.items() if key not in answers} | dict(answers)
