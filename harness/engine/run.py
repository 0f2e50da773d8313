"""The steps of `run` and of `regress`."""

import math
from collections.abc import Sequence

from harness.engine.crosscheck import Crosscheck, measure_agreement, try_counterexamples
from harness.engine.job import Job
from harness.engine.options import DEFAULT_SECONDS
from harness.engine.search import Search
from harness.engine.stored import load_stored
from harness.engine.stream import chunk_of, streamed_generators
from harness.engine.sweep import Unit
from harness.engine.timing import TimingPass
from harness.model import HarnessError
from harness.problem import Block, Problem

_BUILT_IN_SECONDS = 1.5
"""The default budget for each of a problem's own solutions, when all of them run."""
_MOST_TIMING_SECONDS = 2.5
_AUDITED_CASES = 24


def run(job: Job) -> None:
    session = job.session
    problem, options = session.problem, session.options
    generators = streamed_generators(problem, options.generator)
    audited = session.threads.submit(session.compute, _audit_generated, options.seed)
    job.build()
    seconds = options.seconds or (DEFAULT_SECONDS if options.solutions else _BUILT_IN_SECONDS)
    for contestant in job.contestants:
        contestant.budget = math.inf if options.cases and not options.seconds else seconds
    search = Search(session, job.contestants, [] if options.generator else _stored_units(job))
    if not search.stored and not problem.generators:
        raise HarnessError("this problem has no tests and no generator, so there is nothing to check")
    if options.generator:
        search.one_generator(options.generator)
    else:
        search.everything()
    audited.result()
    if options.timing and not options.generator and search.standing and problem.generators:
        # Timing runs one program at a time, so a crowd of solutions shares the time that eight would get.
        seconds_each = min(0.4 * seconds, _MOST_TIMING_SECONDS) * min(8 / len(search.standing), 1)
        timing = TimingPass(session, search.standing, seconds_each)
        job.record.outliers = timing.run(search.large, search.small_sample)
    job.polish(shrink=True)
    if len(job.contestants) > 1:
        if generators and not options.generator:
            try_counterexamples(session, job.contestants)
            job.polish(shrink=True)
        session.progress("comparing the solutions", None, sum(each.cases for each in job.contestants))
        job.record.groups = Crosscheck(session, job.contestants).group_and_answer()
        if common := [block for _, block in search.small_sample]:
            job.record.agreement = measure_agreement(session, job.contestants, Block.chain(common))


def regress(job: Job) -> None:
    job.build()
    for contestant in job.contestants:
        contestant.thorough = True
    units = _stored_units(job)
    if not units:
        raise HarnessError(
            " ".join(["there is no stored test to replay; `harness run` saves them.", *job.record.notes])
        )
    Search(job.session, job.contestants, units).replay()
    job.polish(shrink=False)
    if len(job.contestants) > 1:
        job.record.groups = Crosscheck(job.session, job.contestants).group_and_answer()


def _stored_units(job: Job) -> Sequence[Unit]:
    options = job.session.options
    stored = load_stored(job.session.problem, options.out, shipped=options.shipped)
    job.record.notes += stored.complaints
    return stored.units


def _audit_generated(problem: Problem, seed: int) -> None:
    if problem.pure_python:
        for generator in streamed_generators(problem, None)[:1]:
            problem.audit(chunk_of(generator, seed, 0).cases(problem)[:_AUDITED_CASES])
