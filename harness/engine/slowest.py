"""The steps of `slowest`: search for the valid case that costs each solution most, from measured time alone."""

import time
from collections.abc import Sequence
from concurrent.futures import FIRST_EXCEPTION, wait
from dataclasses import replace

from harness.engine.ascent import Ascent
from harness.engine.contestant import Contestant
from harness.engine.job import Job
from harness.engine.leaderboard import Candidate
from harness.engine.options import DEFAULT_SECONDS
from harness.engine.session import Session
from harness.engine.stopwatch import Stopwatch
from harness.engine.stored import load_stored
from harness.engine.stream import Chunk, derive_seed, streamed_generators
from harness.engine.supply import Start, known_starts, make
from harness.engine.sweep import Solved
from harness.engine.vote import Against
from harness.files import as_unicode
from harness.model import HarnessError
from harness.record import Slowest

_SEARCH_SHARE = 0.93
"""The rest of the budget is for timing the finalists."""
_FINALISTS = 4
_TRIVIAL_AMONG = 8


def slowest(job: Job) -> None:
    session = job.session
    problem, options = session.problem, session.options
    job.build()
    stored = load_stored(problem, options.out, shipped=options.shipped)
    job.record.notes += stored.complaints
    if not stored.units and not problem.generators:
        raise HarnessError("this problem has no tests and no generator, so there is nothing to time")
    starts = known_starts(session, stored.units)
    checked = problem.has_reference or not problem.generators
    if not checked:
        job.unfinished = "There is no reference, so it is called neither right nor wrong."
    for contestant in job.contestants:
        if not checked:
            contestant.judge = replace(contestant.judge, problem=Against(problem, None))
        _search(session, contestant, starts)
    job.polish(shrink=True)


def _search(session: Session, contestant: Contestant, starts: Sequence[Start]) -> None:
    """Even after an interrupt, the contestant keeps the slowest case that was found."""
    seconds = session.options.seconds or DEFAULT_SECONDS
    if (trivial := _trivial_case(session, contestant, starts)) is None:
        return
    deadline = time.monotonic() + seconds
    ascent = Ascent(session, contestant, starts, _SEARCH_SHARE * seconds)
    watch = ascent.begin(*trivial)
    try:
        _climb(session, contestant, ascent)
        winner = None if ascent.referee.past_limit else _confirm(ascent, watch, deadline)
    except KeyboardInterrupt:
        session.stop()
        _crown(session, ascent, watch, None)
        raise
    _crown(session, ascent, watch, winner)
    if ascent.starts and not ascent.referee.past_limit and not session.problem.can_mutate:
        contestant.notes.append(f"Time ran out before {len(ascent.starts)} of the stored cases; raise --time.")


def _trivial_case(session: Session, contestant: Contestant, starts: Sequence[Start]) -> Solved | None:
    """The smallest of the samples or, with none, of a few other cases. None if the solution takes none of them."""
    problem = session.problem
    pool = [Solved(source, solve()) for source, solve in starts if source == "samples"]
    for generator in streamed_generators(problem, None)[: 0 if pool else 1]:
        count = min(generator.chunk, _TRIVIAL_AMONG)
        chunk = Chunk(generator.name, derive_seed(session.options.seed, "trivial"), count, count)
        pool = [Solved(generator.name, make(session, chunk))]
    pool = pool or [Solved(source, solve()) for source, solve in starts[-1:]]
    singles = [Solved(source, block[at : at + 1]) for source, block in pool for at in range(len(block))]
    taken = [each for each in singles if len(contestant.takes(each.block))]
    return min(taken, key=lambda each: problem.size(each.block.cases[0]), default=None)


def _climb(session: Session, contestant: Contestant, ascent: Ascent) -> None:
    seeds = [derive_seed(session.options.seed, "slowest", core) for core in range(session.options.jobs)]
    running = {session.threads.submit(ascent.work, seed) for seed in seeds}
    while running:
        session.progress(f"seeking the slowest case of {contestant.name}", ascent.fraction, contestant.cases)
        done, running = wait(running, 0.2, FIRST_EXCEPTION)
        for future in done:
            future.result()


def _confirm(ascent: Ascent, watch: Stopwatch, deadline: float) -> Candidate:
    """Time the leaders with nothing else running, dropping the faster half each round, while there is time."""
    ranked = ascent.board.ranked()
    finalists = [replace(each, times=[]) for each in ranked[:_FINALISTS] if each.seconds >= ranked[0].seconds / 2]
    while True:
        for index, finalist in enumerate(finalists):
            if index == 0 or time.monotonic() < deadline:
                watch.inspect = ascent.referee.inspector(finalist.source)
                finalist.times.append(watch.time(finalist.block))
        finalists = sorted((each for each in finalists if each.times), key=lambda each: each.seconds, reverse=True)
        if len(finalists) == 1 or time.monotonic() > deadline:
            break
        finalists = finalists[: len(finalists) // 2]
    winner = finalists[0]
    if winner.seconds < watch.signal:
        # It was timed by repeats, but the report's worst time and memory are those of a case by itself.
        ascent.referee.inspector(winner.source)(watch.contestant.judge.run(winner.block, alone=True))
    return winner


def _crown(session: Session, ascent: Ascent, watch: Stopwatch, winner: Candidate | None) -> None:
    """With no winner, as after an interrupt, no program is started."""
    problem, contestant = session.problem, watch.contestant
    answer: str | None
    if lead := ascent.referee.past_limit:
        source, block, answer = lead.source, lead.trial.block, lead.trial.expected
        seconds = lead.trial.execution.cpu_seconds
    else:
        best = winner or ascent.board.ranked()[0]
        source, block = best.source, best.block
        answer = contestant.judge.problem.expected(block) if winner or block.answers else None
        # Where a case cannot be repeated enough, nothing tells its start-up from its work.
        is_resolved = contestant.judge.problem.batchable and best.seconds >= watch.resolution(block)
        seconds = best.seconds + (0 if is_resolved else watch.startup)
    is_stored = source in ("samples", "shipped") and not problem.generators
    if problem.has_reference and answer is not None and not is_stored:
        contestant.slowest_test = (problem.join(block.cases), answer)
    contestant.slowest = Slowest(
        input=as_unicode(problem.join(block.cases)),
        cpu_seconds=seconds,
        size=problem.size(block.cases[0]),
        source=as_unicode(source),
        measured=contestant.cases,
        picture=problem.draw(block.cases[0]),
    )
