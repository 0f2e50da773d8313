"""The wrong solutions and the accepted one, and running a program on the tests as a judge would."""

import math
import time
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from harness.execution import CompileError
from harness.files import decode, read_bytes, read_text
from harness.inputs.case import SHIPPED, Batch, Case, Origin
from harness.judging.judge import Solution
from harness.judging.session import Session
from harness.judging.solutions import build_solutions, find_solutions
from harness.judging.tasks import Bench
from harness.model import HarnessError, Verdict
from harness.problem import Problem, SolutionFile, StoredTest
from harness.search.stored import Stored

_QUICKEST_FIRST = ("cpp", "c", "python", "java")
_MOST_CANDIDATES = 3


class OutOfTime(Exception):
    pass


class Failed(NamedTuple):
    test: str
    verdict: Verdict


def known_wrong(session: Session) -> list[Solution]:
    return build_wrong(session, are_needed=True)


def build_wrong(session: Session, *, are_needed: bool) -> list[Solution]:
    """The solutions that the options name or, with none named, all those of the problem that are meant to fail."""
    if session.options.solutions:
        return _built(session, find_solutions(session), are_needed=True)
    files = [file for file in session.problem.solutions if Verdict.AC not in file.verdicts]
    if not files and are_needed:
        raise HarnessError(f"problem {session.problem.id} has no known-wrong solution: name one with --solution")
    return _built(session, files, are_needed=are_needed)


def _built(session: Session, files: Sequence[SolutionFile], *, are_needed: bool) -> list[Solution]:
    """Unless all are needed, one that cannot be built is left out with a note."""
    ledger = session.ledger
    ledger.files, ledger.standings, ledger.unbuilt = list(files), [], {}
    try:
        if files:
            build_solutions(session)
    except HarnessError:
        if are_needed or not ledger.unbuilt:
            raise
    for file, error in ledger.unbuilt.items():
        is_broken = isinstance(error, CompileError)
        if are_needed:
            raise HarnessError(f"{file.path} does not compile:\n{error}") if is_broken else error
        ledger.notes[f"{file.name} was left untried: {'it does not compile' if is_broken else error}."] = None
    return [standing.solution for standing in ledger.standings]


def choose_accepted(session: Session, named: Path | None) -> Solution | None:
    """The first candidate that passes every test."""
    session.progress("running the accepted solution on the tests")
    for file in [SolutionFile(named.name, named)] if named else _candidates(session):
        for solution in _built(session, [file], are_needed=bool(named)):
            if not (failed := session.result(session.submit(failed_test, solution, session.problem.tests))):
                return solution
            complaint = f"{file.name} should be accepted, but gets {failed.verdict} on the test {failed.test}"
            if named:
                raise HarnessError(complaint)
            if file.verdicts or failed.verdict is Verdict.WA:  # A reference may well be too slow.
                session.ledger.notes[f"{complaint}: check both."] = None
    session.ledger.notes["No edits were tried: name a solution that passes the tests with --accepted."] = None
    return None


def _candidates(session: Session) -> Iterator[SolutionFile]:
    def slowness(file: SolutionFile) -> tuple[int, float]:
        language = session.bench.builder.language_of(file.path)
        return _QUICKEST_FIRST.index(language) if language in _QUICKEST_FIRST else 99, file.seconds or 0

    own = []
    for file in session.problem.solutions:
        if file.verdicts == (Verdict.AC,) and not (file.tolerated or file.library or file.max_size or file.obstacle):
            own.append(file)
    yield from sorted(own, key=slowness)[:_MOST_CANDIDATES]
    reference = session.problem.grader.oracle
    if reference and not any(file.path == reference.source for file in own):
        yield SolutionFile(reference.source.name, reference.source)


def whole_input(problem: Problem, test: StoredTest) -> Batch:
    """The file as one case, held to the answer beside it: what is rated is the files, and not the reference."""
    origin = Origin(SHIPPED, test.name)
    if test.answer is None:
        return next(Stored(test, origin).batches(problem))
    text = decode(read_bytes(test.input)) if test.verbatim else read_text(test.input)
    return Batch([Case(text, origin)], [read_text(test.answer)], verbatim=text)


def failed_test(
    bench: Bench, solution: Solution, tests: Sequence[StoredTest], deadline: float = math.inf
) -> Failed | None:
    """The first. With a deadline, a time-out is not worth a second run."""
    judge = bench.judge(solution)
    for test in tests:
        if time.monotonic() > deadline:
            raise OutOfTime
        trial = (judge.settle if math.isinf(deadline) else judge.run)(whole_input(bench.problem, test))
        if trial.failed:
            return Failed(test.name, trial.verdict)
    return None
