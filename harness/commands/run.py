"""`harness run`."""

import math

from harness.commands.findings import Findings
from harness.commands.rivals import describe_dispute, make_rivals
from harness.judging.options import DEFAULT_SECONDS
from harness.judging.session import Session
from harness.judging.solutions import build_solutions
from harness.judging.tasks import Bench
from harness.model import HarnessError
from harness.search.crosscheck import Crosscheck, try_counterexamples
from harness.search.order import search, search_with
from harness.search.recipes import chunk_of
from harness.search.saved import stored_tests
from harness.timing.summary import time_solutions

_OWN_SOLUTIONS_SECONDS = 1.5
"""The default budget for each of a problem's own solutions, when all of them run."""
_MOST_TIMING_SECONDS = 3.0
_AUDITED_CASES = 24


def run(session: Session, findings: Findings) -> None:
    problem, options, ledger = session.problem, session.options, session.ledger
    stored = [] if options.generator else stored_tests(session)
    if options.generator:
        problem.generator(options.generator)  # A wrong name is refused before anything is built.
    elif not stored and not problem.generators:
        raise HarnessError("this problem has no tests and no generator, so there is nothing to check")
    ledger.has_answers = problem.grader.has_reference or not problem.generators
    audit = session.submit(_audit_some, options.seed)
    build_solutions(session)
    if not ledger.has_answers and len(ledger.standings) > 1:
        make_rivals(session)
    seconds = options.seconds or (DEFAULT_SECONDS if options.solutions else _OWN_SOLUTIONS_SECONDS)
    for standing in ledger.standings:
        standing.budget = math.inf if options.cases and not options.seconds else seconds

    session.on_news = findings.keep_up
    if options.generator:
        search_with(session, options.generator)
    else:
        search(session, stored)
    session.result(audit)
    findings.finish()
    if disputed := ledger.disputed or ledger.disputed_when_joined:
        describe_dispute(session, disputed)
        return
    if options.timing and not options.generator and ledger.unbeaten:
        # A crowd of solutions shares the time that eight would get.
        share = min(options.seconds or math.inf, _MOST_TIMING_SECONDS) * min(8 / len(ledger.unbeaten), 1)
        time_solutions(session, stored, share)
        findings.finish()
    if len(ledger.standings) > 1:
        _compare(session, findings)


def _compare(session: Session, findings: Findings) -> None:
    if session.problem.generators and not session.options.generator:
        try_counterexamples(session)
        findings.finish()
    session.progress("comparing the solutions")
    crosscheck = Crosscheck(session)
    crosscheck.group_and_answer()
    if session.ledger.has_answers:
        crosscheck.measure_agreement()


def _audit_some(bench: Bench, seed: int) -> None:
    problem = bench.problem
    if problem.grader.audits_cheaply:
        cases = chunk_of(problem.small_generators[0], seed).cases(problem)
        problem.grader.audit(problem.grader.solve(cases[:_AUDITED_CASES]))
