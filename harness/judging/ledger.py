"""All that a run has learned. Tasks report to it, and only the thread that sends them writes in it."""

import math
from collections import Counter
from dataclasses import dataclass, field
from pathlib import Path

from harness.demands import Demand
from harness.execution import CompileError
from harness.inputs.case import Batch, Case
from harness.inputs.format import NO_EXTENT, Extent
from harness.judging.checking import Checked, longest_of
from harness.judging.judge import Failure, Solution
from harness.judging.pace import Pace
from harness.model import HarnessError, JuryFault, Scope, Verdict
from harness.problem import SolutionFile
from harness.record import (
    Agreement,
    Coverage,
    Disagreement,
    Fallback,
    Group,
    Ladder,
    Outlier,
    Reach,
    Regression,
    Slowest,
    Speed,
)
from harness.scoring import Scorecard, TestResult

_GRACE_SECONDS = 10
_FADING = 0.6
_MOST_FINDINGS = 6
_MOST_REMEMBERED = 2_000_000


@dataclass(eq=False)
class Standing:
    """The ledger's page for one build of one solution."""

    number: int
    solution: Solution
    budget: float = math.inf
    spent: float = 0
    recent_cases: float = 0
    recent_seconds: float = 0
    """Sums over its tasks, in which the older count for less."""
    thorough: bool = False
    """It goes on through the stored tests after a failure."""
    is_graded: bool = False
    """It goes on through the problem's own tests, for its marks alone: one finding is enough."""
    pace: Pace = field(default_factory=Pace)
    costliest: dict[str, Batch] = field(default_factory=dict)
    longest: list[Case] = field(default_factory=list)

    failures: list[Failure] = field(default_factory=list)
    coverage: dict[str, Coverage] = field(default_factory=dict)
    repeats: Counter[str] = field(default_factory=Counter)
    joined_only: int = 0
    sanitized: int = 0
    sanitized_reach: Extent = NO_EXTENT
    exhausted: str = ""
    test_results: dict[str, bool] = field(default_factory=dict)
    results: dict[str, TestResult] = field(default_factory=dict)
    """What the judge's build did on each stored test that it ran."""
    card: Scorecard | None = None
    near_misses: list[Demand] = field(default_factory=list)
    """Those whose TLE it earns, but not by their margin."""
    missing_builds: list[str] = field(default_factory=list)
    untimed_tests: int = 0

    regression: Regression | None = None
    speed: Speed | None = None
    reach: Reach | None = None
    slowest: Slowest | None = None

    @property
    def cases(self) -> int:
        return sum(entry.checked for entry in self.coverage.values())

    @property
    def limits_only(self) -> int:
        return sum(entry.limits_only for entry in self.coverage.values())

    @property
    def in_budget(self) -> bool:
        """A budget too small for one run is stretched, so that something is checked."""
        return self.spent < self.budget + (0 if self.cases or self.limits_only else _GRACE_SECONDS)

    @property
    def decisive(self) -> list[Failure]:
        """The failures that give it its verdict: in the order found, but those that it declares come first."""
        file, found = self.solution.file, []
        for failure in self.failures:
            excused = file.packaged and failure.solution.build != self.solution.build
            if failure.scope is Scope.VALID and not excused:
                found.append(failure)
        return sorted(found, key=lambda failure: failure.verdict not in file.verdicts)

    @property
    def failed(self) -> bool:
        return bool(self.failures) and bool(self.decisive)

    @property
    def has_finding(self) -> bool:
        """Its failures are shrunk and audited, and so fit to be shown."""
        return self.failed and all(failure.audited for failure in self.decisive)

    @property
    def shown(self) -> list[Failure]:
        decisive = self.decisive
        others = [failure for failure in self.failures if not any(failure is each for each in decisive)]
        return decisive[:_MOST_FINDINGS] + sorted(others, key=lambda failure: list(Scope).index(failure.scope))

    def add(self, *failures: Failure) -> None:
        """It keeps one failure for each valid input, for each doubt, and for the special builds together."""
        distinct: dict[object, Failure] = {}
        for failure in (*self.failures, *failures):
            if failure.scope is Scope.UNSPECIFIED:
                distinct.setdefault(failure.doubt, failure)
            elif failure.scope is Scope.ASSUMED or failure.solution.build:
                distinct.setdefault(failure.scope, failure)
            else:
                distinct.setdefault((failure.trial.input,), failure)
        self.failures = list(distinct.values())

    def enter_test(self, name: str, result: TestResult) -> None:
        self.results[name] = result
        self.test_results[name] = result.verdict is Verdict.AC

    def revise(self, old: Failure, new: Failure) -> None:
        self.failures = [new if failure is old else failure for failure in self.failures]
        self.add()


