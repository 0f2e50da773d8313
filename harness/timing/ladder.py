"""The timing pass: every solution climbs the same cases, from small to large, until it gives out.

A case that the search would give the solution runs under the real limit, so a time-out on it is a finding. A solution
that has failed, or declares itself slow, is stopped at the cut-off instead. They climb side by side, one to a core.
"""

import math
import time
from collections.abc import Sequence
from concurrent.futures import FIRST_COMPLETED, Future, wait
from dataclasses import dataclass

from harness.judging.checking import Checked, Checking
from harness.judging.judge import Solution
from harness.judging.ledger import Standing
from harness.judging.pace import Pace
from harness.judging.session import Session
from harness.judging.tasks import Bench, Outcome
from harness.model import Verdict
from harness.search.crosscheck import FEW
from harness.search.stored import LeftOut, Stored
from harness.timing.rungs import RungCase, ladder_recipes, rungs_of, suspect_of
from harness.timing.stopwatch import Stopwatch, Timed

CUTOFF_SECONDS = 0.5
_MOST_SUSPECTS = 4
_PAST_A_STOP = 2
"""Cases this much larger than one that stopped a solution cannot change where it gives out."""


@dataclass(frozen=True)
class Climb:
    """What one solution took on each rung that it reached, by the rung's index."""

    startup: float
    times: dict[int, Timed]
    resolutions: dict[int, float]
    checked: Checked

    def at_most(self, index: int) -> float:
        return max(self.times[index].seconds, self.resolutions[index])


def choose_rungs(session: Session, stored: Sequence[Stored], seconds: float) -> list[RungCase]:
    """Smallest first: the shapes, and the slowest cases that the search met."""
    ledger, rungs = session.ledger, dict[str, RungCase]()
    # A case stands out only against others of its size, so a lone generator gives several.
    each_size = 1 if len(session.problem.shapes or session.problem.generators) > 2 else 3
    made = [session.submit(rungs_of, recipe, each_size) for recipe in ladder_recipes(session, stored)]
    slowest_first = sorted(ledger.unbeaten, key=lambda standing: standing.pace.worst_seconds, reverse=True)
    sifted = []
    for standing in slowest_first if len(slowest_first) <= _MOST_SUSPECTS else []:
        sifted.append(session.submit(suspect_of, standing.solution, standing.pace, standing.costliest, seconds))
    for future in made:
        try:
            rungs |= {rung.text: rung for rung in session.result(future)}
        except LeftOut:  # The replay has said so.
            continue
    for suspect in filter(None, session.results(sifted)):
        rungs.setdefault(suspect.text, suspect)
    return sorted(rungs.values(), key=lambda rung: rung.size)


def climb_all(session: Session, rungs: Sequence[RungCase], seconds: float) -> dict[Standing, Climb]:
    ledger, jobs = session.ledger, session.lanes
    waiting = ledger.standings if len(ledger.standings) <= FEW else ledger.unbeaten
    waiting = sorted(waiting, key=lambda standing: -standing.pace.startup)  # or the slowest would end last, alone
    sent: list[Future[Outcome[Climb]]] = []
    for index, standing in enumerate(waiting):
        session.progress("timing", index / len(waiting))
        # More tasks than cores would have them share caches and clocks.
        while len(running := [future for future in sent if not future.done()]) >= jobs:
            wait(running, return_when=FIRST_COMPLETED)
        sent.append(session.submit(climb, standing.solution, standing.pace, standing.failed, rungs, seconds))
    climbs = dict(zip(waiting, session.results(sent), strict=True))
    climbs = {standing: climbs[standing] for standing in ledger.standings if standing in climbs}
    for standing, climbed in climbs.items():
        ledger.enter(standing, climbed.checked)
    return {standing: climbed for standing, climbed in climbs.items() if climbed.times}


def climb(
    bench: Bench, solution: Solution, pace: Pace, has_failed: bool, rungs: Sequence[RungCase], seconds: float
) -> Climb:
    """It climbs each shape until it is stopped. Once its time is up, it takes one case a size, up to a stop."""
    checking = Checking(bench.judge(solution), pace)
    checking.explained = set(Verdict) if has_failed else set()
    watch = Stopwatch(checking)
    watch.calibrate(rungs[0].case)
    deadline = time.monotonic() + seconds
    times: dict[int, Timed] = {}
    given_up: dict[str, int] = {}
    for index, rung in enumerate(rungs):
        if rung.size > _PAST_A_STOP * min(given_up.values(), default=math.inf):
            break
        below = [timed.seconds for other, timed in times.items() if rungs[other].shape == rung.shape]
        # A second stop at one size would cost as much as the first, and say nothing new.
        would_stop_again = rung.size in given_up.values() and max(below, default=0) > CUTOFF_SECONDS / 4
        if rung.shape in given_up or would_stop_again:
            given_up.setdefault(rung.shape, rung.size)
            continue
        is_new_size = rung is rungs[-1] or rung.size >= 2 * max((rungs[other].size for other in times), default=0)
        if time.monotonic() > deadline and (given_up or not is_new_size) and not rung.is_suspect:
            continue
        is_judged = not checking.explained and not solution.file.seconds and len(checking.judge.takes(rung.case))
        timed = watch.time(rung.case, cutoff=None if is_judged else CUTOFF_SECONDS)
        if timed.stopped:
            timed = Timed(rung.case, solution.limits.seconds if is_judged else CUTOFF_SECONDS, stopped=True)
            given_up[rung.shape] = rung.size
        if not timed.broke:
            times[index] = timed
    resolutions = {index: watch.resolution(rungs[index].case) for index in times}
    return Climb(watch.startup, times, resolutions, checking.result)


def time_again(bench: Bench, solution: Solution, pace: Pace, startup: float, first: Timed) -> Timed:
    """With nothing else running."""
    cutoff = first.seconds if first.stopped else max(CUTOFF_SECONDS, 2 * first.seconds)
    timed = Stopwatch(Checking(bench.judge(solution), pace), startup, alone=True).time(first.batch, cutoff=cutoff)
    return Timed(first.batch, cutoff, stopped=True) if timed.stopped else timed
