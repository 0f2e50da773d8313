"""The slowest cases found so far: a few of each size, since a small case may hold what a large one should."""

import statistics
import threading
from dataclasses import dataclass, field
from random import Random

from harness.problem import Block

_KEPT_OF_EACH_SIZE = 3
_RECENT_TIMES = 5
_PATIENCE = 12
"""A case's promise is halved by this many attempts to grow it."""


@dataclass(eq=False)
class Candidate:
    source: str
    block: Block
    size: int
    times: list[float]
    attempts: int = 0
    """How often it has been given the chance to grow."""

    @property
    def seconds(self) -> float:
        """Noise mostly adds time, and one unlucky run must not keep a case on top."""
        return statistics.median_low(self.times[-_RECENT_TIMES:])


@dataclass
class Leaderboard:
    fixed_seconds: float = 0
    """What even a trivial case costs. It does not grow with size."""
    _by_size: dict[int, list[Candidate]] = field(default_factory=dict)
    _lock: threading.Lock = field(default_factory=threading.Lock)

    def ranked(self) -> list[Candidate]:
        with self._lock:
            return _slowest_first([each for kept in self._by_size.values() for each in kept])

    def wants(self, candidate: Candidate) -> bool:
        with self._lock:
            return candidate in self._with(candidate)

    def add(self, candidate: Candidate) -> None:
        with self._lock:
            self._by_size[candidate.size.bit_length()] = self._with(candidate)

    def slow_one(self, rng: Random) -> Candidate:
        """Mostly the slowest, else one that is close behind."""
        ranked = self.ranked()[:_KEPT_OF_EACH_SIZE]
        close = [each for each in ranked if each.seconds >= 0.8 * ranked[0].seconds]
        return rng.choice(close) if close and rng.random() < 0.5 else ranked[0]

    def promises(self) -> dict[Candidate, float]:
        """For the slowest case of each size but the largest, about how slow it would be if it grew to that size."""
        with self._lock:
            *smaller, largest = [_slowest_first(self._by_size[bucket])[0] for bucket in sorted(self._by_size)]
        return {
            each: (each.seconds - self.fixed_seconds)
            * largest.size
            / max(each.size, 1)
            / (1 + each.attempts / _PATIENCE)
            for each in smaller
            if each.seconds > 1.5 * self.fixed_seconds
        }

    def _with(self, candidate: Candidate) -> list[Candidate]:
        kept = self._by_size.get(candidate.size.bit_length(), [])
        if any(each.block.cases[0] == candidate.block.cases[0] for each in kept):
            return kept
        return _slowest_first([*kept, candidate])[:_KEPT_OF_EACH_SIZE]


def _slowest_first(candidates: list[Candidate]) -> list[Candidate]:
    return sorted(candidates, key=lambda each: each.seconds, reverse=True)
