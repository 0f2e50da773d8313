"""Trying one mutant: against a run of the harness, or against a folder of tests."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from enum import StrEnum
from pathlib import Path
from tempfile import TemporaryDirectory

from harness.engine.job import Job
from harness.engine.run import run
from harness.launch import Target, open_problem, open_session

from benchmarks.mutants.catalogue import Mutant
from harness.execution import CompileError, Program, Runner
from harness.files import read_text
from harness.judging.options import Options
from harness.model import HarnessError, Scope, Verdict
from harness.problem import Problem


class Fate(StrEnum):
    CAUGHT = "caught"
    UNSPECIFIED = "unspecified only"
    EQUIVALENT = "equivalent"
    MISSED = "missed"
    UNBUILT = "does not compile"


@dataclass(frozen=True)
class Outcome:
    mutant: Mutant
    fate: Fate
    detail: str = ""


class _UnshrunkJob(Job):
    """Shrinking takes most of the time, and cannot undo a catch. It can turn an unspecified finding into one."""

    def polish(self, *, shrink: bool) -> None:
        if not all(contestant.valid_leads for contestant in self.contestants):
            super().polish(shrink=shrink)


def hunt(mutant: Mutant, options: Options) -> Outcome:
    """The steps of `harness run` on this mutant alone, so that no other one's counterexample can help."""
    with TemporaryDirectory() as folder:
        own = replace(options, solutions=(str(mutant.write(Path(folder))),), out=Path(folder, "reports"))
        with open_session(Target(mutant.problem), own) as session:
            record = _UnshrunkJob(session, "run").carry_out(run)
    (result,) = record.solutions
    if record.interrupted:
        raise KeyboardInterrupt
    if result.verdict is None:
        raise HarnessError(f"{mutant.name} got no verdict: {record.fault or ' '.join(result.notes)}")
    if result.verdict is Verdict.CE:
        return Outcome(mutant, Fate.UNBUILT)
    if valid := [finding for finding in result.findings if finding.scope is Scope.VALID]:
        return Outcome(mutant, Fate.CAUGHT, f"{valid[0].verdict} from {valid[0].source}")
    if result.findings:
        return Outcome(mutant, Fate.UNSPECIFIED, "; ".join(finding.open_point for finding in result.findings))
    return _survivor(mutant, f"passed {result.cases:,} cases")


def tests_in(folder: Path) -> list[Path]:
    """The `.in` files at any depth, smallest first."""
    tests = sorted(folder.rglob("*.in"), key=lambda path: (path.stat().st_size, path))
    if not tests:
        raise HarnessError(f"{folder} holds no .in file")
    return tests


def first_failure(problem: Problem, runner: Runner, program: Program, tests: Sequence[Path]) -> str:
    """The verdict and name of the first test that the program fails, each being fed as it is; "" if it passes all."""
    for test in tests:
        text, answer = read_text(test), read_text(test.with_suffix(".ans"))
        execution = runner.run(program, text, problem.limits)
        if execution.verdict is not Verdict.AC:
            return f"{execution.verdict} on {test.name}"
        if problem.objection(text, answer, execution.stdout) is not None:
            return f"{Verdict.WA} on {test.name}"
    return ""


def replay(mutant: Mutant, tests: Sequence[Path]) -> Outcome:
    with TemporaryDirectory() as folder, open_problem(Target(mutant.problem)) as (problem, builder, runner):
        try:
            program = builder.build(mutant.write(Path(folder)))
        except CompileError:
            return Outcome(mutant, Fate.UNBUILT)
        failure = first_failure(problem, runner, program, tests)
    return Outcome(mutant, Fate.CAUGHT, failure) if failure else _survivor(mutant, "passed every test")


def _survivor(mutant: Mutant, detail: str) -> Outcome:
    return Outcome(mutant, Fate.EQUIVALENT if mutant.argument else Fate.MISSED, detail)
