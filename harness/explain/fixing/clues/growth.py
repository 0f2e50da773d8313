"""How the time of a program that is too slow grows with the size of its input."""

import math
import time
from dataclasses import dataclass

from harness.inputs.case import Case
from harness.inputs.format import Format
from harness.judging.judge import Evidence, Failure
from harness.judging.tasks import Bench
from harness.model import Verdict

_LEAST_SECONDS = 0.01
"""Of work. Less is lost in the noise of starting."""
_MOST_CANDIDATES = 200


@dataclass(frozen=True)
class Growth(Evidence):
    smaller: tuple[int, float]
    """A size, and the seconds of work at that size."""
    larger: tuple[int, float]
    unit: str

    @property
    def power(self) -> float:
        return math.log(self.larger[1] / self.smaller[1]) / math.log(self.larger[0] / self.smaller[0])


def explain(bench: Bench, failure: Failure, seconds: float) -> Growth | None:
    """The failing case is halved again and again, and the halves are timed from the smallest up."""
    format, deadline = bench.problem.format, time.monotonic() + seconds
    cases = [failure.trial.batch.cases[-1]]
    while time.monotonic() < deadline and (half := _half_of(format, cases[-1], deadline)):
        cases.append(half)
    startup, points = math.inf, []
    for case in reversed(cases[1:]):
        if (left := deadline - time.monotonic()) <= 0:
            break
        execution = bench.judge(failure.solution).within(left).execute(bench.problem.framing.join([case.text]))
        if execution.verdict is not Verdict.AC:
            break
        startup = min(startup, execution.cpu_seconds)
        if execution.cpu_seconds - startup >= max(_LEAST_SECONDS, startup / 2):
            points.append((format.size(case.text), execution.cpu_seconds - startup))
    if len(points) < 2 or points[-1][1] <= points[0][1]:
        return None
    return Growth(points[0], points[-1], format.size_unit)


def _half_of(format: Format, case: Case, deadline: float) -> Case | None:
    size = format.size(case.text)
    for _, smaller in zip(range(_MOST_CANDIDATES), format.smaller(case), strict=False):
        if smaller and 0.3 * size <= format.size(smaller.text) <= 0.7 * size:
            return smaller
        if time.monotonic() > deadline:
            break
    return None
