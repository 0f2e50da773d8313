"""A failure on its way to becoming a finding."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from harness.engine.judge import Judge, Trial
from harness.model import Execution
from harness.record import Answer, Cause, Shrinking

_SPECIAL_BUILDS = {
    "sanitized": "a failure that only a build with sanitizers showed",
    "unoptimized": "a failure that only an unoptimized (-O0) build showed",
}


@dataclass(eq=False)
class Lead:
    """`trial` is always a real run that failed, so an interrupted run can report a lead as it stands."""

    judge: Judge
    trial: Trial
    source: str
    reached: int = 1
    """How many cases of its batch were checked, up to the failure."""
    followers: Sequence[str] = ()
    """The cases that came next, of which some may fail too and shrink further."""
    unstable: bool = False
    """Identical runs gave different results."""
    build: str = ""
    true_peak: Execution | None = None
    """For an MLE, a run with far more room."""
    cause: Cause | None = None
    shrinking: Shrinking | None = None
    answers: list[Answer] = field(default_factory=list)
    saved_as: str = ""

    @property
    def too_long(self) -> bool:
        return len(self.trial.block) > self.judge.problem.max_cases

    @property
    def open_point(self) -> str:
        if self.build:
            return _SPECIAL_BUILDS.get(self.build, f"only the {self.build} build shows it")
        if self.too_long:
            return f"more than {self.judge.problem.max_cases} cases in one input"
        return self.judge.problem.open_point(self.trial.input)
