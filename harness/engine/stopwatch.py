"""The CPU time of one case, less the program's start-up, with nothing else running."""

import math
from collections.abc import Callable
from dataclasses import dataclass, field

from msgspec import structs

from harness.engine.contestant import Contestant
from harness.engine.judge import Judge, Trial
from harness.model import Execution, Verdict
from harness.problem import Block

_LEAST_SIGNAL = 0.004
"""Less work than this, or than half the start-up, is lost in the noise of starting a process."""
_MOST_CHARACTERS = 1 << 20
_MOST_GROWTH = 64
_CALIBRATION_REPEATS = 4


def run_repeated(judge: Judge, block: Block, repeats: int, *, alone: bool = False) -> Execution:
    """Its output is not compared, as the reference might have to answer every repeat; but too short a one is WA."""
    execution = judge.runner.run(judge.program, judge.problem.join([*block.cases] * repeats), judge.limits, alone=alone)
    wanted = repeats * sum(bool(answer.strip()) for answer in block.answers or ())
    if execution.verdict is Verdict.AC and len(execution.stdout.split(maxsplit=wanted)) < wanted:
        return structs.replace(execution, verdict=Verdict.WA)
    return execution


def most_repeats(contestant: Contestant, block: Block) -> int:
    if not contestant.judge.problem.batchable:
        return 1
    characters = max(sum(map(len, block.cases)), 1)
    return max(min(contestant.batch_ceiling // len(block), _MOST_CHARACTERS // characters), 1)


@dataclass
class Stopwatch:
    contestant: Contestant
    inspect: Callable[[Trial], None]
    """Sees every run of a case by itself."""
    startup: float = 0
    _usual: dict[int, float] = field(default_factory=dict)
    """The time of the latest case of about each size."""

    def calibrate(self, trivial: Block) -> None:
        """Start-up is the time of a trivial case, less what that case itself costs where repeats can tell."""
        first = self._run(trivial)
        once = first.execution.cpu_seconds
        if not first.failed and once > 1.2 * self.contestant.startup:
            once = min(once, self._run(trivial).execution.cpu_seconds)
        self.startup = min(once, self.contestant.startup or once)
        fitting = int(self.contestant.judge.limits.seconds / max(1.1 * once, _LEAST_SIGNAL))
        repeats = min(_CALIBRATION_REPEATS, most_repeats(self.contestant, trivial), fitting)
        if repeats < 2:
            return
        # Too low a start-up would make every case look slow, so it takes two runs to lower it.
        seconds = math.inf
        for _ in range(2):
            seconds = min(seconds, self._time_repeats(trivial, repeats) or 0)
            if seconds < 1.5 * once:
                return
        self.startup = min(self.startup, max(once - (seconds - once) / (repeats - 1), 0))

    @property
    def signal(self) -> float:
        return max(_LEAST_SIGNAL, self.startup / 2)

    def resolution(self, case: Block) -> float:
        """Below this, the case cannot be repeated often enough for its time to mean anything."""
        return self.signal / most_repeats(self.contestant, case)

    def time(self, case: Block) -> float:
        """A tiny case is repeated within one input."""
        bucket = self.contestant.judge.problem.size(case.cases[0]).bit_length()
        most = most_repeats(self.contestant, case)
        repeats = self._repeats_for(self._usual.get(bucket, math.inf), most)
        seconds = self._time_repeats(case, repeats) if repeats > 1 else None
        if seconds is None:
            repeats, seconds = 1, self._run(case).execution.cpu_seconds
        while (work := max(seconds - self.startup, 0)) < self.signal and repeats < most:
            more = self._repeats_for(max(work, self.signal / _MOST_GROWTH) / repeats, most)
            if (longer := self._time_repeats(case, more)) is None:
                most = more // 4
            else:
                repeats, seconds = more, longer
        self._usual[bucket] = max(work, self.signal / _MOST_GROWTH) / repeats
        return work / repeats

    def _repeats_for(self, seconds: float, most: int) -> int:
        return min(math.ceil(2 * self.signal / seconds), most) if seconds < self.signal else 1

    def _run(self, case: Block) -> Trial:
        trial = self.contestant.judge.run(case, alone=True)
        self.inspect(trial)
        return trial

    def _time_repeats(self, case: Block, repeats: int) -> float | None:
        """None if the run crashes or drags on, which says nothing about the case by itself."""
        judge = self.contestant.judge
        seconds = min(judge.limits.seconds, 2 * self.startup + 20 * self.signal)
        execution = run_repeated(judge.limited(seconds=seconds), case, repeats, alone=True)
        return execution.cpu_seconds if execution.verdict is Verdict.AC else None
