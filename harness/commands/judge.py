"""What `run`, `regress` and `slowest` share: a record comes out however their steps end."""

import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from datetime import datetime
from importlib import import_module

from harness.commands.findings import Findings
from harness.commands.fixes import look_for_fixes
from harness.files import write_atomically
from harness.judging.options import Options
from harness.judging.session import Progress, Session, open_session
from harness.judging.solutions import find_solutions
from harness.model import HarnessError, JuryFault
from harness.problems import Target
from harness.record import Command, RunRecord
from harness.report.results import record_of
from harness.search.history import update_history
from harness.search.homes import find_homes

Steps = Callable[[Session, Findings], None]
Early = Callable[[RunRecord], None]
"""Is shown the record so far, whenever a finding is ready."""


def judge(
    command: Command, target: Target, options: Options, progress: Progress | None = None, early: Early | None = None
) -> RunRecord:
    steps: Steps = getattr(import_module(f"harness.commands.{command}"), command)
    with open_session(target, options, progress) as session:
        return carry_out(session, command, steps, early)


def _write_out_spec(session: Session) -> None:
    problem = session.problem
    if problem.drafted_spec:
        path = session.options.out / "specs" / f"{problem.id}.spec"
        try:
            if not path.exists():  # Its name follows its text, so any difference is the user's edit.
                write_atomically(path, problem.drafted_spec)
            problem.notes.append(f"To correct that spec, edit {path} and add it with --spec.")
        except HarnessError as error:
            problem.notes.append(str(error))


@contextmanager
def _headers_last(session: Session) -> Iterator[None]:
    """Nobody waits for a header to be precompiled before the finding, unless other solutions gain by it."""
    if len(session.ledger.files) > 1:
        yield
        return
    with session.bench.builder.postponing_headers() as jobs:
        yield
    for job in jobs:
        session.progress("precompiling a header, for faster builds from now on")
        job()


def carry_out(session: Session, command: Command, steps: Steps, early: Early | None = None) -> RunRecord:
    ledger, started, began = session.ledger, datetime.now().astimezone(), time.monotonic()

    def record_so_far() -> RunRecord:
        return record_of(session, command, started, time.monotonic() - began)

    def announce() -> None:
        if early:
            record, ready = record_so_far(), {each.solution.name for each in ledger.standings if each.has_finding}
            for result in record.solutions:
                if result.name not in ready:
                    result.verdict, result.findings = None, []
            early(record)

    findings = Findings(session, announce)
    ledger.files = list(map(session.problem.as_submitted, find_solutions(session)))
    _write_out_spec(session)
    try:
        find_homes(session)
        with _headers_last(session):
            steps(session, findings)
        look_for_fixes(session, command)
    except KeyboardInterrupt:
        session.stop()
        ledger.interrupted = True
        findings.salvage()
    except JuryFault as fault:
        session.stop()
        ledger.fault = fault
    for standing in ledger.standings:
        if ledger.fault:
            # What a second opinion has borne out, and is already saved, does not hang on this fault.
            standing.failures = [failure for failure in standing.failures if failure.saved_as]
        elif standing.test_results:
            try:
                regression = update_history(session, standing)
                standing.regression = regression if command == "regress" else None
            except HarnessError as error:
                ledger.lose(error)
    return record_so_far()
