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
_MOST_ABOVE = 2


def growth_of(timings: Sequence[Timing]) -> float | None:
    """The power of size that the slowest cases follow. None unless one generator's cases bear it out.

    Cases of different generators differ in more than size, so a line through them would measure the generators.
    Where several generators qualify, the flattest line is the one that runs along the worst cases.
    """
    powers = []
    for generator in {each.generator for each in timings}:
        own = sorted((each for each in timings if each.generator == generator), key=lambda each: each.cpu_seconds)
        slowest = {each.size.bit_length(): each for each in own}
        points = [slowest[bucket] for bucket in sorted(slowest) if bucket > 0][-_MOST_POINTS:]
        if len(points) >= _LEAST_POINTS and points[-1].size >= _LEAST_SPAN * points[0].size:
            powers.append(_power(points, timings))
    return min((power for power in powers if power is not None), default=None)


def _power(points: Sequence[Timing], timings: Sequence[Timing]) -> float | None:
    """None unless the points lie near a rising line on log scales, and no case of their sizes or more is far above."""
    slope, intercept = statistics.linear_regression(
        [math.log(point.size) for point in points], [math.log(point.cpu_seconds) for point in points]
    )

    def above(timing: Timing) -> float:
        return timing.cpu_seconds / math.exp(slope * math.log(timing.size) + intercept)

    fits = all(1 / _MOST_MISFIT <= above(point) <= _MOST_MISFIT for point in points)
    bounds = all(above(each) <= _MOST_ABOVE for each in timings if each.size >= points[0].size)
    return max(slope, 0) if fits and bounds and slope > -0.1 else None
