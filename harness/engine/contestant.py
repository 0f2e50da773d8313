"""A built solution, and all that a run learns about it."""

import math
import threading
from dataclasses import dataclass, field

from harness.engine.judge import Judge, Trial
from harness.engine.lead import Lead
from harness.model import Verdict
from harness.problem import Block, Declared
from harness.record import Coverage, Regression, Slowest, Speed

_FIRST_BATCH = 128
_MOST_GROWTH = 32
_GRACE_SECONDS = 10


@dataclass(eq=False)
class Contestant:
    name: str
    judge: Judge
    declared: Declared | None = None
    build: str = ""
    """The special build, for the stand-in that runs it."""
    budget: float = math.inf
    spent: float = 0
    thorough: bool = False
    """It goes on through the stored tests after a failure."""
    failed: bool = False
    leads: list[Lead] = field(default_factory=list)
    closed_points: set[str] = field(default_factory=set)
    """Sources of unspecified cases on which it has already failed."""
    coverage: dict[str, Coverage] = field(default_factory=dict)
    exhausted: str = ""
    notes: list[str] = field(default_factory=list)
    stored_results: dict[str, bool] = field(default_factory=dict)
    regression: Regression | None = None
    speed: Speed | None = None
    slowest: Slowest | None = None
    slowest_test: tuple[str, str] | None = None
    """The input of `slowest` and its answer, when they are to be kept as a regression test."""
    costliest: dict[str, tuple[float, Block]] = field(default_factory=dict)
    """For each source, the batch that took longest of those that passed, with its time."""
    worst_seconds: float | None = None
    peak_megabytes: float | None = None
    batch_ceiling: int = 1 << 20
    overrun_searches: int = 3
    """How many more times an overrun that no single case explains is looked into."""
    _startup: float | None = None
    _batch_sizes: dict[str, int] = field(default_factory=dict)
    _lock: threading.Lock = field(default_factory=threading.Lock)

    @property
    def cases(self) -> int:
        return sum(entry.checked for entry in list(self.coverage.values()))

    @property
    def valid_leads(self) -> list[Lead]:
        """In the order found, but those with a verdict that it declares come first."""
        declared = self.declared.verdicts if self.declared else ()
        valid = [lead for lead in self.leads if not lead.open_point]
        return sorted(valid, key=lambda lead: lead.trial.verdict not in declared)

    @property
    def in_budget(self) -> bool:
        """A budget too small for one run is stretched, so that something is checked."""
        return self.spent < self.budget + (_GRACE_SECONDS if self._startup is None else 0)

    @property
    def startup(self) -> float:
        """The least CPU time of any run that ended well."""
        return self._startup or 0

    @property
    def batch_seconds(self) -> float:
        """A batch that passes within the time limit proves that each of its cases would."""
        return min(self.judge.limits.seconds, 2 * self.startup + 1)

    @property
    def batch_judge(self) -> Judge:
        return self.judge.limited(seconds=self.batch_seconds)

    def hasty(self, judge: Judge) -> Judge:
        """A judge for finding slow cases cheaply: its TLE is a hint, not a verdict."""
        return judge.limited(seconds=min(judge.limits.seconds, 2 * self.startup + 0.15))

    def charge(self, seconds: float) -> None:
        with self._lock:
            self.spent += seconds

    def takes(self, block: Block) -> Block:
        """The cases within the size that it declares."""
        if self.declared is None or self.declared.max_size is None:
            return block
        size, most = self.judge.problem.size, self.declared.max_size
        return block.pick([index for index, case in enumerate(block.cases) if size(case) <= most])

    def batch_size(self, source: str) -> int:
        if not self.judge.problem.batchable:
            return 1
        usual = min(self._batch_sizes.values(), default=_FIRST_BATCH)
        return min(self._batch_sizes.get(source, usual), self.batch_ceiling)

    def observe(self, trial: Trial) -> None:
        """Note the cost of a run under the real limits."""
        used, count = trial.execution, len(trial.block)
        with self._lock:
            if count == 1:
                self.worst_seconds = max(self.worst_seconds or 0, used.cpu_seconds)
            if count <= self.judge.problem.max_cases:
                self.peak_megabytes = max(self.peak_megabytes or 0, used.peak_megabytes)
            if used.verdict is Verdict.AC and (self._startup is None or used.cpu_seconds < self._startup):
                self._startup = used.cpu_seconds

    def pace(self, trial: Trial, source: str) -> None:
        """Aim the next batch from this source at a third of its time allowance."""
        aim = max(self.batch_seconds - self.startup, 0) / 3
        # The least time seen may itself be mostly work, so count at least a quarter of this run as work.
        work = max(trial.seconds - self.startup, trial.seconds / 4, 1e-6)
        fitting = len(trial.block) * min(aim / work, _MOST_GROWTH)
        # Powers of two keep the batch borders from moving with small changes of speed.
        size = 1 << int(math.log2(max(fitting, 1)))
        with self._lock:
            if not trial.failed and trial.execution.cpu_seconds > self.costliest.get(source, (0,))[0]:
                self.costliest[source] = (trial.execution.cpu_seconds, trial.block)
            if work > aim or size > self._batch_sizes.get(source, 0):
                self._batch_sizes = {**self._batch_sizes, source: size}

    def count(self, source: str, checked: int, skipped: int = 0, cpu_seconds: float = 0) -> None:
        with self._lock:
            entry = self.coverage.setdefault(source, Coverage(source))
            entry.checked += checked
            entry.skipped += skipped
            entry.cpu_seconds += cpu_seconds

    def add(self, lead: Lead) -> None:
        with self._lock:
            self.leads.append(lead)
            self.drop_repeats()

    def drop_repeats(self) -> None:
        """Keep one lead for each open point, and one for each valid input."""
        distinct: dict[str, Lead] = {}
        for lead in self.leads:
            distinct.setdefault("special build" if lead.build else lead.open_point or lead.trial.input, lead)
        self.leads = list(distinct.values())
        self.failed = bool(self.leads if self.build else self.valid_leads)
