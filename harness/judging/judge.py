"""A built solution, the judge that runs it, and its failures."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from msgspec import Struct, structs

from harness.execution import Program, Runner
from harness.graders.grader import Trial
from harness.inputs.case import Batch, Case, Doubt, Origin
from harness.model import Execution, Limits, Picture, Scope, Verdict
from harness.problem import Problem, SolutionFile
from harness.record import Answer, Shrinking

_UNSTABLE_ATTEMPTS = 8


@dataclass(frozen=True)
class Solution:
    """One build of a file, and the limits that it runs under."""

    file: SolutionFile
    program: Program
    limits: Limits
    is_known_slow: bool = False
    """It has a confirmed TLE, and another needs no confirming."""

    @property
    def name(self) -> str:
        return self.file.name

    @property
    def build(self) -> str:
        """Which special build it is; empty for the judge's."""
        return "" if self.program.variant == "judge" else self.program.variant

    def limited(self, **changes: float) -> "Solution":
        return replace(self, limits=structs.replace(self.limits, **changes))


@dataclass(frozen=True)
class Evidence:
    """Facts about why a failure happens. Each explainer has its own kind, and the report words them."""

    @property
    def mistake(self) -> str:
        """The name of a known mistake that it proves, if any."""
        return ""


class Provenance(Struct, frozen=True, omit_defaults=True):
    """Where a saved input came from. The first three fields are kept in a file beside it, if it has one."""

    source: str = ""
    date: str = ""
    version: str = ""
    """Of the generator."""
    outdated: bool = False
    """The generator has been edited since."""
    file: str = ""


@dataclass(frozen=True)
class Failure:
    """`trial` is always a real run that failed, so an interrupted run can report a failure as it stands."""

    solution: Solution
    trial: Trial
    doubt: Doubt | None
    unstable: bool = False
    """Identical runs gave different results."""
    followers: Sequence[Case] = ()
    """The cases that came next, of which some may fail too and shrink further."""

    found_as: Origin | None = None
    """That of its last case, before any shrinking."""
    shrinking: Shrinking | None = None
    true_peak: Execution | None = None
    """For an MLE, a run with far more room."""
    overran: Verdict | None = None
    """For a special build's failure, the limit that the judge's build breaks on the same input."""
    audited: bool = False
    evidence: Evidence | None = None
    pictures: Sequence[Picture] = ()
    answers: Sequence[Answer] = ()
    saved_as: str = ""
    provenance: Provenance | None = None

    @property
    def scope(self) -> Scope:
        return self.doubt.scope if self.doubt else Scope.VALID

    @property
    def verdict(self) -> Verdict:
        return self.trial.verdict


@dataclass(frozen=True)
class Judge:
    """It lives where the programs run, and is never sent anywhere."""

    problem: Problem
    runner: Runner
    solution: Solution
    unstable: bool = False
    """The program fails only sometimes, so a passing run is repeated."""

    @property
    def limits(self) -> Limits:
        return self.solution.limits

    def limited(self, **changes: float) -> "Judge":
        return replace(self, solution=self.solution.limited(**changes))

    def within(self, seconds: float) -> "Judge":
        """A judge that gives up sooner. Its TLE is a hint, not a verdict."""
        return self.limited(seconds=min(seconds, self.limits.seconds))

    def takes(self, batch: Batch) -> Batch:
        """The cases within the size that the solution declares."""
        if (most := self.solution.file.max_size) is None:
            return batch
        size = self.problem.format.size
        fitting = [index for index, case in enumerate(batch.cases) if size(case.text) <= most]
        return batch if len(fitting) == len(batch) else batch.pick(fitting)

    def run(self, batch: Batch, *, alone: bool = False) -> Trial:
        """A fresh process on these cases. Its TLE may be the fault of a busy machine: see `settle`."""
        for _ in range(_UNSTABLE_ATTEMPTS if self.unstable else 1):
            trial = self.problem.grader.grade(self.runner, self.solution.program, self.limits, batch, alone=alone)
            if stand_in := self.solution.program.stand_in(trial.execution):
                trial = self.problem.grader.grade(self.runner, stand_in, self.limits, batch, alone=alone)
            if trial.failed:
                break
        return trial

    def settle(self, batch: Batch) -> Trial:
        """As `run`, but a TLE stands only if it comes again with nothing else running."""
        trial = self.run(batch)
        is_doubtful = trial.verdict is Verdict.TLE and not self.solution.is_known_slow
        return self.run(batch, alone=True) if is_doubtful else trial

    def execute(self, text: str, *, alone: bool = False) -> Execution:
        """A run whose output is not judged."""
        return self.problem.grader.execute(self.runner, self.solution.program, self.limits, text, alone=alone)

    def failure(self, trial: Trial) -> Failure:
        return Failure(self.solution, trial, self.problem.doubt(trial.batch), self.unstable)
