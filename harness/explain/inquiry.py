"""What an explainer is given."""

from dataclasses import dataclass

from harness.judging.judge import Evidence, Failure, Judge
from harness.judging.pace import Pace
from harness.judging.tasks import Bench


@dataclass
class Inquiry:
    bench: Bench
    failure: Failure
    pace: Pace
    near_miss: str = ""
    """A known fault that fits the solution on other cases, but does not give this output."""

    @property
    def judge(self) -> Judge:
        return self.bench.judge_of(self.failure)


@dataclass(frozen=True, kw_only=True)
class Located(Evidence):
    """Evidence that names lines of the solution's file."""

    lines: tuple[int, ...] = ()
    """The likeliest first."""
