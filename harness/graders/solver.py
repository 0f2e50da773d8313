"""Grading by a Python function that answers many cases at once, with no process to start."""

from collections.abc import Callable, Sequence

from harness.graders.grader import Grader
from harness.graders.rules import ByTokens
from harness.inputs.case import Batch, Case
from harness.inputs.framing import Framing


class SolverGrader(Grader):
    has_reference = True
    screens = False
    audits_cheaply = True

    def __init__(
        self, framing: Framing, answers: Callable[[Sequence[str]], list[str]], audit: Callable[[Sequence[str]], None]
    ) -> None:
        super().__init__(framing, ByTokens())
        self._answers, self._audit = answers, audit

    def solve(self, cases: Sequence[Case]) -> Batch:
        return Batch(cases, self._answers([case.text for case in cases]))

    def audit(self, batch: Batch) -> None:
        self._audit(batch.texts)