@dataclass
class Ledger:
    files: list[SolutionFile] = field(default_factory=list)
    standings: list[Standing] = field(default_factory=list)
    """Of the files that were built."""
    unbuilt: dict[SolutionFile, CompileError | HarnessError] = field(default_factory=dict)
    sourceless: dict[Path, SolutionFile] = field(default_factory=dict)
    """The students' folders that hold nothing to build."""
    notes: dict[str, None] = field(default_factory=dict)
    fallbacks: dict[str, Fallback] = field(default_factory=dict)

    stored_tests: list[str] = field(default_factory=list)
    """The names of those that the run has, in order."""
    homes: list[Path] = field(default_factory=list)
    """The folders that hold the problem's saved findings. New ones go to the first."""

    has_answers: bool = True
    """Without any, a solution can crash or overrun, but is never called right or wrong."""
    interrupted: bool = False
    fault: JuryFault | None = None
    lost_work: bool = False

    outliers: list[Outlier] = field(default_factory=list)
    ladder: Ladder | None = None
    groups: list[Group] = field(default_factory=list)
    agreement: Agreement | None = None
    disagreements: list[Disagreement] = field(default_factory=list)
    disputed: Failure | None = None
    """With no reference, where one solution first differed from another."""
    disputed_when_joined: Failure | None = None
    """The same on an input that is only assumed to be valid. The search goes on, for one that is known to be."""

    _pages: int = 0
    _seen: dict[int, int] = field(default_factory=dict)
    """For the hash of each generated input, a bit for each page that has counted it."""

    def page_for(self, solution: Solution) -> Standing:
        self._pages += 1
        return Standing(self._pages, solution)

    @property
    def cases(self) -> int:
        return sum(standing.cases for standing in self.standings)

    @property
    def unbeaten(self) -> list[Standing]:
        return [standing for standing in self.standings if not standing.failed]

    def lose(self, error: HarnessError) -> None:
        """Something could not be written."""
        self.lost_work = True
        self.notes[str(error)] = None

    def enter(self, standing: Standing, checked: Checked) -> None:
        standing.pace.merge(checked.pace)
        for source, batch in checked.costliest.items():
            if checked.pace.costliest[source] >= standing.pace.costliest[source]:
                standing.costliest[source] = batch
        for source, more in checked.coverage.items():
            coverage = standing.coverage.setdefault(source, Coverage(source))
            coverage.checked += more.checked
            coverage.limits_only += more.limits_only
            coverage.skipped += more.skipped
            coverage.cpu_seconds += more.cpu_seconds
        standing.longest = longest_of([*standing.longest, *checked.longest])
        cases = sum(each.checked + each.limits_only for each in checked.coverage.values())
        standing.recent_cases = _FADING * standing.recent_cases + cases
        standing.recent_seconds = _FADING * standing.recent_seconds + checked.seconds
        self.fallbacks |= {fallback.program: fallback for fallback in checked.fallbacks}
        standing.joined_only += checked.joined_only
        self._discount_repeats(standing, checked)
        is_settled = standing.is_graded and not standing.thorough and standing.failed
        for failure in [] if is_settled else checked.failures:
            if self.has_answers or failure.verdict is not Verdict.WA or failure.trial.batch.answers:
                standing.add(failure)
            elif not failure.solution.build and failure.scope is Scope.VALID:
                self.disputed = self.disputed or failure
            elif not failure.solution.build and failure.scope is Scope.ASSUMED:
                self.disputed_when_joined = self.disputed_when_joined or failure

    def _discount_repeats(self, standing: Standing, checked: Checked) -> None:
        bit = 1 << standing.number
        for source, mark in checked.fingerprints:
            counted = self._seen.get(mark, 0)
            if counted & bit:
                standing.coverage[source].checked -= 1
                standing.repeats[source] += 1
            elif counted or len(self._seen) < _MOST_REMEMBERED:
                self._seen[mark] = counted | bit
