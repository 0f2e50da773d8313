"""Group testing by time: finding the few costly cases among many. Its times choose cases, and are never reported."""

import math
import statistics
from collections.abc import Callable, Iterator, Sequence

from harness.inputs.case import Batch
from harness.judging.bisection import narrow
from harness.timing.stopwatch import Stopwatch, Timed

_STANDS_OUT = 1.12
_FOLLOWED = 2
_PARTS = 4


def sift(
    watch: Stopwatch, batch: Batch, groups: int, guess: float, go_on: Callable[[], bool]
) -> tuple[list[Timed], float]:
    """The single cases that were timed, the slowest first, and the typical time of a case, of which `guess` is one.

    The batch is dealt into groups. Those that are slower than their fellows are cut up, down to single cases.
    """
    groups = min(max(groups, math.ceil(len(batch) / watch.checking.pace.ceiling)), len(batch))
    # Equal shares of long and short cases give the groups equal times, but for what is being sought.
    by_length = sorted(range(len(batch)), key=list(map(len, batch.texts)).__getitem__)
    dealt = [batch.pick(_interleaved(by_length[first::groups])) for first in range(groups)]
    singles, rates = list[Timed](), list[float]()
    rate = guess

    def standing_out(parts: Sequence[Batch]) -> Iterator[Batch]:
        nonlocal rate
        level = []
        for part in parts:
            if rates and not go_on():  # Making the cases may have used up the time, and must not be in vain.
                return
            level.append(timed := watch.time(part, rate * len(part), rough=parts is not dealt))
            singles.extend([timed] if len(part) == 1 else [])
            if parts is dealt:
                rates.append(timed.seconds / len(part))
                if not watch.checking.judge.problem.grader.is_beyond(part.cases[0]) or part.answers:
                    watch.checking.result.count(
                        part.cases if len(part) == 1 or not (timed.broke or timed.stopped) else ()
                    )
            if timed.stopped:  # It is the one to follow, so the rest are left.
                break
        for timed in _slowest(level):
            rate = timed.seconds / len(timed.batch)
            yield timed.batch

    list(narrow(dealt, standing_out, _PARTS))
    return sorted(singles, key=lambda timed: timed.seconds, reverse=True), statistics.median(rates or [guess])


def _interleaved(indices: list[int]) -> list[int]:
    """Reordered so that the parts of the next few cuts get equal shares too."""
    if len(indices) <= _PARTS:
        return indices
    return [index for first in range(_PARTS) for index in _interleaved(indices[first::_PARTS])]


def _slowest(level: Sequence[Timed]) -> list[Timed]:
    if not level or level[-1].stopped:
        return list(level[-1:])
    bar = _STANDS_OUT * statistics.median_low(timed.seconds for timed in level)
    slowest = sorted(level, key=lambda timed: timed.seconds, reverse=True)[:_FOLLOWED]
    # A second group is worth its runs only if it stands out nearly as far as the first.
    return [timed for timed in slowest if timed.seconds > max(bar, (bar + slowest[0].seconds) / 2)]
