"""The rungs on which a solution is far slower than its peers, or than itself on other cases of that size."""

import math
from collections.abc import Iterator, Mapping, Sequence
from typing import Literal, NamedTuple

from harness.judging.ledger import Standing
from harness.judging.session import Session
from harness.timing.ladder import CUTOFF_SECONDS, Climb, time_again
from harness.timing.rungs import RungCase

_FACTOR = 8
"""An outlier is this many times slower than what is typical, in each of two measurements."""
_LEAST_SECONDS = 0.001
"""Nobody needs to hear about a case that is faster than this."""
_LEAST_COMPARED = 2


class Standout(NamedTuple):
    kind: Literal["case", "peer"]
    rung: int
    typical: float
    again: float = 0


def find_outliers(
    session: Session, rungs: Sequence[RungCase], climbs: Mapping[Standing, Climb]
) -> dict[Standing, Standout]:
    """For each solution, the slowest rung that stands out and does so again."""
    found = {}
    for standing, climb in climbs.items():
        peers = [other for other in climbs.values() if other is not climb]
        candidates = [*_beside_itself(rungs, climb), *_beside_peers(climb, peers)]
        candidates = [each for each in candidates if _stands_out(climb, each, climb.times[each.rung].seconds)]
        candidates.sort(key=lambda each: (-climb.times[each.rung].seconds, each.typical))
        for candidate in candidates[:2]:
            first = climb.times[candidate.rung]
            again = session.result(session.submit(time_again, standing.solution, standing.pace, climb.startup, first))
            if _stands_out(climb, candidate, again.seconds):
                found[standing] = candidate._replace(again=again.seconds)
                break
            climb.times[candidate.rung] = again  # The first figure was noise.
    return found


def _stands_out(climb: Climb, candidate: Standout, seconds: float) -> bool:
    return seconds >= max(_FACTOR * max(candidate.typical, climb.resolutions[candidate.rung]), _LEAST_SECONDS)


def _beside_itself(rungs: Sequence[RungCase], climb: Climb) -> Iterator[Standout]:
    """Typical is the slowest of the other cases of about that size, since many cases of any size are trivial."""
    for index in climb.times:
        size, others = rungs[index].size, []
        for other, rung in enumerate(rungs):
            if other == index or rung.is_suspect or not size / 2 <= rung.size <= size * 2:
                continue
            # A case that was skipped would have taken at least as long as a smaller one of its shape.
            known = [each for each in climb.times if each <= other and rungs[each].shape == rung.shape]
            if known:
                nearest = known[-1]
                others.append(climb.at_most(nearest) * max(size / max(rungs[nearest].size, 1), 1))
        if len(others) >= _LEAST_COMPARED:
            yield Standout("case", index, max(others))


def _beside_peers(climb: Climb, peers: Sequence[Climb]) -> Iterator[Standout]:
    """Typical is what two thirds of the others stay within, where one that gave out lower counts as slow."""
    for index in climb.times:
        times = [peer.at_most(index) if index in peer.times else math.inf for peer in peers]
        if times and (typical := sorted(times)[2 * len(times) // 3]) < CUTOFF_SECONDS:
            yield Standout("peer", index, typical)
