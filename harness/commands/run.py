"""`harness run`."""

import math

from harness.commands.findings import Findings
from harness.commands.rivals import describe_dispute, make_rivals
from harness.judging.options import DEFAULT_SECONDS
from harness.judging.session import Session
from harness.judging.solutions import build_solutions
from harness.judging.tasks import Bench
from harness.model import HarnessError
from harness.search.builds import SPECIAL_SHARE
from harness.search.crosscheck import Crosscheck, try_counterexamples
from harness.search.marking import postpone_time_limit
from harness.search.order import search, search_with
from harness.search.recipes import chunk_of
from harness.search.saved import stored_tests
from harness.timing.summary import time_solutions

_OWN_SOLUTIONS_SECONDS = 1.0
"""The default budget for each of a problem's own solutions, when all of them run."""
_MOST_TIMING_SECONDS, _TIMING_SHARE = 3.0, 1 / 6
_CROWD, _LEAST_SECONDS = 8, 0.8
"""By default, more solutions than this share the time that so many would get, but each gets some."""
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
    warming = [] if options.generator else [session.submit(_warm_up) for _ in range(session.lanes)]
    postpone_time_limit(session)
    build_solutions(session)
    session.results(warming if ledger.standings else [])
    if not ledger.has_answers and len(ledger.standings) > 1:
        make_rivals(session)
    timing_seconds = _share_out_time(session)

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
    if timing_seconds and ledger.unbeaten:
        time_solutions(session, stored, timing_seconds)
        findings.finish()
    if len(ledger.standings) > 1:
        _compare(session, findings)


def _share_out_time(session: Session) -> float:
    """Gives each solution its budget for the search, and returns that for timing."""
    options, standings = session.options, session.ledger.standings
    share = min(_CROWD / max(len(standings), 1), 1)
    timing = share * _MOST_TIMING_SECONDS if options.timing and not options.generator else 0
    searching = _OWN_SOLUTIONS_SECONDS
    if options.seconds or options.solutions:
        seconds = options.seconds or max(share * DEFAULT_SECONDS, _LEAST_SECONDS)
        timing = min(timing, _TIMING_SHARE * seconds)
        searching = seconds - timing
    for standing in standings:
        standing.budget = math.inf if options.cases and not options.seconds else searching
        if session.bench.builder.variants(standing.solution.file.path):
            standing.budget /= 1 + SPECIAL_SHARE
    return timing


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


def _warm_up(bench: Bench) -> None:
    """While the solution compiles, a user's generator has time to start."""
    for generator in bench.problem.small_generators:
        if generator.own:
            generator.own.program.seeds(0, 0)
