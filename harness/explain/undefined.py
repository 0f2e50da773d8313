"""Undefined behaviour in C or C++."""

import re
from dataclasses import dataclass

from harness.execution import sanitizer_report
from harness.explain.inquiry import Inquiry, Located
from harness.model import Verdict


@dataclass(frozen=True)
class SanitizerReport(Located):
    report: str


@dataclass(frozen=True)
class BuildMatters(Located):
    build: str
    unset_read: str
    """The compiler's guess at the variable and its line."""


def explain_crash(inquiry: Inquiry) -> SanitizerReport | None:
    failure = inquiry.failure
    return _sanitized(inquiry) if failure.solution.build or failure.verdict is Verdict.RE else None


def explain_wrong_answer(inquiry: Inquiry) -> SanitizerReport | None:
    """An overflow or an index out of bounds need not crash."""
    failure = inquiry.failure
    return _sanitized(inquiry) if failure.verdict is Verdict.WA and not failure.solution.build else None


def explain_build(inquiry: Inquiry) -> BuildMatters | None:
    solution = inquiry.failure.solution
    guess = solution.program.unset_read
    return BuildMatters(solution.build, guess, lines=_line_in(guess, inquiry)) if solution.build else None


def _sanitized(inquiry: Inquiry) -> SanitizerReport | None:
    solution, trial = inquiry.failure.solution, inquiry.failure.trial
    execution = trial.execution
    if solution.build != "sanitized":
        if (sanitized := inquiry.bench.special_build(solution, "sanitized")) is None:
            return None
        execution = inquiry.bench.judge(sanitized).within(solution.limits.seconds).execute(trial.input)
    report = sanitizer_report(execution.stderr, solution.program.source)
    return SanitizerReport(report, lines=_line_in(report, inquiry)) if report else None


def _line_in(report: str, inquiry: Inquiry) -> tuple[int, ...]:
    place = re.search(rf" at {re.escape(inquiry.failure.solution.program.source.name)}:(\d+)", report)
    return (int(place[1]),) if place else ()
