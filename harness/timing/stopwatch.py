"""The time of some cases, less the program's start-up.

Why a figure is true: it is the kernel's count of CPU time, plus any sleep, so waiting for a core adds nothing. Starting
a process costs a millisecond or, for Java, a hundred, and varies by more than a small case takes. So start-up is
measured once on a trivial case and taken off, and a quick case is repeated within one input until its work stands
clear of that noise. Noise only ever adds time, so of two measurements the lesser counts.
"""

import math
from dataclasses import dataclass

from harness.graders.grader import Trial
from harness.inputs.case import Batch
from harness.judging.checking import Checking
from harness.model import JuryFault, Verdict

LEAST_SECONDS = 1e-8
"""No time is taken to be less, so that times can be divided."""
_LEAST_SIGNAL = 0.003
_PATIENCE = 20
"""A run of several cases is stopped after this many times the work that was aimed at."""
_MOST_CHARACTERS = 1 << 20
_MOST_GROWTH = 64
_LONGEST_TRIVIAL = 10_000


@dataclass(frozen=True)
class Timed:
    batch: Batch
    seconds: float
    """For one pass over the batch."""
    stopped: bool = False
    """The true time is longer."""
    broke: bool = False
    """It crashed or broke another limit, so the time says little."""


@dataclass
class Stopwatch:
    checking: Checking
    """It sees every run that is judged."""
    startup: float = 0
    alone: bool = False

    @property
    def signal(self) -> float:
        """Less work than this is lost in the noise of starting a process."""
        return max(_LEAST_SIGNAL, self.startup / 2)

    def resolution(self, batch: Batch) -> float:
        """Below this, the batch cannot be repeated often enough for its time to mean anything."""
        return self.signal / self._most_repeats(batch)

    def calibrate(self, trivial: Batch) -> None:
        """Start-up is the time of a trivial case, less what that case itself costs where repeats can tell."""
        judge = self.checking.judge
        once = min(judge.execute(judge.problem.framing.write(trivial), alone=self.alone).cpu_seconds for _ in range(2))
        self.startup = min(once, self.checking.pace.least_seconds)
        if self.startup < once / 1.5:
            return  # The search has met cases that are far cheaper.
        repeats = min(4, self._most_repeats(trivial), int(judge.limits.seconds / max(1.1 * once, _LEAST_SIGNAL)))
        if repeats < 2 and len(trivial.texts[0]) > _LONGEST_TRIVIAL:
            self.startup = 0  # Nothing tells it from the case's own time.
        seconds = math.inf
        # Too low a start-up would make every case look slow, so it takes two runs to lower it.
        for _ in range(2):
            seconds = min(seconds, (repeats > 1 and self._repeated(trivial, repeats, judge.limits.seconds)) or 0)
            if seconds < 1.5 * once:
                return
        self.startup = min(self.startup, max(once - (seconds - once) / (repeats - 1), 0))

    def time(self, batch: Batch, guess: float = math.inf, cutoff: float | None = None, *, rough: bool = False) -> Timed:
        """With a cut-off, the run is stopped there, and only a wrong answer is held against the solution.

        A rough time is true only if it is about the guess, or longer.
        """
        most = self._most_repeats(batch)
        if rough:
            most = self._repeats_for(guess, most)
        # Without answers case by case, judging the repeats would have the reference answer each of them.
        repeats = self._repeats_for(guess, most) if batch.answers else 1
        trial = self._judged(batch.pick([*range(len(batch))] * repeats), cutoff) if repeats > 1 else None
        if trial is None or trial.failed:  # Repeats that fail say nothing about the batch by itself.
            repeats, trial = 1, self._judged(batch, cutoff)
        if trial is None:
            return Timed(batch, LEAST_SECONDS, broke=True)
        if cutoff is None or trial.verdict is Verdict.WA:
            self.checking.inspect(trial)
        work, ended_well = trial.seconds - self.startup, trial.execution.verdict is Verdict.AC
        while ended_well and work < self.signal and repeats < most:
            more = self._repeats_for(max(work, self.signal / _MOST_GROWTH) / repeats, most)
            if (seconds := self._repeated(batch, more, self._patience)) is None:
                most = more // 4
            else:
                repeats, work = more, seconds - self.startup
        stopped = trial.verdict is Verdict.TLE
        return Timed(batch, max(work / repeats, LEAST_SECONDS), stopped, not ended_well and not stopped)

    @property
    def _patience(self) -> float:
        return 1.5 * self.startup + _PATIENCE * self.signal

    def _most_repeats(self, batch: Batch) -> int:
        if not self.checking.judge.problem.framing.batches:
            return 1
        characters = max(sum(map(len, batch.texts)), 1)
        most = min(self.checking.pace.ceiling // len(batch), _MOST_CHARACTERS // characters)
        return max(self.checking.judge.problem.framing.most_repeats(batch.texts, most), 1)

    def _repeats_for(self, seconds: float, most: int) -> int:
        return min(math.ceil(1.5 * self.signal / seconds), most) if seconds < self.signal else 1

    def _judged(self, batch: Batch, cutoff: float | None) -> Trial | None:
        judge = self.checking.judge
        if len(batch) > 1:
            try:
                return judge.within(self._patience).run(batch, alone=self.alone)
            except JuryFault:  # The reference or checker may be unable to take so many cases at once.
                self.checking.pace.ceiling = len(batch) // 2
                return None
        if cutoff is not None:
            return judge.limited(seconds=cutoff + self.startup, megabytes=8 * judge.limits.megabytes).run(
                batch, alone=self.alone
            )
        return judge.run(batch, alone=True) if self.alone else judge.settle(batch)

    def _repeated(self, batch: Batch, repeats: int, seconds: float) -> float | None:
        """None if the run crashes, drags on or leaves cases out. Its answers are not compared."""
        judge = self.checking.judge.within(seconds)
        execution = judge.execute(judge.problem.framing.join(batch.texts * repeats), alone=self.alone)
        wanted = repeats * sum(bool(answer.strip()) for answer in batch.answers or ())
        if execution.verdict is not Verdict.AC or len(execution.stdout.split(maxsplit=wanted)) < wanted:
            return None
        return execution.cpu_seconds + execution.idle_seconds
