"""How large a case a solution handles within a time limit."""

import math
from collections.abc import Sequence

from harness.record import Reach
from harness.timing.ladder import Climb
from harness.timing.rungs import RungCase


def reach_of(rungs: Sequence[RungCase], climb: Climb, limit: float) -> Reach | None:
    """None when it neither gave out nor got to the largest case."""
    beyond = [index for index, timed in climb.times.items() if timed.stopped or timed.seconds > limit]
    if not beyond:
        worst = max(climb.times, key=lambda index: climb.times[index].seconds)
        largest = max(rungs[index].size for index in climb.times)
        return Reach(largest, rungs[worst].shape, everything=True) if largest == rungs[-1].size else None
    reaches = [_on_shape(rungs, climb, index, limit) for index in beyond]
    return min(reaches, key=lambda reach: reach.size)


def _on_shape(rungs: Sequence[RungCase], climb: Climb, top: int, limit: float) -> Reach:
    """Time is taken to grow as a power of size: that of the last two rungs, or more if the stop shows that."""
    shape, stop = rungs[top].shape, climb.times[top]
    below = {}
    for index in sorted(climb.times, key=climb.at_most):
        if rungs[index].shape == shape and 0 < rungs[index].size < rungs[top].size:
            below[rungs[index].size] = climb.at_most(index)
    if not below:  # Only other shapes can tell.
        smaller = [rungs[index].size for index in climb.times if rungs[index].size < rungs[top].size]
        return Reach(max(smaller, default=0), shape, estimated=bool(smaller), rung=top)
    *earlier, size = sorted(below)
    if stop.seconds >= limit:
        return Reach(size, shape, rung=top)  # It passed this size and failed the next, so nothing need be guessed.
    power = math.log(stop.seconds / below[size]) / math.log(rungs[top].size / size)
    if earlier:
        power = max(power, math.log(below[size] / below[earlier[-1]]) / math.log(size / earlier[-1]))
    estimate = size * (limit / below[size]) ** (1 / max(power, 1))
    return Reach(int(min(estimate, rungs[-1].size)), shape, estimated=True, rung=top)
