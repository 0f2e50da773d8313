"""Group testing by time: finding the few costly cases among many, with far fewer runs than cases."""

import math
import statistics
from collections.abc import Callable, Sequence
from dataclasses import dataclass

from harness.engine.contestant import Contestant
from harness.engine.judge import Trial
from harness.engine.stopwatch import most_repeats, run_repeated
from harness.model import JuryFault, Verdict
from harness.problem import Block

_LEAST_AIM = 0.002
_PATIENCE = 10
"""A batch is stopped after this many times the work that was aimed at."""
_STANDS_OUT = 1.12
_FOLLOWED = 2
_PARTS = 4
LEAST_SECONDS = 1e-8
"""No time is taken to be less, so that times can be divided."""


@dataclass(frozen=True)
class Timed:
    block: Block
    seconds: float
    """For one pass over the block, less start-up. Sleep counts, as it does toward the limit."""
    cut_short: bool = False
    """The run was stopped, so the true time is longer."""


@dataclass(frozen=True)
class Sieve:
    """Its times are rough, as other programs may be running. They choose cases, and are never reported."""

    contestant: Contestant
    startup: float
    stopped: Callable[[], bool]
    inspect: Callable[[Trial], None] = lambda trial: None
    """Sees every run."""

    @property
    def aim(self) -> float:
        """The work in one run: enough to show above the noise of a start-up."""
        room = max(self.contestant.judge.limits.seconds - self.startup, 0) / _PATIENCE
        return max(min(self.startup, room), _LEAST_AIM)

    def sift(self, block: Block, groups: int, guess: float) -> tuple[list[Timed], float]:
        """The single cases that stood out, and the typical time of a case. `guess` is what that was thought to be.

        The block is dealt into groups. Those that are slower than their fellows are dealt again, down to single cases.
        """
        groups = max(groups, math.ceil(len(block) / self.contestant.batch_ceiling))
        # Equal shares of long and short cases give the groups equal times, but for what is being sought.
        by_length = block.pick(sorted(range(len(block)), key=list(map(len, block.cases)).__getitem__))
        level = self._time_each([(part, guess * len(part)) for part in _deal(by_length, groups)])
        typical = statistics.median([each.seconds / len(each.block) for each in level] or [guess])
        singles = []
        while level:
            singles += [each for each in level if len(each.block) == 1]
            followed = [each for each in _standing_out(level) if len(each.block) > 1]
            level = self._time_each(
                [(part, each.seconds / _PARTS) for each in followed for part in _deal(each.block, _PARTS)]
            )
        return sorted(singles, key=lambda each: each.seconds, reverse=True), typical

    def time(self, block: Block, guess: float) -> Timed:
        """Run the block, repeated as often as its guessed time calls for."""
        contestant = self.contestant
        wanted = max(min(round(self.aim / guess), most_repeats(contestant, block)), 1)
        # Without answers case by case, checking the repeats would have the reference answer each of them.
        repeats = 1 if block.answers is None else wanted
        batch = block.pick([*range(len(block))] * repeats)
        hasty = contestant.judge.limited(
            seconds=min(contestant.judge.limits.seconds, 1.5 * self.startup + _PATIENCE * self.aim)
        )
        try:
            trial = contestant.judge.settle(batch) if len(batch) == 1 else hasty.run(batch)
        except JuryFault:
            if len(batch) == 1:
                raise
            # The reference or checker may just be unable to take so many cases at once.
            contestant.batch_ceiling = len(batch) // 2
            return self.time(block[: contestant.batch_ceiling], guess)
        self.inspect(trial)
        used = trial.execution
        if repeats < wanted and trial.seconds < self.startup + self.aim and used.verdict is Verdict.AC:
            repeated = run_repeated(hasty, block, wanted)
            if repeated.verdict in (Verdict.AC, Verdict.TLE):
                used, repeats = repeated, wanted
        cut_short = used.verdict is Verdict.TLE
        if cut_short and len(block) == 1 and repeats > 1:
            return self.time(block, math.inf)
        work = used.cpu_seconds + used.idle_seconds - self.startup
        return Timed(block, max(work / repeats, LEAST_SECONDS), cut_short)

    def _time_each(self, guessed: Sequence[tuple[Block, float]]) -> list[Timed]:
        """A group that has to be stopped is the one to follow, so the rest are left."""
        level = []
        for block, guess in guessed:
            if self.stopped():
                break
            level.append(self.time(block, guess))
            if level[-1].cut_short:
                break
        return level


def _deal(block: Block, groups: int) -> list[Block]:
    return [block[first::groups] for first in range(min(groups, len(block)))]


def _standing_out(level: Sequence[Timed]) -> list[Timed]:
    if level[-1].cut_short:
        return [level[-1]]
    bar = _STANDS_OUT * statistics.median_low(each.seconds for each in level)
    slowest = sorted(level, key=lambda each: each.seconds, reverse=True)[:_FOLLOWED]
    # A second group is worth its runs only if it stands out nearly as far as the first.
    return [each for each in slowest if each.seconds > max(bar, (bar + slowest[0].seconds) / 2)]
