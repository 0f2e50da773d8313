"""An answer that changes between identical runs."""

from dataclasses import dataclass

from harness.explain.inquiry import Inquiry
from harness.judging.judge import Evidence


@dataclass(frozen=True)
class Unstable(Evidence):
    failures: int
    runs: int


def explain(inquiry: Inquiry) -> Unstable | None:
    failure = inquiry.failure
    if not failure.unstable:
        return None
    judge = inquiry.bench.judge(failure.solution)
    runs = 20 if failure.trial.seconds < 0.05 else 5
    return Unstable(sum(judge.run(failure.trial.batch).failed for _ in range(runs)), runs)
