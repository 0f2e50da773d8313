"""Trying one mutant: against a run of the harness, or against a folder of tests."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from enum import StrEnum
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks.mutants.catalogue import Mutant
from harness.commands.findings import Findings
from harness.commands.judge import carry_out
from harness.commands.run import run
from harness.execution import CompileError, Program
from harness.files import decode, read_bytes, read_text
from harness.judging.options import Options
from harness.judging.session import Session, open_bench, open_session
from harness.judging.tasks import Bench
from harness.model import HarnessError, Scope, Verdict
from harness.problems import Target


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


def _run_unshrunk(session: Session, findings: Findings) -> None:
    """Shrinking takes most of the time, and cannot undo a catch. It can turn an unspecified finding into one."""
    run(session, _ShrunkWhenInDoubt(session, findings.announce))


class _ShrunkWhenInDoubt(Findings):
    def keep_up(self) -> None:
        """A valid failure needs no more work."""

    def finish(self) -> None:
        if self.session.ledger.unbeaten:
            super().finish()


def hunt(mutant: Mutant, options: Options) -> Outcome:
    """The steps of `harness run` on this mutant alone, so that no other one's counterexample can help."""
    with TemporaryDirectory() as folder:
        own = replace(options, solutions=(str(mutant.write(Path(folder))),), out=Path(folder, "reports"), fix_time=0)
        with open_session(Target(mutant.problem), own) as session:
            record = carry_out(session, "run", _run_unshrunk)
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


def first_failure(bench: Bench, program: Program, tests: Sequence[Path]) -> str:
    """The verdict and name of the first test that the program fails, each being fed as it is; "" if it passes all."""
    for test in tests:
        text, answer = decode(read_bytes(test)), read_text(test.with_suffix(".ans"))
        execution = bench.runner.run(program, text, bench.problem.limits)
        if execution.verdict is not Verdict.AC:
            return f"{execution.verdict} on {test.name}"
        if bench.problem.grader.rule.objection(text, answer, execution.stdout) is not None:
            return f"{Verdict.WA} on {test.name}"
    return ""


def replay(mutant: Mutant, tests: Sequence[Path]) -> Outcome:
    with TemporaryDirectory() as folder, open_bench(Target(mutant.problem)) as bench:
        try:
            program = bench.builder.build(mutant.write(Path(folder)))
        except CompileError:
            return Outcome(mutant, Fate.UNBUILT)
        failure = first_failure(bench, program, tests)
    return Outcome(mutant, Fate.CAUGHT, failure) if failure else _survivor(mutant, "passed every test")


def _survivor(mutant: Mutant, detail: str) -> Outcome:
    return Outcome(mutant, Fate.EQUIVALENT if mutant.argument else Fate.MISSED, detail)
