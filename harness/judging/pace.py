"""What runs of a solution have cost, and so how many cases its next process should get."""

import math
from dataclasses import dataclass, field, replace

from harness.graders.grader import Trial
from harness.inputs.format import NO_EXTENT, Extent, Format
from harness.model import Verdict

_FIRST_BATCH = 128
_MOST_GROWTH = 32
_RECORD_WITHIN = 4


@dataclass
class Pace:
    """A task takes a copy, and the ledger merges what comes back."""

    least_seconds: float = math.inf
    """Of any run that ended well."""
    worst_seconds: float = 0
    """Of a case that ran alone."""
    peak_megabytes: float = 0
    largest: int = 0
    """The size of the longest case that passed."""
    compared: Extent = NO_EXTENT
    """Of the largest case whose answer was checked."""
    reached: Extent = NO_EXTENT
    """Of the largest case that passed, if only the limits."""
    ceiling: int = 1 << 20
    """The most cases that one process may get."""
    overrun_searches: int = 3
    """How many more times an overrun that no single case explains is looked into."""
    batch_sizes: dict[str, int] = field(default_factory=dict)
    costliest: dict[str, float] = field(default_factory=dict)
    """For each source, the time of its slowest batch that passed."""

    def __deepcopy__(self, memo: object) -> "Pace":
        """The general way would be half of what a class costs a cluster's client."""
        return replace(self, batch_sizes=dict(self.batch_sizes), costliest=dict(self.costliest))

    @property
    def startup(self) -> float:
        return 0 if math.isinf(self.least_seconds) else self.least_seconds

    @property
    def batch_seconds(self) -> float:
        return 2 * self.startup + 1

    @property
    def hasty_seconds(self) -> float:
        """Enough for cheap cases, so that a costly one is found without waiting for it."""
        return 2 * self.startup + 0.15

    def batch_size(self, source: str) -> int:
        usual = min(self.batch_sizes.values(), default=_FIRST_BATCH)
        return min(self.batch_sizes.get(source, usual), self.ceiling)

    def observe(self, trial: Trial, most_cases: int) -> None:
        used = trial.execution
        if len(trial.batch) == 1:
            self.worst_seconds = max(self.worst_seconds, used.cpu_seconds)
        if len(trial.batch) <= most_cases:
            self.peak_megabytes = max(self.peak_megabytes, used.peak_megabytes)
        if used.verdict is Verdict.AC:
            self.least_seconds = min(self.least_seconds, used.cpu_seconds)

    def extend(self, format: Format, text: str, *, is_compared: bool) -> None:
        """Measuring means parsing, so it is spared where the case can hardly be a record."""
        record = self.compared if is_compared else self.reached
        if not record.is_full and _RECORD_WITHIN * format.size(text) >= record.size:
            extent = format.extent(text)
            self.reached = max(self.reached, extent)
            self.compared = max(self.compared, extent) if is_compared else self.compared

    def adjust(self, trial: Trial, source: str, allowed_seconds: float) -> None:
        """Aim the next batch from this source at a third of the time that it is allowed."""
        aim = max(allowed_seconds - self.startup, 0) / 3
        # The least time seen may itself be mostly work, so count at least a quarter of this run as work.
        work = max(trial.seconds - self.startup, trial.seconds / 4, 1e-6)
        fitting = len(trial.batch) * min(aim / work, _MOST_GROWTH)
        # Powers of two keep the borders of batches from moving with small changes of speed.
        size = 1 << int(math.log2(max(fitting, 1)))
        if work > aim or size > self.batch_sizes.get(source, 0):
            self.batch_sizes[source] = size

    def merge(self, other: "Pace") -> None:
        self.least_seconds = min(self.least_seconds, other.least_seconds)
        self.worst_seconds = max(self.worst_seconds, other.worst_seconds)
        self.peak_megabytes = max(self.peak_megabytes, other.peak_megabytes)
        self.largest = max(self.largest, other.largest)
        self.compared, self.reached = max(self.compared, other.compared), max(self.reached, other.reached)
        self.ceiling = min(self.ceiling, other.ceiling)
        self.overrun_searches = min(self.overrun_searches, other.overrun_searches)
        self.batch_sizes |= other.batch_sizes
        for source, seconds in other.costliest.items():
            self.costliest[source] = max(seconds, self.costliest.get(source, 0))
