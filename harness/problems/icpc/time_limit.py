"""The time limit of a package that states none, by the format's rule: a multiple of the slowest accepted submission."""

import math
from collections.abc import Iterator, Sequence
from functools import partial

from msgspec import structs

from harness.demands import Demand, Timed, TimeRule
from harness.execution import Builder, CompileError, Program, Runner
from harness.files import read_text
from harness.graders.grader import Grader
from harness.graders.interactive import InteractiveGrader
from harness.inputs.case import SHIPPED, Batch, Case, Origin
from harness.model import Execution, HarnessError, Limits, Verdict
from harness.problem import SolutionFile
from harness.problems.icpc.data import Test
from harness.problems.icpc.package import Package

_SECONDS_EACH = 2
"""Where they are run only to be timed, all but the slowest submission get no further test after this much."""
_LONGEST_RUN = 20


def time_rule(
    package: Package, tests: Sequence[Test], stated: Limits, grader: Grader, builder: Builder, runner: Runner
) -> TimeRule:
    patient = structs.replace(stated, seconds=_LONGEST_RUN)

    def times_of(submission: SolutionFile, bounds: Sequence[Demand]) -> Iterator[Timed]:
        """The largest tests first."""
        try:
            program = builder.build(submission.path, extra_sources=submission.extra_sources)
        except (CompileError, HarnessError):
            return
        for test in sorted(tests, key=lambda test: -test.input.stat().st_size):
            if any(bound.covers(test.name) for bound in bounds):
                execution = _run(program, test, patient, grader, runner)
                if stand_in := program.stand_in(execution):
                    execution = _run(stand_in, test, patient, grader, runner)
                if execution.verdict is Verdict.TLE:
                    return
                yield execution.cpu_seconds, submission.name, test.name

    def measure() -> list[Timed]:
        runs = {file.name: times_of(file, bounds) for file, bounds in timed}
        times = []
        for run in runs.values():
            spent = 0.0
            while spent < _SECONDS_EACH and (each := next(run, None)):
                times.append(each)
                spent += each[0]
        return [*times, *runs[max(times)[1]]] if times else []

    timed = [(file, bounds) for file, bounds in package.timed if not file.obstacle]
    return TimeRule({file.name: bounds for file, bounds in timed}, patient, measure, partial(_limits, package, stated))


def _limits(package: Package, stated: Limits, times: Sequence[Timed]) -> Limits:
    assert package.manifest
    seconds, basis = stated.seconds, "no accepted submission could be timed"
    if times:
        slowest, name, test = max(times)
        step, factor = package.manifest.limits.time_resolution, package.manifest.time_factor
        seconds = max(1, math.ceil(slowest * factor / step)) * step
        basis = f"{factor:g} times the {slowest:.2f} s of {name} on {test}, rounded up"
    package.notes.append(f"The package states no time limit: {seconds:g} s ({basis}), unless --time-limit is given.")
    return structs.replace(stated, seconds=seconds)


def _run(program: Program, test: Test, limits: Limits, grader: Grader, runner: Runner) -> Execution:
    text = read_text(test.input)
    if not isinstance(grader, InteractiveGrader):
        return runner.run(program, text, limits)
    batch = Batch([Case(text, Origin(SHIPPED, test.name))], [read_text(test.answer)] if test.answer else None)
    return grader.grade(runner, program, limits, batch).execution
