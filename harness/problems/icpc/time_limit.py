"""The time limit of a package that states none, by the format's rule: a multiple of the slowest accepted submission."""

import math
from collections.abc import Sequence
from functools import partial
from platform import node

from msgspec import json, structs

from harness.demands import Demand, Timed, TimeRule
from harness.execution import Builder, CompileError, Program, Runner
from harness.execution.build.caching.cache import BuildCache, Manifest, digest
from harness.execution.build.caching.dependencies import stamp
from harness.files import read_text
from harness.graders.grader import Grader
from harness.graders.interactive import InteractiveGrader
from harness.inputs.case import SHIPPED, Batch, Case, Origin
from harness.model import Execution, HarnessError, Limits, Verdict
from harness.problem import SolutionFile
from harness.problems.icpc.data import Test
from harness.problems.icpc.package import Package

_LONGEST_RUN = 20


def time_rule(
    package: Package, tests: Sequence[Test], stated: Limits, grader: Grader, builder: Builder, runner: Runner
) -> TimeRule:
    patient = structs.replace(stated, seconds=_LONGEST_RUN)

    def slowest_of(submission: SolutionFile, bounds: Sequence[Demand]) -> Timed | None:
        """On every test that counts, as in a run of the whole package. That is slow, so the result is kept."""
        try:
            program = builder.build(submission.path, extra_sources=submission.extra_sources)
        except (CompileError, HarnessError):
            return None
        own = [test for test in tests if any(bound.covers(test.name) for bound in bounds)]
        files = [(test.name, stamp(test.input), test.answer and stamp(test.answer)) for test in own]
        talker = _version(grader.interactor.jury.program) if isinstance(grader, InteractiveGrader) else None
        cache, key = BuildCache(), "timed-" + digest([_version(program), patient, files, talker, node()])
        if manifest := cache.find(key):
            seconds, name = json.decode(manifest.description, type=tuple[float, str])
            return seconds, submission.name, name
        times, endings = [], set()
        for test in own:
            execution = _run(program, test, patient, grader, runner)
            if stand_in := program.stand_in(execution):
                execution = _run(stand_in, test, patient, grader, runner)
            if execution.verdict is Verdict.TLE:
                break
            times.append((execution.cpu_seconds, test.name))
            endings.add(execution.verdict)
        if not times:
            return None
        seconds, name = max(times)
        # A crash cuts a time short, and its cause, such as a missing module, may be mended with no change to the key.
        if endings <= {Verdict.AC, *submission.verdicts}:
            with cache.draft() as draft:
                (draft / "times").mkdir()
                cache.publish(key, draft / "times", Manifest(json.encode([seconds, name]), {}))
        return seconds, submission.name, name

    def measure() -> list[Timed]:
        return [slowest for file, bounds in timed if (slowest := slowest_of(file, bounds))]

    timed = [(file, bounds) for file, bounds in package.timed if not file.obstacle]
    return TimeRule({file.name: bounds for file, bounds in timed}, patient, measure, partial(_limits, package, stated))


def _version(program: Program) -> object:
    """A build is named by its sources, but Python reads its neighbouring modules where they lie."""
    return program.template, program.values, [stamp(file) for file in program.own_files]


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
