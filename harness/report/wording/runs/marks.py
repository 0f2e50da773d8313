"""How a solution did on the problem's own tests. Saved findings differ from run to run, and so count for no mark."""

from typing import NamedTuple

from harness.inputs.case import SAVED
from harness.model import Verdict
from harness.record import Mark, RunRecord, SolutionResult


class Counts(NamedTuple):
    passed: int
    failed: int
    total: int

    @property
    def unchecked(self) -> int:
        return self.total - self.passed - self.failed


def _own(solution: SolutionResult) -> list[Mark]:
    return [mark for mark in solution.tests if not mark.name.startswith(f"{SAVED}/")]


def counts(solution: SolutionResult, record: RunRecord) -> Counts | None:
    """None where it stopped at a failure or was not judged, since a count would then pass for a mark."""
    verdicts = [mark.verdict for mark in _own(solution)]
    if not record.own_tests or record.fault:
        return None
    if solution.verdict is Verdict.CE:
        return Counts(0, record.own_tests, record.own_tests)
    passed = verdicts.count(Verdict.AC)
    if solution.verdict is None and passed < len(verdicts):  # It is only assumed to fail.
        return None
    found = Counts(passed, len(verdicts) - passed, record.own_tests)
    is_whole = not found.unchecked or (solution.ran_every_test and not record.interrupted)
    return found if is_whole else None


def tests_passed(solution: SolutionResult, record: RunRecord) -> str:
    if (found := counts(solution, record)) is None:
        return ""
    return f"{found.passed:,} of {found.total:,}" + (f", {found.unchecked:,} unchecked" if found.unchecked else "")


def failing_test(solution: SolutionResult) -> str:
    """The first. A saved finding is named only if no test fails."""
    return next((mark.name for mark in [*_own(solution), *solution.tests] if mark.verdict is not Verdict.AC), "")
