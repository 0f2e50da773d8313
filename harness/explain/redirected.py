"""A `freopen` that was left in, or another use of named files where the judge gives streams."""

from dataclasses import dataclass

from harness.execution import with_named_files
from harness.explain.inquiry import Inquiry
from harness.judging.judge import Evidence
from harness.model import HarnessError


@dataclass(frozen=True)
class Redirected(Evidence):
    hazard: str


@dataclass(frozen=True)
class UsesFiles(Evidence):
    inputs: tuple[str, ...]
    """Empty if it only writes one."""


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


def explain_files(inquiry: Inquiry) -> UsesFiles | None:
    """It prints nothing, and is seen to use a file."""
    failure = inquiry.failure
    program = failure.solution.program
    if failure.trial.output.strip() or failure.trial.dialogue or failure.doubt or program.named_files:
        return None
    try:
        files = with_named_files(program, inquiry.bench.runner, if_unsure=False).named_files
    except HarnessError:
        return None
    return UsesFiles(files.inputs) if files else None
