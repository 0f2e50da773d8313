"""Checking cases on one solution, many to a process, such that batching never causes a verdict.

Why a pass is true: a batch runs under the limits of a single case, so if it passes, no case in it was too slow or too
large. Where a case is a whole input of the user's, it is also run just as it is, since a program may go wrong only on
the first or the only case of an input.

Why a failure is true: a failing batch is only a lead. A wrong answer or a crash is cut down to the fewest cases that
fail in a fresh process, and the framing says whether that input is valid. An overrun is split until one case overruns
alone, or until the parts' costs add up to it, and then it only makes the next batches smaller.
"""

import hashlib
import heapq
import time
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from copy import deepcopy
from dataclasses import dataclass, field, replace
from operator import attrgetter

from harness.files import encode
from harness.graders.grader import Trial
from harness.inputs.case import Batch, Case
from harness.judging.bisection import narrow
from harness.judging.isolate import isolate, isolate_overrun
from harness.judging.judge import Failure, Judge
from harness.judging.pace import Pace
from harness.model import JuryFault, Points, Scope, Verdict
from harness.record import Coverage, Fallback
from harness.scoring import TestResult

_PARTS = 8
_FOLLOWERS = 256
_LONGEST_KEPT = 8
_source_of, _text_of = attrgetter("origin.source"), attrgetter("text")


@dataclass
class Checked:
    """What one task saw of one solution."""

    pace: Pace
    may_repeat: bool = False
    """Any case may have come before, as those of a spec with few inputs do."""
    coverage: dict[str, Coverage] = field(default_factory=dict)
    failures: list[Failure] = field(default_factory=list)
    complete: bool = True
    """No case was skipped or left for want of time."""
    joined_only: int = 0
    fingerprints: list[tuple[str, int]] = field(default_factory=list)
    """The source and a hash of each case from a user's generator or a spec, which may repeat itself."""
    costliest: dict[str, Batch] = field(default_factory=dict)
    """The batches that set new records in `pace.costliest`."""
    longest: list[Case] = field(default_factory=list)
    """Of the cases from a user's generator."""
    fallbacks: list[Fallback] = field(default_factory=list)
    seconds: float = 0
    """By the clock."""
    points: Points | None = None
    remark: str = ""
    """Those of the last run that passed."""

    def as_result(self) -> TestResult | None:
        """For one stored test. There is none if only the limits were checked, and kept."""
        if self.failures:
            trial = self.failures[0].trial
            return TestResult(trial.verdict, trial.points, trial.remark)
        is_checked = any(each.checked for each in self.coverage.values())
        return TestResult(Verdict.AC, self.points, self.remark) if is_checked else None

    def count(self, cases: Sequence[Case], cpu_seconds: float = 0) -> None:
        for source, number in Counter(map(_source_of, cases)).items():
            coverage = self.coverage.setdefault(source, Coverage(source))
            coverage.checked += number
            coverage.cpu_seconds += cpu_seconds * number / len(cases)
        if cases and cases[0].origin.seeds:
            self.longest = longest_of([*self.longest, *cases])
        if cases and (cases[0].origin.seeds or self.may_repeat):
            for case in cases:
                mark = hashlib.blake2b(encode(case.text), digest_size=8).digest()
                self.fingerprints.append((case.origin.source, int.from_bytes(mark)))


def longest_of(cases: Iterable[Case]) -> list[Case]:
    return heapq.nlargest(_LONGEST_KEPT, cases, key=lambda case: len(case.text))


