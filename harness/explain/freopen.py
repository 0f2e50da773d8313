"""A `freopen` that was left in."""

from dataclasses import dataclass

from harness.explain.inquiry import Inquiry
from harness.judging.judge import Evidence


@dataclass(frozen=True)
class Redirected(Evidence):
    hazard: str


def explain(inquiry: Inquiry) -> Redirected | None:
    """It is in the source, and the program prints nothing, or does just the same when it is given no input."""
    failure = inquiry.failure
    hazard, execution = failure.solution.program.hazard, failure.trial.execution
    if not hazard or failure.doubt:
        return None
    if execution.stdout.strip():
        starved = inquiry.judge.execute("")
        if starved.verdict is not execution.verdict or starved.stdout[:100] != execution.stdout[:100]:
            return None
    return Redirected(hazard)
