"""What the conformance suite raises."""

from typing import Literal

Kind = Literal["cards", "coach", "coach_peeks", "leak", "options", "record", "restoring", "shuffle", "words"]


class Fault(AssertionError):
    """A ruleset has broken a promise of this `kind`. `evidence` is the two things that should be equal."""

    def __init__(self, kind: Kind, what: str, evidence: tuple[object, object] | None = None) -> None:
        super().__init__("\n".join([what, *map(str, evidence or ())]))
        self.kind, self.what, self.evidence = kind, what, evidence


def need(holds: object, kind: Kind, what: str) -> None:
    """Raise `Fault` unless something holds. Unlike `assert`, it works under `python -O`."""
    if not holds:
        raise Fault(kind, what)