class Checking:
    """It stops at the first failure, unless that needs several cases and shorter inputs may still pass."""

    def __init__(self, judge: Judge, pace: Pace, go_on: Callable[[], bool] = lambda: True) -> None:
        self.judge = judge
        self.pace = deepcopy(pace)
        self.result = Checked(self.pace, judge.problem.is_explored)
        self.stopped = False
        self.done = 0
        """How many cases of the current batch are behind it."""
        self.work = 0.0
        """The time of the runs that passed, less start-up."""
        self.explained: set[Verdict] = set()
        """The verdicts that `inspect` need not look into again."""
        self._go_on = go_on
        self._began: float | None = None
        self._batch = Batch([])
        self._joined: list[Batch] = []
        self._plan_holds = True

    def takes(self, batch: Batch) -> Batch:
        taken = self.judge.takes(batch)
        if len(taken) < len(batch):
            self.result.complete = False
            skipped = Counter(map(_source_of, batch.cases)) - Counter(map(_source_of, taken.cases))
            for source, number in skipped.items():
                self.result.coverage.setdefault(source, Coverage(source)).skipped += number
        return taken

    def check(self, batch: Batch, width: int | None = None, *, each_alone: bool = False) -> None:
        """`width` fixes the cases of one process. Without `each_alone`, joined inputs get half of the time."""
        began = self._began = time.monotonic()
        self._batch, self.done, self._joined, self.stopped = self.takes(batch), 0, [], False
        while self.done < len(self._batch) and self.may_go_on:
            size = min(width or self.pace.batch_size(self._source), self.pace.ceiling)
            self._plan_holds = True
            planned = self._batch[self.done : self.done + size]
            list(narrow([planned[: self.judge.problem.grader.room(planned)]], self._overrunning(), _PARTS))
        self.result.complete &= self.done == len(self._batch)
        self._check_alone(float("inf") if each_alone else 2 * time.monotonic() - began)
        self.result.seconds, self._began = self.spent, None

    def check_again(self, batch: Batch) -> None:
        """As one input, cases that are already counted."""
        again = Checking(self.judge, self.pace, self._go_on)
        again.check(batch, len(batch))
        self.pace.merge(again.pace)
        self.result.failures += again.result.failures
        self.result.seconds += again.result.seconds
        self.stopped = again.stopped

    @property
    def spent(self) -> float:
        return self.result.seconds + (time.monotonic() - self._began if self._began else 0)

    @property
    def may_go_on(self) -> bool:
        return not self.stopped and self._go_on()

    @property
    def _source(self) -> str:
        return self._batch.cases[self.done].origin.source

    def _overrunning(self) -> Callable[[Sequence[Batch]], Iterator[Batch]]:
        """For `narrow`: checks batches in order, and yields those that overrun."""
        allowed = min(self.pace.batch_seconds, self.judge.limits.seconds)
        explained_at = self.work + allowed / 2
        source = self._source

        def overrunning(batches: Sequence[Batch]) -> Iterator[Batch]:
            seconds = allowed if len(batches) == 1 else self.pace.hasty_seconds
            for batch in batches:
                if not (self._plan_holds and self.may_go_on) or self.work > explained_at:
                    return
                trial, work_before = self._attempt(batch, seconds, allowed), self.work
                if trial is None:
                    continue
                end = self.done + len(batch)
                yield batch
                if self.done == end and not self.stopped and self.work - work_before < seconds / 4:
                    self._seek_sequence(trial)
                if trial.verdict is Verdict.TLE:
                    self.pace.batch_sizes[source] = max(len(batch) // _PARTS, 1)
                else:
                    self._lower_ceiling(len(batch) // 2)

        return overrunning

    def _attempt(self, batch: Batch, seconds: float, allowed: float) -> Trial | None:
        """Deals with every result but the overrun of several cases, which it returns."""
        try:
            trial = self.judge.within(seconds).run(batch) if len(batch) > 1 else self._run_alone(batch)
        except JuryFault:
            if len(batch) == 1:
                raise
            if self.judge.problem.grader.room(batch) < len(batch):
                self._plan_holds = False  # One of the cases has turned out to be beyond the reference.
            else:
                # The reference or checker may just be unable to take so many cases at once.
                self._lower_ceiling(len(batch) // 2)
            return None
        if trial.overran and len(batch) > 1:
            return trial
        self.pace.observe(trial, self.judge.problem.framing.most_cases)
        if trial.overran and self.judge.solution.build:
            self.stopped = True  # A special build is slower and larger by design.
        elif trial.failed:
            self._note(*isolate(self.judge, trial))
        else:
            self._accept(trial, allowed)
        return None

    def _run_alone(self, case: Batch) -> Trial:
        return self.judge.run(case) if self.judge.solution.build else self.judge.settle(case)

    def _accept(self, trial: Trial, allowed: float) -> None:
        batch, source, cpu_seconds = trial.batch, self._source, trial.execution.cpu_seconds
        self.pace.adjust(trial, source, allowed)
        self.result.points, self.result.remark = trial.points, trial.remark
        if cpu_seconds > self.pace.costliest.get(source, 0) and not batch.layout:
            self.pace.costliest[source], self.result.costliest[source] = cpu_seconds, batch
        if len(batch) > 1 and self.judge.problem.framing.joins_whole_inputs and not batch.cases[0].origin.test:
            self._joined += batch.singles()
        is_compared = trial.expected is not None or self.judge.problem.grader.compares
        self.credit(batch.cases, cpu_seconds, is_compared=is_compared)
        self.done += len(batch)
        self.work += max(trial.seconds - self.pace.startup, 0)

    def credit(self, cases: Sequence[Case], cpu_seconds: float, *, is_compared: bool) -> None:
        """Count cases that have passed, if only the limits."""
        format, longest = self.judge.problem.format, max(map(_text_of, cases), key=len)
        self.pace.extend(format, longest, is_compared=is_compared)
        if is_compared:
            self.result.count(cases, cpu_seconds)
            self.pace.largest = max(self.pace.largest, format.size(longest))
        else:
            for source, number in Counter(map(_source_of, cases)).items():
                self.result.coverage.setdefault(source, Coverage(source)).limits_only += number

    def _seek_sequence(self, trial: Trial) -> None:
        """Its parts all passed, and cheaply. State left by one case may make the next hang or blow up."""
        if self.pace.overrun_searches > 0 and not self.judge.solution.build:
            self.pace.overrun_searches -= 1
            if failure := isolate_overrun(self.judge, self.pace.hasty_seconds, trial):
                self._note(failure, 0)

    def _note(self, failure: Failure, reached: int) -> None:
        problem, batch = self.judge.problem, failure.trial.batch
        if len(batch) > problem.framing.most_cases:
            self._lower_ceiling(problem.framing.most_cases)
        elif failure.doubt and not any(map(problem.doubt, batch.singles())) and len(batch) > 1 and not batch.layout:
            self._lower_ceiling(1 if failure.scope is Scope.ASSUMED else len(batch) // 2)
        else:
            if failure.trial.expected is not None or problem.grader.compares:
                leading = self._batch.cases[self.done : self.done + reached]
                self.result.count(leading, failure.trial.execution.cpu_seconds)
            self.done += reached
            self.stopped = True
            failure = replace(failure, followers=self._batch.cases[self.done : self.done + _FOLLOWERS])
        self.result.failures.append(failure)

    def inspect(self, trial: Trial) -> None:
        """Take note of a run that was made for its time. A single case must have been run under the real limits."""
        if len(trial.batch) == 1 or not trial.failed:
            self.pace.observe(trial, self.judge.problem.framing.most_cases)
        if not trial.failed or trial.verdict in self.explained:
            return
        if len(trial.batch) == 1:
            self.result.failures.append(self.judge.failure(trial))
        elif trial.verdict is not Verdict.TLE:  # Timing itself traces a batch that is slow.
            self.check(trial.batch, len(trial.batch))
        self.explained.update(failure.verdict for failure in self.result.failures if not failure.doubt)

    def _lower_ceiling(self, ceiling: int) -> None:
        self.pace.ceiling = min(self.pace.ceiling, ceiling)
        self._plan_holds = False

    def _check_alone(self, deadline: float) -> None:
        waiting = self._joined[::-1]
        while waiting and self.may_go_on and time.monotonic() < deadline:
            trial = self._run_alone(waiting.pop())
            self.pace.observe(trial, 1)
            if trial.failed and not (trial.overran and self.judge.solution.build):
                self.result.failures.append(self.judge.failure(trial))
                self.stopped = True
        self.result.joined_only += len(waiting)


def survey(judge: Judge, pace: Pace, batch: Batch, seconds: float) -> dict[str, str]:
    """A solution's answer to each case, right or wrong, with its tokens joined by one space.

    A case is left out if the program crashes on it, or if time runs out first. So put the smallest first.
    """
    outputs: dict[str, str] = {}
    deadline = time.monotonic() + seconds

    def unanswered(batches: Sequence[Batch]) -> Iterator[Batch]:
        for part in batches:
            if time.monotonic() > deadline:
                return
            try:
                found = judge.within(pace.batch_seconds if batches is first else pace.hasty_seconds).run(part).outputs
            except JuryFault:
                continue
            if found is None:
                yield part
            else:
                outputs.update(zip(part.texts, found, strict=True))

    # Without an answer for each case, nothing tells where one output ends and the next begins.
    widest = pace.ceiling if batch.answers and judge.problem.framing.batches else 1
    first, start = [], 0
    while start < len(batch):  # Batches double, so that a slow program overshoots its time by little.
        first.append(batch[start : start + min(max(start, _PARTS), widest)])
        start += len(first[-1])
    list(narrow(first, unanswered, _PARTS))
    return outputs
