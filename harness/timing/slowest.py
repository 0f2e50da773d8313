"""One solution's slowest case: a climb, and then the leaders timed with nothing else running."""

import time
from collections.abc import Sequence
from dataclasses import replace

from harness.inputs.case import SAMPLES, SHIPPED, Batch
from harness.judging.checking import Checked, Checking
from harness.judging.judge import Solution
from harness.judging.ledger import Standing
from harness.judging.pace import Pace
from harness.judging.session import Session
from harness.judging.tasks import Bench
from harness.model import Picture
from harness.record import Slowest
from harness.search.order import solved
from harness.search.recipes import Recipe
from harness.search.saved import save_test
from harness.search.stored import LeftOut
from harness.timing.ascent import Ascent
from harness.timing.stopwatch import Stopwatch, Timed

_SEARCH_SHARE = 0.93
"""The rest of the budget is for timing the finalists."""
_FINALISTS = 4


def find_slowest(
    session: Session, standing: Standing, easy: Sequence[Recipe], starts: Sequence[Recipe], seconds: float
) -> None:
    """Even after an interrupt, the ledger keeps the slowest case that was found."""
    deadline, solution = time.monotonic() + seconds, standing.solution
    if (begun := session.result(session.submit(_begin, solution, easy))) is None:
        return
    startup, trivial, size, checked = begun
    session.ledger.enter(standing, checked)
    ascent = Ascent(session, standing, starts, startup, _SEARCH_SHARE * seconds)
    ascent.admit(trivial, size)
    try:
        ascent.run()
        if failure := ascent.past_limit:
            winner = Timed(failure.trial.batch, solution.limits.seconds, stopped=True)
        else:
            left = deadline - time.monotonic()
            winner, checked = session.result(
                session.submit(_confirm, solution, standing.pace, startup, ascent.leaders(), left)
            )
            session.ledger.enter(standing, replace(checked, failures=[] if standing.failed else checked.failures))
            standing.untimed_tests = 0 if session.problem.format.can_mutate else len(ascent.starts)
        _crown(session, standing, winner, *session.result(session.submit(_describe, winner.batch)))
    except KeyboardInterrupt:
        session.stop()
        leader = ascent.leaders()[0]
        answers = leader.batch.answers
        _crown(session, standing, leader, ascent.size_of(leader), answers[0] if answers else None, None)
        raise


def _begin(bench: Bench, solution: Solution, easy: Sequence[Recipe]) -> tuple[float, Timed, int, Checked] | None:
    """Learn the start-up from the smallest case of the first recipe that has one for this solution."""
    checking, size = Checking(bench.judge(solution), Pace()), bench.problem.format.size
    for recipe in easy:
        try:
            singles = checking.judge.takes(solved(bench, recipe)).singles()
        except LeftOut:
            continue
        if singles:
            trivial, watch = min(singles, key=lambda single: size(single.texts[0])), Stopwatch(checking, alone=True)
            watch.calibrate(trivial)
            return watch.startup, watch.time(trivial), size(trivial.texts[0]), checking.result
    return None


def _confirm(
    bench: Bench, solution: Solution, pace: Pace, startup: float, leaders: Sequence[Timed], seconds: float
) -> tuple[Timed, Checked]:
    """Time the leaders, dropping the faster half each round, while there is time."""
    deadline, watch = time.monotonic() + seconds, Stopwatch(Checking(bench.judge(solution), pace), startup, alone=True)
    finalists = [each for each in leaders[:_FINALISTS] if each.seconds >= leaders[0].seconds / 2]
    while True:
        timed = [watch.time(finalists[0].batch)]
        timed += [watch.time(each.batch) for each in finalists[1:] if time.monotonic() < deadline]
        timed.sort(key=lambda each: each.seconds, reverse=True)
        finalists = timed[: len(timed) // 2]
        if len(finalists) < 2 or time.monotonic() > deadline:
            break
    winner = timed[0]
    # Where a case cannot be repeated enough, nothing tells its start-up from its work.
    if not bench.problem.framing.batches or winner.seconds < watch.resolution(winner.batch):
        winner = replace(winner, seconds=winner.seconds + startup)
    return winner, watch.checking.result


def _describe(bench: Bench, case: Batch) -> tuple[int, str | None, Picture | None]:
    problem, (text,) = bench.problem, case.texts
    return problem.format.size(text), problem.grader.expected(case), problem.format.draw(text)


def _crown(
    session: Session, standing: Standing, winner: Timed, size: int, answer: str | None, picture: Picture | None
) -> None:
    problem, source = session.problem, winner.batch.source
    text, saved_as = problem.framing.write(winner.batch), ""
    is_stored = source in (SAMPLES, SHIPPED) and not problem.generators
    if problem.grader.has_reference and (answer is not None or problem.grader.compares) and not is_stored:
        saved_as = str(save_test(session, winner.batch, text, answer).input)
    standing.slowest = Slowest(
        input=text,
        cpu_seconds=standing.solution.limits.seconds if winner.stopped else winner.seconds,
        stopped=winner.stopped,
        size=size,
        source=source,
        measured=standing.cases,
        picture=picture,
        saved_as=saved_as,
    )
