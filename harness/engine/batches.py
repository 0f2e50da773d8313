"""Checking a block of cases on one solution, many to a process, such that batching never causes a verdict."""

from collections.abc import Callable
from dataclasses import dataclass, field, replace

from harness.engine.contestant import Contestant
from harness.engine.isolate import isolate, isolate_overrun
from harness.engine.judge import OVERRUNS, Judge, Trial
from harness.engine.lead import Lead
from harness.model import JuryFault, Verdict
from harness.problem import Block, Layout

_PARTS = 8
_FOLLOWERS = 256


@dataclass
class Checking:
    """The progress of one contestant through one block. It stops at the first failure that is not about length."""

    contestant: Contestant
    block: Block
    source: str
    layout: Layout | None = None
    abandoned: Callable[[], bool] = lambda: False
    """True once the result no longer matters."""
    checked: int = 0
    cpu_seconds: float = 0
    leads: list[Lead] = field(default_factory=list)
    stopped: bool = False

    @property
    def passed(self) -> bool:
        return self.checked == len(self.block) and not self.stopped

    @property
    def finished(self) -> bool:
        return self.stopped or self.checked >= len(self.block) or self.abandoned()

    def advance(self, size: int | None = None) -> None:
        """Check the next batch."""
        size = min(size or self.contestant.batch_size(self.source), self.contestant.batch_ceiling)
        self._check(self.block[self.checked : self.checked + size], self.contestant.batch_seconds)

    @property
    def _judge(self) -> Judge:
        return replace(self.contestant.judge, layout=self.layout) if self.layout else self.contestant.judge

    def _check(self, batch: Block, batch_seconds: float) -> float:
        """Check a prefix of the batch, or find why it fails. Returns the time of the cases that passed."""
        try:
            if len(batch) > 1:
                trial = self._judge.limited(seconds=batch_seconds).run(batch)
            else:
                trial = self._judge.run(batch) if self.contestant.build else self._judge.settle(batch)
        except JuryFault:
            if len(batch) == 1:
                raise
            # The reference or checker may just be unable to take so many cases at once.
            self.contestant.batch_ceiling = len(batch) // 2
            return 0
        if trial.verdict in OVERRUNS and len(batch) > 1:
            return self._split(trial, batch_seconds)
        self.contestant.observe(trial)
        if trial.verdict in OVERRUNS and self.contestant.build:
            self.stopped = True  # A special build is slower and larger by design.
        elif trial.failed:
            self._note(isolate(self._judge, trial, self.source))
        else:
            self.contestant.pace(trial, self.source)
            self.checked += len(batch)
            self.cpu_seconds += trial.execution.cpu_seconds
        return max(trial.seconds - self.contestant.startup, 0)

    def _split(self, trial: Trial, allowed_seconds: float) -> float:
        """Go through an overrun batch in parts, until a case fails alone or the parts account for the overrun."""
        contestant, batch, start = self.contestant, trial.block, self.checked
        width, work = max(1, len(batch) // _PARTS), 0.0
        while (done := self.checked - start) < len(batch):
            if self.finished:
                return work
            if trial.verdict is Verdict.TLE and work > allowed_seconds / 2:
                contestant.pace(trial, self.source)
                return work
            if trial.verdict is not Verdict.TLE and contestant.batch_ceiling < width:
                return work  # Even a part was too long, so the cost adds up.
            part = batch[done : done + min(width, contestant.batch_ceiling)]
            work += self._check(part, contestant.hasty(contestant.judge).limits.seconds)
        if self.stopped:
            return work
        if contestant.overrun_searches > 0 and not contestant.build and work < allowed_seconds / 4:
            contestant.overrun_searches -= 1
            hasty = contestant.hasty(self._judge)
            if lead := isolate_overrun(self._judge, hasty, trial, self.source):
                self.leads.append(lead)
                self.stopped = True
        if trial.verdict is Verdict.TLE:
            contestant.pace(trial, self.source)
        else:
            contestant.batch_ceiling = min(contestant.batch_ceiling, len(batch) // 2)
        return work

    def _note(self, lead: Lead) -> None:
        lead.build = self.contestant.build
        self.leads.append(lead)
        problem = lead.judge.problem
        if lead.too_long:
            self.contestant.batch_ceiling = problem.max_cases
        elif len(lead.trial.block) > 1 and self._only_joined_is_open(lead):
            self.contestant.batch_ceiling = len(lead.trial.block) - 1
        else:
            self.checked += lead.reached
            lead.followers = self.block.cases[self.checked : self.checked + _FOLLOWERS]
            self.cpu_seconds += lead.trial.execution.cpu_seconds
            self.stopped = True

    def _only_joined_is_open(self, lead: Lead) -> bool:
        """Whether the cases are each valid, so that shorter batches of them are still worth checking."""
        problem = lead.judge.problem
        singles = (problem.open_point(problem.join([case])) for case in lead.trial.block.cases)
        return self.layout is None and bool(problem.open_point(lead.trial.input)) and not any(singles)
