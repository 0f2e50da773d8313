"""The time limit of a package that states none, by the format's rule: a multiple of the slowest accepted submission."""

import math
from collections.abc import Sequence

from msgspec import structs

from harness.execution import Builder, CompileError, Program, Runner
from harness.files import read_text
from harness.graders.grader import Grader
from harness.graders.interactive import InteractiveGrader
from harness.inputs.case import SHIPPED, Batch, Case, Origin
from harness.model import Execution, HarnessError, Limits, Verdict
from harness.problems.icpc.data import Test
from harness.problems.icpc.package import Package

_SECONDS_EACH = 2
"""A submission is timed on no further test once it has used this much."""
_LONGEST_RUN = 20


def infer_time_limit(
    package: Package, tests: Sequence[Test], fallback: Limits, grader: Grader, builder: Builder, runner: Runner
) -> tuple[float, str]:
    """The limit, and how it came about."""
    largest_first = sorted(tests, key=lambda test: -test.input.stat().st_size)
    patient = structs.replace(fallback, seconds=_LONGEST_RUN)
    timings = []
    for submission, bounds in package.timed:
        if submission.obstacle:
            continue
        try:
            program = builder.build(submission.path, extra_sources=submission.extra_sources)
        except (CompileError, HarnessError):
            continue
        spent = 0.0
        for test in largest_first:
            if not any(bound.covers(test.name) for bound in bounds):
                continue
            execution = _run(program, test, patient, grader, runner)
            if stand_in := program.stand_in(execution):
                execution = _run(stand_in, test, patient, grader, runner)
            if execution.verdict is not Verdict.TLE:
                timings.append((execution.cpu_seconds, submission.name, test.name))
            spent += execution.cpu_seconds + execution.idle_seconds
            if spent > _SECONDS_EACH:
                break
    if not timings or not (manifest := package.manifest):
        return fallback.seconds, "no accepted submission could be timed"
    slowest, name, test_name = max(timings)
    step = manifest.limits.time_resolution
    seconds = max(1, math.ceil(slowest * manifest.time_factor / step)) * step
    return seconds, f"{manifest.time_factor:g} times the {slowest:.2f} s of {name} on {test_name}, rounded up"


def _run(program: Program, test: Test, limits: Limits, grader: Grader, runner: Runner) -> Execution:
    text = read_text(test.input)
    if not isinstance(grader, InteractiveGrader):
        return runner.run(program, text, limits)
    batch = Batch([Case(text, Origin(SHIPPED, test.name))], [read_text(test.answer)] if test.answer else None)
    return grader.grade(runner, program, limits, batch).execution
