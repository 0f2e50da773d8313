"""The timing pass: how each solution's time grows, and the cases and solutions that stand out."""

import statistics
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import Literal

from harness.engine.contestant import Contestant
from harness.engine.growth import growth_of
from harness.engine.judge import Trial
from harness.engine.lead import Lead
from harness.engine.lineup import Case, common_cases, in_turns, suspects
from harness.engine.session import Session
from harness.engine.stopwatch import Stopwatch
from harness.engine.sweep import Solved
from harness.files import as_unicode
from harness.record import Outlier, Slowest, Speed, Timing

_FACTOR = 8
"""An outlier is this many times slower than what is typical, in each of two measurements."""
_LEAST_SECONDS = 0.001
"""Nobody needs to hear about a case that is faster than this."""
_CHEAP_SECONDS = 0.1
"""A faster case is measured a third time."""
_LEAST_COMPARED = 4
_LADDERS = 3
_SIFTING_SHARE = 0.3
_TIMING_SHARE = 0.9
"""The rest is for second measurements."""


@dataclass
class _Clocked:
    """One contestant's part of the pass."""

    contestant: Contestant
    watch: Stopwatch = field(init=False)
    times: dict[Case, float] = field(default_factory=dict)
    suspects: list[Case] = field(default_factory=list)
    spent: float = 0
    _source: str = ""

    def __post_init__(self) -> None:
        self.watch = Stopwatch(self.contestant, self._inspect)

    def calibrate(self, trivial: Case) -> None:
        with self.charged(trivial.source):
            self.watch.calibrate(trivial.block)

    def measure(self, case: Case) -> None:
        """A case that is timed again keeps its lesser time."""
        with self.charged(case.source):
            seconds = self.watch.time(case.block)
        if not self.contestant.failed:
            self.times[case] = min(seconds, self.times.get(case, seconds))

    def at_most(self, case: Case) -> float:
        return max(self.times[case], self.watch.resolution(case.block))

    @contextmanager
    def charged(self, source: str = "") -> Iterator[None]:
        self._source, began = source, time.monotonic()
        yield
        self.spent += time.monotonic() - began

    def _inspect(self, trial: Trial) -> None:
        self.contestant.observe(trial)
        if trial.failed:
            self.contestant.add(Lead(self.contestant.judge, trial, self._source))


class TimingPass:
    def __init__(self, session: Session, contestants: Sequence[Contestant], seconds_each: float) -> None:
        self._session = session
        self._seconds_each = seconds_each
        self._all = [_Clocked(contestant) for contestant in contestants]

    def run(self, large: Sequence[Solved], small: Sequence[Solved]) -> list[Outlier]:
        common = common_cases(self._session.problem, large, small)
        for clocked in self._all:
            self._show_progress()
            if taken := [case for case in common if len(clocked.contestant.takes(case.block))]:
                clocked.calibrate(min(taken, key=lambda case: case.size))
                with clocked.charged():
                    seconds = _SIFTING_SHARE * self._seconds_each
                    clocked.suspects = suspects(clocked.contestant, clocked.watch.startup, large, small, seconds)
        for clocked in self._all:
            self._measure(clocked, common)
        outliers = []
        for clocked in self._all:
            found = [*self._slow_case(clocked), *self._slow_beside_peers(clocked)]
            outliers += [outlier for _, outlier in found]
            self._summarize(clocked, {case for case, _ in found})
        return outliers

    def _show_progress(self) -> None:
        fraction = sum(min(each.spent / self._seconds_each, 1) for each in self._all) / len(self._all)
        self._session.progress("timing", fraction, sum(each.contestant.cases for each in self._all))

    def _measure(self, clocked: _Clocked, common: Sequence[Case]) -> None:
        """Its worst case is timed whatever that costs. Smaller kin of its worst few show the growth."""
        if not clocked.spent:
            return
        worst = clocked.suspects[:_LADDERS]
        kin = [case for each in worst for case in common[::-1] if case.source == each.source and case.size < each.size]
        of_peers = in_turns(each.suspects[:1] for each in self._all)
        for case in in_turns([clocked.suspects, of_peers, kin, common]):
            if clocked.contestant.failed or (clocked.times and clocked.spent > _TIMING_SHARE * self._seconds_each):
                return
            if len(clocked.contestant.takes(case.block)):
                self._show_progress()
                clocked.measure(case)

    def _slow_case(self, clocked: _Clocked) -> Iterator[tuple[Case, Outlier]]:
        """Typical is the upper quartile of its size, since many cases of any size are trivial."""
        typical = {}
        for case in clocked.times:
            others = [each for each in clocked.times if each != case and case.size / 1.5 <= each.size <= case.size * 2]
            if (
                len(others) >= _LEAST_COMPARED
                and clocked.times[case] >= _LEAST_SECONDS
                and not _in_proportion(clocked, case)
            ):
                typical[case] = statistics.quantiles(map(clocked.at_most, others), n=4, method="inclusive")[2]
        yield from self._confirmed("case", clocked, typical)

    def _slow_beside_peers(self, clocked: _Clocked) -> Iterator[tuple[Case, Outlier]]:
        typical = {}
        for case in clocked.times:
            if peers := [each.at_most(case) for each in self._all if each is not clocked and case in each.times]:
                typical[case] = statistics.median_high(peers)
        yield from self._confirmed("peer", clocked, typical)

    def _confirmed(
        self, kind: Literal["case", "peer"], clocked: _Clocked, typical: dict[Case, float]
    ) -> Iterator[tuple[Case, Outlier]]:
        """The slowest case that stands out, if it does so again."""
        problem, times = self._session.problem, clocked.times

        def stands_out(case: Case) -> bool:
            return times[case] >= max(
                _FACTOR * max(typical[case], clocked.watch.resolution(case.block)), _LEAST_SECONDS
            )

        for case in sorted(filter(stands_out, typical), key=times.__getitem__, reverse=True)[:2]:
            clocked.measure(case)
            if stands_out(case) and times[case] < _CHEAP_SECONDS:
                clocked.measure(case)
            if stands_out(case):
                outlier = Outlier(
                    kind=kind,
                    solution=clocked.contestant.name,
                    generator=as_unicode(case.source),
                    size=case.size,
                    cpu_seconds=times[case],
                    typical_seconds=typical[case],
                    input=as_unicode(problem.join([case.text])),
                    picture=problem.draw(case.text),
                )
                yield case, outlier
                return

    def _summarize(self, clocked: _Clocked, outliers: set[Case]) -> None:
        times, watch, contestant = clocked.times, clocked.watch, clocked.contestant
        if not times:
            return
        timings = {case: Timing(as_unicode(case.source), case.size, times[case], case in outliers) for case in times}
        growth = growth_of([timings[case] for case in times if times[case] > watch.resolution(case.block)])
        contestant.speed = Speed(startup_seconds=watch.startup, timings=list(timings.values()), growth=growth)
        worst = max(times, key=times.__getitem__)
        contestant.slowest = Slowest(
            input=as_unicode(self._session.problem.join([worst.text])),
            cpu_seconds=times[worst],
            size=worst.size,
            source=as_unicode(worst.source),
            measured=len(times),
        )


def _in_proportion(clocked: _Clocked, case: Case) -> bool:
    """Whether a case of quite another size is about as slow for its size, so that hard cases simply cost this much."""
    for other, seconds in clocked.times.items():
        size, rate = other.size / max(case.size, 1), seconds * case.size / max(other.size, 1) / clocked.times[case]
        if (size > 2 and rate >= 1 / 2) or (1 / 16 <= size < 1 / 2 and 1 / 2 <= rate <= 2):
            return True
    return False
