"""State that one case leaves for the next."""

from dataclasses import dataclass

from harness.explain import known_fault
from harness.explain.inquiry import Inquiry
from harness.model import Scope


@dataclass(frozen=True)
class Leftover(known_fault.WithKnownFault):
    cases: int
    variable: str = ""
    """One whose reset mends the failure, if edits were tried."""


def explain(inquiry: Inquiry) -> Leftover | None:
    batch = inquiry.failure.trial.batch
    if len(batch) == 1 or inquiry.failure.scope is Scope.UNSPECIFIED or inquiry.judge.run(batch[-1:]).failed:
        return None
    return Leftover(known_fault.explain(inquiry), len(batch))
