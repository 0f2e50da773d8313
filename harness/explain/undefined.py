"""Undefined behaviour in C or C++."""

from dataclasses import dataclass

from harness.execution import sanitizer_report
from harness.explain.inquiry import Inquiry
from harness.judging.judge import Evidence
from harness.model import Verdict

_NEEDS_SIZE = 200


@dataclass(frozen=True)
class SanitizerReport(Evidence):
    report: str


@dataclass(frozen=True)
class BuildMatters(Evidence):
    build: str
    unset_read: str
    """The compiler's guess at the variable and its line."""


def explain_crash(inquiry: Inquiry) -> SanitizerReport | None:
    failure = inquiry.failure
    return _sanitized(inquiry) if failure.solution.build or failure.verdict is Verdict.RE else None


def explain_large_input(inquiry: Inquiry) -> SanitizerReport | None:
    """A wrong answer that stays long when shrunk smells of an array that is too small."""
    trial = inquiry.failure.trial
    return _sanitized(inquiry) if trial.verdict is Verdict.WA and len(trial.input) > _NEEDS_SIZE else None


def explain_build(inquiry: Inquiry) -> BuildMatters | None:
    solution = inquiry.failure.solution
    return BuildMatters(solution.build, solution.program.unset_read) if solution.build else None


def _sanitized(inquiry: Inquiry) -> SanitizerReport | None:
    solution, trial = inquiry.failure.solution, inquiry.failure.trial
    execution = trial.execution
    if solution.build != "sanitized":
        if (sanitized := inquiry.bench.special_build(solution, "sanitized")) is None:
            return None
        execution = inquiry.bench.judge(sanitized).within(solution.limits.seconds).execute(trial.input)
    report = sanitizer_report(execution.stderr, solution.program.source)
    return SanitizerReport(report) if report else None
