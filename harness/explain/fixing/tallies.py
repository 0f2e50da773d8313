"""Which edits mend failing examples, and which break passing ones."""

import math
import time
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field

from harness.explain.edits import Edit
from harness.explain.fixing.pool import Example
from harness.explain.fixing.screen import Screen

_RUNS_AT_ONCE = 32
"""Between two looks at the clock."""
_LOOKS = ((2, 1), (6, 0), (16, 0), (1000, 0))
"""How many failing examples an edit meets, and as many passing ones; and how many it may miss and still go on."""
_WIDE_LOOK = 24
_MOST_LANES = 4


@dataclass
class Split:
    """The examples by what the program itself does on them. The failure's own comes first."""

    failing: list[Example]
    passing: list[Example] = field(default_factory=list)


@dataclass(eq=False)
class Tally:
    edit: Edit
    screen: Screen
    number: int
    """In the screen's program."""
    on_failing: list[bool] = field(default_factory=list)
    """Whether it passed each of the split's first examples."""
    on_passing: list[bool] = field(default_factory=list)

    @property
    def mends(self) -> int:
        return sum(self.on_failing)

    @property
    def breaks(self) -> int:
        return len(self.on_passing) - sum(self.on_passing)

    @property
    def misses(self) -> int:
        return len(self.on_failing) - self.mends + self.breaks

    @property
    def is_harmless_cure(self) -> bool:
        """It mends the failure, and breaks nothing that it was run on."""
        return any(self.on_failing[:1]) and not self.breaks

    def passes_all(self, split: Split) -> bool:
        return self.mends == len(split.failing) and sum(self.on_passing) == len(split.passing)


def sift(tallies: Sequence[Tally], split: Split, deadline: float, lanes: int = 1, failing: int = 1) -> None:
    """Each edit is run on so many failing examples, and on more only as long as it does well."""

    def sift_from(start: int) -> None:
        some = tallies[start : start + _RUNS_AT_ONCE]
        extend(some, split, failing, 0, deadline)
        some = [each for each in some if each.mends]
        for count, forgiven in _LOOKS:
            extend(some, split, count, count, deadline)
            some = [each for each in some if each.misses <= forgiven]

    with ThreadPoolExecutor(min(lanes, _MOST_LANES)) as pool:
        list(pool.map(sift_from, range(0, len(tallies), _RUNS_AT_ONCE)))


def sharpen(tallies: Sequence[Tally], split: Split, deadline: float) -> None:
    """The best edits, which come first, meet more examples."""
    extend(tallies[:_RUNS_AT_ONCE], split, _WIDE_LOOK, _WIDE_LOOK, deadline)


def widen(tallies: Sequence[Tally], split: Split, deadline: float, lanes: int) -> None:
    """With no fix, the lines need more evidence. An edit of the right line may mend only other failing examples."""
    sharpen(tallies, split, deadline)
    sift(tallies, split, deadline, lanes, failing=3)


def extend(tallies: Sequence[Tally], split: Split, failing: int, passing: int, deadline: float) -> None:
    """Run the edits on those of so many first examples that they have not yet met."""
    owed: dict[int, list[tuple[Tally, Example, list[bool]]]] = {}
    for tally in tallies:
        runs = owed.setdefault(id(tally.screen), [])
        runs += [(tally, each, tally.on_failing) for each in split.failing[len(tally.on_failing) : failing]]
        runs += [(tally, each, tally.on_passing) for each in split.passing[len(tally.on_passing) : passing]]
    for runs in owed.values():
        while runs and (left := deadline - time.monotonic()) > 0:
            screen = runs[0][0].screen
            count = min(_RUNS_AT_ONCE, math.ceil(left / screen.limits.seconds))  # All of them may hang.
            some, runs[:] = runs[:count], runs[count:]
            results = screen.run([(tally.number, example) for tally, example, _ in some])
            for (_, _, marks), result in zip(some, results, strict=True):
                marks.append(result.passed)
