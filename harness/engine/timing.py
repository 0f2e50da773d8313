"""The timing pass: how each solution's time grows, and the cases and solutions that stand out."""

import math
import statistics
import time
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import accumulate, zip_longest
from typing import Literal

from harness.engine.batches import Checking
from harness.engine.contestant import Contestant
from harness.engine.session import Session
from harness.engine.stopwatch import Stopwatch
from harness.engine.sweep import Solved
from harness.files import as_unicode
from harness.problem import Block, Problem
from harness.record import Outlier, Slowest, Speed, Timing

_FACTOR = 8
"""An outlier is this many times slower than what is typical, in each of two measurements."""
_LEAST_SECONDS = 0.001
"""Nobody needs to hear about a case that is faster than this."""
_LEAST_COMPARED = 4
_FROM_EACH_SMALL = 2


@dataclass(frozen=True, eq=False)
class _Case:
    source: str
    block: Block
    size: int


class TimingPass:
    def __init__(self, session: Session, contestants: Sequence[Contestant], seconds_each: float) -> None:
        self._session = session
        self._seconds_each = seconds_each
        self._watches = {contestant: Stopwatch(contestant) for contestant in contestants}
        self._times: dict[Contestant, dict[_Case, float]] = {contestant: {} for contestant in contestants}

    def run(self, large: Sequence[Solved], small: Sequence[Solved]) -> list[Outlier]:
        cases = _in_timing_order(self._session.problem, large, small)
        if not cases:
            return []
        for done, contestant in enumerate(self._watches):
            self._session.progress("timing", done / len(self._watches), sum(each.cases for each in self._watches))
            self._measure(contestant, cases)
        outliers = []
        for contestant in self._watches:
            found = [*self._slow_case(contestant), *self._slow_beside_peers(contestant)]
            outliers += [outlier for _, outlier in found]
            self._summarize(contestant, {case for case, _ in found})
        return outliers

    def _measure(self, contestant: Contestant, cases: Sequence[_Case]) -> None:
        watch, times = self._watches[contestant], self._times[contestant]
        cases = [case for case in cases if len(contestant.takes(case.block))]
        if not cases:
            return
        watch.calibrate(min(cases, key=lambda case: case.size).block)
        deadline = time.monotonic() + self._seconds_each
        for case in cases:
            if (seconds := watch.time(case.block)) is not None:
                times[case] = seconds
            elif watch.failure:
                watch.failure = None
                checking = Checking(contestant, case.block, case.source)
                checking.finish()
                for lead in checking.leads:
                    contestant.add(lead)
            if contestant.failed or time.monotonic() > deadline:
                return

    def _slow_case(self, contestant: Contestant) -> Iterator[tuple[_Case, Outlier]]:
        """Typical is the upper quartile, since many cases of any size are trivial."""
        times, typical = self._times[contestant], {}
        for case in times:
            others = [
                times[each] for each in times if each is not case and case.size / 1.5 <= each.size <= case.size * 2
            ]
            if len(others) >= _LEAST_COMPARED:
                typical[case] = statistics.quantiles(others, n=4, method="inclusive")[2]
        for case, seconds, usual in self._confirmed(contestant, typical):
            yield case, self._outlier("case", contestant, case, seconds, usual)

    def _slow_beside_peers(self, contestant: Contestant) -> Iterator[tuple[_Case, Outlier]]:
        typical = {}
        for case in self._times[contestant]:
            if peers := [
                times[case] for each, times in self._times.items() if each is not contestant and case in times
            ]:
                typical[case] = statistics.median_high(peers)
        for case, seconds, usual in self._confirmed(contestant, typical):
            yield case, self._outlier("peer", contestant, case, seconds, usual)

    def _confirmed(self, contestant: Contestant, typical: dict[_Case, float]) -> Iterator[tuple[_Case, float, float]]:
        """The slowest case that stands out, if it does so again."""
        watch, times = self._watches[contestant], self._times[contestant]
        # A case that cannot be repeated is measured no finer than the noise of a start-up.
        floor = 0 if self._session.problem.batchable else watch.signal

        def stands_out(case: _Case) -> bool:
            return times[case] >= max(_FACTOR * max(typical[case], floor), _LEAST_SECONDS)

        for case in sorted(filter(stands_out, typical), key=times.__getitem__, reverse=True)[:2]:
            if (again := watch.time(case.block)) is not None:
                times[case] = min(times[case], again)
                if stands_out(case):
                    yield case, times[case], max(typical[case], floor)
                    return

    def _outlier(
        self, kind: Literal["case", "peer"], contestant: Contestant, case: _Case, seconds: float, usual: float
    ) -> Outlier:
        problem = self._session.problem
        return Outlier(
            kind=kind,
            solution=contestant.name,
            generator=case.source,
            size=case.size,
            cpu_seconds=seconds,
            typical_seconds=usual,
            input=as_unicode(problem.join(case.block.cases)),
            picture=problem.draw(case.block.cases[0]),
        )

    def _summarize(self, contestant: Contestant, outliers: set[_Case]) -> None:
        times, watch = self._times[contestant], self._watches[contestant]
        if not times:
            return
        timings = [Timing(case.source, case.size, seconds, case in outliers) for case, seconds in times.items()]
        floor = 0 if self._session.problem.batchable else watch.signal
        growth = growth_of([timing for timing in timings if timing.cpu_seconds > floor])
        contestant.speed = Speed(startup_seconds=watch.startup, timings=timings, growth=growth)
        worst = max(times, key=times.__getitem__)
        contestant.slowest = Slowest(
            input=as_unicode(self._session.problem.join(worst.block.cases)),
            cpu_seconds=times[worst],
            size=worst.size,
            source=worst.source,
            measured=len(times),
        )


def growth_of(timings: Sequence[Timing]) -> float | None:
    """The slope, on log scales, of the slowest time so far against size. None unless sizes span a factor of 4."""
    slowest: dict[int, Timing] = {}
    for timing in sorted(timings, key=lambda timing: timing.cpu_seconds):
        slowest[timing.size.bit_length()] = timing
    # The fixed cost of a case hides the growth at the small end.
    points = [slowest[bucket] for bucket in sorted(slowest) if bucket > 0][-5:]
    if len(points) < 3 or points[-1].size < 4 * points[0].size:
        return None
    times = accumulate((math.log(point.cpu_seconds) for point in points), max)
    return statistics.linear_regression([math.log(point.size) for point in points], list(times)).slope


def _in_timing_order(problem: Problem, large: Sequence[Solved], small: Sequence[Solved]) -> list[_Case]:
    """Sizes take turns, the largest twice as often, so that a pass that runs out of time has seen them all."""
    cases = {}
    for kept, parts in ((None, large), (_FROM_EACH_SMALL, small)):
        for source, block in parts:
            by_size = sorted(range(len(block)), key=lambda index: problem.size(block.cases[index]), reverse=True)
            for index in by_size[:kept] + by_size[-1:]:
                cases[block.cases[index]] = _Case(source, block.pick([index]), problem.size(block.cases[index]))
    buckets = defaultdict(list)
    for case in cases.values():
        buckets[case.size.bit_length()].append(case)
    queues = [buckets[bucket] for bucket in sorted(buckets, reverse=True)]
    queues[:1] = [half for queue in queues[:1] for half in (queue[0::2], queue[1::2])]
    return [case for turn in zip_longest(*queues) for case in turn if case]
