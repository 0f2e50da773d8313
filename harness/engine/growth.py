"""How a solution's time grows with size, where its timings can tell."""

import math
import statistics
from collections.abc import Sequence

from harness.record import Timing

_LEAST_SPAN = 4
_LEAST_POINTS = 3
_MOST_POINTS = 4
"""The fixed cost of a case hides the growth at the small end, so only the largest sizes count."""
_MOST_MISFIT = 1.5
_NEAR_THE_WORST = 4


def growth_of(timings: Sequence[Timing]) -> float | None:
    """The power of size that the slowest cases follow. None unless one generator's cases bear it out.

    Cases of different generators differ in more than size, so a line through them would measure the generators.
    The generator must also come near the worst time, or its growth is not the one that matters.
    """
    by_time = sorted(timings, key=lambda timing: timing.cpu_seconds, reverse=True)
    near = [each for each in by_time if _NEAR_THE_WORST * each.cpu_seconds >= by_time[0].cpu_seconds]
    for generator in dict.fromkeys(each.generator for each in near):
        slowest = {each.size.bit_length(): each for each in reversed(by_time) if each.generator == generator}
        points = [slowest[bucket] for bucket in sorted(slowest) if bucket > 0][-_MOST_POINTS:]
        if len(points) >= _LEAST_POINTS and points[-1].size >= _LEAST_SPAN * points[0].size:
            return _power(points)
    return None


def _power(points: Sequence[Timing]) -> float | None:
    sizes = [math.log(point.size) for point in points]
    times = [math.log(point.cpu_seconds) for point in points]
    slope, intercept = statistics.linear_regression(sizes, times)
    misfit = max(abs(slope * size + intercept - seconds) for size, seconds in zip(sizes, times, strict=True))
    return max(slope, 0) if misfit <= math.log(_MOST_MISFIT) and slope > -0.1 else None
