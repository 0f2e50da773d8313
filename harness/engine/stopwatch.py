"""The CPU time of one case, less the program's start-up, with nothing else running."""

import math
from dataclasses import dataclass, field

from harness.engine.contestant import Contestant
from harness.engine.judge import Trial
from harness.problem import Block

_LEAST_SIGNAL = 0.01
"""Less work than this, or than half the start-up, is lost in the noise of starting a process."""
_MOST_CHARACTERS = 1 << 20
_MOST_GROWTH = 64


@dataclass
class Stopwatch:
    contestant: Contestant
    startup: float = 0
    failure: Trial | None = None
    """The latest single case that failed while it was timed."""
    _repeats: dict[int, int] = field(default_factory=dict)
    """How many repeats were enough for the latest case of about each size."""

    def calibrate(self, trivial: Block) -> None:
        self.startup = min(self.contestant.judge.run(trivial, alone=True).execution.cpu_seconds for _ in range(2))
        if self.contestant.startup:
            self.startup = min(self.startup, self.contestant.startup)

    @property
    def signal(self) -> float:
        return max(_LEAST_SIGNAL, self.startup / 2)

    def time(self, case: Block) -> float | None:
        """A tiny case is repeated within one input. None when it fails, or cannot be repeated enough to measure."""
        contestant, problem = self.contestant, self.contestant.judge.problem
        trial = contestant.judge.run(case, alone=True)
        if trial.failed:
            self.failure = trial
            return None
        contestant.observe(trial)
        work, repeats = trial.execution.cpu_seconds - self.startup, 1
        if not problem.batchable:
            return max(work, 0)
        most = min(contestant.batch_ceiling, _MOST_CHARACTERS // len(case.cases[0]))
        bucket = problem.size(case.cases[0]).bit_length()
        while work < self.signal:
            if repeats >= most:
                return None
            growth = min(1.5 * self.signal / max(work, 1e-9), _MOST_GROWTH)
            if repeats == 1 and work < self.signal / 8:
                growth = min(self._repeats.get(bucket, _MOST_GROWTH), 16 * _MOST_GROWTH)
            repeats = min(math.ceil(repeats * max(growth, 2)), most)
            trial = contestant.batch_judge.run(case.pick([0] * repeats), alone=True)
            if trial.failed:
                return None
            work = trial.execution.cpu_seconds - self.startup
        self._repeats[bucket] = math.ceil(repeats * 1.5 * self.signal / work)
        return work / repeats
